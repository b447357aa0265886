//! Fireteams, clans, friends and chat, through their screens, on real servers.

mod chat;
mod circles;

use campaign_contracts::CharacterId;
use keel_contracts::topics::{
    input::Key,
    sound::Sound,
    store::Owner,
    ui::{Action, Node, PrivateEdit, UiAction, Widget},
};
use keel_tests::{
    campaign::{Campaign, Voyage},
    discord::{self, Discord},
    links::social::{Addressee, Group, Petition, Privacy},
    online::{Client, PASSWORD, Serve, Server, until},
    postgres::Postgres,
    realm::HUB,
};
use std::ops::{Deref, DerefMut};
use terra_contracts::Pose;

/// Each costs every client time, so a test keeps only those that have a part in it.
const OPTIONAL: &str = "abilities ai character-screen chat crafting economy enemies figures firehand inventory ladder \
    ledger loot maps matches melee missions omnivisor progression singularity social vision";
const BOTH: &[&str] = &["chat", "omnivisor", "social"];

const FIRETEAM: u32 = 0;
const CLAN: u32 = 1;
const DISCORD: u32 = 3;
const SOCIAL_TAB: u32 = 3;

fn all_but(kept: &[&str]) -> Vec<&'static str> {
    OPTIONAL.split_whitespace().filter(|feature| !kept.contains(feature)).collect()
}

/// Everyone starts in the hub.
fn serve(kept: &[&str]) -> Serve {
    Serve::new().without(&all_but(kept)).starting_in(HUB)
}

fn join(server: &Server, kept: &[&str]) -> Client {
    server.join_with(Voyage::new().without(&all_but(kept)))
}

/// The cue that `social` plays once the server has granted something.
fn granted() -> Sound {
    #[derive(serde::Deserialize)]
    struct Cues {
        granted: Sound,
    }
    let ron = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    ron.from_str::<Cues>(include_str!("../../../../content/social/sounds.ron")).unwrap().granted
}

struct Player {
    client: Client,
    name: String,
    character: CharacterId,
}

impl Deref for Player {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

fn texts(node: &Node) -> Vec<String> {
    let own = Some(node.text.clone()).filter(|text| !text.is_empty());
    own.into_iter().chain(node.children.iter().flat_map(texts)).collect()
}

fn open_privacy(game: &mut Campaign) {
    game.escape().click("menu.settings").work("settings.tabs", Action::Select(SOCIAL_TAB));
}

/// Several at once, since most of it is waiting.
fn arrive<const N: usize>(server: &Server, kept: &[&str], names: [&str; N]) -> [Player; N] {
    let arrive = |name: &str| {
        let mut client = join(server, kept);
        client.register(&account(name)).create(0, name);
        Player::enter(client, name)
    };
    std::thread::scope(|scope| names.map(|name| scope.spawn(move || arrive(name))).map(|it| it.join().unwrap()))
}

fn account(name: &str) -> String {
    name.split(' ').next().unwrap().to_lowercase()
}

impl Player {
    fn enter(mut client: Client, name: &str) -> Self {
        client.play(0);
        Self { character: client.character().run.character, client, name: name.to_owned() }
    }

    /// Quits, and signs in from another computer.
    fn come_back(self, server: &Server, kept: &[&str]) -> Self {
        let Self { client, name, .. } = self;
        drop(client);
        let mut client = join(server, kept);
        client.sign_in(&account(&name));
        Self::enter(client, &name)
    }

    /// The id of a button on this player's row.
    fn row(&self, verb: &str) -> String {
        format!("social.{verb}.{}", self.character.0)
    }

    #[track_caller]
    fn pane(&mut self, pane: u32) -> &mut Self {
        if self.widget("social.tabs").is_none() {
            self.open_page("social.open");
        }
        self.wait("the server has briefed it", |it| it.widget("social.tabs").is_some_and(|tabs| !tabs.disabled));
        self.work("social.tabs", Action::Select(pane));
        self
    }

    #[track_caller]
    fn resume(&mut self) -> &mut Self {
        self.click("social.close");
        self
    }

    #[track_caller]
    fn press(&mut self, id: &str) -> &mut Self {
        self.click(id);
        self
    }

