// What the parts of the WebGPU back end share: the device, and the objects that C knows by number.
import {Timer} from './webgpu_timer.js';

/** @typedef {Record<string, (...numbers: number[]) => unknown>} Functions */

const FOOTPRINTS = '4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12'.split(' ');

/** @param {string[]} names */
function withTwins(...names) {
    return names.flatMap(name => [`${name}unorm`, `${name}unorm-srgb`]);
}

// These lists are in the order of drift/gpu.h.
export const FORMATS = /** @type {GPUTextureFormat[]} */ ([
    '', 'r8unorm', 'rgba8unorm', 'rgba8unorm-srgb', 'bgra8unorm', 'rg16float', 'rgba16float', 'rgba32float',
    'rgba32uint', 'depth16unorm', 'depth32float', 'rgb9e5ufloat',
    ...withTwins('bc7-rgba-'), 'bc6h-rgb-ufloat', 'bc5-rg-unorm', 'bc4-r-unorm', ...withTwins('bc3-rgba-', 'bc2-rgba-', 'bc1-rgba-'),
    ...withTwins(...FOOTPRINTS.map(footprint => `astc-${footprint}-`)),
    'eac-rg11unorm', 'eac-r11unorm', ...withTwins('etc2-rgba8', 'etc2-rgb8a1', 'etc2-rgb8'),
]);
const TEXEL_SIZES = [0, 1, 4, 4, 4, 4, 8, 16, 16, 2, 4, 4];
/** @type {(GPUCompareFunction | undefined)[]} */
export const COMPARISONS = [undefined, 'less', 'less-equal', 'equal', 'greater-equal', 'greater', 'always'];

/**
 * @param {number} size
 * @param {number} step
 */
export function roundUp(size, step) {
    return Math.ceil(size / step) * step;
}

/**
 * @param {import('./memory.js').Memory} memory
 * @param {number} address Of a text, or 0.
 */
export function readLabel(memory, address) {
    return address ? memory.readText(address >>> 0) : '';
}

/** A texture, with its views. */
export class Image {
    /**
     * @param {GPUTexture} texture
     * @param {boolean} layered
     */
    constructor(texture, layered) {
        this.texture = texture;
        this.layered = layered;
        this.texelSize = TEXEL_SIZES[FORMATS.indexOf(texture.format)];
        this.levels = texture.mipLevelCount;
        /** @type {GPUTextureView[]} */
        this.parts = [];
    }

    whole() {
        return this.texture.createView({dimension: this.layered ? '2d-array' : '2d'});
    }

    /**
     * @param {number} level
     * @param {number} layer
     */
    part(level, layer) {
        const index = layer * this.levels + level;
        this.parts[index] = this.parts[index] ?? this.texture.createView({
            dimension: '2d', baseMipLevel: level, mipLevelCount: 1, baseArrayLayer: layer, arrayLayerCount: 1,
        });
        return this.parts[index];
    }

    destroy() {
        this.texture.destroy();
    }
}

export class State {
    /**
     * @param {GPUDevice} device
     * @param {GPUCanvasContext} context
     */
    constructor(device, context) {
        this.device = device;
        this.queue = device.queue;
        this.context = context;
        this.timer = new Timer(device);
        /** Those of a lost device stay until they are released. @type {any[]} */
        this.objects = [null];
        /** @type {number[]} */
        this.free = [];
        /** By their text. @type {Map<string, GPUShaderModule>} */
        this.modules = new Map();
        this.compiling = 0;
        this.compileFault = '';
        /** Null between frames. @type {GPUCommandEncoder | null} */
        this.encoder = null;
        /** Released within the frame being recorded, which may use them. @type {{destroy?: () => void}[]} */
        this.released = [];
    }

    /**
     * @param {GPUDevice} device
     * @param {GPUCanvasContext} context
     */
    adopt(device, context) {
        Object.assign(this, new State(device, context), {objects: this.objects, free: this.free});
    }

    /** @param {unknown} object */
    add(object) {
        const number = this.free.pop() ?? this.objects.length;
        this.objects[number] = object;
        return number;
    }

    /** @param {number} number */
    release(number) {
        if (this.encoder) {
            this.released.push(this.objects[number]);
        } else {
            this.objects[number].destroy?.();
        }
        this.objects[number] = null;
        this.free.push(number);
    }
}
