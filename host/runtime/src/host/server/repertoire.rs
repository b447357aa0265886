//! Which of the installed games a server is for, so that a player who brings another can be told.

use crate::{catalog::Catalog, experience::Experience, remote::wire::Terms};
use keel_contracts::topics::ExperienceInfo;

#[derive(Default)]
pub struct Repertoire {
    /// Those that list every stock feature that the server needs of a client.
    fitting: Vec<ExperienceInfo>,
    others: Vec<ExperienceInfo>,
}

impl Repertoire {
    pub fn new(catalog: &Catalog, server: &Terms) -> Self {
        let [games, _] = catalog.described();
        let (fitting, others) = games.into_iter().partition(|game| {
            let lists_all = |game: Experience| server.stock_features().all(|name| game.entries.contains_key(name));
            catalog.experience(&game.name).is_ok_and(lists_all)
        });
        Self { fitting, others }
    }

    /// Why a client that plays the experience `brought` is refused. A list of all that another game lacks is no help.
    pub fn refusal(&self, brought: &str, differences: &[String]) -> String {
        let titles = self.fitting.iter().map(|game| game.title.as_str()).collect::<Vec<_>>().join(" or ");
        let list = differences.join("\n- ");
        match (self.fitting.first(), self.others.iter().find(|game| game.name == brought)) {
            (Some(right), Some(wrong)) => format!(
                "This server is for {titles}, not {}. Join it from that game: `keel play {} --connect ADDRESS`.",
                wrong.title, right.name
            ),
            (Some(_), None) => {
                format!("This game differs from the server's {titles}. Install the same release and mods.\n- {list}")
            }
            (None, _) => format!("This game differs from the server's. Install the same release and mods.\n- {list}"),
        }
    }
}
