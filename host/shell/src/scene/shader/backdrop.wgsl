// What is drawn among the meshes and is not lit: the sky, and the quads of particles, trails and decals.

@group(1) @binding(0) var picture: texture_2d<f32>;

override HOST_MAPS: u32 = 0;

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) toward: vec3f,
}

@vertex
fn far_plane(@builtin(vertex_index) index: u32) -> Ray {
    return Ray(vec4(host_corner(index), 0.0, 1.0), host_ray(host_corner(index)));
}

fn starlight(toward: vec3f) -> f32 {
    // The upper half of an octahedron gives cells of much the same size all over the sky.
    let grid = toward.xz / (abs(toward.x) + abs(toward.y) + abs(toward.z)) * 56.0;
    let luck = noise(floor(grid) * 3.0 + 200.0);
    let spot = (floor(grid) + 0.3 + 0.4 * fract(luck * vec2(37.0, 91.0))) / 56.0;
    let star = normalize(vec3(spot.x, 1.0 - abs(spot.x) - abs(spot.y), spot.y));
    let radius = max(0.0016, 2.2 * length(host_frame.up) * host_frame.pixel.y);
    let size = max(luck - 0.75, 0.0) * 4.0;
    return saturate(1.0 - distance(toward, star) / radius) * size * size * saturate(toward.y * 4.0) * (0.003 / radius);
}

@fragment
fn sky(ray: Ray) -> @location(0) vec4f {
    host_begin(ray.clip);
    let toward = normalize(ray.toward);
    let low = 1.0 - saturate(toward.y);
    var light = mix(host_frame.zenith, host_frame.horizon, low * low * low * low);
    light = mix(light, host_frame.ground, saturate(-toward.y * 5.0));
    if host_frame.stars > host_zero {
        light += starlight(toward) * host_frame.stars;
    }
    if host_frame.sun_radius > host_zero {
        let radii = distance(toward, host_frame.sun) / host_frame.sun_radius;
        let disc = saturate((1.0 - radii) * 12.0) * 6.0 + 0.5 / (1.0 + radii * radii * (0.6 + 0.05 * radii));
        light += host_frame.sun_color * disc * saturate(toward.y * 30.0 + 1.0);
    }
    // Far land is the colour of the fog, and so is the sky that it meets.
    let haze = saturate(1.0 - abs(toward.y) * 7.0);
    let color = host_solid(mix(light, host_frame.fog.rgb, haze * haze * host_frame.fog.a));
    return vec4(color + select(0.0, host_dither(ray.clip.xy), HOST_DIRECT), 1.0);
}

struct Spot {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across the quad.
    @location(0) at: vec2f,
    @location(1) color: vec4f,
    // Its mark, and 1 if it covers what is behind it.
    @location(2) @interpolate(flat) kind: vec2u,
}

@vertex
fn quad(@location(0) position: vec3f, @location(1) at: vec2f, @location(2) color: vec4f, @location(3) kind: vec2u) -> Spot {
    let clarity = host_clarity(position.y, distance(position, host_frame.eye));
    return Spot(host_draw.to_clip * vec4(position, 1.0), at, vec4(color.rgb, color.a * clarity), kind);
}

@fragment
fn sprite(spot: Spot) -> @location(0) vec4f {
    let radius = length(spot.at);
    let inside = saturate(1.0 - radius);
    var color = spot.color;
    if HOST_MAPS > 0u {
        let texel = textureSample(picture, host_bilinear, spot.at * vec2(0.5, -0.5) + 0.5);
        color *= vec4(host_linear(texel.rgb), texel.a);
    } else {
        // In the order of `Mark`.
        switch spot.kind.x {
            case 0u: { color.a *= inside * inside * (1.0 + 2.0 * inside * (1.0 - inside)); }
            case 1u: { color.a *= saturate(inside * 8.0); }
            case 2u: { color.a *= saturate(1.5 - abs(radius - 0.88) * 13.0); }
            case 3u: {}
            case 4u: { color.a *= inside * inside * saturate(inside * inside + 0.012 / (abs(spot.at.x * spot.at.y) + 0.004) - 0.15); }
            default: {
                let toward = spot.at / (radius + 1e-4);
                let ragged = abs(fract(toward.x * 2.3 + toward.y * toward.x * 1.7 + toward.y * 1.1) - 0.5);
                color = vec4(color.rgb * saturate(1.0 - radius * 2.6), color.a * saturate((inside - 0.4 * ragged) * 2.2));
            }
        }
    }
    if spot.kind.y == 0u {
        return host_added(color.rgb * color.a);
    }
    return vec4(host_solid(color.rgb) * color.a, color.a);
}
