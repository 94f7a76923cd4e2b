use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use resvg::tiny_skia::{PathSegment, Point};

use super::*;
use crate::diagnostic::Code;
use crate::font::Fonts;
use crate::game::{CardShape, CardSize};
use crate::scene::{Item, Outline};

const POKER: Size = Size::new(63.0, 88.0);
const CLOSE: f32 = 0.01;

/// Card `n` has the faces `2n` and `2n + 1`. They are followed by the guides.
fn mixed(setup: &Setup, cards: &[Outline]) -> Option<Document> {
    let face = |&Outline { size, shape }: &Outline| {
        let items = Vec::new();
        Arc::new(Face { size, shape, items })
    };
    let mut document = Document {
        faces: cards.iter().flat_map(|it| [face(it), face(it)]).collect(),
        ..Document::default()
    };
    let mut grids: Vec<Grid> = Vec::new();
    for &Outline { size: card, .. } in cards {
        if !grids.iter().any(|grid| grid.holds(card)) {
            grids.push(Grid::new(&Setup { card, ..*setup }).ok()?);
        }
    }
    let sides = |n| Sides {
        front: 2 * n,
        back: 2 * n + 1,
    };
    let sides = Vec::from_iter((0..cards.len()).map(sides));
    let fonts = Fonts::default();
    impose(&grids, &sides, &mut Pen::plain(&fonts), &mut document);
    Some(document)
}

fn imposed(setup: &Setup, count: usize) -> Option<Document> {
    let (size, shape) = (setup.card, CardShape::Rectangle);
    mixed(setup, &vec![Outline { size, shape }; count])
}

/// The places of a page that has only rectangles.
fn cards(page: &Page) -> &[Place] {
    &page.places[..page.places.len() - 1]
}

/// The places of a page's cards, and of its guides.
fn parted<'a>(page: &'a Page, document: &Document) -> (Vec<&'a Place>, Vec<&'a Place>) {
    let places = page.places.iter();
    places.partition(|place| !document.guides.contains(&place.face))
}

fn on_page(place: &Place, x: f32, y: f32) -> (f32, f32) {
    let mut point = Point::from_xy(x, y);
    place.transform.map_point(&mut point);
    (point.x, point.y)
}

fn mapped(place: &Place, rect: Rect) -> Rect {
    let (a, b) = (
        on_page(place, rect.x, rect.y),
        on_page(place, rect.right(), rect.bottom()),
    );
    Rect::new(
        a.0.min(b.0),
        a.1.min(b.1),
        (a.0 - b.0).abs(),
        (a.1 - b.1).abs(),
    )
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x + CLOSE < b.right()
        && b.x + CLOSE < a.right()
        && a.y + CLOSE < b.bottom()
        && b.y + CLOSE < a.bottom()
}

fn holds(outer: Rect, inner: Rect) -> bool {
    let outer = outer.inset(-CLOSE, -CLOSE);
    outer.x <= inner.x
        && outer.y <= inner.y
        && inner.right() <= outer.right()
        && inner.bottom() <= outer.bottom()
}

fn same(a: (f32, f32), b: (f32, f32)) -> bool {
    (a.0 - b.0).abs() < CLOSE && (a.1 - b.1).abs() < CLOSE
}

fn setups() -> impl Strategy<Value = Setup> {
    let size =
        |sides: std::ops::Range<f32>| (sides.clone(), sides).prop_map(|(w, h)| Size::new(w, h));
    let length = |most: f32| prop_oneof![Just(0.0), 0.0..most];
    let papers = prop_oneof![
        select(PAPERS.map(|paper| paper.1).to_vec()),
        size(60.0..450.0)
    ];
    let scales = prop_oneof![Just((1.0, 1.0)), (0.9..1.1_f32, 0.9..1.1_f32)];
    let kinds = (
        select(CutMarks::NAMES.to_vec()),
        select(Backs::NAMES.to_vec()),
    );
    (
        papers,
        prop_oneof![Just(POKER), size(25.0..150.0), size(10.0..30.0)],
        scales,
        length(8.0),
        length(5.0),
        length(15.0),
        kinds,
    )
        .prop_map(
            |(paper, card, scale, gap, bleed, margin, ((_, marks), (_, backs)))| Setup {
                paper,
                scale,
                gap,
                bleed,
                margin,
                marks,
                backs,
                ..Setup::new(card)
            },
        )
}

