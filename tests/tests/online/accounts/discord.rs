//! Signing in with a mock of Discord.

use super::*;

const UNNEEDED: &str = "abilities ai character-screen chat crafting economy enemies figures firehand inventory ladder \
                        ledger loot maps matches melee missions omnivisor progression singularity social vision";
const ASH: Option<(u64, &str)> = Some((80_351_110_224_678_912, "ash.cantor"));
const NELLY: Option<(u64, &str)> = Some((80_351_110_224_678_913, "nelly"));

fn with_discord(serve: Serve, discord: &Discord, more: &str) -> Serve {
    serve
        .settings("accounts", &format!("({}, {more})", discord.settings()))
        .secret("discord_client_secret", CLIENT_SECRET)
}

#[test]
fn discord_is_tried_twice_at_most_and_a_newcomer_needs_the_invite() {
    let discord = Discord::start();
    let server = with_discord(Serve::of(GATE), &discord, "invite: Always").start();
    let mut nelly = launch(&discord.settings());
    nelly.connect(&server.address());
    let calls = || std::mem::take(&mut discord.state().requests).split_off(1);
    let twice = ["POST /oauth2/token", "GET /users/@me"].repeat(2);

    nelly.via(&discord, None).sees("Permission was not given");
    assert!(calls().is_empty());
    discord.state().is_down = true;
    nelly.via(&discord, NELLY).sees("Check the connection to Discord");
    assert_eq!(calls(), twice[..1]);
    discord.state().is_down = false;
    discord.state().stale_tokens = 2;
    nelly.via(&discord, NELLY).sees("authorization has expired");
    assert_eq!(calls(), twice);
    discord.state().stale_tokens = 1;
    nelly.via(&discord, NELLY).sees("Choose a name");
    assert_eq!(calls(), twice);

    nelly.fill("accounts.invite", "GUESS").click("accounts.submit");
    nelly.sees("Wrong invite code").fill("accounts.invite", &admin(&server, &["invite"])).click("accounts.submit");
    assert_eq!(nelly.admitted().name, "nelly");
    nelly.manage().click("accounts.unlink");
    nelly.sees("Set a password first").click("accounts.change-password");
    nelly.try_new_password(PASSWORD, PASSWORD).sees("Your password is changed").click("accounts.unlink");
    nelly.sees("Discord is unlinked");
    assert!(admin(&server, &["accounts"]).ends_with("1\tnelly\t1\tpassword"));
}

#[test]
fn a_newcomer_is_told_why_their_discord_name_will_not_do() {
    let discord = Discord::start();
    let server = with_discord(Serve::of(GATE), &discord, "").start();
    let arrive = |user| {
        let mut client = launch(&discord.settings());
        client.connect(&server.address());
        client.via(&discord, Some(user));
        client
    };
    arrive((7, "nelly")).admitted();
    arrive((8, "Nelly")).sees("Choose a name").sees("is taken");
    arrive((9, "n")).sees("Choose a name").sees("2 to 24 characters");
}

#[test]
fn discord_and_a_password_reach_the_same_characters() {
    let (discord, unneeded) = (Discord::start(), Vec::from_iter(UNNEEDED.split(' ')));
    let mut server = with_discord(Serve::new().without(&unneeded), &discord, "").start();
    let mut ash = server.join_with(Voyage::new().without(&unneeded));
    let account = ash.register("Ash Cantor").admitted();
    ash.sees("Character Select").create(0, "HAVOC");

    // Linking keeps the account, and makes no other.
    ash.sees("HAVOC").click("accounts.manage");
    assert_eq!(ash.via(&discord, ASH).sees("Linked to ash.cantor").admitted(), account);
    assert_eq!(
        admin(&server, &["accounts"]).lines().skip(1).collect::<Vec<_>>(),
        ["1\tAsh Cantor\t1\tpassword,discord"]
    );
    ash.click("accounts.totp");
    ash.fill_secret("accounts.password", PASSWORD).click("accounts.submit");
    let address = ash.sees_widget("accounts.totp-address").widget("accounts.totp-address").unwrap().text;
    ash.try_code(&authenticator(&address).1.generate_current().to_string()).sees("Two-step sign-in is on");

    // The password's token lasts until Log Out. Discord then finds the same character, and is asked for no code.
    let mut ash = ash.relaunch();
    ash.sees("HAVOC").click("accounts.log-out");
    ash.sees_widget("frontend.online").keeps_token(false).click("frontend.online").click("accounts.server.0");
    assert_eq!(ash.sees_widget("accounts.password").via(&discord, ASH).admitted(), account);

    // So does Discord's, with no new consent, for as long as Discord has not revoked it.
    for _ in 0..2 {
        let latest = discord.state().issued.last().unwrap().clone();
        ash.wait("both are kept", |ash| {
            let kept = Vec::from_iter(ash.keyring.entries().into_values());
            kept.len() == 2 && kept.contains(&latest)
        });
        discord.state().requests.clear();
        ash = ash.relaunch();
        assert_eq!(ash.sees("HAVOC").admitted(), account);
        assert_eq!(discord.state().requests, ["POST /oauth2/token", "GET /users/@me"]);
    }
    discord.state().is_down = true;
    ash = ash.relaunch();
    assert_eq!(ash.sees("Check the connection to Discord").keyring.entries().len(), 2);
    discord.state().is_down = false;
    discord.revoke(ASH.unwrap().0);
    ash = ash.relaunch();
    assert_eq!(ash.sees("expired or been revoked").keeps_token(false).account(), None);
    assert_eq!(ash.via(&discord, ASH).keeps_token(true).admitted(), account);

    // A new Discord user gets one new account with no characters, and cannot take another's Discord.
    ash.click("accounts.log-out");
    ash.sees_widget("frontend.online").keeps_token(false).connect(&server.address());
    let nelly = ash.sees_widget("accounts.password").via(&discord, NELLY).admitted();
    assert_eq!((nelly.owner.0, nelly.name.as_str()), (2, "nelly"));
    assert!(!ash.sees_widget("frontend.create").text().contains("HAVOC"));
    ash.click("accounts.manage").click("accounts.change-password");
    ash.try_new_password(PASSWORD, PASSWORD).sees("Your password is changed").click("accounts.unlink");
    assert_eq!(
        ash.sees("Discord is unlinked").via(&discord, ASH).sees("already tied to another user").admitted(),
        nelly
    );
    assert_eq!(admin(&server, &["accounts"]).lines().count(), 3);

    server.stop();
    let secrets = [discord.state().issued.clone(), vec![PASSWORD.to_owned()]].concat();
    assert!(ash.keyring.entries().values().all(|token| token.contains("refresh") || !secrets.contains(token)));
    assert_free_of(&server.bench().path(""), &secrets);
    assert_free_of(&ash.bench.path(""), &secrets);
}
