//! A bot that plays `sparks` as a player does: with keys and the widgets on screen. It takes prices and gains from the
//! panel, and from the game's state only what is drawn around the seed.

use crate::{campaign::screens, sitting::work};
use keel_contracts::{
    TICK_HZ,
    topics::{
        input::{Button, Control, Key},
        ui::{Action, Node},
    },
};
use keel_runtime::Host;
use serde_json::Value as Json;

const TAPS_A_SECOND: u32 = 4;
const SEATS: usize = 6;
/// The panel's tabs.
const SHOP: u32 = 0;
const TOOLS: u32 = 1;
const GIFTS: u32 = 2;
/// Starlight below this has passed the seed.
const SEED_Y: f64 = 200.0;

#[derive(Clone, Copy)]
pub struct Habits {
    /// How much of each minute it spends tapping.
    pub taps_s: u32,
    /// How often it looks at the panel.
    pub shops_every_s: u32,
    /// How often it steers in a rush.
    pub steers_every_ticks: u32,
}

impl Habits {
    pub const TIRELESS: Self = Self { taps_s: 60, shops_every_s: 8, steers_every_ticks: 8 };
}

/// A card in the panel.
struct Offer {
    widget: String,
    price: f64,
    /// In Sparks a second.
    gain: f64,
}

struct Tool {
    id: String,
    /// None once it is owned.
    price: Option<f64>,
}

pub struct Tender<'a> {
    host: &'a mut Host,
    clock: Box<dyn FnMut(&mut Host) + 'a>,
    habits: Habits,
    /// Since this seed was planted.
    seconds: u32,
    /// In the order of their Makers. There are none until their page opens.
    tools: Vec<Tool>,
    /// The price of what it is saving for.
    wanted: f64,
}

impl<'a> Tender<'a> {
    /// Takes the controls of a host that runs `sparks`, at its title.
    pub fn new(host: &'a mut Host, habits: Habits) -> Self {
        Self { host, clock: Box::new(Host::tick), habits, seconds: 0, tools: Vec::new(), wanted: 0.0 }
    }

