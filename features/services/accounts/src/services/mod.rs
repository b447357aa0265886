//! The authority half. It acts only in a server's services' world, since no other has `Sessions`.
//!
//! A request is a chain of slow [`errand`]s. Those of a client that is out are in [`entry`], those of one that is in
//! are in [`upkeep`], and both may go through [`discord`]. The [`operator`] has its own.

mod change;
mod discord;
mod entry;
pub mod erasure;
mod errand;
mod operator;
pub mod records;
mod throttle;
mod upkeep;
mod visit;

use crate::{link::Ask, name::Name, refusal::Refusal};
use errand::{Asker, Errands, Outcome};
use keel_contracts::{
    prelude::*,
    topics::{
        net::Peer,
        server::{Admissions, Lease, ServerInfo, Sessions},
        store::Changed,
    },
};
use online_contracts::{Account, DiscordOf, FindAccount, SearchAccounts, SignedIn};
use records::{Banned, ByDiscord, ByName, Grave, Invite, Member};
use std::collections::BTreeMap;
use throttle::{Meter, Throttle};
use visit::{Place, Visit};

#[derive(Default, Serialize, Deserialize)]
pub struct Services {
    visits: BTreeMap<Peer, Visit>,
    errands: Errands,
    throttle: Throttle,
    is_making_invite: bool,
}

pub fn find(question: &FindAccount, ctx: &mut Ctx) -> Option<Account> {
    let (owner, member) = match question {
        FindAccount::Named(name) => Member::named(name, ctx).ok()?.map(|(warrant, member)| (warrant.owner, member))?,
        FindAccount::Of(owner) => (*owner, Member::of(*owner, ctx).ok()??),
    };
    Some(Account { owner, name: member.name })
}

pub fn search(question: &SearchAccounts, ctx: &mut Ctx) -> Result<Vec<Account>, Refusal> {
    let owners = match question {
        SearchAccounts::Starting { prefix, most } => {
            let found = ctx.scan::<ByName>(&Name::vet(prefix)?.key(), None, *most)?;
            found.into_iter().map(|(_, ByName(owner))| owner).collect()
        }
        SearchAccounts::LinkedTo(user) => Vec::from_iter(ctx.load(&user.to_string())?.map(|ByDiscord(owner)| owner)),
    };
    Ok(owners.into_iter().filter_map(|owner| find(&FindAccount::Of(owner), ctx)).collect())
}

pub fn discord_of(DiscordOf(owner): &DiscordOf, ctx: &mut Ctx) -> Option<String> {
    Some(Member::of(*owner, ctx).ok()??.discord?.id.to_string())
}

impl Services {
    pub fn open(&mut self, ctx: &mut Ctx) {
        if ctx.get::<ServerInfo>().is_some_and(|info| info.instance.is_none()) {
            ctx.claim(&operator::commands());
            ctx.after_real(TICK_HZ, erasure::Reminder::OfAll(None));
            self.visits.iter_mut().for_each(|(peer, visit)| visit.tell(*peer, None, ctx));
            self.make_first_invite(ctx);
            self.publish(ctx);
        }
    }

    pub fn greet(&mut self, sessions: Option<&Sessions>, ctx: &mut Ctx) {
        let Some(Sessions(sessions)) = sessions else { return };
        self.visits.retain(|peer, _| sessions.contains_key(peer));
        for (peer, session) in sessions {
            if self.visits.get(peer).is_none_or(|visit| visit.session != *session) {
                let visit = self.visits.entry(*peer).or_default();
                visit.session = session.clone();
                visit.tell(*peer, None, ctx);
            }
        }
        self.make_first_invite(ctx);
        self.publish(ctx);
    }

    pub fn hear(&mut self, peer: Peer, ask: &Ask, ctx: &mut Ctx) {
        let Some(visit) = self.visits.get_mut(&peer).filter(|visit| !visit.is_busy) else { return };
        (visit.is_busy, visit.stays) = (true, ask.stays);
        let outcome = self.serve(peer, ask, ctx);
        self.advance(Asker::Player(peer), outcome, ctx);
    }

    fn serve(&mut self, peer: Peer, Ask { wish, .. }: &Ask, ctx: &mut Ctx) -> Outcome {
        let visit = self.visit(peer)?;
        let (place, origin) = (visit.place.clone(), visit.session.origin.clone());
        if !visit.session.is_local {
            self.throttle.spend(Meter::Asks(origin), ctx)?;
        }
        match place {
            Place::Admitted(warrant, _) => self.serve_member(peer, warrant, wish, ctx),
            place => self.serve_stranger(peer, place, wish, ctx),
        }
    }

    /// Another server may have revoked a session that is here, or changed what a client is shown.
    pub fn changed(&mut self, changed: &Changed, ctx: &mut Ctx) {
        if changed.feature != env!("CARGO_PKG_NAME") {
            return;
        } else if changed.collection == Grave::COLLECTION {
            return erasure::announce(&changed.key, ctx);
        }
        let is_touched = |visit: &Visit| match changed.collection.as_str() {
            Member::COLLECTION | Banned::COLLECTION => {
                visit.warrant().is_some_and(|warrant| Member::key(warrant.owner) == changed.key)
            }
            collection => collection == Invite::COLLECTION,
        };
        for (peer, visit) in self.visits.iter_mut().filter(|(_, visit)| is_touched(visit)) {
            visit.tell(*peer, None, ctx);
        }
        self.publish(ctx);
    }

    /// A client may leave, or be dismissed, while its request is under way.
    fn visit(&mut self, peer: Peer) -> Result<&mut Visit, Refusal> {
        self.visits.get_mut(&peer).filter(|visit| !matches!(visit.place, Place::Dismissed)).ok_or(Refusal::OutOfTurn)
    }

    fn publish(&self, ctx: &mut Ctx) {
        let (mut admissions, mut signed_in) = (Admissions::default(), SignedIn::default());
        for (peer, visit) in &self.visits {
            let Place::Admitted(warrant, name) = &visit.place else { continue };
            admissions.0.insert(*peer, warrant.owner);
            if visit.session.lease == Lease::Held(warrant.owner) {
                signed_in.0.insert(*peer, Account { owner: warrant.owner, name: name.clone() });
            }
        }
        ctx.claim(&admissions);
        ctx.set(&signed_in);
    }
}
