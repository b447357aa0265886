// A green image tube: shadows are lifted, and each body is a flat, bright silhouette.

fn is_body(uv: vec2f) -> f32 {
    let signature = mask_at(uv).r * 255.0;
    return step(0.5, signature) * step(signature, 3.5);
}

fn effect(uv: vec2f) -> vec3f {
    let depth = depth_at(uv);
    let gained = sqrt(luma(color_at(uv)));
    let lamp = 0.42 + 0.58 / (1.0 + depth * 0.03);
    let reach = pixel() * 1.5;
    let beside = max(is_body(uv + reach), is_body(uv - reach)) * step(0.02, depth);
    let body = is_body(uv) * step(0.02, depth);
    var level = mix(gained * lamp * 0.8 * (1.0 - 0.8 * beside), 0.85 + 0.25 * gained, body);
    let texel = floor(uv / pixel());
    level += (noise(texel + floor(fract(param(0)) * 20.0) * 17.0) - 0.5) * 0.06;
    level *= 0.93 + 0.14 * fract(texel.y * 0.5);
    level *= 1.0 - 1.3 * dot(uv - 0.5, uv - 0.5) * (1.0 - body);
    return vec3(0.22, 0.95, 0.36) * level + vec3(0.7, 0.1, 0.5) * smoothstep(0.55, 1.0, level);
}
