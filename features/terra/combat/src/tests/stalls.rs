//! A player's steps, when the client, the link or the server stalls, and when the client is sped up.

use super::*;
use keel_contracts::{glam::Vec2, topics::Date};
use terra_contracts::combat::Step;

struct Link {
    kit: Kit<Authority>,
    /// The real time, in the ticks that it should have had.
    clock: u64,
    sequence: u64,
}

impl Link {
    fn new() -> Self {
        Self { kit: fight().0, clock: 0, sequence: 0 }
    }

    /// One of the server's ticks, after so much real time, with so many steps. Gives how many were too fast.
    fn tick(&mut self, passed: u32, steps: u32) -> usize {
        self.clock += u64::from(passed);
        self.kit.set(&Date { unix_seconds: 1_900_000_000 + self.clock / u64::from(TICK_HZ) });
        for _ in 0..steps {
            self.sequence += 1;
            let input = Input { walk: Vec2::Y, ..Input::default() };
            self.kit.request(Peer(1), Step { sequence: self.sequence, input, seen_tick: 0 });
        }
        self.kit.tick(1).sent::<Refused>().iter().filter(|it| it.why == Refusal::TooFast).count()
    }
}

#[test]
fn no_stall_of_the_client_the_link_or_the_server_makes_a_step_too_fast() {
    let (mut link, mut rng, mut refused) = (Link::new(), Rng::new(3), 0);
    for turn in 0..24 {
        let stall = 1 + rng.below(7 * TICK_HZ);
        refused += match turn % 3 {
            // The client or the link, whose steps then come together.
            0 => (0..stall).map(|_| link.tick(1, 0)).sum::<usize>() + link.tick(1, stall + 1),
            // The server, which gives up the ticks between.
            1 => link.tick(stall, stall),
            // The server, at a third of its speed.
            _ => (0..stall / 3).map(|_| link.tick(3, 3)).sum(),
        };
        refused += (0..rng.below(20)).map(|_| link.tick(1, 1)).sum::<usize>();
    }
    assert_eq!(refused, 0);
}

#[test]
fn a_sped_up_client_gains_no_steps_and_is_refused_once_it_is_ahead_of_the_date() {
    // At twice the speed, it is 20 seconds ahead after 20 seconds.
    let mut link = Link::new();
    let refused = Vec::from_iter((0..24).map(|_| (0..TICK_HZ).map(|_| link.tick(1, 2)).sum::<usize>()));
    assert_eq!((&refused[..19], &refused[22..]), (&[0; 19][..], &[60; 2][..]));
    let taken = link.kit.sent::<crate::authority::Stepped>().len();
    assert!((24 * 60..24 * 60 + 20).contains(&taken), "{taken}");
}
