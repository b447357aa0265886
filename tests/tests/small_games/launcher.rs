//! The launcher, with all that ships.

use keel_contracts::topics::{
    Experiences, Running,
    ui::{Action, UiAction},
};
use keel_runtime::{Host, Wish};
use keel_tests::{Bench, start};

#[test]
fn every_stock_experience_has_a_description_its_controls_and_a_wide_picture() {
    let bench = Bench::new();
    let host = start(bench.options(), Wish::new("launcher"));
    let Experiences(listed) = host.view().get().unwrap();
    let stock = "outpace raid-choplifter raid-defender sparks starfall terra-firma terra-range word-garden";
    assert_eq!(Vec::from_iter(listed.iter().map(|info| &*info.name)).join(" "), stock);
    for info in listed {
        assert!(!info.description.is_empty() && !info.controls.is_empty(), "{info:?}");
        let file = info.picture.as_ref().and_then(|path| host.asset(path).ok());
        let file = file.unwrap_or_else(|| panic!("{} has no picture", info.name));
        let (width, height) = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().info().size();
        assert_eq!(width * 9, height * 16, "{}", info.name);
    }
}

fn work(host: &mut Host, experience: &str, kind: Action) {
    host.post(&UiAction { id: format!("launcher.play.{experience}"), kind });
    host.tick();
}

fn running(host: &Host) -> String {
    host.view().get::<Running>().unwrap().0.name
}

#[test]
fn pointing_at_cards_starts_nothing_and_changes_no_game() {
    let bench = Bench::new();
    let hashes = [&[][..], &["raid-defender"], &["raid-defender", "sparks", "no-such-game"]].map(|pointed_at| {
        let mut host = start(bench.options(), Wish::new("launcher"));
        for tick in 0..30 {
            match pointed_at.get(tick / 10).filter(|_| tick % 10 == 0) {
                Some(experience) => work(&mut host, experience, Action::Focus),
                None => host.tick(),
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert_eq!(running(&host), "launcher");
        work(&mut host, "raid-defender", Action::Click);
        (0..30).for_each(|_| host.tick());
        assert_eq!(running(&host), "raid-defender");
        host.summary().state_hash
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
}

#[test]
fn a_launch_takes_what_was_edited_after_its_card_was_pointed_at() {
    let bench = Bench::new();
    let experience =
        |preset: &str| format!(r#"(features: ["rescue-raid"], settings: {{"rescue-raid": (preset: "{preset}")}})"#);
    bench.write("experiences/own.ron", experience("defender"));
    let mut host = start(bench.options(), Wish::new("launcher"));
    work(&mut host, "own", Action::Focus);
    std::thread::sleep(std::time::Duration::from_millis(500));
    bench.write("experiences/own.ron", experience("no-such-preset"));
    work(&mut host, "own", Action::Click);
    assert_eq!(running(&host), "launcher");
    bench.write("experiences/own.ron", experience("choplifter"));
    work(&mut host, "own", Action::Click);
    assert_eq!(running(&host), "own");
}
