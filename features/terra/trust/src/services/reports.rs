//! Opening cases for players' reports and instances' signals. Who, where and when are the server's word alone.

use super::{
    Services, clean,
    clerk::Asker,
    deeds::{Deed, Filing},
    now,
    records::Bout,
};
use crate::{
    answer::{Refusal, ensure},
    case::{Evidence, Person, Place},
    content::Rules,
    link::{Alarm, Complaint, Footage, Testimony},
};
use keel_contracts::{
    prelude::*,
    topics::{net::Peer, server::ServerInfo, store::Owner},
};
use online_contracts::FindAccount;
use realm_contracts::{Abroad, Concluded, Overheard, Player, Presence, Purpose};

fn server_id(ctx: &mut Ctx) -> u64 {
    ctx.get::<ServerInfo>().map_or(0, |server| server.id)
}

fn find_player(ctx: &mut Ctx, is_them: impl Fn(&Player) -> bool) -> Option<Player> {
    ctx.get::<Presence>()?.0.into_values().find(is_them)
}

fn place_of(player: Player, ctx: &mut Ctx) -> Place {
    let activity = match player.posting.purpose {
        Purpose::Match(fixture) => fixture.name,
        Purpose::Story => "Story".to_owned(),
        Purpose::Lobby | Purpose::Shared => "Open world".to_owned(),
    };
    let (server, seen_seconds) = (server_id(ctx), now(ctx));
    Place { server, instance: player.instance, activity, map: player.posting.area, seen_seconds }
}

pub fn person(owner: Owner, ctx: &mut Ctx) -> Result<Person, Refusal> {
    let playing = find_player(ctx, |player| player.owner == owner).map(|player| player.passenger);
    let name = playing.or_else(|| ctx.get::<Abroad>()?.0.remove(&owner)).map(|passenger| passenger.name);
    let name = name.or_else(|| Some(ctx.call(FindAccount::Of(owner)).ok()??.name));
    Ok(Person { owner, name: name.ok_or(Refusal::NoSuchPlayer)? })
}

impl Services {
    /// Whether a place is an instance of this server that still has players.
    pub(super) fn is_live(&self, place: &Place, ctx: &mut Ctx) -> bool {
        self.is_this_run(place.server, place.seen_seconds, ctx)
            && find_player(ctx, |player| player.instance == place.instance).is_some()
    }

    fn is_this_run(&self, server: u64, seconds: u64, ctx: &mut Ctx) -> bool {
        server == server_id(ctx) && self.started_seconds.is_some_and(|started| started <= seconds)
    }

    /// The match with this id, if the server knows that the target was in it, and their name there.
    fn find_match(&self, id: &str, target: Owner, ctx: &mut Ctx) -> Option<(Place, Person)> {
        let [server, instance, began] = Vec::from_iter(id.splitn(4, '/'))[..] else { return None };
        let (server, began_seconds) = (u64::from_str_radix(server, 16).ok()?, began.parse().ok()?);
        if let Some(Bout { place, players }) = Bout::find(server, instance, began_seconds, ctx) {
            return Some((place, players.into_iter().find(|player| player.owner == target)?));
        }
        let is_in_it = |player: &Player| {
            let mut matched = player.posting.fixture().into_iter().flat_map(|fixture| fixture.teams.concat());
            player.instance == instance && matched.any(|character| character.owner() == target)
        };
        let player = find_player(ctx, is_in_it).filter(|_| self.is_this_run(server, began_seconds, ctx))?;
        Some((place_of(player, ctx), person(target, ctx).ok()?))
    }

    pub(super) fn report(&mut self, peer: Peer, complaint: &Complaint, ctx: &mut Ctx) -> Result<(), Refusal> {
        let me = ctx.get::<Presence>().and_then(|mut presence| presence.0.remove(&peer)).ok_or(Refusal::NotInWorld)?;
        ensure(complaint.target != me.owner, Refusal::Yourself)?;
        let (target, text) = (person(complaint.target, ctx)?, clean(&complaint.text, ctx)?);
        let allowance = self.reporters.entry(me.owner).or_default();
        ensure(allowance.spend(ctx.content::<Rules>().report_pace, ctx.game_tick()), Refusal::TooManyReports)?;

        let reporter = Some(Person { owner: me.owner, name: me.passenger.name.clone() });
        let overheard = complaint.has_chat.then_some(Overheard { speaker: target.owner, hearer: me.owner });
        let remarks = overheard.and_then(|overheard| ctx.call(overheard).ok()).unwrap_or_default();
        let (place, target) = match &complaint.of_match {
            Some(id) => self.find_match(id, target.owner, ctx).unwrap_or((Place::named("An earlier match"), target)),
            None => (place_of(find_player(ctx, |player| player.owner == target.owner).unwrap_or(me), ctx), target),
        };
        let evidence = Evidence { reporter, category: complaint.category, text, remarks, ..Evidence::default() };
        let (testimony, wants_clip) = (Testimony::default(), complaint.has_clip);
        let filing = Filing { target, place, evidence, is_studio_only: false, testimony, wants_clip };
        self.submit(Asker::Player(peer), Deed::File(Box::new(filing)), ctx);
        Ok(())
    }

    pub fn attach(&mut self, footage: &Footage, ctx: &mut Ctx) {
        if footage.testimony != Testimony::default() {
            self.submit(Asker::Nobody, Deed::Attach(footage.clone()), ctx);
        }
    }

    pub fn alarm(&mut self, alarm: &Alarm, ctx: &mut Ctx) {
        let Ok(target) = person(alarm.target, ctx) else { return };
        let player = find_player(ctx, |player| player.instance == alarm.instance);
        let place = player.map_or_else(|| Place::named("An instance that has emptied"), |player| place_of(player, ctx));
        let evidence = Evidence { category: alarm.category, text: alarm.text.clone(), ..Evidence::default() };
        let testimony = alarm.testimony.clone();
        let filing = Filing { target, place, evidence, is_studio_only: false, testimony, wants_clip: false };
        self.submit(Asker::Nobody, Deed::File(Box::new(filing)), ctx);
    }

    pub fn remember(&mut self, Concluded { instance, placings, .. }: &Concluded, ctx: &mut Ctx) {
        let Some(player) = find_player(ctx, |player| player.instance == *instance) else { return };
        let players = placings.iter().map(|it| Person { owner: it.character.owner(), name: it.name.clone() }).collect();
        let bout = Bout { place: place_of(player, ctx), players };
        self.submit(Asker::Nobody, Deed::Remember(bout), ctx);
    }
}
