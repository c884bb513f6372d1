#include "bake/fuzzing.h"
#include "tools/bake/import/mtl.h"

static void read_library(drift_builder *builder, drift_bytes file)
{
    builder->options.model.skip_images = true;
    drift_mtl mtl = drift_mtl_begin(builder);
    drift_mtl_add_library(&mtl, "fuzz.mtl", file);
    for (uint32_t i = 0; i < mtl.entries.count; ++i) {
        const uint32_t material = drift_mtl_use(&mtl, mtl.entries.items[i].name);
        require(builder->failed ||
                drift_schema_check(&drift_surface_schema,
                                   &builder->model->materials[material].surface, NULL));
    }
    drift_mtl_release(&mtl);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_reader(read_library, data, size);
}
