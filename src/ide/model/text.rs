//! Colours and completion for the text of a card file. Offsets count UTF-16 units.

model! {
    pub struct Highlight {
        pub from: usize,
        pub to: usize,
        pub style: Style,
    }

    #[derive(Copy)]
    pub enum Style {
        Comment,
        Keyword,
        Key,
        String,
        Number,
        Punctuation,
    }

    pub struct Completions {
        /// Where the words start that an option replaces. The editor filters the options.
        pub from: usize,
        pub options: Vec<Completion>,
    }

    pub struct Completion {
        pub label: String,
        /// What is typed for it.
        pub text: String,
        pub help: String,
    }
}
