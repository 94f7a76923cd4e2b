//! Writes the TypeScript types of the calls.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

/// ts-rs sees through type aliases, so these are named here.
const ALIASES: &str =
    "export type Id = string;\nexport type Values = { [key in string]: string };\n";

#[derive(Default)]
pub struct Declarations {
    config: Config,
    /// By name.
    types: BTreeMap<String, String>,
    calls: String,
}

impl Declarations {
    /// What TypeScript calls this type. It is declared, with all that it holds.
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub fn call(&mut self, name: &str, doc: &str, arguments: &[(&str, String)], result: &str) {
        let fields: Vec<String> = arguments
            .iter()
            .map(|(name, of)| format!("{name}: {of}"))
            .collect();
        let arguments = match fields.is_empty() {
            true => "Record<string, never>".to_owned(),
            false => format!("{{ {} }}", fields.join("; ")),
        };
        if !doc.is_empty() {
            self.calls += &format!("  /**{doc} */\n");
        }
        self.calls += &format!("  {name}: {{ args: {arguments}; result: {result} }};\n");
    }

    pub fn finish(self) -> String {
        let types: String = self.types.into_values().collect();
        format!(
            "export type Calls = {{\n{}}};\n\n{ALIASES}\n{types}",
            self.calls
        )
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only a type of our own has a file to go in.
        if T::output_path().is_none() {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}\n\n", T::decl(&self.config));
        let known = self.types.insert(T::name(&self.config), declaration);
        if known.is_none() {
            T::visit_dependencies(self);
        }
    }
}
