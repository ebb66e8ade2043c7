// Starts `corelife lsp`, and runs `corelife arena` and `corelife score` on a warrior.

import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @type {LanguageClient | undefined} */
let client;
/** Starts and stops wait their turn, so that two quick changes of a setting leave one server. */
let turn = Promise.resolve();

/**
 * The program, and the arguments for one of its commands.
 * @param {string} name
 * @returns {{ command: string, args: string[] }}
 */
function commandLine(name) {
  const settings = vscode.workspace.getConfiguration("corelife");
  return { command: settings.get("path", "") || "corelife", args: [name, ...settings.get("battleSettings", [])] };
}

/** @returns {Promise<void>} */
async function stop() {
  const old = client;
  client = undefined;
  // A server that has already ended cannot be stopped, and need not be.
  await old?.dispose().catch(() => {});
}

/** @returns {Promise<void>} */
async function start() {
  const server = commandLine("lsp");
  client = new LanguageClient("corelife", "CoreLife", server, { documentSelector: [{ language: "corelife" }] });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `Cannot start "${[server.command, ...server.args].join(" ")}". ` +
        "Install CoreLife, or check the settings corelife.path and corelife.battleSettings.",
    );
  }
}

/** @returns {Promise<void>} */
function restart() {
  turn = turn.then(stop).then(start);
  return turn;
}

/**
 * Saves the warrior and runs a command on it, in a terminal. No shell is involved, so any file name is safe.
 * @param {string} name
 * @param {vscode.Uri} [uri] the file whose button was pressed; without it, the active one
 * @returns {Promise<void>}
 */
async function runOnWarrior(name, uri = vscode.window.activeTextEditor?.document.uri) {
  const saved = uri && (await vscode.workspace.save(uri));
  if (saved?.scheme !== "file") {
    void vscode.window.showErrorMessage("Open a warrior and save it as a file first.");
    return;
  }
  const { command, args } = commandLine(name);
  const process = new vscode.ProcessExecution(command, [...args, saved.fsPath], { cwd: path.dirname(saved.fsPath) });
  const title = `${name} ${path.basename(saved.fsPath)}`;
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, title, "corelife", process);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
export function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("corelife.watch", (uri) => runOnWarrior("arena", uri)),
    vscode.commands.registerCommand("corelife.score", (uri) => runOnWarrior("score", uri)),
    vscode.commands.registerCommand("corelife.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("corelife")) void restart();
    }),
  );
  return restart();
}

/** @returns {Promise<void>} */
export function deactivate() {
  return turn.then(stop);
}
