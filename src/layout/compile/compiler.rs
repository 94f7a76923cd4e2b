//! Turns a layout's blocks into elements.

use rustc_hash::FxHashMap;

use super::fields;

use super::{Element, ElementKind, Property, Slot};
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Compiler, Expr, Level, Type, Typed, Want};
use crate::font::Fonts;
use crate::game::schema::{BlockSchema, LAYOUT, PART, REPEAT};
use crate::game::{CardFormat, CardSize, FieldId, Game, KindId, Role, keys};
use crate::layout::assets::Icons;
use crate::limits;
use crate::syntax::{self, Argument, Block, Entry, Field, ValueKind, canonical};

/// The part that stands in for missing art.
const EMBLEM: &str = "emblem";
/// The name by which a layout reads the shape of its card.
const SHAPE: &str = "card-shape";
/// Blocks and keys in one layout once its parts are filled in.
const PIECES: usize = 200_000;
/// A long value counts as one more of them for each so many bytes.
const BYTES_A_PIECE: usize = 32;

const SLOTS: [(&str, Slot, Type); 8] = [
    ("card-number", Slot::CardNumber, Type::Number),
    ("card-total", Slot::CardTotal, Type::Number),
    ("blank", Slot::Blank, Type::Flag),
    ("low-ink", Slot::LowInk, Type::Flag),
    ("box-width", Slot::BoxWidth, Type::Length),
    ("box-height", Slot::BoxHeight, Type::Length),
    ("art-ratio", Slot::ArtRatio, Type::Number),
    ("art-fills", Slot::ArtFills, Type::Flag),
];

/// All that a layout can name.
pub struct Library<'a> {
    pub game: &'a Game,
    pub parts: FxHashMap<String, &'a Block>,
    pub icons: &'a Icons,
    pub fonts: &'a Fonts,
    /// The user's fonts, with those that could not be read.
    pub font_names: Vec<String>,
}

