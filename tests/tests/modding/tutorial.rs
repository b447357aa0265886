//! Follows docs/tutorial.md with the real compiler, from nothing but the archive.

use crate::{
    game::Game,
    shipped::{Shipped, finish},
};
use keel_tests::root;
use std::{collections::VecDeque, fs, os::unix::fs::symlink, path::Path, process::Command};

const TRACES: &str = "--trace keel.feature --trace keel.canvas --trace raid.state --trace raid.award-points";
const OWN_PICTURE: &str = r#""from":"fireflies","topic":"keel.canvas.picture""#;

/// Someone who does as the page says.
struct Reader {
    shipped: Shipped,
    /// Each block's language and text.
    blocks: VecDeque<(String, String)>,
    folder: String,
    exports: String,
    game: Option<Game>,
    printed: String,
}

impl Reader {
    fn new() -> Self {
        let shipped = Shipped::new();
        finish(shipped.command("tar", "").args(["-I", "gzip -1", "-cf", "keel-0.tar.gz", "keel"])).succeeded();
        fs::remove_dir_all(shipped.path("keel")).unwrap();
        let page = fs::read_to_string(root().join("docs/tutorial.md")).unwrap();
        let blocks = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        let blocks = blocks.map(|(language, text)| (language.to_owned(), text.to_owned())).collect();
        let (folder, exports, game, printed) = Default::default();
        Self { shipped, blocks, folder, exports, game, printed }
    }

    /// Does what the next blocks say. They must be in these languages.
    #[track_caller]
    fn follow(&mut self, languages: &[&str]) {
        for expected in languages {
            let (language, text) = self.blocks.pop_front().expect("the page has ended");
            assert_eq!(language, *expected, "the page has changed at:\n{text}");
            match *expected {
                "sh" => text.lines().for_each(|line| self.enter(line)),
                "diff" => text.split("--- ").skip(1).for_each(|hunk| self.edit(hunk)),
                "text" => text.lines().for_each(|line| self.see(line)),
                _ => {
                    let source = self.shipped.read(&format!("{}/src/lib.rs", self.folder));
                    assert!(text.lines().all(|line| source.contains(line)), "the template lacks:\n{text}");
                }
            }
        }
    }

    fn enter(&mut self, line: &str) {
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder = folder.to_owned();
            // Every run shares one build of the SDK's dependencies.
            let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mods");
            fs::create_dir_all(&target).unwrap();
            symlink(target, self.shipped.path(folder).join("target")).unwrap();
        } else if line.starts_with("export ") {
            self.exports += &format!("{}\n", line.replace("$PWD", self.shipped.path(&self.folder).to_str().unwrap()));
        } else if let Some(line) = line.strip_suffix(" &") {
            let windowless =
                line.replace("keel play", "keel run --realtime").replace("keel dev", "keel dev --headless");
            self.game = Some(Game::start(&mut self.shell(&format!("exec {windowless} --seed 1 {TRACES}"))));
        } else {
            self.printed += &finish(&mut self.shell(line)).succeeded().stdout;
        }
    }

    fn shell(&self, line: &str) -> Command {
        let mut shell = self.shipped.command("sh", &self.folder);
        // Optimising the packed library would take minutes, and show nothing more.
        shell.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_PROFILE_RELEASE_LTO", "off");
        shell.args(["-c", &format!("{}{line}", self.exports)]);
        shell
    }

    fn edit(&self, hunk: &str) {
        let (file, lines) = hunk.split_once('\n').unwrap();
        let side = |other| -> String {
            lines.lines().filter(|line| !line.starts_with(other)).map(|line| format!("{}\n", &line[1..])).collect()
        };
        let (file, old, new) = (format!("{}/{file}", self.folder), side('+'), side('-'));
        let source = self.shipped.read(&file);
        assert_eq!(source.matches(&old).count(), 1, "{file} must hold this once:\n{old}");
        self.shipped.write(&file, source.replace(&old, &new));
    }

    fn see(&self, line: &str) {
        match &self.game {
            Some(game) => game.logs(line),
            None => assert!(self.printed.contains(line), "{line:?} is not in:\n{}", self.printed),
        }
    }

    fn game(&self) -> &Game {
        self.game.as_ref().unwrap()
    }

    fn raid_frame(&self) -> u64 {
        self.game().traces(&[r#""topic":"raid.state""#])["value"]["frame"].as_u64().unwrap()
    }
}

#[test]
fn a_reader_with_only_the_archive_makes_crashes_fixes_and_shares_a_mod() {
    let mut reader = Reader::new();
    reader.follow(&["sh", "rust"]);
    assert!(reader.printed.contains("1 passed"), "{}", reader.printed);
    let versions = |lock: String| {
        lock.split("[[package]]")
            .map(|package| package.split("dependencies").next().unwrap().trim().to_owned())
            .collect::<Vec<_>>()
    };
    let keels = versions(fs::read_to_string(root().join("Cargo.lock")).unwrap());
    let mut own = versions(reader.shipped.read("fireflies/Cargo.lock"));
    own.retain(|package| !keels.contains(package));
    assert_eq!(own, ["name = \"fireflies\"\nversion = \"0.1.0\""], "every other version is Keel's own");

    reader.follow(&["sh"]);
    reader.raid_frame();
    reader.follow(&["sh"]);
    reader.game().traces(&[OWN_PICTURE, "fireflies: 2"]);
    let before = reader.raid_frame();

    reader.follow(&["diff", "sh", "text"]);
    let crashed = reader.raid_frame();
    assert!(before < crashed && crashed < reader.raid_frame(), "the same raid goes on");

    reader.follow(&["diff", "sh", "text"]);
    reader.game().traces(&[OWN_PICTURE, "Back again"]);
    assert!(crashed < reader.raid_frame(), "the same raid goes on");

    reader.follow(&["sh"]);
    reader.game().traces(&[OWN_PICTURE, "Back again: 2"]);
    reader.follow(&["diff", "text"]);
    reader.game().logs("could not compile");
    reader.game().traces(&[OWN_PICTURE]);
    reader.follow(&["diff", "text"]);
    let award = reader.game().traces(&[r#""from":"fireflies","topic":"raid.award-points""#]);
    assert!(award["value"].as_u64().unwrap() > 2, "the swarm was kept: {award}");

    reader.game = None;
    reader.follow(&["sh", "text"]);
    assert!(reader.blocks.is_empty(), "the page goes on: {:?}", reader.blocks);
}
