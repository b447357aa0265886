//! Terra Firma's items: rolling, adding up stats, the open Character screen, and a locker of 10,000.

use crate::{
    render::{self, Played},
    report::Report,
    rig::{self, Rig, time},
    timing::median,
};
use anyhow::{Context, Result, ensure};
use gear_contracts::{Ask, Belongings, Browsing, Cell, GearId, Locker, Place, Search, Slot, Wish};
use keel_bench_fixtures::Chore;
use keel_contracts::{
    Entity,
    topic::{Event, Table},
    topics::{
        Toast,
        display::Quality,
        input::{Button, Control, Key},
    },
};
use keel_runtime::{Host, Options, Storage, World};
use keel_store::Store;
use keel_tests::{
    Bench,
    campaign::Saves,
    terra::{PLAYER, edit_content, rows_of},
};
use serde::de::DeserializeOwned;
use std::sync::Arc;
use terra_contracts::{Bonuses, Me};

const FEATURES: [&str; 8] =
    ["input-map", "theme", "combat", "figures", "firehand", "melee", "inventory", "character-screen"];
/// They fill the screen's slots. They start late, since `progression` would keep a new character out of the outfit.
const FILLERS: [&str; 3] = ["progression", "economy", "ledger"];
const CLERK: &str = "bench-clerk";
const SAMPLES: usize = 201;
const ROLLS: u64 = 200;
const STORED: usize = 10_000;
const BAG_CELLS: usize = 60;
const TAB_CELLS: usize = 144;
/// A frame that changes is built afresh, and should fit twice into one at 60 Hz.
const CHANGING_GOAL_MS: f64 = 1000.0 / 120.0;
const LAST_TAB: u16 = 99;
/// In the order of [`Slot::FIFTEEN`].
const OUTFIT: [&str; 15] = [
    "crown-rifle",
    "basso",
    "baton",
    "worldbreaker",
    "grace-notes",
    "alms-plate",
    "vigil-mask",
    "vigil-cuirass",
    "vigil-grips",
    "vigil-cord",
    "vigil-greaves",
    "vigil-lantern",
    "debtors-band",
    "near-side",
    "far-side",
];
const SPARE_RING: &str = "debtors-band";

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&[&FEATURES[..], &FILLERS].concat())?;
    let (rig, edits) = (Rig::new()?, Bench::new());
    let mut game = Game::launch(&rig, &edits)?;

    for (what, base) in [("rifle with its parts", "auto_adaptive"), ("helm", "helm-medium")] {
        game.order(Chore::Order(base.to_owned(), ROLLS));
        let batch_us = game.extra_us(|game| game.authority().post(&Chore::Roll));
        report.case(&format!("rolling a Rare {what}, from call to reply"), "µs", batch_us / ROLLS as f64, 2.0);
    }

    game.dress()?;
    let restat_us = game.restat_us()?;
    let claims = game.authority().claimants::<Bonuses>();
    ensure!(
        claims.iter().flat_map(|(_, claim)| claim.0.values()).flatten().count() > 150,
        "the outfit gave too little"
    );
    report.case("all stats of 15 Uniques: an equip, less a move in the bag", "µs", restat_us, 20.0);

    game.order(Chore::OpenLocker(game.body));
    game.store(0..TAB_CELLS)?;
    let few_us = game.move_us()?;
    game.store(TAB_CELLS..STORED)?;
    report.beside("one deposit or withdrawal, 10,000 stored", "µs", game.move_us()?, 1.25, ("144 stored", few_us));

    let mut texts = ["ring", "rare signal"].into_iter().cycle();
    let search_us = game.extra_us(|game| {
        let search = Search { text: texts.next().unwrap_or_default().to_owned(), all_tabs: true, ..Search::default() };
        game.ask(0, Wish::Browse { tab: 0, search: Some(search) });
    });
    ensure!(game.row::<Locker>()?.found.is_some_and(|(count, _)| count as usize >= STORED), "the search missed some");
    report.case("searching 10,000 stored items, all of them matching", "ms", search_us / 1e3, 2.0);

    game.ask(0, Wish::Browse { tab: 0, search: None });
    game.give_rings(BAG_CELLS)?;
    game.toggle_fillers();
    let (body, mut played) = (game.body, render::played(game.host, Quality::Medium));
    report.case("the locker open, with a full bag and tab", "ms/frame", frame_ms(&mut played)?, 1.0);
    let mut game = Game { host: played.host, body };
    game.ask(0, Wish::CloseLocker);
    for down in [true, false] {
        game.settle().host.post(&Button { control: Control::Key(Key::KeyI), down, pad: 0, sub_tick: 0.5 });
    }
    ensure!(game.settle().host.view().get::<Browsing>().is_some(), "the Character screen did not open");
    let mut played = render::played(game.host, Quality::Medium);
    report.case("the Character screen open, with a full bag", "ms/frame", frame_ms(&mut played)?, 1.0);
    played.host.world("authority").context("it has no authority")?.post(&Chore::Churn(body));
    report.case("the same, with an item replaced in every frame", "ms/frame", frame_ms(&mut played)?, CHANGING_GOAL_MS);
    Ok(())
}

