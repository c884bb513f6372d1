// Makes expressions. Each is {text, level, run}: its source, how tightly that binds, and a function
// from a frame to its value. `scope` says what may be used there; see program.js.
const meaning = require('./meaning.js');
const types = require('./types.js');

const {bool, f32, f64, same, u32} = types;
const LEVELS = {'||': 1, '&&': 2, '=': 3, '!': 3, '<': 4, '>': 4, '+': 5, '-': 5, '*': 6, '/': 6, '%': 6};
const UNARY = 7;
const TRIED = 8; // `x?` takes brackets before a dot
const POSTFIX = 9;

// What a position says of its type: nothing; that it is exactly this; or that it must fit this.
const FREE = 0;
const EXACT = 1;
const FITS = 2;

const node = (text, run, level = POSTFIX) => ({text, run, level});
const tight = (part, level) => (part.level < level ? `(${part.text})` : part.text);
const runAll = (parts, frame) => parts.map((part) => part.run(frame));
const gap = (scope) => (scope.random.chance(0.06) ? '\n' : ' ');
const commas = (scope, parts) => parts.map((part) => part.text).join(`,${gap(scope)}`);
const condition = (part) => (part.text.includes('{') ? `(${part.text})` : part.text);
const literal = (text, value) => node(text, () => value, text.startsWith('-') ? UNARY : POSTFIX);
const whole = (number) => literal(`${number}`, BigInt(number));
const isRisky = (scope) => scope.random.chance(scope.program.risk);

// `apply` takes the arguments' values, the site and the frame.
function call(scope, name, parts, apply) {
    const site = scope.program.site();
    return node(`${site.mark}${name}(${commas(scope, parts)})`, (frame) => apply(runAll(parts, frame), site, frame));
}

function binary(scope, sign, left, right, run) {
    const level = LEVELS[sign] ?? LEVELS[sign[0]];
    return node(`${tight(left, level)} ${sign}${gap(scope)}${tight(right, level + 1)}`, run, level);
}

function arithmetic(scope, type, sign, left, right) {
    const site = scope.program.site();
    const made = binary(scope, sign, left, right,
        (frame) => meaning.operate(type, sign, left.run(frame), right.run(frame), site));
    return {...made, text: site.mark + made.text};
}

// ---- Values that are written out

function integerLiteral({random}, type) {
    const power = 2n ** BigInt(random.below(Math.min(type.bits, 53)));
    const value = random.chance(0.65) ? BigInt(random.below(12) - 3) :
        random.pick([type.low, type.high, power, -power, BigInt(Math.floor(random.unit() * Number(type.high)))]) +
            BigInt(random.below(3) - 1);
    return value < type.low || value > type.high ? whole(1) : whole(value);
}

function floatLiteral({random}) {
    const digits = random.chance(0.7) ? `${random.below(2000) / random.pick([1, 8, 10, 1000])}` :
        random.pick(['0', '1', '0.1', '0.5', '2.5', '127.9', '255.5', '16777217', '2147483648', '4294967295.5',
            '9007199254740992', `1${'0'.repeat(30)}`, `0.${'0'.repeat(39)}1`]);
    const text = random.chance(0.25) ? `-${digits}` : digits;
    return literal(text, Number(text));
}

function scalarLiteral(scope, type) {
    if (type.kind === 'integer' || type.kind === 'float') {
        return (type.kind === 'float' ? floatLiteral : integerLiteral)(scope, type);
    }
    const value = scope.random.pick(type === bool ? [true, false] : ['', 'a', 'b', 'eight ch', 'a1', 'né']);
    return literal(JSON.stringify(value), value);
}

