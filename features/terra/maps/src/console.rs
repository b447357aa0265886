//! Opening and closing the maps, and doing what the player asks of them.

use crate::{
    content::{Cues, Style},
    controls::{Command, Controls, OPEN},
    drawer::{self, Filter, Row, Subject},
    intel::Intel,
    layout::{Framing, Layout},
    relief::Relief,
    sheet::{Page, Sheet},
};
use campaign_contracts::*;
use keel_contracts::{
    glam::{Vec2, Vec3Swizzles},
    prelude::*,
    topics::{
        display::Display,
        input::{Button, Control, MouseButton, Pointer},
        sound::Sound,
        ui::{Action, UiAction},
    },
};
use realm_contracts::slots::OpenLastMatch;
use stock_contracts::{ActionEvent, Bindings, Contexts, Menu};
use terra_contracts::{Cutaway, Me};

pub const SCREEN: &str = "maps";
pub const CLOSE: &str = "maps.close";
pub const FILTER: &str = "maps.filter";
/// View Local Map, among a sector's details.
pub const VIEW_LOCAL: &str = "maps.local";
const DRAG: Control = Control::Mouse(MouseButton::Left);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Console {
    /// The area that the player is in.
    here: Option<AreaInfo>,
    /// There is one while a map is open.
    pub sheet: Option<Sheet>,
    pub controls: Controls,
    pointer: Pointer,
    /// Whether a held control could pan or zoom no further in the last tick. That is sounded once.
    #[serde(skip)]
    is_at_limit: bool,
    /// These two are gathered again after a swap.
    #[serde(skip)]
    pub intel: Intel,
    #[serde(skip)]
    pub relief: Relief,
}

impl Console {
    pub fn load(&mut self, ctx: &mut Ctx) {
        ctx.claim(ctx.content::<Contexts>());
        if let (Some(sheet), Some(here)) = (&self.sheet, &self.here) {
            self.intel = Intel::new(&here.id, ctx);
            self.relief = survey(&sheet.area, ctx).unwrap_or_default();
            ctx.claim(&Overlay);
            ctx.claim(&Menu);
        }
    }

    pub fn enter(&mut self, area: Option<&Area>, ctx: &mut Ctx) {
        let here = area.map(|area| area.info.clone());
        if here != self.here {
            self.here = here;
            self.close(ctx);
        }
    }

    pub fn action(&mut self, event: &ActionEvent, ctx: &mut Ctx) {
        let Some(here) = self.here.as_ref().filter(|_| event.triggered(OPEN) && is_in_play(ctx)) else { return };
        let (area, is_on_earth) = (here.id.clone(), here.kind.is_on_earth());
        self.intel = Intel::new(&area, ctx);
        self.controls.let_go();
        self.sheet = Some(Sheet { is_online: self.intel.posting.is_some(), ..Sheet::default() });
        self.descend(area, ctx);
        if !is_on_earth {
            self.ascend();
        }
        ctx.claim(&Overlay);
        ctx.claim(&Menu);
        play(ctx, |cues| &cues.open);
    }

    pub fn close(&mut self, ctx: &mut Ctx) {
        if self.sheet.take().is_some() {
            (self.intel, self.relief) = Default::default();
            ctx.release::<Overlay>();
            ctx.release::<Menu>();
            play(ctx, |cues| &cues.close);
        }
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        let Some(sheet) = &mut self.sheet else { return };
        if !is_in_play(ctx) {
            return self.close(ctx);
        }
        self.intel.refresh(ctx);
        let (style, bindings) = (ctx.content::<Style>(), ctx.get::<Bindings>().unwrap_or_default());
        let (pan, zoom) = (self.controls.pan(&bindings), self.controls.zoom(&bindings));
        let sight = |sheet: &Sheet| (sheet.framing.center, sheet.framing.span_m, sheet.facing);
        let before = sight(sheet);
        sheet.pan(pan * style.pan_speed * TICK_SECONDS, &self.relief);
        sheet.zoom(libm::powf(style.zoom.0, zoom * TICK_SECONDS), sheet.framing.center, style);
        let is_at_limit = (pan != Vec2::ZERO || zoom != 0.0) && sight(sheet) == before;
        if !std::mem::replace(&mut self.is_at_limit, is_at_limit) && is_at_limit {
            play(ctx, |cues| &cues.refuse);
        }
        let is_still = self.controls.is_down(DRAG) || ctx.reduced_motion();
        if sheet.page == Page::World && !is_still {
            sheet.face(sheet.facing - Vec2::X * style.spin_degrees_per_second * TICK_SECONDS);
        }
    }

