//! The client half. Its page follows from the connection and from what the server last said.

mod action;
mod memory;
mod page;

use crate::{
    content::Cues,
    link::{Aside, Ask, DISCORD_LABEL, Door, Grant, Profile, Step, TOKEN_LABEL, Wish, Word},
    refusal::Refusal,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Ticket,
        client::{Authorized, Confide, Connection, Disconnect, Forget, Recall, Recalled, Status},
        ui::SecretHandle,
    },
};
use memory::Memory;
use online_contracts::{OpenServers, Standing};
use page::Fields;
pub use page::Page;
use stock_contracts::Menu;

/// How the player asked to reach a server.
#[derive(Clone, Serialize, Deserialize)]
pub enum Way {
    Join(String),
    Host { is_public: bool },
}

/// What the client waits for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Pending {
    /// With the token, once that is found and Discord's is being looked for.
    Keyring(Ticket, Option<SecretHandle>),
    Resume,
    Browser(Ticket),
    Answer,
    LogOut,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Client {
    pub page: Option<Page>,
    /// The page that the player turned to, where there is a choice.
    chosen: Option<Page>,
    pub connection: Connection,
    /// It is not known if the game was started with `--connect` and has yet to be let in.
    pub way: Option<Way>,
    pub door: Option<Door>,
    pub aside: Aside,
    pub pending: Option<Pending>,
    pub has_keyring: bool,
    pub fields: Fields,
    /// How many two-step codes have been refused.
    #[serde(default)]
    pub wrong_codes: u32,
    /// The last thing that was done or refused.
    pub notice: Option<Result<String, String>>,
    pub memory: Memory,
}

impl Client {
    pub fn load(&mut self, ctx: &mut Ctx) {
        self.memory = Memory::load(ctx);
        self.settle(ctx);
    }

    pub fn profile(&self) -> Option<&Profile> {
        if let Some(Door { step: Step::In(profile), .. }) = &self.door { Some(profile) } else { None }
    }

    /// Whether the server would ignore another request.
    pub fn is_asking(&self) -> bool {
        matches!(self.pending, Some(Pending::Resume | Pending::Answer | Pending::LogOut))
    }

    pub fn browse(&mut self, _: &OpenServers, ctx: &mut Ctx) {
        if !self.connection.is_online() {
            self.turn(Some(Page::Servers), ctx);
        }
    }

    pub fn follow(&mut self, connection: Option<&Connection>, ctx: &mut Ctx) {
        let connection = connection.cloned().unwrap_or_default();
        if connection == self.connection {
            return;
        }
        self.connection = connection.clone();
        if let Status::Joined { name, .. } = &connection.status {
            if !self.is_hosting() {
                self.way = Some(Way::Join(connection.address.clone()));
                self.memory.change(ctx, |memory| memory.visit(&connection.address, name));
            }
            let user = self.memory.user(self.remembered_address().as_deref()).cloned();
            self.fields.name = user.unwrap_or_default();
        } else {
            (self.door, self.aside, self.pending, self.notice) = Default::default();
        }
        match connection.status {
            Status::Failed(_) => ctx.send(ctx.content::<Cues>().refused.clone()),
            Status::Lost(_) => ctx.send(ctx.content::<Cues>().lost.clone()),
            Status::Connecting => self.chosen = None,
            Status::Local => self.way = None,
            Status::Joined { .. } => {}
        }
        self.settle(ctx);
    }

    pub fn hear(&mut self, Word { door, answer }: &Word, ctx: &mut Ctx) {
        let connection = ctx.get::<Connection>();
        self.follow(connection.as_ref(), ctx);
        if !matches!(self.connection.status, Status::Joined { .. }) {
            return;
        }
        let before = self.door.replace(door.clone()).map(|door| door.step);
        match (&before, &door.step) {
            (None, _) => self.recall(TOKEN_LABEL, None, ctx),
            (Some(Step::Out), Step::Naming(name)) => self.fields.name.clone_from(name),
            (Some(Step::In(_)), _) => {}
            (_, Step::In(profile)) => {
                let (address, name) = (self.remembered_address(), profile.account.name.clone());
                self.memory.change(ctx, |memory| _ = memory.user(address.as_deref()).map(|user| *user = name));
                (self.chosen, self.notice, self.fields.invite) = Default::default();
                ctx.send(ctx.content::<Cues>().granted.clone());
            }
            _ => {}
        }
        if let Some(answer) = answer {
            self.take_answer(*answer, ctx);
        }
        self.settle(ctx);
    }

    fn take_answer(&mut self, answer: Result<Grant, Refusal>, ctx: &mut Ctx) {
        let news = match (self.pending.take(), answer) {
            (Some(Pending::LogOut), _) => return self.leave(None, ctx),
            (_, Ok(Grant::Onward | Grant::LoggedOut)) => return,
            (pending, Err(refusal)) => {
                if pending == Some(Pending::Resume) && refusal == Refusal::Lapsed {
                    forget_token(ctx);
                }
                self.wrong_codes += u32::from(!std::mem::take(&mut self.fields.code).is_empty());
                return self.refuse(refusal.to_string(), ctx);
            }
            (_, Ok(Grant::PasswordChanged)) => "Your password is changed. Other devices are signed out.",
            (_, Ok(Grant::TotpOn)) => "Two-step sign-in is on.",
            (_, Ok(Grant::TotpOff)) => "Two-step sign-in is off.",
            (_, Ok(Grant::Linked)) => "Discord is linked.",
            (_, Ok(Grant::Unlinked)) => "Discord is unlinked.",
            (_, Ok(Grant::OthersSignedOut)) => "Other devices are signed out.",
        };
        self.chosen = self.chosen.map(|_| Page::Account);
        self.notice = Some(Ok(news.to_owned()));
        ctx.send(ctx.content::<Cues>().granted.clone());
    }

