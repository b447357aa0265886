//! Tables that must not load.

use super::*;

#[test]
fn a_table_that_breaks_a_gate_is_rejected_with_the_place_and_the_fix() {
    let shotgun = r#"class: "shotgun", receiver: Shotgun, name: "New", cadence: Rpm(33), bands: (Mid, Mid, Mid), pattern: "hook""#;
    let new = |rest: &str| format!(r#"{{"new": ({shotgun}, {rest})}}"#);
    let cases: [(&str, &str, &str); 17] = [
        ("frames", r#"{"auto_rapid": (cadence: Rpm(600))}"#, "share the cadence 600 RPM"),
        ("frames", r#"{"heavy_adaptive": (receiver: Auto)}"#, "Heavy Gun takes no Auto"),
        ("receivers", r#"{"sidearm": (class: "hand-cannon")}"#, "Hand Cannon takes no Sidearm"),
        ("receivers", r#"{"rocket": (class: "grenade-launcher")}"#, "Grenade Launcher takes no Rocket"),
        ("receivers", r#"{"crossbow": (class: "bow")}"#, "Bow takes no Crossbow"),
        ("frames", r#"{"auto_rapid": (mode: Charge)}"#, "cannot turn Auto Rifle's FullAuto into Charge"),
        ("frames", r#"{"auto_rapid": (cadence: ChargeMs(500))}"#, "not the unit"),
        ("frames", r#"{"auto_rapid": (shot_type: Single)}"#, "has no shot type"),
        ("frames", r#"{"auto_rapid": (specialty: DoubleFire)}"#, "belongs to the GrenadeLauncher"),
        ("frames", r#"{"auto_rapid": (range_stat: NaN)}"#, "NaN"),
        ("frames", &new("range_stat: 9"), "needs a shot type"),
        ("frames", &new("range_stat: 9, shot_type: Spread, pellets: 8"), "needs `pellet_spread_deg`"),
        ("frames", &new("range_stat: 9, shot_type: Spread, pellet_spread_deg: 2"), "needs `pellets`"),
        ("frames", &new("shot_type: Single"), "range_stat"),
        ("parts", r#"{"long-bore": (deltas: (magnetism: 1))}"#, "magnetism"),
        ("parts", r#"{"reflex": (optic: (zoom_add: 2))}"#, "out of range"),
        (
            "receivers",
            r#"{"heavy-gun": (sockets: [(slot: Optic, label: "", pack: "sights", at: (0, 0, 0))])}"#,
            "takes no Optic",
        ),
    ];
    for (table, patch, says) in cases {
        let problems =
            rig().overlay(table, patch).build::<Authority>().err().unwrap_or_else(|| panic!("{patch} loaded"));
        let found = problems.iter().map(ToString::to_string).find(|text| text.contains(says));
        let text = found.unwrap_or_else(|| panic!("{patch}: {problems:?}"));
        assert!(text.contains(&format!("{table}.ron:1:")) && text.contains("help:"), "{text}");
    }
}
