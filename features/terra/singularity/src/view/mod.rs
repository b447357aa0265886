//! Shows storms and Flow on the bodies that have them, and plays the stings.

mod spectacle;

pub use spectacle::Spectacle;

use crate::{client::Client, content::Powers};
use keel_contracts::{glam::Vec3, prelude::*, topics::ui::Color};
use terra_contracts::{singularity::*, *};

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// What has gone off, and how many seconds ago.
    eruptions: Vec<(Unleashed, f32)>,
    notice: Option<Aside>,
    /// The player's Flow in the last frame, for the stings.
    flow: Flow,
}

fn is_cut_away(stage: &mut Stage) -> bool {
    !stage.claimants::<Cutaway>().is_empty()
}

fn player(body: Entity, stage: &mut Stage) -> Option<Me> {
    stage.get::<Me>().filter(|me| me.body == body && !is_cut_away(stage))
}

impl View {
    fn announce(&mut self, text: String, color: Color, stage: &mut Stage) {
        self.notice = Some(Aside { text, color, seconds_left: stage.content::<Spectacle>().cues.notice_seconds });
    }

    pub fn unleash(&mut self, _: &Client, unleashed: &Unleashed, stage: &mut Stage) {
        let Some(look) = stage.content::<Spectacle>().storms.get(&unleashed.storm).filter(|_| !is_cut_away(stage))
        else {
            return;
        };
        look.erupt(unleashed.at, stage.reduced_motion(), stage);
        self.eruptions.push((unleashed.clone(), 0.0));
        let name = stage.content::<Powers>().storms.get(&unleashed.storm).map(|it| format!("Burst Storm: {}", it.name));
        if let Some((name, _)) = name.zip(player(unleashed.body, stage)) {
            self.announce(name, look.color.mix(Color::WHITE, 0.4), stage);
        }
    }

    pub fn lose_flow(&mut self, _: &Client, broken: &Broken, stage: &mut Stage) {
        let (cues, Some(me)) = (&stage.content::<Spectacle>().cues, player(broken.body, stage)) else { return };
        stage.show(cues.broken.clone());
        stage.show(cues.shatter.at(Posture::of(&me.pose).center()));
        let cause = if broken.whiffed { "a whiff" } else { "damage" };
        self.announce(format!("Flow of {} lost to {cause}", broken.combo), cues.shatter.colors[0], stage);
    }

    pub fn draw(&mut self, _: &Client, frame: &Frame, stage: &mut Stage) {
        if is_cut_away(stage) {
            return (self.eruptions, self.notice) = Default::default();
        }
        let (spectacle, is_calm) = (stage.content::<Spectacle>(), stage.reduced_motion());
        let delta = if frame.paused { 0.0 } else { frame.delta_seconds };
        self.eruptions.retain_mut(|(unleashed, seconds)| {
            *seconds += delta;
            let look = spectacle.storms.get(&unleashed.storm).filter(|look| *seconds < look.seconds);
            look.inspect(|look| look.draw(unleashed.at, *seconds / look.seconds, is_calm, stage)).is_some()
        });
        if let Some(fill) = Aside::advance(&mut self.notice, "singularity.notice", delta) {
            stage.show(fill);
        }

        let Some(moment) = Moment::of(frame, stage) else { return };
        self.sting(moment.me.body, stage);
        for (body, flow) in stage.rows::<Flow>().iter() {
            let Some((_, pose)) = moment.in_third_person().find(|(seen, _)| *seen == body) else { continue };
            match flow.tier {
                FlowTier::Baseline => {}
                FlowTier::Overclocked => stage.show(spectacle.cues.wake.at(Posture::of(pose).center()).held()),
                FlowTier::Singularity => stage.show(spectacle.cues.gathering.at(pose.position + Vec3::Y * 0.1).held()),
            }
        }
    }

    fn sting(&mut self, body: Entity, stage: &mut Stage) {
        let (cues, flow) = (&stage.content::<Spectacle>().cues, stage.row::<Flow>(body).unwrap_or_default());
        match flow.tier {
            FlowTier::Overclocked if flow.tier > self.flow.tier => stage.show(cues.overclocked.clone()),
            FlowTier::Singularity if flow.tier > self.flow.tier => stage.show(cues.singularity.clone()),
            _ if flow.combo > self.flow.combo => stage.show(cues.kill.clone().pitch(1.0 + flow.fill)),
            _ => {}
        }
        self.flow = flow;
    }
}
