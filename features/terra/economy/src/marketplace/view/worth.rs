//! A picture of what a dollar mints, how that is split, and what the player's share converts to.

use super::{COIN_COLOR, LUMENAR_COLOR, MUTED, OUTLINE, PANEL, TEXT, coin, spark};
use crate::marketplace::{exchange::Lots, link::Quote};
use keel_contracts::{
    text::figures,
    topics::{
        canvas::{Align, Canvas, Color, Font, Shape},
        ui::Node,
    },
};
use market_contracts::{Cents, Coins};

const SIZE: [f32; 2] = [446.0, 150.0];
const SPLIT_X: f32 = SIZE[0] * 0.49;
const BAR_HEIGHT: f32 = 48.0;
const BAR_YS: [f32; 2] = [26.0, 100.0];

/// There is none while settlement is closed.
pub fn draw(quote: Quote) -> Option<Node> {
    let price = quote.settlement().ok()?;
    let lots = Lots::worth(Cents(100), price)?;
    let lumenar = figures(quote.rate.convert(lots.player(), price));
    let coins = |coins: Coins| format!("{} BTUCOIN", super::rounded(coins));
    let words = |text: &str, at, color| Shape::text(text, at, 13.0).color(color);
    let [top, bottom] = BAR_YS;
    let (neck_x, neck_y) = (24.0, (top + BAR_HEIGHT + bottom) / 2.0);
    let arrow = [[neck_x - 7.0, neck_y - 5.0], [neck_x + 7.0, neck_y - 5.0], [neck_x, neck_y + 5.0]];
    let shapes = [
        Shape::text("EACH $1 OF A TASK OR A PACK MINTS", [0.0, 10.0], 12.0).font(Font::Bold).color(COIN_COLOR),
        bar([0.0, top], SPLIT_X - 2.0, COIN_COLOR, coin(), "Yours, 49%", coins(lots.player())),
        bar(
            [SPLIT_X + 2.0, top],
            SIZE[0] - SPLIT_X - 3.0,
            OUTLINE,
            coin(),
            "The studio's, 51%",
            coins(lots.treasury()),
        ),
        Shape::polygon(arrow).color(MUTED),
        bar([0.0, bottom], SPLIT_X - 2.0, LUMENAR_COLOR, spark(), "Converts to", format!("{lumenar} LUMENAR")),
        words("The same at any price, if you", [SPLIT_X + 12.0, bottom + 15.0], MUTED),
        words("convert before it moves.", [SPLIT_X + 12.0, bottom + 33.0], MUTED),
    ];
    Some(Node::canvas(Canvas::new(SIZE).with(shapes)).width(SIZE[0]).height(SIZE[1]))
}

fn bar(at: [f32; 2], width: f32, color: Color, emblem: Shape, caption: &str, amount: String) -> Shape {
    let plate = || Shape::rect([0.5; 2], [width, BAR_HEIGHT]).rounded(4.0);
    let shapes = [
        plate().color(PANEL.mix(color, 0.1)),
        plate().stroke(1.0).color(color),
        emblem.scale([1.3; 2]).at([24.0, BAR_HEIGHT / 2.0]),
        Shape::text(caption, [48.0, 15.0], 12.0).color(MUTED),
        Shape::text(amount, [48.0, 33.0], 15.0).font(Font::Bold).align(Align::Start).color(TEXT),
    ];
    Shape::group(shapes).at(at)
}
