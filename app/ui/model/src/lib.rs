//! The logic of Planground's page, without a browser.
