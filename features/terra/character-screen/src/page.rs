//! Where the player is in the open screen.

use crate::widget::Spot;
use gear_contracts::{Browsing, GearId, Kind, Search, SortBy, Tab, Wish};
use keel_contracts::prelude::*;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Dialog {
    Discard(GearId),
    /// The list for one of the inspected item's slots.
    FieldSpec(u8),
    /// Which weapon each key draws.
    Keys,
}

/// An item that the mouse or the focus has picked up.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Carried {
    pub id: GearId,
    pub turned: bool,
}

/// Something that shows for a while from a tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Since<T> {
    pub tick: u64,
    pub what: T,
}

#[derive(Serialize, Deserialize)]
pub struct Page {
    pub body: Entity,
    pub browsing: Browsing,
    /// Whether the Secure Locker opened it, and so closes it.
    pub at_locker: bool,
    pub dialog: Option<Dialog>,
    pub focus: Option<Spot>,
    /// The item to which the focus goes back from Inspect.
    #[serde(default)]
    pub returns_to: Option<GearId>,
    /// The item that was last clicked, which the buttons act on.
    pub selected: Option<Since<GearId>>,
    pub carried: Option<Carried>,
    pub picker: Kind,
    /// What Sort will go by next.
    pub order: SortBy,
    pub search: Search,
    /// The locker tab's name as typed, which runs ahead of the authority's.
    pub naming: Option<String>,
    /// The last wish, until something changes or it is denied.
    pub pending: Option<Wish>,
    pub refusal: Option<Since<String>>,
    /// The item that the last wish changed.
    pub changed: Option<Since<GearId>>,
}

impl Page {
    pub fn new(body: Entity, browsing: Browsing) -> Self {
        Self {
            body,
            browsing,
            at_locker: false,
            dialog: None,
            focus: None,
            returns_to: None,
            selected: None,
            carried: None,
            picker: Kind::Gem,
            order: SortBy::default(),
            search: Search { all_tabs: true, ..Search::default() },
            naming: None,
            pending: None,
            refusal: None,
            changed: None,
        }
    }

    pub fn selected(&self) -> Option<GearId> {
        self.selected.as_ref().map(|selected| selected.what)
    }

    /// Only the maximised Combat tree takes the doll's place on the tabs.
    pub fn shows_doll(&self) -> bool {
        let Browsing { tab, maximised, inspected, .. } = self.browsing;
        inspected.is_none() && !self.at_locker && !(maximised && tab == Tab::Combat)
    }

    /// What to ask the locker for: nothing, while no part of the search is given.
    pub fn query(&self) -> Option<Search> {
        let Search { text, quality, slot, .. } = &self.search;
        (!text.trim().is_empty() || quality.is_some() || slot.is_some()).then(|| self.search.clone())
    }
}
