//! The built-in card files and icons as `build.rs` has read them. Reading them anew would take
//! longer than all the rest of a small build.

use include_dir::{Dir, include_dir};

use crate::source::{Address, file_in};

static PREPARED: Dir<'static> = include_dir!("$OUT_DIR/prepared");

/// What `Parsed::unpack` takes, if this is a built-in card file.
pub fn cards(address: &Address) -> Option<&'static [u8]> {
    bytes(address, "cards")
}

/// What `Symbol::unpack` takes, if this is a built-in icon.
pub fn icon(address: &Address) -> Option<&'static [u8]> {
    bytes(address, "svg")
}

fn bytes(address: &Address, ending: &str) -> Option<&'static [u8]> {
    let is_wanted = address.is_builtin() && address.path().extension()? == ending;
    let file = is_wanted.then(|| file_in(&PREPARED, address.path()))??;
    Some(file.contents())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::display::Symbol;
    use crate::layout::picture::svg;
    use crate::source::{Source, Sources};
    use crate::syntax::{self, Block, Formula, Parsed};

    /// The address and text of each template with this ending.
    fn templates(ending: &str) -> Vec<(Address, &'static str)> {
        static TEMPLATES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/templates");
        let (mut folders, mut found) = (vec![&TEMPLATES], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs().filter(|it| !it.path().ends_with("starters")));
            let files = folder.files();
            for file in files.filter(|file| file.path().extension().unwrap() == ending) {
                let address = Address::Builtin(file.path().into());
                found.push((address, file.contents_utf8().unwrap()));
            }
        }
        assert!(found.len() > 10);
        found
    }

    /// All that a block says, with each value also as a formula.
    fn spelled(block: &Block) -> String {
        let mut bare = block.clone();
        let entries = std::mem::take(&mut bare.entries);
        let entries = entries.iter().map(|entry| match entry {
            syntax::Entry::Block(inner) => spelled(inner),
            syntax::Entry::Listing(listing) => format!("{listing:?}"),
            syntax::Entry::Field(field) => {
                let values = field.values.iter();
                let values = values.map(|it| (it.kind, &it.text, it.span, Formula::parse(it)));
                format!("{:?} {:?}", field.key, values.collect::<Vec<_>>())
            }
        });
        format!("{bare:?} {:?}", entries.collect::<Vec<_>>().concat())
    }

    #[test]
    fn each_card_file_unpacks_to_what_its_text_says() {
        let mut sources = Sources::default();
        for (address, text) in templates("cards") {
            sources.add(Source::new(address.clone(), String::new(), None));
            let file = sources.next_id();
            let told = |it: Parsed| (it.pieces, Vec::from_iter(it.blocks.iter().map(spelled)));
            let unpacked =
                Parsed::unpack(cards(&address).unwrap()).map(|it| told(it.moved_to(file)));
            let parsed = told(syntax::parse(text, file, 0));
            assert!(unpacked == Some(parsed), "{address}");
        }
    }

    #[test]
    fn each_icon_unpacks_to_what_its_file_draws() {
        for (address, text) in templates("svg") {
            let drawn = svg::open("", text.as_bytes()).unwrap().symbol;
            let unpacked = Symbol::unpack(icon(&address).unwrap());
            let same = format!("{unpacked:?}") == format!("{:?}", Some(drawn));
            assert!(same, "{address}");
        }
    }
}
