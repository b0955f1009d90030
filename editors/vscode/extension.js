// Starts `bdd lsp` once a document is open. The manifest keeps VS Code from loading this in an untrusted workspace.

const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const { commands, languages, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// By name and not by language, since VS Code knows Gherkin and AsciiDoc only through other extensions.
const documentSelector = [{ scheme: "file", pattern: "**/*.{feature,md,adoc}" }];

/**
 * The one attempt to start, kept even if it failed, so that the user is told only once.
 * @type {Promise<LanguageClient | undefined> | undefined}
 */
let started;

/** @param {import("vscode").ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("bdd.path")) {
        await deactivate().finally(startIfNeeded);
      }
    }),
  );
  startIfNeeded();
}

async function deactivate() {
  const stopping = started;
  started = undefined;
  const client = await stopping;
  await client?.dispose();
}

function startIfNeeded() {
  if (!started && workspace.textDocuments.some((document) => languages.match(documentSelector, document))) {
    started = start();
  }
}

async function start() {
  const command = workspace.getConfiguration("bdd").get("path", "") || "bdd";
  try {
    // The client's own message for a missing program names no remedy.
    await promisify(execFile)(command, ["--version"]);
  } catch (error) {
    void explain(command, /** @type {NodeJS.ErrnoException} */ (error));
    return undefined;
  }
  const client = new LanguageClient("bdd", "bdd", { command, args: ["lsp"] }, { documentSelector });
  // The client shows its own failures.
  return client.start().then(
    () => client,
    () => undefined,
  );
}

/**
 * @param {string} command
 * @param {NodeJS.ErrnoException} error
 */
async function explain(command, error) {
  const problem = error.code === "ENOENT" ? "was not found" : `does not run (${error.message.trim()})`;
  const chosen = await window.showErrorMessage(
    `The command "${command}" ${problem}. Install it from a checkout with "cargo install --path bdd-cli" and ` +
      `reload the window, or give its full path in the setting "bdd.path".`,
    "Open the setting",
  );
  if (chosen) {
    await commands.executeCommand("workbench.action.openSettings", "bdd.path");
  }
}

module.exports = { activate, deactivate };
