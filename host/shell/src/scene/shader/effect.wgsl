// What a feature's post effect may call.

@group(2) @binding(0) var host_depth: texture_depth_2d;

fn pixel() -> vec2f {
    return host_frame.pixel.xy + host_zero;
}

fn host_texel(uv: vec2f) -> vec2i {
    return vec2i(clamp(uv * host_frame.pixel.zw, vec2(0.0), host_frame.pixel.zw - 1.0));
}

fn mask_at(uv: vec2f) -> vec4f {
    return textureLoad(host_second, host_texel(uv), 0);
}

fn depth_at(uv: vec2f) -> f32 {
    // The world has the lowest quarter of the depths, and the first-person layer the upper half.
    let depth = textureLoad(host_depth, host_texel(uv), 0);
    return select(min(0.25 * host_frame.near / max(depth, 1e-20), 10000.0), 0.01, depth > 0.5);
}

fn world_at(uv: vec2f) -> vec3f {
    return host_frame.eye + host_ray(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0)) * depth_at(uv);
}

@fragment
fn host_effect(point: HostPixel) -> @location(0) vec4f {
    host_begin(point.clip);
    return vec4(effect(point.uv), 1.0);
}
