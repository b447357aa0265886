//! Making the feature under test, from settings and content.

use super::{Kit, stand_in::OWN};
use crate::{
    Feature, Problem,
    content::Place,
    message::decode_serde,
    protocol::{ContentFile, Report, Setup},
    sdk::{Instance, Package},
};
use keel_abi::{Buffer, Guest};
use std::{marker::PhantomData, path::Path};

pub(super) struct UnderTest<F>(PhantomData<F>);

impl<F: Feature> Package for UnderTest<F> {
    type Feature = F;
    const NAME: &'static str = OWN;
    const VERSION: &'static str = "0.0.0";
    const DESCRIPTION: &'static str = "";
}

/// The settings, content and seed for a [`Kit`].
#[derive(Default)]
pub struct Rig {
    setup: Setup,
    problems: Vec<Problem>,
}

impl Rig {
    /// Sets the world's seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// Sets what an experience would say under the feature's name.
    #[must_use]
    pub fn settings(mut self, ron: &str) -> Self {
        self.setup.settings = self.place("settings", ron);
        self
    }

    /// Adds a content file, named as in `"enemies"` or `"presets/easy"`.
    #[must_use]
    pub fn file(self, name: &str, ron: &str) -> Self {
        self.layer(name, None, ron)
    }

    /// Lays a mod's file over the content.
    #[must_use]
    pub fn overlay(self, name: &str, ron: &str) -> Self {
        self.layer(name, Some("overlay".to_owned()), ron)
    }

    /// Adds every RON file under a feature's content folder.
    #[must_use]
    #[track_caller]
    pub fn content(self, folder: impl AsRef<Path>) -> Self {
        self.folder(folder.as_ref(), "").unwrap_or_else(|error| panic!("{}: {error}", folder.as_ref().display()))
    }

    fn folder(mut self, folder: &Path, prefix: &str) -> std::io::Result<Self> {
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            let name = format!("{prefix}{}", path.file_stem().unwrap_or_default().display());
            if path.is_dir() {
                self = self.folder(&path, &format!("{name}/"))?;
            } else if path.extension().is_some_and(|extension| extension == "ron") {
                self = self.file(&name, &std::fs::read_to_string(path)?);
            }
        }
        Ok(self)
    }

    fn layer(mut self, name: &str, overlay: Option<String>, ron: &str) -> Self {
        let file =
            self.place(&format!("{name}.ron"), ron).map(|place| ContentFile { name: name.to_owned(), overlay, place });
        self.setup.content.extend(file);
        self
    }

    fn place(&mut self, path: &str, ron: &str) -> Option<Place> {
        Place::root(path, ron.to_owned()).map_err(|problem| self.problems.push(problem)).ok()
    }

    /// Makes the feature, or says what `keel check` would say of its settings and content.
    pub fn build<F: Feature>(self) -> Result<Kit<F>, Vec<Problem>> {
        if !self.problems.is_empty() {
            return Err(self.problems);
        }
        Kit::of(self.setup)
    }
}

pub(super) fn create<F: Feature>(setup: &Setup) -> Result<Instance<UnderTest<F>>, Vec<Problem>> {
    let mut report = Buffer::default();
    Instance::create(&postcard::to_stdvec(setup).expect("it has no custom parts"), &mut report)
        .ok_or_else(|| decode_serde::<Report>(&mut &report[..]).problems)
}
