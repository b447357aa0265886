//! The authority half: the rooms of one server, and what each player is told of them.

mod judging;

use crate::{
    content::Rules,
    link::{Place, Rebuff, Way, Wish, Word},
    race::{Format, Race},
    room::{self, Room},
};
use judging::Hearing;
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{Address, Awaiting, net::Peer, store::Owner},
};
use online_contracts::{Account, SignedIn};
use starfall_contracts::field::Rulebook;
use std::collections::BTreeMap;
use typing_contracts::run::Raced;
use versus_contracts::{Edition, Refusal, Won};

/// Rooms move on, and racers hear of each other, this often.
pub const BEAT_TICKS: u32 = 6;
const BEATS_A_SECOND: u32 = TICK_HZ / BEAT_TICKS;
const MOST_LISTED: usize = 30;
const MOST_OWED: usize = 16;

/// It counts up to a second.
#[derive(Serialize, Deserialize)]
pub struct Beat(u32);

#[derive(Default, Serialize, Deserialize)]
pub struct Services {
    pub edition: Option<Edition>,
    pub rulebook: Option<Rulebook>,
    here: BTreeMap<Peer, Account>,
    rooms: BTreeMap<String, Room>,
    owed: BTreeMap<Owner, Vec<Raced>>,
    allowances: BTreeMap<Owner, Allowance>,
    hearings: Awaiting<Hearing>,
    is_beating: bool,
}

impl Services {
    pub fn greet(&mut self, signed_in: Option<&SignedIn>, ctx: &mut Ctx) {
        let before = std::mem::replace(&mut self.here, signed_in.cloned().unwrap_or_default().0);
        for room in self.rooms.values_mut() {
            room.take_roll(ctx.tick(), |owner| self.here.values().any(|account| account.owner == owner));
        }
        self.tell(ctx, |peer, _| !before.contains_key(&peer));
        if !self.here.is_empty() && !std::mem::replace(&mut self.is_beating, true) {
            ctx.after_real(BEAT_TICKS, Beat(1));
        }
    }

    pub fn hear(&mut self, peer: Peer, wish: &Wish, ctx: &mut Ctx) {
        let Some(account) = self.here.get(&peer).cloned() else { return };
        let owner = account.owner;
        let outcome = match wish {
            Wish::InRace(seed, step) => self.step(owner, *seed, step, ctx),
            Wish::Banked(id) => {
                self.owed.entry(owner).or_default().retain(|raced| raced.id != *id);
                Ok(())
            }
            _ if !self.allowances.entry(owner).or_default().spend(ctx.content::<Rules>().wishes, ctx.tick()) => {
                Err(Rebuff::Refused(Refusal::TooOften))
            }
            _ => {
                let left = self.room_of(owner).map(|room| room.code.clone());
                let outcome = self.grant(account, wish, ctx);
                let code = left.or(self.room_of(owner).map(|room| room.code.clone()));
                self.tell(ctx, |to, room| to == peer || room.is_some_and(|room| Some(&room.code) == code.as_ref()));
                outcome
            }
        };
        if let Err(rebuff) = outcome {
            ctx.post(Address::Peer(peer), rebuff);
        }
    }

    /// Only entering makes a seat. Every other wish needs one that is still there.
    fn grant(&mut self, account: Account, wish: &Wish, ctx: &mut Ctx) -> Result<(), Rebuff> {
        match (wish, self.room_of(account.owner)) {
            (Wish::Enter(edition, way), None) => return self.enter(account, *edition, way, ctx),
            (Wish::Enter(..), Some(_)) => return Err(Rebuff::Seated),
            (Wish::Leave, Some(room)) => room.leave(account.owner),
            (Wish::Ready(is_ready), Some(room)) => room.set_ready(account.owner, *is_ready)?,
            (Wish::Choose(format), Some(room)) => room.choose(account.owner, *format)?,
            _ => return Err(Rebuff::NotSeated),
        }
        Ok(())
    }

