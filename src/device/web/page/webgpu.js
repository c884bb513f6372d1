// Opens WebGPU, and opens it again after a loss. src/device/gpu/webgpu/imports.h lists what it gives.
/* global GPUBufferUsage, GPUMapMode, GPUTextureUsage */
import {frameFunctions} from './webgpu_frames.js';
import {pipelineFunctions} from './webgpu_pipelines.js';
import {resourceFunctions} from './webgpu_resources.js';
import {FORMATS, State} from './webgpu_state.js';

const BACKEND_NUMBER = 3; // DRIFT_GPU_WEBGPU
const NAME_SIZE = 128; // DRIFT_WEBGPU_NAME_SIZE
const PATIENCE = 10; // seconds, for a device to open and draw its pixel
const FIRST_RETRY = 250; // milliseconds, doubling
const LONGEST_RETRY = 8000;
const LARGEST_SIZE = 2 ** 31; // that the program could address
const FULL = 255;

// A device has only the least that the specification allows, unless it asks.
const LIMITS = /** @type {const} */ ([
    'maxTextureDimension2D', 'maxTextureArrayLayers', 'maxComputeWorkgroupsPerDimension', 'maxBufferSize',
    'maxStorageBufferBindingSize',
]);
// In the order of drift_webgpu_facts.
const FEATURES = /** @type {const} */ ([
    'timestamp-query', 'texture-compression-bc', 'texture-compression-etc2', 'texture-compression-astc',
]);
const PROOF = `@vertex fn v()->@builtin(position) vec4f{return vec4f(0,0,0,1);}
@fragment fn f()->@location(0) vec4f{return vec4f(0,1,0,1);}`;

