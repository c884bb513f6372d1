// Makes a whole file of tests, and works out what each prints.
const meaning = require('./meaning.js');
const {Random} = require('./random.js');
const {Scheduler} = require('./scheduler.js');
const {routineBody} = require('./statements.js');
const types = require('./types.js');

const MARK = '§'; // on each side of a site's number, until the lines are counted
const CALLS_COMPARED = 4;
const LITTER = `fn litter() {
    for i in 0..40 {
        var garbage: List<u32> = []
        for j in 0..600 { push(garbage, i + j) }
    }
}`;

// What can be named at some place.
class Scope {
    constructor(program, routine) {
        Object.assign(this, {program, routine, random: program.random, locals: [], nesting: 0, inLoop: false});
        this.functions = [...program.functions];
        this.tasks = [...program.tasks];
    }

    inner() {
        return Object.assign(Object.create(Scope.prototype), this);
    }

    declare(type, mutable, mayShadow = true) {
        const shadowed = mayShadow && this.random.chance(0.1) &&
            this.random.pick(this.locals.filter(({isFixed}) => !isFixed));
        const local = {name: shadowed ? shadowed.name : this.program.name('v'), type, mutable};
        this.locals = [...this.locals.filter((other) => other !== shadowed), local];
        return local;
    }
}

class Program {
    constructor(seed) {
        this.random = new Random(seed);
        this.risk = this.random.pick([0.01, 0.04, 0.1, 0.3]); // of each chance to fault
        Object.assign(this, {declarations: [LITTER], sites: [], functions: [], tasks: [], noters: new Map(), names: 0});
        this.declareTypes();
        this.declareComponent();
        this.random.several(2, 5, () => this.functions.push(this.declareRoutine({})));
        this.random.several(1, 2, () => this.tasks.push(this.declareRoutine({isTask: true})));
        this.tests = [{}, {isTask: true}, {hasWorld: true, isTask: this.random.chance(0.3)}].map(
            (routine) => this.declareRoutine({...routine, isTest: true}));
    }

    name(stem) {
        return `${stem}${++this.names}`;
    }

    pickType(isWanted) {
        return this.random.pick(this.types.filter(isWanted));
    }

    // A place that may fault. Its mark goes in the text, and later gives it a line.
    site() {
        this.sites.push({mark: `${MARK}${this.sites.length}${MARK}`});
        return this.sites[this.sites.length - 1];
    }

    hasSites(text) {
        return text.includes(MARK);
    }

    constant(type, literal) {
        const name = this.name('K');
        this.declarations.push(`let ${name}: ${type.name} = ${literal.text}`);
        return {...literal, text: name, level: Infinity};
    }

    // The name of a function that prints a value and gives it back.
    noter(type) {
        if (!this.noters.has(type.name)) {
            const name = this.name('note');
            this.noters.set(type.name, name);
            this.declarations.push(`fn ${name}(x: ${type.name}) -> ${type.name} { print("{}", x) return x }`);
        }
        return this.noters.get(type.name);
    }

    declareRecord(pick) {
        const base = this.random.chance(0.5) ? this.pickType(({fields}) => fields) : undefined;
        const own = this.random.several(1, 3, () => ({name: this.name('field'), type: pick()}));
        const name = this.name('Record');
        const fields = own.map((field) => `${field.name}: ${field.type.name}`).join(', ');
        this.declarations.push(`data ${name}${base ? ` : ${base.name}` : ''} { ${fields} }`);
        return {kind: 'record', name, base, fields: [...(base?.fields ?? []), ...own]};
    }

    declareEnum(pick) {
        const variants = this.random.several(1, 4,
            () => ({name: this.name('Case'), type: this.random.chance(0.6) ? pick() : undefined}));
        const name = this.name('Enum');
        const cases = variants.map((each) => (each.type ? `${each.name}(${each.type.name})` : each.name));
        this.declarations.push(`enum ${name} { ${cases.join(', ')} }`);
        return {kind: 'enum', name, variants};
    }

    // Few enough that values of one type often meet.
    declareTypes() {
        const {random} = this;
        const integers = random.shuffled(types.integers).slice(0, 3);
        const pick = () => random.pick(this.types);
        const makers = [
            () => this.declareRecord(pick),
            () => this.declareEnum(pick),
            () => types.list(pick()),
            () => types.map(random.pick([types.text, types.bool, ...integers]), pick()),
            () => types.option(pick()),
            () => types.result(pick(), pick()),
        ];
        this.types = [...integers, types.u32, types.f32, types.f64, types.bool, types.text, random.pick(types.vectors)];
        for (const make of random.shuffled([...makers, makers[0], makers[2], makers[4]])) {
            this.types.push(make());
        }
    }

