#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES temporal_values
#include "post.glsl"

// Adds the scene's jittered samples to the history, which may be larger. The inputs are the scene,
// the guide, the history, and its state: each pixel's weight, and how long it has repeated, or if
// that is negative, how much longer it is protected as a wire.
//
// While a pixel changes, its history is held within the range of the samples round it. Once it
// repeats from period to period, that is given up, since it would lose whatever is thinner than a
// pixel; then it takes an even mean of whole periods, and stops.

layout(location = 1) out vec4 next_state;

const float NARROWNESS = 3.9;  // of the Gaussian that weighs a sample, in the history's pixels
const float MOST_WEIGHT = 6.4; // which is eight frames' at full size
const float TRUSTED_AGE = 3.0;

// Luma and two differences, which bound a colour more tightly than its channels do.
vec4 to_opponents(vec4 c)
{
    return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b),
                c.a);
}

vec4 from_opponents(vec4 c)
{
    return vec4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.w);
}

// Catmull-Rom's filter, less its corners.
vec4 history_at(vec2 place)
{
    vec2 size = vec2(SIZE_OF(input_2));
    vec2 middle = floor(place * size - 0.5) + 0.5;
    vec2 t = place * size - middle;
    vec2 before = t * (t * (1.0 - 0.5 * t) - 0.5);
    vec2 after = t * t * (0.5 * t - 0.5);
    vec2 within = 1.0 - before - after;
    vec2 inner = (middle + t * (0.5 + t * (2.0 - 1.5 * t)) / within) / size;
    vec2 low = (middle - 1.0) / size;
    vec2 high = (middle + 2.0) / size;
    vec4 arms = vec4(before, after) * within.yxyx;
    vec4 within_it = READ(input_2, inner);
    mat4 round_it =
        mat4(READ(input_2, vec2(low.x, inner.y)), READ(input_2, vec2(inner.x, low.y)),
             READ(input_2, vec2(high.x, inner.y)), READ(input_2, vec2(inner.x, high.y)));
    vec4 sum = within_it * within.x * within.y + round_it * arms;
    // Or a bright thing would have a dark ring.
    vec4 least = min(min(min(round_it[0], round_it[1]), min(round_it[2], round_it[3])), within_it);
    return max(sum / (within.x * within.y + dot(arms, vec4(1.0))), 0.9 * least);
}

struct samples {
    vec4 mean;
    float weight;
    vec4 least, most; // as opponents
};

// `reach` is in the scene's pixels, for each of the Gaussian's.
samples samples_round(vec2 place, float reach, bool moving)
{
    const float DEVIATIONS = 1.4;
    samples found = samples(vec4(0.0), 1e-20, vec4(LARGEST_HALF), vec4(-LARGEST_HALF));
    vec4 sum = vec4(0.0);
    vec4 squares = vec4(0.0);
    for (int i = 0; i < 9; ++i) {
        ivec2 texel = ivec2(floor(place)) + neighbour(i);
        vec4 light = sound(FETCH(input_0, texel));
        vec2 way = (vec2(texel) + 0.5 - place) / reach;
        float weight = exp(-NARROWNESS * dot(way, way));
        found.mean += light * weight;
        found.weight += weight;
        light = to_opponents(light);
        found.least = min(found.least, light);
        found.most = max(found.most, light);
        sum += light / 9.0;
        squares += light * light / 9.0;
    }
    found.mean /= found.weight;
    if (moving) {
        vec4 spread = DEVIATIONS * sqrt(max(squares - sum * sum, 0.0));
        vec4 own = to_opponents(found.mean);
        found.least = min(max(found.least, sum - spread), own);
        found.most = max(min(found.most, sum + spread), own);
    }
    return found;
}

// A driver may round toward zero, which over many frames would dim the picture.
vec4 nearest_half(vec4 light)
{
    return uintBitsToFloat((floatBitsToUint(min(sound(light), LARGEST_HALF)) + 0x1000u) & ~0x1FFFu);
}

float next_age(float age, float change)
{
    if (change < 0.0 || (age < 0.0 && change > SLIGHT_CHANGE)) {
        return min(change, age + 1.0);
    }
    age = max(age, 0.0) + 1.0;
    return change == 0.0 ? age : change <= SLIGHT_CHANGE ? min(age, TRUSTED_AGE) : 0.0;
}

vec4 mended(vec4 history, samples found, float age, float change)
{
    const float GIVE_OF_A_WIRE = 0.05;
    const float BRIGHTEST_WIRE = 2.0; // beside what is there now, or a spark would have a tail
    if (change == UNCOVERED) {
        return found.mean; // with its weight, or a wire that was only missed would flash back
    }
    vec4 held = from_opponents(clamp(to_opponents(history), found.least, found.most));
    float excess = largest(history.rgb) - largest(held.rgb);
    float give =
        max(1.0 - (BRIGHTEST_WIRE - 1.0) * largest(held.rgb) / max(excess, 1e-9), GIVE_OF_A_WIRE);
    return age >= TRUSTED_AGE ? history : age < 0.0 ? mix(history, held, saturate(give)) : held;
}

void main()
{
    vec2 drawn = vec2(SIZE_OF(input_0));
    vec2 size = vec2(values.width, values.height);
    float fineness = min(drawn.y / size.y, 1.0);
    vec2 place = uv * drawn + vec2(values.jitter_x, values.jitter_y);
    vec4 guide = FETCH(input_1, ivec2(floor(place)));
    vec2 past = uv - guide.xy;
    bool moving = guide.xy != vec2(0.0);

    vec4 history = vec4(0.0);
    vec2 state = vec2(0.0);
    if (values.gain > 0.0 && past == clamp(past, 0.0, 1.0)) {
        history = moving ? history_at(past) : FETCH(input_2, own_texel());
        history.rgb *= values.gain;
        state = FETCH(input_3, ivec2(past * size)).xy;
    }
    float age = next_age(state.y, guide.w);
    if (age > values.settled_age) {
        result = history;
        next_state = vec4(state, 0.0, 0.0);
        return;
    }
    float speed = saturate(length(guide.xy * size) / 4.0);
    float most = MOST_WEIGHT * fineness * (1.0 - 0.4 * speed) * (state.y < 0.0 ? 1.0 : guide.z);
    float weight = age > values.settling_age ? state.x : min(state.x, most);

    // With little history, a narrow filter would show the scene's own pixels.
    float reach = mix(2.0 - fineness, fineness, saturate(weight / (3.0 * fineness)));
    samples found = samples_round(place, reach, moving);
    found.weight *= square(fineness / reach);
    history = weight > 0.0 ? mended(history, found, age, guide.w) : found.mean;
    weight += found.weight;
    result = nearest_half(history + (found.mean - history) * (found.weight / weight));
    next_state = vec4(weight, age, 0.0, 0.0);
}
