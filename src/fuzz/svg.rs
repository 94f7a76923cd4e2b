//! The input is an SVG file, which a card shows as a picture and as an icon.

use rand::RngExt;

use super::{Random, jobs, samples};
use crate::image::svg;
use crate::project::{Export, MemorySink, Target};
use crate::source::MemoryFiles;

pub const WORDS: &str = "< > /> \" ' = # % ; : { } ( ) , . - e em url(#a) var(--a) currentColor inherit none NaN inf \
    &a; &#0; <![CDATA[ ]]> <!-- --> /* */ @media !important calc( objectBoundingBox userSpaceOnUse reflect";

const CARDS: &str = r#"game g
define game g { kind card { } }
icon "mark" { file: "a.svg" }
layout front {
  image { size: 20mm, 15mm  value: art }
  icon { at: 30mm, 30mm  size: 5mm, 5mm  value: "mark"  color: red }
}
layout back { }
card "A" { art: "a.svg" }
"#;

/// What the samples lack, a line each.
const FEATURES: &str = r##"<g id="a" opacity=".5" transform="rotate(9) skewX(4)"><circle r="4" fill="currentColor"/></g><use href="#a" x="3"/>
<symbol id="a" viewBox="0 0 4 4"><path d="M0 0h4a2 2 0 1 1-3 3q1 1 2 0t1 1z"/></symbol><use href="#a" width="9" height="9"/>
<linearGradient id="a" x2=".5" spreadMethod="repeat"><stop stop-color="red"/><stop offset="1" stop-opacity=".2"/></linearGradient><rect width="9" height="9" rx="2" fill="url(#a)"/>
<radialGradient id="a" r=".5" fx=".2" gradientTransform="scale(2)"><stop offset="0"/><stop offset="1" stop-color="#fff"/></radialGradient><ellipse rx="9" ry="5" stroke="url(#a)"/>
<clipPath id="a"><circle r="8"/><rect width="3" height="9"/></clipPath><polygon points="0 0 9 1 4 9" clip-path="url(#a)" fill-rule="evenodd"/>
<marker id="a" markerWidth="3" orient="auto"><circle r="1"/></marker><polyline points="1 1 5 5 9 1" marker-mid="url(#a)" stroke="red" stroke-width="2" stroke-dasharray="2 1" stroke-dashoffset="1" stroke-miterlimit="4"/>
<style>:root { --a: rgb(1 2 3 / 50%) } g > .b, #a { fill: var(--a, red) } @media print { * { stroke: oklch(.5 .1 20) } }</style><g><rect id="a" class="b" width="9" height="9" style="transform: scale(2)"/></g>
<path id="a" d="M0 9L20 9"/><text y="9" font-size="5" letter-spacing="1">A<tspan dx="1 2" rotate="9">b</tspan><textPath href="#a">c</textPath></text>
<switch><foreignObject width="9" height="9"/><svg x="1" width="5" height="5" viewBox="0 0 1 1"><line x2="1" stroke="red"/></svg></switch>
<image width="9" height="9" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'%3E%3Ccircle r='1'/%3E%3C/svg%3E"/>
<mask id="a"><circle r="3" fill="#888"/></mask><rect width="4" height="1" mask="url(#a)" style="mix-blend-mode: multiply"/>
<pattern id="a" width="2" height="2" patternUnits="userSpaceOnUse"><circle r="1"/></pattern><rect width="4" height="1" fill="url(#a)"/>
<filter id="a"><feGaussianBlur stdDeviation="1"/><feOffset dx="1"/><feMorphology radius="0.01"/></filter><rect width="1" height="1" filter="url(#a)"/>
<filter id="a"><feTurbulence baseFrequency="1" numOctaves="1"/><feConvolveMatrix order="1" kernelMatrix="1"/><feTile/></filter><rect width="1" height="1" filter="url(#a)"/>"##;

pub fn seeds() -> Vec<Vec<u8>> {
    // A flat picture has few pixels, if it needs any.
    let start = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 10">"#;
    let features = (FEATURES.lines()).map(|line| format!("{start}{line}</svg>"));
    let files = samples::files("cards templates/common/emblem tests", "svg", 600);
    let files = files.into_iter().flat_map(String::from_utf8);
    let seeds = features.chain(files);
    seeds.map(|it| it.replace("><", ">\n<").into()).collect()
}

pub fn run(input: &[u8], random: &mut Random) {
    let name = super::pick("a.svg a.svg a.svg a.svg#a", random);
    let is_drawn = svg::open(name, input).is_ok();
    if !random.random_ratio(1, if is_drawn { 3 } else { 50 }) {
        return;
    }
    let files = MemoryFiles::default().with("a.svg", input);
    let files = files.with("a.cards", CARDS.replace("a.svg", name));
    if random.random_ratio(3, 4) {
        return jobs::all(&jobs::job("a.cards"), &files, random);
    }
    let export = Export {
        target: [Target::Png, Target::Svg][random.random_range(0..2)],
        path: "out".into(),
        name: "a".into(),
        dpi: 50.0,
        preset: None,
        backs: false,
        base_url: None,
    };
    let (job, sink) = (jobs::job("a.cards"), MemorySink::default());
    let (run, written) = export.run(job, &files, &mut Default::default(), &sink, &());
    assert_eq!(written.is_none(), run.is_stopped(false));
}
