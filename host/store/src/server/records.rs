//! Reads and writes the table of records.

use super::{
    link::{Cell, Link, Row, Sqlite},
    schema,
    trouble::{Result, Trouble},
};
use crate::Records;
use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::store::Owner,
};
use keel_runtime::server::is_archived;
use std::collections::HashMap;

/// In place of a serial, so that no server loads an archived record or hears of it.
const ARCHIVED: i64 = -1;

/// No database counts so far, and one that began near the end would overflow in play.
const MOST_SERIALS: i64 = i64::MAX / 2;

/// In the table, the owner of the shared records. No account has this id.
pub const SHARED: Owner = Owner::LOCAL;

/// Saving a shared record in this collection, under an owner's number, deletes all of that owner's records.
const ERASED_OWNERS: &str = "erased-owners";

const COLUMNS: &str = "id, owner, serial, feature, collection, key, version, rank, bytes FROM keel_records";

/// A record's primary key.
pub type Id = [u8; 32];

pub struct Entry {
    pub owner: Owner,
    /// Of a shared record's last change.
    pub serial: i64,
    pub key: RecordKey,
    pub value: Option<StoredValue>,
}

impl Entry {
    /// It is checked against its id.
    fn read(mut row: Row) -> Result<Self> {
        let (claimed, owner, serial) = (row.bytes()?, Owner(row.int()?), row.int()?);
        let key = RecordKey { feature: row.text()?, collection: row.text()?, key: row.text()? };
        let (version, rank) = (row.int()?, row.int()?);
        let value = row.bytes_or_null()?.map(|bytes| StoredValue { version, rank, bytes: bytes.into() });
        if claimed == id(owner, &key) { Ok(Self { owner, serial, key, value }) } else { Err(Trouble::Damaged) }
    }

    fn cells(self, id: Id) -> [Cell; 9] {
        let serial = if is_in_archive(self.owner, &self.key) { ARCHIVED } else { self.serial };
        let RecordKey { feature, collection, key } = self.key;
        let [feature, collection, key] = [feature, collection, key].map(|text| Cell::Bytes(text.into()));
        let (version, rank, bytes) = match self.value {
            Some(StoredValue { version, rank, bytes }) => (version, rank, Cell::Bytes(bytes.into_vec())),
            None => (0, 0, Cell::Null),
        };
        let [owner, serial, version, rank] = [self.owner.0.into(), serial, version.into(), rank].map(Cell::Int);
        [Cell::Bytes(id.into()), owner, serial, feature, collection, key, version, rank, bytes]
    }
}

fn is_in_archive(owner: Owner, key: &RecordKey) -> bool {
    owner == SHARED && is_archived(key)
}

/// It is a hash because PostgreSQL cannot index a long key.
///
/// An archive outgrows every cache, and hashes would scatter each write to a page of its own. So there, the first half is
/// the start of the key.
pub fn id(owner: Owner, key: &RecordKey) -> Id {
    let mut hasher = blake3::Hasher::new();
    for field in [&owner.0.to_le_bytes(), key.feature.as_bytes(), key.collection.as_bytes(), key.key.as_bytes()] {
        hasher.update(&(field.len() as u64).to_le_bytes()).update(field);
    }
    let mut id = Id::from(hasher.finalize());
    if is_in_archive(owner, key) {
        id[..16].iter_mut().zip(key.key.bytes()).for_each(|(byte, own)| *byte = own);
    }
    id
}

/// No two entries may be of one record.
pub fn put(link: &mut dyn Link, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
    put_as(link, entries.into_iter().map(|entry| (id(entry.owner, &entry.key), entry)))
}

/// As [`put`], where each [`id`] is known.
pub fn put_as(link: &mut dyn Link, entries: impl Iterator<Item = (Id, Entry)>) -> Result<()> {
    let sql = "INSERT INTO keel_records ROWS ON CONFLICT (id) DO UPDATE
               SET serial = excluded.serial, version = excluded.version, rank = excluded.rank, bytes = excluded.bytes";
    link.spread(sql, entries.map(|(id, entry)| entry.cells(id))).map(drop)
}

pub fn delete(link: &mut dyn Link, entries: &[Entry]) -> Result<()> {
    let ids = entries.iter().map(|entry| [Cell::Bytes(id(entry.owner, &entry.key).into())]);
    link.spread("DELETE FROM keel_records WHERE id AMONG", ids).map(drop)
}

/// The owner whose records go as this shared one is saved.
pub fn doomed_by(key: &RecordKey) -> Option<Owner> {
    let number = (key.collection == ERASED_OWNERS).then(|| key.key.parse().ok())?;
    number.map(Owner).filter(|owner| *owner != SHARED)
}

/// Less any that are archived.
pub fn of_owner(link: &mut dyn Link, owner: Owner) -> Result<Records> {
    let rows = link.rows(&format!("SELECT {COLUMNS} WHERE owner = $1 AND serial > $2"), &[owner.0.into(), ARCHIVED])?;
    let entries = rows.into_iter().map(|row| Entry::read(row).map(|entry| Some((entry.key, entry.value?))));
    entries.filter_map(Result::transpose).collect()
}

/// Those of these records that there are.
pub fn values<'a>(link: &mut dyn Link, ids: impl Iterator<Item = &'a Id>) -> Result<HashMap<Id, StoredValue>> {
    let sql = "SELECT id, version, rank, bytes FROM keel_records WHERE id AMONG AND bytes IS NOT NULL";
    let read = |mut row: Row| -> Result<_> {
        let id = Id::try_from(row.bytes()?).map_err(|_| Trouble::Damaged)?;
        Ok((id, StoredValue { version: row.int()?, rank: row.int()?, bytes: row.bytes()?.into() }))
    };
    link.spread(sql, ids.map(|id| [Cell::Bytes(id.into())]))?.into_iter().map(read).collect()
}

/// The shared records that have changed since `serial`, erased ones included.
pub fn changed_since(link: &mut dyn Link, serial: i64) -> Result<Vec<Entry>> {
    let sql = format!("SELECT {COLUMNS} WHERE owner = $1 AND serial > $2 ORDER BY serial");
    link.rows(&sql, &[SHARED.0.into(), serial])?.into_iter().map(Entry::read).collect()
}

/// Some of the records whose ids follow `after`, in that order.
pub fn page(link: &mut dyn Link, after: &[u8]) -> Result<Vec<Entry>> {
    let sql = format!("SELECT {COLUMNS} WHERE id > $1 AND bytes IS NOT NULL ORDER BY id LIMIT 1000");
    link.run(&sql, vec![Cell::Bytes(after.to_vec())])?.into_iter().map(Entry::read).collect()
}

/// Reads every record. With a wrong serial, one would never be loaded, or would hide the changes that follow it.
pub fn check_all(db: &mut Sqlite) -> Result<()> {
    let latest = schema::latest_serial(db)?;
    if latest > MOST_SERIALS {
        return Err(Trouble::Damaged);
    }
    db.each_row(&format!("SELECT {COLUMNS}"), |row| {
        let Entry { owner, serial, key, .. } = Entry::read(row)?;
        let serials = if is_in_archive(owner, &key) { ARCHIVED..=ARCHIVED } else { 0..=latest };
        if serials.contains(&serial) { Ok(()) } else { Err(Trouble::Damaged) }
    })
}
