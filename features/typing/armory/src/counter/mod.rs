//! Where the player is in the Armory, and what each widget does.

mod deals;
mod picker;

pub use picker::{Move, Picker};

use crate::{
    browse::{Browser, ORDERS, SHOWINGS},
    catalogue::{Catalogue, Spot, Vendor},
    forecast::Forecast,
    locker::{Locker, MOUNTS},
    sheet::Build,
    shops, vault,
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Date, TimeZone, Tone,
        ui::{Action, UiAction},
    },
};
use starfall_contracts::gear::{Mount, Survival};
use typing_contracts::{
    clearing,
    hub::{OpenPage, Page, Pages},
    reward::{Grant, Granted},
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Loadout,
    Vendors,
    Cosmetics,
    Gambits,
}

pub const TAB_NAMES: [(Tab, &str); 4] =
    [(Tab::Loadout, "Loadout"), (Tab::Vendors, "Vendors"), (Tab::Cosmetics, "Cosmetics"), (Tab::Gambits, "Gambits")];

/// How the last thing that the player tried came out.
#[derive(Serialize, Deserialize)]
pub struct Notice {
    pub text: String,
    pub is_refusal: bool,
    pub tick: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Counter {
    pub tab: Tab,
    pub picker: Option<Picker>,
    vendor: Option<String>,
    /// An index into [`kinds`](crate::browse::kinds).
    pub kind: usize,
    pub shop: Browser,
    pub spot: Spot,
    pub wardrobe: Browser,
    pub notice: Option<Notice>,
    /// Why the save cannot be read, if it cannot.
    pub trouble: Option<String>,
    /// Whether the player has been told that salvage is waiting. A long debt is many grants at once.
    has_warned: bool,
    pub is_offering_cheat: bool,
    pub forecast: Forecast,
    /// The last day that the shelf was checked on.
    day: Option<u32>,
}

fn option<T: Copy>(options: &[(T, &str)], index: u32) -> T {
    options[(index as usize).min(options.len() - 1)].0
}

fn numbered<T: Copy>(id: &str, prefix: &str, all: &[T]) -> Option<T> {
    all.get(id.strip_prefix(prefix)?.parse::<usize>().ok()?).copied()
}

impl Counter {
    pub fn bank(&mut self, grant: &Grant, ctx: &mut Ctx) -> Result<Granted, String> {
        // What the new pilot is owed may come before the news of the clearing does.
        self.start_afresh(ctx);
        let banked = vault::grant(grant, ctx).map_err(|why| why.to_string());
        let had_warned = std::mem::replace(&mut self.has_warned, banked.is_err());
        if let (Err(why), false) = (&banked, had_warned) {
            ctx.send(
                Toast::new(format!("{why} Your salvage is held for you until it can be banked.")).tone(Tone::Error),
            );
        }
        banked
    }

    pub fn open(&mut self, ctx: &mut Ctx) {
        ctx.claim(&Pages(vec![Page { id: PAGE.to_owned(), title: "Armory".to_owned(), order: 20 }]));
        self.trouble = vault::open(ctx).err().map(|why| why.to_string());
        self.ask(ctx);
    }

    pub fn start_afresh(&mut self, ctx: &mut Ctx) {
        if clearing::obey("The Armory", ctx, clearing::erase_all::<Locker>) {
            *self = Self::default();
            self.open(ctx);
            self.keep_time(ctx.get().as_ref(), ctx);
        }
    }

    pub fn keep_time(&mut self, date: Option<&Date>, ctx: &mut Ctx) {
        let today = date.map(|&date| ctx.get::<TimeZone>().unwrap_or_default().day(date));
        if let Some(day) = today.filter(|_| today != self.day) {
            let catalogue = ctx.content::<Catalogue>();
            self.day = today;
            // The page already says why a save cannot be read.
            _ = vault::change(ctx, |locker| {
                shops::restock(locker, catalogue, day);
                Ok(())
            });
        }
    }

    pub fn vendor<'a>(&self, catalogue: &'a Catalogue) -> Option<(&'a str, &'a Vendor)> {
        let shops = catalogue.shops();
        shops.iter().find(|(id, _)| Some(*id) == self.vendor.as_deref()).or(shops.first()).copied()
    }

    pub fn turn_page(&mut self, ctx: &mut Ctx) {
        (self.picker, self.notice) = (None, None);
        self.ask(ctx);
    }

