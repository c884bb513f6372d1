// What the operations mean, from the manual, with nothing shared with the engine.
//
// An integer is a BigInt. A vector and a list are arrays, and a map is an array of [key, item].
// A record is {type, fields}, and a variant {name, payload}.
const DEEPEST_VALUE = 12;
const FUEL = 20000;

// `sites` runs from the place itself out through its callers.
class Fault {
    constructor(cause, site) {
        this.cause = cause;
        this.sites = [site];
    }
}

// Thrown by `?`.
class EarlyReturn {
    constructor(value) {
        this.value = value;
    }
}

// The test might never end, so it is left out.
class TooLong {}

// One test's run.
class World {
    constructor() {
        this.lines = [];
        this.rows = []; // of its one component, each as a record is
        this.fuel = FUEL;
    }

    spend(amount = 1) {
        this.fuel -= amount;
        if (this.fuel < 0) {
            throw new TooLong();
        }
    }

    print(type, value) {
        const line = show(type, value, 0);
        this.spend(line.length / 16);
        this.lines.push(line);
    }
}

function fault(cause, site) {
    throw new Fault(cause, site);
}

const none = {name: 'none'};
const optional = (payload) => (payload === undefined ? none : {name: 'some', payload});
const clamp = (type, whole) => (whole < type.low ? type.low : whole > type.high ? type.high : whole);
const wrap = (type, whole) => (type.signed ? BigInt.asIntN : BigInt.asUintN)(type.bits, whole);

const operators = {
    '+': (a, b) => a + b,
    '-': (a, b) => a - b,
    '*': (a, b) => a * b,
    '/': (a, b) => a / b,
    '%': (a, b) => a % b,
    '<': (a, b) => a < b,
    '<=': (a, b) => a <= b,
    '>': (a, b) => a > b,
    '>=': (a, b) => a >= b,
};

function operate(type, [sign, manner], a, b, site) {
    if (type.kind === 'vector') {
        return type.lanes.map((_, i) => operators[sign](a[i] ?? a, b[i] ?? b));
    }
    if (type.kind === 'float') {
        return sign === '%' ? a % b : type.round(operators[sign](a, b));
    }
    const exact = '/%'.includes(sign) && b === 0n ? fault('division', site) : operators[sign](a, b);
    if (manner) {
        return (manner === '%' ? wrap : clamp)(type, exact);
    }
    return clamp(type, exact) === exact ? exact : fault('overflow', site);
}

function convert(type, method, number, site) {
    if (method === 'nearest') {
        return type.round(Number(number));
    }
    const whole = Number.isFinite(Number(number)) ? BigInt(Math.trunc(Number(number))) : undefined;
    if (method === 'checked') {
        return whole !== undefined && clamp(type, whole) === whole ? optional(whole) : none;
    }
    if (Number.isNaN(number) || (method === 'wrap' && whole === undefined)) {
        fault('conversion', site);
    }
    return method === 'wrap' ? wrap(type, whole) : clamp(type, whole ?? number);
}

const payloadType = (type, value) => type.variants.find(({name}) => name === value.name).type;

function limitDepth(depth) {
    if (depth > DEEPEST_VALUE) {
        throw new TooLong();
    }
}

// An object equals itself, even if it holds a NaN.
function equal(type, a, b, depth = 0) {
    const inner = (part, x, y) => equal(part, x, y, depth + 1);
    limitDepth(depth);
    if (type.variants) {
        const carried = payloadType(type, a);
        return a.name === b.name && (!carried || inner(carried, a.payload, b.payload));
    }
    switch (type.kind) {
    case 'vector':
        return a.every((lane, i) => lane === b[i]);
    case 'record':
        return a === b || (a.type === b.type &&
            a.type.fields.every((field) => inner(field.type, a.fields[field.name], b.fields[field.name])));
    case 'list':
        return a === b || (a.length === b.length && a.every((item, i) => inner(type.item, item, b[i])));
    case 'map':
        return a === b || (a.length === b.length &&
            a.every(([key, item]) => b.some((other) => other[0] === key && inner(type.item, item, other[1]))));
    default:
        return a === b;
    }
}

// A float is marked with its width, since it is compared by value and not by spelling.
function show(type, value, depth) {
    const inner = (part, item) => show(part, item, depth + 1);
    limitDepth(depth);
    if (type.variants) {
        const carried = payloadType(type, value);
        return carried ? `${value.name}(${inner(carried, value.payload)})` : value.name;
    }
    switch (type.kind) {
    case 'float':
        return `${type.name}~${type.round(value)}`;
    case 'vector':
        return `(${value.map((lane) => `f32~${Math.fround(lane)}`).join(', ')})`;
    case 'text':
        return depth > 0 ? `"${value}"` : value;
    case 'record': {
        const fields = value.type.fields.map(({name, type}) => ` ${name}: ${inner(type, value.fields[name])}`);
        return `${value.type.name} {${fields.join(',')} }`;
    }
    case 'list':
        return `[${value.map((item) => inner(type.item, item)).join(', ')}]`;
    case 'map':
        return `[${value.map(([key, item]) => `${inner(type.key, key)}: ${inner(type.item, item)}`).join(', ') || ':'}]`;
    default:
        return `${value}`;
    }
}

// Of an item in a list, or of a key in a map; or -1.
function indexOf(type, collection, wanted) {
    return collection.findIndex((item) => (type.key ? item[0] === wanted : equal(type.item, item, wanted)));
}

// At an index or a key; or undefined.
function find(type, collection, key) {
    return type.key ? collection[indexOf(type, collection, key)]?.[1] : collection[key];
}

function load(type, collection, key, site) {
    return find(type, collection, key) ?? fault(type.key ? 'key' : 'index', site);
}

function store(type, collection, key, item, site) {
    if (type.key) {
        const index = indexOf(type, collection, key);
        collection[index < 0 ? collection.length : index] = [key, item];
    } else {
        load(type, collection, key, site);
        collection[key] = item;
    }
}

// A list keeps its order. A map's last item moves into the gap.
function remove(type, collection, wanted) {
    const index = indexOf(type, collection, wanted);
    if (index >= 0) {
        collection.splice(index, 1);
        if (type.key && index < collection.length) {
            collection.splice(index, 0, collection.pop());
        }
    }
    return index >= 0;
}

// What a component keeps of a value.
function cell(type, value, site) {
    const kept = type.round ? type.round(value) : value;
    return [kept].flat().some((lane) => typeof lane === 'number' && !Number.isFinite(lane)) ?
        fault('infinite', site) : kept;
}

// Runs `action`, as a call made at `site`.
function calledFrom(site, action) {
    try {
        return action();
    } catch (thrown) {
        thrown.sites?.push(site);
        throw thrown;
    }
}

module.exports = {
    Fault, EarlyReturn, TooLong, World, fault, none, optional, operators, operate, convert, equal,
    indexOf, find, load, store, remove, cell, calledFrom,
};
