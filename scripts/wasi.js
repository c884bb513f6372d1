// node wasi.js PROGRAM.wasm [ARGUMENT...] runs a WASI program as a native one, on this machine's files.
const {readFileSync} = require('node:fs');
const {WASI} = require('node:wasi');

const args = process.argv.slice(2);
const wasi = new WASI({
    version: 'preview1',
    args,
    env: {...process.env, PWD: process.cwd()},
    preopens: {'/': '/'},
    returnOnExit: true,
});
const program = new WebAssembly.Module(readFileSync(args[0]));
const instance = new WebAssembly.Instance(program, {wasi_snapshot_preview1: wasi.wasiImport});
process.exitCode = wasi.start(instance);
