// The TextMate grammar, by the library that VS Code colours with.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');
const {runCases} = require('./harness');

const EXTENSION = 'editors/vscode';

async function loadGrammar() {
    const [listed] = JSON.parse(fs.readFileSync(`${EXTENSION}/package.json`)).contributes.grammars;
    const file = path.join(EXTENSION, listed.path);
    await oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
    return new textmate.Registry({
        onigLib: Promise.resolve(oniguruma),
        loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(file, 'utf8'), file),
    }).loadGrammar(listed.scopeName);
}
const loaded = loadGrammar();

// Each coloured piece, as its text and its innermost scope.
async function colour(text) {
    const grammar = await loaded;
    let state = textmate.INITIAL;
    return text.split('\n').flatMap(line => {
        const {tokens, ruleStack} = grammar.tokenizeLine(line, state);
        state = ruleStack;
        return tokens.filter(token => token.scopes.length > 1).map(token =>
            [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1).replace('.driftscript', '')]);
    });
}

async function scopeOf(text, piece) {
    return (await colour(text)).find(([own]) => own === piece)?.[1];
}

runCases({
    async each_kind_of_token_has_its_scope() {
        for (const [text, piece, scope] of [
            ['@test task wait(lamp: mut Lamp) {', '@test', 'storage.type.annotation'],
            ['@test task wait(lamp: mut Lamp) {', 'wait', 'entity.name.function'],
            ['component light from host {', 'light', 'entity.name.type'],
            ['component light from host {', 'from host', 'keyword.control'],
            ['await fixedTime(2.5ms)', '2.5', 'constant.numeric'],
            ['await fixedTime(2.5ms)', 'ms', 'keyword.other.unit'],
            ['let a = 1e9', 'e9', 'invalid.illegal'],
            ['for i in 0..count {', 'count', 'variable.other'],
            ['for e in query<A>().without<B>() {', 'without', 'keyword.control'],
            ['a +| b', '+|', 'keyword.operator'],
            ['print("{:.2} \\" // no")', '{:.2}', 'constant.other.placeholder'],
            ['print("{:.2} \\" // no")', ' // no', 'string.quoted.double'],
            ['let a = "{} \\" b" // c', '"{} \\" b"', 'string.quoted.double'],
            ['print("open\nreturn', 'return', 'keyword.control'],
            ['/* a\nfn */ let', 'fn ', 'comment.block'],
            ['/* a\nfn */ let', 'let', 'storage.type'],
        ]) {
            assert.equal(await scopeOf(text, piece), scope, `${piece} in ${text}`);
        }
    },

    async a_word_that_is_not_reserved_may_be_a_name() {
        for (const [text, piece] of [['let state = 1', 'state'], ['for data in items {', 'data'], ['f(on, 1)', 'on'],
            ['if update {', 'update'], ['door.scope = 2', 'scope'], ['let format = 1', 'format']]) {
            assert.match(await scopeOf(text, piece), /^variable/, text);
        }
    },

    async every_reserved_word_and_built_in_function_of_the_compiler_is_known() {
        const table = fs.readFileSync('src/sim/script/compiler/syntax.h', 'utf8');
        const words = (from, to) => [...table.slice(table.indexOf(from), table.indexOf(to)).matchAll(/"(\w+)"/g)].map(found => found[1]);
        const reserved = words('X(LET,', 'X(STATE,');
        const functions = words('X(SOME,', '// clang-format on');
        assert.ok(reserved.length > 30 && functions.length > 20);
        for (const word of reserved) {
            assert.match(await scopeOf(word, word), /^(keyword|storage|support|constant)/, word);
        }
        for (const word of functions) {
            assert.equal(await scopeOf(`${word}(a)`, word), 'support.function', word);
        }
    },

    async the_manuals_programs_have_nothing_invalid_or_left_open() {
        const programs = [...fs.readFileSync('docs/language.md', 'utf8').matchAll(/```drs\n([^]*?)```/g)];
        assert.ok(programs.length > 10);
        for (const [, program] of programs) {
            const pieces = await colour(`${program}\nreturn`);
            assert.deepEqual(pieces.filter(([, scope]) => scope.startsWith('invalid')), []);
            assert.deepEqual(pieces.at(-1), ['return', 'keyword.control']);
        }
    },
});
