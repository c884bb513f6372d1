// The ways from a voice or a bus to other buses.
#include "base/wide.h"
#include "view/audio/mixer/mixer.h"

// If all are taken, it is the quietest of those that are on their way out.
static drift_route *make_route(drift_routes *routes, drift_routing routing)
{
    drift_route *route = NULL;
    if (routes->count < DRIFT_MOST_ROUTES) {
        route = &routes->all[routes->count++];
    } else {
        route = routes->all;
        for (drift_route *each = routes->all; each < routes->all + DRIFT_MOST_ROUTES; ++each) {
            const bool quieter = each->level.to == route->level.to
                                     ? each->level.value < route->level.value
                                     : each->level.to < route->level.to;
            route = quieter ? each : route;
        }
    }
    *route = (drift_route){.kind = (uint16_t)routing.kind, .bus = (uint16_t)routing.bus};
    return route;
}

void drift_routes_set(drift_routes *routes, drift_routing routing, drift_ramp_timing timing)
{
    drift_route *found = NULL;
    for (drift_route *each = routes->all; each < routes->all + routes->count; ++each) {
        if (each->kind == routing.kind && each->bus == routing.bus) {
            found = each;
        } else if (each->kind == routing.kind && routing.kind == DRIFT_ROUTE_MAIN) {
            drift_ramp_set(&each->level, 0, timing);
        }
    }
    if (found || routing.level > 0) {
        drift_ramp_set(&(found ? found : make_route(routes, routing))->level, routing.level,
                       timing);
    }
}

void drift_routes_advance(drift_routes *routes)
{
    for (uint32_t i = routes->count; i-- > 0;) {
        drift_ramp_advance(&routes->all[i].level);
        if (drift_ramp_is_silent(&routes->all[i].level)) {
            routes->all[i] = routes->all[--routes->count];
        }
    }
}

float drift_block_peak(const drift_stereo_block *block)
{
    drift_wide peak = drift_wide_splat(0);
    for (uint32_t side = 0; side < 2; ++side) {
        for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
            const drift_wide values = drift_wide_load(block->sides[side] + i);
            peak = drift_wide_max(peak, drift_wide_max(values, drift_wide_negate(values)));
        }
    }
    return drift_wide_greatest(peak);
}

void drift_routes_mix(drift_mixer *mixer, const drift_routes *routes, const drift_signal *signal)
{
    for (const drift_route *route = routes->all; route < routes->all + routes->count; ++route) {
        drift_mixed_bus *bus = &mixer->buses[route->bus];
        const drift_ramp *level = &route->level;
        const float last =
            drift_ramp_moves(level) ? drift_ramp_at(level, DRIFT_BLOCK_FRAMES) : level->to;
        for (uint32_t side = 0; side < 2; ++side) {
            drift_block_add(bus->block.sides[side], signal->sides[side],
                            signal->first[side] * level->value, signal->last[side] * last);
        }
        bus->fed = true;
    }
}
