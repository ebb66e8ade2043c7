//! The requests that ask about a file. The numbers are the protocol's.

use corelife_assembler::{
    Diagnostic, Severity,
    analysis::{Completion, Kind, Symbol},
};
use lsp_server::ResponseError;
use serde_json::{Value, json};

use crate::{
    document::Document,
    protocol::{Answer, Position, parameter},
};

pub(crate) fn cursor(document: &Document, parameters: &Value) -> Result<usize, ResponseError> {
    Ok(document.offset(parameter(parameters, "/position")?))
}

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

pub(crate) fn diagnostic(document: &Document, found: &Diagnostic) -> Value {
    const UNNECESSARY: u8 = 1;
    let help = found.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
    let related =
        found.related.iter().map(|(span, label)| json!({ "location": document.location(span), "message": label }));
    json!({
        "range": document.range(&found.span),
        "severity": if found.severity == Severity::Error { 1 } else { 2 },
        "code": found.code,
        "source": "corelife",
        "message": format!("{}: {}{help}", found.message, found.label),
        "relatedInformation": related.collect::<Value>(),
        "tags": Vec::from_iter(matches!(found.code, "unused-label" | "unreachable-code").then_some(UNNECESSARY)),
    })
}

pub(crate) fn hover(document: &Document, parameters: &Value) -> Answer {
    let Some(hover) = document.analysis.hover(cursor(document, parameters)?) else { return Ok(Value::Null) };
    let text = format!("```corelife\n{}\n```\n\n{}", hover.code, hover.paragraphs.join("\n\n"));
    Ok(json!({ "contents": markdown(&text), "range": document.range(&hover.span) }))
}

pub(crate) fn completion(document: &Document, parameters: &Value) -> Answer {
    let completions = document.analysis.completions(cursor(document, parameters)?);
    let range = document.range(&completions.span);
    let item = |(index, item): (usize, Completion)| {
        let kind = match item.kind {
            Kind::NamedCell => 3,
            Kind::Parameter => 6,
            Kind::Label => 18,
            Kind::Flow => 20,
            Kind::Constant | Kind::BuiltIn => 21,
            _ => 14,
        };
        json!({
            "label": item.text,
            "kind": kind,
            "detail": item.code,
            "documentation": markdown(&item.help),
            "sortText": format!("{index:04}"),
            "textEdit": { "range": range, "newText": item.text },
        })
    };
    Ok(completions.items.into_iter().enumerate().map(item).collect())
}

pub(crate) fn signature_help(document: &Document, parameters: &Value) -> Answer {
    let signature = document.analysis.signature(cursor(document, parameters)?);
    // With no active operand an editor would mark the first.
    let Some((active, signature)) = signature.and_then(|found| Some((found.active?, found))) else {
        return Ok(Value::Null);
    };
    let parameters = signature.parameters.iter();
    let parameters =
        parameters.map(|(span, help)| json!({ "label": [span.start, span.end], "documentation": markdown(help) }));
    Ok(json!({
        "signatures": [{
            "label": signature.code,
            "documentation": markdown(&signature.help),
            "parameters": parameters.collect::<Value>(),
        }],
        "activeSignature": 0,
        "activeParameter": active,
    }))
}

fn symbol<'d>(document: &'d Document, parameters: &Value) -> Result<Option<&'d Symbol>, ResponseError> {
    Ok(document.analysis.symbol_at(cursor(document, parameters)?).map(|(symbol, _)| symbol))
}

pub(crate) fn definition(document: &Document, parameters: &Value) -> Answer {
    Ok(symbol(document, parameters)?.map(|symbol| document.location(&symbol.span)).into())
}

pub(crate) fn references(document: &Document, parameters: &Value) -> Answer {
    let with_definition: Option<bool> = parameter(parameters, "/context/includeDeclaration")?;
    let spans = symbol(document, parameters)?.into_iter().flat_map(Symbol::spans);
    Ok(spans.skip(usize::from(with_definition == Some(false))).map(|span| document.location(&span)).collect())
}

pub(crate) fn document_highlight(document: &Document, parameters: &Value) -> Answer {
    let spans = symbol(document, parameters)?.into_iter().flat_map(Symbol::spans);
    Ok(spans.map(|span| json!({ "range": document.range(&span) })).collect())
}

pub(crate) fn document_symbols(document: &Document, _: &Value) -> Answer {
    let entry = |symbol: &Symbol| {
        let kind = match symbol.kind {
            Kind::NamedCell => 12,
            Kind::Label => 13,
            Kind::Constant => 14,
            _ => return None,
        };
        let range = document.range(&symbol.extent);
        let name = document.range(&symbol.span);
        Some(
            json!({ "name": symbol.name, "detail": symbol.code, "kind": kind, "range": range, "selectionRange": name }),
        )
    };
    Ok(document.analysis.symbols().iter().filter_map(entry).collect())
}

/// The standard token type that each kind is sent as, so that every theme has a colour for it. Borders have none.
const TOKEN_TYPES: [(Kind, &str); 13] = [
    (Kind::Comment, "comment"),
    (Kind::Directive, "macro"),
    (Kind::Text, "string"),
    (Kind::Mnemonic, "keyword"),
    (Kind::NamedCell, "function"),
    (Kind::Label, "variable"),
    (Kind::Constant, "enumMember"),
    (Kind::BuiltIn, "property"),
    (Kind::Parameter, "parameter"),
    (Kind::Number, "number"),
    (Kind::Mode, "decorator"),
    (Kind::Operator, "operator"),
    (Kind::Flow, "type"),
];

pub(crate) fn legend() -> Value {
    json!({ "tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] })
}

/// Five numbers for each token, with its place counted from the token before.
pub(crate) fn semantic_tokens(document: &Document, _: &Value) -> Answer {
    let mut data = Vec::new();
    let mut last = Position { line: 0, character: 0 };
    for highlight in document.analysis.highlights() {
        let Some(kind) = TOKEN_TYPES.iter().position(|(kind, _)| *kind == highlight.kind) else { continue };
        let start = document.position(highlight.span.start);
        let gap = start.character - if start.line == last.line { last.character } else { 0 };
        data.extend([start.line - last.line, gap, document.utf16_length(&highlight.span), kind, 0]);
        last = start;
    }
    Ok(json!({ "data": data }))
}
