//! How to build a tree of widgets.

use super::{Align, Color, Entry, Series, Widget};
use crate::{Data, topics::canvas::Canvas};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A node's width or height. A bare number is [`Points`](Self::Points).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub enum Size {
    /// What it needs. Across a column, it stretches unless the column is aligned.
    #[default]
    Auto,
    /// This much, or less if there is no room.
    Points(f32),
    /// An equal share of the room that is left.
    Fill,
}

impl From<f32> for Size {
    fn from(points: f32) -> Self {
        Self::Points(points)
    }
}

/// A widget and what it holds. Build it with the functions below.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Node {
    /// Its name for actions, focus and scripts. It must be the same each frame, and unique.
    pub id: String,
    /// What it is.
    pub widget: Widget,
    /// Its label, or a field's value.
    pub text: String,
    /// What it holds.
    pub children: Vec<Node>,
    /// See [`style`](Self::style).
    pub style: String,
    /// Replaces a label's colour, or the accent of another widget.
    pub color: Option<Color>,
    /// Its width.
    pub width: Size,
    /// Its height.
    pub height: Size,
    /// The room between its children, if not the theme's.
    pub gap: Option<f32>,
    /// The room inside its edge, if not the usual for its kind.
    pub padding: Option<f32>,
    /// Where its children sit across its direction, or a label's or button's text in its width.
    pub align: Option<Align>,
    /// Where its children sit along its direction.
    pub justify: Align,
    /// Whether it, and all that it holds, is dimmed and takes no input.
    pub disabled: bool,
    /// Whether it gets the focus when its modal screen opens.
    pub autofocus: bool,
    /// What shows when the pointer or the focus rests on it.
    pub tooltip: String,
    /// The kind of thing that it is, if it can be dragged.
    pub drags: Option<String>,
    /// The kind of thing that can be dropped on it.
    pub accepts: Option<String>,
}

/// Containers.
impl Node {
    fn holding(widget: Widget, children: impl IntoIterator<Item = Self>) -> Self {
        Self { widget, children: children.into_iter().collect(), ..Self::default() }
    }

    /// Nodes from top to bottom.
    pub fn column(children: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Widget::Column, children)
    }

    /// Nodes from left to right, centred in its height.
    pub fn row(children: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Widget::Row, children)
    }

    /// A column on a framed background.
    pub fn panel(children: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Widget::Panel, children)
    }

    /// Nodes in rows of `columns`. Columns fit their cells, and share spare room equally.
    pub fn grid(columns: u16, children: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Widget::Grid { columns }, children)
    }

    /// A column that scrolls when it is taller than its height, or than the window leaves for it.
    pub fn scroll(id: impl Into<String>, children: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Widget::Scroll, children).id(id)
    }

    /// A place among its siblings that other features [fill](super::Fill). Until one does, its own children show.
    pub fn slot(name: impl Into<String>) -> Self {
        Self::holding(Widget::Slot(name.into()), [])
    }

    /// A button that holds a column of other nodes. It sends `Click`.
    pub fn card(id: impl Into<String>, children: impl IntoIterator<Item = Self>) -> Self {
        Self::holding(Widget::Button, children).id(id)
    }

    /// A heading that shows its children while it is open. It sends `Toggle`.
    pub fn tree(
        id: impl Into<String>,
        label: impl Into<String>,
        open: bool,
        children: impl IntoIterator<Item = Self>,
    ) -> Self {
        Self { text: label.into(), ..Self::holding(Widget::Tree { open }, children).id(id) }
    }
}

/// Widgets.
impl Node {
    fn leaf(widget: Widget, text: impl Into<String>) -> Self {
        Self { widget, text: text.into(), ..Self::default() }
    }

    /// Empty room of this length, along its row or column.
    pub fn space(points: f32) -> Self {
        Self::leaf(Widget::Space, "").width(points).height(points)
    }

    /// Empty room that pushes its siblings apart.
    pub fn spring() -> Self {
        Self::leaf(Widget::Space, "").width(Size::Fill).height(Size::Fill)
    }

    /// A thin line across a column.
    pub fn rule() -> Self {
        Self::leaf(Widget::Rule, "")
    }

    /// Text, which wraps.
    pub fn label(text: impl Into<String>) -> Self {
        Self::leaf(Widget::Label, text)
    }

    /// A small heading, in capitals and the `caption` style.
    pub fn caption(text: &str) -> Self {
        Self::label(text.to_uppercase()).style("caption")
    }

    /// A button. It sends `Click`.
    pub fn button(id: impl Into<String>, label: impl Into<String>) -> Self {
        Self::leaf(Widget::Button, label).id(id)
    }

    /// A labelled switch. It sends `Toggle`.
    pub fn toggle(id: impl Into<String>, label: impl Into<String>, on: bool) -> Self {
        Self::leaf(Widget::Toggle { on }, label).id(id)
    }

