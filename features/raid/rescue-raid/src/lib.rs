//! Rescue Raid's simulation. It draws nothing, and knows no preset by name.
//!
//! [`game`] runs whole frames of a [`raid::Raid`], whose rules are in the files named for their
//! subjects. What everything is worth is in [`scoring`].

mod content;
mod craft;
mod enemies;
mod game;
mod hitbox;
mod raid;
mod reinforcements;
mod scoring;
mod shots;
mod snapshot;
mod targets;
mod terrain;
#[cfg(test)]
mod tests;
mod transport;
mod waves;
mod weapons;
mod window;

use content::Chosen;
use game::Game;
use keel_contracts::prelude::*;
use raid::Raid;
use raid_contracts::{
    AwardPoints, Controls, Definition, GrantLives, GrantSmartBombs, RaidEvent, RaidState, Restore, SpawnEnemy, Start,
    TakeSnapshot,
};

#[derive(Default, Serialize, Deserialize)]
struct RescueRaid {
    game: Game,
}

impl Feature for RescueRaid {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring
            .content::<Chosen>()
            .owns::<Definition>()
            .owns::<RaidState>()
            .sends::<RaidEvent>()
            .on_load(|this, ctx| {
                this.change(ctx, |game, definition, ctx| {
                    ctx.set(definition);
                    game.adopt(definition, || ctx.rng().u64());
                })
            })
            .on(|this, controls: &Controls, ctx| this.game.hear(controls, ctx.tick()))
            .on_tick(Phase::Simulate, |this, ctx| {
                this.change(ctx, |game, definition, ctx| {
                    game.tick(definition, ctx.tick());
                    if game.demo_has_ended() {
                        game.start(definition, Start::DEMO, ctx.rng().u64());
                    }
                })
            })
            .on(|this, start: &Start, ctx| {
                this.change(ctx, |game, definition, ctx| game.start(definition, *start, ctx.rng().u64()))
            })
            .on(|this, &AwardPoints(points), ctx| this.play(ctx, |raid| raid.add_points(points)))
            .on(|this, &GrantLives(lives), ctx| this.play(ctx, |raid| raid.grant(lives, 0)))
            .on(|this, &GrantSmartBombs(bombs), ctx| this.play(ctx, |raid| raid.grant(0, bombs)))
            .answers(|this, spawn: &SpawnEnemy, ctx| this.play(ctx, |raid| raid.summon(spawn)))
            .answers(|this, _: &TakeSnapshot, ctx| this.change(ctx, |game, _, _| game.snapshot()))
            .answers(|this, Restore(snapshot), ctx| {
                this.change(ctx, |game, definition, _| game.restore(definition, snapshot))
            });
    }
}

impl RescueRaid {
    /// Changes the game, and publishes the result.
    fn change<T>(&mut self, ctx: &mut Ctx, change: impl FnOnce(&mut Game, &Definition, &mut Ctx) -> T) -> T {
        let Chosen(definition) = ctx.content();
        let result = change(&mut self.game, definition, ctx);
        ctx.set(&self.game.state);
        ctx.send_all(&self.game.events);
        self.game.events.clear();
        result
    }

    fn play<T>(&mut self, ctx: &mut Ctx, rule: impl FnOnce(&mut Raid) -> T) -> T {
        self.change(ctx, |game, definition, _| rule(&mut game.raid(definition)))
    }
}

keel_contracts::export!(RescueRaid);
