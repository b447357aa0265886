//! Each half with no host, in a small world of four areas that the tests stand in for.

mod check;
mod client;
mod director;
mod party;
mod roads;
mod steps;

use crate::{
    authority::Authority,
    topics::{Ask, Duty},
};
use campaign_contracts::*;
use keel_contracts::{
    glam::{Vec3, vec3},
    prelude::*,
    testkit::{Kit, Rig},
    topics::net::Peer,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use terra_contracts::*;

const PLAYER: Entity = Entity(1);
const PEER: Peer = Peer(1);
const FIRST_FOE: u64 = 100;
const AREAS: [(&str, AreaKind); 4] =
    [("hub", AreaKind::Hub), ("field", AreaKind::Sector), ("moor", AreaKind::Sector), ("cave", AreaKind::Dungeon)];
/// In every area, 100 m apart along -Z.
const SITES: [&str; 4] = ["start", "a", "b", "c"];

const ENCOUNTERS: &str = r#"{
    "pair": (waves: [(groups: [{"grunt": 2}])]),
    "waves": (waves: [(groups: [{"grunt": 2}, {"sniper": 1}]), (groups: [{"elite": 1}])]),
    "horde": (waves: [(groups: [{"grunt": 11}]), (groups: [{"grunt": 12}])]),
    "boss": (waves: [(groups: [{"boss": 1}])]),
}"#;

