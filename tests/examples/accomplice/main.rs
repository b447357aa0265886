//! Sends a server the requests that a test forges, and does on that server what a test does to its own authority.

// By its path, since the tests' library would bring the whole host into this one.
#[path = "../../src/links.rs"]
pub mod links;
mod plot;

use campaign_contracts::{Area, Travel, Used};
use gear_contracts::{Ask, Denial, Denied, Give, Roll, Supply};
use keel_contracts::{
    prelude::*,
    topics::{Address, net::Peer, store::Leases},
};
use links::{bill, crafting, loot, lore};
use plot::{Echo, Favour, Outage, Plot};
use terra_contracts::{Body, Channel, Damage, Identify, Inflict, Place, Pose, Source, Spawn};

/// Time for what a request sets off to have been heard.
const ECHO_TICKS: u32 = 3;
const SHOT_TICKS: u64 = 20;

#[derive(Default, Serialize, Deserialize)]
struct Client;

#[derive(Default, Serialize, Deserialize)]
struct Authority {
    dummy: Entity,
    fired_on: Option<Entity>,
}

fn hit(attacker: Entity, target: Entity, amount: f32, ctx: &mut Ctx) {
    ctx.send(Inflict(Damage::new(attacker, target, Source::Skill, Channel::Kinetic, amount)));
}

impl Authority {
    fn dummy(&mut self, body: Entity, ctx: &mut Ctx) -> Result<Entity, Denial> {
        if ctx.row::<Pose>(self.dummy).is_none_or(|pose| !pose.is_alive()) {
            let position = ctx.row::<Pose>(body).ok_or(Denial::Unknown)?.position;
            self.dummy = ctx.call(Spawn { body: Body::default(), position, ..Spawn::default() })?.unwrap();
        }
        Ok(self.dummy)
    }

    fn oblige(&mut self, body: Entity, favour: Favour, ctx: &mut Ctx) -> Result<(), Denial> {
        match favour {
            Favour::Nothing => {}
            Favour::Grant(roll) => {
                let gear = ctx.call(roll)??;
                ctx.call(Give(body, gear))??;
            }
            Favour::Supply(stacks) => {
                for (material, quality) in stacks {
                    ctx.call(Supply { body, material, quality, count: 500 })??;
                }
            }
            Favour::Travel(area) => ctx.send(Travel { body, area, seed: None }),
            Favour::Use(site) => {
                let position = ctx.get::<Area>().and_then(|area| Some(area.site(&site)?.position));
                ctx.send(Place { body, position: position.ok_or(Denial::Unknown)?, look: Default::default() });
                ctx.after(1, Used { body, site });
            }
            Favour::Strike(amount) => hit(body, self.dummy(body, ctx)?, amount, ctx),
            Favour::Suffer(amount) => hit(self.dummy(body, ctx)?, body, amount, ctx),
            Favour::Barrage(is_on) => {
                hit(self.dummy(body, ctx)?, body, 20.0, ctx);
                self.fired_on = is_on.then_some(body);
            }
        }
        Ok(())
    }

    fn hear(&mut self, peer: Peer, favour: &Favour, ctx: &mut Ctx) {
        let Ok(Some(body)) = ctx.call(Identify(peer)) else { return };
        self.oblige(body, favour.clone(), ctx).unwrap_or_else(|why| Denied::tell(ctx, body, "accomplice", why));
        ctx.after(ECHO_TICKS, peer);
    }
}

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.sends::<Ask>().sends::<crafting::Order>().sends::<loot::PickUp>().sends::<Favour>();
        wiring.on(|_, _: &Echo, _| ()).on(|_, plot: &Plot, ctx| {
            match plot.clone() {
                Plot::Ask(request) => ctx.send(request),
                Plot::Order(request) => ctx.send(request),
                Plot::PickUp(request) => ctx.send(request),
                Plot::Favour(favour) => return ctx.send(favour),
            }
            ctx.send(Favour::Nothing);
        });
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.may_call::<Identify>().may_call::<Roll>().may_call::<Give>().may_call::<Supply>().may_call::<Spawn>();
        wiring.may_read::<Body>().may_read::<Pose>().may_read::<Area>().owns::<Outage>();
        wiring.sends::<Travel>().sends::<Place>().sends::<Used>().sends::<Inflict>().sends::<Denied>().sends::<Echo>();
        wiring
            .on_request(Self::hear)
            .on_timer("echo", |_, peer, ctx| ctx.post(Address::Peer(peer), Echo))
            .on_timer("use", |_, used: Used, ctx| ctx.send(used))
            .on_change(|_, leases: Option<&Leases>, ctx| ctx.set(&Outage(leases.is_some_and(|it| it.is_down))))
            .on_tick(Phase::Simulate, |authority, ctx| {
                if let Some(body) = authority.fired_on.filter(|_| ctx.tick().is_multiple_of(SHOT_TICKS)) {
                    hit(authority.dummy, body, 0.1, ctx);
                }
            });
    }
}

keel_contracts::export!(Client, authority = Authority, name = "accomplice");
