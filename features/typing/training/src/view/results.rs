//! What a run came to. Only Enter, Escape or a click leaves it, so keys that overrun the end do nothing.

use super::{
    Scene, academy,
    diploma::certificate,
    pieces::{self, percent},
    school,
};
use crate::{
    academy::{Blocker, Standing},
    exercise::Exercise,
    grounds::{AGAIN, BACK, NEXT, RESULTS},
    report::{Report, Verdict},
};
use keel_contracts::topics::ui::{Align, Node, Screen, Series};
use typing_contracts::{
    measure::Tally,
    profile::Profile,
    receipt::{figure, receipt},
    recording::ANALYSIS_SLOT,
    recording::Window,
    run::{Milestone, Placement},
};

/// The figures count up, and then the stars arrive, within this long.
pub const ARRIVAL_SECONDS: f32 = 1.2;
const COUNT_SECONDS: f32 = 0.45;
const STAR_SECONDS: f32 = 0.22;
const MISSED_WORDS: usize = 8;

pub fn screen(scene: &Scene, report: &Report, seconds: f32) -> Screen {
    let (exercise, tally) = (&report.run.exercise, report.run.passage.result());
    let caption = format!("{}  ·  {}", exercise.page().1, report.run.title).to_uppercase();
    let name = [Node::caption(&caption), Node::label(headline(scene, report)).style("title")];
    let mut head = Node::row([Node::column(name).gap(2.0).fill()]);
    if let Verdict::Graded { stars, .. } = report.verdict {
        let arrived = ((seconds - COUNT_SECONDS) / STAR_SECONDS).min(stars.into());
        head = head.with([pieces::stars(arrived, 56.0, &scene.look.palette)]);
    }

    let mut story = vec![figures(exercise, tally, (seconds / COUNT_SECONDS).min(1.0))];
    match (&report.verdict, exercise) {
        (Verdict::Drilled { blockers }, Exercise::Group(id)) => story.extend(keys(scene, report, id, blockers)),
        _ => story.extend(pace(scene, report)),
    }
    let pay = [Node::caption("Earned"), earnings(scene, report)];
    let pay = Node::panel([Node::scroll("training.receipt", pay)]).style("inset").padding(16.0).width(330.0);
    let body = Node::row([Node::column(story).gap(12.0).fill(), pay]).align(Align::Start).gap(24.0);
    let panel = Node::panel([head, Node::rule(), body, buttons(scene, report)]).width(1040.0).gap(14.0);
    Screen::new(RESULTS, panel).modal().closable()
}

/// A placement that raises no level has still done something.
fn earnings(scene: &Scene, report: &Report) -> Node {
    match (&report.verdict, &scene.profile) {
        (Verdict::Placed(Placement { granted_xp: 0, .. }), Some(Profile { level, baseline_wpm: Some(wpm), .. })) => {
            Node::label(format!(
                "You keep level {level}. Your baseline is {wpm:.0} WPM, and the Arcade suggests a tier to match."
            ))
        }
        _ => receipt(report.answer.as_ref()),
    }
}

fn headline(scene: &Scene, report: &Report) -> String {
    let has = |milestone| report.milestones.contains(&milestone);
    match (&report.verdict, &report.run.exercise) {
        _ if !report.has_counted() => "Run complete",
        (Verdict::Placed(Placement { level: 1, .. }), _) => "You have a starting pace",
        (Verdict::Placed(placement), _) => return format!("That pace is worth level {}", placement.level),
        _ if has(Milestone::Graduated) => "You have graduated",
        _ if has(Milestone::GroupCertified) => "Group certified",
        (_, Exercise::Group(id)) if !scene.grounds.logbook.certified.contains(id) => "Not certified yet",
        (Verdict::Graded { stars: 0, .. }, _) => "Not cleared this time",
        _ if has(Milestone::NodeCleared) => "Node cleared",
        _ if has(Milestone::Star) => "A new star",
        _ if report.answer.iter().flatten().any(|receipt| receipt.is_best) => "Your best yet",
        _ => "Run complete",
    }
    .to_owned()
}

/// `counted` runs from 0 to 1. The Academy shows no speed and no time.
fn figures(exercise: &Exercise, tally: Tally, counted: f32) -> Node {
    let count = |value: f32| format!("{:.0}", value * counted);
    let accuracy = figure(percent(tally.accuracy() * counted), "accuracy");
    let slips = tally.typed - tally.correct;
    let slips = figure(count(slips as f32), if slips == 1 { "slip" } else { "slips" });
    let figures = match exercise {
        Exercise::Group(_) => vec![accuracy, figure(count(tally.correct as f32), "right keys"), slips],
        _ => {
            let time = figure(count(tally.active_ms as f32 / 1000.0), "seconds");
            vec![figure(count(tally.wpm()), "WPM"), accuracy, slips, time]
        }
    };
    Node::row(figures.into_iter().map(Node::fill))
}

