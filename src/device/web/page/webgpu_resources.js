// WebGPU's buffers, textures, samplers and groups, and writes to them.
/* global GPUBufferUsage, GPUTextureUsage */
import {COMPARISONS, FORMATS, Image, readLabel, roundUp} from './webgpu_state.js';

/**
 * @typedef {import('./memory.js').Memory} Memory
 * @typedef {import('./webgpu_state.js').State} State
 * @typedef {import('./webgpu_state.js').Functions} Functions
 */

const WORD = 4;
const MOST_ANISOTROPY = 16;
const TOP_LEVEL_LOD = 0.25; // above 0, so that minifying is still told from magnifying

// These lists are in the order of drift/gpu.h.
/** @type {GPUAddressMode[]} */
const ADDRESSES = ['clamp-to-edge', 'repeat', 'mirror-repeat'];
/** @type {Partial<GPUBindGroupLayoutEntry>[]} */
const BINDINGS = [
    {buffer: {}},
    {buffer: {hasDynamicOffset: true}},
    {buffer: {type: 'storage'}},
    {texture: {}},
    {texture: {viewDimension: '2d-array'}},
    {texture: {sampleType: 'unfilterable-float'}},
    {texture: {sampleType: 'uint'}},
    {texture: {sampleType: 'depth'}},
    {sampler: {}},
    {sampler: {type: 'comparison'}},
];

/**
 * @param {number} flags
 * @param {number[]} meanings Of each bit, from the lowest.
 */
function translateFlags(flags, meanings) {
    return meanings.reduce((sum, meaning, bit) => (flags >> bit & 1 ? sum | meaning : sum), 0);
}

/**
 * Buffers are written in whole words, but a copy from a texture of bytes may land anywhere.
 * @param {State} state
 * @param {GPUBuffer} buffer
 * @param {number} offset
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function writeOddBytes({device, queue}, buffer, offset, bytes) {
    const size = [bytes.length];
    const texture = device.createTexture({size, format: 'r8unorm', usage: GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST});
    const encoder = device.createCommandEncoder();
    queue.writeTexture({texture}, bytes, {}, size);
    encoder.copyTextureToBuffer({texture}, {buffer, offset}, size);
    queue.submit([encoder.finish()]);
    texture.destroy();
}

/**
 * @param {State} state
 * @param {Memory} memory
 * @returns {Functions}
 */
function writeFunctions(state, memory) {
    const {objects} = state;
    const origin = {x: 0, y: 0, z: 0};
    const destination = {texture: objects[0], mipLevel: 0, origin};
    const layout = {offset: 0, bytesPerRow: 0};
    const extent = {width: 0, height: 0};
    return {
        writeBuffer(number, offset, data, size) {
            const {bytes} = memory.now;
            const start = data >>> 0;
            const head = Math.min(-offset & WORD - 1, size);
            const tail = (size - head) % WORD;
            if (head > 0) {
                writeOddBytes(state, objects[number], offset, bytes.slice(start, start + head));
            }
            if (head + tail < size) {
                state.queue.writeBuffer(objects[number], offset + head, bytes, start + head, size - head - tail);
            }
            if (tail > 0) {
                writeOddBytes(state, objects[number], offset + size - tail, bytes.slice(start + size - tail, start + size));
            }
        },
        writeTexture(number, level, layer, x, y, width, height, texels, rowSize) {
            destination.texture = objects[number].texture;
            destination.mipLevel = level;
            origin.x = x;
            origin.y = y;
            origin.z = layer;
            layout.offset = texels >>> 0;
            layout.bytesPerRow = rowSize;
            extent.width = width;
            extent.height = height;
            state.queue.writeTexture(destination, memory.now.bytes, layout, extent);
        },
    };
}

/**
 * @param {State} state
 * @param {Memory} memory
 * @returns {Functions}
 */
function groupFunctions(state, memory) {
    const {objects} = state;
    /**
     * @param {number} address
     * @param {number} count
     * @param {number} size In words.
     */
    const readRecords = (address, count, size) =>
        Array.from({length: count}, (_, i) => new Uint32Array(memory.now.words.buffer, (address >>> 0) + i * size * WORD, size));
    return {
        // Drift's flags of stages are WebGPU's.
        createLayout: (bindings, count) => state.add(state.device.createBindGroupLayout({
            entries: readRecords(bindings, count, 2).map(([type, visibility], binding) => ({binding, visibility, ...BINDINGS[type]})),
        })),
        createGroup: (layout, resources, count) => state.add(state.device.createBindGroup({
            layout: objects[layout],
            entries: readRecords(resources, count, 4).map(([type, number, offset, size], binding) => {
                const {buffer, texture} = BINDINGS[type];
                const object = objects[number];
                const resource = buffer ? {buffer: object, offset, size: roundUp(size, WORD)} : texture ? object.whole() : object;
                return {binding, resource};
            }),
        })),
    };
}

/**
 * @param {State} state
 * @param {Memory} memory
 * @returns {Functions}
 */
export function resourceFunctions(state, memory) {
    return {
        createBuffer(label, size, usage) {
            const {VERTEX, INDEX, UNIFORM, STORAGE, COPY_SRC, COPY_DST} = GPUBufferUsage;
            return state.add(state.device.createBuffer({
                label: readLabel(memory, label),
                size: roundUp(size >>> 0, WORD),
                usage: translateFlags(usage, [VERTEX, INDEX, UNIFORM, STORAGE]) | COPY_SRC | COPY_DST,
            }));
        },
        createTexture(label, format, width, height, layers, mipLevelCount, sampleCount, usage) {
            const {TEXTURE_BINDING, RENDER_ATTACHMENT, COPY_SRC, COPY_DST} = GPUTextureUsage;
            const copied = sampleCount === 1 && !FORMATS[format].startsWith('depth');
            return state.add(new Image(state.device.createTexture({
                label: readLabel(memory, label),
                format: FORMATS[format],
                size: [width, height, layers || 1],
                mipLevelCount,
                sampleCount,
                usage: translateFlags(usage, [TEXTURE_BINDING, RENDER_ATTACHMENT]) | (copied ? COPY_SRC | COPY_DST : 0),
            }), layers > 0));
        },
        createSampler(nearestMagnify, nearestMinify, topLevelOnly, u, v, anisotropy, compare) {
            const allLinear = !(nearestMagnify || nearestMinify || topLevelOnly);
            return state.add(state.device.createSampler({
                magFilter: nearestMagnify ? 'nearest' : 'linear',
                minFilter: nearestMinify ? 'nearest' : 'linear',
                mipmapFilter: topLevelOnly ? 'nearest' : 'linear',
                lodMaxClamp: topLevelOnly ? TOP_LEVEL_LOD : undefined,
                addressModeU: ADDRESSES[u],
                addressModeV: ADDRESSES[v],
                maxAnisotropy: allLinear ? Math.min(anisotropy >>> 0 || 1, MOST_ANISOTROPY) : 1,
                compare: COMPARISONS[compare],
            }));
        },
        release: (_device, _kind, number) => state.release(number),
        ...groupFunctions(state, memory),
        ...writeFunctions(state, memory),
    };
}
