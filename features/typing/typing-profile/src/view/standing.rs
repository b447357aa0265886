//! The Pilot page: level, pace, ascension and the rank in each game.

use super::{contracts, section};
use crate::{
    books::Dossier,
    content::Tables,
    desk::{self, Desk},
    levels::Rung,
    pilot::Pilot,
};
use keel_contracts::{
    text::figures,
    topics::{
        canvas::{Canvas, Font, Shape},
        ui::{Align, Node, Screen, Size},
    },
};
use std::f32::consts::{FRAC_PI_2, TAU};
use stock_contracts::menu::dialog;
use typing_contracts::{
    hub::{FLIGHT_CHECK_PAGE, Page},
    profile::BASELINE_WPM,
    receipt::entry,
};

pub fn page(dossier: &Dossier, desk: &Desk, pages: &[Page], ease: f32, tables: &Tables) -> Node {
    let pilot = &dossier.pilot;
    let has_flight_check = pages.iter().any(|page| page.id == FLIGHT_CHECK_PAGE);
    let own = [level(pilot, desk, ease, tables).height(Size::Fill), pace(pilot, has_flight_check)];
    let clear = Node::button(desk::CLEAR, "Clear profile…").style("ghost").padding(6.0);
    let habits = [contracts::streak(dossier, tables), game_ranks(pilot, tables).height(Size::Fill), clear];
    let columns =
        [Node::column(own).width(390.0), contracts::board(dossier, tables).fill(), Node::column(habits).width(330.0)];
    Node::row(columns.map(|column| column.height(Size::Fill)))
}

pub fn clear_question(pilot: &Pilot) -> Screen {
    let runs = format!("{} run{}", figures(pilot.runs.into()), if pilot.runs == 1 { "" } else { "s" });
    let goes = format!(
        "Every typing game starts afresh. You lose your level, ascensions, badges, streak, key statistics, recordings \
         and History ({runs}); your gear, cosmetics, scrap and cores; and your checkpoints, records, lessons and \
         garden. None of it can be brought back."
    );
    let stays = "Settings and your own texts stay. So do your entries on a server's boards, until you withdraw them. \
                 To keep a copy of your runs, export them from Progress first.";
    let answers = [
        Node::button(desk::CLEAR_CANCEL, "Keep").autofocus(),
        Node::button(desk::CLEAR_CONFIRM, "Clear").style("danger"),
    ];
    let body = [Node::label(goes), Node::label(stays).style("muted"), Node::row(answers.map(Node::fill))];
    dialog(desk::CLEAR_QUESTION, "Clear your typing profile?", body)
}

fn level(pilot: &Pilot, desk: &Desk, ease: f32, tables: &Tables) -> Node {
    let (rules, rung) = (&tables.rules, tables.rules.levels.rung(pilot.xp));
    let toward = match rung.cost {
        0 => format!("{} XP: the last level", figures(pilot.xp)),
        cost => format!("{} / {} XP to level {}", figures(rung.earned), figures(cost), rung.level + 1),
    };
    let mut lines = vec![
        Node::canvas(insignia(rung, pilot.ascensions, ease, tables)),
        Node::label(rules.title(rung.level)).style("heading"),
        Node::label(toward).style("muted"),
    ];
    let (step, bonus) = (rules.ascension.bonus * 100.0, pilot.ascension_bonus(rules) * 100.0);
    let note = |text: String| Node::label(text).style("small").align(Align::Center);
    if !pilot.may_ascend(rules) {
        let next = rules.titles.range(rung.level + 1..).next();
        lines.extend(next.map(|(level, title)| note(format!("Next rank: {title}, at level {level}"))));
        lines.push(note(match pilot.ascensions {
            0 => format!("At level {} you may ascend.", rules.levels.last),
            count => format!("Ascension {count}: +{bonus:.0}% training XP and salvage"),
        }));
    } else if desk.is_confirming {
        let (stay, go) = (Node::button(desk::CANCEL, "Not now"), Node::button(desk::CONFIRM, "Ascend").style("danger"));
        lines.extend([note("You go back to level 1, and keep all else.".to_owned()), Node::row([stay, go])]);
    } else {
        let scrap = figures(rules.ascension.scrap);
        lines.push(note(format!("{scrap} scrap, and +{step:.0}% training XP and salvage")));
        lines.push(Node::button(desk::ASCEND, "Ascend…").style("primary"));
    }
    section(lines).gap(4.0).align(Align::Center).justify(Align::Center)
}

