//! Excel's workbooks since 2007.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::area::{Area, place};
use super::formats::{Formats, Shown};
use super::sheet::{Budget, Draft};
use super::xml::{Attributes, Node};
use super::{Content, Error, Sheet};
use crate::limits;

/// The workbook's own part, and those that it refers to.
fn open(archive: &mut Archive<'_>) -> Result<(String, Links), Error> {
    let root = Links::read(archive, "")?;
    let workbook = root.of_type("officeDocument").unwrap_or("xl/workbook.xml");
    if !archive.has(workbook) {
        return Err(Error::Foreign("a zip archive with no workbook in it"));
    }
    Ok((workbook.to_owned(), Links::read(archive, workbook)?))
}

/// The part that holds each sheet, if these bytes are such a workbook.
pub fn xlsx_parts(bytes: &[u8]) -> Option<Vec<String>> {
    let archive = &mut Archive::open(bytes).ok()?;
    let ((workbook, links), mut parts) = (open(archive).ok()?, Vec::new());
    let walked = archive.walk(&workbook, &mut |node| {
        if let Node::Open("sheet", tag) = node {
            parts.push(links.0.get(&tag.owned("id")).map(|it| it.part.clone()));
        }
        Ok(())
    });
    walked.ok().and_then(|()| parts.into_iter().collect())
}

pub fn read(archive: &mut Archive<'_>, budget: &mut Budget) -> Result<Vec<Sheet>, Error> {
    let (workbook, links) = open(archive)?;
    let mut formats = Formats::default();
    let mut tabs = Vec::new();
    archive.walk(&workbook, &mut |node| {
        match node {
            Node::Open("workbookPr", tag) => {
                formats.counts_from_1904 |=
                    matches!(tag.get("date1904").as_deref(), Some("1" | "true"));
            }
            Node::Open("sheet", tag) => {
                let hidden = tag.get("state").is_some_and(|state| state != "visible");
                let name = unescaped(&tag.owned("name")).into_owned();
                tabs.push((tag.owned("id"), Draft::new(Some(name), hidden, budget)?));
            }
            _ => {}
        }
        Ok(())
    })?;
    let styles = links.of_type("styles").unwrap_or("xl/styles.xml");
    read_styles(archive, styles, &mut formats)?;
    let strings = links.of_type("sharedStrings");
    let strings = Strings::read(archive, strings.unwrap_or("xl/sharedStrings.xml"))?;

    let mut sheets = Vec::new();
    for (id, mut draft) in tabs {
        let missing = || Error::damaged("one of its sheets is missing");
        let link = links.0.get(&id).ok_or_else(missing)?;
        // Macro and chart sheets hold no table.
        if !link.kind.ends_with("sheet") || link.kind == "worksheet" {
            let mut cells = Cells::default();
            archive.walk(&link.part, &mut |node| {
                match node {
                    Node::Close("c") => {
                        let (shown, content) = cells.shown(&strings, &mut formats)?;
                        draft.push(cells.place, &shown, content, budget)?;
                    }
                    Node::Open("mergeCell", tag) => {
                        Area::parse(&tag.owned("ref"))
                            .map_or(Ok(()), |it| draft.merge(it, budget))?;
                    }
                    Node::Open("drawing", _) => draft.sheet.has_drawings = true,
                    _ => cells.step(node),
                }
                Ok(())
            })?;
        }
        sheets.push(draft.finish(budget)?);
    }
    Ok(sheets)
}

struct Link {
    kind: String,
    part: String,
}

/// The parts that a part refers to, by id.
struct Links(FxHashMap<String, Link>);

impl Links {
    fn read(archive: &mut Archive<'_>, part: &str) -> Result<Self, Error> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let mut links = FxHashMap::default();
        archive.walk_if_there(&format!("{folder}/_rels/{name}.rels"), &mut |node| {
            if let Node::Open("Relationship", tag) = node {
                let (kind, target) = (tag.owned("Type"), tag.owned("Target"));
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                let base = if target.starts_with('/') { "" } else { folder };
                let part = format!("{base}/{target}");
                links.insert(tag.owned("Id"), Link { kind, part });
            }
            let fits = links.len() <= 10 * limits::FILES;
            fits.then_some(()).ok_or(Error::TooManySheets)
        })?;
        Ok(Self(links))
    }

    fn of_type(&self, kind: &str) -> Option<&str> {
        let link = self.0.values().find(|link| link.kind == kind)?;
        Some(&link.part)
    }
}

fn read_styles(archive: &mut Archive<'_>, part: &str, formats: &mut Formats) -> Result<(), Error> {
    let (mut in_formats, mut in_styles) = (false, false);
    archive.walk_if_there(part, &mut |node| {
        let id = |tag: Attributes<'_>| tag.parsed("numFmtId").unwrap_or(0);
        match node {
            Node::Open("numFmts", _) | Node::Close("numFmts") => in_formats = !in_formats,
            Node::Open("cellXfs", _) | Node::Close("cellXfs") => in_styles = !in_styles,
            Node::Open("numFmt", tag) if in_formats => {
                formats.define(id(tag), &tag.owned("formatCode"))
            }
            Node::Open("xf", tag) if in_styles => formats.add_style(id(tag)),
            _ => {}
        }
        Ok(())
    })
}

