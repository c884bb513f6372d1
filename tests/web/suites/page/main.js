// Runs a suite on the host's own back ends. Chromium can suspend WebAssembly, so a suite can wait.
import {openBackend} from '../../../../src/device/web/page/backends.js';
import {Files} from '../../../../src/device/web/page/files.js';
import {Memory} from '../../../../src/device/web/page/memory.js';
import {Screen} from '../../../../src/device/web/page/screen.js';
import {Exit, wasiImports} from '../../../../src/device/web/page/wasi.js';

const CANVAS_SIZE = [48, 32];
const FAILED = 1;
const NO_WORKER = -2;

/** Thrown to leave a test. */
class Leaving {
    constructor(outcome) {
        this.outcome = outcome;
    }
}

async function until(holds) {
    do {
        await new Promise(resolve => setTimeout(resolve));
    } while (!holds());
}

// Each reaches the device through the canvas, so that the host needs nothing for tests.
const DEVICES = {
    webgpu(canvas) {
        const device = () => canvas.getContext('webgpu').getConfiguration().device;
        return {
            async finish() {
                await device().queue.onSubmittedWorkDone();
                await until(() => true);
            },
            lose: () => device().destroy(),
            restore() {},
        };
    },
    webgl2(canvas) {
        const gl = canvas.getContext('webgl2');
        const losing = gl.getExtension('WEBGL_lose_context');
        return {
            async finish() {
                const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
                gl.flush();
                await until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
                gl.deleteSync(fence);
            },
            lose: () => losing.loseContext(),
            restore: () => losing.restoreContext(),
        };
    },
};

function filterImports(memory) {
    const filters = [];
    return {
        filter(address, wanted) {
            const pattern = memory.readText(address).replaceAll('*', '.*').replaceAll('?', '.');
            filters.push(name => new RegExp(`^(${pattern})$`).test(name) === Boolean(wanted));
        },
        chooses: name => filters.every(passes => passes(memory.readText(name))),
    };
}

function displayImports() {
    const prototype = globalThis.GPUCanvasContext.prototype;
    const {configure} = prototype;
    return {
        pretend(highRange, toneMapping) {
            globalThis.matchMedia = query => ({matches: Boolean(highRange) && query === '(dynamic-range: high)'});
            prototype.configure = function (wanted) {
                configure.call(this, toneMapping ? wanted : {...wanted, toneMapping: undefined});
            };
        },
    };
}

function testImports(backend, device, findFunction) {
    return {
        attempt: new WebAssembly.Suspending((step, user) => WebAssembly.promising(findFunction(step))(user).catch(cause => {
            if (cause instanceof Leaving) {
                return cause.outcome;
            }
            console.log(cause.stack ?? cause);
            return FAILED;
        })),
        leave(outcome) {
            throw new Leaving(outcome);
        },
        finish: new WebAssembly.Suspending(device.finish),
        loseDevice: new WebAssembly.Suspending(() => {
            device.lose();
            return until(() => !backend.ready());
        }),
        awaitDevice: new WebAssembly.Suspending(() => {
            device.restore();
            return until(backend.ready);
        }),
    };
}

/** Returns the suite's exit status. */
export async function runSuite(name, args) {
    const canvas = document.querySelector('canvas');
    const [program, backend] = await Promise.all([WebAssembly.compileStreaming(fetch('/suite.wasm')), openBackend(canvas, name)]);
    const memory = new Memory();
    const imports = {
        wasi_snapshot_preview1: wasiImports({
            memory, files: new Files(), args: ['suite', ...args], environment: [], print: line => console.log(line),
        }),
        screen: new Screen(canvas, CANVAS_SIZE).imports(memory),
        page: {backend: () => (backend.ready() ? backend.number : 0)},
        // With no worker to be had, each is done at its first poll.
        errands: {start() {}, poll: () => NO_WORKER, finish() {}},
        tests: {
            ...filterImports(memory),
            ...displayImports(),
            ...testImports(backend, DEVICES[name](canvas), index => exports.__indirect_function_table.get(index)),
        },
        [backend.module]: backend.imports(memory),
    };
    for (const wanted of WebAssembly.Module.imports(program)) {
        const absent = () => {
            throw new Error(`the page has no ${wanted.module}.${wanted.name}`);
        };
        imports[wanted.module] = {[wanted.name]: absent, ...imports[wanted.module]};
    }
    const {exports} = await WebAssembly.instantiate(program, imports);
    memory.source = exports.memory;
    try {
        await WebAssembly.promising(exports._start)();
        return 0;
    } catch (cause) {
        if (cause instanceof Exit) {
            return cause.status;
        }
        throw cause;
    }
}
