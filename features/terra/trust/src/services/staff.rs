//! What staff see and ask for. A role is read from the records each time, and never taken from the client.

use super::{
    Services, clean,
    clerk::Asker,
    deeds::{Deed, Motion},
    now,
    records::{Hold, Staff, descending, number_of},
    tell,
};
use crate::{
    answer::{Refusal, ensure},
    case::{Act, Case, Entry, Role, Summary},
    clip::Clip,
    content::Rules,
    link::{Desk, File, Notice, Outlook, Shelf, Vigil},
};
use keel_contracts::{
    prelude::*,
    topics::{net::Peer, store::Owner},
};
use online_contracts::{Account, ban::BanOf};
use realm_contracts::{Abroad, Ghosts, Haunt, Presence};

/// How many rows of a list are read for one page. Those that the reader may not see are then left out.
const PAGE_ROWS: u32 = 40;

/// Sends a ghost back, and answers whether there was one.
pub fn recall(peer: Peer, ctx: &mut Ctx) -> bool {
    ctx.call(Haunt { peer, instance: None }).unwrap_or(false)
}

/// A page of a list, and where the next starts.
fn page<R: Record>(prefix: &str, before: Option<u32>, ctx: &mut Ctx) -> (Vec<R>, Option<u32>) {
    let after = before.map(|number| format!("{prefix}{}", descending(number)));
    let mut rows = ctx.scan::<R>(prefix, after.as_deref(), PAGE_ROWS + 1).unwrap_or_default();
    let has_more = rows.len() > PAGE_ROWS as usize;
    rows.truncate(PAGE_ROWS as usize);
    let older = rows.last().filter(|_| has_more).and_then(|(key, _)| number_of(key));
    (rows.into_iter().map(|(_, row)| row).collect(), older)
}

impl Services {
    fn staff(&self, peer: Peer, ctx: &mut Ctx) -> Result<(Account, Role), Refusal> {
        let account = self.seats.get(&peer).ok_or(Refusal::NotStaff)?.account.clone();
        Staff::role_of(account.owner, ctx).map(|role| (account, role)).ok_or(Refusal::NotStaff)
    }

    /// One whose role has changed is told, and is a ghost no longer.
    pub(super) fn review_roles(&mut self, ctx: &mut Ctx) {
        for (peer, seat) in &mut self.seats {
            let role = Staff::role_of(seat.account.owner, ctx);
            if std::mem::replace(&mut seat.role, role) != role {
                (seat.outlook, seat.desk) = (None, None);
                tell(*peer, Notice::Welcome(role), ctx);
                recall(*peer, ctx);
            }
        }
    }

    pub(super) fn browse(&mut self, peer: Peer, outlook: Option<Outlook>, ctx: &mut Ctx) -> Result<(), Refusal> {
        if let Some(outlook) = outlook {
            let (_, role) = self.staff(peer, ctx)?;
            ensure(outlook.shelf != Shelf::Trail || role == Role::Studio, Refusal::StudioOnly)?;
        }
        self.seats.entry(peer).and_modify(|seat| (seat.outlook, seat.desk) = (outlook, None));
        self.show_desks(ctx);
        Ok(())
    }

    pub(super) fn show_desks(&mut self, ctx: &mut Ctx) {
        for (peer, outlook) in Vec::from_iter(self.seats.iter().filter_map(|(peer, it)| Some((*peer, it.outlook?)))) {
            let Ok((account, role)) = self.staff(peer, ctx) else { continue };
            let desk = self.desk(outlook, account.owner, role, ctx);
            if let Some(seat) = self.seats.get_mut(&peer).filter(|seat| seat.desk.as_ref() != Some(&desk)) {
                seat.desk = Some(desk.clone());
                tell(peer, Notice::Desk(Box::new(desk)), ctx);
            }
        }
    }

