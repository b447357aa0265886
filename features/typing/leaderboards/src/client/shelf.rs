//! What is kept on the player's own computer: the runs that could be posted, and where they have agreed to post.

use keel_contracts::{RecordError, prelude::*};
use std::collections::BTreeSet;
use typing_contracts::{clearing::erase_all, passage::Sprint};
use versus_contracts::{Proof, Run};

const KEY: &str = "runs";

/// The player has joined, with the server and the account that its key names.
#[derive(Default, Serialize, Deserialize)]
pub struct Consent {
    /// The seeds of the kept runs that this server has had its last word on.
    pub judged: BTreeSet<u64>,
}

impl Record for Consent {
    const COLLECTION: &str = "consents";
}

#[derive(Serialize, Deserialize)]
struct Kept(Proof);

impl Record for Kept {
    const COLLECTION: &str = "proofs";
}

#[derive(Serialize, Deserialize)]
struct Label {
    seed: u64,
    sprint: Option<Sprint>,
    score: u64,
}

/// The runs that are kept, the oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Shelf(Vec<Label>);

impl Record for Shelf {
    const COLLECTION: &str = "shelves";
}

pub fn clear(ctx: &mut Ctx) -> Result<(), RecordError> {
    erase_all::<Consent>(ctx)?;
    erase_all::<Kept>(ctx)?;
    erase_all::<Shelf>(ctx)
}

impl Shelf {
    pub fn load(ctx: &mut Ctx) -> Result<Self, RecordError> {
        ctx.load(KEY).map(Option::unwrap_or_default)
    }

    pub fn holds(&self, seed: u64) -> bool {
        self.0.iter().any(|label| label.seed == seed)
    }

    /// The oldest run that a server has yet to judge.
    pub fn next(&self, consent: &Consent, ctx: &mut Ctx) -> Option<Proof> {
        let mut waiting = self.0.iter().filter(|label| !consent.judged.contains(&label.seed));
        waiting.find_map(|label| Self::proof(label.seed, ctx))
    }

    pub fn proof(seed: u64, ctx: &mut Ctx) -> Option<Proof> {
        ctx.load::<Kept>(&seed.to_string()).ok().flatten().map(|kept| kept.0)
    }

    /// Keeps the `latest` runs, and the best of each sprint however old it is.
    pub fn keep(proof: Proof, latest: usize, ctx: &mut Ctx) -> Result<(), RecordError> {
        let (Self(mut labels), seed) = (Self::load(ctx)?, proof.run.seed());
        let sprint = if let Run::Sprint(sprint) = &proof.run { Some(sprint.mode) } else { None };
        labels.retain(|label| label.seed != seed);
        labels.push(Label { seed, sprint, score: proof.score });
        ctx.save(&seed.to_string(), &Kept(proof))?;
        let best = |sprint| labels.iter().filter(|label| label.sprint == Some(sprint)).max_by_key(|label| label.score);
        let bests: Vec<_> = Sprint::ALL.into_iter().filter_map(best).map(|label| label.seed).collect();
        let old = labels.len().saturating_sub(latest);
        for label in labels.extract_if(..old, |label| !bests.contains(&label.seed)) {
            ctx.erase::<Kept>(&label.seed.to_string())?;
        }
        ctx.save(KEY, &Self(labels))
    }
}
