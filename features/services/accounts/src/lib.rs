//! Choosing a server, and signing in to it. It knows no game.
//!
//! On a server, the [`services`] keep the accounts and admit players. The [`client`] walks the screens and asks for
//! things over the [`link`], and its [`view`] draws them.

mod client;
mod content;
mod link;
mod name;
mod refusal;
mod services;
#[cfg(test)]
mod tests;
mod view;
mod widget;

use client::Client;
use content::{Cues, Rules, Settings};
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        client::{Authorize, Confide, Connect, Disconnect, Forget, HostGame, Recall},
        display::Display,
        http::Fetch,
        secret::{Entrust, Task},
        server::{Admissions, Commands, Dismiss, Report, ServerInfo},
        sound::Sound,
        store::Proposal,
        ui::{Fill, PrivateEdit, Screen},
    },
};
use link::{Aside, Ask, Word};
use online_contracts::{
    Erased, SignedIn, Standing,
    ban::{BanOf, Barred},
};
use services::Services;
use stock_contracts::{Bindings, Menu};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.settings::<Settings>().content::<Rules>().content::<Cues>();
        wiring.owns::<Standing>().claims::<Menu>().may_read::<Bindings>().may_read::<Display>();
        wiring.sends::<Connect>().sends::<HostGame>().sends::<Disconnect>().sends::<Ask>();
        wiring.sends::<Confide>().sends::<Recall>().sends::<Forget>().sends::<Authorize>();
        wiring.sends::<Screen>().sends::<Fill>().sends::<Sound>();
        wiring
            .on_load(Self::load)
            .on_change(Self::follow)
            .on(Self::browse)
            .on(Self::hear)
            .on(Self::overhear)
            .on(Self::recalled)
            .on(Self::authorized)
            .on(Self::act)
            .on(|client, edit: &PrivateEdit, _| client.fields.edit(&edit.id, &edit.text));
        wiring.view::<View>().on_frame(View::draw);
    }
}

impl Feature for Services {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.settings::<Settings>().content::<Rules>();
        wiring.owns::<SignedIn>().claims::<Admissions>().claims::<Commands>();
        wiring.may_read::<ServerInfo>().may_read::<Date>();
        wiring.sends::<Word>().sends::<Aside>().sends::<Dismiss>().sends::<Entrust>().sends::<Report>();
        wiring.sends::<Task>().sends::<Fetch>().sends::<Proposal>().sends::<Barred>().sends::<Erased>();
        wiring
            .on_load(Self::open)
            .on_change(Self::greet)
            .on_request(Self::hear)
            .on(Self::obey)
            .on(Self::bar)
            .answers(|_, BanOf(owner): &BanOf, ctx| services::records::Banned::of(*owner, ctx).ok().flatten())
            .on(Self::worked)
            .on(Self::fetched)
            .on(Self::decided)
            .on(Self::changed)
            .on_timer("remind", |_, reminder, ctx| services::erasure::remind(reminder, ctx))
            .answers(|_, question, ctx| services::find(question, ctx))
            .answers(|_, question, ctx| services::search(question, ctx).unwrap_or_default())
            .answers(|_, question, ctx| services::discord_of(question, ctx));
        #[cfg(test)]
        tests::stand_in_for_the_host(wiring);
    }
}

keel_contracts::export!(Client, authority = Services);
