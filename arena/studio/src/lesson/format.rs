//! Reading a lesson's file: a line with the version, lines of `key: value`, and sections that begin with `==`.

use corelife_text::{is_space, printable, printable_char};
use corelife_vm::{Preset, Setting, SettingValue, Settings, Size};
use corelife_warriors::{Entrant, Origin, Source};

use super::battles::first_error;
use super::goal::Goal;
use super::squares::{Place, Variable, number, quoted, words};
use super::{Example, Figures, Lesson, LessonId, Paragraph};

pub const LESSON_ENDING: &str = "lesson";
pub const MAX_LESSON_BYTES: usize = 64 << 10;

const VERSION: u32 = 1;
const HEADING: &str = "corelife lesson";
const KEYS: [&str; 10] = ["title", "course", "preset", "battles", "opponent", "at", "input", "vary", "goal", "par"];
const SECTIONS: [&str; 7] = ["task", "starter", "hint", "solution", "wrong", "opponent", "after"];
const USUAL_ROUNDS: u32 = 8;
/// These bound the time that a check takes.
const MOST_BATTLES: u32 = 200;
const LONGEST_SIDE: u16 = 256;
const MOST_TICKS: u32 = 10_000;
const MOST_THREADS: u16 = 256;
const MOST_SQUARES: usize = 1024;
/// Of any one key or section.
const MOST_REPEATS: usize = 16;
const LONGEST_TITLE: usize = 60;

/// Why a text is no lesson.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct LessonError {
    line: Option<usize>,
    problem: String,
}

impl LessonError {
    fn at(line: usize, problem: impl ToString) -> Self {
        Self { line: Some(line), problem: problem.to_string() }
    }

    fn whole(problem: impl ToString) -> Self {
        Self { line: None, problem: problem.to_string() }
    }

    pub(super) fn unknown(name: &str) -> Self {
        Self::whole(format!("this CoreLife has no lesson called `{}`", printable(&quoted(name))))
    }
}

type Result<T> = std::result::Result<T, LessonError>;

/// A `key: value` line, or a section with what follows the colon in its heading.
struct Part<'a> {
    line: usize,
    name: String,
    value: &'a str,
    body: String,
}

impl<'a> Part<'a> {
    fn new(line: usize, text: &'a str, known: &[&str]) -> Result<Self> {
        let (name, value) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_ascii_lowercase();
        if !known.contains(&name.as_str()) {
            return Err(LessonError::at(line, format!("`{}` is none of {}", quoted(&name), known.join(", "))));
        }
        Ok(Self { line, name, value: value.trim(), body: String::new() })
    }

    fn read<T>(&self, parse: impl FnOnce(&str) -> std::result::Result<T, String>) -> Result<T> {
        parse(self.value).map_err(|problem| LessonError::at(self.line, problem))
    }

    fn source(&self) -> String {
        format!("{}\n", self.body.trim_start_matches('\n').trim_end())
    }

    fn example(&self) -> Example {
        Example { source: self.source(), reason: self.value.into() }
    }

    fn paragraphs(&self) -> Vec<Paragraph> {
        Paragraph::all_of(&self.body)
    }
}

/// The keys of a file, or its sections.
#[derive(Default)]
struct Parts<'a>(Vec<Part<'a>>);

impl<'a> Parts<'a> {
    fn add(&mut self, part: Part<'a>) -> Result<()> {
        if self.all(&part.name).count() == MOST_REPEATS {
            return Err(LessonError::at(
                part.line,
                format!("`{}` may be given {MOST_REPEATS} times at most", part.name),
            ));
        }
        self.0.push(part);
        Ok(())
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &Part<'a>> {
        self.0.iter().filter(move |part| part.name == name)
    }

    fn optional(&self, name: &str) -> Result<Option<&Part<'a>>> {
        match self.all(name).nth(1) {
            Some(second) => Err(LessonError::at(second.line, format!("`{name}` is given twice"))),
            None => Ok(self.all(name).next()),
        }
    }

    fn needed(&self, name: &str) -> Result<&Part<'a>> {
        let spelt = if KEYS.contains(&name) { format!("{name}:") } else { format!("== {name}") };
        self.optional(name)?.ok_or_else(|| LessonError::whole(format!("it has no `{spelt}` line")))
    }
}

