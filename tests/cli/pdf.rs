//! Reads a PDF as a viewer would: what is on each page, and where.

use std::collections::HashMap;

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object, Stream};
use resvg::tiny_skia::{Point, Transform};

const MM: f32 = 25.4 / 72.0;

pub struct Pdf {
    pub pages: Vec<Page>,
    pub file: Document,
}

/// Lengths are millimetres from the top left corner.
pub struct Page {
    pub size: (f32, f32),
    /// All that is smaller than the page.
    pub cards: Vec<Drawing>,
    /// The marks and the ruler, or a page of text.
    pub rest: Drawing,
}

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// Left, top, width and height of what shows.
    pub place: [f32; 4],
    pub on_its_head: bool,
    /// Its runs of text, with a space after each.
    pub text: String,
    /// The smallest text, in points.
    pub smallest: Option<f32>,
    /// Each straight piece of a stroked path, and its width.
    pub lines: Vec<([f32; 4], f32)>,
    /// The pixels across each picture.
    pub pictures: Vec<i64>,
}

impl Pdf {
    pub fn read(bytes: &[u8]) -> Self {
        let file = Document::load_mem(bytes).unwrap();
        let pages = file
            .page_iter()
            .map(|id| page(&file, file.get_dictionary(id).unwrap()))
            .collect();
        Self { pages, file }
    }

    pub fn cards(&self) -> impl Iterator<Item = &Drawing> {
        self.pages.iter().flat_map(|page| &page.cards)
    }

    pub fn cards_by_page(&self) -> Vec<usize> {
        self.pages.iter().map(|page| page.cards.len()).collect()
    }

    /// The first word on each card.
    pub fn first_words(&self) -> Vec<&str> {
        self.cards()
            .map(|card| card.text.split(' ').next().unwrap())
            .collect()
    }

    pub fn streams(&self, subtype: &str) -> impl Iterator<Item = &Stream> {
        let wanted = Object::from(subtype);
        let streams = self.file.objects.values().flat_map(Object::as_stream);
        streams.filter(move |stream| {
            stream
                .dict
                .get(b"Subtype")
                .is_ok_and(|name| *name == wanted)
        })
    }
}

/// Whether lengths agree to a twentieth of a millimetre.
pub fn close(found: &[f32], wanted: &[f32]) -> bool {
    found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= 0.05)
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects.iter().flat_map(Object::as_float).collect()
}

fn corners(entries: &Dictionary, key: &[u8]) -> Vec<f32> {
    numbers(entries.get(key).unwrap().as_array().unwrap())
}

fn mapped(transform: Transform, corners: &[f32]) -> [f32; 4] {
    let mut points = [
        Point::from_xy(corners[0], corners[1]),
        Point::from_xy(corners[2], corners[3]),
    ];
    transform.map_points(&mut points);
    [points[0].x, points[0].y, points[1].x, points[1].y]
}

fn page(file: &Document, entries: &Dictionary) -> Page {
    let media = corners(entries, b"MediaBox");
    let size = (media[2] * MM, media[3] * MM);
    let content = file
        .dereference(entries.get(b"Contents").unwrap())
        .unwrap()
        .1
        .as_stream()
        .unwrap();
    let mut reader = Reader {
        file,
        drawings: Vec::new(),
        sheet: Drawing::default(),
        depth: 0,
    };
    reader.follow(
        content,
        entries,
        Transform::from_row(MM, 0.0, 0.0, -MM, 0.0, size.1),
    );
    let mut cards = reader.drawings;
    let whole_page = cards.pop_if(|last| close(&last.place[2..], &[size.0, size.1]));
    let rest = whole_page.unwrap_or(reader.sheet);
    Page { size, cards, rest }
}

struct Reader<'a> {
    file: &'a Document,
    drawings: Vec<Drawing>,
    /// What is drawn on the page itself.
    sheet: Drawing,
    /// How many forms are open.
    depth: usize,
}

#[derive(Clone, Default)]
struct State {
    transform: Transform,
    clip: Option<Vec<f32>>,
    width: f32,
    font: HashMap<u16, String>,
    font_size: f32,
}

