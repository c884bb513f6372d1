// Under `drift serve`, brings in each file that is saved. The game notices by itself.
import {downloadAll} from './download.js';

const MILLISECONDS_BETWEEN = 50;
const MILLISECONDS_AFTER_FAILURE = 2000;

/**
 * It never ends, unless the server offers no edits.
 * @param {import('./download.js').Manifest} manifest
 * @param {(path: string, bytes: Uint8Array) => void} put
 */
export async function followEdits({edits, files}, put) {
    const hashes = new Map(files.map(file => [file.path, file.hash]));
    for (let wait = MILLISECONDS_BETWEEN; edits;) {
        await new Promise(resolve => setTimeout(resolve, wait));
        try {
            /** @type {import('./download.js').Manifest} */
            const now = await (await fetch(edits, {cache: 'no-store'})).json();
            const changed = now.files.filter(file => hashes.get(file.path) !== file.hash);
            const contents = await downloadAll(changed, () => {});
            changed.forEach((file, i) => {
                hashes.set(file.path, file.hash);
                put(file.path, contents[i]);
            });
            wait = MILLISECONDS_BETWEEN;
        } catch {
            wait = MILLISECONDS_AFTER_FAILURE; // The server may be back.
        }
    }
}
