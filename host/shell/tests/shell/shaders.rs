//! Features' own WGSL: materials, post effects and the mask.

use crate::{
    fake::Fake,
    scene::{BLUE, RED, SIZE, card, staged},
};
use keel_contracts::{
    glam::{Vec3, vec3},
    topics::{display::Quality, scene::*},
};

fn effect(body: &str) -> Vec<u8> {
    format!("fn effect(uv: vec2f) -> vec3f {{\n    return {body};\n}}").into()
}

#[test]
fn a_material_reads_its_params_and_each_instance_s_data() {
    let mut game = staged(Quality::Auto, |_, stage| {
        let mut cards =
            card(Vec3::ZERO, 1.0, RED).material(Material::default().shader(Shader::new("a/m.wgsl", [0.0, 1.0])));
        cards.instances.0 = [0.0, 1.0].map(|data| Instance::at(vec3(4.0 * data - 2.0, 0.0, -4.0)).data(data)).into();
        stage.show(cards);
    });
    let text = "fn material(given: Surface) -> Surface { var s = given; s.color = vec4(param(0), param(1), s.data, 1.0); return s; }";
    game.assets.insert("a/m.wgsl", text.into());
    let picture = game.picture(SIZE, "[]");
    assert_eq!([picture.hue(32, 64), picture.hue(96, 64)], ["g", "gb"]);
}

#[test]
fn an_effect_reads_the_mask_through_walls_only_where_that_is_asked() {
    for quality in [Quality::Lowest, Quality::High] {
        let mut game = staged(quality, |_, stage| {
            stage.show(card(vec3(0.0, 2.0, -2.0), 4.0, BLUE));
            let marked = |x, y, through_walls| Instance::at(vec3(x, y, -4.0)).mask([0.0, 1.0, 0.0, 0.0], through_walls);
            let cloaked = marked(2.0, -2.0, false).tint(Color::CLEAR);
            let mut cards = card(Vec3::ZERO, 1.0, RED).material(Material::new(RED, 0.0, 1.0));
            cards.instances.0 =
                vec![marked(-2.0, 2.0, false), marked(2.0, 2.0, true), marked(-2.0, -2.0, false), cloaked];
            stage.show(cards);
            stage.show(Effect::new("a/e.wgsl", []));
        });
        game.assets.insert("a/e.wgsl", effect("color_at(uv) + mask_at(uv).rgb"));
        let picture = game.picture(SIZE, "[]");
        assert_eq!([(32, 32), (96, 32), (32, 96), (96, 96)].map(|(x, y)| picture.hue(x, y)), ["b", "gb", "rg", "g"]);
    }
}

#[test]
fn effects_run_in_order_and_know_each_pixel_s_place() {
    for quality in [Quality::Lowest, Quality::High] {
        let mut game = staged(quality, |_, stage| {
            stage.show(card(vec3(2.0, 2.0, -4.0), 1.0, RED));
            stage.show(card(vec3(-2.0, 2.0, -4.0), 1.0, RED).first_person());
            stage.show(Effect::new("a/swap.wgsl", []).order(2));
            stage.show(Effect::new("a/survey.wgsl", [2.0, 2.0, -4.0]).order(1));
        });
        let survey = "vec3f(vec3(distance(world_at(uv), vec3(param(0), param(1), param(2))) < 0.2, depth_at(uv) < 0.02, depth_at(uv) > 9999.0))";
        game.assets.extend([("a/survey.wgsl", effect(survey)), ("a/swap.wgsl", effect("color_at(uv).bgr"))]);
        let picture = game.picture(SIZE, "[]");
        assert_eq!([(96, 32), (32, 32), (64, 96)].map(|(x, y)| picture.hue(x, y)), ["b", "g", "r"]);
    }
}

#[test]
fn an_edit_takes_effect_and_a_broken_one_is_named_while_the_last_stays() {
    let edited = || -> Fake<()> {
        let mut game = staged(Quality::Lowest, |_, stage| stage.show(Effect::new("a/e.wgsl", [])));
        game.assets.insert("a/e.wgsl", effect("vec3(1.0, 0.0, 0.0)"));
        let edits = [(2, "vec3(0.0, 1.0, 0.0)"), (4, "blue"), (6, "vec3(0.0, 0.0, 1.0)")];
        game.edits.extend(edits.map(|(tick, body)| (tick, ("a/e.wgsl", effect(body)))));
        game
    };
    let hue = |script| edited().picture([640, 360], script).hue(4, 4);
    let broken = r#"[Wait(5), Expect(Text("a/e.wgsl:2:12")), Expect(Text("`blue`")), Expect(NoText("×"))]"#;
    assert_eq!(["[Wait(1)]", "[Wait(3)]", broken, "[Wait(7)]"].map(hue), ["r", "g", "g", "b"]);
}
