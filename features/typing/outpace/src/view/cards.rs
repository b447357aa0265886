//! The title, the pause and the end, and the menu under each.

use super::{Picture, glint};
use crate::{
    chase::Chase,
    content::{Look, Rules},
    game::{Game, Scene},
    menu,
    report::Outcome,
    run::Run,
};
use keel_contracts::{
    text::{figures, shorten},
    topics::{
        canvas::{Align, Font, Shape},
        ui::{self, Anchor, Node, Screen},
    },
};
use stock_contracts::menu::hints;
use typing_contracts::run::Dropped;

/// The most characters that fit across a card, in its small text.
const NOTE_CHARS: usize = 84;

pub fn title(game: &Game, rules: &Rules, picture: &mut Picture) {
    let look = picture.look;
    picture.centre("OUTPACE", 127.0, 118.0, Font::Bold, look.night.fade(0.3));
    picture.add(Shape::text("OUTPACE", [640.0, 122.0], 118.0).font(Font::Bold).align(Align::Center).color(look.ink));
    picture.centre("Type to fly. The night follows at your own pace.", 205.0, 23.0, Font::Regular, look.ink);

    let pace = game
        .usual_wpm
        .map_or("A short warm-up finds your pace".to_owned(), |wpm| format!("Your usual pace is {wpm:.0} WPM"));
    let best =
        format!("   ·   Best {}, with {}", figures(game.best.score), count(game.best.skies.into(), "sky", "skies"));
    picture.add(Shape::rect([190.0, 424.0], [900.0, 134.0]).rounded(18.0).color(look.line.panel.fade(0.85)));
    picture.centre(pace + if game.best.score > 0 { &best } else { "" }, 530.0, 18.0, Font::Bold, look.gold);
    let lights =
        format!("{}, {}", count(rules.skies.into(), "sky", "skies"), count(rules.lights.into(), "light", "lights"));
    let lessons = [
        ("Right keys fly", "Wrong ones bring the night closer"),
        (&lights, "Each catch puts a light out"),
        ("Lit words help", "Type them cleanly to gain ground"),
    ];
    for (x, (heading, text)) in [350.0, 640.0, 930.0].into_iter().zip(lessons) {
        picture.write(heading, [x, 458.0], 20.0, Font::Bold, Align::Center, look.ink);
        picture.write(text, [x, 486.0], 16.0, Font::Regular, Align::Center, look.muted);
    }
}

pub fn pause(picture: &mut Picture) {
    let look = picture.look;
    picture.add(picture.band(picture.top - 1.0, picture.bottom + 1.0).color(look.night.fade(0.7)));
    picture.centre("Paused", 440.0, 60.0, Font::Bold, look.ink);
    picture.centre("The night and the clock wait for your next key.", 500.0, 20.0, Font::Regular, look.muted);
}

pub fn ending(run: &Run, outcome: &Outcome, game: &Game, rules: &Rules, picture: &mut Picture) {
    let (look, tally) = (picture.look, run.line.tally());
    let card = Shape::rect([240.0, 56.0], [800.0, 492.0]).rounded(24.0);
    picture.add(card.clone().color(look.line.panel));
    picture.add(card.stroke(1.5).color(look.gold.fade(0.3)));
    let mut totals = vec![
        (format!("{:.0}", tally.wpm()), "WPM"),
        (format!("{:.0}%", (tally.accuracy() * 100.0).floor()), "accurate"),
    ];
    let (heading, verdict) = match &run.chase {
        None => {
            let first = Chase::new(game.usual_wpm.unwrap_or_default(), rules).night_wpm();
            let lines = [
                "From now on the night takes its pace from your last ten rounds.",
                "To go further, type better than you usually do.",
            ];
            for (y, line) in [336.0, 368.0].into_iter().zip(lines) {
                picture.centre(line, y, 19.0, Font::Regular, look.ink);
            }
            ("Warmed up", format!("The night will start at {first:.0} WPM"))
        }
        Some(chase) => {
            totals.insert(0, (format!("{}/{}", chase.cleared(), chase.skies()), "skies"));
            totals.push((figures(chase.score(rules)), "points"));
            skies(run, chase, picture);
            let best = if outcome.is_best {
                "A new best".to_owned()
            } else {
                format!("Your best is {}", figures(game.best.score))
            };
            (if chase.is_won() { "You reached the morning" } else { "Night fell" }, best)
        }
    };
    picture.centre(heading, 108.0, 44.0, Font::Bold, look.ink);
    picture.centre(verdict, 153.0, 19.0, Font::Bold, look.gold);
    let middle = (totals.len() - 1) as f32 / 2.0;
    for (nth, (value, name)) in totals.into_iter().enumerate() {
        let x = 640.0 + (nth as f32 - middle) * 180.0;
        picture.write(value, [x, 214.0], 44.0, Font::Bold, Align::Center, look.ink);
        picture.write(name, [x, 252.0], 16.0, Font::Regular, Align::Center, look.muted);
    }
    let mut trouble =
        run.line.trouble_words(run.chase.as_ref().map_or(tally.wpm(), |chase| chase.usual_wpm), rules.slow_slack);
    trouble.truncate(7);
    if !trouble.is_empty() {
        picture.centre(format!("Missed or slow:  {}", trouble.join(", ")), 472.0, 17.0, Font::Regular, look.muted);
    }
    picture.centre(shorten(&earnings(outcome), NOTE_CHARS), 510.0, 17.0, Font::Regular, look.line.marked);
}

