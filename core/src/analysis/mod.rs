//! What can be said about a plan beyond what the real tools print.
