// The program drift-bake. `drift bake` runs it, as does the cache of conversions.
#include "tools/bake/baker.h"
#include "tools/bake/libraries.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    drift_bake_options options;
    int status;
    if (!drift_bake_options_parse(&options, argc - 1, argv + 1, &status)) {
        return status;
    }
    if (options.list_libraries) {
        drift_bake_list_libraries();
        return EXIT_SUCCESS;
    }
    drift_baker baker;
    drift_baker_begin(&baker, &options);
    baker.cap = drift_memory_cap_start(options.input, options.mebibytes);
    const bool done = drift_bake_options_name_sound(&options)   ? drift_bake_sound(&baker)
                      : options.as_is                           ? drift_bake_as_is(&baker)
                      : drift_bake_options_name_image(&options) ? drift_bake_image(&baker)
                                                                : drift_bake_model(&baker);
    if (!done) {
        drift_baker_say(&baker, DRIFT_LOG_ERROR, baker.error.message);
    }
    drift_baker_end(&baker);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
