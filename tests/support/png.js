// Writes small pictures for shell tests: node png.js FILE WIDTH RRGGBB[AA]... [FILE WIDTH ...]...
'use strict';
const {writeFileSync} = require('node:fs');
const {deflateSync, gzipSync} = require('node:zlib');

function word(value) {
    const bytes = Buffer.alloc(4);
    bytes.writeUInt32BE(value);
    return bytes;
}

function chunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), data]);
    // A gzip stream ends with the same checksum, and then a length.
    const checksum = gzipSync(body).subarray(-8).readUInt32LE();
    return Buffer.concat([word(data.length), body, word(checksum)]);
}

for (const picture of process.argv.slice(2).join(' ').split(/ (?=\S+\.png )/)) {
    const [file, across, ...pixels] = picture.split(' ');
    const width = Number(across);
    const rows = pixels.map((pixel, i) => (i % width ? '' : '00') + pixel.padEnd(8, 'f'));
    const header = [word(width), word(pixels.length / width), Buffer.from([8, 6, 0, 0, 0])];
    writeFileSync(file, Buffer.concat([
        Buffer.from('89504e470d0a1a0a', 'hex'),
        chunk('IHDR', Buffer.concat(header)),
        chunk('IDAT', deflateSync(Buffer.from(rows.join(''), 'hex'))),
        chunk('IEND', Buffer.alloc(0)),
    ]));
}
