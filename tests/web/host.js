// The page that hosts a game: its input, its storage, its failures, and the loss of its GPU.
/* global window, document, navigator, GPUAdapter, GPUDevice, HTMLCanvasElement, Storage */
const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const {Game, build, runCases, serve, serveGame} = require('./harness');

const TRACED = ['--trace', '/dev/stdout', '--watch', 'player', '--set', 'shadows=false'];

async function play(browser, {example = 'first-scene', backend = 'webgl2', args = [], ...options} = {}) {
    const url = await serveGame(example, [...TRACED, ...args]);
    return (await Game.open(browser, `${url}?backend=${backend}`, options)).start();
}

function placeOf(game) {
    return game.trace.entities.player.transform.position;
}

function near(got, want, tolerance) {
    assert.ok(got.every((part, i) => Math.abs(part - want[i]) <= tolerance), `${got} is not ${want}`);
}

async function failure(browser, url, script) {
    const game = await Game.open(browser, url, {script});
    await game.page.waitForSelector('#again:visible');
    const message = await game.cover();
    await game.close();
    return message;
}

// Runs in the page, and gives a test the means to take its GPU away.
function holdOnToTheGpu() {
    const requestDevice = GPUAdapter.prototype.requestDevice;
    let device = null;
    GPUAdapter.prototype.requestDevice = async function (...args) {
        device = await requestDevice.apply(this, args);
        return device;
    };
    window.loseGpu = async () => {
        const losing = device ? null : document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
        window.giveGpuBack = () => losing?.restoreContext();
        losing?.loseContext();
        device?.destroy();
        await device?.lost;
        await new Promise(resolve => setTimeout(resolve, 50));
    };
}

async function awaitPicture(game) {
    for (let tries = 0; tries < 500 && await game.cover(); tries++) {
        await game.page.waitForTimeout(20);
        await game.step(1, 0);
    }
}

async function losesItsGpuAndRecovers(browser, backend) {
    const game = await play(browser, {backend, script: holdOnToTheGpu, args: ['--exposure', '0.00003']});
    await game.step(40, 15); // until the hint has faded
    const before = await game.step(1, 1, true);
    await game.page.evaluate(() => window.loseGpu());
    await game.step(3, 5);
    await game.page.evaluate(() => window.giveGpuBack());
    await awaitPicture(game);
    assert.ok(game.lines.some(line => line.includes('the GPU was lost')));
    assert.equal(await game.step(2, 1, true), before);
    const native = execFileSync(`${build}/drift`, ['run', 'examples/first-scene', '--headless', '--ticks', '618']);
    assert.equal(`tick ${game.trace.tick} fingerprint ${game.trace.fingerprint}\n`, String(native));
}

