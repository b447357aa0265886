//! Matches on a real server, through their screens. Expected figures are worked out here, from the blows that it traces.

mod absences;
mod figures;

use keel_contracts::{
    Entity,
    glam::Vec3,
    topics::{
        input::{Key, MouseButton},
        ui::{Action, Node},
    },
};
use keel_tests::{
    campaign::Voyage,
    online::{Client, Serve, Server, tick, until},
    postgres::Postgres,
    realm::HUB,
    terra::{Fight, Plan, rows_of},
};
use realm_contracts::{Art, SkillKill};
use std::collections::BTreeMap;
use terra_contracts::{slots::Prompt, *};

const ASSIST_TICKS: u64 = 5 * 60;

/// Both teams start behind Aurora's screen, 22 m apart and in each other's sight, and a match starts as soon as it can.
fn serve(arena: &str) -> Serve {
    let sides = r##"((name: "Aurora", color: "#5fe0c0", spawns: ["aurora-base"]),
                     (name: "Ember", color: "#ff9a4d", spawns: ["aurora-west"]))"##;
    let times = "countdown_seconds: 0.3, respawn_seconds: 0.5, shelter_seconds: 0.1";
    let serve =
        Serve::new().starting_in(HUB).overlay("matches/arena.ron", &format!("(sides: {sides}, {times}, {arena})"));
    serve.overlay("realm/rules.ron", "(bot_fill_seconds: 2)").trace("terra.combat.hit")
}

/// They get as far as the button first, so that they are matched with each other.
fn queue(players: &mut [&mut Client; 2], activity: &str, size: u8) {
    for client in players.iter_mut() {
        client.open_page("realm.open").click(&format!("realm.pick.{activity}"));
        client.click(&format!("realm.size.{size}"));
    }
    players.iter_mut().for_each(|client| _ = client.click("realm.join"));
}

fn is_playing(client: &mut Client) -> bool {
    client.text().contains("RELAY OPEN")
}

fn bodies(client: &Client) -> BTreeMap<Entity, Body> {
    rows_of(client.host.view())
}

fn team(client: &Client) -> Team {
    client.told::<Body>(client.player).unwrap().team
}

#[track_caller]
fn shown(client: &mut Client, id: &str) -> String {
    client.sees_widget(id).widget(id).unwrap().text
}

/// The id of the row of the open Results that has this name.
#[track_caller]
fn row(client: &mut Client, name: &str) -> String {
    let list = client.sees_widget("matches.list").widget("matches.list").unwrap();
    let is_theirs = |row: &&Node| row.find(&format!("{}.name", row.id)).is_some_and(|cell| cell.text == name);
    let mut rows = list.children.iter().flat_map(|pair| &pair.children);
    rows.find(is_theirs).unwrap_or_else(|| panic!("{name} has no row")).id.clone()
}

fn expander(row: &str) -> String {
    row.replace("row", "expand")
}

#[track_caller]
fn assert_figures(client: &mut Client, of: &str, figures: &[(&str, &str)]) {
    let panel = client.screens().pop().unwrap().root;
    let text = |name: &str| panel.find(&format!("{of}.{name}")).map_or("absent", |cell| cell.text.trim());
    assert_eq!(Vec::from_iter(figures.iter().map(|(name, _)| (*name, text(name)))), figures, "in {of}");
}

#[derive(Clone, Copy, Debug, Default)]
struct Figures {
    kills: u32,
    assists: u32,
    deaths: u32,
    gun_kills: u32,
    precision_kills: u32,
    streak: u32,
    best_streak: u32,
    gun_damage: f64,
}

/// By the body's number.
fn reckon(server: &Server) -> BTreeMap<u64, Figures> {
    let (mut figures, mut wounded_at) = (BTreeMap::<u64, Figures>::new(), BTreeMap::new());
    for line in server.printed().iter().filter(|line| line["topic"] == "terra.combat.hit") {
        let (tick, hit) = (line["tick"].as_u64().unwrap(), &line["value"]);
        let (attacker, target) = (hit["attacker"].as_u64().unwrap(), hit["target"].as_u64().unwrap());
        let (by_gun, own) = (hit["source"] == "Gun", figures.entry(attacker).or_default());
        let lost: f64 = hit["lost"].as_object().unwrap().values().map(|points| points.as_f64().unwrap()).sum();
        own.gun_damage += if by_gun { lost } else { 0.0 };
        wounded_at.insert((target, attacker), tick);
        if hit["killed"] == true {
            (own.kills, own.streak) = (own.kills + 1, own.streak + 1);
            own.best_streak = own.best_streak.max(own.streak);
            own.gun_kills += u32::from(by_gun);
            own.precision_kills += u32::from(by_gun && hit["part"] == "Head");
            for ((_, helper), at) in wounded_at.extract_if(.., |(wounded, _), _| *wounded == target) {
                figures.entry(helper).or_default().assists +=
                    u32::from(helper != attacker && tick <= at + ASSIST_TICKS);
            }
            let victim = figures.entry(target).or_default();
            (victim.deaths, victim.streak) = (victim.deaths + 1, 0);
        }
    }
    figures
}

impl Figures {
    fn ratios(self) -> [String; 3] {
        let [kills, assists, deaths] = [self.kills, self.assists, self.deaths].map(|count| count as f32);
        let ratios =
            [kills / deaths.max(1.0), (kills + assists / 2.0) / deaths.max(1.0), (kills + assists) / (deaths + 1.0)];
        ratios.map(|ratio| format!("{ratio:.2}"))
    }

    fn base_score(self) -> u32 {
        100 * self.kills + 50 * self.assists
    }

    /// The figures that a row of the Results and the Career have in common.
    #[track_caller]
    fn assert_shown(self, client: &mut Client, of: &str) {
        let [kills, assists, deaths, precise] =
            [self.kills, self.assists, self.deaths, self.precision_kills].map(|count| count.to_string());
        let [kd, kda, efficiency] = self.ratios();
        let percent = match self.gun_kills {
            0 => "–".to_owned(),
            gun_kills => format!("{:.0}%", f64::from(100 * self.precision_kills) / f64::from(gun_kills)),
        };
        let figures = [
            ("kills", &*kills),
            ("assists", &assists),
            ("deaths", &deaths),
            ("kd", &kd),
            ("kda", &kda),
            ("efficiency", &efficiency),
            ("precision-kills", &precise),
            ("precision-percent", &percent),
            ("ultimate-kills", "0"),
        ];
        assert_figures(client, of, &figures);
    }
}

fn look_at(client: &mut Client, point: Vec3) {
    let (eye, look) = (client.me().pose.eye(), client.me().pose.look);
    let wanted = Look::along(point - eye);
    if (wanted.direction() - look.direction()).length() > 0.002 {
        client.look(wanted);
    }
}

fn walk(walker: &mut Client, other: &mut Client, site: &str, is_done: impl Fn(&mut Client) -> bool) {
    let goal = walker.area().site(site).unwrap().position + Vec3::Y * Pose::EYE_M;
    walker.down(Key::KeyW).down(Key::ShiftLeft);
    until(&mut [walker, other], "the walk is over", |[walker, _]| {
        is_done(walker) || walker.host.view().get::<Me>().inspect(|_| look_at(walker, goal)).is_none()
    });
    walker.up(Key::KeyW).up(Key::ShiftLeft);
}
