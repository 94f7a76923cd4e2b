#![no_main]

deckpress_fuzz::target!(deckpress::fuzz::ZIP);
