//! Training as it is seen and heard.

mod academy;
mod backdrop;
mod check;
mod cockpit;
mod diploma;
mod keyboard;
mod pieces;
mod results;
mod school;

use crate::{
    content::{Look, Tables},
    exercise::{ACADEMY_PAGE, SCHOOL_PAGE},
    grounds::{Activity, Cue, Grounds, KEYBOARD_SETTING, LEAVE, RESTART},
    run::Run,
};
use keel_contracts::{
    prelude::*,
    topics::{
        display::{Display, FrameCap},
        ui::{Fill, Node, Size},
    },
};
use stock_contracts::menu::{DISPLAY_SLOT, PAUSE_SLOT};
use typing_contracts::{
    hub::{FLIGHT_CHECK_PAGE, OpenPage, PAGE_SLOT},
    keyboard::Stroke,
    layout::Layout,
    passage::{Glide, Pressed},
    profile::Profile,
};

/// The hub's margins, a gap and a scroll's bar, together.
const PAGE_MARGINS: f32 = 66.0;
const FLASH_SECONDS: f32 = 0.3;
/// Each right key in a row sounds this much higher, up to so many.
const PITCH_STEP: f32 = 0.008;
const PITCH_STEPS: u32 = 40;

/// All that a page or a screen is drawn from.
pub struct Scene<'a> {
    pub grounds: &'a Grounds,
    pub tables: &'a Tables,
    pub look: &'a Look,
    pub profile: Option<Profile>,
    pub folder: Option<String>,
    /// The window's, in points.
    pub width: f32,
}

impl Scene<'_> {
    fn skill_wpm(&self) -> Option<f32> {
        self.profile.as_ref()?.skill_wpm
    }

    /// How many cards of a width fit beside a page's side panel.
    fn columns(&self, card_width: f32) -> usize {
        (((self.width - pieces::DETAIL_WIDTH - PAGE_MARGINS) / card_width) as usize).max(1)
    }

    fn layout(&self) -> &Layout {
        &self.grounds.layouts.chosen
    }
}

/// A key that was just pressed.
#[derive(Serialize, Deserialize)]
pub struct Flash {
    pub stroke: Stroke,
    pub is_wrong: bool,
    /// From 1 down to 0.
    pub strength: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// How far the stars have streamed past, and how fast they do.
    travel: f32,
    thrust: f32,
    glide: Option<Glide>,
    flashes: Vec<Flash>,
    streak: u32,
    /// Since the results came up.
    seconds: f32,
    /// Where the player's texts go. It differs from one computer to the next, so only the view may know it.
    pub folder: Option<String>,
}

impl View {
    pub fn react(&mut self, grounds: &Grounds, cue: &Cue, stage: &mut Stage) {
        let sounds = &stage.content::<Look>().sounds;
        let sound = match *cue {
            Cue::Started => {
                (self.glide, self.streak) = (None, 0);
                sounds.start.clone()
            }
            Cue::Key(stroke, pressed) => {
                self.flashes.push(Flash { stroke, is_wrong: pressed == Pressed::Wrong, strength: 1.0 });
                self.streak = if pressed == Pressed::Right { self.streak + 1 } else { 0 };
                self.thrust += if pressed == Pressed::Right { 0.12 } else { 0.0 };
                match (pressed, stroke) {
                    (Pressed::Wrong, _) => sounds.wrong.clone(),
                    (_, Stroke::Backspace) => sounds.erase.clone(),
                    (_, Stroke::Char(' ')) => sounds.space.clone(),
                    (_, Stroke::Char(letter)) => {
                        let spot = grounds.layouts.chosen.spot(letter);
                        let pitch = 1.0 + PITCH_STEP * self.streak.min(PITCH_STEPS) as f32;
                        sounds.key.clone().pitch(pitch).pan(spot.map_or(0.0, |spot| (spot.column as f32 - 4.5) / 16.0))
                    }
                }
            }
            Cue::Countdown => sounds.countdown.clone(),
            Cue::Finished { is_honoured } => {
                self.seconds = 0.0;
                if is_honoured { sounds.honour.clone() } else { sounds.finish.clone() }
            }
        };
        stage.show(sound);
    }