    /// With each tick run by `clock`, which may time it.
    pub fn clocked(self, clock: impl FnMut(&mut Host) + 'a) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    /// Plays for a second, or through a rush. If that ends in a launch, it gives the run's minutes.
    pub fn tend(&mut self) -> Option<f64> {
        if self.seconds == 0 {
            self.wait(2);
            self.click("sparks.play");
            self.turn_to(GIFTS);
            self.cards("sparks.gift.").iter().for_each(|gift| self.click(&gift.id));
        }
        for _ in 0..TAPS_A_SECOND {
            if self.seconds % 60 < self.habits.taps_s {
                self.tap(Key::Space);
            }
            self.wait(TICK_HZ / TAPS_A_SECOND);
        }
        self.seconds += 1;
        if !self.seconds.is_multiple_of(self.habits.shops_every_s) {
            return None;
        }
        let run = self.game()["progress"]["run"].take();
        if number(&run["sparks"]) >= self.wanted {
            while self.buy() {}
        }
        if run["rush_wait"] == 0.0 && run["teams_turned"] != 0 {
            self.rush();
        }
        (run["tasks_done"] == 6).then(|| self.launch())
    }

    /// Buys what soonest repays the wait for it and its price, if it can now.
    fn buy(&mut self) -> bool {
        let game = self.game();
        let (run, yields) = (&game["progress"]["run"], &game["yields"]);
        if self.tools.is_empty() && number(&run["tasks_done"]) >= 2.0 {
            self.read_tools();
        }
        let tapping = number(&yields["per_tap"]) * f64::from(TAPS_A_SECOND * self.habits.taps_s) / 60.0;
        let (mut offers, outputs) = self.read_shop(run);
        if let Some(tap_power) = offers.last_mut() {
            tap_power.gain = tapping / (number(&run["tap_level"]) + 1.0);
        }
        let has_tool = self.tools.iter().any(|tool| tool.price.is_none());
        let teamed = |bought| self.best_side(&outputs, bought).1;
        offers.extend(self.tools.iter().enumerate().filter_map(|(maker, tool)| {
            // The first opens the ring and the rush.
            let gain = if has_tool || maker > 0 { teamed(Some(maker)) - teamed(None) } else { f64::INFINITY };
            Some(Offer { widget: format!("sparks.unlock.{}", tool.id), price: tool.price?, gain })
        }));
        let (sparks, income) = (number(&run["sparks"]), number(&yields["per_second"]) + tapping);
        let repaid_s = |offer: &Offer| (offer.price - sparks).max(0.0) / income + offer.price / offer.gain;
        let best = offers.into_iter().min_by(|one, other| repaid_s(one).total_cmp(&repaid_s(other)));
        self.wanted = best.as_ref().map_or(0.0, |best| best.price);
        let Some(best) = best.filter(|best| best.price <= sparks) else { return false };
        let is_tool = best.widget.starts_with("sparks.unlock.");
        self.turn_to(if is_tool { TOOLS } else { SHOP });
        self.click(&best.widget);
        if is_tool {
            self.read_tools();
        }
        self.make_teams(&outputs, &run["ring"]);
        true
    }

    /// The Makers and then tap power, and what each Maker makes with no TEAM.
    fn read_shop(&mut self, run: &Json) -> (Vec<Offer>, Vec<f64>) {
        self.turn_to(SHOP);
        let mut outputs = Vec::new();
        let offers = self.cards("sparks.").into_iter().map(|card| {
            let [_, note, price] = &texts(&card)[..] else { panic!("{} has a new layout", card.id) };
            if let Some(maker) = card.id.strip_prefix("sparks.hire.") {
                let teams = if note.ends_with("TEAM") { 2.0 } else { 1.0 };
                outputs.push(figure(note) * number(&run["makers"][maker]) / teams);
            }
            Offer { price: figure(price), gain: figure(note), widget: card.id }
        });
        (offers.collect(), outputs)
    }

    fn read_tools(&mut self) {
        self.turn_to(TOOLS);
        let tool = |node: Node| match node.id.strip_prefix("sparks.unlock.") {
            Some(id) => Some(Tool { id: id.to_owned(), price: Some(figure(texts(&node).last()?)) }),
            None => Some(Tool { id: node.id.strip_prefix("sparks.fit.1.")?.to_owned(), price: None }),
        };
        self.tools = self.widgets().into_iter().filter_map(tool).collect();
    }

    /// The slots face every other seat. This gives the first Maker of the better side, and what its TEAMs would add.
    fn best_side(&self, outputs: &[f64], bought: Option<usize>) -> (usize, f64) {
        let has_tool = |maker: &usize| Some(*maker) == bought || self.tools[*maker].price.is_none();
        let makers = outputs.len().min(self.tools.len());
        let [even, odd] = [0, 1].map(|first| (first..makers).step_by(2).filter(has_tool).map(|it| outputs[it]).sum());
        if odd > even { (1, odd) } else { (0, even) }
    }

    fn make_teams(&mut self, outputs: &[f64], ring: &Json) {
        let (first, _) = self.best_side(outputs, None);
        let turn = number(&ring["turn"]) as usize;
        let turns = (first + 1 + turn) % 2;
        for maker in (first..self.tools.len()).step_by(2) {
            let (Tool { id, price }, slot) = (&self.tools[maker], (maker + 1 + turn + turns) % SEATS / 2);
            if price.is_none() && ring["slots"][slot] != **id {
                let widget = format!("sparks.fit.{}.{id}", slot + 1);
                self.turn_to(TOOLS);
                self.click(&widget);
            }
        }
        if turns > 0 && self.tools.iter().any(|tool| tool.price.is_none()) {
            self.tap(Key::KeyE);
            self.wait(2);
        }
    }

    fn rush(&mut self) {
        self.tap(Key::KeyR);
        self.wait(2);
        while let Json::Object(rush) = self.game()["rush"].take() {
            let mut lights = rush["lights"].as_array().into_iter().flatten().map(|light| &light["at"]);
            let (x, next) = (number(&rush["x"]), lights.find(|at| number(&at[1]) < SEED_Y));
            let miss = next.map_or(x, |at| number(&at[0])) - x - number(&rush["speed"]) * 0.2;
            self.press(Key::ArrowLeft, miss < -25.0);
            self.press(Key::ArrowRight, miss > 25.0);
            self.wait(self.habits.steers_every_ticks);
        }
        [Key::ArrowLeft, Key::ArrowRight].into_iter().for_each(|key| self.press(key, false));
    }

    fn launch(&mut self) -> f64 {
        ["sparks.launch", "sparks.confirm"].into_iter().for_each(|id| self.click(id));
        self.wait(6 * TICK_HZ);
        (self.seconds, self.tools, self.wanted) = Default::default();
        let stars = self.game()["progress"]["legacy"]["stars"].take();
        number(&stars.as_array().and_then(|stars| stars.last()).expect("it did not launch")["seconds"]) / 60.0
    }

    fn game(&mut self) -> Json {
        self.host.game().feature_json("sparks").expect("Sparks is not running")["game"].take()
    }

    /// Each widget of the top screen. It draws a frame only to read one.
    fn widgets(&mut self) -> Vec<Node> {
        fn gather(node: Node, found: &mut Vec<Node>) {
            if node.id.is_empty() || node.id.starts_with("sparks.page.") {
                node.children.into_iter().for_each(|child| gather(child, found));
            } else {
                found.push(node);
            }
        }
        let (top, mut found) = (screens(self.host).into_iter().rfind(|screen| screen.modal), Vec::new());
        self.host.show(false);
        top.into_iter().for_each(|screen| gather(screen.root, &mut found));
        found
    }

    fn cards(&mut self, prefix: &str) -> Vec<Node> {
        self.widgets().into_iter().filter(|node| node.id.starts_with(prefix) && !node.children.is_empty()).collect()
    }

    fn turn_to(&mut self, tab: u32) {
        work(self.host, "sparks.tabs", Action::Select(tab));
        self.wait(1);
    }

    fn click(&mut self, id: &str) {
        work(self.host, id, Action::Click);
        self.wait(1);
    }

    fn press(&mut self, key: Key, down: bool) {
        self.host.post(&Button { control: Control::Key(key), down, pad: 0, sub_tick: 0.5 });
    }

    fn tap(&mut self, key: Key) {
        [true, false].into_iter().for_each(|down| self.press(key, down));
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| (self.clock)(self.host));
    }
}

/// An amount is saved as text. What is missing is 0.
fn number(value: &Json) -> f64 {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(0.0)
}

/// The figure that some text opens with, as in `+1.2 a second`, `3,000` or `1.25M`.
fn figure(text: &str) -> f64 {
    let word = text.split(' ').next().unwrap_or_default().replace(',', "");
    word.replace('M', "e6").replace('B', "e9").replace('T', "e12").parse().unwrap_or(0.0)
}

fn texts(node: &Node) -> Vec<String> {
    let own = (!node.text.is_empty()).then(|| node.text.clone());
    own.into_iter().chain(node.children.iter().flat_map(texts)).collect()
}
