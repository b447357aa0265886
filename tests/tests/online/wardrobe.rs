//! Founders' looks, from a signed upsert on a real server to the pictures that players see.

use keel_contracts::topics::{
    client::Disconnect,
    input::Key,
    scene::{Batch, Layer},
    ui::{Action, UiAction},
};
use keel_tests::{
    campaign::{Campaign, Voyage},
    links::wardrobe::{Outfit, Synced, Worn},
    online::{Client, Serve, Server, until, web},
    realm::HUB,
};
use market_contracts::{finery::*, looks::Kind};
use serde_json::{Value as Json, json};
use terra_contracts::{Cutaway, Pose};

const SECRET: &str = "a secret of the crowdfunding site";
const LEFT_OUT: [&str; 8] = ["abilities", "crafting", "enemies", "loot", "maps", "melee", "missions", "singularity"];
const FOUNDERS: [(Kind, &str); 3] = [
    (Kind::Material, "mat_founding_plate_matte"),
    (Kind::ArmorFx, "fx_visor_cyan_glow"),
    (Kind::BodyProp, "prop_hardlight_vanes"),
];
const COLLECTIONS: u32 = 1;
const HANGAR: u32 = 2;
const WARDROBE: u32 = 4;

fn post(server: &Server, secret: &str, body: &Json) -> web::Reply {
    let body = body.to_string();
    let signature = web::signature(secret, &body, web::unix_seconds());
    web::request(&server.web("/founders/upsert"), &[("founders-signature", &signature)], Some(&body))
}

#[track_caller]
fn upsert(server: &Server, revision: u32, tier: Option<&str>) -> String {
    let reply = post(server, SECRET, &json!({"account": "asha", "revision": revision, "tier": tier}));
    assert_eq!(reply.status, 200, "{}", reply.json);
    reply.json["status"].as_str().unwrap().to_owned()
}

fn player(server: &Server, name: &str) -> Client {
    let mut client = server.join_with(Voyage::new().without(&LEFT_OUT));
    client.enlist(name);
    client
}

fn deck(game: &mut Campaign, tab: u32) -> &mut Campaign {
    if game.widget("frontend.tabs").is_none() {
        game.tap(Key::KeyK);
    }
    game.work("frontend.tabs", Action::Select(tab))
}

fn wear<'a>(game: &'a mut Campaign, (kind, look): (Kind, &str)) -> &'a mut Campaign {
    deck(game, WARDROBE).click(&format!("wardrobe.kind.{kind:?}")).click(&format!("wardrobe.look.{look}"))
}

fn wears(client: &Client, body: keel_contracts::Entity, (kind, look): (Kind, &str)) -> bool {
    client.told::<Worn>(body).is_some_and(|worn| worn.0.get(&kind).is_some_and(|id| id == look))
}

/// Whether a frame draws plates in a look's finish, light on those same plates, and light on something else.
fn layers(game: &mut Campaign) -> [bool; 3] {
    game.screens();
    let batches: Vec<_> = game.host.take::<Batch>().into_iter().filter(|(from, _)| &**from == "figures").collect();
    let meshes = |file: &str| -> Vec<u64> {
        let is_in = |batch: &&Batch| batch.material.shader.as_ref().is_some_and(|shader| shader.file == file);
        let seen = batches.iter().map(|(_, batch)| batch).filter(|batch| batch.layer == Layer::World);
        seen.filter(is_in).map(|batch| batch.mesh.key()).collect()
    };
    let (plates, lit) = (meshes("wardrobe/finish.wgsl"), meshes("wardrobe/sheen.wgsl"));
    [!plates.is_empty(), lit.iter().any(|it| plates.contains(it)), lit.iter().any(|it| !plates.contains(it))]
}

/// How high the player is in each tick of a jump, with the button held.
fn jump(game: &mut Campaign) -> Vec<f32> {
    let (body, floor) = (game.player, game.tick(60).me().pose.position.y);
    game.down(Key::Space);
    let heights = (0..90).map(|_| ((game.tick(1).pose(body).position.y - floor) * 1e3).round()).collect();
    game.up(Key::Space).tick(1);
    heights
}

