// The files that a program sees, in memory. Those under DATA_FOLDER are also kept in localStorage,
// which answers at once, so that a save that does not fit is refused there and then.

export const DATA_FOLDER = '/data';
const KEY_PREFIX = 'drift:';
const CHARACTERS_AT_ONCE = 8192;

/** @typedef {{identity: number, bytes: Uint8Array | null, size: number}} Entry A folder has no bytes. */

/**
 * Without ".", ".." or repeated slashes, and from the root.
 * @param {string} path
 */
export function tidy(path) {
    /** @type {string[]} */
    const names = [];
    for (const name of path.split('/')) {
        if (name === '..') {
            names.pop();
        } else if (name !== '' && name !== '.') {
            names.push(name);
        }
    }
    return '/' + names.join('/');
}

/** @param {string} path */
export function folderOf(path) {
    return tidy(path + '/..');
}

/** @param {Uint8Array} bytes */
function toCharacters(bytes) {
    let text = '';
    for (let at = 0; at < bytes.length; at += CHARACTERS_AT_ONCE) {
        text += String.fromCharCode(...bytes.subarray(at, at + CHARACTERS_AT_ONCE));
    }
    return text;
}

// A browser may deny it to a page in another site's frame.
function openStorage() {
    try {
        return localStorage;
    } catch {
        console.info('Drift: this page may not store anything, so saves last only until it is closed.');
        return null;
    }
}

export class Files {
    constructor() {
        /** @type {Map<string, Entry>} */
        this.entries = new Map();
        this.made = 0;
        this.storage = openStorage();
        this.add('/', null);
        for (const key of Object.keys(this.storage ?? {})) {
            if (key.startsWith(`${KEY_PREFIX}${DATA_FOLDER}/`)) {
                const text = this.storage?.getItem(key) ?? '';
                this.add(key.slice(KEY_PREFIX.length), Uint8Array.from(text, each => each.charCodeAt(0)));
            }
        }
    }

    /**
     * With any folders that it needs.
     * @param {string} path
     * @param {Uint8Array | null} bytes
     * @returns {Entry}
     */
    add(path, bytes) {
        if (path !== '/' && !this.entries.has(folderOf(path))) {
            this.add(folderOf(path), null);
        }
        const entry = {identity: ++this.made, bytes, size: bytes?.length ?? 0};
        this.entries.set(path, entry);
        return entry;
    }

    /** @param {string} folder */
    list(folder) {
        return [...this.entries.keys()].filter(path => path !== '/' && folderOf(path) === folder);
    }

    /**
     * Drift writes each file under another name and then renames it, so this is when it is kept.
     * False, with nothing changed, if there is no room.
     * @param {string} from
     * @param {string} to
     */
    rename(from, to) {
        const entry = /** @type {Entry} */ (this.entries.get(from));
        try {
            if (entry.bytes && to.startsWith(DATA_FOLDER + '/')) {
                this.storage?.setItem(KEY_PREFIX + to, toCharacters(entry.bytes.subarray(0, entry.size)));
            }
        } catch {
            return false;
        }
        this.remove(from);
        this.entries.set(to, entry);
        return true;
    }

    /** @param {string} path */
    remove(path) {
        this.entries.delete(path);
        this.storage?.removeItem(KEY_PREFIX + path);
    }
}
