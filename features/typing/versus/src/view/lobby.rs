//! The hub's page: the way to a server, its open rooms, or the player's own.

use super::art;
use crate::{
    client::Client,
    content::{Look, Palette},
    link::{Listing, Place, Rebuff, Word},
    race::Format,
    room::{CODE_CHARS, Room, SEATS, Seat},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Node, Size},
};
use online_contracts::ACCOUNT_SLOT;
use starfall_contracts::field::{Catalogue, HOME, TIERS};
use typing_contracts::passage::Sprint;
use versus_contracts::{Refusal, door::Door};

const SIDE_WIDTH: f32 = 440.0;

pub fn page(client: &Client, stage: &mut Stage) -> Node {
    let palette = &stage.content::<Look>().palette;
    let Some(word) = &client.word else {
        let lines = &[
            "Up to six pilots type one passage, or hold one sky. The server replays each run to name the winner.",
            "Join a server, or host one for your friends.",
        ];
        let door = Door { picture: art::poster(palette), title: "Race other typists", lines, connect: CONNECT };
        return door.page(stage.get().as_ref());
    };
    let has_words = word.edition.is_some() && word.edition == client.edition;
    let is_judged = client.is_judged(client.format());
    let warning = match word.edition {
        None => Some("This server has no word lists, so it holds no races.".to_owned()),
        Some(_) if !has_words => Some(Refusal::OtherWords.to_string()),
        Some(_) if client.has_other_rules() && !is_judged => Some(Rebuff::OtherRules.to_string()),
        Some(_) if word.rulebook.is_none() && !is_judged => Some("This server holds no Starfall races.".to_owned()),
        Some(_) => client.notice.map(|rebuff| rebuff.to_string()),
    };
    let catalogue = matches!(client.format(), Format::Starfall { .. }).then(|| stage.get::<Catalogue>());
    let can_play = has_words && is_judged;
    let can_choose = word.room().is_none_or(|room| room.is_host(word.you));
    let race = race_rows(client.format(), catalogue.flatten().as_ref(), can_choose);
    let (side, main) = match &word.place {
        Place::Hall { pilots, listed } => (entrance(client, race, can_play), hall(*pilots, listed, has_words, palette)),
        Place::Room(room) => (desk(word, room, race, can_play), seats(word, room, palette)),
    };
    let side = Node::panel([Node::scroll("versus.side", side)]).padding(18.0).width(SIDE_WIDTH).height(Size::Fill);
    // It comes last, so that it never gets the focus while Ready is disabled.
    let leave = word.room().map(|_| Node::button(LEAVE, "Leave the room"));
    let foot = Node::row([Node::column([Node::slot(ACCOUNT_SLOT)]).fill()]).with(leave);
    let main = Node::panel(main).with([Node::rule(), foot]).padding(18.0).fill().height(Size::Fill);
    let warning = warning.map(|warning| Node::label(warning).style("warning"));
    Node::column(warning).with([Node::row([side, main]).gap(16.0).height(Size::Fill)]).fill().height(Size::Fill)
}

