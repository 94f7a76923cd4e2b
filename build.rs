//! Reads the built-in card files and icons ahead of time, for `src/prepared.rs`.
//!
//! It borrows the program's own modules for that, under the names by which they know each other.
#![allow(dead_code, unused_imports, reason = "it needs a part of each module")]
#![allow(clippy::disallowed_methods)]

#[path = "src/heap.rs"]
mod heap;
#[path = "src/limits.rs"]
mod limits;
#[path = "src/source/mod.rs"]
mod source;
#[path = "src/syntax/mod.rs"]
mod syntax;
#[path = "src/layout/picture/svg/vector.rs"]
mod vector;

#[path = "src/diagnostic"]
mod diagnostic {
    mod code;
    mod problem;
    pub mod words;
    pub use {code::Code, problem::Diagnostic};
}

#[path = "src/game"]
mod game {
    mod color;
    pub use color::Color;
}

#[path = "src/layout"]
mod layout {
    pub mod display;
    mod fingerprint;
    pub mod geometry;
    mod packed;

    /// An icon has neither letters nor pixels, so all that is needed of those is a name.
    mod absent {
        #[derive(Debug)]
        pub struct Font {
            pub id: u128,
        }
        pub type Raster = Font;
    }
    use {absent as font, absent as picture};
}

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use resvg::usvg::{Options, Transform, Tree};

use layout::display::Symbol;
use layout::geometry::Rect;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=templates");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?).join("prepared");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    prepare(Path::new("templates"), &out)
}

fn prepare(folder: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(out)?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, out) = (entry.path(), out.join(entry.file_name()));
        let pack = match path.extension().and_then(|ending| ending.to_str()) {
            Some("cards") => cards,
            Some("svg") => icon,
            // `new` copies the starters, and nothing reads them where they are.
            _ if path.is_dir() && !path.ends_with("starters") => {
                prepare(&path, &out)?;
                continue;
            }
            _ => continue,
        };
        let bytes = pack(&fs::read_to_string(&path)?);
        fs::write(
            out,
            bytes.map_err(|why| format!("{}: {why}", path.display()))?,
        )?;
    }
    Ok(())
}

fn cards(text: &str) -> Result<Vec<u8>, String> {
    let parsed = syntax::parse(text, source::FileId::default(), 0);
    if let Some(problem) = parsed.problems.first() {
        let start = problem.span.unwrap_or_default().range().start;
        let line = text.bytes().take(start).filter(|&byte| byte == b'\n');
        return Err(format!("line {}: {}", line.count() + 1, problem.message));
    }
    parsed.pack().map_err(|fault| fault.to_string())
}

fn icon(text: &str) -> Result<Vec<u8>, String> {
    let options = Options {
        style_sheet: Some(vector::TINT_RULE.to_owned()),
        ..Options::default()
    };
    let tree =
        Tree::from_str(text, &options, &Default::default()).map_err(|fault| fault.to_string())?;
    let bounds = Rect::new(0.0, 0.0, tree.size().width(), tree.size().height());
    let items = vector::items(tree.root(), Transform::identity())
        .ok_or("a built-in icon may hold only shapes, clips and plain gradients")?;
    Symbol::new(bounds, items)
        .pack()
        .map_err(|fault| fault.to_string())
}
