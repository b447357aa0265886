//! Draws and sounds the deck.

mod planet;
mod sheet;
mod signs;
mod trim;
mod welcome;

use crate::{
    layout::{Kind, Layout},
    scenery::Scenery,
};
use keel_contracts::{
    Cache, Given,
    glam::{Quat, Vec3},
    prelude::*,
    topics::scene::{Batch, Color, Instance, Material, Mesh, Part},
};
use sheet::Overlay;
use std::collections::BTreeMap;
use stock_contracts::ActionEvent;
use welcome::Cards;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    seconds: f32,
    cards: Cards,
}

impl View {
    pub fn press(&mut self, action: &ActionEvent) {
        self.cards.press(action);
    }

    pub fn draw(&mut self, frame: &Frame, stage: &mut Stage) {
        let scenery = stage.content::<Scenery>();
        if !frame.paused {
            self.seconds += frame.delta_seconds;
        }
        let kept = |batch: &Batch| Batch { mesh: batch.mesh.kept(frame), ..batch.clone() };
        stage.show(scenery.look.environment);
        scenery.look.lights.iter().for_each(|light| stage.show(*light));
        stage.cache::<Dressing>(&()).0.iter().for_each(|batch| stage.show(kept(batch)));
        for prop in &scenery.props {
            let (mut batch, turn) = (kept(&prop.batch), Quat::from_rotation_y(prop.turn_rad_per_second * self.seconds));
            batch.instances.iter_mut().for_each(|copy| *copy = copy.rotation(turn * Quat::from_array(copy.rotation)));
            stage.show(batch);
        }
        stage.show(scenery.soundscape.music.clone());
        scenery.soundscape.ambience.iter().for_each(|(id, sound)| stage.show(sound.clone().held(id)));
        self.cards.draw(self.seconds, frame, stage);
    }
}

/// Everything that is drawn from the layout, and never moves.
pub struct Dressing(Vec<Batch>);

impl Cache for Dressing {
    type Key = ();

    fn build((): &(), given: &Given) -> Self {
        let (layout, scenery) = (given.get::<Layout>(), given.get::<Scenery>());
        let (look, mut overlay) = (&scenery.look, Overlay::default());
        let mut pieces = BTreeMap::<Kind, Vec<Instance>>::new();
        for (solid, kind) in layout.level.solids.iter().zip(&layout.kinds) {
            let instance = Instance::new(solid.center, Quat::from_rotation_y(solid.yaw)).scale(solid.size);
            pieces.entry(*kind).or_default().push(instance);
            trim::mark(&mut overlay, solid, *kind, look);
        }
        scenery.signs.iter().for_each(|sign| signs::write(&mut overlay, sign, scenery));

        let pieces = pieces.into_iter().map(|(kind, instances)| {
            let shape = if kind == Kind::Ramp { Part::wedge(Vec3::ONE) } else { Part::cuboid(Vec3::ONE) };
            Batch::new(&shape.into(), instances).material(look.surfaces.of(kind).material.clone())
        });
        let matt = Material::new(Color::WHITE, 0.0, 0.9);
        let sheets =
            [(overlay.paint, matt.clone()), (overlay.neon, matt.glow(look.trim_glow))].map(|(sheet, material)| {
                Batch::one(&Mesh::triangles(sheet.0), Instance::default()).material(material).shadows(false)
            });
        Self(pieces.chain(sheets).chain([planet::batch(&look.planet)]).collect())
    }
}
