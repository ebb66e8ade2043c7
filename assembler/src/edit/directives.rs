//! Reads and replaces all the directives of one kind.

use super::Sheet;
use crate::{
    document::{Directive, Item, Statement},
    lexer::is_name_character,
};

/// What a comment stays with when lines move: the name that a directive defines, or else its whole text.
fn identity(statement: &Statement) -> String {
    let text = statement.text().to_ascii_lowercase();
    match statement.keyword() {
        "const" | "cell" => text.chars().take_while(|&c| is_name_character(c)).collect(),
        "start" => String::new(),
        _ => text.replace(' ', ""),
    }
}

impl Sheet {
    /// What follows each directive with this keyword, a line for each.
    pub fn directive(&self, keyword: &str) -> String {
        let all = self.document.directives().map(|directive| &directive.statement);
        all.filter(|statement| statement.keyword() == keyword).map(Statement::text).collect::<Vec<_>>().join("\n")
    }

    /// The text with one such directive for each of these lines, in the places of the old ones.
    pub fn with_directive(&self, keyword: &'static str, lines: &str) -> Result<String, String> {
        let lines = lines.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut new: Vec<_> = lines.map(|line| Directive::new(Statement::Text(keyword, line.into()))).collect();
        // A comment follows its definition, wherever that goes. One whose definition has gone stays as a line.
        let mut moved = Vec::new();
        for old in self.document.directives().filter(|old| old.statement.keyword() == keyword) {
            let same = |new: &&mut Directive| identity(&new.statement) == identity(&old.statement);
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
            let place = last(&|old| old.statement.keyword() == keyword, items).or(last(&|_| true, head));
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
            Item::Directive(old) if old.statement.keyword() == keyword => {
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
