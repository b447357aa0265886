//! `keel replay`.

use crate::{
    Failure, args, logging,
    places::{Access, Places},
    print,
};
use keel_contracts::Problem;
use keel_runtime::recording::Replay;
use std::sync::Arc;

pub fn replay(args: args::Replay) -> Result<(), Failure> {
    let places = Places::new(&args.installed, Access::Visitor)?;
    logging::start(&places.logs);
    let trace = Some((args.output.trace, Arc::new(|traced| print::json(&traced)) as _));
    let replayed = Replay { folders: places.folders.clone(), with: args.with, trace }.run(&args.file)?;
    replayed.differences.into_iter().for_each(|difference| print::problem("note", &Problem::new(difference)));
    if args.output.json {
        print::json(&replayed.summary);
    } else if replayed.divergence.is_none() {
        print::line(&format!(
            "verified: ticks {} to {} replay as recorded (state hash {})",
            replayed.first_tick, replayed.summary.ticks, replayed.summary.state_hash
        ));
    }
    replayed.divergence.map_or(Ok(()), |divergence| Err(Problem::new(divergence.to_string()).into()))
}
