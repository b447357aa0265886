//! The Ordnance tab: four families of grenade, and the mods.

use super::{
    Desk, ink, sockets,
    tree::{self, Spot},
};
use crate::{career::Purse, sockets::Socket};
use gear_contracts::{Branch, OrdnanceFamily::*};
use keel_contracts::topics::ui::Node;

pub fn page(desk: &Desk) -> Node {
    let families = [Impact, Adhere, Deny, Support].map(|family| (Branch::Grenade(family), format!("{family:?}")));
    let (mut spots, mut headings) = (Vec::new(), Vec::new());
    for (lane, (branch, name)) in families.into_iter().chain([(Branch::GrenadeMod, "Mods".to_owned())]).enumerate() {
        let skills = tree::skills(desk, branch).into_iter().enumerate();
        spots.extend(skills.map(|(row, (id, skill))| Spot { id, skill, lane, row }));
        headings.push((name.to_uppercase(), 1, desk.career.gate(branch, &desk.syllabus, desk.rules).is_ok()));
    }
    let grenade = sockets::holding(Socket::Grenade, desk).unwrap_or_else(|| "Learn many, and equip one".to_owned());
    let core = Node::column([Node::caption("Ordnance core"), Node::label(grenade).style("strong")]);
    let header = [
        core.gap(1.0).fill().tooltip("The Core is free. Grenades have charges of their own, and cost no Energy."),
        sockets::labelled(Socket::GrenadeMod, "MOD", [190.0, 46.0], desk),
        ink::purse(desk.career.unspent(Purse::Field, desk.rules), desk.colors),
    ];
    tree::page([Node::row(header), tree::grove(&spots, &headings, desk)])
}