/// Cards of up to three sizes in any order, each upright or turned, and of any shape that suits it.
fn decks() -> impl Strategy<Value = Vec<Outline>> {
    let side = || 12.0..120.0_f32;
    let sizes = prop_oneof![
        Just(POKER),
        (side(), side()).prop_map(|(width, height)| Size::new(width, height)),
        side().prop_map(|side| Size::new(side, side)),
    ];
    use CardShape::{Circle, Hex, Rectangle, Rounded};
    let shapes = select(vec![Rectangle, Rectangle, Rounded, Circle, Hex]);
    let cards = vec((any::<Index>(), any::<bool>(), shapes), 1..40);
    (vec(sizes, 1..4), cards).prop_map(|(sizes, cards)| {
        let card = |(index, is_turned, shape): (Index, bool, CardShape)| {
            let size = *index.get(&sizes);
            let size = if is_turned { size.turned() } else { size };
            let suits = shape.suits(CardSize::new(size.width, size.height));
            let shape = if suits { shape } else { Rectangle };
            Outline { size, shape }
        };
        cards.into_iter().map(card).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cards_keep_their_size_inside_the_margin_and_never_overlap(setup in setups(), deck in decks()) {
        let Some(document) = mixed(&setup, &deck) else { return Ok(()) };
        let mut printed = Vec::new();
        for page in &document.pages {
            let cards = parted(page, &document).0;
            prop_assert!(!cards.is_empty());
            for (index, place) in cards.iter().enumerate() {
                let size = deck[place.face / 2].size;
                let (cut, covered) = (mapped(place, Rect::of(size)), mapped(place, place.clip));
                let lying = if place.transform.sx == 0.0 { size.turned() } else { size };
                prop_assert!(same((cut.width, cut.height), (lying.width * setup.scale.0, lying.height * setup.scale.1)));
                let Transform { sx, ky, kx, sy, .. } = place.transform;
                prop_assert!(sx * sy - kx * ky > 0.0, "it is mirrored");
                prop_assert!(holds(covered, cut) && holds(cut.inset(-setup.bleed, -setup.bleed), covered));
                let least = if setup.backs == Backs::Fold { 0.0 } else { setup.bleed.min(setup.gap / 2.0) };
                prop_assert!(holds(covered, cut.inset(-least, -least)));
                prop_assert!(holds(Rect::of(page.size).inset(setup.margin, setup.margin), covered));
                prop_assert!(cards[..index].iter().all(|other| !overlap(covered, mapped(other, other.clip))));
                printed.push(place.face);
            }
        }
        printed.sort_unstable();
        let step = if setup.backs == Backs::None { 2 } else { 1 };
        prop_assert_eq!(printed, (0..2 * deck.len()).step_by(step).collect::<Vec<_>>());
    }

    #[test]
    fn each_back_lies_behind_its_own_front(setup in setups(), deck in decks(), how in 1..Backs::NAMES.len()) {
        let setup = Setup { backs: Backs::NAMES[how].1, ..setup };
        let Some(document) = mixed(&setup, &deck) else { return Ok(()) };
        let pages = &document.pages;
        let find = |face: usize| {
            let mut pages = pages.iter().enumerate();
            pages.find_map(|(at, page)| Some((at, page.places.iter().find(|it| it.face == face)?))).unwrap()
        };
        for (card, Outline { size, .. }) in deck.iter().enumerate() {
            let ((front_page, front), (back_page, back)) = (find(2 * card), find(2 * card + 1));
            let Size { width, height } = pages[front_page].size;
            prop_assert_eq!(pages[back_page].size, pages[front_page].size);
            let cut = mapped(front, Rect::of(*size));
            // The sheet turns about an axis that runs along the chosen edge.
            let about_upright_axis = (setup.backs == Backs::Duplex) == (height >= width);
            let behind = |(x, y): (f32, f32)| match setup.backs {
                Backs::Fold => (2.0 * cut.right() - x, y),
                Backs::Separate => (cut.x + cut.right() - x, y),
                _ if about_upright_axis => (width - x, y),
                _ => (x, height - y),
            };
            match setup.backs {
                Backs::Fold => prop_assert_eq!(back_page, front_page),
                Backs::Separate => prop_assert_eq!(back_page, front_page + pages.len() / 2),
                _ => prop_assert_eq!((front_page % 2, back_page), (0, front_page + 1)),
            }
            // Behind a card's top left corner is the top right corner of its back.
            prop_assert!(same(behind(on_page(front, 0.0, 0.0)), on_page(back, size.width, 0.0)));
            prop_assert!(same(behind(on_page(front, size.width, size.height)), on_page(back, 0.0, size.height)));
        }
    }

    #[test]
    fn cards_of_one_size_share_their_sheets_whichever_way_they_lie(setup in setups(), deck in decks()) {
        let setup = Setup { backs: Backs::None, ..setup };
        let Some(document) = mixed(&setup, &deck) else { return Ok(()) };
        let (mut rest, mut sheets) = (deck.clone(), 0);
        while let Some(&Outline { size: card, .. }) = rest.first() {
            let (grid, before) = (Grid::new(&Setup { card, ..setup }).unwrap(), rest.len());
            rest.retain(|other| !grid.holds(other.size));
            sheets += (before - rest.len()).div_ceil(grid.per_page());
        }
        prop_assert_eq!(document.pages.len(), sheets);
    }

    #[test]
    fn each_front_that_is_no_rectangle_has_a_line_along_its_cut(setup in setups(), deck in decks()) {
        let Some(document) = mixed(&setup, &deck) else { return Ok(()) };
        for page in &document.pages {
            let (cards, guides) = parted(page, &document);
            for card in cards {
                let outline = deck[card.face / 2];
                let is_on_it = |it: &&&Place| it.transform == card.transform && it.clip.size() != page.size;
                let line = guides.iter().find(is_on_it);
                let is_cut_from_here = card.face.is_multiple_of(2) || setup.backs == Backs::Separate;
                let is_marked = outline.shape != CardShape::Rectangle && setup.marks != CutMarks::None;
                prop_assert_eq!(line.is_some(), is_marked && is_cut_from_here);
                for item in line.iter().flat_map(|line| &document.faces[line.face].items) {
                    let Item::Shape(shape) = item else { unreachable!() };
                    for segment in shape.path.segments() {
                        if let PathSegment::LineTo(to) | PathSegment::CubicTo(_, _, to) = segment {
                            prop_assert!(outline.distance(to.x, to.y).abs() < CLOSE);
                            prop_assert!(holds(Rect::of(outline.size), Rect::new(to.x, to.y, 0.0, 0.0)));
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn no_row_or_column_is_wasted(setup in setups()) {
        let piece = setup.piece();
        let fitting = |page: f32, piece: f32| {
            let needed = |n: f32| n * piece + (n - 1.0) * setup.gap + 2.0 * (setup.bleed + setup.margin);
            (1..100_u8).take_while(|&n| needed(n.into()) <= page).count()
        };
        let on = |width, height| fitting(width, piece.width) * fitting(height, piece.height);
        let most = on(setup.paper.width, setup.paper.height).max(on(setup.paper.height, setup.paper.width));
        prop_assert_eq!(Grid::new(&setup).map_or(0, |grid| grid.per_page()), most);
    }

    #[test]
    fn ticks_and_the_ruler_stay_off_the_cards_and_on_the_paper(setup in setups()) {
        let setup = Setup { marks: CutMarks::Edge, ..setup };
        let Ok(grid) = Grid::new(&setup) else { return Ok(()) };
        let document = imposed(&setup, grid.per_page()).unwrap();
        let page = &document.pages[0];
        let mut marks = Vec::new();
        for item in &document.faces.last().unwrap().items {
            match item {
                Item::Shape(shape) => marks.extend(shape.path.points().chunks(2).map(|line| {
                    Rect::new(line[0].x, line[0].y, line[1].x - line[0].x, line[1].y - line[0].y)
                })),
                Item::Group(ruler) => {
                    marks.push(mapped(&Place { transform: ruler.transform, ..page.places[0] }, Rect::new(0.0, 0.0, 50.0, 4.6)));
                }
                _ => prop_assert!(false),
            }
        }
        for (index, &mark) in marks.iter().enumerate() {
            prop_assert!(holds(Rect::of(page.size), mark));
            prop_assert!(cards(page).iter().all(|card| !overlap(mark, mapped(card, card.clip))));
            prop_assert!(marks[..index].iter().all(|&other| !overlap(mark, other)));
        }
    }

    #[test]
    fn every_flag_that_no_fit_offers_helps(setup in setups(), width in 30.0..160.0_f32, height in 30.0..160.0_f32) {
        let setup = Setup { paper: Size::new(width, height), ..setup };
        let Err(diagnostic) = Grid::new(&setup) else { return Ok(()) };
        let help = diagnostic.help.unwrap();
        prop_assert!(help.contains("--paper"));
        for offer in help.split("--").skip(1) {
            let words: Vec<_> = offer.split([' ', ',']).collect();
            let numbers: Vec<f32> = words[1].trim_end_matches("mm").split('x').flat_map(str::parse).collect();
            let changed = match (words[0], &numbers[..]) {
                ("margin", &[margin]) => Setup { margin, ..setup },
                ("bleed", &[bleed]) => Setup { bleed, ..setup },
                ("paper", &[width, height]) => Setup { paper: Size::new(width, height), ..setup },
                ("paper", _) => Setup { paper: PAPERS.iter().find(|paper| paper.0 == words[1]).unwrap().1, ..setup },
                _ => Setup { backs: Backs::Separate, ..setup },
            };
            prop_assert!(Grid::new(&changed).is_ok(), "{offer}");
        }
    }
}

#[test]
fn nine_poker_cards_are_centred_on_a4_and_letter() {
    for (paper, corner) in [(PAPERS[0].1, (10.5, 16.5)), (PAPERS[1].1, (13.45, 7.7))] {
        let document = imposed(
            &Setup {
                paper,
                ..Setup::new(POKER)
            },
            10,
        )
        .unwrap();
        let counts: Vec<_> = document
            .pages
            .iter()
            .map(|page| cards(page).len())
            .collect();
        assert_eq!(counts, [9, 1]);
        assert!(
            document
                .pages
                .iter()
                .all(|page| same(on_page(&page.places[0], 0.0, 0.0), corner))
        );
    }
}

#[test]
fn the_ruler_lies_in_the_widest_strip() {
    let beside = |paper| {
        Grid::new(&Setup {
            paper,
            ..Setup::new(POKER)
        })
        .unwrap()
        .ruler()
        .map(|ruler| ruler.beside)
    };
    assert_eq!(beside(PAPERS[0].1), Some(false));
    assert_eq!(beside(PAPERS[1].1), Some(true));
    assert_eq!(beside(Size::new(73.0, 98.0)), None);
}

#[test]
fn lines_run_along_every_cut() {
    let document = imposed(
        &Setup {
            marks: CutMarks::Lines,
            gap: 2.0,
            ..Setup::new(POKER)
        },
        1,
    )
    .unwrap();
    let Item::Shape(lines) = &document.faces.last().unwrap().items[2] else {
        panic!()
    };
    assert_eq!(
        lines
            .path
            .segments()
            .filter(|segment| matches!(segment, PathSegment::LineTo(_)))
            .count(),
        12
    );
}

#[test]
fn a_folded_card_shares_an_edge_with_its_back() {
    let document = imposed(
        &Setup {
            backs: Backs::Fold,
            gap: 4.0,
            ..Setup::new(POKER)
        },
        4,
    )
    .unwrap();
    let [page] = &document.pages[..] else {
        panic!()
    };
    assert_eq!(page.size, Size::new(297.0, 210.0));
    for [front, back] in cards(page).as_chunks().0 {
        assert!(same(on_page(front, 63.0, 0.0), on_page(back, 0.0, 0.0)));
    }
}

#[test]
fn the_offset_moves_backs_but_never_off_the_paper() {
    let setup = Setup {
        backs: Backs::Duplex,
        back_offset: (1.5, -2.0),
        ..Setup::new(POKER)
    };
    let document = imposed(&setup, 1).unwrap();
    assert!(same(
        on_page(&document.pages[0].places[0], 0.0, 0.0),
        (10.5, 16.5)
    ));
    assert!(same(
        on_page(&document.pages[1].places[0], 0.0, 0.0),
        (138.0, 14.5)
    ));
    let diagnostic = Grid::new(&Setup {
        back_offset: (-12.0, 0.0),
        ..setup
    })
    .unwrap_err();
    assert_eq!(
        diagnostic.message,
        "the back offset moves the backs 1.5 mm off the paper"
    );
}

#[test]
fn no_fit_names_the_missing_millimetres() {
    let diagnostic = Grid::new(&Setup {
        paper: Size::new(70.0, 100.0),
        ..Setup::new(POKER)
    })
    .unwrap_err();
    assert_eq!(diagnostic.code, Code::NoFit);
    assert!(
        diagnostic.message.ends_with("too small by 3 mm across"),
        "{}",
        diagnostic.message
    );
    assert_eq!(diagnostic.help.unwrap(), "try --margin 3.5mm or --paper a4");
}
