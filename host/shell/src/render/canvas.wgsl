// Canvas patches. Colours are premultiplied sRGB, and are blended as they are, like egui's.

@group(0) @binding(0) var<uniform> window: vec4<f32>;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Point {
    @builtin(position) position: vec4<f32>,
    // xy: pixels from the outline's middle, or atlas texels. zw: the gradient's coordinates.
    @location(0) @interpolate(linear) field: vec4<f32>,
    // Half width, half height, corner radius, half stroke.
    @location(1) @interpolate(flat) outline: vec4<f32>,
    // 1 / glow, a lit segment's half length, texel sharpness, and whether the gradient is radial.
    @location(2) @interpolate(flat) light: vec4<f32>,
    @location(3) @interpolate(flat) first: vec4<f32>,
    @location(4) @interpolate(flat) change: vec4<f32>,
}

@vertex
fn place(
    @location(0) position: vec2<f32>,
    @location(1) field: vec4<f32>,
    @location(2) outline: vec4<f32>,
    @location(3) light: vec4<f32>,
    @location(4) first: vec4<f32>,
    @location(5) second: vec4<f32>,
) -> Point {
    return Point(in_window(position), field, outline, light, first, second - first);
}

// One instance is a whole image: a corner, its two sides, and its box in the atlas.
@vertex
fn stamp(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec2<f32>,
    @location(1) sides: vec4<f32>,
    @location(2) texels: vec4<f32>,
    @location(3) light: vec4<f32>,
    @location(4) color: vec4<f32>,
) -> Point {
    // A bit for each of the six corners.
    let along = vec2<f32>((vec2(22u, 52u) >> vec2(index)) & vec2(1u));
    let field = vec4(texels.xy + along * texels.zw, 0.0, 0.0);
    let corner = position + along.x * sides.xy + along.y * sides.zw;
    return Point(in_window(corner), field, vec4(1e6, 1e6, 0.0, 0.0), light, color, vec4(0.0));
}

fn in_window(position: vec2<f32>) -> vec4<f32> {
    return vec4(position / window.xy * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

fn paint(point: Point) -> vec4<f32> {
    let along = select(point.field.z, length(point.field.zw), point.light.w > 0.0);
    return point.first + point.change * saturate(along);
}

// Under half a level of noise, which hides the bands in dark gradients and leaves flat colours exact.
fn dither(color: vec4<f32>, point: Point) -> vec4<f32> {
    let noise = (fract(dot(point.position.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.9 / 255.0);
    return vec4(color.rgb + noise, color.a);
}

fn ease(x: f32) -> f32 {
    let t = saturate(x + 0.5);
    return t * t * (3.0 - 2.0 * t);
}

fn outlined(point: Point) -> vec4<f32> {
    let corner = abs(point.field.xy) - point.outline.xy + point.outline.z;
    let filled = length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - point.outline.z;
    let distance = select(filled, abs(filled) - point.outline.w, point.outline.w > 0.0);

    let is_segment = point.light.y > 0.0;
    let cover = select(saturate(0.5 - distance), 0.0, is_segment);
    let rate = point.light.x / 1.2;
    let ends = ease((point.field.x + point.light.y) * rate) - ease((point.field.x - point.light.y) * rate);
    let near = saturate(1.0 - max(distance, 0.0) * point.light.x);
    let strength = select(0.0, select(1.0 - cover, ends, is_segment), point.light.x > 0.0);
    let glow = near * near * (0.2 + 0.35 * near * near) * strength;

    let color = paint(point);
    return vec4(color.rgb * (cover + glow), color.a * cover);
}

@fragment
fn flat_patch(point: Point) -> @location(0) vec4<f32> {
    return dither(paint(point), point);
}

@fragment
fn edged_patch(point: Point) -> @location(0) vec4<f32> {
    return dither(outlined(point), point);
}

@fragment
fn textured_patch(point: Point) -> @location(0) vec4<f32> {
    // Blending across only the one pixel at a texel's edge keeps pixel art crisp at any scale and angle.
    let seam = floor(point.field.xy + 0.5);
    let at = seam + clamp((point.field.xy - seam) * point.light.z, vec2(-0.5), vec2(0.5));
    let texel = textureSampleLevel(atlas, bilinear, at * window.zw, 0.0);
    return dither(outlined(point) * select(vec4(1.0), texel, point.light.z > 0.0), point);
}
