//! Gives each node its rectangle, in three walks: the widths that nodes want; the widths that they
//! get, and so the heights that they want; the heights that they get.

use super::{field::is_composer, look::*};
use egui::{Galley, Pos2, Rect, Vec2, pos2, vec2};
use keel_contracts::topics::ui::{Align, Node, Screen, Size, Widget};
use std::sync::Arc;

/// Room for a scroll's bar.
const SCROLL_GUTTER: f32 = 14.0;

/// What a node asks for along one axis.
#[derive(Clone, Copy, Default)]
struct Want {
    natural: f32,
    least: f32,
    size: Size,
}

impl Want {
    fn exactly(points: f32) -> Self {
        Self { natural: points, least: points, size: Size::Auto }
    }

    fn shrinking(natural: f32, least: f32) -> Self {
        Self { natural, least: least.min(natural), size: Size::Auto }
    }

    fn plus(self, points: f32) -> Self {
        Self { natural: self.natural + points, least: self.least + points, ..self }
    }

    /// What lies side by side with `other` across this axis wants.
    fn max(self, other: Self) -> Self {
        let size = if other.size == Size::Fill { Size::Fill } else { self.size };
        Self { natural: self.natural.max(other.natural), least: self.least.max(other.least), size }
    }

    fn widest(wants: impl Iterator<Item = Self>) -> Self {
        wants.fold(Self::default(), Self::max)
    }

    /// What a line of wants adds up to. Those that fill get equal shares, so each counts as the largest.
    fn in_line(wants: &[Self], gap: f32) -> Self {
        let fills = |want: &&Self| want.size == Size::Fill && want.natural > 0.0;
        let share = Self::widest(wants.iter().filter(fills).copied()).natural;
        let natural = wants.iter().map(|want| if fills(&want) { share } else { want.natural }).sum();
        Self::shrinking(natural, wants.iter().map(|want| want.least).sum()).plus(gaps(wants.len(), gap))
    }

    fn sized(self, size: Size) -> Self {
        match size {
            Size::Points(points) => Self { natural: points, least: self.least.min(points), size },
            _ => Self { size, ..self },
        }
    }

    /// Its length across a row or column that has this much room.
    fn across(self, room: f32, stretch: bool) -> f32 {
        if self.size == Size::Fill || self.size == Size::Auto && stretch { room } else { self.natural.min(room) }
    }
}

fn gaps(count: usize, gap: f32) -> f32 {
    count.saturating_sub(1) as f32 * gap
}

/// Shares out a line's room. When it is short, what fills gives way first, and what has a set size last.
fn share(wants: &[Want], room: f32) -> Vec<f32> {
    let fills = |want: &Want| want.size == Size::Fill;
    let mut lengths: Vec<f32> = wants.iter().map(|want| if fills(want) { want.least } else { want.natural }).collect();
    let spare = room - lengths.iter().sum::<f32>();
    if spare >= 0.0 {
        let mut filling: Vec<usize> = (0..wants.len()).filter(|&index| fills(&wants[index])).collect();
        filling.sort_by(|&a, &b| lengths[b].total_cmp(&lengths[a]));
        let mut left = spare + filling.iter().map(|&index| lengths[index]).sum::<f32>();
        for (done, &index) in filling.iter().enumerate() {
            lengths[index] = lengths[index].max(left / (filling.len() - done) as f32);
            left -= lengths[index];
        }
        return lengths;
    }
    let mut short = -spare;
    for set in [false, true] {
        let slack =
            |want: &Want| if fills(want) || (want.size != Size::Auto) != set { 0.0 } else { want.natural - want.least };
        let total: f32 = wants.iter().map(slack).sum();
        let taken = short.min(total);
        lengths.iter_mut().zip(wants).for_each(|(length, want)| *length -= slack(want) * taken / total.max(1e-6));
        short -= taken;
    }
    lengths
}

