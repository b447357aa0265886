//! The Wardrobe tab's two panels, the layers' switches on other tabs, and the pause menu's way to emote.

use crate::{
    client::{Client, EMOTE, EMOTE_ACTION, KIND, LOOK, SHOW, widget},
    content::Catalogue,
    finery::Finery,
};
use campaign_contracts::Character;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Color, Font, Shape},
        ui::{Fill, Node},
    },
};
use market_contracts::{
    finery::{LAYERS_SLOT, WARDROBE_DETAIL, WARDROBE_LIST, tagged},
    looks::{Kind, Look},
};
use stock_contracts::{Bindings, Menu, menu::PAUSE_SLOT};

const TILE: f32 = 54.0;
const TILES_ACROSS: u16 = 4;
const PLATE: [f32; 2] = [200.0, 22.0];
const INK: Color = Color::hex(0x070c12);

pub fn draw(client: &Client, _: &Frame, stage: &mut Stage) {
    let catalogue = stage.content::<Catalogue>();
    let Some((body, _)) = client.me.filter(|_| !stage.claimants::<Menu>().is_empty()) else { return };
    if client.mirror.is_some() {
        let name = stage.row::<Character>(body).map(|character| character.name).unwrap_or_default();
        let key = stage.get::<Bindings>().and_then(|bindings| Some(bindings.label(EMOTE_ACTION)?.to_owned()));
        stage.show(Fill::new(WARDROBE_LIST, kinds(client, &name, catalogue)));
        return stage.show(Fill::new(WARDROBE_DETAIL, detail(client, key, catalogue)));
    }
    layers(client, catalogue).into_iter().for_each(|layers| stage.show(Fill::new(LAYERS_SLOT, layers)));
    if let Some(look) = chosen(client, Kind::Emote, catalogue).filter(|_| client.is_showing(Kind::Emote, catalogue)) {
        stage.show(Fill::new(PAUSE_SLOT, Node::button(EMOTE, format!("Emote: {}", look.name))).order(50));
    }
}

fn chosen<'a>(client: &Client, kind: Kind, catalogue: &'a Catalogue) -> Option<&'a Look> {
    catalogue.looks.0.get(client.choice(kind, catalogue)?)
}

fn selected(node: Node, is_selected: bool) -> Node {
    if is_selected { node.style("selected") } else { node }
}

fn picture(canvas: Canvas, side: f32) -> Node {
    Node::canvas(canvas).width(side).height(side)
}

/// There are none until the player has chosen a layer.
fn layers(client: &Client, catalogue: &Catalogue) -> Option<Node> {
    let switch = |kind: Kind| {
        let (look, is_on) = (chosen(client, kind, catalogue)?, client.is_showing(kind, catalogue));
        let state = Node::label(if is_on { "ON" } else { "OFF" }).style(if is_on { "tag" } else { "small" });
        let words = Node::column([Node::label(kind.label()).style("column"), state]).gap(0.0);
        let face = Node::row([picture(look.picture.clone(), 30.0), words]).gap(5.0);
        Some(Node::card(widget(SHOW, kind), [face]).padding(5.0).tooltip(&look.name).fill())
    };
    let switches: Vec<_> = Kind::LAYERS.into_iter().filter_map(switch).collect();
    (!switches.is_empty()).then(|| Node::row(switches).gap(4.0))
}

/// As other players see it.
fn nameplate(client: &Client, name: &str, catalogue: &Catalogue) -> Node {
    let worn = client.outfit.worn(&client.owned, catalogue);
    let nameplate = Finery::of(worn.0.values().chain(&client.tried), catalogue).nameplate;
    let text = tagged(nameplate.club.as_deref(), name);
    let words = Shape::text(&text, [0.0; 2], (300.0 / text.chars().count() as f32).min(13.0));
    let shapes = [
        Shape::rect(PLATE.map(|side| -side / 2.0), PLATE).rounded(3.0).color(INK),
        words.font(Font::Bold).align(Align::Center),
        nameplate.trim(PLATE),
    ];
    Node::canvas(Canvas::new([280.0, 64.0]).with([Shape::group(shapes).at([140.0, 47.0])])).id("wardrobe.nameplate")
}

fn kinds(client: &Client, name: &str, catalogue: &Catalogue) -> Node {
    let row = |kind: Kind| {
        let note = match chosen(client, kind, catalogue) {
            Some(look) if client.is_showing(kind, catalogue) => Node::label(&look.name).color(look.color),
            Some(_) => Node::label("Hidden"),
            None => Node::label("None"),
        };
        let line = Node::row([Node::space(2.0), Node::label(kind.label()).fill(), note.style("small")]).gap(6.0);
        selected(Node::card(widget(KIND, kind), [line]).padding(5.0), kind == client.kind())
    };
    let count = client.owned.iter().filter(|id| catalogue.kind(id).is_some()).count();
    let count = Node::label(format!("{count} of {}", catalogue.looks.0.len())).style("small").id("wardrobe.count");
    let top = Node::row([Node::label("Wardrobe").style("heading").fill(), count]);
    let list = Node::scroll("wardrobe.kinds", Kind::ALL.map(row)).gap(3.0);
    Node::column([top, nameplate(client, name, catalogue), list]).gap(4.0)
}

