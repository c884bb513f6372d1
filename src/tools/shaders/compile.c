// The steps are those of cmake/shaders.cmake, in a folder that lasts for one shader.
#include "base/hash.h"
#include "tools/shaders/compiler.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GAME_SOURCE "1" // the number that the compiler gives the game's part of the text
#define ERROR_MARK "ERROR: "
#define GAME_ERROR_MARK ERROR_MARK GAME_SOURCE ":"

// The whole file is compiled for the vertices too, which have no neighbours.
#define NO_DERIVATIVES "#define dFdx(x) (x)\n#define dFdy(x) (x)\n#define fwidth(x) (x)\n"

enum {
    ERRORS_SHOWN = 4
};

extern const char drift_forward_stage[], drift_cutout_stage[], drift_screen_shader_stage[],
    drift_pass_compute_stage[], drift_pass_place_stage[], drift_pass_paint_stage[];

typedef enum tool {
    COMPILER,
    OPTIMISER,
    GLSL_TRANSLATOR,
    NODE,
    TOOLS,
} tool;

typedef enum scratch_file {
    SOURCE,
    UNOPTIMISED,
    SPIRV,
    TRANSLATED,
    LOG,
    SCRATCH_FILES,
} scratch_file;

typedef struct compilation {
    drift_arena *arena;
    const char *name, *text;
    uint32_t languages;
    const char *tools[TOOLS]; // NULL if it is not needed
    const char *files[SCRATCH_FILES];
    drift_error *error;
} compilation;

static bool find_tools(compilation *job)
{
    static const struct {
        const char *name;
        uint32_t languages;
        const char *remedy;
    } tools[TOOLS] = {
        [COMPILER] = {"glslangValidator", UINT32_MAX, "install the package glslang-tools"},
        [OPTIMISER] = {"spirv-opt", UINT32_MAX, "install the package spirv-tools"},
        [GLSL_TRANSLATOR] = {DRIFT_GLSL_TRANSLATOR, DRIFT_SHADER_GLSL, "build Drift again"},
        [NODE] = {"node", DRIFT_SHADER_WGSL, "install the package nodejs, for shaders on the web"},
    };
    for (uint32_t i = 0; i < TOOLS; ++i) {
        const bool needed = tools[i].languages & job->languages;
        job->tools[i] = needed ? drift_process_find(job->arena, tools[i].name) : NULL;
        if (needed && !job->tools[i]) {
            return drift_fail(job->error, DRIFT_ERROR_UNSUPPORTED, "%s is not here; %s",
                              tools[i].name, tools[i].remedy);
        }
    }
    return !job->tools[NODE] ||
           (drift_file_exists(DRIFT_WGSL_TRANSLATOR) && drift_folder_exists(DRIFT_TWGSL)) ||
           drift_fail(job->error, DRIFT_ERROR_UNSUPPORTED,
                      "the translator to WGSL is not here; run `make web` in Drift's folder");
}

bool drift_shader_find_compilers(uint32_t languages, uint64_t *stamp, drift_error *error)
{
    drift_arena arena = {0};
    compilation job = {&arena, .languages = languages, .error = error};
    const bool found = find_tools(&job);
    *stamp = job.tools[NODE] ? drift_file_stamp(DRIFT_TWGSL) : 0;
    for (uint32_t i = 0; found && i < TOOLS; ++i) {
        *stamp = drift_hash_mix(*stamp + (job.tools[i] ? drift_file_stamp(job.tools[i]) : 0));
    }
    drift_arena_release(&arena);
    return found;
}

// From "ERROR: 1:12: 'x' : undeclared identifier". Later errors on a line follow from its first.
static void quote_errors(const compilation *job, const char *log, drift_buffer *message)
{
    unsigned long last = 0;
    uint32_t count = 0;
    for (const char *at = strstr(log, GAME_ERROR_MARK); at && count < ERRORS_SHOWN;
         at = strstr(at + 1, GAME_ERROR_MARK)) {
        char *what;
        const unsigned long line = strtoul(at + strlen(GAME_ERROR_MARK), &what, 10);
        what += strspn(what, ": ");
        what += strncmp(what, "'' :", strlen("'' :")) == 0 ? strspn(what, "': ") : 0;
        size_t length = strcspn(what, "\n");
        while (length > 0 && what[length - 1] == ' ') {
            --length;
        }
        if (line != last && strncmp(what, "compilation terminated", length) != 0) {
            drift_buffer_print(message, "%s%s:%lu: %.*s", count++ ? "\n" : "", job->name, line,
                               (int)length, what);
        }
        last = line;
    }
}

// The names of the scratch files would only mislead.
static const char *cause_in(const compilation *job, const char *log)
{
    const char *mark = strstr(log, ERROR_MARK);
    const char *cause = mark ? mark + strlen(ERROR_MARK) : log;
    for (uint32_t i = 0; i < SCRATCH_FILES; ++i) {
        const char *file = strstr(cause, job->files[i]);
        cause = file ? file + strlen(job->files[i]) : cause;
    }
    return cause + strspn(cause, ": \n");
}

static bool run(const compilation *job, const char *const *arguments)
{
    drift_error cause;
    if (drift_process_run(arguments, job->files[LOG], DRIFT_SHADER_SECONDS, &cause)) {
        return true;
    }
    drift_bytes log = {0};
    drift_buffer message = {0};
    if (cause.code == DRIFT_ERROR_FORMAT &&
        drift_file_read(job->arena, job->files[LOG], &log, &cause) && log.size > 0) {
        quote_errors(job, (const char *)log.data, &message);
    }
    if (message.size == 0) {
        const char *text = log.size > 0 ? cause_in(job, (const char *)log.data) : cause.message;
        drift_buffer_print(&message, "%s: %.*s", job->name, (int)strcspn(text, "\n"), text);
    }
    drift_fail(job->error, cause.code, "%s", message.bytes);
    drift_buffer_release(&message);
    return false;
}

