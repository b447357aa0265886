//! Filling loadouts from the catalogues.

use super::{Authority, fighter::Driver};
use keel_contracts::prelude::*;
use terra_contracts::{Assign, Assignment, Catalogue, Equip, Hand, Hands, Item, Loadout, Refusal, Refused, Seat};

type Catalogues = [(String, Catalogue)];

fn items(catalogues: &Catalogues) -> impl Iterator<Item = &Item> {
    catalogues.iter().flat_map(|(_, catalogue)| &catalogue.0)
}

fn find(catalogues: &Catalogues, id: &str) -> Option<Item> {
    items(catalogues).find(|item| item.id == id).cloned()
}

impl Authority {
    /// Brings carried items up to date. One whose catalogue has gone is kept, for when its feature is back.
    pub fn restock(&mut self, catalogues: Vec<(String, Catalogue)>, ctx: &mut Ctx) {
        for entity in self.fighters.keys().copied().collect::<Vec<_>>() {
            self.refit(entity, ctx, |loadout| {
                let fresh = |(seat, item): (&Seat, &Item)| Some((*seat, find(&catalogues, &item.id)?));
                for (seat, item) in loadout.items.iter().filter_map(fresh).collect::<Vec<_>>() {
                    loadout.put(seat, Some(item));
                }
                None
            });
            self.issue_starters(entity, &catalogues, ctx);
        }
    }

    pub(super) fn issue_starters(&mut self, entity: Entity, catalogues: &Catalogues, ctx: &mut Ctx) {
        let Some(Driver::Player(player)) = self.fighters.get_mut(&entity).map(|fighter| &mut fighter.driver) else {
            return;
        };
        let starters = Seat::ALL.into_iter().filter_map(|seat| {
            let item = items(catalogues).find(|item| item.starter == Some(seat))?;
            player.settled.insert(seat).then(|| (seat, item.clone()))
        });
        let starters: Vec<_> = starters.collect();
        if !starters.is_empty() {
            self.outfit(entity, starters, ctx);
        }
    }

    pub(super) fn issue(&mut self, entity: Entity, ids: &[(Seat, String)], ctx: &mut Ctx) {
        if !ids.is_empty() {
            let catalogues = ctx.claimants();
            self.outfit(
                entity,
                ids.iter().filter_map(|(seat, id)| Some((*seat, find(&catalogues, id)?))).collect(),
                ctx,
            );
        }
    }

    /// Adds items, and has the first weapon in hand at once.
    fn outfit(&mut self, entity: Entity, items: Vec<(Seat, Item)>, ctx: &mut Ctx) {
        let (Some(fighter), Some(mut loadout)) = (self.fighters.get_mut(&entity), ctx.row::<Loadout>(entity)) else {
            return;
        };
        for (seat, item) in items {
            loadout.put(seat, Some(item));
        }
        fighter.motion.hold(&loadout, loadout.settle(Hands::default()));
        ctx.put(entity, &loadout);
        fighter.publish_pose(entity, ctx);
    }

    pub fn equip(&mut self, equip: &Equip, ctx: &mut Ctx) {
        let Equip { body, seat, draw, .. } = *equip;
        let item = match equip.item.as_ref().map(|id| find(&ctx.claimants(), id)) {
            Some(None) => return ctx.send(Refused { body, why: Refusal::Unknown }),
            Some(Some(item)) if !seat.takes(item.kind) => return ctx.send(Refused { body, why: Refusal::DoesNotFit }),
            item => item.flatten(),
        };
        if let Some(Driver::Player(player)) = self.fighters.get_mut(&body).map(|fighter| &mut fighter.driver) {
            player.settled.insert(seat);
        }
        self.refit(body, ctx, |loadout| {
            loadout.put(seat, item);
            if draw && !loadout.assigned.values().any(|assigned| *assigned == seat) {
                _ = loadout.assign(Assignment::PrimaryGun, seat) || loadout.assign(Assignment::PrimaryMelee, seat);
            }
            loadout.alone(seat).filter(|_| draw)
        });
    }

    pub fn assign(&mut self, assign: &Assign, ctx: &mut Ctx) {
        let (Assign::Key { body, .. } | Assign::Shield { body, .. }) = *assign;
        self.refit(body, ctx, |loadout| {
            match *assign {
                Assign::Key { assignment, seat, .. } => _ = loadout.assign(assignment, seat),
                Assign::Shield { hand, .. } => loadout.shield_on_right = hand == Hand::Right,
            }
            None
        });
    }

    /// Changes a loadout. `change` returns hands to draw, or else those in use are kept as far as they can be.
    fn refit(&mut self, entity: Entity, ctx: &mut Ctx, change: impl FnOnce(&mut Loadout) -> Option<Hands>) {
        let (Some(fighter), Some(before)) = (self.fighters.get_mut(&entity), ctx.row::<Loadout>(entity)) else {
            return;
        };
        let mut loadout = before.clone();
        let drawn = change(&mut loadout);
        if drawn.is_none() && loadout == before {
            return;
        }
        fighter.motion.end_shift_out();
        match drawn {
            Some(hands) => fighter.motion.draw(&loadout, hands),
            None => fighter.motion.hold(&loadout, loadout.settle(fighter.motion.pose.hands)),
        }
        ctx.put(entity, &loadout);
        fighter.publish_pose(entity, ctx);
    }
}
