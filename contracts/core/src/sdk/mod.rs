//! What a feature's author writes against.

mod cache;
mod ctx;
mod feature;
mod given;
mod halves;
mod instance;
mod link;
mod records;
mod slots;
mod stage;
mod table;
mod view;
mod wiring;

pub use cache::Cache;
pub use ctx::{CallError, Ctx, TimerId};
pub use feature::{Feature, Package};
pub use given::Given;
pub use halves::{Halves, NoClient};
pub use instance::Instance;
pub use records::{Record, RecordError};
pub use stage::Stage;
pub use table::Table;
pub use view::ViewWiring;
pub use wiring::Wiring;
