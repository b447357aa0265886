//! One piece, while it is being edited. Nothing is worn until OK.

mod picking;

use crate::{
    draft::Draft,
    grades,
    recipe::{LONGEST_NAME, MOST_ARMOR, Outfit, Recipe},
    sets::tidy,
};
use gear_contracts::{Appraise, Choice, Column, Compendium, Denial, Gear, Layer, Quality, Sheet, Side, Slot, Tier};
use keel_contracts::{prelude::*, topics::ui::Action};
use terra_contracts::{Stat, firehand::Kit};

pub const TIERS: [Tier; 3] = [Tier::Normal, Tier::Exceptional, Tier::Elite];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Page {
    Stats,
    Affixes,
    Sockets,
    Gunfeel,
}

/// Something that is picked from a list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Kit,
    Package,
    Word(usize),
    Affix(Side, usize),
    Trait(Column),
    Origin(usize),
    Spec(usize),
    ShivSpec,
    Well(usize),
    Chord,
    Artifact,
}

impl Field {
    /// The end of its widget's id.
    pub fn key(self) -> String {
        format!("{self:?}").to_lowercase().replace(", ", "-").replace('(', "-").replace(')', "")
    }
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub heading: String,
    pub id: String,
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Editor {
    pub slot: Slot,
    pub page: Page,
    pub recipe: Recipe,
    /// These two follow from the recipe.
    pub gear: Gear,
    pub sheet: Sheet,
    pub gunfeel: Option<Draft>,
    /// The list that is open.
    pub picking: Option<(Field, Vec<Offer>)>,
    /// The one whose list was last opened, which gets the focus back.
    pub last_field: Option<Field>,
}

fn appraised(recipe: &Recipe, slot: Slot, ctx: &mut Ctx) -> Result<(Gear, Sheet), Denial> {
    let gear = recipe.make(slot, ctx)?;
    let sheet = ctx.call(Appraise(gear.clone()))?;
    Ok((gear, sheet))
}

fn group_of<'a>(affix: &str, book: &'a Compendium) -> Option<&'a String> {
    book.groups.iter().find(|(_, group)| group.affixes.iter().any(|(id, _)| id == affix)).map(|(id, _)| id)
}

impl Editor {
    pub fn open(slot: Slot, worn: &Gear, ctx: &mut Ctx) -> Result<Self, Denial> {
        let (recipe, gunfeel) = (Recipe::of(worn), slot.seat().and_then(|seat| Draft::open(seat, ctx)));
        let (gear, sheet) = appraised(&recipe, slot, ctx)?;
        Ok(Self { slot, page: Page::Stats, recipe, gear, sheet, gunfeel, picking: None, last_field: None })
    }

