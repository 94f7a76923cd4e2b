//! XML as a stream of tags and text, so that a large sheet is never held whole.

use std::borrow::Cow;
use std::io::BufRead;
use std::str::FromStr;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Error;

/// No spreadsheet program nests tags deeper.
const DEPTH: usize = 256;

/// One step through a document. Names come without their namespace.
#[derive(Clone, Copy)]
pub enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// What is called for each node.
pub type Visit<'v> = &'v mut dyn FnMut(Node<'_>) -> Result<(), Error>;

/// The attributes of a tag.
#[derive(Clone, Copy)]
pub struct Attributes<'a>(&'a BytesStart<'a>);

impl<'a> Attributes<'a> {
    /// The values of all attributes with this name, in any namespace.
    pub fn all(self, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes
            .map_while(Result::ok)
            .filter(move |attribute| attribute.key.local_name().into_inner() == name)
            .filter_map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0).ok())
    }

    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        self.all(name).next()
    }

    pub fn owned(self, name: &str) -> String {
        self.get(name).unwrap_or_default().into_owned()
    }

    pub fn parsed<T: FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }
}

pub fn walk(input: impl BufRead, visit: Visit<'_>) -> Result<(), Error> {
    let mut reader = Reader::from_reader(input);
    let mut buffer = Vec::new();
    let mut depth = 0;
    loop {
        buffer.clear();
        match reader
            .read_event_into(&mut buffer)
            .map_err(Error::damaged)?
        {
            Event::Start(_) if depth == DEPTH => {
                return Err(Error::damaged("its tags are nested too deeply"));
            }
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(tag.local_name().into_inner(), Attributes(&tag)))?;
            }
            Event::Empty(tag) => {
                visit(Node::Open(tag.local_name().into_inner(), Attributes(&tag)))?;
                visit(Node::Close(tag.local_name().into_inner()))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(tag.local_name().into_inner()))?;
            }
            Event::Text(text) => visit(Node::Text(&text))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(letter)) => visit(Node::Text(letter.encode_utf8(&mut [0; 4])))?,
                _ => visit(Node::Text(
                    resolve_predefined_entity(&name).unwrap_or("\u{fffd}"),
                ))?,
            },
            Event::Eof if depth > 0 => return Err(Error::damaged("it stops in the middle")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