static bool make_spirv(const compilation *job, const char *stage)
{
    const char *const *files = job->files;
    drift_buffer text = {0};
    drift_buffer_print(&text, "#version 450\n");
    drift_shader_hide_names(&text, stage);
    const bool of_vertices = stage == drift_pass_place_stage;
    drift_buffer_print(&text, "\n%s", of_vertices ? NO_DERIVATIVES : "");
    drift_buffer_print(&text, "\n#line 1 " GAME_SOURCE "\n%s\n", job->text);
    const bool written = drift_file_write(files[SOURCE], text.bytes, text.size, job->error);
    drift_buffer_release(&text);
    return written &&
           run(job, (const char *[]){job->tools[COMPILER], "--quiet", "-V", "--target-env",
                                     "vulkan1.1", "-S", of_vertices ? "vert" : "frag", "-o",
                                     files[UNOPTIMISED], files[SOURCE], NULL}) &&
           run(job, (const char *[]){job->tools[OPTIMISER], "--target-env=vulkan1.1", "-O",
                                     "--preserve-spec-constants", "--strip-debug", "-o",
                                     files[SPIRV], files[UNOPTIMISED], NULL});
}

static bool translate(const compilation *job, const char *const *arguments, const char **text)
{
    drift_bytes bytes = {0};
    const bool made = run(job, arguments) &&
                      drift_file_read(job->arena, job->files[TRANSLATED], &bytes, job->error);
    *text = (const char *)bytes.data;
    return made;
}

static bool make_stage(const compilation *job, const char *stage, drift_gpu_shader *made)
{
    const char *const *files = job->files;
    const char *const to_glsl[] = {job->tools[GLSL_TRANSLATOR], files[SPIRV], files[TRANSLATED],
                                   NULL};
    const char *const to_wgsl[] = {job->tools[NODE],  DRIFT_WGSL_TRANSLATOR, files[SPIRV],
                                   files[TRANSLATED], "--any-flow",          NULL};
    drift_bytes spirv = {0};
    const bool good = make_spirv(job, stage) &&
                      (!(job->languages & DRIFT_SHADER_SPIRV) ||
                       drift_file_read(job->arena, files[SPIRV], &spirv, job->error)) &&
                      (!to_glsl[0] || translate(job, to_glsl, &made->glsl)) &&
                      (!to_wgsl[0] || translate(job, to_wgsl, &made->wgsl));
    made->spirv = (const void *)spirv.data; // An arena aligns it.
    made->spirv_size = spirv.size;
    return good;
}

// NULL if that kind of code has no such stage.
static const char *text_of_stage(const drift_shader_code *code, drift_shader_stage stage)
{
    const char *const texts[][DRIFT_SHADER_STAGES] = {
        [DRIFT_SHADER_OF_SURFACE] = {drift_forward_stage, drift_cutout_stage},
        [DRIFT_SHADER_OF_SCREEN] = {drift_screen_shader_stage},
        [DRIFT_SHADER_OF_PASS] =
            {[DRIFT_SHADER_COLOR] = code->draws ? drift_pass_paint_stage : NULL,
             [DRIFT_SHADER_PLACE] = code->draws ? drift_pass_place_stage : NULL,
             [DRIFT_SHADER_COMPUTE] = code->computes ? drift_pass_compute_stage : NULL},
    };
    return texts[code->kind][stage];
}

static bool make_stages(compilation *job, drift_shader_code *code)
{
    static const char *const names[SCRATCH_FILES] = {"stage.glsl", "stage.spv", "stage.spirv",
                                                     "stage.text", "log"};
    const char *temporary = getenv("TMPDIR");
    char *folder = drift_arena_print(job->arena, "%s/drift-shader-XXXXXX",
                                     temporary && *temporary == '/' ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        return drift_fail(job->error, DRIFT_ERROR_FILE, "%s: cannot make the folder %s: %s",
                          job->name, folder, strerror(errno));
    }
    for (uint32_t i = 0; i < SCRATCH_FILES; ++i) {
        job->files[i] = drift_arena_print(job->arena, "%s/%s", folder, names[i]);
    }
    drift_shader_describe(job->text, code);
    bool made = true;
    // The short ones first, which find a mistake sooner.
    for (uint32_t stage = DRIFT_SHADER_STAGES; made && stage-- > 0;) {
        const char *text = text_of_stage(code, stage);
        made = !text || make_stage(job, text, &code->stages[stage]);
    }
    for (uint32_t i = 0; i < SCRATCH_FILES; ++i) {
        unlink(job->files[i]);
    }
    rmdir(folder);
    return made;
}

bool drift_shader_compile(drift_arena *arena, const char *name, drift_bytes source,
                          uint32_t languages, drift_shader_code *code, drift_error *error)
{
    *code = (drift_shader_code){.name = name};
    compilation job = {arena, name, drift_shader_check_source(arena, name, source, error),
                       languages, .error = error};
    if (job.text && !find_tools(&job)) {
        return drift_fail(error, error->code, "%s: cannot compile this: %s", name, error->message);
    }
    return job.text && make_stages(&job, code);
}
