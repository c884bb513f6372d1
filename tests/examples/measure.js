// node measure.js MIX.wav FROM TO...: a line of JSON for each stretch of ticks in what --audio wrote.
// Levels are in decibels below full scale.
const fs = require('node:fs');

const RATE = 48000;
const FRAMES_A_TICK = RATE / 60;

const [path, ...ticks] = process.argv.slice(2);
const file = fs.readFileSync(path);
const first = file.indexOf('data') + 8;

function side(channel, from, to) {
    return Array.from({length: (to - from) * FRAMES_A_TICK},
        (_, i) => file.readInt16LE(first + 4 * (from * FRAMES_A_TICK + i) + 2 * channel) / 32768);
}

const decibels = (power) => 10 * Math.log10(power + 1e-12);
const level = (values) => decibels(values.reduce((sum, value) => sum + value * value, 0) / values.length);
const slopes = (values) => values.slice(1).map((value, i) => value - values[i]);

// The strongest frequency from 60 to 600 Hz, by Goertzel's method.
function pitch(values) {
    const powers = Array.from({length: 541}, (_, i) => {
        const turn = 2 * Math.cos(2 * Math.PI * (60 + i) / RATE);
        let last = 0;
        let before = 0;
        for (const value of values) {
            const next = value + turn * last - before;
            before = last;
            last = next;
        }
        return last * last + before * before - turn * last * before;
    });
    return 60 + powers.indexOf(Math.max(...powers));
}

for (let i = 0; i < ticks.length; i += 2) {
    const [left, right] = [0, 1].map((channel) => side(channel, Number(ticks[i]), Number(ticks[i + 1])));
    const both = left.concat(right);
    console.log(JSON.stringify({
        peak: decibels(both.reduce((most, value) => Math.max(most, value * value), 0)),
        level: level(both),
        treble: level(slopes(left).concat(slopes(right))),
        rightward: level(right) - level(left),
        pitch: pitch(left.slice(0, RATE / 4)),
    }));
}
