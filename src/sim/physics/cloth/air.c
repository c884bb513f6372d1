// The wind, and what it does to a sheet's triangles.
#include "sim/physics/cloth/work.h"

#include <string.h>

#define AIR_DENSITY 1.2f    // kg/m^3
#define SKIN_FRICTION 0.04f // as a share of the drag; it is what makes a flag stream

// Waves that stand still in the air, and so pass a sheet at the wind's speed.
static const struct {
    drift_vec3 rate;  // cycles in a metre
    float swell;      // along the wind
    drift_vec3 swirl; // at right angles to the rate
} eddies[] = {
    {{0.031f, 0.007f, 0.023f}, 0.5f, {0.06f, 0, -0.08f}},
    {{-0.083f, 0.031f, 0.109f}, 0.3f, {0.12f, 0.03f, 0.08f}},
    {{0.83f, 0.37f, 0.11f}, 0, {-0.04f, 0, 0.3f}},
    {{-0.13f, 0.41f, 0.71f}, 0, {0.3f, 0.04f, 0.03f}},
};

// Close to the sine of a number of cycles.
static float wave(float cycles)
{
    const float part = 2 * (cycles - floorf(cycles)) - 1;
    return 4 * part * (1 - fabsf(part));
}

void drift_sample_wind(drift_sheet_work *work)
{
    drift_sheet *sheet = work->sheet;
    const drift_dvec3 air =
        drift_dvec3_offset(sheet->air, drift_vec3_scale(sheet->wind, work->tick));
    sheet->air = air;
    for (uint32_t i = 0; i < work->count; i++) {
        work->winds[i] = sheet->wind;
    }
    const float speed = drift_vec3_length(sheet->wind);
    for (uint32_t each = 0; speed * sheet->gusts > 0 && each < DRIFT_COUNT(eddies); each++) {
        const drift_vec3 rate = eddies[each].rate;
        const double cycles = -(air.x * rate.x + air.y * rate.y + air.z * rate.z);
        const float phase = (float)(cycles - floor(cycles));
        const drift_vec3 gust = drift_vec3_scale(
            drift_vec3_add_scaled(drift_vec3_scale(sheet->wind, eddies[each].swell),
                                  eddies[each].swirl, speed),
            sheet->gusts);
        for (uint32_t i = 0; i < work->count; i++) {
            work->winds[i] = drift_vec3_add_scaled(
                work->winds[i], gust, wave(phase + drift_vec3_dot(work->points[i].position, rate)));
        }
    }
}

// As on a plate: with as much lift as drag, the two add up to a push along the normal.
void drift_blow(drift_sheet_work *work)
{
    const drift_fabric fabric = work->sheet->fabric;
    memset(work->forces, 0, work->count * sizeof(*work->forces));
    // So that the force never takes it past the air's speed.
    const float most = fabric.density / (AIR_DENSITY / 2 * drift_max(fabric.drag, fabric.lift) *
                                         work->step * (float)DRIFT_SUBSTEPS_A_BLOW);
    const uint32_t count = work->sheet->count[DRIFT_RUN_TRIANGLES];
    for (uint32_t i = 0; i < count; i++) {
        const drift_sheet_triangle *each = &work->triangles[i];
        const drift_sheet_point *a = &work->points[each->points[0]];
        const drift_sheet_point *b = &work->points[each->points[1]];
        const drift_sheet_point *c = &work->points[each->points[2]];
        const drift_vec3 flow = drift_vec3_add_scaled(
            work->winds[each->points[0]],
            drift_vec3_add(drift_vec3_add(a->velocity, b->velocity), c->velocity), -1.0f / 3);
        const drift_vec3 normal =
            drift_vec3_normalize(drift_face_across(a->position, b->position, c->position));
        const float facing = drift_vec3_dot(flow, normal);
        const float speed = drift_vec3_length(flow);
        const float scale = AIR_DENSITY / 2 / 3 * each->area * (speed > most ? most / speed : 1);
        const float skin = SKIN_FRICTION * fabric.drag;
        const drift_vec3 force = drift_vec3_add_scaled(
            drift_vec3_scale(normal, scale * (fabric.lift - skin) * speed * facing), flow,
            scale *
                ((fabric.drag - fabric.lift) * facing * facing / (speed + FLT_MIN) + skin * speed));
        for (uint32_t corner = 0; corner < 3; corner++) {
            work->forces[each->points[corner]] =
                drift_vec3_add(work->forces[each->points[corner]], force);
        }
    }
}
