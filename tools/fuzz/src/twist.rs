//! Changes to a record that leave it readable. Nearly any change to its bytes is refused before a feature sees it.

use keel_contracts::Rng;
use rmpv::Value;

/// A mutator for an input that is a record's place, its version, and its bytes.
pub fn mutate_record(input: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::new(seed.into());
    let record = input.get(2..size).and_then(|mut bytes| rmpv::decode::read_value(&mut bytes).ok());
    if let Some(mut record) = record.filter(|_| rng.chance(0.9)) {
        let (mut bytes, count) = (Vec::new(), parts(&record));
        twist(&mut record, (2.0 / count as f32).max(0.03), &mut rng);
        rmpv::encode::write_value(&mut bytes, &record).unwrap();
        if let Some(room) = input[..max_size].get_mut(2..2 + bytes.len()) {
            room.copy_from_slice(&bytes);
            return 2 + bytes.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(input, size, max_size)
}

fn parts(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(parts).sum(),
        Value::Map(fields) => fields.iter().map(|(_, value)| parts(value)).sum(),
        _ => 0,
    }
}

/// Each part, by `chance`, becomes an extreme of its own type. A number's type is guessed from its size.
fn twist(value: &mut Value, chance: f32, rng: &mut Rng) {
    let is_struck = rng.chance(chance);
    match value {
        Value::Array(items) if is_struck && rng.chance(0.5) => items.clear(),
        Value::Array(items) if is_struck => items.extend(items.clone()),
        Value::Array(items) => items.iter_mut().for_each(|item| twist(item, chance, rng)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, value)| twist(value, chance, rng)),
        _ if !is_struck => {}
        Value::Boolean(flag) => *flag ^= true,
        Value::Integer(number) => {
            let tops = [u8::MAX.into(), u16::MAX.into(), u32::MAX.into(), u64::MAX];
            let fitting = tops.into_iter().find(|top| number.as_u64() <= Some(*top)).unwrap();
            *value = (*rng.pick(&[0, 99, fitting, fitting, u32::MAX.into()]).unwrap()).into();
        }
        Value::F32(_) | Value::F64(_) => *value = Value::F32(*rng.pick(&[f32::NAN, f32::MAX, -1.0, 0.0]).unwrap()),
        Value::String(_) => *value = (*rng.pick(&["", "é?"]).unwrap()).into(),
        _ => {}
    }
}
