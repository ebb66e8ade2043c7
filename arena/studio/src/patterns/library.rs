//! The user's own library: a folder of ordinary pattern files, which Golly can open too.

use std::path::{Path, PathBuf};

use corelife_life::Pattern;
use corelife_life::format::{self, Format, FormatError, ReadOptions, Reading};
use corelife_text::{printable, shown};

use super::entry::{ListedPattern, key, named_after};
use crate::host::files::{FileError, Files, Folder, has_ending};

const LONGEST_NAME: usize = 60;
/// Larger patterns are saved as macrocell, which stores repeated parts once.
const MOST_CELLS_AS_RLE: u128 = 1_000_000;
/// Only what is saved here counts, so that an export beside a pattern neither hides it nor is replaced with it.
const FORMATS: [Format; 2] = [Format::Rle, Format::Macrocell];

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LibraryError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {fault}", shown(path))]
    Damaged { path: PathBuf, fault: Box<FormatError> },
    #[error("cannot write {}: {fault}", shown(path))]
    Unwritable { path: PathBuf, fault: Box<FormatError> },
    #[error("your library has no `{}`", printable(.0))]
    Missing(String),
    #[error("your library already has `{0}`")]
    Taken(String),
    #[error("a pattern's name needs 1 to {LONGEST_NAME} letters or digits")]
    BadName,
}

pub struct PatternLibrary<'a> {
    files: &'a dyn Files,
    folder: PathBuf,
}

impl<'a> PatternLibrary<'a> {
    pub fn of(files: &'a dyn Files) -> Result<Self, LibraryError> {
        Ok(Self { files, folder: files.folder(Folder::Patterns)? })
    }

    /// Each pattern's name and file, by name. Files put there by other programs count too.
    fn files(&self) -> Result<Vec<(String, PathBuf)>, LibraryError> {
        let paths = self.files.list(&self.folder)?.into_iter().flatten().map(|listed| listed.path);
        let patterns = paths.filter(|path| {
            let format = path.extension().and_then(|ending| Format::from_ending(ending.to_str()?));
            format.is_some_and(|format| FORMATS.contains(&format))
        });
        let mut files: Vec<_> =
            patterns.filter_map(|path| Some((key(&path.file_stem()?.to_string_lossy()), path))).collect();
        files.sort();
        Ok(files)
    }

    /// The file of the pattern with this name.
    pub fn file(&self, name: &str) -> Result<Option<PathBuf>, LibraryError> {
        let wanted = key(name);
        Ok(self.files()?.into_iter().find(|(name, _)| *name == wanted).map(|(_, path)| path))
    }

    fn read(&self, path: &Path, options: &ReadOptions) -> Result<Reading, LibraryError> {
        let bytes = self.files.read_existing(path, format::MAX_FILE_BYTES)?;
        format::read_with(&bytes, options)
            .map_err(|fault| LibraryError::Damaged { path: path.to_owned(), fault: fault.into() })
    }

    pub fn names(&self) -> Result<Vec<String>, LibraryError> {
        Ok(self.files()?.into_iter().map(|(name, _)| name).collect())
    }

