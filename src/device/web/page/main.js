// The page of a game: it downloads the program and its files, opens the GPU, and runs its frames.
import {openBackend} from './backends.js';
import * as cover from './cover.js';
import {downloadAll, downloadManifest} from './download.js';
import {followEdits} from './edits.js';
import {Errands, serveErrands} from './errands.js';
import {DATA_FOLDER, Files, tidy} from './files.js';
import {Memory} from './memory.js';
import {instantiate} from './program.js';
import {Report} from './report.js';
import {Screen} from './screen.js';
import {Sound} from './sound.js';
import {serveSound} from './sound_program.js';
import {Exit, wasiImports} from './wasi.js';

const GAME_FOLDER = '/game';
const LINES_SHOWN = 6; // of the program's last words
const PATIENCE = 10000; // milliseconds without a GPU, before the player is asked to reload

/** Thrown to leave main() with its stack intact. */
class Running {}

class Player {
    constructor() {
        this.canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
        /** @type {string[]} */
        this.lastWords = [];
        /** @type {Report | null} */
        this.report = null;
        /** @type {Files | null} */
        this.files = null;
        this.memory = new Memory();
        /** @type {WebAssembly.Imports} */
        this.imports = {};
        /** @type {import('./backends.js').Backend | null} */
        this.backend = null;
        /** @type {Screen | null} */
        this.screen = null;
        /** @type {Sound | null} */
        this.sound = null;
        this.frame = () => {};
        this.script = /** @type {HTMLScriptElement} */ (document.currentScript).src;
        this.loaded = 1;
        this.started = false;
        this.lastDrawn = 0;
    }

    /**
     * @param {string} line
     * @param {boolean} isError
     */
    print(line, isError) {
        this.report?.[isError ? 'errors' : 'output'].push(line);
        if (isError) {
            this.lastWords = [...this.lastWords, line].slice(-LINES_SHOWN);
        }
        // Standard error also carries notes, so only the exit status says that something is wrong.
        console.log(line);
    }

    /** @param {unknown} cause What was thrown out of the program, or while it was being fetched. */
    end(cause) {
        const status = cause instanceof Exit ? cause.status : 1;
        if (!(cause instanceof Exit)) {
            this.print(cause instanceof Error ? cause.message : String(cause), true);
        }
        if (status === 0) {
            this.report?.photograph('picture', this.canvas);
            cover.show('Thanks for playing', '', 'Play again');
        } else {
            cover.show(this.started ? 'The game has stopped' : 'The game could not start', this.lastWords.join('\n'), 'Try again');
        }
        this.sound?.stop();
        document.exitPointerLock?.();
        this.report?.send(status, this.files);
    }

    /**
     * @param {import('./backends.js').Backend} backend
     * @param {HTMLCanvasElement} canvas
     */
    drawWith(backend, canvas) {
        this.backend = backend;
        this.canvas = canvas;
        this.imports[backend.module] = backend.imports(this.memory);
        this.screen?.adopt(canvas);
        if (this.report) {
            this.report.backend = backend.name;
        }
    }

    // The program still ticks while there is no GPU.
    loop() {
        try {
            this.screen?.fit();
            this.frame();
        } catch (cause) {
            this.end(cause);
            return;
        }
        if (!this.started && this.loaded === 1) {
            this.report?.photograph('first', this.canvas);
            this.started = true;
        }
        if (!this.started) {
            cover.showProgress(this.loaded);
        } else if (this.backend?.ready()) {
            this.lastDrawn = performance.now();
            cover.hide();
        } else {
            const waitedLong = performance.now() - this.lastDrawn > PATIENCE;
            cover.show('Waiting for the GPU', 'The browser has taken it away. The picture comes back when it does.', waitedLong ? 'Start again' : null);
        }
        requestAnimationFrame(() => this.loop());
    }

    /** @param {import('./download.js').Manifest} manifest */
    async download(manifest) {
        const [bytes, ...contents] = await downloadAll([manifest.program, ...manifest.files], cover.showProgress);
        const files = new Files();
        files.add(GAME_FOLDER, null);
        files.add('/out', null);
        manifest.files.forEach((file, i) => files.add(tidy(`${GAME_FOLDER}/${file.path}`), contents[i]));
        this.files = files;
        followEdits(manifest, (path, content) => files.add(tidy(`${GAME_FOLDER}/${path}`), content));
        const program = await WebAssembly.compile(bytes).catch(error => {
            throw new Error(`This browser cannot run the game, which needs WebAssembly with SIMD.\n${error.message}`);
        });
        return {program, files};
    }

    async start() {
        const manifest = await downloadManifest();
        document.title = manifest.title;
        cover.show(manifest.title, '', null);
        this.report = manifest.report ? new Report(manifest.report) : null;
        const address = new URLSearchParams(location.search);
        const wanted = manifest.backend ?? address.get('backend');
        this.screen = new Screen(this.canvas, manifest.size);
        const opening = openBackend(this.canvas, wanted, (backend, canvas) => this.drawWith(backend, canvas));
        const [{program, files}] = await Promise.all([this.download(manifest), opening.then(backend => this.drawWith(backend, this.canvas))]);
        const memory = this.memory;
        this.sound = new Sound(program, this.script);
        Object.assign(this.imports, {
            wasi_snapshot_preview1: wasiImports({
                memory, files, args: [manifest.program.path, ...manifest.args],
                environment: [`PWD=${GAME_FOLDER}`, `XDG_DATA_HOME=${DATA_FOLDER}`, `DRIFT_HIDE_BLOCKS=${address.get('hide_blocks') ?? ''}`],
                print: (line, isError) => this.print(line, isError),
            }),
            screen: this.screen.imports(memory),
            errands: new Errands(program, this.script).imports(memory),
            sound: this.sound.imports(memory),
            page: {
                backend: () => (this.backend?.ready() ? this.backend.number : 0),
                showProgress: (/** @type {number} */ share) => (this.loaded = share),
                run: (/** @type {number} */ callback, /** @type {number} */ user) => {
                    const frame = instance.functionAt(callback);
                    this.frame = () => frame(user);
                    throw new Running();
                },
            },
        });
        const instance = await instantiate(program, this.imports);
        memory.source = instance.memory;
        try {
            instance.start();
            throw new Exit(0);
        } catch (cause) {
            if (!(cause instanceof Running)) {
                throw cause;
            }
        }
        this.lastDrawn = performance.now();
        requestAnimationFrame(() => this.loop());
    }
}

if ('AudioWorkletGlobalScope' in globalThis) {
    serveSound();
} else if (typeof document === 'undefined') {
    serveErrands();
} else {
    // From here on failures are explained, so the page's own last resort stands down.
    window.onerror = null;
    const player = new Player();
    player.start().catch(cause => player.end(cause));
}
