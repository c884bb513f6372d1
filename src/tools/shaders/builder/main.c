// drift_surface_builder IN.glsl SYMBOL OUT.c LANGUAGE... compiles a surface shader into C, for
// drift_add_surface_shaders().
#include "tools/shaders/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_LANGUAGE = 4
};

// As numbers, since C limits the length of a string.
static void write_text(drift_buffer *output, const char *field, const char *text)
{
    if (text) {
        drift_buffer_print(output, ".%s = (const char[]){\n", field);
        for (; *text; ++text) {
            drift_buffer_print(output, "'\\%o',\n", (unsigned char)*text);
        }
        drift_buffer_print(output, "0},\n");
    }
}

static void write_stage(drift_buffer *output, uint32_t index, const drift_gpu_shader *stage)
{
    drift_buffer_print(output, ".stages[%u] = {.spirv_size = %zu,\n", index, stage->spirv_size);
    if (stage->spirv) {
        drift_buffer_print(output, ".spirv = (const uint32_t[]){\n");
        for (size_t i = 0; i < stage->spirv_size / sizeof(uint32_t); ++i) {
            drift_buffer_print(output, "%uu,\n", stage->spirv[i]);
        }
        drift_buffer_print(output, "},\n");
    }
    write_text(output, "glsl", stage->glsl);
    write_text(output, "wgsl", stage->wgsl);
    drift_buffer_print(output, "},\n");
}

static bool write_code(const drift_shader_code *code, const char *symbol, const char *path,
                       drift_error *error)
{
    drift_buffer output = {0};
    drift_buffer_print(&output,
                       "// Generated.\n#include \"drift/surfaces.h\"\n\n"
                       "const drift_shader_code %s = {\n",
                       symbol);
    write_text(&output, "name", drift_path_name(code->name));
    for (uint32_t stage = 0; stage < DRIFT_SHADER_STAGES; ++stage) {
        write_stage(&output, stage, &code->stages[stage]);
    }
    drift_buffer_print(
        &output,
        ".kind = %d, .computes = %d, .draws = %d, .reads_color = %d, .reads_distance = %d};\n",
        code->kind, code->computes, code->draws, code->reads_color, code->reads_distance);
    const bool written = drift_file_write(path, output.bytes, output.size, error);
    drift_buffer_release(&output);
    return written;
}

static uint32_t language_called(const char *name)
{
    return strcmp(name, "spirv") == 0  ? DRIFT_SHADER_SPIRV
           : strcmp(name, "glsl") == 0 ? DRIFT_SHADER_GLSL
           : strcmp(name, "wgsl") == 0 ? DRIFT_SHADER_WGSL
                                       : 0;
}

int main(int argument_count, char **arguments)
{
    uint32_t languages = 0;
    for (int i = FIRST_LANGUAGE; i < argument_count; ++i) {
        languages |= language_called(arguments[i]);
    }
    if (!languages) {
        fprintf(stderr, "usage: drift_surface_builder IN.glsl SYMBOL OUT.c LANGUAGE...\n");
        return EXIT_FAILURE;
    }
    drift_arena arena = {0};
    drift_bytes source;
    drift_shader_code code;
    drift_error error;
    const bool built =
        drift_file_read_up_to(&arena, arguments[1], DRIFT_LARGEST_SHADER, &source, &error) &&
        drift_shader_compile(&arena, arguments[1], source, languages, &code, &error) &&
        write_code(&code, arguments[2], arguments[3], &error);
    if (!built) {
        fprintf(stderr, "%s\n", error.message);
    }
    drift_arena_release(&arena);
    return built ? EXIT_SUCCESS : EXIT_FAILURE;
}
