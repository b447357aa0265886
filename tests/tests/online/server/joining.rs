//! The way to a server: its certificate, its terms, links, and a game that hosts one.

use super::*;

const RANGE: &str = "terra-range";

#[test]
fn a_certificate_is_pinned_at_first_use_and_a_changed_one_is_refused() {
    let mut server = bare().config(r#"name: "Halcyon""#).start();
    let (address, first, mut client) = (server.address(), server.fingerprint(), player(&server));
    assert_eq!(
        client.status(),
        Status::Joined { name: "Halcyon".into(), fingerprint: first.clone(), invitation: None }
    );
    assert!(fs::read_to_string(client.bench.path("known-servers.ron")).unwrap().contains(&first));

    server.stop();
    assert_eq!(client.dropped(), "The server has shut down.");
    assert_eq!(server.restart().fingerprint(), first);
    client.connect(&address).joined();

    fs::remove_file(server.stop().data().join("server.pem")).unwrap();
    let second = server.restart().fingerprint();
    let why = client.connect(&address).dropped();
    assert!(why.contains(&format!("was {first}")) && why.ends_with(&format!("join {address}#{second}")), "{why}");
    let why = client.connect(&format!("{address}#{first}")).dropped();
    assert!(why.contains(&first) && why.contains(&second), "{why}");
    assert!(!server.log().rsplit("serving").next().unwrap().contains("joined"), "an untrusted server heard a hello");
    client.connect(&format!("{address}#{}", second.to_lowercase())).joined().connect(&address).joined();

    // The operator's own files, here the same ones under another name.
    fs::rename(server.stop().data().join("server.pem"), server.data().join("mine.pem")).unwrap();
    fs::write(server.data().join("server.ron"), r#"(certificate: (chain: "mine.pem", key: "mine.pem"))"#).unwrap();
    assert_eq!(server.restart().fingerprint(), second);
    client.connect(&address).joined();
    server.kill();
    assert_eq!(client.dropped(), "The connection timed out.");
}

#[test]
fn a_client_that_differs_is_told_each_difference() {
    let server = bare().config("max_players: 1").start();
    let slower = |text: String| text.replace("walk_mps: 6.0", "walk_mps: 5.0");
    let mut odd = server.client(Voyage::new().without(&["melee"]).edit("combat/movement.ron", slower));
    let why = odd.connect(&server.address()).dropped();
    let lines: Vec<_> = why.lines().skip(1).collect();
    assert_eq!(lines.len(), 2, "{why}");
    assert!(lines[0].contains("combat/movement: the server has") && lines[0].contains("and you have"), "{why}");
    assert!(lines[1].contains("\"melee\": the server has 0.1.0, and you have none"), "{why}");

    let _first = player(&server);
    assert!(server.client(Voyage::new()).connect(&server.address()).dropped().contains("full"));
}

#[test]
fn a_player_who_brings_another_game_is_told_the_right_one() {
    let server = Serve::of("starfall-online").start();
    let ran = server.bench().keel(&["run", "sparks", "--trace", "keel.ui.toast", "--connect", &server.address()]);
    let advice = "This server is for Starfall Keys, not Sparks. Join it from that game: `keel play starfall --connect";
    assert!(ran.status == Some(1) && ran.stderr.contains(advice) && !ran.stderr.contains("you have none"), "{ran:?}");
    assert!(ran.stdout.contains(advice), "a game with no online screens shows it as a toast: {ran:?}");
}

#[test]
fn frames_and_then_the_reason_for_closing_come_whole_and_in_order_through_loss() {
    let listener = Listener::bind(([127, 0, 0, 1], 0).into(), Identity::generate().unwrap()).unwrap();
    let relay = Relay::to(&listener.address().place(), Duration::from_millis(10), 5);
    let (mut network, mut metronome) = (keel_net::Client::new(ClientOptions::default()), Metronome::default());
    let (mut near, mut far, mut heard) = (network.dial(&relay.address()), None, Vec::new());
    let (frames, reason) = ([0, 1, 1200, 500_000, 7].map(|length| vec![length as u8; length]), "why ".repeat(2000));
    near.send(b"hello".to_vec());
    for _ in 0..60 * 60 {
        metronome.wait();
        far = far.or_else(|| Some(listener.arrivals().next()?.0));
        if let Some(far) = &mut far {
            match far.receive() {
                Some(Incoming::Frame(it)) if it == b"hello" => frames.iter().for_each(|it| far.send(it.clone())),
                Some(Incoming::Frame(_)) => {
                    far.send(b"last".to_vec());
                    far.close(&reason);
                }
                _ => {}
            }
        }
        listener.flush();
        match near.receive() {
            Some(Incoming::Frame(frame)) if frame.len() == 7 => near.send(b"thanks".to_vec()),
            Some(Incoming::Frame(frame)) => heard.push(frame),
            Some(Incoming::Closed(why)) => {
                assert!(why == reason && heard == [&frames[..4], &[b"last".to_vec()]].concat(), "{why:.80}");
                return assert!(far.unwrap().quality().lost_packets > 0);
            }
            _ => {}
        }
    }
    panic!("it never closed");
}

#[test]
fn a_game_hosts_a_server_that_friends_join_and_that_ends_with_it() {
    let range = || Client::launch(Voyage::new().experience(RANGE));
    let (mut host, mut friend) = (range(), range());
    host.post(HostGame { experience: "no-such-game".into(), is_public: false }).tick(2);
    let why = host.dropped();
    assert!(why.starts_with("The server could not start") && why.contains("no-such-game"), "{why}");

    host.post(HostGame { experience: RANGE.into(), is_public: false }).tick(2);
    host.wait("it is on its own server", |host| matches!(host.status(), Status::Joined { .. }));
    let Status::Joined { invitation: Some(invitation), fingerprint, .. } = host.status() else {
        panic!("no invitation")
    };
    assert!(invitation.starts_with("127.0.0.1:") && invitation.ends_with(&format!("#{fingerprint}")), "{invitation}");
    friend.connect(&invitation).joined().wait("it has a body", has_body);
    plays_on(&mut friend, &mut host, Key::KeyS);
    drop(host);
    assert_eq!(friend.dropped(), "The server has shut down.");
}

#[test]
fn a_run_fails_when_no_server_answers() {
    let (bench, deaf) = (Bench::new(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    bench.write("bare.ron", BARE);
    let ran = bench.keel(&["run", "bare.ron", "--ticks", "10", "--connect", &deaf.local_addr().unwrap().to_string()]);
    assert!(ran.status == Some(1) && ran.stderr.contains("No server answered at 127.0.0.1:"), "{ran:?}");
    assert_eq!(bench.keel(&["run", "bare.ron", "--connect", "no where"]).status, Some(2));
}

#[test]
fn a_link_opens_a_game_on_its_server_and_names_no_file_or_fingerprint() {
    let (bench, server) = (Bench::new(), Serve::of("terra-range").start());
    let place = format!("keel://{}", server.address());
    let ran = bench.keel(&["run", &format!("{place}/terra-range/AB12-CD34"), "--trace", "keel.ui.action"]).succeeded();
    assert!(ran.stdout.contains("keel.link") && ran.stdout.contains("AB12-CD34"), "{ran:?}");
    assert!(server.log().contains("joined from"));
    let pinned = format!("#{}/terra-range", server.fingerprint());
    for rest in ["", "/bare.ron", "/../terra-range", "/terra-range/a/b", &pinned] {
        let ran = bench.keel(&["run", &format!("{place}{rest}")]);
        assert!(ran.status == Some(1) && ran.stderr.contains("is not a link that Keel opens"), "{ran:?}");
    }
}
