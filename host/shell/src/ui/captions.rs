//! Subtitles for sounds.

use super::draw::Pass;
use crate::bounds::head;
use egui::{Color32, Rect, pos2, vec2};
use keel_contracts::topics::{
    sound::Sound,
    ui::{Align, TextStyle},
};
use std::collections::VecDeque;

const MAX_CAPTIONS: usize = 3;
const MAX_CHARS: usize = 200;
/// A sound that is fainter than this is not written, and one that is panned further has an arrow.
const AUDIBLE_VOLUME: f32 = 0.03;
const SIDE_PAN: f32 = 0.3;

struct Caption {
    text: String,
    pan: f32,
    left_seconds: f32,
}

/// The newest is last.
#[derive(Default)]
pub struct Captions(VecDeque<Caption>);

impl Captions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, sound: &Sound) {
        let Some(text) = sound.caption.as_deref().filter(|_| sound.volume >= AUDIBLE_VOLUME) else { return };
        let text = head(text, MAX_CHARS).to_owned();
        let caption = Caption { left_seconds: 1.5 + text.len() as f32 / 20.0, text, pan: sound.pan };
        match self.0.iter_mut().find(|same| same.text == caption.text) {
            Some(same) => *same = caption,
            None => self.0.push_back(caption),
        }
        if self.0.len() > MAX_CAPTIONS {
            self.0.pop_front();
        }
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|caption| caption.left_seconds -= seconds);
        self.0.retain(|caption| caption.left_seconds > 0.0);
    }
}

impl Pass<'_> {
    /// Stacks the captions upward, in the middle and clear of a HUD along the bottom.
    pub fn captions(&mut self, captions: &Captions, window: Rect) {
        let style = TextStyle { size: 18.0, ..self.look.theme.style("body") };
        let (painter, mut bottom) = (self.ui.painter().with_clip_rect(window), window.height() * 0.8);
        for Caption { text, pan, .. } in captions.0.iter().rev() {
            let words = match *pan {
                pan if pan < -SIDE_PAN => format!("← {text}"),
                pan if pan > SIDE_PAN => format!("{text} →"),
                _ => text.clone(),
            };
            let text = self.look.text(&words, &style, window.width() * 0.6, 3, Align::Start);
            let size = text.size() + vec2(20.0, 8.0);
            let rect = Rect::from_center_size(pos2(window.center().x, bottom - size.y / 2.0), size);
            painter.rect_filled(rect, 4.0, Color32::from_black_alpha(190));
            self.write(rect.left_center() + vec2(10.0, 0.0), text, Color32::WHITE, &painter);
            bottom -= size.y + 4.0;
        }
    }
}