/// A bar of the player's pace for each sky, against a mark of the night's.
fn skies(run: &Run, chase: &Chase, picture: &mut Picture) {
    let (look, floor, pitch) = (picture.look, 410.0, 660.0 / chase.skies() as f32);
    let paces = run.timeline.iter().flat_map(|stretch| [stretch.tally.wpm(), stretch.asked_wpm.unwrap_or(0.0)]);
    let scale = 96.0 / paces.fold(1.0, f32::max);
    picture.write("Bars: your WPM    Lines: the night's", [970.0, 286.0], 13.0, Font::Regular, Align::End, look.muted);
    for nth in 0..chase.skies() {
        let (x, half) = (310.0 + (nth as f32 + 0.5) * pitch, 0.33 * pitch);
        let mark = glint([x, floor + 20.0], 9.0);
        picture.add(if nth < chase.cleared() {
            mark.color(look.gold)
        } else {
            mark.stroke(1.0).color(look.muted.fade(0.5))
        });
        picture.add(Shape::line([x - half, floor], [x + half, floor], 2.0).color(look.muted.fade(0.3)));
        let Some(stretch) = run.timeline.get(nth) else { continue };
        let (tall, [_, middle, horizon]) = (stretch.tally.wpm() * scale, look.sky(nth).air);
        picture.add(Shape::rect([x - half, floor - tall], [2.0 * half, tall]).rounded(4.0).vertical(horizon, middle));
        let night = floor - stretch.asked_wpm.unwrap_or(0.0) * scale;
        picture.add(Shape::line([x - half - 4.0, night], [x + half + 4.0, night], 3.0).color(look.rim));
        if tall > 24.0 {
            let wpm = format!("{:.0}", stretch.tally.wpm());
            picture.write(wpm, [x, floor - 12.0], 14.0, Font::Bold, Align::Center, look.night);
        }
    }
}

fn earnings(outcome: &Outcome) -> String {
    match &outcome.answer {
        None => "There is no profile here, so only the best score is kept.".to_owned(),
        Some(Err(Dropped::Implausible(why))) => format!("Not counted: {why}"),
        Some(Err(Dropped::Unsaved(why))) => format!("Not saved: {why}"),
        Some(Ok(receipt)) => {
            let mut parts = vec![format!("+{} XP", figures(receipt.xp.iter().map(|(_, xp)| xp).sum()))];
            parts.extend(receipt.new_level.map(|level| format!("Level {level}")));
            parts.extend(match &receipt.badges[..] {
                [] => None,
                [badge] => Some(format!("Badge: {badge}")),
                [first, second] => Some(format!("Badges: {first}, {second}")),
                badges => Some(format!("{} badges", badges.len())),
            });
            parts.join("   ·   ")
        }
    }
}

fn count(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn menu(game: &Game, look: &Look, ui_scale: f32) -> Option<Screen> {
    let (name, back) = match game.scene {
        Scene::Flying(_) => return None,
        _ if game.is_covered => return None,
        Scene::Title => ("title", None),
        Scene::Paused(_) => ("paused", Some("Resume")),
        Scene::Over(..) => ("over", Some("Title")),
    };
    let buttons = game.entries().into_iter().enumerate().map(|(nth, entry)| {
        let (id, label) = entry.widget();
        let button = Node::button(id, label).color(look.gold).width(136.0);
        if nth == 0 { button.style("primary").autofocus() } else { button }
    });
    let mut keys = vec![(&["←", "→"][..], "Choose"), (&["Enter", "A"], "Go")];
    keys.extend(back.map(|back| (&["Esc", "B"][..], back)));
    // A screen inside another world stops short of the window's foot, and that world shows the keys.
    let (hints, top, height) = if game.has_window { (Some(hints(&keys)), 140.0, 88.0) } else { (None, 184.0, 44.0) };
    // A larger interface grows downward, away from the cards, which do not grow with it.
    let margin = (top / ui_scale - height).max(6.0);
    let rows = Node::column([Node::row(buttons)]).with(hints).align(ui::Align::Center).gap(14.0);
    let screen = Screen::new(format!("{}{name}", menu::SCREEN), rows).anchor(Anchor::Bottom).margin(margin).modal();
    Some(if back.is_some() { screen.closable() } else { screen })
}