function recordLiteral(scope, wanted, depth, mode) {
    const heirs = scope.program.types.filter((other) => other.base === wanted);
    const type = mode === FITS && depth > 0 ? scope.random.pick([wanted, ...heirs]) : wanted;
    const fields = scope.random.shuffled(type.fields);
    const parts = fields.map((field) => expression(scope, field.type, depth - 1, FITS));
    const pairs = parts.map((part, i) => ({text: `${fields[i].name}: ${part.text}`}));
    return node(`${type.name} { ${commas(scope, pairs)} }`, (frame) => ({
        type,
        fields: Object.fromEntries(runAll(parts, frame).map((value, i) => [fields[i].name, value])),
    }));
}

function collectionLiteral(scope, type, depth, mode) {
    const least = mode === FREE || !isRisky(scope) ? 1 : 0;
    const entries = scope.random.several(least, depth > 0 ? 3 : 1, (index) => {
        const own = mode === FREE && index === 0 ? FREE : FITS;
        const key = type.key && expression(scope, type.key, depth - 1, own);
        const item = expression(scope, type.item, depth - 1, own);
        return {key, item, text: key ? `${key.text}: ${item.text}` : item.text};
    });
    return node(`[${commas(scope, entries) || (type.key ? ':' : '')}]`, (frame) => {
        const made = [];
        for (const {key, item} of entries) {
            if (key) {
                meaning.store(type, made, key.run(frame), item.run(frame));
            } else {
                made.push(item.run(frame));
            }
        }
        return made;
    });
}

function variantLiteral(scope, type, depth, mode) {
    const guided = type.kind === 'enum' || mode !== FREE;
    const variant = guided && scope.random.chance(0.6) ? scope.random.pick(type.variants) : type.variants[0];
    const name = type.kind === 'enum' ? `${type.name}.${variant.name}` : variant.name;
    if (!variant.type) {
        return literal(name, {name: variant.name});
    }
    const carried = expression(scope, variant.type, depth - 1, guided ? FITS : FREE);
    return call(scope, name, [carried], ([payload]) => ({name: variant.name, payload}));
}

function written(scope, type, depth, mode) {
    if (mode === FREE && (type.kind === 'integer' || type === f64)) {
        return scope.program.constant(type, scalarLiteral(scope, type));
    }
    if (mode === FREE && type.kind === 'result') {
        return noted(scope, type, depth);
    }
    if (type.kind === 'vector') {
        const lanes = type.lanes.map(() => expression(scope, f32, depth - 1, FREE));
        return call(scope, type.name.toLowerCase(), lanes, (values) => values);
    }
    const make = type.variants ? variantLiteral : type.item ? collectionLiteral :
        type.fields ? recordLiteral : scalarLiteral;
    return make(scope, type, depth, mode);
}

// ---- Any type

// Prints its argument, which shows the order of evaluation.
function noted(scope, type, depth) {
    return call(scope, scope.program.noter(type), [expression(scope, type, depth - 1, FITS)], ([value], _, frame) => {
        frame.world.print(type, value);
        return value;
    });
}

function key(scope, type, depth) {
    if (type.key) {
        return expression(scope, type.key, depth, FITS);
    }
    if (isRisky(scope)) {
        return arithmetic(scope, u32, '%', expression(scope, u32, depth, FREE), whole(3));
    }
    return whole(0);
}

// A place is an expression with `locate`, which works out where it is and gives {get, set}.
function place(text, type, locate) {
    return {...node(text, (frame) => locate(frame).get()), type, locate};
}

function localPlace(local) {
    return place(local.name, local.type, ({values}) => ({
        get: () => values.get(local),
        set: (value) => values.set(local, value),
    }));
}

function fieldPlace(owner, {name, type}) {
    return place(`${tight(owner, POSTFIX)}.${name}`, type, (frame) => {
        const {fields} = owner.run(frame);
        return {get: () => fields[name], set: (value, site) => {
            fields[name] = owner.type?.kind === 'row' ? meaning.cell(type, value, site) : value;
        }};
    });
}

