//! Shows a scene: its set and props through its camera, between black bars, with subtitles.

use super::{HEIGHT, canvas, is_calm, pages, spaced};
use crate::{
    client::{Client, SCENE, SKIP},
    scenery::{Scenery, Style},
    story::{
        Line, Story,
        scene::{Scene, Shot},
    },
};
use keel_contracts::{
    glam::{Quat, Vec3},
    prelude::*,
    topics::{
        canvas::{Align, Color, Font, Shape},
        scene::{Burst, Camera, Environment, Instance, Light},
        sound::Music,
        ui::{Anchor, Node, Screen},
    },
};
use terra_contracts::ease;

/// Over whatever else shows a camera, a sky, a canvas or music.
const PRIORITY: i32 = 100;
/// Under the pause menu.
const SCREEN_LAYER: i32 = 70;
const BAR: f32 = 88.0;
const FADE_SECONDS: f32 = 0.8;
const SHAKE_SECONDS: f32 = 1.2;

#[derive(Default, Serialize, Deserialize)]
pub struct Projector {
    /// The scene's clock in the last frame.
    seconds: f32,
    /// How black the picture is, as play comes back after a scene.
    after: f32,
}

impl Projector {
    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let (story, mut canvas) = (stage.content::<Story>(), canvas(frame, PRIORITY));
        let size = canvas.size;
        let black = |opacity: f32| Shape::rect([0.0, 0.0], size).color(Color::BLACK.fade(opacity));
        let Some(playback) = &client.playback else {
            (self.seconds, self.after) = (0.0, (self.after - frame.delta_seconds / FADE_SECONDS).max(0.0));
            if self.after > 0.0 {
                stage.show(canvas.with([black(ease(self.after))]));
            }
            return;
        };
        self.after = 1.0;
        let seconds = playback.seconds() + if frame.paused { 0.0 } else { frame.alpha * TICK_SECONDS };
        let scene = story.scenes.get(&playback.showing.scene).filter(|_| !playback.is_over);
        let Some((scene, (index, into))) = scene.and_then(|scene| Some((scene, scene.shot(seconds)?))) else {
            return stage.show(canvas.with([black(1.0)]));
        };
        let (shot, scenery, calm) = (&scene.shots[index], &story.scenery, is_calm(stage));
        dress(scene, scenery, seconds, stage);
        let shake_deg = self.cue(scene, scenery, seconds, calm, stage);
        stage.show(camera(shot, if calm { 0.5 } else { into / shot.seconds }, shake_deg, seconds));

        let dark = 1.0 - ease(seconds.min(scene.seconds() - seconds) / FADE_SECONDS);
        canvas.shapes.extend((dark > 0.0).then(|| black(dark)));
        canvas.shapes.extend([0.0, HEIGHT - BAR].map(|y| Shape::rect([0.0, y], [size[0], BAR]).color(Color::BLACK)));
        if let Some((heading, under)) = &shot.title {
            let opacity = ease((into - 0.6).min(shot.seconds - 0.2 - into) / FADE_SECONDS);
            canvas.add(title(heading, under, &scenery.style).at([72.0, HEIGHT - BAR - 84.0]).opacity(opacity));
        }
        stage.show(canvas);
        if let Some(Line(speaker, text)) = &shot.line {
            let lines = Node::column([
                Node::caption(speaker).color(scenery.style.gold).align(Align::Center),
                Node::label(text).color(scenery.style.text).align(Align::Center).id("missions.subtitle"),
            ]);
            let screen = Screen::new("missions.subtitles", lines.gap(4.0).width(900.0));
            stage.show(screen.layer(SCREEN_LAYER + 1).anchor(Anchor::Bottom).margin(22.0));
        }
        let [confirm, _] = pages::keys(stage);
        let skip =
            Node::row([Node::label(confirm).style("key"), Node::button(SKIP, "Skip").style("ghost").autofocus()]);
        stage.show(Screen::new(SCENE, skip).layer(SCREEN_LAYER).anchor(Anchor::TopRight).modal().closable());
    }

    /// Sets off the effects whose time has come, and returns how hard the camera shakes.
    fn cue(&mut self, scene: &Scene, scenery: &Scenery, seconds: f32, calm: bool, stage: &mut Stage) -> f32 {
        let (before, mut shake_deg) = (std::mem::replace(&mut self.seconds, seconds), 0.0_f32);
        for cue in scene.cues.iter().filter(|cue| (0.0..SHAKE_SECONDS).contains(&(seconds - cue.seconds))) {
            let effect = &scenery.effects[&cue.effect];
            shake_deg = shake_deg.max(effect.shake_deg * (1.0 - (seconds - cue.seconds) / SHAKE_SECONDS).powi(2));
            if before <= cue.seconds {
                effect.bursts.iter().for_each(|burst| stage.show(burst.at(cue.at + burst.at)));
                effect.light.iter().filter(|_| !calm).for_each(|light| stage.show(light.at(cue.at + light.at)));
                effect.sound.iter().for_each(|sound| stage.show(sound.clone()));
            }
        }
        if calm { 0.0 } else { shake_deg }
    }
}

fn dress(scene: &Scene, scenery: &Scenery, seconds: f32, stage: &mut Stage) {
    let set = &scenery.sets[&scene.set];
    stage.show(Environment { priority: PRIORITY, ..scenery.skies[&scene.sky] });
    stage.show(Music { priority: PRIORITY, ..scenery.music[&scene.music].clone() });
    set.batches.iter().for_each(|batch| stage.show(batch.clone()));
    set.lights.iter().for_each(|light| stage.show(*light));
    set.emitters.iter().for_each(|burst| stage.show(burst.held()));
    for (id, marks) in &scene.props {
        let Some(mark) = marks.glide(seconds).filter(|mark| mark.size > 0.0) else { continue };
        let (prop, turn) = (&scenery.props[id], Quat::from_rotation_y(mark.yaw_deg.to_radians()));
        let place = |local: Vec3| mark.at + turn * local * mark.size;
        stage.show(prop.batch([Instance::new(mark.at, turn).size(mark.size)]));
        prop.light.iter().for_each(|light| stage.show(Light { at: place(light.at), ..*light }));
        for burst in &prop.emitters {
            stage.show(Burst { at: place(burst.at), direction: turn * burst.direction, ..*burst }.held());
        }
    }
}

fn camera(shot: &Shot, share: f32, shake_deg: f32, seconds: f32) -> Camera {
    // Half eased, so that a shot is already moving at the cut.
    let share = (share + ease(share)) / 2.0;
    let glide = |from: Vec3, to: Option<Vec3>| from.lerp(to.unwrap_or(from), share);
    let camera = Camera::looking(glide(shot.from, shot.to), glide(shot.look, shot.look_to));
    let [yaw, pitch] = [53.0, 71.0].map(|rate| libm::sinf(seconds * rate) * shake_deg.to_radians());
    let rotation = camera.rotation * Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
    Camera { rotation, ..camera }.fov_rad(shot.fov_deg.to_radians()).priority(PRIORITY)
}

fn title(heading: &str, under: &str, style: &Style) -> Shape {
    Shape::group([
        Shape::rect([-72.0, -44.0], [720.0, 104.0]).horizontal(style.backing.fade(0.75), style.backing.fade(0.0)),
        Shape::text(spaced(heading), [0.0, -8.0], 42.0).font(Font::Bold).color(style.text),
        Shape::rect([0.0, 20.0], [440.0, 2.0]).horizontal(style.gold, style.gold.fade(0.0)),
        Shape::text(under, [0.0, 39.0], 17.0).color(style.text),
    ])
}