/// Whether it is drawn as a key's cap.
pub fn is_key(node: &Node) -> bool {
    node.widget == Widget::Label && node.style == "key"
}

/// A node with its place.
pub struct Laid<'a> {
    pub node: &'a Node,
    pub children: Vec<Laid<'a>>,
    /// Before any scrolling.
    pub rect: Rect,
    /// A label's or a button's text.
    pub text: Option<Arc<Galley>>,
    /// How much taller a scroll's contents are than it is.
    pub overflow: f32,
    wide: Want,
    tall: Want,
    width: f32,
    gap: f32,
    /// The room before and after its children.
    inset: [Vec2; 2],
    is_page: bool,
}

impl<'a> Laid<'a> {
    pub fn screen(screen: &'a Screen, window: Rect, look: Look) -> Self {
        let room = window.shrink(screen.margin.min(window.size().min_elem() / 4.0));
        let mut page = Self::measure(&screen.root, true, look);
        page.fit_width(page.wide.across(room.width(), false), look);
        let size = vec2(page.width, page.tall.across(room.height(), false));
        let anchor = vec2((screen.anchor as u8 % 3).into(), (screen.anchor as u8 / 3).into()) / 2.0;
        page.place(room.min + (room.size() - size) * anchor, size.y);
        page
    }

    fn measure(node: &'a Node, is_page: bool, look: Look) -> Self {
        let children: Vec<_> = node.children.iter().map(|child| Self::measure(child, false, look)).collect();
        let is_card = node.widget == Widget::Button && !children.is_empty();
        let padding = Vec2::splat(node.padding.unwrap_or(match node.widget {
            Widget::Panel if node.style == "inset" => 14.0,
            Widget::Panel => look.theme.padding,
            _ if is_card => CONTROL_INSET,
            _ => 0.0,
        }));
        let inset = match node.widget {
            Widget::Scroll if !is_page => [padding, padding + vec2(SCROLL_GUTTER, 0.0)],
            Widget::Tree { .. } => {
                [vec2(TREE_INDENT, TREE_HEADER + if children.is_empty() { 0.0 } else { 4.0 }), Vec2::ZERO]
            }
            Widget::Button if !is_card => [node.padding.map_or(vec2(22.0, 8.0), Vec2::splat); 2],
            _ if is_key(node) => [vec2(KEY_INSET, 5.0); 2],
            _ => [padding; 2],
        };
        let gap = node.gap.unwrap_or(if is_card || matches!(node.widget, Widget::Tree { .. }) {
            4.0
        } else {
            look.theme.gap
        });
        let (rect, wide, tall) = (Rect::ZERO, Want::default(), Want::default());
        let mut laid =
            Self { node, children, rect, text: None, overflow: 0.0, wide, tall, width: 0.0, gap, inset, is_page };
        laid.wide = laid.content_width(look).plus(inset[0].x + inset[1].x).sized(node.width);
        laid
    }

    fn has_text(&self) -> bool {
        matches!(self.node.widget, Widget::Label | Widget::Button) && self.children.is_empty()
    }

    fn columns(&self) -> usize {
        match self.node.widget {
            Widget::Grid { columns } => columns.into(),
            Widget::Row => self.children.len().max(1),
            _ => 1,
        }
    }

    fn column_wants(&self) -> Vec<Want> {
        let columns = self.columns();
        let column =
            |first| self.children.iter().skip(first).step_by(columns).map(|child| child.wide).reduce(Want::max);
        (0..columns).map(|first| column(first).or_else(|| column(0)).unwrap_or_default()).collect()
    }

    fn row_wants(&self) -> Vec<Want> {
        let is_column = !matches!(self.node.widget, Widget::Row | Widget::Grid { .. });
        let row = |row: &[Self]| match row {
            [only] if is_column => only.tall,
            cells => Want { size: Size::Auto, ..Want::widest(cells.iter().map(|cell| cell.tall)) },
        };
        self.children.chunks(self.columns()).map(row).collect()
    }

