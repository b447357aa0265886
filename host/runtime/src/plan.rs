//! Checks features against each other, and puts those that can run together in order.

use crate::{
    Name,
    cast::{Member, Rank},
    schema::{HOST_TOPICS, Tolerance, Topic, difference},
};
use keel_contracts::{
    Problem,
    manifest::Use,
    topic::{Kind, ModAccess},
};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// Why a feature cannot run.
pub struct Objection {
    pub feature: Name,
    pub problem: Problem,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It disagrees with this other feature, or with the host.
    Dispute(Option<Name>),
    /// It is in a cycle of calls, or needs something that is.
    Cycle,
    /// Nothing provides this topic.
    Missing(String),
}

pub struct Plan {
    /// In running order.
    pub members: Vec<Member>,
    pub topics: BTreeMap<String, Arc<Topic>>,
    pub objections: Vec<Objection>,
}

/// One member's use of one topic.
#[derive(Clone, Copy)]
struct Usage<'a> {
    member: &'a Member,
    used: &'a Use,
    topic: &'a Arc<Topic>,
}

impl Usage<'_> {
    fn name(&self) -> &Name {
        self.member.name()
    }

    fn object(&self, cause: Cause, message: String, help: impl Into<String>) -> Objection {
        Objection {
            feature: self.name().clone(),
            problem: Problem::new(message).at(self.member.location.clone()).help(help),
            cause,
        }
    }

    fn authority(&self) -> (bool, Rank) {
        (!self.member.code.is_confined(), self.member.rank)
    }
}

/// Each topic's uses, with the one that sets its shape first.
type Usages<'a> = BTreeMap<&'a str, Vec<Usage<'a>>>;

/// `unfit` members are checked with the others, and then left out. `guard_mods` holds confined
/// members to the topics that are open to mods.
pub fn plan(mut members: Vec<Member>, unfit: &BTreeSet<Name>, guard_mods: bool) -> Plan {
    let mut objections = Vec::new();
    let mut casualties: BTreeMap<String, (Name, Cause)> = BTreeMap::new();
    loop {
        let usages = usages(&members);
        let mut found: Vec<_> = usages.values().flat_map(|uses| disputes(uses, guard_mods)).collect();
        found.extend(cycles(&members, &usages));
        found.extend(missing(&usages, &casualties));
        if found.is_empty() && !members.iter().any(|member| unfit.contains(member.name())) {
            let shape = |(name, uses): (&&str, &Vec<Usage>)| {
                ((*name).to_owned(), HOST_TOPICS.get(*name).map_or(uses[0].topic, |host| &host.0).clone())
            };
            return Plan {
                topics: usages.iter().map(shape).collect(),
                members: in_order(&members, &usages),
                objections,
            };
        }
        let objection_to = |member: &Member| found.iter().find(|objection| objection.feature == *member.name());
        for member in members.extract_if(.., |member| unfit.contains(member.name()) || objection_to(member).is_some()) {
            let cause = objection_to(&member).map_or(Cause::Dispute(None), |objection| objection.cause.clone());
            let halves = std::iter::once(&member.code).chain(&member.code.authority);
            let provided = halves.flat_map(|half| &half.manifest.uses).filter(|used| used.roles.provides);
            casualties.extend(provided.map(|used| (used.topic.name.clone(), (member.name().clone(), cause.clone()))));
        }
        objections.append(&mut found);
    }
}

fn usages(members: &[Member]) -> Usages<'_> {
    let mut usages = Usages::new();
    for member in members {
        // What crosses is checked on the client's side, where both halves' manifests are at hand.
        let remote = member.code.authority.iter().flat_map(|half| half.manifest.uses.iter().zip(&*half.topics));
        let crossing = remote
            .filter(|(used, _)| used.topic.crosses())
            .filter(|(used, _)| used.roles.provides || used.topic.kind == Kind::Request);
        for (used, topic) in member.code.manifest.uses.iter().zip(&*member.code.topics).chain(crossing) {
            usages.entry(&used.topic.name).or_default().push(Usage { member, used, topic });
        }
    }
    for uses in usages.values_mut() {
        uses.sort_by_key(|usage| (Reverse((usage.authority(), usage.used.roles.provides)), usage.name().clone()));
    }
    usages
}

fn disputes(uses: &[Usage], guard_mods: bool) -> Vec<Objection> {
    let name = &uses[0].topic.name;
    let host = HOST_TOPICS.get(name);
    let (reference, rival) = host.map_or((uses[0].topic, Some(uses[0].name().clone())), |(topic, _)| (topic, None));
    let rival_name = rival.as_ref().map_or("the host".to_owned(), |rival| format!("{rival:?}"));
    let has_one_owner = matches!(reference.kind, Kind::State | Kind::Table | Kind::Call);
    let is_guarded = guard_mods && (host.is_some() || !uses[0].member.code.is_confined());
    let mut owners = Vec::new();
    let mut objections = Vec::new();
    for usage in uses {
        let (ours, provides) = (format!("{:?}", usage.name()), usage.used.roles.provides);
        let acts = provides || reference.kind == Kind::Call;
        let tolerance =
            if usage.member.rank == Rank::Mod && !acts { Tolerance::GainedFields } else { Tolerance::Exact };
        let allowed = match reference.mods {
            ModAccess::Closed => false,
            ModAccess::Listen => !acts,
            ModAccess::Open => !(provides && has_one_owner),
        };
        let mut object =
            |message, help: &str| objections.push(usage.object(Cause::Dispute(rival.clone()), message, help));
        if host.is_none() && name.starts_with("keel.") {
            object(
                format!("{ours} uses `{name}`, which this host does not have"),
                "rebuild it with this Keel's SDK; names that start with `keel.` are the host's",
            );
        } else if is_guarded && usage.member.code.is_confined() && (!allowed || reference.private) {
            object(
                format!("{ours} uses `{name}` in a way that is not open to untrusted mods"),
                "if you know its author, trust it in your list of mods",
            );
        } else if let Some(difference) = difference((reference, &rival_name), (usage.topic, &ours), tolerance) {
            object(
                format!("{ours} and {rival_name} disagree on `{name}`: {difference}"),
                "build both from the same contracts; they then swap in together",
            );
        } else if provides && has_one_owner && host.is_some_and(|(_, provided)| *provided) {
            object(format!("{ours} and the host both own `{name}`"), "read it instead");
        } else if provides && has_one_owner {
            owners.push(usage);
        }
    }
    if let [first, second, ..] = owners[..] {
        let losers = owners.iter().skip(usize::from(first.authority() > second.authority()));
        objections.extend(losers.map(|loser| {
            let other = if loser.name() == first.name() { second } else { first }.name();
            let verb = if reference.kind == Kind::Call { "answer" } else { "own" };
            let message = format!("{:?} and {other:?} both {verb} `{name}`", loser.name());
            loser.object(Cause::Dispute(Some(other.clone())), message, "a topic has one owner: leave one of them out")
        }));
    }
    objections
}

