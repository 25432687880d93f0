//! Planground's page.
