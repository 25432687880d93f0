//! What has been applied.