    /// A damaged file is listed with its fault, and does not hide the others.
    pub fn entries(&self) -> Result<Vec<ListedPattern>, LibraryError> {
        let entry = |(name, path): (String, PathBuf)| {
            let (credit, description) = match self.read(&path, &ReadOptions::default()).map(|reading| reading.pattern) {
                Ok(Pattern { author, cells, rule, .. }) => {
                    (printable(&author.unwrap_or_default()), format!("{} cells, {rule}", cells.population()))
                }
                Err(LibraryError::Damaged { fault, .. }) => (String::new(), format!("cannot be opened: {fault}")),
                Err(error) => (String::new(), format!("cannot be opened: {error}")),
            };
            ListedPattern { name, credit, description }
        };
        Ok(self.files()?.into_iter().map(entry).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        matches!(self.file(name), Ok(Some(_)))
    }

    pub fn open(&self, name: &str) -> Result<Pattern, LibraryError> {
        Ok(self.open_with(name, &ReadOptions::default())?.pattern)
    }

    pub fn open_with(&self, name: &str, options: &ReadOptions) -> Result<Reading, LibraryError> {
        let path = self.file(name)?.ok_or_else(|| LibraryError::Missing(name.into()))?;
        let mut reading = self.read(&path, options)?;
        reading.pattern = named_after(&path, reading.pattern);
        Ok(reading)
    }

    /// Saves a pattern under a name, and returns its file.
    pub fn save(&self, name: &str, pattern: &Pattern, overwrite: bool) -> Result<PathBuf, LibraryError> {
        let stem = key(name);
        if !(1..=LONGEST_NAME).contains(&stem.chars().count()) {
            return Err(LibraryError::BadName);
        }
        let old = self.file(name)?;
        if old.is_some() && !overwrite {
            return Err(LibraryError::Taken(stem));
        }
        let suits_rle = pattern.cells.population() <= MOST_CELLS_AS_RLE && Format::Rle.suits_golly(pattern);
        let format = if suits_rle { Format::Rle } else { Format::Macrocell };
        let ending = format.endings()[0];
        let path = old.clone().filter(|old| has_ending(old, ending));
        let path = path.unwrap_or_else(|| self.folder.join(format!("{stem}.{ending}")));
        let mut named = pattern.clone();
        let mut bytes = Vec::new();
        named.name = Some(printable(name.trim()));
        format::write(&named, format, &mut bytes)
            .map_err(|fault| LibraryError::Unwritable { path: path.clone(), fault: fault.into() })?;
        self.files.make_folder(&self.folder)?;
        self.files.write(&path, &bytes)?;
        if let Some(old) = old.filter(|old| *old != path) {
            self.files.remove(&old)?;
        }
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use corelife_life::{Rule, Space};

    use super::*;
    use crate::memory_files::MemoryFiles;
    use crate::patterns::classic;

    #[test]
    fn a_saved_pattern_opens_whole_by_name_and_is_never_replaced_unasked() {
        let files = MemoryFiles::default();
        let library = PatternLibrary::of(&files).unwrap();
        let mut pattern = classic("acorn").unwrap();
        pattern.rule = Rule::from_masks(0b100_1000, 0b1100).unwrap();
        pattern.space = Space::torus(80, 48);
        pattern.generation = 7;
        let path = library.save("../My Find", &pattern, false).unwrap();
        assert_eq!(path, Path::new("/data/patterns/my-find.rle"));
        pattern.name = Some("../My Find".into());
        assert_eq!(library.open("my find").unwrap(), pattern);

        let glider = classic("glider").unwrap();
        assert!(library.save("my-find", &glider, false).unwrap_err().to_string().contains("already has"));
        assert!(library.save("..", &glider, true).is_err());
        files.put(path.with_extension("cells"), "OOO");
        library.save("my-find", &glider, true).unwrap();
        assert!(files.exists(&path.with_extension("cells")));
        assert_eq!(library.open("my-find").unwrap().cells, glider.cells);
    }

    #[test]
    fn cells_too_far_out_for_gollys_rle_are_saved_as_macrocell() {
        let files = MemoryFiles::default();
        let far = Pattern::new([(1 << 31, 0)].into_iter().collect());
        let library = PatternLibrary::of(&files).unwrap();
        assert_eq!(library.save("far", &far, false).unwrap(), Path::new("/data/patterns/far.mc"));
        assert_eq!(library.open("far").unwrap().cells, far.cells);
    }

    #[test]
    fn a_damaged_file_is_listed_beside_the_others() {
        let files = MemoryFiles::default();
        files.put("/data/patterns/Bad.rle", "x = 1, y = 1, rule = WireWorld\no!");
        files.put("/data/patterns/good.rle", "3o!");
        let entries = PatternLibrary::of(&files).unwrap().entries().unwrap();
        assert!(entries[0].name == "bad" && entries[0].description.starts_with("cannot be opened"));
        assert_eq!(entries[1].description, "3 cells, B3/S23");
    }
}
