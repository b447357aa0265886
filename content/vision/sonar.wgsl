// No light at all: edges and rings of distance, lit by a pulse that spreads from the eye.
// param(1) is how far the pulse has gone, and param(2) how far it reaches.

fn effect(uv: vec2f) -> vec3f {
    let depth = depth_at(uv);
    let offset = world_at(uv) - eye();
    let distance = length(offset);
    let range = param(2);
    // The reciprocal of depth is linear across a flat face, so what is left over is an edge.
    let dx = vec2(pixel().x, 0.0);
    let dy = vec2(0.0, pixel().y);
    let bend_x = depth / depth_at(uv + dx) + depth / depth_at(uv - dx) - 2.0;
    let bend_y = depth / depth_at(uv + dy) + depth / depth_at(uv - dy) - 2.0;
    let edge = smoothstep(0.001, 0.008, abs(bend_x) + abs(bend_y));
    let ring = 1.0 - smoothstep(0.0, 0.015 + distance * distance * 0.0006, abs(fract(distance * 0.5 + 0.5) - 0.5) * 2.0);
    let behind = fract((param(1) - distance) / range);
    let fade = 1.0 - behind;
    let wake = 0.3 + 0.7 * fade * fade;
    let front = 1.0 - smoothstep(0.0, 0.045, behind);
    let within = 1.0 - smoothstep(range * 0.8, range * 1.05, distance);

    let mask = mask_at(uv);
    var color = vec3(0.0, 0.02, 0.04);
    color += vec3(0.1, 0.8, 0.9) * (wake * (0.13 + 0.9 * edge + 0.35 * ring) + 0.55 * front) * within;
    if depth < 0.02 {
        return vec3(0.0, 0.05, 0.07) + vec3(0.1, 0.6, 0.7) * luma(color_at(uv));
    }
    let echo = max(mask.g, step(0.002, mask.r) * wake * within);
    return mix(color, vec3(0.85, 1.0, 1.0), echo);
}
