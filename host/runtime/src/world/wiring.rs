//! Builds the routing tables from the seats' manifests. Nothing else registers a handler, so a
//! feature that has gone cannot leave one behind.

use super::{Ticker, World, router::Listener};
use keel_contracts::manifest::Wake;

impl World {
    pub(super) fn rewire(&mut self) {
        let router = &mut self.router;
        for route in &mut router.routes {
            route.listeners.clear();
            route.provider = None;
        }
        for topic in self.cast.topics.values() {
            let id = router.open_route(topic);
            let route = &mut router.routes[id as usize];
            (route.topic, route.kind) = (topic.clone(), topic.kind);
        }
        let mut tickers = Vec::new();
        self.painters.clear();
        for (seat, own) in (0..).zip(&mut router.seats) {
            let code = &own.member.code;
            own.routes = code.topics.iter().map(|topic| router.route_ids[&topic.name]).collect();
            for (handler, wake) in (0..).zip(&code.manifest.handlers) {
                match *wake {
                    Wake::Tick(phase) => tickers.push((phase, seat, handler)),
                    Wake::Frame => self.painters.push((seat, handler)),
                    Wake::Call(slot) => {
                        router.routes[own.routes[slot as usize] as usize].provider = Some((seat, handler))
                    }
                    Wake::ViewMessage(_) if !self.shown || router.muted => {}
                    Wake::Message(slot) | Wake::ViewMessage(slot) => {
                        let (route, ours) =
                            (&mut router.routes[own.routes[slot as usize] as usize], &code.topics[slot as usize]);
                        let shape = (ours.fingerprint != route.topic.fingerprint).then(|| ours.clone());
                        route.listeners.push(Listener { seat, handler, shape });
                    }
                    Wake::Start | Wake::Load | Wake::Stop | Wake::Timer(_) | Wake::Job(_) => {}
                }
            }
        }
        tickers.sort_unstable();
        let ticker = |(index, &(phase, seat, handler)): (usize, &(keel_contracts::Phase, u32, u32))| Ticker {
            seat,
            handler,
            pauses: phase.pauses(),
            ends_phase: tickers.get(index + 1).is_none_or(|next| next.0 != phase),
        };
        self.tickers = tickers.iter().enumerate().map(ticker).collect();
        self.post.mailboxes.resize_with(router.seats.len(), Vec::new);
        *router.pulse.names.lock() = router.seats.iter().map(|seat| seat.member.name().clone()).collect();
        router.mark_observed();
    }
}
