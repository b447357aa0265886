//! The cabinets, and the model that they share, from `content/arcade/`.

use arcade_contracts::CABINET_KIND;
use campaign_contracts::kinds;
use keel_contracts::{
    Problem,
    content::{Layers, Rows},
    glam::{Quat, Vec2, Vec3},
    prelude::*,
    topics::{
        scene::{Color, Material, Mesh, Part},
        sound::Sound,
    },
};
use std::collections::BTreeMap;
use stock_contracts::Device;
use terra_contracts::Placement;
use terra_scenery::{Letters, Mount, Sign, lettering, require};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cabinet {
    pub name: String,
    pub about: String,
    controls: String,
    /// In their place while a pad is in use.
    #[serde(default)]
    pad_controls: String,
    pub experience: String,
    /// Its marquee's two lines.
    marquee: (String, String),
    pub color: Color,
    /// The picture that it shows while nobody plays.
    pub attract: String,
    /// A row of `panels`.
    pub panel: String,
    pub area: String,
    at: Vec3,
    /// At 0 it faces +Z.
    #[serde(default)]
    yaw_deg: f32,
}

impl Cabinet {
    pub fn controls(&self, device: Device) -> &str {
        if device == Device::Pad && !self.pad_controls.is_empty() { &self.pad_controls } else { &self.controls }
    }

    pub fn stand(&self) -> Placement {
        Placement::new(self.at, Quat::from_rotation_y(self.yaw_deg.to_radians()))
    }

    fn lettered(&self, model: &Model, place: &Layers) -> Result<Mesh, Problem> {
        let (letters, (upper, lower)) = (Letters::default(), &self.marquee);
        let lines = [(upper, &model.marquee.0, Color::WHITE), (lower, &model.marquee.1, self.color)];
        let signs = lines.map(|(text, line, color)| line.sign(text, color));
        for (index, sign) in signs.iter().enumerate() {
            sign.check(&letters, &place.field("marquee").item(index))?;
        }
        Ok(lettering(&signs, &letters))
    }
}

/// Where a line of letters goes on a cabinet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    at: Vec3,
    /// A long line is made smaller, to fit the width.
    size_m: Vec2,
}

impl Line {
    fn sign(&self, text: &str, color: Color) -> Sign {
        // A letter and its gap are as wide as they are high.
        let height_m = self.size_m.y.min(self.size_m.x / text.chars().count() as f32);
        Sign { text: text.to_owned(), at: self.at, height_m, color, yaw_deg: 0.0, mount: Mount::Wall }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glass {
    at: Vec3,
    lean_deg: f32,
    pub size_m: Vec2,
    /// What a game is told the size of its window is.
    pub size_px: [f32; 2],
    pub shader: String,
}

impl Glass {
    /// Its middle on a cabinet, facing +Z.
    pub fn place(&self, cabinet: &Cabinet) -> Placement {
        cabinet.stand().then(Placement::new(self.at, Quat::from_rotation_x(-self.lean_deg.to_radians())))
    }
}

/// How the camera looks at a screen that is in use.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub fov_deg: f32,
    /// How much of the window the screen fills, along its tighter side.
    pub fill: f32,
    /// Only what is this close to the screen is drawn in front of it, so that nobody's back is in the way.
    pub clear_m: f32,
    pub glide_seconds: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    pub material: Material,
    pub body: Mesh,
    /// It takes each cabinet's colour.
    pub trim: Mesh,
    marquee: (Line, Line),
    pub screen: Glass,
    /// What flashes over the attract picture, and where on the screen.
    invitation: (String, Line),
    /// Where a player stands, and how near to that they must be.
    pub spot: Vec3,
    pub reach_m: f32,
    pub shot: Shot,
    pub start: Sound,
    pub stop: Sound,
}

impl Model {
    fn check(&self, place: &Layers) -> Result<(), Problem> {
        let Self { screen, shot, .. } = self;
        let has_size = screen.size_m.min_element() > 0.0 && screen.size_px.iter().all(|side| *side >= 1.0);
        require(has_size, &place.field("screen"), "this screen has no size", "keep each of its sides above 0")?;
        let is_framed = (10.0..=120.0).contains(&shot.fov_deg) && (0.1..=1.0).contains(&shot.fill);
        let help = "keep `fov_deg` from 10 to 120, and `fill` from 0.1 to 1";
        require(is_framed, &place.field("shot"), "the camera cannot frame a screen so", help)
    }
}

pub struct Hall {
    pub cabinets: Rows<Cabinet>,
    pub model: Model,
    /// What the player's hands are on.
    pub panels: Rows<Mesh>,
    /// Each cabinet's letters.
    pub marquees: BTreeMap<String, Mesh>,
    pub invitation: Mesh,
    /// A screen, a metre each way, facing +Z.
    pub pane: Mesh,
}

impl Content for Hall {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (cabinets, panels) = (loader.table::<Cabinet>("cabinets"), loader.table::<Mesh>("panels"));
        let (model, model_place) = loader.value::<Model>("model")?;
        let (letters, (text, line)) = (Letters::default(), &model.invitation);
        let invitation = line.sign(text, Color::WHITE);
        let checks = [model.check(&model_place), invitation.check(&letters, &model_place.field("invitation"))];
        checks.into_iter().filter_map(Result::err).for_each(|problem| loader.reject(problem));

        loader.offer(CABINET_KIND, cabinets.iter().map(|(id, _)| id));
        let mut marquees = BTreeMap::new();
        for (id, cabinet) in cabinets.iter() {
            let place = cabinets.place(id);
            loader.refer(kinds::AREA, &cabinet.area, &place.field("area"));
            loader.lookup(&panels, &cabinet.panel, &place.field("panel"));
            let named = require(!id.contains('/'), &place, "a cabinet's id names its world", "leave out the `/`");
            match named.and_then(|()| cabinet.lettered(&model, &place)) {
                Ok(marquee) => _ = marquees.insert(id.to_owned(), marquee),
                Err(problem) => loader.reject(problem),
            }
        }
        let pane = Part::plane([1.0; 2]).turn_deg(Vec3::X * 90.0).into();
        Some(Self { invitation: lettering(&[invitation], &letters), cabinets, model, panels, marquees, pane })
    }
}
