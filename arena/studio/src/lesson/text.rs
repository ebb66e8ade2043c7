//! A lesson's prose, and a source with its task in comments.

use super::Lesson;

const COMMENT_WIDTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    /// One line, with source between backticks.
    Prose(String),
    /// Lines to be shown as they are.
    Code(String),
}

impl Paragraph {
    /// Empty lines part paragraphs, and lines that are indented by four spaces are code.
    pub(super) fn all_of(text: &str) -> Vec<Self> {
        let mut paragraphs = Vec::new();
        let mut continues = false;
        for line in text.lines().map(str::trim_end) {
            match (line.strip_prefix("    "), paragraphs.last_mut().filter(|_| continues)) {
                _ if line.is_empty() => {}
                (Some(code), Some(Self::Code(last))) => *last += &format!("\n{code}"),
                (Some(code), _) => paragraphs.push(Self::Code(code.into())),
                (None, Some(Self::Prose(last))) => *last += &format!(" {}", line.trim_start()),
                (None, _) => paragraphs.push(Self::Prose(line.trim_start().into())),
            }
            continues = !line.is_empty();
        }
        paragraphs
    }

    /// Lines for a terminal or a comment, with an empty one between paragraphs.
    pub fn lines_of(paragraphs: &[Self]) -> Vec<String> {
        Vec::from_iter(paragraphs.iter().map(Self::lines)).join(&String::new())
    }

    fn lines(&self) -> Vec<String> {
        let prose = match self {
            Self::Code(code) => return code.lines().map(|line| format!("    {line}")).collect(),
            Self::Prose(prose) => prose,
        };
        let mut lines: Vec<String> = Vec::new();
        for word in prose.split_whitespace() {
            match lines.last_mut().filter(|line| line.len() + word.len() < COMMENT_WIDTH) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
        lines
    }
}

impl Lesson {
    /// All that must hold, in sentences. `spells_squares` is for where they cannot be marked on a field.
    pub fn goal_in_words(&self, spells_squares: bool) -> String {
        let mut sentences = Vec::from_iter(self.goals.iter().map(|goal| goal.in_words(self, spells_squares)));
        let usual = corelife_vm::Settings::default();
        if self.wanted_score().is_none() {
            sentences.push(format!("You have {}.", corelife_text::counted(self.settings.tick_limit, "tick")));
        }
        if self.settings.cell_limit != usual.cell_limit {
            sentences.push(format!("Use at most {}.", corelife_text::counted(self.settings.cell_limit, "cell")));
        }
        if spells_squares {
            sentences.extend(self.variables.iter().map(|variable| variable.in_words()));
        }
        sentences.join(" ")
    }

    /// A source with the task above it in comments, for any editor.
    pub fn with_task(&self, source: &str) -> String {
        let mut paragraphs = vec![Paragraph::Prose(self.title.clone())];
        paragraphs.extend(self.task.iter().cloned());
        paragraphs.push(Paragraph::Prose(format!("Goal: {}", self.goal_in_words(true))));
        paragraphs.extend(self.par.map(|par| Paragraph::Prose(format!("Par: {par}."))));
        let comments = Paragraph::lines_of(&paragraphs).into_iter().map(|line| format!("; {line}"));
        format!("{}\n{source}", String::from_iter(comments.map(|line| format!("{}\n", line.trim_end()))))
    }
}