fn tile(id: &str, look: &Look, is_owned: bool, is_chosen: bool) -> Node {
    let (mut canvas, side) = (look.picture.clone(), look.picture.size[0]);
    let corner = [side - 15.0; 2];
    if !is_owned {
        let shackle = Shape::circle([0.0, -4.0], 5.5).stroke(2.6);
        let padlock = Shape::group([shackle, Shape::rect([-8.5, -2.0], [17.0, 13.0]).rounded(2.0)]);
        canvas.shapes.extend([Shape::rect([0.0; 2], canvas.size).color(INK.fade(0.6)), padlock.at(corner)]);
    } else if is_chosen {
        let tick = Shape::polyline([[-7.0, 0.0], [-2.0, 5.0], [7.0, -6.0]], 3.5).color(INK);
        canvas.add(Shape::group([Shape::circle([0.0; 2], 13.0), tick]).at(corner));
    }
    selected(Node::card(format!("{LOOK}{id}"), [picture(canvas, TILE)]).padding(4.0), is_chosen)
}

fn place_of(kind: Kind, emote_key: Option<String>) -> String {
    match kind {
        Kind::Material => "The surface of your plates.",
        Kind::ArmorFx => "Light over your plates.",
        Kind::BodyProp => "Worn over your armor. It does not change how you move.",
        Kind::Title => "Over your nameplate.",
        Kind::Emote => {
            let key = emote_key.map(|key| format!("with {key}, or ")).unwrap_or_default();
            return format!("Play it {key}from the pause menu.");
        }
        Kind::Livery => "Your ship's hull and its hangar.",
        Kind::Nameplate => "Round your name, as others see it.",
        Kind::VisionChip => "The chip at the top of your visor.",
        Kind::Wrap => "On every gun and blade that you carry.",
        Kind::Decal => "On your breastplate.",
        Kind::WeaponDecal => "On both flanks of every gun and blade that you carry.",
        Kind::Prestige => "A label over your nameplate and in Match Results. It changes nothing else.",
        Kind::Club => "Your highest club's tag, on your nameplate and in Match Results.",
    }
    .to_owned()
}

fn detail(client: &Client, emote_key: Option<String>, catalogue: &Catalogue) -> Node {
    let kind = client.kind();
    let choice = client.choice(kind, catalogue);
    let mut looks: Vec<_> = catalogue.looks.0.iter().filter(|(_, look)| look.kind == kind).collect();
    let rank = |id| catalogue.club(id).map(|club| club.rank).or(catalogue.prestige(id).map(|it| it.chevrons));
    looks.sort_by_key(|&(id, look)| (look.is_exclusive, rank(id)));
    let mut tiles: Vec<_> =
        looks.iter().map(|(id, look)| tile(id, look, client.owned.contains(*id), choice == Some(*id))).collect();
    tiles.resize(tiles.len().max(TILES_ACROSS.into()), Node::space(TILE));
    let mut lines = vec![
        Node::caption(kind.label()),
        Node::label(place_of(kind, emote_key)).style("small"),
        Node::scroll("wardrobe.looks", [Node::grid(TILES_ACROSS, tiles).gap(4.0)]),
        Node::toggle(widget(SHOW, kind), "Show", client.is_showing(kind, catalogue)).enabled(choice.is_some()),
    ];
    if let Some((id, look)) = client.tried.as_ref().or(choice).and_then(|id| catalogue.looks.0.get_key_value(id)) {
        let standing = match (client.owned.contains(id), look.is_exclusive) {
            (true, _) if choice == Some(id) => "EQUIPPED",
            (true, _) => "OWNED",
            (false, true) => "FOUNDERS ONLY",
            (false, false) => "NOT OWNED",
        };
        let standing = Node::label(standing).style("tag").id("wardrobe.standing");
        let name = Node::row([Node::label(&look.name).style("strong").fill(), standing]);
        lines.extend([Node::rule(), name, Node::label(&look.about).style("small")]);
    }
    let hint = "Looks belong to an Online account. Sign in once, and your Solo characters can wear them too.";
    lines.extend((!client.is_online && client.owned.is_empty()).then(|| Node::label(hint).style("small")));
    lines.extend(client.refusal.map(|why| Node::label(why.to_string()).style("refusal")));
    Node::column(lines).gap(6.0)
}
