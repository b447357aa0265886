//! Items, materials, XP and Credits on a real server.

use gear_contracts::{Quality::*, *};
use keel_contracts::{
    Entity,
    topic::Topic,
    topics::{input::Key, store::Owner},
};
use keel_runtime::Traced;
use keel_tests::{
    campaign::Voyage,
    gear::{order, print},
    links::{
        crafting::{Done, Footing, Order, Stock, Task},
        economy::{Earned, Market, Wallet},
        loot::{Floor, PickUp, Picked},
        lore::{Lore, Recipe},
    },
    online::{
        Client, Serve, Server,
        plot::{Echo, Favour, Outage, Plot},
    },
    postgres::Postgres,
    realm::HUB,
};
use serde_json::Value as Json;
use std::sync::{Arc, Mutex};
use terra_contracts::Fitting;

const LEFT_OUT: [&str; 6] = ["ai", "enemies", "maps", "missions", "singularity", "vision"];
const RIFLE: &str = "auto_adaptive";
const BARREL: &str = "w_socket_barrel";
const CREDITS_A_KILL: u64 = 1234;

/// Each grunt drops a piece of armor that waits, and pays the same, and a fight is soon over.
fn serve() -> Serve {
    let grant = format!("(credits: ({CREDITS_A_KILL}, {CREDITS_A_KILL}), a_level: 0, restock_points: 1)");
    let drops = r#"{
        "sure": (from: {Kill(Grunt): 1}, items: (of: {Armor: 1}, qualities: {Rare: 1})),
        "early-gear": (levels: (99, 99)), "chips": (levels: (99, 99)), "jewels": (levels: (99, 99)),
    }"#;
    Serve::new()
        .starting_in(HUB)
        .without(&LEFT_OUT)
        .with_copy("accomplice")
        .overlay("economy/rules.ron", &format!("(grants: {{Kill(Grunt): {grant}}})"))
        .overlay("loot/tables.ron", drops)
        .overlay("loot/rules.ron", "(kept_from: Rare)")
        .overlay("crafting/prices.ron", "(combat_seconds: 2)")
        .overlay("inventory/rules.ron", "(combat_seconds: 0.1)")
}

fn player(server: &Server, name: &str) -> Client {
    let voyage = Voyage::new().without(&LEFT_OUT).with(&["accomplice"]);
    voyage.bench.install("accomplice", "accomplice");
    let mut client = server.join_with(voyage);
    client.enlist(name);
    client
}

/// All that a character has been told is theirs.
#[derive(Debug, PartialEq)]
struct Estate {
    belongings: Belongings,
    stock: Json,
    lore: Lore,
    growth: Growth,
    wallet: Wallet,
    market: Market,
}

trait Schemer {
    fn client(&mut self) -> &mut Client;

    /// It waits until the server has answered.
    #[track_caller]
    fn plot(&mut self, plot: Plot) -> Result<(), Denial> {
        let client = self.client();
        client.host.game().tap::<Echo>();
        client.host.game().take::<Echo>();
        client.denials();
        client.post(plot);
        client.wait("the server answers", |client| !client.host.game().take::<Echo>().is_empty());
        client.denials().pop().map_or(Ok(()), Err)
    }

    #[track_caller]
    fn favour(&mut self, favour: Favour) -> &mut Client {
        self.plot(Plot::Favour(favour)).unwrap();
        self.client()
    }

    #[track_caller]
    fn ask(&mut self, wish: Wish) -> Result<(), Denial> {
        let revision = self.client().belongings().revision;
        self.plot(Plot::Ask(Ask { revision, wish }))
    }

    #[track_caller]
    fn craft(&mut self, task: Task) -> Result<(), Denial> {
        let revision = self.stock()["revision"].as_u64().unwrap();
        self.plot(Plot::Order(Order { revision, task }))
    }

    #[track_caller]
    fn receive(&mut self, roll: Roll) -> GearId {
        self.favour(Favour::Grant(roll)).belongings().carried.last().unwrap().gear.id
    }

