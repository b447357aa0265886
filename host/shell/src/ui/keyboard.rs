//! The keyboard that comes up when a pad presses a text field. It types into the field as a real one does, so what is
//! private or secret stays so.

use super::{
    REPEAT_DELAY_SECONDS, Ui,
    cues::Cue,
    draw::{Pass, glow},
    navigate::Command,
};
use crate::fonts::ink;
use egui::{Align2, Color32, Modifiers, Painter, Rect, StrokeKind, Vec2, pos2, vec2};
use keel_contracts::topics::{
    Toast,
    input::{Control, Key, PadButton},
    ui::{Align, TextStyle},
};

const COLUMNS: usize = 12;
/// Small letters, capitals and accents. The first two hold all of ASCII between them.
const PAGES: [[&str; 4]; 3] = [
    ["1234567890-=", "qwertyuiop[]", "asdfghjkl;'\\", "zxcvbnm,./:@"],
    ["!`#$%^&*()_+", "QWERTYUIOP{}", "ASDFGHJKL~\"|", "ZXCVBNM<>?:@"],
    ["áàâäãåæçéèêë", "íìîïñóòôöõøœ", "úùûüýßčšžłğş", "ÁÄÅÇÉÑÖØÜ¿¡€"],
];
/// What the key that turns the page says on each.
const NEXT_PAGES: [&str; 3] = ["ABC", "àéñ", "abc"];
/// The row under the letters.
const BAR: [Cap; COLUMNS] = {
    use Cap::{Delete, Enter, Page, Space};
    [Page, Page, Page, Space, Space, Space, Delete, Delete, Delete, Enter, Enter, Enter]
};
const ROWS: usize = PAGES[0].len() + 1;
const HINT: &str = "A  Type      LB RB  Move the caret      L3  Copy      R3  Paste      B  Close";

/// Lengths are for a window that is [`HEIGHT`](super::HEIGHT) high. They shrink with it, so that the field stays in sight.
const CELL: Vec2 = vec2(52.0, 46.0);
const PADDING: f32 = 12.0;
const HINT_HEIGHT: f32 = 26.0;

/// One key.
#[derive(Clone, Copy, PartialEq)]
enum Cap {
    Letter(char),
    Page,
    Space,
    Delete,
    Enter,
}

impl Cap {
    /// The button that presses it from anywhere.
    fn shortcut(self) -> Option<Control> {
        Some(Control::Pad(match self {
            Self::Letter(_) => return None,
            Self::Page => PadButton::LeftTrigger,
            Self::Space => PadButton::North,
            Self::Delete => PadButton::West,
            Self::Enter => PadButton::Start,
        }))
    }
}

pub struct Keyboard {
    /// It goes when this field loses the focus.
    pub field: String,
    page: usize,
    row: usize,
    column: usize,
}

impl Keyboard {
    pub fn new(field: &str) -> Self {
        Self { field: field.to_owned(), page: 0, row: 1, column: 0 }
    }

    fn cap(&self, row: usize, column: usize) -> Cap {
        PAGES[self.page].get(row).and_then(|letters| letters.chars().nth(column)).map_or(BAR[column], Cap::Letter)
    }

    fn chosen(&self) -> Cap {
        self.cap(self.row, self.column)
    }

    /// Goes to the next key that way, and round at the edges.
    fn step(&mut self, toward: Vec2) {
        let round = |at: usize, by: f32, count: usize| (at + count).wrapping_add_signed(by as isize) % count;
        let from = self.chosen();
        self.row = round(self.row, toward.y, ROWS);
        while toward.x != 0.0 && self.chosen() == from {
            self.column = round(self.column, toward.x, COLUMNS);
        }
    }

    fn label(&self, cap: Cap) -> String {
        match cap {
            Cap::Letter(letter) => letter.into(),
            Cap::Page => NEXT_PAGES[self.page].into(),
            Cap::Space => "Space".into(),
            Cap::Delete => "Delete".into(),
            Cap::Enter => "Enter".into(),
        }
    }
}

impl Ui {
    /// Whether the pad is typing.
    pub fn has_keyboard(&self) -> bool {
        self.state.keyboard.is_some()
    }

    /// Takes a press of the pad, while the keyboard is up.
    pub(super) fn work_keyboard(&mut self, control: Control) {
        let Some(keyboard) = &mut self.state.keyboard else { return };
        let (cue, repeats) = match Command::of(control, false) {
            Some(Command::Move(toward)) => {
                keyboard.step(toward);
                (Cue::Move, true)
            }
            Some(Command::Tab(by)) => {
                self.stroke(if by < 0 { Key::ArrowLeft } else { Key::ArrowRight });
                (Cue::Move, true)
            }
            Some(Command::Back) => {
                self.state.keyboard = None;
                (Cue::Back, false)
            }
            _ if control == Control::Pad(PadButton::LeftStick) => (self.copy_field(), false),
            _ if control == Control::Pad(PadButton::RightStick) => {
                self.state.wants_paste = true;
                (Cue::Adjust, false)
            }
            command => {
                let chosen = (command == Some(Command::Accept)).then(|| keyboard.chosen());
                let Some(cap) = chosen.or(BAR.into_iter().find(|cap| cap.shortcut() == Some(control))) else { return };
                self.strike(cap);
                (if cap == Cap::Enter { Cue::Click } else { Cue::Adjust }, cap == Cap::Delete)
            }
        };
        self.state.cues.push(cue);
        if self.held.is_none_or(|(held, _)| held != control) {
            self.held = repeats.then_some((control, REPEAT_DELAY_SECONDS));
        }
    }

