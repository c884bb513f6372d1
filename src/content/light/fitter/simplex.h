// Nelder and Mead's search for the least value of a function.
#ifndef DRIFT_CONTENT_LIGHT_FITTER_SIMPLEX_H
#define DRIFT_CONTENT_LIGHT_FITTER_SIMPLEX_H

enum {
    SIMPLEX_DIMENSIONS = 4
};

typedef struct simplex_point {
    double at[SIMPLEX_DIMENSIONS];
} simplex_point;

typedef double simplex_cost(const void *user, simplex_point point);

// `step` is how far from `start` it first looks, along each axis.
simplex_point simplex_minimize(simplex_cost *cost, const void *user, simplex_point start,
                               double step);

#endif
