//! Paints the widgets that the player works.

use super::{
    draw::{Pass, Spot},
    layout::Laid,
    look::*,
    map::{Role, Scale},
};
use crate::fonts::ink;
use egui::{Color32, Painter, Pos2, Rect, StrokeKind, Vec2, pos2, vec2};
use keel_contracts::topics::ui::{Node, Widget};

impl Pass<'_> {
    /// How lit a control is by the pointer or the focus, from 0 to 1.
    fn lit(&mut self, node: &Node) -> f32 {
        let lit = self.state.is_focused(&node.id) || self.hovered.as_ref() == Some(&node.id);
        self.motions.eased(&node.id, "lit", lit)
    }

    /// The background that most controls share.
    pub fn plate(&mut self, node: &Node, rect: Rect, spot: &Spot) {
        let (theme, accent, lit) = (self.look.theme, self.look.accent_of(node), self.lit(node));
        let fill = ink(theme.control).lerp_to_gamma(accent, 0.12 * lit);
        let outline = ink(theme.outline).lerp_to_gamma(accent, 0.5 * lit);
        spot.painter.rect(rect, theme.radius, fill, (1.0, outline), StrokeKind::Inside);
    }

    pub fn button(&mut self, laid: &Laid, rect: Rect, spot: &mut Spot) -> Role {
        let (node, theme) = (laid.node, self.look.theme);
        let (accent, lit) = (self.look.accent_of(node), self.lit(node));
        let pressed = self.state.grip.as_ref().is_some_and(|grip| grip.id == node.id);
        let face = rect.shrink(1.5 * self.motions.eased(&node.id, "pressed", pressed));
        match node.style.as_str() {
            // Faded, its dark label could not be read on its fill.
            "primary" if spot.enabled => {
                spot.painter.rect_filled(face, theme.radius, accent.lerp_to_gamma(Color32::WHITE, 0.2 * lit));
                spot.ink = Some(ink(theme.on_accent));
            }
            "ghost" => _ = spot.painter.rect_filled(face, theme.radius, accent.gamma_multiply(0.14 * lit)),
            "selected" => {
                let fill = ink(theme.control).lerp_to_gamma(accent, 0.18 + 0.08 * lit);
                spot.painter.rect(face, theme.radius, fill, (1.0, accent), StrokeKind::Inside);
                let mark = Rect::from_center_size(face.left_center() + vec2(7.0, 0.0), vec2(4.0, face.height() * 0.5));
                spot.painter.rect_filled(mark, 2.0, accent);
            }
            _ => self.plate(node, face, spot),
        }
        let color = if node.style == "danger" { accent } else { spot.ink.unwrap_or(ink(theme.text)) };
        self.own_text(laid, rect, color, spot);
        Role::Button
    }

    /// Paints a row's plate and label, and returns the room for its control. Rows of one width line up.
    fn labelled(&mut self, node: &Node, rect: Rect, spot: &Spot) -> Rect {
        self.plate(node, rect, spot);
        let inner = rect.shrink2(vec2(CONTROL_INSET, 0.0));
        if node.text.is_empty() {
            return inner;
        }
        let beside_label = inner.width() - self.look.width_of(&node.text, "body") - CONTROL_INSET;
        let width =
            (0.52 * inner.width()).min(beside_label).max(self.look.control_width(&node.widget)).min(inner.width());
        let label = self.look.line(&node.text, "body", inner.width() - width - CONTROL_INSET + 2.0);
        self.write(inner.left_center(), label, ink(self.look.theme.text), &spot.painter);
        inner.with_min_x(inner.right() - width)
    }

    pub fn toggle(&mut self, node: &Node, given: bool, rect: Rect, spot: &Spot) -> Role {
        let (theme, room, on) = (self.look.theme, self.labelled(node, rect, spot), self.state.is_on(&node.id, given));
        let across = self.motions.eased(&node.id, "on", on);
        let switch =
            Rect::from_center_size(room.right_center() - vec2(SWITCH_WIDTH / 2.0, 0.0), vec2(SWITCH_WIDTH, 24.0));
        spot.painter.rect_filled(switch, 12.0, ink(theme.outline).lerp_to_gamma(self.look.accent_of(node), across));
        let knob = switch.left_center() + vec2(12.0 + (SWITCH_WIDTH - 24.0) * across, 0.0);
        spot.painter.circle_filled(knob, 8.5, ink(theme.muted.mix(theme.on_accent, across)));
        let word = self.look.line(if on { "On" } else { "Off" }, "small", f32::INFINITY);
        let left = switch.left_center() - vec2(word.size().x + 10.0, 0.0);
        self.write(left, word, ink(if on { theme.text } else { theme.muted }), &spot.painter);
        Role::Toggle(given)
    }

    pub fn choice(&mut self, node: &Node, options: &[String], selected: u32, rect: Rect, spot: &Spot) -> Role {
        let (theme, room, shown) =
            (self.look.theme, self.labelled(node, rect, spot), self.state.selected(&node.id, selected));
        let (accent, count) = (self.look.accent_of(node), options.len() as u32);
        chevron(&spot.painter, room.left_center() + vec2(8.0, 0.0), Vec2::LEFT, accent);
        chevron(&spot.painter, room.right_center() - vec2(8.0, 0.0), Vec2::RIGHT, accent);
        let text = options.get(shown as usize).map_or("", String::as_str);
        let text = self.look.line(text, "strong", room.width() - 2.0 * ARROW_WIDTH + 2.0);
        self.write(room.center() - vec2(text.size().x / 2.0, 2.0), text, ink(theme.text), &spot.painter);
        for index in (0..count).filter(|_| count <= 8) {
            let center = room.center() + vec2((index as f32 - (count - 1) as f32 / 2.0) * 10.0, 14.0);
            let color = if index == shown { accent } else { ink(theme.muted.fade(0.35)) };
            spot.painter.rect_filled(Rect::from_center_size(center, vec2(7.0, 2.0)), 1.0, color);
        }
        Role::Choice {
            count,
            selected,
            back: room.with_max_x(room.left() + ARROW_WIDTH).with_min_x(room.left() - CONTROL_INSET),
        }
    }

    /// One that holds children is drawn as those, and its track is as wide as they are.
    pub fn slider(&mut self, laid: &Laid, rect: Rect, spot: &Spot) -> Role {
        let node = laid.node;
        let Widget::Slider { value: given, min, max, step, ref readout } = node.widget else { return Role::Still };
        if let Some(track) = laid.children.iter().map(|child| child.rect.translate(spot.shift)).reduce(Rect::union) {
            let light = self.look.accent_of(node).gamma_multiply(0.08 * self.lit(node));
            spot.painter.rect_filled(rect, self.look.theme.radius, light);
            return Role::Slider { value: given, scale: Scale { min, max, step, track }, is_picture: true };
        }
        let (theme, room, value) =
            (self.look.theme, self.labelled(node, rect, spot), self.state.value(&node.id, given));
        let text = readout.clone().unwrap_or_else(|| match max - min {
            1.0 if min == 0.0 => format!("{:.0}%", value * 100.0),
            _ if step >= 1.0 && step.fract() == 0.0 && min.fract() == 0.0 => format!("{value:.0}"),
            span => format!("{value:.*}", (2.3 - span.log10()).clamp(0.0, 4.0) as usize),
        });
        let text = self.look.line(&text, "strong", room.width() / 2.0);
        let (left, right) = (room.left() + 8.0, room.right() - READOUT_WIDTH.max(text.size().x + 8.0) - 8.0);
        self.write(room.right_center() - vec2(text.size().x, 0.0), text, ink(theme.text), &spot.painter);
        let track = Rect::from_x_y_ranges(left..=right.max(left), room.center().y - 3.0..=room.center().y + 3.0);
        let (scale, accent) = (Scale { min, max, step, track }, self.look.accent_of(node));
        let knob = pos2(scale.x_of(value), track.center().y);
        spot.painter.rect_filled(track, 3.0, ink(theme.outline));
        spot.painter.rect_filled(track.with_max_x(knob.x), 3.0, accent);
        spot.painter.circle(knob, 7.0 + 1.5 * self.lit(node), ink(theme.text), (2.0, accent));
        Role::Slider { value: given, scale, is_picture: false }
    }

    pub fn tabs(&mut self, node: &Node, titles: &[String], selected: u32, rect: Rect, spot: &Spot) -> Role {
        let (theme, accent, shown) =
            (self.look.theme, self.look.accent_of(node), self.state.selected(&node.id, selected));
        let widths: Vec<f32> =
            titles.iter().map(|title| self.look.width_of(title, "strong") + 2.0 * TAB_INSET).collect();
        let spare = (rect.width() - widths.iter().sum::<f32>()) / widths.len() as f32;
        spot.painter.rect_filled(rect.with_min_y(rect.bottom() - 1.0), 0.0, ink(theme.outline));
        let (mut tabs, mut left) = (Vec::new(), rect.left());
        for ((index, title), width) in (0..).zip(titles).zip(widths) {
            let tab = Rect::from_x_y_ranges(left..=left + (width + spare).max(0.0), rect.y_range());
            let hovered =
                self.hovered.as_ref() == Some(&node.id) && self.state.pointer.is_some_and(|at| tab.contains(at));
            if index == shown {
                let top = egui::CornerRadius { sw: 0, se: 0, ..theme.radius.into() };
                spot.painter.rect_filled(tab, top, accent.gamma_multiply(0.12));
                spot.painter.rect_filled(tab.with_min_y(tab.bottom() - 3.0), 1.5, accent);
            }
            let text = self.look.line(title, "strong", tab.width() - 8.0);
            let color = ink(if index == shown || hovered { theme.text } else { theme.muted });
            self.write(tab.center() - vec2(text.size().x / 2.0, 1.0), text, color, &spot.painter);
            left = tab.right();
            tabs.push(tab);
        }
        Role::Tabs { tabs, selected }
    }

    pub fn tree(&mut self, node: &Node, open: bool, rect: Rect, spot: &Spot) -> Role {
        let (theme, accent, header) =
            (self.look.theme, self.look.accent_of(node), rect.with_max_y(rect.top() + TREE_HEADER));
        spot.painter.rect_filled(header, theme.radius, accent.gamma_multiply(0.12 * self.lit(node)));
        let turn = self.motions.eased(&node.id, "open", self.state.is_on(&node.id, open));
        let mark = header.left_center() + vec2(TREE_INDENT / 2.0, 0.0);
        chevron(&spot.painter, mark, Vec2::angled(turn * std::f32::consts::FRAC_PI_2), accent);
        if rect.bottom() > header.bottom() + 4.0 {
            spot.painter.vline(mark.x, header.bottom() + 4.0..=rect.bottom(), (1.0, ink(theme.outline)));
        }
        let label = self.look.line(&node.text, "strong", header.width() - TREE_INDENT);
        self.write(header.left_center() + vec2(TREE_INDENT, 0.0), label, ink(theme.text), &spot.painter);
        Role::Tree(open)
    }
}

fn chevron(painter: &Painter, center: Pos2, toward: Vec2, color: Color32) {
    let (ahead, aside) = (toward * 3.0, toward.rot90() * 6.0);
    painter.line(vec![center - ahead + aside, center + ahead, center - ahead - aside], egui::Stroke::new(2.2, color));
}
