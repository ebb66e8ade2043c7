//! Reads and replaces all the directives of one kind.

use super::Sheet;
use crate::{
    document::{Directive, Item, Setting},
    syntax::{Expression, Word},
};

/// The keyword, and what follows it.
fn parts(setting: &Setting) -> (&'static str, String) {
    match setting {
        Setting::Text(keyword, text) => (keyword, text.clone()),
        Setting::Start(label) => ("start", label.as_ref().map(|label| label.text.clone()).unwrap_or_default()),
        Setting::Const(name, value) => {
            ("const", format!("{} {}", name.text, value.as_ref().map(ToString::to_string).unwrap_or_default()))
        }
    }
}

fn setting(keyword: &'static str, line: &str) -> Setting {
    match keyword {
        "start" => Setting::Start(Some(Word::new(line))),
        "const" => {
            let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            Setting::Const(Word::new(name), Some(Expression::Name(Word::new(value.trim()))))
        }
        _ => Setting::Text(keyword, line.into()),
    }
}

impl Sheet {
    /// What follows each directive with this keyword, a line for each.
    pub fn directive(&self, keyword: &str) -> String {
        let all = self.document.directives().map(|directive| parts(&directive.setting));
        all.filter(|(found, _)| *found == keyword).map(|(_, text)| text).collect::<Vec<_>>().join("\n")
    }

    /// The text with one such directive for each of these lines, in the places of the old ones.
    pub fn with_directive(&self, keyword: &'static str, lines: &str) -> Result<String, String> {
        let lines = lines.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut new: Vec<_> =
            lines.map(|line| Directive { setting: setting(keyword, line), span: 0..0, comment: None }).collect();
        // A comment follows its constant, wherever that goes. One whose constant has gone stays as a line.
        let mut moved = Vec::new();
        for old in self.document.directives() {
            let same = |new: &&mut Directive| match (&old.setting, &new.setting) {
                (Setting::Const(old, _), Setting::Const(new, _)) => old.key() == new.key(),
                (old, new) => matches!((old, new), (Setting::Start(_), Setting::Start(_))),
            };
            if let Some(heir) = new.iter_mut().filter(|new| new.comment.is_none()).find(same) {
                heir.comment = old.comment.clone();
                moved.push(old.span.start);
            }
        }
        self.changed(|items| {
            let mut new = new.into_iter();
            replace(items, keyword, &mut new, &moved);
            let last = |wanted: &dyn Fn(&Directive) -> bool, items: &[Item]| {
                items.iter().rposition(|item| holds(item, wanted)).map(|index| index + 1)
            };
            let grid = items.iter().position(|item| matches!(item, Item::Row(_) | Item::Repeat(_)));
            let head = &items[..grid.unwrap_or(items.len())];
            let place = last(&|old| parts(&old.setting).0 == keyword, items).or(last(&|_| true, head));
            let place = place.unwrap_or(head.len());
            items.splice(place..place, new.map(Item::Directive));
            Ok(())
        })
    }
}

fn holds(item: &Item, wanted: &dyn Fn(&Directive) -> bool) -> bool {
    match item {
        Item::Directive(directive) => wanted(directive),
        Item::Repeat(repeat) => repeat.items.iter().any(|item| holds(item, wanted)),
        _ => false,
    }
}

fn replace(items: &mut Vec<Item>, keyword: &str, new: &mut impl Iterator<Item = Directive>, moved: &[usize]) {
    for mut item in std::mem::take(items) {
        match &mut item {
            Item::Directive(old) if parts(&old.setting).0 == keyword => {
                items.extend(old.comment.take().filter(|_| !moved.contains(&old.span.start)).map(Item::Comment));
                items.extend(new.next().map(Item::Directive));
                continue;
            }
            Item::Repeat(repeat) => replace(&mut repeat.items, keyword, new, moved),
            _ => {}
        }
        items.push(item);
    }
}
