//! Shapes: making, styling and moving them.

use super::{Align, Color, Font, Image, Paint, Point, Stamp, Transform, gather};
use crate::Data;
use serde::{Deserialize, Serialize};

/// A shape's geometry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Form {
    /// A rectangle from its top left corner, with corners rounded by `radius`.
    Rect { at: Point, size: Point, radius: f32 },
    /// A disc.
    Circle { center: Point, radius: f32 },
    /// Part of a circle: a slice, or with a stroke, a curved line.
    Arc { center: Point, radius: f32, from_radians: f32, sweep_radians: f32 },
    /// A line with round ends, as wide as the stroke.
    Line { from: Point, to: Point },
    /// Lines joined end to end, as wide as the stroke.
    Polyline(Vec<Point>),
    /// A closed outline, convex or concave, that does not cross itself.
    Polygon(Vec<Point>),
    /// Text, `size` units to the em. `at` is level with the middle of its first line.
    Text { text: String, at: Point, size: f32, font: Font, align: Align },
    /// An image, stretched over a rectangle from its top left corner and tinted by the paint.
    Sprite { image: Image, at: Point, size: Point },
    /// The canvases of the [child world](super::ChildWorld) `name`, fitted to a rectangle.
    World { name: String, at: Point, size: Point },
    /// Shapes that move and fade together. `clip` is a top left corner and a size, transformed with them.
    Group { shapes: Vec<Shape>, transform: Transform, clip: Option<[Point; 2]>, opacity: f32 },
    /// Copies of one image, from back to front. A gradient runs across the box around their middles.
    Stamps { image: Image, stamps: Vec<Stamp> },
}

/// A form and how to draw it. It starts out filled and white.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Shape {
    /// Its geometry.
    pub form: Form,
    /// Its colour. A group has none of its own.
    #[serde(default)]
    pub paint: Paint,
    /// The width of its outline, or 0 to fill it.
    #[serde(default)]
    pub stroke: f32,
    /// How far its light spreads past its edge. On a group, it is the least for each of its shapes.
    #[serde(default)]
    pub glow: f32,
    /// Whether it adds light to what is behind it, instead of covering it.
    #[serde(default)]
    pub additive: bool,
}

impl From<Form> for Shape {
    #[inline]
    fn from(form: Form) -> Self {
        Self { form, paint: Paint::default(), stroke: 0.0, glow: 0.0, additive: false }
    }
}

/// Making a shape.
impl Shape {
    /// A rectangle from its top left corner.
    pub fn rect(at: Point, size: Point) -> Self {
        Form::Rect { at, size, radius: 0.0 }.into()
    }

    /// A disc.
    pub fn circle(center: Point, radius: f32) -> Self {
        Form::Circle { center, radius }.into()
    }

    /// A disc of added light that fades to nothing at its edge.
    pub fn halo(center: Point, radius: f32, color: Color) -> Self {
        Self::circle(center, radius).radial(color, color.fade(0.0)).additive()
    }

    /// A slice of a disc or, given a [stroke](Self::stroke), a curved line.
    pub fn arc(center: Point, radius: f32, from_radians: f32, sweep_radians: f32) -> Self {
        Form::Arc { center, radius, from_radians, sweep_radians }.into()
    }

    /// A line with round ends.
    pub fn line(from: Point, to: Point, width: f32) -> Self {
        Self::from(Form::Line { from, to }).stroke(width)
    }

    /// Lines joined end to end.
    pub fn polyline(points: impl IntoIterator<Item = Point>, width: f32) -> Self {
        Self::from(Form::Polyline(points.into_iter().collect())).stroke(width)
    }

