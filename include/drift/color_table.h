// drift/color_table.h: a colour grade, as a table from each colour to another, from a .cube file.
#ifndef DRIFT_COLOR_TABLE_H
#define DRIFT_COLOR_TABLE_H

#include "drift/math.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_COLOR_TABLE_MAX_SIDE = 129,
};

// Both what goes in and what comes out are as a display takes them: sRGB's levels, from 0 to 1.
typedef struct drift_color_table {
    uint32_t side;      // from 2 up
    drift_vec3 *colors; // side^3 of them, with red changing fastest and blue slowest
    const drift_allocator *allocator;
} drift_color_table;

DRIFT_END_DECLARATIONS
#endif
