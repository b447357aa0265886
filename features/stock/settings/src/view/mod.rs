//! The page, and the buttons that open it from other menus.

mod controls;
mod dialog;

use crate::{
    options::{Bus, GameTabs, Options, VOLUMES},
    page::{Settings, Tab},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::{
        display::{Display, Quality},
        ui::{Fill, Node, Screen, Size},
    },
};
use stock_contracts::{
    Bindings,
    menu::{DISPLAY_SLOT, LAUNCHER_SLOT, PAGE_LAYER, PAUSE_SLOT, hints},
};

pub fn draw(settings: &Settings, _: &Frame, stage: &mut Stage) {
    stage.show(Fill::new(LAUNCHER_SLOT, Node::button(FROM_LAUNCHER, "Settings")).order(-100));
    stage.show(Fill::new(PAUSE_SLOT, Node::button(FROM_PAUSE, "Settings")).order(100));
    if settings.open {
        let (options, bindings) = (stage.content::<Options>(), stage.get::<Bindings>().unwrap_or_default());
        stage.show(page(settings, options, stage.settings(), &bindings));
        if let Some(dialog) = &settings.dialog {
            stage.show(dialog::screen(dialog, &bindings, stage.tick(), options));
        }
    }
}

fn page(settings: &Settings, options: &Options, own: &GameTabs, bindings: &Bindings) -> Screen {
    let display = &settings.preferences.display;
    let body = match settings.tab {
        Tab::Sound => sound(display, options),
        Tab::Display => picture(display, options),
        Tab::Controls => controls::table(bindings),
        Tab::Game(place) => {
            let empty = || Node::label("There is nothing to set here.").style("muted");
            let rows = own.tabs.get(place).map(|tab| Node::slot(&tab.slot).with([empty()]));
            Node::scroll("settings.game", [Node::space(0.0)]).with(rows)
        }
    };
    let chosen = Tab::all(own).position(|(tab, _)| tab == settings.tab).unwrap_or(0);
    let tabs = Node::tabs(TABS, Tab::all(own).map(|(_, title)| title), chosen).autofocus();
    let can_restore = settings.tab == Tab::Sound || settings.tab.restored_slot(own).is_some();
    let footer = Node::row([
        hints(&[(&["Enter", "A"], "Select"), (&["Esc", "B"], "Back")]),
        Node::spring(),
        Node::button(RESET, "Restore defaults").enabled(can_restore),
        Node::button(CLOSE, "Done").style("primary").width(120.0),
    ]);
    let panel =
        Node::panel([Node::label("Settings").style("title"), tabs, body.height(Size::Fill), Node::rule(), footer]);
    Screen::new(PAGE, panel.width(920.0).height(640.0).gap(14.0)).layer(PAGE_LAYER).modal().backdrop().closable()
}

fn sound(display: &Display, options: &Options) -> Node {
    let slider = |Bus { bus, label }: &Bus| {
        Node::slider(format!("{VOLUME}{bus}"), label, display.volume(bus), VOLUMES).step(0.05)
    };
    Node::scroll("settings.sound", [Node::space(0.0), Node::caption("Volume")]).with(options.buses.iter().map(slider))
}

fn picture(display: &Display, options: &Options) -> Node {
    let scales = options.ui_scales.iter().map(|scale| format!("{:.0}%", scale * 100.0));
    let qualities = Quality::ALL.map(|quality| format!("{quality:?}"));
    Node::scroll(
        "settings.display",
        [
            Node::space(0.0),
            Node::caption("Window"),
            Node::toggle(FULLSCREEN, "Fullscreen", display.fullscreen),
            Node::toggle(VSYNC, "Vertical sync", display.vsync)
                .tooltip("Stops tearing, at the cost of a little delay."),
            Node::choice(QUALITY, "3D quality", qualities, display.quality as usize)
                .tooltip("Auto steps down by itself when frames run slow."),
            Node::slot(DISPLAY_SLOT),
            Node::space(6.0),
            Node::caption("Comfort"),
            Node::choice(UI_SCALE, "Interface size", scales, options.nearest_scale(display.ui_scale)),
            Node::toggle(REDUCED_MOTION, "Reduced motion", display.reduced_motion)
                .tooltip("Leaves out shakes, flashes and moving backdrops."),
            Node::toggle(SUBTITLES, "Subtitles", display.subtitles),
        ],
    )
}
