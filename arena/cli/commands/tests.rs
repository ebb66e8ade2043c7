//! The shape of the command line, against its records.

use std::collections::BTreeSet;

use clap::{Arg, ArgAction, Command, CommandFactory};

use super::Cli;

const RECORD: &str = include_str!("../../../tests/formats/commands.txt");
const RELEASES: [&str; 2] = [
    include_str!("../../../tests/formats/commands-0.1.0.txt"),
    include_str!("../../../tests/formats/commands-0.2.0.txt"),
];

#[test]
fn every_command_is_well_formed_and_has_an_example() {
    fn check(command: &Command) {
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(examples.contains("corelife "), "`{}` has no example", command.get_name());
        command.get_subcommands().for_each(check);
    }
    Cli::command().debug_assert();
    check(&Cli::command());
}

/// As the help shows it: `<NEEDED>` or `[OPTIONAL]`, and then `...` if it may repeat.
fn positional(argument: &Arg) -> String {
    let name = argument.get_value_names().map_or(argument.get_id().as_str(), |names| names[0].as_str());
    let repeats = if matches!(argument.get_action(), ArgAction::Append) { "..." } else { "" };
    if argument.is_required_set() { format!(" <{name}>{repeats}") } else { format!(" [{name}]{repeats}") }
}

/// A line for each command, with its positional arguments and its flags.
fn list(command: &Command, path: &str) -> String {
    let shorts = command.get_arguments().filter_map(|flag| Some(format!(" -{}", flag.get_short()?)));
    let longs = command.get_arguments().filter_map(|flag| Some(format!(" --{}", flag.get_long()?)));
    let aliases = command.get_arguments().filter_map(Arg::get_all_aliases).flatten().map(|alias| format!(" --{alias}"));
    let flags: BTreeSet<String> = shorts.chain(longs).chain(aliases).collect();
    let own = String::from_iter(command.get_positionals().map(positional).chain(flags));
    let inner = command.get_subcommands().map(|inner| list(inner, &format!("{path} {}", inner.get_name())));
    format!("{path}:{own}\n{}", String::from_iter(inner))
}

#[test]
fn every_command_argument_and_flag_is_on_record() {
    assert_eq!(list(&Cli::command(), "corelife"), RECORD, "the record may only grow");
}

#[test]
fn all_that_a_release_took_is_still_taken() {
    fn parts(line: &str) -> (&str, (Vec<&str>, Vec<&str>)) {
        let (command, words) = line.split_once(':').unwrap();
        (command, words.split_whitespace().partition(|word| word.starts_with('-')))
    }
    let is_needed = |word: &str| word.starts_with('<');
    let repeats = |word: &str| word.ends_with("...");
    for (command, (old_flags, old)) in RELEASES.iter().flat_map(|release| release.lines()).map(parts) {
        let (_, (flags, new)) = RECORD.lines().map(parts).find(|now| now.0 == command).expect(command);
        assert!(old_flags.iter().all(|flag| flags.contains(flag)) && new.len() >= old.len(), "{command}");
        for (place, new) in new.into_iter().enumerate() {
            let old = old.get(place).copied().unwrap_or("[]");
            assert!((is_needed(old) || !is_needed(new)) && (repeats(new) || !repeats(old)), "{command} {new}");
        }
    }
}
