//! Topics of Terra Firma's Online realm. They build on `campaign-contracts`.
//!
//! A server's services run `terra-online`, and each of its instances runs `terra-firma`, as Solo does. An instance holds
//! one area for its whole life, so to travel is to change instance. A half that belongs to the services does nothing in
//! a world that has no `Sessions`.
//!
//! | World | Feature | Owns (↓ goes down to clients) | Hears | Posts |
//! |---|---|---|---|---|
//! | services | `realm` | [`Presence`] | [`Embark`] [`Disembark`] [`Concluded`] | [`Commission`] [`Expect`] |
//! | services | `social` | [`Fireteams`] [`Abroad`] | call: [`ClanOf`] | |
//! | services | `chat` | | call: [`Overheard`] | |
//! | services | `ladder` | | [`Concluded`]; calls: [`LadderPage`] [`RungOf`] | |
//! | services | `companion-api` | | [`Showcase`] [`Definitions`] [`Retired`] | |
//! | instance | `frontend` | [`Posting`]↓ | [`Commission`] [`Expect`] [`Depart`] | [`Embark`] [`Disembark`] |
//! | instance | `world` | | call: [`Destination`] | |
//! | instance | `matches` | | [`Resolved`] [`SkillKill`] | [`Concluded`] [`Showcase`] [`Definitions`] |
//!
//! # From sign-in to the world
//!
//! 1. `realm` seats a player who has signed in in a [`Purpose::Lobby`], where `frontend` lists their characters.
//! 2. They pick one. `frontend` asks `world` for its [`Destination`], and posts an [`Embark`].
//! 3. `realm` finds or opens an instance of that area, posts an [`Expect`] to it, and seats them there.
//! 4. As they arrive, `frontend` puts the `Character` on their body, and all goes on as in Solo.
//! 5. To travel, `world` sends a [`Depart`]. `frontend` posts an [`Embark`] for it, and so back to step 3.

mod fixture;
mod ghost;
mod passage;
mod people;
mod showcase;
pub mod slots;
pub mod text;
mod witness;

pub use fixture::*;
pub use ghost::*;
pub use passage::*;
pub use people::*;
pub use showcase::*;
pub use witness::*;
