//! The small providers, which compute their results instead of asking a cloud.

mod local;
mod moment;
mod null;
mod random;
mod time;
mod tls;

pub use local::Local;
pub use moment::Moment;
pub use null::Null;
pub use random::Random;
pub use tls::Tls;

pub use self::time::Time;