/// From the views to the commands, rasterising aside.
fn frame_ms(played: &mut Played) -> Result<f64> {
    // News of the features that were switched on would lie over the screen, and keep it changing for seconds.
    played.host.take::<Toast>();
    Ok(render::median_ms(&render::measure(played, render::WINDOW)?, |cost| cost.cpu))
}

struct Game {
    host: Host,
    body: Entity,
}

impl Game {
    /// A character at a locker of a hundred tabs, with saves on disk.
    fn launch(rig: &Rig, edits: &Bench) -> Result<Self> {
        let features = [&FEATURES[..], &FILLERS, &[CLERK]].concat();
        features.iter().try_for_each(|feature| rig.install(feature))?;
        edit_content(edits, "inventory/rules.ron", |rules| rules.replace("tabs: 6", "tabs: 100"));
        let (store, records) = Store::open(rig.path("saves"))?;
        let storage: Option<Box<dyn Storage>> = Some(Box::new(Saves(Arc::new(store))));
        let mut options = Options { records, storage, ..rig.options()? };
        options.folders.content.insert(0, edits.path("content"));
        let mut game = Self { host: rig.launch(options, &features, "")?, body: Entity::NONE };
        game.toggle_fillers();
        game.body = game.settle().host.view().get::<Me>().context("the player has no body")?.body;
        game.order(Chore::Enlist(game.body)).settle();
        Ok(game)
    }

    fn toggle_fillers(&mut self) {
        FILLERS.into_iter().for_each(|feature| self.host.toggle(feature));
        self.settle();
    }

    fn authority(&mut self) -> &mut World {
        self.host.world("authority").expect("it was launched")
    }

    fn settle(&mut self) -> &mut Self {
        (0..4).for_each(|_| self.host.tick());
        self
    }

    fn order(&mut self, event: impl Event) -> &mut Self {
        self.authority().post(&event);
        self.host.tick();
        self
    }

    fn ask(&mut self, revision: u64, wish: Wish) {
        self.authority().request(PLAYER, &Ask { revision, wish });
    }

    fn row<T: Table + DeserializeOwned>(&mut self) -> Result<T> {
        let body = self.body;
        rows_of(self.settle().host.view()).remove(&body).context("a row is missing")
    }

    /// Makes these wishes in one tick, each of which must be granted.
    fn wish_all(&mut self, wishes: Vec<Wish>) -> Result<()> {
        let (first, count) = (self.row::<Belongings>()?.revision, wishes.len() as u64);
        (first..).zip(wishes).for_each(|(revision, wish)| self.ask(revision, wish));
        ensure!(self.row::<Belongings>()?.revision == first + count, "a wish was denied");
        Ok(())
    }

