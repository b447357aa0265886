//! How a race went, as the server has it, and the offer of another.

use super::{
    art::{self, bold},
    lobby,
};
use crate::{
    client::{Client, Heat},
    content::Palette,
    link::Word,
    race::{Fate, Race, Racer},
    widget,
};
use keel_contracts::{
    Rng,
    topics::{
        canvas::{Align, Canvas, Shape},
        ui::{Node, Screen},
    },
};
use std::f32::consts::FRAC_PI_2;

/// By now the podium has risen, and the confetti has fallen.
pub const SETTLED_SECONDS: f32 = 4.0;
const RISE_SECONDS: f32 = 0.7;
const PODIUM: [f32; 2] = [360.0, 330.0];

pub fn screen(client: &Client, heat: &Heat, palette: &Palette, decided_seconds: f32) -> Screen {
    let (race, me) = (&heat.race, heat.race.racer(heat.me));
    let title = Node::column([
        Node::caption(&race.format.title()),
        Node::label(me.map(|me| verdict(race, me)).unwrap_or_default()).style("title"),
    ]);
    let rows = race.standings().into_iter().map(|(lane, racer)| row(heat, lane, racer, palette));
    let table = Node::column(rows).gap(5.0).fill();
    let body = Node::row([Node::canvas(podium(race, palette, decided_seconds)), table]).gap(22.0).align(Align::Start);

    let word = client.word.as_ref();
    let note = match me.map(|me| me.fate) {
        Some(Fate::Refused(why)) => Node::label(format!("Your run was not counted. {why}")).style("warning"),
        _ => Node::label(word.map(lobby::outlook).unwrap_or_default()).style("muted"),
    };
    // The host may have chosen another race, which is what Rematch would agree to.
    let again = match client.format() {
        _ if word.is_some_and(Word::is_ready) => "Cancel the rematch".to_owned(),
        next if next != race.format => format!("Ready for {}", next.title()),
        _ => "Rematch".to_owned(),
    };
    let buttons = [
        Node::button(widget::REMATCH, again)
            .style("primary")
            .autofocus()
            .enabled(race.is_decided && client.is_judged(client.format())),
        Node::button(if race.is_decided { widget::BACK } else { widget::WAIT }, "Back to the room"),
        Node::button(widget::LEAVE, "Leave the room").style("ghost"),
    ];
    let buttons =
        Node::row(buttons.map(|button| Node { disabled: button.disabled || !heat.is_armed(), ..button.fill() }));
    let panel = Node::panel([title.gap(0.0), body, note, buttons]).width(1100.0).gap(12.0);
    let screen = Screen::new(widget::RESULTS, panel);
    if heat.is_armed() { screen.modal().closable() } else { screen }
}

fn verdict(race: &Race, me: &Racer) -> String {
    match (me.fate, earned_place(race, me)) {
        _ if race.is_winner(me) => "You win".to_owned(),
        (_, Some(place)) => format!("You came {}", art::ordinal(place)),
        _ if race.is_decided && me.verified().is_some() => "You did not score".to_owned(),
        (Fate::Finished(_), _) => "Waiting for the others".to_owned(),
        (Fate::Running | Fate::Judging, _) => "The server is replaying your run".to_owned(),
        _ => "You did not finish".to_owned(),
    }
}

/// Nobody stands on the podium for typing nothing.
fn earned_place(race: &Race, racer: &Racer) -> Option<usize> {
    race.place(racer).filter(|_| race.is_decided && racer.mark().score > 0)
}

