//! An operand in words: which square it means, and how that is reached.

use std::collections::{BTreeMap, btree_map::Entry};

use corelife_vm::{Inner, Outer, Point, Step};

use crate::{Assembly, diagnostic::Diagnostics, instruction, names::in_plot, resolve::Resolved, syntax::Operand};

/// A written operand, worked out for the first cell that has it.
#[derive(Clone, Debug)]
pub(super) struct OperandNumbers {
    at: Point,
    /// `None` if they have a mistake.
    numbers: Option<[i64; 2]>,
    copies: usize,
}

/// By the offset at which the operand begins.
pub(super) fn numbers(resolved: &mut Resolved) -> BTreeMap<usize, OperandNumbers> {
    let mut all = BTreeMap::<_, OperandNumbers>::new();
    let mut report = Diagnostics::default();
    for (&at, placed) in &resolved.cells {
        for operand in placed.instruction.iter().flat_map(|code| &code.filled.operands) {
            match all.entry(operand.span.start) {
                Entry::Occupied(first) => first.into_mut().copies += 1,
                Entry::Vacant(entry) => {
                    let [x, y] =
                        instruction::numbers(operand, [at.x.into(), at.y.into()], &mut resolved.names, &mut report);
                    entry.insert(OperandNumbers { at, numbers: x.zip(y).map(Into::into), copies: 1 });
                }
            }
        }
    }
    all
}

/// Wide enough for any sum of an operand's numbers.
type Pair = [i128; 2];

fn sum(a: Pair, b: Pair) -> Pair {
    [a[0] + b[0], a[1] + b[1]]
}

/// A paragraph for each step in reading the operand.
pub(super) fn explain(operand: &Operand, known: Option<&OperandNumbers>, assembly: &Assembly) -> Vec<String> {
    let here = known.map(|known| [known.at.x, known.at.y].map(i128::from));
    let numbers = known.and_then(|known| known.numbers).map(|numbers| numbers.map(i128::from));
    let [x, y] = operand.coordinates().map(|coordinate| &coordinate.number);
    let written = format!("`({x},{y})`");
    // The square that the numbers name, from this cell or from the origin.
    let counted = |from_origin: bool| {
        let (from, base) = if from_origin { ("the origin", Some([0, 0])) } else { ("this cell", here) };
        match numbers.zip(base) {
            Some((numbers, base)) => {
                let square = sum(base, numbers);
                (format!("{}, which is {}", away_from(from, numbers), name(square, assembly)), Some(square))
            }
            None => (format!("the square at {from} plus {written}"), None),
        }
    };
    let mut text = match (operand.outer, operand.inner) {
        (Outer::Value, Inner::Direct) => {
            let value = numbers.map_or(written.clone(), |[x, y]| format!("({x},{y})"));
            vec![format!("The value {value} itself, and not a square.")]
        }
        (Outer::Pointer, Inner::Direct) => {
            vec!["`@` counts from a pointer, so it needs the inner mode `^` or `&`.".into()]
        }
        (outer, Inner::Direct) => vec![format!("`{}` means {}.", outer.symbol(), counted(outer == Outer::Origin).0)],
        (_, inner) => {
            let (words, pointer) = counted(inner == Inner::Origin);
            let mut text = vec![format!("The inner `{}` names a pointer: {words}.", inner.symbol())];
            text.extend(through_pointer(operand, here.zip(pointer), assembly));
            text
        }
    };
    if let Some(OperandNumbers { at, copies: copies @ 2.., .. }) = known {
        text.push(format!(
            "{copies} cells have this operand. The numbers here are for the first, at ({},{}).",
            at.x, at.y
        ));
    }
    text
}

/// `squares` are those of the cell and of its pointer.
fn through_pointer(operand: &Operand, squares: Option<(Pair, Pair)>, assembly: &Assembly) -> Vec<String> {
    let mut text = vec![String::from(match operand.outer {
        Outer::Value => "With no outer mode, the operand is the pair that the pointer holds, as a value.",
        Outer::Relative => "The outer `^` means the square at this cell plus the pair that the pointer holds.",
        Outer::Origin => "The outer `&` means the square at the origin plus the pair that the pointer holds.",
        Outer::Pointer => "The outer `@` means the square at the pointer plus the pair that the pointer holds.",
    })];
    let steps = operand.coordinates().map(|coordinate| coordinate.step);
    let step_words = steps.into_iter().zip(["X", "Y"]).filter_map(|(step, axis)| match step {
        Step::None => None,
        Step::PreIncrement => Some(format!("`>` adds 1 to the pointer's {axis} before it is read.")),
        Step::PreDecrement => Some(format!("`<` takes 1 from the pointer's {axis} before it is read.")),
        Step::PostIncrement => Some(format!("`>` adds 1 to the pointer's {axis} after it is read.")),
        Step::PostDecrement => Some(format!("`<` takes 1 from the pointer's {axis} after it is read.")),
    });
    text.extend(Some(step_words.collect::<Vec<_>>().join(" ")).filter(|words| !words.is_empty()));
    if let Some((here, pointer)) = squares
        && let Some((warrior, at)) = assembly.warrior.as_ref().zip(point(pointer))
    {
        let held = warrior.program.cell(at).operands()[0];
        let before = steps.map(|step| i128::from(step == Step::PreIncrement) - i128::from(step == Step::PreDecrement));
        let read = sum([held.x.into(), held.y.into()], before);
        let first = match operand.outer {
            Outer::Value => format!("({},{})", read[0], read[1]),
            Outer::Relative => name(sum(here, read), assembly),
            Outer::Origin => name(read, assembly),
            Outer::Pointer => name(sum(pointer, read), assembly),
        };
        text.push(format!("The pointer is loaded as ({},{}), which makes the operand {first}.", held.x, held.y));
    }
    text
}

fn point(square: Pair) -> Option<Point> {
    in_plot([square[0].try_into().ok()?, square[1].try_into().ok()?])
}

fn away_from(from: &str, offset: Pair) -> String {
    let ways = offset.into_iter().zip([["east", "west"], ["south", "north"]]).filter(|&(distance, _)| distance != 0);
    let ways: Vec<_> =
        ways.map(|(distance, way)| format!("{} {}", distance.abs(), way[usize::from(distance < 0)])).collect();
    if ways.is_empty() { format!("{from} itself") } else { format!("the square {} of {from}", ways.join(" and ")) }
}

/// By its place from the origin, and by its label if it has one.
fn name(square: Pair, assembly: &Assembly) -> String {
    let place = format!("({},{})", square[0], square[1]);
    match point(square).map(|at| assembly.source_map.labels(at)) {
        Some([label, ..]) => format!("`{label}` at {place}"),
        Some([]) => format!("{place} in the plot"),
        None => format!("{place} from the origin, beyond the plot"),
    }
}
