//! Plays a script's steps into the same door that real input uses.

use super::{Script, Step, aim, control};
use crate::{Game, devices::Input, session::Session, ui::Role};
use egui::{Pos2, pos2, vec2};
use keel_contracts::{
    Problem,
    topics::input::{Control, Key, MouseButton},
};
use std::collections::VecDeque;

const LEFT: Control = Control::Mouse(MouseButton::Left);

/// A part of a step.
enum Beat {
    Press(Control, bool),
    Type(Key, char),
    Send(Input),
    Wait(u64),
}

pub struct Runner {
    script: Script,
    /// The first step that has not started.
    next: usize,
    beats: VecDeque<Beat>,
    /// How many ticks the next step, an `Until`, has waited; or how many presses a `Walk` has taken.
    waited: u64,
    /// The pad that was plugged in last.
    pad: u8,
    /// Whether there is input that no tick has heard.
    unheard: bool,
}

impl Runner {
    pub fn new(script: &Script) -> Self {
        Self { script: script.clone(), next: 0, beats: VecDeque::new(), waited: 0, pad: 0, unheard: false }
    }

    /// Runs steps until one needs a tick to pass, and says whether the script has ended. Call it before each tick.
    pub fn advance(&mut self, session: &mut Session<impl Game>) -> Result<bool, Problem> {
        self.unheard = false;
        session.devices.sub_tick = 0.0;
        loop {
            while let Some(beat) = self.beats.pop_front() {
                match beat {
                    Beat::Wait(0) => {}
                    Beat::Wait(ticks) => {
                        self.beats.push_front(Beat::Wait(ticks - 1));
                        return Ok(false);
                    }
                    Beat::Press(control, down) => self.press(control, down, session),
                    Beat::Type(key, letter) => {
                        self.send(Input::KeyDown { key, label: None, text: Some(letter.into()) }, session)
                    }
                    Beat::Send(input) => self.send(input, session),
                }
            }
            let Some((step, place)) = self.script.0.get(self.next).cloned() else { return Ok(!self.unheard) };
            let ticks = session.outcome.ticks;
            let at_step = |problem: Problem| {
                Problem { message: format!("{} (at tick {ticks})", problem.message), ..problem }.at(place.location())
            };
            // Before its first tick, a game may have shown nothing.
            if ticks == 0 && step.looks() || !self.start(step, session).map_err(at_step)? {
                return Ok(false);
            }
            (self.next, self.waited) = (self.next + 1, 0);
        }
    }

    /// Fails if the run stopped short of a step that would have checked or saved something.
    pub fn finish(&self, ticks: u64) -> Result<(), Problem> {
        match self.script.0[self.next..]
            .iter()
            .find(|(step, _)| matches!(step, Step::Expect(_) | Step::Until(..) | Step::Screenshot(_)))
        {
            Some((_, place)) => Err(place
                .problem(format!("the game ended at tick {ticks}, before this step"))
                .help("give it more ticks, or leave out `--ticks`")),
            None => Ok(()),
        }
    }

    fn send(&mut self, input: Input, session: &mut Session<impl Game>) {
        if let Input::Axis { pad, .. } | Input::Button { pad, control: Control::Pad(_), .. } = input {
            session.input(plug(pad));
        }
        session.input(input);
        self.unheard = true;
    }

    fn press(&mut self, control: Control, down: bool, session: &mut Session<impl Game>) {
        let input = match control {
            Control::Key(key) if down => Input::KeyDown {
                key,
                label: None,
                text: key.us_char(session.devices.modifiers().shift).map(String::from),
            },
            _ => Input::Button { pad: if control.is_pad() { self.pad } else { 0 }, control, down },
        };
        self.send(input, session);
    }

