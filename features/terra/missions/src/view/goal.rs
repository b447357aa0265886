//! The quiet line on the HUD that says what to do now, and the controls that it takes.

use super::attempts;
use crate::{
    client::Client,
    story::{Hint, Story},
    topics::{Score, Tally},
};
use campaign_contracts::Primary;
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node},
};
use stock_contracts::{Bindings, Device};
use terra_contracts::{ease, slots};

const WIDTH: f32 = 292.0;
/// How long a new goal stands out.
const FRESH_SECONDS: f32 = 2.0;

/// It is the goal of the fight that is on, or else of the Primary.
pub fn show(client: &Client, age_seconds: f32, stage: &mut Stage) {
    let (story, fight) = (stage.content::<Story>(), client.duty.fight.as_ref());
    let style = &story.scenery.style;
    let id = match (fight, &client.journal.primary) {
        (Some(fight), _) => &fight.mission,
        (None, Some(Primary::Mission(id))) => id,
        (None, _) => return,
    };
    let Some(entry) = client.journal.entries.iter().find(|entry| entry.id == *id) else { return };
    let (Some(goal), Some((_, whither))) = (entry.goals.last(), &entry.next) else { return };
    let color = style.gold.mix(style.text, ease(age_seconds / FRESH_SECONDS));
    let mut lines = vec![
        Node::caption(&entry.title).color(style.gold),
        Node::label(&goal.text).style("small").color(color).id("missions.goal"),
    ];
    let aside = |text: String| Node::label(text).style("small").color(style.muted);
    match fight.map(|fight| &fight.score) {
        Some(Score::Kills { down, of }) => lines.push(meter(*down, *of, format!("{down} / {of}"), story)),
        Some(Score::Hold { seconds, of, inside }) => {
            lines.push(meter(*seconds, *of, format!("{} s", of.saturating_sub(*seconds)), story));
            lines.extend(fight.filter(|_| !inside).map(|fight| match fight.wanted {
                0 | 1 => aside("Stand inside the ring".to_owned()),
                wanted => aside(format!("Stand in {wanted} rings at once: {} held", taken(fight))),
            }));
        }
        Some(Score::Together { seconds }) => {
            let (done, of) = fight.map_or((0, 0), |fight| (taken(fight), fight.wanted.into()));
            lines.push(meter(done, of, format!("{done} / {of}"), story));
            lines.extend((of > 1).then(|| aside(format!("One each, within {seconds} s of each other"))));
        }
        None => {}
    }
    if whither.area != client.area {
        lines.extend(client.atlas.0.get(&whither.area).map(|area| aside(format!("→ {}", area.info.name))));
    } else if let Some(step) = Client::step(story, entry).filter(|step| !step.hints.is_empty())
        && let Some(bindings) = stage.get::<Bindings>()
    {
        lines.extend(step.hints.iter().filter_map(|hint| controls(hint, &bindings)));
    }
    lines.extend(client.duty.attempts_left.filter(|left| *left > 0).map(|left| {
        let color = if left == 1 { style.danger } else { style.muted };
        Node::caption(&attempts(left)).color(color).id("missions.attempts")
    }));
    stage.show(Fill::new(slots::TOP_LEFT, Node::panel(lines).gap(4.0).padding(10.0).width(WIDTH)));
}

fn taken(fight: &Tally) -> u32 {
    fight.marks.iter().filter(|mark| mark.is_taken).count() as u32
}

fn meter(done: u32, of: u32, readout: String, story: &Story) -> Node {
    let style = &story.scenery.style;
    let bar = Node::progress(done as f32 / of.max(1) as f32).color(style.gold).fill();
    Node::row([bar, Node::label(readout).style("caption").color(style.text).id("missions.tally")]).gap(8.0)
}

/// Labels that differ only in their last word, as a stick's four ways do, are shown as the words that they share.
fn controls(Hint(actions, meaning): &Hint, bindings: &Bindings) -> Option<Node> {
    let mut labels: Vec<_> = actions.iter().filter_map(|action| bindings.label(action)).collect();
    let stem = labels.first()?.rsplit_once(' ').map(|(stem, _)| stem);
    let most_apart = if bindings.device == Device::Pad { 1 } else { 2 };
    if let Some(stem) =
        stem.filter(|stem| labels.len() > most_apart && labels.iter().all(|label| label.starts_with(stem)))
    {
        labels = vec![stem];
    }
    let caps = labels.into_iter().map(|label| Node::label(label).style("key"));
    Some(Node::row(caps).with([Node::label(meaning).style("small").fill()]).gap(5.0))
}
