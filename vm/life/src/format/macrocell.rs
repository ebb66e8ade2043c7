//! Golly's macrocell format: a quadtree, a node to a line, children first.

use std::fmt::Write;

use super::error::{Cause, FormatError};
use super::notes;
use super::text::{Line, lines, number, words};
use crate::cells::Frame;
use crate::cells::tree::{EMPTY, Id, LEAF_LEVEL, Node, TreeBuilder};
use crate::{Cells, Pattern};

const MAX_LEVEL: u32 = 100;
const MAX_NODES: usize = 1 << 24;

/// Where the root lies: its south-east quarter starts at (0,1).
fn root_frame(level: u32) -> Frame {
    let half = 1 << (level - 1);
    Frame { left: -half, top: 1 - half, level }
}

struct Reader {
    pattern: Pattern,
    tree: TreeBuilder,
    /// Each node of the file, and its level.
    nodes: Vec<(Id, u32)>,
}

pub(super) fn read(text: &[u8]) -> Result<Pattern, FormatError> {
    // Counting is quick, and building the nodes only to refuse them is not. Each takes two bytes at least.
    let nodes = lines(text).filter(|line| !matches!(line.text, [] | [b'#' | b'[', ..]));
    if let Some(excess) = (text.len() > 2 * MAX_NODES).then_some(nodes).and_then(|mut nodes| nodes.nth(MAX_NODES)) {
        return Err(too_many_nodes().at(excess.number));
    }
    let mut reader = Reader { pattern: Pattern::default(), tree: TreeBuilder::new(), nodes: Vec::new() };
    let mut last = 0;
    for line in lines(text).filter(|line| !line.text.is_empty()).skip(1) {
        reader.take(line).map_err(|cause| cause.at(line.number))?;
        last = line.number;
    }
    let Reader { pattern, tree, nodes } = reader;
    let Some((&(root, level), others)) = nodes.split_last() else { return Ok(pattern) };
    if others.iter().any(|&(_, other)| other >= level) {
        return Err(Cause::Damaged("the last node is not the single largest, so the file is cut short".into()).at(last));
    }
    let cells = Cells::from_tree(tree, root, root_frame(level)).map_err(|error| Cause::from(error).at(last))?;
    Ok(Pattern { cells, ..pattern })
}

impl Reader {
    fn take(&mut self, line: Line) -> Result<(), Cause> {
        let node = match line.text {
            [b'#', b'R', rule @ ..] => return notes::set_rule(&mut self.pattern, rule),
            [b'#', b'G', b' ' | b'\t' | b'0'..=b'9', ..] => {
                return notes::set_generation(&mut self.pattern, &line.text[2..]);
            }
            text if text.starts_with(b"#FRAME") => {
                return Err(Cause::Damaged("it holds a timeline, which is not supported".into()));
            }
            [b'#', ..] => return notes::add_tagged(&mut self.pattern, line.text),
            [b'.' | b'*' | b'$', ..] => {
                let malformed = || Cause::expected("a leaf of at most 8 × 8 in `.`, `*` and `$`", line.text);
                (self.tree.leaf(leaf(line.text).ok_or_else(malformed)?), LEAF_LEVEL)
            }
            text => self.branch(text)?,
        };
        self.nodes.push(node);
        Ok(())
    }

    fn branch(&mut self, text: &[u8]) -> Result<(Id, u32), Cause> {
        let numbers: Option<Vec<u32>> = words(text).take(6).map(number).collect();
        let Some(&[level, nw, ne, sw, se]) = numbers.as_deref() else {
            return Err(Cause::expected("a leaf, or a level and four node numbers", text));
        };
        if level > MAX_LEVEL {
            return Err(Cause::Limit { what: "a node's level", limit: MAX_LEVEL.into() });
        }
        if level <= LEAF_LEVEL {
            return Err(Cause::Damaged(format!("a node of level {level} belongs to a rule with more than two states")));
        }
        let child = |number: u32| match number.checked_sub(1).map(|index| self.nodes.get(index as usize)) {
            None => Ok(EMPTY),
            Some(Some(&(id, own))) if own == level - 1 => Ok(id),
            Some(Some((_, own))) => Err(Cause::Damaged(format!("node {number} has level {own}, not {}", level - 1))),
            Some(None) => Err(Cause::Damaged(format!("node {number} has not been defined yet"))),
        };
        let children = [child(nw)?, child(ne)?, child(sw)?, child(se)?];
        Ok((self.tree.branch(children), level))
    }
}

fn too_many_nodes() -> Cause {
    Cause::Limit { what: "the number of nodes", limit: MAX_NODES as u64 }
}

fn leaf(text: &[u8]) -> Option<u64> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for byte in text {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(*byte == b'*') << (8 * y + x);
                x += 1;
            }
            _ => return None,
        }
    }
    Some(bits)
}

pub(super) fn write(pattern: &Pattern) -> Result<String, Cause> {
    let mut text = format!("[M2] (corelife)\n#R {}\n", notes::rule_text(pattern));
    if pattern.generation != 0 {
        text += &format!("#G {}\n", pattern.generation);
    }
    text += &notes::written(pattern, ["#N ", "#O ", "#C "]);
    let Some(bounds) = pattern.cells.bounds() else { return Ok(text) };
    let mut frame = root_frame(LEAF_LEVEL + 1);
    while !frame.holds(bounds) {
        frame = root_frame(frame.level + 1);
    }
    let mut scaffolding = TreeBuilder::new();
    let root = pattern.cells.reframe(&mut scaffolding, frame);
    // A fresh copy has only the nodes in use, numbered from 1 with children first, just as the file wants them.
    let mut tree = TreeBuilder::new();
    tree.import(&scaffolding.nodes, root, |node| node);
    let nodes = &tree.nodes.all()[1..];
    if nodes.len() > MAX_NODES {
        return Err(too_many_nodes());
    }
    let mut levels = vec![0];
    for node in nodes {
        levels.push(match *node {
            Node::Leaf(bits) => {
                write_leaf(bits, &mut text);
                LEAF_LEVEL
            }
            Node::Branch(children @ [nw, ne, sw, se]) => {
                let level = children.iter().fold(0, |level, &id| level.max(levels[id as usize])) + 1;
                writeln!(text, "{level} {nw} {ne} {sw} {se}").expect("a string takes any text");
                level
            }
        });
    }
    Ok(text)
}

fn write_leaf(mut bits: u64, text: &mut String) {
    while bits != 0 {
        let row = bits as u8;
        text.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 != 0 { '*' } else { '.' }));
        text.push('$');
        bits >>= 8;
    }
    text.push('\n');
}