    /// A closed outline, convex or concave.
    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        Form::Polygon(points.into_iter().collect()).into()
    }

    /// Text that starts at `at`, which is level with the middle of its first line. Only a `\n` breaks it: see
    /// [`text::wrap`](crate::text::wrap).
    pub fn text(text: impl Into<String>, at: Point, size: f32) -> Self {
        Form::Text { text: text.into(), at, size, font: Font::Regular, align: Align::Start }.into()
    }

    /// An image from its top left corner.
    #[inline]
    pub fn sprite(image: Image, at: Point, size: Point) -> Self {
        Form::Sprite { image, at, size }.into()
    }

    /// Many copies of one image, each with its own angle and tint.
    pub fn stamps(image: Image, stamps: impl IntoIterator<Item = Stamp>) -> Self {
        Form::Stamps { image, stamps: stamps.into_iter().collect() }.into()
    }

    /// What the child world `name` shows.
    pub fn world(name: impl Into<String>, at: Point, size: Point) -> Self {
        Form::World { name: name.into(), at, size }.into()
    }

    /// Shapes to move, clip or fade together.
    pub fn group(shapes: impl IntoIterator<Item = Self>) -> Self {
        let mut gathered = Vec::new();
        gather(&mut gathered, shapes);
        Form::Group { shapes: gathered, transform: Transform::default(), clip: None, opacity: 1.0 }.into()
    }
}

/// Styling a shape. Do it before moving it, since moving makes a group.
impl Shape {
    /// In one colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        self.paint(Paint::Solid(color))
    }

    /// In a gradient from top to bottom.
    #[must_use]
    pub fn vertical(self, top: Color, bottom: Color) -> Self {
        self.paint(Paint::Vertical(top, bottom))
    }

    /// In a gradient from left to right.
    #[must_use]
    pub fn horizontal(self, left: Color, right: Color) -> Self {
        self.paint(Paint::Horizontal(left, right))
    }

    /// In a gradient from the middle outward.
    #[must_use]
    pub fn radial(self, middle: Color, edge: Color) -> Self {
        self.paint(Paint::Radial(middle, edge))
    }

    /// In any paint.
    #[must_use]
    pub fn paint(self, paint: Paint) -> Self {
        Self { paint, ..self }
    }

    /// As an outline of this width.
    #[must_use]
    pub fn stroke(self, width: f32) -> Self {
        Self { stroke: width, ..self }
    }

    /// With light that spreads this far.
    #[must_use]
    pub fn glow(self, radius: f32) -> Self {
        Self { glow: radius, ..self }
    }

    /// Adding light to what is behind it.
    #[must_use]
    pub fn additive(self) -> Self {
        Self { additive: true, ..self }
    }

    /// A rectangle with rounded corners.
    #[must_use]
    pub fn rounded(mut self, by: f32) -> Self {
        if let Form::Rect { radius, .. } = &mut self.form {
            *radius = by;
        }
        self
    }

    /// Text in another typeface.
    #[must_use]
    pub fn font(mut self, to: Font) -> Self {
        if let Form::Text { font, .. } = &mut self.form {
            *font = to;
        }
        self
    }

    /// Text that is centred on its point, or ends there.
    #[must_use]
    pub fn align(mut self, to: Align) -> Self {
        if let Form::Text { align, .. } = &mut self.form {
            *align = to;
        }
        self
    }
}

/// Moving a shape. Each step applies to the result of the one before.
impl Shape {
    /// Scaled about the origin. A negative scale mirrors.
    #[must_use]
    pub fn scale(self, scale: Point) -> Self {
        self.transform(Transform { scale, ..Transform::default() })
    }

    /// Turned clockwise about the origin.
    #[must_use]
    pub fn rotate(self, radians: f32) -> Self {
        self.transform(Transform { radians, ..Transform::default() })
    }

    /// Moved so that its origin is at `offset`.
    #[must_use]
    pub fn at(self, offset: Point) -> Self {
        self.transform(Transform { offset, ..Transform::default() })
    }

    /// Scaled, turned and moved.
    #[must_use]
    pub fn transform(self, transform: Transform) -> Self {
        Form::Group { shapes: vec![self], transform, clip: None, opacity: 1.0 }.into()
    }

    /// Cut off outside a rectangle. If it is then turned, the cut is the upright box around that.
    #[must_use]
    pub fn clip(self, at: Point, size: Point) -> Self {
        Form::Group { shapes: vec![self], transform: Transform::default(), clip: Some([at, size]), opacity: 1.0 }.into()
    }

    /// Faded, from 1 for as it is to 0 for gone.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Form::Group { shapes: vec![self], transform: Transform::default(), clip: None, opacity }.into()
    }
}
