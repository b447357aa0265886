//! Absurd outputs cost only themselves.

use crate::{showing, sound};
use keel_contracts::{
    Rng,
    topics::{
        Toast,
        canvas::{Canvas, Color, Image, Shape, Stamp},
        display::Display,
        sound::{Music, Pass, Sound, Track, Voice, Wave},
        ui::{Action, Anchor, Fill, Node, Screen, Series, TextStyle, Theme},
    },
};

/// Numbers of which about half are absurd.
struct Wild(Rng);

impl Wild {
    fn number(&mut self) -> f32 {
        let absurd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, 0.0, -1.0, 1e6, -1e9];
        *absurd.get((self.0.unit() * 22.0) as usize).unwrap_or(&(self.0.unit() * 100.0))
    }

    fn point(&mut self) -> [f32; 2] {
        [self.number(), self.number()]
    }

    fn shape(&mut self) -> Shape {
        let (a, b, c, n) = (self.point(), self.point(), self.point(), self.number());
        let shape = match (self.0.unit() * 10.0) as u8 {
            0 => Shape::rect(a, b).rounded(n),
            1 => Shape::circle(a, n).radial(Color::WHITE, Color::CLEAR),
            2 => Shape::arc(a, n, b[0], b[1]),
            3 => Shape::line(a, b, n),
            4 => Shape::polygon([a, b, c, self.point(), self.point()]).vertical(Color::WHITE, Color::BLACK),
            5 => Shape::polyline([a, a, b, c], n),
            6 => Shape::text("\nW\0\u{301}\u{202e}字", a, n),
            7 => Shape::sprite(Image::pixels(&["", "#"], &[('#', Color::WHITE)]), a, b),
            8 => Shape::stamps(Image::pixels(&["#"], &[('#', Color::WHITE)]), [Stamp::new(a, b).rotate(n); 2]),
            _ => Shape::world("self", a, b),
        };
        let shape = shape.glow(self.number()).stroke(self.number());
        if self.0.unit() < 0.5 {
            shape
        } else {
            shape.scale(self.point()).rotate(n).clip(c, self.point()).opacity(self.number())
        }
    }

    fn node(&mut self, depth: u32) -> Node {
        let (id, a, n) = (format!("{}", (self.0.unit() * 30.0) as u8), self.point(), self.number());
        let children: Vec<_> = (0..if depth == 0 { 0 } else { 4 }).map(|_| self.node(depth - 1)).collect();
        let node = match (self.0.unit() * if depth == 0 { 13.0 } else { 5.0 }) as u8 {
            0 => Node::row(children),
            1 => Node::grid(n as u16, children),
            2 => Node::scroll(id, children),
            3 => Node::card(id, children).drags("a").accepts("a").tooltip("tip"),
            4 => Node::panel(children),
            5 => Node::slider(id, "s", n, a[0]..=a[1]).step(self.number()),
            6 => Node::choice(id, "c", vec!["o"; n as usize % 3], n as usize),
            7 => Node::tabs(id, vec!["t"; n as usize % 3], n as usize),
            8 => Node::field(id, "text", "").max_chars(n as u32),
            9 => Node::plot([Series { points: vec![a, self.point()], bars: n > 9.0, ..Series::default() }]),
            10 => Node::canvas(Canvas::new(a).with([self.shape()])),
            11 => Node::progress(n),
            _ => Node::label("label").style("wild"),
        };
        if self.0.unit() < 0.7 {
            node
        } else {
            node.width(self.number()).height(self.number()).gap(self.number()).padding(self.number())
        }
    }

    fn voice(&mut self) -> Voice {
        let wave = [Wave::Sine, Wave::Noise, Wave::Pulse(self.number())][(self.0.unit() * 3.0) as usize];
        let voice =
            Voice::new(wave, self.number(), self.number()).sweep(self.number()).envelope(self.number(), self.number());
        Voice {
            vibrato_hz: self.number(),
            ..voice.volume(self.number()).filter(Pass::High, self.number(), self.number())
        }
    }
}