    /// Whether the pad has asked for the clipboard's text since the last call.
    pub fn take_wish_to_paste(&mut self) -> bool {
        std::mem::take(&mut self.state.wants_paste)
    }

    /// A pad cannot select, so all of the text is copied.
    fn copy_field(&mut self) -> Cue {
        self.edit_key(Key::KeyA, "A", Modifiers::COMMAND);
        self.edit_key(Key::KeyC, "C", Modifiers::COMMAND);
        self.stroke(Key::ArrowRight);
        let asked = self.requests.commands.len();
        self.finish_typing();
        // The editor copies neither a secret nor nothing.
        if self.requests.commands.len() == asked {
            return Cue::Refuse;
        }
        self.toast(Toast::new("Copied"));
        Cue::Click
    }

    fn strike(&mut self, cap: Cap) {
        match cap {
            Cap::Letter(letter) => self.type_text(letter.into()),
            Cap::Space => self.type_text(" ".into()),
            Cap::Delete => self.stroke(Key::Backspace),
            Cap::Page => self.state.keyboard.iter_mut().for_each(|it| it.page = (it.page + 1) % PAGES.len()),
            Cap::Enter => {
                self.finish_typing();
                self.state.keyboard = None;
                self.obey(Command::Accept);
            }
        }
    }

    fn stroke(&mut self, key: Key) {
        self.edit_key(key, "", Modifiers::NONE);
    }
}

impl Pass<'_> {
    /// At the foot of the window, or at its head if the field is down there.
    pub fn keyboard(&mut self, window: Rect) {
        let Some(keyboard) = self.state.keyboard.take() else { return };
        let (theme, scale) = (self.look.theme, (window.height() / super::HEIGHT).min(1.0));
        let keys = CELL * vec2(COLUMNS as f32, ROWS as f32);
        let size = (keys + vec2(2.0 * PADDING, PADDING + HINT_HEIGHT + PADDING / 2.0)) * scale;
        let place = |align: Align2| align.align_size_within_rect(size, window.shrink(PADDING * scale));
        let foot = place(Align2::CENTER_BOTTOM);
        let hides_field = self.map.get(&keyboard.field).is_some_and(|field| field.rect.intersects(foot));
        let board = if hides_field { place(Align2::CENTER_TOP) } else { foot };

        let mut painter = self.ui.painter().with_clip_rect(window);
        painter.set_opacity(self.motions.entrance("#keyboard"));
        glow(&painter, board, 2.0 * theme.radius, 18.0, Color32::from_black_alpha(110));
        let outline = (1.0, ink(theme.accent.fade(0.6)));
        painter.rect(board, 2.0 * theme.radius, ink(theme.panel).to_opaque(), outline, StrokeKind::Inside);
        for row in 0..ROWS {
            let (caps, mut column) = (Vec::from_iter((0..COLUMNS).map(|column| keyboard.cap(row, column))), 0);
            for cells in caps.chunk_by(|a, b| a == b) {
                let corner = board.min + (Vec2::splat(PADDING) + CELL * vec2(column as f32, row as f32)) * scale;
                let rect = Rect::from_min_size(corner, CELL * vec2(cells.len() as f32, 1.0) * scale);
                self.cap(&keyboard, cells[0], rect.shrink(2.0 * scale), scale, &painter);
                column += cells.len();
            }
        }
        let style = TextStyle { size: 14.0 * scale, ..theme.style("small") };
        let hint = self.look.text(HINT, &style, board.width(), 1, Align::Start);
        let left = pos2(board.center().x - hint.size().x / 2.0, board.bottom() - (HINT_HEIGHT + PADDING) / 2.0 * scale);
        self.write(left, hint, ink(theme.muted), &painter);
        self.state.keyboard = Some(keyboard);
    }

    fn cap(&mut self, keyboard: &Keyboard, cap: Cap, rect: Rect, scale: f32, painter: &Painter) {
        let (theme, is_chosen) = (self.look.theme, cap == keyboard.chosen());
        let (fill, color) = if is_chosen { (theme.accent, theme.on_accent) } else { (theme.control, theme.text) };
        let outline = if is_chosen { (2.0, ink(theme.text)) } else { (1.0, ink(theme.outline)) };
        painter.rect(rect, theme.radius * scale, ink(fill), outline, StrokeKind::Inside);
        let set = |text: &str, style, size: f32| {
            let style = TextStyle { size: size * scale, ..theme.style(style) };
            self.look.text(text, &style, rect.width(), 1, Align::Start)
        };
        let label = set(&keyboard.label(cap), "strong", if matches!(cap, Cap::Letter(_)) { 20.0 } else { 16.0 });
        let shortcut = cap.shortcut().map(|control| set(&control.label(), "small", 13.0));
        let gap = 10.0 * scale;
        let width = label.size().x + shortcut.as_ref().map_or(0.0, |shortcut| gap + shortcut.size().x);
        let left = rect.center() - Vec2::X * width / 2.0;
        if let Some(shortcut) = shortcut {
            let tint = if is_chosen { color } else { theme.accent };
            self.write(left + Vec2::X * (label.size().x + gap), shortcut, ink(tint), painter);
        }
        self.write(left, label, ink(color), painter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_ascii_password_can_be_typed() {
        let rows = PAGES.as_flattened();
        assert!(rows.iter().all(|row| row.chars().count() == COLUMNS));
        assert_eq!(('!'..='~').find(|letter| !rows.iter().any(|row| row.contains(*letter))), None);
    }
}
