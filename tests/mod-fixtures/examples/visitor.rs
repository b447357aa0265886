//! A well-behaved mod for the garden. It uses each of the host's services, and keeps a diary.
//!
//! `also=USE` adds one more use of a topic. `chat` makes it keep what players write, and `form` shows text fields.

use keel_contracts::{
    prelude::*,
    topics::{
        Launch, Pause,
        input::Button,
        inspect::Command,
        mods::ModCommand,
        ui::{Node, PrivateEdit, Screen},
    },
};
use keel_mod_fixtures::{
    tag::{self, Fixture, Tagged},
    topics::*,
};

#[derive(Default, Serialize, Deserialize)]
struct Visitor {
    diary: Diary,
    overheard: Vec<String>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    step: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { step: 1 }
    }
}

#[derive(Serialize, Deserialize)]
struct Later(u64);

#[derive(Serialize, Deserialize)]
struct Ponder(u64);

#[derive(Serialize, Deserialize)]
struct Letter(String);

impl Record for Letter {
    const COLLECTION: &str = "letters";
}

impl Visitor {
    fn admire(&mut self, bloom: &Bloomed, ctx: &mut Ctx) {
        self.diary.bloom = Some(bloom.clone());
        self.diary.weather = ctx.get();
        self.diary.leaves = ctx.rows::<Plant>().iter().map(|(_, plant)| plant.leaves).collect();
        self.diary.measured = ctx.call(Measure).unwrap_or_default();
        let chance = ctx.rng().below(1000).into();
        ctx.after(7, Later(chance));
        ctx.claim(&self.diary);
    }

    fn overhear(&mut self, text: &str, ctx: &mut Ctx) {
        self.overheard.push(text.to_owned());
        ctx.save("last", &Letter(text.to_owned())).unwrap();
    }
}

impl Feature for Visitor {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.settings::<Settings>().claims::<Diary>().sends::<Water>().may_call::<Measure>();
        wiring
            .on_start(|this, ctx| this.diary.visits = Total::add(ctx, ctx.settings::<Settings>().step))
            .on_load(|this, ctx| {
                let step = ctx.settings::<Settings>().step;
                if std::mem::replace(&mut this.diary.step, step) != step {
                    ctx.claim(&this.diary);
                }
            })
            .on_timer("later", |_, Later(chance), ctx| ctx.start_job(Ponder(chance)))
            .job(
                "ponder",
                |Ponder(chance)| chance * chance,
                |this, luck, ctx| {
                    this.diary.luck += luck;
                    ctx.send(Water(2));
                },
            );
        match tag::value("also") {
            Some("ahead") => wiring.on(|_, _: &grown::Bloomed, _| {}),
            Some("retyped") => wiring.on(|_, _: &odd::Retyped, _| {}),
            Some("needs") => wiring.reads::<Weather>(),
            Some("pay") => wiring.may_call::<Pay>(),
            Some("open-pay") => wiring.may_call::<odd::OpenPay>(),
            Some("frost") => wiring.on(|_, _: &Frost, _| {}),
            Some("bloom") => wiring.sends::<Bloomed>(),
            Some("weather") => wiring.owns::<Weather>(),
            Some("button") => wiring.sends::<Button>(),
            Some("pause") => wiring.claims::<Pause>(),
            Some("launch") => wiring.sends::<Launch>(),
            Some("trust") => wiring.sends::<ModCommand>(),
            Some("rewind") => wiring.sends::<Command>(),
            _ => wiring,
        };
        // A feature has one type for each topic.
        if !matches!(tag::value("also"), Some("ahead" | "retyped")) {
            wiring.on(Self::admire);
        }
        wiring
            .on_change(|this, weather: Option<&Weather>, _| this.diary.heard_weather = weather.cloned())
            .on_row(|this, _, plant: Option<&Plant>, _| this.diary.heard_leaves += plant.map_or(0, |own| own.leaves));
        if tag::has("chat") {
            wiring.on(|this, chat: &Chat, ctx| this.overhear(&chat.0, ctx));
            wiring.on(|this, edit: &PrivateEdit, ctx| this.overhear(&edit.text, ctx));
        }
        if tag::has("form") {
            wiring.sends::<Screen>().on_frame(|_, _, stage| {
                let field = |id| Node::field(id, "", "");
                let fields = [field("form.open"), field("form.private").private(), field("form.secret").secret()];
                stage.show(Screen { closable: true, ..Screen::new("form", Node::panel(fields)).modal().layer(1000) });
            });
        }
    }
}

impl Fixture for Visitor {
    const NAME: &str = "visitor";
}

keel_abi::export_guest!(Tagged<Visitor>);
