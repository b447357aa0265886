//! The commands of `keel admin`.

use super::{
    Services,
    clerk::Asker,
    deeds::{Deed, Motion},
    records::{Staff, account_key},
};
use crate::{
    answer::Refusal,
    case::{Act, Case, Entry, Person, Role, State, Summary},
};
use keel_contracts::{
    prelude::*,
    topics::{
        secret::Part,
        server::{Command, Commands, Order, Report},
    },
};
use online_contracts::FindAccount;
use realm_contracts::Remark;

const MOST_ROWS: u32 = 10_000;

#[derive(Clone, Copy)]
enum Verb {
    Staff,
    Cases,
    Case,
    Trail,
    SetRole,
    Kick,
    Ban,
    Unban,
    Hold(bool),
}

const ACCOUNT: &[&str] = &["ACCOUNT"];
const VERBS: [(Verb, &str, &[&str], &str); 10] = [
    (Verb::Staff, "staff", &[], "Lists the staff"),
    (Verb::SetRole, "set-role", &["ACCOUNT", "ROLE"], "Makes an account `volunteer`, `studio` or `none`"),
    (Verb::Cases, "cases", &["STATE"], "Lists the cases that are `new`, `watching`, `needs-studio` or `closed`"),
    (Verb::Case, "case", &["NUMBER"], "Shows a case"),
    (Verb::Trail, "audit-trail", &["COUNT"], "Lists the latest acts of the staff and the operator"),
    (Verb::Kick, "kick", ACCOUNT, "Disconnects a player"),
    (Verb::Ban, "ban", &["ACCOUNT", "DAYS"], "Bans an account from every server, for some days or `forever`"),
    (Verb::Unban, "unban", ACCOUNT, "Lifts a ban"),
    (Verb::Hold(true), "fraud-hold", ACCOUNT, "Keeps an account from withdrawing coins"),
    (Verb::Hold(false), "lift-fraud-hold", ACCOUNT, "Lets an account withdraw again"),
];

pub fn commands() -> Commands {
    Commands(VERBS.map(|(_, name, arguments, about)| Command::new(name, arguments, about)).into())
}

fn table<R: Record>(
    head: &str,
    (prefix, most): (&str, u32),
    line: impl Fn(String, R, &mut Ctx) -> String,
    ctx: &mut Ctx,
) -> Result<String, String> {
    let rows = ctx.scan::<R>(prefix, None, most).map_err(|error| format!("a record is of no use: {error}"))?;
    Ok(rows.into_iter().fold(head.to_owned(), |table, (key, row)| format!("{table}\n{}", line(key, row, ctx))))
}

/// What a command's ACCOUNT takes. A character's name will not do, since it may be that of somebody else's account.
fn account_name(person: &Person, ctx: &mut Ctx) -> String {
    ctx.call(FindAccount::Of(person.owner)).ok().flatten().map_or("-".to_owned(), |account| account.name)
}

fn trail_line(entry: &Entry, ctx: &mut Ctx) -> String {
    let case = entry.case.map_or("-".to_owned(), |number| number.to_string());
    let account = account_name(&entry.target, ctx);
    format!("{}\t{}\t{case}\t{account}\t{}\t{}", entry.at_seconds, entry.author(), entry.target.name, entry.act)
}

fn case(number: &str, ctx: &mut Ctx) -> Result<String, String> {
    let case = number.parse().ok().and_then(|number| Case::of(number, ctx).ok());
    let case = case.ok_or_else(|| format!("no case has the number {number:?}: `cases new` lists some"))?;
    let scope = if case.is_studio_only { ", studio-only" } else { "" };
    let mut lines = vec![
        format!("Case {}: {}{scope}", case.number, case.state.name()),
        format!("Account: {} (id {})", account_name(&case.target, ctx), account_key(case.target.owner)),
        format!("Playing as: {}", case.target.name),
        format!("Where: {}", case.place),
    ];
    lines.extend(case.outcome.map(|outcome| format!("Outcome: {}", outcome.name())));
    lines.extend(case.rejects.iter().map(|(why, count)| format!("Refused: {why} x{count}")));
    for (evidence, piece) in case.evidence.iter().zip(0..) {
        let clip = if evidence.has_clip { format!("\tclip {}.{piece}", case.number) } else { String::new() };
        lines.push(format!("{}\t{}\t{}{clip}", evidence.at_seconds, evidence.heading(), evidence.text));
        let said = |it: &Remark| format!("{}\tSaid on {}\t{}", it.at_seconds, it.channel, it.text.replace('\n', " "));
        lines.extend(evidence.remarks.iter().map(said));
    }
    lines.extend(case.log.iter().map(|entry| trail_line(entry, ctx)));
    Ok(lines.join("\n"))
}

