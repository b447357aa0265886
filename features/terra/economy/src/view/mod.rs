//! Shows the wallet and the shop, and answers each payment with motion and sound.

mod details;
mod shop;
pub mod wallet;

use crate::{
    client::Client,
    content::Looks,
    link::{Deal, Earned, NAME, Traded, Wallet},
    marketplace,
};
use gear_contracts::{Browsing, Denied, Locker, slots::WALLET};
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::{
        Tone,
        canvas::Color,
        ui::{Fill, Node},
    },
};
use terra_contracts::{Me, slots};

pub const PANEL: Color = Color::hex(0x0b1219);
pub const OUTLINE: Color = Color::hex(0x2f4152);
pub const TEXT: Color = Color::hex(0xf2f8fc);
pub const MUTED: Color = Color::hex(0x9db0c0);
const GOLD: Color = Color::hex(0xffd36b);
pub const GOOD: Color = Color::hex(0x74f2a0);
pub const WARNING: Color = Color::hex(0xffb53d);

/// Between two chips.
pub const CHIP_GAP: f32 = 16.0;
const TICKER_SECONDS: f32 = 3.0;
const NOTICE_SECONDS: f32 = 4.0;
/// The share of what is still to count that the ticker counts in a second, were it to keep its pace.
const COUNT_RATE: f32 = 7.0;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// What has been earned since the ticker appeared, how much of that it has yet to count, and how long it stays.
    earned: u64,
    uncounted: f32,
    ticker_seconds: f32,
    /// What came of the last deal, whether it went through, and how long that shows.
    notice: (String, bool),
    notice_seconds: f32,
    /// Outside a shop, a reason for not being paid is given once and not at every kill.
    last_complaint: String,
    pub marketplace: marketplace::View,
}

impl View {
    pub fn earn(&mut self, _: &Client, Earned { credits, milestone }: &Earned, stage: &mut Stage) {
        let looks = stage.content::<Looks>();
        self.earned = u64::from(*credits) + if self.ticker_seconds > 0.0 { self.earned } else { 0 };
        (self.uncounted, self.ticker_seconds) = (self.uncounted + *credits as f32, TICKER_SECONDS);
        self.last_complaint.clear();
        stage.show(if milestone.is_some() { &looks.milestone } else { &looks.earned }.clone());
        if let Some(name) = milestone {
            stage.show(
                Toast::new(format!("Milestone: {name}. +{} Credits", figures(u64::from(*credits)))).tone(Tone::Success),
            );
        }
    }

    pub fn ring_up(&mut self, _: &Client, Traded { deal, name, price }: &Traded, stage: &mut Stage) {
        let looks = stage.content::<Looks>();
        let (verb, sound) =
            if matches!(deal, Deal::Sell(_)) { ("Sold", &looks.sold) } else { ("Bought", &looks.bought) };
        stage.show(sound.clone());
        (self.notice, self.notice_seconds) =
            ((format!("{verb} {name} for {}", figures(u64::from(*price))), true), NOTICE_SECONDS);
    }

    pub fn refuse(&mut self, client: &Client, Denied { by, why }: &Denied, stage: &mut Stage) {
        if by != NAME {
            return;
        }
        if client.shop.is_some() {
            stage.show(stage.content::<Looks>().refused.clone());
            (self.notice, self.notice_seconds) = ((why.to_string(), false), NOTICE_SECONDS);
        } else if std::mem::replace(&mut self.last_complaint, why.to_string()) != self.last_complaint {
            stage.show(Toast::new(why.to_string()).tone(Tone::Warning));
        }
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        self.ticker_seconds = (self.ticker_seconds - frame.delta_seconds).max(0.0);
        self.notice_seconds = (self.notice_seconds - frame.delta_seconds).max(0.0);
        self.uncounted *= (1.0 - COUNT_RATE * frame.delta_seconds).max(0.0);
        self.marketplace.draw(&client.shopper, frame, stage);
        let is_browsing = stage.get::<Browsing>().is_some();
        if !is_browsing && client.shop.is_none() && self.ticker_seconds == 0.0 {
            return;
        }
        let Some(Wallet(credits)) = stage.get::<Me>().and_then(|me| stage.row(me.body)) else { return };
        if let Some(open) = &client.shop {
            let notice = (self.notice_seconds > 0.0).then_some(&self.notice);
            let flash = if self.notice.1 { (2.0 * (self.notice_seconds - NOTICE_SECONDS) + 1.0).max(0.0) } else { 0.0 };
            shop::draw(open, &credits, wallet::chip(&credits, flash), notice, stage);
        } else if is_browsing {
            let chips = match stage.rows::<Locker>().entities() {
                [] => vec![wallet::chip(&credits, 0.0), self.marketplace.coin_chip(&client.shopper)],
                _ => self.marketplace.at_locker(&client.shopper),
            };
            stage.show(Fill::new(WALLET, Node::row(chips).gap(CHIP_GAP)));
        } else if let Ok(credits) = credits {
            let is_still = stage.reduced_motion();
            let counted = credits.saturating_sub(if is_still { 0 } else { self.uncounted.round() as u64 });
            stage.show(Fill::new(slots::TOP_LEFT, wallet::ticker(counted, self.earned, 2.0 * self.ticker_seconds)));
        }
    }
}
