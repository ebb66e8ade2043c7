//! `corelife lsp`, through its protocol. `tests/editors/` drives it from Neovim.

mod client;

use serde_json::{Value, json};

use self::client::{Client, URI};

/// The emoji stand before other boxes, and take one column of the drawing but two UTF-16 units.
const BOXES: &str = "\
.name Scatter 🙂\r
+----------+----------+-------+\r
|aim: rand |move ; 🙂🙂 |p: data|\r
|(0,0) ; 🙂 *(0,0)     |       |\r
|^(p) ; 🙂  |@(^p)     |       |\r
+----------+----------+-------+\r
";

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn at(client: &Client, text: &str) -> Value {
    json!({ "position": client.position(text) })
}

fn actions_at(client: &mut Client, text: &str, context: Value) -> Value {
    let position = client.position(text);
    client.ask("codeAction", json!({ "range": { "start": position, "end": position }, "context": context }))
}

#[test]
fn diagnostics_follow_typing_and_have_related_places_and_fixes() {
    let mut client = Client::initialized("lsp");
    let found = client.open(".cell go jpm ^(0)\nnop -> E | go | nop (1,\n");
    assert_eq!(list(&found).iter().map(|found| &found["code"]).collect::<Vec<_>>(), ["unknown-mnemonic", "syntax"]);
    assert_eq!((client.text_in(&found[0]["range"]), &found[0]["severity"]), ("jpm", &json!(1)));
    assert_eq!(found[0]["relatedInformation"][0]["location"]["range"]["start"], client.position("go |"));

    let actions = actions_at(&mut client, "jpm", json!({ "diagnostics": [] }));
    assert_eq!(list(&actions).iter().map(|action| &action["title"]).collect::<Vec<_>>(), ["Change to `jmp`"]);
    assert_eq!(list(&client.apply(&actions[0]["edit"]["changes"][URI])).len(), 1);
    let rest = json!({ "start": client.position(" | nop (1"), "end": { "line": 2, "character": 0 } });
    assert_eq!(client.apply(&json!([{ "range": rest, "newText": "" }])), json!([]));

    let whole = json!({ "textDocument": { "uri": URI, "version": 3 }, "contentChanges": [{ "text": "nop" }] });
    client.notify("textDocument/didChange", whole);
    assert_eq!(client.receive()["params"]["diagnostics"][0]["severity"], 2);
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    assert_eq!(client.receive()["params"], json!({ "uri": URI, "diagnostics": [] }));
}

#[test]
fn positions_count_utf16_units_in_a_drawing_with_crlf() {
    let mut client = Client::initialized("lsp");
    assert_eq!(client.open(BOXES), json!([]));
    let pointer = at(&client, "p)     |  ");
    let definition = client.ask("definition", pointer.clone());
    assert_eq!(definition["range"]["start"], json!({ "line": 2, "character": 25 }));
    let hover = client.ask("hover", at(&client, "@(^p)"));
    assert_eq!(client.text_in(&hover["range"]), "@(^p)");
    assert!(
        hover["contents"]["value"].as_str().unwrap().contains("1 east of this cell, which is `p` at (2,0)"),
        "{hover}"
    );

    for (with_definition, count) in [(true, 3), (false, 2)] {
        let context = json!({ "includeDeclaration": with_definition });
        let found = client.ask("references", json!({ "position": pointer["position"], "context": context }));
        assert_eq!(
            list(&found).iter().map(|found| client.text_in(&found["range"])).collect::<Vec<_>>(),
            vec!["p"; count]
        );
    }
    assert_eq!(list(&client.ask("documentHighlight", pointer.clone())).len(), 3);
    let symbols = client.ask("documentSymbol", json!({}));
    let ranges =
        list(&symbols).iter().map(|found| [&found["selectionRange"], &found["range"]].map(|it| client.text_in(it)));
    assert_eq!(ranges.collect::<Vec<_>>(), [["aim", "aim: rand"], ["p", "p: data"]]);

    assert_eq!(client.ask("prepareRename", pointer.clone())["start"], pointer["position"]);
    let renamed = client.ask("rename", json!({ "position": pointer["position"], "newName": "target" }));
    assert_eq!(client.apply(&renamed["changes"][URI]), json!([]));
    assert!(
        client.text.contains("|target: data|\r\n") && client.text.contains("|^(target) ; 🙂 |@(^target)|"),
        "{}",
        client.text
    );

    let found = client.open(&BOXES.replace("p: data", "p: dat "));
    assert_eq!(client.text_in(&found[0]["range"]), "dat");
}

#[test]
fn semantic_tokens_cover_the_right_text() {
    let mut client = Client::editing(BOXES);
    let data: Vec<u64> = serde_json::from_value(client.ask("semanticTokens/full", json!({}))["data"].take()).unwrap();
    let mut line = 0;
    let mut start = 0;
    let mut words = Vec::new();
    for token in data.chunks(5) {
        line += token[0];
        start = token[1] + if token[0] == 0 { start } else { 0 };
        let [from, to] = [start, start + token[2]].map(|character| json!({ "line": line, "character": character }));
        let kind = &client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][token[3] as usize];
        words.push(format!("{}={}", client.text_in(&json!({ "start": from, "end": to })), kind.as_str().unwrap()));
    }
    let wanted = ".name=macro Scatter 🙂=string aim=variable rand=keyword move=keyword ; 🙂🙂=comment p=variable \
        data=keyword 0=number 0=number ; 🙂=comment *=type 0=number 0=number ^=decorator p=variable ; 🙂=comment \
        @=decorator ^=decorator p=variable";
    assert_eq!(words.join(" "), wanted);
}

