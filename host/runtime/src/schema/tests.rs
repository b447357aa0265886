//! Holds the reader, the converter and the comparison to what serde does with the real types.

use super::*;
use keel_abi::Buffer;
use keel_contracts::{Data, Entity, Message, Plain, topic::Kind};
use proptest::{collection, option, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
enum Tree {
    Leaf,
    Letter(char),
    Pair(i64, u8),
    Branch { name: String, parts: Vec<Tree>, marks: BTreeMap<i16, Option<bool>> },
}

fn trees() -> impl Strategy<Value = Tree> {
    let pairs = any::<(i64, u8)>().prop_map(|(first, second)| Tree::Pair(first, second));
    prop_oneof![Just(Tree::Leaf), any::<char>().prop_map(Tree::Letter), pairs].prop_recursive(4, 32, 4, |part| {
        (".{0,8}", collection::vec(part, 0..4), collection::btree_map(any::<i16>(), option::of(any::<bool>()), 0..3))
            .prop_map(|(name, parts, marks)| Tree::Branch { name, parts, marks })
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Plain)]
#[repr(C)]
struct Hit {
    target: Entity,
    at: [f32; 2],
    damage: i32,
    flags: [u16; 2],
}

/// Defines a message in a module of its own, so that its versions can share a name.
macro_rules! versions {
    ($($module:ident: $kind:ident $body:tt)*) => {$(
        mod $module {
            use super::*;
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
            pub $kind Ship $body
        }
    )*};
}

versions! {
    first: struct { pub fuel: u16, pub name: String, pub cargo: Vec<Tree> }
    later: struct { pub cargo: Vec<Tree>, pub shield: Option<f32>, pub fuel: i64 }
    grown: struct { pub fuel: u16, pub crew: u8, pub name: String, pub cargo: Vec<Tree> }
    moved: struct { pub name: String, pub fuel: u16, pub cargo: Vec<Tree> }
    narrow: struct { pub fuel: u8, pub name: String, pub cargo: Vec<Tree> }
    nested: struct { pub escorts: Vec<Option<first::Ship>> }
    nested_narrow: struct { pub escorts: Vec<Option<narrow::Ship>> }
    two_ways: enum { Docked, Flying(u8) }
    other_ways: enum { Lost, Flying(u32) }
}

fn bytes_of<M: Message>(messages: &[M]) -> Buffer {
    let mut bytes = Buffer::default();
    M::encode_all(messages, &mut bytes);
    bytes
}

fn converted<A: Message, B: Message>(messages: &[A]) -> Result<(Vec<B>, BTreeSet<String>), String> {
    let mut out = Buffer::default();
    let notes = convert(&Schema::of::<A>(), &Schema::of::<B>(), &bytes_of(messages), messages.len() as u32, &mut out)?;
    let mut rest = &out[..];
    let read = messages.iter().map(|_| B::decode(&mut rest)).collect();
    assert!(rest.is_empty());
    Ok((read, notes))
}

fn topic(schema: Schema, kind: Kind, reply: Option<Schema>) -> Arc<Topic> {
    Topic::new(TopicInfo { schema, kind, reply, ..TopicInfo::of::<topics::Quit>() })
}

fn event<M: Message>() -> Arc<Topic> {
    topic(Schema::of::<M>(), Kind::Event, None)
}

fn compare(old: &Topic, new: &Topic, tolerance: Tolerance) -> Option<String> {
    difference((old, "old"), (new, "new"), tolerance)
}

#[test]
fn plain_data_prints_by_field() {
    let hit = Hit { target: Entity(7), at: [0.1, f32::INFINITY], damage: -3, flags: [1, 65_535] };
    let expected = json!({"target": 7, "at": [0.1, "inf"], "damage": -3, "flags": [1, 65_535]});
    assert_eq!(to_json(&Schema::of::<Hit>(), &bytes_of(&[hit])), expected);
}

#[test]
fn a_difference_names_the_field() {
    let ship = event::<first::Ship>();
    let call = |reply| topic(Schema::of::<()>(), Kind::Call, Some(reply));
    for (old, new, expected) in [
        (&ship, event::<grown::Ship>(), "the field `crew` is in new and not in old"),
        (&event::<grown::Ship>(), ship.clone(), "the field `crew` is in old and not in new"),
        (&ship, event::<moved::Ship>(), "the field `name` is in another position in new than in old"),
        (&ship, event::<narrow::Ship>(), "the field `fuel` is u16 in old and u8 in new"),
        (
            &event::<nested::Ship>(),
            event::<nested_narrow::Ship>(),
            "the field `escorts.fuel` is u16 in old and u8 in new",
        ),
        (&event::<two_ways::Ship>(), event::<other_ways::Ship>(), "the variant `Lost` is in new and not in old"),
        (&ship, event::<Hit>(), "it is Serde data in old and Plain data in new"),
        (&ship, topic(ship.schema.clone(), Kind::State, None), "its kind is Event in old and State in new"),
        (&call(Schema::of::<u8>()), call(Schema::of::<Vec<u8>>()), "the field `reply` is u8 in old and Vec<u8> in new"),
    ] {
        assert_eq!(compare(old, &new, Tolerance::Exact).as_deref(), Some(expected));
        assert_ne!(old.fingerprint, new.fingerprint);
    }
}

#[test]
fn type_names_and_docs_are_no_part_of_a_shape() {
    let mut renamed = Schema::of::<first::Ship>();
    renamed.definitions.iter_mut().for_each(|named| (named.name, named.doc) = ("Other".into(), "Reworded.".into()));
    assert_eq!(topic(renamed, Kind::Event, None).fingerprint, event::<first::Ship>().fingerprint);
}

#[test]
fn a_tolerant_listener_may_lack_fields_and_nothing_else() {
    let fits = |reference: Arc<Topic>| compare(&reference, &event::<first::Ship>(), Tolerance::GainedFields).is_none();
    assert!(fits(event::<grown::Ship>()));
    assert!(!fits(event::<later::Ship>()) && !fits(event::<narrow::Ship>()));
}

#[test]
fn a_variant_is_converted_by_its_name() {
    let (ships, _) = converted::<_, other_ways::Ship>(&[two_ways::Ship::Flying(200)]).unwrap();
    assert_eq!(ships, [other_ways::Ship::Flying(200)]);
    let refusal = converted::<_, other_ways::Ship>(&[two_ways::Ship::Docked]).unwrap_err();
    assert_eq!(refusal, "the value is `Docked`, which no longer exists");
}

/// A struct of these fields, which is `Type::Named(0)` to them.
fn forged(fields: &[(&str, Type)]) -> Schema {
    let field = |(name, ty): &(&str, Type)| Field { name: (*name).to_owned(), doc: String::new(), ty: ty.clone() };
    let mut schema = Schema::of::<nested::Ship>();
    schema.definitions.truncate(1);
    schema.definitions[0].body = Body::Struct(fields.iter().map(field).collect());
    schema
}

const BYTE: Type = Type::Scalar(keel_contracts::schema::Scalar::U8);

#[test]
fn a_field_named_like_two_does_not_pass_for_them() {
    let [honest, forged] = [forged(&[("a", BYTE), ("b", BYTE)]), forged(&[("a:u8,b", BYTE)])];
    let [honest, forged] = [honest, forged].map(|schema| topic(schema, Kind::Event, None));
    assert_eq!(compare(&honest, &forged, Tolerance::Exact).unwrap(), "the field `a:u8,b` is in new and not in old");
}

#[test]
fn the_default_of_a_type_that_holds_itself_is_refused_on_a_small_stack() {
    let itself = (0..100).fold(Type::Named(0), |item, _| Type::Array(item.into(), 1));
    let work = move || convert(&forged(&[]), &forged(&[("again", itself)]), &[], 1, &mut Buffer::default());
    let converted = std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
    assert!(converted.unwrap_err().contains("does not fit its new type"));
}

#[test]
fn maps_within_keys_print_as_pairs_whose_escapes_do_not_pile_up() {
    let keyed = |depth| {
        let root = (0..depth).fold(BYTE, |key, _| Type::Map(key.into(), BYTE.into()));
        to_json(&Schema { root, ..forged(&[]) }, &[vec![1; depth], vec![7; depth + 1]].concat())
    };
    assert_eq!(keyed(3), json!({"[[[[7,7]],7]]": 7}));
    assert!(keyed(100).to_string().len() < 1000);
}

#[test]
fn a_few_bytes_cannot_print_a_huge_name_many_times() {
    let list = |name: &str| Schema { root: Type::List(Type::Named(0).into()), ..forged(&[(name, BYTE)]) };
    assert!(Reader::check(&list("short"), &[100; 101], 1).is_ok());
    assert!(Reader::check(&list(&"long".repeat(100_000)), &[100; 101], 1).is_err());
}

fn ships() -> impl Strategy<Value = first::Ship> {
    (prop_oneof![0..300_u16, any::<u16>()], ".{0,8}", collection::vec(trees(), 0..3))
        .prop_map(|(fuel, name, cargo)| first::Ship { fuel, name, cargo })
}

/// Any shape at all, with references that dangle or loop.
fn schemas() -> impl Strategy<Value = Schema> {
    use keel_contracts::schema::{Definition, Encoding, Scalar, Variant};
    let types = || {
        let scalars = prop::sample::select(&[Scalar::Bool, Scalar::U8, Scalar::I64, Scalar::F32, Scalar::String][..]);
        prop_oneof![scalars.prop_map(Type::Scalar), (0..3_u32).prop_map(Type::Named)].prop_recursive(3, 8, 2, |part| {
            prop_oneof![
                part.clone().prop_map(|inner| Type::Option(inner.into())),
                part.clone().prop_map(|item| Type::List(item.into())),
                (part.clone(), prop_oneof![0..3_u32, Just(u32::MAX)])
                    .prop_map(|(item, count)| Type::Array(item.into(), count)),
                collection::vec(part, 0..3).prop_map(Type::Tuple),
            ]
        })
    };
    let fields = collection::vec(("[ab]", types()).prop_map(|(name, ty)| Field { name, doc: String::new(), ty }), 0..3);
    let variants = collection::vec(fields.clone().prop_map(|fields| Variant::new("A", "", fields)), 0..2);
    let bodies = prop_oneof![fields.prop_map(Body::Struct), variants.prop_map(Body::Enum)];
    let definitions = bodies.prop_map(|body| Definition { name: String::new(), doc: String::new(), body });
    (prop_oneof![Just(Encoding::Serde), Just(Encoding::Plain)], types(), collection::vec(definitions, 0..3))
        .prop_map(|(encoding, root, definitions)| Schema { encoding, root, definitions })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_message_prints_as_serde_would_print_its_type(ship in ships()) {
        let printed = to_json(&Schema::of::<first::Ship>(), &bytes_of(std::slice::from_ref(&ship)));
        prop_assert_eq!(printed, serde_json::to_value(ship).unwrap());
    }

    #[test]
    fn only_whole_messages_pass_the_check(ships in collection::vec(ships(), 1..4), cut in any::<prop::sample::Index>()) {
        let (schema, bytes, count) = (Schema::of::<first::Ship>(), bytes_of(&ships), ships.len() as u32);
        prop_assert!(Reader::check(&schema, &bytes, count).is_ok());
        prop_assert!(Reader::check(&schema, &bytes, count - 1).is_err());
        prop_assert!(Reader::check(&schema, &bytes[..cut.index(bytes.len())], count).is_err());
    }

    #[test]
    fn conversion_keeps_each_shared_field_and_notes_the_others(ships in collection::vec(ships(), 1..4)) {
        let (later, notes) = converted::<_, later::Ship>(&ships).unwrap();
        let expected = ships.into_iter().map(|ship| later::Ship { cargo: ship.cargo, shield: None, fuel: ship.fuel.into() });
        prop_assert_eq!(later, Vec::from_iter(expected));
        prop_assert_eq!(Vec::from_iter(notes), ["`name` was dropped", "`shield` was given its default"]);
    }

    #[test]
    fn a_number_is_narrowed_only_if_it_fits(ship in ships()) {
        let fuel = converted::<_, narrow::Ship>(std::slice::from_ref(&ship)).map(|(ships, _)| ships[0].fuel);
        prop_assert_eq!(fuel, u8::try_from(ship.fuel).map_err(|_| "`fuel` does not fit its new type, u8".to_owned()));
    }

    #[test]
    fn plain_data_converts_to_serde_and_back(target: u64, at in [-1e9..1e9_f32, -1e9..1e9_f32], damage: i32, flags: [u16; 2]) {
        #[derive(Serialize, Deserialize, Data)]
        struct Loose {
            flags: [u32; 2],
            damage: i64,
            at: [f32; 2],
            target: Entity,
        }
        let hit = Hit { target: Entity(target), at, damage, flags };
        let (loose, _) = converted::<_, Loose>(&[hit]).unwrap();
        prop_assert_eq!(converted::<_, Hit>(&loose), Ok((vec![hit], BTreeSet::new())));
    }

    #[test]
    fn whatever_is_converted_is_whole_in_its_new_shape(from in schemas(), to in schemas(), bytes in collection::vec(0..3_u8, 0..24)) {
        for to in [&from, &to] {
            let mut out = Buffer::default();
            if convert(&from, to, &bytes, 1, &mut out).is_ok() && to.encoding == keel_contracts::schema::Encoding::Serde {
                prop_assert!(Reader::check(to, &out, 1).is_ok());
            }
        }
    }

    #[test]
    fn shapes_differ_both_ways_or_neither(old in schemas(), new in schemas()) {
        let [old, new] = [old, new].map(|schema| topic(schema, Kind::Event, None));
        prop_assert_eq!(compare(&old, &old, Tolerance::Exact), None);
        prop_assert_eq!(compare(&old, &new, Tolerance::Exact).is_some(), compare(&new, &old, Tolerance::Exact).is_some());
    }
}
