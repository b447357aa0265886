//! The three shops.

use super::{Scene, art, parts::*};
use crate::{
    browse,
    catalogue::{Cost, Stock, Vendor, Ware},
    locker::Shelf,
    sheet::{self, Build},
    shops,
    widget::*,
    words,
};
use keel_contracts::topics::{
    Date, TimeZone,
    canvas::{Color, Shape},
    ui::{Align, Node, Size},
};

const SIDE: f32 = 300.0;
const NO_BREAK: &str = "\u{a0}";
const DAY_SECONDS: i64 = 86_400;

pub fn page(scene: Scene, clock: Option<(Date, TimeZone)>) -> Node {
    let Scene { counter, build: build @ Build { catalogue, locker }, .. } = scene;
    let Some((open, vendor)) = counter.vendor(catalogue) else { return Node::label("No vendor is in.").style("muted") };
    let fronts = catalogue.shops().into_iter().map(|(id, vendor)| front(id, vendor, id == open));
    let offers =
        catalogue.wares().filter_map(|ware| Some((ware, shops::price(locker, catalogue, vendor.stock, &ware)?)));
    let (controls, offers) = if vendor.stock == Stock::Shelf {
        let off = ((1.0 - catalogue.economy.shelf.price) * 100.0).round();
        let restock = locker.shelf.as_ref().zip(clock).map(|(shelf, clock)| small(countdown(shelf, clock)));
        (Node::row([Node::caption(&format!("Today's shelf, {off}% off")).fill()]).with(restock), offers.collect())
    } else {
        let kind = Node::choice(SHOP_KIND, "", browse::kinds(), counter.kind).fill();
        let filters = Node::row([kind]).with(filters([SHOP_SHOWING, SHOP_ORDER], &counter.shop)).gap(8.0);
        let offers = offers.filter(|(ware, _)| browse::is_of_kind(ware, counter.kind));
        (
            Node::column([search(SHOP_SEARCH, &counter.shop), filters]).gap(8.0),
            counter.shop.sift(catalogue, locker, offers),
        )
    };
    let cards = offers.iter().map(|(ware, price)| offer(build, ware, *price, counter.shop.chosen.as_deref())).collect();
    let when_empty =
        if vendor.stock == Stock::Shelf { "You own all that I could find." } else { "Nothing here matches." };
    let stock = Node::column([controls, shelf(&format!("armory.stock.{open}"), 2, cards, when_empty)]).gap(8.0);
    let fronts = Node::column(fronts).gap(8.0).width(220.0).height(Size::Fill);
    Node::row([fronts, stock.fill().height(Size::Fill), inspector(scene, vendor).width(SIDE + 28.0)]).gap(14.0)
}

fn countdown(shelf: &Shelf, (date, zone): (Date, TimeZone)) -> String {
    let now = date.unix_seconds as i64 + i64::from(zone.offset_seconds);
    let minutes = ((i64::from(shelf.day) + 1) * DAY_SECONDS - now + 59).max(0) / 60;
    format!("New stock in {} h {} min", minutes / 60, minutes % 60)
}

fn front(id: &str, vendor: &Vendor, is_open: bool) -> Node {
    let backing = Shape::circle([0.0; 2], 15.0);
    let portrait = [
        backing.clone().vertical(vendor.tint.fade(0.3), Color::BLACK.fade(0.4)),
        backing.color(vendor.tint).stroke(0.6),
        art::figure(&vendor.icon, vendor.tint).scale([1.08; 2]),
    ];
    let face = [
        art::picture(60.0, portrait),
        Node::label(&vendor.name).style("strong"),
        small(&vendor.says).align(Align::Center),
    ];
    card(format!("{VENDOR}{id}"), is_open, face)
        .color(vendor.tint)
        .align(Align::Center)
        .justify(Align::Center)
        .gap(2.0)
        .height(Size::Fill)
}

fn offer(build: Build, ware: &Ware, price: Cost, chosen: Option<&str>) -> Node {
    let names =
        Node::column([grade(ware), small(name(build, ware)).color(TEXT), standing(build, ware, price)]).gap(0.0);
    let piece = build.locker.piece(build.catalogue, ware.id);
    let effects = piece.map(|piece| words::effects(build.catalogue, piece)).unwrap_or_default();
    let chips = [(true, "Gains"), (false, "Costs")].into_iter().filter_map(|(is_gain, name)| {
        let chips: Vec<_> =
            effects.iter().filter(|it| it.is_gain == is_gain).map(|it| it.chip.replace(' ', NO_BREAK)).collect();
        (!chips.is_empty()).then(|| small(format!("{name}: {}", chips.join(", "))).color(verdict(is_gain).1))
    });
    let face = Node::row([art::picture(54.0, art::badge(ware)), names.fill()]);
    card(format!("{WARE}{}", ware.id), chosen == Some(ware.id), [face]).with(chips).padding(14.0).gap(3.0)
}

fn inspector(scene: Scene, vendor: &Vendor) -> Node {
    let Scene { counter, build: build @ Build { catalogue, locker }, .. } = scene;
    let Some(shown) = counter.shop.shown().and_then(|id| catalogue.ware(id)) else {
        let (gear, cosmetics): (Vec<_>, Vec<_>) = catalogue.wares().partition(|ware| ware.gear().is_some());
        let count = |name: &str, wares: &[Ware]| {
            let (owned, all) = (wares.iter().filter(|ware| locker.owns(ware)).count(), wares.len());
            Node::column([
                small(format!("{name}: {owned} of {all}")).color(TEXT),
                Node::progress(owned as f32 / all as f32),
            ])
            .gap(4.0)
        };
        return pane([
            Node::caption("Your collection"),
            count("Gear", &gear),
            count("Cosmetics", &cosmetics),
            small("Choose something to see what it does. Scrap comes from what you destroy, and cores from bosses."),
        ])
        .gap(14.0);
    };
    let preview = shown.spot().map(|_| art::hangar(scene, &build.look(Some(shown.id)), [360.0, 290.0]).fill());
    let weapon = locker.piece(catalogue, shown.id).filter(|piece| piece.gear.shot.is_some());
    let alone = weapon.map(|weapon| sheet::armed(catalogue, weapon, sheet::changes(catalogue, weapon)));
    let fires = alone.into_iter().flat_map(|stats| handling(catalogue, &stats, SIDE - 14.0));
    let about = Node::scroll("armory.shop.about", about(build, &shown)).with(preview).with(fires).gap(5.0);
    let mut lines = vec![heading(scene, &shown), about.height(Size::Fill)];
    lines.extend(glance_hint(&counter.shop));
    if let Some(ware) = counter.shop.chosen.as_ref().and_then(|id| catalogue.ware(id)) {
        let price = shops::price(locker, catalogue, vendor.stock, &ware).filter(|_| !locker.owns(&ware));
        if let Some(price) = price {
            lines.extend(obstacle(scene, locker.can_pay(price).err()));
            lines.push(offer_button(BUY, format!("Buy for {price}"), locker.can_pay(price).is_ok()));
        }
        match (ware.gear(), locker.owns(&ware)) {
            (Some(_), true) => lines.push(Node::button(COMPARE, "Choose a mount and fit").style("primary")),
            (Some(_), false) => lines.push(Node::button(COMPARE, "Compare with yours")),
            (None, true) => lines.push(Node::button(WEAR, format!("Wear {}", ware.name)).style("primary")),
            (None, false) => {}
        }
    }
    pane(lines)
}
