// `drift script lsp`, as an editor uses it.
const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const protocol = require('vscode-languageserver-protocol/node');
const {drift, frame, unframe, runCases} = require('./harness');
const {Editor, applyEdits, textIn} = require('./language_client');

const CARGO = `// Something to carry.
// It may be heavy.
data Crate {
    mass: f32 // in kilograms
    label: String?
}
data Chest : Crate { coins: List<u32> }
enum Order { Wait, March(f32) }
component Fuel { litres: f32 = 40 }
event Knock { force: f32 }
let LIMIT = 50

/* What the scales say. */
@pure fn weigh(crate: Crate) -> f32 { return crate.mass }
`;
const IMPORTS = `import { Crate, Chest, Order, Fuel, Knock, LIMIT, weigh } from "./lib/cargo"
import { sqrt } from "std/math"
import { attach, instantiate, read } from "drift/ecs"
`;
const RULES = `${IMPORTS}
prefab Tanker { Fuel { litres: 90 } }

fn pace(order: Order, chest: Chest) -> f32 {
    let load = (chest.mass) + weigh(Crate { mass: LIMIT, label: none })
    return match order { March(speed) => speed / math.sqrt(load), Wait => 0 }
}

task refill(world: World) {
    let truck = ecs.instantiate(world, "Tanker")
    ecs.attach(world, truck, "Fuel")
    await fixedTime(1s)
    print("Fuel 😀 {}", ecs.read(world, truck, "Fuel", "litres"))
    emit Knock { force: truck.Fuel.litres }
}

fn start(world: World) { spawn refill(world) }

system Burn {
    writes Fuel
    update at 25Hz {
        for e in query<Fuel>() { e.Fuel.litres -= 1 }
    }
}
`;
const GAME = {
    'drift.json': {drift: 1, scene: 'one.json', scripts: ['rules.drs'], settings: {tick_rate: 50}},
    'one.json': {drift: 1, entities: [{name: 'Fuel', Fuel: {litres: 3}},
        {name: 'b', prefab: 'lib/van.json', overrides: {Fuel: {Fuel: {litres: 4}}}}]},
    'lib/van.json': {drift: 1, entities: [{name: 'van'}, {name: 'Fuel', Fuel: {}}]},
    'rules.drs': RULES,
    'lib/cargo.drs': CARGO,
    'checks.drs': 'import { Crate, weigh } from "./lib/cargo"\n' +
        '@test fn light() { let mass = 1\n assertEqual(weigh(Crate { mass: mass, label: none }), 1) }\n',
};

const labels = items => items.map(item => item.label);
const codes = diagnostics => diagnostics.map(each => each.code);
const within = body => `${IMPORTS}task t(e: Entity, chest: Chest, maybe: Crate?, order: Order, world: World) {\n${body}`;

function play(folder) {
    const run = spawnSync(drift, ['run', folder, '--headless', '--ticks', '60'], {encoding: 'utf8'});
    assert.equal(run.status, 0, run.stderr);
}

