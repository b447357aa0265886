//! Physical keys, and what a US keyboard prints on them.

use crate::Data;
use serde::{Deserialize, Serialize};

macro_rules! keys {
    (typing: $($typing:ident $plain:literal $shifted:literal)*; silent: $($silent:ident)*) => {
        /// A key by its place on the keyboard, under winit's `KeyCode` name. `KeyW` is the key
        /// above `KeyS`, whatever the layout prints on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Data)]
        #[allow(missing_docs, reason = "each name says it all")]
        pub enum Key {
            $($typing,)*
            $($silent,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$typing,)* $(Self::$silent,)*];

            /// Its name, such as `"KeyW"`.
            pub fn name(self) -> &'static str {
                [$(stringify!($typing),)* $(stringify!($silent),)*][self as usize]
            }

            /// What it types on a US keyboard.
            pub fn us_char(self, shift: bool) -> Option<char> {
                [$([$plain, $shifted],)*].get(self as usize).map(|pair| pair[usize::from(shift)])
            }
        }
    };
}

keys! {
    typing:
    KeyA 'a' 'A' KeyB 'b' 'B' KeyC 'c' 'C' KeyD 'd' 'D' KeyE 'e' 'E' KeyF 'f' 'F' KeyG 'g' 'G' KeyH 'h' 'H'
    KeyI 'i' 'I' KeyJ 'j' 'J' KeyK 'k' 'K' KeyL 'l' 'L' KeyM 'm' 'M' KeyN 'n' 'N' KeyO 'o' 'O' KeyP 'p' 'P'
    KeyQ 'q' 'Q' KeyR 'r' 'R' KeyS 's' 'S' KeyT 't' 'T' KeyU 'u' 'U' KeyV 'v' 'V' KeyW 'w' 'W' KeyX 'x' 'X'
    KeyY 'y' 'Y' KeyZ 'z' 'Z'
    Digit0 '0' ')' Digit1 '1' '!' Digit2 '2' '@' Digit3 '3' '#' Digit4 '4' '$' Digit5 '5' '%' Digit6 '6' '^'
    Digit7 '7' '&' Digit8 '8' '*' Digit9 '9' '('
    Space ' ' ' ' Backquote '`' '~' Minus '-' '_' Equal '=' '+' BracketLeft '[' '{' BracketRight ']' '}'
    Backslash '\\' '|' Semicolon ';' ':' Quote '\'' '"' Comma ',' '<' Period '.' '>' Slash '/' '?'
    Numpad0 '0' '0' Numpad1 '1' '1' Numpad2 '2' '2' Numpad3 '3' '3' Numpad4 '4' '4' Numpad5 '5' '5'
    Numpad6 '6' '6' Numpad7 '7' '7' Numpad8 '8' '8' Numpad9 '9' '9' NumpadAdd '+' '+' NumpadSubtract '-' '-'
    NumpadMultiply '*' '*' NumpadDivide '/' '/' NumpadDecimal '.' '.' NumpadEqual '=' '=' NumpadComma ',' ',';
    silent:
    Enter NumpadEnter Escape Tab Backspace Delete Insert Home End PageUp PageDown
    ArrowUp ArrowDown ArrowLeft ArrowRight
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
    CapsLock NumLock ScrollLock PrintScreen Pause ContextMenu IntlBackslash IntlRo IntlYen
    Convert NonConvert KanaMode
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
}

impl Key {
    /// The key with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name() == name)
    }

    /// What a US keyboard calls it. [`KeyLabel`](super::KeyLabel) corrects that for other layouts.
    pub fn label(self) -> String {
        let name = self.name();
        let sided = |side| name.strip_suffix(side).map(|key| format!("{side} {}", key.replace("Control", "Ctrl")));
        match (self, self.us_char(false)) {
            (Self::Space, _) => name.to_owned(),
            (Self::Escape, _) => "Esc".to_owned(),
            (Self::ArrowUp, _) => "↑".to_owned(),
            (Self::ArrowDown, _) => "↓".to_owned(),
            (Self::ArrowLeft, _) => "←".to_owned(),
            (Self::ArrowRight, _) => "→".to_owned(),
            (Self::NumpadEnter, _) => "Num Enter".to_owned(),
            (_, Some(typed)) if name.starts_with("Numpad") => format!("Num {typed}"),
            (_, Some(typed)) => typed.to_ascii_uppercase().to_string(),
            (_, None) => sided("Left").or_else(|| sided("Right")).unwrap_or_else(|| name.to_owned()),
        }
    }
}
