use super::*;
use Column::*;
use Quality::*;
use std::collections::{BTreeMap, BTreeSet};

const SAMPLES: u64 = 8000;

fn sample(game: &mut Game, order: &Roll) -> Vec<Gear> {
    (0..SAMPLES).map(|seed| game.roll(Roll { seed, ..order.clone() })).collect()
}

/// Within four standard deviations.
#[track_caller]
fn assert_odds(hits: usize, tries: usize, odds: f64) {
    let (share, slack) = (hits as f64 / tries as f64, 4.0 * (odds * (1.0 - odds) / tries as f64).sqrt());
    assert!((share - odds).abs() <= slack, "{share} is not {odds}");
}

fn prefixes(gear: &Gear) -> usize {
    gear.affixes.iter().filter(|rolled| rolled.side == Side::Prefix).count()
}

#[test]
fn a_rare_has_three_to_six_affixes_evenly_with_three_a_side_and_no_group_twice() {
    let mut game = Game::new();
    let rares = sample(&mut game, &Roll { level: 40, ..order("auto_adaptive", Rare) });
    for gear in &rares {
        let groups: BTreeSet<_> =
            gear.affixes.iter().map(|it| &game.tables().affixes.get(&it.affix).unwrap().group).collect();
        assert!(groups.len() == gear.affixes.len() && prefixes(gear) <= 3 && gear.affixes.len() - prefixes(gear) <= 3);
        assert_eq!(gear.name.split(' ').count(), 2);
    }
    let with = |count| rares.iter().filter(move |gear| gear.affixes.len() == count);
    (3..=6).for_each(|count| assert_odds(with(count).count(), rares.len(), 0.25));
    // Three tosses of a coin.
    for (heads, odds) in [(0, 0.125), (1, 0.375), (2, 0.375), (3, 0.125)] {
        assert_odds(with(3).filter(|gear| prefixes(gear) == heads).count(), with(3).count(), odds);
    }
}

#[test]
fn an_augmented_item_has_one_affix_a_side_at_most_and_is_named_by_them() {
    let mut game = Game::new();
    let items = sample(&mut game, &order("ring", Augmented));
    assert!(items.iter().all(|it| !it.affixes.is_empty() && prefixes(it) <= 1 && it.affixes.len() - prefixes(it) <= 1));
    assert_odds(items.iter().filter(|gear| gear.affixes.len() == 2).count(), items.len(), 0.5);
    let groups = vec!["credits-find".to_owned(), "barrier".to_owned()];
    assert_eq!(game.roll(Roll { groups, ..order("ring", Augmented) }).name, "Screened Signal Ring of Profit");
}

#[test]
fn level_opens_affixes_tiers_and_wells() {
    let mut game = Game::new();
    let low = sample(&mut game, &Roll { level: 7, tier: None, ..order("chest-heavy", Rare) });
    let is_low = |it: &Rolled| game.tables().affixes.get(&it.affix).unwrap().level <= 7;
    assert!(low.iter().all(|it| it.tier == Tier::Normal && it.wells.len() <= 2 && it.affixes.iter().all(is_low)));
    let high = sample(&mut game, &Roll { level: 50, tier: None, ..order("chest-heavy", Common) });
    for (tier, odds) in [(Tier::Elite, 0.3), (Tier::Exceptional, 0.7 * 0.4)] {
        assert_odds(high.iter().filter(|gear| gear.tier == tier).count(), high.len(), odds);
    }
    assert_eq!(high.iter().map(|gear| gear.wells.len()).max(), Some(4));
}

#[test]
fn rerolls_fall_in_bands_by_their_weights() {
    let mut game = Game::new();
    let ring = game.grant(Roll { level: 40, ..order("ring", Rare) });
    let mut bands = [0; 3];
    for _ in 0..2000 {
        game.rework(ring, Work::Reroll { affix: 0, bands: [50, 35, 15] }).unwrap();
        bands[(game.gear(ring).affixes[0].roll * 3.0) as usize] += 1;
    }
    bands.into_iter().zip([0.5, 0.35, 0.15]).for_each(|(hits, odds)| assert_odds(hits, 2000, odds));
}

#[test]
fn a_staff_has_no_combat_prefix_arms_have_no_affix_and_a_jewel_has_four_at_most() {
    let mut game = Game::new();
    for rolled in sample(&mut game, &order("staff", Rare)).iter().flat_map(|gear| &gear.affixes) {
        let group = game.tables().groups.get(&game.tables().affixes.get(&rolled.affix).unwrap().group).unwrap();
        assert!(group.side == Side::Suffix || group.sigil != "combat");
    }
    let combat = Roll { groups: vec!["kinetic-output".into()], ..order("staff", Rare) };
    assert_breaks_a_rule(game.0.call(combat), "cannot have affixes");
    assert!(game.roll(order("arms-offensive", Rare)).affixes.is_empty());
    let counts: BTreeSet<_> = sample(&mut game, &order("jewel", Rare)).iter().map(|gear| gear.affixes.len()).collect();
    assert_eq!(counts, [3, 4].into());
}

