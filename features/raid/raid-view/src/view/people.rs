//! The targets: jointed figures, with a pose for each mode.

use super::{
    lettering::{centred, strong},
    model::placed,
    scene::{DANGER, GOLD, NIGHT, Scene, phase_of},
};
use keel_contracts::topics::canvas::{Color, Point, Shape};
use raid_contracts::{TargetMode, TargetState};

/// From head to foot, in the figure's own units.
const HEIGHT: f32 = 30.0;

/// Each limb's two joints, in radians forward from straight down.
#[derive(Clone, Copy)]
struct Posture {
    arms: [[f32; 2]; 2],
    legs: [[f32; 2]; 2],
    lean: f32,
}

impl Posture {
    const STANDING: Self = Self { arms: [[-0.35, -0.2], [0.35, 0.2]], legs: [[-0.2, -0.1], [0.2, 0.1]], lean: 0.0 };

    /// `stride` swings from -1 to 1, and `pace` is 0 for a walk and 1 for a run.
    fn striding(stride: f32, pace: f32) -> Self {
        let swings = [stride, -stride].map(|swing| swing * (0.5 + 0.45 * pace));
        Self {
            arms: swings.map(|swing| [-swing, -swing + 0.3 + 1.2 * pace]),
            legs: swings.map(|swing| [swing, swing - 0.2 - 0.7 * pace]),
            lean: 0.22 * pace,
        }
    }

    fn of(scene: &Scene, target: &TargetState) -> Self {
        let swing = |hz| scene.swing(hz, phase_of(target.id));
        let raised = |spread: f32, flap: f32| [[-spread, -spread - flap], [spread, spread - flap]];
        let kicking = |by: f32| [[by, by - 0.5], [-by, -by - 0.5]];
        match target.mode {
            _ if target.waving => Self { arms: raised(2.5, 0.6 * swing(2.2)), ..Self::STANDING },
            TargetMode::Running | TargetMode::Leaving => Self::striding(swing(2.6), 1.0),
            TargetMode::Captured => {
                Self { arms: raised(2.0, 0.7 * swing(2.5)), legs: kicking(0.6 * swing(2.5)), lean: 0.0 }
            }
            TargetMode::Falling => Self { arms: raised(2.2, swing(3.0)), legs: kicking(0.9), lean: 0.6 * swing(0.9) },
            TargetMode::Carried => {
                let trail = (scene.state.craft.vx * 0.002).clamp(-0.5, 0.5) * target.dir.sign();
                Self { arms: raised(2.9, 0.0), legs: kicking(0.2 * swing(1.0)), lean: trail }
            }
            _ => Self::striding(swing(1.1), 0.0),
        }
    }

    fn figure(self, color: Color) -> Shape {
        let limb = |root: Point, [upper, lower]: [f32; 2], length: f32| {
            let step = |from: Point, radians: f32| [from[0] + radians.sin() * length, from[1] + radians.cos() * length];
            [[root, step(root, upper)], [step(root, upper), step(step(root, upper), lower)]]
        };
        let (shoulder, hip) = ([0.0, -5.5], [0.0, 2.0]);
        let limbs =
            |side: usize| limb(shoulder, self.arms[side], 4.8).into_iter().chain(limb(hip, self.legs[side], 6.2));
        let body = |extra: f32, far: Color, near: Color, head: Color| {
            let bones =
                move |side, color| limbs(side).map(move |[from, to]| Shape::line(from, to, 2.7 + extra).color(color));
            let trunk = Shape::line(shoulder, hip, 5.2 + extra).color(near);
            bones(0, far)
                .chain([trunk])
                .chain(bones(1, near))
                .chain([Shape::circle([0.4, -11.6], 3.5 + extra / 2.0).color(head)])
        };
        // The dark edge keeps them apart in a crowd, and clear of a bright sky.
        let lit = body(0.0, color.mix(NIGHT, 0.3), color, color.mix(Color::WHITE, 0.7));
        Shape::group(body(2.2, NIGHT, NIGHT, NIGHT).chain(lit)).rotate(self.lean)
    }
}

/// One who stands still, for the instruments.
pub fn icon(at: Point, height: f32, color: Color) -> Shape {
    placed(Posture::STANDING.figure(color), at, height / HEIGHT, 1.0, 0.0)
}

pub fn shapes(scene: &Scene) -> Vec<Shape> {
    let (camera, mut shapes) = (&scene.camera, Vec::new());
    let height = scene.def.targets.height * camera.zoom() * 1.05;
    for target in scene.state.targets.iter().filter(|target| target.mode.is_visible()) {
        let foot = camera.at(target.x, target.y + scene.def.targets.height / 2.0);
        let at = [foot[0], foot[1] - height / 2.0];
        if !camera.sees(at, height) {
            continue;
        }
        match target.mode {
            TargetMode::Carried => {
                let craft = camera.at(scene.state.craft.x, scene.state.craft.y + scene.def.craft.height / 2.0);
                shapes.push(Shape::line(craft, at, 1.5).color(scene.look.accent).glow(4.0));
            }
            TargetMode::Falling => {
                let color = if target.vy > scene.def.targets.safe_speed { DANGER } else { GOLD };
                shapes.push(Shape::circle(at, height * 0.8).stroke(1.6).color(color).glow(5.0));
                let warning = if color == DANGER { "!!" } else { "!" };
                shapes.push(centred(strong(warning, [at[0], at[1] - height * 1.2], 18.0).color(color)));
            }
            _ => shapes.push(Shape::halo(at, height * 0.75, scene.look.people.fade(scene.look.glow / 40.0))),
        }
        let figure = Posture::of(scene, target).figure(scene.look.people);
        shapes.push(placed(figure, at, height / HEIGHT, target.dir.sign(), 0.0));
    }
    shapes
}
