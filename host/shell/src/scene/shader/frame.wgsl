// What every pass of the scene shares. Features' WGSL is joined to this, so all that is not meant for
// them is named host_, Host or HOST_.

struct HostLight {
    at: vec3f,
    inverse_range_squared: f32,
    color: vec3f,
}

struct HostFrame {
    eye: vec3f,
    seconds: f32,
    // From the middle of the picture to its right and top edges, a metre ahead.
    right: vec3f,
    near: f32,
    up: vec3f,
    exposure: f32,
    forward: vec3f,
    bloom: f32,
    sun: vec3f,
    sun_radius: f32,
    sun_color: vec3f,
    shadow_texel_m: f32,
    ambient: vec3f,
    shadow_texel: f32,
    bounce: vec3f,
    light_count: u32,
    zenith: vec3f,
    stars: f32,
    horizon: vec3f,
    fog_per_m: f32,
    ground: vec3f,
    fog_thinning: f32,
    fog: vec4f,
    pixel: vec4f,
    to_shadow: mat4x4f,
    lights: array<HostLight, 32>,
}

struct HostDraw {
    to_clip: mat4x4f,
    color: vec4f,
    emissive: vec3f,
    glow: f32,
    metal: f32,
    roughness: f32,
    cutoff: f32,
    first_joint: u32,
    line: vec3f,
    line_glow: f32,
    cells_per_m: f32,
    // 1 for panels, and 0 for a grid.
    panels: f32,
    line_opacity: f32,
    params: array<vec4f, 4>,
}

// Whether the target holds displayed colours, so that each fragment is tone mapped as it is drawn.
override HOST_DIRECT: bool = false;

@group(0) @binding(0) var<uniform> host_frame: HostFrame;
@group(0) @binding(1) var<uniform> host_draw: HostDraw;
@group(0) @binding(2) var<storage> host_joints: array<mat4x4f>;
@group(0) @binding(3) var host_tiling: sampler;
@group(0) @binding(4) var host_bilinear: sampler;

// Zero, but taken from the pixel's place, and added to each uniform that a branch may test. Where a branch
// depends on uniforms alone, Mesa's software Vulkan (22.3) compiles the shader afresh for every draw call,
// at 1.5 ms and a megabyte that it never frees.
var<private> host_zero: f32;

fn host_begin(pixel: vec4f) {
    host_zero = min(pixel.x, 0.0);
}

fn param(index: i32) -> f32 {
    return host_draw.params[(index >> 2) & 3][index & 3] + host_zero;
}

fn seconds() -> f32 {
    return host_frame.seconds + host_zero;
}

fn eye() -> vec3f {
    return host_frame.eye + host_zero;
}

fn luma(color: vec3f) -> f32 {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

fn noise(at: vec2f) -> f32 {
    var mixed = fract(at.xyx * 0.1031);
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z);
}

// These two follow sRGB's curve with no `pow`, which is slow in software.
fn host_linear(color: vec3f) -> vec3f {
    return color * color * (0.76 + 0.24 * color);
}

fn host_display(light: vec3f) -> vec3f {
    // Khronos's neutral tone map, less its toe: colours are kept as written, and only highlights go to white.
    let exposed = light * host_frame.exposure;
    let peak = max(max(exposed.r, exposed.g), max(exposed.b, 0.76));
    let eased = 1.0 - 0.0576 / (peak - 0.52);
    let root = sqrt(mix(vec3(eased), exposed * (eased / peak), 1.0 / (0.12 * (peak - eased) + 1.0)));
    return root * (1.138 - 0.138 * root);
}

// Half a level of noise, which hides the bands in gradients.
fn host_dither(position: vec2f) -> f32 {
    return (fract(dot(position, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

// The share of a point's light that gets through the fog.
fn host_clarity(height: f32, distance: f32) -> f32 {
    let thickness = exp2(-max(height + host_frame.eye.y, 0.0) * host_frame.fog_thinning);
    return exp2(-distance * host_frame.fog_per_m * thickness);
}

fn host_solid(light: vec3f) -> vec3f {
    let bounded = clamp(light, vec3(0.0), vec3(64.0));
    if HOST_DIRECT {
        return host_display(bounded);
    }
    return bounded;
}

fn host_added(light: vec3f) -> vec4f {
    let color = host_solid(light);
    // Displayed colours add up too fast, so they also hide a little of what is behind.
    return vec4(color, select(0.0, 0.7 * luma(color), HOST_DIRECT));
}

// One triangle that covers the picture, in clip space.
fn host_corner(index: u32) -> vec2f {
    return vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
}

// From the eye to a point of the picture that is a metre ahead.
fn host_ray(clip: vec2f) -> vec3f {
    return host_frame.forward + host_frame.right * clip.x + host_frame.up * clip.y;
}
