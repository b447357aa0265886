//! Paints laid-out screens with egui, and maps where their widgets are.

use super::{
    Embedded,
    field::is_composer,
    layout::{Laid, is_key},
    look::{Look, TREE_HEADER},
    map::{Map, Modal, Role, Target},
    motion::Motions,
    plot,
    state::State,
    vacancy::Clutter,
};
use crate::{canvas::landmarks, fonts::ink};
use egui::{Color32, Galley, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, epaint::RectShape, pos2, vec2};
use keel_contracts::topics::{
    canvas::{self, Canvas},
    ui::{Node, Screen, Widget},
};
use std::sync::Arc;

/// Room around a scroll for the focus ring of what is at its edge.
const RING_ROOM: f32 = 4.0;

/// One walk over the screens.
pub struct Pass<'a> {
    pub ui: &'a mut egui::Ui,
    pub look: Look<'a>,
    pub state: &'a mut State,
    pub motions: &'a mut Motions,
    /// The control that the pointer is over.
    pub hovered: Option<String>,
    pub map: Map,
}

/// What a node inherits from those around it.
#[derive(Clone)]
pub struct Spot {
    pub painter: Painter,
    /// How far it has been scrolled, or dragged.
    pub shift: Vec2,
    pub screen: usize,
    pub scroll: Option<usize>,
    pub enabled: bool,
    /// The colour of labels on a filled button.
    pub ink: Option<Color32>,
    /// Whether this is the copy that follows the pointer in a drag.
    pub ghost: bool,
}

