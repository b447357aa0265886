//! Sets of dials: as RON to copy and paste, and as named records.

use keel_contracts::{Problem, content::Place, did_you_mean, prelude::*};
use std::collections::BTreeMap;
use terra_contracts::{Dial, Dials, Tuning};

#[derive(Serialize, Deserialize)]
pub struct Set(pub Tuning);

impl Record for Set {
    const COLLECTION: &str = "dial-sets";
}

/// Every feature's dials.
pub fn dials(claims: Vec<(String, Dials)>) -> Vec<Dial> {
    claims.into_iter().flat_map(|(_, dials)| dials.0).collect()
}

/// The dials that are turned, on one line.
pub fn export(tuning: &Tuning) -> String {
    let entries: Vec<_> = tuning.0.iter().map(|(id, value)| format!("{id:?}: {value:?}")).collect();
    format!("{{{}}}", entries.join(", "))
}

pub fn import(text: &str, dials: &[Dial]) -> Result<Tuning, Problem> {
    const SHAPE: &str = r#"write a map of dials to numbers, as in {"melee.lunge": 1.5}"#;
    let or_shape = |problem: Problem| Problem { help: problem.help.or(Some(SHAPE.to_owned())), ..problem };
    let root = Place::root("dials", text.to_owned()).map_err(or_shape)?;
    root.parse::<BTreeMap<String, f32>>().map_err(or_shape)?;
    let mut tuning = Tuning::default();
    for (id, place) in root.entries() {
        let Some(dial) = dials.iter().find(|dial| dial.id == id) else {
            let help = did_you_mean(&id, dials.iter().map(|dial| &dial.id));
            return Err(place.problem(format!("there is no dial named {id:?}")).help(help));
        };
        let value: f32 = place.parse().map_err(or_shape)?;
        if !(dial.min..=dial.max).contains(&value) {
            let help = format!("write a number from {} to {}", dial.min, dial.max);
            return Err(place.problem(format!("{value} is out of range for {id:?}")).help(help));
        } else if tuning.0.insert(id, value).is_some() {
            return Err(place.problem(format!("{:?} is written twice", dial.id)).help("remove one"));
        }
    }
    Ok(tuning)
}

/// A problem as one sentence.
pub fn explain(problem: &Problem) -> String {
    let place = problem.location.as_ref().map(|at| format!("Line {}, column {}: ", at.line, at.column));
    let help = problem.help.as_ref().map(|help| format!(" Fix: {help}"));
    format!("{}{}.{}", place.unwrap_or_default(), problem.message, help.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_tuning_survives_export_and_import() {
        let (group, label) = (String::new(), String::new());
        let blank = Dial { id: String::new(), group, label, min: -1e6, max: 1e6, default: 0.0 };
        let dials: Vec<_> = (0..12).map(|index| Dial { id: format!("jet.\"{index}"), ..blank.clone() }).collect();
        let mut rng = Rng::new(7);
        for _ in 0..200 {
            let turn = |dial: &Dial| rng.chance(0.4).then(|| (dial.id.clone(), rng.range(-1.0, 1.0).powi(9) * 1e6));
            let tuning = Tuning(dials.iter().filter_map(turn).collect());
            assert_eq!(import(&export(&tuning), &dials), Ok(tuning));
        }
    }
}
