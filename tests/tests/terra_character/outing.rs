//! What these tests share: a small game, and ways to kill, loot and trade in it.

use campaign_contracts::{Deed, Reward, Rewarded};
use gear_contracts::{Denial, Gear, Quality};
use keel_contracts::{
    glam::Vec3,
    topics::{input::Key, ui::Node},
};
use keel_tests::{
    campaign::{Campaign, Voyage},
    gear::order,
    links::{
        bill::Bill,
        economy::{Deal, Market, Trade, Wallet},
        loot::{DropId, Dropped, Floor},
    },
};
use std::collections::BTreeMap;
use terra_contracts::{Body, Channel, Damage, Inflict, Killed, Rank, Source, Spawn};

pub const HUB: &str = "indras-ring";
pub const INTERACT: Key = Key::KeyE;
/// Long enough for a drop to land.
pub const FLIGHT_TICKS: u32 = 40;

/// Items, and these features. Unless they name `world`, it is on bare ground.
pub fn voyage(more: &[&str]) -> Voyage {
    let voyage = Voyage::new();
    let features = ["input-map", "combat", "frontend", "pause-menu", "firehand", "melee"];
    let optional = Vec::from_iter(more.iter().filter(|it| **it != "world").chain(&["world"]));
    voyage.bench.write("experiences/terra-firma.ron", format!("(features: {features:?}, optional: {optional:?})"));
    voyage.bench.install("auditor", "auditor");
    voyage.without(if more.contains(&"world") { &[] } else { &["world"] }).geared().with(&["auditor"])
}

/// With one table in place of the stock ones, which every grunt drops from.
pub fn dropping(voyage: Voyage, count: u8, items: &str) -> Voyage {
    let table = format!(r#"{{"all": (from: {{Kill(Grunt): 1}}, count: ({count}, {count}), items: ({items}))}}"#);
    voyage.edit("loot/tables.ron", |_| table)
}

/// With no milestones, and exactly this much for a grunt.
pub fn paying(voyage: Voyage, credits: u16) -> Voyage {
    let grants = format!("{{Kill(Grunt): (credits: ({credits}, {credits}), a_level: 0, restock_points: 1)}}");
    let rules = format!("(grants: {grants}, restock_points: 3, most_pawned: 2)");
    voyage.edit("economy/rules.ron", |_| rules).edit("economy/milestones.ron", |_| "{}".to_owned())
}

pub trait Outing {
    fn game(&mut self) -> &mut Campaign;

    /// An enemy appears a few steps ahead, and the player kills it.
    #[track_caller]
    fn kill(&mut self, rank: Rank, level: u8) -> &mut Campaign {
        let game = self.game();
        let (player, pose) = (game.player, game.me().pose);
        let position = pose.position + pose.look.rotation() * Vec3::NEG_Z * 4.0;
        let enemy = game.summon(Spawn { body: Body { rank, level, ..Body::default() }, position, ..Spawn::default() });
        game.order(Inflict(Damage::new(player, enemy, Source::Skill, Channel::Kinetic, 1e6))).settle();
        assert!(game.heard::<Killed>().iter().any(|killed| killed.target == enemy));
        game
    }

    fn reward(&mut self, deed: Deed, reward: Reward) -> &mut Campaign {
        let game = self.game();
        let body = game.player;
        game.order(Rewarded { body, reward, deed }).settle();
        game
    }

    fn floor(&mut self) -> BTreeMap<DropId, Dropped> {
        let game = self.game();
        game.told::<Floor>(game.player).unwrap_or_default().0
    }

    /// Faces a drop from a step away, and presses Interact.
    fn fetch(&mut self, drop: &Dropped) -> &mut Campaign {
        let game = self.game();
        game.place(drop.at + Vec3::Z, 0.0).tick(FLIGHT_TICKS).aim_at(drop.at + Vec3::Y * 0.4).tick(3);
        game.tap(INTERACT).settle();
        game
    }

    fn carried(&mut self) -> Vec<Gear> {
        self.game().belongings().carried.into_iter().map(|item| item.gear).collect()
    }

    fn fill_bag(&mut self) -> &mut Campaign {
        let game = self.game();
        for base in ["chest-light", "ring"] {
            let gear = game.roll(order(base, Quality::Common));
            while game.give(gear.clone()).is_ok() {}
        }
        game
    }

    #[track_caller]
    fn credits(&mut self) -> u64 {
        let game = self.game();
        game.told::<Wallet>(game.player).expect("there is no wallet").0.unwrap()
    }

    /// The length of the journal, which has passed an audit.
    #[track_caller]
    fn audited(&mut self) -> u64 {
        let findings = self.game().host.topic_json("test.auditor.findings").unwrap();
        serde_json::from_value::<Result<u64, String>>(findings).unwrap().unwrap()
    }

    #[track_caller]
    fn materials(&mut self) -> Bill {
        let game = self.game();
        let rows = game.host.topic_json("terra.crafting.stock").unwrap();
        let stacks = rows[game.player.0.to_string()]["materials"].as_object().unwrap().iter();
        stacks.map(|(stack, count)| (serde_json::from_str(stack).unwrap(), count.as_u64().unwrap() as u32)).collect()
    }

    #[track_caller]
    fn market(&mut self) -> Market {
        let game = self.game();
        game.told(game.player).expect("there is no market")
    }

    /// Steps up to a vendor, and presses Interact.
    #[track_caller]
    fn shop(&mut self, vendor: &str) -> &mut Campaign {
        let game = self.game();
        game.visit(vendor).tick(3).tap(INTERACT).settle();
        game.shows("Buy", "economy.tab")
    }

    /// Asks as a client that has no screen would.
    fn trade(&mut self, vendor: &str, deal: Deal, price: u32) -> Result<(), Denial> {
        let game = self.game();
        let trade = Trade { revision: game.market().revision, vendor: vendor.to_owned(), deal, price };
        game.denials();
        game.request(trade).settle().denials().pop().map_or(Ok(()), Err)
    }

    /// What a button of the shop says that its deal comes to.
    #[track_caller]
    fn price(&mut self, id: &str) -> u32 {
        let button: Node = self.game().widget(id).unwrap_or_else(|| panic!("{id} is not there"));
        button.children[1].text.replace(',', "").parse().unwrap()
    }

    #[track_caller]
    fn shows(&mut self, words: &str, id: &str) -> &mut Campaign {
        let widget = format!("{:?}", self.game().widget(id));
        assert!(widget.contains(words), "{words:?} is not in {id}, among:\n{}", self.game().text());
        self.game()
    }

    #[track_caller]
    fn says(&mut self, words: &str) -> &mut Campaign {
        let text = self.game().text();
        assert!(text.contains(words), "{words:?} is not among:\n{text}");
        self.game()
    }

    /// Opens the Character screen, or closes it.
    fn press_i(&mut self) -> &mut Campaign {
        let game = self.game();
        game.tick(2).tap(Key::KeyI).settle();
        game
    }

    #[track_caller]
    fn assert_sound(&mut self) {
        let features = self.game().host.summary().features;
        let unsound = Vec::from_iter(features.iter().filter(|it| it.status != "active").map(|it| &it.name));
        assert!(unsound.is_empty(), "{unsound:?}");
    }
}

impl Outing for Campaign {
    fn game(&mut self) -> &mut Campaign {
        self
    }
}