fn small(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

/// The choice of race, and what it is. A guest reads it undimmed, since it is what Ready agrees to.
fn race_rows(format: Format, catalogue: Option<&Catalogue>, can_choose: bool) -> Node {
    let titles = Sprint::ALL.map(Sprint::title).into_iter().chain(["Starfall"]);
    let chosen = Sprint::ALL.iter().take_while(|sprint| Format::Sprint(**sprint) != format).count();
    let rows = Node::column(match can_choose {
        true => vec![Node::choice(FORMAT, "Race", titles, chosen)],
        false => vec![Node::caption("The host has chosen"), Node::label(format.title()).style("heading")],
    });
    match (format, catalogue.and_then(|catalogue| catalogue.sector(HOME))) {
        (Format::Sprint(Sprint::Quote), _) => rows.with([small("One passage for all. The first to its end wins.")]),
        (Format::Sprint(_), _) => rows.with([small("The same words for all. The highest WPM wins.")]),
        (Format::Starfall { tier }, Some(home)) => {
            let tiers = (1..=TIERS).map(|tier| format!("{tier}: {} WPM", home.wpm_range(tier).0));
            let tier = match can_choose {
                true => Node::choice(TIER, "Tier", tiers, usize::from(tier.saturating_sub(1))),
                false => Node::label(format!("It starts at {} WPM.", home.wpm_range(tier).0)),
            };
            rows.with([tier, small("The same sky and gear for all. The highest score wins.")])
        }
        _ => rows.with([Node::label("No feature of this experience flies Starfall.").style("warning")]),
    }
}

fn entrance(client: &Client, race: Node, can_play: bool) -> Vec<Node> {
    let quick = Node::button(QUICK, "Quick match").style("primary").height(50.0).autofocus();
    let open = [
        Node::button(OPEN_LISTED, "Open a room").tooltip("Anyone on this server can see it and join"),
        Node::button(OPEN_PRIVATE, "Private room").tooltip("Only those who have its code can join"),
    ];
    let code = Node::field(CODE, &client.choices.code, "Room code").max_chars(2 * CODE_CHARS as u32).fill();
    let join = Node::button(JOIN, "Join").width(110.0).enabled(!client.choices.code.trim().is_empty());
    vec![
        Node::caption("Start a race"),
        race,
        Node::column([quick, Node::row(open.map(Node::fill))]).enabled(can_play),
        Node::rule(),
        Node::caption("Join a friend"),
        Node::row([code, join]),
        small("A race counts toward four badges. It leaves your XP, gear, history and key model as they are."),
    ]
}

fn hall(pilots: u32, listed: &[Listing], can_join: bool, palette: &Palette) -> Vec<Node> {
    let card = |(nth, listing): (usize, &Listing)| {
        let host = Node::label(&listing.host).style("strong");
        let name = Node::column([host, small(listing.format.title())]).gap(0.0).fill();
        let state = small(if listing.is_racing { "Racing now" } else { "Waiting" });
        let seats = Node::label(format!("{} of {SEATS}", listing.seats)).style("strong");
        let row = Node::row([Node::canvas(art::badge(palette.lane(nth), 0.3)), name, state, seats]).gap(16.0);
        Node::card(format!("{LISTED}{}", listing.code), [row]).enabled(can_join)
    };
    let rooms = match listed {
        [] => {
            let words = Node::label("No room is open. Quick match opens one, and waits for a rival.").style("muted");
            Node::column([Node::canvas(art::poster(palette)).width(300.0).height(250.0), words])
                .align(Align::Center)
                .justify(Align::Center)
        }
        _ => Node::scroll("versus.rooms", listed.iter().enumerate().map(card)).gap(6.0),
    };
    let pilots = small(format!("{pilots} {} on this server", if pilots == 1 { "pilot" } else { "pilots" }));
    vec![Node::row([Node::caption("Open rooms").fill(), pilots]), rooms.height(Size::Fill)]
}

/// What the room is waiting for.
pub fn outlook(word: &Word) -> String {
    let Some(room) = word.room() else { return String::new() };
    let ready = room.seats.iter().filter(|seat| seat.is_ready).count();
    match room.last_call {
        _ if room.is_racing() => "The race is still under way.".to_owned(),
        Some(at) => format!("Those who are ready start in {} s.", at.saturating_sub(word.now).div_ceil(TICK_HZ.into())),
        None if room.seats.len() < 2 => "Waiting for a rival to join.".to_owned(),
        None => format!("{ready} of {} are ready for the next race.", room.seats.len()),
    }
}

fn desk(word: &Word, room: &Room, race: Node, can_play: bool) -> Vec<Node> {
    let ready = match word.is_ready() {
        true => Node::button(READY, "Not ready"),
        false => Node::button(READY, "Ready").style("primary").enabled(can_play && !room.is_racing()),
    };
    let code = Node::label(&room.code).id(ROOM_CODE).style("display");
    let title = Node::caption(if room.is_listed { "Open room" } else { "Private room" });
    vec![
        Node::column([title, code, small("Friends on this server join with this code.")]).gap(0.0),
        Node::rule(),
        race,
        ready.height(50.0).autofocus(),
    ]
}

fn seats(word: &Word, room: &Room, palette: &Palette) -> Vec<Node> {
    let race = room.race.as_ref().filter(|race| !race.is_decided);
    let taken = |nth: usize, seat: &Seat| {
        let owner = seat.account.owner;
        let (state, style) = match race.and_then(|race| race.racer(owner)) {
            _ if seat.away_since.is_some() => ("Reconnecting", "warning"),
            Some(racer) if racer.is_open() => ("Racing", "accent"),
            _ if seat.is_ready => ("Ready", "success"),
            _ => ("Not ready", "muted"),
        };
        let wins = format!("{} won", seat.wins);
        let notes = [(owner == word.you, "You"), (nth == 0, "Host"), (seat.wins > 0, &wins)];
        let notes: Vec<_> = notes.into_iter().filter_map(|(is_so, note)| is_so.then_some(note)).collect();
        Node::row([
            Node::canvas(art::badge(palette.lane(nth), if seat.is_ready { 0.8 } else { 0.0 })),
            Node::label(&seat.account.name).style("strong").fill(),
            small(notes.join(" · ")),
            Node::label(state).style(style).width(124.0).align(Align::End),
        ])
    };
    let free = || Node::row([Node::space(32.0).width(72.0), small("Free seat")]);
    let seat = |nth| Node::panel([room.seats.get(nth).map_or_else(free, |seat| taken(nth, seat))]).style("inset");
    let seats = Node::scroll("versus.seats", (0..SEATS).map(|nth| seat(nth).padding(11.0))).gap(6.0);
    vec![
        Node::row([Node::caption("The grid").fill(), Node::label(outlook(word)).style("accent")]),
        seats.height(Size::Fill),
    ]
}
