// Times each pass with a pair of timestamps, where the device has them.
/* global GPUBufferUsage, GPUMapMode */

const MOST_PASSES = 1024; // DRIFT_WEBGPU_TIMED_PASSES
const PAIR_SIZE = 16; // bytes
const TIMING_SIZE = 16; // of a drift_gpu_timing, whose milliseconds are at 8
const FRAMES = 4; // on their way back; a frame that finds no room goes untimed
const NANOSECONDS_A_MILLISECOND = 1e6;

/** @typedef {{buffer: GPUBuffer, labels: Uint32Array, count: number, arrive: () => void}} Frame */

const ignore = () => {};

export class Timer {
    /** @param {GPUDevice} device */
    constructor(device) {
        /** @type {Frame[]} */
        this.idle = [];
        /** @type {Frame | undefined} */
        this.frame = undefined;
        // Of the last frame to arrive:
        this.labels = new Uint32Array(MOST_PASSES);
        this.milliseconds = new Float64Array(MOST_PASSES);
        this.count = 0;
        this.total = 0;
        if (!device.features.has('timestamp-query')) {
            return;
        }
        const size = MOST_PASSES * PAIR_SIZE;
        const querySet = device.createQuerySet({type: 'timestamp', count: 2 * MOST_PASSES});
        this.writes = {querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1};
        this.resolved = device.createBuffer({size, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC});
        while (this.idle.length < FRAMES) {
            const buffer = device.createBuffer({size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
            /** @type {Frame} */
            const frame = {buffer, labels: new Uint32Array(MOST_PASSES), count: 0, arrive: () => this.collect(frame)};
            this.idle.push(frame);
        }
    }

    beginFrame() {
        this.frame = this.frame ?? this.idle.pop();
    }

    /**
     * Returns the pass's `timestampWrites`.
     * @param {number} label
     */
    beginPass(label) {
        const {frame, writes} = this;
        if (!frame || !writes || frame.count === MOST_PASSES) {
            return undefined;
        }
        writes.beginningOfPassWriteIndex = 2 * frame.count;
        writes.endOfPassWriteIndex = 2 * frame.count + 1;
        frame.labels[frame.count++] = label;
        return writes;
    }

    /** @param {GPUCommandEncoder} encoder */
    beforeSubmit(encoder) {
        const {frame, writes, resolved} = this;
        if (frame?.count && writes && resolved) {
            encoder.resolveQuerySet(writes.querySet, 0, 2 * frame.count, resolved, 0);
            encoder.copyBufferToBuffer(resolved, 0, frame.buffer, 0, frame.count * PAIR_SIZE);
        }
    }

    afterSubmit() {
        const {frame} = this;
        if (frame?.count) {
            frame.buffer.mapAsync(GPUMapMode.READ, 0, frame.count * PAIR_SIZE).then(frame.arrive, ignore);
            this.frame = undefined;
        }
    }

    /** @param {Frame} frame */
    collect(frame) {
        if (frame.buffer.mapState !== 'mapped') {
            return; // the device has gone since
        }
        const halves = new Uint32Array(frame.buffer.getMappedRange(0, frame.count * PAIR_SIZE));
        let sum = 0;
        for (let i = 0; i < frame.count; i++) {
            this.labels[i] = frame.labels[i];
            this.milliseconds[i] = between(halves, 2 * i, 2 * i + 1);
            sum += this.milliseconds[i];
        }
        this.total = Math.max(between(halves, 0, 2 * frame.count - 1), sum);
        this.count = frame.count;
        frame.count = 0;
        frame.buffer.unmap();
        this.idle.push(frame);
    }

    /**
     * @param {DataView} data
     * @param {number} timings
     * @param {number} total
     */
    report(data, timings, total) {
        for (let i = 0; i < this.count; i++) {
            data.setUint32(timings + i * TIMING_SIZE, this.labels[i], true);
            data.setFloat64(timings + i * TIMING_SIZE + 8, this.milliseconds[i], true);
        }
        data.setFloat64(total, this.total, true);
        return this.count;
    }
}

/**
 * Milliseconds from one timestamp to another, from their halves so as to make no BigInt. A GPU's
 * clock may be reset between them.
 * @param {Uint32Array} halves
 * @param {number} from
 * @param {number} to
 */
function between(halves, from, to) {
    const nanoseconds = (halves[2 * to + 1] - halves[2 * from + 1]) * 2 ** 32 + (halves[2 * to] - halves[2 * from]);
    return Math.max(nanoseconds, 0) / NANOSECONDS_A_MILLISECOND;
}