    pub fn button(&mut self, button: &Button, ctx: &mut Ctx) {
        let Some(sheet) = &self.sheet else { return };
        self.controls.press(button);
        if button.down && button.control == DRAG {
            let layout = self.layout(ctx);
            let point = Vec2::from(self.pointer.at) / layout.pixels_per_point;
            if let Some(subject) = sheet.pick(point, layout, &self.intel, &self.relief) {
                self.choose_marker(subject, ctx);
            }
        } else if let Some(command) = ctx.get().filter(|_| button.down).and_then(|to| Command::of(button.control, &to))
        {
            self.obey(command, ctx);
        }
    }

    pub fn point(&mut self, pointer: &Pointer, ctx: &mut Ctx) {
        let before = std::mem::replace(&mut self.pointer, *pointer);
        if self.sheet.is_none() {
            return;
        }
        let (layout, notches) = (self.layout(ctx), pointer.wheel[1]);
        let point = Vec2::from(pointer.at) / layout.pixels_per_point;
        if notches != 0.0 && layout.is_over_drawer(point) {
            return self.obey(Command::Entry(-notches.signum() as isize), ctx);
        }
        let (Some(sheet), style) = (&mut self.sheet, ctx.content::<Style>()) else { return };
        if self.controls.is_down(DRAG) {
            sheet.pan((Vec2::from(before.at) / layout.pixels_per_point - point) / layout.size.y, &self.relief);
        }
        sheet.zoom(libm::powf(style.zoom.1, notches), sheet.framing.to_ground(point, layout), style);
    }

    pub fn operate(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let Some(sheet) = &self.sheet else { return };
        match (action.id.as_str(), &action.kind) {
            (SCREEN, Action::Back) | (CLOSE, Action::Click) => self.close(ctx),
            (FILTER, Action::Select(index)) => {
                self.obey(Command::Filter(*index as isize - sheet.filter_index() as isize), ctx);
            }
            (VIEW_LOCAL, Action::Click) => self.obey(Command::Swap, ctx),
            (id, Action::Click) => match Command::named(id) {
                Some(command) => self.obey(command, ctx),
                None => self.rows().iter().filter(|row| row.subject.id() == id).for_each(|row| self.select(row, ctx)),
            },
            _ => {}
        }
    }

    fn layout(&self, ctx: &mut Ctx) -> Layout {
        Layout::new(self.pointer.window, ctx.get::<Display>().unwrap_or_default().ui_scale)
    }

    pub fn rows(&self) -> Vec<Row> {
        self.sheet.as_ref().map(|sheet| drawer::rows(sheet, &self.intel, &self.relief)).unwrap_or_default()
    }

    fn obey(&mut self, command: Command, ctx: &mut Ctx) {
        let rows = self.rows();
        let Some(sheet) = &mut self.sheet else { return };
        let (cursor, filters) = (sheet.cursor(&rows), sheet.filters());
        let stepped = |from: usize, by: isize, count: usize| (from as isize + by).rem_euclid(count as isize) as usize;
        match command {
            Command::Swap if sheet.page == Page::Local => {
                self.ascend();
                play(ctx, |cues| &cues.ascend);
            }
            Command::Swap => {
                let area = match rows.get(cursor).map(|row| &row.subject) {
                    Some(Subject::Area(area)) if self.has_local_map(area) => area,
                    _ => &self.intel.here,
                };
                self.descend(area.clone(), ctx);
                play(ctx, |cues| &cues.descend);
            }
            Command::Entry(_) if rows.is_empty() => play(ctx, |cues| &cues.refuse),
            Command::Entry(by) => self.select(&rows[stepped(cursor, by, rows.len())], ctx),
            Command::Filter(by) => {
                sheet.filter = filters[stepped(sheet.filter_index(), by, filters.len())];
                play(ctx, |cues| &cues.select);
            }
            Command::SetPrimary | Command::Clear if self.intel.is_match() => play(ctx, |cues| &cues.refuse),
            Command::SetPrimary => match rows.get(cursor).and_then(|row| row.primary.clone()) {
                Some(primary) => {
                    ctx.send(SetPrimary(Some(primary)));
                    play(ctx, |cues| &cues.primary);
                }
                None => play(ctx, |cues| &cues.refuse),
            },
            Command::Clear if self.intel.journal.primary.is_none() => play(ctx, |cues| &cues.refuse),
            Command::Clear => {
                ctx.send(SetPrimary(None));
                play(ctx, |cues| &cues.clear);
            }
            Command::LastMatch => ctx.send(OpenLastMatch),
            Command::Center => {
                sheet.framing.center = home(&sheet.area, &self.intel, &self.relief);
                sheet.face_area(&self.intel.here, &self.intel);
                play(ctx, |cues| &cues.select);
            }
        }
    }

