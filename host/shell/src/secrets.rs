//! The text of secret fields, which features know only by handle.

use keel_contracts::topics::ui::SecretHandle;
use parking_lot::Mutex;
use std::{collections::VecDeque, fmt, sync::Arc};

/// How many fields' secrets are kept. The oldest goes first.
const MAX_FIELDS: usize = 16;

/// A store that the shell shares with host ports. Clones are the same store.
#[derive(Clone, Default)]
pub struct Secrets(Arc<Mutex<Vault>>);

#[derive(Default)]
struct Vault {
    issued: u64,
    /// Each field's id, its handle and its text.
    fields: VecDeque<(String, SecretHandle, String)>,
}

impl Secrets {
    /// The text behind a handle, until its field is changed again.
    pub fn reveal(&self, handle: SecretHandle) -> Option<String> {
        self.0.lock().fields.iter().find(|field| field.1 == handle).map(|field| field.2.clone())
    }

    /// Replaces a field's text. Empty text gets no handle.
    pub(crate) fn keep(&self, field: &str, text: &str) -> Option<SecretHandle> {
        let vault = &mut *self.0.lock();
        vault.fields.retain(|kept| kept.0 != field);
        vault.fields.truncate(MAX_FIELDS - 1);
        (!text.is_empty()).then(|| {
            vault.issued += 1;
            vault.fields.push_front((field.to_owned(), SecretHandle(vault.issued), text.to_owned()));
            SecretHandle(vault.issued)
        })
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secrets(..)")
    }
}
