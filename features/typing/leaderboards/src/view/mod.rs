//! The hub's page: which board, the player's consent, and the board's table.

mod art;
mod table;

use crate::{
    board::{Board, Scope},
    client::{Choices, Client, Visit},
    content::Look,
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node, Size},
};
use online_contracts::ACCOUNT_SLOT;
use starfall_contracts::field::{Catalogue, TIERS};
use stock_contracts::menu::dialog;
use typing_contracts::hub::PAGE_SLOT;
use versus_contracts::{Refusal, door::Door};

const SIDE_WIDTH: f32 = 440.0;

pub fn draw(client: &Client, _: &Frame, stage: &mut Stage) {
    if !client.is_open {
        return;
    }
    let look = stage.content::<Look>();
    let Some(visit) = &client.visit else {
        let lines = &[
            "Every Starfall wave, both timed sprints and wins in Versus, ranked from the server's own replays.",
            "No run is sent until you say so.",
        ];
        let door = Door { picture: art::poster(look), title: "Leaderboards", lines, connect: CONNECT };
        let page = door.page(stage.get().as_ref());
        return stage.show(Fill::new(PAGE_SLOT, page));
    };
    let board = client.choices.board(stage.get().as_ref());
    let mut side =
        vec![Node::caption("Board"), Node::choice(KIND, "Ranks", Choices::KINDS, client.choices.kind).autofocus()];
    if let Board::WaveScore(scope) | Board::WaveScrap(scope) = &board {
        side.extend(stage.get::<Catalogue>().into_iter().flat_map(|catalogue| scope_rows(scope, &catalogue)));
    }
    side.extend([Node::rule(), Node::caption("Your runs")].into_iter().chain(membership(visit)));
    let side = Node::panel([Node::scroll("boards.side", side).gap(8.0)]).padding(18.0).width(SIDE_WIDTH);

    let now = stage.unix_seconds();
    let refresh = Node::button(REFRESH, "Refresh").style("ghost").padding(6.0).width(100.0);
    let heading = Node::row([Node::label(table::title(&board)).style("heading").fill(), refresh]);
    let main = Node::panel([heading, table::body(&board, visit, now, look), Node::rule(), Node::slot(ACCOUNT_SLOT)]);
    let panels = [side, main.padding(18.0).fill()].map(|panel| panel.height(Size::Fill));
    let page = Node::column(notice(client, visit)).with([Node::row(panels).gap(16.0).height(Size::Fill)]);
    stage.show(Fill::new(PAGE_SLOT, page.fill().height(Size::Fill)));
    if client.choices.is_asking {
        let answers = [Node::button(CANCEL, "Stay").autofocus(), Node::button(CONFIRM, "Withdraw").style("danger")];
        let text = "This server erases all of your entries, and your count of wins. Your own history is not touched.";
        stage.show(dialog(
            QUESTION,
            "Leave the leaderboards?",
            [Node::label(text), Node::row(answers.map(Node::fill))],
        ));
    }
}

fn notice(client: &Client, visit: &Visit) -> Option<Node> {
    let (text, style) = match (&visit.notice, visit.edition) {
        (_, None) => ("This server has no word lists, so it takes no runs.".to_owned(), "warning"),
        (_, edition) if edition != client.edition => (Refusal::OtherWords.to_string(), "warning"),
        (Some(Err(why)), _) => (why.clone(), "warning"),
        _ if visit.posting.is_some() => ("The server is replaying your run.".to_owned(), "muted"),
        (Some(Ok(news)), _) => (news.clone(), "success"),
        (None, _) => return None,
    };
    Some(Node::label(text).style(style))
}

fn scope_rows(scope: &Scope, catalogue: &Catalogue) -> [Node; 3] {
    let sector = catalogue.sectors.iter().position(|sector| sector.id == scope.sector).unwrap_or(0);
    let last = catalogue.sectors.get(sector).and_then(|sector| sector.groups.last()).map_or(1, |group| group.last_wave);
    let count = |id, label, last: u32, chosen: u32| {
        Node::choice(id, label, (1..=last).map(|number| number.to_string()), chosen.clamp(1, last) as usize - 1)
    };
    [
        Node::choice(SECTOR, "Sector", catalogue.sectors.iter().map(|sector| &sector.name), sector),
        count(TIER, "Tier", TIERS.into(), scope.tier.into()),
        count(WAVE, "Wave", last, scope.wave),
    ]
}

fn membership(visit: &Visit) -> Vec<Node> {
    let small = |text| Node::label(text).style("small");
    let join = |label| Node::button(JOIN, label).style("primary");
    let withdraw = Node::button(WITHDRAW, "Withdraw").style("ghost");
    match (visit.is_member, visit.has_consent) {
        (true, true) => vec![
            Node::label("You have joined this server's boards.").style("success"),
            small(
                "Each timed sprint and Starfall run that you finish is sent here to be replayed. Your level is sent \
                 too.",
            ),
            withdraw,
        ],
        (true, false) => vec![
            small("This account is on the boards, but this computer sends nothing."),
            join("Send my runs from here"),
            withdraw,
        ],
        (false, _) => vec![
            Node::label("Nothing of yours is sent.").style("strong"),
            small(
                "If you join, your latest and best runs go to this server, key by key, with their gear and your \
                 level. Others see your name, level, score, WPM and accuracy. You can withdraw at any time.",
            ),
            join("Join the leaderboards"),
        ],
    }
}