#[test]
fn a_founders_looks_are_seen_everywhere_survive_a_climb_and_go_with_them_to_solo() {
    let serve = Serve::new().starting_in(HUB).without(&LEFT_OUT).secret("founders_secret", SECRET);
    let mut server = serve.overlay("realm/rules.ron", "(bot_fill_seconds: 1)").start();
    let (mut asha, mut bram) = (player(&server, "Asha"), player(&server, "Bram"));
    let (body, purse) = (bram.meets("Asha"), format!("player/{}", asha.account().unwrap().owner.0));
    let holdings = |server: &Server| server.admin(&["holdings", &purse]).succeeded().stdout;

    // Neither a client, a forger, nor the site itself can give what is not theirs to give.
    let (owner, owned) = (asha.account().unwrap().owner, [FOUNDERS[0].1.to_owned()].into());
    deck(&mut asha, WARDROBE).tick(10).post(Synced { owner, owned, outfit: Outfit::default() });
    wear(&mut asha, FOUNDERS[0]);
    asha.sees("You do not own that look.");
    let honest = json!({"account": "asha", "revision": 1, "tier": "founder"});
    assert_eq!(post(&server, "a guess", &honest).status, 401);
    assert_eq!(web::request(&server.web("/founders/upsert"), &[], Some(&honest.to_string())).status, 401);
    for (field, value, status) in [
        ("looks", json!(["auto_adaptive"]), 422),
        ("looks", json!(["lumenar"]), 422),
        ("cadence", json!(1.1), 400),
        ("skill", json!("overdrive"), 400),
        ("credits", json!(500), 400),
        ("lumenar", json!(500), 400),
    ] {
        let mut body = honest.clone();
        body[field] = value;
        assert_eq!(post(&server, SECRET, &body).status, status, "{body}");
    }
    assert!(holdings(&server).contains("has anything"));

    assert_eq!(upsert(&server, 1, Some("seal-circle")), "applied");
    asha.sees("17 of");
    let others = [
        (Kind::Title, "title_founder"),
        (Kind::Nameplate, "plate_founding"),
        (Kind::VisionChip, "chip_seal"),
        (Kind::Prestige, "rank_sealbearer"),
    ];
    for look in FOUNDERS.into_iter().chain(others) {
        wear(&mut asha, look);
        asha.wait("she wears it", |asha| wears(asha, asha.player, look));
    }
    for tab in [COLLECTIONS, HANGAR] {
        assert_eq!(layers(deck(&mut asha, tab)), [true; 3], "on tab {tab}");
    }
    asha.click("wardrobe.show.BodyProp");
    asha.wait("the hangar's switch takes the vanes off", |asha| layers(asha) == [true, true, false]);
    asha.click("wardrobe.show.BodyProp").escape().tap(Key::KeyI);
    asha.wait("the Character screen's doll has all three", |asha| {
        let is_open = asha.host.view().claimants::<Cutaway>().iter().any(|(from, _)| &**from == "character-screen");
        is_open && layers(asha) == [true; 3]
    });
    assert!(asha.host.view().get::<ChipTint>().is_some());
    asha.escape().hold(Key::KeyW, 30);
    until(&mut [&mut asha, &mut bram], "Bram sees her looks and her nameplate", |[_, bram]| {
        let eye = bram.told::<Pose>(body).unwrap().eye();
        bram.aim_at(eye);
        let text = bram.text();
        text.contains("[SEAL] ASHA")
            && text.contains("FOUNDER")
            && text.contains("SEALBEARER")
            && layers(bram) == [true; 3]
    });

    deck(&mut asha, WARDROBE).click("wardrobe.kind.Club").work("wardrobe.show.Club", Action::Toggle(false));
    until(&mut [&mut asha, &mut bram], "her tag goes", |[_, bram]| {
        let text = bram.text();
        text.contains("ASHA") && !text.contains("[SEAL]")
    });
    drop(bram);
    assert!(holdings(&server).contains("look/club_seal"));
    asha.work("wardrobe.show.Club", Action::Toggle(true));

    assert_eq!([3, 3].map(|revision| upsert(&server, revision, Some("primus"))), ["applied"; 2]);
    assert_eq!([upsert(&server, 1, Some("seal-circle")), upsert(&server, 2, None)], ["superseded"; 2]);
    asha.sees("[PRIMUS] Asha");
    for look in
        [(Kind::Material, "mat_primus_gilt"), (Kind::ArmorFx, "fx_primus_corona"), (Kind::BodyProp, "prop_seal_span")]
    {
        wear(&mut asha, look);
        asha.wait("she wears it", |asha| wears(asha, asha.player, look));
    }
    asha.escape();
    asha.queue("progressive", 4).lands_in("arena").open_page("matches.deck-results").sees_widget("matches.list");
    asha.sees("[PRIMUS] Asha\nSEALBEARER")
        .post(UiAction { id: "wardrobe.show.Club".into(), kind: Action::Toggle(false) });
    asha.wait("the Results lose her tag", |asha| {
        let text = asha.text();
        text.lines().any(|line| line == "Asha") && !text.contains("[PRIMUS]")
    });

    // What was acknowledged outlives the server.
    server.kill().restart();
    assert!(["mat_seal_lacquer", "prop_seal_span", "mat_primus_gilt"].iter().all(|it| holdings(&server).contains(it)));
    let mut asha = asha.relaunch();
    asha.wait("it is signed in again", |asha| asha.account().is_some()).play(0);
    asha.wait("she is dressed", |asha| wears(asha, asha.player, (Kind::Material, "mat_primus_gilt")));

    // A refund takes off what it paid for.
    assert_eq!(upsert(&server, 4, Some("founder")), "applied");
    asha.wait("the gilt is off", |asha| {
        asha.told::<Worn>(asha.player).is_some_and(|it| !it.0.contains_key(&Kind::Material))
    });
    deck(&mut asha, WARDROBE);
    asha.sees("12 of").escape();
    server.admin(&["audit"]).succeeded();

    asha.post(Disconnect);
    asha.sees_widget("frontend.solo").click("frontend.solo").create(0, "Alone").enter(0);
    let bare = jump(&mut asha);
    FOUNDERS.into_iter().for_each(|look| _ = wear(&mut asha, look));
    wear(&mut asha, (Kind::Material, "mat_primus_gilt"));
    assert_eq!(asha.widget("wardrobe.standing").unwrap().text, "FOUNDERS ONLY");
    assert_eq!(layers(deck(&mut asha, COLLECTIONS)), [true; 3]);
    assert!(bare.iter().any(|height_mm| *height_mm > 500.0) && bare.last() == Some(&0.0), "{bare:?}");
    assert_eq!(jump(asha.escape()), bare);
}