// A lane reads as an f32, but holds a double, and `+=` works on that.
function lanePlace(owner, lane) {
    const made = place(`${tight(owner, POSTFIX)}.${'xyzw'[lane]}`, f32, (frame) => {
        const vector = owner.locate?.(frame);
        return {
            get: () => (vector ? vector.get() : owner.run(frame))[lane],
            set: (value, site) => vector.set(vector.get().map((old, i) => (i === lane ? value : old)), site),
        };
    });
    return {...made, isLane: true};
}

function itemPlace(scope, owner, type, depth) {
    const site = scope.program.site();
    const where = key(scope, type, depth - 1);
    return place(`${site.mark}${tight(owner, POSTFIX)}[${where.text}]`, type.item, (frame) => {
        const found = runAll([owner, where], frame);
        return {
            get: () => meaning.load(type, ...found, site),
            set: (value) => meaning.store(type, ...found, value, site),
        };
    });
}

// The ways one step into a value, each as {type, take}. A map often lacks a key, so that is a risk.
function steps(scope, type, depth, withMaps = isRisky(scope)) {
    if (type.fields) {
        return type.fields.map((field) => ({type: field.type, take: (owner) => fieldPlace(owner, field)}));
    }
    if (type.lanes) {
        return [{type: f32, take: (owner) => lanePlace(owner, scope.random.below(type.lanes.length))}];
    }
    const indexed = !scope.isFlat && (type.kind === 'list' || (type.kind === 'map' && withMaps));
    return indexed ? [{type: type.item, take: (owner) => itemPlace(scope, owner, type, depth)}] : [];
}

// A local, or something within one, whose type is wanted; or undefined.
function reach(scope, isWanted, depth, locals = scope.locals) {
    let ring = locals.map((local) => ({type: local.type, make: () => localPlace(local)}));
    const all = [...ring, ...ring];
    for (let distance = 0; distance < 2 && depth >= 0; ++distance) {
        ring = ring.flatMap((outer) => steps(scope, outer.type, depth).map(
            ({type, take}) => ({type, make: () => take(outer.make())})));
        all.push(...ring);
    }
    return scope.random.pick(all.filter(({type}) => type.kind !== 'row' && isWanted(type)))?.make();
}

function reached(scope, type, depth) {
    return reach(scope, (other) => same(other, type), depth);
}

function part(scope, type, depth) {
    const outer = scope.random.pick(scope.program.types);
    const step = scope.random.pick(steps(scope, outer, depth).filter((each) => same(each.type, type)));
    return step?.take(expression(scope, outer, depth - 1, FREE));
}

function passed(scope, routine, depth) {
    return routine.parameters.map(({type, countdown}) => {
        if (countdown) {
            return routine === scope.routine ?
                arithmetic(scope, u32, '-', localPlace(routine.parameters[0]), whole(1)) : whole(2);
        }
        return expression(scope, type, depth - 1, FITS);
    });
}

function invoke(scope, routine, depth) {
    return routine && call(scope, routine.name, passed(scope, routine, depth),
        (values, site, frame) => meaning.calledFrom(site, () => routine.start(frame.world, values).next().value));
}

function invoked(scope, type, depth) {
    const fitting = scope.functions.filter(({result}) => result && same(result, type));
    return invoke(scope, scope.random.pick(fitting), depth);
}

// `makeArm` takes a scope and the arm's number.
function match(scope, type, subject, makeArm) {
    const named = scope.random.shuffled(type.variants).filter(() => scope.random.chance(0.85));
    const variants = named.length < type.variants.length ? [...named, {name: '_'}] : named;
    const arms = variants.map(({name, type}, index) => {
        const inner = scope.inner();
        const local = type && scope.random.chance(0.85) && inner.declare(type, false);
        const body = makeArm(inner, index);
        return {name, local, body, text: `${name}${local ? `(${local.name})` : ''} => ${body.text}`};
    });
    return node(`match ${condition(subject)} { ${commas(scope, arms)} }`, (frame) => {
        const value = subject.run(frame);
        const arm = arms.find(({name}) => name === value.name || name === '_');
        frame.values.set(arm.local, value.payload);
        return arm.body.run(frame);
    }, TRIED);
}

