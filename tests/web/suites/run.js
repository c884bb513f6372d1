// node run.js webgpu|webgl2 SUITE.wasm [ARGUMENT...]: runs a suite in Chromium, and prints what it does.
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const {launch} = require('../harness');

const ROOT = path.resolve(__dirname, '../../..');
const MODULE = /^\/(src\/device\/web|tests\/web\/suites)\/page\/\w+\.js$/;
const PAGE = '<!doctype html><link rel="icon" href="data:,"><canvas></canvas><script type="module">' +
    'import {runSuite} from "/tests/web/suites/page/main.js"; window.runSuite = runSuite;</script>';
// The back end does not ask WebGL for its errors, which would stall it, but the console has them.
const WEBGL_ERROR = /INVALID_(ENUM|VALUE|OPERATION|FRAMEBUFFER_OPERATION)/;

function serve(suite) {
    const server = http.createServer(({url}, response) => {
        const send = (type, body) => response.writeHead(200, {'Content-Type': type}).end(body);
        if (url === '/') {
            send('text/html', PAGE);
        } else if (url === '/suite.wasm') {
            send('application/wasm', suite);
        } else if (MODULE.test(url) && fs.existsSync(ROOT + url)) {
            send('text/javascript', fs.readFileSync(ROOT + url));
        } else {
            response.writeHead(404).end();
        }
    });
    return new Promise(resolve => server.listen(0, '127.0.0.1', () => resolve(server)));
}

async function run(backend, suite, ...args) {
    if (!['webgpu', 'webgl2'].includes(backend) || !suite) {
        throw new Error('usage: run.js webgpu|webgl2 SUITE.wasm [ARGUMENT...]');
    }
    const server = (await serve(fs.readFileSync(suite))).unref();
    const browser = await launch();
    try {
        const page = await browser.newPage();
        let errors = 0;
        page.on('console', message => {
            console.log(message.text());
            errors += Number(WEBGL_ERROR.test(message.text()));
        });
        page.on('pageerror', error => {
            console.log(`uncaught: ${error.stack}`);
            errors++;
        });
        await page.goto(`http://127.0.0.1:${server.address().port}/`);
        const status = await page.evaluate(given => globalThis.runSuite(...given), [backend, args]);
        return status || errors;
    } finally {
        await browser.close();
    }
}

run(...process.argv.slice(2)).catch(error => {
    console.log(error.message);
    return 1;
}).then(status => {
    process.exitCode = status ? 1 : 0;
});
