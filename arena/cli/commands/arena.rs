//! `corelife arena`.

use std::path::PathBuf;

use anyhow::Result;
use corelife_studio::host::start::Start;
use corelife_studio::link::Link;

use crate::desktop;
use crate::flags::BoutArgs;
use crate::links::{self, SiteArgs};

/// Watch warriors fight in a window
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  corelife arena warrior.cl dwarf
  corelife arena gardener glider --seed 7 --size 160x100")]
pub(super) struct Arena {
    /// Up to eight warriors: a path, `-`, or a built-in's name. Or one link [default: the last battle, or four built-ins]
    #[arg(value_name = "WARRIOR")]
    warriors: Vec<PathBuf>,

    #[command(flatten)]
    site: SiteArgs,

    #[command(flatten)]
    bout: BoutArgs,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let start = match links::among(&self.warriors)? {
            Some(Link::Battle(shared)) => Start::AtTick(self.bout.linked(&shared)?, shared.opening_tick()),
            Some(Link::Pattern(pattern)) => Start::Laboratory(pattern, Default::default()),
            Some(Link::Town(town)) => Start::Town(town.settings, town.seed),
            Some(Link::Lesson(shared)) => Start::Lesson(shared),
            None if self.warriors.is_empty() => {
                self.bout.settings.defines.check(&[])?;
                let bout = self.bout.showcase()?;
                // With no flags the window goes on from where it was closed.
                let has_flags = self.bout.settings.has_seed() || bout.settings != Default::default();
                if has_flags { Start::Showcase(bout) } else { Start::Welcome(bout) }
            }
            None => Start::Arena(self.bout.bout(self.bout.settings.entrants(&self.warriors)?)?),
        };
        desktop::open_with_site(start, &self.site)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::commands::{Cli, Command};
    use corelife_studio::battle::bout::Bout;
    use corelife_warriors::Origin;

    fn parse(line: &str) -> Arena {
        match Cli::try_parse_from(shlex::split(line).unwrap()).unwrap().command {
            Some(Command::Arena(arena)) => arena,
            _ => panic!("`{line}` does not open the arena"),
        }
    }

    fn bout(line: &str) -> Bout {
        let arena = parse(line);
        arena.bout.bout(arena.bout.settings.entrants(&arena.warriors).unwrap()).unwrap()
    }

    #[test]
    fn with_no_warrior_named_there_are_as_many_as_have_room() {
        for (flags, count) in [("", 4), ("--preset nano", 4), ("--size 32x16", 2), ("--size 20", 1)] {
            let bout = parse(&format!("corelife arena --seed 1 {flags}")).bout.showcase().unwrap();
            assert_eq!(bout.start().unwrap().warriors().len(), count, "{flags}");
        }
        assert!(parse("corelife arena --at 1,1").bout.showcase().is_err());
    }

    #[test]
    fn the_replay_line_has_every_changed_setting_and_no_other() {
        let changed = "corelife arena imp dwarf --seed 18446744073709551615 --size 64x48 --ticks 9 --max-threads 3 \
                       --life-period 2 --wild 0 --no-life --at 1,2 --at 30,40";
        assert_eq!(crate::replay::battle(&bout(changed)), changed);
        let usual = bout("corelife arena IMP --size 100 --wild 3 --jobs 1 --seed 0");
        assert_eq!(crate::replay::battle(&usual), "corelife arena imp --seed 0");
    }

    #[test]
    fn awkward_paths_survive_the_replay_line() {
        let mut bout = bout("corelife arena imp");
        for (path, parsed) in [("my imp.cl", None), ("it's $5 \"*\" é.cl", None), ("-x.cl", Some("./-x.cl"))] {
            bout.entrants[0].origin = Origin::File(path.into());
            assert_eq!(parse(&crate::replay::battle(&bout)).warriors, [PathBuf::from(parsed.unwrap_or(path))]);
        }
    }
}
