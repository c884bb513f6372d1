#include "tools/bake/textures/encode.h"

bool drift_tools_compress(drift_image *blocks, const drift_allocator *allocator,
                          const drift_image *image, drift_image_format format,
                          drift_image_meaning meaning, drift_jobs *jobs, drift_error *error)
{
    (void)meaning;
    return drift_image_compress(blocks, allocator, image, format, jobs, error);
}
