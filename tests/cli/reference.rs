//! The pages in `docs/reference/` are made from the code. `UPDATE_REFERENCE=1 cargo test reference` writes them again.

use std::fs;
use std::path::Path;

use corelife::assembler::{Severity, assemble};
use serde_json::Value;

fn check(name: &str, page: &str) {
    let path = Path::new("docs/reference").join(name);
    let page = format!("<!-- Made by tests/cli/reference.rs. -->\n{page}");
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "{name} is out of date: set UPDATE_REFERENCE=1 to write it");
}

#[test]
fn the_diagnostics_page_is_what_the_assembler_says() {
    let mut paths: Vec<_> = fs::read_dir("assembler/tests/golden").unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "cl"));
    paths.sort();
    let mut errors = String::new();
    let mut warnings = String::new();
    for path in paths {
        let code = path.file_stem().unwrap().to_str().unwrap();
        let source = fs::read_to_string(&path).unwrap();
        let diagnostics = assemble(&source, code).diagnostics;
        let example = diagnostics.iter().find(|diagnostic| diagnostic.code == code).unwrap();
        let section = if example.severity == Severity::Error { &mut errors } else { &mut warnings };
        *section += &format!("\n### {code}\n\n```text\n{}```\n", example.render("example.cl", &source, false));
    }
    let opening =
        "An example of each diagnostic, by its code. [The language](../language.md#diagnostics) explains them.";
    check("diagnostics.md", &format!("# Diagnostics\n\n{opening}\n\n## Errors\n{errors}\n## Warnings\n{warnings}"));
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn description(of: &Value) -> String {
    of["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn type_of(schema: &Value) -> String {
    if let Some(reference) = schema["$ref"].as_str() {
        let name = reference.rsplit('/').next().unwrap();
        return format!("[{name}](#{})", name.to_lowercase());
    }
    let named = |kind: &Value| match kind.as_str() {
        Some("array") if schema["items"].is_object() => format!("list of {}", type_of(&schema["items"])),
        kind => kind.unwrap_or("any").into(),
    };
    let choices: Vec<_> = match (&schema["enum"], &schema["oneOf"], &schema["type"]) {
        (Value::Array(values), ..) => values.iter().map(|value| format!("`{value}`")).collect(),
        (_, Value::Array(schemas), _) => schemas.iter().map(type_of).collect(),
        (.., Value::Array(kinds)) => kinds.iter().map(named).collect(),
        (.., kind) => vec![named(kind)],
    };
    choices.join(" or ")
}

/// The rows of a table of fields. Each alternative of a tagged type starts with its tag.
fn fields(schema: &Value) -> String {
    if schema["$ref"].is_string() {
        return format!("| all those of {} | | |\n", type_of(schema));
    }
    let mut own: Vec<_> = members(&schema["properties"]).collect();
    own.sort_by_key(|(_, field)| field["enum"].is_null());
    let own = own.iter().map(|(name, field)| format!("| `{name}` | {} | {} |\n", type_of(field), description(field)));
    let parts = items(&schema["allOf"]).rev().chain(items(&schema["oneOf"])).map(fields);
    own.chain(parts).collect()
}

fn route(method: &str, path: &str, operation: &Value) -> String {
    let body_of = |message: &Value| message.pointer("/content/application~1json/schema").map(type_of);
    let mut text = format!("\n### {} {path}\n\n{}\n\n", method.to_uppercase(), operation["summary"].as_str().unwrap());
    for parameter in items(&operation["parameters"]) {
        let [name, place] = ["name", "in"].map(|key| parameter[key].as_str().unwrap());
        text += &format!("- `{name}`, in the {place}: {}.\n", description(parameter));
    }
    text.extend(body_of(&operation["requestBody"]).map(|body| format!("- The body is a {body}.\n")));
    text += "\n| status | body | when |\n|---|---|---|\n";
    for (status, answer) in members(&operation["responses"]) {
        text += &format!("| {status} | {} | {} |\n", body_of(answer).unwrap_or_default(), description(answer));
    }
    text
}

#[test]
fn the_api_page_is_what_the_server_describes() {
    let api: Value = serde_json::from_str(include_str!("../../arena/hill/src/server/openapi.json")).unwrap();
    let mut page = format!("# A served hill's API\n\n{}\n", description(&api["info"]));
    page += "[JSON](../json.md#a-served-hills-api) says where the routes are, and has the codes of refusals.\n\n## Routes\n";
    for (path, operations) in members(&api["paths"]) {
        page.extend(members(operations).map(|(method, operation)| route(method, path, operation)));
    }
    page += "\n## Bodies\n";
    for (name, schema) in members(&api["components"]["schemas"]) {
        page += &format!("\n### {name}\n\n{}\n\n", description(schema));
        page += &match fields(schema) {
            rows if rows.is_empty() => format!("It is {}.\n", type_of(schema)),
            rows => format!("| field | type | holds |\n|---|---|---|\n{rows}"),
        };
    }
    check("api.md", &page);
}
