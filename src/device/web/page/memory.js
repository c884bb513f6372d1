// Views of a program's memory. Growing it makes old views useless, so they are made again.

export class Memory {
    constructor() {
        /** Set once the program has been instantiated. @type {WebAssembly.Memory} */
        this.source = new WebAssembly.Memory({initial: 0});
        this.views = viewsOf(this.source.buffer);
    }

    /** Its `bytes`, `words`, `floats` and `data`. Ask again after any call into the program. */
    get now() {
        if (this.views.bytes.length === 0) {
            this.views = viewsOf(this.source.buffer);
        }
        return this.views;
    }

    /**
     * @param {number} address
     * @param {number} [size] Else up to its zero.
     */
    readText(address, size) {
        const bytes = this.now.bytes;
        const end = size === undefined ? bytes.indexOf(0, address) : address + size;
        return decoder.decode(bytes.subarray(address, end));
    }

    /**
     * Cut to fit, and ended by a zero.
     * @param {number} address
     * @param {number} room
     * @param {string} text
     */
    writeText(address, room, text) {
        const bytes = this.now.bytes;
        const {written} = encoder.encodeInto(text, bytes.subarray(address, address + room - 1));
        bytes[address + written] = 0;
    }
}

// This script is also loaded by an AudioWorklet, which has neither.
const decoder = globalThis.TextDecoder && new TextDecoder();
export const encoder = globalThis.TextEncoder && new TextEncoder();

/** @param {ArrayBuffer} buffer */
function viewsOf(buffer) {
    return {
        bytes: new Uint8Array(buffer),
        words: new Uint32Array(buffer),
        floats: new Float32Array(buffer),
        data: new DataView(buffer),
    };
}
