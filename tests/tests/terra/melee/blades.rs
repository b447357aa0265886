//! Each family's looks, parts and table.

use super::*;

#[test]
fn every_family_has_its_own_five_meshes_trail_and_sound() {
    let (mut fight, mut heads, mut sounds) = (ready(Plan::with(&["melee"])), BTreeSet::new(), BTreeSet::new());
    for (seat, family) in FAMILIES {
        fight.equip(seat, family).tick(20).frame();
        let sheet = fight.told::<Sheets>(fight.player).unwrap().0.into_iter().find(|it| it.seat == seat).unwrap();
        let sockets: Vec<_> = sheet.sockets.into_iter().map(|socket| socket.id).collect();
        assert_eq!(sockets, ["w_socket_head", "w_socket_guard", "w_socket_haft", "w_socket_pommel", "w_socket_core"]);
        fight.tap(ATTACK).until(40, |fight| fight.me().pose.acting.is_some_and(|acting| acting.progress > 0.4));
        _ = (fight.host.take::<Batch>(), fight.host.take::<Sound>(), fight.host.take::<Trail>());
        fight.frame();
        let meshes: Vec<_> = own::<Batch>(&mut fight, "melee").iter().map(|batch| batch.mesh.key()).collect();
        assert_eq!(meshes.len(), 5, "{family}");
        assert!(heads.insert(meshes) && !own::<Trail>(&mut fight, "melee").is_empty(), "{family}");
        assert!(sounds.insert(format!("{:?}", own::<Sound>(&mut fight, "melee")[0].voices)), "{family}");
        fight.tick(50);
    }
}

#[test]
fn a_part_has_a_mesh_name_with_its_corp_whose_finish_it_wears_and_a_mod_can_replace_it() {
    let model = r#"{"w_module_head_sabre_c4_kit_v3": Parts([(shape: Box(size: (1, 1, 1)))])}"#;
    let fitted = |plan: Plan| {
        let mut fight = ready(plan);
        let (socket, part) = ("w_socket_head".to_owned(), "head-massive".to_owned());
        fight.order(Refit(FitPart { body: fight.player, seat: Seat::W3, socket, part })).tick(20).frame();
        let sheet = fight.told::<Sheets>(fight.player).unwrap().0.into_iter().find(|it| it.seat == Seat::W3).unwrap();
        let names: Vec<_> = sheet.facts.into_iter().map(|(_, it)| it).filter(|it| it.starts_with("w_")).collect();
        assert_eq!(names[..2], ["w_module_head_sabre_c4_kit_v3", "w_module_guard_sabre_c1_kit_v1"]);
        let head = own::<Batch>(&mut fight, "melee").into_iter().find(|it| it.instances[0].scale[0] == 1.4).unwrap();
        assert_eq!(head.instances[0].tint, [0x8d, 0x94, 0x9e, 0xff]);
        head.mesh.key()
    };
    assert_ne!(fitted(plan()), fitted(plan().edit("melee/models.ron", |_| model.to_owned())));
    let bench = Bench::new();
    edit_content(&bench, "melee/models.ron", |_| model.replace("sabre", "saber"));
    let said = bench.check(r#"(features: ["input-map", "combat", "melee"])"#)[0].to_string();
    assert!(said.contains("models.ron:1") && said.contains("w_module_head_sabre_c4_kit_v3"), "{said}");
}

#[test]
fn parts_change_a_blade_and_go_only_on_their_own_socket() {
    let mut fight = ready(plan());
    let mut fit = |socket: &str, part: &str| {
        let fit = FitPart { body: fight.player, seat: Seat::W3, socket: socket.to_owned(), part: part.to_owned() };
        fight.order(Refit(fit)).settle().refusals()
    };
    assert_eq!(fit("w_socket_guard", "core-arc"), [Refusal::DoesNotFit]);
    assert_eq!([fit("w_socket_core", "core-arc"), fit("w_socket_head", "head-massive")], [[]; 2]);
    let foe = sturdy(&mut fight, ahead(2.0));
    fight.tap(ATTACK).tick(20);
    assert!((fight.heard::<Hit>()[0].amount - 134.4).abs() < 0.01);
    assert!(fight.row::<Statuses>(foe).unwrap().0.contains_key(&Status::Shocked));
}

#[test]
fn a_table_that_breaks_a_limit_says_where_and_what_to_do() {
    let bench = Bench::new();
    edit_content(&bench, "melee/families.ron", |text| text.replace("damage: 120", "damage: 60"));
    edit_content(&bench, "singularity/storms.ron", |text| text.replace("seconds: 0.25", "seconds: 3"));
    let problems = bench.check(r#"(features: ["input-map", "combat", "melee", "singularity"])"#);
    let said: String = problems.iter().map(ToString::to_string).collect();
    for part in ["families.ron:15:17", "write at least 100", "storms.ron:3:47", "from 0.2 to 0.45"] {
        assert!(said.contains(part), "{said}");
    }
}
