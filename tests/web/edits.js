// A game under `drift serve`, whose files are saved as it runs.
const {spawn} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {build, launch} = require('./harness.js');

const NAME = 'a_page_takes_edits_as_they_are_saved_and_runs_on_past_a_broken_one';

const rules = word => `import { named } from "drift/entities"
component Sign { text: String, ticks: u32 }
system Say { update at 10Hz {
    let sign = entities.named("sign")
    sign.Sign.ticks += 1
    print("{} {} {}", ${word}, sign.Sign.text, sign.Sign.ticks > 1)
} }`;
const scene = text => JSON.stringify({drift: 1, entities: [{name: 'sign', Sign: {text}}]});
const manifest = scripts => JSON.stringify({drift: 1, scene: 'main.json', scripts});

async function main(folder) {
    const save = (name, text) => fs.writeFileSync(path.join(folder, name), text);
    save('drift.json', manifest(['rules.drs']));
    save('main.json', scene('one'));
    save('rules.drs', rules('"old"'));
    const server = spawn(path.join(build, 'drift'), ['serve', folder, '--port', '0'], {stdio: ['ignore', 'pipe', 'ignore']});
    process.on('exit', () => server.kill());
    const [address] = await once(server.stdout, 'data');
    const browser = await launch();
    const page = await browser.newPage({viewport: {width: 96, height: 54}});
    const hear = text => page.waitForEvent('console', {predicate: line => line.text().includes(text), timeout: 60000});
    const after = (change, text) => Promise.all([hear(text), change()]);
    await after(() => page.goto(`${String(address).trim()}?backend=webgl2`), 'old one true');
    page.on('console', line => {
        if (line.text().endsWith('false')) {
            process.exitCode = 1; // It has started again.
        }
    });
    await after(() => save('rules.drs', rules('slip')), 'rules.drs:6:');
    await hear('old one true');
    await after(() => save('rules.drs', rules('"new"')), 'new one true');
    await after(() => save('main.json', scene('two')), 'new two true');
    page.removeAllListeners('console');
    save('more.drs', 'fn start() { print(slip) }');
    await after(() => save('drift.json', manifest(['rules.drs', 'more.drs'])), 'more.drs:1:');
    await after(() => save('more.drs', 'fn start() { print("mended") }'), 'mended');
    await browser.close();
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'drift-edits-'));
main(folder).catch(error => {
    console.log(error);
    process.exitCode = 1;
}).finally(() => {
    fs.rmSync(folder, {recursive: true});
    console.log(`[ ${process.exitCode ? ' FAILED ' : '      OK'} ] ${NAME}`);
    process.exit();
});
