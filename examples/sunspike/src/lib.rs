//! A new gun for Terra Firma. The gun itself is content; this adds a HUD widget that counts its hits.
//!
//! It only listens and draws, so it runs isolated.

use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Color,
        ui::{Fill, Node},
    },
};
use terra_contracts::{Connected, GunHud, Me, firehand::Discharged, slots};

const GOLD: Color = Color::hex(0xffc233);

/// It changes nothing in the game, so all its state is its view's.
#[derive(Default, Serialize, Deserialize)]
struct Sunspike;

#[derive(Default, Serialize, Deserialize)]
struct Tally {
    shots: u32,
    hits: u32,
}

fn is_drawn(stage: &mut Stage) -> bool {
    stage.get::<GunHud>().is_some_and(|hud| hud.0.iter().any(|gun| gun.name == "Sunspike"))
}

impl Tally {
    fn widget(&self) -> Node {
        let share = self.hits as f32 / self.shots.max(1) as f32;
        let count = Node::label(format!("SUNSPIKE  {} of {} hit", self.hits, self.shots)).id("sunspike.tally");
        Node::panel([count.style("small").color(GOLD), Node::progress(share).color(GOLD).width(180.0).height(4.0)])
            .gap(4.0)
            .padding(8.0)
    }
}

impl Feature for Sunspike {
    const JOINS: &[&str] = &["terra-range"];

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.may_read::<GunHud>().may_read::<Me>().sends::<Fill>();
        wiring
            .view::<Tally>()
            .on(|tally, _, shot: &Discharged, stage| {
                let is_mine = stage.get::<Me>().is_some_and(|me| me.body == shot.body);
                tally.shots += u32::from(is_mine && shot.kit.gun == "sunspike");
            })
            .on(|tally, _, _: &Connected, stage| {
                tally.hits = (tally.hits + u32::from(is_drawn(stage))).min(tally.shots)
            })
            .on_frame(|tally, _, _, stage| {
                if is_drawn(stage) {
                    stage.show(Fill::new(slots::BOTTOM_RIGHT, tally.widget()));
                }
            });
    }
}

keel_contracts::export!(Sunspike, name = "sunspike");
