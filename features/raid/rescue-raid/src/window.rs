//! The visible window, which follows the craft.

use crate::raid::{Raid, closing};

impl Raid<'_> {
    pub fn slide_window(&mut self) {
        let screen_x = self.state.craft.screen_x;
        self.put_window(screen_x + closing(self.anchor() - screen_x, self.def.view.slide, self.dt_s) * self.dt_s);
    }

    pub fn snap_window(&mut self) {
        self.put_window(self.anchor());
    }

    pub fn is_on_screen(&self, x: f32, margin: f32) -> bool {
        self.def.on_screen(self.state.view_x, x, margin)
    }

    /// Where on screen the craft belongs.
    fn anchor(&self) -> f32 {
        let (view, craft) = (&self.def.view, &self.state.craft);
        let rest = view.width * (0.5 + (view.anchor - 0.5) * craft.facing.sign());
        (rest + view.lead_s * craft.vx).clamp(0.0, view.width)
    }

    fn put_window(&mut self, screen_x: f32) {
        let (world, craft) = (&self.def.world, &mut self.state.craft);
        if world.wrap {
            (self.state.view_x, craft.screen_x) = (world.confine(craft.x - screen_x), screen_x);
        } else {
            self.state.view_x = (craft.x - screen_x).clamp(0.0, world.width - self.def.view.width);
            craft.screen_x = craft.x - self.state.view_x;
        }
    }
}
