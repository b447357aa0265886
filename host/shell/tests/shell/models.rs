//! glTF files and textures, each made here.

use crate::{
    fake::Fake,
    scene::{SIZE, card, staged},
};
use keel_contracts::{
    glam::{Vec3, vec3},
    topics::{display::Quality, scene::*},
};
use serde_json::{Value, json};

/// A red square a metre wide, with no normals and no indices, whose node slides 2 m right in a second.
/// Accessors 3 and 4 bind its top corners to a second joint.
fn square() -> (Value, Vec<u8>) {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    let floats = |values: Vec<f32>| Vec::from_iter(values.into_iter().flat_map(f32::to_le_bytes));
    let parts = [
        (floats(corners.iter().flat_map(|&[x, y]| [x, y, 0.0]).collect()), 5126, 6, "VEC3"),
        (floats(vec![0.0, 1.0]), 5126, 2, "SCALAR"),
        (floats(vec![0.0, 0.0, 0.0, 2.0, 0.0, 0.0]), 5126, 2, "VEC3"),
        (corners.iter().flat_map(|&[_, y]| [u8::from(y > 0.0), 0, 0, 0]).collect(), 5121, 6, "VEC4"),
        (floats([1.0, 0.0, 0.0, 0.0].repeat(6)), 5126, 6, "VEC4"),
        (floats(corners.iter().flat_map(|&[x, y]| [0.5 + x, 0.5 - y]).collect()), 5126, 6, "VEC2"),
    ];
    let (mut bytes, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (data, component, count, kind) in parts {
        accessors.push(json!({"bufferView": views.len(), "componentType": component, "count": count, "type": kind}));
        views.push(json!({"buffer": 0, "byteOffset": bytes.len(), "byteLength": data.len()}));
        bytes.extend(data);
    }
    (accessors[0]["min"], accessors[0]["max"]) = (json!([-0.5, -0.5, 0.0]), json!([0.5, 0.5, 0.0]));
    let document = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "square", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 5}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}],
        "animations": [{
            "name": "slide",
            "samplers": [{"input": 1, "output": 2}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        }],
        "buffers": [{"byteLength": bytes.len()}], "bufferViews": views, "accessors": accessors,
    });
    (document, bytes)
}

/// The square as a `.glb`, after a change.
fn glb(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let (mut document, bytes) = square();
    change(&mut document);
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [whole, text_len, bytes_len] =
        [28 + text.len() + bytes.len(), text.len(), bytes.len()].map(|len| (len as u32).to_le_bytes());
    [&b"glTF\x02\0\0\0"[..], &whole, &text_len, b"JSON", &text, &bytes_len, b"BIN\0", &bytes].concat()
}