/// Gathers the text of `t` and `v` tags, without the reading aids of Japanese text.
#[derive(Default)]
struct Gatherer {
    text: String,
    in_text: bool,
    /// Whether the text here is no part of what the cell shows.
    is_aside: bool,
    /// Whether a value is stored, even an empty one.
    has_value: bool,
}

impl Gatherer {
    fn step(&mut self, node: Node<'_>) {
        match node {
            // A cell's own text replaces a number that is stored beside it.
            Node::Open("is", _) => self.text.clear(),
            Node::Open("t" | "v", _) => (self.in_text, self.has_value) = (true, true),
            Node::Close("is") => self.is_aside = true,
            Node::Close("t" | "v") => self.in_text = false,
            Node::Open("rPh", _) | Node::Close("rPh") => self.is_aside = !self.is_aside,
            Node::Text(text) if self.in_text && !self.is_aside => self.text += text,
            _ => {}
        }
    }
}

/// The texts that cells refer to by number.
struct Strings {
    text: String,
    /// Where each starts, and where the last ends.
    bounds: Vec<u32>,
}

impl Strings {
    fn read(archive: &mut Archive<'_>, part: &str) -> Result<Self, Error> {
        let (mut gatherer, mut bounds) = (Gatherer::default(), vec![0]);
        archive.walk_if_there(part, &mut |node| {
            match node {
                Node::Close("si") => bounds.push(gatherer.text.len() as u32),
                _ => gatherer.step(node),
            }
            Ok(())
        })?;
        Ok(Self {
            text: gatherer.text,
            bounds,
        })
    }

    fn get(&self, index: usize) -> Option<&str> {
        let (start, end) = (self.bounds.get(index)?, self.bounds.get(index + 1)?);
        self.text.get(*start as usize..*end as usize)
    }
}

/// The cell that is being read.
#[derive(Default)]
struct Cells {
    place: (u32, u32),
    kind: String,
    style: usize,
    has_formula: bool,
    value: Gatherer,
}

impl Cells {
    fn step(&mut self, node: Node<'_>) {
        let (row, column) = self.place;
        match node {
            Node::Open("row", tag) => {
                let number = tag.parsed("r").filter(|&row| row > 0);
                self.place = (number.unwrap_or(row.saturating_add(1)), 0);
            }
            Node::Open("c", tag) => {
                let next = (row.max(1), column.saturating_add(1));
                self.place = tag.get("r").and_then(|it| place(&it, 0)).unwrap_or(next);
                self.kind.clear();
                self.kind += &tag.get("t").unwrap_or_default();
                self.style = tag.parsed("s").unwrap_or(0);
                self.has_formula = false;
                self.value.text.clear();
                (self.value.has_value, self.value.is_aside) = (false, false);
            }
            Node::Open("f", _) => self.has_formula = true,
            _ => self.value.step(node),
        }
    }

    fn shown<'a>(
        &'a self,
        strings: &'a Strings,
        formats: &mut Formats,
    ) -> Result<Shown<'a>, Error> {
        let value = self.value.text.trim();
        let is_text = matches!(self.kind.as_str(), "str" | "inlineStr") && self.value.has_value;
        Ok(match self.kind.as_str() {
            _ if is_text => formats.show_text(self.style, unescaped(value)),
            _ if value.is_empty() && self.has_formula => ("=…".into(), Content::Unsaved),
            _ if value.is_empty() => (value.into(), Content::Text),
            "s" => {
                let text = value.parse().ok().and_then(|index| strings.get(index));
                let text = text.ok_or_else(|| Error::damaged("the text of a cell is missing"))?;
                formats.show_text(self.style, unescaped(text))
            }
            "b" if value == "0" || value == "false" => ("FALSE".into(), Content::Flag(false)),
            "b" => ("TRUE".into(), Content::Flag(true)),
            "e" => (value.into(), Content::Error),
            "d" => {
                let date = value.trim_end_matches('Z').trim_end_matches("T00:00:00");
                (date.into(), Content::Date)
            }
            _ => match value.parse() {
                Ok(number) => formats.show(self.style, number),
                Err(_) => (value.into(), Content::Text),
            },
        })
    }
}

/// Reads `_x000D_`, Excel's way to write a UTF-16 unit that XML forbids. An emoji takes two.
fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains("_x") {
        return text.into();
    }
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once("_x") {
        let code = after.get(..5).and_then(|code| code.strip_suffix('_'));
        let unit = code.and_then(|code| u16::from_str_radix(code, 16).ok());
        units.extend(before.encode_utf16());
        units.extend(unit.map_or("_x".encode_utf16().collect(), |it| vec![it]));
        rest = unit.and_then(|_| after.get(5..)).unwrap_or(after);
    }
    (String::from_utf16_lossy(&units) + rest).into()
}
