// Draws the Khronos material test models in Drift and in three.js, and prints how far they differ.
// Usage: node bench/pictures/run.js DATA [WORD], where DATA holds gltf/ and env/.
/* global window */
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');
const {build, launch, serve} = require('../../tests/web/harness');

const SHOT = {width: 384, height: 256, fov: 30, exposure: 1, panorama: 'env/venice_1k.hdr'};
const SETTINGS = ['shadows=false', 'ao=false', 'dither=false', 'gi=none', 'screen_reflections=false'];
const OUTPUT = path.join(build, 'pictures');
const AHEAD = [0, 0, 1];
const ASLANT = [0.5, 0.3, 1];

// `from` is the way to the eye; `zoom` brings it nearer than where all of the model shows, toward
// the point `at`, which runs from -1 to 1 across the model's box.
const SUBJECTS = [
    {model: 'AlphaBlendModeTest'},
    {model: 'AnisotropyStrengthTest'},
    {model: 'AttenuationTest'},
    {model: 'ClearCoatTest'},
    {model: 'ClearCoatTest', zoom: 6, at: [0.65, -0.84, 0]},
    {model: 'EmissiveStrengthTest'},
    {model: 'FlightHelmet', from: ASLANT},
    {model: 'FlightHelmet', from: ASLANT, zoom: 3.5},
    {model: 'GlamVelvetSofa', from: ASLANT},
    {model: 'GlamVelvetSofa', from: ASLANT, variant: 'Champagne'},
    {model: 'MetalRoughSpheresNoTextures'},
    {model: 'MultiUVTest', from: ASLANT},
    {model: 'NegativeScaleTest'},
    {model: 'NormalTangentMirrorTest'},
    {model: 'NormalTangentMirrorTest', zoom: 5, at: [0.7, 0.6, 0]},
    {model: 'TextureCoordinateTest'},
    {model: 'TextureEncodingTest'},
    {model: 'TextureSettingsTest'},
    {model: 'TextureTransformTest'},
    {model: 'TransmissionRoughnessTest'},
    {model: 'UnlitTest', from: ASLANT},
    {model: 'VertexColorTest'},
];

function nameOf({model, variant, zoom}) {
    return [model, variant, zoom && 'close'].filter(Boolean).join('-');
}

function findModel(data, model) {
    const file = ['glb', 'gltf'].map(type => `gltf/${model}/${model}.${type}`).find(each => fs.existsSync(path.join(data, each)));
    if (!file) {
        throw new Error(`${data}/gltf/${model} has no ${model}.glb or ${model}.gltf`);
    }
    return file;
}

// Gives the picture as a data URL. Only a scene can name a variant.
function drawInDrift(data, {file, variant}, {eye, target}) {
    const scene = path.join(OUTPUT, 'scene.json');
    const picture = path.join(OUTPUT, 'drift.png');
    fs.writeFileSync(scene, JSON.stringify({drift: 1, entities: [{mesh: {model: `data/${file}`, variant}}]}));
    execFileSync(`${build}/drift`, ['render', scene, '-o', picture, '--size', `${SHOT.width}x${SHOT.height}`,
        '--eye', eye.join(), '--target', target.join(), '--fov', `${SHOT.fov}`, '--env', path.join(data, SHOT.panorama),
        '--exposure', `${SHOT.exposure}`, '--tone', 'neutral', ...SETTINGS.flatMap(setting => ['--set', setting])]);
    const bytes = fs.readFileSync(picture);
    fs.rmSync(scene);
    fs.rmSync(picture);
    return `data:image/png;base64,${bytes.toString('base64')}`;
}

async function openPage(browser, data) {
    const script = Buffer.from(esbuild.buildSync({
        entryPoints: [path.join(__dirname, 'page/main.js')], bundle: true, write: false, logLevel: 'error',
        nodePaths: [`${build}/peers/node_modules`]}).outputFiles[0].contents);
    const own = {'index.html': '<body><script src="main.js"></script>', 'main.js': script};
    const read = file => (file.startsWith(data + path.sep) && fs.existsSync(file) ? fs.readFileSync(file) : null);
    const page = await browser.newPage();
    await page.goto(await serve(name => own[name] ?? read(path.join(data, name))));
    return page;
}

async function compareAll(browser, data, subjects) {
    const page = await openPage(browser, data);
    console.log(`Against three.js r${await page.evaluate(shot => window.prepare(shot), SHOT)}, in levels of 255\n`);
    console.log('| Model | Mean | 95th percentile | Background, mean |\n|---|---|---|---|');
    for (const subject of subjects) {
        const camera = await page.evaluate(given => window.draw(given), subject);
        const {model, background, sheet} = await page.evaluate(url => window.compare(url), drawInDrift(data, subject, camera));
        fs.writeFileSync(path.join(OUTPUT, `${nameOf(subject)}.png`), sheet.split(',')[1], 'base64');
        console.log(`| ${nameOf(subject)} | ${model.mean.toFixed(1)} | ${model.high} | ${background.mean.toFixed(1)} |`);
    }
    console.log(`\nDrift, three.js and their difference are side by side in ${path.relative('.', OUTPUT)}.`);
}

async function main([folder, word = '']) {
    if (!folder || !fs.existsSync(path.join(folder, SHOT.panorama))) {
        throw new Error(`name a folder that holds gltf/ and ${SHOT.panorama}, as in: make compare DATA=FOLDER`);
    }
    const data = path.resolve(folder);
    const subjects = SUBJECTS.filter(subject => nameOf(subject).includes(word))
        .map(subject => ({from: AHEAD, ...subject, file: findModel(data, subject.model)}));
    if (subjects.length === 0) {
        throw new Error(`no model's name holds "${word}"`);
    }
    // A scene's files must lie under its own folder.
    const link = path.join(OUTPUT, 'data');
    fs.mkdirSync(OUTPUT, {recursive: true});
    fs.rmSync(link, {force: true});
    fs.symlinkSync(data, link);
    const browser = await launch();
    try {
        await compareAll(browser, data, subjects);
    } finally {
        await browser.close();
        fs.rmSync(link);
    }
}

main(process.argv.slice(2)).catch(error => {
    console.error(`compare: ${error.message}`);
    process.exitCode = 1;
});
