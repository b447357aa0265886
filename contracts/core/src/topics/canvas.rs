//! 2D pictures. A view shows its canvases anew each frame.
//!
//! Coordinates are in the canvas's own units, from its top left corner, with y down. Angles are in
//! radians, clockwise from the x axis. Later shapes cover earlier ones.
//!
//! ```
//! use keel_contracts::topics::canvas::{Align, Canvas, Color, Font, Shape};
//!
//! let cyan = Color::hex(0x4de1ff);
//! let mut canvas = Canvas::new([1280.0, 720.0]);
//! canvas.add(Shape::rect([0.0, 0.0], [1280.0, 720.0]).vertical(Color::hex(0x050816), Color::hex(0x1b1240)));
//! canvas.add(Shape::circle([640.0, 360.0], 40.0).color(cyan).stroke(3.0).glow(16.0));
//! canvas.add(Shape::polygon([[12.0, 0.0], [-8.0, 7.0], [-4.0, 0.0], [-8.0, -7.0]]).rotate(0.3).at([200.0, 90.0]));
//! canvas.add(Shape::text("WAVE 1", [640.0, 60.0], 32.0).font(Font::Bold).align(Align::Center));
//! assert_eq!(canvas.shapes.len(), 4);
//! // In a view: stage.show(canvas);
//! ```

pub use super::color::Color;
use crate::Data;
use serde::{Deserialize, Serialize};

/// An x and a y, or a width and a height.
pub type Point = [f32; 2];

/// A picture that is scaled to fit the window, centred, and cut off at its own edges.
///
/// To fill a window of any shape, take its size from [`Frame::canvas_size`](super::Frame::canvas_size).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.canvas.picture", mods = open)]
pub struct Canvas {
    /// Higher layers cover lower ones. Every canvas lies under the UI.
    #[serde(default)]
    pub layer: i32,
    /// Its width and height in its own units.
    pub size: Point,
    /// What it shows, from back to front.
    pub shapes: Vec<Shape>,
}

impl Canvas {
    /// An empty, see-through canvas on layer 0.
    pub fn new(size: Point) -> Self {
        Self { layer: 0, size, shapes: Vec::new() }
    }

    /// The same canvas on another layer.
    #[must_use]
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// The same canvas with these shapes in front.
    #[must_use]
    pub fn with(mut self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        self.shapes.extend(shapes);
        self
    }

    /// Draws a shape in front of the others.
    pub fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }
}

/// A typeface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Data)]
pub enum Font {
    /// For reading.
    #[default]
    Regular,
    /// For titles.
    Bold,
    /// Of even width, for scores and code.
    Mono,
}

impl Font {
    /// How wide each Latin, Greek or Cyrillic character of [`Mono`](Self::Mono) is, as a share of the text's size.
    pub const MONO_ADVANCE: f32 = 1233.0 / 2048.0;
}

/// Where something sits along a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Align {
    /// At the left, or the top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right, or the bottom.
    End,
}

impl Align {
    /// The share of any spare room that lies before the thing.
    pub fn fraction(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

/// What a shape is coloured with. A gradient's points are in the shape's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[allow(missing_docs)]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// From the shape's top to its bottom.
    Vertical(Color, Color),
    /// From the shape's left to its right.
    Horizontal(Color, Color),
    /// Between two points.
    Linear { from: Point, to: Point, colors: [Color; 2] },
    /// From the shape's middle to its edge.
    Radial(Color, Color),
}

impl Default for Paint {
    fn default() -> Self {
        Self::Solid(Color::WHITE)
    }
}

/// What a sprite shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Data)]
pub enum Image {
    /// Pixel art. A character that the palette lacks is see-through.
    Pixels {
        /// One character for each pixel, from the top down.
        rows: Vec<String>,
        /// Each character's colour.
        palette: Vec<(char, Color)>,
    },
    /// A PNG file, by its path under `content/`, such as `"my-feature/ship.png"`.
    File(String),
}

impl Image {
    /// Pixel art from rows of characters.
    pub fn pixels(rows: &[&str], palette: &[(char, Color)]) -> Self {
        Self::Pixels { rows: rows.iter().map(|&row| row.to_owned()).collect(), palette: palette.to_vec() }
    }
}

/// One of many copies of an image.
///
/// ```
/// use keel_contracts::topics::canvas::{Color, Image, Shape, Stamp};
///
/// let flake = |index: u16| Stamp::new([f32::from(index % 100) * 12.0, f32::from(index / 100) * 7.0], [6.0; 2]);
/// let flakes = (0..10_000).map(|index| flake(index).rotate(f32::from(index)).tint(Color::WHITE.fade(0.5)));
/// let snow = Shape::stamps(Image::File("my-feature/flake.png".into()), flakes);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Stamp {
    /// Where its middle is.
    pub center: Point,
    /// Its width and height. A negative one mirrors.
    pub size: Point,
    /// Clockwise, about its middle.
    #[serde(default)]
    pub radians: f32,
    /// It multiplies the image's colours.
    #[serde(default)]
    pub tint: Color,
}

impl Stamp {
    /// Upright, and in the image's own colours.
    #[inline]
    pub fn new(center: Point, size: Point) -> Self {
        Self { center, size, radians: 0.0, tint: Color::WHITE }
    }

    /// Turned clockwise about its middle.
    #[must_use]
    #[inline]
    pub fn rotate(self, radians: f32) -> Self {
        Self { radians: self.radians + radians, ..self }
    }

    /// With its colours multiplied.
    #[must_use]
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

/// Scales, then turns, then moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Transform {
    /// Along x and y. A negative scale mirrors.
    pub scale: Point,
    /// Clockwise, about the origin.
    pub radians: f32,
    /// Where the origin goes.
    pub offset: Point,
}

impl Default for Transform {
    fn default() -> Self {
        Self { scale: [1.0; 2], radians: 0.0, offset: [0.0; 2] }
    }
}

/// A shape's geometry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[allow(missing_docs)]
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
    pub fn sprite(image: Image, at: Point, size: Point) -> Self {
        Form::Sprite { image, at, size }.into()
    }

    /// Many copies of one image, for much less than a [sprite](Self::sprite) each.
    pub fn stamps(image: Image, stamps: impl IntoIterator<Item = Stamp>) -> Self {
        Form::Stamps { image, stamps: stamps.into_iter().collect() }.into()
    }

    /// What the child world `name` shows.
    pub fn world(name: impl Into<String>, at: Point, size: Point) -> Self {
        Form::World { name: name.into(), at, size }.into()
    }

    /// Shapes to move, clip or fade together.
    pub fn group(shapes: impl IntoIterator<Item = Self>) -> Self {
        let shapes = shapes.into_iter().collect();
        Form::Group { shapes, transform: Transform::default(), clip: None, opacity: 1.0 }.into()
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
