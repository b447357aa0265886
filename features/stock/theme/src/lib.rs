//! Shows the theme in `content/theme/theme.ron`, so that a mod can restyle every menu with no code.

mod look;
#[cfg(test)]
mod tests;

use keel_contracts::{prelude::*, topics::ui::Theme};
use look::Look;

#[derive(Default, Serialize, Deserialize)]
struct StockTheme {}

impl Feature for StockTheme {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Look>().sends::<Theme>().on_frame(|_, _, stage| stage.show(stage.content::<Look>().0.clone()));
    }
}

keel_contracts::export!(StockTheme);
