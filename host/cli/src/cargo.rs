//! Runs `cargo build`, and reads what it made or why it failed.

use crate::print::inert;
use keel_contracts::{Location, Problem};
use keel_runtime::feature_name;
use serde_json::Value;
use std::{
    env,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// The libraries, or at least one error.
pub type Built = Result<Vec<PathBuf>, Vec<Problem>>;

/// A build of the libraries in one folder.
pub struct Build {
    folder: PathBuf,
    args: Vec<String>,
}

impl Build {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), args: Vec::new() }
    }

    pub fn args<'a>(mut self, args: impl IntoIterator<Item = &'a str>) -> Self {
        self.args.extend(args.into_iter().map(str::to_owned));
        self
    }

    /// The terminal gets all that cargo and the compiler say, as they say it.
    pub fn run(&self) -> Built {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(&self.folder).args(["build", "--lib", "--message-format=json", "--color=never"]);
        let child = cargo.args(&self.args).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.map_err(|error| {
            vec![Problem::new(format!("cannot start cargo: {error}")).help("install Rust from https://rustup.rs")]
        })?;
        let (stdout, stderr, mut report) = (child.stdout.take(), child.stderr.take(), Report::default());
        let said = std::thread::scope(|threads| {
            let said = threads.spawn(|| lines(stderr).inspect(|line| echo(line)).collect::<Vec<_>>());
            lines(stdout).filter_map(|line| serde_json::from_str(&line).ok()).for_each(|message| report.hear(&message));
            said.join().unwrap_or_default()
        });
        match child.wait() {
            Ok(status) if status.success() => Ok(report.libraries),
            _ if report.errors.is_empty() => Err(vec![cargos_own_error(&said)]),
            _ => Err(report.errors),
        }
    }
}

fn lines(pipe: Option<impl Read>) -> impl Iterator<Item = String> {
    let lines = pipe.into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n').map_while(Result::ok));
    lines.map(|line| String::from_utf8_lossy(&line).trim_end().to_owned())
}

fn echo(text: &str) {
    _ = io::stderr().write_all(format!("{}\n", inert(text)).as_bytes());
}

#[derive(Default)]
struct Report {
    libraries: Vec<PathBuf>,
    errors: Vec<Problem>,
}

impl Report {
    fn hear(&mut self, message: &Value) {
        match text(&message["reason"]) {
            "compiler-artifact" if items(&message["target"]["kind"]).any(|kind| kind == "cdylib") => {
                let files = items(&message["filenames"]).map(|file| PathBuf::from(text(file)));
                self.libraries.extend(files.filter(|file| feature_name(file).is_some()));
            }
            "compiler-message" => {
                let diagnostic = &message["message"];
                echo(text(&diagnostic["rendered"]));
                if text(&diagnostic["level"]).starts_with("error") {
                    self.errors.push(compiler_error(diagnostic));
                }
            }
            _ => {}
        }
    }
}

fn compiler_error(diagnostic: &Value) -> Problem {
    let primary = items(&diagnostic["spans"]).find(|span| span["is_primary"] == true);
    // An error inside a macro belongs to the line that used the macro.
    let written = std::iter::successors(primary, |span| span["expansion"].get("span")).last();
    let location = written.map(|span| {
        let [line, column] = ["line_start", "column_start"].map(|field| span[field].as_u64().unwrap_or(1) as u32);
        Location { file: text(&span["file_name"]).to_owned(), line, column }
    });
    let message = match (text(&diagnostic["message"]), primary.map_or("", |span| text(&span["label"]))) {
        (message, label) if message.contains(label) => message.to_owned(),
        (message, label) => format!("{message}: {label}"),
    };
    let help = items(&diagnostic["children"]).find(|child| child["level"] == "help").map(|help| {
        match items(&help["spans"]).map(|span| text(&span["suggested_replacement"]).trim()).collect::<Vec<_>>()[..] {
            [replacement] if !replacement.is_empty() => format!("{}: `{replacement}`", text(&help["message"])),
            _ => text(&help["message"]).to_owned(),
        }
    });
    Problem { message, location, help }
}

/// What went wrong before the compiler ran, such as a bad manifest or a missing crate.
fn cargos_own_error(said: &[String]) -> Problem {
    let lines = said.iter().skip_while(|line| !line.starts_with("error")).filter(|line| !line.is_empty());
    let message = lines.map(String::as_str).collect::<Vec<_>>().join("\n");
    Problem::new(if message.is_empty() { "cargo stopped with no error" } else { message.trim_start_matches("error: ") })
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors_in(source: &str) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Cargo.toml"), "package.name = 'a'\nlib.path = 'lib.rs'\n[workspace]")
            .unwrap();
        std::fs::write(folder.path().join("lib.rs"), source).unwrap();
        let built = Build::new(folder.path()).args(["--offline", "--target-dir", "target"]).run();
        built.unwrap_err().iter().map(ToString::to_string).collect()
    }

    #[test]
    fn each_error_has_its_line_and_its_fix_and_warnings_are_left_out() {
        let errors = errors_in("use std::mem;\nconst WARM: u8 = 1;\npub const B: u8 = WRAM;");
        assert!(
            matches!(&errors[..], [only] if only.contains("--> lib.rs:3:19") && only.ends_with("`WARM`")),
            "{errors:?}"
        );
    }

    #[test]
    fn an_error_inside_a_macro_points_at_the_line_that_used_it() {
        let errors = errors_in("macro_rules! word { () => { \"one\" } }\n\npub const A: u8 = word!();");
        assert!(errors[0].contains("expected `u8`") && errors[0].contains("--> lib.rs:3:19"), "{errors:?}");
    }
}
