//! The prompts that lie over the page.

use crate::{
    options::Options,
    page::Dialog,
    rebinding::{CLEARS, Slot, rivals},
    widget::*,
};
use keel_contracts::topics::{
    input::Control,
    ui::{Align, Node, Screen},
};
use stock_contracts::{
    Bindings, Device,
    menu::{self, dialog, hints},
};

pub fn screen(shown: &Dialog, bindings: &Bindings, tick: u64, options: &Options) -> Screen {
    match shown {
        Dialog::Capture { slot, until_tick } => {
            capture(slot, bindings, until_tick.saturating_sub(tick) as f32 / options.capture_ticks() as f32)
        }
        Dialog::Clash { slot, control } => clash(slot, *control, bindings),
        Dialog::Reset => {
            let restore = Node::button(CONFIRM, "Restore defaults").style("danger");
            let text = Node::label("Your changes to this game's controls will be lost.").style("muted");
            dialog(DIALOG, "Restore the default controls?", [text, buttons([cancel().autofocus(), restore])])
        }
    }
}

fn capture(slot: &Slot, bindings: &Bindings, time_left: f32) -> Screen {
    let request = match slot.device {
        Device::Keyboard => "Press a key or a mouse button.",
        Device::Pad => "Press a button on the gamepad, or push a stick.",
    };
    let [cancels, clears] = [menu::CONTROLS, CLEARS].map(|controls| controls.map(Control::label));
    let hints = hints(&[(&[&cancels[0], &cancels[1]], "Cancel"), (&[&clears[0], &clears[1]], "Clear")]);
    dialog(DIALOG, name(slot, bindings), [Node::label(request), Node::progress(time_left), hints]).capture(true)
}

fn clash(slot: &Slot, control: Control, bindings: &Bindings) -> Screen {
    let rivals = rivals(bindings, &slot.action, control);
    let bound = rivals.iter().flat_map(|rival| &rival.controls).find(|bound| bound.control == control);
    let new = bound.map_or_else(|| control.label(), |bound| bound.label.clone());
    let others = rivals.iter().map(|rival| rival.label.as_str()).collect::<Vec<_>>().join(" and ");
    let (verb, outcome) = match slot.bound(bindings).filter(|old| old.control != control) {
        Some(old) => ("Swap", format!("give {} to {others}", old.label)),
        None => ("Move", format!("take it from {others}")),
    };
    let text = Node::label(format!("{verb} to use it for {}, and {outcome}.", name(slot, bindings))).style("muted");
    let confirm = Node::button(CONFIRM, verb).style("primary").autofocus();
    let buttons = buttons([cancel(), Node::button(KEEP_BOTH, "Use for both"), confirm]);
    dialog(DIALOG, format!("{new} is used for {others}"), [text, buttons])
}

fn name<'a>(slot: &'a Slot, bindings: &'a Bindings) -> &'a str {
    bindings.action(&slot.action).map_or(&slot.action, |action| &action.label)
}

fn cancel() -> Node {
    Node::button(CANCEL, "Cancel")
}

fn buttons(buttons: impl IntoIterator<Item = Node>) -> Node {
    Node::row(buttons).justify(Align::End)
}
