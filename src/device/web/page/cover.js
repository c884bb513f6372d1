// What covers the canvas while there is no picture: progress, or what went wrong.

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} heading
 * @param {string} message
 * @param {string | null} button What it says, or null to show progress instead.
 */
export function show(heading, message, button) {
    element('heading').textContent = heading;
    element('message').textContent = message;
    element('progress').hidden = button !== null;
    element('again').hidden = button === null;
    element('again').textContent = button;
    element('cover').hidden = false;
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
    /** @type {HTMLProgressElement} */ (element('progress')).value = share;
}

export function hide() {
    element('cover').hidden = true;
}
