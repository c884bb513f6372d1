// Makes statements. Each is {text, run}, where `run` is a generator that yields at an await, and
// returns BREAK, CONTINUE or {value} if the statement does not simply end.
const expressions = require('./expressions.js');
const meaning = require('./meaning.js');
const types = require('./types.js');

const {FITS, FREE, call, changeable, condition, expression, isRisky, whole} = expressions;
const BREAK = 'break';
const CONTINUE = 'continue';
const DEPTH = 3; // of expressions
const WAITS = {'0': 0, '10ms': 1, '20ms': 2, '50ms': 3}; // in steps

// One that cannot await.
function plain(text, action) {
    return {text, *run(frame) {
        yield* [];
        return action(frame);
    }};
}

const effect = (made) => made && plain(made.text, (frame) => void made.run(frame));
const some = (scope, type, mode) => expression(scope, type, scope.random.below(DEPTH + 1), mode);
const truth = (scope) => expression(scope, types.bool, 1 + scope.random.below(DEPTH), FREE);

function sequence(statements) {
    return {text: statements.map(({text}) => text).join('\n'), *run(frame) {
        for (const statement of statements) {
            frame.world.spend();
            const exit = yield* statement.run(frame);
            if (exit) {
                return exit;
            }
        }
        return undefined;
    }};
}

function braced(statements) {
    const {text, run} = sequence(statements);
    return {text: `{\n${text.replace(/^/gm, '    ')}\n}`, run};
}

function several(scope, least, most) {
    return scope.random.several(least, most, () => scope.random.attempt(scope.nesting < 3 ? ALL : SIMPLE, scope));
}

function block(scope) {
    const inner = scope.inner();
    inner.nesting += 1;
    const statements = several(inner, 1, 3);
    return braced(scope.random.chance(0.2) ? [...statements, leaving(inner)] : statements);
}

function printing(scope, value, type) {
    // Widening shows an f32 that should have been rounded and was not, or the reverse.
    const widened = type === types.f32;
    const shown = widened ? call(scope, 'f64.nearest', [value], ([real]) => real) : value;
    return call(scope, 'print', [{text: '"{}"', run() {}}, shown],
        ([, result], _, frame) => frame.world.print(widened ? types.f64 : type, result));
}

function printed(scope) {
    const type = scope.program.pickType(() => true);
    return printing(scope, expression(scope, type, DEPTH, FREE), type);
}

function binding(scope, type, value, mutable, annotated) {
    const local = scope.declare(type, mutable);
    const text = `${mutable ? 'var' : 'let'} ${local.name}${annotated ? `: ${type.name}` : ''} = ${value.text}`;
    return plain(text, (frame) => void frame.values.set(local, value.run(frame)));
}

function declaration(scope) {
    const type = scope.program.pickType((each) => !scope.isFlat || isReal(each));
    const annotated = scope.random.chance(0.7);
    return binding(scope, type, some(scope, type, annotated ? FITS : FREE), scope.random.chance(0.8), annotated);
}

function assign(scope, place, value) {
    const site = scope.program.site();
    return plain(`${site.mark}${place.text} = ${value.text}`,
        (frame) => void place.locate(frame).set(value.run(frame), site));
}

const isReal = ({kind, name}) => kind === 'float' || (kind === 'vector' && name !== 'Quat');

function assignment(scope) {
    const place = changeable(scope, (type) => !scope.isFlat || isReal(type), DEPTH);
    return place && assign(scope, place, some(scope, place.type, FITS));
}

function compoundAssignment(scope) {
    const place = changeable(scope, (type) => isReal(type) || (type.kind === 'integer' && !scope.isFlat), DEPTH);
    if (!place) {
        return undefined;
    }
    const {type} = place;
    const safe = type.kind === 'integer' && !isRisky(scope);
    const sign = scope.random.pick([...(safe ? '+/' : '+-*/')]);
    const scaled = type.lanes && '*/'.includes(sign) && scope.random.chance(0.6);
    const value = safe ? whole(1 + scope.random.below(3)) : some(scope, scaled ? types.f32 : type, FITS);
    const site = scope.program.site();
    return plain(`${site.mark}${place.text} ${sign}= ${value.text}`, (frame) => {
        const {get, set} = place.locate(frame);
        set(meaning.operate(place.isLane ? types.f64 : type, sign, get(), value.run(frame), site), site);
    });
}

function collectionChange(scope) {
    const collection = changeable(scope, expressions.isCollection, DEPTH);
    if (!collection) {
        return undefined;
    }
    const {type} = collection;
    if (isRisky(scope) && scope.random.chance(0.3)) {
        return effect(call(scope, 'clear', [collection], ([items]) => (items.length = 0)));
    }
    const item = some(scope, type.item, FITS);
    if (type.key) {
        return assign(scope, expressions.itemPlace(scope, collection, type, DEPTH), item);
    }
    if (scope.random.chance(0.7)) {
        return effect(call(scope, 'push', [collection, item], ([items, value]) => items.push(value)));
    }
    return effect(call(scope, 'insert', [collection, expressions.key(scope, type, 1), item],
        ([items, index, value], site) =>
            (index > items.length ? meaning.fault('index', site) : items.splice(Number(index), 0, value))));
}

