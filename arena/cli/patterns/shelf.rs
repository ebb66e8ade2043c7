//! The user's own library: a folder of ordinary pattern files, which Golly can open too.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use corelife_life::Pattern;
use corelife_life::format::{self, Format};
use corelife_warriors::text;

use super::{Entry, key};
use crate::files;

const LONGEST_NAME: usize = 60;
/// Larger patterns are saved as macrocell, which stores repeated parts once.
const MOST_CELLS_AS_RLE: u128 = 1_000_000;
/// Only what is saved here counts, so that an export beside a pattern neither hides it nor is replaced with it.
const FORMATS: [Format; 2] = [Format::Rle, Format::Macrocell];

#[derive(Clone, Debug)]
pub(crate) struct Shelf {
    folder: PathBuf,
}

impl Shelf {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder in `CORELIFE_LIBRARY`, or else one in the system's place for a user's data.
    pub fn usual() -> Result<Self> {
        if let Some(folder) = std::env::var_os("CORELIFE_LIBRARY").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder));
        }
        let places = directories::ProjectDirs::from("", "", "corelife");
        Ok(Self::at(
            places
                .context("there is no home folder for your library; set CORELIFE_LIBRARY")?
                .data_dir()
                .join("patterns"),
        ))
    }

    /// Each pattern's name and file, by name. Files put there by other programs count too.
    fn files(&self) -> Result<Vec<(String, PathBuf)>> {
        let listing = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing.with_context(|| format!("cannot read your library, {}", files::shown(&self.folder)))?,
        };
        let paths = listing.flatten().map(|entry| entry.path());
        let patterns = paths.filter(|path| {
            let format = path.extension().and_then(|ending| Format::from_ending(ending.to_str()?));
            format.is_some_and(|format| FORMATS.contains(&format))
        });
        let mut files: Vec<_> =
            patterns.filter_map(|path| Some((key(&path.file_stem()?.to_string_lossy()), path))).collect();
        files.sort();
        Ok(files)
    }

    fn file(&self, name: &str) -> Result<Option<PathBuf>> {
        let wanted = key(name);
        Ok(self.files()?.into_iter().find(|(name, _)| *name == wanted).map(|(_, path)| path))
    }

    pub fn names(&self) -> Result<Vec<String>> {
        Ok(self.files()?.into_iter().map(|(name, _)| name).collect())
    }

    /// A damaged file is listed with its fault, and does not hide the others.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let entry = |(name, path): (String, PathBuf)| match super::read(&path) {
            Ok(pattern) => Entry {
                name,
                credit: text::printable(pattern.author.as_deref().unwrap_or_default()),
                description: format!("{} cells, {}", pattern.cells.population(), pattern.rule),
            },
            Err(error) => {
                Entry { name, credit: String::new(), description: format!("cannot be opened: {}", error.root_cause()) }
            }
        };
        Ok(self.files()?.into_iter().map(entry).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        matches!(self.file(name), Ok(Some(_)))
    }

    pub fn open(&self, name: &str) -> Result<Pattern> {
        let path = self.file(name)?.with_context(|| format!("your library has no `{}`", text::printable(name)))?;
        Ok(super::named_after(&path, super::read(&path)?))
    }

    /// Saves a pattern under a name, and returns its file.
    pub fn save(&self, name: &str, pattern: &Pattern, overwrite: bool) -> Result<PathBuf> {
        let stem = key(name);
        ensure!(
            (1..=LONGEST_NAME).contains(&stem.chars().count()),
            "a pattern's name needs 1 to {LONGEST_NAME} letters or digits"
        );
        let old = self.file(name)?;
        ensure!(overwrite || old.is_none(), "your library already has `{stem}`");
        let format = if pattern.cells.population() <= MOST_CELLS_AS_RLE { Format::Rle } else { Format::Macrocell };
        let ending = format.endings()[0];
        let path = old.clone().filter(|old| files::has_ending(old, ending));
        let path = path.unwrap_or_else(|| self.folder.join(format!("{stem}.{ending}")));
        let mut named = pattern.clone();
        named.name = Some(text::printable(name.trim()));
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make your library, {}", files::shown(&self.folder)))?;
        files::write_with(&path, |out| Ok(format::write(&named, format, out)?))?;
        if let Some(old) = old.filter(|old| *old != path) {
            fs::remove_file(&old).with_context(|| format!("cannot remove the older {}", files::shown(&old)))?;
        }
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use corelife_life::{Rule, Space};

    use super::*;
    use crate::patterns::classic;

    #[test]
    fn a_saved_pattern_opens_whole_by_name_and_is_never_replaced_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf::at(folder.path().join("not yet made"));
        let mut pattern = classic("acorn").unwrap();
        (pattern.rule, pattern.space, pattern.generation) =
            (Rule::from_masks(0b100_1000, 0b1100).unwrap(), Space::torus(80, 48), 7);
        let path = shelf.save("../My Find", &pattern, false).unwrap();
        assert_eq!(path, folder.path().join("not yet made/my-find.rle"));
        pattern.name = Some("../My Find".into());
        assert_eq!(shelf.open("my find").unwrap(), pattern);

        let glider = classic("glider").unwrap();
        assert!(shelf.save("my-find", &glider, false).unwrap_err().to_string().contains("already has"));
        assert!(shelf.save("..", &glider, true).is_err());
        fs::write(path.with_extension("cells"), "OOO").unwrap();
        shelf.save("my-find", &glider, true).unwrap();
        assert!(path.with_extension("cells").exists());
        assert_eq!(shelf.open("my-find").unwrap().cells, glider.cells);
    }

    #[test]
    fn a_damaged_file_is_listed_beside_the_others() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Bad.rle"), "x = 1, y = 1, rule = WireWorld\no!").unwrap();
        fs::write(folder.path().join("good.rle"), "3o!").unwrap();
        let entries = Shelf::at(folder.path()).entries().unwrap();
        assert!(entries[0].name == "bad" && entries[0].description.starts_with("cannot be opened"));
        assert_eq!(entries[1].description, "3 cells, B3/S23");
    }
}
