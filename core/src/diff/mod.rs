//! One structured difference between two values, for text and for the page.