impl Lesson {
    /// Reads the text of a lesson's file.
    pub fn parse(text: &str) -> Result<Self> {
        let text = with_plain_spaces(text);
        if text.len() > MAX_LESSON_BYTES {
            return Err(LessonError::whole(format!("it is larger than the limit of {} KiB", MAX_LESSON_BYTES >> 10)));
        }
        let (keys, sections) = split(&text)?;
        let settings = settings(&keys)?;
        let variables = variables(&keys)?;
        let goals = keys.all("goal").map(|goal| goal.read(|text| Goal::parse(text, &variables)));
        let place = |at: &Part| at.read(|text| Place::parse(&words(text).join(" "), &variables));
        let par = |par: &Part| {
            par.read(|text| Figures::parse(text).ok_or("write `4 cells, 9 ticks` or `6 cells, score 150`".into()))
        };
        let lesson = Self {
            id: LessonId::Written(text.clone()),
            title: keys.needed("title")?.read(title)?,
            course: keys.optional("course")?.map(|course| course.read(title)).transpose()?.unwrap_or_default(),
            task: sections.needed("task")?.paragraphs(),
            starter: sections.needed("starter")?.example(),
            hints: sections.all("hint").map(Part::paragraphs).collect(),
            solution: sections.needed("solution")?.source(),
            after: sections.optional("after")?.map(Part::paragraphs).unwrap_or_default(),
            par: keys.optional("par")?.map(par).transpose()?,
            opponents: opponents(&keys, &sections, &settings)?,
            wrong_answers: sections.all("wrong").map(Part::example).collect(),
            goals: goals.collect::<Result<_>>()?,
            opponent_place: keys.optional("at")?.map(place).transpose()?,
            rounds: rounds(&keys, &variables)?,
            variables,
            settings,
        };
        lesson.check_shape(&keys)?;
        Ok(lesson)
    }

    /// Refuses parts that do not fit together, and battles that could not start.
    fn check_shape(&self, keys: &Parts) -> Result<()> {
        let is_scored = self.wanted_score().is_some();
        let has = |is_it: fn(&Goal) -> bool| self.goals.iter().any(is_it);
        let problem = match self.opponents.len() {
            _ if !has(|goal| !matches!(goal, Goal::Tidy)) => "it needs a `goal:` line, other than `tidy`",
            _ if is_scored && (self.goals.len() > 1 || self.opponent_place.is_some() || !self.variables.is_empty()) => {
                "a goal of `score` goes with no other goal, and no `at`, `input` or `vary`"
            }
            0 if is_scored || has(|goal| matches!(goal, Goal::Kill)) => "its goal needs an opponent",
            0 if self.opponent_place.is_some() => "it has `at`, but no opponent to put there",
            1 if !is_scored && self.opponent_place.is_none() => "it needs `at:`, to say where the opponent is",
            2.. if !is_scored => "only a goal of `score` may have several opponents",
            _ if self.battles() > MOST_BATTLES => &format!("it has more than {MOST_BATTLES} battles in all"),
            _ => "",
        };
        if !problem.is_empty() {
            return Err(LessonError::whole(problem));
        }
        for battle in 0..self.rounds {
            let warriors = 1 + usize::from(!self.opponents.is_empty());
            let line = keys.all("at").next().map(|at| at.line);
            let refusal = |error| LessonError { line, problem: format!("battle {} cannot start: {error}", battle + 1) };
            self.settings_of(battle).check(warriors).map_err(refusal)?;
            if self.demands(battle).nth(MOST_SQUARES).is_some() {
                return Err(LessonError::whole(format!("its goals mark more than {MOST_SQUARES} squares")));
            }
        }
        Ok(())
    }
}

/// A file that was pasted from a page, or saved on another system, has other spaces and line ends.
fn with_plain_spaces(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\t', "    ");
    text.replace(|c| c != '\n' && is_space(c), " ")
}

/// The keys and the sections.
fn split(text: &str) -> Result<(Parts<'_>, Parts<'_>)> {
    let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| line.trim().is_empty());
    let (first, heading) = lines.next().unwrap_or((1, ""));
    match heading.trim().to_ascii_lowercase().strip_prefix(HEADING).and_then(|version| version.trim().parse().ok()) {
        Some(VERSION) => {}
        Some(newer @ 2..) => {
            return Err(LessonError::at(
                first,
                format!("it needs a newer CoreLife, for version {newer} of the format"),
            ));
        }
        _ => return Err(LessonError::at(first, format!("a lesson begins with the line `{HEADING} {VERSION}`"))),
    }
    let known_keys = Vec::from_iter(KEYS.into_iter().chain(Setting::ALL.iter().map(|setting| setting.name)));
    let mut keys = Parts::default();
    let mut sections = Parts::default();
    for (number, line) in lines {
        if let Some(found) = line.chars().find(|&c| printable_char(c) != c) {
            return Err(LessonError::at(number, format!("it has the control character U+{:04X}", u32::from(found))));
        }
        if let Some(heading) = line.trim_start().strip_prefix("==") {
            sections.add(Part::new(number, heading.trim_matches(['=', ' ']), &SECTIONS)?)?;
        } else if let Some(section) = sections.0.last_mut() {
            section.body += &format!("{line}\n");
        } else if !line.trim().is_empty() && !line.trim_start().starts_with(';') {
            keys.add(Part::new(number, line, &known_keys)?)?;
        }
    }
    Ok((keys, sections))
}

