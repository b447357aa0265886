//! The profile through its topics, with the stock content.

mod catalogue;
mod days;
mod funnel;
mod history;
mod layouts;
mod measuring;
mod recordings;

use crate::{
    books::{Dossier, ONLY},
    desk::Desk,
    pilot::Pilot,
};
use keel_contracts::{
    testkit::{Kit, Rig},
    topics::{
        Date,
        ui::{Action, UiAction},
    },
};
use std::{cell::RefCell, rc::Rc};
use typing_contracts::{
    keys::KeyModel,
    measure::Tally,
    profile::Profile,
    reward::{Grant, Granted},
    run::{Finish, Format, Receipt},
};

/// Monday 7 January 2030.
const MONDAY: u32 = 21_921;

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/typing-profile"))
}

struct Player(Kit<Desk>);

impl Player {
    fn new() -> Self {
        Self::from(&Pilot::default())
    }

    fn from(pilot: &Pilot) -> Self {
        let mut player = Self(rig().build().unwrap());
        player.0.store(ONLY, Some(pilot));
        player.on(MONDAY);
        player
    }

    fn on(&mut self, day: u32) -> &mut Self {
        self.0.set(&Date { unix_seconds: u64::from(day) * 86_400 + 43_200 });
        self
    }

    /// Stands in for the armory, and keeps what it is granted.
    fn purse(&mut self) -> Rc<RefCell<Vec<Grant>>> {
        let grants = Rc::new(RefCell::new(Vec::new()));
        let kept = grants.clone();
        self.0.provide(move |grant: &Grant| {
            kept.borrow_mut().push(grant.clone());
            Ok(Granted {
                scrap: grant.scrap,
                cores: kept.borrow().iter().flat_map(|it| &it.drop).count() as u32,
                finds: vec![],
            })
        });
        grants
    }

    #[track_caller]
    fn play(&mut self, run: Finish) -> Receipt {
        self.0.call(run).unwrap()
    }

    fn click(&mut self, id: &str) {
        self.0.send(UiAction { id: id.to_owned(), kind: Action::Click });
    }

    fn profile(&mut self) -> Profile {
        self.0.get().unwrap()
    }

    fn dossier(&mut self) -> Dossier {
        self.0.get().unwrap()
    }
}

/// A minute's typing.
fn minute(wpm: u32, accuracy: f32) -> Tally {
    Tally { correct: wpm * 5, typed: ((wpm * 5) as f32 / accuracy).round() as u32, active_ms: 60_000 }
}

fn round(tally: Tally) -> Finish {
    Finish {
        game: "sprint".to_owned(),
        mode: "60 seconds".to_owned(),
        format: Format::Round,
        tally,
        duration_ms: tally.active_ms,
        score: 0,
        keys: KeyModel::default(),
        trouble_words: Vec::new(),
        facts: Default::default(),
        milestones: Vec::new(),
        timeline: Vec::new(),
    }
}

fn sprint() -> Finish {
    round(minute(40, 1.0))
}

fn arcade(xp: f32, scrap: u64) -> Finish {
    Finish { game: "starfall".to_owned(), format: Format::Performance { xp, scrap }, ..sprint() }
}

fn pressed(key: char, right: u32, wrong: u32) -> KeyModel {
    let mut model = KeyModel::default();
    (0..right + wrong).for_each(|press| model.note(Some('e'), key, press < right, Some(200)));
    model
}

fn part(receipt: &Receipt, what: &str) -> u64 {
    receipt.xp.iter().filter(|(name, _)| name.contains(what)).map(|(_, xp)| xp).sum()
}
