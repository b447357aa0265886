//! The Local Map and the World Map, worked through their real screens.

use campaign_contracts::{CloseOverlays, Journal, Overlay, Primary, Whither};
use keel_contracts::{
    glam::Vec2,
    topics::{
        canvas::{Form, Shape},
        input::{Key, MouseButton, PadAxis, PadButton, Pointer},
        sound::Sound,
        ui::{Action, Widget},
    },
};
use keel_tests::{
    Bench,
    campaign::{Campaign, Voyage},
    terra::Pressable,
};
use terra_contracts::{Look, slots::Objective};

const SECTOR: &str = "ashfall-basin";
/// Just over the 200 ms that make a hold.
const HOLD_TICKS: u32 = 14;

fn in_area(area: &str) -> Campaign {
    let mut game = Voyage::new().without(&["ai", "enemies", "figures"]).play();
    game.travel(area).skip_scene();
    game
}

fn open(game: &mut Campaign, button: impl Pressable) {
    game.hold(button, HOLD_TICKS).settle();
}

/// Which map is open.
fn page(game: &mut Campaign) -> Option<&'static str> {
    let text = game.text();
    ["LOCAL MAP", "WORLD MAP"].into_iter().find(|title| text.contains(title))
}

fn filters(game: &mut Campaign) -> Vec<String> {
    let Widget::Tabs { titles, .. } = game.widget("maps.filter").unwrap().widget else { panic!("it has no tabs") };
    titles
}

fn primary(game: &Campaign) -> Option<Primary> {
    game.told::<Journal>(game.player).unwrap().primary
}

/// The ground at the middle of the Local Map, and how much of it the window's height covers.
fn framing(game: &mut Campaign) -> (Vec2, f32) {
    let framing = game.host.game().feature_json("maps").unwrap()["sheet"]["framing"].take();
    (serde_json::from_value(framing["center"].clone()).unwrap(), framing["span_m"].as_f64().unwrap() as f32)
}

/// The map's backdrop, then a group for each map that is in sight, then the header.
fn picture(game: &mut Campaign) -> Vec<Shape> {
    let screen = game.screens().into_iter().find(|screen| screen.id == "maps").unwrap();
    let Widget::Canvas(canvas) = screen.root.widget else { panic!("it is no picture") };
    canvas.shapes
}

fn opacities(game: &mut Campaign) -> Vec<f32> {
    let opacity = |shape: Shape| if let Form::Group { opacity, .. } = shape.form { Some(opacity) } else { None };
    picture(game).into_iter().filter_map(opacity).collect()
}

#[test]
fn a_tap_of_tab_pings_and_a_hold_opens_the_local_map_on_the_player_and_pauses() {
    let mut game = in_area(SECTOR);
    game.visit("plaza").hold(Key::Tab, 6).settle();
    assert_eq!((page(&mut game), game.host.is_paused()), (None, false));

    open(&mut game, Key::Tab);
    let feet = game.me().pose.position;
    assert_eq!((page(&mut game), game.host.is_paused()), (Some("LOCAL MAP"), true));
    assert!(framing(&mut game).0.distance(Vec2::new(feet.x, feet.z)) < 0.01);
    let (east, north) = (if feet.x <= -0.5 { 'W' } else { 'E' }, if feet.z >= 0.5 { 'S' } else { 'N' });
    assert!(game.text().contains(&format!("{:.0} {}  {:.0} {}", feet.x.abs(), east, feet.z.abs(), north)));
    game.click("maps.close");
    assert_eq!((page(&mut game), game.host.is_paused()), (None, false));
}

#[test]
fn in_orbit_the_world_map_opens_and_a_sector_leads_down_to_its_own_map() {
    let mut game = in_area("indras-ring");
    open(&mut game, PadButton::Select);
    assert_eq!(page(&mut game), Some("WORLD MAP"));
    let text = game.click("maps.area.biolab-purge").text();
    assert!(text.contains("Threat: ") && text.contains("locked") && game.widget("maps.local").is_none(), "{text}");
    game.click("maps.area.ashfall-basin").click("maps.local");
    assert_eq!(page(&mut game), Some("LOCAL MAP"));
    assert!(game.work("maps.filter", Action::Select(3)).widget("maps.site.extraction").is_some());
    game.tap(PadButton::Select).tap(PadButton::Select);
    let area = game.host.game().feature_json("maps").unwrap()["sheet"]["area"].take();
    assert!(
        page(&mut game) == Some("LOCAL MAP") && area == "indras-ring",
        "with no sector chosen, it is the player's own"
    );
}