    pub fn pick(&mut self, mount: Mount, item: Option<String>, ctx: &mut Ctx) {
        let locker = ctx.get::<Locker>().unwrap_or_default();
        self.picker = Some(Picker::new(Build { catalogue: ctx.content(), locker: &locker }, mount, item));
        self.notice = None;
        self.ask(ctx);
    }

    /// Keeps the estimates that are on screen up to date.
    pub fn ask(&mut self, ctx: &mut Ctx) {
        let mut builds = Vec::new();
        if self.picker.is_some() || ctx.get::<OpenPage>().is_some_and(|page| page.0 == PAGE) {
            let (catalogue, locker) = (ctx.content::<Catalogue>(), ctx.get::<Locker>().unwrap_or_default());
            let trial = self.picker.as_ref().and_then(|picker| picker.trial(Build { catalogue, locker: &locker }));
            builds.extend([locker].iter().chain(&trial).map(|locker| Build { catalogue, locker }.hardpoints()));
        }
        self.forecast.want(builds, ctx);
    }

    pub fn hear_estimate(&mut self, answer: &Survival, ctx: &mut Ctx) {
        self.forecast.hear(answer);
        self.ask(ctx);
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let id = action.id.as_str();
        match &action.kind {
            Action::Focus => self.glance(id),
            _ if !id.starts_with(PAGE) => {}
            Action::Click => self.click(id, ctx),
            Action::Back if id == CHEAT_DIALOG => self.is_offering_cheat = false,
            Action::Back => match &mut self.picker {
                Some(picker) if picker.browser.is_glancing() => picker.browser.glance = None,
                _ => (self.picker, self.notice) = (None, None),
            },
            Action::Select(index) => self.select(id, *index),
            Action::Edit(text) => self.browser().search.clone_from(text),
            _ => {}
        }
        if id.starts_with(PAGE) {
            self.ask(ctx);
        }
    }

    /// The list that is in front.
    fn browser(&mut self) -> &mut Browser {
        match (&mut self.picker, self.tab) {
            (Some(picker), _) => &mut picker.browser,
            (None, Tab::Cosmetics) => &mut self.wardrobe,
            (None, _) => &mut self.shop,
        }
    }

    fn ware_in(id: &str) -> Option<String> {
        [ITEM, WARE, COSMETIC].into_iter().find_map(|prefix| id.strip_prefix(prefix)).map(str::to_owned)
    }

    fn glance(&mut self, id: &str) {
        self.browser().glance = Self::ware_in(id);
    }

    fn select(&mut self, id: &str, index: u32) {
        match id {
            TABS => (self.tab, self.notice) = (option(&TAB_NAMES, index), None),
            SHOP_KIND => self.kind = index as usize,
            SHOP_SHOWING | PICKER_SHOWING => self.browser().showing = option(&SHOWINGS, index),
            SHOP_ORDER | PICKER_ORDER => self.browser().order = option(&ORDERS, index),
            _ => {}
        }
    }

    fn click(&mut self, id: &str, ctx: &mut Ctx) {
        self.notice = None;
        if let Some(ware) = Self::ware_in(id) {
            let browser = self.browser();
            (browser.chosen, browser.glance) = (Some(ware), None);
        } else if let Some(mount) = numbered(id, MOUNT, &MOUNTS) {
            self.pick(mount, None, ctx);
        } else if let Some((mount, picker)) = numbered(id, PICKER_MOUNT, &MOUNTS).zip(self.picker.as_mut()) {
            picker.mount = mount;
        } else if let Some(spot) = numbered(id, SPOT, &Spot::ALL) {
            (self.spot, self.wardrobe) = (spot, Browser::default());
        } else if let Some(vendor) = id.strip_prefix(VENDOR) {
            (self.vendor, self.shop.chosen) = (Some(vendor.to_owned()), None);
        } else if let Some(gambit) = id.strip_prefix(GAMBIT) {
            self.stake(gambit, ctx);
        }
        match id {
            STAKE => self.tab = Tab::Gambits,
            BUY => self.buy(ctx),
            COMPARE => self.compare(ctx),
            WEAR => self.wear(ctx),
            FIT => self.fit(ctx),
            UPGRADE => self.upgrade(ctx),
            LISTEN => self.listen(ctx),
            CLOSE => self.picker = None,
            CHEAT | CHEAT_CANCEL => self.is_offering_cheat = id == CHEAT,
            CHEAT_CONFIRM => self.cheat(ctx),
            _ => {}
        }
    }
}
