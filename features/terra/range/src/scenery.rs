//! How the deck looks and sounds, as content writes it. None of it stops a body or a shot.

use crate::layout::{Kind, Repeat, is_in_reach, offsets, require};
use keel_contracts::{
    Problem,
    content::Layers,
    glam::{Quat, Vec2, Vec3},
    prelude::*,
    topics::{
        scene::{Batch, Color, Environment, Instance, Light, Material, Mesh},
        sound::{Music, Sound},
    },
};
use std::collections::BTreeMap;

const MOST_SCATTERED: u32 = 512;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub environment: Environment,
    pub surfaces: Surfaces,
    /// How brightly trim and signs shine.
    pub trim_glow: f32,
    /// The colour of ribs, bands and the boards of signs.
    pub shade: Color,
    pub lights: Vec<Light>,
    pub planet: Planet,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surfaces {
    deck: Surface,
    wall: Surface,
    ledge: Surface,
    run_wall: Surface,
    low_bar: Surface,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub material: Material,
    pub trim: Color,
}

impl Surfaces {
    pub fn of(&self, kind: Kind) -> &Surface {
        match kind {
            Kind::Deck | Kind::Ramp => &self.deck,
            Kind::Wall => &self.wall,
            Kind::Ledge => &self.ledge,
            Kind::RunWall => &self.run_wall,
            Kind::LowBar => &self.low_bar,
        }
    }
}

/// A ringed world in the sky.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planet {
    pub at: Vec3,
    pub radius_m: f32,
    /// Its north, and the way to the light that shapes it.
    pub axis: Vec3,
    pub lit_from: Vec3,
    pub bands: [Color; 2],
    /// Each ring's inner and outer edge, in radii.
    pub rings: Vec<(f32, f32, Color)>,
    pub glow: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub text: String,
    /// Its middle.
    pub at: Vec3,
    pub height_m: f32,
    pub color: Color,
    /// At 0 it faces +Z.
    #[serde(default)]
    pub yaw_deg: f32,
    #[serde(default)]
    pub mount: Mount,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Mount {
    /// Letters alone, upright.
    #[default]
    Wall,
    /// Upright, on a board of its own.
    Board,
    /// Painted flat.
    Floor,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropRow {
    mesh: Mesh,
    #[serde(default)]
    material: Material,
    #[serde(default)]
    at: Vec3,
    #[serde(default)]
    yaw_deg: f32,
    #[serde(default)]
    repeat: Vec<Repeat>,
    #[serde(default)]
    scatter: Option<Scatter>,
    #[serde(default)]
    turn_deg_per_second: f32,
    #[serde(default)]
    shadows: bool,
}

/// Copies strewn all round a prop's place.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scatter {
    seed: u64,
    count: u32,
    /// The least and the most of each.
    distance_m: (f32, f32),
    size: (f32, f32),
}

pub struct Prop {
    pub batch: Batch,
    pub turn_rad_per_second: f32,
}

/// The title card, and the list of controls.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Welcome {
    pub title: String,
    pub title_seconds: f32,
    pub controls_seconds: f32,
    pub text: Color,
    pub accent: Color,
    pub backing: Color,
    pub controls: Vec<Hint>,
}

/// A line in the list of controls. It is left out while none of its actions has a control.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub label: String,
    pub actions: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soundscape {
    pub music: Music,
    pub ambience: BTreeMap<String, Sound>,
}

/// Each letter's strokes, on a grid 4 wide and 6 tall.
pub type Letters = BTreeMap<char, Vec<Vec<Vec2>>>;

pub struct Scenery {
    pub look: Look,
    pub letters: Letters,
    pub signs: Vec<Sign>,
    pub props: Vec<Prop>,
    pub welcome: Welcome,
    pub soundscape: Soundscape,
}

impl Content for Scenery {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (signs, props) = (loader.table::<Sign>("signs"), loader.table::<PropRow>("props"));
        let (strokes, look) = (loader.table::<String>("letters"), loader.value("look"));
        let (welcome, soundscape) = (loader.value("welcome"), loader.value::<Soundscape>("sounds"));
        let ((look, _), (welcome, _), (soundscape, sounds_place)) = (look?, welcome?, soundscape?);