impl<'a> Reader<'a> {
    fn entry(&self, entries: &'a Dictionary, key: &[u8]) -> &'a Object {
        entries.get_deref(key, self.file).unwrap()
    }

    fn resource(&self, owner: &'a Dictionary, section: &[u8], name: &Object) -> &'a Object {
        let section = self.entry(self.entry(owner, b"Resources").as_dict().unwrap(), section);
        self.entry(section.as_dict().unwrap(), name.as_name().unwrap())
    }

    fn drawing(&mut self) -> &mut Drawing {
        match self.depth {
            0 => &mut self.sheet,
            _ => self.drawings.last_mut().unwrap(),
        }
    }

    fn follow(&mut self, stream: &Stream, owner: &'a Dictionary, transform: Transform) {
        let (mut state, mut saved) = (
            State {
                transform,
                ..State::default()
            },
            Vec::new(),
        );
        let (mut pen, mut path) = (Vec::new(), Vec::new());
        for op in Content::decode(&stream.get_plain_content().unwrap())
            .unwrap()
            .operations
        {
            let n = numbers(&op.operands);
            let scale = state.transform.sx.hypot(state.transform.ky);
            match op.operator.as_str() {
                "q" => saved.push(state.clone()),
                "Q" => state = saved.pop().unwrap(),
                "cm" => {
                    state.transform = state
                        .transform
                        .pre_concat(Transform::from_row(n[0], n[1], n[2], n[3], n[4], n[5]))
                }
                "re" => state.clip = Some(vec![n[0], n[1], n[0] + n[2], n[1] + n[3]]),
                "w" => state.width = n[0],
                "m" | "c" => pen = n[n.len() - 2..].to_vec(),
                "l" => path.push(mapped(
                    state.transform,
                    &[std::mem::replace(&mut pen, n.clone()), n].concat(),
                )),
                "S" => self
                    .drawing()
                    .lines
                    .extend(path.drain(..).map(|line| (line, state.width * scale))),
                "f" | "f*" | "B" | "B*" | "n" => path.clear(),
                "Tf" => {
                    (state.font, state.font_size) = (
                        self.spellings(self.resource(owner, b"Font", &op.operands[0])),
                        n[0],
                    )
                }
                "TJ" => {
                    let codes = op.operands[0]
                        .as_array()
                        .unwrap()
                        .iter()
                        .flat_map(Object::as_str)
                        .flat_map(|codes| codes.as_chunks().0);
                    let (drawing, points) = (self.drawing(), state.font_size * scale / MM);
                    drawing.text.extend(codes.map(|code| {
                        state
                            .font
                            .get(&u16::from_be_bytes(*code))
                            .map_or("\u{fffd}", String::as_str)
                    }));
                    drawing.text.push(' ');
                    drawing.smallest = Some(drawing.smallest.unwrap_or(points).min(points));
                }
                "Do" => self.xobject(
                    self.resource(owner, b"XObject", &op.operands[0])
                        .as_stream()
                        .unwrap(),
                    &state,
                ),
                _ => {}
            }
        }
        assert!(saved.is_empty());
    }

    fn xobject(&mut self, stream: &'a Stream, state: &State) {
        if let Ok(width) = stream.dict.get(b"Width") {
            return self.drawing().pictures.push(width.as_i64().unwrap());
        }
        if self.depth == 0 {
            let [x0, y0, x1, y1] = mapped(
                state.transform,
                &state.clip.clone().unwrap_or(corners(&stream.dict, b"BBox")),
            );
            let place = [x0.min(x1), y0.min(y1), (x1 - x0).abs(), (y1 - y0).abs()];
            self.drawings.push(Drawing {
                place,
                on_its_head: x1 < x0,
                ..Drawing::default()
            });
        }
        self.depth += 1;
        self.follow(stream, &stream.dict, state.transform);
        self.depth -= 1;
    }

    /// What each code of a font spells.
    fn spellings(&self, font: &'a Object) -> HashMap<u16, String> {
        let map = self
            .entry(font.as_dict().unwrap(), b"ToUnicode")
            .as_stream()
            .unwrap();
        let map = String::from_utf8(map.decompressed_content().unwrap()).unwrap();
        let units = |hex: &str| {
            (0..hex.len())
                .step_by(4)
                .map(|at| u16::from_str_radix(&hex[at..at + 4], 16).unwrap())
                .collect::<Vec<_>>()
        };
        let entries = map.split_once("endcodespacerange").unwrap().1.lines();
        let pairs =
            entries.filter_map(|line| line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <"));
        pairs
            .map(|(code, text)| (units(code)[0], String::from_utf16(&units(text)).unwrap()))
            .collect()
    }
}