function matched(scope, type, depth, mode) {
    const subject = scope.program.pickType((other) => other.variants);
    return match(scope, subject, expression(scope, subject, depth - 1, FREE),
        (inner, index) => expression(inner, type, depth - 1, index > 0 ? FITS : mode));
}

function tried(scope, type, depth) {
    const own = scope.routine.result;
    if (own?.kind !== 'option' && own?.kind !== 'result') {
        return undefined;
    }
    const subject = expression(scope, own.error ? types.result(type, own.error) : types.option(type), depth - 1, FREE);
    return node(`${tight(subject, TRIED)}?`, (frame) => {
        const value = subject.run(frame);
        if (value.name !== own.variants[0].name) {
            throw new meaning.EarlyReturn(value);
        }
        return value.payload;
    }, TRIED);
}

function changeable(scope, isWanted, depth) {
    return reach(scope, isWanted, depth - 1, scope.locals.filter(({mutable}) => mutable));
}

function takenOut(scope, type, depth) {
    const list = isRisky(scope) && changeable(scope, (other) => same(other, types.list(type)), depth);
    return list && call(scope, 'removeAt', [list, key(scope, list.type, depth - 1)], ([items, index], site) => {
        meaning.load(list.type, items, index, site);
        return items.splice(Number(index), 1)[0];
    });
}

// ---- Numbers

// A bare number on the left takes the right's type.
function operands(scope, type, depth) {
    if (scope.random.chance(0.15)) {
        const bare = scalarLiteral(scope, type);
        if (bare.level === POSTFIX) {
            return [bare, expression(scope, type, depth - 1, FREE)];
        }
    }
    return [expression(scope, type, depth - 1, FREE), expression(scope, type, depth - 1, EXACT)];
}

function safeOperation(scope, type, depth) {
    const sign = scope.random.pick([...'+-*/%']);
    const small = () => arithmetic(scope, type, '%', expression(scope, type, depth - 1, FREE), whole(11));
    if ('/%'.includes(sign)) {
        const divisor = whole(scope.random.pick([1, 2, 3, 7, 8, 64, 100, type.high, type.signed ? -4 : 5]));
        return arithmetic(scope, type, sign, expression(scope, type, depth - 1, FREE), divisor);
    }
    const left = sign === '-' ? whole(100) : small();
    return arithmetic(scope, type, sign, left, sign === '-' || scope.random.chance(0.5) ? small() : whole(9));
}

function operation(scope, type, depth) {
    const {random} = scope;
    if (type.kind === 'float' || isRisky(scope)) {
        return arithmetic(scope, type, random.pick([...(scope.isFlat ? '+-*/' : '++--**//%')]), ...operands(scope, type, depth));
    }
    if (random.chance(0.35)) {
        return safeOperation(scope, type, depth);
    }
    const sign = random.pick([...'+-*']) + random.pick(type.bits < 64 ? ['%', '|'] : ['|']);
    return arithmetic(scope, type, sign, ...operands(scope, type, depth));
}

function negated(scope, type, depth) {
    if (type.kind === 'integer' && !scope.random.chance(type.signed ? 0.5 : scope.program.risk)) {
        return undefined;
    }
    const site = scope.program.site();
    const inner = expression(scope, type, depth - 1, FREE);
    return node(`${site.mark}-${tight(inner, TRIED)}`, (frame) => {
        const value = inner.run(frame);
        return type.lanes ? value.map((lane) => -lane) : type.round ? -value :
            meaning.operate(type, '-', 0n, value, site);
    }, UNARY);
}

function conversion(scope, type, method, depth) {
    const from = scope.random.pick(scope.random.chance(0.3) ? [f32, f64] : types.numbers);
    return call(scope, `${type.name}.${method}`, [expression(scope, from, depth - 1, FREE)],
        ([number], site) => meaning.convert(type, method, number, site));
}

