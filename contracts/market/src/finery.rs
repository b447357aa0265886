//! What `wardrobe` asks of the features that draw. They get colours and shapes, and never learn what anyone owns.
//!
//! All are in a client's world, but for [`ClubTag`] and [`Prestige`].

use campaign_contracts::{Bone, Costume};
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    topics::{
        canvas::{Align, Color, Font, Point, Shape},
        scene::{Burst, Material, Mesh},
    },
};
use std::collections::BTreeMap;

/// The left panel of the Command Deck's Wardrobe tab.
pub const WARDROBE_LIST: &str = "terra.wardrobe.list";
/// Its right panel.
pub const WARDROBE_DETAIL: &str = "terra.wardrobe.detail";
/// On the Collections and Hangar tabs, for the switches of the three layers.
pub const LAYERS_SLOT: &str = "terra.wardrobe.layers";

/// What the Wardrobe tab is about. The Command Deck has that tab only while this has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(state = "terra.wardrobe.stand", mods = listen)]
pub enum Stand {
    Figure,
    Ship,
    /// `wardrobe` exhibits it.
    Gun,
}

/// Held while the Wardrobe tab is open, with the top of the studio's plinth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.wardrobe.mirror")]
pub struct Mirror(pub Vec3);

/// Something that hangs on a figure's bones, over whatever it wears.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Ornament {
    pub costume: Costume,
    /// Particles a second, placed and aimed in their bone's space.
    pub streams: Vec<(Bone, Burst)>,
}

/// How one body is adorned. Nothing in it can move a joint or size a plate.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Raiment {
    /// In place of its plates' own surface.
    pub finish: Option<Material>,
    /// A skin of light on its plates. Its instances' data is 1 under reduced motion, as are an ornament's.
    pub sheen: Option<Material>,
    pub ornaments: Vec<Ornament>,
}

/// For `figures`, by body. It is large, so read it only as it changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.wardrobe.raiments", mods = listen)]
pub struct Raiments(pub BTreeMap<Entity, Raiment>);

/// For `figures`: a body makes a sign with its left hand, if that is free. It is only seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.wardrobe.gestured", mods = listen)]
pub struct Gestured {
    pub body: Entity,
    /// Where the hand goes, at even intervals, in metres from between the shoulders.
    pub path: Vec<Vec3>,
    pub seconds: f32,
    /// Particles a second, from the hand.
    pub sparks: Burst,
}

/// A line round a name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Surround {
    pub color: Color,
    /// Lines from the middle of its right end, which are mirrored above, below and at the left.
    pub flourishes: Vec<Vec<Point>>,
}

/// What goes with a player's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Nameplate {
    pub title: Option<(String, Color)>,
    pub surround: Option<Surround>,
    pub club: Option<String>,
    pub prestige: Option<Prestige>,
}

impl Nameplate {
    /// What to draw over a plate of this size, whose middle is the origin.
    pub fn trim(&self, [width, height]: Point) -> Shape {
        let mut shapes = Vec::new();
        if let Some(Surround { color, flourishes }) = &self.surround {
            let edge = Shape::rect([-width / 2.0 - 2.0, -height / 2.0 - 2.0], [width + 4.0, height + 4.0]);
            shapes.push(edge.rounded(3.0).stroke(1.5).color(*color).glow(3.0));
            for [across, down] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                let placed = |[x, y]: &Point| [(width / 2.0 + 2.0 + x) * across, y * down];
                shapes.extend(flourishes.iter().map(|it| Shape::polyline(it.iter().map(placed), 1.4).color(*color)));
            }
        }
        let rank = self.prestige.iter().map(|rank| (&rank.label, rank.color, rank.chevrons));
        let banners = rank.chain(self.title.iter().map(|(title, color)| (title, *color, 0)));
        for ((words, color, chevrons), line) in banners.zip(0_u8..) {
            shapes.push(banner(words, color, chevrons).at([0.0, -height / 2.0 - 12.0 - 15.0 * f32::from(line)]));
        }
        Shape::group(shapes)
    }
}

/// Words on a dark band, between chevrons that point at them.
fn banner(words: &str, color: Color, chevrons: u8) -> Shape {
    let words_half = 3.5 * words.chars().count() as f32;
    let half = words_half + 6.0 + 4.5 * f32::from(chevrons);
    let mut shapes = vec![
        Shape::rect([-half, -7.0], [2.0 * half, 14.0]).rounded(7.0).color(Color::BLACK.fade(0.75)),
        Shape::text(words.to_uppercase(), [0.0; 2], 10.0).font(Font::Bold).align(Align::Center).color(color),
    ];
    for x in (0..chevrons).map(|chevron| words_half + 3.0 + 4.5 * f32::from(chevron)) {
        let chevron = |way: f32| [[way * (x + 3.0), -3.5], [way * x, 0.0], [way * (x + 3.0), 3.5]];
        shapes.extend([1.0, -1.0].map(|way| Shape::polyline(chevron(way), 1.4).color(color)));
    }
    Shape::group(shapes)
}

/// A name, after its club's tag if it has one.
pub fn tagged(club: Option<&str>, name: &str) -> String {
    club.map_or_else(|| name.to_owned(), |club| format!("[{club}] {name}"))
}

/// For `omnivisor`, by body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.wardrobe.nameplates", mods = listen)]
pub struct Nameplates(pub BTreeMap<Entity, Nameplate>);

/// For `omnivisor`: the colour of the VISION chip. The mark above the chip keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.wardrobe.chip-tint", mods = listen)]
pub struct ChipTint(pub Color);

/// How one player's weapons are adorned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Trappings {
    /// In place of their own surface.
    pub wrap: Option<Material>,
    /// An emblem within a cube of 1 m, that reads from either end of x. It is drawn through a weapon, from flank to flank.
    pub decal: Option<Mesh>,
}

/// For `firehand` and `melee`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.wardrobe.wraps", mods = listen)]
pub struct Wraps {
    /// By the body that holds them.
    pub held: BTreeMap<Entity, Trappings>,
    /// The player's own, while the exhibits in sight are theirs.
    pub exhibited: Option<Trappings>,
}

/// For `frontend`: the player's ship, and the hangar round it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.wardrobe.livery", mods = listen)]
pub struct Livery {
    pub hull: Material,
    /// Of the engines' plumes and the hangar's trim.
    pub color: Color,
}

/// In an instance, for `matches`: a player's body has a row while their club's badge is visible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.wardrobe.club-tag")]
pub struct ClubTag(pub String);

/// A prestige rank. In an instance, for `matches`, a player's body has a row while theirs is visible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.wardrobe.prestige")]
pub struct Prestige {
    pub label: String,
    pub color: Color,
    pub chevrons: u8,
}
