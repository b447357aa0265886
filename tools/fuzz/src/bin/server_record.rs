//! One record of a sample server's database, as the real services and an instance read it for a player, an operator and
//! a companion app. No feature may fault.
#![no_main]

use keel_contracts::topics::{
    Frame, Ticket,
    http::Asked,
    secret::{Done, Product, Secret, Task, Work},
    server::{Commands, Instances, Lease, Order, Sessions},
    ui::{Action, SecretHandle, UiAction},
};
use keel_fuzz::End;
use keel_runtime::{Host, Options, Wish, server::Server};
use keel_store::{ServerStore, Site};
use rusqlite::Connection;
use std::{
    fs,
    sync::{LazyLock, Mutex},
    thread,
    time::Duration,
};
use tempfile::TempDir;

const TICKS_AFTER_A_STEP: u32 = 6;
/// What every token is taken to hash to.
const DIGEST: &str = "digest";
const PAGES: [&str; 5] = [
    "profiles/1",
    "memberships/search?displayname=ash",
    "manifest/triumph/reaper",
    "manifest/weapon/gun.auto",
    "manifest/look/x",
];

struct Sample {
    file: &'static str,
    served: &'static str,
    /// The way to the player's records, once they have signed in.
    clicks: &'static [&'static str],
}

static GAME: LazyLock<Wish> = LazyLock::new(|| keel_fuzz::wish("terra-firma"));
static SAMPLE: LazyLock<Sample> = LazyLock::new(|| match GAME.experience.as_str() {
    "starfall" => Sample { file: "boards.db", served: "starfall-online", clicks: &["hub.boards", "boards.join"] },
    _ => Sample {
        file: "server.db",
        served: "terra-online",
        clicks: &["frontend.slot.0", "frontend.play", "character.open", "social.open", "market.open", "pass.open"],
    },
});
/// While it lives, later hosts share its copies of the libraries. A copy is never unloaded.
static FIRST: LazyLock<Mutex<Visit>> = LazyLock::new(|| {
    let mut visit = Visit::to(copy_of_the_sample());
    visit.play();
    let Sessions(sessions) = visit.server.services().get().unwrap();
    assert!(sessions.values().any(|it| it.instance.is_some() == (SAMPLE.served == "terra-online")), "{sessions:?}");
    Mutex::new(visit)
});

fn copy_of_the_sample() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(keel_fuzz::here().join("../../tests/samples/2").join(SAMPLE.file), folder.path().join("db")).unwrap();
    folder
}

struct Visit {
    server: Server,
    client: Host,
    /// The client's, and the server's.
    ends: [End; 2],
    _folder: TempDir,
}

impl Visit {
    fn to(folder: TempDir) -> Self {
        let (store, shared) = ServerStore::open(&Site::Sqlite(folder.path().join("db")), 1).unwrap();
        let mut server = keel_fuzz::serve(Wish::new(SAMPLE.served), Box::new(store), shared);
        let ends = <[End; 2]>::default();
        let options = Options { network: Some(Box::new(ends[0].clone())), ..Options::default() };
        let mut client = keel_fuzz::launch(options, GAME.clone());
        client.show(true);
        client.connect("memory");
        server.accept(Box::new(ends[1].clone()), "memory".to_owned(), true);
        Self { server, client, ends, _folder: folder }
    }

    fn play(&mut self) {
        self.settle();
        self.work("accounts.name", Action::Edit("asha".to_owned()));
        self.work("accounts.password", Action::Secret(Some(SecretHandle(1))));
        self.work("accounts.submit", Action::Click);
        (0..2).for_each(|_| self.settle());
        for id in SAMPLE.clicks {
            self.work(id, Action::Click);
            self.settle();
        }
        self.give_commands();
        self.settle();
        self.ask_for_pages();
        self.settle();
        assert_eq!(self.server.census().faults, 0, "{:?}", keel_fuzz::faulted(self.server.services()));
        assert_eq!(keel_fuzz::faulted(self.client.game()), [""; 0]);
    }

