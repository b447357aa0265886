//! The `keel` command: it joins the runtime to the shell, the store and the network.

mod args;
mod cargo;
mod check;
mod dev;
mod link;
mod list;
mod logging;
mod new;
mod online;
mod pack;
mod places;
mod play;
mod print;
mod project;
mod replay;
mod saves;
mod serve;
mod stock;

use args::{Args, Command};
use keel_contracts::Problem;
use std::process::ExitCode;

/// Why a command failed. It is never empty.
pub struct Failure(Vec<Problem>);

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

fn main() -> ExitCode {
    keel_runtime::child::serve_if_asked();
    quieten_mesa();
    let args = Args::read();
    let outcome = match args
        .command
        .unwrap_or(Command::Play(args::Play { experience: args::LAUNCHER.to_owned(), session: args.launcher }))
    {
        Command::Play(args) => play::play(args),
        Command::Run(args) => play::run(args),
        Command::Check(args) => check::check(&args),
        Command::List(args) => list::list(&args),
        Command::New(args) => new::new(&args),
        Command::Pack(args) => pack::pack(&args),
        Command::Dev(args) => dev::dev(args),
        Command::Replay(args) => replay::replay(args),
        Command::RegisterLinks => link::register(),
        Command::Serve(args) => serve::serve(args),
        Command::Admin(args) => serve::upkeep::admin(&args),
        Command::Backup(args) => serve::upkeep::backup(&args),
        Command::Restore(args) => serve::upkeep::restore(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure(problems)) => {
            problems.iter().for_each(|problem| print::problem("error", problem));
            ExitCode::FAILURE
        }
    }
}

/// Mesa's device chooser asks Wayland, which prints errors when there is no runtime folder. The shell chooses anyway.
#[allow(unsafe_code)]
fn quieten_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
