//! The states that a file's cells may have. Some rules add states that only mark the cells of a two-state rule.

use super::error::Cause;

/// In History and Super rules, this state kills every cell that touches it.
const BOUNDARY: u32 = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum States {
    #[default]
    Two,
    /// Seven, as in LifeHistory. The odd ones are alive.
    History,
    /// Twenty-six, as in LifeSuper. The odd ones are alive.
    Super,
    /// As in LifeInvestigator, where every state past 1 acts on its neighbours.
    Investigator,
    /// As in MCell's Life, where a live cell's state is its age.
    Ages,
}

impl States {
    /// The states that a rule's name asks for, and the name of the two-state rule within it.
    pub fn of(name: &str) -> (Self, &str) {
        for (states, ending) in
            [(Self::History, "history"), (Self::Super, "super"), (Self::Investigator, "investigator")]
        {
            let Some((rule, own)) = name.split_at_checked(name.len().saturating_sub(ending.len())) else { continue };
            if own.eq_ignore_ascii_case(ending) {
                return (states, rule);
            }
        }
        (Self::Two, name)
    }

    /// Whether a cell is alive. `found` is where the file gives its state.
    pub fn is_alive(self, state: u32, found: &str) -> Result<bool, Cause> {
        let why = match (self, state) {
            (_, 0 | 1) => None,
            (Self::Ages, _) => return Ok(true),
            (Self::Two, _) => Some("belongs to a rule with more than two states"),
            (Self::History | Self::Super, BOUNDARY) => {
                Some("kills its neighbours, so it cannot be dropped like a mark")
            }
            (Self::Investigator, _) => Some("acts on its neighbours, so it cannot be dropped like a mark"),
            (Self::History, ..7) | (Self::Super, ..26) => None,
            _ => Some("is more than the rule has"),
        };
        why.map_or(Ok(state % 2 == 1), |why| Err(Cause::state(state, why, found)))
    }
}
