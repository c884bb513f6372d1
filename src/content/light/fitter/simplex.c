#include "content/light/fitter/simplex.h"

#include <stdlib.h>

#define SETTLED 1e-9 // between the best corner's cost and the worst's

enum {
    CORNERS = SIMPLEX_DIMENSIONS + 1,
    WORST = CORNERS - 1,
    MOST_STEPS = 600,
};

typedef struct corner {
    simplex_point point;
    double cost;
} corner;

typedef struct search {
    simplex_cost *cost;
    const void *user;
    corner corners[CORNERS]; // the best first
} search;

static int by_cost(const void *a, const void *b)
{
    const double difference = ((const corner *)a)->cost - ((const corner *)b)->cost;
    return (difference > 0) - (difference < 0);
}

static corner try_between(const search *state, simplex_point from, simplex_point to,
                          double fraction)
{
    for (int axis = 0; axis < SIMPLEX_DIMENSIONS; ++axis) {
        from.at[axis] += (to.at[axis] - from.at[axis]) * fraction;
    }
    return (corner){from, state->cost(state->user, from)};
}

static void improve(search *state)
{
    corner *corners = state->corners;
    simplex_point middle = {0};
    for (int i = 0; i < WORST; ++i) {
        for (int axis = 0; axis < SIMPLEX_DIMENSIONS; ++axis) {
            middle.at[axis] += corners[i].point.at[axis] / (double)WORST;
        }
    }
    const corner worst = corners[WORST];
    const corner mirrored = try_between(state, middle, worst.point, -1);
    if (mirrored.cost < corners[0].cost) {
        const corner further = try_between(state, middle, worst.point, -2);
        corners[WORST] = further.cost < mirrored.cost ? further : mirrored;
        return;
    }
    corners[WORST] = mirrored.cost < corners[WORST - 1].cost
                         ? mirrored
                         : try_between(state, middle, worst.point, 0.5);
    if (corners[WORST].cost >= worst.cost) {
        for (int i = 1; i < CORNERS; ++i) {
            corners[i] = try_between(state, corners[0].point, corners[i].point, 0.5);
        }
    }
}

simplex_point simplex_minimize(simplex_cost *cost, const void *user, simplex_point start,
                               double step)
{
    search state = {.cost = cost, .user = user};
    for (int i = 0; i < CORNERS; ++i) {
        simplex_point point = start;
        if (i < SIMPLEX_DIMENSIONS) {
            point.at[i] += step;
        }
        state.corners[i] = (corner){point, cost(user, point)};
    }
    for (int i = 0; i < MOST_STEPS; ++i) {
        qsort(state.corners, CORNERS, sizeof(corner), by_cost);
        if (state.corners[WORST].cost - state.corners[0].cost < SETTLED) {
            break;
        }
        improve(&state);
    }
    return state.corners[0].point;
}
