//! Parts that know nothing of any one feature.

mod dialog;
mod menu;
mod tabs;
mod value;
mod windowed;

pub use dialog::Dialog;
pub use menu::Menu;
pub use tabs::Tabs;
pub use value::{action_badge, shown_value};
pub use windowed::Windowed;
