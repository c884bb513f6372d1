// Listens to what a packaged game gives to the browser's output.
/* global window, AudioNode, AudioContext, AudioDestinationNode */
const assert = require('node:assert');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {Game, build, runCases, serveGame} = require('./harness.js');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'drift-sound-'));
process.on('exit', () => fs.rmSync(folder, {recursive: true}));

// The first is long enough to be streamed, and the second needs the tools. The third is over
// before anyone clicks.
function makeGame() {
    const make = (name, hertz, seconds) => execFileSync('ffmpeg', ['-loglevel', 'error', '-f', 'lavfi', '-i',
        `aevalsrc=0.25*sin(2*PI*${hertz}*t):s=44100:d=${seconds}`, path.join(folder, name)]);
    make('long.ogg', 750, 12);
    make('beside.flac', 3000, 0.5);
    make('brief.wav', 6000, 0.5);
    const entities = [{camera: {}}, {sound: {file: 'long.ogg', loop: true, spatial: false}},
        {transform: {position: [1, 0, 0]}, sound: {file: 'beside.flac', loop: true}},
        {sound: {file: 'brief.wav', spatial: false}}];
    fs.writeFileSync(path.join(folder, 'main.json'), JSON.stringify({drift: 1, entities}));
    const site = path.join(folder, 'site');
    execFileSync(path.join(build, 'drift'), ['package', path.join(folder, 'main.json'), '--target', 'web', '-o', site]);
    return site;
}

// Runs in the page, and tells the console what it hears. To ask the page would count as a gesture.
function eavesdrop() {
    const FRAMES = 4096;
    const connect = AudioNode.prototype.connect;
    const gainAt = (values, hertz) => {
        const part = wave => values.reduce((sum, value, i) => sum + value * wave(2 * Math.PI * hertz * i / 48000), 0);
        return 2 * Math.hypot(part(Math.sin), part(Math.cos)) / FRAMES / 0.25;
    };
    AudioNode.prototype.connect = function (target, ...more) {
        if (target instanceof AudioDestinationNode) {
            const splitter = connect.call(this, this.context.createChannelSplitter(2));
            const ears = [0, 1].map(side => connect.call(splitter, Object.assign(this.context.createAnalyser(), {fftSize: FRAMES}), side));
            window.setInterval(() => {
                const [left, right] = ears.map(ear => {
                    const values = new Float32Array(FRAMES);
                    ear.getFloatTimeDomainData(values);
                    return [750, 3000, 6000].map(hertz => gainAt(values, hertz));
                });
                console.log(JSON.stringify({node: this.constructor.name, state: this.context.state, ticks: window.ticks, left, right}));
            }, 50);
        }
        return connect.call(this, target, ...more);
    };
    const log = console.log;
    console.log = line => (line.startsWith('{"tick"') ? (window.ticks = JSON.parse(line).tick) : log(line));
}

async function listen(browser, site, script) {
    const page = await (await browser.newContext({viewport: {width: 64, height: 36}})).newPage();
    const game = new Game(page);
    await page.addInitScript(eavesdrop);
    await page.addInitScript(script);
    const until = async wanted => {
        const heard = line => line.text().startsWith('{"node"') && wanted(JSON.parse(line.text()));
        return JSON.parse((await page.waitForEvent('console', {predicate: heard, timeout: 60000})).text());
    };
    await page.goto(`${await serveGame(site, ['--trace', '/dev/stdout'])}?backend=webgl2`);
    const locked = await until(each => each.ticks > 90);
    assert.equal(locked.state, 'suspended');
    await page.keyboard.press('x');
    const heard = await until(each => Math.abs(each.left[0] - 1) < 0.02 && Math.abs(each.right[0] - 1) < 0.02);
    assert(heard.right[1] > 0.5 && heard.right[1] > 2 * heard.left[1], JSON.stringify(heard));
    assert(game.lines.every(line => !line.startsWith('{"node"') || JSON.parse(line).left[2] < 0.05));
    assert.deepEqual(game.complaints.filter(line => !line.includes('ScriptProcessorNode is deprecated')), []);
    return heard.node;
}

const site = makeGame();
runCases({
    async a_worklet_plays_the_tones_from_the_first_gesture(browser) {
        assert.equal(await listen(browser, site, () => {}), 'AudioWorkletNode');
    },

    async so_does_a_page_that_has_no_worklets(browser) {
        const hide = () => Object.defineProperty(AudioContext.prototype, 'audioWorklet', {value: undefined});
        assert.equal(await listen(browser, site, hide), 'ScriptProcessorNode');
    },
});
