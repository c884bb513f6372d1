// Runs Drift and its peers in one Chromium, and prints the figures in the order of ../web.c.
/* global window */
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {gzipSync} = require('node:zlib');
const esbuild = require('esbuild');
const {build, launch, serve, serveGame} = require('../../tests/web/harness');

const VIEWPORT = {width: 128, height: 72};
const WARM_UP_FRAMES = 20;

function median(times) {
    const settled = times.slice(WARM_UP_FRAMES).sort((a, b) => a - b);
    return settled[Math.floor(settled.length / 2)];
}

// The lines of JSON that it prints.
async function runDrift(browser, site, backend, args) {
    const page = await browser.newPage({viewport: VIEWPORT});
    const lines = [];
    page.on('console', message => message.text().startsWith('{') && lines.push(JSON.parse(message.text())));
    await page.goto(`${await serveGame(site, args)}?backend=${backend}`);
    await page.waitForSelector('#again:visible', {timeout: 600000});
    await page.close();
    return lines;
}

async function runPeer(browser, script, name, argument) {
    const page = await browser.newPage({viewport: VIEWPORT});
    await page.goto(await serve(file => (file === 'peers.js' ? script : '<body><script src="peers.js"></script>')));
    const result = await page.evaluate(([called, given]) => window[called](given), [name, argument]);
    await page.close();
    return result;
}

function downloadSize() {
    const folder = `${build}/web/examples/first-game`;
    return fs.readdirSync(folder).reduce((sum, file) => sum + gzipSync(fs.readFileSync(`${folder}/${file}`), {level: 9}).length, 0);
}

async function main() {
    const site = `${build}/web/bench`;
    execFileSync(`${build}/drift`, ['package', '--program', `${build}-web/bench-web.wasm`, '--target', 'web', '-o', site]);
    const script = Buffer.from(esbuild.buildSync({
        entryPoints: [path.join(__dirname, 'page/peers.js')], bundle: true, write: false, logLevel: 'error',
        nodePaths: [`${build}/peers/node_modules`]}).outputFiles[0].contents);
    const browser = await launch();
    const figures = [downloadSize() / 1000, median(await runPeer(browser, script, 'moveObjects'))];
    for (const backend of ['webgl2', 'webgpu']) {
        figures.push(median((await runDrift(browser, site, backend, [])).map(frame => frame.ms)));
    }
    const [pile] = await runDrift(browser, site, 'webgl2', ['pile']);
    const rapier = await runPeer(browser, script, 'dropPile', pile.parts);
    console.log([...figures, pile.ms, pile.height, rapier.ms, rapier.height].join(','));
    await browser.close();
}

main();
