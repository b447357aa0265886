//! Accounts on a player's own server, and on two that share a database.

use super::*;

#[test]
fn a_player_hosts_a_game_and_a_friend_joins_by_its_invitation() {
    let mut host = launch(&format!("hosts: {GATE:?}"));
    host.post(OpenServers);
    host.sees_widget("accounts.host-public").click("accounts.host-public");
    host.sees("they need this invite code").register("Asha").manage();
    let invitation = host.widget("accounts.invitation").unwrap().text;
    let code =
        host.bench.keel(&["admin", "invite", "--data-dir", host.bench.path("hosted").to_str().unwrap()]).succeeded();
    assert!(host.text().contains(code.stdout.trim()));

    let (_, port_and_fingerprint) = invitation.split_once(':').unwrap();
    let mut friend = launch("");
    assert_eq!(friend.connect(&format!("127.0.0.1:{port_and_fingerprint}")).register("Bram").admitted().owner.0, 2);
    drop(host);
    friend.sees("Connection lost");
}

#[test]
fn two_servers_share_accounts_and_outlast_their_database() {
    let mut postgres = Postgres::start();
    let [east, west] = [(); 2].map(|()| Serve::of(GATE).store(&postgres.url()).start());

    // Both are asked for one name at once.
    let [mut one, mut other] = [&east, &west].map(arrive);
    for client in [&mut one, &mut other] {
        client.click("accounts.new");
        client.fill("accounts.name", "Asha").fill_secret("accounts.password", PASSWORD);
        client.fill_secret("accounts.again", PASSWORD);
    }
    for client in [&mut one, &mut other] {
        client.post(UiAction { id: "accounts.submit".into(), kind: Action::Click }).tick(1);
    }
    let is_answered = |client: &mut &mut Client| client.account().is_some() || client.text().contains("is taken");
    until(&mut [&mut one, &mut other], "both are answered", |both| both.iter_mut().all(is_answered));
    let (mut first, mut second) = if one.account().is_some() { (one, other) } else { (other, one) };
    let account = first.admitted();
    assert_eq!((account.owner.0, second.account()), (1, None));

    // The account is live on one at a time.
    second.escape();
    assert_eq!(second.try_password("Asha", PASSWORD).sees("playing on another server").account(), None);
    second.click("accounts.sign-out-others");
    assert!(first.dropped().contains("You were signed out"));
    assert_eq!(second.admitted(), account);
    first.click("accounts.rejoin").click("accounts.new");
    assert_eq!(first.fill("accounts.name", "Bram").try_new_password(PASSWORD, PASSWORD).admitted().owner.0, 2);
    first.manage().click("accounts.log-out");
    first.wait("it is offline", |first| first.standing() == Standing::Offline).connect(&east.address());

    // With no database nothing changes, and a sign-in waits for it.
    postgres.stop();
    let mut cara = arrive(&west);
    cara.click("accounts.new");
    cara.fill("accounts.name", "Cara").try_new_password(PASSWORD, PASSWORD).sees("cannot reach its database");
    assert!(east.admin(&["revoke", "Asha"]).stderr.contains("cannot reach its database"));
    first.work("accounts.stay", Action::Toggle(false));
    first.try_password("Bram", PASSWORD).sees("You will be let in as soon as it can");
    postgres.resume();
    assert_eq!(first.admitted().name, "Bram");
    cara.wait("it registers", |cara| {
        if cara.text().contains("Try again in a moment") {
            cara.click("accounts.submit");
        }
        cara.account().is_some()
    });
    assert_eq!((cara.admitted().owner.0, second.admitted()), (3, account));
}
