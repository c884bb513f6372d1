// As much of WASI preview 1 as Drift's libc asks for, over files in memory.
import {folderOf, tidy} from './files.js';
import {encoder} from './memory.js';

const ERROR = {none: 0, badFile: 8, exists: 20, isFolder: 31, missing: 44, noSpace: 51, notFolder: 54, unsupported: 58};
const KIND = {device: 2, folder: 3, file: 4};
const OPEN = {create: 1, folder: 2, exclusive: 4, truncate: 8};
const APPEND = 1;
const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;
const ROOT = 3;
const OUTPUT_DEVICE = '/dev/stdout';
const FOLDER_ENTRY_SIZE = 24;
const NANOSECONDS_A_MILLISECOND = 1e6;
const ALL_RIGHTS = 0xffffffffn;

/** Thrown to leave a program that has ended. */
export class Exit {
    /** @param {number} status */
    constructor(status) {
        this.status = status;
    }
}

/**
 * @typedef {import('./files.js').Entry} Entry
 * @typedef {import('./memory.js').Memory} Memory
 * @typedef {{path: string, entry: Entry, position: number, appends?: boolean}} Opened
 * @typedef {{memory: Memory, files: import('./files.js').Files, args: string[], environment: string[],
 *            print: (line: string, isError: boolean) => void}} System
 */

/**
 * The pair of calls by which a program gets a list of texts.
 * @param {Memory} memory
 * @param {string[]} list
 */
function listCalls(memory, list) {
    const texts = list.map(text => encoder.encode(text + '\0'));
    return [
        (/** @type {number} */ count, /** @type {number} */ size) => {
            memory.now.words[count / 4] = texts.length;
            memory.now.words[size / 4] = texts.reduce((sum, text) => sum + text.length, 0);
            return ERROR.none;
        },
        (/** @type {number} */ pointers, /** @type {number} */ address) => {
            texts.forEach((text, i) => {
                memory.now.words[pointers / 4 + i] = address;
                memory.now.bytes.set(text, address);
                address += text.length;
            });
            return ERROR.none;
        },
    ];
}

/**
 * Gives `move` each piece of a list of buffers, and stores the total of what it returns.
 * @param {Memory} memory
 * @param {number[]} call The list, its length, and where the total goes.
 * @param {(piece: Uint8Array) => number} move
 */
function transfer(memory, [list, count, result], move) {
    const {words, bytes} = memory.now;
    let total = 0;
    for (let at = list / 4; at < list / 4 + 2 * count; at += 2) {
        total += move(bytes.subarray(words[at], words[at] + words[at + 1]));
    }
    words[result / 4] = total;
    return ERROR.none;
}

/**
 * @param {(line: string) => void} print
 * @returns {(piece: Uint8Array) => number}
 */
function lineWriter(print) {
    const decoder = new TextDecoder();
    let unfinished = '';
    return piece => {
        const lines = (unfinished + decoder.decode(piece, {stream: true})).split('\n');
        unfinished = lines.pop() ?? '';
        lines.forEach(line => print(line));
        return piece.length;
    };
}

/**
 * @param {Opened} file
 * @param {Uint8Array} piece
 */
function writeFile(file, piece) {
    const entry = file.entry;
    file.position = file.appends ? entry.size : file.position;
    const end = file.position + piece.length;
    let bytes = entry.bytes ?? new Uint8Array();
    if (end > bytes.length) {
        entry.bytes = new Uint8Array(2 * end);
        entry.bytes.set(bytes);
        bytes = entry.bytes;
    }
    bytes.set(piece, file.position);
    file.position = end;
    entry.size = Math.max(entry.size, end);
    return piece.length;
}

/**
 * @param {Opened} file
 * @param {Uint8Array} piece
 */
function readFile(file, piece) {
    const end = Math.min(file.position + piece.length, file.entry.size);
    const found = file.entry.bytes?.subarray(file.position, end) ?? [];
    piece.set(found);
    file.position += found.length;
    return found.length;
}

