//! The timeline, its buttons and its notices.

use super::look::{button, ink, note};
use crate::widget;
use keel_contracts::{
    TICK_HZ,
    text::clock,
    topics::{
        inspect::Timeline,
        ui::{Align, Node},
    },
};

pub fn draw(&Timeline { first, now, last, held, scratch, read_only }: &Timeline) -> [Node; 2] {
    let (rewound, has_past) = (now < last, now > first);
    let slider = Node::slider(widget::TIMELINE, "", now as f32, first as f32..=last.max(first + 1) as f32);
    let (id, label) = match (held, rewound) {
        (false, _) => (widget::PAUSE, "Pause"),
        (true, false) => (widget::PLAY, "Resume"),
        (true, true) => (widget::PLAY, "Play forward"),
    };
    let buttons = Node::row([
        button(widget::BACK_SECOND, "−1 s", "Rewind one second").width(56.0).enabled(has_past),
        button(widget::BACK, "−1 tick", "Rewind one tick").width(72.0).enabled(has_past),
        Node::card(id, [note(label).align(Align::Center)]).style("primary").padding(7.0).fill().autofocus(),
        button(widget::STEP, "+1 tick", "Run one tick").width(72.0),
        button(widget::TAKE_OVER, "Take over", "Drop the input ahead, and play from here").width(92.0).enabled(rewound),
    ]);
    // A longer readout would change the track's length under a drag.
    let seconds = now / u64::from(TICK_HZ);
    let readout = clock(seconds as u32);
    let controls = Node::column([slider.step(1.0).readout(readout), buttons.gap(6.0)]);

    let ahead_seconds = last.saturating_sub(now) as f32 / TICK_HZ as f32;
    let ahead = rewound.then(|| note(format!("{ahead_seconds:.2} s of recorded input lies ahead")).color(ink().accent));
    let notices = [
        Some(Node::row([note(format!("Tick {now}")).fill()]).with(ahead)),
        scratch.then(|| note("Writes go to a scratch copy. Your saves are untouched.").color(ink().warning)),
        read_only.then(|| note("Read only: others share this game.").color(ink().warning)),
    ];
    [controls.gap(6.0).enabled(!read_only), Node::column(notices.into_iter().flatten()).gap(2.0)]
}
