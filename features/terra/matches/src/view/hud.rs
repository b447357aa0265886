//! A match during play: the strip with its score and clock, its banners, the relay's light, and their sounds.

use crate::{
    content::{Look, Rules},
    link::{Fallen, Period, Race, Relay, Scoreline},
    widget::{BANNER, STRIP},
};
use keel_contracts::{
    glam::vec3,
    prelude::*,
    text::clock,
    topics::{
        canvas::{Canvas, Color, Font, Shape},
        scene::{Batch, Instance, Material},
        ui::{Align, Anchor, Fill, Node, Screen},
    },
};
use terra_contracts::{Body, Cutaway, Me, slots};

const SIZE: [f32; 2] = [330.0, 92.0];
/// The strip keeps under the heading tape.
const TOP: f32 = 24.0;
const CLOCK_WIDTH: f32 = 70.0;
const PLATE_HEIGHT: f32 = 40.0;
/// How long before the end each second is sounded.
const LAST_SECONDS: u32 = 5;
/// Over the HUD, and under every menu.
const BANNER_LAYER: i32 = -5;
const BANNER_MARGIN: f32 = 170.0;

pub fn draw(scoreline: &Scoreline, before: Option<&Scoreline>, is_covered: bool, frame: &Frame, stage: &mut Stage) {
    let Some(me) = stage.get::<Me>().filter(|_| stage.claimants::<Cutaway>().is_empty()) else { return };
    let side = stage.row::<Body>(me.body).map_or(0, |body| usize::from(body.team.0).min(1));
    if let Some(race) = &scoreline.race {
        // Until then, the area's name has its place.
        if matches!(scoreline.period, Period::Playing | Period::Over) {
            stage.show(Fill::new(slots::TOP, strip(scoreline, race, side, stage)));
        }
        light(race, frame, stage);
        before.into_iter().for_each(|before| sound(before, scoreline, side, stage));
    }
    let is_covered = is_covered || me.body == Entity::NONE;
    if let Some((title, text)) = banner(scoreline, side, stage.row(me.body), stage.content()).filter(|_| !is_covered) {
        let lines = [Node::label(title).style("heading").id(BANNER), Node::label(text).style("small")];
        let panel = Node::panel(lines).align(Align::Center).gap(2.0).padding(12.0);
        stage.show(
            Screen::new("matches.notice", panel).anchor(Anchor::Bottom).margin(BANNER_MARGIN).layer(BANNER_LAYER),
        );
    }
}

fn banner(scoreline: &Scoreline, side: usize, fallen: Option<Fallen>, rules: &Rules) -> Option<(String, String)> {
    let (seconds, team) = (scoreline.seconds_left, &rules.arena.sides[side].name);
    Some(match (scoreline.period, &scoreline.race) {
        (Period::Waiting, Some(_)) => {
            ("Waiting for players".to_owned(), "Bots take any places that stay empty".to_owned())
        }
        (Period::Countdown, Some(Race { limit, .. })) => (
            format!("Starting in {seconds}"),
            format!("You fight for {team}. Kills and the relay score: first to {limit}"),
        ),
        (Period::Over, _) => ("Match over".to_owned(), "Results and Continue are in the menu".to_owned()),
        _ => {
            let Fallen { by, seconds_left } = fallen?;
            (format!("Back in {seconds_left}"), by.map_or("You fell".to_owned(), |by| format!("Killed by {by}")))
        }
    })
}

