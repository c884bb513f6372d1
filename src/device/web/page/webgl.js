// WebGL2, as the C functions of GLES 3.0 that src/device/gpu/gles calls.

/** @typedef {import('./memory.js').Memory} Memory */

const BACKEND_NUMBER = 2; // DRIFT_GPU_GLES
const NAME_SIZE = 256; // of each text in drift_gl_features
const WORD = 4;
const FULL = 255;

/** @type {WebGLContextAttributes} */
const ATTRIBUTES = {alpha: false, antialias: false, depth: false, powerPreference: 'high-performance'};

// These take and give only numbers, just as in C.
const PLAIN = `ActiveTexture BlendFunc BlitFramebuffer CheckFramebufferStatus ColorMask CopyBufferSubData CullFace
DepthFunc DepthMask Disable DisableVertexAttribArray DrawArraysInstanced DrawElementsInstanced Enable
EnableVertexAttribArray EndQuery Finish Flush FrontFace GetError PixelStorei ReadBuffer ReadPixels
RenderbufferStorageMultisample Scissor TexStorage2D TexStorage3D VertexAttribDivisor VertexAttribIPointer
VertexAttribPointer Viewport`.split(/\s/);

/**
 * Turns on the extensions that there are, as each new context needs.
 * @param {WebGL2RenderingContext} gl
 */
function extend(gl) {
    const floats = gl.getExtension('EXT_color_buffer_float');
    const halves = floats ?? gl.getExtension('EXT_color_buffer_half_float');
    const clip = gl.getExtension('EXT_clip_control');
    clip?.clipControlEXT(clip.LOWER_LEFT_EXT, clip.ZERO_TO_ONE_EXT);
    const anisotropy = gl.getExtension('EXT_texture_filter_anisotropic');
    const timers = gl.getExtension('EXT_disjoint_timer_query_webgl2');
    const blocks = [
        gl.getExtension('WEBGL_compressed_texture_s3tc') && gl.getExtension('WEBGL_compressed_texture_s3tc_srgb'),
        gl.getExtension('EXT_texture_compression_rgtc'),
        gl.getExtension('EXT_texture_compression_bptc'),
        gl.getExtension('WEBGL_compressed_texture_etc'),
        gl.getExtension('WEBGL_compressed_texture_astc'),
    ];
    // In the order of drift_gl_features.
    return {halves, features: [floats, clip, anisotropy, timers, ...blocks]};
}

/** @param {WebGL2RenderingContext} gl */
function nameDevice(gl) {
    // Firefox tells the name plainly, and warns of the extension.
    const plain = gl.getParameter(gl.RENDERER);
    const names = plain === 'WebKit WebGL' ? gl.getExtension('WEBGL_debug_renderer_info') : null;
    return String(names ? gl.getParameter(names.UNMASKED_RENDERER_WEBGL) : plain);
}

/**
 * Draws a green point, and reads it back.
 * @param {WebGL2RenderingContext} gl
 */
