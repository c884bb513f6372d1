// node tutorial.js PAGE STEP: writes and changes files as that step of the page says, and prints
// its commands.
const fs = require('node:fs');
const path = require('node:path');

function write(listing) {
    const name = listing.match(/^\/\/ (\S+)\n/)[1];
    fs.mkdirSync(path.dirname(name), {recursive: true});
    fs.writeFileSync(name, listing);
}

function change(hunk) {
    const [name, ...lines] = hunk.split('\n').slice(0, -1);
    const without = (mark) =>
        lines.filter((line) => line[0] !== mark).map((line) => `${line.slice(1)}\n`).join('');
    const pieces = fs.readFileSync(name, 'utf8').split(without('+'));
    if (pieces.length !== 2) {
        throw new Error(`${name} has ${pieces.length - 1} places for this change:\n${hunk}`);
    }
    fs.writeFileSync(name, pieces.join(without('-')));
}

const [page, number] = process.argv.slice(2);
const step = fs.readFileSync(page, 'utf8').split(/^## /m).find((text) => text.startsWith(`${number}. `));
for (const [, kind, listing] of step.matchAll(/^```(\w+)\n(.*?)^```$/gms)) {
    if (kind === 'sh') {
        process.stdout.write(listing);
    } else if (kind === 'diff') {
        listing.split(/^@@ /m).slice(1).forEach(change);
    } else {
        write(listing);
    }
}
