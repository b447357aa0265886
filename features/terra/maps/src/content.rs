//! The maps' colours, numbers, coastlines and sounds.

use keel_contracts::{
    prelude::*,
    topics::{canvas::Color, sound::Sound},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub void: Color,
    pub chrome: Color,
    pub text: Color,
    pub muted: Color,
    pub gold: Color,
    pub task: Color,
    pub vault: Color,
    pub wall_run: Color,
    pub danger: Color,
    pub safe: Color,
    pub ocean: Color,
    pub land: Color,
    /// Shield, Armor and Health.
    pub pools: (Color, Color, Color),
}

/// A band of heights that is drawn in one colour.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub name: String,
    /// Above the place of arrival. The last layer has no limit.
    pub below_m: f32,
    pub color: Color,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub palette: Palette,
    /// From the lowest up.
    pub layers: Vec<Layer>,
    /// How much ground the window's height covers: at the closest, on opening, and at the furthest.
    pub span_m: (f32, f32, f32),
    /// Window heights a second.
    pub pan_speed: f32,
    /// The factor for a second of zooming, and for a notch of the wheel.
    pub zoom: (f32, f32),
    pub spin_degrees_per_second: f32,
    pub swap_seconds: f32,
}

impl Style {
    pub fn layer_at(&self, height_m: f32) -> usize {
        self.layers.iter().position(|layer| height_m < layer.below_m).unwrap_or(self.layers.len() - 1)
    }
}

impl Content for Style {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (style, place) = loader.value::<Self>("style")?;
        let (near, usual, far) = style.span_m;
        let is_stacked = !style.layers.is_empty() && style.layers.is_sorted_by(|low, high| low.below_m < high.below_m);
        let help = "list at least one layer, from the lowest up";
        loader.require(is_stacked, &place.field("layers"), "these layers cannot be stacked", help);
        let (is_rising, help) = ([1.0, near, usual, far].is_sorted(), "write three rising lengths of 1 or more");
        loader.require(is_rising, &place.field("span_m"), "these spans are out of order", help);
        loader.within(&place, "pan_speed", style.pan_speed, 0.01..=10.0);
        let zooms = style.zoom.0 > 1.0 && style.zoom.1 > 1.0;
        loader.require(zooms, &place.field("zoom"), "it would not zoom in", "write two factors above 1");
        loader.within(&place, "spin_degrees_per_second", style.spin_degrees_per_second, -90.0..=90.0);
        loader.within(&place, "swap_seconds", style.swap_seconds, 0.01..=5.0);
        Some(style)
    }
}

/// A closed coastline, in degrees north and east. It may not cross the 180th meridian.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmass {
    pub coast: Vec<(f32, f32)>,
}

pub struct Earth(pub Vec<Landmass>);

impl Content for Earth {
    fn load(loader: &mut Loader) -> Option<Self> {
        let rows = loader.table::<Landmass>("earth");
        let is_on_earth = |(north, east): &(f32, f32)| north.abs() <= 90.0 && east.abs() <= 180.0;
        for (id, _) in rows.iter().filter(|(_, land)| land.coast.len() < 3 || !land.coast.iter().all(is_on_earth)) {
            let help = "write three or more points, from -90 to 90 north and from -180 to 180 east";
            loader.reject(rows.place(id).field("coast").problem("this is no coastline").help(help));
        }
        Some(Self(rows.into_map().into_values().collect()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub open: Sound,
    pub close: Sound,
    pub ascend: Sound,
    pub descend: Sound,
    pub select: Sound,
    pub primary: Sound,
    pub clear: Sound,
    /// For a press that can do nothing.
    pub refuse: Sound,
}

impl Content for Cues {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("sounds").map(|(cues, _)| cues)
    }
}