#[test]
fn clearing_when_there_is_no_primary_is_refused_aloud() {
    let mut game = in_area(SECTOR);
    open(&mut game, Key::Tab);
    game.tap(Key::KeyX).settle().host.take::<Sound>();
    assert_eq!(primary(&game), None);
    let sounds = game.tap(Key::KeyX).settle().host.take::<Sound>();
    assert_eq!(sounds.iter().filter(|(from, _)| &**from == "maps").count(), 1);
}

#[test]
fn a_zoom_or_a_pan_that_meets_its_limit_says_so_once() {
    let mut game = in_area(SECTOR);
    open(&mut game, Key::Tab);
    for key in [Key::KeyQ, Key::KeyW] {
        game.host.take::<Sound>();
        for ticks in [300, 20] {
            let sounds = game.hold(key, ticks).settle().host.take::<Sound>();
            assert_eq!(sounds.iter().filter(|(from, _)| &**from == "maps").count(), 1, "{key:?} for {ticks}");
        }
    }
}

#[test]
fn an_object_set_as_primary_drives_the_locator_until_it_is_cleared() {
    let mut game = in_area(SECTOR);
    let extraction = game.visit("plaza").area().site("extraction").unwrap().clone();
    open(&mut game, Key::Tab);
    game.work("maps.filter", Action::Select(3)).click("maps.site.extraction").click("maps.primary");
    assert_eq!(primary(&game), Some(Primary::Site(Whither { area: SECTOR.into(), site: "extraction".into() })));
    assert!(game.text().contains("PRIMARY"));
    game.tap(Key::Tab);
    assert_eq!(page(&mut game), Some("WORLD MAP"));
    game.tap(Key::Tab);
    assert_eq!(page(&mut game), Some("LOCAL MAP"));
    game.escape();
    assert_eq!((page(&mut game), game.host.is_paused()), (None, false));

    let [(_, objective)] = &game.host.view().claimants::<Objective>()[..] else { panic!("there is one Primary") };
    assert!(objective.position.distance(extraction.position) < 2.0);
    let toward = Look::along(objective.position - game.me().pose.eye());
    let away_m = objective.position.distance(game.me().pose.position);
    let label = format!("{}\n{away_m:.0} m", extraction.name.to_uppercase());
    game.look(toward.turned(0.3, 0.0));
    assert!(!game.text().contains(&label), "the pip is quiet");
    game.tap(Key::Tab).settle();
    assert!(game.text().contains(&label), "{label} is not in {}", game.text());
    game.look(toward.turned(3.0, 0.0));
    assert!(!game.text().contains(&label), "the pip hides behind the player");

    open(&mut game, Key::Tab);
    game.click("maps.clear").escape();
    assert_eq!((primary(&game), game.host.view().claimants::<Objective>().len()), (None, 0));
}

#[test]
fn solo_maps_have_nothing_of_the_online_game() {
    let mut game = in_area(SECTOR);
    open(&mut game, Key::Tab);
    for wanted in [&["All", "Campaign", "Sub", "Objects"][..], &["All", "Story"]] {
        assert_eq!(filters(&mut game), wanted);
        for _ in 0..20 {
            game.tap(Key::ArrowDown);
            let text = game.text().to_lowercase();
            let words: Vec<_> = text.split(|letter: char| !letter.is_alphabetic()).collect();
            let online = ["raid", "raids", "vaults", "daily", "weekly", "tasks"];
            assert!(!online.iter().any(|word| words.contains(word)) && !text.contains("last match"), "{text}");
        }
        game.tap(Key::Tab);
    }
}

#[test]
fn one_map_fades_into_the_other() {
    let mut game = in_area(SECTOR);
    open(&mut game, Key::Tab);
    assert_eq!(opacities(&mut game), [1.0]);
    game.tap(Key::Tab);
    let fades: Vec<_> = (0..40).map(|_| opacities(&mut game)).collect();
    let both: Vec<_> = fades.iter().filter(|fade| fade.len() == 2).collect();
    assert!(both.len() > 20 && both.is_sorted_by(|a, b| a[0] >= b[0] && a[1] < b[1]), "{fades:?}");
    assert_eq!(fades[39], [1.0]);
}

