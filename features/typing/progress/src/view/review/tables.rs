//! A recording's windows, targets and keystrokes, a page of rows at a time.

use super::{chart::span, clock, mistakes, seconds, share, speed, window_choice};
use crate::{
    analysis::{LOG_LINES, LogLine, Report, TargetResult},
    review::Review,
    view::{pager, visible},
    widget as id,
};
use keel_contracts::{
    text::{figures, shorten},
    topics::{
        input::Key,
        ui::{Align, Node, Size},
    },
};
use typing_contracts::recording::{Deed, Verdict};

const PAGE_ROWS: usize = LOG_LINES;
/// The room that the rows leave for it.
const SCROLL_BAR: f32 = 14.0;

/// A heading, and how its cells are set.
#[derive(Clone, Copy)]
enum Column {
    Figure(&'static str, f32),
    Text(&'static str, f32),
    Rest(&'static str),
}

impl Column {
    fn set(self, cell: Node) -> Node {
        match self {
            Self::Figure(_, width) => cell.width(width).align(Align::End),
            Self::Text(_, width) => cell.width(width),
            Self::Rest(_) => cell.fill(),
        }
    }
}

/// `rows` are those of this page, each with its style, and `count` is of all pages.
fn table<const N: usize>(
    review: &Review,
    columns: [Column; N],
    rows: impl Iterator<Item = ([String; N], &'static str)>,
    (count, noun): (usize, &str),
    more: Option<Node>,
) -> Node {
    let line =
        |cells: [Node; N]| Node::row(columns.into_iter().zip(cells).map(|(column, cell)| column.set(cell))).gap(14.0);
    let names = columns.map(|(Column::Figure(name, _) | Column::Text(name, _) | Column::Rest(name))| name);
    let head = line(names.map(|name| Node::label(name.to_uppercase()).style("tag")));
    let rows = rows.flat_map(|(cells, style)| [line(cells.map(|text| Node::label(text).style(style))), Node::rule()]);
    // Each page has its own id, so that it opens at its top.
    let rows = Node::scroll(format!("analysis.rows.{}.{}", review.part as u8, review.page), rows).gap(2.0);
    let total = Node::label(format!("{} {noun}{}", figures(count as u64), if count == 1 { "" } else { "s" }));
    let pages = pager(&id::ROWS, review.page, count.div_ceil(PAGE_ROWS) as u32);
    let foot = Node::row([total.style("small").width(130.0), pages.fill()]).with(more);
    let head = Node::row([head.fill(), Node::space(SCROLL_BAR)]).gap(0.0);
    Node::column([head, rows.height(Size::Fill), Node::space(2.0), foot]).gap(4.0)
}

fn page<'a, T>(review: &Review, all: &'a [T]) -> impl Iterator<Item = &'a T> + use<'a, T> {
    all.iter().skip(review.page as usize * PAGE_ROWS).take(PAGE_ROWS)
}

pub fn windows(review: &Review, Report { windows, typed_at, .. }: &Report) -> Node {
    use Column::*;
    let columns = [
        Text("Window", 140.0),
        Figure("WPM", 44.0),
        Figure("Accuracy", 80.0),
        Figure("Keys", 44.0),
        Figure("Wrong", 56.0),
        Figure("Engaged", 72.0),
        Rest("Targets"),
    ];
    let rows = page(review, windows).zip(page(review, typed_at)).map(|(it, targets)| {
        let (keys, wrong) = (it.tally.typed.to_string(), mistakes(it.tally).to_string());
        let (engaged, targets) = (seconds(it.tally.active_ms), shorten(&targets.join(", "), 30));
        let cells = [span(it), speed(it.wpm()), share(it.tally), keys, wrong, engaged, targets];
        (cells, if it.tally.typed == 0 { "muted" } else { "" })
    });
    table(review, columns, rows, (windows.len(), "window"), Some(window_choice(review)))
}

pub fn targets(review: &Review, targets: &[TargetResult]) -> Node {
    use Column::*;
    let columns = [
        Text("At", 56.0),
        Text("Target", 170.0),
        Rest("Text"),
        Figure("WPM", 44.0),
        Figure("Accuracy", 80.0),
        Figure("Wrong", 56.0),
        Text("Ended", 96.0),
    ];
    let rows = page(review, targets).map(|it| {
        let (tally, name) = (it.measured.tally, format!("{}{}", if it.is_part { "· " } else { "" }, it.name));
        let (at, fate) = (clock(it.at_ms), it.fate.clone().unwrap_or("–".to_owned()));
        let text = if it.text.is_empty() { "The whole fight".to_owned() } else { it.text.clone() };
        let cells =
            [at, shorten(&name, 19), text, speed(it.measured.wpm()), share(tally), mistakes(tally).to_string(), fate];
        let style = match tally.typed {
            _ if it.text.is_empty() => "accent",
            0 => "muted",
            _ => "",
        };
        (cells, style)
    });
    table(review, columns, rows, (targets.len(), "target"), None)
}

pub fn log(review: &Review, report: &Report) -> Node {
    use Column::*;
    let columns =
        [Figure("At", 100.0), Text("Event", 140.0), Rest("Detail"), Text("Target", 160.0), Figure("Gap", 84.0)];
    let rows = report.log.iter().map(|line| {
        let (event, detail, style) = describe(line);
        let at = format!("{}.{:03}", clock(line.at_ms), line.at_ms % 1000);
        let gap = line.latency_ms.map(|ms| format!("{} ms", figures(ms.into()))).unwrap_or_default();
        let target = shorten(line.target.as_deref().unwrap_or_default(), 18);
        ([at, event.to_owned(), shorten(&detail, 30), target, gap], style)
    });
    table(review, columns, rows, (report.log_lines as usize, "event"), None)
}

fn describe(line: &LogLine) -> (&str, String, &'static str) {
    match &line.deed {
        &Deed::Key { typed, verdict, .. } => {
            let key = visible([typed]);
            let wanted = line.wanted.map_or("no target".to_owned(), |wanted| visible([wanted]));
            match verdict {
                Verdict::Right => ("Right key", key, ""),
                Verdict::Wrong => ("Wrong key", format!("{key} for {wanted}"), "warning"),
                Verdict::FollowOn => ("Wrong key", format!("{key}, behind a mistake"), "warning"),
                Verdict::Blocked => ("Ignored key", key, "muted"),
            }
        }
        Deed::Erase { .. } => ("Backspace", String::new(), ""),
        Deed::Target { text, .. } | Deed::Text { more: text, .. } => ("Appeared", text.clone(), "accent"),
        Deed::Fate { fate, .. } => ("Ended", fate.clone(), "accent"),
        Deed::Note { name, detail } => (name, detail.clone(), "muted"),
        Deed::Halt { ms } => ("Pause or card", seconds(*ms), "muted"),
        Deed::Release { key, held_ms } => {
            let key = Key::named(key).map_or(key.clone(), Key::label);
            ("Release", format!("{key}, held {} ms", figures((*held_ms).into())), "muted")
        }
        Deed::Engaged { ms, .. } => ("Engaged", seconds(*ms), "muted"),
    }
}
