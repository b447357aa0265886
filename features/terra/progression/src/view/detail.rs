//! The chosen skill in full, and what can be done with it.

use super::{Desk, ink};
use crate::{choice::Choice, widget::Widget};
use gear_contracts::{Branch, Denial, Skill, Usage};
use keel_contracts::topics::ui::{Node, Size};

/// Words that leave a phrase hanging if it ends on them.
const JOINERS: [&str; 10] = ["to", "for", "and", "of", "in", "on", "at", "by", "with", "within"];

/// What differs between two ranks' texts, such as "Deals 60 → 69 Arc". If their wording differs too, all of the next.
fn changes(now: &str, next: &str) -> String {
    let [old, new] = [now, next].map(|text| text.split_whitespace().collect::<Vec<_>>());
    if old.len() != new.len() {
        return next.to_owned();
    }
    let is_stop = |letter| matches!(letter, ',' | '.' | ';');
    let change = |at: usize| {
        let before = at.checked_sub(1).map(|at| new[at]).filter(|word| !word.ends_with(is_stop));
        let clause = new[at..].split_inclusive(|word| word.ends_with(is_stop)).next().unwrap_or_default();
        let unit = clause.iter().copied().take(3).take_while(|word| !JOINERS.contains(word));
        let words = before.into_iter().chain([old[at], "→"]).chain(unit);
        words.map(|word| word.trim_end_matches(is_stop)).collect::<Vec<_>>().join(" ")
    };
    (0..new.len()).filter(|at| old[*at] != new[*at]).map(change).collect::<Vec<_>>().join("\n")
}

pub fn pane(id: &str, skill: &Skill, desk: &Desk) -> Node {
    let (career, rank, most) = (&desk.career, usize::from(desk.career.rank(id)), skill.ranks.len());
    let after = |choice: fn(String) -> Choice| career.after(&choice(id.to_owned()), &desk.syllabus, desk.rules);
    let (learn, refund) = (after(Choice::Learn), after(Choice::Refund));
    let kind = match (skill.usage, skill.branch) {
        (_, Branch::Tentacle(polarity, _)) => format!("{polarity:?}"),
        (_, Branch::Grenade(family)) => format!("{family:?}"),
        (Usage::Mounted, _) => "Mod".to_owned(),
        (usage, _) => format!("{usage:?}"),
    };
    let heading = [
        Node::label(&skill.name).style("strong"),
        Node::caption(&format!("{kind} · {rank}/{most}")).color(skill.color),
    ];
    let (now, next) = (rank.checked_sub(1).and_then(|now| skill.ranks.get(now)), skill.ranks.get(rank));
    let gain = now.zip(next).map(|(now, next)| changes(now, next));
    let parts =
        [(None, now.or(next)), (Some("NEXT RANK"), gain.as_ref()), (Some("IN THE DOCK"), skill.empowers.as_ref())];
    let paragraph = |(caption, text): (Option<&str>, Option<&String>)| {
        let text = Node::label(text?).style("small");
        Some(match caption {
            Some(caption) => Node::column([Node::label(caption).style("caption"), text]).gap(1.0),
            None => text.color(desk.colors.text),
        })
    };
    let why_not = learn.as_ref().err().filter(|_| rank < most);
    let learn_button = (rank < most)
        .then(|| ink::primary(&Widget::Learn(id.to_owned()), if rank == 0 { "Learn" } else { "Rank up" }, &learn));
    let has_home =
        if career.homes(skill).is_empty() { Err(Denial::Rule("No set is of its kind".to_owned())) } else { Ok(()) };
    let verb = match skill.branch {
        Branch::Tentacle(..) => "Mount",
        Branch::Grenade(_) | Branch::GrenadeMod => "Equip",
        Branch::Class(_) | Branch::Subclass(..) => "Assign",
    };
    let uses = (rank > 0).then(|| {
        let assign = ink::button(&Widget::Assign(id.to_owned()), verb, &has_home);
        Node::row([assign.fill(), ink::button(&Widget::Refund(id.to_owned()), "Refund", &refund).fill()]).gap(6.0)
    });
    let words = Node::scroll("progression.detail", parts.into_iter().filter_map(paragraph))
        .gap(6.0)
        .padding(2.0)
        .height(Size::Fill);
    Node::panel([Node::column(heading).gap(1.0), words])
        .with(why_not.map(|why| Node::label(why.to_string()).style("small").color(desk.colors.gold)))
        .with(learn_button)
        .with(uses)
        .style("inset")
        .padding(9.0)
        .gap(5.0)
}

#[cfg(test)]
mod tests {
    use super::changes;

    #[test]
    fn the_next_rank_is_told_by_what_changes() {
        let next = changes("Deals 60 Arc damage to foes. Lasts 4 s.", "Deals 69 Arc damage to foes. Lasts 5 s.");
        assert_eq!(next, "Deals 60 → 69 Arc damage\nLasts 4 → 5 s");
        assert_eq!(changes("Gives 6 Health to all.", "Gives 7 Health to all."), "Gives 6 → 7 Health");
        assert_eq!(changes("Burns.", "Burns and stuns."), "Burns and stuns.");
    }
}
