//! The markers in the world, and the progress on the visor.

use crate::{client::Client, content::Style, link::News};
use campaign_contracts::{Overlay, Site};
use keel_contracts::{
    glam::{Quat, Vec3},
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Font, Shape},
        display::Display,
        scene::{Blend, Trail},
        ui::{Fill, Node},
    },
};
use market_contracts::tasks::OnlineTask;
use std::f32::consts::FRAC_PI_2;
use terra_contracts::{Moment, ease, slots};

/// Under the HUD.
const LAYER: i32 = 5;
const CANVAS_HEIGHT: f32 = 720.0;
/// Of a marker's middle, which clears a head and a terminal.
const HOVER_M: f32 = 3.0;
const HALF_M: f32 = 0.4;
const BEAM_M: f32 = 14.0;
/// A marker has its name within this.
const NAME_M: f32 = 16.0;
/// As the goal of a mission is.
const CARD_WIDTH: f32 = 292.0;
const MOST_CARDS: usize = 2;
const FLASH_SECONDS: f32 = 0.8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The tasks that have just moved on, the latest first, each with its age.
    recent: Vec<(OnlineTask, f32)>,
    radians: f32,
}

impl View {
    pub fn hear(&mut self, _: &Client, news: &News, stage: &mut Stage) {
        let style = stage.content::<Style>();
        let News::Advanced(task) = news else { return stage.show(style.dealt.clone()) };
        stage.show(if task.is_open() {
            style.advanced.clone().pitch(1.0 + task.fraction())
        } else {
            style.finished.clone()
        });
        self.recent.retain(|(other, _)| other.id != task.id);
        self.recent.insert(0, (task.clone(), 0.0));
        self.recent.sort_by_key(|(task, _)| task.is_open());
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        if client.agenda.0.is_empty() {
            return self.recent.clear();
        }
        let Some(moment) = Moment::of(frame, stage).filter(|_| stage.claimants::<Overlay>().is_empty()) else { return };
        let style = stage.content::<Style>();
        if stage.get::<Display>().is_none_or(|display| !display.reduced_motion) {
            self.radians = (self.radians + frame.delta_seconds) % FRAC_PI_2;
        }
        let size = frame.canvas_size([0.0, CANVAS_HEIGHT]);
        let mut names = Canvas::new(size).layer(LAYER);
        for (task, site) in client.agenda.open().filter_map(|task| Some((task, client.ground.site(&task.whither)?))) {
            self.marker(site, style, stage);
            let nearness = ease((NAME_M - site.position.distance(moment.me.pose.position)) / 3.0);
            let above = moment.camera.project(site.position + Vec3::Y * (HOVER_M + 1.5 * HALF_M), size.into());
            names
                .shapes
                .extend(above.filter(|_| nearness > 0.0).map(|at| name(task, style).at(at.into()).opacity(nearness)));
        }
        if !names.shapes.is_empty() {
            stage.show(names);
        }

        self.recent.iter_mut().for_each(|(_, age)| *age += frame.delta_seconds);
        self.recent.retain(|(_, age)| *age < style.linger_seconds);
        let followed = client.followed.as_ref().and_then(|(id, _)| client.agenda.get(id));
        let followed = followed.filter(|task| self.recent.iter().all(|(other, _)| other.id != task.id));
        let cards =
            self.recent.iter().map(|(task, age)| (task, *age)).chain(followed.map(|task| (task, FLASH_SECONDS)));
        for (task, age) in cards.take(MOST_CARDS) {
            stage.show(Fill::new(slots::TOP_LEFT, card(task, age, style)).order(5));
        }
    }

    /// A turning diamond of light, with a beam over it that shows from across the sector.
    fn marker(&self, site: &Site, style: &Style, stage: &mut Stage) {
        let middle = site.position + Vec3::Y * HOVER_M;
        let corner =
            |side: u8| middle + Quat::from_rotation_y(self.radians + f32::from(side) * FRAC_PI_2) * Vec3::X * HALF_M;
        let [top, bottom] = [1.4, -1.4].map(|y| middle + Vec3::Y * y * HALF_M);
        for side in 0..4 {
            for to in [top, bottom, corner(side + 1)] {
                // Added light would be lost against a bright sky.
                stage.show(Trail { blend: Blend::Transparent, ..Trail::new([corner(side), to], 0.11, style.amber) });
            }
        }
        let beam = Trail::new([top, top + Vec3::Y * BEAM_M], 0.12, style.amber);
        stage.show(Trail { width_m: [0.05, 0.5], colors: [style.amber.fade(0.6), style.amber.fade(0.0)], ..beam });
    }
}

fn name(task: &OnlineTask, style: &Style) -> Shape {
    let half = 14.0 + 4.7 * task.title.chars().count().max(10) as f32;
    let line = |text: String, y, size| Shape::text(text, [0.0, y], size).font(Font::Bold).align(Align::Center);
    Shape::group([
        Shape::rect([-half, -44.0], [2.0 * half, 40.0]).rounded(4.0).color(style.backing),
        line(task.title.to_uppercase(), -32.0, 14.0).color(style.text),
        line(format!("{} task", task.cadence.label()), -15.0, 12.0).color(style.amber),
    ])
}

fn card(task: &OnlineTask, age_seconds: f32, style: &Style) -> Node {
    let rest = if task.is_open() { style.amber } else { style.done };
    let color = style.text.mix(rest, ease(age_seconds / FLASH_SECONDS));
    let (heading, line) = match task.is_open() {
        true => (format!("{}  ·  {}", task.cadence.label(), task.title), task.goal.clone()),
        false => (format!("{} task complete", task.cadence.label()), task.title.clone()),
    };
    let tally = Node::label(format!("{} / {}", task.done, task.of)).style("caption").color(style.text);
    let lines = [
        Node::caption(&heading).color(color),
        Node::label(line).style("small").color(style.text),
        Node::row([Node::progress(task.fraction()).color(color).fill(), tally.id(format!("tasks.tally.{}", task.id))])
            .gap(8.0),
    ];
    Node::panel(lines).gap(4.0).padding(10.0).width(CARD_WIDTH)
}
