//! The ways in: a new account, a password and its TOTP code, a token, and a reset code.

use super::{
    Services,
    change::{self, Amendment, Change},
    discord,
    errand::{self, Next, Outcome},
    records::{Banned, ByToken, DiscordUser, Invite, Member, Totp, Warrant},
    throttle::Meter,
    visit::{Place, needs_invite},
};
use crate::{
    content::Rules,
    link::{DISCORD_LABEL, Grant, NewPassword, TOKEN_LABEL, Wish},
    name::Name,
    refusal::Refusal,
};
use keel_contracts::{
    prelude::*,
    topics::{
        net::Peer,
        secret::{Entrust, Product, Secret, Work},
    },
};

/// One that may end in a failure names the origin to count it against, since the client may be gone by then.
#[derive(Serialize, Deserialize)]
pub enum Chore {
    Register(String),
    Verify { origin: String, key: String, warrant: Option<Warrant> },
    FindToken { origin: String, refresh: Option<Secret> },
    CheckReset { origin: String, name: String, password: NewPassword },
    Redeem { warrant: Warrant, digest: String },
    MintToken(Warrant),
}

fn work(peer: Peer, work: Work, chore: Chore) -> Outcome {
    Ok(Next::Work(work, errand::Chore::Entry(peer, chore)))
}

impl Services {
    pub(super) fn serve_stranger(&mut self, peer: Peer, place: Place, wish: &Wish, ctx: &mut Ctx) -> Outcome {
        let visit = self.visit(peer)?;
        let (origin, confided) = (visit.session.origin.clone(), |handle: &_| Secret::Confided(peer, *handle));
        visit.refresh.take_if(|_| !matches!(place, Place::Naming(_)));
        if *wish == Wish::StartOver {
            visit.place = Place::Out;
            return Ok(Next::Grant(Grant::Onward));
        }
        // Nobody can guess a token, so a neighbour's wrong passwords do not hold one up.
        if !matches!(wish, Wish::Resume(..)) {
            self.throttle.check(&Meter::Failures(origin.clone()), ctx)?;
        }
        match (place, wish) {
            (Place::Out, Wish::Register { name, password, invite }) => {
                let name = self.vet_newcomer(peer, name, invite, ctx)?;
                work(peer, errand::hash(peer, *password, ctx), Chore::Register(name))
            }
            (Place::Out, Wish::SignIn { name, password }) => {
                let key = Name::vet(name).map(|name| name.key()).unwrap_or_default();
                self.throttle.guess(&origin, &key, ctx)?;
                let (warrant, member) = Member::named(name, ctx)?.unzip();
                let verify = Work::Verify(confided(password), member.and_then(|member| member.password));
                work(peer, verify, Chore::Verify { origin, key, warrant })
            }
            (Place::Out, Wish::Resume(token, refresh)) => {
                let chore = Chore::FindToken { origin, refresh: refresh.as_ref().map(confided) };
                work(peer, Work::Digest(confided(token)), chore)
            }
            (Place::Out, Wish::Redeem { name, code, password }) => {
                let chore = Chore::CheckReset { origin, name: name.clone(), password: *password };
                work(peer, Work::Digest(confided(code)), chore)
            }
            (Place::Out, Wish::Discord(code)) => discord::exchange(confided(code), ctx),
            (Place::Naming(user), Wish::Name { name, invite }) => {
                let name = self.vet_newcomer(peer, name, invite, ctx)?;
                self.create(peer, name, None, Some(user), ctx)
            }
            (Place::Challenged(warrant), Wish::Code(code)) => {
                let totp = warrant.member(ctx).and_then(|member| member.totp.ok_or(Refusal::Lapsed));
                let Ok(totp) = totp else {
                    self.visit(peer)?.place = Place::Out;
                    return Err(Refusal::Lapsed);
                };
                let step = self.check_code(warrant, &totp, code, ctx)?;
                Ok(Next::Commit(Change::Amend(warrant, Amendment::SpendStep(step))))
            }
            _ => Err(Refusal::OutOfTurn),
        }
    }

    pub(super) fn resume_entry(&mut self, peer: Peer, chore: Chore, product: Product, ctx: &mut Ctx) -> Outcome {
        let rules = ctx.content::<Rules>();
        match (chore, product) {
            (Chore::Register(name), Product::Text(hash)) => self.create(peer, name, Some(hash), None, ctx),
            (Chore::Verify { origin, key, warrant: Some(warrant) }, Product::Matches(true)) => {
                self.throttle.acquit(&origin, &key, ctx);
                self.challenge(peer, warrant, ctx)
            }
            (Chore::Verify { origin, .. }, _) => Err(self.blame(origin, Refusal::WrongNameOrPassword, ctx)),
            (Chore::FindToken { origin, refresh }, Product::Text(digest)) => {
                let now_seconds = ctx.unix_seconds();
                let holder = Member::by::<ByToken>(&digest, ctx)?.filter(|(_, member)| {
                    member.tokens.iter().any(|token| token.honours(&digest, rules.token_seconds, now_seconds))
                });
                let (warrant, member) = holder.ok_or_else(|| self.blame(origin, Refusal::Lapsed, ctx))?;
                if member.tokens.iter().any(|token| token.digest == digest && token.needs_discord) {
                    return discord::renew(warrant, digest, refresh.ok_or(Refusal::Lapsed)?, ctx);
                }
                self.admit(peer, warrant, Some(digest), ctx)
            }
            (Chore::CheckReset { origin, name, password }, Product::Text(digest)) => {
                let now_seconds = ctx.unix_seconds();
                let holder = Member::named(&name, ctx)?.filter(|(_, member)| {
                    member.reset.as_ref().is_some_and(|reset| reset.honours(&digest, rules.reset_seconds, now_seconds))
                });
                let (warrant, _) = holder.ok_or_else(|| self.blame(origin, Refusal::WrongResetCode, ctx))?;
                work(peer, errand::hash(peer, password, ctx), Chore::Redeem { warrant, digest })
            }
            (Chore::Redeem { warrant, digest }, Product::Text(password)) => {
                Ok(Next::Commit(Change::Amend(warrant, Amendment::Redeem { digest, password })))
            }
            (Chore::MintToken(warrant), Product::Minted { token, digest }) => {
                let refresh = self.visit(peer)?.refresh.take();
                Ok(Next::Commit(Change::Amend(warrant, Amendment::AddToken { digest, token, refresh })))
            }
            _ => Err(Refusal::OutOfTurn),
        }
    }

