//! What can go wrong in the laboratory.

use corelife_life::LifeError;
use corelife_life::format::FormatError;

use crate::host::task::Aborted;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    #[error(transparent)]
    Life(#[from] LifeError),
    #[error(transparent)]
    Aborted(#[from] Aborted),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("the clipboard holds no pattern: {0}")]
    NoPatternPasted(FormatError),
    #[error("that pattern has no live cells")]
    EmptyStamp,
    #[error("there are no live cells to copy")]
    NothingToCopy,
    #[error("too many cells for the clipboard: save a .mc file")]
    TooManyToCopy,
}

pub(super) type Result<T, E = LabError> = std::result::Result<T, E>;