/// Content with these missions, one of which must set `end`.
fn rig(missions: &str) -> Rig {
    let contacts = r#"{"chief": (name: "Chief", role: "", at: "hub/a", guise: Foe("grunt")), "voice": (name: "Voice", role: "", guise: Foe("grunt"))}"#;
    Rig::default()
        .file("missions", missions)
        .file("encounters", ENCOUNTERS)
        .file("contacts", contacts)
        .file("scenes", r#"{"film": (set: "bare", sky: "day", music: "hush", shots: [(seconds: 3)])}"#)
        .file("sets", r#"{"bare": ()}"#)
        .file("skies", r#"{"day": ()}"#)
        .file("music", r#"{"hush": ()}"#)
        .file("props", "{}")
        .file("effects", "{}")
        .file("areas", "{}")
        .file("roamers", "{}")
        .file("raids", "{}")
        .file("offered", "{}")
        .file("actions", r#"{"jump": ()}"#)
        .file("rules", r#"(parts: ["One", "Two"], finale: "end", epilogue: [], breath_seconds: 1)"#)
        .file("director", include_str!("../../../../../content/missions/director.ron"))
        .file("style", include_str!("../../../../../content/missions/style.ron"))
}

/// Steps with these tasks, whose ids are `s0`, `s1` and so on.
fn steps(tasks: &[impl AsRef<str>]) -> String {
    let step = |(index, task): (usize, &str)| format!(r#"(id: "s{index}", goal: "Goal {index}", task: {task})"#);
    format!("steps: [{}]", tasks.iter().map(AsRef::as_ref).enumerate().map(step).collect::<Vec<_>>().join(", "))
}

/// One mission, `job`, that starts by itself and ends the campaign.
fn job(tasks: &[&str]) -> Rig {
    rig(&format!(r#"{{"job": (title: "Job", sets: ["end"], replays: true, {})}}"#, steps(tasks)))
}

fn place(site: &str) -> Vec3 {
    Vec3::NEG_Z * 100.0 * SITES.iter().position(|id| *id == site).unwrap() as f32
}

fn area(id: &str, seed: u64) -> Area {
    let site = |id: &str| Site {
        id: id.to_owned(),
        name: id.to_owned(),
        kind: if id == "c" { SiteKind::Cache } else { SiteKind::Terminal },
        position: place(id),
        yaw: 0.0,
        radius_m: 12.0,
        needs_vision: None,
        posts: [vec3(0.0, 0.0, -11.0), vec3(2.0, 0.0, 0.0), vec3(0.0, 0.0, 10.0)].map(|post| place(id) + post).into(),
    };
    let kind = AREAS.iter().find(|(known, _)| *known == id).unwrap().1;
    let monster_level = (kind == AreaKind::Dungeon).then_some(9);
    let info = AreaInfo { id: id.to_owned(), kind, monster_level, ..AreaInfo::default() };
    Area { info, seed, sites: SITES.map(site).into(), ways: Ways::default() }
}

struct Game {
    kit: Kit<Authority>,
    area: String,
    orders: Rc<RefCell<Vec<Deploy>>>,
    /// The kind of each enemy that is alive.
    foes: BTreeMap<Entity, String>,
    foes_made: usize,
}

impl Game {
    #[track_caller]
    fn new(rig: Rig, area: &str) -> Self {
        Self::with(rig.build().unwrap_or_else(|problems| panic!("{}", problems[0])), area)
    }

    fn with(mut kit: Kit<Authority>, area: &str) -> Self {
        let orders = Rc::<RefCell<Vec<Deploy>>>::default();
        let (log, mut next) = (orders.clone(), FIRST_FOE..);
        kit.provide(|_: &Identify| Some(PLAYER)).provide(move |deploy: &Deploy| {
            log.borrow_mut().push(deploy.clone());
            next.by_ref().take(deploy.members.len()).map(Entity).collect()
        });
        kit.put(PLAYER, Some(&Body { level: 3, peer: Some(PEER), ..Body::default() }));
        let full = Pools { shield: 100.0, armor: 100.0, health: 100.0 };
        kit.put(PLAYER, Some(&Vitals { now: full, full, overshield: 0.0 }));
        let mut game = Self { kit, area: String::new(), orders, foes: BTreeMap::new(), foes_made: 0 };
        game.prepare_foes();
        game.enter(0).travel(area, 0);
        game
    }

    /// A provider cannot write rows, so those of the next enemies are there before they are asked for.
    fn prepare_foes(&mut self) {
        for id in (FIRST_FOE + self.foes_made as u64..).take(16) {
            self.kit.put(Entity(id), Some(&Pose::default()));
        }
    }

    fn enter(&mut self, number: u32) -> &mut Self {
        self.kit
            .put(PLAYER, Some(&Character { run: Run { character: CharacterId(7), number }, ..Character::default() }));
        self
    }

    fn quit(&mut self) -> &mut Self {
        self.kit.put::<Character>(PLAYER, None);
        self.tick(1)
    }

    fn travel(&mut self, id: &str, seed: u64) -> &mut Self {
        self.area = id.to_owned();
        self.kit.put(PLAYER, Some(&Pose::default())).set(&area(id, seed)).send(Arrived(PLAYER));
        self.tick(1)
    }

    fn stand(&mut self, position: Vec3) -> &mut Self {
        self.kit.put(PLAYER, Some(&Pose { position, ..Pose::default() }));
        self.tick(1)
    }

    fn go(&mut self, site: &str) -> &mut Self {
        self.stand(place(site))
    }

    fn work(&mut self, site: &str) -> &mut Self {
        self.kit.send(Used { body: PLAYER, site: site.to_owned() });
        self
    }

    fn ask(&mut self, ask: Ask) -> &mut Self {
        self.kit.request(PEER, ask);
        self
    }

    fn tick(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.kit.tick(1);
            let members = self.orders.borrow().iter().flat_map(|order| order.members.clone()).collect::<Vec<_>>();
            for (id, (kind, position)) in (FIRST_FOE..).zip(members).skip(self.foes_made) {
                let rank = if kind == "boss" { Rank::Boss } else { Rank::Grunt };
                self.kit.put(Entity(id), Some(&Pose { position, ..Pose::default() }));
                self.kit.put(Entity(id), Some(&Body { rank, ..Body::default() }));
                self.foes.insert(Entity(id), kind);
                self.foes_made += 1;
                self.prepare_foes();
            }
            self.kit.sent::<Remove>().into_iter().for_each(|Remove(body)| self.kill(body));
        }
        self
    }

    fn kill(&mut self, body: Entity) {
        self.foes.remove(&body);
        self.kit.put::<Pose>(body, None);
    }

    fn kill_all(&mut self) -> &mut Self {
        self.foes.clone().into_keys().for_each(|body| self.kill(body));
        self.tick(1)
    }

    fn journal(&mut self) -> Journal {
        self.kit.row(PLAYER).unwrap()
    }

    fn duty(&mut self) -> Duty {
        self.kit.row(PLAYER).unwrap()
    }

    fn locks(&mut self) -> Locks {
        self.kit.row(PLAYER).unwrap()
    }

    /// How many of a mission's steps are done.
    fn done(&mut self, id: &str) -> usize {
        let entry = self.journal().entries.into_iter().find(|entry| entry.id == id).unwrap();
        entry.goals.iter().filter(|goal| goal.done).count()
    }
}