    pub fn draw(&mut self, grounds: &Grounds, frame: &Frame, stage: &mut Stage) {
        let Display { ui_scale, reduced_motion: is_still, .. } = stage.get().unwrap_or_default();
        let width = frame.canvas_size([960.0, 720.0])[0] / ui_scale;
        let scene = Scene {
            grounds,
            tables: stage.content(),
            look: stage.content(),
            profile: stage.get(),
            folder: self.folder.clone(),
            width,
        };
        stage.show(Fill::new(DISPLAY_SLOT, settings(&scene)));
        match &grounds.activity {
            Activity::Browsing => return page(&scene, stage),
            Activity::Typing(run) => self.fly(&scene, run, frame, is_still, stage),
            Activity::Reading(report) => {
                self.seconds = if is_still { f32::MAX } else { self.seconds + frame.delta_seconds };
                stage.show(results::screen(&scene, report, self.seconds));
            }
        }
        if frame.paused || self.seconds > results::ARRIVAL_SECONDS && matches!(grounds.activity, Activity::Reading(_)) {
            stage.show(FrameCap::IDLE);
        }
        self.thrust *= (-1.5 * frame.delta_seconds).exp();
        self.travel += if is_still { 0.0 } else { self.thrust * frame.delta_seconds };
        stage.show(backdrop::picture(frame, self.travel, &scene.look.palette));
        stage.show(scene.look.music.clone());
    }

    fn fly(&mut self, scene: &Scene, run: &Run, frame: &Frame, is_still: bool, stage: &mut Stage) {
        let aim = scene.look.sheet.aim(&run.passage);
        let glide = if is_still { self.glide.insert(aim) } else { self.glide.get_or_insert(aim) };
        glide.follow(aim, frame.delta_seconds);
        self.flashes.iter_mut().for_each(|flash| flash.strength -= frame.delta_seconds / FLASH_SECONDS);
        self.flashes.retain(|flash| flash.strength > 0.0);
        // A pause hides the text, or it would be time to read ahead.
        stage.show(cockpit::picture(scene, run, (!frame.paused).then_some(*glide), &self.flashes));
        stage.show(cockpit::footer());
        let entries = [Node::button(RESTART, "Start over"), Node::button(LEAVE, "Leave this run")];
        entries.into_iter().for_each(|entry| stage.show(Fill::new(PAUSE_SLOT, entry)));
    }
}

fn page(scene: &Scene, stage: &mut Stage) {
    let page = match stage.get::<OpenPage>().as_ref().map(|page| page.0.as_str()) {
        Some(FLIGHT_CHECK_PAGE) => check::page(scene),
        Some(ACADEMY_PAGE) => academy::page(scene),
        Some(SCHOOL_PAGE) => school::page(scene),
        _ => return,
    };
    let lack = match (scene.grounds.has_lexicon, &scene.profile) {
        (false, _) => Some("There is nothing to type: no feature of this experience offers words."),
        (true, None) => Some("There is no profile, so you can practise but nothing is kept."),
        (true, Some(_)) => None,
    };
    let page = page.height(Size::Fill).enabled(scene.grounds.has_lexicon);
    let nodes = lack.map(|lack| Node::label(lack).style("warning")).into_iter().chain([page]);
    stage.show(Fill::new(PAGE_SLOT, Node::column(nodes).fill().height(Size::Fill)));
}

fn settings(scene: &Scene) -> Node {
    Node::column([
        scene.grounds.layouts.choice("settings", "Keyboard layout"),
        Node::toggle(KEYBOARD_SETTING, "Show the keyboard and hands in training", scene.grounds.options.shows_keyboard),
    ])
}
