//! Keeps the topic reference and the list of fingerprints true to the schemas.

use keel_runtime::{Installation, reference};
use keel_tests::{Bench, root};
use std::{collections::BTreeSet, fs};

const INTRODUCTION: &str = "\
# Topics

Every topic of the host and of the stock features. `cargo xtask topics` writes this page from their schemas, with
[topics.lock](topics.lock), which lists their fingerprints.

| Kind | Who | In `setup` |
|---|---|---|
| event | any senders, any listeners | `sends`, `on` |
| state | one owner; anyone reads | `owns`, `reads`, `may_read`, `on_change` |
| table | one owner, with a row for each entity; anyone reads | `owns`, `reads`, `may_read`, `on_row` |
| claim | each feature holds its own value; anyone reads them all | `claims`, `reads`, `may_read`, `on_claims` |
| call | one provider answers at once | `answers`, `calls`, `may_call` |
| output | any senders; only the host listens | `sends` |
| request | a client half sends; an authority half hears, and knows who sent it | `sends`, `on_request` |

An untrusted mod may hear and read a topic that is marked *listen*, and may also send, claim and call one that is *open*.
The types of `keel.*` are in `keel_contracts::topics`. Those of any other family, such as `raid.*`, are in that family's
crate, such as `raid_contracts`.
";

#[test]
fn the_reference_and_the_fingerprints_match_the_schemas() {
    let bench = Bench::new();
    let mut manifests = Installation::new(bench.folders()).manifests();
    // A build folder may still hold a feature that has since gone.
    let stock = keel_package::stock::features(root()).unwrap();
    manifests.retain(|manifest| stock.contains(&manifest.name));
    let loaded: BTreeSet<_> = manifests.iter().map(|half| &half.name).collect();
    assert_eq!(loaded.len(), stock.len(), "a stock feature does not load");

    for (file, fresh) in [
        ("docs/topics.lock", reference::fingerprints(&manifests)),
        ("docs/topics.md", format!("{INTRODUCTION}{}", reference::markdown(&manifests))),
    ] {
        if std::env::var_os("KEEL_WRITE_TOPICS").is_some() {
            fs::write(root().join(file), &fresh).unwrap();
        }
        let written = fs::read_to_string(root().join(file)).unwrap_or_default();
        let [old, new] = [&written, &fresh].map(|text| text.lines().collect::<BTreeSet<_>>());
        let gone = old.difference(&new).map(|line| format!("- {line}\n"));
        let changes: String = gone.chain(new.difference(&old).map(|line| format!("+ {line}\n"))).collect();
        assert!(
            written.lines().eq(fresh.lines()),
            "{file} is stale:\n{changes}\nA mod that was built before survives a new field in a topic that it hears or \
             reads, and no other change. If you mean this one, run `cargo xtask topics`."
        );
    }
}
