// A skin of light: brightest at its rim, and crossed by bands that climb unless the instance's data is 1.
fn material(surface: Surface) -> Surface {
    var shell = surface;
    let rim = 1.0 - abs(dot(normalize(surface.normal), normalize(surface.to_eye)));
    let climb = seconds() * param(1) * (1.0 - surface.data);
    let band = step(0.6, fract(surface.position.y * param(0) - climb));
    let strength = 0.2 + rim * rim + 0.35 * band;
    shell.color = vec4f(surface.color.rgb * strength, surface.color.a);
    shell.emissive = surface.emissive * strength;
    return shell;
}
