//! In an instance: puts on each body what the services say that it wears, and passes emotes on.

use crate::{
    content::{Catalogue, Rules},
    link::{Dressed, Emoted, Entered, Forgotten, Worn},
};
use campaign_contracts::{Character, Deleted};
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{Address, net::Peer, server::ServerInfo},
};
use market_contracts::{
    finery::{ClubTag, Prestige},
    looks::Kind,
};
use std::collections::BTreeMap;
use terra_contracts::Body;

pub fn embody(body: Entity, character: Option<&Character>, ctx: &mut Ctx) {
    match character {
        Some(character) if ctx.get::<ServerInfo>().is_some_and(|server| server.instance.is_some()) => {
            ctx.post(Address::Parent, Entered(character.run.character));
        }
        Some(_) => {}
        None => {
            ctx.remove::<Worn>(body);
            ctx.remove::<ClubTag>(body);
            ctx.remove::<Prestige>(body);
        }
    }
}

pub fn dress(Dressed(character, worn): &Dressed, ctx: &mut Ctx) {
    let Some((body, _)) = ctx.rows::<Character>().iter().find(|(_, it)| it.run.character == *character) else { return };
    ctx.put(body, worn);
    match worn.0.get(&Kind::Club).and_then(|id| ctx.content::<Catalogue>().club(id)) {
        Some(club) => ctx.put(body, &ClubTag(club.tag.clone())),
        None => ctx.remove::<ClubTag>(body),
    }
    match worn.0.get(&Kind::Prestige).and_then(|id| ctx.content::<Catalogue>().prestige(id)) {
        Some(prestige) => ctx.put(body, &prestige),
        None => ctx.remove::<Prestige>(body),
    }
}

pub fn forget(&Deleted(character): &Deleted, ctx: &mut Ctx) {
    if ctx.get::<ServerInfo>().is_none() {
        ctx.send(Forgotten(character));
    }
}

pub fn emote(peer: Peer, emoters: &mut BTreeMap<Peer, Allowance>, ctx: &mut Ctx) {
    let now = ctx.game_tick();
    emoters.retain(|_, allowance| !allowance.is_whole(now));
    if emoters.entry(peer).or_default().spend(ctx.content::<Rules>().emotes, now)
        && let Some((body, _)) = ctx.rows::<Body>().iter().find(|(_, body)| body.peer == Some(peer))
    {
        ctx.send(Emoted(body));
    }
}
