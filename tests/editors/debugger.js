// `drift script debug`, as an editor uses it.
const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const {Debugger} = require('./debug_client');
const {drift, makeFolder, frame, unframe, runCases} = require('./harness');

const SCRIPT = {'rules.drs': `data Crate { mass: f32, label: String?, inside: List<Crate> }
enum Order { Wait, March(Vec3) }

fn double(n: u32) -> u32 {
    let twice = n * 2 // doubling
    return twice // doubled
}

fn main() -> u32 {
    var crate = Crate { mass: 2.5, label: some("tea"), inside: [] } // first
    push(crate.inside, crate)
    let prices = ["rope": 2, "lamp": 12]
    let order = Order.March(vec3(1, 2, 3))
    let key = "lamp"
    var sum: u32 = 0
    // blank
    for i in 0..3 { // loop
        let key = i
        sum += double(i) // adding
    }
    print("é {}", sum) // printing
    return sum // last
}

@test fn overflows() {
    var counts: List<u8> = [255]
    bump(counts) // bumping
}

fn bump(counts: mut List<u8>) {
    let step: u8 = 1
    counts[0] += step // faulty
}
`};
const RULES = `component Fuel { litres: f32 = 40 }
event Low { left: f32 }
data Lamp { flashes: u32 }
data Menu { frames: u32 = 0 }

task blink(lamp: mut Lamp) {
    while true {
        let pause = 100ms
        await fixedTime(pause) // waiting
        lamp.flashes += 1 // flashing
    }
}

fn start() {
    spawn blink(Lamp { flashes: 0 }) // starting
}

fn burn(fuel: mut Fuel) {
    fuel.litres -= 1 // burning
    if fuel.litres == 37 {
        emit Low { left: fuel.litres } // emitting
    }
}

on Low as low {
    print("low {}", low.left) // hearing
}

system Drive {
    update {
        for e in query<Fuel, transform>() {
            e.transform.position.x += 0.5 // driving
        }
        for e in query<Fuel>() {
            burn(e.Fuel) // calling
        }
    }
}

fn interface(menu: mut Menu) {
    menu.frames += 1
    let seen = menu.frames // drawing
}
`;
const GAME = {
    'drift.json': {drift: 1, scene: 'road.json', scripts: ['rules.drs']},
    'road.json': {drift: 1, entities: [{name: 'truck', transform: {position: [0, 1, 2]}, Fuel: {}}]},
    'rules.drs': RULES,
};
const TICKS = ['--headless', '--ticks', '20'];

function play(folder, ...options) {
    const run = spawnSync(drift, ['run', '.', ...options], {cwd: folder, encoding: 'utf8'});
    assert.equal(run.status, 0, run.stderr);
    return run.stdout;
}

