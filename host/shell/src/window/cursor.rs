//! Grabs the cursor for mouse look, and lets it go.

use winit::{
    dpi::PhysicalPosition,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{CursorGrabMode, Window},
};

#[derive(Default)]
pub struct Cursor {
    grabbed: bool,
    /// Whether each motion arrives twice.
    ///
    /// winit asks X11 for raw motion on the root window, and confines the cursor by a grab on its own window
    /// with `owner_events`. The server then delivers each raw event once for the grab and once for the root,
    /// since it leaves out the second only for a grab on the root itself.
    echoes: bool,
    /// The last motion, while its echo is still to come.
    awaited: Option<(f64, f64)>,
}

impl Cursor {
    /// A grab may fail, as while the desktop holds the pointer, so call this every frame.
    pub fn follow(&mut self, window: &Window, wanted: bool) {
        if wanted == self.grabbed {
            return;
        }
        if wanted {
            // macOS can only lock, and X11 can only confine.
            let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
            if !modes.into_iter().any(|mode| window.set_cursor_grab(mode).is_ok()) {
                return;
            }
        } else {
            // A menu opens with the cursor in its middle, not wherever the last turn left it.
            let size = window.inner_size();
            if window.has_focus() {
                _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
            }
            _ = window.set_cursor_grab(CursorGrabMode::None);
        }
        window.set_cursor_visible(!wanted);
        let handle = window.window_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)));
        *self = Self { grabbed: wanted, echoes: wanted && is_x11, awaited: None };
    }

    /// Whether a raw motion is news, and not the echo of the last.
    pub fn is_new(&mut self, motion: (f64, f64)) -> bool {
        let is_echo = self.awaited.take() == Some(motion);
        self.awaited = (self.echoes && !is_echo).then_some(motion);
        !is_echo
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_motion_counts_once_whether_or_not_it_echoes() {
        let total = |echoes, motions: &[f64]| {
            let mut cursor = Cursor { echoes, ..Cursor::default() };
            motions.iter().filter(|&&x| cursor.is_new((x, 0.0))).sum::<f64>()
        };
        assert_eq!(total(true, &[5.0, 5.0, 5.0, 5.0, 2.0, 2.0]), 12.0);
        assert_eq!(total(false, &[5.0, 5.0, 2.0]), 12.0);
        // The first of these was on its way before the grab.
        assert_eq!(total(true, &[5.0, 5.0, 5.0, 2.0, 2.0]), 12.0);
    }
}
