//! Shows the game to its tools, and carries out their orders.

use super::{GAME, Host, TOOLS};
use keel_contracts::{
    Problem,
    topics::{
        Toast, Tone,
        input::Focus,
        inspect::{Command, FeatureReport, Status, Timeline, Watch},
    },
};

/// Ten reports a second.
const REPORT_TICKS: u64 = 6;

#[derive(Default)]
pub struct Tools {
    pub held: bool,
    /// The game has been rewound, so nothing more is stored.
    pub scratch: bool,
    read_only: bool,
    steps: u32,
    watch: Option<Watch>,
    /// Whether the next report should not wait.
    urgent: bool,
}

impl Tools {
    pub fn new(read_only: bool) -> Self {
        Self { read_only, ..Self::default() }
    }

    /// Whether the game takes this tick.
    pub fn lets_game_run(&mut self) -> bool {
        let stepped = self.steps > 0;
        self.steps -= u32::from(stepped);
        self.urgent |= stepped;
        stepped || !self.held
    }
}

impl Host {
    pub(super) fn obey_tools(&mut self, commands: impl Iterator<Item = Command>) {
        commands.for_each(|command| self.command(command));
        if self.sites[TOOLS].world.has_changed::<Watch>() {
            self.tools.watch = self.sites[TOOLS].world.claimants().pop().map(|(_, watch)| watch);
            self.tools.urgent = true;
            // With no tool to resume it, a held game would be stuck.
            self.tools.held &= self.tools.watch.is_some();
            self.sites[GAME].world.watch(self.tools.watch.as_ref());
        }
    }

    /// Does what a tool would ask.
    pub fn command(&mut self, command: Command) {
        self.tools.urgent = true;
        match command {
            Command::SaveRecording => self.save_recording("saved"),
            _ if self.tools.read_only => {
                self.game().toast(&Toast::new("Others share this game, so tools can only look").tone(Tone::Warning))
            }
            Command::Hold => self.tools.held = true,
            Command::Resume => self.tools.held = false,
            Command::Step => (self.tools.held, self.tools.steps) = (true, self.tools.steps + 1),
            Command::Seek(tick) => self.seek(tick),
            Command::TakeOver => {
                self.game().take_over();
                // Whatever the recording held down is let go.
                [false, true].into_iter().for_each(|focused| self.game().post(&Focus { focused }));
            }
            Command::Toggle(feature) => self.toggle(&feature),
        }
    }

    fn seek(&mut self, tick: u64) {
        self.store_writes(GAME);
        if !std::mem::replace(&mut self.tools.scratch, true) {
            let text = "Rewound. From now until Keel closes, progress goes to a scratch copy, and your saves are left as they are.";
            log::info!(target: crate::world::HOST_NAME, "{text}");
            self.game().toast(&Toast::new(text).tone(Tone::Warning));
        }
        self.tools.held = true;
        if let Err(why) = self.game().seek(tick) {
            self.complain("Cannot rewind", &[Problem::new(why).help("choose a tick after that feature's last swap")]);
        }
        self.tend_children(GAME);
    }

    #[inline]
    pub(super) fn report_to_tools(&mut self, game_ran: bool) {
        let (Some(watch), [game, tools, ..]) = (&self.tools.watch, &mut self.sites[..]) else { return };
        if game_ran {
            game.world.sample();
        }
        if std::mem::take(&mut self.tools.urgent) || game_ran && self.ticks.is_multiple_of(REPORT_TICKS) {
            let ((first, last), Tools { held, scratch, read_only, .. }) = (game.world.reach(), &self.tools);
            let timeline = Timeline {
                first,
                now: game.world.ticks(),
                last,
                held: *held,
                scratch: *scratch,
                read_only: *read_only,
            };
            let mut inspection = game.world.inspect(watch, timeline);
            inspection
                .features
                .extend(game.wish.without.iter().map(|name| FeatureReport::new(name, Status::Off, String::new())));
            tools.world.preset(&inspection);
        }
    }
}
