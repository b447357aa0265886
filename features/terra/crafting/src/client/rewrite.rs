//! Rewrite: the child screen that rerolls or changes one affix, Trait or Shiv Spec.

use super::{
    Intent,
    board::{Chip, Dial, Drafter, Icon, Offer},
};
use crate::{
    widget::{self, ETCH, LANE, OVERPAY, PICK, PLACE},
    workshop::rule,
};
use gear_contracts::{Choice, Column, Gear, Kind, Layer, Quality, Sheet, Side, Work};
use keel_contracts::prelude::*;

pub const BANDS: [&str; 3] = ["Low", "Mid", "High"];

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Lane {
    #[default]
    Reroll,
    Change,
    Traits,
    ShivSpec,
}

impl Lane {
    /// Those that an item has.
    pub fn of(gear: &Gear, sheet: &Sheet) -> Vec<Self> {
        let has_affixes = gear.quality >= Quality::Augmented && !matches!(gear.kind, Kind::Arms(_));
        let lanes = [
            (Self::Reroll, has_affixes),
            (Self::Change, has_affixes && gear.quality.is_rolled()),
            (Self::Traits, !sheet.choices.traits.is_empty()),
            (Self::ShivSpec, !sheet.choices.shiv_specs.is_empty()),
        ];
        lanes.into_iter().filter_map(|(lane, is_open)| is_open.then_some(lane)).collect()
    }

    pub fn label(self) -> &'static str {
        ["Reroll", "Change", "Traits", "Shiv Spec"][self as usize]
    }
}

/// What is being rewritten.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// The nth of a side, which may be empty.
    Affix(Side, u8),
    Trait(Column),
    ShivSpec,
}

/// What the player has picked.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rewrite {
    lane: Lane,
    place: Option<Place>,
    /// The id of an affix group, a Trait or a Shiv Spec.
    pick: Option<String>,
    overpay: usize,
}

#[derive(Serialize, Deserialize)]
pub struct RewritePage {
    pub icon: Icon,
    pub name: String,
    pub subtitle: String,
    pub lanes: Dial,
    /// Each with its heading.
    pub places: Vec<(String, Chip)>,
    pub picks: Vec<Chip>,
    /// The group that is rolled in, and the names in it.
    pub pool: Option<(String, Vec<String>)>,
    pub odds: Option<(Dial, [u8; 3])>,
    pub etch: Offer,
}

/// The index in `Gear::affixes` of the nth affix of a side.
fn affix_at(gear: &Gear, side: Side, nth: u8) -> Option<u8> {
    (0..).zip(&gear.affixes).filter(|(_, rolled)| rolled.side == side).map(|(index, _)| index).nth(nth.into())
}

/// A place, its heading, and the name and effect of what is in it.
type Seat = (Place, String, Option<(String, String)>);

impl Rewrite {
    pub fn draft(&mut self, gear: &Gear, sheet: &Sheet, drafter: &mut Drafter) -> Option<RewritePage> {
        let (shop, lanes) = (drafter.shop, Lane::of(gear, sheet));
        if !lanes.contains(&self.lane) {
            self.lane = *lanes.first()?;
        }
        let seats = self.seats(gear, sheet, drafter);
        let is_usable = |seat: &Seat| seat.2.is_some() || self.lane != Lane::Reroll;
        if !seats.iter().any(|seat| is_usable(seat) && Some(seat.0) == self.place) {
            (self.place, self.pick) = (seats.iter().find(|seat| is_usable(seat)).map(|seat| seat.0), None);
        }
        let places = seats.into_iter().map(|(place, heading, held)| {
            let id = match place {
                Place::Affix(side, nth) => format!("{}.{nth}", widget::of(PLACE, side)),
                Place::Trait(column) => widget::of(PLACE, column),
                Place::ShivSpec => format!("{PLACE}shiv"),
            };
            let intent = Intent::Rewrite(Self { place: Some(place), pick: None, ..self.clone() });
            let is_dim = held.is_none() && self.lane == Lane::Reroll;
            let (name, effect) = held.unwrap_or_else(|| ("Empty".to_owned(), String::new()));
            (heading, drafter.chip(id, name, self.place == Some(place), intent).note(effect).dim(is_dim))
        });
        let places = places.collect();

        let table = &shop.tables.prices.bands;
        self.overpay = self.overpay.min(table.len() - 1);
        let bands = table[self.overpay];
        let steps = (0..table.len()).map(|step| (if step == 0 { "None".to_owned() } else { format!("+{step}") }, step));
        let overpay = |overpay| Intent::Rewrite(Self { overpay, ..self.clone() });
        let odds = matches!(self.lane, Lane::Reroll | Lane::Change)
            .then(|| (drafter.dial(OVERPAY, "Overpay", steps, &self.overpay, overpay), bands));

        let work = self.work(gear, self.pick.as_ref(), bands);
        let group = match &work {
            Some(Work::Reroll { affix, .. }) => shop.group_of(&gear.affixes[usize::from(*affix)].affix).map(|it| it.1),
            Some(Work::Change { group, .. }) => shop.compendium.groups.get(group),
            _ => None,
        };
        let pool = group.map(|it| (it.name.clone(), it.affixes.iter().map(|(_, name)| name.clone()).collect()));
        let etch = work.map(|work| drafter.work(ETCH, "Etch", gear, work)).unwrap_or_else(|| {
            let why = rule(if self.place.is_some() { "Pick what goes there" } else { "It has nothing to rewrite" });
            Offer { id: ETCH.to_owned(), verb: "Etch".to_owned(), refusal: Some(why), ..Offer::default() }
        });
        let lanes = lanes.into_iter().map(|lane| (lane.label().to_owned(), lane));
        let lane = |lane| Intent::Rewrite(Self { lane, pick: None, ..self.clone() });
        Some(RewritePage {
            icon: drafter.icon(&gear.base, gear.quality),
            name: sheet.name.clone(),
            subtitle: sheet.subtitle.clone(),
            lanes: drafter.dial(LANE, "", lanes, &self.lane, lane),
            places,
            picks: self.picks(gear, sheet, bands, drafter),
            pool,
            odds,
            etch,
        })
    }