    fn enter(&mut self, account: Account, edition: Edition, way: &Way, ctx: &mut Ctx) -> Result<(), Rebuff> {
        if edition != self.edition.ok_or(Rebuff::Refused(Refusal::NoReferee))? {
            return Err(Rebuff::Refused(Refusal::OtherWords));
        }
        let code = match way {
            Way::Quick(format) | Way::Open { format, .. } if !format.exists() => return Err(Rebuff::NoSuchTier),
            Way::Quick(format) => self.nearest(*format, ctx.content()).unwrap_or_else(|| self.open(*format, true, ctx)),
            Way::Open { format, is_listed } => self.open(*format, *is_listed, ctx),
            Way::Code(code) => room::tidy_code(code),
        };
        self.rooms.get_mut(&code).ok_or(Rebuff::NoSuchRoom)?.admit(account, matches!(way, Way::Quick(_)))
    }

    /// The listed room that suits best, of those in which somebody is ready and waiting.
    fn nearest(&self, format: Format, rules: &Rules) -> Option<String> {
        let waiting = self.rooms.values().filter(|room| room.seats.iter().any(|seat| seat.is_ready));
        let offers = waiting.filter_map(|room| Some((room.format.distance(format)?, room.listing()?.code)));
        offers.filter(|(tiers, _)| *tiers <= rules.quick_tiers).min().map(|(_, code)| code)
    }

    fn open(&mut self, format: Format, is_listed: bool, ctx: &mut Ctx) -> String {
        loop {
            let code = room::new_code(ctx.rng());
            if !self.rooms.contains_key(&code) {
                self.rooms.insert(code.clone(), Room::new(code.clone(), format, is_listed));
                return code;
            }
        }
    }

    fn room_of(&mut self, owner: Owner) -> Option<&mut Room> {
        self.rooms.values_mut().find(|room| room.seat(owner).is_some())
    }

    pub fn beat(&mut self, Beat(count): Beat, ctx: &mut Ctx) {
        let (now, rules) = (ctx.tick(), ctx.content::<Rules>());
        let (mut changed, mut decided) = (Vec::new(), Vec::new());
        for room in self.rooms.values_mut() {
            let before = room.clone();
            // With the date in it, no seed comes again after a restart.
            let seed = || ctx.rng().u64() ^ ctx.unix_seconds();
            decided.extend(room.advance(now, rules, seed));
            changed.extend((room.is_racing() || *room != before).then_some(before.code));
        }
        decided.iter().for_each(|race| self.settle(race, ctx));
        self.rooms.retain(|_, room| room.is_racing() || !room.seats.is_empty());
        self.owed.retain(|_, owed| !owed.is_empty());
        self.allowances.retain(|_, allowance| !allowance.is_whole(now));
        self.tell(ctx, |_, room| count == 0 || room.is_some_and(|room| changed.contains(&room.code)));
        self.is_beating = !self.here.is_empty() || !self.rooms.is_empty();
        if self.is_beating {
            ctx.after_real(BEAT_TICKS, Beat((count + 1) % BEATS_A_SECOND));
        }
    }

    /// A result waits for its player, even one who has left the room or the server.
    fn settle(&mut self, race: &Race, ctx: &mut Ctx) {
        for racer in race.racers.iter().filter(|racer| racer.verified().is_some()) {
            let (has_won, owed) = (race.is_winner(racer), self.owed.entry(racer.account.owner).or_default());
            owed.insert(0, Raced { id: format!("{:016x}", race.seed), has_won });
            owed.truncate(MOST_OWED);
            if has_won {
                ctx.send(Won { race: race.seed, account: racer.account.clone() });
            }
        }
    }

    fn tell(&self, ctx: &mut Ctx, is_due: impl Fn(Peer, Option<&Room>) -> bool) {
        let seats = self.rooms.values().flat_map(|room| room.seats.iter().map(move |seat| (seat.account.owner, room)));
        let rooms = BTreeMap::from_iter(seats);
        for (peer, Account { owner, .. }) in &self.here {
            let room = rooms.get(owner).copied();
            if is_due(*peer, room) {
                let place = room.map_or_else(|| self.hall(), |room| Place::Room(room.clone()));
                let owed = self.owed.get(owner).cloned().unwrap_or_default();
                let word =
                    Word { you: *owner, now: ctx.tick(), edition: self.edition, rulebook: self.rulebook, place, owed };
                ctx.post(Address::Peer(*peer), word);
            }
        }
    }

    fn hall(&self) -> Place {
        let listed = self.rooms.values().filter_map(Room::listing).take(MOST_LISTED).collect();
        Place::Hall { pilots: self.here.len() as u32, listed }
    }
}
