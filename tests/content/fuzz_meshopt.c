// The first five bytes are a layout, and the rest is a stream, which must stay within its room.
#include "content/gltf/meshopt.h"
#include "support/fuzz.h"

enum {
    LAYOUT_SIZE = 5
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < LAYOUT_SIZE) {
        return 0;
    }
    const drift_meshopt_layout layout = {(drift_meshopt_mode)data[0], (drift_meshopt_filter)data[1],
                                         data[2] | (data[3] & 7u) << 8, 2u * data[4]};
    if (drift_meshopt_layout_is_valid(&layout)) {
        uint8_t *out = drift_allocate(NULL, layout.count, layout.stride);
        drift_meshopt_decode(&layout, (drift_bytes){data + LAYOUT_SIZE, size - LAYOUT_SIZE}, out);
        drift_meshopt_apply_filter(&layout, out);
        drift_free(NULL, out);
    }
    return 0;
}