function converted(scope, type, depth) {
    const methods = type.round ? ['nearest'] : type.bits < 64 ? ['clamp', 'wrap'] : ['clamp'];
    return conversion(scope, type, scope.random.pick(methods), depth);
}

const MATH = {
    abs: Math.abs, floor: Math.floor, ceil: Math.ceil, sqrt: Math.sqrt, round: Math.round, min: Math.min, max: Math.max,
    clamp: (x, low, high) => Math.min(high, Math.max(low, x)),
    lerp: (a, b, t) => a + (b - a) * t,
};

function mathematical(scope, type, depth) {
    const [name, apply] = scope.random.pick(Object.entries(MATH));
    const parts = Array.from({length: apply.length}, () => expression(scope, type, depth - 1, FREE));
    return call(scope, `math.${name}`, parts, (values) => type.round(apply(...values)));
}

const BITS = {and: (a, b) => a & b, or: (a, b) => a | b, xor: (a, b) => a ^ b};

function counted(scope, type, depth) {
    if (type !== u32) {
        return undefined;
    }
    if (scope.random.chance(0.3)) {
        const [name, apply] = scope.random.pick(Object.entries(BITS));
        const parts = [0, 1].map(() => expression(scope, u32, depth - 1, FITS));
        return call(scope, `bits.${name}`, parts, (values) => apply(...values));
    }
    const collection = expression(scope, scope.program.pickType(isCollection), depth - 1, FREE);
    return call(scope, 'len', [collection], ([items]) => BigInt(items.length));
}

function vectorOperation(scope, type, depth) {
    const sign = scope.random.pick([...'+-**/']);
    const shapes = [[type, type], ...(sign === '*' ? [[f32, type]] : []), ...('*/'.includes(sign) ? [[type, f32]] : [])];
    const sides = scope.random.pick(shapes).map((side) => expression(scope, side, depth - 1, FREE));
    return arithmetic(scope, type, sign, ...sides);
}

// ---- Truths, options and texts

const isCollection = (type) => type.kind === 'list' || type.kind === 'map';

function ordered(scope, _, depth) {
    const sign = scope.random.pick(['<', '<=', '>', '>=']);
    const sides = operands(scope, scope.program.pickType((type) => types.numbers.includes(type)), depth);
    return binary(scope, sign, ...sides, (frame) => meaning.operators[sign](...runAll(sides, frame)));
}

function compared(scope, _, depth) {
    const type = scope.program.pickType(() => true);
    const sign = scope.random.pick(['==', '!=']);
    const left = expression(scope, type, depth - 1, FREE);
    const sides = [left, scope.random.chance(0.2) ? left : expression(scope, type, depth - 1, EXACT)];
    const twice = sides[0] === sides[1] && scope.program.hasSites(left.text);
    return !twice &&
        binary(scope, sign, ...sides, (frame) => meaning.equal(type, ...runAll(sides, frame)) === (sign === '=='));
}

function logical(scope, _, depth) {
    const sign = scope.random.pick(['&&', '||', '!']);
    const left = expression(scope, bool, depth - 1, FREE);
    if (sign === '!') {
        return node(`!${tight(left, UNARY)}`, (frame) => !left.run(frame), UNARY);
    }
    const right = expression(scope, bool, depth - 1, FREE);
    return binary(scope, sign, left, right,
        (frame) => (sign === '&&' ? left.run(frame) && right.run(frame) : left.run(frame) || right.run(frame)));
}

function searched(scope, _, depth) {
    const collection = changeable(scope, isCollection, depth);
    if (!collection) {
        return undefined;
    }
    const {type} = collection;
    const parts = [collection, expression(scope, type.key ?? type.item, depth - 1, FITS)];
    return scope.random.chance(0.5) ? call(scope, 'remove', parts, (values) => meaning.remove(type, ...values)) :
        call(scope, 'has', parts, (values) => meaning.indexOf(type, ...values) >= 0);
}

