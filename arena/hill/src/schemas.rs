//! OpenAPI schemas for the JSON that other crates define.

use corelife_vm::{Setting, SettingValue};
use serde_json::{Map, Value, json};
use utoipa::openapi::Schema;

pub(crate) fn settings() -> Schema {
    let property = |setting: &Setting| {
        let number = json!({ "type": "integer", "minimum": setting.range.start(), "maximum": setting.range.end() });
        let mut schema = match setting.default_value() {
            SettingValue::Size(_) => json!({ "type": "array", "items": number, "minItems": 2, "maxItems": 2 }),
            SettingValue::Number(_) => number,
            SettingValue::Switch(_) => json!({ "type": "boolean" }),
        };
        if setting.no_limit.is_some() {
            schema["type"] = json!(["integer", "null"]);
        }
        schema["description"] = setting.title.into();
        (setting.name.to_owned(), schema)
    };
    serde_json::from_value(object(Setting::ALL.iter().map(property).collect())).unwrap()
}

/// Taken from a real diagnostic, in which every field has a value.
pub(crate) fn diagnostics() -> Schema {
    let source = "a: nop -> E | a: mvoe";
    let found = corelife_assembler::assemble(source, "twice").diagnostics;
    let twice = found.iter().find(|diagnostic| !diagnostic.related.is_empty()).unwrap();
    let mut schema = shape(&json!([twice.locate(source)]));
    schema["items"]["properties"]["help"] = json!({ "type": ["string", "null"] });
    serde_json::from_value(schema).unwrap()
}

fn shape(sample: &Value) -> Value {
    match sample {
        Value::Object(fields) => object(fields.iter().map(|(name, value)| (name.clone(), shape(value))).collect()),
        Value::Array(items) => json!({ "type": "array", "items": shape(&items[0]) }),
        Value::Number(_) => json!({ "type": "integer" }),
        _ => json!({ "type": "string" }),
    }
}

fn object(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "required": Vec::from_iter(properties.keys()), "properties": properties })
}
