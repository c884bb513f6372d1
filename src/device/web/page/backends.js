// Chooses what draws: the first back end that can be seen to work.
import {openWebgl} from './webgl.js';
import {openWebgpu} from './webgpu.js';

/**
 * @typedef {object} Backend One that is open on the page's canvas.
 * @property {string} name "webgpu" or "webgl2".
 * @property {number} number Its drift_gpu_backend.
 * @property {string} module The name of the imports that it gives.
 * @property {(memory: import('./memory.js').Memory) => WebAssembly.ModuleImports} imports
 * @property {() => boolean} ready False from a loss until it has got another device by itself.
 */

/**
 * In order of preference. Each rejects with its reason if it cannot draw and read back a pixel, and
 * then leaves the canvas free for the next.
 * @type {Record<string, (canvas: HTMLCanvasElement) => Promise<Backend>>}
 */
const OPENERS = {webgpu: openWebgpu, webgl2: openWebgl};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string | null | undefined} wanted Else any.
 */
export async function openBackend(canvas, wanted) {
    const names = Object.keys(OPENERS);
    if (wanted && !names.includes(wanted)) {
        throw new Error(`There is no back end "${wanted}"; choose from ${names.join(', ')}.`);
    }
    const reasons = [];
    for (const name of wanted ? [wanted] : names) {
        try {
            const backend = await OPENERS[name](canvas);
            console.info([`Drift draws with ${name}.`, ...reasons].join(' '));
            return backend;
        } catch (error) {
            reasons.push(`Not ${name}: ${error instanceof Error ? error.message : error}.`);
        }
    }
    throw new Error(['This browser cannot draw the game. Try another, or turn on its hardware acceleration.', ...reasons].join('\n'));
}
