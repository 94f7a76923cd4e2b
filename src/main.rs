//! The `deckpress` program.

fn main() -> std::process::ExitCode {
    deckpress::main()
}