/// The player's own team is at the left.
fn strip(scoreline: &Scoreline, race: &Race, mine: usize, stage: &Stage) -> Node {
    let (sides, colors) = (&stage.content::<Rules>().arena.sides, &stage.content::<Look>().colors);
    let (middle, width) = (SIZE[0] / 2.0, (SIZE[0] - CLOCK_WIDTH) / 2.0 - 3.0);
    let plate = |x: f32, y: f32, size| Shape::rect([x, TOP + y], size).rounded(3.0).color(colors.panel);
    let text = |text: String, x: f32, y: f32, size| Shape::text(text, [x, TOP + y], size).font(Font::Bold);
    let mut canvas = Canvas::new(SIZE);
    for (side, x) in [(mine, 0.0), (1 - mine, SIZE[0] - width)] {
        let (color, share) = (sides[side].color, (race.scores[side] as f32 / race.limit as f32).min(1.0));
        let bar = |share: f32| Shape::rect([x + 8.0, TOP + 30.0], [(width - 16.0) * share, 4.0]);
        canvas.shapes.extend([
            plate(x, 0.0, [width, PLATE_HEIGHT]),
            text(sides[side].name.to_uppercase(), x + 8.0, 17.0, 12.0).color(color),
            text(race.scores[side].to_string(), x + width - 8.0, 16.0, 19.0).align(Align::End).color(colors.text),
            bar(1.0).color(color.fade(0.22)),
            bar(share).color(color),
        ]);
    }
    let clock = if scoreline.period == Period::Over { "END".to_owned() } else { clock(scoreline.seconds_left) };
    canvas.add(plate(middle - CLOCK_WIDTH / 2.0, 0.0, [CLOCK_WIDTH, PLATE_HEIGHT]));
    canvas.add(text(clock, middle, 20.0, 21.0).align(Align::Center).color(colors.text));
    let (status, color, share) = match race.relay {
        Relay::Resting { seconds_left } => (format!("RELAY OPENS IN {seconds_left}"), colors.muted, 0),
        Relay::Open => ("RELAY OPEN".to_owned(), colors.gold, 0),
        Relay::Contested => ("RELAY CONTESTED".to_owned(), colors.bad, 0),
        Relay::Held { side, percent } => {
            let side = &sides[usize::from(side).min(1)];
            (format!("{} TAKING RELAY", side.name.to_uppercase()), side.color, percent)
        }
    };
    if scoreline.period == Period::Playing {
        let (x, y, size) = (middle - 95.0, PLATE_HEIGHT + 3.0, [190.0, 21.0]);
        let progress = plate(x, y, [size[0] * f32::from(share) / 100.0, size[1]]).color(color.fade(0.3));
        let status = text(status, middle, y + size[1] / 2.0, 12.0).align(Align::Center).color(color);
        canvas.shapes.extend([plate(x, y, size), progress, status]);
    }
    Node::canvas(canvas).id(STRIP)
}

fn light(race: &Race, frame: &Frame, stage: &mut Stage) {
    let (look, sides) = (stage.content::<Look>(), &stage.content::<Rules>().arena.sides);
    let color = match race.relay {
        Relay::Resting { .. } => return,
        Relay::Open => look.colors.gold,
        Relay::Contested => look.colors.bad,
        Relay::Held { side, .. } => sides[usize::from(side).min(1)].color,
    };
    let ring = Instance::at(race.relay_at).scale(vec3(race.relay_radius_m, 1.0, race.relay_radius_m)).tint(color);
    stage.show(Batch::one(&look.ring.kept(frame), ring).material(Material::additive(Color::WHITE, 1.2)));
}

fn sound(before: &Scoreline, now: &Scoreline, side: usize, stage: &mut Stage) {
    let (cues, Some((was, is))) = (&stage.content::<Look>().cues, before.race.as_ref().zip(now.race.as_ref())) else {
        return;
    };
    let (is_playing, is_resting) =
        (now.period == Period::Playing, |race: &Race| matches!(race.relay, Relay::Resting { .. }));
    let is_counting = now.period == Period::Countdown || is_playing && now.seconds_left <= LAST_SECONDS;
    let changes = [
        (is_counting && now.seconds_left != before.seconds_left, &cues.count),
        (is_playing && before.period == Period::Countdown, &cues.begin),
        (is_resting(was) && !is_resting(is), &cues.relay_open),
        (is.captures[side] > was.captures[side], &cues.captured),
        (is.captures[1 - side] > was.captures[1 - side], &cues.conceded),
    ];
    changes.into_iter().filter(|(has_changed, _)| *has_changed).for_each(|(_, cue)| stage.show(cue.clone()));
}
