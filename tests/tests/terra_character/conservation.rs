//! Long random runs of every action, among faults, swaps and reopenings. Nothing appears or vanishes except by a rule.

use crate::outing::*;
use campaign_contracts::{Deed, MissionKind, Reward, UseSite};
use gear_contracts::*;
use keel_contracts::{Rng, glam::Vec3, topic::Event, topics::ui::Action};
use keel_tests::{
    campaign::Campaign,
    gear::{order, print},
    links::{
        bill::{Bill, Stack},
        crafting::{Done, Gained, Order, Task},
        economy::{Deal, Earned, Traded},
        loot::PickUp,
        lore::Recipe,
    },
};
use std::collections::{BTreeMap, BTreeSet};
use terra_contracts::Rank;

const FEATURES: [&str; 5] = ["crafting", "economy", "ledger", "loot", "inventory"];
const STEPS: u32 = 400;

/// All that the profile owns.
#[derive(Clone, Debug, PartialEq)]
struct Wealth {
    /// Each one's base: worn, carried, in a socket or in the locker.
    items: BTreeMap<GearId, String>,
    materials: Bill,
    credits: u64,
}

struct Run {
    game: Campaign,
    rng: Rng,
    /// As it was last seen.
    locker: Vec<Gear>,
    /// What the rules say that there is.
    wealth: Wealth,
    recipes: Vec<Recipe>,
    /// How often each kind of action went through.
    done: BTreeMap<&'static str, u32>,
}

fn with_chips(gear: &Gear) -> impl Iterator<Item = &Gear> {
    gear.chips().chain([gear])
}

impl Run {
    fn new(seed: u64) -> Self {
        // A fight shuts the locker for only a second. Chips wait to be asked for, so that each step has one cause.
        let voyage = voyage(&["crafting", "economy", "ledger", "loot", "world"]).seed(seed);
        let voyage = voyage.edit("inventory/rules.ron", |it| it.replace("combat_seconds: 8", "combat_seconds: 1"));
        let mut game = voyage.edit("loot/rules.ron", |it| it.replace("chip_reach_m: 1.5", "chip_reach_m: 1e-6")).play();
        game.travel(HUB).supply("dual-stack-cell", None, 900).supply("well-tap", None, 9).supply("kha-shard", None, 9);
        for material in ["ferrospine", "weldalloy", "optic-lens", "helion-prism", "sealant-mesh", "capacitor-coil"] {
            Quality::ALL.into_iter().for_each(|quality| _ = game.supply(material, Some(quality), 40));
        }
        (0..12).for_each(|_| _ = game.grant(order("ruby-1", Quality::Common)));
        _ = [print("vigil-mask"), print("basso"), order("artifact-ember-heart", Quality::Unique)]
            .map(|it| game.grant(it));
        let wealth = Wealth { items: BTreeMap::new(), materials: Bill::default(), credits: 0 };
        let (locker, recipes, done) = Default::default();
        let mut run = Self { game, rng: Rng::new(seed), locker, wealth, recipes, done };
        run.wealth = run.count();
        run
    }

    fn held(&mut self) -> Vec<Gear> {
        let Belongings { worn, carried, .. } = self.game.belongings();
        worn.into_values().chain(carried.into_iter().map(|item| item.gear)).collect()
    }

    fn count(&mut self) -> Wealth {
        let (held, mut items) = (self.held(), BTreeMap::new());
        for gear in held.iter().chain(&self.locker).flat_map(with_chips) {
            assert_eq!(items.insert(gear.id, gear.base.clone()), None, "{:?} is in two places", gear.id);
        }
        Wealth { items, materials: self.game.materials(), credits: self.game.credits() }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.rng.pick(choices).unwrap().clone()
    }

    /// Usually one that is carried, which may be of a kind that is wanted.
    fn any(&mut self, is_wanted: impl Fn(&Gear) -> bool) -> Gear {
        let wanted = Vec::from_iter(self.game.carried().into_iter().filter(is_wanted));
        let choices = if wanted.is_empty() || self.rng.chance(0.1) { self.held() } else { wanted };
        self.pick(&choices)
    }

