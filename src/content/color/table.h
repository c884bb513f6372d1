// Colour tables as a file gives them, before they are made into one that covers 0 to 1.
#ifndef DRIFT_CONTENT_COLOR_TABLE_H
#define DRIFT_CONTENT_COLOR_TABLE_H

#include "drift/color_table.h"

typedef struct drift_color_stage {
    uint32_t side;       // 0 if the file has no such table
    drift_bounds domain; // the colours that its first and last rows stand for
    drift_vec3 *rows;
} drift_color_stage;

// Whether the two bounds are exactly 0 and 1.
bool drift_color_domain_is_unit(drift_bounds domain);

// Fills `table`, which has its allocator, with `curves` followed by `cube`. False with no memory.
bool drift_color_table_bake(drift_color_table *table, const drift_color_stage *curves,
                            const drift_color_stage *cube);

#endif
