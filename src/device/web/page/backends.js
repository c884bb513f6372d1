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
 * @typedef {object} Opening
 * @property {string} fallback Why those before it were passed over.
 * @property {(reason: string) => Promise<boolean>} [replace] Asks for another to take its place.
 */

/**
 * In order of preference. Each rejects with its reason if it cannot draw and read back a pixel, and
 * then leaves the canvas free for the next.
 * @type {Record<string, (canvas: HTMLCanvasElement, opening: Opening) => Promise<Backend>>}
 */
const OPENERS = {webgpu: openWebgpu, webgl2: openWebgl};

/** @typedef {(backend: Backend, canvas: HTMLCanvasElement) => void} OnReplaced */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} names
 * @param {string[]} reasons For passing over others.
 * @param {OnReplaced} [onReplaced]
 * @returns {Promise<Backend>}
 */
async function openFirst(canvas, [name, ...others], reasons, onReplaced) {
    if (!name) {
        throw new Error(['This browser cannot draw the game. Try another, or turn on its hardware acceleration.', ...reasons].join('\n'));
    }
    const openNext = (/** @type {HTMLCanvasElement} */ target, /** @type {unknown} */ reason) =>
        openFirst(target, others, [...reasons, `Not ${name}: ${reason}.`], onReplaced);
    // A canvas keeps the first kind of context that it is given, so the next needs its own.
    const replace = (/** @type {string} */ reason) => {
        const twin = /** @type {HTMLCanvasElement} */ (canvas.cloneNode());
        return openNext(twin, reason).then(backend => onReplaced?.(backend, twin)).then(() => true, () => false);
    };
    try {
        const backend = await OPENERS[name](canvas, {fallback: reasons.join(' '), replace});
        console.info([`Drift draws with ${name}.`, ...reasons].join(' '));
        return backend;
    } catch (error) {
        return openNext(canvas, error instanceof Error ? error.message : error);
    }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string | null | undefined} wanted Else any.
 * @param {OnReplaced} [onReplaced] Takes the next, and its canvas, if this one is lost for good.
 */
export async function openBackend(canvas, wanted, onReplaced) {
    const names = Object.keys(OPENERS);
    if (wanted && !names.includes(wanted)) {
        throw new Error(`There is no back end "${wanted}"; choose from ${names.join(', ')}.`);
    }
    return openFirst(canvas, wanted ? [wanted] : names, [], onReplaced);
}