    fn content_width(&self, look: Look) -> Want {
        let node = self.node;
        match &node.widget {
            _ if self.has_text() => {
                let text = look.text(&node.text, &look.style_of(node), f32::INFINITY, usize::MAX, Align::Start);
                Want::shrinking(text.size().x.ceil(), if node.widget == Widget::Button { 160.0 } else { 72.0 })
            }
            Widget::Toggle { .. } | Widget::Choice { .. } | Widget::Slider { .. } if self.children.is_empty() => {
                let label = look.width_of(&node.text, "body");
                let gap = if label > 0.0 { CONTROL_INSET } else { 0.0 };
                Want::shrinking(label + gap, 64.0).plus(look.control_width(&node.widget) + 2.0 * CONTROL_INSET)
            }
            Widget::Tabs { titles, .. } => {
                let natural = titles.iter().map(|title| look.width_of(title, "strong") + 2.0 * TAB_INSET).sum();
                Want::shrinking(natural, 64.0 * titles.len() as f32)
            }
            Widget::Field { .. } => Want::shrinking(260.0, 96.0),
            Widget::Progress { .. } => Want::shrinking(180.0, 32.0),
            Widget::Plot(_) => Want::shrinking(360.0, 160.0),
            Widget::Canvas(canvas) => match node.height {
                Size::Points(height) => Want::shrinking((height * canvas.size[0] / canvas.size[1]).min(8192.0), 32.0),
                _ => Want::shrinking(canvas.size[0].min(8192.0), 32.0),
            },
            Widget::Tree { .. } => Want::shrinking(look.width_of(&node.text, "strong") + 8.0, 72.0)
                .max(Want::in_line(&self.column_wants(), 0.0)),
            _ => Want::in_line(&self.column_wants(), self.gap),
        }
    }

    /// The widths of its columns.
    fn column_widths(&self) -> Vec<f32> {
        let wants = self.column_wants();
        let room = (self.width - self.inset[0].x - self.inset[1].x - gaps(wants.len(), self.gap)).max(0.0);
        let mut widths = share(&wants, room);
        if self.node.widget != Widget::Row {
            let spare = (room - widths.iter().sum::<f32>()) / widths.len() as f32;
            widths.iter_mut().for_each(|width| *width = (*width + spare).max(0.0));
        }
        widths
    }

    fn fit_width(&mut self, width: f32, look: Look) {
        self.width = width;
        let (node, widths, inset) = (self.node, self.column_widths(), self.inset[0] + self.inset[1]);
        for (child, &room) in self.children.iter_mut().zip(widths.iter().cycle()) {
            let stretch = !is_key(child.node) && (node.align.is_none() || node.widget == Widget::Row);
            child.fit_width(child.wide.across(room, stretch), look);
        }
        let content = match &node.widget {
            _ if self.has_text() => {
                let is_button = node.widget == Widget::Button;
                let align =
                    node.align.unwrap_or(if is_button || node.style == "key" { Align::Center } else { Align::Start });
                let text = look.paragraph(&node.text, &look.style_of(node), width - inset.x + 1.0, align);
                let least = if is_button && node.padding.is_none() { CONTROL_HEIGHT - inset.y } else { 0.0 };
                Want::exactly(self.text.insert(text).size().y.ceil().max(least))
            }
            _ if is_composer(node) => {
                let (style, room) = (look.theme.style("body"), width - 2.0 * CONTROL_INSET);
                let lines = look.text(&node.text, &style, room, usize::MAX, Align::Start);
                Want::exactly((lines.size().y.ceil() + 2.0 * COMPOSER_INSET).max(CONTROL_HEIGHT))
            }
            Widget::Toggle { .. }
            | Widget::Choice { .. }
            | Widget::Slider { .. }
            | Widget::Tabs { .. }
            | Widget::Field { .. }
                if self.children.is_empty() =>
            {
                Want::exactly(CONTROL_HEIGHT)
            }
            Widget::Rule => Want::exactly(1.0),
            Widget::Progress { .. } => Want::exactly(10.0),
            Widget::Plot(_) => Want::shrinking(180.0, 110.0),
            Widget::Canvas(canvas) => {
                let shown = if node.width == Size::Auto { width.min(self.wide.natural) } else { width };
                Want::exactly((shown * canvas.size[1] / canvas.size[0]).min(8192.0))
            }
            Widget::Scroll => Want::shrinking(Want::in_line(&self.row_wants(), self.gap).natural, 2.0 * CONTROL_HEIGHT),
            _ => Want::in_line(&self.row_wants(), self.gap),
        };
        self.tall = content.plus(inset.y).sized(node.height);
    }

