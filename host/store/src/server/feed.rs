//! What servers share: conditional writes, mail, and the feed that brings both to each of them.

use super::{
    desk::Proposal,
    link::{Cell, Link},
    records::{self, Entry, Id, SHARED},
    trouble::Result,
};
use crate::Records;
use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::store::{Decided, Verdict},
};
use keel_runtime::{
    Writes,
    server::{News, is_archived},
};
use std::collections::HashMap;

/// Mail that is not read in this time is not delivered.
const MAIL_LIFE_MS: i64 = 30_000;

/// The serials up to which a server has heard.
#[derive(Clone, Copy)]
pub struct Feed {
    pub records: i64,
    pub mail: i64,
}

impl Feed {
    /// As [`catch_up`](Self::catch_up), in a transaction that took `count` serials and made `changes`. If no other server
    /// has taken one since the last look, those are all the news.
    pub fn follow(
        &mut self,
        link: &mut dyn Link,
        run: i64,
        serial: i64,
        count: i64,
        changes: Writes,
    ) -> Result<Vec<News>> {
        if [self.records, self.mail] != [serial - count; 2] {
            return self.catch_up(link, run, serial);
        }
        (self.records, self.mail) = (serial, serial);
        Ok(Vec::from_iter((!changes.is_empty()).then_some(News::Shared(changes))))
    }

    /// What has happened up to `serial` at least. A proposal's changes come together, and before any later mail.
    pub fn catch_up(&mut self, link: &mut dyn Link, run: i64, serial: i64) -> Result<Vec<News>> {
        let mut news = Vec::new();
        if serial > self.mail {
            let sql = "SELECT bytes FROM keel_mail
                       WHERE serial > $1 AND serial <= $2 AND run <> $3 AND expires_ms > NOW_MS ORDER BY serial";
            for mut row in link.rows(sql, &[self.mail, serial, run])? {
                news.push(News::Mail(row.bytes()?));
            }
            self.mail = serial;
        }
        if serial > self.records {
            // With no upper limit, since a later change may have replaced part of an earlier one.
            let changed = records::changed_since(link, self.records)?;
            self.records = changed.last().map_or(serial, |last| last.serial.max(serial));
            if !changed.is_empty() {
                news.insert(0, News::Shared(changed.into_iter().map(|entry| (entry.key, entry.value)).collect()));
            }
        }
        Ok(news)
    }
}

/// What came of a round's proposals.
#[derive(Default)]
pub struct Decisions {
    /// To records that are in no archive.
    pub changes: Writes,
    pub verdicts: Vec<News>,
}

/// Decides each proposal in the light of those before it. The transaction must have taken `serial`.
pub fn decide(link: &mut dyn Link, proposals: &[Proposal], serial: i64) -> Result<Decisions> {
    let ids_of = |proposal: &Proposal| Vec::from_iter(proposal.terms.iter().map(|(key, _)| records::id(SHARED, key)));
    let ids = Vec::from_iter(proposals.iter().map(ids_of));
    let stored = records::values(link, ids.iter().flatten())?;
    // Rows are written in the order of their terms, which keeps neighbours together.
    let (mut changes, mut places, mut verdicts) = (Vec::<(&Id, &RecordKey, _)>::new(), HashMap::new(), Vec::new());
    for (&Proposal { ticket, ref terms }, ids) in proposals.iter().zip(&ids) {
        let current = |id| places.get(id).map_or_else(|| stored.get(id), |place: &usize| changes[*place].2);
        let mut upsets =
            terms.iter().zip(ids).filter(|((_, [before, _]), id)| current(*id) != before.as_ref()).peekable();
        if upsets.peek().is_some() {
            let archived = upsets.filter(|((key, _), _)| is_archived(key));
            let lent: Records =
                archived.filter_map(|((key, _), id)| Some((key.clone(), current(id)?.clone()))).collect();
            verdicts.extend((!lent.is_empty()).then_some(News::Lent(lent)));
            verdicts.push(News::Decided(Decided { ticket, verdict: Verdict::Overtaken }));
            continue;
        }
        for ((key, [_, after]), id) in terms.iter().zip(ids).filter(|((_, [before, after]), _)| before != after) {
            match *places.entry(id).or_insert(changes.len()) {
                place if place < changes.len() => changes[place].2 = after.as_ref(),
                _ => changes.push((id, key, after.as_ref())),
            }
        }
        verdicts.push(News::Decided(Decided { ticket, verdict: Verdict::Saved }));
    }
    let entry = |key: &RecordKey, value: Option<&StoredValue>| Entry {
        owner: SHARED,
        serial,
        key: key.clone(),
        value: value.cloned(),
    };
    records::put_as(link, changes.iter().map(|&(id, key, value)| (*id, entry(key, value))))?;
    let heard = changes.into_iter().filter(|(_, key, _)| !is_archived(key));
    Ok(Decisions { changes: heard.map(|(_, key, value)| (key.clone(), value.cloned())).collect(), verdicts })
}

/// The transaction must have taken a serial for each, up to `last`. With nobody to read it, nothing is written.
pub fn post(link: &mut dyn Link, run: i64, mail: &[Vec<u8>], last: i64) -> Result<()> {
    let reader = "SELECT NOW_MS FROM keel_servers WHERE run <> $1 AND expires_ms > NOW_MS - $2 LIMIT 1";
    if !mail.is_empty()
        && let Some(mut row) = link.rows(reader, &[run, MAIL_LIFE_MS])?.pop()
    {
        let expires_ms = row.int::<i64>()? + MAIL_LIFE_MS;
        let rows = mail.iter().zip(last + 1 - mail.len() as i64..).map(|(bytes, serial)| {
            [Cell::Int(serial), Cell::Int(run), Cell::Int(expires_ms), Cell::Bytes(bytes.clone())]
        });
        link.spread("INSERT INTO keel_mail ROWS", rows)?;
    }
    Ok(())
}

/// Deletes the mail that nobody will read, and the erased records that every server has heard of.
pub fn sweep(link: &mut dyn Link) -> Result<()> {
    let mail = "DELETE FROM keel_mail
                WHERE expires_ms <= NOW_MS OR NOT EXISTS (SELECT id FROM keel_servers WHERE expires_ms > NOW_MS - $1)";
    link.rows(mail, &[MAIL_LIFE_MS])?;
    let erased = "DELETE FROM keel_records WHERE bytes IS NULL
                  AND serial <= coalesce((SELECT min(fed) FROM keel_servers), (SELECT serial FROM keel_meta))";
    link.rows(erased, &[]).map(drop)
}
