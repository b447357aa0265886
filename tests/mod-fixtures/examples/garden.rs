//! A game with a little of everything: state, a table, events, calls, timers, jobs, records and chance.
//!
//! It grows by one each tick, and Space waters it. Its words are `fast` (by two, from tick 150), `brittle`
//! (frost makes it panic), `grown` (its topics have gained fields) and `seeds` (it reads that table).

use keel_contracts::{
    prelude::*,
    topics::input::{Button, Control, Key},
};
use keel_mod_fixtures::{
    tag::{self, Fixture, Tagged},
    topics::*,
};
use std::collections::VecDeque;

#[derive(Default, Serialize, Deserialize)]
struct Garden {
    stem: Stem,
    plants: VecDeque<Entity>,
    space_is_down: bool,
    /// Depends on the ticks at which timers and jobs came back.
    soil: u64,
}

#[derive(Default, Serialize, Deserialize)]
struct Stem {
    height: u64,
}

#[derive(Serialize, Deserialize)]
struct Dry;

#[derive(Serialize, Deserialize)]
struct Dig(u64);

struct Seeds;

impl Content for Seeds {
    fn load(loader: &mut Loader) -> Option<Self> {
        assert!(loader.table::<u32>("seeds").iter().all(|(_, count)| *count > 0), "a packet is empty");
        Some(Self)
    }
}

impl Garden {
    fn water(&mut self, amount: u64, ctx: &mut Ctx) {
        Total::add(ctx, amount);
        ctx.after(45, Dry);
        ctx.start_job(Dig(self.stem.height));
    }

    fn grow(&mut self, ctx: &mut Ctx) {
        self.stem.height += if tag::has("fast") && ctx.tick() >= 150 { 2 } else { 1 };
        let (height, water) = (self.stem.height, Total::load(ctx));
        if tag::has("grown") {
            ctx.set(&grown::Weather { wind: "west".to_owned(), height, water });
        } else {
            ctx.set(&Weather { height, water });
        }
        if ctx.tick().is_multiple_of(BLOOM_TICKS) {
            self.bloom(ctx);
        }
    }

    fn bloom(&mut self, ctx: &mut Ctx) {
        let (plant, roots, leaves, kind) = (ctx.spawn(), ctx.rng().below(100), ctx.tick() as u32, "rose".to_owned());
        if tag::has("grown") {
            ctx.put(plant, &grown::Plant { roots, thorns: 999, leaves });
            ctx.send(grown::Bloomed { petals: 5, scent: Some(0.5), kind });
        } else {
            ctx.put(plant, &Plant { roots, leaves });
            ctx.send(Bloomed { petals: 5, kind });
        }
        self.plants.push_back(plant);
        if self.plants.len() > 3 {
            ctx.despawn(self.plants.pop_front().unwrap());
        }
    }
}

impl Feature for Garden {
    fn setup(wiring: &mut Wiring<Self>) {
        if tag::has("grown") {
            wiring.owns::<grown::Weather>().owns::<grown::Plant>().sends::<grown::Bloomed>();
        } else {
            wiring.owns::<Weather>().owns::<Plant>().sends::<Bloomed>();
        }
        if tag::has("seeds") {
            wiring.content::<Seeds>();
        }
        wiring
            .on_tick(Phase::Simulate, Self::grow)
            .on(|garden, water: &Water, ctx| garden.water(water.0, ctx))
            .on(|garden, button: &Button, ctx| {
                if button.control == Control::Key(Key::Space) {
                    garden.space_is_down = button.down;
                    garden.water(button.down.into(), ctx);
                }
            })
            .on(|_, _: &Frost, _| assert!(!tag::has("brittle"), "the garden froze"))
            .on_timer("dry", |garden, Dry, ctx| garden.soil += ctx.tick())
            .job("dig", |Dig(depth)| depth * 3, |garden, dug, ctx| garden.soil += dug * ctx.tick())
            .answers(|garden, _: &Measure, _| garden.stem.height)
            .answers(|_, _: &Pay, _| true);
    }
}

impl Fixture for Garden {
    const NAME: &str = "garden";
}

keel_abi::export_guest!(Tagged<Garden>);