#[test]
fn a_wrap_and_a_decal_are_on_guns_and_blades_in_the_hand_and_on_the_character_screen() {
    let left_out = Vec::from_iter(LEFT_OUT.into_iter().filter(|feature| *feature != "melee"));
    let server = Serve::new().starting_in(HUB).without(&left_out).secret("founders_secret", SECRET).start();
    let mut asha = server.join_with(Voyage::new().without(&left_out));
    deck(asha.enlist("Asha"), WARDROBE);
    upsert(&server, 1, Some("aegis-court"));
    wear(asha.sees("[AEGIS] Asha"), (Kind::Wrap, "wrap_aegis"));
    asha.wait("she wears it", |asha| wears(asha, asha.player, (Kind::Wrap, "wrap_aegis")));
    wear(&mut asha, (Kind::WeaponDecal, "decal_gun_keel"));
    asha.wait("she wears it", |asha| wears(asha, asha.player, (Kind::WeaponDecal, "decal_gun_keel"))).escape().tick(2);
    let decal = asha.state::<Wraps>().held[&asha.player].decal.clone().unwrap();
    // The Character screen's studio is far under the level.
    let is_wrapped = |asha: &mut Client, feature: &str, in_studio: bool| {
        asha.screens();
        let mut batches = asha.host.take::<Batch>();
        batches.retain(|(from, batch)| {
            &**from == feature && batch.instances.iter().any(|it| (it.at[1] < -900.0) == in_studio)
        });
        let has_finish =
            |batch: &Batch| batch.material.shader.as_ref().is_some_and(|it| it.file == "wardrobe/finish.wgsl");
        batches.iter().any(|(_, batch)| has_finish(batch)) && batches.iter().any(|(_, batch)| batch.mesh == decal)
    };
    for (feature, key) in [("firehand", Key::Digit2), ("melee", Key::Digit4)] {
        asha.tap(key);
        asha.wait("it is wrapped in her hand", |asha| is_wrapped(asha, feature, false)).tap(Key::KeyI);
        asha.wait("it is wrapped on the doll", |asha| is_wrapped(asha, feature, true)).escape().tick(2);
        assert_eq!(asha.state::<Wraps>().exhibited, None);
    }
}

#[test]
fn a_client_that_has_never_synced_has_no_looks_and_keeps_none_that_it_tries_on() {
    let mut game = Voyage::new().without(&LEFT_OUT).play();
    FOUNDERS.into_iter().for_each(|look| _ = wear(&mut game, look));
    assert!(game.text().contains("0 of"));
    assert_eq!(layers(&mut game), [false, false, true]);
    assert_eq!(layers(deck(&mut game, COLLECTIONS)), [false; 3]);
}

#[test]
fn a_tier_or_a_look_that_reaches_for_power_or_money_fails_the_check() {
    let tiers = r#"{
        "frame": (rank: 1, looks: ["auto_adaptive"]), "sold": (rank: 2, looks: ["mat_ember"]),
        "coins": (rank: 3, looks: ["credits", "lumenar"]),
    }"#;
    let online = || Voyage::new().experience("terra-online");
    let said = |voyage: Voyage| Vec::from_iter(voyage.check().into_iter().map(|problem| problem.message));
    let problems = said(online().edit("founders/tiers.ron", |_| tiers.to_owned()));
    for id in ["auto_adaptive", "mat_ember", "credits", "lumenar"] {
        assert!(problems.contains(&format!("no founders' look named {id:?}")), "{problems:?}");
    }
    let tier = r#"{"a": (rank: 1, looks: [], skill: "overdrive")}"#;
    let look = r##"{"a": (name: "A", about: "", color: "#fff", is: Title, cadence: 1.1)}"##;
    let voyage = online().edit("founders/tiers.ron", |_| tier.to_owned());
    let problems = said(voyage.edit("wardrobe/looks/more.ron", |_| look.to_owned()));
    for field in ["`skill`", "`cadence`"] {
        assert!(problems.iter().any(|it| it.contains(field) && it.contains("no bearing on play")), "{problems:?}");
    }
}
