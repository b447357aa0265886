//! Starts what the player picks, and remembers it for next time.

use keel_contracts::{
    prelude::*,
    topics::{
        Launch, Preload, Quit,
        ui::{Action, UiAction},
    },
};

/// An experience's name follows it.
pub const PLAY: &str = "launcher.play.";
pub const QUIT: &str = "launcher.quit";

const KEY: &str = "last";

#[derive(Serialize, Deserialize)]
struct Played {
    experience: String,
}

impl Record for Played {
    const COLLECTION: &str = "played";
}

#[derive(Default, Serialize, Deserialize)]
pub struct Launcher {
    /// What was played before this visit. Its card has the focus first.
    pub last_played: Option<String>,
}

impl Launcher {
    pub fn recall(&mut self, ctx: &mut Ctx) {
        self.last_played = ctx.load::<Played>(KEY).ok().flatten().map(|played| played.experience);
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        if action.clicked(QUIT) {
            ctx.send(Quit);
        } else if let (Some(name), Action::Focus) = (action.id.strip_prefix(PLAY), &action.kind) {
            ctx.send(Preload { experience: name.to_owned() });
        } else if let (Some(name), Action::Click) = (action.id.strip_prefix(PLAY), &action.kind) {
            if let Err(why) = ctx.save(KEY, &Played { experience: name.to_owned() }) {
                log::warn!("the last game played was not saved: {why}");
            }
            ctx.send(Launch { experience: name.to_owned() });
        }
    }
}