    /// After an Etch, what was picked is what the item has.
    pub fn settle(&mut self) {
        self.pick = None;
    }

    fn seats(&self, gear: &Gear, sheet: &Sheet, drafter: &Drafter) -> Vec<Seat> {
        let chosen = |choices: &[Choice], id: Option<&str>| {
            let choice = id.map(|id| (id, choices.iter().find(|choice| choice.id == id)));
            choice
                .map(|(id, row)| row.map_or((id.to_owned(), String::new()), |it| (it.name.clone(), it.effect.clone())))
        };
        match self.lane {
            Lane::Reroll | Lane::Change => {
                let lines: Vec<_> = sheet.lines.iter().filter(|line| line.layer == Layer::Affix).collect();
                let seat = |side: Side, nth: u8| -> Seat {
                    let Some(index) = affix_at(gear, side, nth).map(usize::from) else {
                        return (Place::Affix(side, nth), format!("{side:?}"), None);
                    };
                    let rolled = &gear.affixes[index];
                    let group = drafter.shop.group_of(&rolled.affix).map_or("Inert", |(_, group)| &group.name);
                    let band = BANDS[((rolled.roll * 3.0) as usize).min(2)];
                    let line = lines.get(index).map_or((rolled.affix.to_string(), String::new()), |line| {
                        let effects: Vec<_> = line.bonuses.iter().map(ToString::to_string).collect();
                        (line.source.clone(), effects.join(", "))
                    });
                    (Place::Affix(side, nth), format!("{side:?} · {group} · {band}"), Some(line))
                };
                let count = |side| {
                    let filled = gear.affixes.iter().filter(|rolled| rolled.side == side).count() as u8;
                    filled + u8::from(gear.quality.is_rolled() && filled < sheet.choices.affixes_a_side)
                };
                let side = |side| (0..count(side)).map(move |nth| (side, nth));
                side(Side::Prefix).chain(side(Side::Suffix)).map(|(side, nth)| seat(side, nth)).collect()
            }
            Lane::Traits => {
                let seat = |(column, choices): (&Column, &Vec<Choice>)| {
                    (
                        Place::Trait(*column),
                        column.name_on(gear.kind).to_owned(),
                        chosen(choices, gear.traits.get(column).map(|id| id.as_str())),
                    )
                };
                sheet.choices.traits.iter().map(seat).collect()
            }
            Lane::ShivSpec => {
                vec![(
                    Place::ShivSpec,
                    "Shiv Spec".to_owned(),
                    chosen(&sheet.choices.shiv_specs, gear.shiv_spec.as_deref()),
                )]
            }
        }
    }

    fn work(&self, gear: &Gear, pick: Option<&String>, bands: [u8; 3]) -> Option<Work> {
        Some(match self.place? {
            Place::Affix(side, nth) if self.lane == Lane::Reroll => {
                Work::Reroll { affix: affix_at(gear, side, nth)?, bands }
            }
            Place::Affix(side, nth) => {
                Work::Change { affix: affix_at(gear, side, nth), side, group: pick?.clone(), bands }
            }
            Place::Trait(column) => Work::Trait { column, id: pick?.clone() },
            Place::ShivSpec => Work::ShivSpec(pick?.clone()),
        })
    }

    fn picks(&self, gear: &Gear, sheet: &Sheet, bands: [u8; 3], drafter: &mut Drafter) -> Vec<Chip> {
        let shop = drafter.shop;
        let choices = match (self.lane, self.place) {
            (Lane::Change, Some(Place::Affix(side, _))) => {
                let choice = |id: &String| {
                    let group = shop.compendium.groups.get(id).filter(|group| group.side == side)?;
                    let sigil = shop.sigil(group);
                    let (stack, _) = sigil.iter().next()?;
                    let effect =
                        format!("{} · you have {}", shop.tables.name(stack), shop.stock.materials.count(stack));
                    Some(Choice { id: id.clone(), name: group.name.clone(), effect })
                };
                sheet.choices.groups.iter().filter_map(choice).collect()
            }
            (_, Some(Place::Trait(column))) => sheet.choices.traits.get(&column).cloned().unwrap_or_default(),
            (_, Some(Place::ShivSpec)) => sheet.choices.shiv_specs.clone(),
            _ => Vec::new(),
        };
        let chips = choices.into_iter().map(|Choice { id, name, effect }| {
            let is_barred = self.work(gear, Some(&id), bands).is_none_or(|work| drafter.allows(gear, &work).is_err());
            let (is_chosen, widget) = (self.pick.as_ref() == Some(&id), widget::of(PICK, &id));
            let intent = Intent::Rewrite(Self { pick: Some(id), ..self.clone() });
            drafter.chip(widget, name, is_chosen, intent).note(effect).dim(is_barred)
        });
        let mut chips: Vec<_> = chips.collect();
        chips.sort_by_key(|chip| chip.is_dim);
        chips
    }
}