    fn told<E: Event>(&mut self) -> Vec<E> {
        self.game.host.game().tap::<E>();
        self.game.host.game().take().into_iter().map(|(_, event)| event).collect()
    }

    fn note(&mut self, action: &'static str, went_through: bool) -> bool {
        *self.done.entry(action).or_default() += u32::from(went_through);
        went_through
    }

    /// Exactly one item is new, and of this base.
    #[track_caller]
    fn gain(&mut self, base: &str) {
        let id = self.held().iter().map(|gear| gear.id).max().unwrap();
        assert_eq!(self.wealth.items.insert(id, base.to_owned()), None, "no {base} came");
    }

    fn fight(&mut self) {
        _ = (self.told::<Earned>(), self.told::<Gained>());
        let (rank, level) = (self.pick(&[Rank::Grunt, Rank::Elite, Rank::Boss]), 1 + self.rng.below(20) as u8);
        match self.rng.below(6) {
            0 => self
                .game
                .reward(Deed::Mission(MissionKind::Sub), Reward { weapon: Some("sabre".into()), ..Reward::default() }),
            _ => self.game.visit("start").kill(rank, level),
        };
        self.wealth.credits += self.told::<Earned>().iter().map(|it| u64::from(it.credits)).sum::<u64>();
        self.wealth.materials =
            self.told().into_iter().fold(self.wealth.materials.clone(), |all, Gained(more)| all.plus(more));
    }

    fn pick_up(&mut self) {
        let floor = Vec::from_iter(self.game.floor());
        let Some((id, drop)) = self.rng.pick(&floor).cloned() else { return };
        self.game.place(drop.at + Vec3::Z * 0.5, 0.0).request(PickUp(id)).request(PickUp(id)).settle();
        let is_gone = !self.game.floor().contains_key(&id);
        if self.note("pick up", is_gone) {
            self.gain(&drop.gear.base);
        }
    }

    fn wish(&mut self) {
        let (gear, host) = (self.any(|_| true), self.any(|it| it.wells.contains(&None)));
        let chip = self.any(|it| it.kind.bag() == Bag::Socketables);
        let cell =
            Cell { column: self.rng.below(11) as u8, row: self.rng.below(7) as u8, turned: self.rng.chance(0.5) };
        let slot = self.rng.pick(gear.kind.slots()).copied().unwrap_or(Slot::W1);
        let well = self.rng.below(2) as u8;
        let spec = self.game.appraise(&gear).choices.field_specs.pop().map(|spec| spec.id);
        let (action, wish) = match self.rng.below(9) {
            0 => ("wear", Wish::Move(gear.id, Place::Worn(slot))),
            1 => ("move", Wish::Move(gear.id, Place::Bag(Some(cell)))),
            2 => ("sort", Wish::Sort(gear.kind.bag(), SortBy::Quality)),
            3 | 4 => ("socket", Wish::Socket { item: host.id, chip: chip.id, well }),
            5 | 6 => ("adorn", Wish::FieldSpec { item: gear.id, slot: 0, spec }),
            7 => ("adorn", Wish::ActivateSet("vigil".into(), well == 0)),
            _ => ("discard", Wish::Discard(gear.id)),
        };
        let is_granted = self.game.wish(wish).is_ok();
        if self.note(action, is_granted) && action == "discard" {
            with_chips(&gear).for_each(|gear| _ = self.wealth.items.remove(&gear.id));
        }
    }

