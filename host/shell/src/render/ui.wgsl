// egui's triangles. Its glyphs land texel on pixel, so one unfiltered read is exact. In software that
// is several times faster than egui's own shader.

@group(0) @binding(0) var<uniform> window: vec4<f32>;
@group(0) @binding(1) var glyphs: texture_2d<f32>;

struct Point {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) texel: vec2<f32>,
    @location(1) @interpolate(linear) color: vec4<f32>,
}

@vertex
fn place(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) color: vec4<f32>) -> Point {
    let clip = position / window.xy * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    return Point(vec4(clip, 0.0, 1.0), uv * window.zw, color);
}

@fragment
fn paint(point: Point) -> @location(0) vec4<f32> {
    return point.color * textureLoad(glyphs, vec2<i32>(point.texel), 0);
}