runCases({
    async keys_walk_the_player_and_a_hidden_tab_pauses_and_lets_go(browser) {
        const game = await play(browser, {backend: 'webgpu'});
        const hide = hidden => game.page.evaluate(value => {
            Object.defineProperty(document, 'hidden', {value, configurable: true});
            document.dispatchEvent(new Event('visibilitychange'));
        }, hidden);
        await game.page.keyboard.down('KeyD');
        await game.step(3, 10);
        near(placeOf(game), [2, 0, 5], 0.02);
        await hide(true);
        await game.step(3, 10);
        await hide(false);
        await game.step(1, 10);
        assert.equal(game.trace.tick, 40);
        near(placeOf(game), [2, 0, 5], 0.02);
        assert.deepEqual(game.complaints, []);
    },

    async a_click_captures_the_mouse_which_then_turns_the_view(browser) {
        const game = await play(browser);
        await game.page.mouse.click(50, 50);
        await game.step(1);
        await game.page.waitForFunction(() => document.pointerLockElement, null, {polling: 20});
        // A quarter of a turn.
        await game.page.evaluate(() => window.dispatchEvent(new window.MouseEvent('mousemove', {movementX: 628})));
        await game.page.keyboard.down('KeyW');
        await game.step(3, 10);
        near(placeOf(game), [2, 0, 5], 0.02);
    },

    async a_finger_and_a_gamepad_walk_the_player(browser) {
        const game = await play(browser, {context: {hasTouch: true}});
        const session = await game.page.context().newCDPSession(game.page);
        await session.send('Input.dispatchTouchEvent', {type: 'touchStart', touchPoints: [{x: 20, y: 60}]});
        await session.send('Input.dispatchTouchEvent', {type: 'touchMove', touchPoints: [{x: 80, y: 60}]});
        await game.page.waitForTimeout(200);
        await game.step(3, 10);
        await session.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: []});
        await game.step(1, 10);
        near(placeOf(game), [2, 0, 5], 0.02);

        const plug = pad => game.page.evaluate(value => (navigator.getGamepads = () => [null, value]), pad);
        await plug({axes: [0, 1, 0, 0], buttons: [{value: 1}]});
        await game.step(1, 15);
        await plug(null);
        assert.ok(placeOf(game)[1] > 0.5);
        await game.step(4, 15);
        near(placeOf(game), [2, 0, 6], 0.02);
    },

    async a_pad_keeps_its_player_and_a_trigger_makes_it_rumble(browser) {
        const game = await play(browser, {example: 'controls'});
        // The first has no axes, and so is no pad.
        const plug = (present, leaning, pull) => game.page.evaluate(([indices, lean, trigger]) => {
            window.rumbles = window.rumbles ?? [];
            const pad = index => ({
                id: `Pad ${index}`, mapping: 'standard', axes: index === 0 ? [] : [index === lean ? 1 : 0, 0, 0, 0],
                buttons: Array.from({length: 17}, (_, button) => ({value: button === 7 && index === 1 ? trigger : 0})),
                vibrationActuator: {playEffect: async (type, effect) => window.rumbles.push({index, type, ...effect})},
            });
            navigator.getGamepads = () => [0, 1, 2].map(index => (indices.includes(index) ? pad(index) : null));
        }, [present, leaning, pull]);
        await plug([0, 1, 2], null, 0);
        await game.step(1, 2);
        await plug([0, 2], 2, 0);
        await game.step(2, 10);
        near(placeOf(game), [0, 0, 3], 0.05);
        await plug([0, 1, 2], 1, 1);
        await game.step(1, 15);
        near(placeOf(game), [1, 0, 3], 0.1);
        const [rumble, ...more] = await game.page.evaluate(() => window.rumbles);
        assert.deepEqual([rumble.index, rumble.type, more], [1, 'dual-rumble', []]);
        near([rumble.strongMagnitude, rumble.weakMagnitude, rumble.duration], [0, 0.5, 80], 0.01);
    },

    async a_rebinding_outlasts_a_reload(browser) {
        const game = await play(browser, {example: 'controls'});
        for (const key of ['KeyM', 'Space', 'KeyI']) {
            await game.page.keyboard.press(key);
            await game.step(3, 1);
        }
        await game.page.reload();
        await game.start();
        await game.page.keyboard.down('KeyI');
        await game.step(3, 10);
        near(placeOf(game), [0, 0, 1], 0.1);
        assert.deepEqual(game.complaints, []);
    },

    async the_canvas_follows_the_page_and_its_pixel_density(browser) {
        const game = await play(browser, {context: {deviceScaleFactor: 1.5}});
        const size = () => game.page.evaluate(() => ['width', 'height'].map(side => document.querySelector('canvas')[side]));
        assert.deepEqual(await size(), [288, 162]);
        await game.page.setViewportSize({width: 100, height: 140});
        await game.step(2);
        assert.deepEqual(await size(), [150, 210]);
        assert.deepEqual(game.complaints, []);
    },

    async a_save_outlasts_a_reload_and_a_full_store_keeps_the_last(browser) {
        const game = await play(browser, {example: 'rewind'});
        const press = async key => {
            await game.page.keyboard.press(key);
            await game.step(1, 2);
        };
        await game.page.keyboard.down('KeyW');
        await game.step(4, 15);
        await game.page.keyboard.up('KeyW');
        await press('F5');
        const saved = placeOf(game);
        await game.page.evaluate(() => (Storage.prototype.setItem = () => {
            throw new Error('full');
        }));
        await game.page.keyboard.down('KeyS');
        await game.step(2, 15);
        await press('F5');

        await game.page.reload();
        await game.start();
        await press('F9');
        near(placeOf(game), saved, 1e-6);
        assert.equal(game.trace.entities.player.purse.coins, 1);
    },

    async it_plays_in_a_frame_of_another_origin(browser) {
        const inner = await serveGame('first-scene', TRACED);
        const outer = await serve(() => `<iframe src="${inner}" width="160" height="80" sandbox="allow-scripts allow-same-origin"></iframe>`);
        const game = await Game.open(browser, outer);
        game.frame = game.page.frames()[1];
        await game.start();
        await game.page.mouse.click(60, 50);
        await game.page.keyboard.down('KeyA');
        await game.step(3, 10);
        near(placeOf(game), [-2, 0, 5], 0.05);
    },

    async without_webgpu_it_falls_back_and_says_why(browser) {
        const url = await serveGame('first-scene');
        const first = await (await Game.open(browser, url)).start();
        assert.match(first.lines[0], /^Drift draws with webgpu\.$/);
        await first.close();
        const second = await (await Game.open(browser, url, {script: () => (navigator.gpu.requestAdapter = async () => null)})).start();
        assert.match(second.lines[0], /^Drift draws with webgl2\. Not webgpu: .+/);
        assert.deepEqual(second.complaints, []);
        const brief = await serveGame('first-scene', ['--ticks', '1', '--stats', '/dev/stdout']);
        const third = await (await Game.open(browser, brief, {script: () => (navigator.gpu.requestAdapter = async () => null)})).start();
        await third.step(2);
        assert.match(third.lines.join(), /"fallback": "Not webgpu: the browser offers no adapter/);
    },

    async no_gpu_a_missing_file_or_a_broken_download_is_explained_in_the_page(browser) {
        const spoil = (wanted, change) => serveGame('first-scene', [], (name, bytes) => (name === wanted ? change(bytes) : bytes));
        const noGpu = () => {
            navigator.gpu.requestAdapter = async () => null;
            HTMLCanvasElement.prototype.getContext = () => null;
        };
        assert.match(await failure(browser, await serveGame('first-scene'), noGpu), /cannot draw the game[^]*Not webgpu[^]*Not webgl2/);
        assert.match(await failure(browser, await spoil('files/yard.json', () => null)), /yard.json could not be downloaded: the server says 404/);
        assert.match(await failure(browser, await spoil('game.wasm', bytes => bytes.subarray(1000))), /game.wasm arrived cut short or damaged/);
        assert.match(await failure(browser, await spoil('files/yard.json', bytes => bytes.fill(32, 0, 1))), /yard.json arrived cut short or damaged/);
        assert.match(await failure(browser, await spoil('drift-web.json', () => '<html>')), /drift-web.json is damaged/);
        assert.match(await failure(browser, await spoil('drift.js', () => null)), /drift.js could not be downloaded or run/);
        assert.match(await failure(browser, await spoil('drift.js', bytes => bytes.subarray(0, 5000))), /drift.js could not be downloaded or run/);
        assert.match(await failure(browser, await serveGame('first-scene', ['--load', '<b>lost</b>'])), /<b>lost<\/b>: cannot open it/);
    },

    async a_models_pictures_are_decoded_in_workers_or_without_them(browser) {
        const folder = fs.mkdtempSync(`${os.tmpdir()}/drift-`);
        const jpeg = fs.readFileSync('docs/images/first-game.jpg').toString('base64');
        const quad = Buffer.from(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0, 0, 1, 2, 1, 0, -1]).buffer);
        fs.writeFileSync(`${folder}/poster.gltf`, JSON.stringify({
            asset: {version: '2.0'}, nodes: [{mesh: 0}], textures: [{source: 0}], images: [{uri: `data:image/jpeg;base64,${jpeg}`}],
            meshes: [{primitives: [{attributes: {POSITION: 0, TEXCOORD_0: 1}, material: 0}]}],
            materials: [{pbrMetallicRoughness: {baseColorTexture: {index: 0}, metallicFactor: 0}}],
            accessors: [{bufferView: 0, componentType: 5126, type: 'VEC3', count: 3},
                {bufferView: 0, byteOffset: 36, componentType: 5126, type: 'VEC2', count: 3}],
            bufferViews: [{buffer: 0, byteLength: quad.length}],
            buffers: [{byteLength: quad.length, uri: `data:;base64,${quad.toString('base64')}`}]}));
        fs.writeFileSync(`${folder}/scene.json`, JSON.stringify({drift: 1, entities: [
            {mesh: {model: 'poster.gltf'}}, {transform: {position: [0, 0, 1]}, camera: {}}]}));
        execFileSync(`${build}/drift`, ['package', `${folder}/scene.json`, '--target', 'web', '-o', `${folder}/site`]);
        const pictures = [];
        for (const script of [undefined, () => (window.Worker = undefined)]) {
            const game = await Game.open(browser, await serveGame(`${folder}/site`), {script});
            await game.start();
            assert.equal(game.page.workers().length, script ? 0 : 1);
            pictures.push(await game.step(1, 0, true));
            await game.close();
        }
        fs.rmSync(folder, {recursive: true});
        assert.equal(pictures[0], pictures[1]);
        // Without its picture the poster is one flat colour, which makes a far smaller file.
        assert.ok(pictures[0].length > 20000);
    },

    async a_shader_that_fails_to_compile_is_explained_in_the_page(browser) {
        const game = await Game.open(browser, await serveGame('first-scene'), {script: () => {
            const create = GPUDevice.prototype.createShaderModule;
            GPUDevice.prototype.createShaderModule = function ({code}) {
                return create.call(this, {code: code.includes('texture_depth_2d') ? `${code} fn spoilt() { unheard_of(); }` : code});
            };
        }});
        await assert.rejects(game.start(), /could not start[^]*pipeline "forward" did not compile[^]*unheard_of/);
    },

    async webgl2_takes_over_when_webgpu_is_lost_for_good(browser) {
        const url = await serveGame('first-scene', TRACED);
        const game = await (await Game.open(browser, url, {script: holdOnToTheGpu})).start();
        await game.page.evaluate(() => {
            navigator.gpu.requestAdapter = async () => null;
            return window.loseGpu();
        });
        await game.step(3, 5);
        await awaitPicture(game);
        assert.match(game.lines.findLast(line => line.startsWith('Drift')), /^Drift draws with webgl2\. Not webgpu: it was lost/);
        await game.page.keyboard.down('KeyD');
        const picture = await game.step(3, 10, true);
        near(placeOf(game), [2, 0, 5], 0.02);
        assert.equal(game.trace.tick, 45);
        // A blank one makes a far smaller file.
        assert.ok(picture.length > 5000);
        assert.deepEqual(game.complaints, []);
    },

    webgl2_comes_back_from_a_lost_context: browser => losesItsGpuAndRecovers(browser, 'webgl2'),
    webgpu_comes_back_from_a_lost_device: browser => losesItsGpuAndRecovers(browser, 'webgpu'),
});