fn title(text: &str) -> std::result::Result<String, String> {
    let is_allowed = (1..=LONGEST_TITLE).contains(&text.chars().count());
    is_allowed.then(|| text.into()).ok_or(format!("it must have 1 to {LONGEST_TITLE} characters"))
}

fn settings(keys: &Parts) -> Result<Settings> {
    let named = |name: &str| Preset::named(name).ok_or_else(|| format!("there is no preset `{}`", quoted(name)));
    let preset = keys.optional("preset")?.map(|preset| preset.read(named)).transpose()?;
    let mut settings = preset.unwrap_or(Preset::STANDARD).settings();
    for setting in Setting::ALL {
        let Some(key) = keys.optional(setting.name)? else { continue };
        key.read(|text| setting.set(&mut settings, setting_value(setting, text)?).map_err(|error| error.to_string()))?;
    }
    Ok(settings)
}

fn setting_value(setting: &Setting, text: &str) -> std::result::Result<SettingValue, String> {
    let most = match setting.name {
        "size" => LONGEST_SIDE.into(),
        "ticks" => MOST_TICKS.into(),
        "max_threads" => MOST_THREADS.into(),
        _ => *setting.range.end(),
    };
    let number = |text: &str| number(text.trim(), *setting.range.start()..=most);
    match setting.default_value() {
        SettingValue::Number(_)
            if let Some(most) = setting.no_limit
                && text.eq_ignore_ascii_case("none") =>
        {
            Ok(SettingValue::Number(most))
        }
        SettingValue::Number(_) => number(text).map(SettingValue::Number),
        SettingValue::Size(_) => {
            let (width, height) = text.split_once(['x', '×']).unwrap_or((text, text));
            Ok(SettingValue::Size(Size::new(number(width)? as u16, number(height)? as u16)))
        }
        SettingValue::Switch(_) => match text.to_ascii_lowercase().as_str() {
            "on" => Ok(SettingValue::Switch(true)),
            "off" => Ok(SettingValue::Switch(false)),
            _ => Err("write `on` or `off`".into()),
        },
    }
}

fn variables(keys: &Parts) -> Result<Vec<Variable>> {
    let mut variables: Vec<Variable> = Vec::new();
    for key in keys.all("input").chain(keys.all("vary")) {
        let variable = key.read(|text| Variable::parse(text, key.name == "input"))?;
        if variables.iter().any(|other| other.name.eq_ignore_ascii_case(&variable.name)) {
            return Err(LessonError::at(key.line, format!("`{}` is given twice", variable.name)));
        }
        variables.push(variable);
    }
    Ok(variables)
}

/// There are enough for each value of a variable to have its turn.
fn rounds(keys: &Parts, variables: &[Variable]) -> Result<u32> {
    let least = variables.iter().map(|variable| variable.values.len() as u32).max().unwrap_or(1);
    match keys.optional("battles")? {
        Some(key) => key.read(|text| number(text, least.into()..=MOST_BATTLES.into())).map(|rounds| rounds as u32),
        None => Ok(least.max(USUAL_ROUNDS)),
    }
}

fn opponents(keys: &Parts, sections: &Parts, settings: &Settings) -> Result<Vec<Entrant>> {
    let assemble = |source: Source| {
        let refusal = |rejected| format!("this opponent does not assemble. {}", first_error(&rejected));
        source.into_entrant_for(settings, &[]).map_err(refusal)
    };
    let built_in = |name: &str| {
        assemble(Source::built_in(name).ok_or_else(|| format!("no built-in warrior is called `{}`", quoted(name)))?)
    };
    let written =
        |part: &Part| part.read(|_| assemble(Source { origin: Origin::Draft("Opponent".into()), text: part.source() }));
    keys.all("opponent").map(|key| key.read(built_in)).chain(sections.all("opponent").map(written)).collect()
}
