// node generate.js DRIFT FIRST_SEED COUNT [OPTION...] makes that many well-typed programs, runs each
// with `DRIFT script test OPTION...`, and compares what it prints with what JavaScript works out.
// A program that differs is left in the working folder, as SEED.drs.
const {spawnSync} = require('node:child_process');
const {closeSync, openSync, readFileSync, rmSync, writeFileSync} = require('node:fs');
const {describeFault, generate} = require('./generator/program.js');

const CAUSES = {
    overflow: /overflow/,
    division: /division by zero/,
    conversion: /not a finite number/,
    infinite: /only finite numbers/,
    index: /index/,
    key: /no key/,
    asserted: /asserted/,
};

// Both streams go to one file, which keeps their order.
function run(drift, path, options) {
    const log = `${path}.log`;
    const file = openSync(log, 'w');
    const {signal, error} = spawnSync(drift, ['script', 'test', path, ...options], {stdio: ['ignore', file, file]});
    closeSync(file);
    const output = readFileSync(log, 'utf8');
    rmSync(log);
    return signal || error ? `${signal ?? error}\n${output}` : output;
}

// In the words that the expected lines use.
function readOutput(output) {
    return output
        .replace(/^\d+\.drs:\d+:\d+: (.*)((?:\n {4}.*)*)/gm, (_, message, calls) => describeFault(
            Object.keys(CAUSES).find((cause) => CAUSES[cause].test(message)) ?? message,
            calls.match(/(?<=\.drs:)\d+/g) ?? []))
        .replace(/^(ok|FAILED) +\d+\.drs: /gm, '$1 ')
        .replace(/\d+ passed, \d+ failed\n$/, '')
        .split('\n')
        .slice(0, -1);
}

function sameWord(expected, actual) {
    const [width, digits] = expected.split('~');
    if (digits === undefined) {
        return expected === actual;
    }
    const read = width === 'f32' ? Math.fround(Number(actual)) : Number(actual);
    return digits === 'NaN' ? actual === digits : actual !== '' && read === Number(digits);
}

function sameLine(expected, actual) {
    const [wanted, found] = [expected, actual].map((line) => line.split(/([\s,()[\]])/));
    return wanted.length === found.length && wanted.every((word, i) => sameWord(word, found[i]));
}

function main([drift, first, count, ...options]) {
    const tally = {programs: 0, lines: 0, faults: 0, differences: 0};
    for (let seed = Number(first); seed < Number(first) + Number(count); ++seed) {
        const {source, expected} = generate(seed);
        if (expected.length === 0) {
            continue;
        }
        const path = `${seed}.drs`;
        writeFileSync(path, source);
        const actual = readOutput(run(drift, path, options));
        const [wanted, found] = [expected, actual].map((lines) => [...lines, '(the end)']);
        const wrong = wanted.findIndex((line, i) => !sameLine(line, found[i] ?? ''));
        tally.programs += 1;
        tally.lines += expected.length;
        tally.faults += expected.filter((line) => line.startsWith('fault')).length;
        if (wrong < 0) {
            rmSync(path);
        } else {
            tally.differences += 1;
            console.log(`seed ${seed}, line ${wrong + 1} of its output:\n  expected ${wanted[wrong]}\n  but got  ${found[wrong]}`);
        }
    }
    console.log(Object.entries(tally).map(([name, total]) => `${total} ${name}`).join(', '));
    return tally.programs > 0 && tally.differences === 0;
}

process.exitCode = main(process.argv.slice(2)) ? 0 : 1;
