// What the passes over the whole picture share.

@group(1) @binding(0) var host_source: texture_2d<f32>;
// The mask for an effect, and the bloom for tone mapping.
@group(1) @binding(1) var host_second: texture_2d<f32>;

struct HostPixel {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
}

@vertex
fn host_screen(@builtin(vertex_index) index: u32) -> HostPixel {
    return HostPixel(vec4(host_corner(index), 0.0, 1.0), host_corner(index) * vec2(0.5, -0.5) + 0.5);
}

fn color_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(host_source, host_bilinear, uv, 0.0).rgb;
}
