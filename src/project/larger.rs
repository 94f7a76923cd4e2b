//! Offers a larger card for text that overflows, once it is known to fit there.

use crate::diagnostic::{Code, Diagnostic, Wording};
use crate::game::CardSize;
use crate::imposition::{Grid, Setup};
use crate::layout::{Look, RenderPass};

/// The sizes that are tried, from the smallest.
const SIZES: [&str; 2] = ["poker", "tarot"];

/// Adds to the help of each overflow among the problems of the card at this index.
pub fn offer(problems: &mut [Diagnostic], card: usize, pass: &RenderPass<'_>, setup: &Setup) {
    let overflows = |diagnostic: &Diagnostic| diagnostic.code == Code::TextOverflow;
    let area = |size: CardSize| size.width * size.height;
    let fits = |size: CardSize| {
        let look = Look { size, ..pass.look };
        let card_on_paper = Setup {
            card: size.into(),
            ..*setup
        };
        area(size) > area(pass.look.size)
            && Grid::new(&card_on_paper).is_ok()
            && !RenderPass { look, ..*pass }
                .problems(card)
                .iter()
                .any(overflows)
    };
    if !problems.iter().any(overflows) {
        return;
    }
    let Some(size) = SIZES.into_iter().find(|size| size.parse().is_ok_and(fits)) else {
        return;
    };
    for diagnostic in problems.iter_mut().filter(|it| overflows(it)) {
        let help = |wording: Wording| {
            let mut worded = diagnostic.clone();
            worded.reword(wording);
            let (help, larger) = (
                worded.help.unwrap_or_default(),
                wording.set("card-size", size),
            );
            format!("{help}, or print larger cards with {larger}")
        };
        *diagnostic = diagnostic.clone().worded_help(help);
    }
}