    fn desk(&self, outlook: Outlook, reader: Owner, role: Role, ctx: &mut Ctx) -> Desk {
        let mut desk = Desk { outlook, now_seconds: now(ctx).next_multiple_of(60), ..Desk::default() };
        match outlook.shelf {
            Shelf::Queue(state) => (desk.cases, desk.older) = page::<Summary>(&state.prefix(), outlook.before, ctx),
            Shelf::Trail if role == Role::Studio => (desk.trail, desk.older) = page::<Entry>("", outlook.before, ctx),
            Shelf::Trail => {}
        }
        desk.cases.retain(|summary| summary.is_open_to(reader, role));
        desk.trail.retain(|entry| entry.target.owner != reader || entry.case.is_none());
        let case = outlook.case.and_then(|number| Case::opened_by(number, reader, role, ctx).ok());
        desk.file = case.map(|mut case| {
            case.log.retain(|entry| role == Role::Studio || entry.is_for_volunteers());
            let (scene, is_on_hold) = (self.scene(&case.place, ctx), Hold::is_on(case.target.owner, ctx));
            let is_banned = matches!(ctx.call(BanOf(case.target.owner)), Ok(Some(_)));
            File { case, scene, is_on_hold, is_banned }
        });
        desk
    }

    pub(super) fn screen(&self, peer: Peer, case: u32, piece: u8, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (account, role) = self.staff(peer, ctx)?;
        Case::opened_by(case, account.owner, role, ctx)?;
        let clip = ctx.load(&Clip::key(case, piece))?.ok_or(Refusal::NoSuchClip)?;
        tell(peer, Notice::Clip(case, piece, clip), ctx);
        Ok(())
    }

    pub(super) fn is_online(&self, owner: Owner, ctx: &mut Ctx) -> bool {
        self.seats.values().any(|seat| seat.account.owner == owner)
            || ctx.get::<Abroad>().is_some_and(|abroad| abroad.0.contains_key(&owner))
    }

    pub(super) fn act(&mut self, peer: Peer, number: u32, act: &Act, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (account, role) = self.staff(peer, ctx)?;
        act.allow(role)?;
        let (case, mut act) = (Case::opened_by(number, account.owner, role, ctx)?, act.clone());
        match &mut act {
            Act::Note(text) => {
                *text = clean(text, ctx)?;
                ensure(!text.is_empty(), Refusal::Empty)?;
            }
            Act::Spectate => {
                let me = ctx.get::<Presence>().and_then(|mut presence| presence.0.remove(&peer));
                ensure(me.ok_or(Refusal::NotInWorld)?.posting.fixture().is_none(), Refusal::InMatch)?;
                ensure(self.is_live(&case.place, ctx), Refusal::InstanceGone)?;
            }
            Act::Kick => ensure(self.is_online(case.target.owner, ctx), Refusal::Offline)?,
            Act::Ban(Some(days)) => ensure(ctx.content::<Rules>().ban_days.contains(days), Refusal::NotOffered)?,
            _ => {}
        }
        let motion = Motion { by: Some((account, role)), case: Some(number), target: case.target, act };
        self.submit(Asker::Player(peer), Deed::Act(motion), ctx);
        Ok(())
    }

    pub(super) fn begin_vigil(&mut self, peer: Peer, motion: Motion, ctx: &mut Ctx) -> Result<(), Refusal> {
        let case = Case::of(motion.case.unwrap_or_default(), ctx)?;
        let seat = self.seats.get_mut(&peer).filter(|seat| seat.vigil.is_none()).ok_or(Refusal::NotInWorld)?;
        ensure(ctx.call(Haunt { peer, instance: Some(case.place.instance) }) == Ok(true), Refusal::InstanceGone)?;
        seat.vigil = Some(motion);
        tell(peer, Notice::Ghost(Some(Vigil { case: case.number, target: case.target })), ctx);
        Ok(())
    }

    pub fn end_vigils(&mut self, ctx: &mut Ctx) {
        let Some(Ghosts(ghosts)) = ctx.get() else { return };
        let others = self.seats.iter_mut().filter(|(peer, _)| !ghosts.contains(peer));
        for (peer, vigil) in Vec::from_iter(others.filter_map(|(peer, seat)| Some((*peer, seat.vigil.take()?)))) {
            tell(peer, Notice::Ghost(None), ctx);
            self.log_return(vigil, ctx);
        }
    }

    pub(super) fn log_return(&mut self, vigil: Motion, ctx: &mut Ctx) {
        self.submit(Asker::Nobody, Deed::Act(Motion { act: Act::Return, ..vigil }), ctx);
    }
}
