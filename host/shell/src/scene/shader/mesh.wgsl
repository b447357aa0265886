// Instanced meshes: lit, in the shadow map, and in the mask. Each pipeline leaves out what it has no use for.

struct Surface {
    color: vec4f,
    emissive: vec3f,
    metal: f32,
    roughness: f32,
    normal: vec3f,
    position: vec3f,
    local: vec3f,
    to_eye: vec3f,
    uv: vec2f,
    data: f32,
}

// 0 for opaque, 1 for transparent and 2 for additive.
override HOST_BLEND: u32 = 0;
// 0 for none, 1 for colour alone, and 2 for all four.
override HOST_MAPS: u32 = 0;
override HOST_PATTERN: bool = false;
override HOST_CUTOUT: bool = false;
override HOST_TWO_SIDED: bool = false;
override HOST_SHADOW_TAPS: u32 = 0;

@group(1) @binding(0) var host_color_map: texture_2d<f32>;
@group(1) @binding(1) var host_metal_map: texture_2d<f32>;
@group(1) @binding(2) var host_emissive_map: texture_2d<f32>;
@group(1) @binding(3) var host_normal_map: texture_2d<f32>;
@group(2) @binding(0) var host_shadow_map: texture_depth_2d;
@group(2) @binding(1) var host_nearer: sampler_comparison;

struct HostVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) glow: f32,
    @location(5) at: vec3f,
    @location(6) rotation: vec4f,
    @location(7) scale: vec3f,
    @location(8) tint: vec4f,
    @location(9) glow_and_data: vec2f,
    @location(10) mask: vec4f,
}

struct HostPoint {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) @interpolate(flat) glow_and_data: vec2f,
    @location(4) uv: vec2f,
    @location(5) cells: vec2f,
    @location(6) local: vec3f,
    @location(7) @interpolate(flat) mask: vec4f,
}

fn host_turn(by: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(by.xyz, cross(by.xyz, vector) + by.w * vector);
}

fn host_place(vertex: HostVertex, own: vec3f, normal: vec3f) -> HostPoint {
    let rotation = normalize(vertex.rotation);
    let local = own * vertex.scale;
    let position = vertex.at + host_turn(rotation, local);
    let facing = normalize(normal / select(vertex.scale, vec3(1e-6), abs(vertex.scale) < vec3(1e-6)));
    let lean = abs(facing) * vec3(1.0, 1.02, 1.01);
    let across = select(select(local.xy, local.zy, lean.x > lean.z), local.xz, lean.y > max(lean.x, lean.z));
    let color = vec4(host_linear(vertex.color.rgb) * host_linear(vertex.tint.rgb), vertex.color.a * vertex.tint.a);
    return HostPoint(
        host_draw.to_clip * vec4(position, 1.0),
        position,
        host_turn(rotation, facing),
        color * host_draw.color,
        vertex.glow_and_data + vec2(vertex.glow + host_draw.glow, 0.0),
        vertex.uv,
        across * host_draw.cells_per_m,
        local,
        vertex.mask,
    );
}

@vertex
fn host_rigid(vertex: HostVertex) -> HostPoint {
    return host_place(vertex, vertex.position, vertex.normal);
}

@vertex
fn host_skinned(vertex: HostVertex, @location(11) joints: vec4u, @location(12) weights: vec4f) -> HostPoint {
    let joint = joints + host_draw.first_joint;
    let skin = host_joints[joint.x] * weights.x + host_joints[joint.y] * weights.y
        + host_joints[joint.z] * weights.z + host_joints[joint.w] * weights.w;
    let cofactors = mat3x3(cross(skin[1].xyz, skin[2].xyz), cross(skin[2].xyz, skin[0].xyz), cross(skin[0].xyz, skin[1].xyz));
    let normal = cofactors * vertex.normal * sign(dot(cofactors[0], skin[0].xyz));
    return host_place(vertex, (skin * vec4(vertex.position, 1.0)).xyz, normalize(normal));
}