function matching(scope) {
    const type = scope.program.pickType(({variants}) => variants);
    return effect(expressions.match(scope, type, some(scope, type, FREE), printed));
}

function assertion(scope) {
    return isRisky(scope) && effect(call(scope, 'assert', [truth(scope), {text: '"asserted"', run() {}}],
        ([holds], site) => holds || meaning.fault('asserted', site)));
}

function returning(scope) {
    const value = scope.routine.result && some(scope, scope.routine.result, FITS);
    return plain(value ? `return ${value.text}` : 'return', (frame) => ({value: value?.run(frame)}));
}

function leaving(scope) {
    const word = scope.random.pick([BREAK, CONTINUE]);
    if (scope.inLoop && scope.random.chance(0.85)) {
        return plain(word, () => word);
    }
    return scope.routine.isTest ? effect(printed(scope)) : returning(scope);
}

function choice(scope) {
    const inner = scope.inner();
    const option = scope.random.chance(0.3) && scope.program.pickType(({kind}) => kind === 'option');
    const subject = option ? some(scope, option, FREE) : truth(scope);
    const local = option && inner.declare(option.item, false);
    const body = block(inner);
    const other = scope.random.pick([block, choice, () => undefined, () => undefined])(scope);
    const head = `if ${local ? `let ${local.name} = ` : ''}${condition(subject)}`;
    return {text: `${head} ${body.text}${other ? ` else ${other.text}` : ''}`, *run(frame) {
        const value = subject.run(frame);
        frame.values.set(local, value.payload);
        const taken = (option ? value.name === 'some' : value) ? body : other;
        return taken && (yield* taken.run(frame));
    }};
}

// `turns` gives the values of the loop's names, for each turn.
function loop(scope, nameTypes, describe, turns) {
    const inner = scope.inner();
    inner.inLoop = true;
    const locals = nameTypes.map((type) => inner.declare(type, false, false));
    const body = block(inner);
    return {text: describe(locals.map(({name}) => name).join(', '), body.text), *run(frame) {
        for (const values of turns(frame)) {
            values.forEach((value, i) => frame.values.set(locals[i], value));
            const exit = yield* body.run(frame);
            if (exit && exit !== CONTINUE) {
                return exit === BREAK ? undefined : exit;
            }
        }
        return undefined;
    }};
}

function whileLoop(scope) {
    const counter = scope.program.name('turn');
    const most = 1 + scope.random.below(4);
    const test = scope.random.chance(0.5) && truth(scope);
    const head = `var ${counter}: u8 = 0\nwhile ${counter} < ${most}${test ? ` && (${test.text})` : ''}`;
    return loop(scope, [], (_, body) => `${head} {\n    ${counter} += 1${body.slice(1)}`, function* (frame) {
        for (let turn = 0; turn < most && (!test || test.run(frame)); ++turn) {
            yield [];
        }
    });
}

function rangeLoop(scope) {
    const type = scope.random.pick(types.integers);
    const edge = scope.random.chance(0.2) ? scope.random.pick([type.low, type.high - 3n]) : undefined;
    const bounds = [0n, 3n].map((offset) => (edge === undefined ?
        expressions.arithmetic(scope, type, '%', some(scope, type, FREE), whole(2n + offset)) :
        scope.program.constant(type, whole(edge + offset))));
    return loop(scope, [type], (name, body) => `for ${name} in ${bounds.map(condition).join('..')} ${body}`,
        function* (frame) {
            const [first, end] = expressions.runAll(bounds, frame);
            for (let value = first; value < end; ++value) {
                yield [value];
            }
        });
}

function itemLoop(scope) {
    const type = scope.program.pickType(expressions.isCollection);
    const subject = some(scope, type, FREE);
    const both = scope.random.chance(0.5);
    const named = (pair) => (both ? pair : [pair[type.key ? 0 : 1]]);
    return loop(scope, named([type.key ?? types.u32, type.item]),
        (names, body) => `for ${names} in ${condition(subject)} ${body}`, function* (frame) {
            const items = subject.run(frame);
            for (let i = 0; i < items.length; ++i) {
                yield named(type.key ? items[i] : [BigInt(i), items[i]]);
            }
        });
}

// ---- Queries

// `makeBody` takes a scope, and a local that stands for the entity's component.
function query(scope, makeBody) {
    const entity = scope.program.name('entity');
    const row = {name: `${entity}.Cells`, type: scope.program.component, mutable: true, isFixed: true};
    const inner = Object.assign(scope.inner(), {inLoop: true, inQuery: true, locals: [...scope.locals, row]});
    const body = makeBody(inner, row);
    return {text: `for ${entity} in query<Cells>() ${body.text}`, *run(frame) {
        for (const each of frame.world.rows) {
            frame.values.set(row, each);
            const exit = yield* body.run(frame);
            if (exit && exit !== CONTINUE) {
                return exit === BREAK ? undefined : exit;
            }
        }
        return undefined;
    }};
}

