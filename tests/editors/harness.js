// Folders of files for a case, and cases that report as cmocka does.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const drift = path.resolve(process.env.DRIFT_BUILD ?? 'build', 'drift');
const PATIENCE = 30000;
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'drift-')));
process.on('exit', () => fs.rmSync(scratch, {recursive: true, force: true}));

// Its name needs escaping in a URI.
function makeFolder(files) {
    const folder = fs.mkdtempSync(path.join(scratch, 'game é #'));
    for (const [name, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true});
        fs.writeFileSync(path.join(folder, name), typeof text === 'string' ? text : JSON.stringify(text, null, 1));
    }
    return folder;
}

function frame(body) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
}

function unframe(output) {
    return output.toString().split(/Content-Length: \d+\r\n\r\n/).slice(1).map(text => JSON.parse(text));
}

// A case is given a function, to which it passes what must be done once it is over. It may
// return why it is skipped.
async function runCases(cases) {
    let failed = false;
    for (const [name, body] of Object.entries(cases).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
        const endings = [];
        try {
            const skipped = await Promise.race([body(ending => endings.push(ending)), new Promise((_, reject) => {
                const timer = setTimeout(() => reject(new Error('no answer came')), PATIENCE);
                endings.push(() => clearTimeout(timer));
            })]);
            console.log(skipped ? `skipped: ${skipped}\n[  SKIPPED ] ${name}` : `[       OK ] ${name}`);
        } catch (error) {
            failed = true;
            console.log(`${error.stack}\n[  FAILED  ] ${name}`);
        }
        endings.forEach(ending => ending());
    }
    process.exit(failed ? 1 : 0);
}

module.exports = {drift, makeFolder, frame, unframe, runCases};
