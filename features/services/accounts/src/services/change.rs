//! Changes to the records. Each is checked against them anew whenever another server gets in first.

use super::{erasure, records::*};
use crate::{content::Rules, name::Name, refusal::Refusal};
use keel_contracts::{
    prelude::*,
    topics::{
        secret::Secret,
        store::{Owner, Proposal},
    },
};
use online_contracts::{Account, ban::Ban};

#[derive(Serialize, Deserialize)]
pub enum Change {
    Create { name: String, password: Option<String>, discord: Option<DiscordUser> },
    Amend(Warrant, Amendment),
    Invite { invite: Invite, replaces: bool },
    Ban(Owner, Option<Ban>),
    Erase(Account),
}

#[derive(Serialize, Deserialize)]
pub enum Amendment {
    AddToken {
        digest: String,
        token: Secret,
        /// Discord's refresh token, if that was the way in.
        refresh: Option<Secret>,
    },
    DropToken(String),
    /// It revokes.
    Password(String, Survivor),
    /// It revokes.
    SignOutOthers(Survivor),
    Revoke,
    /// It revokes, and takes the password away.
    Reset {
        digest: String,
        code: Secret,
    },
    Redeem {
        digest: String,
        password: String,
    },
    StartTotp(Totp),
    SpendStep(u64),
    EndTotp,
    Link(DiscordUser),
    /// The tokens that came of Discord end with it, but for this one, which is the asker's.
    Unlink(Option<String>),
}

/// The session that asked for a revocation, which it does not end.
#[derive(Serialize, Deserialize)]
pub struct Survivor {
    /// As [`Member::spared`].
    pub session: (u64, u64),
    pub token: Option<String>,
}

impl Change {
    /// Its proposal, and a warrant for its account as that will be.
    pub fn propose(&self, ctx: &mut Ctx) -> Result<(Proposal, Option<Warrant>), Refusal> {
        let mut proposal = Proposal::default();
        let (owner, member) = match self {
            Self::Invite { invite, replaces } => {
                let kept = Invite::current(ctx)?.filter(|_| !replaces);
                proposal.save(ctx, ONLY, kept.as_ref().unwrap_or(invite))?;
                return Ok((proposal, None));
            }
            Self::Ban(owner, ban) => {
                match ban {
                    Some(ban) => proposal.save(ctx, &Member::key(*owner), &Banned(*ban))?,
                    None => proposal.erase::<Banned>(ctx, &Member::key(*owner))?,
                }
                return Ok((proposal, None));
            }
            Self::Erase(account) => {
                return erasure::propose(account.owner, &mut proposal, ctx).map(|()| (proposal, None));
            }
            Self::Create { name, password, discord } => {
                let key = vacant(name, ctx)?.key();
                let last = ctx.load::<Counter>(ONLY)?.unwrap_or_default();
                let owner = Owner(last.0.checked_add(1).ok_or(Refusal::Unavailable)?);
                let mut member = Member { name: name.clone(), password: password.clone(), ..Member::default() };
                proposal.save(ctx, ONLY, &Counter(owner.0))?;
                proposal.save(ctx, &key, &ByName(owner))?;
                if let Some(user) = discord {
                    link(owner, &mut member, user, &mut proposal, ctx)?;
                }
                (owner, member)
            }
            Self::Amend(warrant, amendment) => {
                let mut member = warrant.member(ctx)?;
                let tokens = member.tokens.clone();
                amendment.apply(warrant.owner, &mut member, &mut proposal, ctx)?;
                for gone in tokens.iter().filter(|old| member.tokens.iter().all(|kept| kept.digest != old.digest)) {
                    proposal.erase::<ByToken>(ctx, &gone.digest)?;
                }
                (warrant.owner, member)
            }
        };
        proposal.save(ctx, &Member::key(owner), &member)?;
        Ok((proposal, Some(Warrant { owner, epoch: member.epoch })))
    }
}

/// A name that a new account may have.
pub fn vacant(typed: &str, ctx: &mut Ctx) -> Result<Name, Refusal> {
    let name = Name::vet(typed)?;
    if ctx.load::<ByName>(&name.key())?.is_some() { Err(Refusal::NameTaken) } else { Ok(name) }
}

impl Amendment {
    fn apply(&self, owner: Owner, member: &mut Member, proposal: &mut Proposal, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (rules, now_seconds) = (ctx.content::<Rules>(), ctx.unix_seconds());
        let voucher =
            |digest: &String| Voucher { digest: digest.clone(), issued_seconds: now_seconds, needs_discord: false };
        match self {
            Self::AddToken { digest, refresh, .. } => {
                member.tokens.push(Voucher { needs_discord: refresh.is_some(), ..voucher(digest) });
                member.tokens.drain(..member.tokens.len().saturating_sub(rules.devices));
                proposal.save(ctx, digest, &ByToken(owner))?;
            }
            Self::DropToken(digest) => member.tokens.retain(|token| token.digest != *digest),
            Self::Password(hash, survivor) => {
                revoke(member, Some(survivor));
                (member.password, member.reset) = (Some(hash.clone()), None);
            }
            Self::SignOutOthers(survivor) => revoke(member, Some(survivor)),
            Self::Revoke => revoke(member, None),
            Self::Reset { digest, .. } => {
                revoke(member, None);
                (member.password, member.reset) = (None, Some(voucher(digest)));
            }
            Self::Redeem { digest, password } => {
                member.reset.take_if(|reset| reset.digest == *digest).ok_or(Refusal::WrongResetCode)?;
                revoke(member, None);
                member.password = Some(password.clone());
            }
            Self::StartTotp(totp) => member.totp = Some(totp.clone()),
            Self::SpendStep(step) => {
                member.totp.as_mut().filter(|totp| totp.spent_step < *step).ok_or(Refusal::WrongCode)?.spent_step =
                    *step;
            }
            Self::EndTotp => member.totp = None,
            Self::Link(user) => link(owner, member, user, proposal, ctx)?,
            Self::Unlink(_) if member.password.is_none() => return Err(Refusal::NeedsPassword),
            Self::Unlink(own) => {
                member.tokens.retain(|token| !token.needs_discord || Some(&token.digest) == own.as_ref());
                member.tokens.iter_mut().for_each(|token| token.needs_discord = false);
                let user = member.discord.take().ok_or(Refusal::OutOfTurn)?;
                proposal.erase::<ByDiscord>(ctx, &user.id.to_string())?;
            }
        }
        Ok(())
    }
}

fn revoke(member: &mut Member, survivor: Option<&Survivor>) {
    let kept = survivor.and_then(|survivor| survivor.token.as_ref());
    member.tokens.retain(|token| Some(&token.digest) == kept);
    (member.epoch, member.spared) = (member.epoch.wrapping_add(1), survivor.map(|survivor| survivor.session));
}

fn link(
    owner: Owner,
    member: &mut Member,
    user: &DiscordUser,
    proposal: &mut Proposal,
    ctx: &mut Ctx,
) -> Result<(), Refusal> {
    let key = user.id.to_string();
    if ctx.load::<ByDiscord>(&key)?.is_some_and(|holder| holder.0 != owner) {
        return Err(Refusal::DiscordTaken);
    }
    if member.discord.replace(user.clone()).is_some_and(|linked| linked.id != user.id) {
        return Err(Refusal::AlreadyLinked);
    }
    Ok(proposal.save(ctx, &key, &ByDiscord(owner))?)
}
