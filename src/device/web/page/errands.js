// Background work, in Web Workers that each have an instance of the program. See ../errand.c.
import {instantiate} from './program.js';

const PENDING = -1;
const NO_WORKER = -2;
const MOST_WORKERS = 4;

/**
 * @typedef {{program: WebAssembly.Module, message: Uint8Array, functions: number[]}} Order
 * @typedef {{order: Order, reply?: Uint8Array | null}} Errand A null reply means that it failed.
 */

/** What this script does when it is a worker. */
export function serveErrands() {
    /** @type {ReturnType<typeof instantiate> | null} */
    let instance = null;
    onmessage = async event => {
        const {program, message, functions: [work, ...helpers]} = /** @type {Order} */ (event.data);
        try {
            instance = instance ?? instantiate(program, {});
            const {memory, functionAt} = await instance;
            const [makeRoom, serve, sweep] = helpers.map(functionAt);
            const room = makeRoom(message.length);
            new Uint8Array(memory.buffer).set(message, room);
            const data = serve(work, room, message.length);
            const [address, size] = new Uint32Array(memory.buffer, data, 2);
            const reply = new Uint8Array(memory.buffer).slice(address, address + size);
            sweep(data);
            postMessage(reply, {transfer: [reply.buffer]});
        } catch {
            // The program then does it itself, where the fault can be reported.
            instance = null;
            postMessage(null);
        }
    };
}

export class Errands {
    /**
     * @param {WebAssembly.Module} program
     * @param {string} script The address of this one.
     */
    constructor(program, script) {
        this.program = program;
        this.script = script;
        /** @type {Map<number, Errand>} */
        this.byHandle = new Map();
        /** @type {Errand[]} */
        this.waiting = [];
        /** @type {Worker[]} */
        this.idle = [];
        this.unhired = Math.max(Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS), 1);
    }

    dispatch() {
        while (this.waiting.length > 0 && this.idle.length + this.unhired > 0) {
            const errand = /** @type {Errand} */ (this.waiting.shift());
            const done = (/** @type {Uint8Array | null} */ reply) => {
                errand.reply = reply;
                this.dispatch();
            };
            try {
                const worker = this.idle.pop() ?? this.hire();
                worker.onmessage = event => {
                    this.idle.push(worker);
                    done(event.data);
                };
                worker.onerror = () => {
                    this.unhired++;
                    done(null);
                };
                worker.postMessage(errand.order, [errand.order.message.buffer]);
            } catch {
                errand.reply = null; // A frame may be denied workers.
            }
        }
    }

    hire() {
        const worker = new Worker(this.script);
        this.unhired--;
        return worker;
    }

    /**
     * @param {import('./memory.js').Memory} memory
     * @returns {Record<string, (...args: number[]) => unknown>}
     */
    imports(memory) {
        return {
            start: (handle, address, size, ...functions) => {
                const errand = {order: {program: this.program, message: memory.now.bytes.slice(address, address + size), functions}};
                this.byHandle.set(handle, errand);
                this.waiting.push(errand);
                this.dispatch();
            },
            poll: handle => {
                const reply = this.byHandle.get(handle)?.reply;
                return reply === undefined ? PENDING : reply?.length ?? NO_WORKER;
            },
            finish: (handle, address) => {
                const errand = this.byHandle.get(handle);
                if (address !== 0 && errand?.reply) {
                    memory.now.bytes.set(errand.reply, address);
                }
                this.waiting = this.waiting.filter(each => each !== errand);
                this.byHandle.delete(handle);
            },
        };
    }
}