    fn work(&mut self, id: &str, kind: Action) {
        self.client.post(&UiAction { id: id.to_owned(), kind });
    }

    /// The operator gives every command that takes nothing, and then makes a key.
    fn give_commands(&mut self) {
        let services = self.server.services();
        let commands = services.claimants::<Commands>().into_iter().flat_map(|(_, Commands(commands))| commands);
        for command in commands.filter(|it| it.arguments.is_empty() || it.name == "mint-api-key") {
            services.post(&Order { ticket: Ticket(0), name: command.name, arguments: command.arguments });
        }
    }

    fn ask_for_pages(&mut self) {
        for page in PAGES {
            let (path, query) = page.split_once('?').unwrap_or((page, ""));
            self.server.services().post(&Asked {
                route: "/v1".to_owned(),
                method: "GET".to_owned(),
                path: path.split('/').map(str::to_owned).collect(),
                query: Vec::from_iter(query.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()))),
                token_digest: Some(DIGEST.to_owned()),
                ..Asked::default()
            });
        }
    }

    /// The database and a new instance each have a thread, so they are given time too.
    fn settle(&mut self) {
        for _ in 0..TICKS_AFTER_A_STEP {
            self.tick();
            while self.is_waiting() {
                self.tick();
            }
        }
        self.client.frame(Frame { size: [1280.0, 720.0], ..Frame::default() });
    }

    /// For the player's records, or for their instance.
    fn is_waiting(&mut self) -> bool {
        let services = self.server.services();
        let Sessions(sessions) = services.get().unwrap();
        let mut wanted = services.claimants::<Instances>().into_iter().flat_map(|(_, Instances(wanted))| wanted);
        sessions.values().any(|session| session.lease == Lease::Loading)
            || wanted
                .any(|(_, it)| it.players.iter().filter_map(|peer| sessions.get(peer)).any(|it| it.instance.is_none()))
    }

    fn tick(&mut self) {
        let [near, far] = &self.ends;
        self.client.tick();
        near.said().into_iter().for_each(|packet| far.hear(packet));
        self.server.tick();
        far.said().into_iter().for_each(|packet| near.hear(packet));
        // In place of the port that knows secrets. Every password is right.
        for (_, Task { ticket, work }) in self.server.services().take() {
            let product = match work {
                Work::Verify(..) | Work::Authenticate { .. } => Product::Matches(true),
                Work::Mint => Product::Minted { token: Secret::Held(0), digest: DIGEST.to_owned() },
                Work::Hash { .. } | Work::Digest(_) | Work::Random => Product::Text(DIGEST.repeat(8)),
            };
            self.server.services().post(&Done { ticket, outcome: Ok(product) });
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// An input is a record's place in the table, its version, and its bytes.
fn samples() -> Vec<Vec<u8>> {
    LazyLock::force(&FIRST);
    let folder = copy_of_the_sample();
    let db = Connection::open(folder.path().join("db")).unwrap();
    let mut records = db.prepare("SELECT version, bytes FROM keel_records ORDER BY id").unwrap();
    let records = records.query_map([], |row| Ok((row.get::<_, u8>(0)?, row.get::<_, Vec<u8>>(1)?))).unwrap();
    let samples = records.map(Result::unwrap).zip(0..=u8::MAX).flat_map(|((version, bytes), place)| {
        (0..=version).map(move |version| [&[place, version], &bytes[..]].concat())
    });
    samples.collect()
}

libfuzzer_sys::fuzz_mutator!(|input: &mut [u8], size: usize, max_size: usize, seed: u32| {
    keel_fuzz::mutate_record(input, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("server_record", samples()), |input: &[u8]| {
    let [place, version, bytes @ ..] = input else { return };
    let folder = copy_of_the_sample();
    let sql = "UPDATE keel_records SET version = ?2, bytes = ?3 WHERE id =
               (SELECT id FROM keel_records ORDER BY id LIMIT 1 OFFSET ?1 % (SELECT count(*) FROM keel_records))";
    Connection::open(folder.path().join("db")).unwrap().execute(sql, (place, version, bytes)).unwrap();
    Visit::to(folder).play();
});