    pub fn pages(&self) -> &'static [Page] {
        &[Page::Stats, Page::Affixes, Page::Sockets, Page::Gunfeel][..3 + usize::from(self.gunfeel.is_some())]
    }

    /// Those that its quality unlocks.
    pub fn fields(&self) -> Vec<Field> {
        let (mut fields, choices) = (vec![Field::Kit, Field::Package, Field::Chord], &self.sheet.choices);
        if self.gear.package.is_none() {
            let open = |side| grades::open_rows(self.gear.quality, side, &self.gear.affixes);
            let rows = |side| (0..open(side)).map(move |row| Field::Affix(side, row));
            fields.extend(rows(Side::Prefix).chain(rows(Side::Suffix)));
            fields.extend(choices.traits.keys().copied().map(Field::Trait));
            fields.extend((0..self.gear.origins.len()).map(Field::Origin));
            fields.extend([0, 1].map(Field::Word).into_iter().filter(|_| self.gear.quality == Quality::Rare));
        }
        fields.extend((0..self.gear.field_specs.len()).map(Field::Spec));
        fields.extend((!choices.shiv_specs.is_empty()).then_some(Field::ShivSpec));
        fields.extend((0..self.gear.wells.len()).map(Field::Well));
        fields.extend(self.sheet.has_artifact_socket.then_some(Field::Artifact));
        fields
    }

    /// For an Origin or a Spec: the id that is in it, and all that its lane has.
    pub fn lane(&self, field: Field) -> (Option<&String>, &[Choice]) {
        let (gear, choices) = (&self.gear, &self.sheet.choices);
        match field {
            Field::Origin(index) => (gear.origins.get(index), &choices.origins),
            Field::Spec(index) => (gear.field_specs.get(index).and_then(Option::as_ref), &choices.field_specs),
            Field::ShivSpec => (gear.shiv_spec.as_ref(), &choices.shiv_specs),
            _ => (None, &[]),
        }
    }

    pub fn takes_unique_name(&self) -> bool {
        self.gear.quality.is_authored() && self.gear.package.is_none()
    }

    /// What a piece of armor gives before its affixes.
    pub fn armor(&self) -> Option<f32> {
        let bonuses = self.sheet.lines.iter().filter(|it| it.layer == Layer::Intrinsic).flat_map(|it| &it.bonuses);
        let armor = bonuses.filter(|it| it.stat == Stat::Armor).fold(0.0, |sum, it| sum + it.amount);
        (Slot::Helm..=Slot::Boots).contains(&self.slot).then_some(armor)
    }

    /// Where a side's row is among all the affixes, if it is filled.
    pub fn affix_at(&self, side: Side, row: usize) -> Option<usize> {
        self.gear.affixes.iter().enumerate().filter(|(_, it)| it.side == side).nth(row).map(|(index, _)| index)
    }

    pub fn words(&self) -> [&str; 2] {
        self.gear.name.split_once(' ').unwrap_or((&self.gear.name, "")).into()
    }

    pub fn request(self) -> Outfit {
        let overrides = self.gunfeel.map(|draft| draft.kit.overrides).unwrap_or_default();
        Outfit::Wear { slot: self.slot, recipe: Box::new(self.recipe), overrides }
    }

    /// A change that cannot be made leaves it as it was, and answers what to tell the player.
    pub fn edit(&mut self, widget: &str, key: &str, action: &Action, ctx: &mut Ctx) -> Result<(), String> {
        if let (Page::Gunfeel, Some(draft)) = (self.page, &mut self.gunfeel) {
            draft.edit(widget, key, action, ctx)?;
        }
        self.change(widget, key, action, ctx).map_err(|why| format!("{why}."))
    }

    fn change(&mut self, widget: &str, key: &str, action: &Action, ctx: &mut Ctx) -> Result<(), Denial> {
        let mut recipe = self.recipe.clone();
        match (widget, action) {
            ("pages", Action::Select(index)) => {
                (self.page, self.picking) = (*self.pages().get(*index as usize).ok_or(Denial::Unknown)?, None);
            }
            ("pick", Action::Click) => {
                let field = self.fields().into_iter().find(|field| field.key() == key).ok_or(Denial::Unknown)?;
                (self.picking, self.last_field) = (Some((field, self.offers(field, ctx)?)), Some(field));
            }
            ("unpick", Action::Click) => self.picking = None,
            ("option", Action::Click) => {
                let picking = self.picking.take().filter(|(_, offers)| offers.iter().any(|offer| offer.id == key));
                recipe = self.picked(picking.ok_or(Denial::Unknown)?.0, key, ctx)?;
            }
            ("quality", Action::Click) => {
                if let Some(quality) = Quality::ALL.into_iter().find(|it| format!("{it:?}") == key)
                    && quality != recipe.quality
                {
                    recipe = self.regraded(&recipe.base, quality, ctx)?;
                }
            }
            ("tier", Action::Select(index)) => recipe.tier = *TIERS.get(*index as usize).ok_or(Denial::Unknown)?,
            ("armor", Action::Slide(armor)) if self.armor().is_some() => {
                recipe.armor = Some((armor.round() as u16).min(MOST_ARMOR));
            }
            ("unique-name", Action::Edit(text)) if self.takes_unique_name() => {
                recipe.name = text.chars().take(LONGEST_NAME).collect();
            }
            ("band", Action::Slide(roll)) if roll.is_finite() => {
                let affix = key.parse().ok().and_then(|index: usize| recipe.affixes.get_mut(index));
                affix.ok_or(Denial::Unknown)?.1 = tidy(*roll).clamp(0.0, 1.0);
            }
            ("wells", Action::Slide(count)) => {
                recipe.wells.resize((count.round() as usize).min(Gear::MAX_WELLS), String::new());
            }
            _ => {}
        }
        if recipe != self.recipe {
            (self.gear, self.sheet) = appraised(&recipe, self.slot, ctx)?;
            if recipe.base != self.recipe.base {
                let kit = Kit { gun: recipe.base.clone(), ..Kit::default() };
                let name = ctx.get::<Compendium>().and_then(|mut book| book.bases.remove(&recipe.base));
                self.gunfeel = self.slot.seat().zip(name).and_then(|(seat, base)| Draft::of(seat, base.name, kit, ctx));
            }
            self.recipe = recipe;
        }
        Ok(())
    }

    /// The piece as another base or quality, with as much of what it has as that allows.
    fn regraded(&self, base: &str, quality: Quality, ctx: &mut Ctx) -> Result<Recipe, Denial> {
        let (old, book) = (&self.recipe, ctx.get::<Compendium>().ok_or(Denial::Unavailable)?);
        let mut new = Recipe { quality, tier: old.tier, wells: old.wells.clone(), ..Recipe::plain(base) };
        new.armor = old.armor.filter(|_| base == old.base);
        if quality != old.quality {
            new.wells.resize(grades::wells(quality), String::new());
        }
        let (made, Sheet { choices, has_artifact_socket, .. }) = appraised(&new, self.slot, ctx)?;
        let fits = |affix: &str| group_of(affix, &book).is_some_and(|group| choices.groups.contains(group));
        new.affixes = grades::clamped(quality, self.gear.affixes.iter().filter(|it| fits(&it.affix)));
        let is_offered = |(column, id): &(Column, String)| {
            choices.traits.get(column).is_some_and(|all| all.iter().any(|choice| choice.id == *id))
        };
        new.traits = self.gear.traits.iter().map(|(column, id)| (*column, id.to_string())).filter(is_offered).collect();
        let has = |all: &[Choice], id: &String| all.iter().any(|choice| choice.id == *id);
        let kept = self.gear.origins.iter().filter(|id| has(&choices.origins, id));
        let fresh = made.origins.iter().filter(|id| !self.gear.origins.contains(id));
        new.origins = kept.chain(fresh).take(made.origins.len()).cloned().collect();
        let specs = self.gear.field_specs.iter().flatten().filter(|id| has(&choices.field_specs, id));
        new.field_specs = specs.take(made.field_specs.len()).cloned().collect();
        if has_artifact_socket {
            new.artifact.clone_from(&old.artifact);
        }
        if quality.is_authored() && old.quality.is_authored() {
            new.name.clone_from(&old.name);
        }
        Ok(new)
    }
}
