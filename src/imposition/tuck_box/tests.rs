//! Folds each net in space, and looks at the box that it makes.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const CLOSE: f32 = 0.01;

type Point = [f32; 3];

/// A panel in space: the least and the greatest of its coordinates, and where its print faces.
#[derive(Clone, Copy, Debug)]
struct Folded {
    part: Part,
    low: Point,
    high: Point,
    outward: Point,
}

/// Where the paper's origin is, and where its x, its y and its printed side point.
#[derive(Clone, Copy)]
struct Pose([Point; 4]);

impl Pose {
    fn at(self, (x, y): (f32, f32)) -> Point {
        let [origin, across, down, _] = self.0;
        [0, 1, 2].map(|axis| origin[axis] + x * across[axis] + y * down[axis])
    }

    /// The pose of what hangs from this edge, once it is folded square, away from the print.
    fn folded(self, edge: Edge, rect: Rect) -> Self {
        let [_, across, down, out] = self.0;
        let minus = |way: Point| way.map(|it| -it);
        let [across, down, out] = match edge {
            Edge::Right => [minus(out), down, across],
            Edge::Left => [out, down, minus(across)],
            Edge::Bottom => [across, minus(out), down],
            Edge::Top => [across, out, minus(down)],
        };
        let on_fold = edge.of(rect)[0];
        let (stays, moved) = (
            self.at(on_fold),
            Self([[0.0; 3], across, down, out]).at(on_fold),
        );
        let origin = [0, 1, 2].map(|axis| stays[axis] - moved[axis]);
        Self([origin, across, down, out])
    }
}

fn fold(net: &Net, first: Pose) -> Vec<Folded> {
    let mut poses: Vec<Pose> = Vec::new();
    let fold = |panel: &Panel| {
        let hung =
            |(parent, edge): (usize, Edge)| poses[parent].folded(edge, net.panels[parent].rect);
        let (pose, rect) = (panel.hinge.map_or(first, hung), panel.rect);
        poses.push(pose);
        let (a, b) = (
            pose.at((rect.x, rect.y)),
            pose.at((rect.right(), rect.bottom())),
        );
        Folded {
            part: panel.part,
            low: [0, 1, 2].map(|axis| a[axis].min(b[axis])),
            high: [0, 1, 2].map(|axis| a[axis].max(b[axis])),
            outward: pose.0[3],
        }
    };
    net.panels.iter().map(fold).collect()
}

/// The box, with a corner of its back at the origin. A second piece is turned to face the first.
fn assemble(pages: &[NetPage], inside: Inside) -> Vec<Folded> {
    let (down, far) = ([0.0, 1.0, 0.0], [inside.width, 0.0, inside.depth]);
    let poses = [
        Pose([[0.0; 3], [1.0, 0.0, 0.0], down, [0.0, 0.0, -1.0]]),
        Pose([far, [-1.0, 0.0, 0.0], down, [0.0, 0.0, 1.0]]),
    ];
    let pieces = pages.iter().zip(poses);
    pieces
        .flat_map(|(page, pose)| fold(&page.net, pose))
        .collect()
}

fn same(a: Point, b: Point) -> bool {
    (0..3).all(|axis| (a[axis] - b[axis]).abs() < CLOSE)
}

