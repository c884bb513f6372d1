// node main.js IN.spirv OUT.wgsl [--any-flow]: translates one stage to WGSL, with twgsl. The option
// lets it take derivatives within a branch, as GLSL does, for a game's own shader.
/* eslint-env node */
const fs = require('fs');
const path = require('path');
const vm = require('vm');
const {shorten} = require('./shorten.js');

const HEADER_WORDS = 5;
const OP = {
    constant: 43, specConstantOp: 52, function: 54, variable: 59, decorate: 71, memberDecorate: 72,
    controlBarrier: 224, label: 248,
};
const INVARIANT = 18;
const COHERENT = 23;
const DEVICE_SCOPE = 1;
const STORAGE_SEMANTICS = 0x40;

/** @typedef {{op: number, operands: number[]}} Instruction */

/** @param {number[]} words */
function decode(words) {
    /** @type {Instruction[]} */
    const instructions = [];
    for (let at = HEADER_WORDS; at < words.length;) {
        const end = at + Math.max(words[at] >>> 16, 1);
        instructions.push({op: words[at] & 0xffff, operands: words.slice(at + 1, end)});
        at = end;
    }
    return instructions;
}

/** @param {Instruction} instruction */
function encode({op, operands}) {
    return [(operands.length + 1) << 16 | op, ...operands];
}

/**
 * twgsl knows specialisation constants, but no expression of them. Those become the first
 * instructions of the one function that optimising has left, and the driver folds them there.
 * @param {Instruction[]} instructions
 */
function lowerConstantExpressions(instructions) {
    const lowered = instructions.filter(({op}) => op === OP.specConstantOp)
        .map(({operands: [type, result, op, ...rest]}) => ({op, operands: [type, result, ...rest]}));
    const others = instructions.filter(({op}) => op !== OP.specConstantOp);
    if (lowered.length > 0 && others.filter(({op}) => op === OP.function).length > 1) {
        throw new Error('it computes with specialisation constants, and has a function that was not inlined');
    }
    let start = others.findIndex(({op}) => op === OP.label) + 1;
    while (others[start].op === OP.variable) {
        start++;
    }
    return [...others.slice(0, start), ...lowered, ...others.slice(start)];
}

/**
 * WGSL's storage barrier holds within a workgroup, but twgsl knows it only with the device's scope.
 * @param {Instruction[]} instructions
 */
function widenStorageBarriers(instructions) {
    const constants = instructions.filter(({op}) => op === OP.constant).map(({operands}) => operands);
    for (const {operands} of instructions.filter(({op}) => op === OP.controlBarrier)) {
        const semantics = constants.find(([, id]) => id === operands[2]);
        const scope = constants.find(([type, , value]) => type === semantics?.[0] && value === DEVICE_SCOPE);
        if (semantics && scope && semantics[2] & STORAGE_SEMANTICS) {
            operands[1] = scope[1];
        }
    }
}

/**
 * @param {Instruction} instruction
 * @param {number} decoration
 */
function marks({op, operands}, decoration) {
    return op === OP.decorate && operands[1] === decoration || op === OP.memberDecorate && operands[2] === decoration;
}

/**
 * On failure twgsl prints a message and returns a stub, so any message is an error.
 * @param {number[]} words
 * @returns {Promise<string>}
 */
async function convert(words) {
    const script = require.resolve('@babylonjs/core/assets/twgsl/twgsl.js');
    const folder = path.dirname(script);
    /** @type {string[]} */
    const messages = [];
    const keep = (/** @type {string} */ message) => messages.push(message);
    // A CommonJS script in a package of modules, which also must not find `fetch`.
    /** @type {vm.Context} */
    const scope = {
        require, process, TextDecoder, __dirname: folder, module: {}, exports: {},
        console: {log: keep, warn: keep, error: keep},
    };
    vm.runInNewContext(fs.readFileSync(script, 'utf8'), scope);
    const twgsl = await scope.module.exports(path.join(folder, 'twgsl.wasm'));
    const text = twgsl.convertSpirV2WGSL(Uint32Array.from(words));
    if (messages.length > 0 || !text.includes('fn main(')) {
        throw new Error(messages.join('\n') || 'twgsl made nothing of it');
    }
    return text;
}

/** @param {string} source */
async function translate(source) {
    const words = [...new Uint32Array(Uint8Array.from(fs.readFileSync(source)).buffer)];
    // All of WGSL's storage is coherent, and twgsl refuses to be told so.
    const instructions = lowerConstantExpressions(decode(words)).filter(each => !marks(each, COHERENT));
    widenStorageBarriers(instructions);
    const text = await convert([...words.slice(0, HEADER_WORDS), ...instructions.flatMap(encode)]);
    const invariant = instructions.some(each => marks(each, INVARIANT)) && !text.includes('@invariant');
    return shorten(text
        .replace('@builtin(position)', invariant ? '$& @invariant' : '$&')
        // A layout has one kind of storage binding, which the shader's access must equal.
        .replace(/var<storage, read>/g, 'var<storage, read_write>'));
}

const [source, destination, option] = process.argv.slice(2);
const preamble = option === '--any-flow' ? 'diagnostic(off,derivative_uniformity);' : '';
translate(source).then(text => fs.writeFileSync(destination, preamble + text)).catch(error => {
    console.error(`${source}: cannot be translated to WGSL: ${error.message}`);
    process.exitCode = 1;
});