#[test]
fn wild_numbers_leave_the_rest_of_the_frame_intact() {
    let mut game = crate::fake::Fake::new((), |(), tick, stage| {
        let mut wild = Wild(Rng::new(tick / 4));
        let canvas = Canvas::new([100.0; 2]).with((0..60).map(|_| wild.shape()));
        stage.surfaces.push(("self".into(), vec![canvas.clone()]));
        stage.show(Canvas { size: wild.point(), ..canvas.clone() });
        stage.show(canvas);
        let style = TextStyle { size: wild.number(), spacing: wild.number(), ..TextStyle::default() };
        stage.show(Theme {
            radius: wild.number(),
            gap: wild.number(),
            styles: [("wild".into(), style)].into(),
            ..Theme::default()
        });
        stage.show(Screen::new("wild", wild.node(3)).margin(wild.number()).modal());
        stage.show(Screen::new("sound", Node::label("Still here")).layer(1).anchor(Anchor::TopLeft));
    });
    game.states.push(Box::new(Display { ui_scale: f32::NAN, ..Display::default() }));
    let folder = tempfile::tempdir().unwrap();
    let round = format!(
        r#"Tap("Tab"), Down("ArrowRight"), Up("ArrowRight"), Down("ArrowDown"), Up("ArrowDown"), Tap("Enter"), Type("x"),
           MoveTo(160, 90), Down("MouseLeft"), MoveTo(170, 99), Wheel(1), Tap("MouseLeft"), Expect(Text("Still here")), Screenshot({:?}),"#,
        folder.path().join("wild.png")
    );
    game.after(&format!("[Resize(320, 180), {}]", round.repeat(60)));
}

#[test]
fn huge_and_deep_outputs_are_cut_short() {
    let mut game = showing(|stage| {
        let deep = (0..300).fold(Shape::rect([0.0; 2], [9.0; 2]), |inner, _| Shape::group([inner]));
        let tangle = Shape::polygon(
            (0..50_000).map(|index| [(index * 7919 % 1000) as f32 / 500.0, (index * 31 % 997) as f32 / 500.0]),
        );
        let flood = std::iter::repeat_n(Shape::rect([0.0; 2], [9.0; 2]).color(Color::hex(0xff)), 150_000);
        stage.show(
            Canvas::new([9.0; 2]).with([deep, Shape::text("W".repeat(1 << 20), [0.0; 2], 5.0), tangle]).with(flood),
        );
        stage.show(Screen::new("deep", (0..300).fold(Node::label("Bottom"), |inner, _| Node::row([inner]))).layer(2));
        stage.show(Screen::new("wide", Node::column(std::iter::repeat_n(Node::slot("again"), 20_000))));
        stage.show(Fill::new("again", Node::column([Node::slot("again"), Node::label("word ".repeat(1 << 18))])));
        stage.show(Screen::new("top", Node::row([Node::button("twin", "A"), Node::button("twin", "B")])).layer(3));
        stage.show(Toast::new("line\n".repeat(10_000)));
    });
    let picture = game.picture([320, 180], r#"[Click("twin"), Expect(NoText("Bottom"))]"#);
    assert_eq!(game.actions(), [("twin", Action::Click)]);
    assert!(picture.rgb.as_chunks().0.contains(&[0, 0, 255]));
}

#[test]
fn wild_sounds_never_clip_and_the_mixer_recovers() {
    let mut game = crate::fake::Fake::new((), |(), tick, stage| {
        let mut wild = Wild(Rng::new(tick));
        for index in 0..if tick < 20 { 100 } else { 0 } {
            let sound = Sound::synth((0..20).map(|_| wild.voice()))
                .volume(wild.number())
                .pitch(wild.number())
                .pan(wild.number());
            let track = Track {
                voices: sound.voices.clone(),
                patterns: vec!["C9+C0 x H2".into(), "x -".into()],
                order: vec![index],
                pan: wild.number(),
                echo: wild.number(),
            };
            stage.show(Music {
                bpm: wild.number(),
                steps_per_beat: index,
                tracks: vec![track],
                volume: wild.number(),
                priority: -i32::from(index ^ (tick as u8 & 3)),
            });
            stage.show(sound.clone().held(format!("{index}")));
            stage.show(sound.bus(format!("bus {index}")));
        }
        if tick >= 20 {
            stage.show(Sound::synth([Voice::new(Wave::Sine, 440.0, 0.1)]));
        }
    });
    let [left, _] = sound::listen(&mut game, "[Wait(40)]");
    assert!(sound::peak(&left) <= 0.951 && sound::peak(&left[left.len() - 800..]) > 0.01);
}
