// node translator.js: the step that makes WGSL keeps a shader's meaning, and refuses what it cannot.
const assert = require('node:assert');
const {execFileSync, spawnSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const FOLDER = path.resolve(__dirname, '../../../src/device/gpu/webgpu/translator');
const {shorten} = require(`${FOLDER}/shorten.js`);

function translate(stage, glsl) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'drift-wgsl-'));
    const [spirv, wgsl] = ['a.spirv', 'a.wgsl'].map(name => path.join(folder, name));
    try {
        execFileSync('glslangValidator', ['-V', '--stdin', '-S', stage, '-o', spirv], {input: `#version 450\n${glsl}`});
        const {status, stderr} = spawnSync(process.execPath, [`${FOLDER}/main.js`, spirv, wgsl], {encoding: 'utf8'});
        return {status, stderr, text: fs.existsSync(wgsl) ? fs.readFileSync(wgsl, 'utf8') : null};
    } finally {
        fs.rmSync(folder, {recursive: true});
    }
}

// Every expression of that depth, bracketed as twgsl does.
function expressions(depth) {
    if (depth === 0) {
        return ['p', '-(q)'];
    }
    const smaller = expressions(depth - 1);
    const joined = smaller.flatMap(left => smaller.flatMap(right => [...'+-*/%'].map(sign => `(${left} ${sign} ${right})`)));
    return [...expressions(0), ...joined, ...joined.map(each => `-(${each})`)];
}

const cases = {
    // JavaScript binds and rounds arithmetic in the same order as WGSL.
    dropping_brackets_changes_no_bit() {
        const evaluate = code => new Function('p', 'q', code)(0.7, 1 / 3);
        for (const expression of expressions(2)) {
            const [long, short] = [text => text, shorten].map(form => form(`let r = ${expression};\nreturn r;`));
            assert.strictEqual(evaluate(short), evaluate(long), `${long} became ${short}`);
        }
        assert.strictEqual(shorten('r = ((p * q) + (p - q));'), 'r=p*q+(p-q);');
    },
    brackets_stay_where_wgsl_needs_them() {
        for (const text of ['r=f((p<q),p>q);', 'r=(p&q)|q;', 'r=(p+q)<<q;', 'r=(p*q).x;', 'r=array<f32,1u>(p);']) {
            assert.strictEqual(shorten(text), text);
        }
    },
    a_value_is_not_moved_past_a_write_or_into_a_branch() {
        const around = between => shorten(`{\nlet x_1 = p.x;\n${between}\nr = x_1;\n}`);
        assert.strictEqual(around('q = 1f;'), '{q=1f;r=p.x;}');
        for (const between of ['p.x = 1f;', 'workgroupBarrier();', 'if (q) {', 'q = atomicAdd(&(p), 1u);']) {
            assert.match(around(between), /^{let a=p\.x;.*r=a;}$/);
        }
    },
    a_float_keeps_its_bits() {
        for (const digits of ['0.10000000149011611938', '16777215.0', '3.40282346638528859812e+38', '1e-30', '0.0']) {
            assert.strictEqual(Math.fround(parseFloat(shorten(`${digits}f`))), Math.fround(Number(digits)));
        }
    },
    an_invariant_position_stays_so() {
        const shader = 'layout(location = 0) in vec4 place; void main() { gl_Position = place; }';
        assert.match(translate('vert', `invariant gl_Position; ${shader}`).text, /@invariant/);
        assert.doesNotMatch(translate('vert', shader).text, /@invariant/);
    },
    a_workgroup_can_share_coherent_storage() {
        const {text} = translate('comp', `#extension GL_KHR_memory_scope_semantics : require
            layout(local_size_x = 2) in; layout(binding = 0) coherent buffer block { uint words[]; };
            void main() {
                words[gl_LocalInvocationID.x] = 1u;
                controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
            }`);
        assert.match(text, /storageBarrier\(\)/);
    },
    a_shader_that_wgsl_forbids_fails_the_build() {
        const {status, stderr, text} = translate('frag', `layout(location = 0) in float x; layout(location = 0) out float y;
            void main() { y = 0.0; if (x > 0.0) { y = dFdx(x); } }`);
        assert.deepStrictEqual([status, text], [1, null]);
        assert.match(stderr, /cannot be translated to WGSL[^]*uniform control flow/);
    },
};

for (const [name, run] of Object.entries(cases)) {
    try {
        run();
        console.log(`[       OK ] ${name}`);
    } catch (error) {
        console.log(`${error.stack}\n[  FAILED  ] ${name}`);
        process.exitCode = 1;
    }
}
