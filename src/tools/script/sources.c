// check, build and format.
#include "base/file.h"
#include "tools/script/script.h"

#include <stdio.h>
#include <string.h>

typedef struct hearing {
    drift_script_job *job;
    uint32_t errors;
    bool fresh; // whether one of them had not been shown for an earlier file
} hearing;

static void show(void *user, const drift_diagnostic *diagnostic)
{
    hearing *heard = user;
    const uint64_t key = drift_hash_text(diagnostic->text);
    uint32_t unused;
    heard->errors += diagnostic->level == DRIFT_LOG_ERROR;
    if (!drift_map_find(&heard->job->said, key, &unused)) {
        heard->fresh = heard->fresh || diagnostic->level == DRIFT_LOG_ERROR;
        drift_map_set(&heard->job->said, key, 0);
        fprintf(stderr, "%s\n\n", diagnostic->text);
    }
}

static drift_program_desc describe(drift_script_job *job, const char *path, hearing *heard)
{
    drift_program_desc desc = drift_script_project_of(job, path).desc;
    desc.diagnose = show;
    desc.user = heard;
    return desc;
}

static void sum_up(const char *path, const hearing *heard, const drift_error *error)
{
    const uint32_t errors = heard->errors;
    if (errors == 0) {
        fprintf(stderr, "%s\n", error->message);
    } else if (heard->fresh) {
        fprintf(stderr, "%s: %u error%s\n", path, errors, errors == 1 ? "" : "s");
    }
}

drift_program *drift_script_compile_file(drift_script_job *job, const char *path)
{
    hearing heard = {.job = job};
    drift_error error;
    const drift_program_desc desc = describe(job, path, &heard);
    drift_program *program = drift_program_compile(&desc, &error);
    if (!program) {
        sum_up(path, &heard, &error);
    }
    return program;
}

bool drift_script_check(drift_script_job *job)
{
    bool sound = true;
    for (uint32_t i = 0; i < job->files.count; ++i) {
        drift_program *program = drift_script_compile_file(job, job->files.items[i]);
        sound = sound && program;
        drift_program_destroy(program);
    }
    return sound;
}

bool drift_script_build(drift_script_job *job)
{
    if (drift_path_has_extension(job->output, ".drs") ||
        drift_same_file(job->output, job->files.items[0])) {
        return drift_fail(NULL, DRIFT_ERROR_ARGUMENT,
                          "%s: that is a script's name; write the C to a file such as scripts.c",
                          job->output);
    }
    drift_program *program = drift_script_compile_file(job, job->files.items[0]);
    drift_data text = program ? drift_program_to_c(program, job->name, NULL) : (drift_data){0};
    const bool written = text.bytes && drift_file_write(job->output, text.bytes, text.size, NULL);
    drift_data_release(&text);
    drift_program_destroy(program);
    return written;
}

static bool format_file(drift_script_job *job, const char *path)
{
    hearing heard = {.job = job};
    drift_error error;
    drift_bytes old;
    drift_program_desc desc = describe(job, path, &heard);
    desc.folder = drift_path_beside(&job->arena, path, "");
    desc.file = path + strlen(desc.folder);
    drift_data text = drift_script_format(&desc, &error);
    bool done = text.bytes && drift_file_read(&job->arena, path, &old, &error);
    if (done && (old.size != text.size || memcmp(old.data, text.bytes, old.size) != 0)) {
        done = job->check ? drift_fail(&error, DRIFT_ERROR_FORMAT,
                                       "%s: `drift script format` would change this", path)
                          : drift_file_write(path, text.bytes, text.size, &error);
    }
    if (!done) {
        sum_up(path, &heard, &error);
    }
    drift_data_release(&text);
    return done;
}

bool drift_script_format_files(drift_script_job *job)
{
    bool formatted = true;
    for (uint32_t i = 0; i < job->files.count; ++i) {
        formatted &= format_file(job, job->files.items[i]);
    }
    return formatted;
}
