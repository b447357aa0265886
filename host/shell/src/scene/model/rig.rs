//! A model's nodes, joints and animations, and the poses that they make.

use crate::scene::Sphere;
use keel_contracts::glam::{Mat4, Quat, Vec3, Vec4};

pub struct Node {
    /// It comes earlier in the list.
    pub parent: Option<usize>,
    /// Each [`Property`] at rest.
    pub rest: [Vec4; 3],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Easing {
    Step,
    Linear,
    /// Each key has three values: a tangent in, its own, and a tangent out.
    Cubic,
}

pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub easing: Easing,
    /// At least one.
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
}

pub struct Clip {
    pub name: String,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

pub struct Joint {
    pub node: usize,
    pub inverse_bind: Mat4,
    /// Around the vertices that it moves, if there are any.
    pub reach: Option<Sphere>,
}

#[derive(Default)]
pub struct Rig {
    pub nodes: Vec<Node>,
    pub joints: Vec<Joint>,
    pub clips: Vec<Clip>,
    /// The point that is put at the instance's place.
    pub origin: Vec3,
}

impl Rig {
    pub fn size(&self) -> usize {
        self.nodes.len().max(self.joints.len())
    }

    /// Where each node is at a moment of a clip, or at rest.
    pub fn places(&self, moment: Option<(&Clip, f32)>) -> Vec<Mat4> {
        let mut properties = Vec::from_iter(self.nodes.iter().map(|node| node.rest));
        if let Some((clip, seconds)) = moment {
            for channel in &clip.channels {
                properties[channel.node][channel.property as usize] = channel.at(seconds);
            }
        }
        let mut places = Vec::<Mat4>::with_capacity(self.nodes.len());
        for (node, [translation, rotation, scale]) in self.nodes.iter().zip(properties) {
            let own = Mat4::from_scale_rotation_translation(scale.truncate(), unit(rotation), translation.truncate());
            places.push(node.parent.map_or(Mat4::from_translation(-self.origin), |parent| places[parent]) * own);
        }
        places
    }

    /// Each joint's matrix, and a sphere around every vertex.
    pub fn pose(&self, moment: Option<(&Clip, f32)>) -> (Vec<Mat4>, Sphere) {
        let places = self.places(moment);
        let palette = Vec::from_iter(self.joints.iter().map(|joint| places[joint.node] * joint.inverse_bind));
        let reaches = self.joints.iter().zip(&palette).filter_map(|(joint, matrix)| {
            let stretch = (0..3).map(|axis| matrix.col(axis).length()).fold(0.0, f32::max);
            let Sphere { center, radius } = joint.reach?;
            Some(Sphere { center: matrix.transform_point3(center), radius: radius * stretch })
        });
        let bounds = Sphere::around(reaches);
        (palette, bounds)
    }
}

fn unit(rotation: Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(Vec4::W))
}

impl Channel {
    fn at(&self, seconds: f32) -> Vec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { (seconds - self.times[before]) / span } else { 0.0 };
        match self.easing {
            Easing::Step => self.values[before],
            Easing::Linear if self.property == Property::Rotation => {
                unit(self.values[before]).slerp(unit(self.values[after]), t).into()
            }
            Easing::Linear => self.values[before].lerp(self.values[after], t),
            Easing::Cubic => {
                let (from, leaving) = (self.values[3 * before + 1], self.values[3 * before + 2]);
                let (arriving, to) = (self.values[3 * after], self.values[3 * after + 1]);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_easing_passes_between_its_keys_and_holds_beyond_them() {
        let sampled = |easing, values: &[f32]| {
            let values = values.iter().map(|&value| Vec4::splat(value)).collect();
            let channel = Channel { node: 0, property: Property::Scale, easing, times: vec![1.0, 3.0], values };
            [0.0, 2.0, 9.0].map(|seconds| channel.at(seconds).x)
        };
        assert_eq!(sampled(Easing::Step, &[2.0, 6.0]), [2.0, 2.0, 6.0]);
        assert_eq!(sampled(Easing::Linear, &[2.0, 6.0]), [2.0, 4.0, 6.0]);
        // The square of the time, whose slope is 2 at the first key and 6 at the second.
        assert_eq!(sampled(Easing::Cubic, &[0.0, 1.0, 2.0, 6.0, 9.0, 0.0]), [1.0, 4.0, 9.0]);
    }
}