/** @param {Entry | undefined} entry */
function kindOf(entry) {
    return !entry ? KIND.device : entry.bytes ? KIND.file : KIND.folder;
}

/**
 * @param {Memory} memory
 * @param {Entry | undefined} entry
 * @param {number} address
 */
function writeStatus(memory, entry, address) {
    const {bytes, data} = memory.now;
    bytes.fill(0, address, address + 64);
    data.setUint32(address + 8, entry?.identity ?? 0, true);
    data.setUint8(address + 16, kindOf(entry));
    data.setUint32(address + 32, entry?.size ?? 0, true);
    return ERROR.none;
}

/**
 * @param {System} system
 * @param {string} folder
 * @param {number} first
 */
function listingOf({files}, folder, first) {
    return files.list(folder).slice(first).flatMap((path, i) => {
        const name = encoder.encode(path.slice(path.lastIndexOf('/') + 1));
        const header = new DataView(new ArrayBuffer(FOLDER_ENTRY_SIZE));
        header.setUint32(0, first + i + 1, true);
        header.setUint32(8, files.entries.get(path)?.identity ?? 0, true);
        header.setUint32(16, name.length, true);
        header.setUint8(20, kindOf(files.entries.get(path)));
        return [...new Uint8Array(header.buffer), ...name];
    });
}

/**
 * @param {System} system
 * @param {Map<number, Opened>} opened
 * @returns {Record<string, (...args: number[]) => number>}
 */
function descriptorCalls(system, opened) {
    const {memory} = system;
    const streams = new Map([STANDARD_OUTPUT, STANDARD_ERROR].map(
        stream => [stream, lineWriter(line => system.print(line, stream === STANDARD_ERROR))]));
    return {
        fd_write(descriptor, ...call) {
            const file = opened.get(descriptor);
            const write = file ? (/** @type {Uint8Array} */ piece) => writeFile(file, piece) : streams.get(descriptor);
            return write ? transfer(memory, call, write) : ERROR.badFile;
        },
        fd_read(descriptor, ...call) {
            const file = opened.get(descriptor);
            return file ? transfer(memory, call, piece => readFile(file, piece)) : ERROR.badFile;
        },
        fd_seek(descriptor, offset, whence, result) {
            const file = opened.get(descriptor);
            if (file) {
                file.position = Number(offset) + [0, file.position, file.entry.size][whence];
                memory.now.data.setBigUint64(result, BigInt(file.position), true);
            }
            return file ? ERROR.none : ERROR.badFile;
        },
        fd_fdstat_get(descriptor, address) {
            const {data} = memory.now;
            data.setBigUint64(address, BigInt(kindOf(opened.get(descriptor)?.entry)), true);
            // A device that cannot seek is a terminal, whose lines libc writes as they are finished.
            data.setBigUint64(address + 8, opened.has(descriptor) ? ALL_RIGHTS : 0n, true);
            data.setBigUint64(address + 16, ALL_RIGHTS, true);
            return ERROR.none;
        },
        fd_readdir(descriptor, address, room, first, result) {
            const listing = listingOf(system, opened.get(descriptor)?.path ?? '', Number(first)).slice(0, room);
            memory.now.bytes.set(listing, address);
            memory.now.words[result / 4] = listing.length;
            return ERROR.none;
        },
        fd_prestat_get(descriptor, address) {
            memory.now.words.set([0, '/'.length], address / 4);
            return descriptor === ROOT ? ERROR.none : ERROR.badFile;
        },
        fd_prestat_dir_name(_, address) {
            memory.now.bytes.set(encoder.encode('/'), address);
            return ERROR.none;
        },
        fd_filestat_get: (descriptor, address) => writeStatus(memory, opened.get(descriptor)?.entry, address),
        fd_close: descriptor => (opened.delete(descriptor) || streams.has(descriptor) ? ERROR.none : ERROR.badFile),
        fd_sync: () => ERROR.none,
        fd_fdstat_set_flags: () => ERROR.none,
    };
}

