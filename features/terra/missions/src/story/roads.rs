//! Which areas lead to which, as `world` offers it.

use campaign_contracts::{Whither, kinds};
use keel_contracts::prelude::*;
use std::collections::BTreeSet;

pub type Areas<'a> = BTreeSet<&'a str>;

/// A site that leads to another area. An extraction with several destinations makes several.
pub struct Way {
    pub from: Whither,
    pub to: String,
}

pub struct Roads {
    /// All of them, whether or not a way leads there.
    pub areas: Vec<String>,
    /// Where a new character starts. With `world` left out, there is none.
    pub first: Option<String>,
    pub ways: Vec<Way>,
    pub dungeons: Vec<String>,
}

impl Roads {
    pub fn load(loader: &mut Loader) -> Self {
        let mut offered = loader.table::<Vec<String>>("offered").into_map();
        let mut take = |kind: &str| offered.remove(kind).unwrap_or_default();
        let way = |id: &String| {
            let (area, rest) = id.split_once('/')?;
            let (to, site) = rest.split_once('/')?;
            Some(Way { from: Whither { area: area.to_owned(), site: site.to_owned() }, to: to.to_owned() })
        };
        Self {
            areas: take(kinds::AREA),
            first: take("terra.first-area").pop(),
            ways: take("terra.way").iter().filter_map(way).collect(),
            dungeons: take("terra.dungeon"),
        }
    }

    /// Where using a site can take a player.
    pub fn exits<'a>(&'a self, site: &'a Whither) -> impl Iterator<Item = &'a str> {
        self.ways.iter().filter(move |way| way.from == *site).map(|way| way.to.as_str())
    }

    /// `from`, and all that it leads to through areas that are open.
    pub fn beyond<'a>(&'a self, from: &'a str, is_open: impl Fn(&str) -> bool) -> Areas<'a> {
        self.flood(from, |way| is_open(&way.to).then_some((&way.from.area, &way.to)))
    }

    /// `from`, and those of them that lead back to it.
    pub fn round_trips<'a>(&'a self, from: &'a str, is_open: impl Fn(&str) -> bool) -> Areas<'a> {
        let back = self.flood(from, |way| is_open(&way.to).then_some((&way.to, &way.from.area)));
        &self.beyond(from, is_open) & &back
    }

    fn flood<'a>(&'a self, from: &'a str, ends: impl Fn(&'a Way) -> Option<(&'a String, &'a String)>) -> Areas<'a> {
        let links: Vec<_> = self.ways.iter().filter_map(ends).collect();
        let (mut found, mut frontier) = (Areas::from([from]), vec![from]);
        while let Some(here) = frontier.pop() {
            let next = links.iter().filter(|(near, _)| *near == here).map(|(_, far)| far.as_str());
            frontier.extend(next.filter(|far| found.insert(*far)));
        }
        found
    }
}
