//! One case: its story, its clip, and what the reader may do about it.

use super::{NOTICE, TARGET, ago, clip, small, tinted};
use crate::{
    answer::Refusal,
    case::{Act, Case, Role, State},
    client::page::Page,
    content::Rules,
    link::{File, Neighbour, Scene},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    text::clock,
    topics::ui::{Align, Node, Size},
};
use realm_contracts::Remark;

pub fn draw(file: &File, page: &Page, role: Role, now_seconds: u64, stage: &Stage) -> Node {
    let case = &file.case;
    let flags = [
        (case.is_studio_only, "STUDIO-ONLY", NOTICE),
        (file.is_on_hold, "ON HOLD", NOTICE),
        (file.is_banned, "BANNED", TARGET),
    ];
    let flags = flags.into_iter().filter(|it| it.0).map(|(_, text, color)| Node::label(text).style("tag").color(color));
    let standing = case.outcome.map(|outcome| format!("  ·  {}", outcome.name())).unwrap_or_default();
    let title = [
        Node::label(format!("Case {}: {}", case.number, case.target.name)).style("heading"),
        Node::label(format!("{}{standing}", case.state.name()).to_uppercase()).style("tag").fill(),
    ];
    let server = if let Scene::Abroad(it) = &file.scene { format!("  ·  live on {}", it.name) } else { String::new() };
    let about = Node::label(format!("Account {}  ·  {}{server}", case.target.owner.0, case.place)).style("small");
    let head = Node::column([Node::row(title).with(flags).gap(14.0), about]).gap(0.0);

    let story = Node::scroll(LOG, story(case, page, now_seconds)).gap(5.0).fill().height(Size::Fill);
    let middle = Node::row([story, clip::draw(page.playback.as_ref())]).gap(14.0).align(Align::Start);
    let hint = if role == Role::Studio { "A note for studio staff" } else { "A note for all staff" };
    let note = Node::field(NOTE, &page.note, hint).private().max_chars(stage.content::<Rules>().text_chars);
    let write = Node::row([note.fill(), small(ADD_NOTE, "Add note")]).gap(6.0);
    Node::column([head, middle.height(Size::Fill), write, actions(file, role)]).gap(8.0).height(Size::Fill)
}

/// The evidence and the log, newest first.
fn story(case: &Case, page: &Page, now_seconds: u64) -> Vec<Node> {
    let plate = |heading: Node, at_seconds, text: String, button: Option<Node>| {
        let top = Node::row([heading.fill(), Node::label(ago(at_seconds, now_seconds)).style("small")]).with(button);
        let text = (!text.is_empty()).then(|| Node::label(text).style("figure"));
        (at_seconds, Node::panel([top]).with(text).style("inset").gap(2.0).padding(8.0))
    };
    let evidence = case.evidence.iter().zip(0..).map(|(it, piece): (_, u8)| {
        let is_shown = page.playback.as_ref().is_some_and(|playback| playback.piece == piece);
        let clip = small(format!("{CLIP}{piece}"), &format!("Clip {}.{piece}", case.number)).padding(5.0);
        let clip = it.has_clip.then(|| if is_shown { tinted(clip, NOTICE) } else { clip });
        let heading = Node::label(it.heading()).style("figure").color(NOTICE);
        let (at_seconds, plate) = plate(heading, it.at_seconds, it.text.clone(), clip);
        (at_seconds, plate.with(quotation(&it.remarks, &case.target.name, at_seconds)))
    });
    let log = case
        .log
        .iter()
        .map(|it| plate(Node::label(it.author()).style("small"), it.at_seconds, it.act.to_string(), None));
    let mut plates = Vec::from_iter(evidence.chain(log));
    plates.sort_by_key(|(at_seconds, _)| *at_seconds);
    let counts = Vec::from_iter(case.rejects.iter().map(|(why, count)| format!("{why} {count}")));
    let counts = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
    let rejects = Node::label(format!("Refused requests: {counts}")).style("small");
    [rejects].into_iter().chain(plates.into_iter().rev().map(|(_, plate)| plate)).collect()
}

/// Each line has its channel, and how long before the report it was said.
fn quotation(remarks: &[Remark], speaker: &str, reported_seconds: u64) -> Option<Node> {
    let line = |remark: &Remark| {
        let before = clock(u32::try_from(reported_seconds.saturating_sub(remark.at_seconds)).unwrap_or(u32::MAX));
        let when = Node::label(format!("-{before}")).style("small").width(48.0);
        let channel = Node::label(&remark.channel).style("small").width(72.0);
        Node::row([when, channel, Node::label(&remark.text).style("figure").fill()]).gap(6.0).align(Align::Start)
    };
    let caption = Node::label(format!("What {speaker} said, as the server had it")).style("small").color(TARGET);
    (!remarks.is_empty()).then(|| Node::column([Node::rule(), caption]).with(remarks.iter().map(line)).gap(3.0))
}

/// What the reader may not do is there, dimmed, with the reason.
fn actions(file: &File, role: Role) -> Node {
    let button = |id: String, label: &str, act: Act| match act.allow(role) {
        Ok(()) => small(id, label),
        Err(why) => small(id, label).enabled(false).tooltip(why.to_string()),
    };
    let spectate = small(SPECTATE, "Spectate");
    let spectate = match file.scene {
        Scene::Here | Scene::Abroad(Neighbour { address: Some(_), .. }) => spectate,
        Scene::Abroad(_) => spectate.enabled(false).tooltip(Refusal::NoAddress.to_string()),
        Scene::Gone => spectate.enabled(false).tooltip(Refusal::InstanceGone.to_string()),
    };
    let moves = [(State::Watching, "Watch"), (State::NeedsStudio, "Needs studio"), (State::Closed, "Close case")];
    // Each keeps its place, or a double click would land on its neighbour.
    let moves = moves.map(|(state, label)| {
        let id = format!("{MOVE}{}", state as u8);
        if state == file.case.state { small(id, label).enabled(false) } else { button(id, label, Act::Move(state)) }
    });
    let either = |is_so: bool, [so, not]: [&'static str; 2]| if is_so { so } else { not };
    let sanctions = [
        button(RESTRICT.into(), either(file.case.is_studio_only, ["All staff", "Studio only"]), Act::Restrict(true)),
        Node::spring().height(0.0),
        button(HOLD.into(), either(file.is_on_hold, ["Lift hold", "Fraud hold"]), Act::Hold(true)),
        tinted(button(KICK.into(), "Kick", Act::Kick), TARGET),
        tinted(button(BAN.into(), either(file.is_banned, ["Lift ban", "Ban"]), Act::Unban), TARGET),
    ];
    Node::row([spectate]).with(moves).with(sanctions).gap(6.0)
}
