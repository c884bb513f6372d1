#include "game/shaders/compiled.h"
#include "tools/command.h"
#include "tools/shaders/compiler.h"

#include <stdio.h>

static int shader(const drift_options *options)
{
    const uint32_t languages =
        DRIFT_SHADER_NATIVE | (options->has_target_system ? DRIFT_SHADER_WEB : 0);
    drift_arena arena = {0};
    const char *output = drift_arena_print(&arena, "%s" DRIFT_COMPILED_SHADER, options->file);
    drift_bytes source;
    drift_bytes compiled;
    drift_error error;
    const bool written =
        drift_file_read_up_to(&arena, options->file, DRIFT_LARGEST_SHADER, &source, &error) &&
        drift_shader_build(&arena, options->file, source, languages, &compiled, &error) &&
        drift_file_write(output, compiled.data, compiled.size, &error);
    if (written) {
        printf("%s: %zu KB\n", output, compiled.size >> 10);
    }
    drift_arena_release(&arena);
    return drift_exit_status(written, &error);
}

const drift_subcommand drift_shader_command = {
    .name = "shader",
    .line = "Check a surface or screen shader, and compile it ahead",
    .usage =
        {
            .program = "drift shader",
            .operand = "FILE",
            .summary = "Compiles a surface or screen shader to FILE" DRIFT_COMPILED_SHADER
                       ", for a program or a machine that has no\n"
                       "compiler. With --target web, it holds the browsers' languages as well.",
            .example = "lava.glsl",
            .options = DRIFT_OPTIONS_TARGET,
        },
    .run = shader,
};