    /// Turns a step into beats, and says whether it could start in this tick.
    fn start(&mut self, step: Step, session: &mut Session<impl Game>) -> Result<bool, Problem> {
        let pixels_per_point = session.ui.pixels_per_point();
        let point = |at: Pos2| Beat::Send(Input::PointerAt(Some(at * pixels_per_point)));
        let click = |at: Pos2| vec![point(at), Beat::Press(LEFT, true), Beat::Press(LEFT, false)];
        let then_wait = |beats: Vec<Beat>| beats.into_iter().chain([Beat::Wait(1)]).collect();
        let send = |input| vec![Beat::Send(input)];
        if !matches!(step, Step::Wait(_) | Step::Screenshot(_) | Step::Expect(_) | Step::Until(..)) {
            session.sounded.clear();
        }
        let beats: Vec<Beat> = match step {
            Step::Down(name) => vec![Beat::Press(control(&name)?, true)],
            Step::Up(name) => vec![Beat::Press(control(&name)?, false)],
            Step::Tap(name) => {
                let control = control(&name)?;
                vec![Beat::Press(control, true), Beat::Wait(1), Beat::Press(control, false), Beat::Wait(1)]
            }
            Step::Type(text) => text.chars().flat_map(keystroke).collect(),
            Step::Compose(_) | Step::Commit(_)
                if session.devices.text_entry.is_none() && session.ui.editing().is_none() =>
            {
                let help = "one is on while a view shows `TextEntry`, or a field has the focus";
                return Err(Problem::new("no input method is on").help(help));
            }
            Step::Compose(text) => then_wait(send(Input::Composing(text))),
            Step::Commit(text) => then_wait(send(Input::Text(text))),
            Step::Wait(ticks) => vec![Beat::Wait(ticks)],
            Step::Click(id) => {
                let target = aim::reach(&mut session.ui, &id)?;
                then_wait(click(aim::press_point(session.ui.map(), &target)?))
            }
            Step::Hover(id) => {
                let at = aim::reach(&mut session.ui, &id)?.rect.center();
                vec![point(at + vec2(0.5, 0.0)), point(at), Beat::Wait(1)]
            }
            Step::Walk(id) => {
                let Some(button) = aim::way_to(&session.ui, &id, self.waited)? else { return Ok(true) };
                // A press at a time, since a screen may change with its focus. The rest of this tick is its wait.
                self.press(button, true, session);
                self.beats.extend([Beat::Press(button, false), Beat::Wait(1)]);
                self.waited += 1;
                return Ok(false);
            }
            Step::Drag(from, to) => {
                let source = aim::reach(&mut session.ui, &from)?;
                if source.drags.is_none() {
                    return Err(
                        Problem::new(format!("{from:?} cannot be dragged")).help("give its node `.drags(kind)`")
                    );
                }
                let at = aim::press_point(session.ui.map(), &source)?;
                for at in [at, at + vec2(16.0, 16.0)] {
                    session.input(Input::PointerAt(Some(at * pixels_per_point)));
                    self.press(LEFT, true, session);
                }
                then_wait(vec![point(aim::reach(&mut session.ui, &to)?.rect.center()), Beat::Press(LEFT, false)])
            }
            Step::Slide(id, value) => {
                let target = aim::reach(&mut session.ui, &id)?;
                let at = aim::press_point(session.ui.map(), &target)?;
                match target.role {
                    Role::Slider { scale, .. } if (scale.min..=scale.max).contains(&value) => {
                        then_wait(click(pos2(scale.x_of(value), at.y)))
                    }
                    Role::Slider { scale, .. } => {
                        return Err(Problem::new(format!("{id:?} goes from {} to {}", scale.min, scale.max)));
                    }
                    _ => return Err(Problem::new(format!("{id:?} is not a slider"))),
                }
            }
            Step::Select(id, index) => {
                let target = aim::reach(&mut session.ui, &id)?;
                let next = aim::press_point(session.ui.map(), &target)?;
                then_wait(match target.role {
                    Role::Tabs { tabs, .. } if (index as usize) < tabs.len() => click(tabs[index as usize].center()),
                    Role::Choice { count, selected, .. } if index < count => {
                        (0..(index + count - selected) % count).flat_map(|_| click(next)).collect()
                    }
                    Role::Tabs { .. } | Role::Choice { .. } => {
                        return Err(Problem::new(format!("{id:?} has no option {index}")).help("options count from 0"));
                    }
                    _ => return Err(Problem::new(format!("{id:?} is neither a choice nor tabs"))),
                })
            }
            Step::MoveTo(x, y) => send(Input::PointerAt(Some(pos2(x, y)))),
            Step::Look(x, y) => send(Input::Motion(vec2(x, y))),
            Step::Wheel(notches) => send(Input::Wheel(vec2(0.0, notches))),
            Step::Axis(axis, value) => send(Input::Axis { pad: self.pad, axis, value }),
            Step::Plug(pad) => {
                self.pad = pad;
                send(plug(pad))
            }
            Step::Pull(pad) => send(Input::Pull { pad }),
            Step::Focus(focused) => send(Input::Focus(focused)),
            Step::Resize(width, height) => {
                session.resize([width, height]);
                vec![Beat::Wait(1)]
            }
            Step::Screenshot(path) => return session.screenshot(&path).map(|()| true),
            Step::Expect(expectation) => return expectation.check(session).map(|()| true),
            Step::Until(expectation, ticks) => {
                self.waited += 1;
                return expectation
                    .check(session)
                    .map(|()| true)
                    .or_else(|problem| if self.waited > ticks { Err(problem) } else { Ok(false) });
            }
        };
        self.beats.extend(beats);
        Ok(true)
    }
}

impl Step {
    /// Whether it depends on what the game shows or holds.
    fn looks(&self) -> bool {
        use Step::*;
        matches!(
            self,
            Compose(_)
                | Commit(_)
                | Click(_)
                | Hover(_)
                | Walk(_)
                | Drag(..)
                | Slide(..)
                | Select(..)
                | Screenshot(_)
                | Expect(_)
        )
    }
}

fn plug(pad: u8) -> Input {
    Input::Plug { pad, name: "Scripted pad".to_owned() }
}

/// Presses the key that types `letter` on a US keyboard, or with none, sends it as an input method would.
fn keystroke(letter: char) -> Vec<Beat> {
    let key = match letter {
        '\n' => Some(Key::Enter),
        '\t' => Some(Key::Tab),
        _ => Key::ALL.iter().copied().find(|key| [false, true].map(|shift| key.us_char(shift)).contains(&Some(letter))),
    };
    match key {
        Some(key) => vec![Beat::Type(key, letter), Beat::Press(Control::Key(key), false), Beat::Wait(1)],
        None => vec![Beat::Send(Input::Text(letter.into())), Beat::Wait(1)],
    }
}