    fn use_locker(&mut self) {
        let stored = |game: &Campaign| {
            let locker = game.told::<Locker>(game.player).expect("the locker did not open");
            BTreeMap::from_iter(locker.items.into_iter().map(|item| (item.gear.id, item.gear))).into_values().collect()
        };
        self.game.visit("locker").tick(65).request(UseSite { site: "locker".into(), to: None }).settle().settle();
        assert_eq!(self.locker, stored(&self.game));
        let wish = match self.rng.pick(&self.locker).map(|gear| gear.id).filter(|_| self.rng.chance(0.4)) {
            Some(id) => Wish::Move(id, Place::Bag(None)),
            None => Wish::Move(self.any(|_| true).id, Place::Locker(0, None)),
        };
        let is_granted = self.game.wish(wish).is_ok();
        self.note("locker", is_granted);
        self.locker = stored(&self.game);
        self.game.wish(Wish::CloseLocker).unwrap();
    }

    fn craft(&mut self) {
        let gear = self.any(|it| it.kind.bag() == Bag::Gear);
        let reroll = Work::Reroll { affix: 0, bands: [50, 35, 15] };
        let task = match self.rng.below(9) {
            8 => {
                let (host, artifact) = (
                    self.any(|it| it.quality >= Quality::Unique && it.kind.bag() == Bag::Gear),
                    self.any(|it| it.kind == Kind::Artifact),
                );
                Task::Rework(host.id, Work::Artifact(host.artifact.is_none().then_some(artifact.id)))
            }
            0 => Task::Upgrade("ruby-1".into()),
            1 | 2 => {
                Task::Rework(gear.id, self.pick(&[Work::Bore, Work::Unsocket, Work::Repair, Work::Masterwork, reroll]))
            }
            3..=5 if !self.recipes.is_empty() => Task::Forge(self.pick(&self.recipes.clone()).into()),
            _ => Task::Dismantle(gear.id),
        };
        let stock = self.game.host.topic_json("terra.crafting.stock").unwrap();
        let order = Order { revision: stock[self.game.player.0.to_string()]["revision"].as_u64().unwrap(), task };
        self.told::<Done>();
        self.game.request(order.clone()).request(order.clone()).settle();
        let mut done = self.told::<Done>();
        let Some(Done { yields, .. }) = done.pop() else { return };
        assert!(done.is_empty(), "a repeat was carried out");

        let now = self.count();
        let gone = Vec::from_iter(self.wealth.items.keys().filter(|id| !now.items.contains_key(id)).copied());
        match order.task {
            Task::Dismantle(id) => {
                self.note("dismantle", true);
                self.recipes.push(Recipe::of(&gear));
                self.wealth.items.remove(&id);
                self.wealth.materials = self.wealth.materials.clone().plus(yields);
                return;
            }
            Task::Forge(commission) => {
                assert!(self.note("forge", now.materials != self.wealth.materials), "it was free");
                self.gain(&commission.recipe.base);
            }
            Task::Upgrade(base) => {
                let spent = Vec::from_iter(gone.iter().filter_map(|id| self.wealth.items.remove(id)));
                assert!(self.note("upgrade", spent == [&*base; 3]), "it took {spent:?}");
                self.gain("ruby-2");
            }
            Task::Rework(_, Work::Artifact(_)) => {
                assert!(self.note("artifact", now.materials != self.wealth.materials), "it was free");
            }
            Task::Rework(_, work) => {
                self.note("rework", true);
                if let (Work::Reroll { .. }, [gem]) = (&work, &gone[..]) {
                    let base = self.wealth.items.remove(gem).unwrap();
                    assert_eq!(self.game.state::<Compendium>().bases[&base].kind, Kind::Gem, "an Etch took a {base}");
                }
                let destroyed = gear.wells.iter().flatten().filter(|_| work == Work::Unsocket);
                destroyed.for_each(|chip| _ = self.wealth.items.remove(&chip.id));
            }
        }
        assert!(now.materials.less(&self.wealth.materials).is_empty(), "work made materials");
        self.wealth.materials = now.materials;
    }

