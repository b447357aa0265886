//! Prints results, as a table or as JSON lines.

use serde_json::json;

pub struct Report {
    bench: &'static str,
    json: bool,
}

impl Report {
    pub fn new(bench: &'static str, json: bool) -> Self {
        if !json {
            println!("\n{bench:<58} {:>10} {:>10} {:>10}", "keel", "goal", "peer");
        }
        Self { bench, json }
    }

    /// A case with a fixed goal.
    pub fn case(&mut self, case: &str, unit: &str, keel: f64, goal: f64) {
        self.print(case, unit, keel, goal, None);
    }

    /// A case whose goal is `factor` times a peer's or a baseline's figure.
    pub fn beside(&mut self, case: &str, unit: &str, keel: f64, factor: f64, peer: (&str, f64)) {
        self.print(case, unit, keel, peer.1 * factor, Some(peer));
    }

    pub fn print(&mut self, case: &str, unit: &str, keel: f64, goal: f64, peer: Option<(&str, f64)>) {
        let (peer_name, peer) = peer.unzip();
        if self.json {
            println!(
                "{}",
                json!({"bench": self.bench, "case": case, "unit": unit, "keel": keel, "goal": goal, "peer": peer, "peer_name": peer_name})
            );
        } else {
            let (peer, verdict) = (
                peer.map(|peer| format!("{peer:.2}")).unwrap_or_default(),
                if keel <= goal { "met" } else { "MISSED" },
            );
            println!(
                "  {case:<56} {keel:>10.2} {goal:>10.2} {peer:>10} {unit:<11} {verdict:<6} {}",
                peer_name.unwrap_or_default()
            );
        }
    }
}