    #[track_caller]
    fn reads(&mut self, text: &str) -> &mut Self {
        self.sees(text);
        self
    }

    /// Fills the pane's field, and presses its button.
    #[track_caller]
    fn submit(&mut self, button: &str, text: &str) -> &mut Self {
        self.sees_widget(button).fill("social.text", text).click(button);
        self
    }

    /// Waits until a list has these names, in this order.
    #[track_caller]
    fn lists(&mut self, list: &str, names: &[&str]) -> &mut Self {
        self.wait(&format!("the {list} list is {names:?}"), |client| {
            let rows = client.widget(&format!("social.list.{list}")).unwrap_or_default().children;
            let rows = rows.iter().filter(|row| !row.disabled).map(texts).filter(|texts| texts.len() > 1);
            rows.map(|texts| texts[0].clone()).eq(names.iter().copied())
        });
        self
    }

    fn has(&mut self, id: &str) -> bool {
        self.widget(id).is_some()
    }

    /// Sets a row in Settings, and waits until the server has answered.
    #[track_caller]
    fn set_privacy(&mut self, id: &str, option: &str) -> &mut Self {
        if self.has("social.close") {
            self.resume();
        }
        open_privacy(self);
        let Some(Widget::Choice { options, .. }) = self.widget(id).map(|node| node.widget) else { panic!("no {id}") };
        let place = options.iter().position(|it| it == option).unwrap() as u32;
        let granted = granted();
        self.host.take::<Sound>();
        self.work(id, Action::Select(place));
        self.wait("the setting is saved", |it| it.host.take::<Sound>().iter().any(|(_, sound)| *sound == granted));
        self.escape().escape();
        self
    }

    #[track_caller]
    fn join_clan(&mut self, leader: &mut Self) {
        leader.pane(CLAN).submit("social.send", &self.name).reads(&format!("Invite sent to {}.", self.name));
        self.pane(CLAN).press("social.accept-clan.0").sees_widget("social.leave-clan");
    }

    #[track_caller]
    fn link_discord(&mut self, discord: &Discord, user: u64) {
        discord.consent(self.pane(DISCORD).press("accounts.discord"), Some((user, "someone")));
        self.sees_widget("accounts.unlink");
    }
}

/// Chat.
impl Player {
    #[track_caller]
    fn compose(&mut self) -> &mut Self {
        if !self.has("chat.text") {
            self.tap(Key::Enter);
            self.sees_widget("chat.text");
        }
        self
    }

    /// The title over the field.
    fn chip(&mut self) -> String {
        fn find(node: &Node) -> Option<String> {
            (node.style == "caption").then(|| node.text.clone()).or_else(|| node.children.iter().find_map(find))
        }
        find(&self.screens().iter().find(|screen| screen.id == "chat").expect("compose is shut").root).unwrap()
    }

    /// The chips that so many presses of Tab go through.
    fn tabs(&mut self, presses: usize) -> Vec<String> {
        let press = |_| {
            self.tap(Key::Tab);
            self.chip()
        };
        (0..presses).map(press).collect()
    }

    #[track_caller]
    fn tune(&mut self, channel: &str) -> &mut Self {
        self.compose();
        let since = std::time::Instant::now();
        while !self.chip().starts_with(channel) {
            assert!(since.elapsed() < keel_tests::online::PATIENCE, "there is no {channel}");
            self.tap(Key::Tab);
        }
        self
    }

    #[track_caller]
    fn say(&mut self, text: &str) -> &mut Self {
        self.compose().post(PrivateEdit { id: "chat.text".to_owned(), text: text.to_owned() });
        self.work("chat.text", Action::Submit);
        self
    }

    /// The name's button on the line that says this.
    #[track_caller]
    fn name_on(&mut self, line: &str) -> String {
        fn find(node: &Node, line: &str) -> Option<String> {
            match &node.children[..] {
                [name, text] if text.text == line => Some(name.id.clone()),
                children => children.iter().find_map(|child| find(child, line)),
            }
        }
        self.compose().screens().iter().find_map(|screen| find(&screen.root, line)).unwrap()
    }

    /// Whether this line has ever come.
    fn has_heard(&mut self, line: &str) -> bool {
        let seen = self.compose().text().contains(line);
        self.escape();
        seen
    }
}
