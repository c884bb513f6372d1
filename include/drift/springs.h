// drift/springs.h: points that trail behind an anchor, for hair, tails and aerials.
#ifndef DRIFT_SPRINGS_H
#define DRIFT_SPRINGS_H

#include "drift/math.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_MOST_CHAIN_LINKS = 64,
    DRIFT_MOST_CHAIN_STEPS = 65536, // of one sample, at 32 for each swing of its quickest link
};

typedef struct drift_spring {
    float frequency;   // swings a second, were it undamped; 3
    float damping;     // 1 just stops it from overshooting; 0.4
    float limit;       // the farthest that it is shown from its rest; 0, for none
    drift_vec3 offset; // of that rest, from its anchor or the link before; none
} drift_spring;
drift_spring drift_spring_defaults(void);

typedef drift_vec3 drift_anchor(void *user, double time);

// The seconds in which a chain forgets all but a thousandth of a jolt; 0 if it would be refused.
double drift_chain_memory(const drift_spring *links, uint32_t count);
// Where each link is at any time, in any order: it keeps nothing, but starts from rest that long
// before. So it refuses a link with no damping. One spring is a chain of one.
bool drift_chain_sample(const drift_spring *links, uint32_t count, drift_anchor *anchor, void *user,
                        double time, drift_vec3 *positions, drift_error *error);

// For a spring that you keep, and step yourself. Zero is at rest.
typedef struct drift_spring_motion {
    drift_vec3 lag; // from its rest
    drift_vec3 velocity;
} drift_spring_motion;

// Made once for a length of step. It is exact for an anchor that moves steadily through that.
typedef struct drift_spring_step {
    float lag_from_lag, lag_from_speed, speed_from_lag, speed_from_speed, trail, rate;
} drift_spring_step;
drift_spring_step drift_spring_step_make(const drift_spring *spring, double seconds);
void drift_spring_advance(const drift_spring_step *step, drift_spring_motion *motion,
                          drift_vec3 anchor_move);
// That lag, within the spring's limit.
drift_vec3 drift_spring_limit(const drift_spring *spring, drift_vec3 lag);

DRIFT_END_DECLARATIONS
#endif
