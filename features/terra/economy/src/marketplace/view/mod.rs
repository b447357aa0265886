//! Draws the ways to the Marketplace, its page, and the chips of its two currencies.

mod dialog;
mod shelves;
mod wallet;
mod worth;

use super::{
    link::Goods,
    shopper::{Pane, Shopper},
    widget::*,
};
use crate::view::{CHIP_GAP, GOOD, MUTED, OUTLINE, PANEL, TEXT, WARNING, wallet::plate};
use campaign_contracts::{DECK_SLOT, Overlay};
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::{
        canvas::{Canvas, Color, Shape},
        ui::{Align, Anchor, Fill, Node, Screen, Size},
    },
};
use market_contracts::Coins;
use online_contracts::{ACCOUNT_SLOT, Standing};
use stock_contracts::{Bindings, Device, menu};

/// Over Character Select and the Character screen, and under the pause menu.
const LAYER: i32 = 90;
/// It leaves the top of the visor clear, since the fight goes on.
const PAGE_SIZE: [f32; 2] = [1080.0, 570.0];
const COIN_COLOR: Color = Color::hex(0x4de1ff);
const LUMENAR_COLOR: Color = Color::hex(0xd0a2ff);
const FLASH_SECONDS: f32 = 0.9;
/// A chip shows four places of BTUCOIN.
const CHIP_STEP: i64 = Coins::ONE.0 / 10_000;

/// A chip's amount, and how brightly it still shows that this changed.
#[derive(Default, Serialize, Deserialize)]
struct Flash {
    amount: Option<u64>,
    glow: f32,
}

