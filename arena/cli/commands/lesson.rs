//! `corelife lesson`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use corelife_studio::host::start::Start;
use corelife_studio::lesson::{self, LESSON_ENDING, MAX_LESSON_BYTES, Paragraph, Verdict};
use corelife_studio::link::{Link, SharedLesson};
use corelife_text::{closest, counted, printable, shortened};
use corelife_warriors::Source;
use serde_json::{Value, json};

use crate::links::{self, SiteArgs};
use crate::numbers::whole_number;
use crate::{desktop, files, roster, terminal};

/// List the lessons, print one as a file to mend, or check answers to it
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("action").requires("lesson"),
    after_help = "\
Examples:
  corelife lesson                      list the course
  corelife lesson flow > flow.cl       the starter, with the task in its comments
  corelife lesson flow flow.cl         check it
  corelife lesson own.lesson answers/  check a class's answers to a lesson of your own"
)]
pub(super) struct Lesson {
    /// A lesson's name, a .lesson file or a link
    #[arg(value_name = "LESSON")]
    lesson: Option<PathBuf>,

    /// Answers to check: files, folders, `-` or links
    #[arg(value_name = "ANSWER")]
    answers: Vec<PathBuf>,

    /// Print the first N hints
    #[arg(long, value_name = "N", group = "action", conflicts_with_all = ["answers", "json"],
        num_args = 0..=1, default_missing_value = "1", value_parser = whole_number::<u32>(1..=99))]
    hint: Option<u32>,

    /// Print the solution in the place of the starter
    #[arg(long, group = "action", conflicts_with = "answers")]
    solution: bool,

    /// Print a link to the lesson, or to one answer
    #[arg(long, group = "action", conflicts_with = "json")]
    link: bool,

    /// Open the lesson in the window, or watch one answer there
    #[arg(long, group = "action", conflicts_with = "json")]
    window: bool,

    /// Print the lesson's own file, to start another from
    #[arg(long, group = "action", conflicts_with_all = ["answers", "json"])]
    export: bool,

    /// Check the lesson itself: its solution must pass at par, and its starter and wrong answers must fail
    #[arg(long, group = "action", conflicts_with_all = ["answers", "json"])]
    verify: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    site: SiteArgs,
}

