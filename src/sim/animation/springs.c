// Less the trail that its anchor's speed gives it, a spring swings freely, and that has a closed
// form.
#include "drift/springs.h"

#define LOG_OF_A_THOUSAND 6.907755278982137
#define STEPS_A_SWING 32
#define NEARLY_CRITICAL 1e-4

drift_spring drift_spring_defaults(void)
{
    return (drift_spring){.frequency = 3, .damping = 0.4f};
}

// The even and the odd part of a free swing after that long: cos(wt) and sin(wt) / w, as they fade.
static void swing(double rate, double damping, double seconds, double *even, double *odd)
{
    const double beat = rate * sqrt(fabs(1 - damping * damping));
    const double fade = -damping * rate * seconds;
    if (beat * seconds < NEARLY_CRITICAL) {
        *even = drift_exp(fade);
        *odd = *even * seconds;
    } else if (damping < 1) {
        *even = drift_exp(fade) * drift_cos(beat * seconds);
        *odd = drift_exp(fade) * drift_sin(beat * seconds) / beat;
    } else {
        const double slow = drift_exp(fade + beat * seconds);
        const double quick = drift_exp(fade - beat * seconds);
        *even = (slow + quick) / 2;
        *odd = (slow - quick) / (2 * beat);
    }
}

drift_spring_step drift_spring_step_make(const drift_spring *spring, double seconds)
{
    const double rate = 2 * DRIFT_PI * spring->frequency;
    if (!(rate > 0 && seconds > 0 && spring->damping >= 0)) {
        return (drift_spring_step){0};
    }
    double even;
    double odd;
    swing(rate, spring->damping, seconds, &even, &odd);
    const double drag = spring->damping * rate;
    return (drift_spring_step){.lag_from_lag = (float)(even + drag * odd),
                               .lag_from_speed = (float)odd,
                               .speed_from_lag = (float)(-rate * rate * odd),
                               .speed_from_speed = (float)(even - drag * odd),
                               .trail = (float)(2 * spring->damping / rate),
                               .rate = (float)(1 / seconds)};
}

void drift_spring_advance(const drift_spring_step *step, drift_spring_motion *motion,
                          drift_vec3 anchor_move)
{
    const drift_vec3 pace = drift_vec3_scale(anchor_move, step->rate);
    const drift_vec3 trail = drift_vec3_scale(pace, -step->trail);
    const drift_vec3 lag = drift_vec3_subtract(motion->lag, trail);
    const drift_vec3 speed = drift_vec3_subtract(motion->velocity, pace);
    motion->lag = drift_vec3_add_scaled(drift_vec3_add_scaled(trail, lag, step->lag_from_lag),
                                        speed, step->lag_from_speed);
    motion->velocity = drift_vec3_add_scaled(drift_vec3_add_scaled(pace, lag, step->speed_from_lag),
                                             speed, step->speed_from_speed);
}

drift_vec3 drift_spring_limit(const drift_spring *spring, drift_vec3 lag)
{
    const float length = drift_vec3_length(lag);
    return spring->limit > 0 && length > spring->limit
               ? drift_vec3_scale(lag, spring->limit / length)
               : lag;
}

static bool is_sound(const drift_spring *link)
{
    return link->frequency > 0 && link->damping > 0 && isfinite(link->frequency + link->damping);
}

// Each link passes on what it is given for as long again.
double drift_chain_memory(const drift_spring *links, uint32_t count)
{
    double seconds = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (!is_sound(&links[i])) {
            return 0;
        }
        // Past critical, it is the creep that lasts.
        const double damping = links[i].damping;
        const double slowness = damping <= 1 ? 1 / damping : damping + sqrt(damping * damping - 1);
        seconds += LOG_OF_A_THOUSAND * slowness / (2 * DRIFT_PI * links[i].frequency);
    }
    return seconds;
}

// 0 if it is refused.
static uint32_t count_steps(const drift_spring *links, uint32_t count, drift_error *error)
{
    float quickest = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (!is_sound(&links[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "link %u has a frequency of %g and a damping of %g, but both must be "
                              "above 0, or it would never forget",
                              i, links[i].frequency, links[i].damping);
        }
        quickest = drift_max(quickest, links[i].frequency);
    }
    const double steps = ceil(drift_chain_memory(links, count) * quickest * STEPS_A_SWING);
    if (count == 0 || count > DRIFT_MOST_CHAIN_LINKS || steps > (double)DRIFT_MOST_CHAIN_STEPS) {
        return drift_fail(
            error, DRIFT_ERROR_LIMIT,
            "a chain has from 1 to %d links and takes up to %d steps, but this has %u "
            "and takes %g; damping nearer to 1 takes fewer",
            DRIFT_MOST_CHAIN_LINKS, DRIFT_MOST_CHAIN_STEPS, count, steps);
    }
    return (uint32_t)steps;
}

bool drift_chain_sample(const drift_spring *links, uint32_t count, drift_anchor *anchor, void *user,
                        double time, drift_vec3 *positions, drift_error *error)
{
    const uint32_t step_count = count_steps(links, count, error);
    if (step_count == 0) {
        return false;
    }
    const double seconds = drift_chain_memory(links, count) / step_count;
    drift_spring_step steps[DRIFT_MOST_CHAIN_LINKS];
    drift_spring_motion motions[DRIFT_MOST_CHAIN_LINKS] = {0};
    for (uint32_t i = 0; i < count; ++i) {
        steps[i] = drift_spring_step_make(&links[i], seconds);
    }
    drift_vec3 place = anchor(user, time - step_count * seconds);
    for (uint32_t left = step_count; left-- > 0;) {
        const drift_vec3 next = anchor(user, time - left * seconds);
        drift_vec3 move = drift_vec3_subtract(next, place);
        place = next;
        for (uint32_t i = 0; i < count; ++i) {
            const drift_vec3 lag = motions[i].lag;
            drift_spring_advance(&steps[i], &motions[i], move);
            move = drift_vec3_add(move, drift_vec3_subtract(motions[i].lag, lag));
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        place = drift_vec3_add(drift_vec3_add(place, links[i].offset),
                               drift_spring_limit(&links[i], motions[i].lag));
        positions[i] = place;
    }
    return true;
}
