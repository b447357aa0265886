//! Delivers events in rounds until none is left.

use super::{
    World,
    router::{HOST_SEAT, Listener, Run},
};
use crate::schema::{Topic, convert};
use keel_abi::{Buffer, Letter};
use keel_contracts::{
    TICK_HZ,
    protocol::{MAX_ROUNDS, RowKey},
    topic::Kind,
    topics::{Runaway, Toast, Tone},
};
use std::collections::BTreeSet;

/// An exchange that doubles each round is cut off by size long before it is by rounds.
const MAX_ROUND_MESSAGES: u64 = 1 << 22;
const MAX_ROUND_BYTES: usize = 256 << 20;
/// How many of an exchange's last rounds name its features.
const BLAMED_ROUNDS: u32 = 16;
const RUNAWAY_QUIET_TICKS: u64 = 10 * TICK_HZ as u64;

/// One round's mail.
#[derive(Default)]
pub struct Post {
    runs: Vec<Run>,
    /// By seat.
    pub mailboxes: Vec<Vec<Letter>>,
    woken: Vec<u32>,
    /// Each sender and route of the latest long exchange.
    suspects: BTreeSet<(u32, u32)>,
    next_runaway_report: u64,
}

impl Post {
    #[inline(always)]
    pub fn address(&mut self, seat: u32, letter: Letter) {
        let mailbox = &mut self.mailboxes[seat as usize];
        if mailbox.is_empty() {
            self.woken.push(seat);
        }
        mailbox.push(letter);
    }

    /// Addresses the messages at `inbox[start..end]`, in the listener's own shape.
    #[inline(always)]
    pub fn route(&mut self, inbox: &mut Buffer, topic: &Topic, listener: &Listener, count: u32, start: u32, end: u32) {
        match &listener.shape {
            None => self.address(listener.seat, Letter { handler: listener.handler, count, start, end }),
            Some(shape) => self.address(
                listener.seat,
                reshape(inbox, topic, shape, Letter { handler: listener.handler, count, start, end }),
            ),
        }
    }
}

#[cold]
fn reshape(inbox: &mut Buffer, from: &Topic, to: &Topic, letter: Letter) -> Letter {
    let bytes = inbox[letter.start as usize..letter.end as usize].to_vec();
    let (key, messages) =
        bytes.split_at(if matches!(from.kind, Kind::Table | Kind::Request) { size_of::<RowKey>() } else { 0 });
    inbox.align();
    let start = inbox.len() as u32;
    inbox.push(key);
    let count = convert(&from.schema, &to.schema, messages, letter.count, inbox).map_or(0, |_| letter.count);
    Letter { count, start, end: inbox.len() as u32, ..letter }
}

impl World {
    #[inline(always)]
    pub(super) fn drain(&mut self) {
        if !self.router.runs.is_empty() {
            self.rounds();
        } else if !self.outbox.is_empty() {
            self.forget_outbox();
        }
    }

    fn rounds(&mut self) {
        for round in 1.. {
            let messages = self.sort_mail();
            if round > 1 && self.is_runaway(round, messages) {
                return self.cut_off();
            }
            self.hand_out_mail();
            if self.router.runs.is_empty() {
                return self.forget_outbox();
            }
        }
    }

    #[inline(always)]
    fn forget_outbox(&mut self) {
        self.outbox.clear();
        self.router.settled = 0;
    }

    /// Turns the outbox into the inbox, and addresses each run to its listeners.
    #[inline(always)]
    fn sort_mail(&mut self) -> u64 {
        std::mem::swap(&mut self.outbox, &mut self.inbox);
        self.forget_outbox();
        self.post.runs.clear();
        std::mem::swap(&mut self.post.runs, &mut self.router.runs);
        let mut messages = 0;
        for index in 0..self.post.runs.len() {
            let Run { route, count, start, end, .. } = self.post.runs[index];
            let route = &self.router.routes[route as usize];
            for listener in &route.listeners {
                self.post.route(&mut self.inbox, &route.topic, listener, count, start, end);
            }
            if route.observed {
                self.router.observe(self.post.runs[index], &self.inbox[start as usize..end as usize]);
            }
            messages += u64::from(count);
        }
        messages
    }

    /// Calls each feature that has mail once, in running order.
    #[inline(always)]
    pub(super) fn hand_out_mail(&mut self) {
        if !self.post.woken.is_sorted() {
            self.post.woken.sort_unstable();
        }
        for index in 0..self.post.woken.len() {
            let seat = self.post.woken[index];
            let mailbox = &mut self.post.mailboxes[seat as usize];
            self.router.deliver(&mut self.outbox, seat, mailbox, &self.inbox);
            mailbox.clear();
            self.quarantine_faulted();
        }
        self.post.woken.clear();
    }

    fn is_runaway(&mut self, round: u32, messages: u64) -> bool {
        let is_over = round > MAX_ROUNDS || messages > MAX_ROUND_MESSAGES || self.inbox.len() > MAX_ROUND_BYTES;
        if round == 2 {
            self.post.suspects.clear();
        }
        if round > MAX_ROUNDS - BLAMED_ROUNDS || messages > MAX_ROUND_MESSAGES / 16 || is_over {
            self.post
                .suspects
                .extend(self.post.runs.iter().filter(|run| run.from != HOST_SEAT).map(|run| (run.from, run.route)));
        }
        is_over
    }

    #[cold]
    fn cut_off(&mut self) {
        self.post.woken.drain(..).for_each(|seat| self.post.mailboxes[seat as usize].clear());
        let now = self.router.clock.tick;
        if now >= self.post.next_runaway_report {
            self.post.next_runaway_report = now + RUNAWAY_QUIET_TICKS;
            let names = |name: &dyn Fn(&(u32, u32)) -> String| {
                self.post.suspects.iter().map(name).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
            };
            let features = names(&|(seat, _)| self.router.name(*seat).to_string());
            let topics = names(&|(_, route)| self.router.routes[*route as usize].topic.name.clone());
            let text =
                format!("a runaway exchange between {} on {} was cut off", features.join(", "), topics.join(", "));
            log::error!(target: super::HOST_NAME, "{text}");
            self.router.announce(&mut self.outbox, &Toast::new(text).tone(Tone::Error));
            self.router.announce(&mut self.outbox, &Runaway { features, topics });
            self.rounds();
        }
    }
}