    /// What follows a player's change, once it is durable.
    pub(super) fn saved(&mut self, peer: Peer, warrant: Warrant, change: Change, ctx: &mut Ctx) -> Outcome {
        let Change::Amend(_, amendment) = change else {
            log::info!("made account {}", warrant.owner.0);
            return self.enter(peer, warrant, ctx);
        };
        match amendment {
            Amendment::Redeem { .. } => self.challenge(peer, warrant, ctx),
            Amendment::SpendStep(_) => self.enter(peer, warrant, ctx),
            Amendment::AddToken { digest, token, refresh } => {
                let admitted = self.admit(peer, warrant, Some(digest), ctx)?;
                refresh
                    .into_iter()
                    .for_each(|secret| ctx.send(Entrust { peer, label: DISCORD_LABEL.to_owned(), secret }));
                ctx.send(Entrust { peer, label: TOKEN_LABEL.to_owned(), secret: token });
                Ok(admitted)
            }
            amendment => self.amended(peer, amendment),
        }
    }

    /// The invite code comes first, so that nobody without it learns which names are taken.
    pub(super) fn vet_newcomer(
        &mut self,
        peer: Peer,
        name: &str,
        invite: &str,
        ctx: &mut Ctx,
    ) -> Result<String, Refusal> {
        let session = self.visit(peer)?.session.clone();
        if needs_invite(session.is_local, ctx) && !Invite::current(ctx)?.ok_or(Refusal::Unavailable)?.admits(invite) {
            return Err(self.blame(session.origin, Refusal::WrongInvite, ctx));
        }
        Ok(change::vacant(name, ctx)?.as_str().to_owned())
    }

    pub(super) fn create(
        &mut self,
        peer: Peer,
        name: String,
        password: Option<String>,
        discord: Option<DiscordUser>,
        ctx: &mut Ctx,
    ) -> Outcome {
        let session = self.visit(peer)?.session.clone();
        if !session.is_local {
            self.throttle.spend(Meter::Accounts(session.origin), ctx)?;
        }
        Ok(Next::Commit(Change::Create { name, password, discord }))
    }

    /// The step of a code that is right and unspent. One step either side of now is allowed for.
    pub(super) fn check_code(
        &mut self,
        warrant: Warrant,
        totp: &Totp,
        code: &str,
        ctx: &mut Ctx,
    ) -> Result<u64, Refusal> {
        let meter = Meter::Codes(warrant.owner);
        self.throttle.check(&meter, ctx)?;
        let secret = totp_rs::Secret::try_from_base32(&totp.key).ok();
        let generator = secret.and_then(|secret| totp_rs::Builder::new().with_secret(secret).with_skew(1).build().ok());
        let step = generator.and_then(|generator| generator.check(&code.replace(' ', ""), ctx.unix_seconds()));
        step.filter(|step| *step > totp.spent_step).ok_or_else(|| {
            self.throttle.count(meter, ctx);
            Refusal::WrongCode
        })
    }

    fn challenge(&mut self, peer: Peer, warrant: Warrant, ctx: &mut Ctx) -> Outcome {
        if warrant.member(ctx)?.totp.is_none() {
            return self.enter(peer, warrant, ctx);
        }
        self.visit(peer)?.place = Place::Challenged(warrant);
        Ok(Next::Grant(Grant::Onward))
    }

    /// The client has shown who it is.
    pub(super) fn enter(&mut self, peer: Peer, warrant: Warrant, ctx: &mut Ctx) -> Outcome {
        if self.visit(peer)?.stays {
            work(peer, Work::Mint, Chore::MintToken(warrant))
        } else {
            self.admit(peer, warrant, None, ctx)
        }
    }

    pub(super) fn admit(&mut self, peer: Peer, warrant: Warrant, token: Option<String>, ctx: &mut Ctx) -> Outcome {
        let name = warrant.member(ctx)?.name;
        Banned::check(warrant.owner, ctx)?;
        let visit = self.visit(peer)?;
        log::info!("account {} signed in from {}", warrant.owner.0, visit.session.origin);
        (visit.place, visit.token) = (Place::Admitted(warrant, name), token);
        for (other, visit) in self.visits.iter_mut().filter(|(other, _)| **other != peer) {
            if matches!(visit.place, Place::Admitted(held, _) if held.owner == warrant.owner) {
                visit.dismiss(*other, "This account has signed in on another device.", ctx);
            }
        }
        Ok(Next::Grant(Grant::Onward))
    }
}
