// Lays out each layer's notes, gives them their envelopes and sums them.
#include "base/wide.h"
#include "content/sound/synthesis/kit.h"

#include <math.h>

#define DEFAULT_TEMPO 120.0f
#define LOWEST_HZ 10.0f
#define SHORTEST_SECONDS 0.005f
#define HIGHEST_PEAK 0.98f

enum {
    SHORTEST_FALL = 192,      // frames; any less would click
    SEAM_FRAMES = 4096,       // over which a loop's end becomes its start
    MOST_NOTE_SECONDS = 3600, // of all the notes in a sound, so that none takes long to make
};

static const struct {
    drift_synth_maker *make;
    float frequency, glide, seconds, attack;
    float steepness; // of its fall, in nepers
    bool sustains;   // it can be steady
} types[] = {
    [DRIFT_SYNTH_TONE] = {drift_make_tone, 440, 1, 0.3f, 0.005f, 3, true},
    [DRIFT_SYNTH_SWEEP] = {drift_make_tone, 440, 2, 0.2f, 0.005f, 2, false},
    [DRIFT_SYNTH_PLUCK] = {drift_make_pluck, 220, 1, 0.8f, 0.002f, 4, false},
    [DRIFT_SYNTH_BELL] = {drift_make_bell, 880, 1, 1.2f, 0.002f, 5, false},
    [DRIFT_SYNTH_METAL] = {drift_make_metal, 320, 1, 0.9f, 0.001f, 5, false},
    [DRIFT_SYNTH_KICK] = {drift_make_kick, 150, 1 / 3.0f, 0.3f, 0.001f, 4, false},
    [DRIFT_SYNTH_SNARE] = {drift_make_snare, 190, 1, 0.2f, 0.001f, 5, false},
    [DRIFT_SYNTH_HAT] = {drift_make_hat, 7000, 1, 0.07f, 0.001f, 5, false},
    [DRIFT_SYNTH_NOISE] = {drift_make_noise, 2000, 1, 0.3f, 0.002f, 5, true},
    [DRIFT_SYNTH_SCRAPE] = {drift_make_scrape, 900, 1, 0.5f, 0.03f, 0.5f, true},
    [DRIFT_SYNTH_FIRE] = {drift_make_fire, 400, 1, 4, 0.05f, 1, true},
    [DRIFT_SYNTH_WIND] = {drift_make_wind, 450, 1, 5, 0.05f, 1, true},
    [DRIFT_SYNTH_WATER] = {drift_make_water, 900, 1, 6, 0.05f, 1, true},
};

// With the type's own numbers filled in.
typedef struct layer {
    drift_synth_desc desc;
    drift_synth_pattern pattern; // one note and no steps, if it has no `notes`
    double step_frames;
} layer;

typedef struct synthesis {
    const drift_allocator *allocator;
    layer layers[DRIFT_MAX_SYNTH_LAYERS];
    uint32_t count;
    bool loops;
    uint32_t frames;
    float *values;
    float sines[DRIFT_SYNTH_TABLE];
} synthesis;

static float given_or(float given, float usual)
{
    return given > 0 ? given : usual;
}

static bool read_layer(synthesis *work, const drift_synth_desc *given, drift_error *error)
{
    if (!drift_schema_check(&drift_synth_desc_schema, given, error)) {
        return false;
    }
    const float tempo = work->count ? work->layers[work->count - 1].desc.tempo : DEFAULT_TEMPO;
    layer *each = &work->layers[work->count++];
    drift_synth_desc *desc = &each->desc;
    *desc = *given;
    desc->frequency = drift_max(given_or(desc->frequency, types[desc->type].frequency), LOWEST_HZ);
    desc->to = given_or(desc->to, desc->frequency * types[desc->type].glide);
    desc->seconds = drift_max(given_or(desc->seconds, types[desc->type].seconds), SHORTEST_SECONDS);
    desc->attack = given_or(desc->attack, types[desc->type].attack);
    desc->tempo = given_or(desc->tempo, tempo);
    desc->loop = drift_synth_loops(desc);
    work->loops |= desc->loop;
    each->step_frames = 60.0 * DRIFT_SYNTH_RATE / desc->tempo / desc->steps;
    if (desc->notes &&
        !drift_synth_read_notes(&each->pattern, desc->notes, work->allocator, error)) {
        return false;
    }
    if (each->pattern.steps == 0) {
        DRIFT_ARRAY_PUSH(work->allocator, &each->pattern.events, (drift_synth_event){.level = 1});
    }
    return true;
}

static bool is_steady(const layer *each)
{
    return each->desc.loop && each->pattern.steps == 0 && types[each->desc.type].sustains;
}

static double note_frames(const layer *each, const drift_synth_event *event)
{
    return floor((double)each->desc.seconds * DRIFT_SYNTH_RATE + event->ties * each->step_frames +
                 0.5);
}

