//! A game that runs while a test works beside it.

use serde_json::Value as Json;
use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, SyncSender},
    time::{Duration, Instant},
};

/// Only a failing test waits this long. It allows for a build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Game {
    child: Child,
    log: Receiver<String>,
    trace: Receiver<String>,
}

impl Game {
    /// The command's `--trace` flags say what can be [awaited](Self::traces). The game stalls while its trace is
    /// unread, so that it never runs far ahead of the test.
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let ((log_in, log), (trace_in, trace)) = (mpsc::sync_channel(10_000), mpsc::sync_channel(1));
        forward(child.stderr.take().unwrap(), log_in);
        forward(child.stdout.take().unwrap(), trace_in);
        Self { child, log, trace }
    }

    /// Waits for the next line on standard error that holds `text`.
    #[track_caller]
    pub fn logs(&self, text: &str) {
        let (deadline, mut passed) = (Instant::now() + PATIENCE, String::new());
        while Instant::now() < deadline {
            match self.log.recv_timeout(Duration::from_millis(2)) {
                Ok(line) if line.contains(text) => return,
                Ok(line) => passed += &format!("{line}\n"),
                Err(mpsc::RecvTimeoutError::Timeout) => self.trace.try_iter().take(100).for_each(drop),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        panic!("the game never logged {text:?}, only:\n{passed}");
    }

    /// Waits for the next traced message whose line holds each of `texts`.
    #[track_caller]
    pub fn traces(&self, texts: &[&str]) -> Json {
        let deadline = Instant::now() + PATIENCE;
        let mut lines =
            std::iter::from_fn(|| self.trace.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
        match lines.find(|line| texts.iter().all(|text| line.contains(text))) {
            Some(line) => serde_json::from_str(&line).unwrap(),
            None => {
                panic!("the game never traced {texts:?}. It logged:\n{:#?}", self.log.try_iter().collect::<Vec<_>>())
            }
        }
    }
}

fn forward(pipe: impl Read + Send + 'static, to: SyncSender<String>) {
    std::thread::spawn(move || BufReader::new(pipe).lines().map_while(Result::ok).try_for_each(|line| to.send(line)));
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
