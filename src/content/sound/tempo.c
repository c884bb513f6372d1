// Tempo from the times of kicks or of taps. Not every beat has a kick, so the gap between two is
// taken as a whole number of beats.
#include "drift/rhythm.h"

#include <math.h>
#include <string.h>

#define MINUTE 60.0
#define TOLERANCE 0.12 // of a beat
#define PERIOD_STEP 1.004
#define LONGEST_PAUSE 2.0 // seconds, between taps
#define SHORTEST_PAUSE 0.1

enum {
    MOST_BEATS_IN_A_GAP = 4,
    FEWEST_KICKS = 4,
    PHASES = 64,
    REFITS = 3,
    FIRST_FITTED_KICKS = 16,
};

// How well a period explains the gaps between kicks that are near each other.
typedef struct explanation {
    double all, explained; // sums of their weights
    double period;         // that fits the explained ones best
} explanation;

// 1 on a beat, and 0 from the tolerance on.
static double closeness(double beats)
{
    const double miss = (beats - floor(beats + 0.5)) / TOLERANCE;
    return miss * miss < 1 ? 1 - miss * miss : 0;
}

static explanation explain(const drift_beat *kicks, uint32_t count, double period)
{
    explanation result = {.period = period};
    double seconds = 0;
    double beats = 0;
    for (uint32_t i = 0; i < count; ++i) {
        for (uint32_t j = i + 1; j < count; ++j) {
            const double gap = (kicks[j].seconds - kicks[i].seconds) / period;
            const double whole = floor(gap + 0.5);
            if (whole > MOST_BEATS_IN_A_GAP) {
                break;
            }
            const double weight = (double)kicks[i].strength * kicks[j].strength;
            const double explained = whole > 0 ? weight * closeness(gap) : 0;
            result.all += weight;
            result.explained += explained;
            seconds += explained * whole * gap * period;
            beats += explained * whole * whole;
        }
    }
    result.period = beats > 0 ? seconds / beats : period;
    return result;
}

// A period that is too short explains few gaps, and one that is too long leaves many over.
static double merit(explanation each)
{
    return each.all > 0 ? each.explained * each.explained / each.all : 0;
}

// The weighted line through the kicks that are near the grid's beats, with the same tempo unless
// `free_tempo`. Returns their weight.
static double refit(drift_beat_grid *grid, const drift_beat *kicks, uint32_t count, bool free_tempo)
{
    double sum = 0;
    double beats = 0;
    double misses = 0;
    double squares = 0;
    double products = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const double beat = drift_beat_at(*grid, kicks[i].seconds);
        const double whole = floor(beat + 0.5);
        const double weight = kicks[i].strength * closeness(beat);
        sum += weight;
        beats += weight * whole;
        misses += weight * (beat - whole);
        squares += weight * whole * whole;
        products += weight * whole * (beat - whole);
    }
    if (sum > 0) {
        const double spread = squares - beats * beats / sum;
        const double slope =
            free_tempo && spread > 1 ? (products - beats * misses / sum) / spread : 0;
        grid->origin = drift_beat_time(*grid, (misses - slope * beats) / sum);
        grid->tempo /= 1 + slope;
    }
    return sum;
}

static drift_beat_grid from_first_beat(drift_beat_grid grid)
{
    grid.origin = drift_beat_time(grid, ceil(drift_beat_at(grid, 0) - TOLERANCE));
    return grid;
}

drift_beat_grid drift_beat_grid_fit(const drift_beat *kicks, uint32_t count, double tempo)
{
    drift_beat_grid best = {0, tempo > 0 && isfinite(tempo) ? tempo : 0};
    double most = 0;
    for (uint32_t phase = 0; phase < PHASES && best.tempo > 0; ++phase) {
        drift_beat_grid grid = {MINUTE / tempo * phase / PHASES, tempo};
        const double weight = refit(&grid, kicks, count, false);
        if (weight > most) {
            most = weight;
            best = grid;
        }
    }
    return from_first_beat(best);
}

// Gaps give the tempo to a few parts in a thousand, and a grid needs it far better, to hold to the
// end of a song. So it is fitted to the start, and then to twice as much, and so on.
static drift_beat_grid lock_on(const drift_beat *kicks, uint32_t count, double tempo)
{
    drift_beat_grid grid =
        drift_beat_grid_fit(kicks, drift_min_u32(count, FIRST_FITTED_KICKS), tempo);
    for (uint64_t some = FIRST_FITTED_KICKS; some / 2 < count; some *= 2) {
        for (uint32_t i = 0; i < REFITS; ++i) {
            refit(&grid, kicks, some < count ? (uint32_t)some : count, true);
        }
    }
    // A loose opening can lead it astray.
    drift_beat_grid plain = drift_beat_grid_fit(kicks, count, tempo);
    const bool holds = refit(&grid, kicks, count, false) >= refit(&plain, kicks, count, false);
    return from_first_beat(holds ? grid : plain);
}

drift_beat_grid drift_beat_grid_find(const drift_beat *kicks, uint32_t count, float *confidence)
{
    explanation best = {0};
    double period = MINUTE / DRIFT_FASTEST_TEMPO;
    while (count >= FEWEST_KICKS && period < MINUTE / DRIFT_SLOWEST_TEMPO * PERIOD_STEP) {
        const explanation each = explain(kicks, count, period);
        best = merit(each) > merit(best) ? each : best;
        period *= PERIOD_STEP;
    }
    // Kicks at random would explain this much, and the best of many periods more when they are few.
    const double by_chance = 4 * TOLERANCE / 3 + 1 / sqrt(count + 1.0);
    const double share = best.all > 0 ? best.explained / best.all : 0;
    *confidence = share > by_chance ? (float)((share - by_chance) / (1 - by_chance)) : 0;
    return *confidence > 0 ? lock_on(kicks, count, MINUTE / best.period) : (drift_beat_grid){0};
}

double drift_beat_at(drift_beat_grid grid, double seconds)
{
    return (seconds - grid.origin) * grid.tempo / MINUTE;
}

double drift_beat_time(drift_beat_grid grid, double beat)
{
    return grid.origin + (grid.tempo > 0 ? beat * MINUTE / grid.tempo : 0);
}

drift_beat_grid drift_tap(drift_taps *taps, double seconds)
{
    taps->count = drift_min_u32(taps->count, DRIFT_REMEMBERED_TAPS);
    const double pause = taps->count ? seconds - taps->seconds[taps->count - 1] : LONGEST_PAUSE;
    if (!(pause >= 0 && pause <= LONGEST_PAUSE)) {
        taps->count = 0;
    }
    if (isfinite(seconds) && (taps->count == 0 || pause >= SHORTEST_PAUSE)) {
        if (taps->count == DRIFT_REMEMBERED_TAPS) {
            memmove(taps->seconds, taps->seconds + 1, --taps->count * sizeof(*taps->seconds));
        }
        taps->seconds[taps->count++] = seconds;
    }
    if (taps->count < 2) {
        return (drift_beat_grid){taps->count ? taps->seconds[0] : 0, 0};
    }
    const double middle = (taps->count - 1) / 2.0;
    double mean = 0;
    double products = 0;
    double squares = 0;
    for (uint32_t i = 0; i < taps->count; ++i) {
        mean += taps->seconds[i] / taps->count;
        products += (i - middle) * (taps->seconds[i] - taps->seconds[0]);
        squares += (i - middle) * (i - middle);
    }
    const double period = products / squares;
    return (drift_beat_grid){mean + middle * period, MINUTE / period};
}