static double start_frame(const layer *each, double step)
{
    return floor((double)each->desc.delay * DRIFT_SYNTH_RATE + step * each->step_frames + 0.5);
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

// How often a layer's notes are played: in a loop, until they have filled it.
static double rounds_of(const synthesis *work, const layer *each)
{
    const double round = each->pattern.steps * each->step_frames;
    return work->loops && round > 0 ? ceil((work->frames - 1) / round) : 1;
}

// A loop is as long as its longest tune, or else as its longest layer that loops.
static bool measure(synthesis *work, drift_error *error)
{
    double tune = 0;
    double looped = 0;
    double last_tail = 0;
    for (const layer *each = work->layers; each < work->layers + work->count; ++each) {
        tune = greater(tune, floor(each->pattern.steps * each->step_frames + 0.5));
        for (uint32_t i = 0; i < each->pattern.events.count; ++i) {
            const drift_synth_event *event = &each->pattern.events.items[i];
            looped = greater(looped, each->desc.loop ? note_frames(each, event) : 0);
            last_tail =
                greater(last_tail, start_frame(each, event->step) + note_frames(each, event));
        }
    }
    const double frames = !work->loops ? greater(tune, last_tail) : tune > 0 ? tune : looped;
    if (frames > (double)DRIFT_MAX_SYNTH_SECONDS * DRIFT_SYNTH_RATE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the synth would last %.0f s, but the limit is %d",
                          frames / DRIFT_SYNTH_RATE, DRIFT_MAX_SYNTH_SECONDS);
    }
    work->frames = (uint32_t)frames;
    double played = 0;
    for (const layer *each = work->layers; each < work->layers + work->count; ++each) {
        for (uint32_t i = 0; i < each->pattern.events.count; ++i) {
            played += rounds_of(work, each) * note_frames(each, &each->pattern.events.items[i]);
        }
    }
    return played <= (double)MOST_NOTE_SECONDS * DRIFT_SYNTH_RATE ||
           drift_fail(error, DRIFT_ERROR_LIMIT,
                      "the synth's notes would last %.0f s in all, but the limit is %d",
                      played / DRIFT_SYNTH_RATE, MOST_NOTE_SECONDS);
}

// An eased rise, a hold, and an exponential fall that is lowered to end at nothing.
static void shape(const drift_synth_note *note)
{
    const drift_synth_desc *desc = note->layer;
    const uint32_t room = note->frames - SHORTEST_FALL;
    const uint32_t rise = drift_min_u32((uint32_t)(desc->attack * DRIFT_SYNTH_RATE), room);
    for (uint32_t i = 0; i < rise; ++i) {
        const float share = (float)i / (float)rise;
        note->values[i] *= share * share * (3 - 2 * share);
    }
    const uint32_t start = rise + (uint32_t)(desc->hold * (float)(room - rise));
    const double steepness = types[desc->type].steepness;
    const double fade = drift_exp(-steepness / (note->frames - start));
    const double lowest = drift_exp(-steepness);
    const double scale = 1 / (1 - lowest);
    double level = 1;
    for (uint32_t i = start; i < note->frames; ++i) {
        level *= fade;
        note->values[i] *= (float)((level - lowest) * scale);
    }
}

// What was made past the end gives way to the start, at a steady power.
static void join_ends(const drift_synth_note *note)
{
    const uint32_t seam = note->count - note->frames;
    for (uint32_t i = 0; i < seam; ++i) {
        const float share = (float)i / (float)seam;
        note->values[i] =
            sqrtf(share) * note->values[i] + sqrtf(1 - share) * note->values[note->frames + i];
    }
}

static float peak_of(const float *values, uint32_t count)
{
    drift_wide peaks = drift_wide_splat(0);
    uint32_t at = 0;
    for (; at + DRIFT_LANES <= count; at += DRIFT_LANES) {
        const drift_wide some = drift_wide_load(values + at);
        peaks = drift_wide_max(peaks, drift_wide_max(some, drift_wide_negate(some)));
    }
    float peak = drift_wide_greatest(peaks);
    for (; at < count; ++at) {
        peak = drift_max(peak, fabsf(values[at]));
    }
    return peak;
}

// The two may be the same.
static void add_scaled(float *sums, const float *values, uint32_t count, float gain)
{
    uint32_t at = 0;
    for (; at + DRIFT_LANES <= count; at += DRIFT_LANES) {
        drift_wide_store(sums + at, drift_wide_add_scaled(drift_wide_load(sums + at),
                                                          drift_wide_load(values + at),
                                                          drift_wide_splat(gain)));
    }
    for (; at < count; ++at) {
        sums[at] += values[at] * gain;
    }
}

