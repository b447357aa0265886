//! The handicaps, and what they pay.

use super::{Scene, art, loadout, parts::*};
use crate::{sheet::Build, widget::GAMBIT, words};
use keel_contracts::topics::ui::{Align, Node, Size};

pub fn page(scene: Scene) -> Node {
    let build @ Build { catalogue, locker } = scene.build;
    let mut gambits: Vec<_> = catalogue.gambits.iter().collect();
    gambits.sort_by(|(_, a), (_, b)| a.salvage.total_cmp(&b.salvage));
    let cards = gambits.into_iter().map(|(id, gambit)| {
        let is_taken = locker.gambits.contains(id);
        let icon = vec![art::figure(&gambit.icon, if is_taken { WARNING } else { art::LAMP }).scale([1.45; 2])];
        let is_latest = scene.counter.notice.as_ref().is_some_and(|notice| notice.text.starts_with(&gambit.name));
        let icon = art::answering(Scene { flourish: scene.flourish.filter(|_| is_latest), ..scene }, 15.0, icon);
        let face = [
            art::picture(84.0, [icon]),
            Node::label(&gambit.name).style("heading"),
            Node::label(format!("Salvage ×{:.2}", gambit.salvage)).style("warning"),
            tag(if is_taken { "✓ Taken" } else { "Not taken" }),
        ];
        let rules = gambit.rules.iter().map(|&rule| small(words::handicap(catalogue, rule)).color(TEXT));
        let card = card(format!("{GAMBIT}{id}"), is_taken, face)
            .with([Node::column(rules).gap(0.0).align(Align::Center).height(72.0)]);
        card.color(WARNING).align(Align::Center).justify(Align::Center).padding(14.0).height(264.0)
    });
    let stake = pane([
        Node::caption("Your stake"),
        Node::label(format!("×{:.2}", build.gambit_salvage())).style("display"),
        Node::label("Gambits multiply scrap and drops, and never your score or XP."),
        small("They multiply each other, and they overrule your gear. Each stays on until you take it off."),
    ]);
    let side = Node::column([stake, loadout::outlook(scene)]).width(420.0).height(Size::Fill);
    Node::row([shelf("armory.gambits", 3, cards.collect(), "No gambit is on offer.").fill(), side])
}
