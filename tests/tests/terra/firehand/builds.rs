//! What a gun is made of: receivers, frames and parts, from stock content or a mod.

use super::*;

#[test]
fn a_barrel_changes_range_and_recoil_and_nothing_that_the_receiver_or_the_frame_owns() {
    let mut fight = ready(plan());
    let (before, fov) = (sheet(&fight), fight.state::<CameraRig>().now.fov_y);
    for (slot, part) in [("barrel", "auto.long-bore"), ("mag", "rifle.extended-mag"), ("grip", "rifle.hip-grip")] {
        assert_eq!(fit(&mut fight, slot, part), []);
    }
    let after = sheet(&fight);
    assert_eq!(facts(&before, ["RangeStat", "Hip falloff", "Recoil"]), ["50", "21.0 to 39.0 m", "0.42°"]);
    assert_eq!(facts(&after, ["RangeStat", "Hip falloff", "Recoil"]), ["65", "23.1 to 41.7 m", "0.47°"]);
    assert_eq!(
        (after.summary.as_str(), facts(&after, ASSIST)),
        ("Auto Rifle · FullAuto · Adaptive · 600 RPM", facts(&before, ASSIST))
    );
    assert_eq!(fight.state::<CameraRig>().now.fov_y, fov);
    assert_eq!(rounds(&mut fight, 4, false), [0, 6, 12, 18]);
    fight.order(SetEncounter(Encounter { ruleset: Ruleset::Ladder, ..Encounter::default() })).settle();
    assert_eq!(sheet(&fight), after);
}

#[test]
fn inspection_tells_class_receiver_fire_mode_and_frame_apart() {
    let mut fight = plan().start();
    assert_eq!(inspect(&mut fight, "hc_adaptive").summary, "Hand Cannon · Semi · Adaptive · 140 RPM");
    for (gun, expected) in [
        ("auto_adaptive", ["Rifle", "Auto Rifle", "FullAuto", "600 RPM", "1H"]),
        ("auto_high_impact", ["Rifle", "Auto Rifle", "FullAuto", "360 RPM", "1H"]),
        ("auto_rapid", ["Rifle", "Auto Rifle", "FullAuto", "720 RPM", "1H"]),
        ("smg_adaptive", ["Rifle", "SMG", "FullAuto", "800 RPM", "1H"]),
        ("sniper_adaptive", ["Rifle", "Sniper Rifle", "Semi", "90 RPM", "2H"]),
        ("fusion_rapid", ["Directed Energy", "Fusion Rifle", "Charge", "500 ms charge", "2H"]),
        ("pulse_adaptive_burst", ["Rifle", "Pulse Rifle", "Burst · 3", "390 RPM · 3-burst", "2H"]),
        ("pulse_heavy_burst", ["Rifle", "Pulse Rifle", "Burst · 2", "300 RPM · 2-burst", "2H"]),
        ("heavy_adaptive", ["Heavy Gun", "Heavy Gun", "FullAuto", "420 RPM", "Handheld 2H"]),
        ("mg_adaptive", ["Machine Gun", "Machine Gun", "FullAuto", "450 RPM", "2H"]),
        ("gatling_rifle_adaptive", ["Rifle", "Rifle Gatling", "FullAuto", "800 RPM", "1H"]),
        ("gatling_mg_adaptive", ["Machine Gun", "MG Gatling", "FullAuto", "900 RPM", "1H"]),
        ("gatling_heavy_adaptive", ["Heavy Gun", "Heavy Gatling", "FullAuto", "900 RPM", "Handheld 2H"]),
    ] {
        assert_eq!(facts(&inspect(&mut fight, gun), ["Class", "Receiver", "Fire mode", "Cadence", "Stance"]), expected);
    }
    let stickiness = ["hc_adaptive", "sidearm_adaptive"].map(|gun| facts(&inspect(&mut fight, gun), ["Stickiness"]));
    assert_eq!(stickiness, [["Mid"], ["High"]]);
}

#[test]
fn each_receiver_has_its_own_first_socket_and_refuses_anothers_part() {
    let mut fight = plan().start();
    let guns = ["fusion_adaptive", "rocket_adaptive", "bow_precision", "crossbow_precision"];
    let labels = guns.map(|gun| inspect(&mut fight, gun).sockets[0].label.clone());
    assert_eq!(labels, ["Accel Coil", "Tube", "Limbs", "Prod / Limbs"]);
    for (from, onto, socket) in [
        ("gatling_rifle_adaptive", "gatling_heavy_adaptive", 0),
        ("gatling_rifle_adaptive", "gatling_mg_adaptive", 4),
        ("mg_adaptive", "heavy_adaptive", 0),
        ("fusion_adaptive", "trace_adaptive", 0),
    ] {
        let socket = inspect(&mut fight, from).sockets.remove(socket);
        let (slot, part) = (socket.id.trim_start_matches("w_socket_"), &socket.parts[1].0);
        assert_eq!(fit(&mut fight, slot, part), []);
        let before = inspect(&mut fight, onto);
        assert_eq!((fit(&mut fight, slot, part), sheet(&fight)), (vec![Refusal::DoesNotFit], before));
    }
}

