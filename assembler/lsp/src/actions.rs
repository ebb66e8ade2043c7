//! The requests that change a file: renaming, formatting, fixes, and converting between rows and boxes.

use corelife_assembler::{
    Form,
    analysis::{Edit, RenameError, apply},
    format,
};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::{
    document::Document,
    features::{cursor, diagnostic},
    protocol::{Answer, failure, parameter},
};

pub(crate) const QUICK_FIX: &str = "quickfix";
pub(crate) const REWRITE: &str = "refactor.rewrite";

pub(crate) fn prepare_rename(document: &Document, parameters: &Value) -> Answer {
    let found = document.analysis.symbol_at(cursor(document, parameters)?);
    let (_, span) = found.ok_or_else(|| failure(ErrorCode::RequestFailed, RenameError::NoSymbol))?;
    Ok(json!(document.range(&span)))
}

pub(crate) fn rename(document: &Document, parameters: &Value) -> Answer {
    let name: String = parameter(parameters, "/newName")?;
    let edits = document.analysis.rename(cursor(document, parameters)?, name.trim());
    Ok(document.workspace_edit(&edits.map_err(|refusal| failure(ErrorCode::RequestFailed, refusal))?))
}

/// A file with errors is left as it is, and quietly, since editors ask on every save.
pub(crate) fn formatting(document: &Document, _: &Value) -> Answer {
    Ok(laid_out(document, None).map(|edits| document.text_edits(&edits)).into())
}

pub(crate) fn code_actions(document: &Document, parameters: &Value) -> Answer {
    let asked = document.span(parameter(parameters, "/range")?);
    let only: Option<Vec<String>> = parameter(parameters, "/context/only")?;
    // Asking for `refactor` also asks for `refactor.rewrite`.
    let is_wanted = |kind: &str| {
        only.as_ref().is_none_or(|only| only.iter().any(|wanted| format!("{kind}.").starts_with(&format!("{wanted}."))))
    };
    let mut actions = Vec::new();
    // Neovim and Helix ask about the cursor alone, so a fix is offered anywhere in its line, but those at the cursor first.
    let lines = document.position(asked.start).line..=document.position(asked.end).line;
    let mut near: Vec<_> = document.analysis.diagnostics().iter().filter(|_| is_wanted(QUICK_FIX)).collect();
    near.retain(|found| lines.contains(&document.position(found.span.start).line));
    near.sort_by_key(|found| found.span.end < asked.start || asked.end < found.span.start);
    for found in near {
        let Some(fix) = document.analysis.fix(found) else { continue };
        actions.push(json!({
            "title": fix.title,
            "kind": QUICK_FIX,
            "diagnostics": [diagnostic(document, found)],
            "isPreferred": actions.is_empty(),
            "edit": document.workspace_edit(&fix.edits),
        }));
    }
    let (title, other) = match document.analysis.form() {
        Form::Boxes => ("Convert to rows", Form::Rows),
        _ => ("Convert to boxes", Form::Boxes),
    };
    if let Some(edits) = is_wanted(REWRITE).then(|| laid_out(document, Some(other))).flatten() {
        actions.push(json!({ "title": title, "kind": REWRITE, "edit": document.workspace_edit(&edits) }));
    }
    Ok(actions.into())
}

/// As `corelife fmt` would, once any borders that typing has moved are back in line. The file keeps its line ends.
fn laid_out(document: &Document, form: Option<Form>) -> Option<Vec<Edit>> {
    let old = document.text();
    let tidy = format(&apply(old, &document.analysis.keeping_drawing_whole(Vec::new())), form).ok()?;
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| old.contains(end)).unwrap_or("\n");
    let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    Some(Vec::from_iter(changed_lines(old, &format!("{mark}{}", tidy.replace('\n', line_end)))))
}

/// One edit that leaves out the lines at each end that are the same, so that a cursor there stays where it is.
fn changed_lines(old: &str, new: &str) -> Option<Edit> {
    fn same<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
    }
    let head = same(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let tail = same(old[head..].split_inclusive('\n').rev(), new[head..].split_inclusive('\n').rev());
    (old != new).then(|| Edit { span: head..old.len() - tail, text: new[head..new.len() - tail].into() })
}
