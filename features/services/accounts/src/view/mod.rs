//! Draws the page that is up, and fills the game's slots.

mod account;
mod backdrop;
mod forms;
mod servers;

use crate::{
    client::{Client, Page, Pending},
    content::Settings,
    widget::{BACK, BACKDROP, PAGE},
};
use keel_contracts::{
    glam::Vec2,
    prelude::*,
    topics::ui::{Align, Fill, Node, Screen, Size},
};
use online_contracts::{ACCOUNT_SLOT, DISCORD_SLOT};
use stock_contracts::{Bindings, Device, menu};

/// Over the stock menus, since a lost connection matters more than any of them.
const LAYER: i32 = menu::PAGE_LAYER + 50;
const HEIGHT: f32 = 720.0;
const PANEL_WIDTH: f32 = 580.0;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// It stands still under reduced motion.
    clock_seconds: f32,
    /// A player who has signed in is still in the game, and may need to see it. Leaving keeps what was behind it.
    #[serde(default)]
    is_over_game: bool,
}

impl View {
    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        if let Some(profile) = client.profile() {
            stage.show(Fill::new(ACCOUNT_SLOT, account::strip(profile)));
            let outcome = client.page.is_none().then(|| notice(client)).flatten();
            stage.show(Fill::new(DISCORD_SLOT, Node::column([account::discord(client, profile)]).with(outcome)));
        }
        if client.page != Some(Page::Leaving) {
            self.is_over_game = client.profile().is_some();
        }
        let Some(page) = client.page else { return };
        if !stage.reduced_motion() {
            self.clock_seconds = (self.clock_seconds + frame.delta_seconds) % backdrop::TURN_SECONDS;
        }
        let settings = stage.settings::<Settings>();
        let (title, body) = match page {
            Page::Servers => servers::list(client, settings),
            Page::Connecting | Page::Leaving => servers::progress(client, page, self.clock_seconds),
            Page::Waiting(hold) => servers::waiting(client, hold, self.clock_seconds),
            Page::Failed | Page::Lost => servers::trouble(client, page),
            Page::SignIn => forms::sign_in(client),
            Page::Register => forms::register(client),
            Page::Redeem => forms::redeem(client),
            Page::Challenge => forms::challenge(client),
            Page::Naming => forms::naming(client),
            Page::Account => account::page(client),
            Page::Password => forms::password(client),
            Page::BeginTotp => forms::begin_totp(client),
            Page::ConfirmTotp => forms::confirm_totp(client),
            Page::EndTotp => forms::end_totp(client),
        };
        let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
        let hints: &[(&[&str], &str)] = if on_pad {
            &[(&["A"], "Select"), (&["B"], "Back")]
        } else {
            &[(&["Tab"], "Next"), (&["Enter"], "Select"), (&["Esc"], "Back")]
        };
        let heading = [Node::caption(&settings.title), Node::label(title).style("title")];
        let panel = Node::panel([Node::column(heading).gap(0.0)]).with(body).with([Node::rule(), menu::hints(hints)]);
        let hosting = matches!(page, Page::SignIn | Page::Register | Page::Account).then(|| servers::hosting(client));
        let root = Node::row([panel.width(PANEL_WIDTH)]).with(hosting.flatten()).align(Align::Start);
        // After a wrong code it is a new form, so that the focus goes back to the emptied field.
        let attempt = if client.wrong_codes > 0 { format!(".{}", client.wrong_codes) } else { String::new() };
        let screen =
            Screen::new(format!("{PAGE}{page:?}{attempt}").to_lowercase(), root).layer(LAYER).modal().closable();

        if self.is_over_game {
            return stage.show(screen.backdrop());
        }
        let size = Vec2::from(frame.canvas_size([0.0, HEIGHT]));
        let picture = Node::canvas(backdrop::picture(size, settings.tint, self.clock_seconds));
        stage.show(Screen::new(BACKDROP, picture.fill().height(Size::Fill)).layer(LAYER - 1).margin(0.0));
        stage.show(screen);
    }
}

/// A page's title, and what is under it.
type Sheet = (&'static str, Vec<Node>);

fn small(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

fn back(label: &str) -> Node {
    Node::button(BACK, label).width(140.0)
}

/// What is being waited for, or else how the last request went.
fn notice(client: &Client) -> Option<Node> {
    Some(match (client.pending, &client.notice) {
        (Some(Pending::Browser(_)), _) => Node::label("Finish in your browser, and then come back.").style("accent"),
        (Some(Pending::Answer), _) => Node::label("Asking the server…").style("muted"),
        (_, Some(Ok(news))) => Node::label(news).style("success"),
        (_, Some(Err(why))) => Node::label(why).style("warning"),
        (_, None) => return None,
    })
}
