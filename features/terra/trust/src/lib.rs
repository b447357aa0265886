//! Player reports, cheat signals, the case log, ghosts, kicks and bans.
//!
//! The [`client`] sends reports and staff's acts over the [`link`], and its [`view`] draws them. In each instance a
//! [`lookout`] keeps the last seconds for a [`clip`], and raises signals. The [`services`] keep each [`case`].

mod answer;
mod case;
mod client;
mod clip;
mod content;
mod link;
mod lookout;
mod services;
#[cfg(test)]
mod tests;
mod view;
mod widget;

use campaign_contracts::{Character, CloseOverlays, Overlay};
use client::Client;
use content::{Cues, Rules, Settings};
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        canvas::Canvas,
        client::{Connect, Connection},
        http::Fetch,
        server::{Commands, Dismiss, Report, ServerInfo},
        sound::Sound,
        store::{Leases, Proposal},
        ui::{Fill, Screen},
    },
};
use link::{Alarm, Ask, Beacon, Expel, Footage, Hail, Notice, Subpoena};
use lookout::{Lookout, Sample};
use market_contracts::IsOnHold;
use online_contracts::{
    FindAccount, SignedIn,
    ban::{BanOf, Bar},
};
use realm_contracts::{Abroad, Drift, Ghosts, Haunt, Overheard, Posting, Presence, slots::TakesReports};
use services::{Beat, Services, records::Hold};
use stock_contracts::{Bindings, Contexts, Held, Menu};
use terra_contracts::{Body, Level, Moment, Pose};

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Cues>().content::<Contexts>().settings::<Settings>();
        wiring.claims::<TakesReports>().claims::<Drift>().claims::<Contexts>().claims::<Overlay>().claims::<Menu>();
        Moment::wire(wiring).may_read::<Menu>().may_read::<Held>().may_read::<Bindings>().may_read::<Character>();
        wiring.may_read::<Posting>().sends::<Connect>();
        wiring.sends::<Ask>().sends::<Screen>().sends::<Fill>().sends::<Canvas>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_change(|client, connection: Option<&Connection>, ctx| client.reconnect(connection, ctx))
            .on(|client, _: &CloseOverlays, ctx| client.close_page(ctx))
            .on(Self::open_sheet)
            .on(Self::hear)
            .on(Self::work)
            .on(Self::edit)
            .on_tick(Phase::Interface, Self::tick)
            .on_frame(view::draw);
    }
}

/// Each part is idle in the other's kind of world.
#[derive(Default, Serialize, Deserialize)]
pub struct Authority {
    services: Services,
    lookout: Lookout,
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().settings::<Settings>().claims::<Commands>();
        wiring.may_read::<ServerInfo>().may_read::<Date>().may_read::<Presence>().may_read::<Abroad>();
        wiring.may_read::<Leases>().may_read::<Pose>().may_read::<Level>();
        wiring.may_call::<FindAccount>().may_call::<BanOf>().may_call::<Haunt>().may_call::<Overheard>();
        wiring.sends::<Hail>().sends::<Beacon>();
        wiring.sends::<Notice>().sends::<Proposal>().sends::<Fetch>().sends::<Report>().sends::<Dismiss>();
        wiring.sends::<Bar>().sends::<Expel>().sends::<Subpoena>().sends::<Footage>().sends::<Alarm>();
        wiring
            .on_load(|it, ctx| it.services.open(ctx))
            .on_change(|it, signed_in: Option<&SignedIn>, ctx| it.services.seat(signed_in, ctx))
            .on_change(|it, _: Option<&Ghosts>, ctx| it.services.end_vigils(ctx))
            .on_request(|it, peer, ask, ctx| it.services.hear(peer, ask, ctx))
            .on(|it, order, ctx| it.services.obey(order, ctx))
            .on(|it, decided, ctx| it.services.decided(decided, ctx))
            .on(|it, changed, ctx| it.services.changed(changed, ctx))
            .on(|it, fetched, ctx| it.services.pager.fetched(fetched, ctx))
            .on(|it, erased, ctx| it.services.erase(erased, ctx))
            .on(|it, barred, ctx| it.services.barred(barred, ctx))
            .on(|it, expel, ctx| it.services.expel(expel, ctx))
            .on(|it, hail, ctx| it.services.answer_hail(hail, ctx))
            .on(|it, beacon, ctx| it.services.note_beacon(beacon, ctx))
            .on(|it, concluded, ctx| it.services.remember(concluded, ctx))
            .on(|it, footage, ctx| it.services.attach(footage, ctx))
            .on(|it, alarm, ctx| it.services.alarm(alarm, ctx))
            .on(|it, traded, ctx| it.services.weigh(traded, ctx))
            .answers(|_, IsOnHold(owner): &IsOnHold, ctx| Hold::is_on(*owner, ctx))
            .on_timer("beat", |it, _: Beat, ctx| it.services.beat(ctx));
        wiring
            .on_load(|it, ctx| it.lookout.call_roll(ctx))
            .on_row(|it, body, row: Option<&Body>, ctx| it.lookout.admit(body, row, ctx))
            .on_request(|it, peer, ask, ctx| it.lookout.hear(peer, ask, ctx))
            .on_request(|it, peer, step, ctx| it.lookout.step(peer, step, ctx))
            .on_change(|it, date: Option<&Date>, ctx| it.lookout.keep_time(date, ctx))
            .on(|it, refused, ctx| it.lookout.refused(refused, ctx))
            .on(|it, fired, ctx| it.lookout.fired(fired, ctx))
            .on(|it, hit, ctx| it.lookout.hit(hit, ctx))
            .on(|it, subpoena, ctx| it.lookout.testify(subpoena, ctx))
            .on_timer("sample", |it, _: Sample, ctx| it.lookout.sample(ctx));
    }
}

keel_contracts::export!(Client, authority = Authority);
