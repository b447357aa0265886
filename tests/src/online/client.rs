//! A player's game, with a network, a keyring in memory and a browser that the test works.

use super::{get, until};
use crate::campaign::{Campaign, Voyage};
use keel_contracts::topics::{
    client::Status,
    ui::{Action, SecretHandle},
};
use keel_net::{ClientOptions, Keyring, NoKeyring};
use online_contracts::{Account, Standing};
use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

/// What [`Client::register`] and [`Client::sign_in`] type.
pub const PASSWORD: &str = "correct horse battery";

/// Entries by `LABEL@ADDRESS`. With no map, there is no keyring.
pub struct MemoryKeyring(pub Mutex<Option<BTreeMap<String, String>>>);

impl MemoryKeyring {
    pub fn entries(&self) -> BTreeMap<String, String> {
        self.0.lock().unwrap().clone().unwrap_or_default()
    }

    /// From now on, this computer has no keyring.
    pub fn remove(&self) {
        *self.0.lock().unwrap() = None;
    }
}

impl Keyring for MemoryKeyring {
    fn read(&self, name: &str) -> Result<Option<String>, NoKeyring> {
        Ok(self.0.lock().unwrap().as_ref().ok_or(NoKeyring)?.get(name).cloned())
    }

    fn write(&self, name: &str, secret: Option<&str>) -> Result<(), NoKeyring> {
        let mut keyring = self.0.lock().unwrap();
        let entries = keyring.as_mut().ok_or(NoKeyring)?;
        entries.remove(name);
        entries.extend(secret.map(|secret| (name.to_owned(), secret.to_owned())));
        Ok(())
    }
}

/// A page that the game has opened in the browser.
pub struct Link(pub String);

impl Link {
    /// One of its query's values.
    #[track_caller]
    pub fn query(&self, name: &str) -> String {
        let query = self.0.split_once('?').unwrap_or_default().1;
        let found = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name);
        found.unwrap_or_else(|| panic!("{} has no {name}", self.0)).1.into_owned()
    }

    /// Goes straight to its `redirect_uri` with its `state`, and with an answer such as `code=abc`.
    #[track_caller]
    pub fn come_back(&self, answer: &str) -> (u16, String) {
        get(&format!("{}?{answer}&state={}", self.query("redirect_uri"), self.query("state")))
    }
}

type Texts = Arc<Mutex<Vec<String>>>;

pub struct Client {
    game: Campaign,
    /// It outlasts a relaunch.
    pub keyring: Arc<MemoryKeyring>,
    /// A handle is an index.
    typed: Texts,
    opened: Texts,
    address: Option<String>,
}

impl Deref for Client {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.game
    }
}

impl DerefMut for Client {
    fn deref_mut(&mut self) -> &mut Campaign {
        &mut self.game
    }
}

impl Client {
    /// Runs as far as the title screen. It can host a game, in `hosted` in its bench.
    #[track_caller]
    pub fn launch(voyage: Voyage) -> Self {
        Self::launch_with(voyage, Arc::new(MemoryKeyring(Mutex::new(Some(BTreeMap::new())))))
    }

    #[track_caller]
    fn launch_with(voyage: Voyage, keyring: Arc<MemoryKeyring>) -> Self {
        static SEEDS: AtomicU64 = AtomicU64::new(1);
        let (typed, opened): (Texts, Texts) = Default::default();
        let (fields, browser, folders) = (typed.clone(), opened.clone(), voyage.bench.folders());
        let network = keel_net::Client::new(ClientOptions {
            pins: Some(voyage.bench.path("known-servers.ron")),
            typed: Box::new(move |handle| fields.lock().unwrap().get(handle.0 as usize).cloned()),
            keyring: Some(keyring.clone()),
            browser: Arc::new(move |url| {
                browser.lock().unwrap().push(url.to_owned());
                Ok(())
            }),
            hosting: Some(keel_net::Hosting {
                program: folders.child_program,
                folder: Some(voyage.bench.path("hosted")),
                mods: folders.mods,
                mod_choices: folders.mod_choices,
            }),
        });
        let game = voyage.seed(SEEDS.fetch_add(1, Ordering::Relaxed)).launch_on(Some(Box::new(network)));
        Self { game, keyring, typed, opened, address: None }
    }

