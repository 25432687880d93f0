//! The arguments, attributes and blocks of a resource type.
