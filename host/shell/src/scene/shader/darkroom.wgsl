// From light to the window: bloom, tone mapping and scaling.

@group(2) @binding(0) var sampled_depth: texture_depth_multisampled_2d;

// Four bilinear taps, each this many of the source's texels from the middle along both axes.
fn blurred(uv: vec2f, texels: f32) -> vec3f {
    let apart = vec2(texels, -texels).xxyy / vec2f(textureDimensions(host_source)).xyxy;
    return 0.25 * (color_at(uv + apart.xy) + color_at(uv + apart.xw) + color_at(uv + apart.zy) + color_at(uv + apart.zw));
}

@fragment
fn highlights(point: HostPixel) -> @location(0) vec4f {
    let light = clamp(blurred(point.uv, 0.75), vec3(0.0), vec3(16.0));
    let peak = max(max(light.r, light.g), light.b) * host_frame.exposure;
    let excess = max(peak - 0.7, 0.0);
    return vec4(light * (excess * excess / ((excess + 0.6) * (peak + 1e-4))), 1.0);
}

@fragment
fn shrink(point: HostPixel) -> @location(0) vec4f {
    return vec4(blurred(point.uv, 1.0), 1.0);
}

// It is blended over the next larger level.
@fragment
fn spread(point: HostPixel) -> @location(0) vec4f {
    return vec4(blurred(point.uv, 0.75), 1.0) * 0.6;
}

@fragment
fn develop(point: HostPixel) -> @location(0) vec4f {
    let bloom = textureSampleLevel(host_second, host_bilinear, point.uv, 0.0).rgb * host_frame.bloom;
    let light = textureLoad(host_source, vec2i(point.clip.xy), 0).rgb + bloom;
    return vec4(host_display(light) + host_dither(point.clip.xy), 1.0);
}

@fragment
fn enlarge(point: HostPixel) -> @location(0) vec4f {
    return textureSampleLevel(host_source, host_bilinear, point.uv, 0.0);
}

@fragment
fn first_depth(point: HostPixel) -> @builtin(frag_depth) f32 {
    return textureLoad(sampled_depth, vec2i(point.clip.xy), 0);
}
