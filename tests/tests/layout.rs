//! Holds the rules on who may know what, and keeps the tree tidy.

use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const CORE_CONTRACTS: [&str; 3] = ["keel-abi", "keel-contracts", "keel-derive"];

/// Each name also covers its family, such as `wgpu-core`.
const DEVICES: &str = "wgpu ash glow vulkano egui eframe epaint winit sdl2 glutin raw-window-handle x11rb \
                       wayland-client kira cpal rodio gilrs";
const DATABASES: &str = "rusqlite libsqlite3-sys sqlx diesel postgres redis sled redb rocksdb";
const SOCKETS_AND_ASYNC: &str = "tokio async-std async-executor smol futures-executor pollster socket2 quinn hyper \
                                 axum reqwest ureq";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layer {
    CoreContracts,
    FamilyContracts,
    Host,
    Feature,
    /// Tools and tests, which may know anything, and which nothing that ships may know.
    Tooling,
    Outside,
}

#[derive(Clone)]
struct Package {
    name: String,
    layer: Layer,
    dir: PathBuf,
    is_cdylib: bool,
    /// The ids of its normal dependencies.
    dependencies: Vec<String>,
}

/// Packages by id.
type Graph = BTreeMap<String, Package>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn workspace() -> Graph {
    let args = ["metadata", "--format-version", "1", "--filter-platform", "host-tuple"];
    let output = Command::new(env!("CARGO")).current_dir(root()).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    fn items(list: &Value) -> impl Iterator<Item = &Value> {
        list.as_array().unwrap().iter()
    }
    let text = |value: &Value| value.as_str().unwrap().to_owned();

    let graph = items(&metadata["packages"]).map(|package| {
        let name = text(&package["name"]);
        let dir = Path::new(&text(&package["manifest_path"])).parent().unwrap().to_owned();
        let under = |folder: &str| dir.starts_with(Path::new(&text(&metadata["workspace_root"])).join(folder));
        let folders = [("contracts", Layer::FamilyContracts), ("host", Layer::Host), ("features", Layer::Feature)];
        let layer = if !package["source"].is_null() {
            Layer::Outside
        } else if CORE_CONTRACTS.contains(&name.as_str()) {
            Layer::CoreContracts
        } else {
            folders.into_iter().find(|(folder, _)| under(folder)).map_or(Layer::Tooling, |(_, layer)| layer)
        };
        let is_cdylib = items(&package["targets"]).flat_map(|target| items(&target["kind"])).any(|k| k == "cdylib");
        let dependencies = items(&metadata["resolve"]["nodes"])
            .filter(|node| node["id"] == package["id"])
            .flat_map(|node| items(&node["deps"]))
            .filter(|edge| items(&edge["dep_kinds"]).any(|kind| kind["kind"].is_null()))
            .map(|edge| text(&edge["pkg"]))
            .collect();
        (text(&package["id"]), Package { name, layer, dir, is_cdylib, dependencies })
    });
    graph.collect()
}

fn features(graph: &Graph) -> Vec<&Package> {
    let features: Vec<_> = graph.values().filter(|package| package.layer == Layer::Feature).collect();
    assert!(!features.is_empty());
    features
}

/// The rule that `user` breaks by depending on `used`.
fn broken_rule(user: &Package, used: &Package) -> Option<&'static str> {
    let is_machinery =
        [DEVICES, DATABASES, SOCKETS_AND_ASYNC].iter().flat_map(|list| list.split_whitespace()).any(|family| {
            used.name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '_']))
        });
    match (user.layer, used.layer) {
        (Layer::Host, Layer::FamilyContracts | Layer::Feature | Layer::Tooling) => {
            Some("the host knows the core contracts, and no family or feature")
        }
        (Layer::Host, layer) if user.name == "keel-runtime" && (layer == Layer::Host || is_machinery) => {
            Some("the runtime has no window, GPU, socket or database")
        }
        (Layer::Feature, layer) if matches!(layer, Layer::Feature | Layer::Host | Layer::Tooling) || is_machinery => {
            Some("a feature knows only contracts and plain libraries")
        }
        _ => None,
    }
}

/// Each broken rule, with the shortest chain of dependencies that breaks it.
fn violations(graph: &Graph) -> Vec<String> {
    let mut found = Vec::new();
    for user in graph.values() {
        let mut seen = BTreeSet::new();
        let mut queue = VecDeque::from([(user, user.name.clone())]);
        while let Some((package, chain)) = queue.pop_front() {
            for used in package.dependencies.iter().filter(|&id| seen.insert(id)).map(|id| &graph[id]) {
                let chain = format!("{chain} -> {}", used.name);
                match broken_rule(user, used) {
                    Some(rule) => found.push(format!("{chain}: {rule}")),
                    None => queue.push_back((used, chain)),
                }
            }
        }
    }
    found
}

fn rust_files(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Whether a line uses `unsafe` or lifts the lint against it, outside strings and comments.
fn mentions_unsafe(line: &str) -> bool {
    let outside_strings = line.split('"').step_by(2).collect::<Vec<_>>().join(" ");
    let code = outside_strings.split("//").next().unwrap_or_default();
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "unsafe" || word == "unsafe_code")
}

#[test]
fn each_crate_knows_only_what_it_may() {
    let found = violations(&workspace());
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

#[test]
fn a_forbidden_dependency_is_found_through_any_chain() {
    let real = workspace();
    let id = |name: &str| real.iter().find(|(_, package)| package.name == name).unwrap().0.clone();
    for (user, used, chain) in [
        ("keel-shell", "raid-contracts", "keel -> keel-shell -> raid-contracts:"),
        ("raid-view", "rescue-raid", "raid-view -> rescue-raid:"),
        ("raid-contracts", "wgpu-types", "rescue-raid -> raid-contracts -> wgpu-types:"),
        ("keel-runtime", "keel-store", "keel-runtime -> keel-store:"),
        ("keel-abi", "rusqlite", "keel-runtime -> keel-abi -> rusqlite:"),
    ] {
        let mut graph = real.clone();
        graph.get_mut(&id(user)).unwrap().dependencies.push(id(used));
        let found = violations(&graph);
        assert!(found.iter().any(|violation| violation.starts_with(chain)), "{chain} is not in {found:#?}");
    }
}

#[test]
fn the_tree_is_tidy() {
    let graph = workspace();
    let features = features(&graph);
    let mut problems = Vec::new();
    for Package { name, dir, is_cdylib, .. } in &features {
        if !is_cdylib {
            problems.push(format!("{name} needs `crate-type = [\"cdylib\"]`"));
        }
        if !dir.ends_with(name) {
            problems.push(format!("{name} belongs in a folder of that name, not in {}", dir.display()));
        }
        let manifest: String = fs::read_to_string(dir.join("Cargo.toml")).unwrap().split_whitespace().collect();
        if !manifest.contains("[lints]workspace=true") {
            problems.push(format!("{name} needs `workspace = true` under `[lints]`"));
        }
        for file in rust_files(dir) {
            let source = fs::read_to_string(&file).unwrap();
            let lines = source.lines().zip(1..).filter(|(line, _)| mentions_unsafe(line));
            problems.extend(lines.map(|(_, number)| format!("{}:{number}: a feature has no `unsafe`", file.display())));
        }
    }
    for folder in fs::read_dir(root().join("content")).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if folder.is_dir() && !features.iter().any(|feature| folder.ends_with(&feature.name)) {
            problems.push(format!("{} is named after no feature", folder.display()));
        }
    }
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n"));
}
