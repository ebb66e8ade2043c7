//! The command line that fights a battle again.

use corelife_vm::Settings;
use corelife_warriors::Origin;

use crate::bout::Bout;
use crate::{files, flags};

impl Bout {
    /// The `corelife arena` command for this battle, quoted for a shell, with no flag that has its default.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub fn command_line(&self) -> String {
        command("arena", self.entrants.iter().map(|entrant| &entrant.origin), &self.settings, self.seed)
    }
}

/// A command with these warriors, in this order, and every setting that differs from the default.
pub(crate) fn command<'a>(
    name: &str,
    warriors: impl IntoIterator<Item = &'a Origin>,
    settings: &Settings,
    seed: u64,
) -> String {
    let mut words = vec![format!("corelife {name}")];
    words.extend(warriors.into_iter().map(argument));
    words.push(format!("--seed {seed}"));
    words.extend(flags::changed(settings));
    words.extend(settings.origins.iter().map(|at| format!("--at {},{}", at.x, at.y)));
    words.join(" ")
}

fn argument(origin: &Origin) -> String {
    match origin {
        Origin::BuiltIn(name) => (*name).into(),
        Origin::Stdin | Origin::Draft(_) => "-".into(),
        Origin::File(path) => {
            let path = files::shown(path);
            let not_a_flag = if path.starts_with('-') { format!("./{path}") } else { path };
            shlex::try_quote(&not_a_flag).expect("a shown path has no control characters").into_owned()
        }
    }
}
