// For `drift look`: sends the picture, and all else that a run has made, back to the server.

const OUTPUT_FOLDER = '/out';

export class Report {
    /** @param {string} address */
    constructor(address) {
        this.address = address;
        /** @type {string[]} */
        this.output = [];
        /** @type {string[]} */
        this.errors = [];
        /** @type {Map<string, Promise<Blob | null>>} */
        this.pictures = new Map();
        this.backend = '';
    }

    /**
     * In the task that drew it, since a canvas is cleared once it has been shown.
     * @param {string} name
     * @param {HTMLCanvasElement} canvas
     */
    photograph(name, canvas) {
        this.pictures.set(name, new Promise(resolve => canvas.toBlob(resolve)));
    }

    /**
     * @param {number} status
     * @param {import('./files.js').Files | null} files
     */
    async send(status, files) {
        const post = (/** @type {string} */ name, /** @type {BodyInit} */ body) =>
            fetch(`${this.address}/${name}`, {method: 'POST', body});
        for (const path of files?.list(OUTPUT_FOLDER) ?? []) {
            const entry = files?.entries.get(path);
            await post(path.slice(OUTPUT_FOLDER.length + 1), entry?.bytes?.slice(0, entry.size) ?? '');
        }
        for (const [name, picture] of this.pictures) {
            await post(name, await picture ?? '');
        }
        await post('result', JSON.stringify({status, backend: this.backend, output: this.output.join('\n'), errors: this.errors.join('\n')}));
    }
}