@fragment
fn host_masked(point: HostPoint) -> @location(0) vec4f {
    return point.mask;
}

fn host_sunlit(position: vec3f, normal: vec3f) -> f32 {
    if HOST_SHADOW_TAPS == 0u {
        return 1.0;
    }
    let at = (host_frame.to_shadow * vec4(position + normal * (1.8 * host_frame.shadow_texel_m), 1.0)).xyz;
    let uv = at.xy * vec2(0.5, -0.5) + 0.5;
    var lit = 0.0;
    if HOST_SHADOW_TAPS == 1u {
        lit = textureSampleCompareLevel(host_shadow_map, host_nearer, uv, at.z);
    } else {
        let apart = vec3(0.6, -0.6, 0.0) * host_frame.shadow_texel;
        lit = 0.25 * (textureSampleCompareLevel(host_shadow_map, host_nearer, uv + apart.xx, at.z)
            + textureSampleCompareLevel(host_shadow_map, host_nearer, uv + apart.xy, at.z)
            + textureSampleCompareLevel(host_shadow_map, host_nearer, uv + apart.yx, at.z)
            + textureSampleCompareLevel(host_shadow_map, host_nearer, uv + apart.yy, at.z));
    }
    // Shadows fade out toward the map's edges.
    return max(lit, saturate(max(max(abs(at.x), abs(at.y)), 1.0 - 2.0 * at.z) * 10.0 - 9.0));
}

// What lighting needs of a surface.
struct HostResponse {
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    roughness: f32,
}

// Lambert and GGX, with visibility and Fresnel folded into one term. A light of 1 makes matt white white.
fn host_reflect(surface: HostResponse, toward: vec3f) -> vec3f {
    let half = toward + surface.to_eye;
    let half_squared = max(dot(half, half), 1e-4);
    let alignment = dot(surface.normal, half);
    let alpha_squared = surface.roughness * surface.roughness * surface.roughness * surface.roughness;
    let spread = min(alignment * alignment / half_squared, 1.0) * (alpha_squared - 1.0) + 1.0;
    let shine = alpha_squared / (spread * spread * max(half_squared, 0.4) * (surface.roughness + 0.5));
    return (surface.diffuse + surface.specular * shine) * saturate(dot(surface.normal, toward));
}

fn host_lamp(surface: HostResponse, light: HostLight) -> vec3f {
    let to_light = light.at - surface.position;
    let distance_squared = dot(to_light, to_light) + 1e-4;
    let near = distance_squared * light.inverse_range_squared;
    let window = saturate(1.0 - near);
    let falloff = window * window / (1.0 + 4.0 * near);
    return host_reflect(surface, to_light * inverseSqrt(distance_squared)) * light.color * falloff;
}

fn host_light(given: Surface) -> vec3f {
    let metal = saturate(given.metal);
    let surface = HostResponse(
        given.position,
        given.normal,
        given.to_eye,
        given.color.rgb * (1.0 - metal),
        mix(vec3(0.04), given.color.rgb, metal),
        clamp(given.roughness, 0.08, 1.0),
    );
    var light = host_reflect(surface, host_frame.sun) * host_frame.sun_color * host_sunlit(given.position, given.normal);

    // The surroundings are two tones, and sharper in a smoother surface.
    let facing = dot(surface.normal, surface.to_eye);
    let gloss = 1.0 - surface.roughness;
    let mirrored_up = (2.0 * facing * surface.normal.y - surface.to_eye.y) * (0.5 + 2.0 * gloss * gloss);
    let grazing = 1.0 - saturate(facing);
    let fresnel = mix(surface.specular, max(surface.specular, vec3(gloss * gloss)), grazing * grazing * grazing * grazing);
    light += surface.diffuse * mix(host_frame.bounce, host_frame.ambient, surface.normal.y * 0.5 + 0.5);
    light += fresnel * mix(host_frame.bounce, host_frame.ambient, saturate(mirrored_up + 0.5));

    // Software Vulkan is slow at loops, so the few lights of the lowest steps are written out.
    let count = host_frame.light_count + u32(host_zero);
    if count > 0u {
        light += host_lamp(surface, host_frame.lights[0]);
    }
    if count > 1u {
        light += host_lamp(surface, host_frame.lights[1]);
    }
    if count > 2u {
        light += host_lamp(surface, host_frame.lights[2]);
    }
    if !HOST_DIRECT {
        for (var index = 3u; index < count; index++) {
            light += host_lamp(surface, host_frame.lights[index]);
        }
    }
    return light;
}

