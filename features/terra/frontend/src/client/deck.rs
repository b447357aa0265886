//! The Command Deck: which of its screens is open, and what is picked there.

use super::draft::Draft;
use crate::{
    dossier::Identity,
    link::{Belongings, Petition},
    widget::{self, *},
};
use campaign_contracts::{Bestiary, Character, Guise};
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};
use market_contracts::finery::Stand;
use terra_contracts::{
    Assembly, Catalogue, Exhibits, Hand, Hands, InHand, ItemKind, Loadout, Pose, Posture, Seat, Stance,
};

/// Beside a ship a character is drawn larger than life, so that what they wear can be made out.
const PILOT_GROWTH: f32 = 0.6;
/// An armed figure stands side on, since a gun that points at the camera cannot be made out.
const ARMED_TURN_RAD: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    Codex,
    Collections,
    Hangar,
    Appearance,
    /// Another feature fills it. It is last, since it is there only while that feature is.
    Wardrobe,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Codex, Self::Collections, Self::Hangar, Self::Appearance, Self::Wardrobe];
}

#[derive(Serialize, Deserialize)]
pub struct Deck {
    pub body: Entity,
    pub tab: Tab,
    /// The id of the enemy, the item or the ship that is shown.
    pub picked: String,
    pub draft: Draft,
}

impl Deck {
    pub fn open(body: Entity, ctx: &mut Ctx) -> Option<Self> {
        let Character { name, sex, appearance, order, .. } = ctx.row(body)?;
        let draft = Draft::restyle(Identity { name, sex, appearance, order });
        let mut deck = Self { body, tab: Tab::Codex, picked: String::new(), draft };
        deck.turn_to(Tab::Codex, ctx);
        Some(deck)
    }

    fn turn_to(&mut self, tab: Tab, ctx: &mut Ctx) {
        let owned = ctx.row::<Belongings>(self.body).unwrap_or_default();
        let first = match tab {
            Tab::Codex => {
                let known = ctx.claimants().into_iter().flat_map(|(_, Bestiary(species))| species);
                known.map(|species| species.kind).find(|kind| owned.codex.contains_key(kind))
            }
            Tab::Collections => ctx.row::<Loadout>(self.body).and_then(|it| Some(it.items.into_values().next()?.id)),
            Tab::Hangar | Tab::Appearance | Tab::Wardrobe => Some(owned.ship),
        };
        (self.tab, self.picked) = (tab, first.unwrap_or_default());
    }

    pub fn shows_ship(&self, ctx: &mut Ctx) -> bool {
        self.tab == Tab::Hangar || self.tab == Tab::Wardrobe && ctx.get() == Some(Stand::Ship)
    }

    /// Who stands in the studio, and their growth.
    pub fn model(&self, ctx: &mut Ctx) -> Option<(Guise, f32)> {
        match self.tab {
            Tab::Codex => {
                ctx.row::<Belongings>(self.body)?.codex.get(&self.picked)?;
                let mut known = ctx.claimants().into_iter().flat_map(|(_, Bestiary(species))| species);
                known.find(|species| species.kind == self.picked).map(|it| (Guise::Foe(it.kind), it.growth))
            }
            Tab::Wardrobe if ctx.get() == Some(Stand::Gun) => None,
            _ if self.shows_ship(ctx) => Some((Guise::Double(self.body), PILOT_GROWTH)),
            Tab::Collections | Tab::Hangar | Tab::Wardrobe => Some((Guise::Double(self.body), 0.0)),
            Tab::Appearance => Some((self.draft.guise(), 0.0)),
        }
    }

    /// Puts the weapon that is picked in Collections into the hands of `pose`, and gives it to be drawn there.
    pub fn arm(&self, pose: &mut Pose, ctx: &mut Ctx) -> Option<Exhibits> {
        if self.tab != Tab::Collections {
            return None;
        }
        let mut items = ctx.claimants().into_iter().flat_map(|(_, Catalogue(items))| items);
        let item = items.find(|item| item.id == self.picked)?;
        // A figure has no need of the seat, and draws a shield itself.
        let held = Some(InHand { seat: Seat::Shield, kind: item.kind });
        if item.kind == ItemKind::Shield {
            pose.hands = Hands { left: held, right: None };
            return None;
        }
        pose.hands = Hands { left: None, right: held };
        pose.facing += ARMED_TURN_RAD;
        pose.look.yaw = pose.facing;
        if item.two_handed {
            pose.stance = Stance::TwoHand;
        }
        let grip = Posture::of(pose).grip(pose, Hand::Right);
        Some(Exhibits(vec![(Assembly { weapon: item.id, ..Assembly::default() }, grip)]))
    }

    pub fn work(&mut self, action: &UiAction, ctx: &mut Ctx) -> Option<Petition> {
        match (self.tab, action.id.as_str(), &action.kind) {
            (_, TABS, Action::Select(index)) => self.turn_to(Tab::ALL[*index as usize % Tab::ALL.len()], ctx),
            (Tab::Appearance, APPLY, Action::Click) => {
                return Some(Petition::Restyle(Box::new(self.draft.identity.appearance.clone())));
            }
            (Tab::Appearance, ..) => self.draft.work(action, ctx),
            (_, BOARD, Action::Click) => return Some(Petition::Board(self.picked.clone())),
            (_, id, Action::Click) => match id.strip_prefix(PICK) {
                Some(picked) => picked.clone_into(&mut self.picked),
                None => return Some(Petition::Wield(widget::member(id, WIELD, Seat::ALL)?, self.picked.clone())),
            },
            _ => {}
        }
        None
    }
}
