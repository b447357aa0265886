//! A board's rows.

use super::art;
use crate::{
    board::{Board, Entry, Level},
    client::Visit,
    content::Look,
};
use keel_contracts::{
    text::figures,
    topics::ui::{Align, Node, Size},
};

const PLACE_WIDTH: f32 = 44.0;
/// Of the score, the pace, the accuracy and the date.
const WIDTHS: [f32; 4] = [96.0, 64.0, 86.0, 96.0];
const PADDING: f32 = 7.0;
/// The room that the rows leave for it.
const SCROLL_BAR: f32 = 14.0;
const DAY_SECONDS: u64 = 86_400;

pub fn title(board: &Board) -> String {
    match board {
        Board::WaveScore(scope) => format!("Best score on wave {}, tier {}", scope.wave, scope.tier),
        Board::WaveScrap(scope) => format!("Most scrap on wave {}, tier {}", scope.wave, scope.tier),
        Board::HalfMinute => "Fastest over 30 seconds".to_owned(),
        Board::Minute => "Fastest over 60 seconds".to_owned(),
        Board::Wins => "Most wins in Versus".to_owned(),
        Board::Level => "Highest level, by each pilot's own word".to_owned(),
    }
}

/// A sheet of any other board is an old answer, and is not shown.
pub fn body(board: &Board, visit: &Visit, now: u64, look: &Look) -> Node {
    let sheet = visit.sheet.as_ref().filter(|sheet| sheet.board == *board);
    let Some(sheet) = sheet.filter(|sheet| !sheet.leaders.is_empty()) else {
        let text = if sheet.is_some() { "Nobody is on this board yet." } else { "Asking the server…" };
        let picture = Node::canvas(art::poster(look)).width(288.0).height(240.0);
        let empty = Node::column([picture, Node::label(text).style("muted")]);
        return empty.align(Align::Center).justify(Align::Center).height(Size::Fill);
    };
    let names = match board {
        Board::WaveScore(_) => ["SCORE", "WPM", "ACCURACY", "SET"],
        Board::WaveScrap(_) => ["SCRAP", "WPM", "ACCURACY", "SET"],
        Board::HalfMinute | Board::Minute => ["WPM", "KEYS", "ACCURACY", "SET"],
        Board::Wins => ["WINS", "", "", "LATEST"],
        Board::Level => ["LEVEL", "ASCENT", "XP", "LATEST"],
    };
    let tag = |text| Node::label(text).style("tag");
    let head = Node::column([line(Node::space(0.0), tag("PILOT"), names.map(tag))]).padding(PADDING);
    let row = |place: Option<usize>, entry: &Entry| {
        let is_own = entry.account.owner == visit.you;
        let name = Node::label(&entry.account.name).style("strong");
        let name = if is_own { Node::row([name.color(look.accent), tag("YOU")]) } else { name };
        let [score, pace, accuracy, date] = cells(board, entry, now).map(Node::label);
        let cells = [score.style("strong"), pace.style("muted"), accuracy.style("muted"), date.style("small")];
        Node::panel([line(Node::canvas(art::place(place, look)), name, cells)]).style("inset").padding(PADDING)
    };
    let rows = sheet.leaders.iter().zip(1..).map(|(entry, place)| row(Some(place), entry));
    let below = sheet.own.as_ref().filter(|own| !sheet.leaders.contains(own)).map(|own| row(None, own));
    let rows = Node::scroll("boards.rows", rows).gap(4.0).height(Size::Fill);
    let outside = |node: Node| Node::row([node.fill(), Node::space(SCROLL_BAR)]).gap(0.0);
    Node::column([outside(head), rows]).with(below.map(outside)).gap(2.0).height(Size::Fill)
}

fn line(place: Node, name: Node, cells: [Node; 4]) -> Node {
    let cells = cells.into_iter().zip(WIDTHS).map(|(cell, width)| cell.width(width).align(Align::End));
    Node::row([Node::column([place]).width(PLACE_WIDTH), name.fill()]).with(cells).with([Node::space(4.0)]).gap(6.0)
}

fn cells(board: &Board, entry: &Entry, now: u64) -> [String; 4] {
    let (mark, accuracy) = (entry.mark, entry.mark.accuracy_text());
    let date = match now.saturating_sub(entry.unix_seconds) / DAY_SECONDS {
        0 => "Today".to_owned(),
        1 => "A day ago".to_owned(),
        days => format!("{days} days ago"),
    };
    match board {
        Board::HalfMinute | Board::Minute => {
            [format!("{:.1}", mark.score as f32 / 100.0), figures(mark.tally.correct.into()), accuracy, date]
        }
        Board::Wins => [figures(mark.score), String::new(), String::new(), date],
        Board::Level => {
            let Level { ascensions, level, xp } = Level::of_mark(mark);
            [level.to_string(), ascensions.to_string(), figures(xp.into()), date]
        }
        _ => [figures(mark.score), format!("{:.0}", mark.tally.wpm()), accuracy, date],
    }
}