/// Each of a group's keys, in this drill, and then what is left to do.
fn keys(scene: &Scene, report: &Report, id: &str, blockers: &[Blocker]) -> Vec<Node> {
    let Scene { grounds, tables, look, .. } = *scene;
    let keys = tables.group(id).map(|group| group.keys_on(scene.layout())).unwrap_or_default();
    let tile = |key: &char| {
        let evidence = report.run.passage.model().keys.get(key).copied().unwrap_or_default();
        let (word, color) = match tables.rules.academy.standing(*key, &grounds.known) {
            Standing::Proven => ("✓", look.palette.good),
            Standing::Shaky => ("!", look.palette.bad),
            Standing::Unpractised => ("", look.palette.muted),
        };
        let score = Node::label(format!("{}/{} {word}", evidence.right, evidence.presses)).style("small").color(color);
        let tile = Node::panel([Node::label(*key).style("heading"), score]).style("inset");
        tile.align(Align::Center).gap(0.0).padding(6.0).fill()
    };
    let mut nodes = vec![Node::grid(keys.len().clamp(1, 8) as u16, keys.iter().map(tile)).gap(6.0)];
    if let Some(diploma) = grounds.logbook.diploma.filter(|_| report.milestones.contains(&Milestone::Graduated)) {
        nodes.push(certificate(diploma, &look.palette));
    } else if !grounds.logbook.certified.contains(id) && !blockers.is_empty() {
        nodes.push(Node::column(academy::lacking(&tables.rules.academy, blockers)).gap(2.0));
    }
    nodes
}

fn pace(scene: &Scene, report: &Report) -> Vec<Node> {
    let Scene { grounds, tables, look, .. } = *scene;
    let point = |it: &Window| Some([(it.from_ms + it.to_ms()) as f32 / 2000.0, it.wpm()?]);
    let points: Vec<_> = report.timeline.iter().filter_map(point).collect();
    let mut nodes = Vec::new();
    if let [[first, _], .., [last, _]] = points[..] {
        let line =
            |name: &str, points, color| Series { name: name.to_owned(), points, color: Some(color), bars: false };
        let mut series = vec![line("WPM as the seconds went", points, look.palette.accent)];
        if let Verdict::Graded { baseline_wpm: Some(wpm), .. } = report.verdict {
            series.push(line("Your baseline", vec![[first, wpm], [last, wpm]], look.palette.gold));
        }
        nodes.push(Node::plot(series).height(190.0));
    }
    let missed = report.run.passage.missed_words();
    if !missed.is_empty() {
        let words = missed.iter().take(MISSED_WORDS).map(|word| word.chars().take(20).collect::<String>());
        nodes.push(Node::label(format!("Missed: {}", words.collect::<Vec<_>>().join(", "))).style("small"));
    }
    let note = match (&report.verdict, &report.run.exercise) {
        (Verdict::Placed(_), _) => Some(match grounds.proven_groups(tables).len() {
            0 => "The Academy teaches a few keys at a time, and never times you.".to_owned(),
            1 => "One Academy group is ready to test out.".to_owned(),
            groups => format!("{groups} Academy groups are ready to test out."),
        }),
        (Verdict::Graded { .. }, Exercise::Lesson(id)) => {
            let star = tables.rules.school.stars.get(usize::from(grounds.logbook.stars_on(id)));
            star.map(|star| format!("Next star: {}.", school::terms(*star, grounds.baseline_wpm(&report.run.title))))
        }
        _ => None,
    };
    nodes.into_iter().chain(note.map(Node::label)).collect()
}

/// The label of a button that starts what is recommended.
pub fn invitation(scene: &Scene, next: &Exercise) -> String {
    let title = match next {
        Exercise::Group(id) => scene.tables.group(id).map(|group| group.title.as_str()),
        Exercise::Lesson(id) => scene.tables.lesson(id).map(|lesson| lesson.title.as_str()),
        _ => None,
    };
    let is_elsewhere = scene.grounds.exercise().is_some_and(|done| done.page() != next.page());
    format!("{}: {}", if is_elsewhere { next.page().1 } else { "Next" }, title.unwrap_or_default())
}

fn buttons(scene: &Scene, report: &Report) -> Node {
    let exercise = &report.run.exercise;
    let is_read_on = matches!(exercise, Exercise::Own(_)) && report.has_counted();
    let again = Node::button(AGAIN, if is_read_on { "Next passage" } else { "Go again" });
    let back = Node::button(BACK, format!("Back to {}", exercise.page().1));
    let next = scene.grounds.after(exercise, scene.tables, scene.skill_wpm());
    let next = next.map(|next| Node::button(NEXT, invitation(scene, &next)));
    let mut buttons = Vec::from_iter([next, Some(again), Some(back)].into_iter().flatten());
    let first = buttons.remove(0).style("primary").autofocus();
    // An analysis is full of speeds, and the Academy shows none.
    let analysis = (!matches!(exercise, Exercise::Group(_))).then(|| Node::slot(ANALYSIS_SLOT));
    Node::row([first].into_iter().chain(buttons).map(Node::fill)).with(analysis)
}
