// The program of a speaker, in an instance of its own. See ../speaker.c.
import {instantiate} from './program.js';

export const PROCESSOR = 'drift';
export const MOST_FRAMES = 1024; // in one call

/**
 * @typedef {{program: WebAssembly.Module, table: number, functions: number[]}} Recipe
 * @typedef {{bytes: Uint8Array, room: number} | number | null} Message A parcel; frames to run
 *     unheard; or the end.
 */

export class SoundProgram {
    /**
     * @param {Recipe} recipe
     * @param {(bytes: Uint8Array) => void} answer
     */
    constructor(recipe, answer) {
        this.table = recipe.table;
        this.answer = answer;
        /** @type {Message[]} */
        this.early = [];
        /** @type {WebAssembly.Memory | null} */
        this.memory = null;
        /** @type {((...args: number[]) => number)[]} */
        this.functions = [];
        this.values = new Float32Array();
        this.self = 0;
        this.ended = false;
        instantiate(recipe.program, {}).then(({memory, functionAt}) => {
            this.memory = memory;
            this.functions = recipe.functions.map(functionAt);
            this.early.splice(0).forEach(message => this.take(message));
        });
    }

    /** @param {Message} message */
    take(message) {
        if (!this.memory) {
            this.early.push(message);
        } else if (message === null) {
            this.ended = true;
        } else if (typeof message === 'number') {
            for (let left = message; left > 0; left -= MOST_FRAMES) {
                this.render(Math.min(left, MOST_FRAMES));
            }
        } else {
            this.receive(this.memory, message.bytes, message.room);
        }
    }

    /**
     * @param {WebAssembly.Memory} memory
     * @param {Uint8Array} bytes
     * @param {number} room
     */
    receive(memory, bytes, room) {
        const [makeRoom, start, receive, answer] = this.functions;
        const parcel = makeRoom(room) >>> 0;
        new Uint8Array(memory.buffer).set(bytes, parcel);
        if (this.self === 0) {
            this.self = start(this.table, parcel);
        } else {
            for (let size = receive(this.self, parcel); size > 0; size = receive(this.self, 0)) {
                const address = answer(this.self) >>> 0;
                this.answer(new Uint8Array(memory.buffer).slice(address, address + size));
            }
        }
        if (this.values.buffer !== memory.buffer) {
            this.values = new Float32Array(memory.buffer);
        }
    }

    /**
     * @param {number} frames
     * @returns {number} Where in `values` they are.
     */
    render(frames) {
        const render = this.functions[4];
        return render(this.self, frames) >>> 2;
    }

    /**
     * @param {Float32Array} left
     * @param {Float32Array} right
     */
    fill(left, right) {
        const first = this.self === 0 ? 0 : this.render(left.length);
        for (let i = 0; first > 0 && i < left.length; i++) {
            left[i] = this.values[first + 2 * i];
            right[i] = this.values[first + 2 * i + 1];
        }
    }
}

/** What this script does when it is an AudioWorklet. */
export function serveSound() {
    const scope = /** @type {any} */ (globalThis);
    scope.registerProcessor(PROCESSOR, class extends scope.AudioWorkletProcessor {
        /** @param {{processorOptions: Recipe}} options */
        constructor(options) {
            super();
            /** @type {MessagePort} */
            const port = this.port;
            this.program = new SoundProgram(options.processorOptions, bytes => port.postMessage(bytes, [bytes.buffer]));
            port.onmessage = event => this.program.take(event.data);
        }

        /**
         * @param {Float32Array[][]} _
         * @param {Float32Array[][]} outputs
         */
        process(_, outputs) {
            this.program.fill(outputs[0][0], outputs[0][1]);
            return !this.program.ended;
        }
    });
}
