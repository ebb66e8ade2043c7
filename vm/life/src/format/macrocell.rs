//! Golly's macrocell format: a quadtree, a node to a line, children first.

use std::fmt::Write;

use super::error::{Cause, FormatError};
use super::metadata::{self, Metadata};
use super::text::{Line, lines};
use crate::arrays::MapEach;
use crate::cells::Frame;
use crate::cells::tree::{EMPTY, Id, LEAF_LEVEL, Node, TreeBuilder};
use crate::{Cells, Pattern};

const MAX_LEVEL: u32 = 100;
const MAX_NODES: usize = 1 << 24;
/// A node, its share of the index, and its place in the file's list.
const BYTES_PER_NODE: usize = 40;

/// Where the root lies: its south-east quarter starts at (0,1).
fn root_frame(level: u32) -> Frame {
    let half = 1 << (level - 1);
    Frame { left: -half, top: 1 - half, level }
}

struct Reader {
    tree: TreeBuilder,
    /// Each node of the file, and its level. One that is smaller than a leaf is its cells, as the corner of a leaf.
    nodes: Vec<(Id, u32)>,
}

pub(super) fn read(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let count = count_nodes(text, metadata.options.memory_limit)?;
    let mut reader = Reader { tree: TreeBuilder::with_capacity(count), nodes: Vec::with_capacity(count) };
    let mut last = 0;
    for line in lines(text).filter(|line| !line.text.is_empty()).skip(1) {
        reader.take(line, metadata).map_err(|cause| cause.at(line.number))?;
        last = line.number;
    }
    let Reader { mut tree, mut nodes } = reader;
    let Some((mut root, level)) = nodes.pop() else { return Ok(Cells::default()) };
    if nodes.into_iter().any(|(_, other)| other >= level) {
        return Err(Cause::Damaged("the last node is not the single largest, so the file is cut short".into()).at(last));
    }
    if level < LEAF_LEVEL {
        root = tree.leaf(root.into());
    }
    let frame = Frame { level: level.max(LEAF_LEVEL), ..root_frame(level) };
    Cells::from_tree(tree, root, frame).map_err(|error| Cause::from(error).at(last))
}

/// Counting is quick, and building the nodes only to refuse them is not.
fn count_nodes(text: &str, memory_limit: Option<usize>) -> Result<usize, FormatError> {
    let mut nodes = 0;
    for line in lines(text).filter(|line| !matches!(line.text.as_bytes(), [] | [b'#' | b'[', ..])) {
        nodes += 1;
        if nodes > MAX_NODES {
            return Err(too_many_nodes().at(line.number));
        }
    }
    match (nodes * BYTES_PER_NODE, memory_limit) {
        (bytes, Some(limit)) if bytes > limit => Err(Cause::OutOfMemory { nodes, bytes, limit }.into()),
        _ => Ok(nodes),
    }
}

impl Reader {
    fn take(&mut self, line: Line, metadata: &mut Metadata) -> Result<(), Cause> {
        let node = match line.text.as_bytes() {
            [b'#', b'R', ..] => return metadata.set_rule(&line.text[2..]),
            [b'#', b'G', ..] if line.text[2..].starts_with(|c: char| c.is_whitespace() || c.is_ascii_digit()) => {
                return metadata.set_generation(&line.text[2..]);
            }
            text if text.starts_with(b"#FRAME") => {
                return Err(Cause::Damaged("it holds a timeline, which is not supported".into()));
            }
            [b'#', ..] => return metadata.add_tagged(line.text),
            text @ [b'.' | b'*' | b'$', ..] => {
                let malformed = || Cause::expected("a leaf of at most 8 × 8 in `.`, `*` and `$`", line.text);
                (self.tree.leaf(leaf(text).ok_or_else(malformed)?), LEAF_LEVEL)
            }
            _ => self.branch(line.text, metadata)?,
        };
        self.nodes.push(node);
        Ok(())
    }

    fn branch(&mut self, text: &str, metadata: &mut Metadata) -> Result<(Id, u32), Cause> {
        let Some([level @ 1..=u32::MAX, mut children @ ..]) = five_numbers(text) else {
            return Err(Cause::expected("a leaf, or a level and four node numbers", text));
        };
        if level > MAX_LEVEL {
            return Err(Cause::Limit { what: "a node's level", limit: MAX_LEVEL.into() });
        }
        for child in &mut children {
            // Files of rules with more states go down to level 1, whose numbers are the states of four cells.
            *child = if level == 1 { metadata.is_alive(*child, text)?.into() } else { self.child(*child, level - 1)? };
        }
        if level > LEAF_LEVEL {
            return Ok((self.tree.branch(children), level));
        }
        let [nw, ne, sw, se] = children.map_each(u64::from);
        let half = 1 << (level - 1);
        let bits = nw | ne << half | (sw | se << half) << (8 * half);
        Ok((if level == LEAF_LEVEL { self.tree.leaf(bits) } else { bits as Id }, level))
    }

    fn child(&self, number: u32, level: u32) -> Result<Id, Cause> {
        match number.checked_sub(1).map(|index| self.nodes.get(index as usize)) {
            None => Ok(EMPTY),
            Some(Some(&(id, own))) if own == level => Ok(id),
            Some(Some((_, own))) => Err(Cause::Damaged(format!("node {number} has level {own}, not {level}"))),
            Some(None) => Err(Cause::Damaged(format!("node {number} has not been defined yet"))),
        }
    }
}

fn five_numbers(text: &str) -> Option<[u32; 5]> {
    let mut words = text.split_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

fn too_many_nodes() -> Cause {
    Cause::Limit { what: "the number of nodes", limit: MAX_NODES as u64 }
}

fn leaf(text: &[u8]) -> Option<u64> {
    let mut bits = 0;
    let mut x = 0;
    let mut y = 0;
    for byte in text {
        match byte {
            b'$' => {
                x = 0;
                y += 1;
            }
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
    let mut text = format!("[M2] (corelife)\n#R {}\n", pattern.rule_text());
    if pattern.generation != 0 {
        text += &format!("#G {}\n", pattern.generation);
    }
    text += &metadata::written(pattern, ["#N ", "#O ", "#C "]);
    let Some(bounds) = pattern.cells.bounds() else { return Ok(text) };
    let mut frame = root_frame(LEAF_LEVEL + 1);
    while !frame.holds(bounds) {
        frame = root_frame(frame.level + 1);
    }
    let mut reframed = TreeBuilder::new();
    let root = pattern.cells.reframe(&mut reframed, frame);
    // A fresh copy has only the nodes in use, numbered from 1 with children first, just as the file wants them.
    let mut tree = TreeBuilder::new();
    tree.import(&reframed.nodes, root);
    if tree.nodes.len() - 1 > MAX_NODES {
        return Err(too_many_nodes());
    }
    let mut levels = vec![0];
    for id in 1..tree.nodes.len() as Id {
        levels.push(match tree.nodes.get(id) {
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
