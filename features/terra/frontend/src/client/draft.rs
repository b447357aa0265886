//! A character, or a new look for one, that has yet to be confirmed.

use crate::{
    content::Names,
    dossier::Identity,
    link::Roster,
    name,
    widget::{self, *},
};
use campaign_contracts::{Appearance, Features, Guise, Order, Sex, Stylebook, Styling};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Color,
        ui::{Action, UiAction},
    },
};
use terra_contracts::Weight;

pub const SEXES: [Sex; 2] = [Sex::Male, Sex::Female];
pub const WEIGHTS: [Option<Weight>; 4] = [None, Some(Weight::Light), Some(Weight::Medium), Some(Weight::Heavy)];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Section {
    Identity,
    Face,
    Hair,
    Body,
}

/// A choice from one of the stylebook's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Face,
    Hair,
    Brows,
    Beard,
    FaceTattoo,
    BodyTattoo,
}

impl Pick {
    const ALL: [Self; 6] = [Self::Face, Self::Hair, Self::Brows, Self::Beard, Self::FaceTattoo, Self::BodyTattoo];

    pub fn options(self, book: &Stylebook, sex: Sex) -> Vec<&Styling> {
        let lists = [&book.faces, &book.hair, &book.brows, &book.facial_hair, &book.face_tattoos, &book.body_tattoos];
        lists[self as usize].iter().filter(|styling| styling.sex.is_none_or(|only| only == sex)).collect()
    }

