//! Runs of equal cells, groups and rows, as repeats. No two labels are equal, so none is repeated.

/// Takes the text of each cell, row by row.
pub(super) fn fold(rows: &[Vec<String>]) -> String {
    let lines = Vec::from_iter(rows.iter().map(|row| fold_row(row) + "\n"));
    let run = |run: &[String]| match run.len() {
        count if count > 3 || count > 1 && run[0] != ".\n" => format!(".repeat {count}\n{}.end\n", run[0]),
        _ => run.concat(),
    };
    lines.chunk_by(|a, b| a == b).map(run).collect()
}

fn fold_row(mut cells: &[String]) -> String {
    let mut parts = Vec::new();
    while !cells.is_empty() {
        let count = |length: usize| cells.chunks(length).take_while(|group| *group == &cells[..length]).count();
        // The group that saves the most cells, and of equals the shortest.
        let length = (1..=cells.len()).rev().max_by_key(|&length| length * (count(length) - 1)).unwrap_or(1);
        let count = count(length);
        parts.push(match (count, &cells[..length]) {
            (1, [cell]) => cell.clone(),
            (_, [cell]) => format!("{count} * {cell}"),
            (_, group) => format!("{count} * ({})", fold_row(group)),
        });
        cells = &cells[count * length..];
    }
    parts.join(" | ")
}
