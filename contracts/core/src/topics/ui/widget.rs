//! The kinds of widget, and what each shows.

use super::Color;
use crate::{Data, topics::canvas::Canvas};
use serde::{Deserialize, Serialize};

/// Who may see what is typed in a text field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Entry {
    /// Anyone.
    #[default]
    Open,
    /// Trusted features, through [`PrivateEdit`](super::PrivateEdit).
    Private,
    /// No feature. The host holds the text and shows dots.
    Secret,
}

/// One line of a plot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// Its points, with y up.
    pub points: Vec<[f32; 2]>,
    /// Its colour, if not one of the theme's.
    pub color: Option<Color>,
    /// Whether it is drawn as bars.
    pub bars: bool,
}

/// What a node is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub enum Widget {
    /// See [`Node::column`](super::Node::column).
    #[default]
    Column,
    /// See [`Node::row`](super::Node::row).
    Row,
    /// See [`Node::panel`](super::Node::panel).
    Panel,
    /// See [`Node::grid`](super::Node::grid).
    Grid {
        /// How many cells make a row.
        columns: u16,
    },
    /// See [`Node::scroll`](super::Node::scroll).
    Scroll,
    /// See [`Node::slot`](super::Node::slot).
    Slot(String),
    /// See [`Node::space`](super::Node::space).
    Space,
    /// See [`Node::rule`](super::Node::rule).
    Rule,
    /// See [`Node::label`](super::Node::label).
    Label,
    /// See [`Node::button`](super::Node::button).
    Button,
    /// See [`Node::toggle`](super::Node::toggle).
    Toggle {
        /// Whether it is on.
        on: bool,
    },
    /// See [`Node::choice`](super::Node::choice).
    Choice {
        /// What can be chosen.
        options: Vec<String>,
        /// The chosen one, counting from 0.
        selected: u32,
    },
    /// See [`Node::tabs`](super::Node::tabs).
    Tabs {
        /// Each tab's name.
        titles: Vec<String>,
        /// The open one, counting from 0.
        selected: u32,
    },
    /// See [`Node::slider`](super::Node::slider).
    Slider {
        /// Where it stands.
        value: f32,
        /// The value at its left end.
        min: f32,
        /// The value at its right end.
        max: f32,
        /// At 0, it moves freely.
        step: f32,
        /// What it shows in place of its value.
        readout: Option<String>,
    },
    /// See [`Node::field`](super::Node::field).
    Field {
        /// What it shows while it is empty.
        hint: String,
        /// Who may see what is typed.
        entry: Entry,
        /// The most that it holds.
        max_chars: u32,
    },
    /// See [`Node::tree`](super::Node::tree).
    Tree {
        /// Whether its children show.
        open: bool,
    },
    /// See [`Node::progress`](super::Node::progress).
    Progress {
        /// How full it is, from 0 to 1.
        fraction: f32,
    },
    /// See [`Node::plot`](super::Node::plot).
    Plot(Vec<Series>),
    /// See [`Node::canvas`](super::Node::canvas).
    Canvas(Canvas),
}
