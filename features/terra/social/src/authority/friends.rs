//! Friends and favourites, which are an account's.

use super::{
    books::{Draft, Member, Profile},
    clans,
};
use crate::{
    answer::{Done, Refusal, ensure},
    content::Rules,
};
use keel_contracts::{RecordError, topics::store::Owner};

impl Profile {
    fn forget(&mut self, other: Owner) {
        for list in [&mut self.friends, &mut self.requests, &mut self.asked] {
            list.remove(&other);
        }
    }
}

pub fn befriend(me: Owner, other: Member, draft: &mut Draft) -> Result<Done, Refusal> {
    let (rules, them) = (draft.ctx.content::<Rules>(), other.owner());
    ensure(me != them, Refusal::Yourself)?;
    let (mut mine, mut theirs): (Profile, Profile) = (draft.read(me)?, draft.read(them)?);
    ensure(!mine.friends.contains(&them), Refusal::AlreadyFriends)?;
    ensure(!mine.asked.contains(&them), Refusal::AlreadyAsked)?;
    // A request keeps its place in the list, so whoever asked has room.
    ensure(mine.friends.len() + mine.asked.len() < rules.max_friends, Refusal::TooManyFriends)?;
    let done = if mine.requests.contains(&them) {
        for (profile, friend) in [(&mut mine, them), (&mut theirs, me)] {
            profile.forget(friend);
            profile.friends.insert(friend);
        }
        Done::Befriended(other.name)
    } else {
        ensure(theirs.requests.len() < rules.max_waiting, Refusal::InboxFull)?;
        mine.asked.insert(them);
        theirs.requests.insert(me);
        Done::Asked(other.name)
    };
    draft.write(me, &mine)?;
    draft.write(them, &theirs)?;
    Ok(done)
}

pub fn unfriend(me: Owner, them: Owner, draft: &mut Draft) -> Result<(), Refusal> {
    draft.change(me, |profile: &mut Profile| profile.forget(them))?;
    Ok(draft.change(them, |profile: &mut Profile| profile.forget(me))?)
}

/// An account has been deleted, so it goes from the lists of all who knew it.
pub fn erase(gone: Owner, draft: &mut Draft) -> Result<(), RecordError> {
    let Profile { friends, requests, asked, .. } = draft.read(gone)?;
    for other in friends.into_iter().chain(requests).chain(asked) {
        draft.change(other, |profile: &mut Profile| {
            profile.forget(gone);
            profile.favourites.retain(|owner| *owner != gone);
        })?;
    }
    draft.write(gone, &Profile::default())
}

pub fn favour(me: &Member, them: Owner, is_favourite: bool, draft: &mut Draft) -> Result<(), Refusal> {
    let (rules, mut profile) = (draft.ctx.content::<Rules>(), draft.read::<Profile>(me.owner())?);
    profile.favourites.retain(|owner| *owner != them);
    if is_favourite {
        let roster = clans::charter_of(me.character, draft.ctx).unwrap_or_default().1.members;
        ensure(them != me.owner(), Refusal::Yourself)?;
        ensure(profile.friends.contains(&them) || roster.iter().any(|it| it.owner() == them), Refusal::Stranger)?;
        profile.favourites.push(them);
        // Those who have left both lists cannot be unmarked, so the oldest marks make way.
        profile.favourites.drain(..profile.favourites.len().saturating_sub(rules.max_friends + rules.clan_size));
    }
    Ok(draft.write(me.owner(), &profile)?)
}
