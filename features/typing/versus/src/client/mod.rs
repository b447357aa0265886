//! The client half. It acts on what the server last said on this connection, and on nothing older.

mod choices;
mod heat;
mod redial;

use crate::{
    content::{Look, Rules},
    link::{Rebuff, Wish, Word},
    race::{Fate, Format, Race},
    room::Room,
    widget,
};
pub use choices::Choices;
pub use heat::{CLOSING_SECONDS, Heat, Play};
use keel_contracts::{
    prelude::*,
    topics::{
        Tone,
        client::{Connect, Connection},
    },
};
use online_contracts::Standing;
use redial::Redial;
use starfall_contracts::field::Rulebook;
use stock_contracts::Menu;
use typing_contracts::{
    hub::{Engaged, GoTo, OpenPage},
    keyboard::{Keystroke, Typing},
};
use versus_contracts::Edition;

/// Where an input method composes: just over the passage.
const COMPOSING_AT: [f32; 2] = [0.5, 0.62];

#[derive(Default, Serialize, Deserialize)]
pub struct Client {
    pub edition: Option<Edition>,
    pub rulebook: Option<Rulebook>,
    /// It has no value from when a connection ends until the next one has spoken.
    pub word: Option<Word>,
    pub choices: Choices,
    /// Why the last wish was not granted.
    pub notice: Option<Rebuff>,
    pub heat: Option<Heat>,
    /// The seed of the last race that was taken up, so that closing its results does not take it up again.
    last_race: Option<u64>,
    redial: Redial,
}

impl Client {
    /// A lost link ends no race, since the seat is kept. Going offline does.
    pub fn stand(&mut self, standing: Option<&Standing>, ctx: &mut Ctx) {
        match standing {
            Some(Standing::SignedIn(_)) => return,
            Some(Standing::AtTheDoor) => self.heat.iter_mut().for_each(Heat::doubt_delivery),
            Some(Standing::Offline) | None => {
                self.last_race = None;
                self.close(ctx);
            }
        }
        (self.word, self.notice) = (None, None);
    }

    pub fn follow(&mut self, connection: Option<&Connection>, ctx: &mut Ctx) {
        self.redial.follow(&connection.cloned().unwrap_or_default(), ctx.tick(), ctx.content::<Rules>());
    }

    pub fn hear(&mut self, word: &Word, ctx: &mut Ctx) {
        self.redial.hear(word.room().is_some(), ctx.tick());
        // The profile counts each id once, so one that comes twice does no harm.
        for raced in &word.owed {
            ctx.send(raced.clone());
            ctx.send(Wish::Banked(raced.id.clone()));
        }
        let (was_told, before) = (self.has_other_rules(), self.word.replace(word.clone()));
        // It is said at once, wherever the player is, since a solo flight for the boards is as long as a race.
        if self.has_other_rules() && !was_told {
            ctx.send(Toast::new(Rebuff::OtherRules.to_string()).tone(Tone::Warning));
        }
        announce(before.as_ref().and_then(Word::room), word.room(), ctx);
        let race = word.room().and_then(|room| room.race.as_ref());
        match (&mut self.heat, race) {
            (Some(heat), Some(race)) if heat.race.seed == race.seed && heat.me == word.you => {
                heat.hear(race, word.now, ctx);
            }
            (Some(heat), _) => {
                if !matches!(heat.play, Play::Done { .. }) {
                    ctx.send(Toast::new("That race is over: the server no longer has your seat.").tone(Tone::Warning));
                }
                self.close(ctx);
            }
            (None, _) => {}
        }
        let is_running = |race: &&Race| race.racer(word.you).is_some_and(|racer| racer.fate == Fate::Running);
        if let Some(race) = race.filter(|race| self.last_race != Some(race.seed)).filter(is_running) {
            self.take_up(race, word, ctx);
        }
    }

    /// Whether both ends fly Starfall, and by different rules.
    pub fn has_other_rules(&self) -> bool {
        let theirs = self.word.as_ref().and_then(|word| word.rulebook);
        self.rulebook.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// Whether the server's rules let it replay such a race of this player's.
    pub fn is_judged(&self, format: Format) -> bool {
        let theirs = self.word.as_ref().and_then(|word| word.rulebook);
        matches!(format, Format::Sprint(_)) || theirs.is_some() && theirs == self.rulebook
    }

    fn take_up(&mut self, race: &Race, word: &Word, ctx: &mut Ctx) {
        (self.last_race, self.notice) = (Some(race.seed), None);
        self.heat = Heat::begin(race, word, self.edition.filter(|_| !is_busy(ctx) && self.is_judged(race.format)), ctx);
        if self.heat.is_some() {
            ctx.claim(&Engaged);
            ctx.send(GoTo(widget::PAGE.to_owned()));
        }
    }

    fn close(&mut self, ctx: &mut Ctx) {
        if let Some(mut heat) = self.heat.take() {
            heat.stop(None, ctx);
        }
        ctx.release::<Engaged>();
        ctx.release::<Typing>();
    }

    /// A player who starts something else is not pulled out of it by a race.
    pub fn step_back_if_engaged(&mut self, ctx: &mut Ctx) {
        if self.heat.is_none() && is_busy(ctx) && self.word.as_ref().is_some_and(Word::is_ready) {
            ctx.send(Wish::Ready(false));
        }
    }

    pub fn rebuffed(&mut self, rebuff: &Rebuff, ctx: &mut Ctx) {
        self.notice = Some(*rebuff);
        ctx.send(ctx.content::<Look>().sounds.refused.clone());
        if ctx.get::<OpenPage>().is_none_or(|page| page.0 != widget::PAGE) {
            ctx.send(Toast::new(rebuff.to_string()).tone(Tone::Warning));
        }
    }

    pub fn press(&mut self, key: &Keystroke, ctx: &mut Ctx) {
        if let Some(heat) = self.heat.as_mut().filter(|_| ctx.claimants::<Menu>().is_empty()) {
            heat.press(key, ctx);
        }
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        if let Some(address) = self.redial.due(ctx.tick()) {
            ctx.send(Connect { address });
        }
        let Some(heat) = &mut self.heat else { return };
        heat.tick(self.word.is_some(), ctx);
        let is_typing = matches!(heat.play, Play::Sprint(_)) && ctx.claimants::<Menu>().is_empty();
        ctx.claim_or_release(is_typing.then_some(Typing { at: COMPOSING_AT }));
    }
}

/// Whether another feature has the window.
fn is_busy(ctx: &mut Ctx) -> bool {
    ctx.claimants::<Engaged>().iter().any(|(feature, _)| feature != env!("CARGO_PKG_NAME"))
}

/// Sounds who came, went or got ready.
fn announce(before: Option<&Room>, now: Option<&Room>, ctx: &mut Ctx) {
    let count = |room: Option<&Room>| {
        let seats = room.map_or(&[][..], |room| &room.seats);
        (seats.len(), seats.iter().filter(|seat| seat.is_ready).count())
    };
    let (sounds, before, now) = (&ctx.content::<Look>().sounds, count(before), count(now));
    let sound = match () {
        () if now.0 > before.0 => &sounds.arrive,
        () if now.0 < before.0 => &sounds.depart,
        () if now.1 > before.1 => &sounds.ready,
        () => return,
    };
    ctx.send(sound.clone());
}
