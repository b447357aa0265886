//! The title's choices, a round's words of advice, and its results.

use crate::{
    content::{Rules, Tables},
    garden::thirst,
    gardener::{BACK, GATHER, Gardener, MENU, SETTINGS, Scene, WATER},
    round::{Chore, Round},
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Anchor, Fill, Node, Screen},
};
use stock_contracts::menu::{PAUSE_SLOT, hints};
use typing_contracts::{
    receipt::{figure, receipt},
    run::{Dropped, Receipt},
};

/// The results wait this long, for the last plant to finish growing.
const RESULTS_SECONDS: f32 = 0.9;
/// How many words a list names.
const NAMED: usize = 8;

pub fn show(gardener: &Gardener, since_cue: f32, stage: &mut Stage) {
    let rules = &stage.content::<Tables>().rules;
    match &gardener.scene {
        Scene::Title => stage.show(title(gardener, rules)),
        Scene::Tending(_) => stage.show(Fill::new(PAUSE_SLOT, Node::button(BACK, "End this round"))),
        Scene::Over(round, answer) if since_cue > RESULTS_SECONDS => {
            stage.show(results(round, (**answer).as_ref(), gardener, rules));
        }
        Scene::Over(..) => {}
    }
}

/// A round's heading, and the line at the window's foot.
pub fn progress(round: &Round, gardener: &Gardener) -> (String, String) {
    let left = count(round.line.words_ahead().len(), "word");
    let (chore, advice) = match (round.chore, gardener.usual_wpm) {
        (Chore::Watering, Some(wpm)) => {
            ("Watering", format!("A clean word at about your usual {wpm:.0} WPM grows a stage"))
        }
        (Chore::Watering, None) => ("Watering", "A clean word grows a stage".to_owned()),
        (Chore::Gathering, _) => ("Gathering", "A word that you miss or slow on becomes a seed".to_owned()),
    };
    (format!("{chore}  ·  {left} to go"), format!("{advice}        Esc  Pause"))
}

fn title(gardener: &Gardener, rules: &Rules) -> Screen {
    let (garden, thirsty) = (&gardener.garden, thirsty(gardener, rules));
    let (heading, advice) = match (thirsty, garden.plants().count()) {
        (_, 0) if gardener.has_profile => (
            "Nothing is planted yet".to_owned(),
            "Gather seeds here, or miss a few words in any typing game.".to_owned(),
        ),
        (_, 0) => {
            ("Nothing is planted yet".to_owned(), "With no profile, the other games can bring no seeds.".to_owned())
        }
        (0, _) => {
            ("The garden is resting".to_owned(), "Come back tomorrow. Nothing wilts while you are away.".to_owned())
        }
        _ => (
            format!("{} can grow today", count(thirsty, "plant")),
            format!("Each grows up to {} a day, and blooms at four.", count(rules.stages_a_day.into(), "stage")),
        ),
    };
    let tallies = [figure(garden.blooms.to_string(), "bloomed"), counted(garden.seeds.len(), "seed", " waiting")];
    let news = Node::column([Node::label(heading).style("heading"), Node::label(advice).style("muted")]).gap(2.0);
    let keys = hints(&[(&["←", "→"], "Choose"), (&["Enter", "A"], "Go")]);
    let menus = [Node::button(SETTINGS, "Settings"), Node::button(MENU, "Menu")];
    let buttons = chores(gardener, rules).with(menus).with([Node::spring(), keys]);
    let panel = Node::panel([Node::row([news.fill()]).with(tallies).gap(28.0), buttons]).width(930.0).padding(16.0);
    Screen::new("garden.title", panel).anchor(Anchor::Bottom).margin(16.0).modal()
}

fn results(round: &Round, answer: Option<&Result<Receipt, Dropped>>, gardener: &Gardener, rules: &Rules) -> Screen {
    let tally = round.line.tally();
    let (heading, gain, (list, words)) = match round.chore {
        Chore::Watering => ("Watered", counted(round.stages as usize, "stage", " grown"), ("In bloom", &round.bloomed)),
        Chore::Gathering => ("Gathered", counted(round.gathered.len(), "seed", ""), ("New seeds", &round.gathered)),
    };
    let accuracy = figure(format!("{:.0}%", (tally.accuracy() * 100.0).floor()), "accurate");
    let figures = Node::row([gain, figure(format!("{:.0}", tally.wpm()), "WPM"), accuracy].map(Node::fill));
    let more = if words.len() > NAMED { format!(" and {} more", words.len() - NAMED) } else { String::new() };
    let named = (!words.is_empty()).then(|| format!("{list}: {}{more}", words[..words.len().min(NAMED)].join(", ")));
    let is_resting = round.chore == Chore::Watering && thirsty(gardener, rules) == 0;
    let back = Node::button(BACK, "See the garden");
    let panel = Node::panel([Node::label(heading).style("title").align(Align::Center), figures])
        .with(named.map(|named| Node::label(named).style("success")))
        .with(is_resting.then(|| Node::label("That is all that can grow today.").style("muted")))
        .with([Node::rule(), Node::scroll("garden.receipt", [receipt(answer)])])
        .with([Node::row([back.style("primary").autofocus().fill(), chore(round.chore, gardener, rules).fill()])]);
    // The beds fill from the middle, and what has just grown there should stay in sight.
    Screen::new("garden.results", panel.width(480.0).gap(14.0)).anchor(Anchor::Left).margin(24.0).modal()
}

/// The one that is more worth doing has the focus.
fn chores(gardener: &Gardener, rules: &Rules) -> Node {
    let [water, gather] = [Chore::Watering, Chore::Gathering].map(|which| chore(which, gardener, rules));
    let first = |button: Node| button.style("primary").autofocus();
    Node::row(if thirsty(gardener, rules) > 0 { [first(water), gather] } else { [water, first(gather)] })
}

fn chore(chore: Chore, gardener: &Gardener, rules: &Rules) -> Node {
    match chore {
        Chore::Watering => Node::button(WATER, "Water the plants").enabled(thirsty(gardener, rules) > 0),
        Chore::Gathering if gardener.can_gather => Node::button(GATHER, "Gather seeds"),
        Chore::Gathering => Node::button(GATHER, "No words to gather").enabled(false),
    }
}

fn thirsty(gardener: &Gardener, rules: &Rules) -> usize {
    gardener.garden.plants().filter(|plant| thirst(plant, rules) > 0).count()
}

fn count(count: usize, thing: &str) -> String {
    format!("{count} {}", plural(count, thing))
}

fn counted(count: usize, thing: &str, doing: &str) -> Node {
    figure(count.to_string(), plural(count, thing) + doing)
}

fn plural(count: usize, thing: &str) -> String {
    format!("{thing}{}", if count == 1 { "" } else { "s" })
}
