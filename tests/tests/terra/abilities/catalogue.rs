//! Every skill, as its row describes it.

use super::*;

#[test]
fn the_catalogue_fills_every_tree_and_no_two_icons_are_alike() {
    let Syllabus(skills) = start().state();
    let count = |branch, usages: &[Usage]| {
        skills.values().filter(|it| it.branch == branch && usages.contains(&it.usage)).count()
    };
    for class in [Class::Enforcer, Class::Arcwarden, Class::Phantom] {
        assert_eq!([Usage::Offensive, Usage::Aura].map(|usage| count(Branch::Class(class), &[usage])), [4, 1]);
        for branch in (1..=5).map(|tier| Branch::Subclass(class, tier)) {
            assert_eq!((count(branch, &[Usage::Offensive, Usage::Aura]), count(branch, &[Usage::Ultimate])), (3, 1));
        }
    }
    use OrdnanceFamily::*;
    for branch in [Impact, Adhere, Deny, Support].map(Branch::Grenade).into_iter().chain([Branch::GrenadeMod]) {
        assert_eq!(count(branch, &[Usage::Mounted]), 3);
    }
    for (polarity, tier) in
        [Polarity::Offensive, Polarity::Defensive].into_iter().flat_map(|it| [1, 2, 3].map(|tier| (it, tier)))
    {
        assert_eq!(count(Branch::Tentacle(polarity, tier), &[Usage::Mounted]), 2);
    }
    assert_eq!(skills.values().map(|it| format!("{:?}", it.glyph)).collect::<BTreeSet<_>>().len(), skills.len());
    for (id, skill) in &skills {
        assert_eq!(skill.ranks.iter().collect::<BTreeSet<_>>().len(), skill.ranks.len(), "a rank of {id} adds nothing");
    }
    let second = "Deals 69 Arc damage, a shove, a 0.9 s stagger to foes within 5 m. 35 Energy, 4 s cooldown.";
    assert!(skills["repulse"].ranks[1].starts_with(second), "{:?}", skills["repulse"].ranks);
}

/// The words in a description, and whether the fight now shows what they promise.
fn is_kept(promise: &str, fight: &mut Fight, foes: &[Entity], before: &str) -> bool {
    let player = fight.player;
    let has = |fight: &mut Fight, status| fight.rows::<Statuses>().values().any(|it| it.0.contains_key(&status));
    let any_foe = |fight: &mut Fight, is_so: fn(Pose) -> bool| foes.iter().any(|foe| is_so(fight.pose(*foe)));
    match promise {
        " damage to " => fight
            .heard::<Hit>()
            .iter()
            .any(|hit| hit.attacker == player && hit.source != Source::Gun && hit.amount > 0.0),
        "estores" | "healing you" => fight.heard::<Healed>().iter().any(|healed| healed.body == player),
        "overshield" => fight.row::<Vitals>(player).unwrap().overshield > 0.0,
        "+" | "Absorbs" => stats(fight) != before,
        "cloak" => fight.row::<Body>(player).unwrap().cloak.is_some(),
        "ashes" => fight.pose(player).position.z < -2.0,
        "decoy" => fight.rows::<Body>().values().any(|body| body.name == "Decoy"),
        "tracker" => !fight.host.view().claimants::<PulseEcho>().is_empty(),
        "s stagger" => any_foe(fight, |pose| pose.verb == Verb::Stagger),
        "a shove" | "a pull" | "a lift" => any_foe(fight, |pose| pose.velocity.length() > 0.5),
        "Exposed" => has(fight, Status::Exposed),
        "Frozen" => has(fight, Status::Frozen),
        _ => has(fight, Status::Unhealing),
    }
}

