// The manual's page of libraries, from the binding tables and their sources.
#include "sim/script/library/library.h"
#include "tools/script/script.h"

#include <stdio.h>
#include <string.h>

// Each declaration that has a line of comment above it.
static void print_declarations(const char *source)
{
    const char *comment = NULL;
    for (size_t length; *source; source += length + (source[length] != 0)) {
        length = strcspn(source, "\n");
        const bool has_body = strncmp(source, "fn ", strlen("fn ")) == 0 ||
                              strncmp(source, "task ", strlen("task ")) == 0;
        if (comment) {
            const char *shown = source + (*source == 'f' ? strlen("fn ") : 0);
            const char *end = source + (has_body ? strcspn(source, "{") - 1 : length);
            printf("| `%.*s` |  | %.*s |\n", (int)(end - shown), shown,
                   (int)(source - comment) - (int)strlen(".\n"), comment);
        }
        comment = strncmp(source, "// ", strlen("// ")) == 0 ? source + strlen("// ") : NULL;
    }
}

static void print_library(const drift_script_library *library)
{
    printf("\n## %s\n\n| Name | Effects | Meaning |\n|---|---|---|\n", library->path);
    print_declarations(library->source ? library->source : "");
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
           "All that [a script](language.md#modules) can import, as `drift script library` prints "
           "it from the\n"
           "engine's own tables. `float` is `f32` or `f64`, and `vector` is `Vec2`, `Vec3` or "
           "`Vec4`: one of each in a\n"
           "call. Angles are radians. [The effects](scripts.md#two-realms) say where a function "
           "may be called.\n");
    const drift_script_library *const *libraries = drift_game_program_defaults().libraries;
    for (uint32_t i = 0; drs_library_at(libraries, i); ++i) {
        const drift_script_library *library = drs_library_at(libraries, i);
        if (library->function_count > 0 || library->source) {
            print_library(library);
        }
    }
    return true;
}
