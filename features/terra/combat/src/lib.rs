//! The spine of Terra Firma: bodies, movement, the camera, stances and damage.

mod arena;
mod authority;
mod bulletin;
mod client;
mod content;
mod damage;
mod motion;
mod news;
mod stats;
mod targets;
#[cfg(test)]
mod tests;
mod view;

use arena::{Arena, Site};
use authority::{Authority, Stepped, Verdict};
use bulletin::Bulletin;
use client::{Client, Deed};
use content::Rules;
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        display::Display,
        net::{Audience, Corrected, Peers, Playout, Update},
        sound::{Loop, Sound},
        ui::Fill,
    },
};
use news::News;
use realm_contracts::{Bodiless, Drift};
use stock_contracts::{Bindings, Contexts, Device, Held, Menu, Playing};
use terra_contracts::{
    combat::Step,
    slots::{Interacted, Prompt},
    *,
};
use view::{Cues, Watcher};

/// What both halves announce in their own worlds.
fn wire_news<F: Feature>(wiring: &mut Wiring<F>) -> &mut Wiring<F> {
    wiring
        .sends::<Spawned>()
        .sends::<Healed>()
        .sends::<Hit>()
        .sends::<Missed>()
        .sends::<Blocked>()
        .sends::<Killed>()
        .sends::<Refused>()
}

