//! Registering and signing in with a password, and what the operator can do to an account.

use super::*;

const OTHER_PASSWORD: &str = "a staple too far";

#[test]
fn a_player_registers_stays_signed_in_rejoins_and_logs_out() {
    let mut server = Serve::of(GATE).config(r#"name: "Quiet Harbour""#).start();
    let mut asha = launch("");
    assert_eq!(asha.standing(), Standing::Offline);
    asha.post(OpenServers);
    asha.sees_widget("accounts.join").click("accounts.join");
    assert_eq!(asha.sees("Type a server's address").standing(), Standing::AtTheDoor);
    asha.fill("accounts.address", &server.address()).click("accounts.join").click("accounts.new");
    assert!(asha.widget("accounts.invite").is_none() && asha.widget("accounts.discord").is_none());
    asha.fill("accounts.name", "<b>").try_new_password(PASSWORD, PASSWORD).sees("A name has letters and digits");
    asha.fill("accounts.name", "Asha").try_new_password("short", "short").sees("at least 8 characters");
    asha.try_new_password(PASSWORD, OTHER_PASSWORD).sees("The two passwords differ");
    let account = asha.try_new_password(PASSWORD, PASSWORD).admitted();
    assert_eq!((account.owner.0, account.name.as_str(), asha.screens()), (1, "Asha", vec![]));

    // A lost connection, and then another day.
    server.kill().restart();
    assert_eq!(asha.sees("Connection lost").standing(), Standing::AtTheDoor);
    asha.click("accounts.rejoin");
    assert_eq!(asha.admitted(), account);
    let mut asha = asha.relaunch();
    asha.post(OpenServers);
    asha.sees("Quiet Harbour").sees("as Asha").click("accounts.server.0");
    assert_eq!(asha.admitted(), account);

    // A device with no keyring takes over, and is given no token.
    let mut laptop = launch("");
    laptop.keyring.remove();
    laptop.connect(&server.address()).sees("has no keyring").click("accounts.new");
    laptop.fill("accounts.name", "\u{410}SHA").try_new_password(PASSWORD, PASSWORD).sees("looks like it, is taken");
    laptop.escape();
    assert_eq!(laptop.sign_in("asha").admitted(), account);
    assert!(asha.dropped().contains("signed in on another device"));
    assert!(admin(&server, &["accounts"]).ends_with("1\tAsha\t1\tpassword"));

    // A new password ends the first device's token, and leaves this session.
    laptop.manage().click("accounts.change-password");
    laptop.fill_secret("accounts.old-password", "not it").try_new_password(OTHER_PASSWORD, OTHER_PASSWORD);
    laptop.sees("Wrong password").fill_secret("accounts.old-password", PASSWORD).click("accounts.submit");
    assert_eq!(laptop.sees("Your password is changed").admitted(), account);
    asha.click("accounts.rejoin");
    asha.sees("expired or been revoked").keeps_token(false);
    assert_eq!(asha.widget("accounts.name").unwrap().text, "Asha");
    asha.try_password("Asha", PASSWORD).sees("Wrong name or password");
    asha.try_password("Asha", OTHER_PASSWORD).keeps_token(true).admitted();

    // Log Out ends the token at both ends, and Stay signed in can be turned off.
    let kept = asha.keyring.entries();
    asha.manage().click("accounts.log-out");
    asha.wait("it is offline", |asha| asha.standing() == Standing::Offline).keeps_token(false);
    assert_eq!(asha.status(), Status::Local);
    *asha.keyring.0.lock().unwrap() = Some(kept);
    asha.connect(&server.address()).sees("expired or been revoked").keeps_token(false);
    asha.work("accounts.stay", Action::Toggle(false));
    asha.try_password("Asha", OTHER_PASSWORD).admitted();
    assert!(admin(&server, &["accounts"]).ends_with("1\tAsha\t0\tpassword"));

    // Guessing is slowed alike for a name that exists and one that does not.
    let mut stranger = arrive(&server);
    for name in ["nobody", "Asha"] {
        let answers = [(); 7].map(|()| stranger.try_password(name, "a wild guess").text());
        assert!(answers[..3].iter().all(|text| text.contains("Wrong name or password")), "{answers:?}");
        assert!(answers[6].contains("Too many tries"), "{answers:?}");
    }

    server.stop();
    asha.sees("Connection lost").click("accounts.back").click("accounts.remove.0");
    assert!(!asha.text().contains("Quiet Harbour"));
    asha.fill("accounts.address", "not an address!").click("accounts.join");
    asha.sees("Could not join").escape();
    asha.sees_widget("accounts.join").escape();
    assert_eq!((asha.standing(), asha.status()), (Standing::Offline, Status::Local));
}

#[test]
fn the_operator_invites_resets_and_revokes_and_no_secret_is_written_down() {
    let mut server = Serve::of(GATE).settings("accounts", "(invite: Always)").trace("accounts").trace("keel").start();
    let (stale, mut asha) = (admin(&server, &["invite"]), arrive(&server));
    let invite = admin(&server, &["renew-invite"]);
    assert!(invite != stale && invite == admin(&server, &["invite"]));
    asha.click("accounts.new");
    asha.fill("accounts.name", "Asha").fill("accounts.invite", &stale).try_new_password(PASSWORD, PASSWORD);
    asha.sees("Wrong invite code").fill("accounts.invite", &invite).click("accounts.submit");
    let account = asha.keeps_token(true).admitted();
    let mut secrets = vec![PASSWORD.to_owned(), OTHER_PASSWORD.to_owned()];
    secrets.extend(asha.keyring.entries().into_values());

    // TOTP.
    asha.manage().click("accounts.totp");
    asha.fill_secret("accounts.password", PASSWORD).click("accounts.submit");
    let address = asha.sees_widget("accounts.totp-address").widget("accounts.totp-address").unwrap().text;
    let (key, app) = authenticator(&address);
    assert!(address.starts_with("otpauth://totp/") && asha.text().contains(&format!("{} {}", &key[..4], &key[4..8])));
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let [code, next_code] = [now, now + 30].map(|time| app.generate(time).to_string());
    asha.try_code(&code).sees("Two-step sign-in is on");

    // A reset ends the session, the token and the password, and does not get round TOTP.
    assert!(server.admin(&["reset-password", "nobody"]).stderr.contains("no account is named \"nobody\""));
    let reset = admin(&server, &["reset-password", "asha"]).lines().last().unwrap().to_owned();
    assert!(asha.dropped().contains("You were signed out"));
    asha.click("accounts.rejoin");
    asha.sees("expired or been revoked").try_password("Asha", PASSWORD).sees("Wrong name or password");
    asha.click("accounts.forgot");
    asha.fill_secret("accounts.reset-code", "GUESS").try_new_password(OTHER_PASSWORD, OTHER_PASSWORD);
    asha.sees("wrong, used or expired").fill_secret("accounts.reset-code", &reset).click("accounts.submit");
    assert_eq!(asha.sees_widget("accounts.code").try_code(&code).sees("has been used").account(), None);
    assert_eq!(asha.try_code(&next_code).keeps_token(true).admitted(), account);
    secrets.extend(asha.keyring.entries().into_values().chain([reset.clone()]));

    let mut other = arrive(&server);
    other.click("accounts.forgot");
    other.fill("accounts.name", "Asha").fill_secret("accounts.reset-code", &reset).try_new_password(PASSWORD, PASSWORD);
    other.sees("wrong, used or expired").escape();
    other.try_password("Asha", OTHER_PASSWORD).sees("Two-step sign-in").escape();
    admin(&server, &["disable-totp", "Asha"]);
    admin(&server, &["revoke", "Asha"]);
    assert!(asha.dropped().contains("You were signed out"));
    assert_eq!(other.sees_widget("accounts.new").try_password("Asha", OTHER_PASSWORD).admitted(), account);

    // The real program, with real keys, traced and recorded.
    let bench = Bench::new();
    let wait = |what: &str| format!("Until({what}, 3600)");
    let script = format!(
        r#"[{}, Click("accounts.new"), {}, Click("accounts.name"), Type("Bram\t{PASSWORD}\t{PASSWORD}\t{invite}\n"), {}]"#,
        wait(r#"Widget("accounts.new")"#),
        wait(r#"Widget("accounts.again")"#),
        wait(r#"Equals("accounts.standing", "SignedIn.name", "Bram")"#),
    );
    let script = server.bench().write("script.ron", script);
    let run = ["run", GATE, "--connect", &server.address(), "--script", script.to_str().unwrap()];
    let ran = bench.keel(&[&run[..], &["--record", "run.keelrec", "--trace", "keel", "--trace", "accounts"]].concat());
    let ran = ran.succeeded();
    assert!(ran.stdout.contains("Bram"));
    fs::remove_file(script).unwrap();

    // The database must hold the key and the invite code, and a client's traced screens show what its player types.
    server.stop();
    assert!(server.printed().iter().any(|line| line["topic"] == "accounts.signed-in"));
    assert!(secrets.iter().all(|secret| !ran.stdout.contains(secret)));
    assert!(assert_free_of(&server.bench().path(""), &secrets).iter().any(|name| name.ends_with(".db")));
    secrets.extend([key, invite]);
    for text in [server.log(), serde_json::to_string(&server.printed()).unwrap(), ran.stderr.clone()] {
        assert!(secrets.iter().all(|secret| !text.contains(secret)));
    }
    assert!(!assert_free_of(&server.data().join("recordings"), &secrets).is_empty());
    assert!(assert_free_of(&bench.path(""), &secrets).contains(&"run.keelrec".to_owned()));
    assert!(assert_free_of(&asha.bench.path(""), &secrets).contains(&"saves.db".to_owned()));
}
