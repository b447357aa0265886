//! Who is told of each body, and of what befalls it.

use super::{Authority, Fighter};
use crate::{bulletin::Bulletin, news::News};
use keel_contracts::{
    prelude::*,
    topics::{
        Address,
        net::{Audience, Peer, Peers},
    },
};
use realm_contracts::Bodiless;
use terra_contracts::{Refused, Vision};

/// Staff who watch, from whom nothing is hidden.
fn ghosts(ctx: &mut Ctx) -> Vec<Peer> {
    let mut ghosts = Vec::from_iter(ctx.claimants::<Bodiless>().into_iter().flat_map(|(_, Bodiless(ghosts))| ghosts));
    ghosts.retain(|ghost| ctx.get().is_some_and(|Peers(peers)| peers.contains(ghost)));
    ghosts
}

impl Authority {
    pub(super) fn choose_audiences(&self, ctx: &mut Ctx) {
        let mut cloaked = self.fighters.iter().filter(|(_, fighter)| fighter.body.cloak.is_some()).peekable();
        if cloaked.peek().is_none() {
            return;
        }
        let viewers = self.players.iter().filter_map(|(peer, entity)| {
            Some((*peer, self.fighters.get(entity)?, ctx.row::<Vision>(*entity).unwrap_or_default()))
        });
        let viewers: Vec<_> = viewers.collect();
        let ghosts = ghosts(ctx);
        for (entity, hidden) in cloaked {
            let seeing = viewers.iter().filter(|(_, viewer, vision)| viewer.sees(hidden, vision));
            let only = seeing.map(|(peer, ..)| peer).chain(&ghosts).copied().collect();
            let audience = Audience { owner: hidden.body.peer, only: Some(only) };
            if ctx.row(*entity).as_ref() != Some(&audience) {
                ctx.put(*entity, &audience);
            }
        }
    }

    /// It asks who sees the bodies now, since a new body has no audience until the end of the tick.
    pub fn report_news(&self, news: News, ctx: &mut Ctx) {
        let (body, attacker) = news.parties();
        let (subject, cloaked_attacker) =
            (self.fighters.get(&body), self.fighters.get(&attacker).filter(|attacker| attacker.body.cloak.is_some()));
        if subject.is_some_and(|subject| subject.body.cloak.is_none()) && cloaked_attacker.is_none() {
            return ctx.send(Bulletin::of(news));
        }
        ghosts(ctx).into_iter().for_each(|ghost| ctx.post(Address::Peer(ghost), Bulletin::of(news)));
        for (peer, player) in &self.players {
            let (Some(viewer), vision) = (self.fighters.get(player), ctx.row(*player).unwrap_or_default()) else {
                continue;
            };
            if *player == attacker || subject.is_some_and(|subject| viewer.sees(subject, &vision)) {
                let is_unseen = cloaked_attacker.is_some_and(|attacker| !viewer.sees(attacker, &vision));
                ctx.post(Address::Peer(*peer), Bulletin::of(if is_unseen { news.without_attacker() } else { news }));
            }
        }
    }

    pub fn report_refusal(&mut self, refused: &Refused, ctx: &mut Ctx) {
        if let Some(peer) = self.fighters.get(&refused.body).and_then(|fighter| fighter.body.peer) {
            ctx.post(Address::Peer(peer), Bulletin::of(News::Refused(*refused)));
        }
    }
}

impl Fighter {
    fn sees(&self, other: &Self, vision: &Vision) -> bool {
        let distance_m = self.motion.pose.position.distance(other.motion.pose.position);
        vision.clarity(self.body.team, &other.body, distance_m) > 0.0
    }
}
