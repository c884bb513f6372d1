// Fetches a game: its list of files, and then each of them, checked.

const MANIFEST = 'drift-web.json';
const MANIFEST_VERSION = 1;
const AT_ONCE = 6;

/**
 * @typedef {{path: string, url: string, size: number, hash: number}} Listed
 * @typedef {{version: number, title: string, args: string[], program: Listed, files: Listed[],
 *            report?: string, edits?: string, backend?: string, size?: number[]}} Manifest
 */

/**
 * 32-bit FNV-1a. A browser's own digests are not there on a page served over plain HTTP.
 * @param {Uint8Array} bytes
 */
function hashOf(bytes) {
    let hash = 0x811c9dc5;
    for (let i = 0; i < bytes.length; i++) {
        hash = Math.imul(hash ^ bytes[i], 0x01000193);
    }
    return hash >>> 0;
}

/**
 * @param {string} url
 * @param {string} name
 * @param {RequestCache} cache
 */
async function request(url, name, cache) {
    const response = await fetch(url, {cache}).catch(() => {
        const advice = location.protocol === 'file:'
            ? 'A game cannot be opened as a file. Serve its folder, such as with `drift serve`.'
            : 'Check the connection.';
        throw new Error(`${name} could not be downloaded. ${advice}`);
    });
    if (!response.ok) {
        throw new Error(`${name} could not be downloaded: the server says ${response.status}.`);
    }
    return response;
}

/** @returns {Promise<Manifest>} */
export async function downloadManifest() {
    const response = await request(MANIFEST, MANIFEST, 'no-cache');
    const manifest = await response.json().catch(() => null);
    if (!manifest || !manifest.program || manifest.version !== MANIFEST_VERSION) {
        throw new Error(manifest?.error ?? `${MANIFEST} is damaged, or from another version of Drift.`);
    }
    return manifest;
}

/**
 * Null unless it is whole.
 * @param {Listed} file
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} onProgress
 */
async function tryDownload(file, cache, onProgress) {
    // The hash in the address keeps a cache from mixing two versions of the game.
    const response = await request(`${file.url}?${file.hash}`, file.path, cache);
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    const bytes = new Uint8Array(file.size);
    let size = 0;
    for (;;) {
        const piece = await reader.read().catch(() => null);
        if (!piece || (piece.value && size + piece.value.length > file.size)) {
            return null;
        }
        if (piece.done) {
            return size === file.size && hashOf(bytes) === file.hash ? bytes : null;
        }
        bytes.set(piece.value, size);
        size += piece.value.length;
        onProgress(size);
    }
}

/**
 * @param {Listed[]} files
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Uint8Array<ArrayBuffer>[]>} In the same order.
 */
export async function downloadAll(files, onProgress) {
    const total = files.reduce((sum, file) => sum + file.size, 0);
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const results = [];
    let arrived = 0;
    let next = 0;
    async function work() {
        while (next < files.length) {
            const index = next++;
            let counted = 0;
            const count = (/** @type {number} */ size) => {
                arrived += size - counted;
                counted = size;
                onProgress(arrived / total);
            };
            const bytes = await tryDownload(files[index], 'default', count) ??
                await tryDownload(files[index], 'reload', count);
            if (!bytes) {
                throw new Error(`${files[index].path} arrived cut short or damaged.`);
            }
            results[index] = bytes;
        }
    }
    await Promise.all(Array.from({length: AT_ONCE}, work));
    return results;
}
