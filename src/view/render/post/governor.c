// Keeps a frame within its budget by drawing it smaller. Each size needs textures of its own, so
// there are few, and it changes only after a spell of frames.
#include "view/render/post/post.h"

#define SMALLEST 0.5f
#define TOO_SLOW 1.05f // of the budget
#define ROOM_LEFT 0.9f // that a step up must be expected to keep within
#define LONGEST 4.0f   // that one frame counts for, so that a hitch is not taken for the rule
#define MILLISECONDS_A_SECOND 1000

enum {
    STEPS = 6,
    UNHEEDED_FRAMES = 4, // which may still be timing the size before
    HEEDED_FRAMES = 16,
    LEAST_PATIENCE = 8,
    MOST_PATIENCE = 256,
};

static float scale_at(uint32_t step)
{
    return 1 - (1 - SMALLEST) * (float)step / (float)STEPS;
}

// Were time to go by the count of pixels.
static float load_at(uint32_t step, uint32_t measured_step, float load)
{
    const float ratio = scale_at(step) / scale_at(measured_step);
    return load * ratio * ratio;
}

// With no timer, a frame that waits for the display hides its room, so it has to try; and it waits
// twice as long after each failure.
static void judge(drift_governor *governor, float load, bool timed)
{
    const uint32_t measured = governor->step;
    const bool failed = governor->trying && load > TOO_SLOW;
    if (governor->trying) {
        governor->patience = failed ? drift_min_u32(2 * governor->patience, MOST_PATIENCE) : 0;
    }
    governor->trying = false;
    governor->patience = drift_max_u32(governor->patience, LEAST_PATIENCE);
    if (load > TOO_SLOW) {
        governor->wait = 0;
        do {
            governor->step = drift_min_u32(governor->step + 1, STEPS);
        } while (!failed && governor->step < STEPS && load_at(governor->step, measured, load) > 1);
    } else if (measured > 0) {
        const bool has_room = load_at(measured - 1, measured, load) < ROOM_LEFT;
        governor->trying = !has_room && !timed && ++governor->wait >= governor->patience;
        if (has_room || governor->trying) {
            governor->step -= 1;
            governor->wait = 0;
        }
    }
}

float drift_govern(drift_renderer *renderer, const drift_frame *frame)
{
    drift_governor *governor = &renderer->post.governor;
    const float budget = renderer->settings.frame_budget;
    if (budget == 0) {
        *governor = (drift_governor){0};
        return 1;
    }
    const float on_gpu = (float)drift_gpu_get_stats(renderer->gpu).milliseconds;
    const float taken = on_gpu > 0 ? on_gpu : frame->seconds * MILLISECONDS_A_SECOND;
    if (++governor->frames > UNHEEDED_FRAMES) {
        governor->milliseconds += drift_min(taken, LONGEST * budget);
    }
    if (governor->frames == UNHEEDED_FRAMES + HEEDED_FRAMES) {
        judge(governor, governor->milliseconds / (float)HEEDED_FRAMES / budget, on_gpu > 0);
        governor->frames = 0;
        governor->milliseconds = 0;
    }
    return scale_at(governor->step);
}
