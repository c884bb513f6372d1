// The canvas, and the keyboard, mouse, fingers and pads. The program's side is ../host.c.

const EVENT = {key: 0, click: 1, mouse: 2, wheel: 3, touch: 4, blur: 5};
const CODE_OFFSET = 28;
const CODE_SIZE = 24;
const PAD_WORDS = 4;
const PAD_AXES = 8;
const PAD_BUTTONS = 32;
// In the order of drift_pad_family from 1, by USB vendor or by name.
const FAMILIES = [/045e|xbox|xinput/i, /054c|dualshock|dualsense/i, /057e|joy-con|pro controller/i, /28de|steam/i];
const RAW_FAMILY = 5;
const FIRST_SIDE_BUTTON = 3;
const DENSEST = 2; // more pixels than this to a CSS pixel cost far more than they show
const LONGEST_SIDE = 4096;
const NOTCH = [100, 3, 1]; // in each of a WheelEvent's units
const MOST_WAITING = 4096;

/** @typedef {{type: number, index?: number, down?: boolean, place?: number[], code?: string}} Heard */

/**
 * Whether a key is the browser's to act on, as its shortcuts are.
 * @param {KeyboardEvent} event
 */
function isBrowsers(event) {
    return event.metaKey || event.altKey || ['F11', 'F12', 'Tab'].includes(event.code) ||
        (event.ctrlKey && !/^(Key[WASD]|Space|Arrow)/.test(event.code));
}

/** By the browser's index. One with no axes is no pad. */
function listPads() {
    try {
        return Array.from(navigator.getGamepads(), pad => (pad?.axes.length ? pad : null));
    } catch {
        return []; // A frame may be denied them.
    }
}

/** @param {Gamepad} pad Gives the words of a drift_page_pad. */
function describePad({id = '', mapping, vibrationActuator}) {
    const identity = [...id].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, 1);
    const family = mapping === 'standard' ? FAMILIES.findIndex(pattern => pattern.test(id)) + 1 : RAW_FAMILY;
    return [identity, family, Number(Boolean(vibrationActuator?.playEffect)), Number(document.hasFocus())];
}

export class Screen {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {number[] | undefined} fixedSize In pixels; else it follows the page.
     */
    constructor(canvas, fixedSize) {
        this.canvas = canvas;
        this.fixedSize = fixedSize;
        this.pixelLimit = Infinity;
        /** @type {Heard[]} */
        this.heard = [];
        /** Where each finger was last. @type {Map<number, number[]>} */
        this.fingers = new Map();
        /** @type {(Gamepad | null)[]} */
        this.pads = [];
        document.addEventListener('visibilitychange', () => this.hear({type: EVENT.blur}));
        addEventListener('mouseup', event => this.hearButton(event));
        addEventListener('mousemove', event => this.hear({type: EVENT.mouse, place: this.placeOf(event)}));
        this.adopt(canvas);
    }

    /** @param {HTMLCanvasElement} canvas Takes the place of the present one. */
    adopt(canvas) {
        if (canvas !== this.canvas) {
            this.canvas.replaceWith(canvas);
            this.canvas = canvas;
            this.hear({type: EVENT.blur});
        }
        this.listenToKeys();
        this.listenToMouse();
        this.listenToFingers();
        this.fit();
        canvas.focus({preventScroll: true});
    }

    /** Call before each frame, since a new size clears the picture. */
    fit() {
        const {clientWidth, clientHeight} = this.canvas;
        const density = Math.min(devicePixelRatio, DENSEST, LONGEST_SIDE / Math.max(clientWidth, clientHeight),
            Math.sqrt(this.pixelLimit / (clientWidth * clientHeight)));
        const [width, height] = this.fixedSize ?? [clientWidth, clientHeight].map(side => Math.max(Math.round(side * density), 1));
        if (this.canvas.width !== width || this.canvas.height !== height) {
            this.canvas.width = width;
            this.canvas.height = height;
        }
    }

    /** @param {Heard} event */
    hear(event) {
        // With no frames to take them, it is enough to let go of everything.
        this.heard = this.heard.length < MOST_WAITING ? this.heard : [{type: EVENT.blur}];
        this.heard.push(event);
    }

