//! Writes cells into an Excel workbook.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use quick_xml::escape::escape;
use roxmltree::{Document, Node};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Cells;
use crate::diagnostic::column_letters;
use crate::import::read::{Content, Sheet, place};
use crate::limits;
use crate::source;
use crate::syntax::{TextEdit, apply};

const SCHEMAS: &str = "http://schemas.openxmlformats.org";

/// The workbook with other texts in some cells. `parts` and `changed` have one entry for each sheet.
pub fn with_cells(bytes: &[u8], parts: &[String], changed: &[Cells]) -> Option<Vec<u8>> {
    let mut old = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let mut entry = old.by_index(index).ok()?;
        let name = entry.name().ok()?.into_owned();
        let is_it = |part: &String| part.trim_start_matches('/').eq_ignore_ascii_case(&name);
        let cells = parts.iter().position(is_it).and_then(|at| changed.get(at));
        let cells = cells.filter(|cells| !cells.is_empty());
        if cells.is_none() && name != "xl/workbook.xml" {
            new.raw_copy_file(entry).ok()?;
            continue;
        }
        let mut xml = String::new();
        let mut limited = entry.by_ref().take(limits::SHEET_BYTES);
        limited.read_to_string(&mut xml).ok()?;
        let xml = match cells {
            Some(cells) => sheet_with_cells(&xml, cells)?,
            None if xml.contains("fullCalcOnLoad") => xml,
            // Totals that depend on a changed cell are then worked out anew.
            None => xml.replacen("<calcPr ", "<calcPr fullCalcOnLoad=\"1\" ", 1),
        };
        new.start_file(name, SimpleFileOptions::DEFAULT).ok()?;
        new.write_all(xml.as_bytes()).ok()?;
    }
    Some(new.finish().ok()?.into_inner())
}

fn sheet_with_cells(xml: &str, cells: &Cells) -> Option<String> {
    let document = Document::parse(xml).ok()?;
    let is = |node: &Node<'_, '_>, name: &str| node.tag_name().name() == name;
    let rows = Vec::from_iter(document.descendants().filter(|it| is(it, "row")));
    let edit = |(&at, text): (&(u32, u32), &String)| {
        let number = at.0.to_string();
        let row = rows.iter().find(|it| it.attribute("r") == Some(&number))?;
        let prefix = row.lookup_prefix(row.tag_name().namespace().unwrap_or_default());
        let prefix = prefix.map_or(String::new(), |it| format!("{it}:"));
        let mut end = row.first_child()?.range().start;
        for old in row.children().filter(|it| is(it, "c")) {
            match place(old.attribute("r")?, 0)?.1 {
                column if column < at.1 => end = old.range().end,
                column if column > at.1 => break,
                _ if old.children().any(|it| is(&it, "f")) => return None,
                _ => {
                    let new = cell(&prefix, at, old.attribute("s"), text);
                    return Some(TextEdit::new(old.range(), new));
                }
            }
        }
        Some(TextEdit::new(end..end, cell(&prefix, at, None, text)))
    };
    let edits: Vec<TextEdit> = cells.iter().map(edit).collect::<Option<_>>()?;
    Some(apply(xml, &edits))
}

/// `x` is the prefix of the tags' namespace.
fn cell(x: &str, (row, column): (u32, u32), style: Option<&str>, text: &str) -> String {
    let style = style.map_or(String::new(), |it| format!(" s=\"{}\"", escape(it)));
    let start = format!(
        "<{x}c r=\"{}{row}\"{style}",
        column_letters(column as usize)
    );
    match text.parse::<i32>() {
        Ok(number) if number.to_string() == text => format!("{start}><{x}v>{text}</{x}v></{x}c>"),
        _ => {
            let text = escape(text);
            format!("{start} t=\"inlineStr\"><{x}is><{x}t>{text}</{x}t></{x}is></{x}c>")
        }
    }
}

/// A new workbook that holds what these sheets show, with other texts in some cells.
pub fn of_sheets(sheets: &[Sheet], changed: &[Cells]) -> Option<Vec<u8>> {
    let main = format!("xmlns=\"{SCHEMAS}/spreadsheetml/2006/main\"");
    let relation = format!("{SCHEMAS}/officeDocument/2006/relationships");
    let link = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id=\"r{id}\" Type=\"{relation}/{kind}\" Target=\"{target}\"/>")
    };
    let content = |part: &str, kind: &str| {
        let kind =
            format!("application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml");
        format!("<Override PartName=\"/xl/{part}\" ContentType=\"{kind}\"/>")
    };
    let (mut tabs, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    let mut types = content("workbook.xml", "sheet.main");
    for ((sheet, changed), id) in sheets.iter().zip(changed).zip(1..) {
        let shown = |it: &crate::import::Cell| match it.content {
            Content::Flag(flag) => flag.to_string(),
            _ => sheet.text(it).to_owned(),
        };
        let old = sheet
            .cells()
            .iter()
            .map(|it| ((it.row, it.column), shown(it)));
        let cells = Vec::from_iter(Cells::from_iter(old.chain(changed.clone())));
        let row = |cells: &[((u32, u32), String)]| {
            let all = String::from_iter(cells.iter().map(|(at, text)| cell("", *at, None, text)));
            format!("<row r=\"{}\">{all}</row>", cells[0].0.0)
        };
        let rows = String::from_iter(cells.chunk_by(|a, b| a.0.0 == b.0.0).map(row));
        let part = format!("worksheets/sheet{id}.xml");
        let name = escape(sheet.name.as_deref().unwrap_or("Sheet1"));
        let state = if sheet.hidden { "hidden" } else { "visible" };
        tabs +=
            &format!("<sheet name=\"{name}\" sheetId=\"{id}\" state=\"{state}\" r:id=\"r{id}\"/>");
        links += &link(id, "worksheet", &part);
        types += &content(&part, "worksheet");
        let xml = format!("<worksheet {main}><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/{part}"), xml));
    }
    let list = |links: &str| {
        format!(
            "<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\">{links}</Relationships>"
        )
    };
    let types = format!(
        "<Types xmlns=\"{SCHEMAS}/package/2006/content-types\"><Default Extension=\"rels\" \
         ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>{types}</Types>"
    );
    let workbook =
        format!("<workbook {main} xmlns:r=\"{relation}\"><sheets>{tabs}</sheets></workbook>");
    let frame = [
        ("[Content_Types].xml", types),
        (
            "_rels/.rels",
            list(&link(1, "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/workbook.xml", workbook),
        ("xl/_rels/workbook.xml.rels", list(&links)),
    ];
    let parts = parts.iter().map(|(path, xml)| (path.as_str(), xml));
    let all = frame.iter().map(|(path, xml)| (*path, xml)).chain(parts);
    source::zip(all.map(|(path, xml)| (Path::new(path), xml.as_bytes()))).ok()
}
