// Starting an instance of a game's program.

/**
 * What is not given is looked for when it is called: a back end may take another's place.
 * @param {WebAssembly.Module} program
 * @param {WebAssembly.Imports} imports
 */
export async function instantiate(program, imports) {
    /** @type {WebAssembly.Imports} */
    const bound = {};
    for (const {module, name} of WebAssembly.Module.imports(program)) {
        const late = (/** @type {unknown[]} */ ...args) => {
            const found = imports[module]?.[name];
            if (typeof found !== 'function') {
                throw new Error(`${module}.${name} is not to be had here`);
            }
            return found(...args);
        };
        bound[module] = {...bound[module], [name]: imports[module]?.[name] ?? late};
    }
    const {exports} = await WebAssembly.instantiate(program, bound);
    const table = /** @type {WebAssembly.Table} */ (exports.__indirect_function_table);
    return {
        start: /** @type {() => void} */ (exports._start),
        memory: /** @type {WebAssembly.Memory} */ (exports.memory),
        /** @type {(pointer: number) => (...args: number[]) => number} */
        functionAt: pointer => table.get(pointer),
    };
}
