//! The title over the demo, and what shows while there is no raid.

use super::{
    camera::SAFE_SIZE,
    legend::Legend,
    lettering::{MUTED, centred, plain, shrunk, strong, wrapped},
    model::{self, Pose},
    scene::{NIGHT, Scene},
    score_table,
};
use crate::{
    cabinet::{PLAY, SETTINGS},
    content::{Presentation, art, look::Look},
    scores::Scores,
};
use keel_contracts::topics::{
    canvas::{Point, Shape},
    ui::{Node, Screen},
};

const MARGIN: f32 = 28.0;
/// The room between the two panels.
const COLUMN: f32 = 600.0;

pub fn page(scene: &Scene, legend: &Legend, scores: &Scores) -> Shape {
    let ([width, height], def, accent) = (scene.camera.size, scene.def, scene.look.accent);
    let (middle, name) = (SAFE_SIZE[0] / 2.0, def.title.to_uppercase());
    let mut page = vec![
        model::draw(scene.gallery.get(art::WORDMARK), Pose { tint: Some(accent), glow: 10.0, ..scene.pose(0.0) })
            .at([middle, 118.0]),
        centred(strong(&name, [middle, 226.0], shrunk(&name, 26.0, COLUMN * 0.75))),
        legend.card(accent).at([MARGIN; 2]),
        score_table::card(scene, scores, None).at([SAFE_SIZE[0] - MARGIN - score_table::SIZE[0], MARGIN]),
    ];
    let briefing = wrapped(&def.briefing, 18.0, COLUMN).into_iter().zip([262.0, 287.0]);
    page.extend(briefing.map(|(line, y)| centred(plain(line, [middle, y], 18.0))));
    Shape::group(page).at([(width - SAFE_SIZE[0]) / 2.0, (height - SAFE_SIZE[1]) * 0.25])
}

pub fn menu(look: &Look, has_settings: bool) -> Screen {
    let play = Node::button(PLAY, "Play").style("primary").color(look.accent).width(170.0).autofocus();
    let settings = has_settings.then(|| Node::button(SETTINGS, "Settings").color(look.accent).width(120.0));
    Screen::new("raid.title-menu", Node::row([play]).with(settings)).modal()
}

pub fn standby(size: Point, look: &Look, content: &Presentation) -> Vec<Shape> {
    let [x, y] = size.map(|side| side / 2.0);
    let pose = Pose { tint: Some(look.accent), glow: 10.0, ..Pose::default() };
    vec![
        Shape::rect([0.0; 2], size).vertical(NIGHT, look.sky[1]),
        model::draw(content.gallery.get(art::WORDMARK), pose).at([x, y - 90.0]),
        centred(strong("The raid has stopped", [x, y + 40.0], 26.0)),
        centred(plain("It will go on as soon as its feature is back.", [x, y + 78.0], 18.0).color(MUTED)),
    ]
}
