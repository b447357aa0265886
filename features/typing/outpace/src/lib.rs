//! Outpace: each right key moves a comet on, and the night follows through the same text at the player's own pace.
//!
//! [`chase`] is the race, [`run`] joins it to the line and the clock, and [`game`] goes from the title to a run to its
//! end. All but its row of buttons is drawn on the canvas, so it plays the same on a screen inside another world.

mod chase;
mod content;
mod cue;
mod game;
mod menu;
mod report;
mod run;
#[cfg(test)]
mod tests;
mod text;
mod view;

use content::Tables;
use cue::Cue;
use game::Game;
use keel_contracts::{
    prelude::*,
    topics::{
        Experiences, Launch, Pause, Quit,
        canvas::Canvas,
        display::{Display, FrameCap},
        sound::{Loop, Music, Sound},
        ui::{Screen, Theme},
    },
};
use report::Best;
use stock_contracts::OpenMenu;
use typing_contracts::{
    clearing::{self, Clearings},
    keyboard::Typing,
    keys::KeyModel,
    lexicon::Lexicon,
    outpace::{Flight, Outpaced},
    profile::Profile,
    recording::Jot,
    run::{Abandon, Finish},
};
use view::View;

impl Feature for Game {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Tables>().owns::<Flight>().claims::<Typing>();
        wiring.may_read::<Lexicon>().may_read::<KeyModel>().may_read::<Display>().may_call::<Finish>();
        wiring.may_call::<Jot>().sends::<Outpaced>().sends::<Abandon>().sends::<Cue>().sends::<Toast>();
        wiring.sends::<OpenMenu>().sends::<Launch>().sends::<Quit>().sends::<Screen>().sends::<Theme>();
        wiring.sends::<Canvas>().sends::<FrameCap>().sends::<Sound>().sends::<Loop>().sends::<Music>();
        wiring
            .on_start(|game, ctx| game.best = report::best(ctx))
            .on_change::<Clearings>(|game, _, ctx| {
                if clearing::obey("Outpace's best score", ctx, clearing::erase_all::<Best>) {
                    game.best = Best::default();
                }
            })
            .on_change(|game, profile: Option<&Profile>, _| {
                game.usual_wpm = profile.and_then(|profile| profile.usual_wpm).or(game.usual_wpm);
            })
            // Only the player's own world is told what is installed.
            .on_change(|game, installed: Option<&Experiences>, _| game.has_window = installed.is_some())
            .on_claims(|game, pauses: Vec<(String, Pause)>, ctx| game.cover(!pauses.is_empty(), ctx))
            .on(Self::attend)
            .on(Self::press)
            .on(Self::operate)
            .on(Self::write)
            .on_tick(Phase::Simulate, Self::tick)
            .on_stop(Self::abandon);
        wiring.view::<View>().on(View::react).on_frame(View::draw);
    }
}

keel_contracts::export!(Game);
