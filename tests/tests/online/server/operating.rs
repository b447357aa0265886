//! What an operator does: configuring, watching, swapping, backing up and stopping.

use super::*;

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

#[test]
fn a_live_swap_disconnects_nobody() {
    let server = bare().with_copy("combat").trace("keel.feature").start();
    let (mut asha, mut bram) = (player(&server), player(&server));
    let bodies = (asha.player, bram.player);
    server.swap("combat");
    until(&mut [&mut asha, &mut bram], "it is swapped", |_| !server.traced("keel.feature.swapped").is_empty());
    plays_on(asha.joined(), bram.joined(), Key::KeyS);
    assert_eq!((asha.player, bram.player), bodies);
}

#[test]
fn a_server_is_private_reports_on_itself_and_stops_cleanly() {
    let mut server = bare().secret("webhook", "hunter2").start();
    let mut asha = player(&server);
    assert_eq!(get(&server.page("/health")), (200, "ok\n".to_owned()));
    server.until("it has counted", |server| server.metric("keel_players") == 1.0);
    assert_eq!(server.metric("keel_store_up"), 1.0);
    for name in ["keel_tick_seconds_count", "keel_sent_bytes_total", "keel_received_bytes_total"] {
        assert!(server.metric(name) > 0.0, "{name}");
    }

    assert!(server.admin(&[]).succeeded().stdout.contains("no commands"));
    let unknown = server.admin(&["explode"]);
    assert!(unknown.status == Some(1) && unknown.stderr.contains("no command named \"explode\""), "{unknown:?}");
    let key = server.data().join("operator.json");
    let mut forged: Json = serde_json::from_slice(&fs::read(&key).unwrap()).unwrap();
    forged["token"] = "guess".into();
    fs::write(&key, forged.to_string()).unwrap();
    assert!(server.admin(&[]).stderr.contains("not this server's token"));

    for (args, says) in
        [(["serve", "bare.ron", "--listen", "0"].as_slice(), "already using"), (&["restore", "x"], "already using")]
    {
        let refused = server.keel(args);
        assert!(refused.status == Some(1) && refused.stderr.contains(says), "{refused:?}");
    }
    let taken = server.bench().keel(&["serve", "bare.ron", "--data-dir", "other", "--listen", &server.address()]);
    assert!(taken.status == Some(1) && taken.stderr.contains("cannot listen on"), "{taken:?}");

    server.bench().keel(&["run", "bare.ron", "--connect", &server.address()]).succeeded();
    server.until("the run has come and gone", |server| server.log().contains("Peer 2 left"));
    let odd =
        server.bench().keel(&["run", "bare.ron", "--without", "melee", "--ticks", "1", "--connect", &server.address()]);
    assert!(odd.status == Some(1) && odd.stderr.contains("\"melee\""), "{odd:?}");

    let id = fs::read_to_string(server.data().join("server.id")).unwrap();
    server.stop();
    assert_eq!(asha.dropped(), "The server has shut down.");
    assert!(server.printed().last().unwrap()["state_hash"].is_string());
    assert!(server.admin(&[]).stderr.contains("no server is running"));
    for line in server.log().lines() {
        let line: Json = serde_json::from_str(line).unwrap();
        assert!(
            line["time"].is_f64() && ["level", "source", "message"].iter().all(|it| line[it].is_string()),
            "{line}"
        );
    }
    let (mut paths, mut recordings) = (vec![server.data()], 0);
    while let Some(path) = paths.pop() {
        assert_eq!(mode(&path), if path.is_dir() { 0o700 } else { 0o600 }, "{}", path.display());
        paths.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        let tells = fs::read(&path).is_ok_and(|bytes| bytes.windows(7).any(|bytes| bytes == b"hunter2"));
        assert_eq!(tells, path.ends_with("server.ron"), "{}", path.display());
        recordings += usize::from(path.parent().unwrap().ends_with("recordings"));
    }
    assert!(recordings > 0);
    assert_eq!(fs::read_to_string(server.restart().data().join("server.id")).unwrap(), id);
}

#[test]
fn a_backup_of_a_running_server_brings_its_accounts_back() {
    let mut server = Serve::new().start();
    let mut client = server.join();
    client.keyring.remove();
    let owner = client.register("asha").account().unwrap().owner;
    server.keel(&["backup", "before.db"]).succeeded();
    assert_eq!(mode(&server.bench().path("before.db")), 0o600);
    client.connect(&server.address()).register("bram");

    server.stop().bench().write("junk.db", "not a backup");
    assert_eq!(server.keel(&["restore", "junk.db"]).status, Some(1));
    server.keel(&["restore", "before.db"]).succeeded();
    server.restart();
    assert_eq!(client.connect(&server.address()).sign_in("asha").account().unwrap().owner, owner);
    // The name is free again.
    client.connect(&server.address()).register("bram");
}