/// Compiles one layout.
pub struct LayoutCompiler<'a> {
    pub(super) library: &'a Library<'a>,
    /// The card of which a percentage is a share.
    pub(super) size: CardSize,
    pub(super) compiler: Compiler<'a>,
    /// For each local that evaluation will have here, whether it holds a name.
    holds_name: Vec<bool>,
    depth: usize,
    in_emblem: bool,
    /// A row or column places the elements here, or may do so.
    pub(super) in_flow: bool,
    pieces: usize,
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> LayoutCompiler<'a> {
    /// The elements of a layout for cards of these kinds.
    pub fn compile(
        library: &'a Library,
        layout: &Block,
        CardFormat { size, shape }: CardFormat,
        kinds: &[KindId],
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Element {
        let mut compiler = Compiler::new(library.game.vocabulary(), Level::Card, kinds);
        // A field of the game hides a value of the same name.
        let slots = SLOTS
            .iter()
            .filter(|(name, ..)| library.game.field_id(name).is_none());
        compiler.locals.extend(slots.map(|&(name, slot, of)| {
            (name.to_owned(), Typed::new(Expr::Local(slot as usize), of))
        }));
        let game = library.game;
        if game.field_id(SHAPE).is_none() && game.setting(SHAPE).is_none() {
            let shape = Typed::new(Expr::text(shape.name()), Type::Text);
            compiler.locals.push((SHAPE.to_owned(), shape));
        }
        let holds_name = vec![false; SLOTS.len()];
        let mut builder = Self {
            library,
            size,
            compiler,
            holds_name,
            depth: 0,
            in_emblem: false,
            in_flow: false,
            pieces: 0,
            diagnostics,
        };
        LAYOUT.check(layout, builder.diagnostics);
        let mut whole = Element::new(ElementKind::Group, layout.span);
        whole.children = builder.body(layout, &[]);
        whole.inputs = builder.inputs(&whole);
        whole.reads_all_cards = builder.compiler.reads_all_cards;
        whole
    }

    pub(super) fn is_name(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Local(slot) => self.holds_name.get(*slot) == Some(&true),
            other => matches!(other, Expr::Name { .. }),
        }
    }

    fn inputs(&self, group: &Element) -> Option<Vec<Expr>> {
        let is_number =
            |expr: &Expr| matches!(expr, Expr::Local(slot) if *slot == Slot::CardNumber as usize);
        group.find_inputs(self.holds_name.len(), &|expr| {
            self.is_name(expr) || is_number(expr)
        })
    }

    /// Runs `inside`, and then forgets the values that it named.
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let (locals, slots) = (self.compiler.locals.len(), self.holds_name.len());
        let result = inside(self);
        self.compiler.locals.truncate(locals);
        self.holds_name.truncate(slots);
        result
    }

    /// Names a value. Unless it is a constant, evaluation must add it to the locals, so it goes into `names`.
    fn name(&mut self, name: &str, mut typed: Typed, names: &mut Vec<Expr>) {
        if !matches!(typed.expr, Expr::Constant(_)) {
            self.holds_name.push(self.is_name(&typed.expr));
            names.push(std::mem::replace(
                &mut typed.expr,
                Expr::Local(self.holds_name.len() - 1),
            ));
        }
        self.compiler.locals.push((name.to_owned(), typed));
    }

    /// The elements inside a block. Its first `let` leaves out what `given` has named already.
    fn body(&mut self, block: &Block, given: &[&Field]) -> Vec<Element> {
        if self.pieces > PIECES {
            return Vec::new();
        }
        let typed = block
            .blocks()
            .flat_map(Block::fields)
            .flat_map(|field| &field.values);
        self.pieces += typed
            .map(|value| value.text.len() / BYTES_A_PIECE)
            .sum::<usize>();
        self.pieces += block
            .blocks()
            .map(|inner| 1 + inner.entries.len())
            .sum::<usize>();
        if self.depth > limits::NESTING || self.pieces > PIECES {
            self.pieces = usize::MAX / 2;
            let message = format!(
                "with its parts filled in, this is nested more than {} deep or has more than {} entries",
                limits::NESTING,
                grouped(PIECES as u64)
            );
            let help = "make sure that no part draws itself, and put fewer parts inside each other";
            self.diagnostics.push(
                Diagnostic::error(Code::TooLarge, message)
                    .at(block.span)
                    .help(help),
            );
            return Vec::new();
        }
        self.depth += 1;
        let elements = self.scoped(|this| {
            let mut elements = Vec::new();
            for (index, inner) in block.blocks().enumerate() {
                match inner.keyword() {
                    "let" => elements.push(this.names(inner, if index == 0 { given } else { &[] })),
                    "repeat" => this.repeat(inner, &mut elements),
                    _ => elements.extend(this.element(inner)),
                }
            }
            elements
        });
        self.depth -= 1;
        elements
    }

    fn names(&mut self, block: &Block, given: &[&Field]) -> Element {
        let mut element = Element::new(ElementKind::Let, block.span);
        for entry in &block.entries {
            match entry {
                Entry::Field(field)
                    if given.iter().any(|other| other.key.text == field.key.text) => {}
                Entry::Field(field) => {
                    let typed = self.compiler.field(field, Want::ANY, self.diagnostics);
                    self.name(&field.key.text, typed, &mut element.names);
                }
                Entry::Block(inner) => {
                    self.diagnostics
                        .push(keys::unknown_block(inner, "`let`", []))
                }
                Entry::Listing(listing) => {
                    self.diagnostics.push(keys::stray_listing(listing, "`let`"))
                }
            }
        }
        element
    }

    fn repeat(&mut self, block: &Block, elements: &mut Vec<Element>) {
        REPEAT.check(block, self.diagnostics);
        self.check_except(block);
        let condition = block.field("if").map(|field| {
            self.compiler
                .field(field, Want::Type(Type::Flag), self.diagnostics)
                .expr
        });
        let mut add = |this: &mut Self, kind: ElementKind| {
            let mut element = Element::new(kind, block.span);
            if let Some(condition) = &condition {
                element.set(Property::If, condition.clone());
            }
            element.children = this.scoped(|this| {
                this.name(
                    "index",
                    Typed::new(Expr::Local(Slot::Blank as usize), Type::Number),
                    &mut Vec::new(),
                );
                this.body(block, &[])
            });
            elements.push(element);
        };
        let game = self.library.game;
        let is_own = |role: &Role| game.kind_named("blanks", *role).is_some();
        let is_blanks = |each: &Field| {
            canonical(&each.typed()) == "blanks" && ![Role::Card, Role::Power].iter().any(is_own)
        };
        match (block.field("times"), block.field("each")) {
            (Some(times), None) => {
                let times = self
                    .compiler
                    .field(times, Want::Type(Type::Number), self.diagnostics)
                    .expr;
                add(self, ElementKind::Times(times));
            }
            (None, Some(each)) if canonical(&each.typed()) == "fields" || is_blanks(each) => {
                // A blank card is of the game's first kind.
                let blank = game.kinds_of(Role::Card).next().filter(|_| is_blanks(each));
                let except = block
                    .field("except")
                    .into_iter()
                    .flat_map(|field| &field.values);
                let except: Vec<String> = except.map(syntax::Value::words).collect();
                let fields = self.compiler.own_fields().into_iter();
                let fields =
                    fields.filter(|it| blank.is_none_or(|kind| kind.field(&it.name).is_some()));
                for (field, position) in fields
                    .filter(|field| !except.contains(&field.name))
                    .zip(1..)
                {
                    self.scoped(|this| {
                        this.compiler
                            .locals
                            .extend(fields::locals(&field, this.library.game));
                        let limits =
                            blank.map(|kind| fields::of_blank(&field, position, kind, game));
                        this.compiler.locals.extend(limits.into_iter().flatten());
                        let times = blank.map_or_else(
                            || fields::once_if_given(&field),
                            |_| fields::once_if_blank(),
                        );
                        add(this, ElementKind::Times(times));
                    });
                }
            }
            (None, Some(each)) => match keys::single(each)
                .and_then(Argument::parse)
                .and_then(|group| self.compiler.enter(&group))
            {
                Ok(group) => {
                    add(self, ElementKind::Each(group));
                    self.compiler.leave();
                }
                Err(diagnostic) => self.diagnostics.push(diagnostic),
            },
            _ => self.diagnostics.push(
                Diagnostic::error(
                    Code::MissingField,
                    "`repeat` needs either `times` or `each`",
                )
                .at(block.span)
                .help("write `times: 3`, or `each: powers`"),
            ),
        }
    }

    fn element(&mut self, block: &Block) -> Option<Element> {
        let word = block.keyword();
        let (kind, schema) = ElementKind::named(word).zip(LAYOUT.block(block))?;
        let part = if word == "draw" {
            Some(self.part(block)?)
        } else {
            None
        };
        let defaults = part
            .and_then(|part| part.blocks().next())
            .filter(|first| first.keyword() == "let");
        let parameters = || {
            defaults
                .into_iter()
                .flat_map(Block::fields)
                .map(|field| field.key.text.as_str())
        };

        schema.check_with(
            block,
            &parameters().collect::<Vec<&str>>(),
            self.diagnostics,
        );

        let mut element = Element::new(kind, block.span);
        let mut compiled_keys = Vec::new();
        let (given, own): (Vec<&Field>, Vec<&Field>) = block
            .fields()
            .partition(|field| parameters().any(|key| key == field.key.text));
        for field in own.into_iter().filter(|field| {
            block
                .field(&field.key.text)
                .is_some_and(|first| first.key.span == field.key.span)
        }) {
            if let Some(key) = schema.key(&field.key.text) {
                let compiled = self.property(&mut element, field, key);
                compiled_keys.push(compiled.is_ok().then_some((field, key)));
                self.diagnostics.extend(compiled.err());
            }
        }
        self.complete(&mut element, block, schema);
        // A key with a mistake may be the very one that another needs.
        let sound_keys = compiled_keys.into_iter().collect::<Option<Vec<_>>>();
        for (field, key) in sound_keys.unwrap_or_default() {
            self.check_effect(&element, block, schema, field, key);
        }
        let flows = matches!(element.kind, ElementKind::Row | ElementKind::Column);
        let outside = std::mem::replace(&mut self.in_flow, flows || part.is_some());
        match part {
            Some(part) => self.fill_in(&mut element, part, &given),
            None if !schema.blocks.is_empty() => element.children = self.body(block, &[]),
            None => {}
        }
        self.in_flow = outside;
        if matches!(element.kind, ElementKind::Group) {
            element.inputs = self.inputs(&element);
        }
        Some(element)
    }

    /// Supplies what an element may leave out, and reports what it may not.
    fn complete(&mut self, element: &mut Element, block: &Block, schema: &BlockSchema) {
        // `text "Hello" { }` is `text { value: "Hello" }`.
        let named = block
            .name
            .as_ref()
            .filter(|_| element.get(Property::Value).is_none());
        let named =
            named.map(|name| syntax::Value::new(ValueKind::Text, name.text.clone(), name.span));
        let value = match (&element.kind, named) {
            (ElementKind::Text, Some(value)) => Some(self.words(&value)),
            (ElementKind::Icon, Some(value)) => Some(self.icon_name(&value)),
            (ElementKind::Image, Some(value)) => Some(Ok(Expr::text(&value.text))),
            (ElementKind::Image, None) if block.field("value").is_none() => {
                self.compiler.lookup("art").map(|art| Ok(art.expr))
            }
            (ElementKind::Text | ElementKind::Icon | ElementKind::Path, _)
                if block.field("name").is_none() =>
            {
                schema.require(block, "value", self.diagnostics);
                None
            }
            _ => None,
        };
        match value {
            Some(Ok(expr)) => element.set(Property::Value, expr),
            Some(Err(diagnostic)) => self.diagnostics.push(diagnostic),
            None => {}
        }
        if matches!(element.kind, ElementKind::Line)
            && block.field("from").or(block.field("to")).is_some()
        {
            for end in ["from", "to"] {
                schema.require(block, end, self.diagnostics);
            }
        }
        let shows_art = matches!(
            element.get(Property::Value),
            Some(Expr::Field {
                field: FieldId::ART,
                ..
            })
        );
        let emblem =
            self.library.parts.get(EMBLEM).filter(|_| {
                matches!(element.kind, ElementKind::Image) && shows_art && !self.in_emblem
            });
        if let Some(emblem) = emblem {
            self.in_emblem = true;
            element.children = self.part_body(emblem, &[]);
            self.in_emblem = false;
        }
    }

    fn part(&mut self, block: &Block) -> Option<&'a Block> {
        let name = keys::name(block, self.diagnostics)?;
        let part = self.library.parts.get(&canonical(&name.text)).copied();
        if part.is_none() {
            let mut known: Vec<&str> = self.library.parts.keys().map(String::as_str).collect();
            known.sort_unstable();
            let diagnostic = Diagnostic::error(
                Code::UnknownName,
                format!("there is no part called {}", quoted(&name.text)),
            );
            self.diagnostics
                .push(diagnostic.at(name.span).suggest(&name.text, known));
        }
        part.filter(|part| !part.broken)
    }

    fn part_body(&mut self, part: &Block, given: &[&Field]) -> Vec<Element> {
        PART.check(part, self.diagnostics);
        let outside = std::mem::replace(&mut self.compiler.any_kind, true);
        let elements = self.body(part, given);
        self.compiler.any_kind = outside;
        elements
    }

    fn fill_in(&mut self, element: &mut Element, part: &Block, given: &[&Field]) {
        let values: Vec<Typed> = given
            .iter()
            .map(|field| self.compiler.field(field, Want::ANY, self.diagnostics))
            .collect();
        element.children = self.scoped(|this| {
            for (field, typed) in given.iter().zip(values) {
                this.name(&field.key.text, typed, &mut element.names);
            }
            this.part_body(part, given)
        });
        let mut drawn = element
            .children
            .iter()
            .filter(|child| !matches!(child.kind, ElementKind::Let));
        let flows = drawn.next().is_some_and(|only| {
            matches!(
                only.kind,
                ElementKind::Row | ElementKind::Column | ElementKind::Text
            )
        });
        if flows && drawn.next().is_none() && element.has_none_but(Property::If) {
            element.kind = ElementKind::FlowingPart;
        }
    }
}
