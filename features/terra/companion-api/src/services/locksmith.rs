//! The commands of `keel admin`: minting, listing and revoking keys.

use super::{
    Chore, Clerk,
    clerk::Failure,
    records::{Grant, Holder},
};
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Awaiting, Ticket,
        secret::{Done, Part, Product, Secret, Task, Work},
        server::{Command, Commands, Order, Report},
        store::Proposal,
    },
};

const LIST: &str = "api-keys";
const MINT: &str = "mint-api-key";
const REVOKE: &str = "revoke-api-key";
const LONGEST_NAME: usize = 40;
const DAY_SECONDS: u64 = 86_400;

pub fn commands() -> Commands {
    Commands(vec![
        Command::new(LIST, &[], "Lists the keys of the companion API"),
        Command::new(MINT, &["NAME"], "Makes a key for an app, and shows it this once"),
        Command::new(REVOKE, &["NAME"], "Ends a key, on every server"),
    ])
}

#[derive(Serialize, Deserialize)]
pub enum Errand {
    Mint { name: String, token: Secret, digest: String },
    Revoke(String),
}

fn now(ctx: &mut Ctx) -> u64 {
    ctx.unix_seconds()
}

impl Errand {
    pub fn propose(&self, proposal: &mut Proposal, ctx: &mut Ctx) -> Result<(), Failure> {
        let (Self::Mint { name, .. } | Self::Revoke(name)) = self;
        match (self, ctx.load::<Grant>(name)?) {
            (Self::Mint { digest, .. }, None) => {
                let grant = Grant { digest: digest.clone(), minted_unix_seconds: now(ctx) };
                proposal.save(ctx, name, &grant)?;
                Ok(proposal.save(ctx, digest, &Holder(name.clone()))?)
            }
            (Self::Revoke(_), Some(Grant { digest, .. })) => {
                proposal.erase::<Grant>(ctx, name)?;
                Ok(proposal.erase::<Holder>(ctx, &digest)?)
            }
            (_, Some(_)) => Err(Failure::Refused(format!("a key is named {name:?} already: `{REVOKE}` ends it"))),
            (_, None) => Err(Failure::Refused(format!("no key is named {name:?}: `{LIST}` lists them"))),
        }
    }

    pub fn report(self, ticket: Ticket, outcome: Result<(), Failure>, ctx: &mut Ctx) {
        let outcome = match (outcome, self) {
            (Ok(()), Self::Mint { token, .. }) => Ok(vec![Part::Secret(token)]),
            (Ok(()), Self::Revoke(name)) => Ok(vec![Part::Text(format!("The key {name} is revoked."))]),
            (Err(Failure::Refused(why)), _) => Err(why),
            (Err(Failure::Record(why)), _) => Err(format!("{why}: see with `{LIST}` how things stand, and try again")),
        };
        ctx.send(Report { ticket, outcome });
    }
}

fn list(ctx: &mut Ctx) -> Result<Vec<Part>, RecordError> {
    let now = now(ctx);
    let lines = ctx
        .list::<Grant>(u32::MAX)?
        .into_iter()
        .map(|(name, grant)| format!("\n{name}\t{}", now.saturating_sub(grant.minted_unix_seconds) / DAY_SECONDS));
    Ok(vec![Part::Text(lines.fold("name\tdays old".to_owned(), |table, line| table + &line))])
}

fn is_name(text: &str) -> bool {
    (1..=LONGEST_NAME).contains(&text.len())
        && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it))
}

#[derive(Default, Serialize, Deserialize)]
pub struct Locksmith {
    /// Each order's ticket, and the name of its key.
    minting: Awaiting<(Ticket, String)>,
}

impl Locksmith {
    pub fn obey(&mut self, &Order { ticket, ref name, ref arguments }: &Order, clerk: &mut Clerk, ctx: &mut Ctx) {
        let outcome = match (name.as_str(), &arguments[..]) {
            (LIST, _) => list(ctx).map_err(|why| format!("a key is not listed: {why}")),
            (MINT, [name]) if is_name(name) => {
                let ticket = self.minting.add(ctx, (ticket, name.clone()));
                return ctx.send(Task { ticket, work: Work::Mint });
            }
            (MINT, _) => {
                Err(format!("name a key with 1 to {LONGEST_NAME} letters, digits, dots, dashes or underscores"))
            }
            (REVOKE, [name]) => return clerk.take(Chore::Key(ticket, Errand::Revoke(name.clone())), ctx),
            _ => return,
        };
        ctx.send(Report { ticket, outcome });
    }

    pub fn minted(&mut self, done: &Done, clerk: &mut Clerk, ctx: &mut Ctx) {
        let Some((ticket, name)) = self.minting.take(done.ticket) else { return };
        match done.outcome.clone() {
            Ok(Product::Minted { token, digest }) => {
                clerk.take(Chore::Key(ticket, Errand::Mint { name, token, digest }), ctx);
            }
            _ => ctx.send(Report { ticket, outcome: Err("no key could be made: try again".to_owned()) }),
        }
    }
}