// Bends a normal by a map, with tangents taken from how the position and uv change across the screen.
fn host_bump(normal: vec3f, position: vec3f, uv: vec2f) -> vec3f {
    let bump = textureSample(host_normal_map, host_tiling, uv).xyz * (255.0 / 127.0) - 128.0 / 127.0;
    let across = cross(dpdy(position), normal);
    let down = cross(normal, dpdx(position));
    let tangent = across * dpdx(uv.x) + down * dpdy(uv.x);
    let bitangent = across * dpdx(uv.y) + down * dpdy(uv.y);
    let scale = inverseSqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    return normalize((bitangent * bump.y - tangent * bump.x) * scale + normal * bump.z);
}

@fragment
fn host_lit(point: HostPoint) -> @location(0) vec4f {
    host_begin(point.clip);
    let to_eye = host_frame.eye - point.position;
    let distance = length(to_eye);
    var surface = Surface(
        point.color,
        host_draw.emissive + host_zero,
        host_draw.metal + host_zero,
        host_draw.roughness + host_zero,
        normalize(point.normal),
        point.position,
        point.local,
        to_eye / distance,
        point.uv,
        point.glow_and_data.y,
    );
    if HOST_TWO_SIDED {
        surface.normal *= select(-1.0, 1.0, dot(surface.normal, to_eye) >= 0.0);
    }
    if HOST_MAPS > 0u {
        let texel = textureSample(host_color_map, host_tiling, point.uv);
        surface.color *= vec4(host_linear(texel.rgb), texel.a);
    }
    if HOST_MAPS > 1u {
        let texel = textureSample(host_metal_map, host_tiling, point.uv);
        surface.metal *= texel.b;
        surface.roughness *= texel.g;
        surface.emissive *= host_linear(textureSample(host_emissive_map, host_tiling, point.uv).rgb);
        surface.normal = host_bump(surface.normal, point.position, point.uv);
    }
    surface.emissive += surface.color.rgb * max(point.glow_and_data.x, 0.0);
    if HOST_PATTERN {
        // A line is never thinner than a pixel: it fades instead, so that far ones do not shimmer.
        let blur = fwidth(point.cells) + 1e-5;
        let width = max(blur, vec2(0.02));
        let lines = saturate((0.5 * width - abs(fract(point.cells + 0.5) - 0.5)) / blur + 0.5) * 0.02 / width;
        let line = max(lines.x, lines.y) * host_draw.line_opacity;
        let shade = (noise(floor(point.cells) * 7.0) - 0.5) * host_draw.panels * saturate(1.0 - blur.x - blur.y);
        surface.color = vec4(mix(surface.color.rgb * (1.0 + 0.24 * shade), host_draw.line, line), surface.color.a);
        surface.roughness += 0.16 * shade;
        surface.emissive += host_draw.line * (host_draw.line_glow * line);
    }
    surface = material(surface);
    if HOST_CUTOUT && surface.color.a < host_draw.cutoff {
        discard;
    }

    let clarity = host_clarity(point.position.y, distance);
    let opacity = saturate(surface.color.a);
    if HOST_BLEND == 2u {
        return host_added((surface.color.rgb + surface.emissive) * (opacity * clarity));
    }
    let color = host_solid(mix(host_frame.fog.rgb, host_light(surface) + surface.emissive, clarity));
    return select(vec4(color, 1.0), vec4(color * opacity, opacity), HOST_BLEND == 1u);
}