impl Pass<'_> {
    /// Modal screens leave `dock_height` of the window's foot to toasts.
    pub fn screens(&mut self, screens: &[Screen], window: Rect, dock_height: f32) {
        let top = screens.iter().enumerate().rfind(|(_, screen)| screen.modal);
        self.map.modal = top.map(|(screen, top)| Modal {
            screen,
            id: top.id.clone(),
            closable: top.closable,
            backdrop: top.backdrop,
        });
        self.map.capturing = screens[top.map_or(0, |top| top.0)..].iter().any(|screen| screen.capture);
        for (index, screen) in screens.iter().enumerate() {
            let mut painter = self.ui.painter().with_clip_rect(window);
            painter.set_opacity(if screen.modal { self.motions.entrance(&screen.id) } else { 1.0 });
            if screen.backdrop {
                self.map.clutter.iter_mut().for_each(|clutter| *clutter = Clutter::default());
                let veil = canvas::Shape::rect([0.0; 2], window.size().into()).color(self.look.theme.backdrop);
                embed(&painter, window, Canvas::new(window.size().into()).with([veil]));
            }
            let mut room = window;
            if screen.modal {
                self.map.hints.clear();
                room.max.y -= dock_height;
            }
            let spot = Spot {
                painter: painter.with_clip_rect(room),
                shift: Vec2::ZERO,
                screen: index,
                scroll: None,
                enabled: true,
                ink: None,
                ghost: false,
            };
            self.node(&Laid::screen(screen, room, self.look), &spot);
        }
    }

    fn node(&mut self, laid: &Laid, around: &Spot) {
        let (node, rect, mut spot) = (laid.node, laid.rect.translate(around.shift), around.clone());
        let carried = self.state.carried.as_ref().is_some_and(|carried| carried.id == node.id) && !spot.ghost;
        if spot.enabled && node.disabled || carried {
            spot.painter.multiply_opacity(0.4);
        }
        spot.enabled &= !node.disabled;

        let role = self.widget(laid, rect, &mut spot);
        let is_known =
            !matches!(role, Role::Still) || !node.id.is_empty() || !node.tooltip.is_empty() || node.autofocus;
        if node.widget == Widget::Row && node.children.iter().any(is_key) {
            let words = laid.children.iter().filter(|child| child.node.widget == Widget::Label);
            self.map
                .hints
                .extend(words.map(|word| word.rect.translate(spot.shift).intersect(spot.painter.clip_rect())));
        }
        let face = if matches!(role, Role::Tree(_)) { rect.with_max_y(rect.top() + TREE_HEADER) } else { rect };
        let index = (is_known && !spot.ghost).then(|| self.register(node, role, face, &spot));
        match (index, &node.widget) {
            (Some(index), Widget::Scroll) => self.scroll(laid, index, &spot),
            _ => laid.children.iter().for_each(|child| self.node(child, &spot)),
        }
        if let Some(index) = index {
            self.ring(node, index, &spot);
        }
        if carried && let (Some(grip), Some(pointer)) = (&self.state.grip, self.state.pointer) {
            let mut painter = self.look.ctx.layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::NULL));
            painter.set_opacity(0.85);
            self.node(
                laid,
                &Spot { painter, shift: around.shift + (pointer - grip.from), ghost: true, ..around.clone() },
            );
        }
    }

    fn register(&mut self, node: &Node, role: Role, rect: Rect, spot: &Spot) -> usize {
        self.map.targets.push(Target {
            id: node.id.clone(),
            role,
            rect,
            clip: spot.painter.clip_rect(),
            screen: spot.screen,
            scroll: spot.scroll,
            enabled: spot.enabled,
            autofocus: node.autofocus,
            composes: is_composer(node),
            tooltip: node.tooltip.clone(),
            drags: node.drags.clone(),
            accepts: node.accepts.clone(),
        });
        self.map.targets.len() - 1
    }

    fn widget(&mut self, laid: &Laid, rect: Rect, spot: &mut Spot) -> Role {
        let (node, theme) = (laid.node, self.look.theme);
        match &node.widget {
            Widget::Panel => return self.panel(node, rect, spot),
            Widget::Button => return self.button(laid, rect, spot),
            Widget::Toggle { on } => return self.toggle(node, *on, rect, spot),
            Widget::Tree { open } => return self.tree(node, *open, rect, spot),
            Widget::Choice { options, selected } => return self.choice(node, options, *selected, rect, spot),
            Widget::Tabs { titles, selected } => return self.tabs(node, titles, *selected, rect, spot),
            Widget::Slider { .. } => return self.slider(laid, rect, spot),
            Widget::Field { hint, entry, max_chars } => return self.field(node, hint, *entry, *max_chars, rect, spot),
            Widget::Scroll => return Role::Scroll { overflow: laid.overflow, bar: Rect::NOTHING, focusable: false },
            Widget::Label => self.label(laid, rect, spot),
            Widget::Rule => _ = spot.painter.rect_filled(rect, 0.0, ink(node.color.unwrap_or(theme.outline))),
            Widget::Progress { fraction } => {
                spot.painter.rect_filled(rect, rect.height() / 2.0, ink(theme.outline));
                let done = rect.with_max_x(rect.left() + rect.width() * fraction);
                spot.painter.rect_filled(done, rect.height() / 2.0, self.look.accent_of(node));
            }
            Widget::Plot(series) if spot.painter.clip_rect().intersects(rect) => {
                self.picture(rect, plot::picture(series, rect.size(), self.look), spot);
            }
            Widget::Canvas(canvas) if spot.painter.clip_rect().intersects(rect) => {
                self.map.texts.extend(crate::canvas::texts(&canvas.shapes).map(str::to_owned));
                self.picture(rect, canvas.clone(), spot);
            }
            _ => {}
        }
        Role::Still
    }

    fn picture(&mut self, rect: Rect, canvas: Canvas, spot: &Spot) {
        if let Some(clutter) = &mut self.map.clutter {
            let clip = spot.painter.clip_rect();
            clutter.pictures.push(rect.intersect(clip));
            landmarks(&canvas, rect).iter().for_each(|landmark| clutter.note(landmark, clip));
        }
        embed(&spot.painter, rect, canvas);
    }

    fn panel(&mut self, node: &Node, rect: Rect, spot: &Spot) -> Role {
        let theme = self.look.theme;
        let outline = ink(node.color.unwrap_or(theme.outline));
        self.map.clutter.iter_mut().for_each(|clutter| clutter.cards.push(rect.intersect(spot.painter.clip_rect())));
        if node.style == "inset" {
            let well = ink(theme.panel.mix(theme.backdrop, 0.5));
            spot.painter.rect(rect, theme.radius, well, (1.0, outline.gamma_multiply(0.7)), StrokeKind::Inside);
        } else {
            glow(&spot.painter, rect, 2.0 * theme.radius, 18.0, Color32::from_black_alpha(70));
            let (size, lit) =
                (rect.size().into(), theme.panel.mix(theme.control.fade(f32::from(theme.panel.0[3]) / 255.0), 0.4));
            let face = canvas::Shape::rect([0.0; 2], size).rounded(2.0 * theme.radius).vertical(lit, theme.panel);
            embed(&spot.painter, rect, Canvas::new(size).with([face]));
            spot.painter.rect_stroke(rect, 2.0 * theme.radius, (1.0, outline), StrokeKind::Inside);
        }
        Role::Panel
    }

    fn label(&mut self, laid: &Laid, rect: Rect, spot: &Spot) {
        let (node, theme) = (laid.node, self.look.theme);
        if is_key(node) {
            spot.painter.rect_filled(rect, 6.0, ink(theme.outline));
            let cap = rect.with_max_y(rect.bottom() - 2.0).shrink(1.0);
            spot.painter.rect_filled(cap, 5.0, ink(theme.control));
        }
        let own = self.look.style_of(node).color.unwrap_or(theme.text);
        self.own_text(laid, rect, node.color.map(ink).or(spot.ink).unwrap_or(ink(own)), spot);
    }

    /// Writes the text that layout wrapped.
    pub fn own_text(&mut self, laid: &Laid, rect: Rect, color: Color32, spot: &Spot) {
        if let Some(text) = &laid.text {
            let (inner, share) = (laid.inner(rect), text.job.halign.to_factor());
            let left = inner.left() + (inner.width() - text.size().x) * share;
            self.write(pos2(left, inner.center().y), text.clone(), color, &spot.painter);
        }
    }

    /// Writes text from the middle of its left edge.
    pub fn write(&mut self, left: Pos2, text: Arc<Galley>, color: Color32, painter: &Painter) {
        let corner = left - vec2(0.0, text.size().y / 2.0);
        let rect = Rect::from_min_size(corner, text.size());
        if painter.clip_rect().intersects(rect) {
            self.map.clutter.iter_mut().for_each(|clutter| clutter.text.push(rect.intersect(painter.clip_rect())));
            self.map.texts.push(text.text().to_owned());
            painter.galley(corner - text.rect.min.to_vec2(), text, color);
        }
    }

    fn scroll(&mut self, laid: &Laid, index: usize, around: &Spot) {
        let (id, rect, overflow) = (&laid.node.id, self.map.targets[index].rect, laid.overflow);
        let mut spot = Spot { scroll: Some(index), ..around.clone() };
        let scrolled = self.state.scrolls.entry(id.clone()).or_default();
        scrolled.goal = scrolled.goal.min(overflow);
        scrolled.offset = self.motions.approach(scrolled.offset, scrolled.goal).min(overflow);
        let offset = scrolled.offset;
        if overflow < 0.5 {
            return laid.children.iter().for_each(|child| self.node(child, &spot));
        }
        spot.shift.y -= offset;
        if !laid.is_page() {
            spot.painter.shrink_clip_rect(rect.expand2(vec2(4.0 * RING_ROOM, RING_ROOM)));
        }
        laid.children.iter().for_each(|child| self.node(child, &spot));

        let right = rect.right() + if laid.is_page() { 12.0 } else { 0.0 };
        let rail = Rect::from_x_y_ranges(right - 5.0..=right, rect.y_range());
        let length = (rect.height() * rect.height() / (rect.height() + overflow)).max(24.0).min(rect.height());
        let thumb =
            Rect::from_min_size(rail.min + vec2(0.0, (rect.height() - length) * offset / overflow), vec2(5.0, length));
        around.painter.rect_filled(rail, 2.5, ink(self.look.theme.outline.fade(0.5)));
        around.painter.rect_filled(thumb, 2.5, ink(self.look.theme.muted));
        let focusable = !self.map.targets[index + 1..].iter().any(Target::is_control);
        let target = &mut self.map.targets[index];
        target.role = Role::Scroll { overflow, bar: rail.expand2(vec2(5.0, 0.0)), focusable };
        target.rect.max.x = right;
    }

    /// Marks the focus, and each place where what is carried could be dropped.
    fn ring(&mut self, node: &Node, index: usize, spot: &Spot) {
        let (target, theme) = (&self.map.targets[index], self.look.theme);
        let fits = self.state.carried.as_ref().is_some_and(|carried| carried.fits(target));
        if fits {
            let over = self.state.pointing && self.state.pointer.is_some_and(|at| target.rect.contains(at));
            let fill = ink(theme.success.fade(if over { 0.25 } else { 0.06 }));
            spot.painter.rect(target.rect, theme.radius, fill, (1.5, ink(theme.success)), StrokeKind::Inside);
        }
        if self.state.is_focused(&node.id) {
            let filled = node.widget == Widget::Button && node.style == "primary";
            let (accent, rect) = (self.look.accent_of(node), target.rect.expand(if filled { 3.5 } else { 1.0 }));
            let radius = theme.radius + if filled { 3.5 } else { 1.0 };
            glow(&spot.painter, rect, radius, 10.0, accent.gamma_multiply(0.22));
            spot.painter.rect_stroke(
                rect,
                radius,
                (2.0, if filled { ink(theme.text) } else { accent }),
                StrokeKind::Inside,
            );
        }
        self.flinch(&node.id, target.rect, &spot.painter);
    }
}

/// A soft band just outside a rounded rectangle.
pub fn glow(painter: &Painter, rect: Rect, radius: f32, width: f32, color: Color32) {
    const BANDS: usize = 5;
    for band in 0..BANDS {
        let (step, fade) = (width / BANDS as f32, 1.0 - band as f32 / BANDS as f32);
        let (out, stroke) = (step * band as f32, (step, color.gamma_multiply(fade * fade)));
        painter.add(
            RectShape::stroke(rect.expand(out), radius + out, stroke, StrokeKind::Outside).with_round_to_pixels(false),
        );
    }
}

/// Has the renderer draw a canvas here, among egui's own shapes.
fn embed(painter: &Painter, rect: Rect, canvas: Canvas) {
    let callback = Arc::new(Embedded { canvas, opacity: painter.opacity() });
    painter.add(Shape::Callback(egui::PaintCallback { rect, callback }));
}