impl Lesson {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let Some(argument) = &self.lesson else { return list(out, self.json) };
        let (lesson, linked_answer) = find(argument)?;
        if self.link || self.window {
            return self.pass_on(out, &lesson, linked_answer);
        }
        if !self.answers.is_empty() {
            return self.check(out, &lesson);
        }
        if let Some(count) = self.hint {
            return write_hints(out, &lesson, count as usize);
        }
        if self.export {
            return Ok(write!(out, "{}", lesson.file_text())?);
        }
        if self.verify {
            let faults = lesson.faults();
            ensure!(faults.is_empty(), "{}", faults.join("\n"));
            return Ok(writeln!(out, "The solution passes at par. The starter and any wrong answers fail.")?);
        }
        let source = match linked_answer {
            _ if self.solution => lesson.with_task(&lesson.solution),
            Some(answer) => answer.lines().map(|line| printable(&line.replace('\t', " ")) + "\n").collect(),
            None => lesson.with_task(&lesson.starter.source),
        };
        if self.json {
            let mut described = describe(&lesson);
            described["source"] = source.into();
            return terminal::write_json(out, &described);
        }
        Ok(write!(out, "{source}")?)
    }

    /// As a link, or to the window.
    fn pass_on(&self, out: &mut dyn Write, lesson: &lesson::Lesson, linked_answer: Option<String>) -> Result<()> {
        let answer = match &self.answers[..] {
            [] => linked_answer,
            [answer] => Some(read_answer(lesson, answer)?.text),
            _ => bail!("--link and --window take one answer at most"),
        };
        let shared = SharedLesson { lesson: lesson.id.clone(), answer };
        if self.window {
            return desktop::open_with_site(Start::Lesson(shared), &self.site);
        }
        Ok(writeln!(out, "{}", Link::Lesson(shared).to_url(&self.site.address()?)?)?)
    }

    /// An answer that cannot be read is one more that fails, so that it does not hide the rest of a class.
    fn check(&self, out: &mut dyn Write, lesson: &lesson::Lesson) -> Result<()> {
        let paths = files::expand_folders(&self.answers, "cl")?;
        let is_alone = paths.len() == 1 && paths == self.answers;
        let progress = terminal::progress_bar(paths.len() as u64, "answers");
        let mut checked = Vec::new();
        for path in &paths {
            let verdict = match read_answer(lesson, path) {
                Ok(source) => {
                    if is_alone && !self.json {
                        let diagnostics = source.assemble_for(&lesson.settings, &[]);
                        if diagnostics.warrior.is_none() {
                            progress.suspend(|| terminal::show_diagnostics(&source, &diagnostics.diagnostics));
                        }
                    }
                    lesson.check(source)
                }
                Err(error) if is_alone => return Err(error),
                Err(error) => Err(lesson::Failure { reason: format!("{error:#}"), scene: None }),
            };
            checked.push((answer_name(path), verdict));
            progress.inc(1);
        }
        progress.finish_and_clear();
        let written = match &checked[..] {
            _ if self.json => {
                let mut described = describe(lesson);
                described["answers"] = checked.iter().map(|(name, verdict)| verdict_json(name, verdict)).collect();
                terminal::write_json(out, &described)
            }
            [(_, verdict)] if is_alone => write_verdict(out, lesson, verdict),
            _ => write_table(out, lesson, &checked),
        };
        let flushed = written.and_then(|()| Ok(out.flush()?));
        // A closed pipe must not turn a failure into a pass.
        match checked.iter().filter(|(_, verdict)| verdict.is_err()).count() {
            0 => flushed,
            _ if is_alone => bail!("{} does not pass", checked[0].0),
            failures => bail!("{failures} of {} did not pass", counted(checked.len() as u64, "answer")),
        }
    }
}

/// The lesson, and the answer that its link holds.
fn find(argument: &Path) -> Result<(Arc<lesson::Lesson>, Option<String>)> {
    if let Some(link) = links::read(argument)? {
        let SharedLesson { lesson, answer } = links::lesson(link)?;
        return Ok((lesson::Lesson::of(&lesson)?, answer));
    }
    let word = argument.to_string_lossy();
    if let Some(lesson) = lesson::Lesson::built_in(&word) {
        return Ok((lesson, None));
    }
    if !argument.is_file() && !files::is_dash(argument) && !files::has_ending(argument, LESSON_ENDING) {
        let guess = closest(&word, lesson::names());
        let advice = guess.map_or("`corelife lesson` lists them".into(), |name| format!("did you mean `{name}`?"));
        bail!("no lesson is called `{}`; {advice}", files::shown(argument));
    }
    ensure!(!files::has_ending(argument, "cl"), "name the lesson before the answer: `corelife lesson NAME FILE`");
    let text = corelife_assembler::decode(&files::read(argument, 2 * MAX_LESSON_BYTES)?);
    let lesson = lesson::Lesson::parse(&text).with_context(|| format!("{} is not a lesson", files::shown(argument)))?;
    Ok((Arc::new(lesson), None))
}

fn read_answer(lesson: &lesson::Lesson, argument: &Path) -> Result<Source> {
    let Some(link) = links::read(argument)? else { return roster::find(argument) };
    let shared = links::lesson(link)?;
    ensure!(shared.lesson == lesson.id, "this link is to another lesson");
    Ok(lesson::answer_source(&shared.answer.context("this link holds no answer")?))
}

fn answer_name(argument: &Path) -> String {
    let name = files::shown(argument);
    match name.split_once('#').filter(|_| Link::is_meant(&name)) {
        Some((_, fragment)) => shortened(fragment, 40),
        None if files::is_dash(argument) => "standard input".into(),
        None => name,
    }
}

