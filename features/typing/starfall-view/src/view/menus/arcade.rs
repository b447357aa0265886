//! The Arcade page: where to fly, at what pace, from which wave and in what.

use super::{lap, styled};
use crate::{
    advice,
    cockpit::{Cockpit, checkpoints, widget},
    content::Presentation,
    view::{
        field::{
            craft::{self, Pose},
            rounds, sky,
        },
        ink::{self, AMBER, MUTED, NIGHT, TEXT},
        scene::group_index,
    },
};
use keel_contracts::{
    text::figures,
    topics::{
        canvas::{Canvas, Shape},
        ui::{Node, Size},
    },
};
use starfall_contracts::field::{Campaign, Group, Kind, SectorEntry, TIERS};
use typing_contracts::{profile::Profile, receipt::entry};

/// How many of the bosses after the next are named.
const ROTA: usize = 3;
const PICTURE: [f32; 2] = [600.0, 268.0];

pub fn page(cockpit: &Cockpit, content: &Presentation, campaign: Option<&Campaign>, profile: Option<&Profile>) -> Node {
    let chosen = campaign.and_then(|campaign| {
        let sector = cockpit.catalogue.sector(&campaign.selected.sector)?;
        Some((campaign, sector, sector.group(campaign.selected.start_wave)?))
    });
    let Some((campaign, sector, group)) = chosen else {
        return Node::column([styled("warning", "There is nothing to fly: the starfall feature is not running.")]);
    };
    let sectors = cockpit.catalogue.sectors.iter().map(|other| destination(other, campaign));
    let offer = profile.is_some_and(|profile| profile.placed_level.is_none());
    let offer = offer
        .then(|| Node::button(widget::FLIGHT_CHECK, "Take the Flight Check").tooltip("One minute finds your tier"));
    let left = Node::column([Node::scroll("arcade.sectors", sectors)
        .with([styled("small", &sector.about)])
        .height(Size::Fill)
        .gap(8.0)])
    .with(offer);
    let middle = Node::panel([Node::canvas(picture(cockpit, content, sector, group)).fill()])
        .with(mission(campaign, sector, group));
    let wpm = profile.and_then(|profile| profile.baseline_wpm.or(profile.skill_wpm));
    let right =
        Node::panel([Node::scroll("arcade.briefing", briefing(cockpit, campaign, sector, group, wpm)).gap(6.0)]);
    let columns = [left.width(284.0), middle.fill().padding(16.0).gap(8.0), right.width(326.0).padding(16.0)];
    Node::row(columns.map(|column| column.height(Size::Fill))).gap(12.0)
}

fn destination(sector: &SectorEntry, campaign: &Campaign) -> Node {
    let reached = match checkpoints(campaign, &sector.id).last() {
        _ if campaign.completed.contains(&sector.id) => "Completed".to_owned(),
        Some(wave @ 2..) => format!("Reached wave {wave}"),
        _ => format!("For level {} and up", sector.recommended_level),
    };
    let terms = format!("Damage × {} · loot × {}", sector.toughness, sector.loot);
    let lines = [styled("heading", &sector.name), styled("small", terms), styled("small", reached)];
    let card = Node::card(format!("{}{}", widget::SECTOR, sector.id), lines).padding(16.0).gap(2.0);
    if sector.id == campaign.selected.sector { card.style("selected") } else { card }
}

/// The operation's sky, with the command ship that ends it.
fn picture(cockpit: &Cockpit, content: &Presentation, sector: &SectorEntry, group: &Group) -> Canvas {
    let pose = Pose { thrust: 1.0, ..Pose::default() };
    let mut shapes =
        sky::picture(content.sky(&sector.id, group_index(Some(sector), group.first_wave)), PICTURE, 0.0, false);
    let escorts = [(Kind::Drone, [312.0, 128.0]), (Kind::Courier, [548.0, 186.0])];
    shapes.extend(escorts.map(|(kind, at)| craft::draw(content.enemy(kind), pose).scale([0.7; 2]).at(at)));
    shapes.extend([
        craft::refitted(content.boss(&group.boss, &sector.id), pose, group.lap).scale([0.82; 2]).at([445.0, 92.0]),
        rounds::draw(&cockpit.loadout.primary.weapon.shot, [356.0, 206.0], [425.0, 125.0], 0.6, 1.0),
        Shape::group([cockpit.look.trail.shape(20.0, 0.0), cockpit.look.ship.shape(20.0)])
            .rotate(0.7)
            .at([340.0, 224.0]),
        Shape::rect([0.0; 2], [300.0, PICTURE[1]]).horizontal(NIGHT.fade(0.8), NIGHT.fade(0.0)),
        ink::tag(format!("WAVES {} TO {}", group.first_wave, group.last_wave), [18.0, 28.0], AMBER),
        ink::bold(&group.operation.name, [18.0, 56.0], 27.0, TEXT),
        ink::paragraph(&group.operation.about, [18.0, 92.0], 270.0, 15.0, MUTED),
    ]);
    Canvas::new(PICTURE).with(shapes)
}

