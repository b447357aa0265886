//! From the ids of what is worn to the colours and shapes that other features draw.

use crate::{
    client::Client,
    content::{Catalogue, Recipe},
    link::Worn,
};
use gear_contracts::Browsing;
use keel_contracts::{
    glam::{Quat, Vec3},
    prelude::*,
    topics::canvas::Color,
};
use market_contracts::{finery::*, looks::Kind};
use std::{collections::BTreeMap, f32::consts::FRAC_PI_2};
use terra_contracts::{Assembly, Exhibits, ItemKind, Loadout, Placement};

/// From the plinth to the grip of the gun that is shown over it.
const GUN_GRIP: Vec3 = Vec3::new(-0.15, 0.5, 0.0);

/// All that one body's looks come to.
#[derive(Default)]
pub struct Finery {
    raiment: Raiment,
    pub nameplate: Nameplate,
    trappings: Trappings,
    livery: Option<Livery>,
    chip: Option<Color>,
}

impl Finery {
    pub fn of<'a>(looks: impl IntoIterator<Item = &'a String>, catalogue: &Catalogue) -> Self {
        let mut finery = Self::default();
        let Self { raiment, nameplate, trappings, livery, chip } = &mut finery;
        for id in looks {
            let Some((color, recipe)) = catalogue.recipe(id) else { continue };
            match recipe {
                Recipe::Material(finish) => raiment.finish = Some(finish.material(color)),
                Recipe::ArmorFx(aura) => {
                    raiment.sheen = Some(aura.sheen.material(color));
                    raiment.ornaments.push(aura.ornament());
                }
                Recipe::BodyProp(prop) => raiment.ornaments.extend(prop.ornaments(color)),
                Recipe::Decal(emblem) => raiment.ornaments.push(emblem.ornament(color)),
                Recipe::Title => nameplate.title = Some((catalogue.looks.0[id].name.clone(), color)),
                Recipe::Nameplate(lines) => nameplate.surround = Some(Surround { color, flourishes: lines.clone() }),
                Recipe::Club(club) => nameplate.club = Some(club.tag.clone()),
                Recipe::Prestige { .. } => nameplate.prestige = catalogue.prestige(id),
                Recipe::Wrap(finish) => trappings.wrap = Some(finish.material(color)),
                Recipe::WeaponDecal(emblem) => trappings.decal = Some(emblem.inlay(color)),
                Recipe::Livery(finish) => *livery = Some(Livery { hull: finish.material(color), color }),
                Recipe::VisionChip => *chip = Some(color),
                Recipe::Emote(_) => {}
            }
        }
        finery
    }
}

pub fn publish(client: &Client, crowd: &BTreeMap<Entity, Worn>, ctx: &mut Ctx) {
    let (mut raiments, mut nameplates, mut wraps) = (Raiments::default(), Nameplates::default(), Wraps::default());
    let (me, mut livery, mut chip) = (client.me.map(|(body, _)| body), None, None);
    for (&body, worn) in crowd.iter().filter(|(_, worn)| !worn.0.is_empty()) {
        let finery = Finery::of(worn.0.values(), ctx.content());
        raiments.0.insert(body, finery.raiment);
        nameplates.0.insert(body, finery.nameplate);
        wraps.held.extend((finery.trappings != Trappings::default()).then_some((body, finery.trappings)));
        if me == Some(body) {
            (livery, chip) = (finery.livery, finery.chip.map(ChipTint));
        }
    }
    let is_for_weapons = matches!(client.kind(), Kind::Wrap | Kind::WeaponDecal);
    let exhibit = me.zip(client.mirror).filter(|_| is_for_weapons).and_then(|(body, plinth)| {
        let gun = ctx.row::<Loadout>(body)?.items.into_values().find(|item| item.kind == ItemKind::Gun)?;
        let side_on = Placement::new(plinth + GUN_GRIP, Quat::from_rotation_y(-FRAC_PI_2));
        Some(Exhibits(vec![(Assembly { weapon: gun.id, ..Assembly::default() }, side_on)]))
    });
    // At other times the exhibits are loot on the ground.
    if exhibit.is_some() || ctx.get::<Browsing>().is_some() {
        wraps.exhibited = me.and_then(|body| wraps.held.get(&body)).cloned();
    }
    ctx.set(&match client.kind() {
        Kind::Livery => Stand::Ship,
        _ if exhibit.is_some() => Stand::Gun,
        _ => Stand::Figure,
    });
    ctx.claim_or_release(exhibit);
    ctx.set(&raiments);
    ctx.set(&nameplates);
    ctx.set(&wraps);
    ctx.set_or_unset(livery);
    ctx.set_or_unset(chip);
}
