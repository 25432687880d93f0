//! Parts that know nothing of any one feature.

mod choice;
mod dialog;
mod folded_list;
mod menu;
mod tabs;
mod value;
mod windowed;

pub use choice::{Choice, root_choice};
pub use dialog::Dialog;
pub use folded_list::folded_list;
pub use menu::Menu;
pub use tabs::Tabs;
pub use value::{action_badge, shown_value};
pub use windowed::Windowed;
