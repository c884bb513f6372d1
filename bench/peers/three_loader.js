// Prints the milliseconds that three.js takes in Chromium to parse a GLB that is already in memory,
// with its images decoded: the middle of three times.
/* global window */
const fs = require('node:fs');
const esbuild = require('esbuild');
const {build, launch, serve} = require('../../tests/web/harness');

const PAGE = `import {GLTFLoader} from 'three/examples/jsm/loaders/GLTFLoader.js';
window.time = async () => {
    const bytes = await (await fetch('scene.glb')).arrayBuffer();
    const start = performance.now();
    const {scene} = await new GLTFLoader().parseAsync(bytes, '');
    const milliseconds = performance.now() - start;
    scene.traverse(each => each.isMesh && each.material.map.image.close());
    return milliseconds;
};`;

async function main(path) {
    const script = esbuild.buildSync({
        stdin: {contents: PAGE, resolveDir: `${build}/peers`}, bundle: true, write: false, logLevel: 'error'});
    const files = {
        'index.html': '<body><script src="main.js"></script>',
        'main.js': Buffer.from(script.outputFiles[0].contents),
        'scene.glb': fs.readFileSync(path)};
    const browser = await launch();
    try {
        const page = await browser.newPage();
        await page.goto(await serve(name => files[name] ?? null));
        const times = [];
        while (times.length < 3) {
            times.push(await page.evaluate(() => window.time()));
        }
        console.log(times.sort((a, b) => a - b)[1].toFixed(1));
    } finally {
        await browser.close();
    }
}

main(process.argv[2]).catch(error => {
    console.error(error.message);
    process.exitCode = 1;
});
