// How far two pictures differ. A pixel's difference is that of its worst channel, in sRGB levels.
const GAIN = 4;
const HIGH_SHARE = 0.95;

export function pixelsOf(image) {
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height);
}

function summarise(levels) {
    levels.sort((a, b) => a - b);
    const sum = levels.reduce((total, level) => total + level, 0);
    return {mean: sum / Math.max(levels.length, 1), high: levels[Math.floor(HIGH_SHARE * levels.length)]};
}

function sideBySide(pictures) {
    const {width, height} = pictures[0];
    const canvas = Object.assign(document.createElement('canvas'), {width: width * pictures.length, height});
    pictures.forEach((picture, i) => canvas.getContext('2d').putImageData(picture, i * width, 0));
    return canvas.toDataURL();
}

// `outline` is black where there is no model.
export function difference(first, second, outline) {
    const shown = new ImageData(first.width, first.height);
    const model = [];
    const background = [];
    for (let at = 0; at < shown.data.length; at += 4) {
        const levels = [0, 1, 2].map(channel => Math.abs(first.data[at + channel] - second.data[at + channel]));
        shown.data.set([...levels.map(level => GAIN * level), 255], at);
        (outline.data[at] > 0 ? model : background).push(Math.max(...levels));
    }
    return {model: summarise(model), background: summarise(background), sheet: sideBySide([first, second, shown])};
}
