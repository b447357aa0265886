//! The nine mounts, the ship and its totals.

use super::{Scene, art, parts::*};
use crate::{
    locker::MOUNTS,
    sheet::Build,
    stat::Stat,
    widget::{MOUNT, STAKE},
    words,
};
use keel_contracts::topics::{
    canvas::Shape,
    ui::{Align, Node, Size},
};
use starfall_contracts::gear::{Mount, Stats};

pub fn page(scene: Scene) -> Node {
    let build = scene.build;
    let cards = |mounts: &[Mount]| Node::grid(2, mounts.iter().map(|&it| mount(build, it).fill())).gap(8.0);
    let burden = build.catalogue.economy.second_weapon_heat;
    let mounts = Node::column([
        Node::caption("Hardpoints"),
        cards(&MOUNTS[..4]),
        small(format!("Tab swaps weapons. Carrying two takes {burden} from the heat limit.")),
        Node::caption("Systems"),
        cards(&MOUNTS[4..]).with([stake(build).fill()]),
    ]);
    let ship = art::hangar(scene, &build.look(None), [400.0, 330.0]).fill();
    let middle = Node::column([ship, outlook(scene)]).fill().height(Size::Fill);
    Node::row([mounts.gap(8.0).width(490.0), middle, totals(build).width(310.0)]).align(Align::Start).gap(14.0)
}

fn mount(build: Build, mount: Mount) -> Node {
    let ware = build.on(mount).and_then(|piece| build.catalogue.ware(piece.id));
    let mut lines = vec![tag(words::mount(mount))];
    lines.extend(match &ware {
        Some(ware) => [small(name(build, ware)).color(TEXT), rarity(ware)],
        None => [small("Empty"), tag(if mount == Mount::Secondary { "Optional" } else { "Needs a weapon" })],
    });
    bay(format!("{MOUNT}{}", mount as usize), ware.as_ref().map_or_else(art::vacancy, art::badge), lines)
}

/// Gambits have no mount, but they change the totals beside it.
fn stake(build: Build) -> Node {
    let taken: Vec<_> = build.gambits().collect();
    let icon = taken.first().map_or_else(art::vacancy, |first| vec![art::figure(&first.icon, WARNING).scale([1.3; 2])]);
    let count = if taken.is_empty() { small("None") } else { small(format!("{} taken", taken.len())).color(TEXT) };
    bay(STAKE.to_owned(), icon, vec![tag("Gambits"), count, tag(&format!("Salvage ×{:.2}", build.gambit_salvage()))])
}

fn bay(id: String, icon: Vec<Shape>, lines: Vec<Node>) -> Node {
    let face = Node::row([art::picture(62.0, icon), Node::column(lines).gap(3.0).fill()]).gap(8.0);
    Node::card(id, [face]).padding(10.0)
}

/// The ship's power, and the pace that it needs.
pub fn outlook(scene: Scene) -> Node {
    let (build, forecast) = (scene.build, &scene.counter.forecast);
    let estimate = forecast.of(&build.hardpoints());
    let figure = |name: &str, value: String| Node::column([tag(name), Node::label(value).style("heading")]).gap(0.0);
    let wpm = |range: Option<[u32; 2]>| range.map_or("…".to_owned(), pace);
    let mut figures = vec![figure("Power", build.power().to_string())];
    if forecast.mission.is_some() {
        let between = || Node::spring().height(0.0);
        figures.extend([between(), figure("WPM to survive", wpm(estimate.map(|it| it.wpm)))]);
        figures.extend([between(), figure("Boss alone", wpm(estimate.map(|it| it.boss_wpm)))]);
    }
    let lines = match estimate {
        Some(estimate) => {
            let advice = match estimate.recommended_power {
                ..=0 => "At the tier's pace, starter gear is enough.".to_owned(),
                power => format!("That sector recommends {power} power."),
            };
            vec![
                small(format!("{}. {advice}", estimate.mission)).color(TEXT),
                small("An estimate at 95% accuracy, from a full hull, with no charges, flares or power-ups."),
            ]
        }
        None if forecast.mission.is_some() => vec![small("Working out the survival estimate…")],
        None => vec![small("There is no survival estimate, because Starfall itself is not running.")],
    };
    pane([Node::row(figures)]).with(lines)
}

fn totals(build: Build) -> Node {
    let hardpoints = build.hardpoints();
    let cell = |node: Node| node.align(Align::End).width(62.0);
    let heads = ["1st", "2nd"].map(|name| cell(tag(name))).into_iter().filter(|_| hardpoints.len() > 1);
    let row = |&stat: &Stat| {
        let (rule, starter) = (build.catalogue.rule(stat), stat.of(&Stats::default()));
        let value = |stats: &Stats| {
            let value = stat.of(stats);
            cell(if value == starter { small(rule.write(value)) } else { small(rule.write(value)).color(TEXT) })
        };
        Node::row([small(&rule.label).fill()]).with(hardpoints.iter().map(value)).gap(0.0)
    };
    let rows = Node::scroll("armory.totals", Stat::ALL.iter().map(row)).gap(1.0).height(Size::Fill);
    let head = Node::row([Node::caption("Totals").fill()]).with(heads).with([Node::space(14.0)]).gap(0.0);
    pane([head, rows]).gap(4.0)
}
