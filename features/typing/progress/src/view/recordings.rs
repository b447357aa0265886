//! The Run analysis tab: a sheet of recordings, and one of them under review.

use super::{moment, notice, pager, review, run_card, run_name, section};
use crate::{
    study::{Digest, RECORDINGS_PER_SHEET, Study},
    widget as id,
};
use keel_contracts::topics::ui::{Node, Screen, Size};
use stock_contracts::menu::dialog;
use typing_contracts::recording::{DeleteRecordings, Session, Sessions, Status};

pub fn tab(study: &Study, digest: &Digest, setting: review::Setting) -> Node {
    let (Sessions { kept, most, most_bytes, .. }, review) = match (&digest.sessions, &study.review) {
        (Ok(sessions), Some(review)) => (sessions, review),
        (Err(why), _) => return notice("Recordings cannot be shown", why),
        _ => return notice("No recordings yet", "Each run is recorded key by key, even one that you walk out of."),
    };
    let listed = || digest.recordings(study.game.as_ref()).rev();
    let sheets = (listed().count() as u32).div_ceil(RECORDINGS_PER_SHEET).max(1);
    let sheet = study.recordings_sheet.min(sheets - 1);
    let card = |session: &Session| {
        let name = run_name(digest.game_name(&session.heading.game), &session.heading.mode, 21);
        let mark = (session.status != Status::Completed).then(|| review::status(session));
        let (id, is_picked) = (format!("{}{}", id::RECORDING, session.number), session.number == review.session.number);
        run_card(id, &name, (moment(session.unix_seconds, setting.zone), mark), session.tally, is_picked)
    };
    let cards = listed().skip((sheet * RECORDINGS_PER_SHEET) as usize).take(RECORDINGS_PER_SHEET as usize).map(card);
    let bytes: u32 = kept.iter().map(|session| session.bytes).sum();
    let full = (kept.len() as f32 / *most as f32).max(bytes as f32 / *most_bytes as f32).min(1.0);
    let bound =
        format!("Past {most} recordings or {} KB, the oldest go. Export any that you want to keep.", most_bytes / 1000);
    let foot = Node::row([
        Node::label(format!("{} kept, {:.0}% full", kept.len(), full * 100.0)).style("small").fill().tooltip(bound),
        Node::button(id::DELETE_ALL, "Delete all").style("ghost").padding(6.0).width(110.0),
    ]);
    let cards = Node::scroll("analysis.recordings", cards).gap(2.0).height(Size::Fill);
    let list = section([cards, pager(&id::RECORDINGS, sheet, sheets), foot]).width(350.0).padding(10.0);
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