    /// Quits and starts again, with the same saves, pins and keyring. It joins the server that it last
    /// [connected](Self::connect) to, if any.
    #[track_caller]
    pub fn relaunch(self) -> Self {
        let mut client = Self::launch_with(self.game.quit(), self.keyring);
        self.address.iter().for_each(|address| _ = client.connect(address).joined());
        client
    }

    /// As `--connect` does. It waits until the server has let it in or has not.
    #[track_caller]
    pub fn connect(&mut self, address: &str) -> &mut Self {
        self.address = Some(address.to_owned());
        self.host.connect(address);
        self.step();
        self.wait("the server answers", |client| client.status() != Status::Connecting)
    }

    pub fn status(&self) -> Status {
        self.host.connection().status
    }

    /// Fails unless it is on a server.
    #[track_caller]
    pub fn joined(&mut self) -> &mut Self {
        assert!(matches!(self.status(), Status::Joined { .. }), "{}", self.report());
        self
    }

    /// Waits until it has been refused or dropped, and says why.
    #[track_caller]
    pub fn dropped(&mut self) -> String {
        let why = |client: &Self| {
            if let Status::Failed(why) | Status::Lost(why) = client.status() { Some(why) } else { None }
        };
        why(self.wait("it is dropped", |client| why(client).is_some())).unwrap()
    }

    /// [`until`], for this client alone.
    #[track_caller]
    pub fn wait(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        until(&mut [&mut *self], what, |[client]| is_so(client));
        self
    }

    /// Waits until some text is on screen.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.wait(&format!("{text:?} is on screen"), |client| client.text().contains(text))
    }

    /// Waits until a widget is in reach.
    #[track_caller]
    pub fn sees_widget(&mut self, id: &str) -> &mut Self {
        self.wait(&format!("{id:?} is in reach"), |client| client.widget(id).is_some())
    }

    #[track_caller]
    pub fn fill(&mut self, id: &str, text: &str) -> &mut Self {
        self.work(id, Action::Edit(text.to_owned()));
        self
    }

    #[track_caller]
    pub fn fill_secret(&mut self, id: &str, text: &str) -> &mut Self {
        let mut typed = self.typed.lock().unwrap();
        let handle = SecretHandle(typed.len() as u64);
        typed.push(text.to_owned());
        drop(typed);
        self.work(id, Action::Secret((!text.is_empty()).then_some(handle)));
        self
    }

    /// Makes an account with [`PASSWORD`], from the sign-in screen, and waits until it is signed in.
    #[track_caller]
    pub fn register(&mut self, name: &str) -> &mut Self {
        self.click("accounts.new");
        self.fill("accounts.name", name).fill_secret("accounts.again", PASSWORD).submit_password()
    }

    /// Signs in with [`PASSWORD`], and waits until it has.
    #[track_caller]
    pub fn sign_in(&mut self, name: &str) -> &mut Self {
        self.fill("accounts.name", name).submit_password()
    }

    #[track_caller]
    fn submit_password(&mut self) -> &mut Self {
        self.fill_secret("accounts.password", PASSWORD).click("accounts.submit");
        self.wait("it is signed in", |client| client.account().is_some())
    }

    /// The one that it is signed in to.
    pub fn account(&self) -> Option<Account> {
        if let Some(Standing::SignedIn(account)) = self.host.view().get() { Some(account) } else { None }
    }

    /// Waits until the game opens a page in the browser.
    #[track_caller]
    pub fn link(&mut self) -> Link {
        self.wait("the browser opens", |client| !client.opened.lock().unwrap().is_empty());
        Link(self.opened.lock().unwrap().remove(0))
    }

    /// For a failure's message.
    pub fn report(&mut self) -> String {
        format!("A client is {:?}. Its toasts are {:?}, and it shows:\n{}", self.status(), self.toasts(), self.text())
    }
}
