//! State that one version of a type saved, read by another.

use super::*;
use proptest::{
    collection,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Stance {
    #[default]
    Idle,
    Aiming(u8),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Old {
    score: u32,
    name: String,
    ship: OldShip,
    enemies: BTreeMap<u64, OldShip>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct OldShip {
    x: f32,
    stance: Stance,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct New {
    enemies: BTreeMap<u64, NewEnemy>,
    ship: NewShip,
    lives: u8,
    target: Option<u8>,
    score: u64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct NewShip {
    fuel: u8,
    stance: Stance,
    x: f64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct NewEnemy {
    #[serde(default)]
    anger: u8,
    x: f32,
    stance: Stance,
}

impl Default for New {
    fn default() -> Self {
        let ship = NewShip { fuel: 100, stance: Stance::Idle, x: 0.5 };
        Self { enemies: BTreeMap::new(), ship, lives: 3, target: None, score: 9 }
    }
}

fn olds() -> impl Strategy<Value = Old> {
    let stances = prop_oneof![Just(Stance::Idle), any::<u8>().prop_map(Stance::Aiming)];
    let ships = (-1e6..1e6_f32, stances).prop_map(|(x, stance)| OldShip { x, stance });
    (any::<u32>(), ".{0,8}", ships.clone(), collection::btree_map(any::<u64>(), ships, 1..20))
        .prop_map(|(score, name, ship, enemies)| Old { score, name, ship, enemies })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn equal_code_carries_state_unchanged(old in olds()) {
        let saved = encode(&old);
        let carried: Old = carry(&saved).unwrap();
        prop_assert!(changes(&saved, &encode(&carried)).is_empty());
        prop_assert_eq!(carried, old);
    }

    #[test]
    fn fields_go_by_name_and_each_change_is_listed_once(old in olds()) {
        let saved = encode(&old);
        let carried: New = carry(&saved).unwrap();
        let expected = [
            "`enemies[].anger` was given its default",
            "`lives` was given its default",
            "`name` was dropped",
            "`ship.fuel` was given its default",
            "`target` was given its default",
        ];
        prop_assert_eq!(changes(&saved, &encode(&carried)), expected);
        let enemies = old.enemies.into_iter().map(|(id, OldShip { x, stance })| (id, NewEnemy { anger: 0, x, stance }));
        let ship = NewShip { fuel: 100, stance: old.ship.stance, x: old.ship.x.into() };
        prop_assert_eq!(carried, New { enemies: enemies.collect(), ship, score: old.score.into(), ..New::default() });
    }

    #[test]
    fn state_that_is_cut_short_is_refused(old in olds(), cut in any::<prop::sample::Index>()) {
        let saved = encode(&old);
        prop_assert!(carry::<New>(&saved[..cut.index(saved.len())]).is_err());
    }
}

#[test]
fn a_refusal_names_the_field() {
    #[derive(Debug, Default, Serialize, Deserialize)]
    struct Fleet<T> {
        size: u8,
        ships: Vec<BTreeMap<String, T>>,
    }
    fn fleet<T: Serialize>(value: T) -> Vec<u8> {
        encode(&Fleet { size: 1, ships: vec![BTreeMap::from([("hull".to_owned(), value)])] })
    }
    for (refusal, why) in [
        (carry::<Fleet<u8>>(&fleet(300)).unwrap_err(), "300"),
        (carry::<Fleet<u8>>(&fleet(0.5)).unwrap_err(), "expected u8"),
        (carry::<Fleet<u8>>(&fleet("sound")).unwrap_err(), "another type"),
        (carry::<Fleet<Stance>>(&fleet("Sunk")).unwrap_err(), "unknown variant `Sunk`"),
    ] {
        assert!(refusal.starts_with("`ships[].hull`: ") && refusal.contains(why), "{refusal}");
    }
}

#[test]
fn an_entry_that_was_removed_from_a_map_does_not_come_back_from_the_default() {
    #[derive(Serialize, Deserialize)]
    struct Pack {
        items: BTreeMap<String, u8>,
        torch: u8,
    }
    impl Default for Pack {
        fn default() -> Self {
            Self { items: BTreeMap::from([("torch".to_owned(), 1), ("rope".to_owned(), 1)]), torch: 2 }
        }
    }
    let pack: Pack = carry(&encode(&BTreeMap::from([("items", BTreeMap::<String, u8>::new())]))).unwrap();
    assert_eq!((pack.items.len(), pack.torch), (0, 2));
}

#[test]
fn a_loss_of_precision_is_listed() {
    let saved = encode(&BTreeMap::from([("x", 0.1_f64)]));
    let carried: BTreeMap<String, f32> = carry(&saved).unwrap();
    assert_eq!(changes(&saved, &encode(&carried)), ["`x` was converted"]);
}

#[test]
fn rows_under_text_keys_share_one_line() {
    let rows = |field| encode(&BTreeMap::from_iter((0..100).map(|id| (id.to_string(), BTreeMap::from([(field, 0)])))));
    assert_eq!(changes(&rows("old"), &rows("new")), ["`[].new` was given its default", "`[].old` was dropped"]);
}
