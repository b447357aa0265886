//! How the deck looks and sounds, as content writes it. None of it stops a body or a shot.

use keel_contracts::{
    Problem,
    content::Layers,
    glam::Vec3,
    prelude::*,
    topics::{
        scene::{Batch, Burst, Color, Material, Mesh},
        sound::Sound,
    },
};
use terra_scenery::{Letters, Look, Prop, Repeat, Scatter, Sign, Soundscape, copies};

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
    /// How a pad does it, where that is no action's control.
    #[serde(default)]
    pub on_pad: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Console {
    pub mesh: Mesh,
    pub burst: Burst,
    pub sound: Sound,
}

pub struct Decor {
    pub signs: Vec<Sign>,
    pub props: Vec<Prop>,
}

impl Decor {
    fn load(loader: &mut Loader, [signs, props]: [&str; 2], letters: &Letters) -> Self {
        let (signs, props) = (loader.table::<Sign>(signs), loader.table::<PropRow>(props));
        let mut accept = |problem| loader.reject(problem);
        signs.iter().filter_map(|(id, sign)| sign.check(letters, &signs.place(id)).err()).for_each(&mut accept);
        let props = props.iter().filter_map(|(id, row)| row.build(&props.place(id)).map_err(&mut accept).ok());
        Self { props: props.collect(), signs: signs.into_map().into_values().collect() }
    }
}

pub struct Scenery {
    pub look: Look,
    pub letters: Letters,
    pub decor: Decor,
    /// What only Ultraviolet shows.
    pub residue: Decor,
    pub console: Console,
    pub welcome: Welcome,
    pub soundscape: Soundscape,
}

impl Content for Scenery {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (strokes, look, console) =
            (loader.table::<String>("letters"), loader.value("look"), loader.value("console"));
        let (welcome, soundscape) = (loader.value("welcome"), loader.value::<Soundscape>("sounds"));
        let ((look, _), (console, _), (welcome, _), (soundscape, sounds_place)) =
            (look?, console?, welcome?, soundscape?);

        let mut accept = |problem| loader.reject(problem);
        let mut letters = Letters::default();
        strokes.iter().filter_map(|(id, row)| letters.add(id, row, &strokes.place(id)).err()).for_each(&mut accept);
        soundscape.check(&sounds_place, loader);
        let decor = Decor::load(loader, ["signs", "props"], &letters);
        let residue = Decor::load(loader, ["residue-signs", "residue-props"], &letters);
        Some(Self { look, letters, decor, residue, console, welcome, soundscape })
    }
}

impl PropRow {
    fn build(&self, place: &Layers) -> Result<Prop, Problem> {
        let instances = copies(self.at, self.yaw_deg, &self.repeat, self.scatter.as_ref(), place)?;
        let batch = Batch::new(&self.mesh, instances).material(self.material.clone()).shadows(self.shadows);
        Ok(Prop { batch, turn_rad_per_second: self.turn_deg_per_second.to_radians() })
    }
}
