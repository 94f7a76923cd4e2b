//! The steps from a photo's pixels to the drawing's.

use super::plane::{Pixel, Plane, each};
use super::warp::Warp;
use super::{light, paper, ruling, strokes};

/// The most pixels along the sheet's long side: 600 dpi across the picture of a poker card.
const SHEET_PIXELS: f32 = 1400.0;

/// The drawing on white, and where its pixels were in the photo.
pub fn clean(photo: &Plane<Pixel>) -> (Plane<Pixel>, Warp) {
    let warp = Warp::new(paper::corners(photo), SHEET_PIXELS);
    let (sheet, is_seen) = warp.sheet(photo);
    // A small photo has no sharpness to spare.
    let sheet = sheet.filtered(usize::from(sheet.long_side() > 800), |a, b, c| {
        each(|k| ((u16::from(a[k]) + 2 * u16::from(b[k]) + u16::from(c[k]) + 2) / 4) as u8)
    });
    let (mut ink, noise) = light::ink(&sheet, &is_seen);
    let threshold = strokes::threshold(noise);
    ruling::erase(&mut ink, &is_seen, noise);
    strokes::clear_rim(&mut ink, &is_seen, threshold);
    let (columns, rows) = strokes::clear_specks(&mut ink, threshold);
    let drawing = Plane::new(columns.len(), rows.len(), |x, y| {
        let x = x
            .checked_add_signed(columns.start)
            .filter(|&x| x < ink.width);
        let y = y.checked_add_signed(rows.start).filter(|&y| y < ink.height);
        x.zip(y).map_or([0; 3], |place| ink[place])
    });
    let corner = (columns.start as f32, rows.start as f32);
    (strokes::printed(&drawing, threshold), warp.moved(corner))
}
