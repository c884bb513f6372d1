// WebGPU's pipelines, from a drift_webgpu_pipeline.
import {COMPARISONS, FORMATS, readLabel} from './webgpu_state.js';

/**
 * @typedef {import('./memory.js').Memory} Memory
 * @typedef {import('./webgpu_state.js').State} State
 */

const MOST = {constants: 8, groups: 4, streams: 4, attributes: 16, colors: 4};
/** @type {GPUErrorFilter[]} */
const SCOPES = ['validation', 'internal'];
const NO_FRAGMENT = '@fragment fn main(){}';

// These lists are in the order of drift/gpu.h.
const VERTEX_FORMATS = /** @type {GPUVertexFormat[]} */ ([
    '', 'float32', 'float32x2', 'float32x3', 'float32x4', 'uint32', 'unorm8x4', 'unorm16x4', 'snorm16x4',
]);
/** @type {GPUPrimitiveTopology[]} */
const TOPOLOGIES = ['triangle-list', 'line-list', 'point-list'];
/** @type {GPUCullMode[]} */
const CULLS = ['none', 'back', 'front'];
/** @type {GPUBlendComponent} */
const OVER = {operation: 'add', srcFactor: 'one', dstFactor: 'one-minus-src-alpha'};
/** @type {GPUBlendComponent} */
const TIMES = {srcFactor: 'zero', dstFactor: 'src'};
const BLENDS = [undefined, {color: OVER, alpha: OVER}, {color: TIMES, alpha: TIMES}];

/**
 * @param {Memory} memory
 * @param {number} address
 */
function readDescription(memory, address) {
    let at = address >>> 2;
    const take = (/** @type {number} */ count) => Array.from({length: count}, () => memory.now.words[at++]);
    const [label, vertex, fragment, compute] = take(4).map(text => readLabel(memory, text));
    const constants = Uint32Array.from(take(MOST.constants));
    const layouts = take(MOST.groups).filter(Boolean);
    const streams = Array.from({length: MOST.streams}, () => take(2));
    const attributes = Array.from({length: MOST.attributes}, () => take(3));
    const colors = take(MOST.colors).filter(Boolean);
    const [primitive, cull, blend, depth, depthCompare, depthWrite, samples, alphaToCoverage] = take(8);
    return {
        label, vertex, fragment, compute, constants, layouts, streams, attributes, colors,
        primitive, cull, blend, depth, depthCompare, depthWrite, samples, alphaToCoverage,
    };
}

/** @typedef {ReturnType<typeof readDescription>} Description */

/**
 * A stage may be given only the constants that it declares, each as a number of its own type.
 * @param {State} state
 * @param {string} code
 * @param {Uint32Array} bits
 */
function describeStage({device, modules}, code, bits) {
    const module = modules.get(code) ?? device.createShaderModule({code});
    modules.set(code, module);
    /** @type {Record<string, number>} */
    const constants = {};
    for (const [, id, type] of code.matchAll(/@id\(([0-7])\)\s*override \w+\s*:\s*(\w)/g)) {
        const values = type === 'f' ? new Float32Array(bits.buffer) : type === 'i' ? new Int32Array(bits.buffer) : bits;
        constants[id] = values[Number(id)];
    }
    return {module, constants};
}

/**
 * @param {Description} description
 * @returns {(GPUVertexBufferLayout | null)[]}
 */
function describeStreams({streams, attributes}) {
    return streams.map(([arrayStride, perInstance], index) => {
        const own = attributes.flatMap(([format, stream, offset], shaderLocation) =>
            (format && stream === index ? {format: VERTEX_FORMATS[format], offset, shaderLocation} : []));
        return own.length > 0 ? {arrayStride, stepMode: perInstance ? 'instance' : 'vertex', attributes: own} : null;
    });
}

/**
 * @param {State} state
 * @param {Description} description
 */
function createPipeline(state, description) {
    const {label, vertex, fragment, compute, constants, colors, depth} = description;
    const {device, objects} = state;
    const layout = device.createPipelineLayout({bindGroupLayouts: description.layouts.map(number => objects[number])});
    if (compute) {
        return device.createComputePipeline({label, layout, compute: describeStage(state, compute, constants)});
    }
    // Only a fragment stage can name the pass's colours, even if it writes none.
    const targets = colors.map(format => ({format: FORMATS[format], blend: BLENDS[description.blend], writeMask: fragment ? undefined : 0}));
    return device.createRenderPipeline({
        label,
        layout,
        vertex: {...describeStage(state, vertex, constants), buffers: describeStreams(description)},
        fragment: fragment || colors.length > 0 ? {...describeStage(state, fragment || NO_FRAGMENT, constants), targets} : undefined,
        primitive: {topology: TOPOLOGIES[description.primitive], cullMode: CULLS[description.cull]},
        depthStencil: depth ? {
            format: FORMATS[depth],
            depthCompare: COMPARISONS[description.depthCompare] ?? 'always',
            depthWriteEnabled: description.depthWrite !== 0,
        } : undefined,
        multisample: {count: description.samples, alphaToCoverageEnabled: description.alphaToCoverage !== 0},
    });
}

/**
 * A scope closes once the browser has done what was asked within it.
 * @param {State} state
 * @param {Description} description
 * @param {(message: string) => void} onFault
 */
function compile(state, description, onFault) {
    const {device} = state;
    SCOPES.forEach(scope => device.pushErrorScope(scope));
    const pipeline = createPipeline(state, description);
    state.compiling++;
    Promise.all(SCOPES.map(() => device.popErrorScope().catch(() => null))).then(errors => {
        const error = errors.find(Boolean);
        if (state.device !== device) {
            return;
        }
        state.compiling--;
        if (error) {
            const message = `pipeline "${description.label}" did not compile: ${error.message}`;
            state.compileFault = state.compileFault || message;
            onFault(message);
        }
    });
    return pipeline;
}

/**
 * @param {State} state
 * @param {Memory} memory
 * @param {(message: string) => void} onFault
 * @returns {import('./webgpu_state.js').Functions}
 */
export function pipelineFunctions(state, memory, onFault) {
    return {
        createPipeline: address => state.add(compile(state, readDescription(memory, address), onFault)),
        pollPipelines: (text, room) => {
            memory.writeText(text, room, state.compileFault);
            return state.compiling;
        },
    };
}
