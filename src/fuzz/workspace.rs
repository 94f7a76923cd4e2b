//! The app's edits of a project, and what holds for each of them.

use rand::RngExt;

use super::edits::{Step, nth};
use super::{Random, jobs};
use crate::ide::Workspace;
use crate::ide::model::*;
use crate::source::{MemoryFiles, decode};
use crate::syntax::Document;

pub const VERBS: &str = "set set set rename remove duplicate move kind add-card add-power add-deck add-match count \
    ignore fix copy own-game add-kind define undefine limit own-look add-element place add-term format complete";

const MAIN: &str = "main.cards";

pub fn edit(text: &str, steps: &[Step], random: &mut Random) {
    let mut files = match text.contains('{') || text.contains("use ") {
        true => MemoryFiles::default().with(MAIN, text),
        false => (MemoryFiles::default().with("a.csv", text)).with(MAIN, "use \"a.csv\"\n"),
    };
    if jobs::job(MAIN).read(&files).collection.cards.len() > jobs::DESIGNS {
        return;
    }
    let mut workspace = open(&files);
    for step in steps {
        let Some(edit) = choose(&mut workspace, step) else {
            continue;
        };
        let (story, before) = (format!("{edit:?}"), mistakes(&files));
        for Change { path, bytes } in workspace.edit(edit).map_or(Vec::new(), |it| it.changes) {
            match bytes {
                Some(bytes) => files.insert(path, bytes.0),
                None => files.remove(path),
            }
        }
        // The changes tell all that has changed, so a refused edit has changed nothing.
        for (path, bytes) in files.iter() {
            let text = crate::syntax::with_newlines(&decode(bytes.to_vec()).text);
            assert_eq!(workspace.text(&path), Ok(text), "{story}");
        }
        assert!(before > 0 || mistakes(&files) == 0, "{story}");
    }
    // What is kept between edits to save time makes no difference.
    assert_eq!(workspace.view(), open(&files).view());
    if random.random_ratio(1, 4) {
        jobs::all(&jobs::job(MAIN), &files, random);
    }
}

fn open(files: &MemoryFiles) -> Workspace {
    let mut workspace = Workspace::default();
    for (path, bytes) in files.iter() {
        workspace.set_file(&path, bytes.to_vec());
    }
    workspace
}

fn mistakes(files: &MemoryFiles) -> usize {
    let cards = files.iter().filter(|(path, _)| path.ends_with(".cards"));
    (cards.map(|(_, bytes)| Document::new(decode(bytes.to_vec()).text).mistakes())).sum()
}

/// The id of all that can be changed, each with its keys.
fn targets(workspace: &mut Workspace, view: &ProjectView) -> Vec<(Id, Vec<Field>)> {
    let game = &view.game;
    let fields = |kinds: &[KindView], kind: &Option<String>| {
        let kind = kinds.iter().find(|it| Some(&it.name) == kind.as_ref());
        kind.map_or(Vec::new(), |kind| kind.fields.clone())
    };
    let mut all = Vec::new();
    for card in &view.cards {
        all.push((card.id.clone(), fields(&game.card_kinds, &card.kind)));
        let powers = card.powers.iter();
        all.extend(powers.map(|it| (it.id.clone(), fields(&game.power_kinds, &it.kind))));
    }
    all.extend(view.decks.iter().map(|it| (it.id.clone(), Vec::new())));
    all.extend((view.matches.iter()).map(|it| (it.id.clone(), game.match_fields.clone())));
    let definition = workspace.definition();
    all.extend((definition.rules.into_iter()).filter_map(|it| Some((it.id?, Vec::new()))));
    let forms = [view.house_rules.form.clone(), game.language.clone()];
    let forms = (forms.into_iter().chain(definition.form))
        .chain(definition.kinds.into_iter().map(|it| it.form))
        .chain(workspace.terms().into_iter().map(|it| it.form));
    all.extend(forms.map(|form| (form.id, form.fields)));
    if let Some(look) = own_look(workspace, view) {
        all.extend((look.elements.into_iter()).map(|it| (it.id, it.form.fields)));
    }
    all
}

fn own_look(workspace: &mut Workspace, view: &ProjectView) -> Option<Look> {
    let look = workspace.look(&view.cards.first()?.id, Side::Front);
    look.ok().filter(|look| look.own)
}

