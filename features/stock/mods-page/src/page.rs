//! What is open or half typed, and the command that each widget gives.

use crate::widget::*;
use keel_contracts::{
    content::Place,
    prelude::*,
    topics::{
        mods::{ModCommand, ModFeature, ModInfo, Mods, Standing},
        ui::{Action, PrivateEdit, UiAction},
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// The libraries that the player is asked to trust. Bytes that change while they read are not among them.
#[derive(Serialize, Deserialize)]
pub struct Question {
    pub name: String,
    hashes: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ModsPage {
    pub open: bool,
    pub path: String,
    /// Whether `path` has been sent. It stays until the mods change, so that a typo can be mended.
    installing: bool,
    /// The mods whose details show.
    pub expanded: BTreeSet<String>,
    /// Settings that are typed and not yet in force, by their field's id.
    pub drafts: BTreeMap<String, String>,
    pub question: Option<Question>,
}

impl ModsPage {
    pub fn act(&mut self, action: &UiAction, ctx: &mut Ctx) {
        if action.clicked(OPEN) {
            self.open = true;
        } else if self.question.is_some() {
            self.answer(action, ctx);
        } else if self.open {
            match (action.id.as_str(), &action.kind) {
                (CLOSE, Action::Click) | (PAGE, Action::Back) => *self = Self::default(),
                (INSTALL, Action::Click) | (PATH, Action::Submit) => self.install(ctx),
                _ => {
                    ctx.get::<Mods>().iter().flat_map(|mods| &mods.mods).for_each(|info| self.manage(info, action, ctx))
                }
            }
        }
    }

    /// File managers and shells often wrap a copied path in quotes.
    fn install(&mut self, ctx: &mut Ctx) {
        let path = self.path.trim().trim_matches(['"', '\'']);
        if !path.is_empty() {
            self.installing = true;
            ctx.send(ModCommand::Install(path.to_owned()));
        }
    }

    fn manage(&mut self, info: &ModInfo, action: &UiAction, ctx: &mut Ctx) {
        let (is, name) = (|part| action.id == of_mod(info, part), info.name.clone());
        match action.kind {
            Action::Toggle(enabled) if is(ENABLE) => ctx.send(ModCommand::Enable { name, enabled }),
            Action::Toggle(true) if is(DETAILS) => _ = self.expanded.insert(name),
            Action::Toggle(false) if is(DETAILS) => _ = self.expanded.remove(&name),
            Action::Click if is(TRUST) => {
                self.question = Some(Question { name, hashes: hashes(info, Standing::Isolated) })
            }
            Action::Click if is(UNTRUST) => trust(hashes(info, Standing::Trusted), false, ctx),
            _ => info.features.iter().for_each(|feature| self.configure(info, feature, action, ctx)),
        }
    }

    fn configure(&self, info: &ModInfo, feature: &ModFeature, action: &UiAction, ctx: &mut Ctx) {
        let field = of_feature(info, feature, SETTINGS);
        let is_applied =
            action.clicked(&of_feature(info, feature, APPLY)) || action.id == field && action.kind == Action::Submit;
        if is_applied && let Some(draft) = self.drafts.get(&field).filter(|draft| flaw(draft).is_none()) {
            ctx.send(ModCommand::Configure { feature: feature.name.clone(), settings: draft.clone() });
        }
    }

    fn answer(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let is_yes = action.clicked(CONFIRM);
        let is_answer = is_yes || action.clicked(CANCEL) || action.id == DIALOG && action.kind == Action::Back;
        if let Some(question) = self.question.take_if(|_| is_answer).filter(|_| is_yes) {
            trust(question.hashes, true, ctx);
        }
    }

    pub fn edit(&mut self, edit: &PrivateEdit, _: &mut Ctx) {
        if edit.id == PATH {
            (self.path, self.installing) = (edit.text.clone(), false);
        } else if edit.id.starts_with("mods.") && edit.id.ends_with(SETTINGS) {
            self.drafts.insert(edit.id.clone(), edit.text.clone());
        }
    }

    /// Forgets what was typed once the host has taken it.
    pub fn follow(&mut self, mods: Option<&Mods>, _: &mut Ctx) {
        if std::mem::take(&mut self.installing) {
            self.path.clear();
        }
        for info in mods.iter().flat_map(|mods| &mods.mods) {
            for feature in &info.features {
                let field = of_feature(info, feature, SETTINGS);
                self.drafts.retain(|id, draft| *id != field || draft.trim() != feature.settings.trim());
            }
        }
    }
}

/// Why typed settings are not RON. Only the feature itself can say whether they suit it.
pub fn flaw(settings: &str) -> Option<String> {
    let parsed = Place::root("settings", settings.to_owned()).and_then(|place| place.parse::<ron::Value>());
    parsed.err().filter(|_| !settings.trim().is_empty()).map(|problem| problem.message)
}

/// The hashes of a mod's libraries that stand this way.
pub fn hashes(info: &ModInfo, standing: Standing) -> Vec<String> {
    info.features.iter().filter(|feature| feature.standing == standing).map(|feature| feature.hash.clone()).collect()
}

fn trust(hashes: Vec<String>, trusted: bool, ctx: &mut Ctx) {
    hashes.into_iter().for_each(|hash| ctx.send(ModCommand::Trust { hash, trusted }));
}
