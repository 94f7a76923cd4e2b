//! Lists of records in JSON or YAML, as sheets with a row for each record.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::sheet::{Budget, Draft};
use super::{Content, Error, Sheet};
use crate::import::label::Topic;
use crate::limits;

pub fn read(text: &str, is_json: bool, budget: &mut Budget) -> Result<Vec<Sheet>, Error> {
    let root = match is_json {
        true => serde_json::from_str(text).map_err(|it| Error::Syntax("JSON", it.to_string())),
        false => yaml(text),
    };
    // YAML reads JSON too, and allows a comma after the last member.
    let tidy = || Some(tidied(text)).filter(|it| !is_json || it.starts_with(['[', '{']));
    let root = root.or_else(|error| tidy().and_then(|it| yaml(&it).ok()).ok_or(error))?;
    let mut lists = Vec::new();
    find_lists(None, root, &mut lists);
    if lists.is_empty() {
        return Err(Error::NoRecords);
    }
    let sheets = lists.into_iter();
    sheets
        .map(|(name, records)| sheet(name, &records, budget))
        .collect()
}

/// A text without what copying and typing add: code fences, `//` comments, tabs and no-break spaces.
fn tidied(text: &str) -> String {
    let is_extra = |line: &str| ["```", "//"].iter().any(|it| line.trim().starts_with(it));
    let lines = Vec::from_iter(text.trim().lines().filter(|it| !is_extra(it)));
    lines.join("\n").replace('\t', "  ").replace('\u{a0}', " ")
}

/// The file is a list, or holds lists under names of their own, or holds records under theirs.
fn find_lists(name: Option<String>, value: Value, lists: &mut Vec<(Option<String>, Vec<Value>)>) {
    let is_list = |value: &Value| value.get(0).is_some_and(Value::is_object);
    let is_record = |value: &Value| {
        value
            .as_object()
            .is_some_and(|it| it.values().any(|it| !it.is_object() && !is_list(it)))
    };
    match value {
        Value::Array(records) if name.is_none() || records.iter().any(Value::is_object) => {
            let is_of_texts =
                records.iter().filter(|it| it.is_string()).count() * 2 > records.len();
            let unwrapped = |record: Value| match record {
                // To YAML, a colon in one of many sentences makes a key and a value.
                Value::Object(map) if map.len() == 1 && is_of_texts => {
                    let whole = |(key, it)| format!("{key}: {}", shown(&it)).trim().into();
                    map.into_iter().map(whole).collect()
                }
                Value::Object(map) if map.len() == 1 && map.values().all(is_record) => {
                    map.into_iter().map(named).collect()
                }
                _ => vec![record],
            };
            lists.push((name, records.into_iter().flat_map(unwrapped).collect()));
        }
        Value::Object(map) if !map.is_empty() && map.values().all(is_record) => {
            lists.push((name, map.into_iter().map(named).collect()));
        }
        Value::Object(map) => map
            .into_iter()
            .for_each(|(key, it)| find_lists(Some(key), it, lists)),
        _ => {}
    }
}

/// A record with the key that it stands under, as its name unless it has one or the key is a number.
fn named((key, mut record): (String, Value)) -> Value {
    if let Some(fields) = record.as_object_mut() {
        let is_id = key.parse::<u64>().is_ok() || fields.keys().any(|it| Topic::Name.is(it));
        let header = if is_id { "id" } else { "name" };
        if !fields.contains_key(header) {
            fields.shift_insert(0, header.into(), key.into());
        }
    }
    record
}

fn sheet(name: Option<String>, records: &[Value], budget: &mut Budget) -> Result<Sheet, Error> {
    let mut draft = Draft::new(name, false, budget)?;
    draft.sheet.has_keys = true;
    let mut columns: FxHashMap<String, u32> = FxHashMap::default();
    for (record, row) in records.iter().zip(2..) {
        let mut put = |header: &str, text: &str, content| {
            let next = columns.len() as u32 + 1;
            let column = *columns.entry(header.to_lowercase()).or_insert(next);
            if column == next {
                draft.push((1, column), header, Content::Text, budget)?;
            }
            draft.push((row, column), text, content, budget)
        };
        let header = if record.is_object() { "" } else { "name" };
        flatten(header, record, &mut put)?;
    }
    draft.finish(budget)
}

