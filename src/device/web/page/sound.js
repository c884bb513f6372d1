// Sound output. See ../speaker.c.
import {MOST_FRAMES, PROCESSOR, SoundProgram} from './sound_program.js';

const PLAYS = 0;
const LOCKED = 1;
const ABSENT = 2;
const LONGEST_CATCH_UP = 0.25; // seconds that are run at once, while nothing is heard
const GESTURES = ['pointerdown', 'pointerup', 'keydown', 'touchend'];

/** @typedef {import('./sound_program.js').Message} Message */

class Speaker {
    /**
     * @param {import('./sound_program.js').Recipe} recipe
     * @param {number} rate
     * @param {string} script The address of this one.
     */
    constructor(recipe, rate, script) {
        this.rate = rate;
        /** @type {Uint8Array[]} */
        this.answers = [];
        /** @type {Message[]} */
        this.early = [];
        /** @type {(message: Message) => void} */
        this.send = message => void this.early.push(message);
        this.lastRun = performance.now();
        this.resuming = false;
        /** @type {AudioContext | null} */
        this.context = null;
        /** @type {AudioNode | null} */
        this.node = null;
        this.connect(recipe, script).catch(() => this.runInPage(recipe)).then(send => {
            this.send = send;
            this.early.splice(0).forEach(send);
        });
    }

    /**
     * @param {import('./sound_program.js').Recipe} recipe
     * @param {string} script
     * @returns {Promise<(message: Message) => void>}
     */
    async connect(recipe, script) {
        const context = new AudioContext({sampleRate: this.rate, latencyHint: 'interactive'});
        this.context = context;
        // A worklet insists on the script's type, which not every server gives.
        const text = await (await fetch(script)).text();
        await context.audioWorklet.addModule(URL.createObjectURL(new Blob([text], {type: 'text/javascript'})));
        const node = new AudioWorkletNode(context, PROCESSOR, {numberOfInputs: 0, outputChannelCount: [2], processorOptions: recipe});
        node.port.onmessage = event => this.answers.push(event.data);
        node.connect(context.destination);
        this.node = node;
        return message => node.port.postMessage(message, message && typeof message === 'object' ? [message.bytes.buffer] : []);
    }

    /**
     * A page that is not served securely has no worklets, so it mixes between its frames.
     * @param {import('./sound_program.js').Recipe} recipe
     * @returns {(message: Message) => void}
     */
    runInPage(recipe) {
        const program = new SoundProgram(recipe, bytes => this.answers.push(bytes));
        if (this.context?.state !== 'closed' && this.context?.createScriptProcessor) {
            const node = this.context.createScriptProcessor(MOST_FRAMES, 0, 2);
            node.onaudioprocess = ({outputBuffer}) => program.fill(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
            node.connect(this.context.destination);
            this.node = node;
        }
        return message => program.take(message);
    }

    silence() {
        return !this.context ? ABSENT : this.context.state === 'running' && this.node ? PLAYS : LOCKED;
    }

    /** @param {boolean} inGesture Some browsers allow it only then. */
    resume(inGesture) {
        const allowed = navigator.userActivation?.hasBeenActive ?? inGesture;
        if (this.context && this.context.state !== 'running' && allowed && (inGesture || !this.resuming) && !document.hidden) {
            this.resuming = true;
            this.context.resume().then(() => (this.resuming = false), () => {});
        }
    }

    // Or all that was played meanwhile would be heard at once.
    keepTime() {
        const now = performance.now();
        const frames = Math.round(Math.min((now - this.lastRun) / 1000, LONGEST_CATCH_UP) * this.rate);
        this.lastRun = now;
        if (this.silence() !== PLAYS && frames > 0 && this.early.length === 0) {
            this.send(frames);
        }
        this.resume(false);
    }

    close() {
        this.send(null);
        this.context?.close();
    }
}

export class Sound {
    /**
     * @param {WebAssembly.Module} program
     * @param {string} script The address of this one.
     */
    constructor(program, script) {
        this.program = program;
        this.script = script;
        /** @type {Map<number, Speaker>} */
        this.speakers = new Map();
        for (const gesture of GESTURES) {
            addEventListener(gesture, () => this.speakers.forEach(speaker => speaker.resume(true)), true);
        }
        // The game stands still in a hidden tab, and so does its sound.
        document.addEventListener('visibilitychange', () => this.speakers.forEach(speaker => {
            if (document.hidden) {
                speaker.context?.suspend();
            }
        }));
    }

    stop() {
        this.speakers.forEach(speaker => speaker.close());
        this.speakers.clear();
    }

    /**
     * @param {import('./memory.js').Memory} memory
     * @returns {Record<string, (...args: number[]) => unknown>}
     */
    imports(memory) {
        const find = (/** @type {number} */ handle) => /** @type {Speaker} */ (this.speakers.get(handle));
        return {
            open: (handle, rate, table, ...functions) =>
                this.speakers.set(handle, new Speaker({program: this.program, table, functions}, rate, this.script)),
            send: (handle, address, size, room) => find(handle).send({bytes: memory.now.bytes.slice(address, address + size), room}),
            poll: (handle, address) => {
                const speaker = find(handle);
                const answer = address === 0 ? undefined : speaker.answers.shift();
                if (answer) {
                    memory.now.bytes.set(answer, address);
                } else {
                    speaker.keepTime();
                }
                return answer ? 1 : 0;
            },
            silence: handle => find(handle).silence(),
            latency: handle => {
                const {context, rate} = find(handle);
                return ((context?.baseLatency ?? 0) + (context?.outputLatency ?? 0)) * rate;
            },
            close: handle => {
                find(handle).close();
                this.speakers.delete(handle);
            },
        };
    }
}