fn describe(lesson: &lesson::Lesson) -> Value {
    let goal = lesson.goal_in_words(true);
    json!({ "name": lesson.name(), "course": lesson.course, "title": lesson.title, "goal": goal, "par": lesson.par })
}

fn list(out: &mut dyn Write, as_json: bool) -> Result<()> {
    let lessons = lesson::course();
    if as_json {
        return terminal::write_json(out, &json!({ "lessons": Vec::from_iter(lessons.map(|it| describe(&it))) }));
    }
    let rows = lessons.map(|lesson| {
        let par = lesson.par.map(|par| par.to_string()).unwrap_or_default();
        vec![lesson.name().unwrap_or_default().into(), lesson.course.clone(), lesson.title.clone(), par]
    });
    writeln!(out, "{}\n", terminal::table(&["lesson", "course", "title", "par"], rows))?;
    let first = lesson::names().next().unwrap_or_default();
    writeln!(out, "Begin with `corelife lesson {first} > {first}.cl`, and mend that file.")?;
    Ok(writeln!(out, "`corelife lesson {first} {first}.cl` checks it.")?)
}

fn write_paragraphs(out: &mut dyn Write, paragraphs: &[Paragraph]) -> Result<()> {
    Paragraph::lines_of(paragraphs).iter().try_for_each(|line| Ok(writeln!(out, "{line}")?))
}

fn write_hints(out: &mut dyn Write, lesson: &lesson::Lesson, count: usize) -> Result<()> {
    for (number, hint) in (1..).zip(&lesson.hints).take(count) {
        writeln!(out, "Hint {number} of {}:", lesson.hints.len())?;
        write_paragraphs(out, hint)?;
        writeln!(out)?;
    }
    if count < lesson.hints.len() {
        return Ok(writeln!(out, "For the next, use --hint {}.", count + 1)?);
    }
    Ok(writeln!(out, "There are no more hints. --solution prints an answer.")?)
}

fn write_verdict(out: &mut dyn Write, lesson: &lesson::Lesson, verdict: &Verdict) -> Result<()> {
    let figures = match verdict {
        Ok(figures) => figures,
        Err(failure) => {
            write_paragraphs(out, &[Paragraph::Prose(failure.reason.clone())])?;
            return Ok(failure
                .scene
                .map_or(Ok(()), |_| writeln!(out, "To see that moment, add --window or --link."))?);
        }
    };
    writeln!(out, "Passed: {figures}.{}", lesson.par.map(|par| format!(" Par is {par}.")).unwrap_or_default())?;
    write_paragraphs(out, &lesson.after)?;
    if let Some(name) = lesson.next().as_deref().and_then(lesson::Lesson::name) {
        writeln!(out, "Next: corelife lesson {name} > {name}.cl")?;
    }
    Ok(())
}

fn write_table(out: &mut dyn Write, lesson: &lesson::Lesson, checked: &[(String, Verdict)]) -> Result<()> {
    let rows = checked.iter().map(|(name, verdict)| match verdict {
        Ok(figures) => vec![name.clone(), "pass".into(), figures.to_string()],
        Err(failure) => vec![name.clone(), "fail".into(), failure.reason.clone()],
    });
    writeln!(out, "{}", terminal::table(&["answer", "result", "details"], rows))?;
    Ok(lesson.par.map_or(Ok(()), |par| writeln!(out, "\nPar is {par}."))?)
}

fn verdict_json(name: &str, verdict: &Verdict) -> Value {
    let failure = verdict.as_ref().err();
    json!({
        "answer": name,
        "passed": verdict.is_ok(),
        "figures": verdict.as_ref().ok(),
        "why": failure.map(|failure| &failure.reason),
        "battle": failure.and_then(|failure| failure.scene).map(|scene| scene.battle + 1),
    })
}