#[test]
fn a_site_is_on_the_map_only_once_its_fog_has_cleared() {
    let mut game = in_area(SECTOR);
    let is_listed = |game: &mut Campaign| {
        open(game, Key::Tab);
        let is_listed = game.work("maps.filter", Action::Select(3)).widget("maps.site.relay-3").is_some();
        game.escape();
        is_listed
    };
    assert!(!is_listed(&mut game));
    game.visit("relay-3").tick(12);
    assert!(is_listed(&mut game));
}

#[test]
fn keys_a_pad_and_the_mouse_each_pan_zoom_and_choose() {
    let mut game = in_area(SECTOR);
    let cache = game.visit("cache-1").tick(12).me().pose.position;
    open(&mut game, Key::Tab);
    let (home, span_m) = framing(&mut game);
    let inward = -home.signum();
    game.hold(if inward.x > 0.0 { Key::KeyD } else { Key::KeyA }, 10).hold(Key::KeyE, 10);
    game.axis(PadAxis::LeftY, -inward.y).tick(10).axis(PadAxis::LeftY, 0.0).tick(1);
    let (center, closer_m) = framing(&mut game);
    assert!(((center - home) * inward).min_element() > 5.0 && closer_m < span_m * 0.9, "{center} {closer_m}");
    assert_eq!(game.me().pose.position, cache, "the player does not walk");

    // The middle of what the panels leave clear of a window of 1280x720.
    let middle = Pointer { at: [692.0, 368.0], window: [1280.0, 720.0], ..Pointer::default() };
    game.tap(PadButton::North).post(middle).tap(MouseButton::Left).tap(PadButton::South).settle();
    assert_eq!(primary(&game), Some(Primary::Site(Whither { area: SECTOR.into(), site: "cache-1".into() })));
    let dragged = Pointer { at: (Vec2::from(middle.at) - inward * 72.0).into(), ..middle };
    game.down(MouseButton::Left).tick(1).post(dragged).tick(1).up(MouseButton::Left).tick(1);
    assert!(framing(&mut game).0.distance(home + inward * closer_m / 10.0) < 0.01);
    game.post(Pointer { wheel: [0.0, -3.0], ..middle }).tick(1);
    assert!(framing(&mut game).1 > closer_m * 1.5);
    game.tap(PadButton::West).settle();
    assert_eq!(primary(&game), None);
}

#[test]
fn an_open_map_outlives_a_swap_and_closes_with_the_other_overlays() {
    let mut game = in_area(SECTOR);
    open(&mut game, Key::Tab);
    game.down(Key::KeyP).tick(1);
    let before = game.text();
    game.swap("maps").tick(1);
    assert_eq!(game.text(), before);
    game.post(CloseOverlays).settle();
    assert!(page(&mut game).is_none() && game.host.view().claimants::<Overlay>().is_empty());
}

#[test]
fn the_shell_leaves_tab_to_the_map_and_keeps_escape_from_the_pause_menu() {
    let bench = Bench::new();
    let script = r#"[
        Click("frontend.start"), Wait(3), Click("frontend.solo"), Wait(3), Click("frontend.slot.0"), Wait(3),
        Click("frontend.create"), Wait(3), Click("frontend.name"), Type("Asha"), Wait(3), Click("frontend.confirm"),
        Until(Widget("frontend.play"), 30), Click("frontend.play"), Wait(40),
        Down("Tab"), Wait(14), Up("Tab"), Wait(2), Expect(Text("WORLD MAP")),
        Tap("Tab"), Expect(Text("LOCAL MAP")), Click("maps.swap"), Wait(2), Expect(Text("WORLD MAP")),
        Tap("Escape"), Wait(2), Expect(NoWidget("maps.close")), Expect(NoWidget("menu.resume")),
    ]"#;
    bench.write("map.ron", script);
    let without = ["missions", "ai", "enemies", "figures"].map(|feature| ["--without", feature]).concat();
    bench.keel(&[&["run", "terra-firma", "--script", "map.ron"], &without[..]].concat()).succeeded();
}
