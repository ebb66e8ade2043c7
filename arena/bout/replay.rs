//! The command line that fights a battle again.

use corelife_vm::Settings;

use super::Bout;
use crate::files;
use crate::roster::Origin;

impl Bout {
    /// The `corelife arena` command for this battle, quoted for a shell, with no flag that has its default.
    pub fn command_line(&self) -> String {
        let (settings, usual) = (&self.settings, Settings::default());
        let Settings { size, tick_limit, thread_limit, life_period, wild_patterns, .. } = *settings;
        let flags = [
            (true, format!("--seed {}", self.seed)),
            (size != usual.size, format!("--size {}x{}", size.width, size.height)),
            (tick_limit != usual.tick_limit, format!("--ticks {tick_limit}")),
            (thread_limit != usual.thread_limit, format!("--max-threads {thread_limit}")),
            (life_period != usual.life_period, format!("--life-period {life_period}")),
            (wild_patterns != usual.wild_patterns, format!("--wild {wild_patterns}")),
            (!settings.life, "--no-life".into()),
        ];
        let mut words = vec!["corelife arena".to_owned()];
        words.extend(self.entrants.iter().map(|entrant| argument(&entrant.origin)));
        words.extend(flags.into_iter().filter_map(|(needed, flag)| needed.then_some(flag)));
        words.extend(settings.origins.iter().map(|at| format!("--at {},{}", at.x, at.y)));
        words.join(" ")
    }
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