static drift_synth_note make_note(const synthesis *work, const layer *each,
                                  const drift_synth_event *event)
{
    const drift_synth_desc *desc = &each->desc;
    const bool steady = is_steady(each);
    drift_synth_note note = {desc, work->sines,
                             .frequency = given_or(event->frequency, desc->frequency)};
    const float to = steady ? note.frequency : desc->to * (note.frequency / desc->frequency);
    note.to = drift_clamp(to, LOWEST_HZ, DRIFT_HIGHEST_SYNTH_HZ);
    note.frames = steady ? work->frames : (uint32_t)note_frames(each, event);
    note.count = note.frames + (steady ? drift_min_u32(SEAM_FRAMES, note.frames) : 0);
    note.random.state = (uint32_t)desc->seed << 16 | (uint32_t)(each - work->layers);
    note.values = drift_allocate(work->allocator, note.count + DRIFT_SYNTH_BLOCK, sizeof(float));
    types[desc->type].make(&note);
    if (!steady) {
        shape(&note);
    } else if (desc->type != DRIFT_SYNTH_TONE) { // which has whole cycles
        join_ends(&note);
    }
    return note;
}

static void place(synthesis *work, const layer *each, uint32_t step, const drift_synth_note *note,
                  float gain)
{
    const uint32_t rounds = (uint32_t)rounds_of(work, each);
    for (uint32_t round = 0; round < rounds; ++round, step += each->pattern.steps) {
        if (round > 0 && step * each->step_frames > work->frames - 1) {
            break;
        }
        uint32_t at = (uint32_t)start_frame(each, step) % work->frames;
        for (uint32_t done = 0; done < note->frames; at = 0) {
            const uint32_t now = drift_min_u32(note->frames - done, work->frames - at);
            add_scaled(work->values + at, note->values + done, now, gain);
            done += now;
        }
    }
}

// Notes that are alike are made once.
static void play_layer(synthesis *work, layer *each)
{
    drift_synth_event *events = each->pattern.events.items;
    const uint32_t count = each->pattern.events.count;
    for (uint32_t first = 0; first < count; ++first) {
        if (events[first].level == 0) {
            continue;
        }
        const drift_synth_note note = make_note(work, each, &events[first]);
        const float peak = peak_of(note.values, note.frames);
        const float gain = peak > 0 ? each->desc.gain / peak : 0;
        for (uint32_t i = first; i < count; ++i) {
            if (events[i].frequency == events[first].frequency &&
                events[i].ties == events[first].ties) {
                place(work, each, events[i].step, &note, gain * events[i].level);
                events[i].level = 0;
            }
        }
        drift_free(work->allocator, note.values);
    }
}

static void play(synthesis *work)
{
    const double twice_cosine = 2 * drift_cos(2 * DRIFT_PI / (double)DRIFT_SYNTH_TABLE);
    double before = -drift_sin(2 * DRIFT_PI / (double)DRIFT_SYNTH_TABLE);
    double sine = 0;
    for (uint32_t i = 0; i < DRIFT_SYNTH_TABLE; ++i) {
        work->sines[i] = (float)sine;
        const double next = twice_cosine * sine - before;
        before = sine;
        sine = next;
    }
    work->values = drift_allocate(work->allocator, work->frames, sizeof(float));
    for (uint32_t i = 0; i < work->count; ++i) {
        play_layer(work, &work->layers[i]);
    }
    const float peak = peak_of(work->values, work->frames);
    if (peak > 1) {
        add_scaled(work->values, work->values, work->frames, HIGHEST_PEAK / peak - 1);
    }
}

// With no `samples`, it only checks.
static bool make(drift_samples *samples, const drift_synth_desc *layers, uint32_t count,
                 const drift_allocator *allocator, drift_error *error)
{
    if (count == 0 || count > DRIFT_MAX_SYNTH_LAYERS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a synth has %u layers, but must have from 1 to %d", count,
                          DRIFT_MAX_SYNTH_LAYERS);
    }
    synthesis *work = drift_allocate(allocator, 1, sizeof(*work));
    work->allocator = allocator;
    bool done = true;
    for (uint32_t i = 0; done && i < count; ++i) {
        done = read_layer(work, &layers[i], error);
    }
    done = done && measure(work, error);
    if (done && samples) {
        play(work);
        const drift_samples_format format = {DRIFT_AUDIO_RATE, 1, .frames = work->frames,
                                             .loop_end = work->loops ? work->frames : 0};
        *samples = (drift_samples){format, work->values, allocator};
    }
    for (uint32_t i = 0; i < work->count; ++i) {
        DRIFT_ARRAY_FREE(allocator, &work->layers[i].pattern.events);
    }
    drift_free(allocator, work);
    return done;
}

bool drift_synthesize(drift_samples *samples, const drift_synth_desc *layers, uint32_t count,
                      const drift_allocator *allocator, drift_error *error)
{
    *samples = (drift_samples){0};
    return make(samples, layers, count, allocator, error);
}

bool drift_synth_check(const drift_synth_desc *layers, uint32_t count,
                       const drift_allocator *allocator, drift_error *error)
{
    return make(NULL, layers, count, allocator, error);
}
