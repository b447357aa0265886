//! What a script can check.

use super::aim;
use crate::{Game, bounds::head, session::Session};
use keel_contracts::{Problem, did_you_mean};
use serde::Deserialize;
use serde_json::Value;

/// A state topic's field is named by the topic, and then by a path such as `"ship.lives"` or `"foes.0.x"`.
#[derive(Clone, Debug, Deserialize)]
pub enum Expectation {
    Widget(String),
    NoWidget(String),
    Focused(String),
    Text(String),
    NoText(String),
    Heard(String),
    NotHeard(String),
    Equals(String, String, Value),
    Above(String, String, f64),
    Below(String, String, f64),
}

impl Expectation {
    pub fn check(&self, session: &Session<impl Game>) -> Result<(), Problem> {
        let (map, shows) = (session.ui.map(), |wanted: &str| session.texts().any(|text| text.contains(wanted)));
        let fail = |message: String| Err(Problem::new(message));
        match self {
            Self::Widget(id) => aim::find(map, id).map(drop),
            Self::NoWidget(id) if map.get(id).is_some() => fail(format!("the widget {id:?} is on screen")),
            Self::Focused(id) => match session.ui.focus() {
                Some(focus) if focus == id => Ok(()),
                Some(focus) => fail(format!("the focus is on {focus:?}, not on {id:?}")),
                None => fail(format!("the focus is nowhere, not on {id:?}")),
            },
            Self::Text(text) if !shows(text) => {
                let seen: Vec<_> =
                    session.texts().filter(|text| !text.is_empty()).take(24).map(|text| head(text, 40)).collect();
                Err(Problem::new(format!("the text {text:?} is not on screen"))
                    .help(format!("the screen says {seen:?}")))
            }
            Self::NoText(text) if shows(text) => fail(format!("the text {text:?} is on screen")),
            Self::Heard(bus) if !session.sounded.contains(bus) => {
                Err(Problem::new(format!("no sound has begun on the bus {bus:?} since the last input"))
                    .help(format!("the buses that have sounded are {:?}", session.sounded)))
            }
            Self::NotHeard(bus) if session.sounded.contains(bus) => {
                fail(format!("a sound has begun on the bus {bus:?} since the last input"))
            }
            Self::NoWidget(_) | Self::Text(_) | Self::NoText(_) | Self::Heard(_) | Self::NotHeard(_) => Ok(()),
            Self::Equals(topic, path, wanted) => {
                field(session.game, topic, path, &wanted.to_string(), |found| same(found, wanted))
            }
            Self::Above(topic, path, least) => field(session.game, topic, path, &format!("above {least}"), |found| {
                found.as_f64().is_some_and(|found| found > *least)
            }),
            Self::Below(topic, path, most) => field(session.game, topic, path, &format!("below {most}"), |found| {
                found.as_f64().is_some_and(|found| found < *most)
            }),
        }
    }
}

fn field(
    game: &impl Game,
    topic: &str,
    path: &str,
    wanted: &str,
    holds: impl Fn(&Value) -> bool,
) -> Result<(), Problem> {
    let state = game.state_json(topic).ok_or_else(|| {
        Problem::new(format!("the state topic {topic:?} has no value"))
            .help("`keel run --json` prints each one that has")
    })?;
    let mut found = &state;
    for step in path.split('.').filter(|step| !step.is_empty()) {
        let part = step.parse::<usize>().ok().and_then(|index| found.get(index)).or_else(|| found.get(step));
        found = part.ok_or_else(|| {
            let help = match found {
                Value::Object(fields) => did_you_mean(step, fields.keys()),
                other => format!("what would hold it is {}", head(&other.to_string(), 200)),
            };
            Problem::new(format!("{topic:?} has no `{step}` in `{path}`")).help(help)
        })?;
    }
    let what = if path.is_empty() { format!("{topic:?}") } else { format!("`{path}` of {topic:?}") };
    if holds(found) {
        Ok(())
    } else {
        Err(Problem::new(format!("{what} is {}, not {wanted}", head(&found.to_string(), 200))))
    }
}

/// Fractions are compared as `f32`, which is how most state holds them, so that 0.1 equals 0.1.
fn same(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64().map(|a| a as f32) == b.as_f64().map(|b| b as f32)
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => found == wanted,
    }
}