    fn place(&mut self, corner: Pos2, height: f32) {
        self.rect = Rect::from_min_size(corner, vec2(self.width, height));
        if self.children.is_empty() {
            return;
        }
        let (node, gap, columns, widths, wants) =
            (self.node, self.gap, self.columns(), self.column_widths(), self.row_wants());
        let mut room = (self.rect.size() - self.inset[0] - self.inset[1]).max(Vec2::ZERO);
        if node.widget == Widget::Scroll {
            // A page scrolls only once the scrolls inside it have given all that they can.
            let content = Want::in_line(&wants, gap);
            self.overflow = (if self.is_page { content.least } else { content.natural } - room.y).max(0.0);
            room.y += self.overflow;
        }
        let is_row = node.widget == Widget::Row;
        let heights = if is_row { vec![room.y] } else { share(&wants, room.y - gaps(wants.len(), gap)) };
        let used = vec2(
            widths.iter().sum::<f32>() + gaps(columns, gap),
            heights.iter().sum::<f32>() + gaps(heights.len(), gap),
        );
        let start = corner + self.inset[0] + (room - used).max(Vec2::ZERO) * node.justify.fraction();
        let within = match node.widget {
            Widget::Row => vec2(0.0, node.align.unwrap_or(Align::Center).fraction()),
            _ => vec2(node.align.unwrap_or_default().fraction(), 0.5),
        };
        let mut y = start.y;
        for (row, row_height) in self.children.chunks_mut(columns).zip(heights) {
            let mut x = start.x;
            for (child, column_width) in row.iter_mut().zip(&widths) {
                // Cards and panels that stand side by side are all as tall.
                let is_box = matches!(child.node.widget, Widget::Panel | Widget::Button) && !child.children.is_empty();
                let height = child.tall.across(row_height, is_box && !(is_row && node.align.is_some()));
                child.place(pos2(x, y) + vec2(column_width - child.width, row_height - height) * within, height);
                x += column_width + gap;
            }
            y += row_height + gap;
        }
    }

    /// The room for its text.
    pub fn inner(&self, rect: Rect) -> Rect {
        Rect::from_min_max(rect.min + self.inset[0], rect.max - self.inset[1])
    }

    pub fn is_page(&self) -> bool {
        self.is_page
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spare_room_goes_equally_to_what_fills() {
        let fill = |least| Want::exactly(least).sized(Size::Fill);
        assert_eq!(share(&[Want::exactly(40.0), fill(10.0), fill(30.0)], 200.0), [40.0, 80.0, 80.0]);
        assert_eq!(share(&[fill(10.0), fill(150.0)], 200.0), [50.0, 150.0]);
    }

    #[test]
    fn set_sizes_are_the_last_to_shrink() {
        let wants = [Want::shrinking(100.0, 20.0).sized(Size::Points(100.0)), Want::shrinking(100.0, 50.0)];
        assert_eq!(share(&wants, 170.0), [100.0, 70.0]);
        assert_eq!(share(&wants, 120.0), [70.0, 50.0]);
    }
}