function checked(scope, {item}, depth) {
    return item.kind === 'integer' && conversion(scope, item, 'checked', depth);
}

function fetched(scope, {item}, depth) {
    const collection = changeable(scope, (type) => isCollection(type) && same(type.item, item), depth);
    if (collection?.type.kind === 'list' && isRisky(scope)) {
        return call(scope, 'pop', [collection], ([items]) => meaning.optional(items.pop()));
    }
    return collection && call(scope, 'get', [collection, expression(scope, collection.type.key ?? u32, depth - 1, FITS)],
        (values) => meaning.optional(meaning.find(collection.type, ...values)));
}

function located(scope, {item}, depth) {
    const type = scope.program.pickType(({kind}) => kind === 'list');
    const parts = () => [expression(scope, type, depth - 1, FREE), expression(scope, type.item, depth - 1, FITS)];
    return item === u32 && call(scope, 'indexOf', parts(), (values) => {
        const index = meaning.indexOf(type, ...values);
        return index < 0 ? meaning.none : meaning.optional(BigInt(index));
    });
}

function maybe(scope, {item}, depth) {
    const record = scope.program.pickType(({fields}) => fields);
    const field = record.fields.find(({type}) => same(type, item));
    const subject = field && expression(scope, types.option(record), depth - 1, FREE);
    return subject && node(`${tight(subject, POSTFIX)}?.${field.name}`,
        (frame) => meaning.optional(subject.run(frame).payload?.fields[field.name]));
}

function formatted(scope, _, depth) {
    const parts = scope.random.several(1, 3,
        () => expression(scope, scope.random.pick([u32, types.integers[6], bool, types.text]), depth - 1, FREE));
    const pattern = literal(`"${parts.map(() => '{}').join('_')}"`, '');
    return call(scope, 'format', [pattern, ...parts], (values, site, frame) => {
        const text = values.slice(1).join('_');
        frame.world.spend(text.length / 16);
        return text;
    });
}

// By way of the heap, so that a C compiler cannot work it out beforehand.
function hidden(scope, type) {
    const inner = !scope.isFlat && types.numbers.includes(type) && written(scope, type, 0, FREE);
    return inner && node(`[${inner.text}][0]`, inner.run);
}

const LEAVES = [[3, reached], [1, written], [1, hidden]];
const COMMON = [[5, reached], [2, written], [1, noted], [1, part], [3, invoked], [1, matched], [1, tried], [1, takenOut]];
const MAKERS = {
    integer: [...COMMON, [9, operation], [1, negated], [2, converted], [3, counted]],
    float: [...COMMON, [9, operation], [1, negated], [2, converted], [2, mathematical]],
    bool: [...COMMON, [8, ordered], [6, compared], [7, logical], [3, searched]],
    text: [...COMMON, [3, formatted]],
    option: [...COMMON, [3, checked], [6, fetched], [3, located], [5, maybe]],
    vector: [...COMMON, [6, vectorOperation], [1, negated]],
};

// All that the C back end can do to two rows at once.
const FLAT = {
    float: [...LEAVES, [5, operation], [1, negated]],
    vector: [...LEAVES, [5, vectorOperation], [1, negated]],
};

function expression(scope, type, depth, mode) {
    const makers = depth <= 0 ? LEAVES : scope.isFlat ? FLAT[type.kind] : (type.name !== 'Quat' && MAKERS[type.kind]) || COMMON;
    return scope.random.attempt(makers, scope, type, depth, mode);
}

module.exports = {
    FREE, FITS, expression, scalarLiteral, call, commas, condition, whole, runAll, isRisky, isCollection, key,
    localPlace, fieldPlace, itemPlace, changeable, passed, invoke, match, arithmetic,
};
