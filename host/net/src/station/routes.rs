//! The port that takes web requests to the features that claim their routes.

use super::porch::{Caller, Porch, refusal};
use crate::private;
use axum::http::request::Parts;
use keel_contracts::topics::{
    Ticket,
    http::{Answer, Asked, Route, Routes},
};
use keel_runtime::server::Server;
use percent_encoding::percent_decode_str;
use std::collections::BTreeMap;
use tokio::sync::oneshot::Sender;

pub struct Usher {
    porch: Porch,
    open: BTreeMap<Ticket, Sender<Answer>>,
    issued: u64,
}

impl Usher {
    pub fn new(porch: Porch) -> Self {
        Self { porch, open: BTreeMap::new(), issued: 0 }
    }

    /// Shows the next caller in, unless they have given up. False if none waits.
    pub fn show_next(&mut self, server: &mut Server) -> bool {
        let Ok(caller) = self.porch.callers.try_recv() else { return false };
        if !caller.reply.is_closed() {
            self.show_in(caller, server);
        }
        true
    }

    /// Hands over the answers that took a tick or more.
    pub fn attend(&mut self, server: &mut Server) {
        self.hand_over(server);
        self.open.retain(|_, reply| !reply.is_closed());
    }

    fn show_in(&mut self, Caller { head, body, reply }: Caller, server: &mut Server) {
        let routes = server.services().claimants::<Routes>().into_iter().flat_map(|(_, Routes(routes))| routes);
        let fitting = routes.filter_map(|route| Some((under(head.uri.path(), &route.prefix)?, route)));
        let Some((rest, route)) = fitting.max_by_key(|(_, route)| route.prefix.len()) else {
            _ = reply.send(refusal(404, "not_found", "Nothing is served here."));
            return;
        };
        self.issued += 1;
        self.open.insert(Ticket(self.issued), reply);
        server.services().post(&Asked { ticket: Ticket(self.issued), body, ..read(&head, rest, route) });
    }

    pub fn hand_over(&mut self, server: &mut Server) {
        for (_, answer) in server.services().take::<Answer>() {
            if let Some(reply) = self.open.remove(&answer.ticket) {
                _ = reply.send(answer);
            }
        }
    }
}

/// What follows the prefix, if that ends at a `/` or with the path.
fn under<'a>(path: &'a str, prefix: &str) -> Option<&'a str> {
    path.strip_prefix(prefix).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn read(head: &Parts, rest: &str, Route { prefix, headers, token_header }: Route) -> Asked {
    let header = |name: &str| head.headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
    Asked {
        route: prefix,
        method: head.method.to_string(),
        path: rest.split('/').skip(1).map(|part| percent_decode_str(part).decode_utf8_lossy().into()).collect(),
        query: form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned().collect(),
        headers: headers.into_iter().filter_map(|name| header(&name).map(|value| (name, value.into()))).collect(),
        token_digest: token_header.and_then(|name| header(&name)).map(|token| private::digest(&token)),
        ..Asked::default()
    }
}
