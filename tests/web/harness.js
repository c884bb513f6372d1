// Opens packaged games in a real Chromium, from a plain static server, a frame at a time.
/* global window */
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const {chromium} = require('playwright-core');

const build = process.env.DRIFT_BUILD ?? path.resolve('build');
const FOLDER = '/some/deep path/';
const FLAGS = ['--enable-unsafe-webgpu', '--use-angle=swiftshader', '--enable-features=Vulkan',
    '--use-vulkan=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog', '--disable-quic',
    '--autoplay-policy=document-user-activation-required', '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

function launch() {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim();
    return chromium.launch({executablePath, args: FLAGS});
}

// `answer` gives the bytes for a name, or null. The only header is the type of the page.
async function serve(answer) {
    const server = http.createServer((request, response) => {
        const name = decodeURIComponent(request.url.split('?')[0]).slice(FOLDER.length) || 'index.html';
        const bytes = answer(name);
        response.writeHead(bytes ? 200 : 404, name.endsWith('.html') ? {'Content-Type': 'text/html'} : {});
        response.end(bytes ?? '');
    });
    await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
    server.unref();
    return `http://127.0.0.1:${server.address().port}${encodeURI(FOLDER)}`;
}

function serveGame(folder, args = [], tamper = (name, bytes) => bytes) {
    return serve(name => {
        const file = path.resolve(build, 'web/examples', folder, name);
        let bytes = fs.existsSync(file) ? fs.readFileSync(file) : null;
        if (name === 'drift-web.json') {
            const manifest = JSON.parse(bytes);
            bytes = JSON.stringify({...manifest, args: [...manifest.args, ...args]});
        }
        return tamper(name, bytes);
    });
}

// Runs in the page. Its clock and its frames then move only when a test says so.
function takeOverTime() {
    let now = 1000;
    let waiting = [];
    performance.now = () => now;
    window.requestAnimationFrame = callback => waiting.push(callback);
    window.isWaiting = () => waiting.length > 0;
    window.step = async (frames, ticks, photograph) => {
        let picture = null;
        for (let i = 0; i < frames; i++) {
            await new Promise(resolve => setTimeout(resolve));
            // A shade over, so that rounding never costs a tick.
            now += ticks * 1000 / 60 + 1e-4;
            const due = waiting;
            waiting = [];
            due.forEach(callback => callback(now));
            picture = photograph ? window.document.querySelector('canvas').toDataURL() : null;
        }
        return picture;
    };
}

class Game {
    // `frame` is the page, or the frame within it that holds the game.
    constructor(page) {
        this.page = page;
        this.frame = page;
        this.lines = [];
        this.complaints = [];
        page.on('console', message => {
            const bad = ['error', 'warning'].includes(message.type()) && !/GPU stall/.test(message.text());
            (bad ? this.complaints : this.lines).push(message.text());
        });
        page.on('pageerror', error => this.complaints.push(error.message));
    }

    static async open(browser, url, {context = {}, script} = {}) {
        const page = await (await browser.newContext({viewport: {width: 192, height: 108}, ...context})).newPage();
        const game = new Game(page);
        page.setDefaultTimeout(120000);
        await page.addInitScript(takeOverTime);
        if (script) {
            await page.addInitScript(script);
        }
        await page.goto(url);
        return game;
    }

    // Until it has drawn two frames, in which no time passes.
    async start() {
        await this.frame.waitForFunction(() => window.isWaiting() || !window.document.querySelector('#again').hidden,
            null, {polling: 20});
        do {
            if (await this.frame.isVisible('#again')) {
                throw new Error(await this.cover());
            }
            await this.step(1, 0);
        } while (await this.cover());
        await this.step(1, 0);
        return this;
    }

    // Gives the last frame's picture as a data URL, if asked.
    step(frames, ticks = 1, photograph = false) {
        return this.frame.evaluate(args => window.step(...args), [frames, ticks, photograph]);
    }

    // What covers the canvas; empty if nothing does.
    cover() {
        return this.frame.evaluate(() => {
            const cover = window.document.querySelector('#cover');
            return cover.hidden ? '' : cover.innerText;
        });
    }

    // The last line of `--trace /dev/stdout`.
    get trace() {
        return JSON.parse(this.lines.findLast(line => line.startsWith('{"tick"')));
    }

    close() {
        return this.page.context().close();
    }
}

// Runs those of the cases whose names hold the command line's word, and reports as cmocka does.
async function runCases(cases) {
    const browser = await launch();
    for (const [name, run] of Object.entries(cases).filter(([each]) => each.includes(process.argv[2] ?? ''))) {
        try {
            await run(browser);
            console.log(`[       OK ] ${name}`);
        } catch (error) {
            console.log(`${error.stack}\n[  FAILED  ] ${name}`);
            process.exitCode = 1;
        }
        await Promise.all(browser.contexts().map(context => context.close()));
    }
    await browser.close();
}

module.exports = {Game, build, launch, runCases, serve, serveGame};
