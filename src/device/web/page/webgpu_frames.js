// WebGPU's frames, passes, draws and readbacks. Descriptors are made once and filled again, so a
// steady frame makes only the objects that WebGPU itself hands out.
/* global GPUBufferUsage, GPUMapMode */
import {Image, roundUp} from './webgpu_state.js';

/**
 * @typedef {import('./memory.js').Memory} Memory
 * @typedef {import('./webgpu_state.js').State} State
 * @typedef {import('./webgpu_state.js').Functions} Functions
 */

const MOST_COLORS = 4;
const ROW_ALIGNMENT = 256; // of a texture that is copied to a buffer

class Readback {
    /**
     * @param {State} state
     * @param {GPUBuffer | Image} source
     */
    constructor({device, encoder}, source) {
        const isImage = source instanceof Image;
        this.rows = isImage ? source.texture.height : 1;
        this.stride = isImage ? roundUp(source.texture.width * source.texelSize, ROW_ALIGNMENT) : source.size;
        const buffer = device.createBuffer({size: this.rows * this.stride, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
        if (isImage) {
            encoder?.copyTextureToBuffer(source, {buffer, bytesPerRow: this.stride}, [source.texture.width, this.rows]);
        } else {
            encoder?.copyBufferToBuffer(source, 0, buffer, 0, source.size);
        }
        this.buffer = buffer;
    }

    /** Once its frame has been submitted. It is refused if it is cancelled, or the device is lost. */
    start() {
        this.buffer.mapAsync(GPUMapMode.READ).catch(() => {});
    }

    /** @param {Uint8Array} bytes */
    fetch(bytes) {
        if (this.buffer.mapState !== 'mapped') {
            return false;
        }
        const mapped = this.buffer.getMappedRange();
        const rowSize = bytes.length / this.rows;
        for (let row = 0; row < this.rows; row++) {
            bytes.set(new Uint8Array(mapped, row * this.stride, rowSize), row * rowSize);
        }
        return true;
    }

    destroy() {
        this.buffer.destroy();
    }
}

/** The descriptor of the next render pass. */
class Attachments {
    constructor() {
        /** @type {any[]} */
        this.colors = Array.from({length: MOST_COLORS}, () => ({clearValue: {r: 0, g: 0, b: 0, a: 0}}));
        /** @type {any} */
        this.depth = {};
        /** For each count of colours. @type {GPURenderPassDescriptor[]} */
        this.descriptors = Array.from({length: MOST_COLORS + 1}, (_, count) => ({colorAttachments: this.colors.slice(0, count)}));
    }

    /**
     * @param {State} state
     * @param {Memory} memory
     * @returns {Functions}
     */
    functions({objects}, memory) {
        return {
            attach: (place, texture, resolve, level, layer, keep, discard, clear) => {
                const {floats} = memory.now;
                const first = clear >>> 2;
                const view = resolve ? objects[texture].part(0, 0) : objects[texture].part(level, layer);
                const load = keep ? 'load' : 'clear';
                const store = discard ? 'discard' : 'store';
                if (place === MOST_COLORS) {
                    const {depth} = this;
                    depth.view = view;
                    depth.depthLoadOp = load;
                    depth.depthStoreOp = store;
                    depth.depthClearValue = floats[first];
                    return;
                }
                const color = this.colors[place];
                color.view = view;
                color.resolveTarget = objects[resolve]?.part(level, layer);
                color.loadOp = load;
                color.storeOp = store;
                color.clearValue.r = floats[first];
                color.clearValue.g = floats[first + 1];
                color.clearValue.b = floats[first + 2];
                color.clearValue.a = floats[first + 3];
            },
        };
    }
}

/**
 * @param {State} state
 * @param {Memory} memory
 * @returns {Functions}
 */
function passFunctions(state, memory) {
    const {objects} = state;
    const attachments = new Attachments();
    /** @type {GPUComputePassDescriptor} */
    const compute = {};
    // Apart from the program's memory, of which a browser might copy or refuse the whole.
    const offsets = new Uint32Array(1);
    /** A render or a compute pass; the front calls only what it has. @type {any} */
    let pass = null;
    return {
        ...attachments.functions(state, memory),
        beginPass(label, colorCount, hasDepth) {
            const timestampWrites = state.timer.beginPass(label);
            if (colorCount > 0 || hasDepth) {
                const descriptor = attachments.descriptors[colorCount];
                descriptor.depthStencilAttachment = hasDepth ? attachments.depth : undefined;
                descriptor.timestampWrites = timestampWrites;
                pass = state.encoder?.beginRenderPass(descriptor);
            } else {
                compute.timestampWrites = timestampWrites;
                pass = state.encoder?.beginComputePass(compute);
            }
        },
        endPass: () => pass.end(),
        setPipeline: (_, pipeline) => pass.setPipeline(objects[pipeline]),
        setGroup(_, index, group, offset) {
            if (offset) {
                offsets[0] = memory.now.words[offset >>> 2];
                pass.setBindGroup(index, objects[group], offsets, 0, 1);
            } else {
                pass.setBindGroup(index, objects[group]);
            }
        },
        setStream: (_, stream, buffer, offset) => pass.setVertexBuffer(stream, objects[buffer], offset),
        setIndices: (_, buffer, size) => pass.setIndexBuffer(objects[buffer], size === 2 ? 'uint16' : 'uint32'),
        setViewport(x, y, width, height) {
            pass.setViewport(x, y, width, height, 0, 1);
            pass.setScissorRect(x, y, width, height);
        },
        draw: (_, indexed, first, count, instances) =>
            (indexed ? pass.drawIndexed(count, instances, first) : pass.draw(count, instances, first)),
        dispatch: (_, x, y, z) => pass.dispatchWorkgroups(x, y, z),
    };
}

/**
 * @param {State} state
 * @param {Memory} memory
 * @returns {Functions}
 */
export function frameFunctions(state, memory) {
    const {objects} = state;
    const windowNumber = state.add(null);
    /** @type {GPUCommandBuffer[]} */
    const commands = [];
    /** Those of the frame being recorded. @type {Readback[]} */
    const readbacks = [];
    return {
        ...passFunctions(state, memory),
        beginFrame() {
            state.encoder = state.device.createCommandEncoder();
            state.timer.beginFrame();
        },
        acquireWindow(_, width, height) {
            const texture = state.context.getCurrentTexture();
            memory.now.words[width >>> 2] = texture.width;
            memory.now.words[height >>> 2] = texture.height;
            objects[windowNumber] = new Image(texture, false);
            return windowNumber;
        },
        // One submission, so that all the frame's writes land before its first pass.
        endFrame() {
            const encoder = /** @type {GPUCommandEncoder} */ (state.encoder);
            state.timer.beforeSubmit(encoder);
            commands[0] = encoder.finish();
            state.queue.submit(commands);
            state.encoder = null;
            state.timer.afterSubmit();
            while (readbacks.length > 0) {
                readbacks.pop()?.start();
            }
            while (state.released.length > 0) {
                state.released.pop()?.destroy?.();
            }
        },
        getTimings: (timings, total) => state.timer.report(memory.now.data, timings >>> 0, total >>> 0),
        read(source) {
            const readback = new Readback(state, objects[source]);
            readbacks.push(readback);
            return state.add(readback);
        },
        fetch: (_, readback, bytes, size) => objects[readback].fetch(new Uint8Array(memory.now.bytes.buffer, bytes >>> 0, size >>> 0)),
    };
}
