//! The text of a wording, with its slots: `{who}`, `{who.dative}` and `{n|one:heart|hearts}`.

/// How deep choices may stand inside each other.
const DEPTH: usize = 8;

pub type Template = Vec<Part>;

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    /// What fills a slot, perhaps in a form of its own.
    Slot(String, Option<String>),
    /// The first text whose tag the slot's filling has. One with no tag always fits.
    Choice(String, Vec<(Option<String>, Template)>),
}

/// Gives `None` if the braces do not pair, or hold no slot's name.
pub fn parse(text: &str) -> Option<Template> {
    let mut rest = text;
    parts(&mut rest, 0).filter(|_| rest.is_empty())
}

/// Visits the name of each slot that a template reads.
pub fn slots<'a>(template: &'a Template, visit: &mut impl FnMut(&'a str)) {
    for part in template {
        match part {
            Part::Text(_) => {}
            Part::Slot(slot, _) => visit(slot),
            Part::Choice(slot, branches) => {
                visit(slot);
                branches.iter().for_each(|(_, inner)| slots(inner, visit));
            }
        }
    }
}

/// Reads up to the end of the text, or of a branch of a choice.
fn parts(rest: &mut &str, depth: usize) -> Option<Template> {
    let mut template = Vec::new();
    let is_mark = |letter: char| matches!(letter, '{' | '}') || letter == '|' && depth > 0;
    loop {
        let (text, after) = rest.split_at(rest.find(is_mark).unwrap_or(rest.len()));
        template.extend((!text.is_empty()).then(|| Part::Text(text.to_owned())));
        *rest = after;
        if !skip(rest, '{') {
            return Some(template);
        }
        let slot = name(rest).filter(|_| depth < DEPTH)?;
        let mut branches = Vec::new();
        while skip(rest, '|') {
            let mut after_tag = *rest;
            let tag = name(&mut after_tag).filter(|_| skip(&mut after_tag, ':'));
            if tag.is_some() {
                *rest = after_tag;
            }
            branches.push((tag, parts(rest, depth + 1)?));
        }
        template.push(match branches.is_empty() {
            false => Part::Choice(slot, branches),
            true if skip(rest, '.') => Part::Slot(slot, Some(name(rest)?)),
            true => Part::Slot(slot, None),
        });
        skip(rest, '}').then_some(())?;
    }
}

fn skip(rest: &mut &str, mark: char) -> bool {
    let after = rest.strip_prefix(mark);
    *rest = after.unwrap_or(rest);
    after.is_some()
}

fn name(rest: &mut &str) -> Option<String> {
    let end = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let (name, after) = rest.split_at(end.unwrap_or(rest.len()));
    *rest = after;
    (!name.is_empty()).then(|| name.to_lowercase())
}