    pub fn of(self, appearance: &mut Appearance) -> &mut String {
        match self {
            Self::Face => &mut appearance.face,
            Self::Hair => &mut appearance.hair,
            Self::Brows => &mut appearance.brows,
            Self::Beard => &mut appearance.facial_hair,
            Self::FaceTattoo => &mut appearance.face_tattoo,
            Self::BodyTattoo => &mut appearance.body_tattoo,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tint {
    HairColor,
    SkinColor,
}

impl Tint {
    const ALL: [Self; 2] = [Self::HairColor, Self::SkinColor];

    pub fn options(self, book: &Stylebook) -> &[(String, Color)] {
        [&book.hair_colors, &book.skin_colors][self as usize]
    }

    pub fn of(self, appearance: &mut Appearance) -> &mut Color {
        if self == Self::HairColor { &mut appearance.hair_color } else { &mut appearance.skin_color }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dial {
    Jaw,
    Cheeks,
    Nose,
    Eyes,
}

impl Dial {
    pub const ALL: [Self; 4] = [Self::Jaw, Self::Cheeks, Self::Nose, Self::Eyes];

    pub fn of(self, features: &mut Features) -> &mut f32 {
        match self {
            Self::Jaw => &mut features.jaw,
            Self::Cheeks => &mut features.cheeks,
            Self::Nose => &mut features.nose,
            Self::Eyes => &mut features.eyes,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Draft {
    /// Its name is what is typed, or while nothing is, what is suggested.
    pub identity: Identity,
    #[serde(default)]
    pub typed: String,
    #[serde(default)]
    pub suggested: String,
    /// Whether it is of a character that exists, whose name, sex and Order are fixed.
    pub is_restyle: bool,
    pub section: Section,
    /// For the preview alone.
    pub plates: Option<Weight>,
}

fn stylebook(ctx: &mut Ctx) -> Stylebook {
    ctx.claimants().pop().map(|(_, book)| book).unwrap_or_default()
}

impl Draft {
    /// One that can be confirmed as it is, since typing with a pad is slow.
    pub fn fresh(ctx: &mut Ctx) -> Self {
        let (blank, plates) = (Self::restyle(Identity::default()), Some(Weight::Medium));
        let mut draft = Self { is_restyle: false, section: Section::Identity, plates, ..blank };
        draft.suggest(ctx);
        draft.tailor(ctx);
        draft.shuffle_tints(ctx);
        draft
    }

    pub fn restyle(identity: Identity) -> Self {
        let (typed, suggested) = Default::default();
        Self { identity, typed, suggested, is_restyle: true, section: Section::Face, plates: None }
    }

    pub fn sections(&self) -> &'static [Section] {
        &[Section::Identity, Section::Face, Section::Hair, Section::Body][usize::from(self.is_restyle)..]
    }

    pub fn is_close_up(&self) -> bool {
        matches!(self.section, Section::Face | Section::Hair)
    }

    pub fn guise(&self) -> Guise {
        let appearance = Box::new(self.identity.appearance.clone());
        Guise::Person { sex: self.identity.sex, appearance, plates: self.plates, helmet: false }
    }

    fn suggest(&mut self, ctx: &mut Ctx) {
        let roster = Roster::among(&ctx.rows());
        let is_free = |name: &&String| **name != self.identity.name && name::vet(name, roster.names()).is_ok();
        let free: Vec<_> = ctx.content::<Names>().0.iter().filter(is_free).collect();
        if let Some(name) = ctx.rng().pick(&free) {
            self.suggested.clone_from(name);
        }
        self.rename("");
    }

    fn rename(&mut self, typed: &str) {
        self.typed = typed.to_owned();
        self.identity.name.clone_from(if typed.is_empty() { &self.suggested } else { &self.typed });
    }

    /// Replaces each choice that is not made for this sex. The first hair is none, so that one starts at the second.
    fn tailor(&mut self, ctx: &mut Ctx) {
        let book = stylebook(ctx);
        for pick in Pick::ALL {
            let (options, id) = (pick.options(&book, self.identity.sex), pick.of(&mut self.identity.appearance));
            let start = options.get(usize::from(pick == Pick::Hair)).or(options.first());
            if let Some(start) = start.filter(|_| !options.iter().any(|option| option.id == *id)) {
                id.clone_from(&start.id);
            }
        }
    }

    fn shuffle_tints(&mut self, ctx: &mut Ctx) {
        let book = stylebook(ctx);
        for tint in Tint::ALL {
            if let Some((_, color)) = ctx.rng().pick(tint.options(&book)) {
                *tint.of(&mut self.identity.appearance) = *color;
            }
        }
    }

    fn shuffle(&mut self, ctx: &mut Ctx) {
        let (book, appearance) = (stylebook(ctx), &mut self.identity.appearance);
        for pick in Pick::ALL {
            if let Some(styling) = ctx.rng().pick(&pick.options(&book, self.identity.sex)) {
                pick.of(appearance).clone_from(&styling.id);
            }
        }
        for dial in Dial::ALL {
            *dial.of(&mut appearance.features) = ctx.rng().range(-7.0, 7.0).round() / 10.0;
        }
        self.shuffle_tints(ctx);
    }

    pub fn work(&mut self, UiAction { id, kind }: &UiAction, ctx: &mut Ctx) {
        match (id.as_str(), kind) {
            (NAME, Action::Edit(name)) => self.rename(name),
            (SUGGEST, Action::Click) => self.suggest(ctx),
            (SHUFFLE, Action::Click) => self.shuffle(ctx),
            (SEX, Action::Select(index)) if !self.is_restyle => {
                self.identity.sex = SEXES[*index as usize % SEXES.len()];
                self.tailor(ctx);
            }
            (PLATES, Action::Select(index)) => self.plates = WEIGHTS[*index as usize % WEIGHTS.len()],
            (SECTION, Action::Select(index)) => self.section = self.sections()[*index as usize % self.sections().len()],
            (_, Action::Select(index)) => self.choose(id, *index as usize, &stylebook(ctx)),
            (_, Action::Slide(value)) => {
                if let Some(dial) = widget::member(id, LOOK, Dial::ALL).filter(|_| value.is_finite()) {
                    *dial.of(&mut self.identity.appearance.features) = value.clamp(-1.0, 1.0);
                }
            }
            (_, Action::Click) => {
                self.identity.order = widget::member(id, ORDER, Order::ALL).unwrap_or(self.identity.order);
            }
            _ => {}
        }
    }

    fn choose(&mut self, id: &str, index: usize, book: &Stylebook) {
        let Identity { sex, appearance, .. } = &mut self.identity;
        if let Some(pick) = widget::member(id, LOOK, Pick::ALL)
            && let Some(styling) = pick.options(book, *sex).get(index)
        {
            pick.of(appearance).clone_from(&styling.id);
        } else if let Some(tint) = widget::member(id, LOOK, Tint::ALL)
            && let Some((_, color)) = tint.options(book).get(index)
        {
            *tint.of(appearance) = *color;
        }
    }
}
