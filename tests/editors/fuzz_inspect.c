// Any text is inspected as an editor would, all along it, and every answer lies within it.
#include "script/fuzz_scripts.h"
#include "sim/script/inspect/inspect.h"

enum {
    MOST_PLACES = 48,
    MOST_GROWTH = 3, // of a byte, as UTF-8
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_source source = {(const char *)data, size};
    const drift_program_desc desc = fuzz_describe(&source);
    drs_inspection *inspection = drs_inspect(&desc);
    bool tried = false;
    for (uint32_t at = 0; at <= size; at += 1 + (uint32_t)size / MOST_PLACES) {
        drs_extent name;
        drs_description said;
        drs_renaming renaming;
        drift_error error;
        if (drs_describe_at(inspection, desc.file, at, &name, &said)) {
            fuzz_require(name.start <= at && at <= name.end, "the name is elsewhere");
            fuzz_require(said.declared.end <= MOST_GROWTH * size, "it is declared past the end");
        }
        fuzz_require(drs_complete(inspection, desc.file, at).start <= at, "it starts too late");
        if (drs_plan_renaming(inspection, desc.file, at, &renaming, &error)) {
            fuzz_require(renaming.count > 0, "a name is nowhere");
            for (uint32_t i = 1; i < renaming.count; ++i) {
                const drs_extent *place = &renaming.places[i];
                fuzz_require(place->path != place[-1].path || place->start >= place[-1].end,
                             "two places overlap");
            }
            if (!tried && 2 * at > size) {
                tried = true;
                drs_check_renaming(inspection, &renaming, "a", &error);
            }
        }
    }
    drs_inspection_destroy(inspection);
    return 0;
}