/// The edit that the app would send for a step, if the project has something that it suits.
fn choose(workspace: &mut Workspace, step: &Step) -> Option<Edit> {
    let (view, detail, text) = (workspace.view(), step.detail, step.text.clone());
    let targets = targets(workspace, &view);
    let (target, fields) = nth(&targets, step.target)?.clone();
    let card = || Some(nth(&view.cards, step.target)?.id.clone());
    let kind = |kinds: &[KindView]| Some(nth(kinds, detail)?.name.clone());
    let mut defined = || {
        let kind = nth(&workspace.definition().kinds, step.target)?.clone();
        let key = nth(&kind.fields, detail).map(|it| it.key.clone());
        Some((kind, key))
    };
    Some(match step.verb.as_str() {
        "set" => Edit::Set {
            target,
            key: nth(&fields, detail)?.key.clone(),
            code: text.starts_with('('),
            value: Some(text),
        },
        "rename" => Edit::Rename { target, name: text },
        "remove" => Edit::Remove { target },
        "duplicate" => Edit::Duplicate { target },
        "move" => Edit::Move {
            target,
            by: (detail as i32).wrapping_sub(3),
        },
        "kind" => Edit::SetKind {
            target,
            kind: kind(&[&view.game.card_kinds[..], &view.game.power_kinds].concat())?,
        },
        "add-card" => Edit::AddCard {
            kind: kind(&view.game.card_kinds)?,
        },
        "add-power" => Edit::AddPower {
            card: card()?,
            kind: kind(&view.game.power_kinds)?,
        },
        "add-deck" => Edit::AddDeck,
        "add-match" => Edit::AddMatch,
        "count" => Edit::SetCount {
            deck: nth(&view.decks, step.target)?.id.clone(),
            card: nth(&view.cards, step.target)?.name.clone(),
            count: detail as u32,
        },
        "ignore" => {
            let rule = nth(&view.house_rules.rules, step.target)?;
            Edit::IgnoreRule {
                code: rule.code.clone(),
                ignored: !rule.ignored,
            }
        }
        "fix" => {
            let fixes = Vec::from_iter(view.diagnostics.iter().flat_map(|it| &it.fixes));
            let id = nth(&fixes, step.target)?.id.clone();
            Edit::Fix { id }
        }
        "copy" => Edit::TakeCopy { card: card()? },
        "own-game" => Edit::OwnGame,
        "add-kind" => Edit::AddKind { name: text },
        "define" => {
            use FieldType::*;
            let (kind, key) = defined()?;
            let types = [WholeNumber, Number, Percent, Text, Flag, Color, Choice];
            let field = FieldDefinition {
                choices: text.split(',').map(str::to_owned).collect(),
                name: text,
                r#type: *nth(&types, detail)?,
                optional: detail % 3 == 0,
            };
            Edit::DefineField {
                kind: kind.id,
                key: key.filter(|_| detail % 2 == 0),
                field,
            }
        }
        "undefine" => {
            let (kind, key) = defined()?;
            Edit::RemoveField {
                kind: kind.id,
                key: key?,
            }
        }
        "limit" => {
            let (kind, field) = defined()?;
            let limit = Limit {
                kind: Some(kind.name),
                field,
                min: text.parse().ok().filter(|it: &f64| it.is_finite()),
                max: Some(detail as f64),
            };
            Edit::SetLimit { limit }
        }
        "own-look" => Edit::OwnLook,
        "add-element" => {
            let look = own_look(workspace, &view)?;
            Edit::AddElement {
                element: nth(&look.addable, detail)?.value.clone(),
                parent: look.layout,
            }
        }
        "place" => {
            let element = nth(&own_look(workspace, &view)?.elements, step.target)?.clone();
            let from = *element.frames.first()?;
            let (x, width) = (from.x + 1.0, detail as f32);
            Edit::Place {
                target: element.id,
                from,
                to: Frame { x, width, ..from },
            }
        }
        "add-term" => Edit::AddTerm {
            sort: [TermType::Keyword, TermType::Symbol, TermType::Number][detail % 3],
        },
        "format" => Edit::Format { path: MAIN.into() },
        _ => {
            let typed = workspace.text(MAIN).ok()?;
            workspace.complete(&typed, step.target.wrapping_mul(detail) % (typed.len() + 1));
            return None;
        }
    })
}
