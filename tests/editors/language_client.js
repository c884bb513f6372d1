// An editor, made of the protocol's own library.
const assert = require('node:assert/strict');
const {spawn} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {fileURLToPath, pathToFileURL} = require('node:url');
const protocol = require('vscode-languageserver-protocol/node');
const {drift, makeFolder} = require('./harness');

// JavaScript's strings are UTF-16, as the protocol's columns are.
function positionAt(text, index) {
    const lines = text.slice(0, index).split(/\r\n|\n/);
    return {line: lines.length - 1, character: lines.at(-1).length};
}

function indexAt(text, {line, character}) {
    return text.split('\n').slice(0, line).reduce((sum, each) => sum + each.length + 1, character);
}

function textIn(text, range) {
    return text.slice(indexAt(text, range.start), indexAt(text, range.end));
}

function applyEdits(text, edits) {
    return [...edits].sort((a, b) => indexAt(text, b.range.start) - indexAt(text, a.range.start))
        .reduce((changed, {range, newText}) =>
            changed.slice(0, indexAt(text, range.start)) + newText + changed.slice(indexAt(text, range.end)), text);
}

class Editor {
    static async start(atEnd, files) {
        const editor = new Editor(makeFolder(files));
        atEnd(() => editor.server.kill());
        editor.capabilities = (await editor.connection.sendRequest(protocol.InitializeRequest.type, {
            processId: process.pid,
            rootUri: null,
            capabilities: {textDocument: {rename: {prepareSupport: true}}},
        })).capabilities;
        await editor.connection.sendNotification(protocol.InitializedNotification.type, {});
        return editor;
    }

    constructor(folder) {
        Object.assign(this, {folder, buffers: {}, diagnostics: {}, messages: [], version: 0});
        this.server = spawn(drift, ['script', 'lsp', '--stdio'], {stdio: ['pipe', 'pipe', 'inherit']});
        this.connection = protocol.createProtocolConnection(this.server.stdout, this.server.stdin);
        this.server.on('exit', () => this.connection.dispose());
        this.connection.onNotification(protocol.PublishDiagnosticsNotification.type, ({uri, diagnostics}) => {
            this.diagnostics[this.nameOf(uri)] = diagnostics;
            this.published?.(uri);
        });
        this.connection.onNotification(protocol.ShowMessageNotification.type, said => this.messages.push(said.message));
        this.connection.listen();
    }

    uriOf(name) {
        return name.includes(':') ? name : pathToFileURL(path.join(this.folder, name)).href;
    }

    nameOf(uri) {
        return uri.startsWith('file:') ? path.relative(this.folder, fileURLToPath(uri)) : uri;
    }

    textOf(name) {
        return this.buffers[name] ?? fs.readFileSync(path.join(this.folder, name), 'utf8');
    }

    // Waits for the diagnostics that follow. The server sends them all before it answers again.
    async notify(type, parameters) {
        const published = new Promise(resolve => this.published = resolve);
        await this.connection.sendNotification(type, parameters);
        await published;
        await assert.rejects(this.connection.sendRequest('nothing'));
    }

    // Puts text in a file's buffer, and not on the disk.
    async type(name, text = this.textOf(name)) {
        const textDocument = {uri: this.uriOf(name), version: ++this.version};
        const open = name in this.buffers;
        this.buffers[name] = text;
        await (open
            ? this.notify(protocol.DidChangeTextDocumentNotification.type, {textDocument, contentChanges: [{text}]})
            : this.notify(protocol.DidOpenTextDocumentNotification.type,
                {textDocument: {...textDocument, languageId: 'driftscript', text}}));
        return this.diagnostics[name];
    }

    async close(name) {
        delete this.buffers[name];
        await this.notify(protocol.DidCloseTextDocumentNotification.type, {textDocument: {uri: this.uriOf(name)}});
    }

    // `place` is some of the file's text, with ‸ at the cursor.
    ask(type, name, place, more = {}) {
        const found = this.textOf(name).indexOf(place.replace('‸', ''));
        assert.ok(found >= 0, `${name} has no ${place}`);
        const position = positionAt(this.textOf(name), found + place.indexOf('‸'));
        return this.connection.sendRequest(type, {textDocument: {uri: this.uriOf(name)}, position, ...more});
    }

    async complete(name, marked) {
        await this.type(name, marked.replace('‸', ''));
        return this.ask(protocol.CompletionRequest.type, name, marked);
    }

    async hover(name, place) {
        return (await this.ask(protocol.HoverRequest.type, name, place))?.contents.value;
    }

    // As "FILE:LINE:NAME".
    async define(name, place) {
        const found = await this.ask(protocol.DefinitionRequest.type, name, place);
        const file = found && this.nameOf(found.uri);
        return found && `${file}:${found.range.start.line + 1}:${textIn(this.textOf(file), found.range)}`;
    }

    // Gives the new text of each file that would change.
    async rename(name, place, newName) {
        const {changes} = await this.ask(protocol.RenameRequest.type, name, place, {newName});
        return Object.fromEntries(Object.entries(changes).map(([uri, edits]) =>
            [this.nameOf(uri), applyEdits(this.textOf(this.nameOf(uri)), edits)]));
    }
}

module.exports = {Editor, applyEdits, textIn};
