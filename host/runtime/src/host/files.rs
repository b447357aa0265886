//! Reads a player's own texts for a game, and writes what a game exports.

use super::Host;
use crate::{
    folders::entries,
    text::{read_text, shown},
    world::Pace,
};
use flate2::{Compression, write::GzEncoder};
use keel_contracts::{
    Problem,
    topics::{
        Ticket,
        files::{Export, Exported, ReadTexts, TextFile, Texts},
    },
};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{self, Path, PathBuf},
    sync::mpsc::{Receiver, Sender, channel},
};

const TEXTS: &str = "texts";
const MAX_TEXTS: usize = 64;
const MAX_TEXT_BYTES: u64 = 2 << 20;
/// They arrive in one tick.
const MAX_TOTAL_BYTES: usize = 16 << 20;
/// The endings of the name of an export that has more to come, and of one that is gzipped.
const UNFINISHED: &str = ".part";
const COMPRESSED: &str = ".gz";

/// What a world is to hear when its errand is done.
enum Answer {
    Texts(Texts),
    Exported(Exported),
}

type Errand = Box<dyn FnOnce() -> Answer + Send>;

/// A thread that runs errands in order, each for the world of some path. It ends when this is dropped.
pub struct Clerk {
    errands: Sender<(String, Errand)>,
    answers: Receiver<(String, Answer)>,
}

impl Host {
    pub(super) fn serve_files(&mut self, site: usize) {
        let world = &mut self.sites[site].world;
        let (readings, exports) = (world.take::<ReadTexts>(), world.take::<Export>());
        // The recording has the answers, and a recorded click must not export a second time.
        if world.is_replaying() {
            return;
        }
        for (_, ReadTexts { ticket }) in readings {
            let folder = self.folders.data.as_ref().and_then(|data| path::absolute(data.join(TEXTS)).ok());
            self.run_errand(site, move || {
                let files = folder.as_deref().map(texts_in).unwrap_or_default();
                Answer::Texts(Texts { ticket, folder: folder.map(|folder| folder.display().to_string()), files })
            });
        }
        for (_, Export { ticket, name, text }) in exports {
            let folder = self.folders.data.as_ref().map(|data| data.join("exports"));
            self.run_errand(site, move || {
                let path = match folder {
                    Some(folder) => export(&folder, ticket, &name, &text)
                        .map_err(|error| format!("Cannot export {name} to {}: {error}", folder.display())),
                    None => Err("This run has no data folder to export to. Name one with --data-dir.".to_owned()),
                };
                Answer::Exported(Exported { ticket, path })
            });
        }
    }

    /// No frame waits for the disk. A run that must repeat exactly does wait, so that the next tick has the answer.
    fn run_errand(&mut self, site: usize, errand: impl FnOnce() -> Answer + Send + 'static) {
        let path = self.sites[site].path.clone();
        if self.pace == Pace::Exact {
            return self.answer(&path, errand());
        }
        let clerk = self.clerk.get_or_insert_with(|| {
            let ((errands, queue), (done, answers)) = (channel::<(String, Errand)>(), channel());
            let work = move || queue.into_iter().for_each(|(path, errand)| _ = done.send((path, errand())));
            self.chores.push(std::thread::spawn(work));
            Clerk { errands, answers }
        });
        _ = clerk.errands.send((path, Box::new(errand)));
    }

    #[inline]
    pub(super) fn poll_files(&mut self) {
        while let Some((path, answer)) = self.clerk.as_ref().and_then(|clerk| clerk.answers.try_recv().ok()) {
            self.answer(&path, answer);
        }
    }

    fn answer(&mut self, path: &str, answer: Answer) {
        match (self.world(path), answer) {
            (Some(world), Answer::Texts(texts)) => world.post(&texts),
            (Some(world), Answer::Exported(exported)) => world.post(&exported),
            (None, _) => {}
        }
    }
}

fn texts_in(folder: &Path) -> Vec<TextFile> {
    // A player who is told of the folder must find it there.
    if let Err(error) = fs::create_dir_all(folder) {
        let text = Err(format!("Cannot open the folder {}: {error}", folder.display()));
        return vec![TextFile { name: TEXTS.to_owned(), text }];
    }
    let (mut count, mut bytes) = (0, 0);
    let read = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let text = if path.is_dir() {
            Err(format!("{name} is a folder: move its files up into {TEXTS}"))
        } else if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) {
            Err(format!("{name} is not a .txt file: save it as plain text"))
        } else if count >= MAX_TEXTS || bytes >= MAX_TOTAL_BYTES {
            let limit = format!("{MAX_TEXTS} files or {} MiB", MAX_TOTAL_BYTES >> 20);
            Err(format!("{name} is past the first {limit}: take some out of the folder"))
        } else {
            count += 1;
            let text = read_text(&path, MAX_TEXT_BYTES).inspect(|text| bytes += text.len());
            text.map_err(|problem| in_a_line(problem, &path, &name))
        };
        TextFile { name, text }
    };
    entries(folder).into_iter().map(read).collect()
}

/// As a page shows it, beside the folder's name.
fn in_a_line(Problem { message, location, help }: Problem, path: &Path, name: &str) -> String {
    let line = location.filter(|at| at.line > 1).map(|at| format!(", at line {}", at.line)).unwrap_or_default();
    format!("{}{line}: {}", message.replace(&shown(path), name), help.unwrap_or_default())
}

/// Adds `text` to the export's draft, which takes its real name unless more is to come.
fn export(folder: &Path, Ticket(ticket): Ticket, name: &str, text: &str) -> io::Result<String> {
    if Path::new(name).file_name().is_none_or(|bare| bare != name) {
        return Err(io::Error::other("an export's name may not have a folder in it"));
    }
    fs::create_dir_all(folder)?;
    let (name, is_finished) = name.strip_suffix(UNFINISHED).map_or((name, true), |name| (name, false));
    let draft = folder.join(format!("{name}.{ticket:x}{UNFINISHED}"));
    let write = || {
        let is_fresh = !is_finished && text.is_empty();
        let mut file = File::options().create(true).write(true).append(!is_fresh).truncate(is_fresh).open(&draft)?;
        if name.ends_with(COMPRESSED) {
            // Several gzip streams in a row are one gzip file.
            let mut stream = GzEncoder::new(file, Compression::fast());
            stream.write_all(text.as_bytes()).and_then(|()| stream.try_finish())?;
        } else {
            file.write_all(text.as_bytes())?;
            drop(file);
        }
        if is_finished { name_draft(&draft, folder, name) } else { Ok(draft.clone()) }
    };
    write().map(|path| path.display().to_string()).inspect_err(|_| _ = fs::remove_file(&draft))
}

fn name_draft(draft: &Path, folder: &Path, name: &str) -> io::Result<PathBuf> {
    let plain = name.strip_suffix(COMPRESSED).unwrap_or(name);
    let (stem, extension) = name.split_at(plain.rfind('.').unwrap_or(plain.len()));
    let mut paths =
        (1..).map(|copy| folder.join(if copy == 1 { name.to_owned() } else { format!("{stem}-{copy}{extension}") }));
    let path = paths.find(|path| !path.exists()).expect("the numbers never run out");
    // Making the file first is what keeps the rename from replacing another's.
    File::create_new(&path)?;
    fs::rename(draft, &path).inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(path)
}
