//! The Badges page: every medal by its group, and one of them in full.

use super::{headway_text, medal, section};
use crate::{
    content::{Badge, Tables},
    desk::BADGE,
    pilot::Pilot,
};
use keel_contracts::{
    text::{day_text, figures},
    topics::ui::{Align, Node, Size},
};

const PER_ROW: usize = 12;
const MEDAL_POINTS: f32 = 58.0;

pub fn page(pilot: &Pilot, picked: Option<&str>, ease: f32, tables: &Tables) -> Node {
    let mut badges: Vec<_> = tables.badges.iter().collect();
    badges.sort_by_key(|(_, badge)| (tables.groups.get(&badge.group).map(|it| it.order), &badge.group, badge.order));
    let latest = || badges.iter().rev().max_by_key(|(id, _)| pilot.badges.get(*id));
    let shown = badges.iter().find(|(id, _)| Some(*id) == picked).or_else(latest).copied();

    let groups = badges.chunk_by(|(_, a), (_, b)| a.group == b.group);
    let rows = groups.map(|group| group_row(group, shown.map(|(id, _)| id), pilot, tables));
    let earned = count_earned(&badges, pilot);
    let tally = Node::row([
        Node::label(format!("{earned} of {} earned", badges.len())).style("heading"),
        Node::progress(earned as f32 / badges.len().max(1) as f32).fill(),
    ]);
    let case = section([tally.gap(20.0), Node::scroll("badges.case", rows).gap(12.0).height(Size::Fill)]);
    let detail = section(shown.map(|(id, badge)| detail(id, badge, pilot, ease, tables)).unwrap_or_default());
    Node::row([case.fill(), detail.width(290.0)].map(|panel| panel.height(Size::Fill)))
}

fn count_earned(badges: &[(&str, &Badge)], pilot: &Pilot) -> usize {
    badges.iter().filter(|(id, _)| pilot.badges.contains_key(*id)).count()
}

fn group_row(badges: &[(&str, &Badge)], shown: Option<&str>, pilot: &Pilot, tables: &Tables) -> Node {
    let card = |(id, badge): &(&str, &Badge)| {
        let picture = Node::canvas(medal::small(badge, pilot.badges.contains_key(*id), MEDAL_POINTS, tables));
        let style = if Some(*id) == shown { "selected" } else { "ghost" };
        Node::card(format!("{BADGE}{id}"), [picture]).style(style).padding(2.0)
    };
    let name = tables.groups.get(&badges[0].1.group).map_or("", |group| &group.name);
    let tally = Node::label(format!("{} / {}", count_earned(badges, pilot), badges.len())).style("small");
    Node::row([
        Node::column([Node::label(name).style("strong"), tally]).gap(0.0).width(96.0),
        Node::column(badges.chunks(PER_ROW).map(|row| Node::row(row.iter().map(card)).gap(2.0))).gap(2.0),
    ])
}

fn detail(id: &str, badge: &Badge, pilot: &Pilot, ease: f32, tables: &Tables) -> Vec<Node> {
    let earned_on = pilot.badges.get(id);
    let mut lines = vec![
        Node::canvas(medal::large(badge, earned_on.is_some(), ease, tables)),
        Node::caption(&tables.look.metals[badge.grade - 1].name),
        Node::label(&badge.name).style("heading"),
        Node::label(&badge.text).style("muted"),
        Node::spring(),
    ];
    if let Some(day) = earned_on {
        lines.push(Node::label(format!("Earned on {}", day_text(*day))).style("success"));
    } else {
        let headway = badge.goal.headway([&pilot.totals]);
        lines.push(match headway {
            Some(headway) if headway.is_met() => Node::label("Yours when your next run ends").style("accent"),
            Some(headway) => Node::label(headway_text(headway, tables)),
            None => Node::label("Not yet earned"),
        });
        lines.extend(headway.map(|headway| Node::progress(headway.fraction() * ease)));
        let xp = figures(tables.rules.badge_xp[badge.grade - 1]);
        lines.push(Node::label(format!("Worth {xp} XP, unless a Starfall run earns it")).style("small"));
    }
    lines.into_iter().map(|line| line.align(Align::Center)).collect()
}
