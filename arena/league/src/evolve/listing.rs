//! A program as the evolver stores it.

use corelife_assembler::{Form, Warrior};
use corelife_vm::Program;
use serde::{Deserialize, Serialize};

/// The most opponents, the most ancestors, and the most queens.
pub(super) const MAX_PROGRAMS: usize = 5000;

/// A program, which is stored as its source.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Listing {
    pub program: Program,
    source: String,
}

impl Listing {
    pub fn new(program: Program) -> Self {
        let source = Warrior::new("stored", program.clone()).load_form(Form::Rows);
        // The padding that aligns columns would double the file.
        let lines = source.lines().skip(1).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        Self { source: lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"), program }
    }

    /// In an order that depends only on the programs.
    pub fn sorted(programs: &[&Program]) -> Vec<Self> {
        let mut listings: Vec<_> = programs.iter().map(|&program| Self::new(program.clone())).collect();
        listings.sort_by(|a, b| a.source.cmp(&b.source));
        listings
    }
}

impl PartialEq for Listing {
    fn eq(&self, other: &Self) -> bool {
        self.program == other.program
    }
}

impl TryFrom<String> for Listing {
    type Error = &'static str;
    fn try_from(source: String) -> Result<Self, Self::Error> {
        let warrior = corelife_assembler::assemble(&source, "stored").warrior;
        Ok(Self {
            program: warrior.ok_or("a program does not assemble, unless it is from a newer release")?.program,
            source,
        })
    }
}

impl From<Listing> for String {
    fn from(listing: Listing) -> Self {
        listing.source
    }
}
