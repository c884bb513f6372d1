// Wins the first game in Chromium with the keyboard alone, and replays that round natively.
const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {Game, build, runCases, serveGame} = require('./harness');

const TICKS_A_FRAME = 4;
const NEAR = 1.7;
// Each orb and, if a wall may be in the way, a point from which none is.
const ROUTE = [['orb-path'], ['orb-tower'], ['orb-terrace', [0, -4]], ['orb-leap', [0, -9.6]],
    ['orb-cloister', [6.5, -4.5]], ['orb-pyramid', [7.5, -4.2]], ['orb-fountain'], ['orb-jump']];

function wayBetween([fromX, fromZ], [toX, toZ]) {
    const length = Math.hypot(toX - fromX, toZ - fromZ);
    return {x: (toX - fromX) / length, z: (toZ - fromZ) / length, length};
}

// Keys give only eight ways, so it makes for a point a little further along the line.
function wayAlong(feet, start, end) {
    const line = wayBetween(start, end);
    const [x, z] = [feet[0] - start[0], feet[1] - start[1]];
    const onLine = Math.abs(x * line.z - z * line.x) < 1;
    const ahead = onLine ? Math.min(x * line.x + z * line.z + 1, line.length) : 0;
    return wayBetween(feet, [start[0] + ahead * line.x, start[1] + ahead * line.z]);
}

function keysFor(entities, held) {
    const [name, approach] = ROUTE.find(([orb]) => entities[orb]);
    const {transform: {position: feet}, character} = entities.player;
    const orb = entities[name].transform.position;
    const toOrb = wayBetween([feet[0], feet[2]], [orb[0], orb[2]]);
    const way = !approach || toOrb.length < NEAR ? toOrb : wayAlong([feet[0], feet[2]], approach, [orb[0], orb[2]]);
    const rise = orb[1] - feet[1];
    const blocked = Math.hypot(...character.move) > 0 && Math.hypot(character.velocity[0], character.velocity[2]) < 0.5;
    const leap = toOrb.length < NEAR && rise > 1.3 && rise < 2.6;
    // A diagonal slides it past a column.
    const slant = blocked ? 0 : Math.sin(Math.PI / 8);
    return {KeyD: way.x > slant, KeyA: way.x < -slant, KeyS: way.z > slant, KeyW: way.z < -slant,
        Space: character.grounded && !held.Space && (leap || blocked)};
}

async function win(browser, backend) {
    const watched = ['player', 'round', ...ROUTE.map(([orb]) => orb)].join();
    const url = await serveGame('first-game', ['--trace', '/dev/stdout', '--watch', watched, '--set', 'shadows=false']);
    const game = await (await Game.open(browser, `${url}?backend=${backend}`, {context: {viewport: {width: 128, height: 72}}})).start();
    const script = [];
    let held = {};
    while (game.trace.entities.round.round.phase === 'playing') {
        const {tick, entities} = game.trace;
        const keys = keysFor(entities, held);
        for (const [key, down] of Object.entries(keys).filter(([each, value]) => value !== Boolean(held[each]))) {
            await game.page.keyboard[down ? 'down' : 'up'](key);
        }
        held = keys;
        script.push({tick, action: 'move', value: [keys.KeyD - keys.KeyA, keys.KeyW - keys.KeyS]},
            {tick, action: 'jump', value: keys.Space});
        await game.step(1, TICKS_A_FRAME);
    }
    assert.equal(game.trace.entities.round.round.phase, 'won');
    assert.deepEqual(game.complaints, []);

    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'drift-'));
    fs.writeFileSync(`${folder}/input.json`, JSON.stringify(script));
    const {tick, fingerprint} = game.trace;
    const native = execFileSync(`${build}/examples/first-game`, ['--headless', '--ticks', tick, '--input', `${folder}/input.json`]);
    fs.rmSync(folder, {recursive: true});
    assert.equal(`tick ${tick} fingerprint ${fingerprint}\n`, String(native));
}

runCases({
    the_first_game_is_won_by_keys_on_webgl2: browser => win(browser, 'webgl2'),
    the_first_game_is_won_by_keys_on_webgpu: browser => win(browser, 'webgpu'),
});
