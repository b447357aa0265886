//! The authority's half, with no host.

mod invoke;
mod keeping;
mod levels;
mod sockets;

use crate::{
    authority::Authority,
    career::{Career, Purse},
    choice::Choice::{self, *},
    link::{Choose, Invoke, Invoked, Milestone},
    rules::{CLASSES, Rules},
    sockets::Socket,
    widget::Widget,
};
use campaign_contracts::{Character, CharacterId, Class, Deed, Deleted, Order, Reward, Rewarded, Run};
use gear_contracts::*;
use keel_contracts::{
    prelude::*,
    testkit::{Kit, Rig},
    topics::net::Peer,
};
use std::collections::BTreeSet;
use terra_contracts::{Body, Bonuses, Identify, Killed, Part, Rank, Source, Stat, Stats, slots::Polarity};

const ME: Entity = Entity(1);
const FOE: Entity = Entity(2);

fn rig(overlay: &str) -> Rig {
    Rig::default().file("rules", include_str!("../../../../../content/progression/rules.ron")).overlay("rules", overlay)
}

fn syllabus() -> Syllabus {
    use {Branch::*, OrdnanceFamily::*, Usage::*, campaign_contracts::Class::*};
    let rows = [
        ("jab", Class(Enforcer), Offensive, 1, None),
        ("hook", Class(Enforcer), Offensive, 3, Some("jab")),
        ("grit", Class(Enforcer), Aura, 1, None),
        ("rage", Subclass(Enforcer, 1), Offensive, 1, None),
        ("ruin", Subclass(Enforcer, 1), Ultimate, 1, None),
        ("wall", Subclass(Enforcer, 2), Offensive, 1, None),
        ("halo", Subclass(Enforcer, 5), Ultimate, 1, None),
        ("bolt", Class(Arcwarden), Offensive, 1, None),
        ("fire", Subclass(Arcwarden, 1), Offensive, 1, None),
        ("lash", Tentacle(Polarity::Offensive, 1), Mounted, 1, None),
        ("coil", Tentacle(Polarity::Defensive, 2), Mounted, 1, None),
        ("brick", Grenade(Impact), Mounted, 1, None),
        ("spike", Grenade(Adhere), Mounted, 1, None),
        ("bloom", Grenade(Deny), Mounted, 1, None),
        ("cover", Grenade(Support), Mounted, 1, None),
        ("fuse", GrenadeMod, Mounted, 1, None),
    ];
    let skill = |(id, branch, usage, level, after): (&str, _, _, _, Option<&str>)| {
        let (name, after, ranks) = (id.to_owned(), after.map(str::to_owned), vec![String::new(); 3]);
        let (empowers, color, glyph) = (Some(String::new()), Default::default(), Vec::new());
        (id.to_owned(), Skill { name, branch, usage, level, after, ranks, empowers, color, glyph })
    };
    Syllabus(rows.map(skill).into())
}

struct Player(Kit<Authority>);

impl Player {
    fn on(rig: Rig) -> Self {
        let mut kit = rig.build::<Authority>().unwrap();
        kit.provide(|_: &Identify| Some(ME)).set(&syllabus());
        kit.put(ME, Some(&Body { peer: Some(Peer(1)), ..Body::default() })).tick(1);
        Self(kit)
    }

    fn at(level: u8) -> Self {
        let mut player = Self::on(rig("()"));
        player.enter(1, Order::Fist).rise(level);
        player
    }

    fn enter(&mut self, id: u64, order: Order) -> &mut Self {
        let run = Run { character: CharacterId(id), number: 0 };
        self.0.put::<Character>(ME, None).put(ME, Some(&Character { run, order, ..Character::default() })).tick(2);
        self
    }

    fn rise(&mut self, level: u8) -> &mut Self {
        if level > 1 {
            let reward = Reward { level: Some(level), ..Reward::default() };
            self.0.send(Rewarded { body: ME, reward, deed: Deed::Cache });
        }
        self
    }

    fn kill(&mut self, rank: Rank, level: u8) -> &mut Self {
        let (source, part, point) = (Source::Gun, Part::Body, Default::default());
        self.0.put(FOE, Some(&Body { level, ..Body::default() }));
        self.0.send(Killed { attacker: ME, target: FOE, rank, source, part, point });
        self
    }

    fn career(&mut self) -> Career {
        self.0.row(ME).unwrap()
    }

    fn growth(&mut self) -> Growth {
        self.0.row(ME).unwrap()
    }

    fn training(&mut self) -> Training {
        self.0.row(ME).unwrap()
    }

    /// A denial must have changed nothing.
    fn asks(&mut self, request: impl keel_contracts::topic::Request) -> Result<(), Denial> {
        let before = self.career();
        let denied = self.0.request(Peer(1), request).sent::<Denied>().pop();
        denied.map_or(Ok(()), |denied| {
            assert_eq!(self.career(), before);
            Err(denied.why)
        })
    }

    fn choose(&mut self, choice: Choice) -> Result<(), Denial> {
        let revision = self.career().revision;
        self.asks(Choose { revision, choice })
    }

    fn learn(&mut self, ids: &[&str]) -> &mut Self {
        ids.iter().for_each(|id| self.choose(Learn((*id).into())).expect(id));
        self
    }

    fn put(&mut self, socket: Socket, id: &str) -> Result<(), Denial> {
        self.choose(Put(socket, skill(id)))
    }
}

fn skill(id: &str) -> Option<Assigned> {
    Some(Assigned::Skill(id.to_owned()))
}

fn rule(text: &str) -> Result<(), Denial> {
    Err(Denial::Rule(text.to_owned()))
}