fn boxes() -> impl Strategy<Value = (Inside, Setup)> {
    let inside = (12.0..125.0_f32, 12.0..125.0_f32, 6.0..130.0_f32);
    let scale = prop_oneof![Just((1.0, 1.0)), (0.95..1.05_f32, 0.95..1.05_f32)];
    (inside, select(PAPERS.to_vec()), 0.0..12.0_f32, scale).prop_map(
        |((width, height, depth), (_, paper), margin, scale)| {
            let inside = Inside {
                width,
                height,
                depth,
            };
            let usual = Setup::new(Size::new(width, height));
            (
                inside,
                Setup {
                    paper,
                    margin,
                    scale,
                    ..usual
                },
            )
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_folded_net_closes_around_its_deck((inside, setup) in boxes()) {
        let Ok(pages) = tuck_box(inside, &setup) else { return Ok(()) };
        let (panels, far) = (assemble(&pages, inside), [inside.width, inside.height, inside.depth]);
        let is_flap = |it: &&Folded| matches!(it.part, Part::Tuck | Part::DustFlap | Part::Tab);
        let (flaps, walls): (Vec<&Folded>, Vec<&Folded>) = panels.iter().partition(is_flap);
        // Each of the six faces is covered by exactly one wall, with its print outward.
        prop_assert_eq!(walls.len(), 6);
        for (axis, is_far) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
            let (mut low, mut high, mut outward) = ([0.0; 3], far, [0.0; 3]);
            if is_far { low[axis] = far[axis] } else { high[axis] = 0.0 }
            outward[axis] = if is_far { 1.0 } else { -1.0 };
            let covers = |it: &&Folded| same(it.low, low) && same(it.high, high) && same(it.outward, outward);
            prop_assert!(walls.iter().any(covers), "axis {axis}, far: {is_far}");
        }
        // Each flap lies flat against the right wall, and none sticks out.
        for flap in &flaps {
            let lies_on = |wall: &&&Folded| {
                (0..3).all(|axis| wall.low[axis] - CLOSE < flap.low[axis] && flap.high[axis] < wall.high[axis] + CLOSE)
            };
            let wall = walls.iter().find(lies_on).map(|wall| wall.part);
            let wanted: &[Part] = match flap.part {
                Part::Tuck => &[Part::Front],
                Part::Tab => &[Part::Front, Part::Back],
                _ => &[Part::Lid, Part::Bottom],
            };
            prop_assert!(wall.is_some_and(|wall| wanted.contains(&wall)), "{flap:?} on {wall:?}");
        }
        // A tab holds the bottom, and one holds each seam.
        prop_assert_eq!(flaps.iter().filter(|it| it.part == Part::Tab).count(), 1 + pages.len());
    }

    #[test]
    fn a_net_lies_inside_the_margin_and_is_cut_along_one_closed_line((inside, setup) in boxes()) {
        for NetPage { net, page, transform, .. } in tuck_box(inside, &setup).unwrap_or_default() {
            let room = Rect::of(page).inset(setup.margin - CLOSE, setup.margin - CLOSE);
            for (index, panel) in net.panels.iter().enumerate() {
                let (own, bled) = (panel.rect.inset(CLOSE, CLOSE), panel.rect.inset(-BOX_BLEED, -BOX_BLEED));
                let printed = Rect::around(&bled.rounded(0.0).unwrap().transform(transform).unwrap());
                prop_assert!(room.x <= printed.x && printed.right() <= room.right());
                prop_assert!(room.y <= printed.y && printed.bottom() <= room.bottom());
                let is_apart = |Panel { rect, .. }: &Panel| {
                    rect.right() < own.x || own.right() < rect.x || rect.bottom() < own.y || own.bottom() < rect.y
                };
                prop_assert!(net.panels[..index].iter().all(is_apart));
            }
            prop_assert_eq!(net.folds().count(), net.panels.len() - 1);
            let cuts = net.cuts();
            let ends = Vec::from_iter(cuts.iter().flat_map(|it| [it.points()[0], *it.points().last().unwrap()]));
            for end in &ends {
                prop_assert_eq!(ends.iter().filter(|other| other.distance(*end) < CLOSE).count(), 2);
            }
        }
    }

    #[test]
    fn the_paper_that_is_offered_holds_the_box((inside, setup) in boxes()) {
        let Err(diagnostic) = tuck_box(inside, &setup) else { return Ok(()) };
        let help = diagnostic.help.unwrap();
        for (name, paper) in PAPERS {
            let is_offered = help.contains(&format!("--paper {name}"));
            let holds = tuck_box(inside, &Setup { paper, ..setup }).is_ok();
            prop_assert!(holds || !is_offered);
        }
    }
}

#[test]
fn a_deep_box_turns_the_paper_and_then_comes_in_two_pieces() {
    let pages = |depth| {
        let (width, height) = (64.5, 89.5);
        let pages = tuck_box(
            Inside {
                width,
                height,
                depth,
            },
            &Setup::new(Size::new(63.0, 88.0)),
        );
        Vec::from_iter(pages.unwrap_or_default().iter().map(|it| it.page.width))
    };
    assert_eq!(pages(19.0), [210.0]);
    assert_eq!(pages(35.0), [297.0]);
    assert_eq!(pages(60.0), [210.0, 210.0]);
    assert!(pages(200.0).is_empty());
}