runCases({
    async diagnostics_follow_the_buffer_and_not_the_disk(atEnd) {
        const editor = await Editor.start(atEnd, {'a.drs': 'fn main() { }\n'});
        assert.deepEqual(await editor.type('a.drs'), []);
        const text = 'fn f(height: f32) {\r\n    print("é😀 {}", heigth)\r\n}\r\n';
        const [error] = await editor.type('a.drs', text);
        assert.deepEqual(error.range, {start: {line: 1, character: 20}, end: {line: 1, character: 26}});
        assert.equal(textIn(text, error.range), 'heigth');
        assert.deepEqual([error.code, error.severity], ['DS0205', protocol.DiagnosticSeverity.Error]);
        assert.match(error.message, /did you mean `height`/);
        const [warning] = await editor.type('untitled:Untitled-1', 'import { sqrt } from "std/math"');
        assert.equal(warning.severity, protocol.DiagnosticSeverity.Warning);
        await editor.close('a.drs');
        assert.deepEqual(editor.diagnostics['a.drs'], []);
    },

    async the_game_gives_the_files_and_the_tick_rate(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        assert.deepEqual(await editor.type('lib/cargo.drs', CARGO.replace('LIMIT', 'MOST')), []);
        assert.deepEqual(codes(editor.diagnostics['rules.drs']), ['DS0502']);
        await editor.type('lib/cargo.drs', CARGO);
        assert.deepEqual(editor.diagnostics['rules.drs'], []);

        const system = 'system S { update at 25Hz { } }';
        const lone = await Editor.start(atEnd, {'level.json': {drift: 1, scripts: ['a.drs'], settings: {tick_rate: 50}},
            'a.drs': system, 'b.drs': system});
        assert.deepEqual(await lone.type('a.drs'), []);
        assert.deepEqual(codes(await lone.type('b.drs')), ['DS0133']);
    },

    async completion_knows_what_follows_a_dot_in_an_unfinished_file(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        for (const [body, wanted] of [
            ['chest.‸', ['mass', 'label', 'coins']],
            ['    let x = weigh(chest.m‸\n    let y = 2\n}', ['mass', 'label', 'coins']],
            ['if (maybe?.‸ {\n}\n}', ['mass', 'label']],
            ['# stray\nlet = 3\nlet crates = [chest]\nfor c in crates { print(c.‸) }', ['mass', 'label', 'coins']],
            ['for t in query<Fuel>() {\n t.Fuel.‸\n t.Fuel.litres = 1\n }\n}', ['litres']],
            ['let v = vec3(1, 2, 3) * 2\n v.‸\n}', ['x', 'y', 'z']],
            ['let o = Order.‸', ['Wait', 'March']],
            ['let o = match order { ‸', ['Wait', 'March']],
            ['let c = Crate { ‸ }\n}', ['mass', 'label']],
            ['u8.‸', ['checked', 'clamp', 'wrap']],
            ['ecs.read(world, e, "Fuel", "‸")}', ['litres']],
            ['// chest.‸', []],
            ['let na‸', []],
        ]) {
            assert.deepEqual(labels(await editor.complete('a.drs', within(body))), wanted, body);
        }
    },

    async completion_offers_what_may_stand_there(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        for (const [text, wanted, unwanted] of [
            [within('let near = 1\nif true { let gone = 2 }\nprint(‸)\nlet later = 3\n}'),
                ['near', 'chest', 'weigh', 'LIMIT', 'Order', 'math', 'vector', 'push', 'while'], ['gone', 'later', 'pace']],
            [within('e.‸'), ['Fuel', 'transform', 'light'], ['Crate']],
            [within('e.transform.‸'), ['position', 'rotation'], ['litres']],
            [within('e.mesh = mesh { ‸'), ['sphere'], ['position']],
            [`${IMPORTS}on Knock { ‸ }`, ['world'], []],
            [within('for x in query<‸'), ['Fuel'], ['Crate', 'f32']],
            [within('let x: ‸'), ['Crate', 'f32', 'List', 'World'], ['weigh']],
            [within('await ‸'), ['t', 'fixedTime'], ['weigh']],
            [within('emit ‸'), ['Knock'], ['Crate']],
            [within('ecs.instantiate(world, "‸'), ['Tanker'], ['Fuel']],
            ['system S { update { ‸ } }', ['world'], []],
            ['sys‸', ['system', 'fn', 'import'], ['push']],
            ['import { sqrt, ‸ } from "std/math"', ['sin'], ['sqrt']],
            ['import { ‸ } from "./lib/cargo"', ['Crate', 'weigh', 'Knock'], ['sqrt']],
            ['import { } from "‸', ['std/math', 'drift/ecs', './lib/cargo', './rules'], ['./a']],
        ]) {
            const offered = labels(await editor.complete('a.drs', text));
            assert.deepEqual(wanted.filter(name => !offered.includes(name)), [], text);
            assert.deepEqual(unwanted.filter(name => offered.includes(name)), [], text);
        }
    },

    async a_library_function_comes_with_its_help_and_its_import(atEnd) {
        const editor = await Editor.start(atEnd, {});
        const table = spawnSync(drift, ['script', 'library'], {encoding: 'utf8'}).stdout;
        for (const start of ['', 'import { } from "std/math"\n', 'import { sin } from "std/math"\n',
            'import { unit } from "drift/random" // dice\n']) {
            const items = await editor.complete('a.drs', `${start}fn f() -> f32 { return math.co‸(1) }`);
            const item = items.find(each => each.label === 'cos');
            assert.ok(table.includes(`| \`${item.detail.slice('fn '.length)}\` |  | ${item.documentation.value} |`));
            const text = applyEdits(editor.textOf('a.drs'), [item.textEdit, ...item.additionalTextEdits]);
            assert.deepEqual((await editor.type('a.drs', text)).filter(each => each.code !== 'DS0290'), [], text);
            const again = await editor.complete('a.drs', text.replace('math.cos', 'math.‸cos'));
            assert.equal(again.find(each => each.label === 'cos').additionalTextEdits, undefined);
        }
    },

    async every_name_in_the_library_can_be_completed_and_explained(atEnd) {
        const editor = await Editor.start(atEnd, {});
        const sections = spawnSync(drift, ['script', 'library'], {encoding: 'utf8'}).stdout.split('\n## ').slice(1);
        assert.ok(sections.length > 10);
        for (const section of sections) {
            const items = await editor.complete('a.drs', `import { ‸ } from "${section.split('\n')[0]}"`);
            const explained = labels(items.filter(item => item.detail && item.documentation));
            const listed = [...section.matchAll(/^\| `(?:(?:task|data|event|enum|component|let) )?(\w+)/gm)];
            assert.deepEqual(listed.map(row => row[1]).filter(name => !explained.includes(name)), []);
        }
    },

    async hover_gives_the_type_and_the_comment(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        const shown = (signature, help) => `\`\`\`driftscript\n${signature}\n\`\`\`${help ? `\n\n${help}` : ''}`;
        for (const [place, wanted] of [
            ['+ wei‸gh(', shown('fn weigh(crate: Crate) -> f32', 'What the scales say.')],
            ['chest.‸mass', shown('Crate.mass: f32', 'in kilograms')],
            ['sqrt(lo‸ad)', shown('let load: f32')],
            ['=> ‸speed', shown('speed: f32')],
            ['‸March(', shown('Order.March(f32)')],
            [': ‸LIMIT', shown('let LIMIT: f32 = 50')],
            ['{ ‸e.Fuel', shown('e: Entity')],
            ['‸return', undefined],
        ]) {
            assert.equal(await editor.hover('rules.drs', place), wanted);
        }
        assert.match(await editor.hover('rules.drs', '(‸Crate {'), /data Crate \{[^]*\nSomething to carry.\nIt may be heavy.$/);
        assert.match(await editor.hover('rules.drs', 'ecs.‸attach'), /fn attach\(world: World[^]*With its defaults/);
        assert.match(await editor.hover('rules.drs', '‸fixedTime'), /simulation's clock/);
        await editor.type('a.drs', within('e.transform.position.y = 1 }'));
        assert.match(await editor.hover('a.drs', '‸position'), /transform.position: Vec3\n```\n\n\w/);
        assert.equal(await editor.define('a.drs', '‸position'), null);
        await assert.rejects(editor.rename('a.drs', '‸transform', 'place'), /the engine's/);
    },

    async definition_crosses_files(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        for (const [place, wanted] of [
            ['+ wei‸gh(', 'lib/cargo.drs:14:weigh'],
            ['chest.‸mass', 'lib/cargo.drs:4:mass'],
            ['e.Fuel.‸litres', 'lib/cargo.drs:9:litres'],
            ['"‸./lib', 'lib/cargo.drs:1:'],
            ['"‸Tanker"', 'rules.drs:5:Tanker'],
            ['match ‸order', 'rules.drs:7:order'],
            ['spawn ‸refill', 'rules.drs:12:refill'],
            ['math.‸sqrt', null],
        ]) {
            assert.equal(await editor.define('rules.drs', place), wanted);
        }
    },

    async rename_reaches_every_use_and_nothing_else(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        assert.deepEqual(await editor.rename('rules.drs', 'chest.‸mass', 'weight'), {
            'lib/cargo.drs': CARGO.replaceAll('mass', 'weight'),
            'rules.drs': RULES.replaceAll('mass', 'weight'),
            'checks.drs': GAME['checks.drs'].replace('mass:', 'weight:'),
        });
        assert.deepEqual(await editor.rename('rules.drs', 'let ‸truck', 'lorry'), {'rules.drs': RULES.replaceAll('truck', 'lorry')});
        const prepared = await editor.ask(protocol.PrepareRenameRequest.type, 'rules.drs', 'spawn re‸fill');
        assert.equal(textIn(RULES, prepared.range), 'refill');
        assert.deepEqual(editor.messages, []);
    },

    async a_renamed_component_is_renamed_in_scenes_and_the_game_still_plays(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        for (const [place, name] of [['query<‸Fuel', 'Petrol'], ['e.Petrol.‸litres', 'gallons']]) {
            for (const [file, text] of Object.entries(await editor.rename('rules.drs', place, name))) {
                fs.writeFileSync(path.join(editor.folder, file), text);
            }
            play(editor.folder);
        }
        assert.deepEqual(JSON.parse(editor.textOf('one.json')).entities, [{name: 'Fuel', Petrol: {gallons: 3}},
            {name: 'b', prefab: 'lib/van.json', overrides: {Fuel: {Petrol: {gallons: 4}}}}]);
        assert.match(editor.textOf('rules.drs'), /"Fuel 😀 \{\}", ecs.read\(world, truck, "Petrol", "gallons"\)/u);
        assert.match(editor.messages[0], /Saves still have the old name/);
    },

    async rename_refuses_what_would_break(atEnd) {
        const editor = await Editor.start(atEnd, {...GAME, 'other.drs': 'component Oil { }\n// Fuel',
            'a.drs': 'component light from host { range: f32 }\nfn f(a: f32) -> f32 { let b = 2\n return a }'});
        for (const [file, place, name, why] of [
            ['rules.drs', 'chest.‸mass', 'label', /two fields called `label`/],
            ['rules.drs', 'chest.‸mass', 'coins', /from its base/],
            ['rules.drs', '‸Chest)', 'Crate', /declared twice/],
            ['rules.drs', 'query<‸Fuel', 'Oil', /other.drs also declares `Oil`/],
            ['rules.drs', 'let ‸load', 'speed', /rules.drs:9: one `speed` would hide the other/],
            ['rules.drs', 'let ‸load', 'while', /reserved/],
            ['rules.drs', 'let ‸load', '2 words', /not a name/],
            ['rules.drs', 'math.‸sqrt', 'root', /the engine's/],
            ['rules.drs', ': ‸World', 'Earth', /the engine's/],
            ['rules.drs', 'fn ‸start', 'begin', /called by the engine/],
            ['a.drs', '‸range', 'reach', /the engine's/],
            ['a.drs', 'let ‸b', 'a', /would hide/],
        ]) {
            await assert.rejects(editor.rename(file, place, name), why);
        }
        await editor.type('checks.drs', 'fn f() { unknown().mass = 1 }');
        await assert.rejects(editor.rename('rules.drs', 'chest.‸mass', 'weight'), /checks.drs:1: an error hides/);
    },

    async formatting_is_the_formatters(atEnd) {
        const editor = await Editor.start(atEnd, {});
        const format = () => editor.connection.sendRequest(protocol.DocumentFormattingRequest.type,
            {textDocument: {uri: editor.uriOf('a.drs')}, options: {tabSize: 4, insertSpaces: true}});
        await editor.type('a.drs', 'fn f( ){\nprint( "😀" )\n}');
        await editor.type('a.drs', applyEdits(editor.textOf('a.drs'), await format()));
        assert.equal(editor.textOf('a.drs'), 'fn f() {\n    print("😀")\n}\n');
        assert.deepEqual(await format(), []);
        await editor.type('a.drs', 'fn f( {');
        await assert.rejects(format(), /a.drs:1:7: error/);
    },

    async bad_places_and_vanished_files_are_errors(atEnd) {
        const editor = await Editor.start(atEnd, GAME);
        const hover = (name, position) =>
            editor.connection.sendRequest(protocol.HoverRequest.type, {textDocument: {uri: editor.uriOf(name)}, position});
        for (const position of [{line: 9999, character: 0}, {line: -1, character: 0}, {line: 0.5, character: 1e99}, null]) {
            await assert.rejects(hover('rules.drs', position), {code: protocol.ErrorCodes.InvalidParams});
        }
        assert.equal(await hover('rules.drs', {line: 0, character: 9999}), null);
        await editor.type('rules.drs');
        fs.rmSync(editor.folder, {recursive: true});
        await assert.rejects(hover('lib/cargo.drs', {line: 0, character: 0}), /cargo.drs/);
        assert.deepEqual(codes(await editor.type('rules.drs')), ['DS0501']);
        assert.match(await editor.hover('rules.drs', 'let ‸truck'), /truck: Entity/);
        await editor.connection.sendRequest(protocol.ShutdownRequest.type);
        const exit = once(editor.server, 'exit');
        await editor.connection.sendNotification(protocol.ExitNotification.type);
        assert.deepEqual(await exit, [0, null]);
    },

    bad_messages_are_answered_and_the_next_is_heard() {
        const request = (id, method) => frame({jsonrpc: '2.0', id, method, params: {}});
        const input = [request(1, 'textDocument/hover'), 'garbage\r\n\r\n', 'Content-Length: 99999999999999999999\r\n\r\n{}',
            'Content-Length: -1\r\n\r\n', frame('{"id": '), frame('[]'), frame({id: 2}), request('a', 'initialize'),
            request(3, 'initialize'), request(4, 'nothing'), request(5, 'textDocument/rename'), request(6, 'shutdown'),
            request(7, 'textDocument/hover'), 'Content-Length: 50\r\n\r\n{'].join('');
        const run = spawnSync(drift, ['script', 'lsp'], {input});
        const {ParseError, InvalidRequest, InvalidParams, MethodNotFound, ServerNotInitialized} = protocol.ErrorCodes;
        assert.deepEqual(unframe(run.stdout).map(answer => [answer.id, answer.error?.code]), [
            [1, ServerNotInitialized], ...Array(5).fill([null, ParseError]), [2, InvalidRequest], ['a', undefined],
            [3, InvalidRequest], [4, MethodNotFound], [5, InvalidParams], [6, undefined], [7, InvalidRequest]]);
        assert.equal(run.status, 0);
        assert.equal(spawnSync(drift, ['script', 'lsp'], {input: frame({method: 'exit'})}).status, 1);
    },
});
