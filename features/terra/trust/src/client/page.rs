//! The Trust page: the queues, one case, and its clip.

use crate::{
    answer::{Done, Refusal},
    case::{Act, State},
    clip::Clip,
    content::Rules,
    link::{Ask, Desk, File, Outlook, Scene, Shelf},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};

#[derive(Serialize, Deserialize)]
pub struct Playback {
    pub piece: u8,
    /// There is none until it has come.
    pub clip: Option<Clip>,
    pub tick: u32,
    pub is_playing: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Page {
    pub outlook: Outlook,
    pub desk: Option<Desk>,
    pub playback: Option<Playback>,
    pub note: String,
    /// A kick, a ban or a change of server that is being asked about.
    pub doubt: Option<Act>,
    asked: Option<Act>,
    pub outcome: Option<Result<Act, Refusal>>,
}

/// The terms that a ban may have, shortest first.
pub fn terms(rules: &Rules) -> Vec<Option<u16>> {
    rules.ban_days.iter().copied().map(Some).chain([None]).collect()
}

impl Page {
    pub fn file(&self) -> Option<&File> {
        self.desk.as_ref()?.file.as_ref().filter(|file| Some(file.case.number) == self.outlook.case)
    }

    pub fn look_at(&mut self, outlook: Outlook, ctx: &mut Ctx) {
        if std::mem::replace(&mut self.outlook, outlook).case != outlook.case {
            (self.playback, self.note, self.doubt) = Default::default();
        }
        self.outcome = None;
        ctx.send(Ask::Browse(Some(outlook)));
    }

    /// The first case of a queue opens by itself, and so does a case's first clip.
    pub fn read(&mut self, desk: &Desk, ctx: &mut Ctx) {
        if desk.outlook != self.outlook {
            return;
        }
        self.desk = Some(desk.clone());
        if self.crossing().is_none() {
            self.doubt.take_if(|act| *act == Act::Spectate);
        }
        if let Some(first) = desk.cases.first().filter(|_| self.outlook.case.is_none()) {
            self.look_at(Outlook { case: Some(first.number), ..self.outlook }, ctx);
        }
        let piece = self.file().and_then(|file| file.case.evidence.iter().position(|it| it.has_clip));
        if let Some(piece) = piece.filter(|_| self.playback.is_none()) {
            self.ask_for_clip(piece as u8, ctx);
        }
    }

    fn ask_for_clip(&mut self, piece: u8, ctx: &mut Ctx) {
        self.playback = Some(Playback { piece, clip: None, tick: 0, is_playing: false });
        self.outlook.case.into_iter().for_each(|case| ctx.send(Ask::Clip(case, piece)));
    }

    pub fn screen(&mut self, case: u32, piece: u8, clip: &Clip) {
        if let Some(playback) = self.playback.as_mut().filter(|it| it.piece == piece && self.outlook.case == Some(case))
        {
            *playback = Playback { piece, clip: Some(clip.clone()), tick: 0, is_playing: true };
        }
    }

    pub fn tick(&mut self) {
        if let Some(Playback { clip: Some(clip), tick, is_playing, .. }) = &mut self.playback {
            *is_playing &= *tick < clip.ticks();
            *tick += u32::from(*is_playing);
        }
    }

    pub fn settle(&mut self, outcome: Result<Done, Refusal>) {
        let asked = self.asked.take();
        if outcome.is_ok() && matches!(asked, Some(Act::Note(_))) {
            self.note.clear();
        }
        self.outcome = outcome.map(|_| asked).transpose();
    }

    pub fn work(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let outlook = self.outlook;
        match (action.id.as_str(), &action.kind) {
            (TABS, &Action::Select(place)) => {
                let shelf = State::ALL.get(place as usize).map_or(Shelf::Trail, |state| Shelf::Queue(*state));
                self.look_at(Outlook { shelf, ..Outlook::default() }, ctx);
            }
            (OLDER, Action::Click) => {
                self.look_at(Outlook { before: self.desk.as_ref().and_then(|desk| desk.older), ..outlook }, ctx);
            }
            (NEWEST, Action::Click) => self.look_at(Outlook { before: None, ..outlook }, ctx),
            (id, Action::Click) if let Some(case) = number(id, CASE) => {
                self.look_at(Outlook { case: Some(case), ..outlook }, ctx);
            }
            (id, Action::Click) if let Some(piece) = number(id, CLIP) => self.ask_for_clip(piece, ctx),
            (PLAY | SCRUB, kind) => self.playback.iter_mut().for_each(|playback| playback.work(kind)),
            (DIALOG, Action::Back) | (CANCEL, Action::Click) => self.doubt = None,
            (TERM, &Action::Select(place)) => {
                self.doubt = terms(ctx.content()).get(place as usize).map(|days| Act::Ban(*days));
            }
            _ => {
                if let Some(act) = self.act_for(action, ctx.content()) {
                    self.ask(act, ctx);
                }
            }
        }
    }

    pub fn ask(&mut self, act: Act, ctx: &mut Ctx) {
        if let Some(case) = self.outlook.case {
            (self.asked, self.outcome) = (Some(act.clone()), None);
            ctx.send(Ask::Act(case, act));
        }
    }

    /// The case and the address of the other server that the reader is being asked about.
    pub fn crossing(&self) -> Option<(u32, String)> {
        let file = self.file().filter(|_| self.doubt == Some(Act::Spectate))?;
        let Scene::Abroad(neighbour) = &file.scene else { return None };
        // A fingerprint would replace the one that the player has pinned.
        Some((file.case.number, neighbour.address.as_ref()?.split('#').next()?.to_owned()))
    }

    fn act_for(&mut self, action: &UiAction, rules: &Rules) -> Option<Act> {
        let &File { is_on_hold, is_banned, .. } = self.file()?;
        let doubt = match (action.id.as_str(), &action.kind) {
            (ADD_NOTE, Action::Click) | (NOTE, Action::Submit) => return Some(Act::Note(self.note.clone())),
            (RESTRICT, Action::Click) => return Some(Act::Restrict(!self.file()?.case.is_studio_only)),
            (SPECTATE, Action::Click) if matches!(self.file()?.scene, Scene::Abroad(_)) => Act::Spectate,
            (SPECTATE, Action::Click) => return Some(Act::Spectate),
            (HOLD, Action::Click) => return Some(Act::Hold(!is_on_hold)),
            (BAN, Action::Click) if is_banned => return Some(Act::Unban),
            (CONFIRM, Action::Click) => return self.doubt.take(),
            (KICK, Action::Click) => Act::Kick,
            (BAN, Action::Click) => Act::Ban(terms(rules)[0]),
            (id, Action::Click) => return State::ALL.get(number::<usize>(id, MOVE)?).copied().map(Act::Move),
            _ => return None,
        };
        self.doubt = Some(doubt);
        None
    }
}

impl Playback {
    fn work(&mut self, kind: &Action) {
        let ticks = self.clip.as_ref().map_or(0, Clip::ticks);
        match *kind {
            Action::Click if self.tick >= ticks => (self.tick, self.is_playing) = (0, true),
            Action::Click => self.is_playing = !self.is_playing,
            Action::Slide(seconds) => {
                (self.tick, self.is_playing) = (ticks.min((seconds / TICK_SECONDS) as u32), false)
            }
            _ => {}
        }
    }
}
