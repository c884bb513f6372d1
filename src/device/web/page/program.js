// Starting an instance of a game's program.

/**
 * What is not given is never called: the back end that was not chosen, and in a worker all of it.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.Imports} imports
 */
export async function instantiate(program, imports) {
    for (const {module, name} of WebAssembly.Module.imports(program)) {
        imports[module] = imports[module] ?? {};
        if (!imports[module][name]) {
            imports[module][name] = () => {
                throw new Error(`${module}.${name} is not to be had here`);
            };
        }
    }
    const {exports} = await WebAssembly.instantiate(program, imports);
    const table = /** @type {WebAssembly.Table} */ (exports.__indirect_function_table);
    return {
        start: /** @type {() => void} */ (exports._start),
        memory: /** @type {WebAssembly.Memory} */ (exports.memory),
        /** @type {(pointer: number) => (...args: number[]) => number} */
        functionAt: pointer => table.get(pointer),
    };
}