    /// A dungeon is generated on entry, so it has no map from outside.
    pub fn has_local_map(&self, area: &str) -> bool {
        let is_fixed = |place: &Destination| place.info.kind != AreaKind::Dungeon;
        area == self.intel.here || self.intel.atlas.0.get(area).is_some_and(is_fixed)
    }

    fn select(&mut self, row: &Row, ctx: &mut Ctx) {
        let Some(sheet) = &mut self.sheet else { return };
        sheet.selected = Some(row.subject.clone());
        sheet.reveal(row, &self.intel, &self.relief);
        play(ctx, |cues| &cues.select);
    }

    /// The map stays where it is under the pointer, and the filter gives way if it would hide the entry.
    fn choose_marker(&mut self, subject: Subject, ctx: &mut Ctx) {
        let is_listed = self.rows().iter().any(|row| row.subject == subject);
        let Some(sheet) = &mut self.sheet else { return };
        (sheet.filter, sheet.selected) = (if is_listed { sheet.filter } else { Filter::All }, Some(subject));
        play(ctx, |cues| &cues.select);
    }

    fn ascend(&mut self) {
        let Some(sheet) = &mut self.sheet else { return };
        (sheet.page, sheet.filter) = (Page::World, Filter::All);
        sheet.selected = Some(Subject::Area(self.intel.here.clone()));
        // From orbit, the globe shows the first sector.
        let sectors = self.intel.atlas.0.values().filter(|place| place.info.kind == AreaKind::Sector);
        let first = sectors.min_by_key(|place| place.info.recommended_level).map(|place| &place.info.id);
        first.into_iter().chain([&self.intel.here]).for_each(|area| sheet.face_area(area, &self.intel));
    }

    fn descend(&mut self, area: String, ctx: &mut Ctx) {
        let Some(sheet) = &mut self.sheet else { return };
        self.relief = survey(&area, ctx).unwrap_or_default();
        let (closest_m, usual_m, furthest_m) = ctx.content::<Style>().span_m;
        let across_m = (self.relief.bounds.1 - self.relief.bounds.0).max_element();
        // Another area is shown whole.
        let span_m = (1.35 * across_m).clamp(closest_m, if area == self.intel.here { usual_m } else { furthest_m });
        sheet.framing = Framing { center: home(&area, &self.intel, &self.relief), span_m };
        (sheet.page, sheet.filter, sheet.area) = (Page::Local, Filter::All, area);
        sheet.selected = self.intel.journal.primary.clone().map(|primary| match primary {
            Primary::Mission(id) => Subject::Mission(id),
            Primary::Site(whither) => match self.intel.agenda.at(&whither) {
                Some(task) => Subject::Task(task.id.clone()),
                None => Subject::Site(whither),
            },
        });
    }
}

/// The player, or the middle of an area that they are not in.
fn home(area: &str, intel: &Intel, relief: &Relief) -> Vec2 {
    if area == intel.here { intel.pose.position.xz() } else { relief.bounds.0.midpoint(relief.bounds.1) }
}

fn is_in_play(ctx: &mut Ctx) -> bool {
    ctx.get::<Transit>().is_none()
        && ctx.claimants::<Cutaway>().is_empty()
        && ctx.get::<Me>().is_some_and(|me| me.pose.is_alive())
}

fn survey(area: &str, ctx: &mut Ctx) -> Option<Relief> {
    ctx.call(Survey(area.to_owned())).ok().flatten().map(Relief::of)
}

fn play(ctx: &mut Ctx, cue: impl FnOnce(&Cues) -> &Sound) {
    ctx.send(cue(ctx.content()).clone());
}