    declareComponent() {
        const own = [types.f32, types.f64, types.vectors[1], this.random.pick([types.f32, types.bool]), this.types[0]];
        const fields = own.map((type) => ({name: this.name('cell'), type}));
        this.declarations.push(`component Cells { ${fields.map(({name, type}) => `${name}: ${type.name}`).join(', ')} }`,
            'prefab Thing { Cells { } }');
        this.component = {kind: 'row', name: 'Cells', fields};
    }

    declareRoutine(routine) {
        const {random} = this;
        const scope = new Scope(this, routine);
        const isFunction = !routine.isTask && !routine.isTest;
        const fallible = random.chance(0.4);
        routine.name = this.name(routine.isTest ? 'test' : 'routine');
        routine.result = isFunction && random.chance(0.85) ?
            this.pickType(({kind}) => !fallible || kind === 'option' || kind === 'result') : undefined;
        routine.parameters = random.several(0, routine.isTest ? 0 : 4,
            () => scope.declare(random.pick(this.types), random.chance(0.7), false));
        if (isFunction && random.chance(0.2)) {
            routine.parameters.unshift({name: 'countdown', type: types.u32, countdown: true});
        }
        const body = routineBody(scope);
        const parameters = routine.parameters.map(({name, type, mutable}) => `${name}: ${mutable ? 'mut ' : ''}${type.name}`);
        this.declarations.push(`${routine.isTest ? '@test ' : ''}${routine.isTask ? 'task' : 'fn'} ${routine.name}` +
            `(${routine.hasWorld ? 'world: World' : parameters.join(', ')})` +
            `${routine.result ? ` -> ${routine.result.name}` : ''} ${body.text}`);
        routine.start = function* (world, values, owner) {
            try {
                const frame = {world, owner, values: new Map(routine.parameters.map((local, i) => [local, values[i]]))};
                return (yield* body.run(frame))?.value;
            } catch (thrown) {
                if (thrown instanceof meaning.EarlyReturn) {
                    return thrown.value;
                }
                throw thrown;
            }
        };
        return routine;
    }

    // Gives each site its line.
    source() {
        const body = this.declarations.join('\n');
        const imports = ['std/math', 'std/bits', 'drift/ecs'].flatMap((path) => {
            const names = new Set(body.match(new RegExp(`(?<=${path.split('/')[1]}\\.)\\w+`, 'g')));
            return names.size > 0 ? [`import { ${[...names].join(', ')} } from "${path}"\n`] : [];
        });
        let line = 1;
        return `${imports.join('')}${body}\n`.split(MARK).filter((piece, index) => {
            if (index % 2 === 1) {
                this.sites[piece].line = line;
            }
            line += piece.split('\n').length - 1;
            return index % 2 === 0;
        }).join('');
    }
}

function describeFault(cause, lines) {
    return `fault: ${cause}, at lines ${lines.slice(0, CALLS_COMPARED).join(' ')}`;
}

// The lines that it prints, with its faults and its verdict; or undefined if it takes too long.
function expect(test) {
    const world = new meaning.World();
    let passed = true;
    const report = ({cause, sites}) => {
        world.lines.push(describeFault(cause, sites.map(({line}) => line)));
        passed = false;
    };
    try {
        world.scheduler = new Scheduler(world);
        const task = world.scheduler.spawn(test, []);
        while (passed && !task.ended) {
            world.scheduler.tick(report);
        }
    } catch (thrown) {
        if (thrown instanceof meaning.TooLong) {
            return undefined;
        }
        if (!(thrown instanceof meaning.Fault)) {
            throw thrown;
        }
        report(thrown);
    }
    return [...world.lines, `${passed ? 'ok' : 'FAILED'} ${test.name}`];
}

function generate(seed) {
    const program = new Program(seed);
    let source = program.source();
    const expected = program.tests.flatMap((test) => {
        const lines = expect(test);
        source = lines ? source : source.replace(new RegExp(`@test (?=\\w+ ${test.name}\\()`), '');
        return lines ?? [];
    });
    return {source, expected};
}

module.exports = {generate, describeFault};
