// Keeps a sheet's points from each other.
#include "sim/physics/cloth/work.h"

#include <string.h>

#define SEARCH 2.0f      // times the distance that they keep
#define MARGIN 1.25f     // likewise, within which a pair is near even at rest
#define NEIGHBOURS 1.01f // likewise, within which they were made, and are left to their links
#define LEAST_CELL 0.001f

enum {
    MAX_VISITS = 512 // for one point, so that a sheet crushed to a dot takes no more than its turn
};

static uint32_t bucket_of(const drift_sheet_work *work, int32_t x, int32_t y, int32_t z)
{
    return ((uint32_t)x + (uint32_t)y * 0x9E3779B1u + (uint32_t)z * 0x85EBCA6Bu) &
           work->bucket_mask;
}

static void part(drift_particle *a, drift_particle *b, float distance)
{
    const drift_vec3 span = drift_vec3_subtract(b->position, a->position);
    const float square = drift_vec3_dot(span, span);
    if (square < distance * distance && square > FLT_MIN) {
        const float push = (distance / sqrtf(square) - 1) / (a->weight + b->weight);
        a->position = drift_vec3_add_scaled(a->position, span, -push * a->weight);
        b->position = drift_vec3_add_scaled(b->position, span, push * b->weight);
    }
}

static void consider(drift_sheet_work *work, uint32_t a, uint32_t b, float seconds)
{
    const float distance = work->sheet->fabric.self_distance;
    const drift_sheet_point *points = work->points;
    const float square = drift_square_between(points[a].position, points[b].position);
    if (square > SEARCH * SEARCH * distance * distance ||
        drift_square_between(work->anchors[a].rest, work->anchors[b].rest) <=
            NEIGHBOURS * NEIGHBOURS * distance * distance ||
        work->particles[a].weight + work->particles[b].weight == 0) {
        return;
    }
    const float reach =
        MARGIN * distance +
        seconds * sqrtf(drift_square_between(points[a].velocity, points[b].velocity));
    // In a heap too dense to list, the pairs that are listed push the rest apart.
    if (square < reach * reach && work->pair_count < DRIFT_NEAR_PAIRS_A_POINT * work->count) {
        work->pairs[work->pair_count][0] = (uint16_t)a;
        work->pairs[work->pair_count++][1] = (uint16_t)b;
    }
}

// Each point looks among those before it, and then joins them.
void drift_find_near_pairs(drift_sheet_work *work, float seconds)
{
    const float scale = 1 / drift_max(SEARCH * work->sheet->fabric.self_distance, LEAST_CELL);
    memset(work->heads, 0xFF, ((size_t)work->bucket_mask + 1) * sizeof(*work->heads));
    work->pair_count = 0;
    for (uint32_t point = 0; point < work->count; point++) {
        const drift_vec3 at = drift_vec3_scale(
            drift_hold_within(work->points[point].position, DRIFT_SHEET_REACH), scale);
        const int32_t x = (int32_t)floorf(at.x);
        const int32_t y = (int32_t)floorf(at.y);
        const int32_t z = (int32_t)floorf(at.z);
        uint32_t visits = 0;
        for (int32_t row = 0; row < 9; row++) {
            const uint32_t first = bucket_of(work, x - 1, y + row % 3 - 1, z + row / 3 - 1);
            for (uint32_t cell = first; cell != first + 3; cell++) {
                for (uint32_t other = work->heads[cell & work->bucket_mask];
                     other != DRIFT_NO_INDEX && visits++ < MAX_VISITS; other = work->chain[other]) {
                    consider(work, other, point, seconds);
                }
            }
        }
        uint32_t *head = &work->heads[bucket_of(work, x, y, z)];
        work->chain[point] = *head;
        *head = point;
    }
}

void drift_part_near_pairs(drift_sheet_work *work)
{
    for (uint32_t i = 0; i < work->pair_count; i++) {
        part(&work->particles[work->pairs[i][0]], &work->particles[work->pairs[i][1]],
             work->sheet->fabric.self_distance);
    }
}