    /// How much longer the authority's tick takes after `prepare(true)` than after `prepare(false)`.
    fn apart_us(&mut self, mut prepare: impl FnMut(&mut Self, bool)) -> f64 {
        let mut tick_us = |is_case| {
            prepare(self.settle(), is_case);
            time(|| self.authority().tick()).as_secs_f64() * 1e6
        };
        let (control, case): (Vec<_>, Vec<_>) = (0..SAMPLES).map(|_| (tick_us(false), tick_us(true))).unzip();
        median(case) - median(control)
    }

    /// How much longer it takes after `prepare` than when it has nothing to do.
    fn extra_us(&mut self, mut prepare: impl FnMut(&mut Self)) -> f64 {
        self.apart_us(|game, is_case| {
            if is_case {
                prepare(game);
            }
        })
    }

    /// Two rings take turns on a finger. A move within the bag is asked for, saved and published just as an equip is, so
    /// what is left is `inventory`'s bonuses, `combat`'s sums, and what the weapons make of them.
    fn restat_us(&mut self) -> Result<f64> {
        let held = self.order(Chore::GivePackage(self.body, SPARE_RING.to_owned())).row::<Belongings>()?;
        let (mut rings, mut revision) = ([held.carried[0].gear.id, held.worn[&Slot::Ring2].id], held.revision);
        let us = self.apart_us(|game, is_equip| {
            let cell = Cell { column: 1 + (revision / 2 % 2) as u8, ..Cell::default() };
            let place = if is_equip { Place::Worn(Slot::Ring2) } else { Place::Bag(Some(cell)) };
            game.ask(revision, Wish::Move(rings[0], place));
            rings.rotate_left(is_equip.into());
            revision += 1;
        });
        ensure!(self.row::<Belongings>()?.revision == revision, "a move was denied");
        self.wish_all(vec![Wish::Discard(rings[0])]).map(|()| us)
    }

    fn dress(&mut self) -> Result<()> {
        let starters = self.row::<Belongings>()?.worn.into_values();
        self.wish_all(starters.map(|gear| Wish::Discard(gear.id)).collect())?;
        for (package, slot) in OUTFIT.into_iter().zip(Slot::FIFTEEN) {
            let held = self.order(Chore::GivePackage(self.body, package.to_owned())).row::<Belongings>()?;
            self.wish_all(held.carried.iter().map(|item| Wish::Move(item.gear.id, Place::Worn(slot))).collect())?;
        }
        self.wish_all(vec![Wish::ActivateSet("ashfall-vigil".to_owned(), true)])
    }

    /// Answers with all that is then in the bag.
    fn give_rings(&mut self, count: usize) -> Result<Vec<GearId>> {
        let chore = Chore::GiveRare(self.body, "ring".to_owned());
        (0..count).for_each(|_| self.authority().post(&chore));
        Ok(self.row::<Belongings>()?.carried.iter().map(|item| item.gear.id).collect())
    }

    /// Fills these cells of the locker, counting across its tabs.
    fn store(&mut self, cells: std::ops::Range<usize>) -> Result<()> {
        for batch in Vec::from_iter(cells).chunks(BAG_CELLS) {
            let rings = self.give_rings(batch.len())?.into_iter().zip(batch);
            self.wish_all(
                rings.map(|(id, cell)| Wish::Move(id, Place::Locker((cell / TAB_CELLS) as u16, None))).collect(),
            )?;
        }
        Ok(())
    }

    /// One ring, in and out of the last tab.
    fn move_us(&mut self) -> Result<f64> {
        let (ring, first) = (self.give_rings(1)?[0], self.row::<Belongings>()?.revision);
        let mut moves = (first..).zip([Place::Locker(LAST_TAB, None), Place::Bag(None)].into_iter().cycle());
        let us = self.extra_us(|game| moves.next().into_iter().for_each(|(at, to)| game.ask(at, Wish::Move(ring, to))));
        ensure!(self.row::<Belongings>()?.revision == first + SAMPLES as u64, "a move was denied");
        Ok(us)
    }
}