fn mission(campaign: &Campaign, sector: &SectorEntry, group: &Group) -> Vec<Node> {
    let (selected, recommended) = (&campaign.selected, campaign.recommended_tier);
    let (first, last) = sector.wpm_range(selected.tier);
    let span = if first == last { format!("holds at {first}") } else { format!("runs from {first} to {last}") };
    let starts = checkpoints(campaign, &sector.id);
    let names = starts.iter().map(|wave| format!("Wave {wave}"));
    let start = starts.iter().position(|wave| *wave == selected.start_wave).unwrap_or(0);
    let pace = Node::column([
        styled("heading", format!("{} WPM", group.wpm(selected.tier))),
        styled("small", format!("Tier {} {span} WPM", selected.tier)),
    ]);
    let advice = match selected.tier == recommended {
        true => styled("success", "Recommended for you"),
        false => Node::button(widget::RECOMMENDED, format!("Recommended: Tier {recommended}")),
    };
    let note = match starts.len() {
        1 => "Beat a command ship to start from the wave after it.",
        _ => "A later start earns in full for the waves that you fly.",
    };
    vec![
        Node::row([pace.gap(0.0).fill(), advice]),
        Node::slider(widget::TIER, "Tier", selected.tier.into(), 1.0..=TIERS.into())
            .step(1.0)
            .readout(selected.tier.to_string()),
        Node::choice(widget::CHECKPOINT, "Start from", names, start).enabled(starts.len() > 1),
        styled("small", note),
        Node::spring(),
        Node::button(widget::LAUNCH, format!("Launch from wave {}", selected.start_wave))
            .style("primary")
            .height(52.0)
            .autofocus(),
    ]
}

fn briefing(
    cockpit: &Cockpit,
    campaign: &Campaign,
    sector: &SectorEntry,
    group: &Group,
    wpm: Option<f32>,
) -> Vec<Node> {
    let loadout = &cockpit.loadout;
    let mut lines = vec![Node::caption("Your ship")];
    for (id, hardpoint) in widget::WEAPONS.into_iter().zip([Some(&loadout.primary), loadout.secondary.as_ref()]) {
        let (name, demand) =
            hardpoint.map_or(("Second hardpoint", "Empty"), |fitted| (&fitted.weapon.name, &fitted.weapon.demand));
        lines.push(Node::card(id, [styled("strong", name), styled("small", demand)]).padding(8.0).gap(0.0));
    }
    lines.push(entry("Power", format!("{} ({} advised)", loadout.power, sector.recommended_power)));
    lines.extend(advice::on_sector(loadout, wpm, sector).map(|advice| styled("small", advice)));
    if !loadout.gambits.is_empty() {
        lines.push(styled("small", format!("{}: salvage × {:.2}", loadout.gambits.join(", "), loadout.gambit_salvage)));
    }
    let range =
        |[least, most]: [u32; 2]| if least == most { format!("{least} WPM") } else { format!("{least} to {most} WPM") };
    let estimate = cockpit.forecast.answer.as_ref();
    let about = "An estimate for this gear at 95% accuracy, with no discharges, flares or power-ups";
    lines.extend([Node::rule(), Node::caption("Least pace to survive")]);
    let waves = format!("Waves {} to {}", group.first_wave, group.last_wave);
    lines.push(entry(waves, estimate.map_or("…".to_owned(), |estimate| range(estimate.wpm))).tooltip(about));
    lines
        .push(entry("Boss alone", estimate.map_or("…".to_owned(), |estimate| range(estimate.boss_wpm))).tooltip(about));
    if let Some((score, _)) = campaign.wave_bests.get(&group.first_wave) {
        lines.push(entry(format!("Best on wave {}", group.first_wave), figures(*score)));
    }
    lines.extend([
        Node::rule(),
        Node::caption(&format!("Wave {}", group.last_wave)),
        styled("strong", &group.boss_name),
    ]);
    if let Some(boss) = cockpit.catalogue.bosses.get(&group.boss) {
        lines.extend(lap(group.lap, &cockpit.catalogue).map(|lap| styled("small", lap)));
        lines.push(styled("small", &boss.advice));
        lines.extend(advice::on_boss(loadout, boss.profile).map(|advice| styled("small", advice).color(AMBER)));
        lines.extend(campaign.scans.contains(&group.boss).then(|| styled("small", &boss.scan)));
    }
    let later = sector.groups.iter().filter(|later| later.first_wave > group.first_wave).take(ROTA);
    lines.extend(later.map(|later| entry(format!("Wave {}", later.last_wave), &later.boss_name)));
    lines
}
