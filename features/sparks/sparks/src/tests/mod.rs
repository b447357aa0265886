//! The game under the stock content, played through its widgets.

mod numbers;
mod rules;
mod saves;

use crate::{
    amount::Amount,
    content::Tables,
    happened::Happened,
    input::PLAY,
    progress::{Progress, Run},
    save::{Envelope, PRIMARY},
    session::Session,
};
use keel_contracts::{
    testkit::{Kit, Rig},
    topics::{
        Date,
        ui::{Action, UiAction},
    },
};

/// Noon on 1 January 2030.
const NOW: u64 = 1_893_499_200;

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/sparks"))
}

struct Play(Kit<Session>);

impl Play {
    /// It has not started, so records can still be put in its way.
    fn waiting(rig: Rig) -> Self {
        let mut kit = rig.build().unwrap_or_else(|problems| panic!("{}", problems[0]));
        kit.set(&Date { unix_seconds: NOW });
        Self(kit)
    }

    fn new() -> Self {
        Self::waiting(rig()).entered()
    }

    fn resumed(progress: &Progress) -> Self {
        let mut play = Self::waiting(rig());
        play.0.store(PRIMARY, Some(&Envelope::seal(progress)));
        play.entered()
    }

    fn entered(mut self) -> Self {
        self.click(PLAY);
        self
    }

    fn click(&mut self, id: &str) -> &mut Self {
        self.0.send(UiAction { id: id.to_owned(), kind: Action::Click });
        self
    }

    fn progress(&mut self) -> Progress {
        self.0.feature().game.progress.clone()
    }

    fn sparks(&mut self) -> f64 {
        self.0.feature().game.progress.run.sparks.get()
    }

    fn news(&mut self) -> Vec<Happened> {
        self.0.sent()
    }

    fn saved(&self, key: &str) -> Option<Progress> {
        self.0.stored::<Envelope>(key).map(|envelope| envelope.open().unwrap())
    }

    fn tables(&self) -> &Tables {
        self.0.given()
    }
}

/// A run that is past its first five gates, with five HANDs, which make 1.5 Sparks a second.
fn midway(sparks: f64) -> Progress {
    let (sparks, makers) = (Amount::new(sparks), [("hand".to_owned(), 5)].into());
    let run = Run { sparks, earned: sparks, makers, tasks_done: 5, ..Run::default() };
    Progress { run, seen_at: Some(NOW), ..Progress::default() }
}
