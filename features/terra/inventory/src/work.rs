//! What crafting may do to an item. A denial may leave the item half changed, so work on a copy.

use crate::{
    bags,
    book::{Book, rule},
    content::{Fit, Lineage, fits},
    gates, roll, vet,
};
use gear_contracts::{Belongings, Denial, Gear, GearId, Quality, Rolled, Tally, Work};
use keel_contracts::Rng;

/// Does work on an item that is held. A Chord takes its Phonons from the bag, and an Artifact comes from there.
pub fn rework(
    book: &Book,
    held: &mut Belongings,
    id: GearId,
    tally: &mut Tally,
    work: &Work,
    rng: &mut Rng,
) -> Result<(), Denial> {
    bags::edit(book, held, id, |gear| apply(book, gear, tally, work, rng))?;
    if let Work::Artifact(artifact) = work {
        return bags::seat_artifact(book, held, id, *artifact);
    }
    let Work::Chord(chord) = work else { return Ok(()) };
    let phonons = &book.tables.chords.get(chord).ok_or(Denial::Unknown)?.phonons;
    for (well, base) in phonons.iter().enumerate() {
        let Some(chip) = held.carried.iter().find(|item| item.gear.base == *base).map(|item| item.gear.id) else {
            let count = |phonons: &[String]| phonons.iter().filter(|it| *it == base).count() as u64;
            let of = book.models.get(base).map_or(base, |model| &model.base.name).clone();
            return Err(Denial::Short { of, has: count(&phonons[..well]), needs: count(phonons) });
        };
        bags::socket(book, held, id, chip, well as u8)?;
    }
    Ok(())
}

/// All that concerns the item alone.
pub fn apply(book: &Book, gear: &mut Gear, tally: &mut Tally, work: &Work, rng: &mut Rng) -> Result<(), Denial> {
    let (tables, model, fit) = (book.tables, book.model(gear)?, Fit::of(gear.kind));
    rule(!gear.kind.slots().is_empty(), "Chips cannot be worked on")?;
    match work {
        Work::Reroll { affix, bands } => {
            let old = gear.affixes.get_mut(usize::from(*affix)).ok_or(no_affix())?;
            let lineage = book.group_of(old).and_then(|group| tables.lineage(group)).ok_or(Denial::Inert)?;
            *old = etch(&lineage, gear.level, *bands, rng)?;
        }
        Work::Change { affix, side, group, bands } => {
            rule(gear.quality.is_rolled() && fit.is_some(), "Only Augmented and Rare items change affixes")?;
            let lineage = book.lineage(model, group)?;
            rule(lineage.side == *side, "That group is of the other side")?;
            let is_new = gear.affixes.iter().all(|rolled| book.group_of(rolled) != Some(group));
            rule(is_new, "An item has one affix of a group at most")?;
            let new = etch(lineage, gear.level, *bands, rng)?;
            match affix {
                Some(index) => {
                    let old = gear.affixes.get_mut(usize::from(*index)).ok_or(no_affix())?;
                    rule(old.side == *side, "That group is of the other side")?;
                    *old = new;
                }
                None => gear.affixes.push(new),
            }
            vet::affixes(book, model, gear, vet::Maker::Game)?;
        }
        Work::Trait { column, id } => {
            tables.traits.get(id).ok_or(Denial::Unknown)?;
            vet::trait_in(book, gear, *column, id)?;
            let is_new = gear.traits.get(column).is_none_or(|held| held != id) && !gear.spare_traits.contains(id);
            rule(is_new, "It has that Trait already")?;
            if gear.quality >= Quality::Unique {
                gear.spare_traits.push(id.clone());
            } else {
                gear.traits.insert(*column, id.into());
            }
        }
        Work::ShivSpec(id) => {
            vet::shiv_spec(book, gear, id)?;
            tables.shiv_specs.get(id).ok_or(Denial::Unknown)?;
            rule(gear.shiv_spec.replace(id.clone()).as_ref() != Some(id), "It has that Shiv Spec already")?;
        }
        Work::Install { socket, fitting } => {
            rule(gates::has_parts(fit, gear.quality), "Only Augmented and Rare weapons take parts")?;
            vet::fitting(model, socket, &fitting.into())?;
            let old = gear.parts.insert(socket.into(), fitting.into());
            rule(old != Some(fitting.into()), "That part is installed already")?;
        }
        Work::Bore => {
            rule(!gates::is_chord_base(gear.quality), "A Chord base keeps the wells that it has")?;
            gear.wells.push(None);
            vet::sockets(book, gear)?;
        }
        Work::Unsocket => {
            rule(gear.wells.iter().any(Option::is_some), "Its wells are empty")?;
            gear.wells.fill(None);
        }
        Work::Chord(id) => {
            let chord = tables.chords.get(id).ok_or(Denial::Unknown)?;
            rule(gates::is_chord_base(gear.quality), "A Chord takes a Common or Uncommon base")?;
            rule(fits(gear.kind, &chord.on), "That Chord is for another kind of item")?;
            let is_blank = gear.wells.len() == chord.phonons.len() && gear.wells.iter().all(Option::is_none);
            rule(is_blank, &format!("That Chord takes exactly {} wells, all empty", chord.phonons.len()))?;
        }
        Work::Masterwork => {
            let gate = tables.rules.familiarity.masterwork_rank;
            rule(book.finish(gear.kind).is_some(), "It cannot be made a Masterwork")?;
            rule(gear.masterwork == 0, "It is a Masterwork already")?;
            rule(book.rank(tally.familiarity_xp).0 >= gate, &format!("Needs Familiarity rank {gate}"))?;
            gear.masterwork = 1;
        }
        Work::Repair => rule(std::mem::take(&mut tally.wear) > 0.0, "It needs no repair")?,
        Work::Artifact(None) => rule(gear.artifact.is_some(), "It holds no Artifact")?,
        Work::Artifact(Some(_)) => rule(book.has_artifact_socket(gear), "It has no Artifact socket")?,
    }
    Ok(())
}

fn no_affix() -> Denial {
    Denial::Rule("It has no affix there".to_owned())
}

/// Rolls an affix, in a third of its range that `bands` weighs.
fn etch(lineage: &Lineage, level: u8, bands: [u8; 3], rng: &mut Rng) -> Result<Rolled, Denial> {
    let [low, middle, high] = bands.map(u32::from);
    rule(low + middle + high > 0, "Some band must have a chance")?;
    let draw = rng.below(low + middle + high);
    let band = u8::from(draw >= low) + u8::from(draw >= low + middle);
    let rolled = roll::affix(lineage, level, rng);
    Ok(Rolled { roll: (f32::from(band) + rolled.roll) / 3.0, ..rolled })
}
