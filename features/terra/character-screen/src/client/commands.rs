//! What the buttons and their keys do.

use super::Client;
use crate::{
    page::Dialog,
    placing,
    seen::Location,
    widget::{Command, Pane},
};
use gear_contracts::{Bag, Denial, GearId, LockerTab, Quality, Slot, SortBy, Tab, Wish};
use keel_contracts::prelude::*;

/// How many symbols a locker tab can have, and how many accents.
const TAB_LOOKS: u8 = 8;

fn next_order(order: SortBy) -> SortBy {
    [SortBy::Kind, SortBy::Level, SortBy::Name, SortBy::Quality][order as usize]
}

/// Steps through each of `all`, and then none.
fn next_filter<T: Copy + PartialEq>(now: Option<T>, all: &[T]) -> Option<T> {
    all.get(all.iter().position(|it| Some(*it) == now).map_or(0, |index| index + 1)).copied()
}

impl Client {
    /// `item` is the one that the command is for, if not the selected one.
    pub(super) fn obey(&mut self, command: Command, item: Option<GearId>, ctx: &mut Ctx) {
        let Some(page) = &mut self.page else { return };
        let (browsing, search) = (&mut page.browsing, &mut page.search);
        let has_bag = browsing.inspected.is_none() && browsing.tab == Tab::Inventory && !browsing.shows_forge();
        let has_tabs = browsing.inspected.is_none() && !page.at_locker;
        match command {
            Command::Close => return self.close(ctx),
            Command::Back => return self.go_back(ctx),
            Command::Maximise => browsing.maximised ^= has_tabs,
            Command::Minimise => browsing.maximised = false,
            Command::Forge => (browsing.bag, browsing.maximised) = (Bag::Gear, true),
            Command::Sort if has_bag => {
                let wish = Wish::Sort(browsing.bag, page.order);
                page.order = next_order(page.order);
                self.ask(wish, ctx);
            }
            Command::Sort => {}
            Command::Keys => page.dialog = Some(Dialog::Keys),
            Command::Confirm => {
                if let Some(Dialog::Discard(id)) = page.dialog.take() {
                    self.ask(Wish::Discard(id), ctx);
                }
            }
            Command::Symbol => self.label_tab(|tab| tab.symbol = tab.symbol.wrapping_add(1) % TAB_LOOKS, ctx),
            Command::Accent => self.label_tab(|tab| tab.accent = tab.accent.wrapping_add(1) % TAB_LOOKS, ctx),
            Command::SearchQuality => search.quality = next_filter(search.quality, &Quality::ALL),
            Command::SearchSlot => {
                let alike = [Slot::W2, Slot::W3, Slot::W4, Slot::Ring2];
                let slots: Vec<_> = Slot::FIFTEEN.into_iter().filter(|slot| !alike.contains(slot)).collect();
                search.slot = next_filter(search.slot, &slots);
            }
            Command::SearchScope => search.all_tabs = !search.all_tabs,
            Command::SearchOrder => search.sort = next_order(search.sort),
            Command::Rotate if page.carried.is_some() => page.carried.iter_mut().for_each(|it| it.turned = !it.turned),
            Command::Use
            | Command::Deposit
            | Command::Withdraw
            | Command::Inspect
            | Command::Rotate
            | Command::Discard => {
                let is_free = page.carried.is_none() && browsing.inspected.is_none();
                if let Some(id) = item.or(page.selected().filter(|_| has_bag)).filter(|_| is_free) {
                    self.handle(command, id, ctx);
                }
            }
        }
        if matches!(command, Command::SearchQuality | Command::SearchSlot | Command::SearchScope | Command::SearchOrder)
        {
            self.browse(None, ctx);
        }
    }

    fn handle(&mut self, command: Command, id: GearId, ctx: &mut Ctx) {
        let (Some(page), Some((_, location))) = (&mut self.page, self.seen.locate(id)) else { return };
        let wish = match command {
            Command::Inspect | Command::Discard if matches!(location, Location::Stowed(Pane::Locker, _)) => {
                return self.refuse(&Denial::Rule("Withdraw it first".to_owned()), ctx);
            }
            Command::Inspect => {
                return (page.browsing.inspected, page.returns_to, page.focus) = (Some(id), Some(id), None);
            }
            Command::Discard => return page.dialog = Some(Dialog::Discard(id)),
            Command::Rotate => placing::rotation(id, &self.seen).ok_or("Only a long item in a grid can be turned"),
            _ => placing::usual(id, &self.seen).map(|(_, wish)| wish).ok_or("Inspect an item to put this in it"),
        };
        match wish {
            Ok(wish) => self.ask(wish, ctx),
            Err(why) => self.refuse(&Denial::Rule(why.to_owned()), ctx),
        }
    }

    /// Closes the innermost thing that is open.
    fn go_back(&mut self, ctx: &mut Ctx) {
        let Some(page) = self.page.as_mut().filter(|_| !self.pane.has_child) else { return };
        if page.dialog.take().is_none()
            && page.browsing.inspected.take().is_none()
            && !std::mem::take(&mut page.browsing.maximised)
        {
            self.close(ctx);
        }
    }

    /// Shows a tab of the locker, or the same one, under the search.
    pub(super) fn browse(&mut self, tab: Option<u16>, ctx: &mut Ctx) {
        let (Some(page), Some(locker)) = (&mut self.page, &self.seen.locker) else { return };
        page.naming.take_if(|_| tab.is_some());
        let wish = Wish::Browse { tab: tab.unwrap_or(locker.tab), search: page.query() };
        self.ask(wish, ctx);
    }

    pub(super) fn label_tab(&mut self, change: impl FnOnce(&mut LockerTab), ctx: &mut Ctx) {
        let Some(locker) = &self.seen.locker else { return };
        let Some(mut label) = locker.tabs.get(usize::from(locker.tab)).cloned() else { return };
        change(&mut label);
        self.ask(Wish::LabelTab(locker.tab, label), ctx);
    }
}