    /// A label and one of several options, stepped with arrows. It sends `Select`.
    pub fn choice<S: Into<String>>(
        id: impl Into<String>,
        label: impl Into<String>,
        options: impl IntoIterator<Item = S>,
        selected: usize,
    ) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        Self::leaf(Widget::Choice { options, selected: selected as u32 }, label).id(id)
    }

    /// A strip of tabs; put the chosen page after it. It sends `Select`.
    pub fn tabs<S: Into<String>>(id: impl Into<String>, titles: impl IntoIterator<Item = S>, selected: usize) -> Self {
        let titles = titles.into_iter().map(Into::into).collect();
        Self::leaf(Widget::Tabs { titles, selected: selected as u32 }, "").id(id)
    }

    /// A labelled slider. It sends `Slide`.
    ///
    /// [With](Self::with) children, it is drawn as them alone, with its range across their width, and also sends `Submit`.
    pub fn slider(id: impl Into<String>, label: impl Into<String>, value: f32, range: RangeInclusive<f32>) -> Self {
        let (min, max) = range.into_inner();
        Self::leaf(Widget::Slider { value, min, max, step: 0.0, readout: None }, label).id(id)
    }

    /// One line of text to edit, with a hint for when it is empty. It sends `Edit` and `Submit`.
    pub fn field(id: impl Into<String>, value: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::leaf(Widget::Field { hint: hint.into(), entry: Entry::Open, max_chars: 256 }, value).id(id)
    }

    /// A bar that is filled from 0 to 1.
    pub fn progress(fraction: f32) -> Self {
        Self::leaf(Widget::Progress { fraction }, "")
    }

    /// A chart whose axes fit its data.
    pub fn plot(series: impl IntoIterator<Item = Series>) -> Self {
        Self::leaf(Widget::Plot(series.into_iter().collect()), "")
    }

    /// A picture, at a point for each of its units unless it is given a size.
    pub fn canvas(canvas: Canvas) -> Self {
        Self::leaf(Widget::Canvas(canvas), "")
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $ty:ty)?) => $field:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self $(, $argument: $ty)?) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

/// Options.
impl Node {
    setters! {
        /// With an id.
        id(id: impl Into<String>) => id = id.into();
        /// In a named look. A label takes a [theme's style](super::Theme::style), or `key` for a key cap.
        /// A button takes `primary`, `danger`, `ghost` or `selected`; a panel `inset`.
        style(name: impl Into<String>) => style = name.into();
        /// With its own colour.
        color(color: Color) => color = Some(color);
        /// With a width.
        width(size: impl Into<Size>) => width = size.into();
        /// With a height.
        height(size: impl Into<Size>) => height = size.into();
        /// Taking a share of the spare width.
        fill() => width = Size::Fill;
        /// With this room between its children.
        gap(points: f32) => gap = Some(points);
        /// With this room inside its edge.
        padding(points: f32) => padding = Some(points);
        /// With its children placed across its direction, or its text placed in its width.
        align(align: Align) => align = Some(align);
        /// With its children placed along its direction.
        justify(justify: Align) => justify = justify;
        /// Dimmed and inert, unless `enabled`.
        enabled(enabled: bool) => disabled = !enabled;
        /// Focused when its modal screen opens. A container passes the focus to its first control.
        autofocus() => autofocus = true;
        /// With a tooltip.
        tooltip(text: impl Into<String>) => tooltip = text.into();
        /// Draggable, as a thing of this kind. It needs an id.
        drags(kind: impl Into<String>) => drags = Some(kind.into());
        /// Taking drops of this kind, and sending `Drop`. It needs an id.
        accepts(kind: impl Into<String>) => accepts = Some(kind.into());
    }

    /// With more children.
    #[must_use]
    pub fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// A slider that moves in steps of this size.
    #[must_use]
    pub fn step(mut self, size: f32) -> Self {
        if let Widget::Slider { step, .. } = &mut self.widget {
            *step = size;
        }
        self
    }

    /// A slider that shows this text for its value. Otherwise a range of 0 to 1 shows a percentage.
    #[must_use]
    pub fn readout(mut self, text: impl Into<String>) -> Self {
        if let Widget::Slider { readout, .. } = &mut self.widget {
            *readout = Some(text.into());
        }
        self
    }

    /// A field that holds at most this many characters, instead of 256.
    #[must_use]
    pub fn max_chars(mut self, count: u32) -> Self {
        if let Widget::Field { max_chars, .. } = &mut self.widget {
            *max_chars = count;
        }
        self
    }

    /// A field that sends [`PrivateEdit`](super::PrivateEdit) instead of `Edit`.
    #[must_use]
    pub fn private(self) -> Self {
        self.entry(Entry::Private)
    }

    /// A field for a password, which sends `Secret` instead of `Edit`.
    #[must_use]
    pub fn secret(self) -> Self {
        self.entry(Entry::Secret)
    }

    fn entry(mut self, to: Entry) -> Self {
        if let Widget::Field { entry, .. } = &mut self.widget {
            *entry = to;
        }
        self
    }

    /// The node with this id, here or below, for tests.
    pub fn find(&self, id: &str) -> Option<&Self> {
        if self.id == id { Some(self) } else { self.children.iter().find_map(|child| child.find(id)) }
    }
}
