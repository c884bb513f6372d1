// WebGL2 on lesser devices, which are made by hiding extensions, and what a frame asks of it.
/* global window, document, Image, WebGL2RenderingContext */
const assert = require('node:assert/strict');
const {Game, runCases, serveGame} = require('./harness');

async function open(browser, script, args = ['--exposure', '0.00003', '--set', 'shadow_size=256']) {
    return Game.open(browser, `${await serveGame('first-scene', args)}?backend=webgl2`, {script});
}

// A script for the page, which also lists the extensions that were asked for in vain.
function hiding(pattern) {
    return `{
        const {getExtension} = WebGL2RenderingContext.prototype;
        window.refused = [];
        WebGL2RenderingContext.prototype.getExtension = function (name) {
            return ${pattern}.test(name) ? (window.refused.push(name), null) : getExtension.call(this, name);
        };
    }`;
}

// Runs in the page.
async function decode(url) {
    const image = Object.assign(new Image(), {src: url});
    await image.decode();
    const {width, height} = image;
    const context = Object.assign(document.createElement('canvas'), {width, height}).getContext('2d');
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 0, width, height).data].filter((level, i) => i % 4 !== 3);
}

async function photograph(browser, pattern) {
    const game = await (await open(browser, hiding(pattern))).start();
    const levels = await game.page.evaluate(decode, await game.step(1, 0, true));
    const refused = await game.page.evaluate(() => window.refused);
    assert.deepEqual(game.complaints, []);
    await game.close();
    return {levels, refused};
}

// Runs in the page.
function countCalls() {
    window.calls = {};
    const {prototype} = WebGL2RenderingContext;
    for (const [name, {value}] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
        if (typeof value === 'function' && name !== 'constructor') {
            prototype[name] = function (...args) {
                window.calls[name] = (window.calls[name] ?? 0) + 1;
                return value.apply(this, args);
            };
        }
    }
}

runCases({
    async with_only_half_floats_and_no_clip_control_it_draws_the_same(browser) {
        const full = await photograph(browser, /^$/);
        const bare = await photograph(browser, /clip_control|buffer_float|anisotropic|timer/);
        assert.ok(bare.refused.includes('EXT_clip_control') && bare.refused.includes('EXT_color_buffer_float'));
        assert.ok(new Set(full.levels).size > 100); // or two blank pictures would pass
        const apart = full.levels.filter((level, i) => Math.abs(level - bare.levels[i]) > 2);
        assert.ok(apart.length < full.levels.length / 200, `${apart.length} levels differ`);
    },

    async with_no_float_targets_the_page_says_so(browser) {
        const game = await open(browser, hiding(/color_buffer/));
        await game.page.waitForSelector('#again:visible');
        assert.match(await game.cover(), /Not webgl2: .+ has neither EXT_color_buffer_float nor/);
    },

    async a_steady_frame_makes_nothing_and_never_waits_for_the_gpu(browser) {
        const game = await (await open(browser, countCalls, ['--set', 'shadow_size=256'])).start();
        const costly = /^(create(?!Query)|delete|texStorage|bufferData|getError|checkFramebuffer|finish|readPixels|getBufferSubData|getProgram)/;
        const takeCalls = () => game.page.evaluate(() => Object.keys(window.calls).filter(name => delete window.calls[name]));
        await game.step(3);
        assert.ok((await takeCalls()).some(name => costly.test(name)));
        await game.step(5);
        const calls = await takeCalls();
        assert.ok(calls.includes('drawElementsInstanced'));
        assert.deepEqual(calls.filter(name => costly.test(name)), []);
        assert.deepEqual(game.complaints, []);
    },
});
