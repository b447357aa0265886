//! What canvases put in a screenshot.

use crate::{Picture, gallery, shapes, showing};
use keel_contracts::topics::{
    canvas::{Align, Canvas, Color, Image, Shape, Stamp},
    ui::{Node, Screen},
};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);

fn drawn(shapes: impl IntoIterator<Item = Shape>) -> Picture {
    let canvas = Canvas::new([200.0; 2]).with(shapes);
    showing(move |stage| stage.show(canvas.clone())).picture([200; 2], "[]")
}

fn all(color: Color) -> Shape {
    Shape::rect([-1e4; 2], [2e4; 2]).color(color)
}

#[test]
fn canvases_are_letterboxed_and_stacked_by_layer() {
    let mut game = showing(|stage| {
        stage.show(Canvas::new([10.0; 2]).layer(1).with([Shape::rect([0.0; 2], [5.0; 2]).color(GREEN)]));
        stage.show(Canvas::new([10.0; 2]).with([all(RED)]));
    });
    let picture = game.picture([200, 100], "[]");
    let row = [49, 50, 99, 100, 149, 150].map(|x| picture.at(x, 10));
    assert_eq!(row, [[0; 3], [0, 255, 0], [0, 255, 0], [255, 0, 0], [255, 0, 0], [0; 3]]);
}

#[test]
fn a_disc_is_smooth_and_has_its_true_area() {
    let picture = drawn([Shape::circle([100.3, 99.6], 20.0)]);
    let area = picture.rgb.iter().map(|&level| f32::from(level)).sum::<f32>() / 3.0 / 255.0;
    assert!((area - 1256.6).abs() < 3.0, "{area}");
    assert!(picture.rgb.iter().filter(|level| (20..235).contains(*level)).count() / 3 > 60);
}

#[test]
fn glow_fades_out_at_its_radius_and_additive_light_adds() {
    let picture = drawn([
        Shape::circle([50.0; 2], 10.0).glow(30.0),
        Shape::group([RED, GREEN].map(|color| Shape::circle([150.0; 2], 9.0).color(color))).additive(),
    ]);
    let [near, far, beyond] = [62, 75, 91].map(|x| picture.at(x, 50)[0]);
    assert!(near > far && far > 0 && beyond == 0, "{near} {far} {beyond}");
    assert_eq!(picture.at(150, 150), [255, 255, 0]);
}

#[test]
fn a_concave_polygon_leaves_its_notch_empty() {
    let picture = drawn([Shape::polygon([[10.0, 10.0], [100.0, 150.0], [190.0, 10.0], [190.0, 190.0], [10.0, 190.0]])]);
    assert_eq!([(100, 50), (20, 100), (180, 100), (100, 180)].map(|(x, y)| picture.at(x, y)[0]), [0, 255, 255, 255]);
}

#[test]
fn a_see_through_polyline_is_even_across_its_joints() {
    let points = [[20.0, 150.0], [60.0, 40.0], [110.0, 150.0], [180.0, 100.0]];
    let picture = drawn([Shape::polyline(points, 20.0).color(Color::WHITE.fade(0.5))]);
    assert!(picture.rgb.iter().all(|&level| level <= 129));
    for [x, y] in points.map(|point| point.map(|value| value as usize)) {
        assert!((x - 5..x + 5).all(|x| (y - 5..y + 5).all(|y| picture.at(x, y)[0] >= 127)), "a gap near {x}, {y}");
    }
}

#[test]
fn clips_and_transforms_compose() {
    let picture = drawn([all(RED)
        .clip([0.0; 2], [20.0, 10.0])
        .scale([2.0; 2])
        .rotate(std::f32::consts::FRAC_PI_2)
        .at([100.0; 2])]);
    assert_eq!(
        [(81, 139), (99, 101), (79, 120), (101, 120), (90, 141)].map(|(x, y)| picture.at(x, y)[0]),
        [255, 255, 0, 0, 0]
    );
}

#[test]
fn sprites_come_from_pixels_and_files_but_never_from_outside_content() {
    let mut file = Vec::new();
    png::Encoder::new(&mut file, 1, 1).write_header().unwrap().write_image_data(&[200]).unwrap();
    let mut game = showing(|stage| {
        let images = [
            Image::pixels(&["r.g"], &[('r', RED), ('g', GREEN)]),
            Image::File("a/b.png".into()),
            Image::File("../b.png".into()),
        ];
        let sprites =
            images.into_iter().zip([0.0, 30.0, 60.0]).map(|(image, y)| Shape::sprite(image, [0.0, y], [90.0, 30.0]));
        stage.show(Canvas::new([90.0; 2]).with(sprites));
    });
    game.assets.extend([("a/b.png", file.clone()), ("../b.png", file)]);
    let picture = game.picture([90; 2], "[]");
    assert_eq!([29, 30, 60].map(|x| picture.at(x, 15)), [[255, 0, 0], [0; 3], [0, 255, 0]]);
    assert_eq!([45, 65].map(|y| picture.at(10, y)), [[200; 3], [255, 0, 255]]);
}