/// For each member, the providers of its topics of the given kinds.
fn dependencies<'a>(usages: &Usages<'a>, kinds: &[Kind]) -> BTreeMap<&'a Name, Vec<Usage<'a>>> {
    let mut edges = BTreeMap::<_, Vec<_>>::new();
    for uses in usages.values().filter(|uses| kinds.contains(&uses[0].topic.kind)) {
        for consumer in uses.iter().filter(|usage| usage.used.roles.consumes) {
            let is_provider = |usage: &&Usage| {
                usage.used.roles.provides && (usage.topic.kind == Kind::Call || usage.name() != consumer.name())
            };
            edges.entry(consumer.member.name()).or_default().extend(uses.iter().filter(is_provider));
        }
    }
    edges
}

/// The shortest way from `start` back to itself, as the providers along it.
fn way_back<'a>(start: &Name, edges: &BTreeMap<&Name, Vec<Usage<'a>>>) -> Option<Vec<Usage<'a>>> {
    let (mut ways, mut seen) = (std::collections::VecDeque::from([Vec::<Usage>::new()]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for next in edges.get(way.last().map_or(start, |usage| usage.member.name())).into_iter().flatten() {
            let longer = [&way[..], &[*next]].concat();
            if next.name() == start {
                return Some(longer);
            }
            if seen.insert(next.member.name()) {
                ways.push_back(longer);
            }
        }
    }
    None
}

fn cycles(members: &[Member], usages: &Usages) -> Vec<Objection> {
    let edges = dependencies(usages, &[Kind::Call]);
    let objection = |member: &Member| {
        let way = way_back(member.name(), &edges)?;
        // A mod that closes a cycle does not take the game's own features down with it.
        if member.rank > Rank::Mod && way.iter().any(|usage| usage.member.rank == Rank::Mod) {
            return None;
        }
        let steps: String =
            way.iter().map(|usage| format!(" -> {:?} (`{}`)", usage.name(), usage.topic.name)).collect();
        Some(way.last()?.object(
            Cause::Cycle,
            format!("calls form a cycle: {:?}{steps}", member.name()),
            "turn one of these calls into an event or into state",
        ))
    };
    members.iter().filter_map(objection).collect()
}

fn missing(usages: &Usages, casualties: &BTreeMap<String, (Name, Cause)>) -> Vec<Objection> {
    let is_unmet = |(name, uses): &(&&str, &Vec<Usage>)| {
        !HOST_TOPICS.get(**name).is_some_and(|(_, provided)| *provided)
            && !uses.iter().any(|usage| usage.used.roles.provides)
    };
    let needy = usages.iter().filter(is_unmet).flat_map(|(_, uses)| uses).filter(|usage| usage.used.roles.required);
    let objection = |usage: &Usage| {
        let (name, topic) = (usage.name(), &usage.topic.name);
        match casualties.get(topic) {
            Some((provider, cause)) => {
                let cause = if *cause == Cause::Cycle { Cause::Cycle } else { Cause::Dispute(Some(provider.clone())) };
                usage.object(
                    cause,
                    format!("{name:?} needs `{topic}`, and its provider {provider:?} cannot run"),
                    format!("fix {provider:?}"),
                )
            }
            None => usage.object(
                Cause::Missing(topic.clone()),
                format!("{name:?} needs `{topic}`, and nothing here provides it"),
                "",
            ),
        }
    };
    needy.map(objection).collect()
}

/// Providers come before those who call or read them, and then it goes by name. Where state is
/// read in a circle, the first name in the circle goes first.
fn in_order(members: &[Member], usages: &Usages) -> Vec<Member> {
    let (calls, all) =
        (dependencies(usages, &[Kind::Call]), dependencies(usages, &[Kind::Call, Kind::State, Kind::Table]));
    let mut waiting: BTreeMap<&Name, &Member> = members.iter().map(|member| (member.name(), member)).collect();
    let mut order = Vec::new();
    loop {
        let is_ready = |name: &Name, edges: &BTreeMap<&Name, Vec<Usage>>| {
            !edges.get(name).into_iter().flatten().any(|provider| waiting.contains_key(provider.name()))
        };
        let names = || waiting.keys().copied();
        let next = names()
            .find(|name| is_ready(name, &all))
            .or_else(|| names().find(|name| is_ready(name, &calls) && way_back(name, &all).is_some()))
            .or_else(|| names().find(|name| is_ready(name, &calls)));
        match next.and_then(|name| waiting.remove(name)) {
            Some(member) => order.push(member.clone()),
            None => return order,
        }
    }
}
