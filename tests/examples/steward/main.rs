//! Lets a test reach into a server's instance, from a client.

mod bidding;

use bidding::{Bid, Bidding};
use campaign_contracts::{Deploy, Dispatch, Foe, Travel};
use keel_contracts::{glam::Vec3, prelude::*, topics::net::Peer};
use terra_contracts::{
    Body, Channel, Cloak, Damage, Drive, Identify, Inflict, Input, Look, Place, Pose, Seat, Source, Spawn,
};

#[derive(Default, Serialize, Deserialize)]
struct Client;

#[derive(Default, Serialize, Deserialize)]
struct Authority;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.sends::<Bidding>().on(|_, Bid(bidding): &Bid, ctx| ctx.send(bidding.clone()));
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.may_call::<Identify>().may_call::<Spawn>().may_read::<Pose>().may_read::<Foe>().sends::<Dispatch>();
        wiring.sends::<Travel>().sends::<Place>().sends::<Inflict>().sends::<Drive>().on_request(obey);
    }
}

fn obey(_: &mut Authority, peer: Peer, bidding: &Bidding, ctx: &mut Ctx) {
    let Some(body) = ctx.call(Identify(peer)).ok().flatten() else { return };
    match bidding.clone() {
        Bidding::Travel(area) => ctx.send(Travel { body, area, seed: None }),
        Bidding::Place(position) => ctx.send(Place { body, position, look: Look::default() }),
        Bidding::Strike(amount) => {
            ctx.send(Inflict(Damage::new(Entity::NONE, body, Source::Gun, Channel::Kinetic, amount)));
        }
        Bidding::Slay(target, is_theirs) => {
            let attacker = if is_theirs { body } else { Entity::NONE };
            ctx.send(Inflict(Damage::new(attacker, target, Source::Skill, Channel::Kinetic, 1e6)));
        }
        Bidding::Purge => {
            for foe in ctx.rows::<Foe>().entities() {
                ctx.send(Inflict(Damage::new(Entity::NONE, *foe, Source::Skill, Channel::Kinetic, 1e6)));
            }
        }
        Bidding::Dummy => {
            let position = ctx.row::<Pose>(body).unwrap_or_default().position + Vec3::NEG_Z * 3.0;
            let (items, yaw) = (vec![(Seat::W1, "auto_adaptive".to_owned())], std::f32::consts::PI);
            let dummy = ctx.call(Spawn { position, yaw, items, ..Spawn::default() }).ok().flatten();
            let input = Input { look: Look { yaw, pitch: -0.15 }, attack: true, ..Input::default() };
            dummy.into_iter().for_each(|body| ctx.send(Drive { body, input }));
        }
        Bidding::Enemy(kind) => {
            let position = ctx.row::<Pose>(body).unwrap_or_default().position + Vec3::NEG_Z * 3.0;
            ctx.send(Dispatch(Deploy { members: vec![(kind, position)], level: 1, ..Deploy::default() }));
        }
        Bidding::Lurker => {
            let position = ctx.row::<Pose>(body).unwrap_or_default().position + Vec3::NEG_Z * 3.0;
            let body = Body { cloak: Some(Cloak::Umbral), ..Body::default() };
            _ = ctx.call(Spawn { body, position, ..Spawn::default() });
        }
        Bidding::Panic => panic!("the steward was bidden to"),
    }
}

keel_contracts::export!(Client, authority = Authority, name = "steward");
