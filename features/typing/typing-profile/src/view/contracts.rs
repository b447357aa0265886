//! The Pilot page's contracts and its streak.

use super::{headway_text, section};
use crate::{
    board::{self, Posting},
    books::Dossier,
    calendar::{Day, weekday},
    content::{Period, Tables},
    desk::{CLAIM, CLAIM_EARLIER},
    pilot::Pilot,
};
use keel_contracts::{
    text::figures,
    topics::{
        canvas::{Canvas, Font, Shape},
        ui::{Align, Node, Size},
    },
};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

pub fn board(Dossier { pilot, today, .. }: &Dossier, tables: &Tables) -> Node {
    let postings = board::postings(&pilot.calendar, *today, tables);
    let mut lines = Vec::new();
    let earlier: Vec<_> = pilot.prizes.iter().filter(|prize| !postings.iter().any(|it| it.offers(prize))).collect();
    if !earlier.is_empty() {
        let pay = pay_text(earlier.iter().map(|it| it.xp).sum(), earlier.iter().map(|it| it.scrap).sum());
        let text = Node::label(format!("{} from earlier days: {pay}", earlier.len())).style("small").fill();
        lines.push(Node::row([text, claim_button(CLAIM_EARLIER.to_owned())]));
    }
    let days_left = match 7 - weekday(*today) {
        1 => "Ends at midnight".to_owned(),
        days => format!("{days} days left"),
    };
    for (period, title, note) in
        [(Period::Day, "Today's contracts", "New at midnight"), (Period::Week, "This week", days_left.as_str())]
    {
        lines.push(Node::row([Node::caption(title).fill(), Node::label(note).style("small")]));
        let posted = postings.iter().enumerate().filter(|(_, posting)| posting.contract.period == period);
        lines.extend(posted.map(|(place, posting)| card(place, posting, pilot, tables)));
    }
    section([Node::scroll("pilot.contracts", lines).gap(12.0).height(Size::Fill)])
}

fn pay_text(xp: u64, scrap: u64) -> String {
    format!("{} XP, {} scrap", figures(xp), figures(scrap))
}

fn claim_button(id: String) -> Node {
    Node::button(id, "Claim").style("primary").padding(6.0).width(90.0)
}

fn card(place: usize, posting: &Posting, pilot: &Pilot, tables: &Tables) -> Node {
    let (contract, mut bar) = (posting.contract, Node::progress(posting.headway.fraction()).fill());
    let status = if pilot.prizes.iter().any(|prize| posting.offers(prize)) {
        bar = bar.color(tables.look.flame);
        claim_button(format!("{CLAIM}{place}"))
    } else if posting.is_finished {
        bar = bar.color(tables.look.faint);
        Node::label("Claimed").style("success")
    } else {
        Node::label(headway_text(posting.headway, tables)).style("small")
    };
    let pay = Node::label(pay_text(contract.xp, contract.scrap)).style("small").color(tables.look.flame);
    let lines = [
        Node::row([Node::label(&contract.name).style("strong").fill(), pay]),
        Node::label(&contract.text).style("small"),
        Node::row([bar, status]).height(34.0),
    ];
    Node::panel(lines).style("inset").padding(10.0).gap(2.0)
}

pub fn streak(dossier: &Dossier, tables: &Tables) -> Node {
    let (calendar, rules) = (&dossier.pilot.calendar, &tables.rules);
    let (days, today) = (calendar.streak(dossier.today, &rules.streak), calendar.days.get(&dossier.today));
    let next_xp = |streak| rules.pay.first_of_day_xp + rules.streak_xp(streak);
    let note = match today {
        Some(day) if day.is_bonus_paid => format!("Tomorrow's first practice pays {} XP more.", next_xp(days + 1)),
        Some(day) if day.is_played() => format!("Your next practice today pays {} XP more.", next_xp(days)),
        _ => format!("Today's first practice pays {} XP more.", next_xp(days + 1)),
    };
    let length = Node::label(format!("{days} day{}", if days == 1 { "" } else { "s" })).style("heading");
    section([
        Node::row([Node::caption("Streak").fill(), length.color(tables.look.flame)]),
        Node::canvas(week(dossier, tables)),
        Node::label(format!("{note} One day off costs nothing.")).style("small"),
    ])
}

/// The last seven days, with a flame on each that was played.
fn week(Dossier { pilot, today, .. }: &Dossier, tables: &Tables) -> Canvas {
    const FLAME: [[f32; 2]; 9] = [
        [1.0, -11.0],
        [7.5, 0.0],
        [7.0, 6.0],
        [3.0, 10.0],
        [-3.0, 10.0],
        [-7.0, 6.0],
        [-7.0, -3.0],
        [-3.5, 0.0],
        [-3.0, -6.0],
    ];
    let look = &tables.look;
    let day = |(place, day): (usize, u32)| {
        let ink = if day == *today { look.accent } else { look.faint };
        let name = Shape::text(WEEKDAYS[weekday(day) as usize], [0.0, 28.0], 12.0).font(Font::Bold);
        let mark = if pilot.calendar.days.get(&day).is_some_and(Day::is_played) {
            Shape::polygon(FLAME).vertical(look.flame.mix(look.text, 0.5), look.flame).glow(5.0)
        } else {
            Shape::circle([0.0; 2], 2.0).color(look.faint)
        };
        let (well, rim) = (Shape::circle([0.0; 2], 17.0).color(look.well), Shape::circle([0.0; 2], 17.0).stroke(1.5));
        Shape::group([well, rim.color(ink), mark, name.align(Align::Center).color(ink)])
            .at([21.0 + 42.0 * place as f32, 19.0])
    };
    Canvas::new([294.0, 56.0]).with((today.saturating_sub(6)..=*today).enumerate().map(day))
}