function drawsAPixel(gl) {
    const program = gl.createProgram();
    const stages = /** @type {const} */ ([
        [gl.VERTEX_SHADER, 'void main(){gl_Position=vec4(0,0,0.5,1);gl_PointSize=1.0;}'],
        [gl.FRAGMENT_SHADER, 'out lowp vec4 color;void main(){color=vec4(0,1,0,1);}'],
    ]);
    for (const [type, text] of stages) {
        const shader = gl.createShader(type);
        if (!program || !shader) {
            return false;
        }
        gl.shaderSource(shader, `#version 300 es\n${text}`);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.drawArrays(gl.POINTS, 0, 1);
    const pixel = new Uint8Array(WORD);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    // Browsers that resist fingerprinting add a little noise.
    return pixel[1] - pixel[0] > FULL / 2;
}

// On a scratch canvas, since a canvas keeps the first kind of context that it is given.
function prove() {
    const canvas = Object.assign(document.createElement('canvas'), {width: 1, height: 1});
    let reason = '';
    canvas.addEventListener('webglcontextcreationerror', event => {
        reason = /** @type {WebGLContextEvent} */ (event).statusMessage;
    });
    const gl = canvas.getContext('webgl2', ATTRIBUTES);
    if (!gl) {
        throw new Error(`the browser gives no WebGL2 context${reason && ` (${reason})`}`);
    }
    if (!extend(gl).halves) {
        throw new Error(`${nameDevice(gl)} has neither EXT_color_buffer_float nor EXT_color_buffer_half_float`);
    }
    if (!drawsAPixel(gl)) {
        throw new Error(`a test pixel did not come back from ${nameDevice(gl)}`);
    }
}

/** The numbers by which C knows WebGL's objects. 0 is none. */
class Names {
    constructor() {
        /** @type {any[]} */
        this.objects = [null];
        /** @type {number[]} */
        this.free = [];
    }

    /** @param {unknown} object */
    add(object) {
        const name = this.free.pop() ?? this.objects.length;
        this.objects[name] = object;
        return name;
    }

    /** @param {number} name */
    take(name) {
        const object = this.objects[name];
        if (name !== 0) {
            this.objects[name] = null;
            this.free.push(name);
        }
        return object;
    }

    clear() {
        this.objects.length = 1;
        this.free.length = 0;
    }
}

/** @typedef {Record<string, (...numbers: number[]) => unknown>} Functions */

/**
 * C makes and deletes one object at a time.
 * @param {WebGL2RenderingContext} gl
 * @param {Memory} memory
 * @param {Names} names
 * @returns {Functions}
 */
function objectFunctions(gl, memory, names) {
    const {objects} = names;
    /** @type {Functions} */
    const functions = {
        BindBuffer: (target, name) => gl.bindBuffer(target, objects[name]),
        BindBufferRange: (target, point, name, offset, size) => gl.bindBufferRange(target, point, objects[name], offset, size),
        BindFramebuffer: (target, name) => gl.bindFramebuffer(target, objects[name]),
        BindRenderbuffer: (target, name) => gl.bindRenderbuffer(target, objects[name]),
        BindSampler: (unit, name) => gl.bindSampler(unit, objects[name]),
        BindTexture: (target, name) => gl.bindTexture(target, objects[name]),
        BindVertexArray: name => gl.bindVertexArray(objects[name]),
        FramebufferRenderbuffer: (target, point, kind, name) => gl.framebufferRenderbuffer(target, point, kind, objects[name]),
        FramebufferTexture2D: (target, point, kind, name, level) => gl.framebufferTexture2D(target, point, kind, objects[name], level),
        FramebufferTextureLayer: (target, point, name, level, layer) => gl.framebufferTextureLayer(target, point, objects[name], level, layer),
        SamplerParameteri: (name, key, value) => objects[name] && gl.samplerParameteri(objects[name], key, value),
        BeginQuery: (target, name) => objects[name] && gl.beginQuery(target, objects[name]),
        GetQueryObjectuiv: (name, key, result) => {
            memory.now.words[result >>> 2] = objects[name] && gl.getQueryParameter(objects[name], key);
        },
        FenceSync: (condition, flags) => names.add(gl.fenceSync(condition, flags)),
        ClientWaitSync: name => (objects[name] ? gl.clientWaitSync(objects[name], 0, 0) : gl.WAIT_FAILED),
        DeleteSync: name => gl.deleteSync(names.take(name)),
    };
    const byName = /** @type {any} */ (gl);
    for (const kind of ['Buffer', 'Framebuffer', 'Query', 'Renderbuffer', 'Sampler', 'Texture', 'VertexArray']) {
        const plural = kind === 'Query' ? 'Queries' : `${kind}s`;
        functions[`Gen${plural}`] = (_count, result) => {
            memory.now.words[result >>> 2] = names.add(byName[`create${kind}`]());
        };
        functions[`Delete${plural}`] = (_count, list) => byName[`delete${kind}`](names.take(memory.now.words[list >>> 2]));
    }
    return functions;
}

/**
 * A context can be lost between any two calls. It may then make null objects, which these refuse.
 * @param {WebGL2RenderingContext} gl
 * @param {Memory} memory
 * @param {Names} names
 * @returns {Functions}
 */
function programFunctions(gl, memory, names) {
    const {objects} = names;
    /** Of the program being built, which is when they are used. @type {WebGLUniformLocation[]} */
    let locations = [];
    /** @param {number} address */
    const text = address => memory.readText(address >>> 0);
    /** @type {Functions} */
    const functions = {
        CreateProgram: () => {
            locations = [];
            return names.add(gl.createProgram());
        },
        CreateShader: type => names.add(gl.createShader(type)),
        DeleteProgram: name => gl.deleteProgram(names.take(name)),
        DeleteShader: name => gl.deleteShader(names.take(name)),
        ShaderSource: (name, _count, list) => gl.shaderSource(objects[name], text(memory.now.words[list >>> 2])),
        CompileShader: name => gl.compileShader(objects[name]),
        AttachShader: (name, shader) => gl.attachShader(objects[name], objects[shader]),
        LinkProgram: name => gl.linkProgram(objects[name]),
        GetProgramiv: (name, key, result) => {
            memory.now.words[result >>> 2] = gl.getProgramParameter(objects[name], key);
        },
        GetShaderInfoLog: (name, room, _length, log) => memory.writeText(log >>> 0, room, gl.getShaderInfoLog(objects[name]) ?? ''),
        GetProgramInfoLog: (name, room, _length, log) => memory.writeText(log >>> 0, room, gl.getProgramInfoLog(objects[name]) ?? ''),
        GetUniformBlockIndex: (name, block) => gl.getUniformBlockIndex(objects[name], text(block)),
        UniformBlockBinding: (name, index, point) => gl.uniformBlockBinding(objects[name], index, point),
        GetUniformLocation: (name, uniform) => {
            const location = gl.getUniformLocation(objects[name], text(uniform));
            return location ? locations.push(location) - 1 : -1;
        },
        Uniform1i: (location, value) => gl.uniform1i(locations[location], value),
    };
    for (const [name, call] of Object.entries(functions)) {
        functions[name] = (...numbers) => (gl.isContextLost() ? 0 : call(...numbers));
    }
    return {...functions, UseProgram: name => gl.useProgram(objects[name])};
}

/**
 * Pointers arrive signed, hence the shifts.
 * @param {WebGL2RenderingContext} gl
 * @param {Memory} memory
 * @returns {Functions}
 */
function memoryFunctions(gl, memory) {
    /**
     * WebGL wants texels as an array of their own type, and so aligned for it.
     * @param {number} format
     * @param {number} type
     * @param {number} address
     * @param {number} count
     */
    const texels = (format, type, address, count) => {
        /** @type {Record<number, {new(buffer: ArrayBuffer, start: number, count: number): ArrayBufferView, BYTES_PER_ELEMENT: number}>} */
        const types = {[gl.HALF_FLOAT]: Uint16Array, [gl.FLOAT]: Float32Array, [gl.UNSIGNED_INT]: Uint32Array,
            [gl.UNSIGNED_INT_5_9_9_9_REV]: Uint32Array};
        const View = types[type] ?? Uint8Array;
        const length = count * ({[gl.RED]: 1, [gl.RG]: 2, [gl.RGB]: 1}[format] ?? 4);
        const {buffer} = memory.now.bytes;
        return address % View.BYTES_PER_ELEMENT === 0
            ? new View(buffer, address, length)
            : new View(buffer.slice(address, address + length * View.BYTES_PER_ELEMENT), 0, length);
    };
    /**
     * @param {number} count
     * @param {number} list
     */
    const words = (count, list) => Array.from(memory.now.words.subarray(list >>> 2, (list >>> 2) + count));
    return {
        BufferData: (target, size, data, usage) =>
            (data ? gl.bufferData(target, memory.now.bytes, usage, data >>> 0, size) : gl.bufferData(target, size, usage)),
        BufferSubData: (target, offset, size, data) => gl.bufferSubData(target, offset, memory.now.bytes, data >>> 0, size),
        TexSubImage2D: (target, level, x, y, width, height, format, type, data) =>
            gl.texSubImage2D(target, level, x, y, width, height, format, type, texels(format, type, data >>> 0, width * height)),
        TexSubImage3D: (target, level, x, y, z, width, height, depth, format, type, data) =>
            gl.texSubImage3D(target, level, x, y, z, width, height, depth, format, type, texels(format, type, data >>> 0, width * height * depth)),
        CompressedTexSubImage2D: (target, level, x, y, width, height, format, size, data) =>
            gl.compressedTexSubImage2D(target, level, x, y, width, height, format, memory.now.bytes, data >>> 0, size),
        CompressedTexSubImage3D: (target, level, x, y, z, width, height, depth, format, size, data) =>
            gl.compressedTexSubImage3D(target, level, x, y, z, width, height, depth, format, memory.now.bytes, data >>> 0, size),
        ClearBufferfv: (kind, index, value) => gl.clearBufferfv(kind, index, memory.now.floats, value >>> 2),
        ClearBufferuiv: (kind, index, value) => gl.clearBufferuiv(kind, index, memory.now.words, value >>> 2),
        DrawBuffers: (count, list) => gl.drawBuffers(words(count, list)),
        InvalidateFramebuffer: (target, count, list) => gl.invalidateFramebuffer(target, words(count, list)),
        GetIntegerv: (key, result) => {
            memory.now.words[result >>> 2] = gl.getParameter(key);
        },
        GetInternalformativ: (target, format, key, _count, result) => {
            memory.now.words[result >>> 2] = gl.getInternalformatParameter(target, format, key)?.[0] ?? 0;
        },
        copyOut: (bytes, size) => gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, memory.now.bytes, bytes >>> 0, size),
    };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./backends.js').Opening} opening
 * @returns {Promise<import('./backends.js').Backend>}
 */
export async function openWebgl(canvas, {fallback}) {
    prove();
    const gl = canvas.getContext('webgl2', ATTRIBUTES);
    if (!gl) {
        throw new Error('the browser gives no second WebGL2 context');
    }
    const names = new Names();
    let life = 1;
    // Without this the browser never gives the context back.
    canvas.addEventListener('webglcontextlost', event => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', () => {
        names.clear();
        life += 1;
    });
    const byName = /** @type {any} */ (gl);
    return {
        name: 'webgl2',
        number: BACKEND_NUMBER,
        module: 'webgl',
        ready: () => !gl.isContextLost(),
        imports: memory => ({
            ...Object.fromEntries(PLAIN.map(name => [name, byName[name[0].toLowerCase() + name.slice(1)].bind(gl)])),
            ...objectFunctions(gl, memory, names),
            ...programFunctions(gl, memory, names),
            ...memoryFunctions(gl, memory),
            life: () => (gl.isContextLost() ? 0 : life),
            describe: (/** @type {number} */ result) => {
                const {features} = extend(gl);
                memory.now.words.set(features.map(feature => (feature ? 1 : 0)), result >>> 2);
                const texts = (result >>> 0) + features.length * WORD;
                memory.writeText(texts, NAME_SIZE, nameDevice(gl));
                memory.writeText(texts + NAME_SIZE, NAME_SIZE, String(gl.getParameter(gl.VERSION)));
                memory.writeText(texts + 2 * NAME_SIZE, NAME_SIZE, fallback);
            },
        }),
    };
}
