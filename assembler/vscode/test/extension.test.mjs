// Runs the extension's source against stand-ins for VS Code and its language client.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { compileFunction } from "node:vm";
import { transformSync } from "esbuild";

const read = (path) => readFileSync(path, "utf8");
const { code } = transformSync(read("src/extension.js"), { format: "cjs" });

async function activated(settings, file) {
  const seen = { commands: {}, servers: [], tasks: [], errors: [], saved: [] };
  const vscode = {
    commands: { registerCommand: (name, run) => (seen.commands[name] = run) },
    window: { activeTextEditor: { document: { uri: file } }, showErrorMessage: (text) => seen.errors.push(text) },
    workspace: {
      getConfiguration: () => ({ get: (name, fallback) => settings[name] ?? fallback }),
      onDidChangeConfiguration() {},
      save: async (uri) => seen.saved.push(uri) && uri,
    },
    tasks: { executeTask: (task) => seen.tasks.push(task.line) },
    TaskScope: {},
    ProcessExecution: function (command, args) {
      this.line = [command, ...args];
    },
    Task: function (...parts) {
      this.line = parts[4].line;
    },
  };
  function LanguageClient(id, name, { command, args }) {
    const server = { line: [command, ...args], running: false };
    this.dispose = async () => (server.running = false);
    this.start = async () => {
      assert.notEqual(command, "missing");
      seen.servers.push(Object.assign(server, { running: true }));
    };
  }
  const standIns = { vscode, "vscode-languageclient/node": { LanguageClient } };
  const module = {};
  compileFunction(code, ["module", "require"])(module, (name) => standIns[name] ?? createRequire(import.meta.url)(name));
  await module.exports.activate({ subscriptions: [] });
  return seen;
}

test("watching and scoring save the file and pass its name whole", async () => {
  const file = { scheme: "file", fsPath: "/my warriors/$(a).cl" };
  const seen = await activated({ battleSettings: ["--size=64x64"] }, file);
  await seen.commands["corelife.watch"]();
  await seen.commands["corelife.score"](file);
  assert.deepEqual(seen.saved, [file, file]);
  assert.deepEqual(seen.tasks, ["arena", "score"].map((name) => ["corelife", name, "--size=64x64", file.fsPath]));
  const declared = JSON.parse(read("package.json")).contributes.commands.map(({ command }) => command);
  assert.deepEqual(Object.keys(seen.commands), declared);
});

test("two restarts at once leave one server", async () => {
  const { commands, servers } = await activated({ path: "/opt/corelife" });
  await Promise.all([commands["corelife.restart"](), commands["corelife.restart"]()]);
  assert.deepEqual(servers, [false, false, true].map((running) => ({ line: ["/opt/corelife", "lsp"], running })));
});

test("a missing program and a missing file are explained", async () => {
  const seen = await activated({ path: "missing" });
  await seen.commands["corelife.score"]();
  assert.match(seen.errors[0], /Cannot start "missing lsp".*corelife\.path/);
  assert.match(seen.errors[1], /save it/);
  assert.deepEqual(seen.tasks, []);
});

test("the grammar has the machine's mnemonics", () => {
  const table = [...read("../../vm/src/mnemonic.rs").matchAll(/^ +\w+ "(\w+)" \[/gm)].map((row) => row[1]);
  const rules = JSON.parse(read("syntaxes/corelife.tmLanguage.json")).repository.cell.patterns;
  assert.equal(rules.find(({ name }) => name?.includes("mnemonic")).match, `(?i)\\b(?:${table.join("|")})\\b`);
});