        let mut accept = |problem| loader.reject(problem);
        let letters =
            strokes.iter().filter_map(|(id, row)| letter(id, row, &strokes.place(id)).map_err(&mut accept).ok());
        let letters: Letters = letters.collect();
        signs.iter().filter_map(|(id, sign)| sign.check(&letters, &signs.place(id)).err()).for_each(&mut accept);
        let props =
            props.iter().filter_map(|(id, row)| row.build(&props.place(id)).map_err(&mut accept).ok()).collect();
        for (index, track) in soundscape.music.tracks.iter().enumerate() {
            if let Err(why) = track.notes() {
                accept(sounds_place.field("music").field("tracks").item(index).problem(why));
            }
        }
        Some(Self { look, letters, signs: signs.into_map().into_values().collect(), props, welcome, soundscape })
    }
}

fn letter(id: &str, strokes: &str, place: &Layers) -> Result<(char, Vec<Vec<Vec2>>), Problem> {
    let point = |pair: &[u8]| match *pair {
        [x @ b'0'..=b'4', y @ b'0'..=b'6'] => Some(Vec2::new((x - b'0').into(), (y - b'0').into())),
        _ => None,
    };
    let strokes = strokes.split_whitespace().map(|stroke| stroke.as_bytes().chunks(2).map(point).collect());
    id.parse().ok().zip(strokes.collect()).ok_or_else(|| {
        let help = r#"write one character and its strokes, as in `"L": "060040"`: X from 0 to 4, then Y from 0 to 6"#;
        place.problem("this is not a letter").help(help)
    })
}

impl Sign {
    fn check(&self, letters: &Letters, place: &Layers) -> Result<(), Problem> {
        if let Some(unknown) = self.text.chars().find(|letter| !letters.contains_key(letter)) {
            let problem = place.field("text").problem(format!("signs have no letter {unknown:?}"));
            return Err(problem.help("write in capitals, or add it to letters.ron"));
        }
        require(is_in_reach(self.at), &place.field("at"), "this sign is out of reach", "keep it within 2000 m")?;
        require(
            (0.05..=50.0).contains(&self.height_m),
            &place.field("height_m"),
            "this height is out of range",
            "use 0.05 to 50",
        )
    }
}

impl PropRow {
    fn build(&self, place: &Layers) -> Result<Prop, Problem> {
        require(is_in_reach(self.at), &place.field("at"), "this prop is out of reach", "keep it within 2000 m")?;
        let turn = Quat::from_rotation_y(self.yaw_deg.to_radians());
        let instances: Vec<_> = match &self.scatter {
            Some(scatter) => {
                let fits = scatter.count <= MOST_SCATTERED && self.repeat.is_empty();
                require(
                    fits,
                    &place.field("scatter"),
                    "these are too many copies",
                    "scatter up to 512, with no `repeat`",
                )?;
                scatter.around(self.at)
            }
            None => {
                let offsets = offsets(&self.repeat, &place.field("repeat"))?;
                offsets.into_iter().map(|offset| Instance::new(self.at + offset, turn)).collect()
            }
        };
        let batch = Batch::new(&self.mesh, instances).material(self.material.clone()).shadows(self.shadows);
        Ok(Prop { batch, turn_rad_per_second: self.turn_deg_per_second.to_radians() })
    }
}

impl Scatter {
    fn around(&self, middle: Vec3) -> Vec<Instance> {
        let mut rng = Rng::new(self.seed);
        let copy = |index: u32| {
            let bearing =
                Quat::from_rotation_y((index as f32 + rng.unit()) / self.count as f32 * std::f32::consts::TAU);
            let at = middle + bearing * Vec3::NEG_Z * rng.range(self.distance_m.0, self.distance_m.1);
            Instance::new(at, Quat::from_rotation_y(rng.range(0.0, 6.0))).size(rng.range(self.size.0, self.size.1))
        };
        (0..self.count).map(copy).collect()
    }
}
