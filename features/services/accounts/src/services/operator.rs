//! The commands of `keel admin`.

use super::{
    Services,
    change::{Amendment, Change},
    errand::{self, Asker, Next, Outcome},
    records::{Banned, Invite, Member, Warrant},
    visit::needs_invite,
};
use crate::{content::Rules, refusal::Refusal};
use keel_contracts::{
    prelude::*,
    topics::{
        secret::{Part, Product, Work},
        server::{Command, Commands, Order},
        store::Owner,
    },
};
use online_contracts::Account;

#[derive(Clone, Copy)]
enum Verb {
    List,
    Invite,
    RenewInvite,
    Reset,
    Revoke,
    EndTotp,
    Erase,
}

const ACCOUNT: &[&str] = &["ACCOUNT"];
const CONFIRMATION: &str = "forever";
const VERBS: [(Verb, &str, &[&str], &str); 7] = [
    (Verb::List, "accounts", &[], "Lists the accounts"),
    (Verb::Invite, "invite", &[], "Shows the code that a new account needs"),
    (Verb::RenewInvite, "renew-invite", &[], "Replaces the invite code"),
    (Verb::Reset, "reset-password", ACCOUNT, "Signs an account out, and gives a code to set a new password with"),
    (Verb::Revoke, "revoke", ACCOUNT, "Signs an account out on every device"),
    (Verb::EndTotp, "disable-totp", ACCOUNT, "Stops asking an account for an authenticator's code"),
    (Verb::Erase, "delete-account", &["ACCOUNT", CONFIRMATION], "Deletes an account and all that it has, for good"),
];

#[derive(Serialize, Deserialize)]
pub enum Chore {
    Invite { replaces: bool },
    Reset(Warrant),
}

impl Chore {
    fn start(self) -> Next {
        let work = if matches!(self, Self::Reset(_)) { Work::Mint } else { Work::Random };
        Next::Work(work, errand::Chore::Operator(self))
    }

    pub fn resume(self, product: Product) -> Outcome {
        Ok(Next::Commit(match (self, product) {
            (Self::Invite { replaces }, Product::Text(random)) => {
                Change::Invite { invite: Invite::from_random(&random), replaces }
            }
            (Self::Reset(warrant), Product::Minted { token, digest }) => {
                Change::Amend(warrant, Amendment::Reset { digest, code: token })
            }
            _ => return Err(Refusal::OutOfTurn),
        }))
    }
}

pub fn commands() -> Commands {
    Commands(VERBS.map(|(_, name, arguments, about)| Command::new(name, arguments, about)).into())
}

fn say(text: String) -> Next {
    Next::Report(vec![Part::Text(text)])
}

fn show_invite(ctx: &mut Ctx) -> Outcome {
    Ok(Invite::current(ctx)?.map_or_else(|| Chore::Invite { replaces: false }.start(), |invite| say(invite.0)))
}

pub fn saved(change: Change, ctx: &mut Ctx) -> Outcome {
    let (warrant, amendment) = match change {
        Change::Amend(warrant, amendment) => (warrant, amendment),
        Change::Erase(Account { owner, name }) => return Ok(say(format!("{name}, account {}, is deleted.", owner.0))),
        _ => return show_invite(ctx),
    };
    let name = Member::of(warrant.owner, ctx)?.map(|member| member.name).unwrap_or_default();
    Ok(match amendment {
        Amendment::Reset { code, .. } => {
            let minutes = ctx.content::<Rules>().reset_seconds / 60;
            let life = if minutes < 120 { format!("{minutes} minutes") } else { format!("{} hours", minutes / 60) };
            let how = format!("{name} can use this once, within {life}, under \"Forgot password\":\n");
            Next::Report(vec![Part::Text(how), Part::Secret(code)])
        }
        Amendment::EndTotp => say(format!("{name} is no longer asked for a code.")),
        _ => say(format!("{name} is signed out on every device.")),
    })
}

impl Services {
    pub fn obey(&mut self, order: &Order, ctx: &mut Ctx) {
        let Some((verb, ..)) = VERBS.into_iter().find(|(_, name, ..)| *name == order.name) else { return };
        let (asker, name) = (Asker::Operator(order.ticket), order.arguments.first().map_or("", String::as_str));
        let amend = |warrant, amendment| Ok(Next::Commit(Change::Amend(warrant, amendment)));
        let outcome = match (verb, Member::named(name, ctx)) {
            (Verb::List, _) => list(ctx),
            (Verb::Invite, _) => show_invite(ctx),
            (Verb::RenewInvite, _) => Ok(Chore::Invite { replaces: true }.start()),
            (_, Err(refusal)) => Err(refusal),
            (_, Ok(None)) => {
                return self.report(asker, Err(format!("no account is named {name:?}: `accounts` lists them")), ctx);
            }
            (Verb::Reset, Ok(Some((warrant, _)))) => Ok(Chore::Reset(warrant).start()),
            (Verb::Revoke, Ok(Some((warrant, _)))) => amend(warrant, Amendment::Revoke),
            (Verb::EndTotp, Ok(Some((warrant, _)))) => amend(warrant, Amendment::EndTotp),
            (Verb::Erase, Ok(Some((Warrant { owner, .. }, Member { name, .. })))) => {
                if order.arguments.get(1).is_none_or(|word| word != CONFIRMATION) {
                    let warning =
                        format!("nothing is deleted. It cannot be undone, so end the command with `{CONFIRMATION}`");
                    return self.report(asker, Err(warning), ctx);
                }
                Ok(Next::Commit(Change::Erase(Account { owner, name })))
            }
        };
        self.advance(asker, outcome, ctx);
    }

    /// If the database is out of reach, this is tried again as clients come.
    pub(super) fn make_first_invite(&mut self, ctx: &mut Ctx) {
        if !self.is_making_invite && needs_invite(false, ctx) && matches!(Invite::current(ctx), Ok(None)) {
            self.is_making_invite = true;
            self.advance(Asker::Server, Ok(Chore::Invite { replaces: false }.start()), ctx);
        }
    }
}

fn list(ctx: &mut Ctx) -> Outcome {
    let mut members = ctx.list::<Member>(u32::MAX)?;
    members.sort_by_key(|(key, _)| key.len());
    let lines = members.iter().map(|(key, member)| {
        let ways = [
            (member.password.is_some(), "password"),
            (member.reset.is_some(), "reset"),
            (member.totp.is_some(), "totp"),
            (member.discord.is_some(), "discord"),
            (key.parse().is_ok_and(|number| Banned::check(Owner(number), ctx).is_err()), "banned"),
        ];
        let ways: Vec<_> = ways.into_iter().filter_map(|(has, way)| has.then_some(way)).collect();
        format!("\n{key}\t{}\t{}\t{}", member.name, member.tokens.len(), ways.join(","))
    });
    Ok(say(lines.fold("id\tname\ttokens\tsigns in by".to_owned(), |table, line| table + &line)))
}
