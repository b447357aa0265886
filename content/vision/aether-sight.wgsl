// Matter is a dark bronze shadow threaded with currents. What lives burns with an aura that licks upward.

// The colour of a signature's aura, and whether it has one.
fn aura(uv: vec2f) -> vec4f {
    let signature = round(mask_at(uv).r * 255.0);
    var color = select(vec3(1.0, 0.25, 0.5), vec3(0.3, 0.9, 1.0), signature == 2.0);
    color = select(color, vec3(0.7, 0.6, 1.0), signature == 3.0);
    color = select(color, vec3(0.4, 1.0, 0.6), signature > 3.0);
    return vec4(color, 1.0) * step(0.5, signature);
}

fn effect(uv: vec2f) -> vec3f {
    let time = param(0);
    let depth = depth_at(uv);
    let light = luma(color_at(uv));
    let place = world_at(uv);
    let flow = sin(place.x * 0.33 + 1.6 * sin(place.z * 0.21 + time * 0.4) + place.y * 0.6);
    let is_near = step(0.02, depth) * (1.0 - smoothstep(30.0, 110.0, depth));
    let current = is_near * 0.035 / (abs(flow) + 0.045);
    var color = vec3(0.05, 0.02, 0.04) + vec3(0.8, 0.5, 0.2) * light * select(0.85, 0.5, depth > 2000.0);
    color += vec3(1.0, 0.78, 0.35) * current * (0.7 + 0.3 * sin(place.z * 0.8 + time * 3.0));

    let unit = vec2(pixel().x / pixel().y, 1.0) * 0.009;
    let sway = sin(uv.y * 110.0 + time * 5.0) * 0.45;
    let lick = 2.4 + 0.9 * sin(uv.x * 420.0 + time * 4.0);
    var halo = aura(uv + unit * vec2(1.2 + sway, 0.6)) + aura(uv + unit * vec2(-1.2 + sway, 0.6));
    halo += aura(uv + unit * vec2(0.55, -0.3)) + aura(uv + unit * vec2(-0.55, -0.3));
    halo += aura(uv + unit * vec2(sway, lick)) + aura(uv + unit * vec2(0.0, 1.0));
    let own = aura(uv);
    color += halo.rgb * 0.22 * step(0.02, depth);
    return mix(color, own.rgb * (0.5 + light) + 0.05 * halo.a, own.a * select(0.9, 0.45, depth < 0.02));
}