#[test]
fn a_config_is_read_as_people_save_it_and_its_slips_quote_no_secret() {
    let bench = Bench::new();
    bench.write("empty.ron", "Experience(features: [])");
    let serve = |config: &[u8], mode: u32, more: &[&str]| {
        fs::set_permissions(bench.write("my.ron", config), fs::Permissions::from_mode(mode)).unwrap();
        bench.keel(&[&["serve", "empty.ron", "--config", "my.ron", "--ticks", "2", "--json"], more].concat())
    };
    let text = "\u{feff}// Ours.\r\nServer(\r\n\tname: \"Café\",\r\n\tlisten: \"localhost:0\",\r\n) // the end";
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let ran = serve(&bytes, 0o644, &[]).succeeded();
        assert!(ran.stdout.starts_with(r#"{"name":"Café","address":"127.0.0.1:"#), "{ran:?}");
        assert_eq!(ran.summary()["ticks"], 2);
    }
    assert_eq!(mode(&bench.path("home/data/keel/server")), 0o700);

    for (config, mode, says) in [
        ("(\n  max_player: 3)", 0o600, "my.ron:2:3\n  help: did you mean \"max_players\"?"),
        ("(\n  listen: \"everywhere\")", 0o600, "my.ron:2:11"),
        ("(metrics: \"0.0.0.0:0\")", 0o600, "metrics stay on loopback"),
        ("(secrets: {\"a\": \"hunter2\"})", 0o640, "chmod 600 my.ron"),
        ("(store: \"postgres://keel:hunter2@127.0.0.1:0/keel\")", 0o644, "chmod 600 my.ron"),
        ("(store: \"mysql://keel:hunter2@127.0.0.1:0/keel\")", 0o600, "my.ron:1:9"),
        ("(secrets: {\"a\": hunter2})", 0o600, "my.ron:1:"),
        ("(secrets: {\"a\": hunter2-x.y})", 0o600, "my.ron:1:"),
        ("(secrets: {\"a\": “hunter2”})", 0o600, "straight double quotes"),
        ("(secrets: [\"hunter2\"])", 0o600, "expected a map"),
        ("(certificate: (chain: \"my.ron\", key: \"my.ron\"))", 0o600, "holds no certificate"),
    ] {
        let ran = serve(config.as_bytes(), mode, &["--listen", "0"]);
        assert!(
            ran.status == Some(1) && ran.stderr.contains(says) && !ran.stderr.contains("hunter2"),
            "{config}: {ran:?}"
        );
    }
    for url in ["postgres://keel:hunter2@127.0.0.1:0/keel", "postgres://127.0.0.1:0/keel?password=hunter2"] {
        let ran = serve(b"()", 0o600, &["--listen", "0", "--store", url]);
        assert!(
            ran.status == Some(2) && ran.stderr.contains("server.ron") && !ran.stderr.contains("hunter2"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_slip_in_the_name_of_a_secret_or_the_experience_is_named_and_leaves_no_data_folder() {
    let bench = Bench::new();
    bench.write("shop.ron", r#"Experience(secrets: ["till_key"])"#);
    let serve = |experience: &str, secrets: &str| {
        let config = bench.write("my.ron", format!("(listen: \"localhost:0\", secrets: {{\n{secrets}}})"));
        fs::set_permissions(config, fs::Permissions::from_mode(0o600)).unwrap();
        bench.keel(&["serve", experience, "--config", "my.ron", "--data-dir", "data", "--ticks", "1"])
    };
    for (experience, secrets, says) in [
        (
            "terra-onlin",
            "",
            [r#"no experience named "terra-onlin""#, r#"did you mean "terra-online"?"#, "no such file"],
        ),
        (
            "terra-online",
            r#""discord_client_secert": "hunter2""#,
            [r#"named "discord_client_secert""#, "my.ron:2:", r#"did you mean "discord_client_secret"?"#],
        ),
    ] {
        let ran = serve(experience, secrets);
        assert!(ran.status == Some(1) && says.iter().all(|words| ran.stderr.contains(words)), "{ran:?}");
        assert!(!ran.stderr.contains("hunter2") && !bench.path("data").exists(), "{ran:?}");
    }

    assert!(!serve("shop.ron", r#""till_key": "hunter2""#).succeeded().stderr.contains("secret"));
    // The secret and its name, the wrong way round.
    let log = serve("shop.ron", r#""hunter2": "till_key""#).succeeded().stderr;
    assert!(log.contains("lists no secret of this name") && log.contains("my.ron:2:"), "{log}");
    assert!(log.contains("lists till_key") && !log.contains("hunter2"), "{log}");
}
