//! What each field offers, and the recipe that a pick makes.

use super::{Editor, Field, Offer, group_of};
use crate::{grades, locker, recipe::Recipe};
use gear_contracts::{Allows, Compendium, Denial, Gear, Kind, Work};
use keel_contracts::prelude::*;

/// The id of the option that empties a field.
const NONE: &str = "none";

impl Editor {
    pub(super) fn offers(&self, field: Field, ctx: &mut Ctx) -> Result<Vec<Offer>, Denial> {
        let book = ctx.get::<Compendium>().ok_or(Denial::Unavailable)?;
        let offer = |heading: &str, id: &str, name: &str| Offer {
            heading: heading.to_owned(),
            id: id.to_owned(),
            name: name.to_owned(),
        };
        let bases = |heading: &str, kind: Kind| -> Vec<Offer> {
            let bases = book.bases.iter().filter(|(_, base)| base.kind == kind).map(|(id, base)| (id, &base.name));
            let is_chip = |base: &String| kind == Kind::Jewel && book.bases.get(base).is_some_and(|it| it.kind == kind);
            let packages = book.packages.iter().filter(|(_, it)| is_chip(&it.base)).map(|(id, it)| (id, &it.name));
            bases.chain(packages).map(|(id, name)| offer(heading, id, name)).collect()
        };
        let fits = |base: &str| book.bases.get(base).is_some_and(|base| base.kind.slots().contains(&self.slot));
        let mut offers = Vec::new();
        if !matches!(field, Field::Kit | Field::Word(_) | Field::Origin(_) | Field::Chord) {
            offers.push(offer("", NONE, "None"));
        }
        match field {
            Field::Kit => {
                let items = locker::offered(ctx.claimants());
                let mut all: Vec<_> = book.bases.iter().filter(|(id, _)| fits(id)).collect();
                all.sort_by_key(|(_, base)| base.kind);
                offers.extend(all.into_iter().map(|(id, base)| {
                    let group = items.iter().find(|item| item.id == *id).map_or("", |item| &item.group);
                    let heading = if base.kind == Kind::Gun { format!("Ranged · {group}") } else { group.to_owned() };
                    offer(&heading, id, &base.name)
                }));
            }
            Field::Package => {
                let all = book.packages.iter().filter(|(_, it)| fits(&it.base));
                offers.extend(all.map(|(id, it)| offer(&format!("{:?}", it.quality), id, &it.name)));
            }
            Field::Word(index) => {
                let words: std::collections::BTreeSet<_> =
                    [&book.first_words, &self.sheet.choices.second_words][index].iter().collect();
                offers.extend(words.into_iter().map(|word| offer("", word, word)));
            }
            Field::Affix(side, row) => {
                let own = self.affix_at(side, row);
                let others = self.gear.affixes.iter().enumerate().filter(|(index, _)| Some(*index) != own);
                let taken: Vec<_> = others.filter_map(|(_, it)| group_of(&it.affix, &book)).collect();
                let open = self.sheet.choices.groups.iter().filter(|id| !taken.contains(id));
                for group in open.filter_map(|id| book.groups.get(id)).filter(|group| group.side == side) {
                    offers.extend(group.affixes.iter().map(|(id, name)| offer(&group.name, id, name)));
                }
            }
            Field::Trait(column) => {
                let all = self.sheet.choices.traits.get(&column).into_iter().flatten();
                offers.extend(all.map(|it| offer("", &it.id, &it.name)));
            }
            Field::Origin(_) | Field::Spec(_) | Field::ShivSpec => {
                let (own, all) = self.lane(field);
                let held: Vec<_> = match field {
                    Field::Origin(_) => self.gear.origins.iter().collect(),
                    Field::Spec(_) => self.gear.field_specs.iter().flatten().collect(),
                    _ => Vec::new(),
                };
                let free = all.iter().filter(|it| own == Some(&it.id) || !held.contains(&&it.id));
                offers.extend(free.map(|it| offer("", &it.id, &it.name)));
            }
            Field::Well(_) => {
                let kinds = [("Phonons", Kind::Phonon), ("Gems", Kind::Gem), ("Jewels", Kind::Jewel)];
                offers.extend(kinds.into_iter().flat_map(|(heading, kind)| bases(heading, kind)));
            }
            Field::Artifact => offers.extend(bases("", Kind::Artifact)),
            Field::Chord => {
                let mut why = Denial::Unknown;
                for (id, (name, phonons)) in &book.chords {
                    let blank = Gear { wells: vec![None; phonons.len()], ..self.gear.clone() };
                    match ctx.call(Allows(blank, Work::Chord(id.clone())))? {
                        Ok(()) => offers.push(offer("", id, name)),
                        Err(denial) => why = denial,
                    }
                }
                offers.first().ok_or(why)?;
            }
        }
        Ok(offers)
    }

    pub(super) fn picked(&self, field: Field, key: &str, ctx: &mut Ctx) -> Result<Recipe, Denial> {
        let (mut recipe, book) = (self.recipe.clone(), ctx.get::<Compendium>().ok_or(Denial::Unavailable)?);
        let id = Some(key.to_owned()).filter(|id| id != NONE);
        match field {
            Field::Kit => recipe = self.regraded(key, recipe.quality, ctx)?,
            Field::Package => match book.packages.get(key) {
                Some(it) => {
                    let (package, wells) = (key.to_owned(), vec![String::new(); grades::wells(it.quality)]);
                    recipe = Recipe { package, wells, quality: it.quality, ..Recipe::plain(&it.base) };
                }
                None => recipe = self.regraded(&recipe.base, recipe.quality, ctx)?,
            },
            Field::Word(index) => {
                let mut words = self.words();
                words[index] = key;
                recipe.name = words.join(" ");
            }
            Field::Affix(side, row) => match (self.affix_at(side, row), id) {
                (Some(index), Some(id)) => recipe.affixes[index].0 = id,
                (Some(index), None) => _ = recipe.affixes.remove(index),
                (None, id) => recipe.affixes.extend(id.map(|id| (id, 0.5))),
            },
            Field::Trait(column) => {
                recipe.traits.retain(|(other, _)| *other != column);
                recipe.traits.extend(id.map(|id| (column, id)));
            }
            Field::Origin(index) => {
                recipe.origins.clone_from(&self.gear.origins);
                key.clone_into(&mut recipe.origins[index]);
            }
            Field::Spec(index) => {
                recipe.field_specs.resize(self.gear.field_specs.len(), String::new());
                recipe.field_specs[index] = id.unwrap_or_default();
            }
            Field::ShivSpec => recipe.shiv_spec = id.unwrap_or_default(),
            Field::Well(index) => recipe.wells[index] = id.unwrap_or_default(),
            Field::Chord => recipe.wells.clone_from(&book.chords.get(key).ok_or(Denial::Unknown)?.1),
            Field::Artifact => recipe.artifact = id.unwrap_or_default(),
        }
        Ok(recipe)
    }
}
