// An editor's debugger, made of the protocol's own test client.
const fs = require('node:fs');
const path = require('node:path');
const {DebugClient} = require('@vscode/debugadapter-testsupport');
const {drift, makeFolder} = require('./harness');

const GAME = 1;

class Debugger extends DebugClient {
    // A breakpoint is named by a comment on its line: "here" is the line that ends in "// here".
    static async launch(atEnd, files, launch, breakpoints = []) {
        const client = new Debugger(typeof files === 'string' ? files : makeFolder(files));
        await client.start();
        atEnd(() => client._adapterProcess?.kill());
        await Promise.all([client.next('initialized'), client.initializeRequest()]);
        await client.launchRequest({program: '.', cwd: client.folder, ...launch});
        await client.breakAt(breakpoints);
        return client;
    }

    constructor(folder) {
        // The client runs `RUNTIME PROGRAM`, and has no way to add arguments.
        const starter = path.join(makeFolder({'start.sh': 'exec "$DRIFT" script debug'}), 'start.sh');
        super('sh', starter, 'drift', {env: {...process.env, DRIFT: drift}});
        Object.assign(this, {folder, file: path.join(folder, 'rules.drs'), output: {stdout: '', stderr: ''}, moved: []});
        this.on('output', ({body}) => this.output[body.category] += body.output);
        this.on('breakpoint', ({body}) => this.moved.push(body.breakpoint));
    }

    async next(event) {
        return (await new Promise(resolve => this.once(event, resolve))).body;
    }

    lines() {
        return fs.readFileSync(this.file, 'utf8').split('\n');
    }

    async breakAt(marks) {
        const breakpoints = marks.map(mark => ({line: 1 + this.lines().findIndex(line => line.endsWith(`// ${mark}`))}));
        return (await this.setBreakpointsRequest({source: {path: this.file}, breakpoints})).body.breakpoints;
    }

    // Sends a request that lets the game go on. Gives why and where it stops, or its exit status.
    async go(request = 'continue', threadId = GAME) {
        const ended = Promise.race([this.next('stopped'), this.next('exited')]);
        await this.customRequest(request, {threadId});
        this.stop = await ended;
        this.removeAllListeners('stopped').removeAllListeners('exited');
        return this.stop.reason ? `${this.stop.reason} ${(await this.stack())[0] ?? 'between ticks'}` : this.stop.exitCode;
    }

    begin() {
        return this.go('configurationDone');
    }

    // Each frame as "NAME: MARK".
    async stack(threadId = GAME) {
        this.frames = (await this.stackTraceRequest({threadId})).body.stackFrames;
        return this.frames.map(frame => `${frame.name}: ${this.lines()[frame.line - 1]?.split('// ')[1] ?? frame.line}`);
    }

    async parts(variablesReference, more = {}) {
        const {variables} = (await this.variablesRequest({variablesReference, ...more})).body;
        return Object.fromEntries(variables.map(each => [each.name, each.value]));
    }

    async locals(frame = 0) {
        return this.parts((await this.scopesRequest({frameId: this.frames[frame].id})).body.scopes[0].variablesReference);
    }

    async evaluate(expression, frame = 0) {
        return (await this.evaluateRequest({expression, frameId: this.frames[frame].id})).body;
    }

    async value(expression, frame = 0) {
        return (await this.evaluate(expression, frame)).result;
    }

    async open(expression, more) {
        return this.parts((await this.evaluate(expression)).variablesReference, more);
    }
}

module.exports = {Debugger};