    /// Through the shop's own buttons. With `is_cracked`, the ledger panics in the middle of it.
    fn trade(&mut self, is_cracked: bool) {
        let (vendor, market) = (self.pick(&["armorer", "gunsmith", "dealer"]), self.game.market());
        let (sold, index) = (self.any(|_| true), self.rng.below(7));
        let (tab, button) = match self.rng.below(5) {
            0 => (0, format!("buy.{index}")),
            1 => (0, "order.0".to_owned()),
            2 => (2, format!("buy-back.{}", index % 2)),
            _ => (1, format!("sell.{}", sold.id.0)),
        };
        let button = format!("economy.{button}");
        let game = self.game.shop(vendor).work("economy.tab", Action::Select(tab));
        let price = game.widget(&button).map(|_| u64::from(game.price(&button)));
        self.told::<Traded>();
        if price.is_some() {
            if is_cracked {
                self.game.bench.install("ledger", "cracked_ledger");
                self.game.host.reload();
            }
            if self.game.click(&button).widget("economy.confirm").is_some() {
                self.game.click("economy.confirm");
            }
            if is_cracked {
                let has_faulted = !self.game.authority().is_active("ledger");
                self.note("fault", has_faulted);
                self.game.swap("ledger").tick(4);
                assert_eq!(self.game.market(), market);
            }
        }
        self.game.escape();
        let Some((traded, price)) = self.told::<Traded>().pop().zip(price) else { return };
        let action = match traded.deal {
            Deal::Buy(index) => {
                self.gain(&market.shelves[vendor][index as usize].gear.base);
                "buy"
            }
            Deal::BuyBack(index) => {
                self.gain(&market.pawned[index as usize].0.base);
                "buy back"
            }
            Deal::Order(_) => {
                let cells = Stack { material: "dual-stack-cell".into(), stamp: None };
                self.wealth.materials = self.wealth.materials.clone().plus(Bill::from_iter([(cells, 10)]));
                "order"
            }
            Deal::Sell(id) => {
                self.wealth.items.remove(&id);
                "sell"
            }
        };
        self.note(action, true);
        self.wealth.credits = if action == "sell" { self.wealth.credits + price } else { self.wealth.credits - price };
    }

    /// Whatever befalls the game, the drops that are kept come back, as many as are laid out at once.
    fn upset(mut self) -> Self {
        let kept = |game: &mut Campaign| BTreeSet::from_iter(game.floor().into_values().filter_map(|drop| drop.kept));
        let (before, feature) = (kept(&mut self.game), self.pick(&FEATURES));
        match self.rng.below(5) {
            0 => {
                self.game = self.game.relaunch();
                self.game.enter(0);
            }
            1 => _ = self.game.travel(HUB),
            2 => (0..2).for_each(|_| self.game.tick(2).host.toggle(feature)),
            _ => _ = self.game.swap(feature),
        }
        self.game.tick(6);
        let after = kept(&mut self.game);
        assert!(if before.len() < 8 { after == before } else { after.len() >= 8 }, "{before:?} became {after:?}");
        self
    }
}

#[test]
fn no_item_material_or_credit_appears_or_vanishes_except_by_a_rule() {
    let mut done = BTreeMap::<_, u32>::new();
    for seed in 1..=2 {
        let mut run = Run::new(seed);
        for step in 0..STEPS {
            let action = run.rng.below(40);
            match action {
                0..4 => run.fight(),
                4..13 => run.pick_up(),
                13..21 => run.wish(),
                21..23 => run.use_locker(),
                23..30 => run.craft(),
                30..38 => run.trade(action == 30),
                _ => run = run.upset(),
            }
            assert_eq!(run.count(), run.wealth, "seed {seed}, step {step}, action {action}");
            run.game.audited();
        }
        run.game = run.game.relaunch();
        run.game.enter(0).assert_sound();
        run.use_locker();
        assert_eq!(run.count(), run.wealth, "seed {seed}, at the end");
        run.done.into_iter().for_each(|(action, count)| *done.entry(action).or_default() += count);
    }
    assert!(done.len() == 18 && done.values().all(|count| *count > 0), "some action never went through: {done:?}");
}