    pub fn overhear(&mut self, aside: &Aside, ctx: &mut Ctx) {
        self.aside = aside.clone();
        self.settle(ctx);
    }

    fn recall(&mut self, label: &str, token: Option<SecretHandle>, ctx: &mut Ctx) {
        let ticket = Ticket(ctx.rng().u64());
        self.pending = Some(Pending::Keyring(ticket, token));
        ctx.send(Recall { ticket, label: label.to_owned() });
    }

    pub fn recalled(&mut self, &Recalled { ticket, secret, has_keyring }: &Recalled, ctx: &mut Ctx) {
        let is_awaited = |pending: &mut Pending| matches!(pending, Pending::Keyring(awaited, _) if *awaited == ticket);
        let Some(Pending::Keyring(_, token)) = self.pending.take_if(is_awaited) else { return };
        self.has_keyring = has_keyring;
        if let Some(token) = token {
            secret.into_iter().chain([token]).for_each(|secret| ctx.send(Confide(secret)));
            self.ask(Wish::Resume(token, secret), ctx);
        } else if secret.is_some() {
            self.recall(DISCORD_LABEL, secret, ctx);
        }
        self.settle(ctx);
    }

    pub fn authorized(&mut self, authorized: &Authorized, ctx: &mut Ctx) {
        if self.pending.take_if(|pending| *pending == Pending::Browser(authorized.ticket)).is_some() {
            match &authorized.code {
                Ok(code) => {
                    ctx.send(Confide(*code));
                    self.ask(Wish::Discord(*code), ctx);
                }
                Err(why) => self.refuse(why.clone(), ctx),
            }
        }
    }

    fn ask(&mut self, wish: Wish, ctx: &mut Ctx) {
        self.notice = None;
        self.pending = Some(match wish {
            Wish::Resume(..) => Pending::Resume,
            Wish::LogOut => Pending::LogOut,
            _ => Pending::Answer,
        });
        ctx.send(Ask { wish, stays: self.memory.stays && self.has_keyring });
    }

    fn refuse(&mut self, why: String, ctx: &mut Ctx) {
        self.notice = Some(Err(why));
        ctx.send(ctx.content::<Cues>().refused.clone());
    }

    /// Goes back to playing alone, on this page or on none.
    fn leave(&mut self, page: Option<Page>, ctx: &mut Ctx) {
        (self.chosen, self.pending) = (page, Some(Pending::LogOut));
        ctx.send(Disconnect);
    }

    fn turn(&mut self, page: Option<Page>, ctx: &mut Ctx) {
        (self.chosen, self.notice) = (page, None);
        self.settle(ctx);
    }

    fn is_hosting(&self) -> bool {
        matches!(self.way, Some(Way::Host { .. }))
    }

    /// A hosted server has none, since its port may change.
    fn remembered_address(&self) -> Option<String> {
        (!self.is_hosting()).then(|| self.connection.address.clone())
    }

    fn due_page(&self) -> Option<Page> {
        let chosen = |among: &[Page]| self.chosen.filter(|page| among.contains(page));
        let step = match (&self.connection.status, &self.door, self.pending) {
            (Status::Local, ..) => return chosen(&[Page::Servers]),
            (Status::Failed(_), ..) => return Some(Page::Failed),
            (Status::Lost(_), ..) => return Some(Page::Lost),
            (.., Some(Pending::LogOut)) => return Some(Page::Leaving),
            (_, Some(Door { step, .. }), _) => step,
            _ => return Some(Page::Connecting),
        };
        Some(match step {
            Step::Out if matches!(self.pending, Some(Pending::Keyring(..) | Pending::Resume)) => Page::Connecting,
            Step::Out => chosen(&[Page::Register, Page::Redeem]).unwrap_or(Page::SignIn),
            Step::Challenged => Page::Challenge,
            Step::Naming(_) => Page::Naming,
            Step::Waiting(hold) => Page::Waiting(*hold),
            Step::In(_) => match chosen(&[Page::Account, Page::Password, Page::BeginTotp, Page::EndTotp])? {
                Page::BeginTotp if self.aside.totp_key.is_some() => Page::ConfirmTotp,
                page => page,
            },
        })
    }

    /// Turns to the page that is due, and tells the game.
    fn settle(&mut self, ctx: &mut Ctx) {
        let page = self.due_page();
        if std::mem::replace(&mut self.page, page) != page {
            self.fields.turn_to(page);
        }
        ctx.set(&match self.profile().filter(|_| page != Some(Page::Leaving)) {
            Some(profile) => Standing::SignedIn(profile.account.clone()),
            None if page.is_some() => Standing::AtTheDoor,
            None => Standing::Offline,
        });
        ctx.claim_or_release(page.is_some().then_some(Menu));
    }
}

fn forget_token(ctx: &mut Ctx) {
    [TOKEN_LABEL, DISCORD_LABEL].into_iter().for_each(|label| ctx.send(Forget { label: label.to_owned() }));
}
