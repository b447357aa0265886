//! Every body as an articulated figure in armour, and the player's arms in first person.
//!
//! A pose becomes a [`skeleton`], whose feet follow its [`gait`]. The [`wardrobe`] has what sits on
//! each bone, and the [`view`] draws it. Nothing here is simulated.

mod gait;
mod skeleton;
#[cfg(test)]
mod tests;
mod view;
mod wardrobe;

use keel_contracts::{prelude::*, topics::display::Display};
use terra_contracts::{Body, GunHud, Moment, Statuses, Vision, Vitals};
use view::View;
use wardrobe::Wardrobe;

#[derive(Default, Serialize, Deserialize)]
struct Figures;

impl Feature for Figures {
    fn setup(wiring: &mut Wiring<Self>) {
        Moment::wire(wiring).content::<Wardrobe>().content::<view::Effects>().shows_scene();
        wiring
            .may_read::<Body>()
            .may_read::<Vitals>()
            .may_read::<Statuses>()
            .may_read::<Vision>()
            .may_read::<GunHud>()
            .may_read::<Display>();
        wiring
            .view::<View>()
            .on(|view, _, hit, stage| view.hit(hit, stage))
            .on(|view, _, blocked, stage| view.blocked(blocked, stage))
            .on(|view, _, spawned, _| view.spawned(spawned))
            .on_frame(|view, _, frame, stage| view.draw(frame, stage));
    }
}

keel_contracts::export!(Figures);
