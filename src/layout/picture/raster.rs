//! Pictures made of pixels.

use crate::diagnostic::{Code, Diagnostic};

/// A PNG, JPEG, WebP or GIF picture that is known to be whole.
#[derive(Debug)]
pub struct Raster {
    /// The fingerprint of the file's bytes.
    pub id: u128,
    /// In pixels, once the picture is turned upright.
    pub width: u32,
    pub height: u32,
}

impl Raster {
    /// Checks a picture, whose format is told by its bytes. The error is `bad-art` or `too-large`;
    /// it calls the picture `name`, and has no place yet.
    pub fn read(name: &str, _bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        Err(Diagnostic::error(Code::BadArt, format!("\"{name}\" is not a picture")))
    }
}
