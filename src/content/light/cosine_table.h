// Linearly transformed cosines that stand in for the renderer's GGX lobe, so that a polygon's
// highlight has a closed form. `make cosine-table` fits them again.
#ifndef DRIFT_CONTENT_LIGHT_COSINE_TABLE_H
#define DRIFT_CONTENT_LIGHT_COSINE_TABLE_H

#include <stdint.h>

enum {
    DRIFT_COSINE_TABLE_SIDE = 32
};

// Row j is for a roughness of j / 31, and column i for sqrt(1 - cos(view angle)) = i / 31. It is
// made to be read bilinearly, at a roughness of 0.045 or more.
//
// With the normal at +Z and the eye in the XZ plane at +X, an entry's four half floats (a, b, c, d)
// take a direction (x, y, z) to (a x + c z, y, b x + d z), where the lobe is max(z, 0) / pi.
// Clip the transformed polygon to z >= 0, and multiply by the directional albedo. Under 3%
// of a lobe lies beneath the real horizon for views up to 80 degrees, and up to a sixth at 90.
extern const uint16_t drift_cosine_table[DRIFT_COSINE_TABLE_SIDE * DRIFT_COSINE_TABLE_SIDE * 4];

#endif