fn row(heat: &Heat, lane: usize, racer: &Racer, palette: &Palette) -> Node {
    let (race, mark) = (&heat.race, racer.mark());
    let place = earned_place(race, racer).map_or("-".to_owned(), art::ordinal);
    let (state, style) = match racer.fate {
        Fate::Running => ("Racing", "muted"),
        Fate::Judging => ("Replaying", "muted"),
        Fate::Finished(_) => ("Verified", "success"),
        Fate::Refused(_) => ("Refused", "danger"),
        Fate::Retired => ("Retired", "warning"),
        Fate::TimedOut => ("Timed out", "warning"),
    };
    let is_counted = racer.is_open() || racer.verified().is_some();
    let figure = |text: String, width| Node::label(if is_counted { &text } else { "-" }).width(width).align(Align::End);
    let name = |chars| Node::label(art::fitted(&racer.account.name, chars)).style("strong");
    let name = match racer.account.owner == heat.me {
        true => Node::row([name(16).color(palette.lane(lane)), Node::label("YOU").style("tag")]),
        false => name(20),
    };
    let cells = Node::row([
        Node::label(place).style("strong").width(38.0),
        Node::canvas(art::badge(palette.lane(lane), 0.4)),
        name.fill(),
        figure(race.format.score_text(mark), 120.0).style("strong"),
        figure(mark.accuracy_text(), 54.0).style("muted"),
        Node::label(state).style(style).width(96.0).align(Align::End),
    ]);
    Node::panel([cells.gap(8.0)]).style("inset").padding(9.0)
}

fn podium(race: &Race, palette: &Palette, seconds: f32) -> Canvas {
    let mut canvas = Canvas::new(PODIUM);
    canvas.add(Shape::rect([0.0; 2], PODIUM).rounded(10.0).vertical(palette.sky.0, palette.sky.1));
    let risen = 1.0 - (1.0 - (seconds / RISE_SECONDS).min(1.0)).powi(3);
    let standings = race.standings();
    for (nth, x) in [180.0, 68.0, 292.0].into_iter().enumerate() {
        let placed = standings.get(nth).and_then(|(lane, racer)| Some((*lane, *racer, earned_place(race, racer)?)));
        let height = 14.0 + placed.map_or(0.0, |(.., place)| (180.0 - 44.0 * place as f32) * risen);
        let (top, color) = (PODIUM[1] - 16.0 - height, placed.map_or(palette.outline, |(lane, ..)| palette.lane(lane)));
        canvas.add(Shape::rect([x - 53.0, top], [106.0, height]).rounded(4.0).vertical(color.fade(0.5), palette.panel));
        canvas.add(Shape::rect([x - 53.0, top], [106.0, 3.0]).color(color).glow(8.0));
        let Some((_, racer, place)) = placed else { continue };
        let name = bold(art::fitted(&racer.account.name, 11), [x, top - 112.0], 16.0, Align::Center, palette.text);
        canvas.shapes.extend([
            bold(place.to_string(), [x, top + 32.0], 36.0, Align::Center, palette.text).opacity(risen),
            art::ship(color, 0.35).scale([1.6; 2]).rotate(-FRAC_PI_2).at([x, top - 54.0]),
            name.clip([x - 55.0, 0.0], [110.0, PODIUM[1]]),
        ]);
    }
    if !race.is_decided {
        let open = race.racers.iter().filter(|racer| racer.is_open()).count();
        canvas.add(bold(open.to_string(), [180.0, 130.0], 72.0, Align::Center, palette.accent));
        canvas.add(bold("STILL TO COME IN", [180.0, 186.0], 15.0, Align::Center, palette.muted));
    } else if race.racers.iter().all(|racer| earned_place(race, racer).is_none()) {
        canvas.add(bold("NOBODY WON A PLACE", [180.0, 160.0], 15.0, Align::Center, palette.muted));
    }
    if race.racers.iter().any(|racer| race.is_winner(racer)) && seconds < SETTLED_SECONDS {
        canvas.add(confetti(seconds, palette));
    }
    canvas
}

fn confetti(seconds: f32, palette: &Palette) -> Shape {
    let mut rng = Rng::new(3);
    let flake = |nth| {
        let (x, y) = (rng.unit() * PODIUM[0], seconds * rng.range(130.0, 240.0) - rng.unit() * 170.0);
        let flake = Shape::rect([-4.0, -2.0], [8.0, 4.0]).color(palette.lane(nth));
        flake.rotate(seconds * rng.range(-7.0, 7.0)).at([x, y])
    };
    Shape::group((0..44).map(flake)).clip([0.0; 2], PODIUM)
}
