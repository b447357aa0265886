//! The player's choices for picture and sound: loaded, applied and saved.

use crate::options::Options;
use keel_contracts::{
    prelude::*,
    topics::{Tone, display::Display},
};

const KEY: &str = "player";

#[derive(Default, Serialize, Deserialize)]
pub struct Preferences {
    pub display: Display,
}

impl Record for Preferences {
    const COLLECTION: &str = "preferences";
}

impl Preferences {
    pub fn load(&mut self, ctx: &mut Ctx) {
        let stored = ctx.load::<Self>(KEY).unwrap_or_else(|why| {
            ctx.send(Toast::new(format!("Your settings are not used: {why}")).tone(Tone::Warning));
            None
        });
        self.display = stored.map_or_else(|| ctx.content::<Options>().defaults.clone(), |stored| stored.display);
        ctx.set(&self.display);
    }

    pub fn change(&mut self, ctx: &mut Ctx, edit: impl FnOnce(&mut Display)) {
        edit(&mut self.display);
        ctx.set(&self.display);
        if let Err(why) = ctx.save(KEY, self) {
            ctx.send(Toast::new(format!("Your settings were not saved: {why}")).tone(Tone::Warning));
        }
    }
}
