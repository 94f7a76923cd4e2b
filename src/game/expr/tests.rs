//! Expressions from their text to their value.