    /**
     * Its position and motion, in the canvas's pixels.
     * @param {MouseEvent} event
     */
    placeOf(event) {
        const box = this.canvas.getBoundingClientRect();
        const scale = this.canvas.width / Math.max(box.width, 1);
        // A captured mouse turns the view, which should not depend on how fine the picture is.
        const motion = document.pointerLockElement ? 1 : scale;
        return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale,
            event.movementX * motion, event.movementY * motion];
    }

    listenToKeys() {
        const onKey = (/** @type {KeyboardEvent} */ event) => {
            const down = event.type === 'keydown';
            if (!isBrowsers(event)) {
                event.preventDefault();
            }
            // F11 is the browser's own full screen. macOS sends no release for keys under Meta.
            if (event.key === 'Meta' && !down) {
                this.hear({type: EVENT.blur});
            } else if (!event.repeat && event.code !== 'F11') {
                this.hear({type: EVENT.key, code: event.code, down});
            }
        };
        this.canvas.addEventListener('keydown', onKey);
        this.canvas.addEventListener('keyup', onKey);
        this.canvas.addEventListener('blur', () => this.hear({type: EVENT.blur}));
    }

    /** @param {MouseEvent} event */
    hearButton(event) {
        // Or the browser would go back or forward.
        if (event.button >= FIRST_SIDE_BUTTON && event.target === this.canvas) {
            event.preventDefault();
        }
        this.hear({type: EVENT.click, index: event.button, down: event.type === 'mousedown', place: this.placeOf(event)});
    }

    listenToMouse() {
        const canvas = this.canvas;
        canvas.addEventListener('mousedown', event => this.hearButton(event));
        canvas.addEventListener('contextmenu', event => event.preventDefault());
        canvas.addEventListener('wheel', event => {
            const notch = NOTCH[event.deltaMode];
            event.preventDefault();
            this.hear({type: EVENT.wheel, place: [0, 0, event.deltaX / notch, -event.deltaY / notch]});
        }, {passive: false});
    }

    listenToFingers() {
        const onFinger = (/** @type {PointerEvent} */ event) => {
            const down = event.type === 'pointerdown' || event.type === 'pointermove';
            const known = this.fingers.get(event.pointerId);
            if (event.pointerType !== 'touch' || (!known && event.type !== 'pointerdown')) {
                return;
            }
            const [x, y] = event.type === 'pointercancel' && known ? known : this.placeOf(event);
            const [fromX, fromY] = known ?? [x, y];
            // Or the browser would follow it with a mouse's events, and those would capture the mouse.
            event.preventDefault();
            this.canvas.focus({preventScroll: true});
            this.fingers.set(event.pointerId, [x, y]);
            if (!down) {
                this.fingers.delete(event.pointerId);
            }
            this.hear({type: EVENT.touch, index: event.pointerId, down, place: [x, y, x - fromX, y - fromY]});
        };
        for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
            this.canvas.addEventListener(type, onFinger);
        }
    }

    /** @param {boolean} captured */
    async captureMouse(captured) {
        if (!captured) {
            document.exitPointerLock?.();
            return;
        }
        // Raw motion if the system has it. A refusal of both leaves the mouse free, as the status shows.
        for (const options of [{unadjustedMovement: true}, undefined]) {
            try {
                return await this.canvas.requestPointerLock(options);
            } catch {
                continue;
            }
        }
    }

    /**
     * @param {import('./memory.js').Memory} memory
     * @returns {Record<string, (...args: number[]) => unknown>}
     */
    imports(memory) {
        return {
            nextEvent: address => {
                const event = this.heard.shift();
                if (event) {
                    memory.now.words.set([event.type, event.index ?? 0, Number(event.down ?? false)], address / 4);
                    memory.now.floats.set(event.place ?? [0, 0, 0, 0], address / 4 + 3);
                    memory.writeText(address + CODE_OFFSET, CODE_SIZE, event.code ?? '');
                }
                return event !== undefined;
            },
            readPad: (index, address) => {
                this.pads = index === 0 ? listPads() : this.pads;
                const pad = this.pads[index];
                if (pad) {
                    memory.now.words.set(describePad(pad), address / 4);
                }
                for (let i = 0; pad && i < PAD_AXES + PAD_BUTTONS; i++) {
                    memory.now.floats[address / 4 + PAD_WORDS + i] = (i < PAD_AXES ? pad.axes[i] : pad.buttons[i - PAD_AXES]?.value) ?? 0;
                }
                return Boolean(pad);
            },
            rumble: (index, strongMagnitude, weakMagnitude, seconds) => {
                const motors = this.pads[index]?.vibrationActuator;
                motors?.playEffect('dual-rumble', {strongMagnitude, weakMagnitude, duration: seconds * 1000}).catch(() => {});
                return Boolean(motors);
            },
            getStatus: address => memory.now.words.set([
                this.canvas.width, this.canvas.height, Number(document.hidden && !this.fixedSize),
                Number(document.hasFocus()), Number(document.pointerLockElement === this.canvas),
                Math.round(100 * devicePixelRatio)], address / 4),
            captureMouse: captured => this.captureMouse(captured !== 0),
            limitPixels: count => (this.pixelLimit = count),
            setTitle: address => (document.title = memory.readText(address)),
            setFullscreen: on => (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {}),
        };
    }
}
