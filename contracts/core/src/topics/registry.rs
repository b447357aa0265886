//! The list by which the host knows its own topics.

use super::*;
use crate::topic::{Topic, TopicInfo};

/// A topic whose type the host itself knows.
pub struct HostTopic {
    /// The topic.
    pub info: TopicInfo,
    /// Whether the host sends or owns it, and so meets a need for it.
    pub provided: bool,
}

fn from_host<T: Topic>() -> HostTopic {
    HostTopic { info: TopicInfo::of::<T>(), provided: true }
}

fn to_host<T: Topic>() -> HostTopic {
    HostTopic { info: TopicInfo::of::<T>(), provided: false }
}

/// Every topic of the host's own.
pub fn all() -> Vec<HostTopic> {
    vec![
        from_host::<Activated>(),
        from_host::<Swapped>(),
        from_host::<Rejected>(),
        from_host::<Faulted>(),
        from_host::<Deactivated>(),
        from_host::<ContentReloaded>(),
        from_host::<ContentRejected>(),
        from_host::<Runaway>(),
        from_host::<ChildFailed>(),
        from_host::<Experiences>(),
        from_host::<Running>(),
        from_host::<Date>(),
        from_host::<TimeZone>(),
        from_host::<files::Texts>(),
        from_host::<files::Exported>(),
        from_host::<net::Peers>(),
        from_host::<net::Link>(),
        from_host::<net::Update>(),
        from_host::<net::Playout>(),
        from_host::<client::Connection>(),
        from_host::<client::Recalled>(),
        from_host::<client::Authorized>(),
        from_host::<server::ServerInfo>(),
        from_host::<server::Sessions>(),
        from_host::<server::Order>(),
        from_host::<store::Leases>(),
        from_host::<store::Decided>(),
        from_host::<store::Changed>(),
        from_host::<secret::Done>(),
        from_host::<http::Fetched>(),
        from_host::<http::Asked>(),
        from_host::<mods::Mods>(),
        from_host::<inspect::Inspection>(),
        from_host::<input::Button>(),
        from_host::<input::Axis>(),
        from_host::<input::Typed>(),
        from_host::<input::Composing>(),
        from_host::<input::Pointer>(),
        from_host::<input::Focus>(),
        from_host::<input::Pad>(),
        from_host::<input::KeyLabel>(),
        from_host::<ui::UiAction>(),
        from_host::<ui::PrivateEdit>(),
        to_host::<canvas::Canvas>(),
        to_host::<scene::Camera>(),
        to_host::<scene::Grab>(),
        to_host::<scene::Environment>(),
        to_host::<scene::Light>(),
        to_host::<scene::Batch>(),
        to_host::<scene::Burst>(),
        to_host::<scene::Emitter>(),
        to_host::<scene::Trail>(),
        to_host::<scene::Decal>(),
        to_host::<scene::Effect>(),
        to_host::<ui::Screen>(),
        to_host::<ui::Fill>(),
        to_host::<ui::Theme>(),
        to_host::<sound::Sound>(),
        to_host::<sound::Loop>(),
        to_host::<sound::Music>(),
        to_host::<display::Display>(),
        to_host::<display::FrameCap>(),
        to_host::<input::TextEntry>(),
        to_host::<files::ReadTexts>(),
        to_host::<files::Export>(),
        to_host::<Launch>(),
        to_host::<Preload>(),
        to_host::<Quit>(),
        to_host::<net::Audience>(),
        to_host::<net::Corrected>(),
        to_host::<client::Connect>(),
        to_host::<client::HostGame>(),
        to_host::<client::Disconnect>(),
        to_host::<client::Confide>(),
        to_host::<client::Recall>(),
        to_host::<client::Forget>(),
        to_host::<client::Authorize>(),
        to_host::<client::OpenPage>(),
        to_host::<server::Admissions>(),
        to_host::<server::Instances>(),
        to_host::<server::Dismiss>(),
        to_host::<server::Commands>(),
        to_host::<server::Report>(),
        to_host::<store::Proposal>(),
        to_host::<secret::Task>(),
        to_host::<secret::Entrust>(),
        to_host::<http::Fetch>(),
        to_host::<http::Routes>(),
        to_host::<http::Answer>(),
        to_host::<mods::ModCommand>(),
        to_host::<inspect::Watch>(),
        to_host::<inspect::Command>(),
        to_host::<Pause>(),
        to_host::<Toast>(),
        to_host::<ChildWorlds>(),
    ]
}
