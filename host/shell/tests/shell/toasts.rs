//! Toasts: how long they last, and what they keep off.

use crate::{
    Picture,
    fake::{Fake, Stage},
};
use keel_contracts::topics::{
    Toast, Tone,
    canvas::{Align, Canvas, Color, Font, Shape},
    ui::{Action, Anchor, Node, Screen, Size},
};
use std::ops::Range;

#[test]
fn toasts_merge_expire_and_never_push_out_an_error() {
    let game = Fake::new((), |(), tick, stage| {
        if tick == 1 {
            stage.show(Toast::new("Broken").tone(Tone::Error));
            (0..20).for_each(|index| stage.show(Toast::new(format!("News {}.", index.min(17)))));
        }
    });
    game.after(r#"[Expect(Text("Broken")), Expect(Text("News 17.  ×3")), Expect(NoText("News 13.")), Until(NoText("News"), 300)]"#);
}

/// How much of what is bright in a part of the picture changes when a toast comes.
fn share_hidden_by_a_toast(part: [Range<usize>; 2], view: fn(&mut Stage)) -> f32 {
    let [without, with] = [false, true].map(|has_toast| {
        let mut game = Fake::new((), move |(), tick, stage| {
            view(stage);
            if has_toast && tick == 1 {
                stage.show(Toast::new("A pad was plugged in, and it is now the first player's"));
            }
        });
        game.picture([1280, 720], if has_toast { r#"[Wait(30), Expect(Text("A pad"))]"# } else { "[Wait(30)]" })
    });
    let pixels = part[1].clone().flat_map(|y| part[0].clone().map(move |x| (x, y)));
    let is_ink = |picture: &Picture, (x, y)| picture.at(x, y).iter().all(|channel| *channel > 150);
    let ink: Vec<_> = pixels.filter(|at| is_ink(&without, *at)).collect();
    assert!(ink.len() > 50);
    ink.iter().filter(|at| !is_ink(&with, **at)).count() as f32 / ink.len() as f32
}

#[test]
fn a_toast_keeps_off_the_text_in_its_corner_be_it_on_a_screen_or_a_canvas() {
    fn gauge() -> Canvas {
        let words = Shape::text("Fuel: 40 of 100", [0.0; 2], 10.0).align(Align::End);
        Canvas::new([640.0, 360.0]).with([Shape::group([words]).at([625.0, 340.0])])
    }
    let views: [fn(&mut Stage); 3] = [
        |stage| stage.show(Screen::new("hud", Node::label("Fuel: 40 of 100")).anchor(Anchor::BottomRight).margin(30.0)),
        |stage| stage.show(gauge()),
        |stage| stage.show(Screen::new("hud", Node::canvas(gauge()).width(1280.0).height(720.0)).margin(0.0)),
    ];
    for view in views {
        assert!(share_hidden_by_a_toast([1100..1260, 660..700], view) < 0.1);
    }
}

#[test]
fn a_toast_keeps_off_a_card_or_a_picture_in_its_corner() {
    fn white(radius: f32) -> Shape {
        Shape::rect([900.0, 500.0], [340.0, 180.0]).rounded(radius).color(Color::WHITE)
    }
    fn in_corner(node: Node) -> Screen {
        Screen::new("hud", node.width(340.0).height(180.0)).anchor(Anchor::BottomRight).margin(40.0)
    }
    const PLATE: [[f32; 2]; 5] = [[900.0, 520.0], [920.0, 500.0], [1240.0, 500.0], [1240.0, 680.0], [900.0, 680.0]];
    let views: [fn(&mut Stage); 5] = [
        |stage| stage.show(Canvas::new([1280.0, 720.0]).with([white(12.0)])),
        |stage| stage.show(Canvas::new([1280.0, 720.0]).with([Shape::polygon(PLATE)])),
        |stage| stage.show(Canvas::new([1280.0, 720.0]).with([Shape::circle([1150.0, 600.0], 88.0)])),
        |stage| {
            stage.show(in_corner(Node::canvas(Canvas::new([340.0, 180.0]).with([white(0.0).at([-900.0, -500.0])]))))
        },
        |stage| stage.show(in_corner(Node::panel([]).color(Color::WHITE))),
    ];
    for view in views {
        assert!(share_hidden_by_a_toast([890..1250, 490..690], view) < 0.02);
    }
}

#[test]
fn on_a_page_that_fills_the_window_a_toast_lies_wholly_inside_or_outside_each_panel() {
    let hidden = share_hidden_by_a_toast([0..1280, 0..720], |stage| {
        let panel = || Node::panel([]).color(Color::WHITE).fill().height(Size::Fill);
        let page = Node::row([panel(), panel().width(260.0)]).fill().height(Size::Fill);
        stage.show(Screen::new("page", page).margin(40.0));
    });
    assert!(hidden < 0.002, "{hidden}");
}

#[test]
fn a_toast_narrows_to_fit_beside_a_page_of_text() {
    let hidden = share_hidden_by_a_toast([240..1040, 0..720], |stage| {
        let line = |row: u8| Shape::text("M".repeat(60), [640.0, 20.0 * f32::from(row)], 18.0).font(Font::Mono);
        stage.show(Canvas::new([1280.0, 720.0]).with((0..37).map(|row| line(row).align(Align::Center))));
    });
    assert!(hidden < 0.001, "{hidden}");
}

#[test]
fn with_room_for_one_toast_good_news_waits_its_turn_and_a_warning_does_not() {
    let game = |tone| {
        Fake::new((), move |(), tick, stage| {
            let line =
                |row: u8| Shape::text("M".repeat(if row < 32 { 92 } else { 78 }), [0.0, 20.0 * f32::from(row)], 20.0);
            stage.show(Canvas::new([1280.0, 720.0]).with((0..37).map(line)));
            match tick {
                1 => stage.show(Toast::new("First")),
                60 => stage.show(Toast::new("Second").tone(tone)),
                _ => {}
            }
        })
    };
    game(Tone::Info).after(
        r#"[Wait(90), Expect(Text("First")), Expect(NoText("Second")), Until(NoText("First"), 120), Wait(170), Expect(Text("Second"))]"#,
    );
    game(Tone::Warning)
        .after(r#"[Wait(62), Expect(Text("Second")), Until(NoText("Second"), 200), Wait(2), Expect(Text("First"))]"#);
}

fn long_error() -> Toast {
    Toast::new(["It is broken, and in a way that takes long to say"; 4].join("\n")).tone(Tone::Error)
}

#[test]
fn a_long_toast_covers_much_text_before_it_covers_a_key_hint() {
    let [without, with] = [false, true].map(|has_toast| {
        let mut game = Fake::new((), move |(), tick, stage| {
            let hint = || Node::row([Node::label("A").style("key")]).width(100.0);
            let root =
                Node::column([Node::label("Text ".repeat(850)), Node::spring(), Node::row([(); 10].map(|()| hint()))]);
            stage.show(Screen::new("page", root.fill().height(Size::Fill)).modal());
            if has_toast && tick == 1 {
                stage.show(long_error());
            }
        });
        game.picture([640, 360], "[Wait(3)]")
    });
    let foot = 3 * 640 * 335..;
    assert!(without.rgb != with.rgb);
    let is_ink = |channel: &&u8| **channel > 150;
    let [before, after] = [without, with].map(|picture| picture.rgb[foot.clone()].iter().filter(is_ink).count());
    assert!(before > 20 && before.abs_diff(after) < before / 10, "{before} became {after}");
}

#[test]
fn a_modal_screen_that_is_all_controls_gives_way_to_a_toast_until_that_has_gone() {
    let game = Fake::new((), |(), tick, stage| {
        stage.show(Screen::new("page", Node::button("all", "").fill().height(Size::Fill)).modal());
        if tick == 1 {
            stage.show(long_error());
        }
    });
    let click = r#"MoveTo(1000, 650), Tap("MouseLeft")"#;
    let game = game.after(&format!(
        r#"[Wait(3), Expect(Text("It is broken")), {click}, Expect(NotHeard("ui")), Until(NoText("It is"), 900), {click}]"#
    ));
    assert_eq!(game.actions(), [("all", Action::Click)]);
}
