//! The four panes. Each has a narrow column that ends in its one field, and a wide one beside it.

use super::rows::{Rows, button, byline, plate, small};
use crate::{
    client::{Page, Pane},
    content::Rules,
    link::{ClanOffer, Lists, Person},
    widget::*,
};
use keel_contracts::topics::ui::{Align, Node, Size};
use online_contracts::DISCORD_SLOT;

const SIDE_WIDTH: f32 = 500.0;
const NAME_HINT: &str = "Account or character name";
const MAX_TYPED_CHARS: u32 = 64;

pub struct Panes<'a> {
    pub page: &'a Page,
    pub lists: &'a Lists,
    pub rules: &'a Rules,
    pub rows: Rows<'a>,
}

fn heading(title: impl Into<String>, note: impl Into<String>) -> Node {
    Node::row([Node::label(title).style("heading").fill(), Node::label(note).style("muted")]).height(34.0)
}

fn note(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

/// Rows that scroll, or a line that says why there are none.
fn list(id: &str, rows: impl Iterator<Item = Node>, empty: &str) -> Node {
    let mut rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        rows.push(Node::panel([note(empty)]).style("inset"));
    }
    Node::scroll(format!("social.list.{id}"), rows).gap(4.0).height(Size::Fill)
}

impl Panes<'_> {
    pub fn draw(&self) -> Node {
        let (side, main) = match self.page.pane {
            Pane::Fireteam => self.fireteam(),
            Pane::Clan => self.clan(),
            Pane::Friends => self.friends(),
            Pane::Discord => self.discord(),
        };
        let column = |nodes| Node::column(nodes).gap(8.0).height(Size::Fill);
        Node::row([column(side).width(SIDE_WIDTH), column(main).fill()])
            .gap(24.0)
            .align(Align::Start)
            .height(Size::Fill)
    }

    /// A field and its one button.
    fn sheet(&self, title: &str, hint: &str, id: &str, verb: &str) -> Node {
        let field = Node::field(FIELD, &self.page.text, hint).max_chars(MAX_TYPED_CHARS).fill();
        let button = Node::button(id, verb).style("primary").width(124.0).enabled(!self.page.text.trim().is_empty());
        Node::column([Node::caption(title), Node::row([field, button])]).gap(6.0)
    }

    fn fireteam(&self) -> (Vec<Node>, Vec<Node>) {
        let (rows, brief) = (self.rows, self.rows.brief);
        let (count, size) = (brief.fireteam.len(), self.rules.fireteam_size);
        let leads = brief.fireteam.first().is_some_and(|leader| leader.character == brief.me);
        let members = brief.fireteam.iter().enumerate().map(|(place, person)| {
            let part = match person.character == brief.me {
                true => (count > 1).then(|| small(LEAVE_FIRETEAM, "Leave")),
                false => leads.then(|| button(Verb::Remove, person)),
            };
            // The instance's list has the Whisper for those who are in it.
            let is_listed = self.lists.instance.iter().any(|other| other.character == person.character);
            let whisper = rows.whisper(person).filter(|_| !is_listed);
            rows.row(person, (place == 0).then_some("Leader"), whisper.into_iter().chain(part))
        });
        let open = (count..size).map(|_| Node::panel([note("Open slot")]).style("inset").padding(6.0).enabled(false));
        let side = vec![
            heading("Fireteam", format!("{count} of {size}")),
            list("fireteam", members.chain(open), ""),
            self.sheet("Invite to fireteam", NAME_HINT, SEND, "Send"),
        ];
        let others = self.lists.instance.iter().map(|person| {
            let is_new =
                self.lists.friends.iter().chain(&self.lists.asked).all(|known| known.owner() != person.owner());
            let buttons = is_new.then(|| button(Verb::Befriend, person)).into_iter().chain(rows.reach(person));
            rows.row(person, None, buttons.chain(rows.can_report.then(|| button(Verb::Report, person))))
        });
        let title = heading("In this instance", self.lists.instance.len().to_string());
        (side, vec![title, list("instance", others, "Nobody else is here.")])
    }

    fn clan(&self) -> (Vec<Node>, Vec<Node>) {
        let (rows, brief) = (self.rows, self.rows.brief);
        let offer = |(place, ClanOffer { name, from, .. }): (usize, &ClanOffer)| {
            let answers = [(ACCEPT_CLAN, "Accept"), (DECLINE_CLAN, "Decline")];
            let answers = answers.map(|(family, label)| small(format!("{family}{place}"), label));
            plate([Node::space(2.0), byline(name, format!("Invited by {from}"))].into_iter().chain(answers))
        };
        let offers = brief.offers.iter().enumerate().map(offer);
        let mut side = vec![heading("Clan invites", ""), list("offers", offers, "No clan has invited you.")];
        let Some((name, leader)) = &brief.clan else {
            side.push(self.sheet("Found a clan", "Its name", FOUND, "Create"));
            let about = "A clan lasts between sessions, and has its own chat channel. Each character can be in one.";
            return (side, vec![heading("No clan", ""), list("roster", std::iter::empty(), about)]);
        };
        side.push(match *leader == brief.me {
            true => self.sheet("Invite to clan", NAME_HINT, SEND, "Send"),
            false => note("Only the leader can invite to the clan."),
        });
        let member = |person: &Person| {
            let part = match person.character == brief.me {
                true => Some(small(LEAVE_CLAN, "Leave")),
                false => (*leader == brief.me).then(|| button(Verb::Kick, person)),
            };
            let buttons = rows.reach(person).into_iter().chain(part).chain(rows.diamond(person));
            rows.row(person, (person.character == *leader).then_some("Leader"), buttons)
        };
        let roster = &self.lists.roster;
        (side, vec![heading(name, online(roster)), list("roster", roster.iter().map(member), "Fetching the roster…")])
    }

    fn friends(&self) -> (Vec<Node>, Vec<Node>) {
        let (rows, Lists { friends, asked, .. }) = (self.rows, self.lists);
        let request = |person: &Person, about: &str, verbs: &[Verb]| {
            let buttons = verbs.iter().map(|verb| button(*verb, person));
            plate([Node::space(2.0), byline(&person.name, about)].into_iter().chain(buttons))
        };
        let theirs =
            rows.brief.requests.iter().map(|it| request(it, "Asks to be your friend", &[Verb::Accept, Verb::Decline]));
        let mine = asked.iter().map(|it| request(it, "Has yet to answer", &[Verb::Withdraw]));
        let side = vec![
            heading("Requests", ""),
            list("requests", theirs.chain(mine), "No requests are waiting."),
            self.sheet("Add a friend", NAME_HINT, ADD, "Add"),
        ];
        let friend = |person: &Person| {
            let buttons = rows.reach(person).into_iter().chain([button(Verb::Unfriend, person)]);
            rows.row(person, None, buttons.chain(rows.diamond(person)))
        };
        let empty = "You have added no friends yet. They stay with your account, whichever character you play.";
        (side, vec![heading("Friends", online(friends)), list("friends", friends.iter().map(friend), empty)])
    }

    fn discord(&self) -> (Vec<Node>, Vec<Node>) {
        let link = Node::slot(DISCORD_SLOT).with([note("This server has no Discord link.")]);
        let side = vec![
            heading("Your link", ""),
            link,
            Node::column([]).height(Size::Fill),
            self.sheet("Redeem an invite", "The code in the message", REDEEM, "Redeem"),
        ];
        let facts = [
            (
                "One Send",
                "When you and they have both linked Discord, an invite also reaches them as a direct message.",
            ),
            ("Fireteam codes", "One lets its guest back on the fireteam once, if their privacy setting allows it."),
            ("Clan codes", "One brings up the invite. It is always accepted here, in the game."),
            ("Only invites", "Discord is not a chat channel, and its friends are not your friends here."),
        ];
        let facts = facts.into_iter().map(|(name, about)| Node::panel([byline(name, about)]).style("inset"));
        (side, vec![heading("Invites by direct message", ""), list("discord", facts, "")])
    }
}

fn online(people: &[Person]) -> String {
    format!("{} of {} online", people.iter().filter(|person| person.level.is_some()).count(), people.len())
}
