// Joins VS Code to `drift script lsp` and `drift script debug`.
const fs = require('node:fs');
const path = require('node:path');
const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

// With no launch.json: the open folder's game, or else the open script.
function completeLaunch(folder, launch) {
    const cwd = folder?.uri.fsPath;
    const isGame = cwd && fs.existsSync(path.join(cwd, 'drift.json'));
    return {type: 'drift', request: 'launch', name: 'Play', program: isGame ? cwd : '${file}', cwd, ...launch};
}

async function activate(context) {
    const command = vscode.workspace.getConfiguration('drift').get('command');
    const client = new LanguageClient('driftscript', 'DriftScript', {command, args: ['script', 'lsp']}, {
        documentSelector: ['file', 'untitled'].map(scheme => ({scheme, language: 'driftscript'})),
        synchronize: {fileEvents: vscode.workspace.createFileSystemWatcher('**/*.{drs,json}')},
    });
    context.subscriptions.push(
        client,
        vscode.debug.registerDebugConfigurationProvider('drift', {resolveDebugConfiguration: completeLaunch}),
        vscode.debug.registerDebugAdapterDescriptorFactory('drift', {
            createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(command, ['script', 'debug']),
        }));
    await client.start();
}

module.exports = {activate};