/// The level in a ring that fills. Its wings gain a feather with each rank, and each ascension adds a star.
fn insignia(rung: Rung, ascensions: u32, ease: f32, tables: &Tables) -> Canvas {
    const MOST_STARS: u32 = 7;
    let look = &tables.look;
    let ranks = tables.rules.titles.range(..=rung.level).count();
    let feather = |index: usize| {
        let (y, reach) = (-36.0 + 8.0 * index as f32, 165.0 - 9.0 * index as f32);
        let root = (68.0_f32.powi(2) - (y + 2.0).powi(2)).max(0.0).sqrt();
        let blade = Shape::polygon([[root, y], [reach, y - 14.0], [reach - 10.0, y - 6.0], [root, y + 5.0]]);
        if index < ranks { blade.horizontal(look.accent, look.text) } else { blade.color(look.faint.fade(0.22)) }
    };
    let wing = Shape::group((0..tables.rules.titles.len().min(10)).map(feather));
    let text = |text: String, y, size| Shape::text(text, [0.0, y], size).font(Font::Bold).align(Align::Center);
    let mut shapes = vec![
        wing.clone().scale([-1.0, 1.0]),
        wing,
        Shape::circle([0.0; 2], 56.0).radial(look.well.mix(look.accent, 0.22), look.well),
        Shape::circle([0.0; 2], 56.0).stroke(7.0).color(look.faint.fade(0.35)),
        text("LEVEL".to_owned(), -27.0, 12.0).color(look.accent),
        text(rung.level.to_string(), 6.0, 46.0).color(look.text),
    ];
    if rung.fraction() > 0.0 {
        let arc = Shape::arc([0.0; 2], 56.0, -FRAC_PI_2, TAU * rung.fraction() * ease);
        shapes.push(arc.stroke(7.0).color(look.accent).glow(8.0));
    }
    let stars = ascensions.min(MOST_STARS);
    shapes.extend((0..stars).map(|star| {
        let point = |corner: u32| {
            let (angle, radius) = (corner as f32 * TAU / 10.0, if corner.is_multiple_of(2) { 8.0 } else { 3.4 });
            [radius * libm::sinf(angle), -radius * libm::cosf(angle)]
        };
        let x = 19.0 * (star as f32 - (stars - 1) as f32 / 2.0);
        Shape::polygon((0..10).map(point)).color(look.flame).glow(4.0).at([x, 73.0])
    }));
    Canvas::new([340.0, 154.0]).with([Shape::group(shapes).at([170.0, 69.0])])
}

fn pace(pilot: &Pilot, has_flight_check: bool) -> Node {
    let wpm = |wpm: Option<f32>| wpm.map_or("Not measured".to_owned(), |wpm| format!("{wpm:.0} WPM"));
    let baseline = pilot.paces.baseline_wpm;
    let handle = baseline.or(pilot.paces.skill_wpm).unwrap_or(*BASELINE_WPM.start());
    let slider = Node::slider(desk::BASELINE, "Baseline", handle, BASELINE_WPM)
        .step(1.0)
        .readout(baseline.map_or("Unset".to_owned(), |wpm| format!("{wpm:.0}")))
        .tooltip("Your pace on prose, in WPM. Starfall suggests a tier from it. It never changes what you earn.");
    let placed = pilot.placed.map(|placed| format!("Level {} from {:.0} WPM", placed.level, placed.wpm));
    let offer = if placed.is_some() { "Retake the Flight Check" } else { "Take the Flight Check" };
    let lines = [
        Node::caption("Pace"),
        entry("Rolling average", wpm(pilot.paces.skill_wpm)),
        entry("Usual round", wpm(pilot.paces.usual_wpm())),
        entry("Placement", placed.unwrap_or("Not placed".to_owned())),
        slider,
    ];
    section(lines).gap(6.0).with(has_flight_check.then(|| Node::button(desk::FLIGHT_CHECK, offer)))
}

fn game_ranks(pilot: &Pilot, tables: &Tables) -> Node {
    let mut known: Vec<_> = tables.games.iter().collect();
    known.sort_by_key(|(_, game)| game.order);
    let others = pilot.games.keys().map(String::as_str).filter(|id| tables.games.get(id).is_none());
    let row = |id: &str| {
        let record = pilot.games.get(id).cloned().unwrap_or_default();
        let rung = tables.rules.game_ranks.rung(record.xp);
        let rank = match record.plays {
            0 => "Not played".to_owned(),
            plays => {
                format!("Rank {} · {} run{}", rung.level, figures(plays.into()), if plays == 1 { "" } else { "s" })
            }
        };
        let name = Node::row([Node::label(tables.game_name(id)).fill(), Node::label(rank).style("small")]);
        let story = format!("{} XP here. Best score: {}", figures(record.xp), figures(record.best_score));
        Node::column([name, Node::progress(rung.fraction())]).gap(4.0).tooltip(story)
    };
    let rows = known.into_iter().map(|(id, _)| id).chain(others).map(row);
    section([Node::caption("Game ranks"), Node::scroll("pilot.ranks", rows).gap(14.0).height(Size::Fill)])
}
