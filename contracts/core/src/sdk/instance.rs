//! A feature as the ABI sees it.

use super::{
    Ctx, Feature, Given, Package, Wiring,
    link::{Fixed, Link, Local},
    slots::Slots,
    wiring::{Deferred, Handler, Parts},
};
use crate::{
    Problem, Rng,
    content::Loader,
    manifest::{Manifest, Use},
    message::{decode_serde, encode_serde},
    protocol::{self, Control, Pending, SavedFeature, Setup},
    saved::{self, Saved},
    topic::name_hash,
};
use keel_abi::{Buffer, Guest, Host, Letter, LogSink};
use serde_bytes::ByteBuf;

/// One world's copy of a feature.
pub struct Instance<P: Package> {
    parts: Parts<P::Feature>,
    handlers: Vec<Handler<P::Feature>>,
    deferred: Vec<Deferred>,
    fixed: Fixed,
    local: Local,
}

struct Logger(LogSink, &'static str);

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.write(record.level() as u8, self.1, &record.args().to_string());
    }

    fn flush(&self) {}
}

impl<P: Package> Guest for Instance<P> {
    fn attach(sink: LogSink) {
        if log::set_boxed_logger(Box::new(Logger(sink, P::NAME))).is_ok() {
            log::set_max_level(log::LevelFilter::Debug);
        }
    }

    fn describe(out: &mut Buffer) {
        let wiring = Wiring::<P::Feature>::collect();
        out.push(&saved::encode(&Manifest {
            protocol: protocol::VERSION,
            name: P::NAME.to_owned(),
            version: P::VERSION.to_owned(),
            description: P::DESCRIPTION.to_owned(),
            joins: P::Feature::JOINS.iter().map(ToString::to_string).collect(),
            replaces: P::Feature::REPLACES.map(str::to_owned),
            tool: P::Feature::TOOL,
            uses: wiring.topics.iter().map(|topic| Use { topic: (topic.describe)(), roles: topic.roles }).collect(),
            handlers: wiring.wakes,
        }));
    }

    fn create(mut setup: &[u8], out: &mut Buffer) -> Option<Self> {
        let mut setup: Setup = decode_serde(&mut setup);
        let (rng, cache_keys) = (Rng::new(setup.seed ^ name_hash(P::NAME)), std::mem::take(&mut setup.cache_keys));
        let Wiring { topics, handlers, deferred, loads, mut caches, view, .. } = Wiring::<P::Feature>::collect();

        let mut loader = Loader::new(P::NAME, setup);
        let loaded: Vec<_> = loads.iter().map(|load| load(&mut loader)).collect();
        let given = loaded.into_iter().collect::<Option<_>>().map(Given);
        let mut report = loader.finish();
        if given.is_none() && report.problems.is_empty() {
            report.problems.push(Problem::new(format!("{:?} refused its content without saying why", P::NAME)));
        }
        encode_serde(&report, out);
        let given = given.filter(|_| report.problems.is_empty())?;

        for (name, key) in &cache_keys {
            caches.iter_mut().filter(|cache| cache.name() == name).for_each(|cache| cache.warm(key, &given));
        }
        let by_payload = deferred.iter().map(|deferred| (deferred.payload, deferred.handler)).collect();
        Some(Self {
            parts: Parts { feature: P::Feature::default(), view: view.unwrap_or_else(|| Box::new(())) },
            handlers,
            deferred,
            fixed: Fixed { slots: Slots::new(&topics), given, deferred: by_payload },
            local: Local { rng, caches, ..Local::default() },
        })
    }

    fn work(mut job: &[u8], out: &mut Buffer) {
        let job: Pending = decode_serde(&mut job);
        let deferred = Wiring::<P::Feature>::collect().deferred;
        let work =
            deferred.iter().find(|deferred| deferred.name == job.name).and_then(|deferred| deferred.work.as_ref());
        out.push(&work.expect("the host runs only jobs that the manifest lists")(&job.payload));
    }

    #[inline]
    fn deliver(&mut self, host: &mut Host<'_>, letters: &[Letter], bytes: &[u8]) {
        let mut ctx = Ctx(Link::new(host.reborrow(), &self.fixed, &mut self.local));
        for letter in letters {
            if let Handler::Listener(listen) = &self.handlers[letter.handler as usize] {
                listen(&mut self.parts, &mut ctx, letter.count, &bytes[letter.start as usize..letter.end as usize]);
            }
        }
        ctx.0.close();
    }

    #[inline]
    fn answer(&mut self, host: &mut Host<'_>, handler: u32, count: u32, requests: &[u8], out: &mut Buffer) {
        let mut ctx = Ctx(Link::new(host.reborrow(), &self.fixed, &mut self.local));
        if let Handler::Provider(answer) = &self.handlers[handler as usize] {
            answer(&mut self.parts.feature, &mut ctx, count, requests, out);
        }
        ctx.0.close();
    }

    fn control(&mut self, mut request: &[u8], out: &mut Buffer) {
        match decode_serde(&mut request) {
            Control::Save => {
                let state = saved::encode(&self.parts.feature).into();
                encode_serde(
                    &SavedFeature { version: P::Feature::STATE_VERSION, rng: self.local.rng.clone(), state },
                    out,
                );
            }
            Control::SaveView => out.push(&self.parts.view.save()),
            Control::CacheKeys => {
                let keys =
                    self.local.caches.iter().filter_map(|cache| Some((cache.name(), ByteBuf::from(cache.key()?))));
                encode_serde(&keys.collect::<Vec<_>>(), out);
            }
            Control::Restore { saved, view, pending } => {
                encode_serde(&self.restore(decode_serde(&mut &saved[..]), &view, &pending), out)
            }
        }
    }
}

impl<P: Package> Instance<P> {
    pub(crate) fn feature(&mut self) -> &mut P::Feature {
        &mut self.parts.feature
    }

    pub(crate) fn given(&self) -> &Given {
        &self.fixed.given
    }

    fn restore(&mut self, saved: SavedFeature, view: &[u8], pending: &[Pending]) -> Result<Vec<String>, String> {
        for Pending { name, payload } in pending {
            let deferred = self.deferred.iter().find(|deferred| deferred.name == name);
            let fits = deferred.map_or(Err("the new code has no handler of that name".to_owned()), |deferred| {
                (deferred.check)(payload)
            });
            fits.map_err(|why| format!("the pending timer or job {name:?}: {why}"))?;
        }
        let carried = match saved.version {
            version if version == P::Feature::STATE_VERSION => saved::carry(&saved.state),
            version => Err(format!("it is version {version}, and the new code's is {}", P::Feature::STATE_VERSION)),
        };
        let (feature, mut notes) = match carried {
            Ok(feature) => {
                let notes = saved::changes(&saved.state, &saved::encode(&feature));
                (feature, notes)
            }
            Err(why) => {
                let migrated = P::Feature::migrate(&Saved { version: saved.version, bytes: &saved.state });
                (migrated.ok_or(why)?, vec!["its state was migrated".to_owned()])
            }
        };
        self.parts.feature = feature;
        self.local.rng = saved.rng;
        if let Some(Err(why)) = (!view.is_empty()).then(|| self.parts.view.restore(view)) {
            notes.push(format!("its view starts afresh ({why})"));
        }
        Ok(notes)
    }
}
