//! Scripts: input and expectations for tests, demos and bug reports.

mod aim;
mod expect;
mod runner;

use crate::session::MAX_SIDE;
use expect::Expectation;
use keel_contracts::{
    Problem,
    content::Place,
    did_you_mean,
    topics::input::{Control, Key, MouseButton, PadAxis, PadButton},
};
pub(crate) use runner::Runner;
use serde::Deserialize;
use std::path::PathBuf;

/// A list of steps, checked and ready to run.
///
/// ```
/// use keel_contracts::content::Place;
///
/// let place = Place::root("demo.ron", r#"[Down("KeyW"), Wait(30), Up("Keyw")]"#.to_owned()).unwrap();
/// let problem = keel_shell::Script::parse(&place).unwrap_err();
/// assert_eq!(problem.to_string(), "no key or button named \"Keyw\"\n  --> demo.ron:1:26\n  help: did you mean \"KeyW\"?");
/// ```
#[derive(Clone, Debug)]
pub struct Script(Vec<(Step, Place)>);

/// `docs/scripts.md` describes each.
#[derive(Clone, Debug, Deserialize)]
enum Step {
    Down(String),
    Up(String),
    Tap(String),
    Type(String),
    Compose(String),
    Commit(String),
    Wait(u64),
    Click(String),
    Hover(String),
    Walk(String),
    Drag(String, String),
    Slide(String, f32),
    Select(String, u32),
    MoveTo(f32, f32),
    Look(f32, f32),
    Wheel(f32),
    Axis(PadAxis, f32),
    Plug(u8),
    Pull(u8),
    Focus(bool),
    Resize(u32, u32),
    Screenshot(PathBuf),
    Expect(Expectation),
    Until(Expectation, u64),
}

impl Script {
    /// Reads a list of steps.
    pub fn parse(place: &Place) -> Result<Self, Problem> {
        if !place.text().starts_with('[') {
            return Err(place.problem("a script is a list of steps").help(r#"write `[Tap("Space"), Wait(30)]`"#));
        }
        let steps: Vec<_> = place.parse::<Vec<Step>>()?.into_iter().zip(place.items()).collect();
        for (step, place) in &steps {
            step.check().map_err(|problem| problem.at(place.location()))?;
        }
        Ok(Self(steps))
    }
}

impl Step {
    fn check(&self) -> Result<(), Problem> {
        match *self {
            Self::Down(ref name) | Self::Up(ref name) | Self::Tap(ref name) => control(name).map(drop),
            Self::Resize(width, height) if width.max(height) > MAX_SIDE => {
                Err(Problem::new("that window is too large").help(format!("keep each side to {MAX_SIDE} pixels")))
            }
            Self::MoveTo(x, y) | Self::Look(x, y) if !(x + y).is_finite() => {
                Err(Problem::new("expected finite numbers"))
            }
            Self::Slide(_, value) | Self::Wheel(value) | Self::Axis(_, value) if !value.is_finite() => {
                Err(Problem::new("expected a finite number"))
            }
            _ => Ok(()),
        }
    }
}

/// A key by winit's name for it, or a button such as `MouseLeft` or `PadSouth`.
fn control(name: &str) -> Result<Control, Problem> {
    let keys = Key::ALL.iter().map(|&key| (key.name().to_owned(), Control::Key(key)));
    let mouse = MouseButton::ALL.map(|button| (format!("Mouse{button:?}"), Control::Mouse(button)));
    let pad = PadButton::ALL.map(|button| (format!("Pad{button:?}"), Control::Pad(button)));
    let all = keys.chain(mouse).chain(pad);
    all.clone().find(|(known, _)| known == name).map(|(_, control)| control).ok_or_else(|| {
        // People write "W" and "1" for `KeyW` and `Digit1`.
        let typed = Key::ALL.iter().find(|key| key.label().eq_ignore_ascii_case(name)).map_or(name, |key| key.name());
        Problem::new(format!("no key or button named {name:?}")).help(did_you_mean(typed, all.map(|(known, _)| known)))
    })
}
