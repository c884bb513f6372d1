// The language's types. Two are the same if their names are.
const LARGEST = 2n ** 53n - 1n;

function integer(signed, bits) {
    const high = bits === 64 ? LARGEST : 2n ** BigInt(signed ? bits - 1 : bits) - 1n;
    const low = !signed ? 0n : bits === 64 ? -high : -high - 1n;
    return {kind: 'integer', name: `${signed ? 'i' : 'u'}${bits}`, signed, bits, low, high};
}

const integers = [8, 16, 32, 64].flatMap((bits) => [integer(true, bits), integer(false, bits)]);
const u32 = integers.find(({name}) => name === 'u32');
const f32 = {kind: 'float', name: 'f32', round: Math.fround};
const f64 = {kind: 'float', name: 'f64', round: (real) => real};
const bool = {kind: 'bool', name: 'bool'};
const text = {kind: 'text', name: 'String'};
const numbers = [...integers, f32, f64];
const vectors = [['Vec2', 2], ['Vec3', 3], ['Vec4', 4], ['Quat', 4]].map(
    ([name, size]) => ({kind: 'vector', name, lanes: [...'xyzw'.slice(0, size)]}));

const list = (item) => ({kind: 'list', name: `List<${item.name}>`, item});
const map = (key, item) => ({kind: 'map', name: `Map<${key.name}, ${item.name}>`, key, item});

// Of these two, the first variant is the one that `?` goes on with.
const option = (item) => ({
    kind: 'option',
    name: `${item.name}?`,
    item,
    variants: [{name: 'some', type: item}, {name: 'none'}],
});
const result = (item, error) => ({
    kind: 'result',
    name: `Result<${item.name}, ${error.name}>`,
    item,
    error,
    variants: [{name: 'Ok', type: item}, {name: 'Err', type: error}],
});

const same = (a, b) => a.name === b.name;

module.exports = {integers, numbers, vectors, u32, f32, f64, bool, text, list, map, option, result, same};