/// Green at the top left, and blue elsewhere.
fn png() -> Vec<u8> {
    let pixels =
        Vec::from_iter((0..64).flat_map(|place| if place % 8 < 4 && place < 32 { [0, 255, 0] } else { [0, 0, 255] }));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// One block whose only coefficient is its mean, which is a grey of 128 + 64.
fn jpeg() -> Vec<u8> {
    let table = |class: u8, symbol: u8| [&[0xff, 0xc4, 0, 20, class, 1][..], &[0; 15], &[symbol]].concat();
    let (quantiser, frame) =
        ([&[0xff, 0xdb, 0, 67, 0][..], &[128; 64]].concat(), [0xff, 0xc0, 0, 11, 8, 0, 8, 0, 8, 1, 1, 0x11, 0]);
    let scan = [0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0, 0b0100_0111, 0xff, 0xd9];
    [&[0xff, 0xd8][..], &quantiser, &frame, &table(0x00, 3), &table(0x10, 0), &scan].concat()
}

fn ahead(mesh: Mesh) -> Batch {
    Batch::one(&mesh, Instance::at(Vec3::Z * -4.0))
}

fn with_model(bytes: Vec<u8>, batch: Batch) -> Fake<()> {
    let mut game = staged(Quality::Lowest, move |_, stage| stage.show(batch.clone()));
    game.assets.insert("a/m.glb", bytes);
    game
}

#[test]
fn a_node_moves_with_its_animation_which_loops_or_holds() {
    let seen = |pose: Option<(f32, bool)>| {
        let pose = pose.map(|(seconds, looped)| Pose { clip: "slide".to_owned(), seconds, looped });
        let picture = with_model(glb(|_| ()), Batch { pose, ..ahead(Mesh::model("a/m.glb")) }).picture(SIZE, "[]");
        [64, 80, 96].map(|x| picture.hue(x, 64))
    };
    assert_eq!([None, Some((1.5, true)), Some((1.5, false))].map(seen), [["r", "", ""], ["", "r", ""], ["", "", "r"]]);
}

#[test]
fn a_skin_bends_with_its_joints() {
    let skinned = glb(|document| {
        document["nodes"] = json!([{"name": "top"}, {"name": "root", "children": [0]}, {"mesh": 0, "skin": 0}]);
        document["skins"] = json!([{"joints": [1, 0]}]);
        document["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4});
    });
    let picture = with_model(skinned, ahead(Mesh::model("a/m.glb")).playing("0", 0.5)).picture(SIZE, "[]");
    // Its top has slid a metre, and its bottom has stayed.
    assert_eq!([(62, 58), (80, 58), (62, 69), (80, 69)].map(|(x, y)| picture.hue(x, y)), ["", "r", "r", ""]);
}

#[test]
fn one_node_is_shown_alone_at_the_instance_s_place() {
    let pair = glb(|document| {
        document["nodes"] =
            json!([{"mesh": 0, "translation": [2, 2, 0]}, {"name": "grip", "mesh": 0, "translation": [2, 0, 0]}]);
    });
    let picture = with_model(pair, ahead(Mesh::node("a/m.glb", "grip"))).picture(SIZE, "[]");
    assert_eq!([(64, 64), (96, 64), (64, 32)].map(|(x, y)| picture.hue(x, y)), ["r", "", ""]);
}

#[test]
fn a_gltf_finds_its_files_and_textures_are_the_right_way_up() {
    let (mut document, bytes) = square();
    (document["buffers"][0]["uri"], document["images"]) = (json!("m%20data.bin"), json!([{"uri": "../skin.png"}]));
    document["textures"] = json!([{"source": 0}]);
    document["materials"][0]["pbrMetallicRoughness"] = json!({"baseColorTexture": {"index": 0}, "metallicFactor": 0});
    let mut game = staged(Quality::High, |_, stage| {
        stage.show(ahead(Mesh::model("a/models/m.gltf")));
        for (x, file) in [(-2.0, "a/skin.png"), (2.0, "a/grey.jpg")] {
            stage.show(card(vec3(x, 0.0, -4.0), 1.0, Color::WHITE).material(Material::default().texture(file)));
        }
    });
    game.assets.extend([("a/models/m.gltf", document.to_string().into()), ("a/models/m data.bin", bytes)]);
    game.assets.extend([("a/skin.png", png()), ("a/grey.jpg", jpeg())]);
    let picture = game.picture(SIZE, r#"[Expect(NoText("cannot"))]"#);
    for middle in [32, 64] {
        assert_eq!(
            [(middle - 4, 60), (middle + 4, 60), (middle - 4, 68)].map(|(x, y)| picture.hue(x, y)),
            ["g", "b", "b"]
        );
    }
    // A surface also mirrors a twenty-fifth of the light.
    assert!(picture.at(96, 64).iter().all(|level| (192..204).contains(level)), "{:?}", picture.at(96, 64));
}

#[test]
fn a_broken_model_names_its_file_and_its_cause() {
    let set =
        |pointer: &'static str, value: Value| glb(move |document| *document.pointer_mut(pointer).unwrap() = value);
    let broken = [
        (b"solid cube".to_vec(), "it is not glTF 2"),
        (glb(|_| ())[..200].to_vec(), "it is cut short"),
        (set("/accessors/0/count", json!(60)), "accessor 0 runs past the end"),
        (set("/bufferViews/1/byteLength", json!(9999)), "buffer view 1 runs past the end"),
        (set("/accessors/5/componentType", json!(5125)), "an accessor is missing, or has the wrong type"),
        (set("/accessors/2/count", json!(1)), "the animation \\\"slide\\\" has 2 times and 1 values"),
        (set("/nodes/0", json!({"mesh": 0, "children": [0]})), "a node is its own ancestor"),
        (set("/nodes/0/mesh", json!(7)), "invalid glTF: nodes[0].mesh"),
        (set("/buffers/0", json!({"byteLength": 1, "uri": "../../b.bin"})), "\\\"../../b.bin\\\" is outside content/"),
        (set("/buffers/0", json!({"byteLength": 1, "uri": "gone.bin"})), "a/gone.bin"),
    ];
    for (bytes, cause) in broken {
        with_model(bytes, ahead(Mesh::model("a/m.glb"))).after(&format!(r#"[Expect(Text("model a/m.glb: {cause}"))]"#));
    }
    with_model(glb(|_| ()), ahead(Mesh::node("a/m.glb", "sqare")))
        .after(r#"[Expect(Text("did you mean \"square\"?"))]"#);
    with_model(glb(|_| ()), ahead(Mesh::model("a/m.glb")).playing("slid", 0.0))
        .after(r#"[Expect(Text("did you mean \"slide\"?"))]"#);
}

#[test]
fn a_model_that_breaks_stays_as_it_was() {
    let mut game = with_model(glb(|_| ()), ahead(Mesh::model("a/m.glb")));
    game.edits.insert(2, ("a/m.glb", Vec::new()));
    assert_eq!(game.picture([1280, 720], r#"[Wait(3), Expect(Text("a/m.glb"))]"#).hue(640, 360), "r");
}

#[test]
fn raw_triangles_are_drawn_or_their_fault_is_named() {
    let positions = vec![vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), Vec3::Y];
    let triangle = Triangles { positions, colors: vec![Color::hex(0x00ff00); 3], ..Triangles::default() };
    assert_eq!(with_model(Vec::new(), ahead(Mesh::triangles(triangle.clone()))).picture(SIZE, "[]").hue(64, 64), "g");
    with_model(Vec::new(), ahead(Mesh::triangles(Triangles { indices: vec![0, 1, 3], ..triangle })))
        .after(r#"[Expect(Text("a mesh from fake: it has 3 vertices, and a triangle uses vertex 3"))]"#);
}