    #[track_caller]
    fn own<T: keel_contracts::topic::Table + serde::de::DeserializeOwned>(&mut self) -> T {
        let client = self.client();
        client.wait(&format!("it has its {}", T::NAME), |client| client.told::<T>(client.player).is_some());
        client.told(client.player).unwrap()
    }

    #[track_caller]
    fn go(&mut self, area: &str) -> &mut Client {
        let client = self.client();
        client.post(Plot::Favour(Favour::Travel(area.to_owned())));
        client.lands_in(area).favour(Favour::Nothing)
    }

    #[track_caller]
    fn estate(&mut self) -> Estate {
        let mut belongings = Belongings { revision: 0, ..self.own() };
        belongings.carried.sort_by_key(|item| item.gear.id);
        let (lore, stock) = (self.own(), self.stock());
        Estate { belongings, stock, lore, growth: self.own(), wallet: self.own(), market: self.own() }
    }

    #[track_caller]
    fn stock(&mut self) -> Json {
        let client = self.client();
        client.host.topic_json(Stock::NAME).unwrap().get(client.player.0.to_string()).unwrap().clone()
    }

    #[track_caller]
    fn rest(&mut self) -> &mut Client {
        self.client().wait("the fight is over", |client| client.own::<Footing>().lock.is_none())
    }

    #[track_caller]
    fn drops(&mut self) -> Vec<Gear> {
        self.own::<Floor>().0.into_values().map(|drop| drop.gear).collect()
    }

    #[track_caller]
    fn locker(&mut self) -> Locker {
        self.favour(Favour::Use("locker".to_owned())).own()
    }
}

impl Schemer for Client {
    fn client(&mut self) -> &mut Client {
        self
    }
}

/// Of all that a client heard, what items and skills told it of bodies other than its own.
fn told_of_others(heard: &[Traced], own: &[Entity]) -> Vec<String> {
    let features = ["inventory", "loot", "crafting", "economy", "progression", "abilities"];
    let is_ours = |it: &&Traced| features.iter().any(|feature| it.topic.starts_with(&format!("terra.{feature}.")));
    let is_anothers = |it: &&Traced| it.value["entity"].as_u64().is_some_and(|body| !own.contains(&Entity(body)));
    let mut topics: Vec<_> = heard.iter().filter(is_ours).filter(is_anothers).map(|it| it.topic.clone()).collect();
    topics.sort();
    topics.dedup();
    topics.retain(|topic| topic != "terra.abilities.rigging");
    topics
}