#[test]
fn a_blade_names_its_trait_columns_in_its_own_words() {
    let (mut game, mut client) = (Game::new(), client());
    let sheet = client.call(Appraise(game.roll(order("sabre", Rare))));
    let traits = sheet.lines.iter().filter(|line| line.layer == gear_contracts::Layer::Trait);
    let columns = BTreeSet::from_iter(traits.filter_map(|line| Some(line.source.split_once(':')?.0)));
    assert_eq!(columns, ["Core", "Edge", "Verb"].into());
}

#[test]
fn each_quality_unlocks_its_columns_origins_and_specs() {
    let (mut game, mut client) = (Game::new(), client());
    let (weapon, armor) = ([Verb, Feed, Bullets, Plate], [Verb, Stride, Shell, Brace]);
    let ladder = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 1), (4, 0, 2), (4, 1, 3), (4, 2, 4)];
    for (quality, (columns, origins, specs)) in Quality::ALL.into_iter().zip(ladder) {
        let mut shape = |base| {
            let gear = game.roll(order(base, quality));
            let has_shiv = client.call(Appraise(gear.clone())).has_shiv_socket;
            (gear.traits.into_keys().collect::<BTreeSet<_>>(), gear.origins.len(), gear.field_specs.len(), has_shiv)
        };
        for base in ["auto_adaptive", "sabre"] {
            assert_eq!(shape(base), (weapon[..columns].iter().copied().collect(), origins, specs, quality >= Unique));
        }
        for base in ["helm-light", "physical-shield", "energy-shield"] {
            assert_eq!(shape(base), (armor[..columns].iter().copied().collect(), origins, 0, false));
        }
        assert_eq!(shape("amulet"), (BTreeSet::new(), 0, 0, false));
    }
}

#[test]
fn an_item_that_breaks_its_qualitys_rules_is_not_taken() {
    let mut game = Game::new();
    type Forgery = (Roll, fn(&mut Gear), &'static str);
    let cases: [Forgery; 9] = [
        (print("tfa-warden"), |gear| gear.origins.push("old-earth".into()), "Origin"),
        (print("descant"), |gear| gear.origins.push("old-earth".into()), "Origin"),
        (order("ring", Rare), |gear| gear.package = Some("near-side".into()), "Set"),
        (order("ring", Rare), |gear| _ = gear.traits.insert(Verb, "triage".into()), "Trait column"),
        (order("helm-light", Rare), |gear| gear.field_specs.push(Some("quick-sling".into())), "Field Spec"),
        (print("tfa-warden"), |gear| gear.shiv_spec = Some("sustain".into()), "Shiv"),
        (print("vigil-mask"), |gear| gear.shiv_spec = Some("sustain".into()), "Shiv"),
        (order("ring", Augmented), |gear| gear.affixes[0].roll = f32::NAN, "range"),
        (order("ring", Rare), |gear| gear.wells = vec![None; 7], "wells"),
    ];
    for (order, forge, words) in cases {
        let mut gear = game.roll(order);
        forge(&mut gear);
        assert_breaks_a_rule(game.give(gear), words);
    }
    assert!(game.held().carried.is_empty());
}

#[test]
fn every_package_prints_the_same_each_time_and_keeps_the_rules() {
    let (mut game, mut client) = (Game::new(), client());
    let compendium = game.0.get::<Compendium>().unwrap();
    assert_eq!(compendium.packages.len(), game.tables().packages.iter().count());
    assert!(compendium.packages.values().filter(|package| package.base != "jewel").count() >= 24);
    let mut sets = BTreeMap::new();
    for id in compendium.packages.keys() {
        let gear = game.roll(print(id));
        assert_eq!(gear, game.roll(Roll { seed: 9, ..print(id) }));
        let sheet = client.call(Appraise(gear.clone()));
        assert!(!sheet.lore.is_empty() && sheet.has_shiv_socket != sheet.choices.shiv_specs.is_empty(), "{id}");
        assert_eq!(sheet.has_artifact_socket, gear.quality >= Unique && gear.kind != Kind::Jewel, "{id}");
        sets.extend(sheet.set.map(|(name, _, pieces)| (name, pieces)));
        let held = game.give(gear).unwrap_or_else(|why| panic!("{id}: {why}"));
        game.wish(Wish::Discard(held)).unwrap();
    }
    assert_eq!(sets.into_values().collect::<BTreeSet<_>>(), [2, 3, 4, 6].into());
}

#[test]
fn weapons_become_bases_with_their_familys_footprint_or_the_default() {
    let Compendium { bases, .. } = Game::new().0.get().unwrap();
    let sizes = [("auto_adaptive", (3, 1)), ("heavy_precision", (4, 2)), ("glaive", (2, 4)), ("modded", (3, 2))];
    let worn = [("chest-light", (2, 3)), ("chest-heavy", (2, 3)), ("belt-medium", (2, 1)), ("ruby-1", (1, 1))];
    sizes.into_iter().chain(worn).for_each(|(id, footprint)| assert_eq!(bases[id].footprint, footprint, "{id}"));
    assert!(!bases.contains_key("claws"));
    assert_eq!([&bases["ruby-4"].upgrade, &bases["ruby-5"].upgrade], [&Some("ruby-5".into()), &None]);
    assert_eq!(bases.values().filter(|base| base.kind == Kind::Phonon).count(), 33);
}
