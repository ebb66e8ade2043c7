//! The open files, and which function answers each message.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use corelife_assembler::Options;
use lsp_server::{ErrorCode, Message, Notification, Response, ResponseError};
use serde_json::{Value, json};

use crate::{
    actions,
    document::Document,
    features,
    protocol::{Answer, failure, parameter},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Uninitialized,
    Running,
    ShutDown,
}

pub(crate) struct Server {
    pub stage: Stage,
    options: Options,
    documents: BTreeMap<String, Document>,
}

fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [".", "(", "^", "&"] },
        "signatureHelpProvider": { "triggerCharacters": [" ", "("], "retriggerCharacters": [",", ")"] },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "semanticTokensProvider": { "legend": features::legend(), "full": true },
        "documentFormattingProvider": true,
        "codeActionProvider": { "codeActionKinds": [actions::QUICK_FIX, actions::REWRITE] },
    })
}

/// A fault of ours in one answer must not take the editor's other features away.
fn guarded<T>(work: impl FnOnce() -> Result<T, ResponseError>) -> Result<T, ResponseError> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(failure(ErrorCode::InternalError, "the server failed; its log has the cause")))
}

impl Server {
    pub fn new(options: Options) -> Self {
        Self { stage: Stage::Uninitialized, options, documents: BTreeMap::new() }
    }

    /// The message to send back, if any.
    pub fn handle(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(request) => {
                let response_result = guarded(|| self.answer(&request.method, &request.params));
                Some(Response { id: request.id, response_result }.into())
            }
            Message::Notification(Notification { method, params }) if self.stage == Stage::Running => {
                // A notification has no answer to carry an error, so that goes to the editor's log.
                let log = |error: ResponseError| {
                    let params = json!({ "type": 1, "message": format!("{method}: {}", error.message) });
                    Some(Notification { method: "window/logMessage".into(), params })
                };
                guarded(|| self.take_notice(&method, &params)).unwrap_or_else(log).map(Message::from)
            }
            Message::Notification(_) | Message::Response(_) => None,
        }
    }

    fn answer(&mut self, method: &str, parameters: &Value) -> Answer {
        let feature = match (self.stage, method) {
            (Stage::Uninitialized, "initialize") => {
                self.stage = Stage::Running;
                let about = json!({ "name": "corelife", "version": env!("CARGO_PKG_VERSION") });
                return Ok(json!({ "capabilities": capabilities(), "serverInfo": about }));
            }
            (Stage::Uninitialized, _) => {
                return Err(failure(ErrorCode::ServerNotInitialized, "send `initialize` first"));
            }
            (Stage::ShutDown, _) => return Err(failure(ErrorCode::InvalidRequest, "the server has been shut down")),
            (_, "initialize") => return Err(failure(ErrorCode::InvalidRequest, "the server is already initialized")),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                return Ok(Value::Null);
            }
            (_, "textDocument/hover") => features::hover,
            (_, "textDocument/completion") => features::completion,
            (_, "textDocument/signatureHelp") => features::signature_help,
            (_, "textDocument/definition") => features::definition,
            (_, "textDocument/references") => features::references,
            (_, "textDocument/documentHighlight") => features::document_highlight,
            (_, "textDocument/documentSymbol") => features::document_symbols,
            (_, "textDocument/semanticTokens/full") => features::semantic_tokens,
            (_, "textDocument/prepareRename") => actions::prepare_rename,
            (_, "textDocument/rename") => actions::rename,
            (_, "textDocument/formatting") => actions::formatting,
            (_, "textDocument/codeAction") => actions::code_actions,
            _ => return Err(failure(ErrorCode::MethodNotFound, format!("there is no method {method}"))),
        };
        feature(self.document(parameters)?, parameters)
    }

    fn document(&self, parameters: &Value) -> Result<&Document, ResponseError> {
        let uri: String = parameter(parameters, "/textDocument/uri")?;
        self.documents.get(&uri).ok_or_else(|| failure(ErrorCode::InvalidParams, format!("{uri} is not open")))
    }

    /// Keeps up with the editor's text, and gives the diagnostics of each new version.
    fn take_notice(&mut self, method: &str, parameters: &Value) -> Result<Option<Notification>, ResponseError> {
        let text: Option<String> = match method {
            "textDocument/didOpen" => Some(parameter(parameters, "/textDocument/text")?),
            "textDocument/didChange" => {
                Some(self.document(parameters)?.text_after(parameter(parameters, "/contentChanges")?))
            }
            "textDocument/didClose" => None,
            _ => return Ok(None),
        };
        let uri: String = parameter(parameters, "/textDocument/uri")?;
        let mut params = json!({ "uri": uri, "diagnostics": [] });
        self.documents.remove(&uri);
        if let Some(text) = text {
            let document = Document::new(uri.clone(), &text, &self.options);
            let diagnostics = document.analysis.diagnostics().iter();
            params["diagnostics"] = diagnostics.map(|found| features::diagnostic(&document, found)).collect();
            if let Some(version) = parameters["textDocument"]["version"].as_i64() {
                params["version"] = version.into();
            }
            self.documents.insert(uri, document);
        }
        Ok(Some(Notification { method: "textDocument/publishDiagnostics".into(), params }))
    }
}
