//! A proposal's terms for records that the world does not have as the database will: those that are archived, and those
//! that an earlier proposal is still changing.

use keel_contracts::{
    prelude::*,
    saved,
    topics::store::{Proposal, Term},
};

pub fn change<R: Record>(proposal: &mut Proposal, key: &str, before: Option<&R>, after: Option<&R>) {
    let [before, after] = [before, after].map(|it| it.map(|it| (R::VERSION, it.rank(), saved::encode(it))));
    proposal.terms.insert((R::COLLECTION.to_owned(), key.to_owned()), Term { before, after });
}

pub fn add<R: Record>(proposal: &mut Proposal, key: &str, record: &R) {
    change(proposal, key, None, Some(record));
}

/// An archived record that is there after all can be loaded while the verdict is heard.
pub fn rely_on_none<R: Record>(proposal: &mut Proposal, key: &str) {
    change::<R>(proposal, key, None, None);
}