type Put<'a> = &'a mut dyn FnMut(&str, &str, Content) -> Result<(), Error>;

fn shown(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// Gives each value in a record a header: `cost wood`, or `ability 2 text`.
fn flatten(header: &str, value: &Value, put: Put<'_>) -> Result<(), Error> {
    let mut inner = |key: &str, value| flatten(format!("{header} {key}").trim(), value, put);
    match value {
        Value::Null => Ok(()),
        Value::Object(map) => map.iter().try_for_each(|(key, it)| inner(key, it)),
        Value::Array(list) if list.iter().any(|it| it.is_object() || it.is_array()) => {
            let mut members = list.iter().zip(1u32..);
            members.try_for_each(|(it, number)| inner(&number.to_string(), it))
        }
        Value::Array(list) => {
            let texts: Vec<String> = list.iter().filter(|it| !it.is_null()).map(shown).collect();
            let are_words = texts.iter().all(|it| it.split(' ').count() < 3);
            let joint = if are_words { ", " } else { "\n" };
            put(header, &texts.join(joint), Content::Text)
        }
        Value::Bool(flag) => put(header, &shown(value), Content::Flag(*flag)),
        _ => put(header, &shown(value), Content::Text),
    }
}

/// Each YAML value stays the text that was typed, such as `007`. Several documents make a list.
fn yaml(text: &str) -> Result<Value, Error> {
    let mut parser = Parser::new_from_str(text);
    // The lists and maps that are open, with their members so far. A map's keys are members too.
    let mut open: Vec<(usize, Vec<Value>)> = vec![(0, Vec::new())];
    // Aliases multiply what they name, so their size counts against the limits.
    let (mut anchors, mut copies) = (FxHashMap::<usize, Value>::default(), Budget::default());
    loop {
        let token = parser.next_token();
        let (event, _) = token.map_err(|it| Error::Syntax("YAML", it.to_string()))?;
        let (anchor, value) = match event {
            Event::StreamEnd => break,
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, Vec::new()));
                if open.len() > limits::NESTING {
                    return Err(Error::Syntax("YAML", "it is nested too deeply".into()));
                }
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => match open.pop().unwrap_or_default() {
                (anchor, members) if event == Event::MappingEnd => (anchor, mapping(members)),
                (anchor, members) => (anchor, members.into()),
            },
            Event::Scalar(text, style, anchor, _) => match (text.as_str(), style) {
                ("~" | "null", TScalarStyle::Plain) => (anchor, Value::Null),
                _ => (anchor, text.into()),
            },
            Event::Alias(to) => (usize::MAX, anchors.get(&to).cloned().unwrap_or_default()),
            _ => continue,
        };
        if anchor > 0 {
            measure(&value, open.len(), &mut copies)?;
            anchors.insert(anchor, value.clone());
        }
        if let Some((_, members)) = open.last_mut() {
            members.push(value);
        }
    }
    let mut documents = open.pop().unwrap_or_default().1;
    let only = (documents.len() == 1).then(|| documents.remove(0));
    Ok(only.unwrap_or(documents.into()))
}

fn measure(value: &Value, depth: usize, budget: &mut Budget) -> Result<(), Error> {
    let cost = if depth > limits::NESTING { u64::MAX } else { 4 };
    budget.spend(cost, value.as_str().map_or(0, str::len) as u64)?;
    for (key, inner) in value.as_object().into_iter().flatten() {
        budget.spend(0, key.len() as u64)?;
        measure(inner, depth + 1, budget)?;
    }
    let mut members = value.as_array().into_iter().flatten();
    members.try_for_each(|it| measure(it, depth + 1, budget))
}

/// Pairs up keys and values. The key `<<` brings in those of other maps.
fn mapping(members: Vec<Value>) -> Value {
    let (mut map, mut members) = (Map::new(), members.into_iter());
    while let Some((key, value)) = members.next().zip(members.next()) {
        // Ruby writes a colon before each key.
        let key = key.as_str().unwrap_or_default().trim_start_matches(':');
        if key != "<<" {
            map.insert(key.to_owned(), value);
            continue;
        }
        let others = value
            .as_array()
            .map_or(std::slice::from_ref(&value), Vec::as_slice);
        for (key, value) in others.iter().filter_map(Value::as_object).flatten() {
            map.entry(key).or_insert_with(|| value.clone());
        }
    }
    map.into()
}
