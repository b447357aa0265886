//! The cards between fights. They take no keys: the run itself waits for a deliberate one, and only the mouse presses
//! their button.

use super::{lap, styled};
use crate::{
    cockpit::widget,
    view::{ink, scene::Scene},
};
use keel_contracts::{
    text::figures,
    topics::ui::{Align, Anchor, Node, Screen},
};
use starfall_contracts::field::{Beat, Boss, Mode, Spoils, Wave, WaveResult, action};
use typing_contracts::receipt::{self, entry, figure};

/// A card keeps this clear of the window's top, where the strip is, and of its foot, where the dock is.
const MARGIN: f32 = 64.0;
const DOCK: f32 = 122.0;

pub fn card(scene: &Scene) -> Option<Screen> {
    let field = scene.field;
    let (lines, is_armed, verb, anchor) = match &field.beat {
        Beat::Preflight { is_armed, .. } => (preflight(scene), is_armed, "Go now", Anchor::Center),
        Beat::WaveSummary { is_armed, cleared, next, .. } => {
            (breather(cleared, next, scene), is_armed, "Go now", Anchor::Center)
        }
        Beat::BossIntro { is_armed } => (arrival(field.boss.as_ref()?, scene), is_armed, "Begin", Anchor::Bottom),
        Beat::BossVictory { is_armed, spoils } => (victory(spoils, scene), is_armed, "Continue", Anchor::Center),
        _ => return None,
    };
    let key = scene.keys.0.label(action::CONFIRM).unwrap_or(scene.keys.of(action::CONFIRM));
    let button = Node::button(widget::CONFIRM, format!("{verb}  ·  {key}")).style("primary");
    let panel = Node::panel(lines).with((field.mode == Mode::Solo).then(|| button.enabled(*is_armed)));
    let root = Node::column([panel.width(600.0).gap(8.0).padding(20.0), Node::space(DOCK - MARGIN)]).gap(0.0);
    Some(Screen::new("starfall.card", root).anchor(anchor).margin(MARGIN))
}

fn radio(wave: u32, scene: &Scene) -> Option<Node> {
    scene.dispatch(wave).map(|dispatch| styled("muted", format!("Flight Control: “{dispatch}”")))
}

fn pressure(wave: &Wave) -> Option<Node> {
    wave.is_boosted.then(|| {
        styled("warning", format!("↑ Higher pressure: wave {} asks for {:.0} WPM.", wave.number, wave.asked_wpm))
    })
}

fn tallies(result: &WaveResult, scene: &Scene) -> Node {
    let shown = [
        figure(format!("{:.0}", result.tally.wpm()), "WPM"),
        figure(ink::percent(result.tally.accuracy()), "accuracy"),
        figure(figures(result.score), "score"),
    ];
    let scrap = (!scene.is_race()).then(|| figure(figures(result.scrap), "scrap"));
    Node::row(shown.into_iter().chain(scrap).map(Node::fill))
}

fn preflight(scene: &Scene) -> Vec<Node> {
    let (mission, wave) = (&scene.field.mission, &scene.field.wave);
    let sector = scene.sector();
    let operation = sector.and_then(|sector| sector.group(wave.number)).map(|group| &group.operation);
    let from = if mission.start_wave > 1 { " · from a checkpoint" } else { "" };
    let mut lines = vec![
        Node::caption(&format!("{} · Tier {}{from}", sector.map_or("", |sector| &sector.name), mission.tier)),
        styled("title", operation.map_or("Launch", |operation| &operation.name)),
        Node::label(format!("Wave {}: {}, at {:.0} WPM", wave.number, wave.title, wave.asked_wpm)),
    ];
    lines.extend(radio(wave.number, scene).into_iter().chain(pressure(wave)));
    lines
}

fn breather(cleared: &WaveResult, next: &Wave, scene: &Scene) -> Vec<Node> {
    let verdict = match cleared.damage > 0.0 {
        true => {
            format!("{} destroyed, {} got away, {:.0} damage taken", cleared.kills, cleared.escaped, cleared.damage)
        }
        false => format!("{} destroyed, and not a scratch", cleared.kills),
    };
    let mut lines = vec![
        Node::caption(&format!("Wave {} cleared", cleared.wave)),
        tallies(cleared, scene),
        styled("small", verdict).align(Align::Center),
        Node::rule(),
        styled("strong", format!("Next: {}{}", if next.is_boss { "a command ship, " } else { "" }, next.title)),
    ];
    lines.extend(radio(next.number, scene).into_iter().chain(pressure(next)));
    lines
}

fn arrival(boss: &Boss, scene: &Scene) -> Vec<Node> {
    let catalogue = &scene.cockpit.catalogue;
    let known = catalogue.bosses.get(&boss.id);
    let phases: Vec<_> = boss.phases.iter().filter_map(|phase| catalogue.mechanics.get(phase)).collect();
    let rota: Vec<_> = phases.iter().map(|phase| phase.name.as_str()).collect();
    let volley =
        boss.volley.map(|volley| styled("warning", format!("First volley: {} × {:.0}", volley.hits, volley.damage)));
    let mut lines = vec![Node::row([styled("title", &boss.name).fill()]).with(volley)];
    lines.extend(known.map(|known| styled("muted", format!("“{}”", known.taunt))));
    lines.extend(lap(boss.lap, catalogue).map(|lap| styled("warning", lap)));
    lines.push(styled("small", format!("Phases: {}", rota.join(" → "))).color(ink::CYAN));
    lines.extend(phases.first().map(|phase| Node::label(&phase.about)));
    lines.extend(known.map(|known| styled("small", &known.advice)));
    lines
}

fn victory(spoils: &Spoils, scene: &Scene) -> Vec<Node> {
    let group = scene.sector().and_then(|sector| sector.group(spoils.result.wave));
    let mut lines = vec![
        Node::caption(if spoils.is_first_clear { "First clear" } else { "Command ship down" }),
        styled("title", format!("{} is scrap", group.map_or("It", |group| &group.boss_name))),
        tallies(&spoils.result, scene),
    ];
    if scene.is_race() {
        return lines;
    }
    lines.extend([Node::rule(), Node::caption("From the wreck")]);
    let mut banked = match &spoils.loot {
        Some(Ok(granted)) => receipt::spoils(granted),
        Some(Err(why)) => vec![styled("warning", format!("No loot was banked: {why}"))],
        None => Vec::new(),
    };
    banked.extend((spoils.flares_restored > 0).then(|| entry("Flares", format!("+{}", spoils.flares_restored))));
    banked.extend(spoils.checkpoint.map(|_| entry("Hull", "Repaired in full")));
    banked.extend(spoils.checkpoint.map(|wave| entry("Checkpoint", format!("Wave {wave}"))));
    let scan = group.and_then(|group| scene.cockpit.catalogue.bosses.get(&group.boss));
    banked.extend(scan.map(|boss| styled("small", format!("Scan: {}", boss.scan))));
    lines.push(Node::scroll("starfall.spoils", banked).gap(5.0));
    lines
}
