// Any bytes must be refused by name, or give a table whose colours are all from 0 to 1.
#include "drift/color_table.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static bool is_level(float value)
{
    return value >= 0 && value <= 1;
}

static bool is_sound(const drift_color_table *table)
{
    bool sound = table->side >= 2 && table->side <= DRIFT_COLOR_TABLE_MAX_SIDE;
    for (uint32_t i = 0; sound && i < table->side * table->side * table->side; ++i) {
        const drift_vec3 color = table->colors[i];
        sound = is_level(color.x) && is_level(color.y) && is_level(color.z);
    }
    return sound && drift_vec3_finite(drift_color_table_apply(table, drift_vec3_splat(1)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_error error = {0};
    drift_color_table table;
    const bool behaved =
        drift_color_table_read(&table, "fuzz", data, size, NULL, &error)
            ? is_sound(&table)
            : error.code != DRIFT_ERROR_NONE && strstr(error.message, "fuzz:") == error.message;
    if (!behaved) {
        abort();
    }
    drift_color_table_release(&table);
    return 0;
}