impl Flash {
    fn follow(&mut self, amount: Option<u64>, fade: f32) {
        let has_changed = std::mem::replace(&mut self.amount, amount).zip(amount).is_some_and(|(was, is)| was != is);
        self.glow = (if has_changed { 1.0 } else { self.glow } - fade).max(0.0);
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    coins: Flash,
    lumenar: Flash,
}

fn rounded(coins: Coins) -> Coins {
    Coins(coins.0 / CHIP_STEP * CHIP_STEP)
}

fn coin() -> Shape {
    let bar = |x: f32| Shape::line([x, -4.0], [x, 4.0], 1.6);
    Shape::group([Shape::circle([0.0; 2], 7.5).stroke(1.5), bar(-2.0), bar(2.0)].map(|it| it.color(COIN_COLOR)))
}

fn spark() -> Shape {
    let points = [[0.0, -9.0], [2.4, -2.4], [9.0, 0.0], [2.4, 2.4], [0.0, 9.0], [-2.4, 2.4], [-9.0, 0.0], [-2.4, -2.4]];
    Shape::polygon(points).color(LUMENAR_COLOR)
}

fn price_tag(lumenar: u32) -> Node {
    let emblem = Node::canvas(Canvas::new([14.0; 2]).with([spark().scale([0.75; 2]).at([7.0; 2])])).width(14.0);
    Node::row([emblem, Node::label(figures(lumenar.into())).style("strong").color(LUMENAR_COLOR)]).gap(5.0)
}

fn small(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

fn inset(title: &str, rows: impl IntoIterator<Item = Node>) -> Node {
    Node::panel([Node::label(title).style("tag")]).with(rows).style("inset").padding(12.0).gap(6.0)
}

/// A page with nothing on it but why.
fn vacancy(lines: impl IntoIterator<Item = Node>) -> Node {
    let lines = lines.into_iter().map(|line| line.align(Align::Center));
    Node::column(lines).align(Align::Center).justify(Align::Center).fill().height(Size::Fill)
}

fn picture(goods: &Goods, side: f32, shopper: &Shopper) -> Node {
    let look = match goods {
        Goods::Look(id) => shopper.looks.as_ref().and_then(|looks| looks.0.get(id)),
        Goods::LockerTab => None,
    };
    let cell = |at: u8| {
        let corner = [at % 3, at / 3].map(|step| 8.0 + 17.0 * f32::from(step));
        Shape::rect(corner, [14.0; 2]).rounded(2.0).color(if at == 8 { LUMENAR_COLOR } else { OUTLINE })
    };
    let cells = || Canvas::new([64.0; 2]).with([Shape::rect([0.0; 2], [64.0; 2]).rounded(4.0).color(PANEL)]);
    let canvas = look.map_or_else(|| cells().with((0..9).map(cell)), |look| look.picture.clone());
    Node::canvas(canvas).width(side).height(side)
}

fn notice(shopper: &Shopper) -> Option<Node> {
    shopper.notice.as_ref().map(|it| small(&it.text).color(if it.is_good { GOOD } else { WARNING }).id(NOTICE))
}

impl View {
    pub fn coin_chip(&self, shopper: &Shopper) -> Node {
        let (amount, tooltip) = match shopper.purse() {
            Some(purse) => {
                let shown = rounded(purse.coins).to_string();
                ((shown, TEXT), format!("Your account has {}. The Marketplace's Wallet converts it.", purse.coins))
            }
            None if shopper.is_signed_in() => (("Unavailable".to_owned(), WARNING), "This server has none.".to_owned()),
            None => (("Offline".to_owned(), MUTED), "It belongs to an Online account.".to_owned()),
        };
        plate(coin(), "BTUCOIN", COIN_COLOR, amount, self.coins.glow).id(COINS).tooltip(tooltip)
    }

    fn lumenar_chip(&self, lumenar: u64) -> Node {
        plate(spark(), "LUMENAR", LUMENAR_COLOR, (figures(lumenar), TEXT), self.lumenar.glow).id(LUMENAR)
    }

    /// For the Secure Locker's title bar.
    pub fn at_locker(&self, shopper: &Shopper) -> Vec<Node> {
        let Some((statement, purse)) = shopper.statement.as_ref().zip(shopper.purse()) else { return Vec::new() };
        let button = Node::button(BUY_TAB, "Buy Tab").padding(8.0);
        vec![self.lumenar_chip(purse.lumenar), button.enabled(statement.price_of(&Goods::LockerTab).is_some())]
    }

    pub fn draw(&mut self, shopper: &Shopper, frame: &Frame, stage: &mut Stage) {
        let is_still = stage.reduced_motion();
        let fade = if is_still { 1.0 } else { frame.delta_seconds / FLASH_SECONDS };
        self.coins.follow(shopper.purse().map(|purse| purse.coins.0.unsigned_abs()), fade);
        self.lumenar.follow(shopper.purse().map(|purse| purse.lumenar), fade);
        if let Some(pane) = shopper.pane {
            let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
            // It dims another screen, such as Character Select, and never play.
            let backdrop = !stage.claimants::<terra_contracts::Cutaway>().is_empty();
            stage.show(Screen { backdrop, ..self.page(pane, shopper, on_pad) });
        } else if !stage.claimants::<Overlay>().is_empty() {
            // The Command Deck is an overlay.
            stage.show(Fill::new(DECK_SLOT, Node::button(OPEN, "Marketplace")).order(20));
        } else if shopper.is_signed_in() {
            stage.show(Fill::new(ACCOUNT_SLOT, Node::button(OPEN, "Marketplace")).order(-1));
        }
        shopper.doubt.iter().for_each(|doubt| stage.show(dialog::draw(doubt, shopper)));
    }

    fn page(&self, pane: Pane, shopper: &Shopper, on_pad: bool) -> Screen {
        let time = Node::label(if shopper.is_signed_in() { "LIVE" } else { "PAUSED" }).style("tag").color(WARNING);
        let chips = shopper.purse().map(|purse| [self.lumenar_chip(purse.lumenar), self.coin_chip(shopper)]);
        let header = Node::row([Node::label("Marketplace").style("heading"), time.fill()]).gap(CHIP_GAP);
        let header = header.with(chips.into_iter().flatten()).with([Node::button(CLOSE, "Close")]);
        let body = match shopper.statement.as_ref().map(|statement| (statement, &statement.purse)) {
            _ if !shopper.is_signed_in() => vec![entrance(shopper)],
            None => vec![vacancy([Node::label("The Marketplace has not answered. This server may have none.")])],
            Some((_, Err(why))) => vec![vacancy([Node::label(why.to_string())])],
            Some((statement, Ok(purse))) => {
                let tabs = Node::tabs(TABS, Pane::ALL.map(|pane| format!("{pane:?}")), pane as usize).autofocus();
                let body = match pane {
                    Pane::Storefront => shelves::storefront(statement, purse, shopper),
                    Pane::Listings => shelves::listings(statement, purse, shopper),
                    Pane::Wallet => wallet::draw(statement, purse, shopper),
                };
                vec![tabs, body.height(Size::Fill)]
            }
        };
        let hints = match on_pad {
            true if shopper.purse().is_none() => menu::hints(&[(&["A"], "Select"), (&["B"], "Close")]),
            true => menu::hints(&[(&["A"], "Select"), (&["LB", "RB"], "Tabs"), (&["B"], "Close")]),
            false => menu::hints(&[(&["Enter"], "Select"), (&["Arrows"], "Move"), (&["Esc"], "Close")]),
        };
        let status = notice(shopper).filter(|_| shopper.doubt.is_none());
        // It keeps to the left, since toasts cover the right corner.
        let status = status.unwrap_or_else(|| small("Nothing here changes how you fight."));
        let footer = Node::row([hints, status.fill()]).gap(24.0);
        let panel = Node::panel([header]).with(body).with([footer]).padding(16.0).gap(8.0);
        let screen = Screen::new(PAGE, panel.width(PAGE_SIZE[0]).height(PAGE_SIZE[1]));
        screen.anchor(Anchor::Bottom).margin(16.0).layer(LAYER).modal().closable()
    }
}

fn entrance(shopper: &Shopper) -> Node {
    let emblems = [coin().scale([3.2; 2]).at([36.0, 36.0]), spark().scale([3.2; 2]).at([108.0, 36.0])];
    let way = match shopper.standing {
        Some(Standing::Offline) => Node::button(SIGN_IN, "Sign in").style("primary").autofocus().width(220.0),
        _ => small("This game has no way to sign in."),
    };
    vacancy([
        Node::canvas(Canvas::new([144.0, 72.0]).with(emblems)).width(144.0),
        Node::label("The Marketplace needs an account").style("heading"),
        Node::label("BTUCOIN, LUMENAR and looks belong to an account on a server.").style("muted"),
        Node::label("Your Solo characters stay in Solo, and can wear what you buy.").style("muted"),
        Node::space(8.0),
        way,
    ])
}
