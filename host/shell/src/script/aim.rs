//! Finds where to put the pointer to work a widget, or how a pad gets to it, or says why a player could not.

use crate::ui::{Map, Role, Target, Ui};
use egui::Pos2;
use keel_contracts::{Problem, did_you_mean, topics::input::Control};

/// A walk that is longer is going round in circles.
const MAX_PRESSES: u64 = 500;

/// A widget on screen, or else the ids that are nearest to the one asked for.
pub fn find<'a>(map: &'a Map, id: &str) -> Result<&'a Target, Problem> {
    map.get(id).ok_or_else(|| {
        let ids =
            map.targets.iter().map(|target| target.id.as_str()).filter(|id| !id.is_empty() && !id.ends_with("#page"));
        let help = match ids.clone().next() {
            Some(_) => did_you_mean(id, ids),
            None => "no widget is on screen; wait for one with `Until(Widget(...), ticks)`".to_owned(),
        };
        Problem::new(format!("no widget named {id:?} is on screen")).help(help)
    })
}

/// Scrolls a widget into sight, and returns it if a player could use it.
pub fn reach(ui: &mut Ui, id: &str) -> Result<Target, Problem> {
    ui.reveal(id);
    let target = find(ui.map(), id)?;
    if let Some(modal) = ui.map().modal.as_ref().filter(|_| ui.map().is_covered(target)) {
        return Err(Problem::new(format!("{id:?} is covered by the modal screen {:?}", modal.id))
            .help("close that screen first"));
    }
    Ok(target.clone())
}

/// The next press of the D-pad on the way to a widget, after so many, or none once that has the focus.
pub fn way_to(ui: &Ui, id: &str, presses: u64) -> Result<Option<Control>, Problem> {
    let target = find(ui.map(), id)?;
    if ui.focus() == Some(id) {
        return Ok(None);
    }
    ui.way_to(target).filter(|_| presses < MAX_PRESSES).map(Some).ok_or_else(|| {
        Problem::new(format!("the D-pad does not lead to {id:?}"))
            .help("it reaches only the enabled controls of the top modal screen")
    })
}

/// A point at which a press would land on the widget, and on nothing in or over it.
pub fn press_point(map: &Map, target: &Target) -> Result<Pos2, Problem> {
    let (id, rect) = (&target.id, target.rect.intersect(target.clip));
    if !target.enabled {
        return Err(Problem::new(format!("{id:?} is disabled")).help("first do whatever enables it"));
    }
    if !target.is_control() {
        return Err(Problem::new(format!("{id:?} is not something that can be pressed"))
            .help("name a button or another control"));
    }
    let points = match target.role {
        // Anywhere else would move it, or step it back.
        Role::Slider { value, scale, .. } => vec![Pos2::new(scale.x_of(value), rect.center().y)],
        Role::Choice { .. } => vec![rect.lerp_inside([0.97, 0.5])],
        _ => {
            [[0.5, 0.5], [0.02, 0.5], [0.98, 0.5], [0.5, 0.02], [0.5, 0.98]].map(|share| rect.lerp_inside(share)).into()
        }
    };
    let lands = |point: &Pos2| map.control_under(Some(*point)).is_some_and(|under| under.id == *id);
    points.into_iter().find(lands).ok_or_else(|| {
        Problem::new(format!("{id:?} is out of sight, or under something else"))
            .help("take a `Screenshot` here to see why")
    })
}