#[test]
fn a_clip_changes_nothing_of_a_sprite_that_it_leaves() {
    let art = Image::pixels(&["rg.", "g.r"], &[('r', RED), ('g', GREEN)]);
    let sprite =
        Shape::sprite(art, [-45.0, -30.0], [90.0, 60.0]).horizontal(Color::WHITE, RED).rotate(0.5).at([100.0; 2]);
    let (whole, cut) = (drawn([sprite.clone()]), drawn([sprite.clip([0.0; 2], [120.0, 200.0])]));
    assert_eq!((whole.at(119, 127), cut.at(121, 127)), ([255, 0, 0], [0; 3]));
    for (x, y) in (0..120).flat_map(|x| (0..200).map(move |y| (x, y))) {
        assert!(whole.at(x, y).into_iter().zip(cut.at(x, y)).all(|(a, b)| a.abs_diff(b) <= 2), "at {x}, {y}");
    }
}

#[test]
fn stamps_look_like_a_sprite_each() {
    let art = Image::pixels(&["rw.", "g.w"], &[('r', RED), ('g', GREEN), ('w', Color::WHITE)]);
    let stamps = [
        Stamp::new([60.0, 50.0], [90.0, 60.0]),
        Stamp::new([90.0, 80.0], [-60.0, 80.0]).rotate(0.7).tint(Color::hex(0x40c0ff).fade(0.5)),
        Stamp::new([195.0, 190.0], [50.0; 2]).rotate(-2.0),
    ];
    let crowd = (0..100_u8).map(|index| {
        let stamp = Stamp::new([f32::from(index) * 2.1, 150.0], [9.0, 14.0]).rotate((index / 4).into());
        if index % 3 == 0 { stamp.tint(GREEN) } else { stamp }
    });
    let sprite = |&Stamp { center, size, radians, tint }: &Stamp| {
        Shape::sprite(art.clone(), size.map(|side| side / -2.0), size).color(tint).rotate(radians).at(center)
    };
    let bar = |y: f32| Shape::rect([0.0, y], [200.0, 4.0]).color(GREEN);
    for stamps in [stamps.to_vec(), stamps.into_iter().chain(crowd).collect()] {
        let each = drawn([bar(144.0), Shape::group(stamps.iter().map(sprite)), bar(152.0)]);
        let together = drawn([bar(144.0), Shape::stamps(art.clone(), stamps), bar(152.0)]);
        assert_eq!(together.at(20, 30), [255, 0, 0]);
        assert!(each.rgb.iter().zip(&together.rgb).all(|(a, b)| a.abs_diff(*b) <= 2));
    }
}

#[test]
fn an_image_stays_whole_when_later_ones_outgrow_the_atlas() {
    let tall = Image::pixels(&["#"; 256], &[('#', GREEN)]);
    let dot = Image::pixels(&["#"], &[('#', RED)]);
    let picture = drawn([Shape::sprite(dot, [0.0; 2], [100.0; 2]), Shape::sprite(tall, [100.0, 0.0], [100.0, 200.0])]);
    assert_eq!([picture.at(50, 50), picture.at(150, 195)], [[255, 0, 0], [0, 255, 0]]);
}

#[test]
fn text_is_centred_on_its_point() {
    let picture = drawn([Shape::text("HOH", [100.0; 2], 50.0).align(Align::Center)]);
    let lit: Vec<_> =
        (0..200 * 200).map(|at| [at % 200, at / 200]).filter(|&[x, y]| picture.at(x, y)[0] > 127).collect();
    for axis in [0, 1] {
        let along = || lit.iter().map(|point| point[axis]);
        assert!((along().min().unwrap() + along().max().unwrap()).abs_diff(199) <= 2);
    }
}

#[test]
fn child_worlds_show_on_canvases_inside_the_ui() {
    let mut game = showing(|stage| {
        stage.surfaces.push(("cabinet".into(), vec![Canvas::new([4.0; 2]).with([all(GREEN)])]));
        let canvas = Canvas::new([100.0; 2]).with([Shape::world("cabinet", [0.0; 2], [100.0; 2])]);
        stage.show(Screen::new("arcade", Node::canvas(canvas)));
    });
    let picture = game.picture([1280, 720], "[]");
    assert_eq!([589, 590, 689, 690].map(|x| picture.at(x, 360)[1]), [0, 255, 255, 0]);
}

#[test]
fn pictures_repeat_byte_for_byte() {
    let script = r#"[Click("name"), Type("Ada"), Wait(50)]"#;
    assert!(gallery().picture([640, 360], script).rgb == gallery().picture([640, 360], script).rgb);
    let every_shape = || showing(|stage| stage.show(shapes::every_shape())).picture([640, 360], "[]").rgb;
    assert!(every_shape() == every_shape());
}