fn cases(word: &str, ctx: &mut Ctx) -> Result<String, String> {
    let state = State::ALL.into_iter().find(|state| state.name().to_lowercase().replace(' ', "-") == word);
    let state = state.ok_or_else(|| format!("{word:?} is no state: write new, watching, needs-studio or closed"))?;
    let line = |_, Summary { number, opened_seconds, target, category, pieces, .. }, ctx: &mut Ctx| {
        let account = account_name(&target, ctx);
        format!("{number}\t{opened_seconds}\t{account}\t{}\t{}\t{pieces}", target.name, category.name())
    };
    table("case\topened\taccount\tplaying as\tcategory\tevidence", (&state.prefix(), MOST_ROWS), line, ctx)
}

fn trail(count: &str, ctx: &mut Ctx) -> Result<String, String> {
    let most = count.parse().ok().filter(|count| (1..=MOST_ROWS).contains(count));
    let most = most.ok_or_else(|| format!("{count:?} is no count: write a number from 1 to {MOST_ROWS}"))?;
    table("time\tby\tcase\taccount\tplaying as\tact", ("", most), |_, entry: Entry, ctx| trail_line(&entry, ctx), ctx)
}

fn role(word: &str) -> Result<Act, String> {
    match word {
        "volunteer" => Ok(Act::Appoint(Some(Role::Volunteer))),
        "studio" => Ok(Act::Appoint(Some(Role::Studio))),
        "none" => Ok(Act::Appoint(None)),
        _ => Err(format!("{word:?} is no role: write volunteer, studio or none")),
    }
}

fn ban(word: &str) -> Result<Act, String> {
    match word.parse() {
        _ if word == "forever" => Ok(Act::Ban(None)),
        Ok(days @ 1..) => Ok(Act::Ban(Some(days))),
        _ => Err(format!("{word:?} is no term: write a number of days from 1 to {}, or forever", u16::MAX)),
    }
}

impl Services {
    pub fn obey(&mut self, order: &Order, ctx: &mut Ctx) {
        let Some((verb, ..)) = VERBS.into_iter().find(|(_, name, ..)| *name == order.name) else { return };
        if let Some(outcome) = self.carry(verb, order, ctx).transpose() {
            ctx.send(Report { ticket: order.ticket, outcome: outcome.map(|text| vec![Part::Text(text)]) });
        }
    }

    /// An act has no answer until it is durable.
    fn carry(&mut self, verb: Verb, order: &Order, ctx: &mut Ctx) -> Result<Option<String>, String> {
        let [first, second] = [0, 1].map(|place| order.arguments.get(place).map_or("", String::as_str));
        let act = match verb {
            Verb::Staff => {
                let line = |key, staff: Staff, _: &mut Ctx| format!("{key}\t{}\t{:?}", staff.name, staff.role);
                return table("id\tname\trole", ("", MOST_ROWS), line, ctx).map(Some);
            }
            Verb::Cases => return cases(first, ctx).map(Some),
            Verb::Case => return case(first, ctx).map(Some),
            Verb::Trail => return trail(first, ctx).map(Some),
            Verb::SetRole => role(second)?,
            Verb::Kick => Act::Kick,
            Verb::Ban => ban(second)?,
            Verb::Unban => Act::Unban,
            Verb::Hold(is_on) => Act::Hold(is_on),
        };
        let account = ctx.call(FindAccount::Named(first.to_owned())).ok().flatten();
        let account = account.ok_or_else(|| format!("no account is named {first:?}: `accounts` lists them"))?;
        if act == Act::Kick && !self.is_online(account.owner, ctx) {
            return Err(Refusal::Offline.to_string());
        }
        let motion = Motion { by: None, case: None, target: Person { owner: account.owner, name: account.name }, act };
        self.submit(Asker::Operator(order.ticket), Deed::Act(motion), ctx);
        Ok(None)
    }
}
