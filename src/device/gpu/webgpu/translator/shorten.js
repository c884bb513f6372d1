// Makes twgsl's WGSL short, since every player downloads it. This relies on how twgsl writes: a
// statement to a line, every operation in brackets, and no name used twice.
/* eslint-env node */

const MADE_UP_NAME = /\b(?:x_\d+\w*|field\d+|(?:S|Arr|RTArr)(?:_\d+)?|main_\w+|gl_\w+)\b/g;
const TOKEN = /\d*\.?\d+(?:e[-+]?\d+)?[fiu]?(?![\w.])|(?:array|bitcast)<[\w<>, ]+>(?=\()|\w+|<<|>>|[<>=!]=|&&|\|\||->|\S/g;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const RESERVED = ['as', 'do', 'fn', 'if', 'of'];
const SHORT_NAMES = [...LETTERS, ...LETTERS.flatMap(first => LETTERS.map(second => first + second))]
    .filter(name => !RESERVED.includes(name));
const FLOAT_DIGITS = 9;
const LONGEST_EXPRESSION = 400; // characters, which keeps nesting far from a compiler's limit

// How tightly operators bind. WGSL lets the others meet only through brackets.
const NONE = 0;
const OTHER = 1;
const SUM = 2;
const PRODUCT = 3;
const ATOM = 4;

/** @param {string} digits */
function shortestFloat(digits) {
    const value = Math.fround(Number(digits));
    let count = 1;
    while (count < FLOAT_DIGITS && Math.fround(Number(value.toPrecision(count))) !== value) {
        count++;
    }
    const rounded = Number(value.toPrecision(count));
    const forms = [String(rounded).replace(/^0\./, '.'), rounded.toExponential()].map(form => form.replace('+', ''));
    return `${forms[forms[1].length < forms[0].length ? 1 : 0]}f`;
}

/**
 * vec4f(a.x, a.y, a.z, b) is vec4f(a.xyz, b), and vec3f(a, a, a) is vec3f(a).
 * @param {string} whole
 * @param {string} type
 * @param {string} list
 */
function joinComponents(whole, type, list) {
    const given = list.split(', ');
    if (given.length === 1 || given.every(part => part === given[0])) {
        return given.length === Number(type[3]) ? `${type}(${given[0]})` : whole;
    }
    /** @type {string[]} */
    const parts = [];
    for (const part of given) {
        const [, vector, component] = /^(\w+\.)([xyzw])$/.exec(part) ?? [];
        if (vector && parts[parts.length - 1]?.replace(/[xyzw]+$/, '') === vector) {
            parts[parts.length - 1] += component;
        } else {
            parts.push(part);
        }
    }
    return parts.length === 1 ? parts[0] : `${type}(${parts.join(', ')})`;
}

/** @param {string} text */
function useShortForms(text) {
    return text
        .replace(/\/\*.*?\*\//g, '')
        .replace(/\b(vec\d|mat\dx\d)<([fiu])32>/g, '$1$2')
        .replace(/\b(let \w+) : [^=]+=/g, '$1 =')
        .replace(/bitcast<u32>\((\d+)i\)/g, '$1u')
        .replace(/\b(\d+(?:\.\d+)?(?:e[-+]?\d+)?)f\b/g, (_, digits) => shortestFloat(digits))
        .replace(/\b(vec\d[fiu])\(([^()]*)\)/g, joinComponents)
        // How an array texture's place is taken apart:
        .replace(/\bvec3f\((\w+\.xy), [\w.]+\)\.xy\b/g, '$1')
        .replace(/\bi32\(round\(vec3f\(\w+\.xy, 0f\)\.z\)\)/g, '0i')
        .replace(/\[([0-3])u\]/g, '[$1]');
}

/**
 * The later line to which a value can move: in the same run of statements, before any of them
 * changes what it reads. Else -1.
 * @param {string[]} lines
 * @param {number} from
 * @param {RegExp} name
 * @param {string} value
 */
function findUse(lines, from, name, value) {
    for (let at = from + 1; at < lines.length; at++) {
        const line = lines[at];
        if (name.test(line)) {
            return line.startsWith('}') || line.length + value.length > LONGEST_EXPRESSION ? -1 : at;
        }
        const [, assigned] = /^(\w+)\S* = /.exec(line) ?? [];
        const harmless = assigned ? !new RegExp(`\\b${assigned}\\b`).test(value) : /^(let |var |$)/.test(line);
        if (!harmless || line.includes('&(')) {
            break;
        }
    }
    return -1;
}

/** @param {string} text */
function inlineValuesUsedOnce(text) {
    if (/\blet \w+ = &/.test(text)) {
        return text; // a write through a pointer could change anything
    }
    const mentions = new Map();
    for (const name of text.match(MADE_UP_NAME) ?? []) {
        mentions.set(name, (mentions.get(name) ?? 0) + 1);
    }
    const lines = text.split('\n').map(line => line.trim());
    for (let at = 0; at < lines.length; at++) {
        // A local variable that is set once and read once is such a value too.
        const [, isLet, name, value] = /^(let )?(\w+) = (.*);$/.exec(lines[at]) ?? [];
        const declaration = isLet ? at : lines.findIndex(line => line.startsWith(`var ${name} :`));
        const once = declaration >= 0 && mentions.get(name) === (isLet ? 2 : 3) && !value.includes('&(');
        const pattern = new RegExp(`\\b${name}\\b`);
        const use = once ? findUse(lines, at, pattern, value) : -1;
        if (use >= 0 && lines[use].search(pattern) > 0 && !lines[use].includes('&(')) {
            lines[use] = lines[use].replace(pattern, () => `(${value})`);
            lines[at] = '';
            lines[declaration] = '';
        }
    }
    return lines.join('\n');
}

/**
 * Each takes the first name that is free, and a block's are free again when it ends.
 * @param {string[]} tokens
 */
function rename(tokens) {
    const names = new Map();
    /** The module's, and then each open block's. @type {string[][]} */
    const scopes = [[]];
    return tokens.map((token, at) => {
        if (token === '{') {
            scopes.push([]);
        } else if (token === '}') {
            scopes.pop();
        }
        return token.replace(MADE_UP_NAME, name => {
            if (/^field\d+$/.test(name)) {
                return SHORT_NAMES[parseInt(name.replace('field', ''))];
            }
            const isLocal = ['let', 'var'].includes(tokens[at - 1]);
            if (isLocal || !names.has(name)) {
                const taken = new Set(scopes.flat());
                names.set(name, SHORT_NAMES.find(candidate => !taken.has(candidate)) ?? name);
                scopes[isLocal ? scopes.length - 1 : 0].push(names.get(name));
            }
            return names.get(name);
        });
    });
}

/** @param {string} token */
function strengthOf(token) {
    if (/^[*/%]$/.test(token)) {
        return PRODUCT;
    }
    if (/^[-+]$/.test(token)) {
        return SUM;
    }
    return /^([(),;=[\]{]|return|if)$/.test(token) ? NONE : /^([<>&|^!~]|==)/.test(token) ? OTHER : ATOM;
}

/**
 * Where the bracket at `open` closes, and the weakest operator directly inside it.
 * @param {string[]} tokens
 * @param {number} open
 */
function measureGroup(tokens, open) {
    let [close, depth, weakest] = [open + 1, 0, ATOM];
    for (; depth > 0 || tokens[close] !== ')'; close++) {
        const token = tokens[close];
        depth += Number('(['.includes(token)) - Number(')]'.includes(token));
        if (depth === 0 && !')]'.includes(token)) {
            // Bare, "a < b, c > d" would be read as a template.
            weakest = Math.min(weakest, token[0] === '<' ? NONE : strengthOf(token));
        }
    }
    return {close, weakest};
}

/** @param {string[]} tokens */
function dropBrackets(tokens) {
    const endsValue = (/** @type {string} */ token) => /[\w)\]>]$/.test(token) && !/^(return|if|>+)$/.test(token);
    for (let open = tokens.length - 1; open > 1; open--) {
        if (tokens[open] !== '(' || endsValue(tokens[open - 1])) {
            continue;
        }
        const {close, weakest} = measureGroup(tokens, open);
        const negated = tokens[open - 1] === '-' && !endsValue(tokens[open - 2]);
        const before = negated ? ATOM : strengthOf(tokens[open - 1]);
        const after = '.['.includes(tokens[close + 1]) ? ATOM : strengthOf(tokens[close + 1]);
        const alone = before === NONE && after === NONE && weakest > NONE;
        const tighter = weakest >= SUM && before !== OTHER && after !== OTHER && before < weakest && after <= weakest;
        if (alone || tighter || weakest === ATOM) {
            tokens.splice(close, 1);
            tokens.splice(open, 1);
        }
    }
    return tokens;
}

/** @param {string} text */
function shorten(text) {
    const tokens = dropBrackets(rename(inlineValuesUsedOnce(useShortForms(text)).match(TOKEN) ?? []));
    const wouldFuse = /^(\w\w|--|>=|\/\*|&&)$/;
    return tokens.map((token, i) => (i > 0 && wouldFuse.test(tokens[i - 1].slice(-1) + token[0]) ? ` ${token}` : token))
        .join('').replace(/,}/g, '}').replace(/return;}(?=struct|@|fn)/g, '}');
}

module.exports = {shorten};
