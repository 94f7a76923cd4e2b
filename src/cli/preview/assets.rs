//! The files of the page, built into the program.

use super::http::Response;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

/// The file at this address.
pub fn find(path: &str) -> Option<Response> {
    let (media_type, bytes): (_, &[u8]) = match path {
        "/" => (
            "text/html; charset=utf-8",
            include_bytes!("page/index.html"),
        ),
        "/app.js" => (SCRIPT, include_bytes!("page/app.js")),
        "/cards.js" => (SCRIPT, include_bytes!("page/cards.js")),
        "/decks.js" => (SCRIPT, include_bytes!("page/decks.js")),
        "/detail.js" => (SCRIPT, include_bytes!("page/detail.js")),
        "/dom.js" => (SCRIPT, include_bytes!("page/dom.js")),
        "/problems.js" => (SCRIPT, include_bytes!("page/problems.js")),
        "/sheets.js" => (SCRIPT, include_bytes!("page/sheets.js")),
        "/state.js" => (SCRIPT, include_bytes!("page/state.js")),
        "/frame.css" => (STYLE, include_bytes!("page/frame.css")),
        "/views.css" => (STYLE, include_bytes!("page/views.css")),
        // These two are the app's own.
        "/tokens.css" => (STYLE, include_bytes!("../../../web/src/ui/tokens.css")),
        "/logo.svg" => ("image/svg+xml", include_bytes!("../../../web/src/icon.svg")),
        "/regular.ttf" => ("font/ttf", notosans::REGULAR_TTF),
        "/bold.ttf" => ("font/ttf", notosans::BOLD_TTF),
        _ => return None,
    };
    Some(Response::new(media_type, bytes))
}
