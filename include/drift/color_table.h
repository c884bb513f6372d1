// drift/color_table.h: a colour grade, as a table from each colour to another, from a .cube file.
#ifndef DRIFT_COLOR_TABLE_H
#define DRIFT_COLOR_TABLE_H

#include "drift/math.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_COLOR_TABLE_MAX_SIDE = 129,
    DRIFT_COLOR_TABLE_MAX_CURVE = 65536,    // rows in a file's 1D table
    DRIFT_COLOR_TABLE_MAX_SIZE = 128 << 20, // bytes in a file
    DRIFT_COLOR_TABLE_RESAMPLED_SIDE = 65,
};

// Both what goes in and what comes out are as a display takes them: sRGB's levels, from 0 to 1.
typedef struct drift_color_table {
    uint32_t side;      // from 2 up
    drift_vec3 *colors; // side^3 of them, with red changing fastest and blue slowest
    const drift_allocator *allocator;
} drift_color_table;

// Reads Adobe's or Resolve's form: a 3D table, a 1D one, or a 1D shaper and then a 3D table. All
// but a 3D table over 0 to 1 are resampled, to at least DRIFT_COLOR_TABLE_RESAMPLED_SIDE. Colours
// beyond 0 to 1 are clamped. `path` is only for messages, and `bytes` is not kept. A refusal
// leaves `table` zeroed.
bool drift_color_table_read(drift_color_table *table, const char *path, const void *bytes,
                            size_t size, const drift_allocator *allocator, drift_error *error);
bool drift_color_table_load(drift_color_table *table, const char *path,
                            const drift_allocator *allocator, drift_error *error);
// Leaves it zeroed. One that already is, is ignored.
void drift_color_table_release(drift_color_table *table);

// Trilinear. `color` is clamped to 0 to 1 first, and NaN counts as 0.
drift_vec3 drift_color_table_apply(const drift_color_table *table, drift_vec3 color);

DRIFT_END_DECLARATIONS
#endif