runCases({
    async steps_go_in_over_and_out(atEnd) {
        const client = await Debugger.launch(atEnd, SCRIPT, {program: 'rules.drs', stopOnEntry: true}, ['blank']);
        assert.equal(await client.begin(), 'entry main: first');
        assert.deepEqual(client.moved.map(each => [each.verified, each.line]), [[true, 17]]);
        assert.equal(await client.go(), 'breakpoint main: loop');
        await client.go('next');
        assert.equal(await client.go('next'), 'step main: adding');
        assert.equal(await client.go('stepIn'), 'step double: doubling');
        assert.deepEqual(await client.stack(), ['double: doubling', 'main: adding']);
        assert.equal(await client.go('stepOut'), 'step main: 18');
        await client.go('next');
        assert.equal(await client.go('next'), 'step main: 18');
        assert.deepEqual((await client.breakAt(['last'])).map(each => each.verified), [true]);
        assert.equal(await client.go(), 'breakpoint main: last');
        assert.equal(client.output.stdout, 'é 6\n');
        assert.equal(await client.go(), 0);
        assert.equal(client.output.stdout, 'é 6\n6\n');
    },

    async locals_can_be_opened_and_named(atEnd) {
        const client = await Debugger.launch(atEnd, SCRIPT, {program: 'rules.drs'}, ['doubled', 'printing']);
        await client.begin();
        await client.go();
        assert.deepEqual(await client.locals(), {n: '1', twice: '2'});
        assert.equal(await client.value('key', 1), '1');
        await client.breakAt(['printing']);
        await client.go();
        const {crate, ...others} = await client.locals();
        assert.match(crate, /^Crate \{ mass: 2.5, label: some\("tea"\), inside: \[Crate \{/);
        assert.deepEqual(others, {prices: '["rope": 2, "lamp": 12]', order: 'March((1, 2, 3))', key: '"lamp"', sum: '6'});
        assert.deepEqual(Object.keys(await client.open('crate.inside[0]')), ['mass', 'label', 'inside']);
        assert.deepEqual(await client.open('prices', {start: 1, count: 1}), {'"lamp"': '12'});
        assert.deepEqual(await client.open('order'), {x: '1', y: '2', z: '3'});
        for (const [expression, wanted] of [['crate.inside[0].inside[0].mass', '2.5'], ['prices["rope"]', '2'],
            [' prices[key] ', '12'], ['order.y', '2']]) {
            assert.equal(await client.value(expression), wanted);
        }
        assert.equal((await client.evaluate('prices')).type, 'Map<String, f32>');
        for (const [expression, why] of [['i', /no local `i`/], ['crate.inside[1]', /`crate.inside` has no `1`/],
            ['sum + 1', /only a local/], ['crate[', /only a local/], ['', /only a local/]]) {
            await assert.rejects(client.value(expression), why);
        }
    },

    async a_fault_stops_with_its_calls_still_there(atEnd) {
        const client = await Debugger.launch(atEnd, SCRIPT, {program: 'rules.drs', test: true});
        assert.equal(await client.begin(), 'exception bump: faulty');
        assert.equal(client.stop.text, 'overflow: 256 is outside the range of u8');
        assert.deepEqual(await client.stack(), ['bump: faulty', 'overflows: bumping']);
        assert.deepEqual(await client.locals(), {counts: '[255]', step: '1'});
        assert.equal(await client.go(), 1);
        assert.match(client.output.stderr, /rules.drs:32:\d+: overflow/);

        const unbothered = await Debugger.launch(atEnd, SCRIPT, {program: 'rules.drs', test: true});
        await unbothered.setExceptionBreakpointsRequest({filters: []});
        assert.equal(await unbothered.begin(), 1);
    },

    async entities_show_their_components_and_handlers_their_callers(atEnd) {
        const client = await Debugger.launch(atEnd, GAME, {args: TICKS}, ['starting', 'driving']);
        assert.equal(await client.begin(), 'breakpoint start: starting');
        await client.go();
        assert.equal(await client.go(), 'breakpoint system Drive: driving');
        assert.deepEqual(await client.locals(), {world: 'World', e: 'Entity(truck)'});
        assert.equal((await client.open('e')).Fuel, '{"litres": 39}');
        assert.equal(await client.value('e.transform.position'), '[0.5, 1, 2]');
        assert.equal(await client.value('e.transform.position.z'), '2');
        await client.breakAt(['hearing']);
        await client.go();
        assert.deepEqual(await client.stack(), ['on Low: hearing', 'burn: emitting', 'system Drive: calling']);
        assert.deepEqual(await client.locals(), {low: 'Low { left: 37 }'});
        assert.equal(await client.value('fuel.litres', 1), '37');
        assert.equal(await client.value('e', 2), 'Entity(truck)');
    },

    async a_waiting_task_is_a_thread_and_a_step_follows_it(atEnd) {
        const client = await Debugger.launch(atEnd, GAME, {args: TICKS}, ['waiting']);
        await client.begin();
        assert.deepEqual(await client.stack(), ['task blink: waiting', 'start: starting']);
        await client.breakAt([]);
        assert.equal(await client.go('next'), 'step task blink: flashing');
        await client.breakAt(['driving']);
        await client.go();
        const {threads} = (await client.threadsRequest()).body;
        assert.deepEqual(threads.map(each => each.name), ['Game', 'task blink #1']);
        assert.deepEqual(await client.stack(threads[1].id), ['task blink: waiting']);
        assert.deepEqual(await client.locals(), {lamp: 'Lamp { flashes: 1 }', pause: '0.1'});
        await client.breakAt([]);
        assert.equal(await client.go('next', threads[1].id), 'step task blink: flashing');
    },

    async looking_at_everything_leaves_the_fingerprint(atEnd) {
        const client = await Debugger.launch(atEnd, GAME, {args: [...TICKS, '--check-rollback', '4'], stopOnEntry: true},
            ['burning']);
        let burns = 0;
        for (let place = await client.begin(); place !== 0; place = await client.go('stepIn')) {
            burns += place.endsWith('burning');
            for (const name of Object.keys(await client.locals())) {
                await client.evaluate(name);
            }
            await client.threadsRequest();
        }
        assert.equal(burns, 20, 'a tick that is played again must not stop');
        assert.equal(client.output.stdout, `low 37\n${play(client.folder, ...TICKS)}`);
    },

    async a_replay_stops_from_where_it_is_sought(atEnd) {
        const folder = makeFolder(GAME);
        const recorded = play(folder, ...TICKS, '--record', 'run.replay');
        const client = await Debugger.launch(atEnd, folder, {args: ['--headless', '--replay', 'run.replay', '--seek', '12']},
            ['starting', 'burning']);
        assert.equal(await client.begin(), 'breakpoint burn: burning');
        assert.equal(await client.value('fuel.litres'), '28');
        await client.breakAt([]);
        assert.equal(await client.go(), 0);
        assert.ok(client.output.stdout.endsWith(recorded));
    },

    async the_frame_realm_stops_too(atEnd) {
        const client = await Debugger.launch(atEnd, GAME,
            {args: [...TICKS, '--screenshot', 'a.png', '--size', '64x64', '--quality', 'low']}, ['drawing']);
        assert.equal(await client.begin(), 'breakpoint interface: drawing');
        assert.deepEqual(await client.locals(), {menu: 'Menu { frames: 1 }'});
        await client.stack((await client.threadsRequest()).body.threads[1].id);
        assert.equal(await client.value('lamp.flashes'), '3');
    },

    async a_breakpoint_outlasts_a_reload_in_a_window(atEnd) {
        if (!process.env.DISPLAY) {
            return 'there is no display';
        }
        const client = await Debugger.launch(atEnd, GAME, {args: ['--size', '64x64', '--quality', 'low']}, ['burning', 'drawing']);
        await client.begin();
        fs.writeFileSync(client.file, RULES.replace('fn burn(fuel: mut Fuel) {', '$& let edited = 7')
            .replace('menu.frames += 1', '$& let edited = 8'));
        for (const [place, value] of [['breakpoint burn: burning', '7'], ['breakpoint interface: drawing', '8']]) {
            while (await client.go() !== place || (await client.locals()).edited !== value) {
                assert.equal(client.output.stderr, '');
            }
        }
        assert.equal(await client.go('terminate'), 0);
    },

    async a_running_game_pauses_and_quits_with_its_recording(atEnd) {
        const args = ['--headless', '--ticks', '2000000000'];
        for (const [rules, wanted] of [[RULES, /^pause (system|burn|task|start|on)/],
            ['component Fuel { }', /^pause between ticks/]]) {
            const client = await Debugger.launch(atEnd, {...GAME, 'rules.drs': rules}, {args: [...args, '--save', 'end.checkpoint']});
            await client.configurationDoneRequest();
            await assert.rejects(client.stack(), /not stopped/);
            assert.match(await client.go('pause'), wanted);
            assert.equal(await client.go('terminate'), 0);
            assert.ok(fs.existsSync(path.join(client.folder, 'end.checkpoint')));
            await Promise.all([once(client._adapterProcess, 'exit'), client.disconnectRequest()]);
        }
    },

    async endless_scripts_can_be_looked_at_and_left(atEnd) {
        const deep = await Debugger.launch(atEnd, {'rules.drs': 'fn main() { f(0) }\nfn f(n: u32) { f(n + 1) }'}, {program: 'rules.drs'});
        assert.equal(await deep.begin(), 'exception f: 2');
        assert.equal(await deep.value('n'), `${deep.frames.length - 2}`);
        assert.ok(deep.frames.length > 1000);
        deep._adapterProcess.stdin.end();
        assert.deepEqual(await once(deep._adapterProcess, 'exit'), [0, null]);

        const busy = await Debugger.launch(atEnd, {'rules.drs': 'fn main() { var n: u8 = 0\nwhile true { n = n +% 1 } }'},
            {program: 'rules.drs', args: ['--budget', '1000000000000000'], stopOnEntry: true});
        await busy.begin();
        await busy.continueRequest({threadId: 1});
        assert.match(await busy.go('pause'), /^pause main/);
        assert.equal(await busy.go('terminate'), 1);
    },

    async bad_requests_are_refused(atEnd) {
        await assert.rejects(Debugger.launch(atEnd, {}, {program: 'gone'}), /gone: there is no such file/);
        await assert.rejects(Debugger.launch(atEnd, GAME, {args: '--headless'}), /list of strings/);
        const wrong = await Debugger.launch(atEnd, GAME, {args: ['--tick', '1']});
        assert.equal(await wrong.begin(), 2);
        assert.match(wrong.output.stderr, /--ticks/);

        const client = await Debugger.launch(atEnd, GAME, {args: TICKS}, ['burning']);
        await client.begin();
        const set = (file, line) => client.setBreakpointsRequest({source: {path: file}, breakpoints: [{line}]});
        assert.equal((await set('gone.drs', 1)).body.breakpoints[0].verified, false);
        assert.equal((await set(client.file, 9999)).body.breakpoints[0].verified, false);
        await assert.rejects(set(client.file, -1), /each with a line/);
        await assert.rejects(client.stack(99), /no thread 99/);
        await assert.rejects(client.scopesRequest({frameId: 99}), /no such frame/);
        await assert.rejects(client.parts(1e12), /no such variablesReference/);
        await assert.rejects(client.customRequest('attach'), /no command "attach"/);
        await assert.rejects(client.launchRequest({program: '.'}), /already/);
        fs.rmSync(client.file);
        assert.equal((await client.stackTraceRequest({threadId: 1})).body.stackFrames[0].source, undefined);
        assert.equal(await client.go(), 0);
    },

    bad_messages_are_reported_and_the_next_is_heard() {
        const request = (seq, command) => frame({seq, type: 'request', command});
        const run = spawnSync(drift, ['script', 'debug'], {input: [request(1, 'threads'), 'garbage\r\n\r\n',
            'Content-Length: 99999999999\r\n\r\n', frame('{'), request(2, 'initialize'), request(3, 'launch'), 'Content-'].join('')});
        assert.deepEqual(unframe(run.stdout).map(said => said.event ?? said.success),
            [false, 'output', 'output', 'output', true, 'initialized', false]);
        assert.equal(run.status, 0);
    },
});
