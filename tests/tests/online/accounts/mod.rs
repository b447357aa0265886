//! Signing in to a real server. All but one of these play an experience that has nothing but `accounts`.

mod discord;
mod passwords;
mod servers;

use keel_contracts::topics::{
    client::Status,
    ui::{Action, UiAction},
};
use keel_tests::{
    Bench,
    campaign::Voyage,
    discord::{CLIENT_SECRET, Discord},
    online::{Client, PASSWORD, Serve, Server, until},
    postgres::Postgres,
};
use online_contracts::{Account, OpenServers, Standing};
use std::{fs, io::Read, path::Path, time::SystemTime};

const GATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/experiences/gate.ron");

/// A game that has these settings for `accounts`, and has not connected.
fn launch(settings: &str) -> Client {
    let voyage = Voyage::new().experience("test");
    voyage.bench.experience(&format!(r#"(features: ["accounts"], settings: {{"accounts": ({settings})}})"#));
    Client::launch(voyage)
}

fn arrive(server: &Server) -> Client {
    let mut client = server.join();
    client.sees_widget("accounts.new");
    client
}

trait Player {
    fn standing(&self) -> Standing;
    /// Waits until it has signed in.
    fn admitted(&mut self) -> Account;
    fn try_password(&mut self, name: &str, password: &str) -> &mut Self;
    fn try_new_password(&mut self, password: &str, again: &str) -> &mut Self;
    fn try_code(&mut self, code: &str) -> &mut Self;
    /// Presses the button that a game would show in its own slot.
    fn manage(&mut self) -> &mut Self;
    fn via(&mut self, discord: &Discord, user: Option<(u64, &str)>) -> &mut Self;
    /// Waits until its keyring has a token, or has none.
    fn keeps_token(&mut self, keeps: bool) -> &mut Self;
}

impl Player for Client {
    fn standing(&self) -> Standing {
        self.state()
    }

    #[track_caller]
    fn admitted(&mut self) -> Account {
        self.wait("it is signed in", |client| client.account().is_some()).account().unwrap()
    }

    #[track_caller]
    fn try_password(&mut self, name: &str, password: &str) -> &mut Self {
        self.fill("accounts.name", name).fill_secret("accounts.password", password).click("accounts.submit");
        self.wait("it is answered", |client| !client.text().contains("Asking"))
    }

    #[track_caller]
    fn try_new_password(&mut self, password: &str, again: &str) -> &mut Self {
        self.fill_secret("accounts.password", password).fill_secret("accounts.again", again).click("accounts.submit");
        self
    }

    #[track_caller]
    fn try_code(&mut self, code: &str) -> &mut Self {
        self.fill("accounts.code", code).click("accounts.submit");
        self
    }

    #[track_caller]
    fn manage(&mut self) -> &mut Self {
        self.post(UiAction { id: "accounts.manage".into(), kind: Action::Click });
        self.sees_widget("accounts.change-password")
    }

    #[track_caller]
    fn via(&mut self, discord: &Discord, user: Option<(u64, &str)>) -> &mut Self {
        self.click("accounts.discord");
        discord.consent(self, user);
        self
    }

    #[track_caller]
    fn keeps_token(&mut self, keeps: bool) -> &mut Self {
        self.wait("the keyring is written", |client| client.keyring.entries().is_empty() != keeps)
    }
}

fn admin(server: &Server, words: &[&str]) -> String {
    server.admin(words).succeeded().stdout.trim().to_owned()
}

/// The key in an `otpauth` address, and an app that has been given it.
fn authenticator(address: &str) -> (String, totp_rs::Totp) {
    let key = address.split(['?', '&']).find_map(|pair| pair.strip_prefix("secret=")).unwrap();
    let app = totp_rs::Builder::new().with_secret(totp_rs::Secret::try_from_base32(key).unwrap());
    (key.to_owned(), app.build().unwrap())
}

/// Fails if a file under a folder has one of these, and says which files it read. Recordings are unpacked.
#[track_caller]
fn assert_free_of(folder: &Path, secrets: &[String]) -> Vec<String> {
    let mut read = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        if path.is_dir() {
            read.extend(assert_free_of(&path, secrets));
        } else if !name.ends_with(std::env::consts::DLL_SUFFIX)
            && let Ok(mut bytes) = fs::read(&path)
        {
            if name.ends_with(".keelrec") {
                let packed = std::mem::take(&mut bytes);
                flate2::read::DeflateDecoder::new(&packed[8 + 4 + 32..]).read_to_end(&mut bytes).unwrap();
            }
            let text = String::from_utf8_lossy(&bytes);
            secrets.iter().for_each(|secret| assert!(!text.contains(secret), "{} has {secret}", path.display()));
            read.push(name);
        }
    }
    read
}
