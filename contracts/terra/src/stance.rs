//! The stance machine: which of a loadout's items are in which hands.

use crate::{Assignment, ItemKind, Loadout, Seat};
use Assignment::{PrimaryGun, PrimaryMelee, SecondaryGun, SecondaryMelee};
use keel_contracts::prelude::*;

/// A hand, or a side of the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Hand {
    Left,
    #[default]
    Right,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// -1 for the left, and 1 for the right.
    pub fn sign(self) -> f32 {
        [-1.0, 1.0][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Stance {
    #[default]
    Unarmed,
    SoloGun,
    SoloMelee,
    WristMelee,
    DualGun,
    DualMelee,
    GunPhysShield,
    MeleePhysShield,
    /// A gun in the right hand, and a melee weapon in the left.
    Hybrid,
    /// A two-handed gun or melee weapon, which counts as in the right hand.
    TwoHand,
}

/// What one hand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct InHand {
    pub seat: Seat,
    pub kind: ItemKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Hands {
    pub left: Option<InHand>,
    pub right: Option<InHand>,
}

impl Hands {
    pub fn get(self, hand: Hand) -> Option<InHand> {
        [self.left, self.right][hand as usize]
    }

    /// The hand that holds this kind of item. The right comes first.
    pub fn with(self, kind: ItemKind) -> Option<Hand> {
        [Hand::Right, Hand::Left].into_iter().find(|hand| self.get(*hand).is_some_and(|held| held.kind == kind))
    }

    pub fn holds(self, kind: ItemKind) -> bool {
        self.with(kind).is_some()
    }

    /// Only a gun that is held alone can be aimed down its sights.
    pub fn can_aim(self) -> bool {
        self.left.is_none() && self.holds(ItemKind::Gun)
    }
}

/// A loadout key or a notch of the mouse wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum StanceChoice {
    /// 1 is the wrist, 2 and 3 the guns, 4 and 5 the melee weapons, and 6 and 7 each gun with the
    /// primary melee weapon.
    Tap(u8),
    /// 2 and 4 go between dual and shield. 6 and 7 pair each gun with the secondary melee weapon.
    Hold(u8),
    Next,
    Previous,
}

/// In a client's world: changes the player's stance, as its keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(event = "terra.combat.choose-stance")]
pub struct ChooseStance(pub StanceChoice);

impl Loadout {
    /// The stance that these hands make.
    pub fn stance(&self, hands: Hands) -> Stance {
        use ItemKind::{Gun, Melee, Shield, Wrist};
        match (hands.left.map(|held| held.kind), hands.right.map(|held| held.kind)) {
            (None, Some(_)) if self.is_two_handed(hands) => Stance::TwoHand,
            (None, Some(Gun)) => Stance::SoloGun,
            (None, Some(Melee)) => Stance::SoloMelee,
            (None, Some(Wrist)) => Stance::WristMelee,
            (Some(Gun), Some(Gun)) => Stance::DualGun,
            (Some(Melee), Some(Melee)) => Stance::DualMelee,
            (Some(Melee), Some(Gun)) => Stance::Hybrid,
            (Some(Shield), Some(Gun)) | (Some(Gun), Some(Shield)) => Stance::GunPhysShield,
            (Some(Shield), Some(Melee)) | (Some(Melee), Some(Shield)) => Stance::MeleePhysShield,
            _ => Stance::Unarmed,
        }
    }

    /// What a choice puts in the hands, or `None` if it does nothing now.
    pub fn choose(&self, hands: Hands, choice: StanceChoice) -> Option<Hands> {
        let chosen = match choice {
            StanceChoice::Tap(1) => self.alone(Seat::Wrist),
            StanceChoice::Tap(key @ 2..=5) => self.single(Assignment::ALL[usize::from(key) - 2]),
            StanceChoice::Next => after(&self.wheel(hands), hands),
            StanceChoice::Previous => after(&self.wheel(hands).into_iter().rev().collect::<Vec<_>>(), hands),
            _ if self.is_two_handed(hands) => None,
            StanceChoice::Hold(2) => self.next_pair(hands, PrimaryGun, SecondaryGun),
            StanceChoice::Hold(4) => self.next_pair(hands, PrimaryMelee, SecondaryMelee),
            StanceChoice::Tap(6) => self.pair(PrimaryGun, PrimaryMelee),
            StanceChoice::Hold(6) => self.pair(PrimaryGun, SecondaryMelee),
            StanceChoice::Tap(7) => self.pair(SecondaryGun, PrimaryMelee),
            StanceChoice::Hold(7) => self.pair(SecondaryGun, SecondaryMelee),
            StanceChoice::Tap(_) | StanceChoice::Hold(_) => None,
        };
        chosen.filter(|chosen| *chosen != hands)
    }

    /// The nearest to `hands` that this loadout allows, after its items have changed.
    pub fn settle(&self, hands: Hands) -> Hands {
        let held = [hands.right, hands.left].into_iter().flatten();
        let kept: Vec<_> = held.filter(|held| self.held(held.seat) == Some(*held)).collect();
        let weapon = kept.iter().find(|held| held.kind != ItemKind::Shield);
        match weapon {
            Some(weapon) if kept.len() == 2 && !self.is_two_handed(hands) => {
                self.shielded(*weapon).filter(|_| hands.holds(ItemKind::Shield)).unwrap_or(hands)
            }
            Some(weapon) => Hands { left: None, right: Some(*weapon) },
            None => {
                let first = Assignment::ALL.into_iter().find_map(|assignment| self.single(assignment));
                first.or(self.alone(Seat::Wrist)).unwrap_or_default()
            }
        }
    }

    /// One seat's weapon, held alone.
    pub fn alone(&self, seat: Seat) -> Option<Hands> {
        let held = self.held(seat).filter(|held| held.kind != ItemKind::Shield)?;
        Some(Hands { left: None, right: Some(held) })
    }

    fn held(&self, seat: Seat) -> Option<InHand> {
        self.item(seat).map(|item| InHand { seat, kind: item.kind })
    }

    fn is_two_handed(&self, hands: Hands) -> bool {
        Hand::BOTH.into_iter().any(|hand| self.in_hand(hands, hand).is_some_and(|(_, item)| item.two_handed))
    }

    fn single(&self, assignment: Assignment) -> Option<Hands> {
        self.alone(*self.assigned.get(&assignment)?)
    }

    fn one_handed(&self, assignment: Assignment) -> Option<InHand> {
        self.single(assignment).filter(|hands| !self.is_two_handed(*hands))?.right
    }

    fn pair(&self, right: Assignment, left: Assignment) -> Option<Hands> {
        Some(Hands { left: Some(self.one_handed(left)?), right: Some(self.one_handed(right)?) })
    }

    fn shielded(&self, partner: InHand) -> Option<Hands> {
        let (shield, partner) = (Some(self.held(Seat::Shield)?), Some(partner));
        Some(if self.shield_on_right {
            Hands { left: partner, right: shield }
        } else {
            Hands { left: shield, right: partner }
        })
    }

    /// Dual, then shield, then dual again, less whichever cannot be made.
    fn next_pair(&self, hands: Hands, primary: Assignment, secondary: Assignment) -> Option<Hands> {
        let dual = self.pair(primary, secondary);
        let shielded = self.one_handed(primary).or(self.one_handed(secondary)).and_then(|held| self.shielded(held));
        match (dual, hands.holds(ItemKind::Shield) && hands.holds(primary.kind())) {
            (_, true) => dual,
            (Some(dual), false) if dual != hands => Some(dual),
            _ => shielded,
        }
    }

    /// The loop that the mouse wheel goes round from these hands.
    fn wheel(&self, hands: Hands) -> Vec<Hands> {
        let partners = |family: [Assignment; 2]| {
            family.into_iter().filter_map(|assignment| self.shielded(self.one_handed(assignment)?)).collect()
        };
        match self.stance(hands) {
            Stance::DualGun | Stance::DualMelee => Vec::new(),
            Stance::GunPhysShield => partners([PrimaryGun, SecondaryGun]),
            Stance::MeleePhysShield => partners([PrimaryMelee, SecondaryMelee]),
            Stance::Hybrid => [PrimaryGun, SecondaryGun]
                .into_iter()
                .flat_map(|gun| [PrimaryMelee, SecondaryMelee].map(|melee| self.pair(gun, melee)))
                .flatten()
                .collect(),
            _ => self
                .alone(Seat::Wrist)
                .into_iter()
                .chain(Assignment::ALL.into_iter().filter_map(|a| self.single(a)))
                .collect(),
        }
    }
}

fn after(wheel: &[Hands], hands: Hands) -> Option<Hands> {
    let next = wheel.iter().position(|stop| *stop == hands).map_or(0, |index| index + 1);
    wheel.get(next).or(wheel.first()).copied()
}