function cells(row) {
    return row.type.fields.map((field) => expressions.fieldPlace(expressions.localPlace(row), field));
}

function flatBody(scope, row) {
    scope.isFlat = true;
    scope.locals = scope.locals.filter((local) => local === row || scope.random.chance(0.3));
    const makers = [[1, declaration], [2, assignment], [3, compoundAssignment]];
    return braced(scope.random.several(1, 5, () => scope.random.attempt(makers, scope)));
}

function walking(scope) {
    return scope.routine.hasWorld && query(scope, scope.random.pick([block, flatBody]));
}

// Each row has numbers of its own.
function populating(scope) {
    const rows = scope.random.several(0, 7, () => {
        const {fields} = scope.program.component;
        const values = fields.map(({type}) => expression(scope, type, 0, FITS));
        const row = {name: `${scope.program.name('entity')}.Cells`, type: scope.program.component};
        const making = plain(`let ${row.name.split('.')[0]} = ecs.instantiate(world, "Thing")`, (frame) => {
            frame.values.set(row, {fields: {}});
            frame.world.rows.push(frame.values.get(row));
        });
        return [making, ...cells(row).map((place, i) => assign(scope, place, values[i]))];
    });
    return rows.flat();
}

function printingRows(scope) {
    return query(scope, (inner, row) => braced(cells(row).map((place) => effect(printing(inner, place, place.type)))));
}

// ---- Tasks

// Sometimes after enough garbage for the heap to be collected during the wait.
function waiting(scope) {
    const [time, steps] = scope.random.pick(Object.entries(WAITS));
    const text = `${scope.random.chance(0.5) ? 'litter()\n' : ''}await fixedTime(${time})`;
    return scope.routine.isTask && !scope.inQuery && {text, *run({world: {scheduler}}) {
        const due = scheduler.step + steps;
        yield () => scheduler.step >= due;
    }};
}

function spawning(scope) {
    const routine = scope.routine.isTask && !scope.inQuery && scope.random.pick(scope.tasks);
    if (!routine) {
        return undefined;
    }
    const word = scope.random.pick(['spawn', 'await']);
    const start = call(scope, `${word} ${routine.name}`, expressions.passed(scope, routine, DEPTH),
        (values, site, {world, owner}) => meaning.calledFrom(site, () => world.scheduler.spawn(routine, values, owner)));
    return {text: start.text, *run(frame) {
        const task = start.run(frame);
        if (word === 'await') {
            yield () => task.ended;
        }
    }};
}

function scoped(scope) {
    const body = scope.routine.isTask && block(scope);
    return body && {text: `scope ${scope.program.name('region')} ${body.text}`, *run(frame) {
        const owner = {children: []};
        frame.owner.children.push(owner);
        const exit = yield* body.run({...frame, owner});
        frame.world.scheduler.cancel(owner);
        return exit;
    }};
}

const SIMPLE = [
    [5, declaration], [4, (scope) => effect(printed(scope))], [5, assignment], [3, compoundAssignment],
    [3, collectionChange], [0.7, matching], [0.5, assertion], [4, waiting], [3, spawning],
    [2, (scope) => effect(expressions.invoke(scope, scope.random.pick(scope.functions), DEPTH))],
];
const ALL = [...SIMPLE, [3, choice], [1, whileLoop], [1, rangeLoop], [1.5, itemLoop], [1.5, scoped], [9, walking]];

// A function with a countdown calls itself until that is 0.
function recursion(scope) {
    const inner = scope.inner();
    const [countdown] = scope.routine.parameters;
    const again = expressions.invoke(inner, scope.routine, DEPTH);
    const body = braced([effect(scope.routine.result ? printing(inner, again, scope.routine.result) : again)]);
    return {text: `if ${countdown.name} > 0 ${body.text}`, *run(frame) {
        return frame.values.get(countdown) > 0n && (yield* body.run(frame));
    }};
}

// A test ends by printing its locals and its components.
function routineBody(scope) {
    const {routine} = scope;
    const statements = routine.hasWorld ? populating(scope) : [];
    statements.push(...scope.random.several(0, routine.isTest ? 5 : 1, () => declaration(scope)));
    statements.push(...(routine.isTest ? several(scope, 4, 9) : several(scope, 1, 3)));
    if (routine.parameters[0]?.countdown) {
        statements.push(recursion(scope));
    }
    for (const local of routine.isTest ? scope.locals : []) {
        statements.push(effect(printing(scope, expressions.localPlace(local), local.type)));
    }
    if (routine.hasWorld) {
        statements.push(printingRows(scope));
    }
    return braced(routine.result ? [...statements, returning(scope)] : statements);
}

module.exports = {routineBody};
