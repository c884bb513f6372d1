// Seeded choices.
class Random {
    constructor(seed) {
        this.state = Math.imul(seed, 0x2545f491) >>> 0;
    }

    // From 0 up to 1.
    unit() {
        this.state = (this.state + 0x9e3779b9) >>> 0;
        let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
        bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
        return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
    }

    below(count) {
        return Math.floor(this.unit() * count);
    }

    chance(probability) {
        return this.unit() < probability;
    }

    pick(items) {
        return items[this.below(items.length)];
    }

    several(least, most, make) {
        return Array.from({length: least + this.below(most - least + 1)}, (_, index) => make(index));
    }

    shuffled(items) {
        const ranked = items.map((item) => ({item, rank: this.unit()}));
        return ranked.sort((a, b) => a.rank - b.rank).map(({item}) => item);
    }

    // Calls makers, given as [weight, maker], until one makes something.
    attempt(makers, ...parameters) {
        const total = makers.reduce((sum, [weight]) => sum + weight, 0);
        for (;;) {
            let left = this.unit() * total;
            const made = makers.find(([weight]) => (left -= weight) < 0)[1](...parameters);
            if (made) {
                return made;
            }
        }
    }
}

module.exports = {Random};