#[test]
fn players_share_a_kill_and_nothing_else_and_keep_all_through_a_journey_and_a_crash() {
    let mut server = serve().start();
    let mut bram = player(&server, "Bram");
    let heard = Arc::new(Mutex::new(Vec::new()));
    let sink = heard.clone();
    bram.host.game().trace(vec!["terra.".to_owned()], move |traced| sink.lock().unwrap().push(traced));
    let mut asha = player(&server, "Asha");
    let owner = asha.character().run.character.owner();
    bram.meets("Asha");

    let (rifle, ring) = (asha.receive(print("crown-rifle")), asha.receive(print("near-side")));
    assert_eq!([rifle, ring].map(|id| Owner::of_id(id.0)), [owner; 2]);
    asha.locker();
    asha.ask(Wish::LabelTab(0, LockerTab { name: "Hoard".to_owned(), ..LockerTab::default() })).unwrap();
    asha.ask(Wish::Move(ring, Place::Locker(0, None))).unwrap();
    asha.sees("Online realm");
    assert_eq!((bram.locker().items, bram.own::<Locker>().tabs[0].name.clone()), (vec![], "Tab 1".to_owned()));
    assert_eq!(bram.ask(Wish::Move(ring, Place::Bag(None))), Err(Denial::Unknown));
    assert_eq!(bram.ask(Wish::Discard(rifle)), Err(Denial::Unknown));
    asha.escape();
    bram.escape();

    // Asha wounds one and Bram finishes it. The next is hers alone.
    asha.favour(Favour::Strike(1.0));
    bram.favour(Favour::Strike(1e6));
    asha.favour(Favour::Strike(1e6));
    bram.favour(Favour::Nothing);
    let earned = |it: &mut Client| (it.own::<Wallet>().0.unwrap(), it.own::<Growth>().xp.0);
    assert_eq!([earned(&mut asha), earned(&mut bram)], [(2 * CREDITS_A_KILL, 20), (CREDITS_A_KILL, 10)]);
    let hers = Vec::from_iter(asha.own::<Floor>().0);
    assert_eq!((hers.len(), bram.drops().len()), (2, 1));
    assert_eq!(bram.plot(Plot::PickUp(PickUp(hers[1].0))), Err(Denial::Unknown));
    assert_eq!([(); 2].map(|()| asha.plot(Plot::PickUp(PickUp(hers[1].0)))), [Ok(()), Err(Denial::Unknown)]);

    // A client can name any two ids, and the server seats only an Artifact that it holds, in a socket that there is.
    let heart = order("artifact-ember-heart", Unique);
    let (her_artifact, his_artifact) = (asha.receive(heart.clone()), bram.receive(heart));
    let (helm, gem) = (bram.receive(order("helm-light", Rare)), bram.receive(order("ruby-1", Common)));
    bram.favour(Favour::Supply(["dual-stack-cell", "kha-shard"].map(|id| (id.to_owned(), None)).into()));
    let (unique, before) = (bram.receive(print("basso")), bram.rest().estate());
    for (item, artifact, why) in [
        (helm, his_artifact, Denial::Rule("It has no Artifact socket".to_owned())),
        (unique, gem, Denial::Rule("That socket takes an Artifact".to_owned())),
        (unique, her_artifact, Denial::Unknown),
        (rifle, his_artifact, Denial::Unknown),
    ] {
        assert_eq!(bram.craft(Task::Rework(item, Work::Artifact(Some(artifact)))), Err(why));
    }
    assert_eq!(bram.estate(), before);
    bram.craft(Task::Rework(unique, Work::Artifact(Some(his_artifact)))).unwrap();
    assert_ne!(bram.estate().stock["materials"], before.stock["materials"]);
    asha.rest().craft(Task::Dismantle(rifle)).unwrap();

    bram.favour(Favour::Nothing);
    let heard = std::mem::take(&mut *heard.lock().unwrap());
    assert_eq!(told_of_others(&heard, &[bram.player]), ["terra.inventory.attire"]);
    let count = |topic: &str| heard.iter().filter(|it| it.topic == topic).count();
    assert_eq!([Earned::NAME, Picked::NAME, Done::NAME, Denied::NAME].map(count), [1, 0, 1, 7]);
    let text: String = heard.iter().map(|it| it.value.to_string()).collect();
    let wallet = |kills| format!(r#"{{"Ok":{}}}"#, kills * CREDITS_A_KILL);
    assert!(text.contains("Basso") && text.contains(&wallet(1)), "the trace holds his own things");
    for secret in ["Crown Rifle", "Near Side", "Hoard", &wallet(2)] {
        assert!(!text.contains(secret), "Bram was told of {secret}");
    }

    let (estate, waiting) = (asha.estate(), vec![hers[0].1.gear.clone()]);
    assert_eq!((asha.go("ashfall-basin").estate(), asha.drops()), (estate, waiting.clone()));
    asha.go(HUB).receive(order("ring", Rare));
    let estates = [asha.estate(), bram.estate()];
    server.kill().restart();
    let (mut asha, mut bram) = (asha.relaunch(), bram.relaunch());
    asha.play(0);
    bram.play(0);
    assert_eq!(([asha.estate(), bram.estate()], asha.drops()), (estates, waiting));

    asha.leave().create(1, "Ada");
    let locker = asha.play(1).locker();
    assert_eq!(
        (&*locker.tabs[0].name, Vec::from_iter(locker.items.iter().map(|it| it.gear.id))),
        ("Hoard", vec![ring])
    );
    assert!(asha.belongings().carried.is_empty());
    asha.escape().tick(2).tap(Key::KeyI);
    asha.sees("CREDITS").sees("2,468");
}

#[test]
fn nothing_is_spent_in_a_fight_while_down_or_while_the_database_is_away() {
    let mut postgres = Postgres::start();
    let server = serve().store(&postgres.url()).trace(Outage::NAME).start();
    let mut asha = player(&server, "Asha");
    let stamped = ["ferrospine", "weldalloy", "optic-lens", "helion-prism", "capacitor-coil", "forge-stamp"];
    let stamped = stamped.into_iter().chain(["sealant-mesh", "telemetry-coda"]).map(|id| (id, Some(Rare)));
    let stacks = stamped.chain([("dual-stack-cell", None), ("well-tap", None)]);
    asha.favour(Favour::Supply(stacks.map(|(id, quality)| (id.to_owned(), quality)).collect()));
    let barrel = |part: &str| Fitting { part: format!("auto.{part}"), finish: None };
    let rifle =
        |part| Roll { parts: Some([(BARREL.to_owned(), barrel(part))].into()), wells: Some(0), ..order(RIFLE, Rare) };
    let (gun, scrap) = (asha.receive(rifle("standard-bore")), asha.receive(rifle("vented-bore")));
    let (recipe, helm) = (Recipe::of(&asha.gear(scrap)), asha.receive(order("helm-light", Common)));
    asha.craft(Task::Dismantle(scrap)).and(asha.ask(Wish::Move(helm, Place::Worn(Slot::Helm)))).unwrap();
    let spare = asha.receive(rifle("standard-bore"));
    let spends = |gun| {
        [
            Task::Forge(recipe.clone().into()),
            Task::Rework(gun, Work::Install { socket: BARREL.to_owned(), fitting: barrel("vented-bore") }),
            Task::Rework(gun, Work::Reroll { affix: 0, bands: [50, 35, 15] }),
            Task::Rework(gun, Work::Bore),
            Task::Rework(helm, Work::Repair),
        ]
    };
    let refuses = |asha: &mut Client, why: Denial| {
        let before = asha.estate();
        spends(spare).iter().for_each(|task| assert_eq!(asha.craft(task.clone()), Err(why.clone()), "{task:?}"));
        assert_eq!(asha.estate(), before);
    };

    asha.favour(Favour::Barrage(true)).tap(Key::KeyI);
    asha.click("character.forge").click("crafting.shelf.weapons");
    asha.sees("Not while in combat");
    assert!(asha.widget("crafting.forge").unwrap().disabled);
    asha.wait("the helm has worn", |asha| asha.tally(helm).wear > 0.0);
    refuses(&mut asha, Denial::InCombat);
    asha.favour(Favour::Barrage(false)).rest();

    let is_down = |server: &Server| server.traced(Outage::NAME).last() == Some(&true.into());
    postgres.stop();
    server.until("the server misses its database", is_down);
    let unsaved = Denial::Unsaved("the server cannot save just now".to_owned());
    refuses(&mut asha, unsaved.clone());
    assert_eq!(asha.ask(Wish::Discard(gun)), Err(unsaved));
    postgres.resume();
    server.until("the database is back", |server| !is_down(server));

    let before = asha.estate();
    spends(gun).iter().for_each(|task| assert_eq!(asha.craft(task.clone()), Ok(()), "{task:?}"));
    let (forged, gear) = (asha.belongings().carried.len() - before.belongings.carried.len(), asha.gear(gun));
    assert_eq!((forged, gear.wells.len(), Fitting::from(&gear.parts[BARREL])), (1, 1, barrel("vented-bore")));

    asha.favour(Favour::Suffer(1e6)).wait("the helm has worn again", |asha| asha.tally(helm).wear > 0.0);
    refuses(&mut asha, Denial::Rule("Not while you are down".to_owned()));
}
