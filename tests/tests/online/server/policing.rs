//! Clients that say what no honest game would.

use super::*;

fn named(client: &Client, name: &str) -> Entity {
    rows_of::<Body>(client.host.view()).into_iter().find(|(_, body)| body.name == name).expect(name).0
}

fn health(client: &Client, body: Entity) -> f32 {
    client.told::<Vitals>(body).unwrap().now.health
}

/// What an honest game says first.
fn honest_hello() -> Hello {
    let (end, bench) = (End::default(), Bench::new());
    start(Options { network: Some(Box::new(end.clone())), ..bench.options() }, bench.experience(BARE)).connect("");
    postcard::from_bytes(&end.said()[0].bytes).unwrap()
}

fn topic_id(hello: &Hello, name: &str) -> wire::TopicId {
    hello.terms.topics.iter().position(|topic| topic.0 == name).unwrap() as _
}

/// A client that says whatever it likes.
struct Stranger {
    line: Box<dyn Line>,
    is_welcome: bool,
    closed: Option<String>,
    _network: keel_net::Client,
}

impl Stranger {
    fn saying(server: &Server, frames: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let mut network = keel_net::Client::new(ClientOptions::default());
        let mut line = network.dial(&server.address());
        frames.into_iter().for_each(|frame| line.send(frame));
        Self { line, is_welcome: false, closed: None, _network: network }
    }

    fn listen(&mut self) -> &mut Self {
        while let Some(incoming) = self.line.receive() {
            match incoming {
                Incoming::Frame(it) => self.is_welcome |= matches!(postcard::from_bytes(&it), Ok(Down::Welcome { .. })),
                Incoming::Closed(why) => self.closed = Some(why),
                Incoming::Opened { .. } | Incoming::Datagram(_) => {}
            }
        }
        self
    }
}

#[test]
fn bad_clients_are_dropped_while_others_play_on() {
    let server = bare().start();
    let (mut asha, mut bram, hello) = (player(&server), player(&server), honest_hello());
    let mut silent = Stranger::saying(&server, []);
    let id = |name: &str| topic_id(&hello, name);
    let parcel = |topic, bytes: &[u8]| {
        wire::encode(&Parcel { requests: vec![(topic, 1, bytes.to_vec().into())], ..Parcel::default() })
    };
    let greeting = wire::encode(&hello);
    let after_hello = |frames: Vec<Vec<u8>>| [vec![greeting.clone()], frames].concat();
    let empty = |number| wire::encode(&Parcel { number, ..Parcel::default() });
    let cases = [
        (vec![vec![0xff; 40]], "could not read"),
        (vec![wire::encode(&Hello { protocol: 999, ..hello.clone() })], "this game 999"),
        (vec![vec![0; MAX_FRAME_UP_BYTES + 1]], "too large"),
        (after_hello(vec![vec![0xff; 40]]), "could not read"),
        (after_hello(vec![parcel(id(Order::NAME), &[1])]), "could not read"),
        (after_hello(vec![parcel(u16::MAX, &[])]), "could not read"),
        (after_hello(vec![parcel(id(Vitals::NAME), &[0; 28])]), "only the server may"),
        (after_hello((0..15_000).map(empty).collect()), "more than the server allows"),
    ];
    let mut strangers: Vec<_> = cases.iter().map(|(frames, _)| Stranger::saying(&server, frames.clone())).collect();
    let [mut shouter, mut hoarder] = [(); 2].map(|()| Stranger::saying(&server, [greeting.clone()]));
    let no_parcels = wire::encode(&Vec::<Parcel>::new());
    until(&mut [&mut asha, &mut bram], "each is dropped", |_| {
        if shouter.listen().is_welcome {
            (0..200).for_each(|_| shouter.line.send_datagram(no_parcels.clone()));
        }
        if hoarder.listen().is_welcome {
            hoarder.line.send(vec![0; 100 << 10]);
        }
        strangers.iter_mut().chain([&mut shouter, &mut hoarder]).all(|stranger| stranger.listen().closed.is_some())
    });
    for (stranger, (_, expected)) in strangers.iter().zip(cases) {
        let why = stranger.closed.as_ref().unwrap();
        assert!(why.contains(expected), "{why:?} is not {expected:?}");
    }
    assert!(shouter.closed.unwrap().contains("more than the server allows"));
    assert!(
        ["too quickly", "more than the server allows"].iter().any(|it| hoarder.closed.as_ref().unwrap().contains(it))
    );
    plays_on(&mut asha, &mut bram, Key::KeyS);

    // Bram's game stands still for longer than a silent connection lasts.
    asha.wait("the silent one is dropped", |_| silent.listen().closed.is_some());
    assert!(silent.closed.unwrap().contains("hello in time"));
    plays_on(bram.joined(), asha.joined(), Key::KeyS);
    server.until("only the players are left", |server| server.metric("keel_players") == 2.0);
    assert!(server.metric("keel_refused_clients_total") >= 9.0);
    assert_eq!(server.metric("keel_faults_total"), 0.0);
}