/**
 * @param {System} system
 * @param {Map<number, Opened>} opened
 * @returns {Record<string, (...args: number[]) => number>}
 */
function pathCalls({memory, files}, opened) {
    let lastDescriptor = ROOT;
    const pathAt = (/** @type {number} */ folder, /** @type {number} */ address, /** @type {number} */ size) =>
        tidy(`${opened.get(folder)?.path}/${memory.readText(address, size)}`);
    const canMake = (/** @type {string} */ path) => files.entries.get(folderOf(path))?.bytes === null;
    return {
        path_open(folder, _lookup, address, size, flags, _rights, _inherited, mode, result) {
            const path = pathAt(folder, address, size);
            if (path === OUTPUT_DEVICE) {
                memory.now.words[result / 4] = STANDARD_OUTPUT;
                return ERROR.none;
            }
            const found = files.entries.get(path);
            if (found ? flags & OPEN.exclusive : !(flags & OPEN.create && canMake(path))) {
                return found ? ERROR.exists : ERROR.missing;
            }
            if (found?.bytes && flags & OPEN.folder) {
                return ERROR.notFolder;
            }
            const entry = found && !(flags & OPEN.truncate) ? found : files.add(path, new Uint8Array());
            opened.set(++lastDescriptor, {path, entry, position: 0, appends: Boolean(mode & APPEND)});
            memory.now.words[result / 4] = lastDescriptor;
            return ERROR.none;
        },
        path_filestat_get(folder, _lookup, address, size, result) {
            const path = pathAt(folder, address, size);
            const entry = files.entries.get(path);
            return entry || path === OUTPUT_DEVICE ? writeStatus(memory, entry, result) : ERROR.missing;
        },
        path_create_directory(folder, address, size) {
            const path = pathAt(folder, address, size);
            const error = files.entries.has(path) ? ERROR.exists : canMake(path) ? ERROR.none : ERROR.missing;
            if (error === ERROR.none) {
                files.add(path, null);
            }
            return error;
        },
        path_rename(folder, address, size, newFolder, newAddress, newSize) {
            const from = pathAt(folder, address, size);
            const to = pathAt(newFolder, newAddress, newSize);
            if (!files.entries.has(from) || !canMake(to)) {
                return ERROR.missing;
            }
            return files.entries.get(to)?.bytes === null ? ERROR.isFolder : files.rename(from, to) ? ERROR.none : ERROR.noSpace;
        },
        path_unlink_file(folder, address, size) {
            const path = pathAt(folder, address, size);
            const entry = files.entries.get(path);
            if (entry?.bytes) {
                files.remove(path);
            }
            return !entry ? ERROR.missing : entry.bytes ? ERROR.none : ERROR.isFolder;
        },
    };
}

/**
 * Any call that is not here is answered as unsupported.
 * @param {System} system
 * @returns {WebAssembly.ModuleImports}
 */
export function wasiImports(system) {
    const {memory, files} = system;
    const opened = new Map([[ROOT, {path: '/', entry: /** @type {Entry} */ (files.entries.get('/')), position: 0}]]);
    const [args_sizes_get, args_get] = listCalls(memory, system.args);
    const [environ_sizes_get, environ_get] = listCalls(memory, system.environment);
    /** @type {Record<string, (...args: number[]) => number>} */
    const calls = {
        args_sizes_get, args_get, environ_sizes_get, environ_get,
        ...descriptorCalls(system, opened),
        ...pathCalls(system, opened),
        clock_time_get(clock, _precision, result) {
            const milliseconds = clock === 0 ? Date.now() : performance.now();
            memory.now.data.setBigUint64(result, BigInt(Math.round(milliseconds * NANOSECONDS_A_MILLISECOND)), true);
            return ERROR.none;
        },
        random_get(address, size) {
            crypto.getRandomValues(memory.now.bytes.subarray(address, address + size));
            return ERROR.none;
        },
        proc_exit(status) {
            throw new Exit(status);
        },
    };
    return new Proxy(calls, {get: (known, name) => known[String(name)] ?? (() => ERROR.unsupported)});
}
