//! The Run analysis tab: a sheet of recordings, and one of them under review.

use super::{moment, notice, pager, review, run_card, run_name, section};
use crate::{
    study::{Digest, RECORDINGS_PER_SHEET, Study},
    widget as id,
};
use keel_contracts::{
    text::figures,
    topics::ui::{Node, Screen, Size},
};
use stock_contracts::menu::dialog;
use typing_contracts::recording::{DeleteRecordings, Session, Sessions, Status};

pub fn tab(study: &Study, digest: &Digest, setting: review::Setting) -> Node {
    let (Sessions { listed, count, bytes, .. }, review) = match (&digest.sessions, &study.review) {
        (Ok(sessions), Some(review)) => (sessions, review),
        (Err(why), _) => return notice("Recordings cannot be shown", why),
        _ => return notice("No recordings yet", "Each run is recorded key by key, even one that you walk out of."),
    };
    let sheets = count.div_ceil(RECORDINGS_PER_SHEET).max(1);
    let card = |session: &Session| {
        let name = run_name(digest.game_name(&session.heading.game), &session.heading.mode, 21);
        let mark = (session.status != Status::Completed).then(|| review::status(session));
        let (id, is_picked) = (format!("{}{}", id::RECORDING, session.number), session.number == review.session.number);
        run_card(id, &name, (moment(session.unix_seconds, setting.zone), mark), session.tally, is_picked)
    };
    let size = match bytes.div_ceil(1000) {
        kilobytes @ ..1000 => format!("{kilobytes} KB"),
        kilobytes => format!("{:.1} MB", kilobytes as f32 / 1000.0),
    };
    let kept = Node::label(format!("{} kept, in {size}", figures((*count).into()))).style("small");
    let foot = Node::row([
        kept.fill().tooltip("Every recording stays until you delete it."),
        Node::button(id::DELETE_ALL, "Delete all").style("ghost").padding(6.0).width(110.0),
    ]);
    let cards = Node::scroll("analysis.recordings", listed.iter().rev().map(card)).gap(2.0).height(Size::Fill);
    let list =
        section([cards, pager(&id::RECORDINGS, study.recordings_sheet, sheets), foot]).width(350.0).padding(10.0);
    Node::row([list, review::panel(review, setting, None).fill()].map(|panel| panel.height(Size::Fill)))
}

pub fn question(wanted: DeleteRecordings) -> Screen {
    let title = match wanted {
        DeleteRecordings::One(number) => format!("Delete recording {number}?"),
        DeleteRecordings::All => "Delete every recording?".to_owned(),
    };
    let text = "The keystrokes cannot be brought back. Your History, your bests and all that you earned stay.";
    let answers = [Node::button(id::CANCEL, "Keep").autofocus(), Node::button(id::CONFIRM, "Delete").style("danger")];
    dialog(id::QUESTION, title, [Node::label(text), Node::row(answers.map(Node::fill))])
}
