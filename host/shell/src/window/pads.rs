//! Gamepads, through gilrs.

use crate::devices::Input;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use keel_contracts::topics::input::{Control, PadAxis, PadButton};

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// By pad number.
    slots: [Option<GamepadId>; 8],
    inputs: Vec<Input>,
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new()
            .map_err(|error| log::info!("gamepads are unavailable ({error}); the keyboard still works"))
            .ok();
        let present: Vec<_> =
            gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, pad)| (id, pad.name().to_owned())).collect();
        if gilrs.is_some() && present.is_empty() {
            log::info!("no gamepad; plug one in at any time");
        }
        let mut pads = Self { gilrs, slots: [None; 8], inputs: Vec::new() };
        present.into_iter().for_each(|(id, name)| pads.plug(id, name));
        pads
    }

    fn plug(&mut self, id: GamepadId, name: String) {
        if let Some(pad) = self.slots.iter().position(Option::is_none).filter(|_| !self.slots.contains(&Some(id))) {
            self.slots[pad] = Some(id);
            self.inputs.push(Input::Plug { pad: pad as u8, name });
        }
    }

    /// What has happened since the last call. Without the focus, only plugging and pulling count.
    pub fn poll(&mut self, focused: bool) -> Vec<Input> {
        while let Some(gilrs) = &mut self.gilrs
            && let Some(gilrs::Event { id, event, .. }) = gilrs.next_event()
        {
            match (event, self.slots.iter().position(|slot| *slot == Some(id))) {
                (EventType::Connected, _) => {
                    let name = gilrs.gamepad(id).name().to_owned();
                    self.plug(id, name);
                }
                (EventType::Disconnected, Some(pad)) => {
                    self.slots[pad] = None;
                    self.inputs.push(Input::Pull { pad: pad as u8 });
                }
                (event, Some(pad)) if focused => self.inputs.extend(translate(event, pad as u8)),
                _ => {}
            }
        }
        std::mem::take(&mut self.inputs)
    }
}

fn translate(event: EventType, pad: u8) -> Option<Input> {
    let (axis, value) = match event {
        EventType::ButtonPressed(pressed, _) | EventType::ButtonReleased(pressed, _) => {
            let down = matches!(event, EventType::ButtonPressed(..));
            return Some(Input::Button { pad, control: Control::Pad(button(pressed)?), down });
        }
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => (PadAxis::LeftTrigger, value),
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => (PadAxis::RightTrigger, value),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => (PadAxis::LeftX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => (PadAxis::LeftY, value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => (PadAxis::RightX, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => (PadAxis::RightY, value),
        _ => return None,
    };
    Some(Input::Axis { pad, axis, value })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Mode,
        Button::DPadUp => PadButton::DPadUp,
        Button::DPadDown => PadButton::DPadDown,
        Button::DPadLeft => PadButton::DPadLeft,
        Button::DPadRight => PadButton::DPadRight,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}
