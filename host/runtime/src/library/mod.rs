//! Feature libraries: their files, their loaded code, and instances of that code.

mod copier;
mod loader;
mod open;
mod probe;
mod scratch;
mod vetting;

pub use loader::{Listed, Loader, Stamp, Trust};
pub use open::{log_line, open};
pub use vetting::read_manifest;

use crate::{
    Name,
    sandbox::{Confined, Sandbox},
    schema::Topic,
};
use keel_abi::{Buffer, Fault, Instance, Library};
use keel_contracts::{
    manifest::Manifest,
    protocol::{self, Control, Job, Pending, Report, Setup},
};
use serde::de::DeserializeOwned;
use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
    sync::Arc,
};

/// The name that cargo gives a feature's library.
pub fn library_file_name(feature: &str) -> String {
    format!("{DLL_PREFIX}{}{DLL_SUFFIX}", feature.replace('-', "_"))
}

/// The feature that a file is named for, if it is named like a library.
pub fn feature_name(path: &Path) -> Option<String> {
    let file = path.file_name()?.to_str()?.to_lowercase();
    let stem = file.strip_suffix(DLL_SUFFIX)?;
    Some(stem.strip_prefix(DLL_PREFIX).unwrap_or(stem).replace('_', "-"))
}

/// A private copy of a library, ready to be instantiated.
pub struct Build {
    pub manifest: Arc<Manifest>,
    /// The manifest's topics, by slot.
    pub topics: Arc<[Arc<Topic>]>,
    pub hash: blake3::Hash,
    place: Arc<Place>,
    pub is_authority: bool,
    /// The same library's authority half.
    pub authority: Option<Arc<Build>>,
}

/// Each copy stays on disk while its code lives, for backtraces and debuggers.
enum Place {
    InProcess { library: Library, _copy: scratch::Copy },
    Confined { confined: Confined, _copy: scratch::Copy },
}

/// One reading of a library file. Writing the file again makes a new one, even with the same bytes.
pub struct Code {
    pub name: Name,
    pub path: PathBuf,
    pub build: Arc<Build>,
    /// Tells readings apart. Both halves of one share it.
    pub reading: u64,
    pub authority: Option<Arc<Code>>,
}

impl Code {
    fn new(name: Name, path: &Path, reading: u64, build: Arc<Build>) -> Arc<Self> {
        let authority = build.authority.clone().map(|half| Self::new(name.clone(), path, reading, half));
        Arc::new(Self { name, path: path.to_owned(), build, reading, authority })
    }
}

impl std::ops::Deref for Code {
    type Target = Build;

    fn deref(&self) -> &Build {
        &self.build
    }
}

impl Build {
    /// Most rebuilds leave the manifest as it was `before`. Sharing it keeps a swap's trace in the history small.
    fn new(
        mut manifest: Manifest,
        hash: blake3::Hash,
        place: Arc<Place>,
        is_authority: bool,
        before: Option<&Self>,
    ) -> Arc<Self> {
        let authority = manifest.authority.take().map(|half| {
            let half = Manifest { predicted_content: manifest.predicted_content.clone(), ..*half };
            Self::new(half, hash, place.clone(), true, before.and_then(|before| before.authority.as_deref()))
        });
        let (topics, manifest) = match before.filter(|before| *before.manifest == manifest) {
            Some(before) => (before.topics.clone(), before.manifest.clone()),
            None => (manifest.uses.iter().map(|used| Topic::shared(&used.topic)).collect(), Arc::new(manifest)),
        };
        Arc::new(Self { manifest, topics, hash, place, is_authority, authority })
    }

    pub fn is_confined(&self) -> bool {
        matches!(*self.place, Place::Confined { .. })
    }

    /// Whether it sends, owns, claims or answers a topic.
    pub fn provides(&self, topic: &str) -> bool {
        self.manifest.uses.iter().any(|used| used.roles.provides && used.topic.name == topic)
    }

    /// Whether it uses a topic that carries what players write to each other.
    pub fn is_private(&self) -> bool {
        self.topics.iter().any(|topic| topic.private)
    }

    /// Makes an instance, unless the report has problems.
    pub fn create(self: &Arc<Self>, setup: &Setup) -> Result<(Option<Runner>, Report), Fault> {
        let (mut request, mut report) = (Buffer::default(), Buffer::default());
        protocol::encode(&Setup { authority: self.is_authority, ..setup.clone() }, &mut request);
        let runner = match &*self.place {
            Place::InProcess { library, .. } => library.create(&request, &mut report)?.map(Runner::Local),
            Place::Confined { confined, .. } => {
                confined.create(self.clone(), &request, &mut report)?.map(|sandbox| Runner::Confined(Box::new(sandbox)))
            }
        };
        Ok((runner, reply(&report)?))
    }

    /// Runs a job to its end.
    pub fn work(&self, job: &Pending) -> Result<Buffer, Fault> {
        let (mut request, mut result) = (Buffer::default(), Buffer::default());
        protocol::encode(&Job { authority: self.is_authority, pending: job.clone() }, &mut request);
        match &*self.place {
            Place::InProcess { library, .. } => library.work(&request, &mut result)?,
            Place::Confined { confined, .. } => confined.work(&request, &mut result)?,
        }
        Ok(result)
    }
}

/// An instance of a feature, wherever it runs.
pub enum Runner {
    Local(Instance),
    Confined(Box<Sandbox>),
}

impl Runner {
    /// The reply's bytes.
    pub fn control(&mut self, control: &Control) -> Result<Buffer, Fault> {
        let (mut request, mut reply) = (Buffer::default(), Buffer::default());
        protocol::encode(control, &mut request);
        match self {
            Self::Local(instance) => instance.control(&request, &mut reply)?,
            Self::Confined(sandbox) => sandbox.control(&request, &mut reply)?,
        }
        Ok(reply)
    }

    pub fn ask<T: DeserializeOwned>(&mut self, control: &Control) -> Result<T, Fault> {
        reply(&self.control(control)?)
    }

    pub fn destroy(self) -> Result<(), Fault> {
        match self {
            Self::Local(instance) => instance.destroy(),
            Self::Confined(sandbox) => sandbox.destroy(),
        }
    }
}

fn reply<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    postcard::from_bytes(bytes).map_err(|_| Fault::new("it sent a malformed reply"))
}