impl Feature for Client {
    const PREDICTED_CONTENT: &[&str] = &["movement", "ground"];

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Contexts>().content::<Cues>().cache::<Rules>().cache::<Arena>();
        wiring.owns::<Me>().owns::<Crowd>().owns::<CameraRig>().sends::<Step>().sends::<Interacted>();
        wiring.claims::<Contexts>().claims::<Playing>().claims::<Catalogue>().claims::<Dials>();
        wiring.may_read::<Verdict>().may_read::<Body>().may_read::<Pose>().may_read::<Loadout>();
        wiring.may_read::<Vitals>().may_read::<Statuses>().may_read::<Held>().may_read::<Menu>().may_read::<Display>();
        wiring.may_read::<Zoom>().may_read::<AimAssist>().may_read::<StickCapture>();
        wiring.may_read::<Playout>().may_read::<Drift>().sends::<Stepped>().sends::<Corrected>();
        Moment::wire(wiring).shows_scene().sends::<Sound>().sends::<Loop>().sends::<Fill>().sends::<Toast>();
        wire_news(wiring).sends::<Fired>().sends::<Whiffed>().on(|_, bulletin: &Bulletin, ctx| bulletin.announce(ctx));
        wiring
            .on_load(Self::load)
            .on_change(|client, level: Option<&Level>, _| client.site = Site::of(level))
            .on_change(|client, tuning: Option<&Tuning>, _| client.tuning = tuning.cloned().unwrap_or_default())
            .on_change(|client, now: Option<&Bindings>, _| {
                client.on_pad = now.is_some_and(|now| now.device == Device::Pad)
            })
            .on_claims::<Cutaway>(|client, claims, ctx| client.cut_away(!claims.is_empty(), ctx))
            .on_claims::<Prompt>(Self::prompt)
            .on(|client, update: &Update, _| client.trails.hear(update.tick))
            .on_row(|client, body, pose: Option<&Pose>, _| client.trails.follow(body, pose))
            .on(Self::action)
            .on(Self::pointer)
            .on(Self::kick)
            .on(Self::flinch)
            .on(Self::edit_preferences)
            .on(Self::restore_preferences)
            .on(Self::choose_stance)
            .on(|client, act: &Act, ctx| client.foresee(Deed::Act(*act), ctx))
            .on(|client, lunge: &Lunge, ctx| client.foresee(Deed::Lunge(*lunge), ctx))
            .answers(|client, ray: &Ray, ctx| client.targets.ray(ray, &ctx.cache(&client.site), usize::MAX, |_| true))
            .answers(|client, Bullet(ray): &Bullet, ctx| client.targets.ray(ray, &ctx.cache(&client.site), 1, |_| true))
            .answers(|client, cone: &Cone, ctx| client.targets.cone(cone, &ctx.cache(&client.site)))
            .answers(|client, reach: &Reach, ctx| client.targets.reach(reach, &ctx.cache(&client.site)))
            .on_tick(Phase::Think, Self::think)
            .on_tick(Phase::React, Self::present);
        wiring.view::<Watcher>().on(Watcher::hit).on(Watcher::blocked).on(Watcher::spawned).on_frame(view::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().cache::<Rules>().cache::<Arena>().claims::<Catalogue>().claims::<Dials>();
        wiring.owns::<Body>().owns::<Pose>().owns::<Vitals>().owns::<Energy>().owns::<Statuses>().owns::<Loadout>();
        wiring.owns::<Verdict>().owns::<Audience>().owns::<Encounter>().owns::<Stats>().sends::<Credited>();
        wiring.may_read::<Loadout>().may_read::<Audience>().may_read::<Vision>().sends::<Stepped>();
        wiring.may_read::<Date>();
        wire_news(wiring)
            .sends::<Bulletin>()
            .on(|authority, it: &Spawned, ctx| authority.report_news(News::Spawned(*it), ctx))
            .on(|authority, it: &Healed, ctx| authority.report_news(News::Healed(*it), ctx))
            .on(|authority, it: &Hit, ctx| authority.report_news(News::Hit(*it), ctx))
            .on(|authority, it: &Missed, ctx| authority.report_news(News::Missed(*it), ctx))
            .on(|authority, it: &Blocked, ctx| authority.report_news(News::Blocked(*it), ctx))
            .on(|authority, it: &Killed, ctx| authority.report_news(News::Killed(*it), ctx))
            .on(|authority, it: &Fired, ctx| authority.report_news(News::Fired(*it), ctx))
            .on(|authority, it: &Whiffed, ctx| authority.report_news(News::Whiffed(*it), ctx))
            .on(Self::report_refusal);
        wiring
            .on_load(Self::load)
            .on_change(Self::enter)
            .on_change(Self::admit)
            .on_claims::<Bodiless>(|authority, _, ctx| authority.admit(ctx.get::<Peers>().as_ref(), ctx))
            .on_change(Self::tune)
            .on_claims(Self::restock)
            .on_claims(Self::modify)
            .on_claims(Self::endow)
            .on_claims::<Mortality>(|authority, claims, _| authority.is_mortal = !claims.is_empty())
            .on_request(Self::step)
            .on(Self::drive)
            .on(Self::march)
            .on(Self::describe)
            .on(Self::enrol)
            .on(Self::place)
            .on(Self::remove)
            .on(Self::equip)
            .on(Self::assign)
            .on(Self::heal)
            .on(Self::set_encounter)
            .on(|authority, Revive(body): &Revive, ctx| authority.revive(*body, ctx))
            .on(|authority, Summon(spawn): &Summon, ctx| _ = authority.spawn(spawn, ctx))
            .on(|authority, Inflict(damage): &Inflict, ctx| _ = authority.damage(damage, ctx))
            .on(|authority, act: &Act, ctx| authority.nudge(act.body, ctx, |motion| motion.act(act)))
            .on(|authority, lunge: &Lunge, ctx| authority.nudge(lunge.body, ctx, |motion| motion.lunge(lunge)))
            .on(Self::stagger)
            .answers(|authority, Identify(peer): &Identify, _| authority.body_of(*peer))
            .answers(Self::vouch)
            .answers(|authority, ray: &Ray, ctx| authority.ray(ray, usize::MAX, ctx))
            .answers(|authority, Bullet(ray): &Bullet, ctx| authority.ray(ray, 1, ctx))
            .answers(Self::cone)
            .answers(Self::reach)
            .answers(Self::damage)
            .answers(Self::spend_energy)
            .answers(Self::spawn)
            .on_tick(Phase::Simulate, Self::simulate)
            .on_tick(Phase::Interface, Self::report);
    }
}

keel_contracts::export!(Client, authority = Authority);
