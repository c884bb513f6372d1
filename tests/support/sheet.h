// A skinned sheet, for garments.
#ifndef DRIFT_TESTS_SUPPORT_SHEET_H
#define DRIFT_TESTS_SUPPORT_SHEET_H

#include "drift/geometry.h"

// It faces +Z, hangs from the X axis with the origin in the middle, and is all on joint 0. Its
// vertices are in reading order.
static inline drift_geometry test_sheet(uint32_t columns, uint32_t rows, float width, float height)
{
    const uint32_t count = columns * rows;
    drift_geometry sheet = {
        .vertex_count = count,
        .positions = drift_allocate(NULL, count, sizeof(drift_vec3)),
        .normals = drift_allocate(NULL, count, sizeof(drift_vec3)),
        .tangents = drift_allocate(NULL, count, sizeof(drift_vec4)),
        .uvs = {drift_allocate(NULL, count, sizeof(drift_vec2))},
        .influences = drift_allocate(NULL, count, sizeof(drift_influences)),
        .indices = drift_allocate(NULL, count, 6 * sizeof(uint32_t)),
    };
    for (uint32_t i = 0; columns > 1 && i < count; ++i) {
        const uint32_t column = i % columns;
        const uint32_t row = i / columns;
        const drift_vec2 uv = {(float)column / (float)(columns - 1),
                               (float)row / (float)(rows - 1)};
        sheet.positions[i] = drift_vec3_make((uv.x - 0.5f) * width, -uv.y * height, 0);
        sheet.normals[i].z = 1;
        sheet.tangents[i] = (drift_vec4){1, 0, 0, 1};
        sheet.uvs[0][i] = uv;
        sheet.influences[i].weights[0] = 1;
        const uint32_t corners[] = {i, i + columns, i + columns + 1, i, i + columns + 1, i + 1};
        for (uint32_t k = 0; column + 1 < columns && row + 1 < rows && k < 6; ++k) {
            sheet.indices[sheet.index_count++] = corners[k];
        }
    }
    return sheet;
}

#endif
