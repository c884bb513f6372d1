// A view that the mouse turns round a point and the keys fly about.
#ifndef DRIFT_TOOLS_ORBIT_H
#define DRIFT_TOOLS_ORBIT_H

#include "drift/render.h"

typedef struct drift_orbit {
    drift_view view;
    float yaw, pitch;
    float distance; // to the point that it turns round, which also sets how fast it flies
    bool held[DRIFT_BUTTON_COUNT];
} drift_orbit;

drift_orbit drift_orbit_make(drift_view view, drift_bounds subject);
// `height` is the window's, in pixels.
void drift_orbit_hear(drift_orbit *orbit, const drift_event *event, uint32_t height);
void drift_orbit_fly(drift_orbit *orbit, float seconds);

#endif