#[test]
fn completion_and_signatures_work_in_an_unfinished_cell() {
    let mut client = Client::editing("spot: data\nmove (0,0) ^(sp");
    let end = json!({ "position": { "line": 1, "character": 15 } });
    let first = client.ask("completion", end.clone())[0].take();
    assert_eq!((&first["label"], client.text_in(&first["textEdit"]["range"])), (&json!("spot"), "sp"));
    let help = client.ask("signatureHelp", end);
    assert_eq!((&help["signatures"][0]["label"], &help["activeParameter"]), (&json!("move V S"), &json!(1)));
    assert_eq!(help["signatures"][0]["parameters"][1]["label"], json!([7, 8]));
}

#[test]
fn formatting_and_converting_keep_the_line_ends() {
    let mut client = Client::editing("; top\r\nA:NOP->e|jmp^(a)\r\n; end\r\n");
    let edits = client.ask("formatting", json!({ "options": { "tabSize": 4, "insertSpaces": true } }));
    assert_eq!(client.text_in(&edits[0]["range"]), "A:NOP->e|jmp^(a)\r\n");
    client.apply(&edits);
    let rows = "; top\r\nA: nop -> E | jmp ^(a)\r\n; end\r\n";
    assert_eq!((client.ask("formatting", json!({})), client.text.as_str()), (json!([]), rows));
    assert_eq!(actions_at(&mut client, "nop", json!({ "only": ["quickfix"] })), json!([]));

    let convert = |client: &mut Client, title: &str| {
        let action = actions_at(client, "nop", json!({ "only": ["refactor"] }))[0].take();
        assert_eq!((&action["title"], client.apply(&action["edit"]["changes"][URI])), (&json!(title), json!([])));
    };
    convert(&mut client, "Convert to boxes");
    let boxes = client.text.clone();
    assert!(boxes.contains("| A: nop > jmp  |\r\n"), "{boxes}");
    assert_eq!(client.open(&boxes.replace("A: nop", "A:  nop"))[0]["code"], "misaligned-border");
    let edits = client.ask("formatting", json!({}));
    assert_eq!((client.apply(&edits), &client.text), (json!([]), &boxes));
    convert(&mut client, "Convert to rows");
    assert_eq!(client.text, rows);

    client.open("mvoe (");
    assert_eq!(client.ask("formatting", json!({})), Value::Null);
}

#[test]
fn source_is_assembled_for_the_settings_given() {
    let text = ".assert WIDTH == 200\njmp ^(0)";
    assert_eq!(Client::initialized("lsp").open(text)[0]["code"], "failed-assertion");
    assert_eq!(Client::initialized("lsp --size 200x100").open(text), json!([]));
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_goes_on() {
    let mut client = Client::editing("a: jmp ^(a) ; 🙂");
    let still_answers = |client: &mut Client| assert!(client.ask("hover", at(client, "jmp")).is_object());
    for body in [&b"{\"jsonrpc\":"[..], b"[1]", b"", b"\xff\xfe", b"{\"id\":1,\"method\":7}"] {
        client.send(body);
        assert_eq!(client.receive()["error"]["code"], -32700);
        still_answers(&mut client);
    }
    for frame in
        ["Content-Length: x\r\n\r\n{}", "Content-Length: 99999999999999\r\n\r\n", "Content-Length: 2\r\n\r\n{\"a\":1}"]
    {
        client.send_bytes(frame.as_bytes());
        assert_eq!(client.receive()["error"]["code"], -32700);
        still_answers(&mut client);
    }
    let file = json!({ "uri": URI });
    let start = json!({ "line": 0, "character": 0 });
    for (method, params, code) in [
        ("no/such", json!({}), -32601),
        ("textDocument/hover", Value::Null, -32602),
        ("textDocument/hover", json!({ "textDocument": file, "position": { "line": -1 } }), -32602),
        ("textDocument/hover", json!({ "textDocument": { "uri": "file:///other.cl" }, "position": start }), -32602),
        ("textDocument/rename", json!({ "textDocument": file, "position": start, "newName": "1|" }), -32803),
    ] {
        assert_eq!(client.request(method, params)["error"]["code"], code, "{method}");
    }
    client.notify("$/cancelRequest", json!({ "id": 1 }));
    client.notify("textDocument/didChange", json!({ "textDocument": file, "contentChanges": 3 }));
    assert_eq!(client.receive()["method"], "window/logMessage");
    for (line, character) in [(0, 15), (0, 999), (999, 0)] {
        assert_eq!(client.ask("hover", json!({ "position": { "line": line, "character": character } })), Value::Null);
    }
    still_answers(&mut client);
}

#[test]
fn the_server_starts_and_stops_as_the_protocol_says() {
    let mut client = Client::start("lsp");
    assert_eq!(client.request("shutdown", Value::Null)["error"]["code"], -32002);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(1));

    let mut client = Client::initialized("lsp");
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(0));
}