#[test]
fn every_skill_does_in_a_fight_all_that_it_says_and_has_a_look_and_sound_of_its_own() {
    #[rustfmt::skip]
    const PROMISES: [&str; 17] = [
        " damage to ", "estores", "healing you", "overshield", "+", "Absorbs", "cloak", "ashes", "decoy",
        "tracker", "s stagger", "a shove", "a pull", "a lift", "Exposed", "Frozen", "Unhealing",
    ];
    let (mut fight, mut sounds, mut broken) = (start(), BTreeSet::new(), Vec::new());
    let (player, Syllabus(mut skills)) = (fight.player, fight.state());
    skills.retain(|_, skill| skill.branch != Branch::GrenadeMod);
    grant(&mut fight, &[(Stat::GrenadeRecharge, 1000.0)]);
    for (id, skill) in &skills {
        let polarity = if let Branch::Tentacle(polarity, _) = skill.branch { Some(polarity) } else { None };
        train(&mut fight, polarity.map_or(training(&[id]), |polarity| mounted(polarity, id)));
        let foes = [3.0, 6.0, 10.0].map(|ahead_m| foe(&mut fight, ahead_m));
        let whole = fight.pools(player);
        for _ in 0..10 {
            let scratch = (whole.shield + whole.armor + whole.health / 2.0) / 10.0;
            fight.order(Inflict(Damage::new(Entity::NONE, player, Source::World, Channel::Kinetic, scratch)));
        }
        if skill.usage == Usage::Ultimate {
            charge(&mut fight);
        }
        fight.aim_at(vec3(0.0, 1.2, -3.0)).tick(25).frame();
        let _ = (fight.heard::<Hit>(), fight.heard::<Healed>(), own::<Sound>(&mut fight), own::<Trail>(&mut fight));
        let before = stats(&mut fight);
        match skill.branch {
            Branch::Tentacle(Polarity::Offensive, _) => {
                shoot(fight.tap(Key::KeyT), player, foes[0], Channel::Kinetic, 0.0)
            }
            Branch::Tentacle(..) => shoot(fight.tap(Key::KeyT), foes[0], player, Channel::Kinetic, 10.0),
            Branch::Grenade(_) => fight.tap(Key::KeyG),
            _ => fight.tap(Key::KeyQ),
        };
        let text = skill.ranks[0].replace(" damage, ", " damage to ").replace("immunity to damage", "");
        let mut promises: Vec<_> = PROMISES.into_iter().filter(|promise| text.contains(promise)).collect();
        assert!(!promises.is_empty(), "{id}: {text}");
        for _ in 0..110 {
            promises.retain(|promise| !is_kept(promise, &mut fight, &foes, &before));
            fight.tick(3).frame();
            if promises.is_empty() {
                break;
            }
        }
        broken.extend(promises.iter().map(|promise| format!("{id}: {promise}")));
        assert!(own::<Batch>(&mut fight).len() + own::<Trail>(&mut fight).len() > 0, "{id} shows nothing");
        sounds.insert(
            own::<Sound>(&mut fight).iter().map(|it| format!("{:?}", (&it.voices, it.pitch))).collect::<BTreeSet<_>>(),
        );
    }
    assert_eq!(broken, [""; 0]);
    assert_eq!(sounds.len(), skills.len());
}

#[test]
fn a_row_that_breaks_a_limit_says_where_and_what_to_do() {
    let bench = Bench::new();
    let row = r#"{"gust": (
        name: "Gust", branch: Tentacle(Defensive, 1), kind: Tentacle(share: 2, energy: 5, cooldown_seconds: 3),
        icon: ["gusst"], look: ("vortex", 1),
        effects: [Zone(seconds: 2, every_seconds: 1, then: [
            Strike(Blast(radius_m: 0), (damage: 5)),
        ])],
    )}"#;
    edit_content(&bench, "abilities/skills/mine.ron", |_| row.to_owned());
    let said: String =
        bench.check(r#"(features: ["input-map", "combat", "abilities"])"#).iter().map(ToString::to_string).collect();
    for part in [
        "2 is out of range for `share`",
        "did you mean \"gust\"",
        "0 is out of range for `radius_m`",
        "mine.ron:5:13",
        "deals no damage",
    ] {
        assert!(said.contains(part), "{said}");
    }
}
