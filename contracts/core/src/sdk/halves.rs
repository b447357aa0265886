//! A library with a client half and an authority half, as the ABI sees it.

use super::{Feature, Instance, Package, Wiring};
use crate::{manifest::Manifest, saved};
use keel_abi::{Buffer, Guest, Host, Letter, LogSink};
use serde::{Deserialize, Serialize};

/// One world's copy of one half.
pub enum Halves<C: Package, A: Package> {
    /// In a client's world.
    Client(Instance<C>),
    /// In the authority's.
    Authority(Instance<A>),
}

/// The client half of a feature that is all authority.
#[derive(Default, Serialize, Deserialize)]
pub struct NoClient<A>(std::marker::PhantomData<A>);

impl<A: Feature> Feature for NoClient<A> {
    const JOINS: &'static [&'static str] = A::JOINS;
    const REPLACES: Option<&'static str> = A::REPLACES;

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.registry.loads = Wiring::<A>::collect().registry.loads;
    }
}

macro_rules! either {
    ($halves:expr, $half:ident => $call:expr) => {
        match $halves {
            Halves::Client($half) => $call,
            Halves::Authority($half) => $call,
        }
    };
}

/// A setup and a job both open with a `bool` that says which half they are for.
fn is_for_authority(request: &[u8]) -> bool {
    request.first() == Some(&1)
}

fn join(client: &[u8], authority: &[u8], out: &mut Buffer) {
    let [client, authority] =
        [client, authority].map(|half| saved::decode::<Manifest>(half).expect("the SDK wrote it"));
    out.push(&saved::encode(&Manifest { authority: Some(Box::new(authority)), ..client }));
}

impl<C: Package, A: Package> Guest for Halves<C, A> {
    fn attach(sink: LogSink) {
        Instance::<C>::attach(sink);
    }

    fn describe(out: &mut Buffer) {
        let (mut client, mut authority) = Default::default();
        Instance::<C>::describe(&mut client);
        Instance::<A>::describe(&mut authority);
        join(&client, &authority, out);
    }

    fn create(setup: &[u8], out: &mut Buffer) -> Option<Self> {
        if is_for_authority(setup) {
            Instance::create(setup, out).map(Self::Authority)
        } else {
            Instance::create(setup, out).map(Self::Client)
        }
    }

    fn work(job: &[u8], out: &mut Buffer) {
        if is_for_authority(job) { Instance::<A>::work(job, out) } else { Instance::<C>::work(job, out) }
    }

    fn deliver(&mut self, host: &mut Host<'_>, letters: &[Letter], bytes: &[u8]) {
        either!(self, half => half.deliver(host, letters, bytes));
    }

    fn answer(&mut self, host: &mut Host<'_>, handler: u32, count: u32, requests: &[u8], out: &mut Buffer) {
        either!(self, half => half.answer(host, handler, count, requests, out));
    }

    fn control(&mut self, request: &[u8], out: &mut Buffer) {
        either!(self, half => half.control(request, out));
    }
}
