//! Lists a project's icons, and copies new icons and fonts into it.

use crate::diagnostic::Code;
use crate::export::names::FileNames;
use crate::export::svg::{self, Pictures};
use crate::game::schema::{FONT, ICON};
use crate::ide::edit::Created;
use crate::ide::model::{Asset, AssetType, File, IconView};
use crate::ide::picture::alone;
use crate::ide::place::Place;
use crate::ide::{Analysis, MAIN, Refusal, Workspace};
use crate::image::Art;
use crate::syntax::{Block, canonical, quote};

/// The longer side of an icon's preview in millimetres, and the dots an inch of one made of pixels.
const PREVIEW: (f32, f32) = (12.0, 200.0);

/// An icon's name, with a number in the place that a pattern has for one.
pub(super) fn with_number(name: &str) -> String {
    match name.starts_with('{') {
        true => name.replace('#', "2"),
        false => name.to_owned(),
    }
}

impl Analysis {
    /// The user's icons, and the built-in ones that are not pieces of a larger drawing.
    pub(super) fn icon_names(&self) -> Vec<&str> {
        let own = self.items("icon").filter_map(|(_, it)| it.name.as_ref());
        let own = Vec::from_iter(own.map(|name| canonical(&name.text)));
        let all = self.templates().into_iter().flat_map(|it| it.icon_names());
        let mut names =
            Vec::from_iter(all.filter(|name| !name.contains('-') || own.contains(name)));
        names.sort_by_key(|name| !own.contains(name));
        names.into_iter().map(String::as_str).collect()
    }

    pub(super) fn icon_svg(&self, name: &str) -> Option<String> {
        let symbol = self.templates()?.icon(name)?;
        let (side, dpi) = PREVIEW;
        let face = alone(Art::Vector(symbol), side);
        let urls = &Default::default();
        svg::face(&face, 0.0, "icon", Pictures::Embedded { dpi, urls }).ok()
    }

    /// `name`, or the like with a number, such that no icon or font of the project has it.
    fn free_asset_name(&self, sort: AssetType, name: &str) -> String {
        let is_taken = |name: &String| {
            self.templates().is_some_and(|templates| match sort {
                AssetType::Icon => templates.icon_names().contains(&canonical(name)),
                AssetType::Font => templates.fonts.family(name).is_some(),
            })
        };
        let numbered = (2..usize::MAX).map(|number| format!("{name}-{number}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }
}

impl Workspace {
    /// The icons that a layout or a text can use, the user's own first.
    pub fn icons(&mut self) -> Vec<IconView> {
        let analysis = self.analysis();
        // A pattern such as `{#}` is offered with a number in it.
        let names = analysis.icon_names().into_iter().map(with_number);
        let view = |name: String| {
            Some(IconView {
                svg: analysis.icon_svg(&name)?,
                name,
            })
        };
        names.filter_map(view).collect()
    }

    pub(in crate::ide) fn add_asset(&mut self, asset: Asset) -> Created {
        let before = self.analysis();
        let (schema, folder, name) = match asset.r#type {
            AssetType::Icon => (&ICON, "icons", FileNames::default().stem(&asset.name)),
            AssetType::Font => (&FONT, "fonts", asset.name.trim().to_owned()),
        };
        let mut keys = Vec::new();
        for key in schema.key_names() {
            if let Some(file) = asset.files.get(key) {
                keys.push((key, self.store(folder, file)));
            }
        }
        if name.is_empty() || keys.len() < asset.files.len().max(1) {
            return Err(Refusal::unsuitable());
        }
        for notice in &asset.notices {
            self.store(folder, notice);
        }
        let has_them = |block: &Block| {
            let gives = |(key, path): &(&str, String)| {
                let value = block.field(key).and_then(|field| field.values.first());
                value.is_some_and(|value| value.text == *path)
            };
            keys.iter().all(gives) && block.fields().count() == keys.len()
        };
        let mut known = before
            .items(schema.words)
            .filter(|(_, block)| has_them(block));
        if let Some(name) = known.find_map(|(_, block)| block.name.as_ref()) {
            return Ok(Some(name.text.clone()));
        }

        let name = before.free_asset_name(asset.r#type, &name);
        let keys = Vec::from_iter(
            keys.iter()
                .map(|(key, path)| format!("{key}: {}", quote(path))),
        );
        let text = format!(
            "{} {} {{ {} }}",
            schema.words,
            quote(&name),
            keys.join("  ")
        );
        self.insert(&Place::new(MAIN, &[]), usize::MAX, &text)?;
        let after = self.analysis();
        let mut mistakes = after.new_mistakes(&before);
        match mistakes.find(|it| matches!(it.code, Code::BadArt | Code::BadFont | Code::TooLarge)) {
            Some(mistake) => Err(mistake.clone().into()),
            None => Ok(Some(name)),
        }
    }

    /// Puts a file into a folder under a free name, unless it is there already, and gives its path.
    fn store(&mut self, folder: &str, file: &File) -> String {
        let is_same = |(path, bytes): &(String, &[u8])| {
            path.split_once('/').is_some_and(|(own, _)| own == folder) && **bytes == file.bytes.0
        };
        if let Some((path, _)) = self.files.iter().find(is_same) {
            return path;
        }
        let name = file.path.rsplit(['/', '\\']).next().unwrap_or_default();
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let stem = FileNames::default().stem(stem);
        let ending = ending.replace(|it: char| !it.is_ascii_alphanumeric(), "");
        let path = self.free_path(&format!("{folder}/{stem}.{}", ending.to_lowercase()));
        self.set_file(&path, file.bytes.0.clone());
        path
    }
}