#[test]
fn an_attack_shows_at_once_and_only_the_server_changes_health() {
    let dummies = r#"{
        "pacer": (name: "Pacer", at: (-3, 0, -4), rank: Elite, respawn_seconds: 60, patrol: Some((by: (3, 0, 0), pace: 0.2))),
        "sparrer": (name: "Sparrer", at: (0, 0, 6), rank: Elite, respawn_seconds: 60),
    }"#;
    let server = bare().overlay("range/dummies.ron", dummies).trace(Hit::NAME).trace(Fired::NAME).start();
    let relay = Relay::to(&server.address(), Duration::from_millis(80), 5);
    let mut asha = server.client(Voyage::new());
    asha.connect(&relay.address()).joined().wait("it has a body", has_body).down(MouseButton::Right).tick(60);
    let hits = |body: Entity| server.traced(Hit::NAME).iter().filter(|hit| hit["target"] == body.0).count();
    let fired = || server.traced(Fired::NAME).len();
    let shoot = |asha: &mut Client, body| {
        let chest = asha.posture(body).center();
        asha.aim_at(chest).host.take::<Burst>();
        asha.down(MouseButton::Left).tick(1).up(MouseButton::Left);
        assert!(asha.host.take::<Burst>().iter().any(|(_, flash)| flash.layer == Layer::FirstPerson));
    };

    let (pacer, walled, sparrer) = (named(&asha, "Pacer"), named(&asha, "Walled Grunt"), named(&asha, "Sparrer"));
    let vitals = |asha: &Client, body| asha.told::<Vitals>(body).unwrap();
    let combo = |asha: &Client| asha.told::<Flow>(asha.player).map_or(0, |flow| flow.combo);
    // An attack may miss, so each is made until the server counts a hit.
    let whole = vitals(&asha, pacer);
    asha.wait("a shot has hit", |asha| {
        shoot(asha, pacer);
        let is_whole = vitals(asha, pacer) == whole;
        assert!(is_whole || hits(pacer) > 0);
        asha.tick(30);
        hits(pacer) > 0
    });
    asha.wait("the harm is told", |asha| vitals(asha, pacer) != whole).tick(30);

    let before = fired();
    shoot(&mut asha, walled);
    asha.wait("the server has fired it", |_| fired() > before).up(MouseButton::Right).tick(20);
    assert_eq!((hits(walled), health(&asha, walled)), (0, 100.0));

    let whole = vitals(&asha, sparrer);
    let mut best_combo = 0;
    asha.tap(Key::Digit1).tick(60);
    asha.wait("a cut has harmed, and Flow has risen", |asha| {
        let chest = asha.posture(sparrer).center();
        asha.aim_at(chest).tick(2).down(MouseButton::Left).tick(1).up(MouseButton::Left);
        assert!(asha.me().pose.acting.is_some_and(|acting| acting.gesture != Gesture::Draw));
        assert!(vitals(asha, sparrer) == whole && combo(asha) == 0 || hits(sparrer) > 0);
        for _ in 0..60 {
            asha.tick(1);
            best_combo = best_combo.max(combo(asha));
        }
        vitals(asha, sparrer) != whole && best_combo > 0
    });

    // Twenty rounds in one tick, from a gun that fires ten a second.
    let (hello, known) = (honest_hello(), rows_of::<Body>(asha.host.view()));
    let mut cheat = Stranger::saying(&server, [wire::encode(&hello)]);
    let newcomer = |asha: &Client| asha.state::<Crowd>().0.into_iter().find(|seen| !known.contains_key(&seen.body));
    asha.wait("the cheat is seen", |asha| newcomer(asha).is_some()).tick(60);
    let pose = newcomer(&asha).unwrap().now;
    let (origin, direction, seen_tick) = (pose.eye(), pose.look.direction(), asha.me().seen_tick);
    let deed = Deed::Fire(Shot { origin, direction, cone: 0.0, power: 1.0, seen_tick });
    let orders = wire::encode(&Order { number: 0, seat: Seat::W1, deed }).repeat(20);
    let requests = vec![(topic_id(&hello, Order::NAME), 20, orders.into())];
    let before = fired();
    cheat.line.send(wire::encode(&Parcel { requests, ..Parcel::default() }));
    asha.wait("the server has heard them", |_| fired() > before).tick(20);
    assert!(fired() - before <= 4, "{} were fired", fired() - before);
}
