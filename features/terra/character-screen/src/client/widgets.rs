//! What clicks, drags and typing do.

use super::{Client, play};
use crate::{
    page::{Carried, Dialog, Since},
    placing,
    seen::Location,
    widget::{BAGS, Command, DIALOG, OPEN, RENAME, SCREEN, SEARCH, Spot, TABS},
};
use gear_contracts::{Bag, Browsing, Denial, Gear, GearId, Tab, Wish, Work};
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};

const DOUBLE_CLICK_TICKS: u64 = 24;
const ALL_TABS: [Tab; 5] = [Tab::Inventory, Tab::Combat, Tab::Tentacles, Tab::Ordnance, Tab::Channels];

impl Client {
    pub fn work(&mut self, action: &UiAction, ctx: &mut Ctx) {
        if action.clicked(OPEN) {
            return self.open(Browsing::default(), ctx);
        }
        let Some(page) = &mut self.page else { return };
        let spot = Spot::named(&action.id);
        if !matches!(action.kind, Action::Focus | Action::Toggle(false)) {
            page.refusal = None;
        }
        match (action.id.as_str(), &action.kind, spot) {
            (_, Action::Focus, spot) => (page.focus, page.returns_to) = (spot, page.browsing.inspected),
            (SCREEN | DIALOG, Action::Back, _) => self.obey(Command::Back, None, ctx),
            (TABS, Action::Select(index), _) => {
                let tab = ALL_TABS[*index as usize % ALL_TABS.len()];
                page.browsing = Browsing { tab, bag: page.browsing.bag, maximised: false, inspected: None };
            }
            (BAGS, Action::Select(index), _) => {
                (page.browsing.bag, page.selected) = (Bag::ALL[*index as usize % Bag::ALL.len()], None);
            }
            (SEARCH, Action::Edit(text), _) => {
                page.search.text.clone_from(text);
                self.browse(None, ctx);
            }
            (RENAME, Action::Edit(name), _) => {
                page.naming = Some(name.clone());
                if !name.trim().is_empty() {
                    self.label_tab(|tab| name.trim().clone_into(&mut tab.name), ctx);
                }
            }
            (_, Action::Toggle(is_lifted), Some(spot)) => self.lift(&spot, *is_lifted, ctx),
            (_, Action::Drop(from), Some(spot)) => self.drop_on(&spot, from, ctx),
            (_, Action::Click, Some(spot)) => self.click(spot, ctx),
            (_, Action::AltClick, Some(spot)) => {
                let command = if page.at_locker { Command::Use } else { Command::Inspect };
                if let Some(id) = self.seen.at(&spot, page).map(|gear| gear.id) {
                    self.obey(command, Some(id), ctx);
                }
            }
            (id, Action::Click, None) => {
                let Some(command) = Command::ALL.iter().find(|command| command.id() == id) else { return };
                self.obey(*command, None, ctx);
            }
            _ => return,
        }
        self.publish(ctx);
    }

    /// An item, the way round that it lies.
    fn take_up(&self, id: GearId) -> Option<Carried> {
        let (_, location) = self.seen.locate(id)?;
        Some(Carried { id, turned: matches!(location, Location::Stowed(_, cell) if cell.turned) })
    }

    fn item_at(&self, spot: &Spot) -> Option<GearId> {
        Some(self.seen.at(spot, self.page.as_ref()?)?.id)
    }

    fn lift(&mut self, spot: &Spot, is_lifted: bool, ctx: &mut Ctx) {
        let carried = self.item_at(spot).filter(|_| is_lifted).and_then(|id| self.take_up(id));
        let Some(page) = &mut self.page else { return };
        page.carried = carried;
        if carried.is_some() {
            play(ctx, |cues| &cues.lift);
        }
    }

    fn drop_on(&mut self, spot: &Spot, from: &str, ctx: &mut Ctx) {
        let (Some(page), Some(id)) = (&self.page, Spot::named(from).and_then(|from| self.item_at(&from))) else {
            return;
        };
        let carried = page.carried.filter(|carried| carried.id == id).or_else(|| self.take_up(id));
        carried.into_iter().for_each(|carried| self.put_down(spot, carried, ctx));
    }

    fn put_down(&mut self, spot: &Spot, carried: Carried, ctx: &mut Ctx) {
        if *spot == Spot::Artifact {
            self.hire(Work::Artifact(Some(carried.id)), ctx);
        } else if let Some(wish) = self.page.as_ref().and_then(|page| placing::drop_on(spot, carried, page, &self.seen))
        {
            self.ask(wish, ctx);
        }
    }

    fn click(&mut self, spot: Spot, ctx: &mut Ctx) {
        let (held, tick) = (self.item_at(&spot), ctx.tick());
        let (Some(page), seen) = (&mut self.page, &self.seen) else { return };
        let wish = match (spot, page.browsing.inspected) {
            (Spot::Tile(_) | Spot::Slot(_), _) => {
                let before = std::mem::replace(&mut page.selected, held.map(|what| Since { tick, what }));
                if before.is_some_and(|it| Some(it.what) == held && tick - it.tick <= DOUBLE_CLICK_TICKS) {
                    page.selected.iter_mut().for_each(|selected| selected.tick = 0);
                    self.obey(Command::Use, held, ctx);
                }
                return;
            }
            (Spot::Set(id), _) => {
                let is_active = seen.belongings.iter().flat_map(|it| &it.sets).any(|set| set.id == id && set.active);
                Wish::ActivateSet(id, !is_active)
            }
            (Spot::LockerTab(tab), _) => return self.browse(Some(tab), ctx),
            (Spot::Found(id), _) => {
                let mut found = seen.locker.iter().flat_map(|it| &it.found).flat_map(|(_, found)| found);
                page.selected = Some(Since { tick: 0, what: id });
                return self.browse(found.find(|found| found.id == id).map(|found| found.tab), ctx);
            }
            (Spot::Picker(kind), _) => return page.picker = kind,
            (Spot::Artifact, _) if held.is_some() => return self.hire(Work::Artifact(None), ctx),
            (Spot::Well(_), _) if held.is_some() => {
                let why = "It stays there until the item is unsocketed or dismantled";
                return self.refuse(&Denial::Rule(why.to_owned()), ctx);
            }
            (spot @ (Spot::Well(_) | Spot::Artifact), Some(item)) => {
                let is_chip = |gear: &&Gear| gear.id != item && gear.kind.slots().is_empty();
                return match page.selected().and_then(|id| seen.gear(id)).filter(is_chip).map(|chip| chip.id) {
                    Some(id) => self.put_down(&spot, Carried { id, turned: false }, ctx),
                    None => self.refuse(&Denial::Rule("Choose a chip on the left first".to_owned()), ctx),
                };
            }
            (Spot::SpareTrait(id), Some(item)) => {
                let mut columns = seen.sheets.get(&item).into_iter().flat_map(|sheet| &sheet.choices.traits);
                let Some((&column, _)) = columns.find(|(_, rows)| rows.iter().any(|row| row.id == id)) else { return };
                Wish::SwapTrait { item, column, id }
            }
            (Spot::FieldSpec(slot), _) => return page.dialog = Some(Dialog::FieldSpec(slot)),
            (Spot::Spec(id), Some(item)) => {
                let Some(Dialog::FieldSpec(slot)) = page.dialog.take() else { return };
                Wish::FieldSpec { item, slot, spec: Some(id).filter(|id| !id.is_empty()) }
            }
            _ => return,
        };
        self.ask(wish, ctx);
    }
}
