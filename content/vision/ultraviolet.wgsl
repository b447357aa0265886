// Black light: the world is dim violet, and stains, residue and nanite cloaks fluoresce.

fn smooth_noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2(0.0), vec2(1.0), fract(at));
    let near = mix(noise(cell), noise(cell + vec2(1.0, 0.0)), share.x);
    return mix(near, mix(noise(cell + vec2(0.0, 1.0)), noise(cell + 1.0), share.x), share.y);
}

fn effect(uv: vec2f) -> vec3f {
    let depth = depth_at(uv);
    let light = luma(color_at(uv));
    let mask = mask_at(uv);
    let signature = round(mask.r * 255.0);
    let place = world_at(uv);
    let ground = place.xz + place.y * vec2(0.7, -0.6);
    let grain = smooth_noise(ground * 7.0);
    let is_world = step(0.02, depth) * (1.0 - smoothstep(18.0, 45.0, depth)) * step(signature, 0.5);
    let old_residue = smoothstep(0.8, 0.84, smooth_noise(ground * 0.55) * 0.8 + grain * 0.2) * is_world;
    let stain = smoothstep(0.0, 0.12, sqrt(mask.g) * 0.75 - grain) * step(0.01, mask.g);

    var color = vec3(0.05, 0.0, 0.14) + vec3(0.42, 0.12, 0.95) * light * select(1.15, 0.5, depth > 2000.0);
    color += vec3(0.5, 0.55, 0.6) * smoothstep(0.5, 0.95, light);
    color = mix(color, vec3(0.2, 0.9, 0.85), old_residue * (0.15 + 0.45 * grain));
    if signature == 1.0 || signature == 2.0 {
        color = vec3(0.3, 0.03, 0.3) + vec3(1.0, 0.35, 0.8) * light;
    }
    let fluoresces = f32(signature == 3.0 || signature == 5.0) * (0.75 + 0.25 * grain);
    return mix(color, vec3(0.8, 1.0, 0.2), max(stain, fluoresces));
}
