//! Finds the cell at a place, through repeats, and writes out those that are in the way.

use super::{At, SIDE, Slot, WrittenCell};
use crate::{
    diagnostic::Diagnostics,
    document::{Cell, Item, Repeat, Row},
    names::Names,
    syntax::{Expression, Word},
};

fn count(count: Option<&Expression>, names: &mut Names) -> usize {
    names.count(count, &mut Diagnostics::default()).max(0).try_into().unwrap_or(usize::MAX)
}

fn number(count: usize) -> Option<Expression> {
    Some(Expression::Number(Word::new(count.to_string())))
}

/// The cells that `items` put within the plot.
pub(super) fn slots(items: &[Item], names: &mut Names) -> Vec<Vec<Slot>> {
    let mut rows = Vec::new();
    for item in items {
        let room = SIDE - rows.len();
        match item {
            _ if room == 0 => break,
            Item::Row(row) => rows.push(side_by_side(&row.cells, names)),
            Item::Repeat(repeat) => {
                let mut once = slots(&repeat.items, names);
                for row in &mut once {
                    row.resize_with(SIDE, Slot::default);
                    row.iter_mut().for_each(|slot| slot.repeated = true);
                }
                let height = once.len().saturating_mul(count(repeat.count.as_ref(), names));
                rows.extend(once.into_iter().cycle().take(height.min(room)));
            }
            _ => {}
        }
    }
    rows
}

/// The cells of a row or a group, as far as the plot is wide.
fn side_by_side(cells: &[Cell], names: &mut Names) -> Vec<Slot> {
    let mut slots = Vec::new();
    for cell in cells {
        let room = SIDE - slots.len();
        if room == 0 {
            break;
        }
        let mut once = match &cell.group[..] {
            [] => vec![Slot {
                entry: WrittenCell::of(cell),
                flow: cell.flow,
                spans: cell.tokens.clone(),
                ..Slot::default()
            }],
            group => side_by_side(group, names),
        };
        once.iter_mut().for_each(|slot| slot.repeated |= cell.count.is_some());
        let width = once.len().saturating_mul(count(cell.count.as_ref(), names));
        slots.extend(once.into_iter().cycle().take(width.min(room)));
    }
    slots
}

/// The cell at a place, made to stand for that place alone.
pub(super) fn isolate<'i>(items: &'i mut Vec<Item>, [x, y]: At, names: &mut Names) -> &'i mut Cell {
    let is_grid = |item: &Item| matches!(item, Item::Row(_) | Item::Repeat(_));
    let mut index = 0;
    let mut top = 0;
    loop {
        if !items[index..].iter().any(is_grid) {
            index = items.iter().rposition(is_grid).map_or(items.len(), |last| last + 1);
            items.insert(index, Item::Row(Row::default()));
        }
        let height = slots(&items[index..=index], names).len();
        if top + height <= y {
            index += 1;
            top += height;
        } else if let Item::Repeat(repeat) = &items[index] {
            let written = write_out(repeat, names);
            items.splice(index..=index, written);
        } else {
            break;
        }
    }
    let Item::Row(row) = &mut items[index] else { unreachable!("only rows and repeats have a height") };
    isolate_in_row(&mut row.cells, x, names)
}

/// Comments and directives stay with the first copy. Copies that must lie beyond the plot stay a repeat.
fn write_out(repeat: &Repeat, names: &mut Names) -> Vec<Item> {
    let times = count(repeat.count.as_ref(), names);
    let again = only_cells(&repeat.items);
    let mut items: Vec<_> = repeat.comment.iter().cloned().map(Item::Comment).chain(repeat.items.clone()).collect();
    items.extend((1..times.min(SIDE)).flat_map(|_| again.clone()));
    if times > SIDE {
        items.push(bare_repeat(number(times - SIDE), again));
    }
    items.extend(repeat.end_comment.clone().map(Item::Comment));
    items
}

fn bare_repeat(count: Option<Expression>, items: Vec<Item>) -> Item {
    Item::Repeat(Repeat { count, span: 0..0, items, comment: None, end_comment: None })
}

fn only_cells(items: &[Item]) -> Vec<Item> {
    let bare = |item: &Item| match item {
        Item::Row(row) => Some(Item::Row(Row { cells: row.cells.clone(), comments: Vec::new() })),
        Item::Repeat(repeat) => Some(bare_repeat(repeat.count.clone(), only_cells(&repeat.items))),
        _ => None,
    };
    items.iter().filter_map(bare).collect()
}

fn isolate_in_row<'c>(cells: &'c mut Vec<Cell>, x: usize, names: &mut Names) -> &'c mut Cell {
    let mut index = 0;
    let mut before = x;
    loop {
        if index == cells.len() {
            cells.push(Cell::default());
        }
        let width = side_by_side(&cells[index..=index], names).len();
        if before >= width {
            index += 1;
            before -= width;
            continue;
        }
        // The copy that holds the place is written out, and those before and after it stay repeats.
        let cell = cells[index].clone();
        let one = if cell.group.is_empty() { 1 } else { side_by_side(&cell.group, names).len() };
        let times = count(cell.count.as_ref(), names);
        let ahead = before / one;
        let copies = |times| match times {
            0 => Vec::new(),
            1 if !cell.group.is_empty() => cell.group.clone(),
            _ => vec![Cell { count: number(times).filter(|_| times > 1), ..cell.clone() }],
        };
        cells.splice(index..=index, [ahead, 1, times - ahead - 1].into_iter().flat_map(copies));
        if cell.group.is_empty() {
            return &mut cells[index + usize::from(ahead > 0)];
        }
    }
}
