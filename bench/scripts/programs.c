#include "programs.h"

#include <math.h>

#define STEP 0.01

enum {
    BODIES = 5
};

typedef struct body {
    double x, y, z, vx, vy, vz, mass;
} body;

double bench_fib(double n)
{
    return n < 2 ? n : bench_fib(n - 1) + bench_fib(n - 2);
}

static void advance(body *bodies)
{
    for (body *a = bodies; a < bodies + BODIES; ++a) {
        for (body *b = a + 1; b < bodies + BODIES; ++b) {
            const double dx = a->x - b->x;
            const double dy = a->y - b->y;
            const double dz = a->z - b->z;
            const double square = dx * dx + dy * dy + dz * dz;
            const double pull = STEP / (square * sqrt(square));
            const double on_a = b->mass * pull;
            const double on_b = a->mass * pull;
            a->vx -= dx * on_a;
            a->vy -= dy * on_a;
            a->vz -= dz * on_a;
            b->vx += dx * on_b;
            b->vy += dy * on_b;
            b->vz += dz * on_b;
        }
    }
    for (body *a = bodies; a < bodies + BODIES; ++a) {
        a->x += STEP * a->vx;
        a->y += STEP * a->vy;
        a->z += STEP * a->vz;
    }
}

double bench_orbit(uint32_t steps)
{
    body bodies[BODIES] = {{.mass = 40}};
    for (int i = 1; i < BODIES; ++i) {
        const double radius = 6.0 * i;
        bodies[i] = (body){.x = radius, .z = 0.1, .vy = sqrt(40 / radius), .mass = 0.01};
    }
    for (uint32_t step = 0; step < steps; ++step) {
        advance(bodies);
    }
    return bodies[1].x;
}

void bench_populate(bench_movers *movers)
{
    for (uint32_t i = 0; i < BENCH_MOVERS; ++i) {
        movers->x[i] = movers->y[i] = movers->z[i] = 0;
        movers->vx[i] = 1;
        movers->vy[i] = 2;
        movers->vz[i] = 3;
    }
}

double bench_move(bench_movers *movers, uint32_t count, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        for (uint32_t i = 0; i < count; ++i) {
            movers->x[i] += movers->vx[i] * STEP;
            movers->y[i] += movers->vy[i] * STEP;
            movers->z[i] += movers->vz[i] * STEP;
        }
    }
    return movers->z[0];
}
