// The manual's page of library functions, from the binding tables.
#include "sim/script/library/library.h"
#include "tools/script/script.h"

#include <stdio.h>
#include <string.h>

static void print_library(const drift_script_library *library)
{
    printf("\n## %s\n\n| Function | Effects | Meaning |\n|---|---|---|\n", library->path);
    for (uint32_t i = 0; i < library->function_count; ++i) {
        const drift_script_function *function = &library->functions[i];
        printf("| `%s` | %s | %s |\n", function->signature,
               strcmp(function->effects, "pure") == 0 ? "" : function->effects, function->help);
    }
}

bool drift_script_list_library(drift_script_job *job)
{
    (void)job;
    printf("# Script library\n\n"
           "Every function that [a script](language.md#modules) can import, as `drift script "
           "library` prints it from\nthe engine's own tables. `float` is `f32` or `f64`, and "
           "`vector` is `Vec2`, `Vec3` or `Vec4`: one of each\nin a call. Angles are radians.\n");
    for (uint32_t i = 0; drs_library_at(drs_default_libraries, i); ++i) {
        const drift_script_library *library = drs_library_at(drs_default_libraries, i);
        if (library->function_count > 0) {
            print_library(library);
        }
    }
    return true;
}