#[test]
fn each_receiver_and_shot_type_has_its_own_falloff() {
    let mut fight =
        ready(plan().edit("firehand/frames/sidearm.ron", |text| text.replacen("range_stat: 25", "range_stat: 50", 1)));
    let far = sturdy(&mut fight, vec3(0.0, 0.0, -70.0));
    let chest = fight.down(AIM).tick(20).posture(far).center();
    assert_eq!(fight.aim_at(chest).tap(FIRE).heard::<Hit>()[0].amount, 25.0);
    let guns = ["auto_adaptive", "sidearm_adaptive", "sg_aggressive", "sg_slug"];
    assert_eq!(
        guns.map(|gun| facts(&inspect(&mut fight, gun), ["RangeStat", "Hip falloff"])),
        [["50", "21.0 to 39.0 m"], ["50", "11.0 to 21.0 m"], ["15", "4.6 to 10.9 m"], ["50", "13.0 to 26.0 m"]]
    );
}

#[test]
fn check_names_the_place_and_the_fix_of_a_broken_gate() {
    let bench = Bench::new();
    edit_content(&bench, "firehand/frames/rifle.ron", |text| text.replacen("Rpm(720)", "Rpm(600)", 1));
    let problems = bench.check(r#"(features: ["input-map", "combat", "firehand"])"#);
    let text = problems[0].to_string();
    for part in ["share the cadence 600 RPM", "firehand/frames/rifle.ron:", "help: give each its own cadence"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn sockets_keep_their_names_while_meshes_carry_the_corp() {
    let mut fight = ready(plan());
    let ids = |sheet: GunSheet| sheet.sockets.into_iter().map(|socket| socket.id).collect::<Vec<_>>();
    let stated = ["w_socket_barrel", "w_socket_mag", "w_socket_optic", "w_socket_stock", "w_socket_grip"];
    let drawn = |fight: &mut Fight| {
        fight.host.take::<Batch>();
        let batches = fight.frame().host.take::<Batch>().into_iter();
        batches.filter(|(from, _)| &**from == "firehand").map(|(_, batch)| batch.instances[0].tint).collect::<Vec<_>>()
    };
    let before = drawn(&mut fight);
    assert_eq!(facts(&sheet(&fight), ["Barrel mesh"]), ["w_module_barrel_kinetic_c1_kit_v1"]);
    fit(&mut fight, "barrel", "auto.short-bore");
    assert_eq!(facts(&sheet(&fight), ["Barrel mesh"]), ["w_module_barrel_kinetic_c3_kit_v3"]);
    assert_eq!(ids(sheet(&fight)), stated);
    // The Spine, the Receiver and five parts, of which one has a new finish.
    assert_eq!((before.len(), drawn(&mut fight).iter().zip(&before).filter(|(now, was)| now != was).count()), (7, 1));
}

#[test]
fn an_isolated_mod_adds_a_gun_with_its_own_model_sound_and_widget() {
    let mut fight = plan().start();
    let (bench, source) = (&fight.bench, root().join("examples/sunspike"));
    for part in ["mod.ron", "content"] {
        keel_package::copy(&source.join(part), &bench.path("mods/sunspike").join(part)).unwrap();
    }
    bench.write(format!("mods/sunspike/{}", library_file_name("sunspike")), fs::read(library("sunspike")).unwrap());
    bench.write("experiences/terra-range.ron", r#"(features: ["input-map", "combat", "firehand"])"#);
    fight.host = start(bench.options(), Wish::new("terra-range"));
    fight.host.show(true);
    fight.player = fight.listen::<Spawned>().listen::<Hit>().tick(4).me().body;
    assert_eq!(fight.state::<Mods>().mods[0].features[0].standing, Standing::Isolated);

    let target = sturdy(fight.equip(Seat::W1, "sunspike"), vec3(0.0, 0.0, -5.0));
    let chest = fight.posture(target).center();
    fight.aim_at(chest).tap(FIRE).frame();
    assert_eq!(
        (sheet(&fight).summary.as_str(), fight.heard::<Hit>().len()),
        ("Scout Rifle · Semi · Solar · 165 RPM", 1)
    );
    let host = &mut fight.host;
    assert!(host.take::<Batch>().iter().any(|(_, batch)| batch.mesh == Mesh::model("sunspike/sunspike.gltf")));
    assert!(host.take::<Sound>().iter().any(|(_, sound)| sound.file.as_deref() == Some("sunspike/shot.wav")));
    assert!(host.asset("sunspike/sunspike.gltf").is_ok() && host.asset("sunspike/shot.wav").is_ok());
    let (_, fill) = host.take::<Fill>().into_iter().find(|(from, _)| &**from == "sunspike").unwrap();
    assert!(fill.slot == slots::BOTTOM_RIGHT && format!("{:?}", fill.node).contains("1 of 1 hit"), "{fill:?}");
}