/** @param {number} milliseconds */
function sleep(milliseconds) {
    return new Promise(resolve => setTimeout(resolve, milliseconds));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {GPUDevice} device
 * @param {Partial<GPUCanvasConfiguration>} [range]
 */
function configure(canvas, device, range) {
    const context = canvas.getContext('webgpu');
    if (!context) {
        throw new Error('a canvas gives no WebGPU context');
    }
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    context.configure({device, usage, format: navigator.gpu.getPreferredCanvasFormat(), ...range});
    return context;
}

/**
 * Gives the canvas the extended range, or returns why it cannot have it.
 * @param {HTMLCanvasElement} canvas
 * @param {GPUDevice} device
 */
function extendRange(canvas, device) {
    if (!matchMedia('(dynamic-range: high)').matches) {
        return 'the browser reports no HDR display';
    }
    try {
        // A browser may pass over a mode that it does not know, and would then clip at white.
        const context = configure(canvas, device, {format: 'rgba16float', toneMapping: {mode: 'extended'}});
        if (context.getConfiguration()?.toneMapping?.mode === 'extended') {
            return '';
        }
    } catch {
        // It lacks the format, or getConfiguration.
    }
    return "the browser's WebGPU has no extended tone mapping";
}

/**
 * Draws a green point, hands the picture to the browser, and reads it back. Some devices do all but
 * the second. It uses a scratch canvas, since a canvas keeps the first kind of context it is given.
 * @param {GPUDevice} device
 */
async function drawsAPixel(device) {
    const canvas = Object.assign(document.createElement('canvas'), {width: 1, height: 1});
    const texture = configure(canvas, device).getCurrentTexture();
    const buffer = device.createBuffer({size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
    const module = device.createShaderModule({code: PROOF});
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({colorAttachments: [{view: texture.createView(), loadOp: 'clear', storeOp: 'store'}]});
    pass.setPipeline(device.createRenderPipeline({
        layout: 'auto', vertex: {module}, fragment: {module, targets: [{format: texture.format}]},
        primitive: {topology: 'point-list'},
    }));
    pass.draw(1);
    pass.end();
    encoder.copyTextureToBuffer({texture}, {buffer}, [1]);
    device.queue.submit([encoder.finish()]);
    (await createImageBitmap(canvas)).close();
    await buffer.mapAsync(GPUMapMode.READ);
    const [other, green] = new Uint8Array(buffer.getMappedRange());
    buffer.destroy();
    return green - other > FULL / 2;
}

async function findDevice() {
    if (!navigator.gpu) {
        throw new Error(isSecureContext ? 'the browser lacks it' : 'it needs a page served by https, or from this machine');
    }
    const adapter = await navigator.gpu.requestAdapter({powerPreference: 'high-performance'});
    if (!adapter) {
        throw new Error('the browser offers no adapter');
    }
    const {vendor, architecture, description, isFallbackAdapter} = adapter.info;
    const name = description || `${vendor} ${architecture}`.trim() || 'an unnamed GPU';
    const limits = /** @type {const} */ ([...LIMITS, 'maxColorAttachmentBytesPerSample']);
    const device = await adapter.requestDevice({
        requiredFeatures: FEATURES.filter(feature => adapter.features.has(feature)),
        requiredLimits: Object.fromEntries(limits.map(limit => [limit, adapter.limits[limit]])),
    });
    if (!await drawsAPixel(device).catch(() => false)) {
        device.destroy();
        throw new Error(`a test pixel did not come back from ${name}`);
    }
    return {device, name, software: isFallbackAdapter || /swiftshader|llvmpipe|warp|basic render/i.test(name)};
}

async function findDeviceInTime() {
    const search = findDevice();
    const found = await Promise.race([search, sleep(PATIENCE * 1000).then(() => null)]);
    if (!found) {
        search.then(late => late.device.destroy(), () => {});
        throw new Error(`it drew nothing in ${PATIENCE} seconds`);
    }
    return found;
}

/** @typedef {Awaited<ReturnType<typeof findDevice>>} Found */

class Connection {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Found} found
     * @param {import('./backends.js').Opening['replace']} replace
     */
    constructor(canvas, found, replace) {
        this.replace = replace;
        this.canvas = canvas;
        this.found = found;
        this.state = new State(found.device, configure(canvas, found.device));
        this.life = 1;
        this.ready = true;
        this.loss = '';
        /** @type {string[]} */
        this.faults = [];
        this.seen = new Set();
        this.watch();
    }

    /** @param {string} message */
    noteFault(message) {
        this.faults.push(this.seen.has(message) ? '' : message);
        this.seen.add(message);
    }

    watch() {
        const {device} = this.found;
        device.addEventListener('uncapturederror', event => this.noteFault(/** @type {GPUUncapturedErrorEvent} */ (event).error.message));
        device.lost.then(({message}) => this.recover(message));
    }

    /** @param {string} reason */
    async recover(reason) {
        this.ready = false;
        this.loss = reason || 'the browser took it away';
        for (let delay = FIRST_RETRY; !this.ready; delay = Math.min(2 * delay, LONGEST_RETRY)) {
            await sleep(delay);
            try {
                this.found = await findDeviceInTime();
                this.state.adopt(this.found.device, configure(this.canvas, this.found.device));
                this.ready = true;
            } catch (error) {
                const why = error instanceof Error ? error.message : String(error);
                console.info(`Drift is still waiting for WebGPU: ${why}.`);
                if (delay > FIRST_RETRY && await this.replace?.(`it was lost, and now ${why}`)) {
                    return;
                }
            }
        }
        this.life++;
        this.seen.clear();
        this.faults = [];
        this.watch();
    }

    /**
     * @param {import('./memory.js').Memory} memory
     * @returns {import('./webgpu_state.js').Functions}
     */
    functions(memory) {
        return {
            life: () => (this.ready ? this.life : 0),
            explainLoss: (text, room) => memory.writeText(text, room, this.loss),
            describe: address => {
                const {device, name, software} = this.found;
                const words = [
                    Number(software), ...FEATURES.map(feature => Number(device.features.has(feature))),
                    FORMATS.indexOf(navigator.gpu.getPreferredCanvasFormat()),
                    ...LIMITS.map(limit => Math.min(device.limits[limit], LARGEST_SIZE)),
                ];
                memory.now.words.set(words, address >>> 2);
                memory.writeText(address + 4 * words.length, NAME_SIZE, name);
            },
            setRange: (high, text, room) => {
                const refusal = high ? extendRange(this.canvas, this.found.device) : '';
                const extended = Boolean(high) && !refusal;
                if (!extended) {
                    configure(this.canvas, this.found.device);
                }
                memory.writeText(text, room, refusal);
                return extended;
            },
            nextFault: (text, room) => {
                const message = this.faults.shift();
                if (message !== undefined) {
                    memory.writeText(text, room, message);
                }
                return message !== undefined;
            },
            ...resourceFunctions(this.state, memory),
            ...pipelineFunctions(this.state, memory, message => this.noteFault(message)),
            ...frameFunctions(this.state, memory),
        };
    }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./backends.js').Opening} opening
 * @returns {Promise<import('./backends.js').Backend>}
 */
export async function openWebgpu(canvas, {replace}) {
    const connection = new Connection(canvas, await findDeviceInTime(), replace);
    return {
        name: 'webgpu',
        number: BACKEND_NUMBER,
        module: 'webgpu',
        imports: memory => connection.functions(memory),
        ready: () => connection.ready,
    };
}
