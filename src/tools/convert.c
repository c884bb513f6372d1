// Files that only the tools read are converted by drift-bake, and kept by a hash of their content.
//
// A model may name other files, which only its reader can tell. So its own hash leads to a list of
// those, and the hash of them all leads to the converted file and what was said in making it.
#include "base/file_view.h"
#include "base/hash.h"
#include "base/system.h"
#include "content/conversion.h"
#include "tools/cache.h"
#include "tools/shaders/compiler.h"

#include <inttypes.h>
#include <string.h>

#define MOST_BYTES_KEPT ((uint64_t)4 << 30)
#define LONGEST_SECONDS 1800
#define WARNING "warning: "
#define BAKER "drift-bake"
// Where a kept message had the path of the file, which may be elsewhere next time.
#define PATH_MARK '\1'

typedef struct conversion {
    const char *path, *baker, *folder;
    const char *extension; // of what it becomes
    const drift_model_options *options;
    uint64_t key; // of the file itself
    drift_arena arena;
    drift_error *error;
} conversion;

const char *drift_find_baker(drift_arena *arena, drift_error *error)
{
    drift_buffer self = {0};
    const char *beside =
        drift_system_real_path("/proc/self/exe", &self)
            ? drift_process_find(arena, drift_path_beside(arena, self.bytes, BAKER))
            : NULL;
    drift_buffer_release(&self);
    const char *found = beside ? beside : drift_process_find(arena, BAKER);
    if (!found) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "the program " BAKER " is neither beside `drift` nor in PATH");
    }
    return found;
}

static uint64_t hash_file(const char *path, uint64_t seed)
{
    drift_file_view view;
    if (!drift_file_view_open(&view, NULL, path, NULL, &(drift_error){0})) {
        return drift_hash_mix(seed);
    }
    const uint64_t hash = drift_hash_bytes(view.data, view.size, seed);
    drift_file_view_close(&view);
    return hash;
}

static const char *kept_path(conversion *work, uint64_t key, const char *extension)
{
    return drift_arena_print(&work->arena, "%s/%016" PRIx64 "%s", work->folder, key, extension);
}

// Empty if there is none.
static char *text_of(conversion *work, const char *path)
{
    drift_bytes bytes;
    return drift_file_read(&work->arena, path, &bytes, &(drift_error){0})
               ? (char *)bytes.data
               : DRIFT_ARENA_NEW(&work->arena, char, 1);
}

// Ends the line where it lies. NULL after the last.
static char *next_line(char **text)
{
    char *line = *text;
    char *end = line + strcspn(line, "\n");
    *text = end + (*end != 0);
    const bool is_last = *line == 0;
    *end = 0;
    return is_last ? NULL : line;
}

// `inputs` has a path from the file's folder on each line. One that is missing may since have come
// under a name that the reader would find, so that sets `complete` false.
static uint64_t hash_inputs(conversion *work, char *inputs, bool *complete)
{
    uint64_t hash = work->key;
    *complete = true;
    for (const char *name; (name = next_line(&inputs));) {
        const char *path = drift_path_beside(&work->arena, work->path, name);
        if (work->options->reading) {
            work->options->reading(work->options->user, path);
        }
        *complete &= drift_file_exists(path);
        hash = hash_file(path, drift_hash_bytes(name, strlen(name), hash));
    }
    return hash;
}

// Steps past the word with which the baker marks a warning.
static bool take_warning(const char **line)
{
    const bool warns = strncmp(*line, WARNING, strlen(WARNING)) == 0;
    *line += warns ? strlen(WARNING) : 0;
    return warns;
}

static void report(conversion *work, char *log)
{
    for (const char *line; (line = next_line(&log));) {
        const drift_log_level level = take_warning(&line) ? DRIFT_LOG_WARNING : DRIFT_LOG_INFO;
        const bool marked = *line == PATH_MARK;
        drift_report(work->options->logger, level, "%s%s", marked ? work->path : "", line + marked);
    }
}

static const char *find_kept(conversion *work)
{
    bool complete;
    const uint64_t key =
        hash_inputs(work, text_of(work, kept_path(work, work->key, ".inputs")), &complete);
    const char *path = kept_path(work, key, work->extension);
    if (!complete || !drift_file_exists(path)) {
        return NULL;
    }
    report(work, text_of(work, kept_path(work, key, ".log")));
    return path;
}

static void keep_log(conversion *work, char *log, uint64_t key)
{
    const size_t length = strlen(work->path);
    drift_buffer text = {0};
    for (const char *line; (line = next_line(&log));) {
        drift_buffer_print(&text, "%s", take_warning(&line) ? WARNING : "");
        const bool named = strncmp(line, work->path, length) == 0;
        drift_buffer_print(&text, "%.*s%s\n", named, (char[]){PATH_MARK},
                           line + (named ? length : 0));
    }
    if (text.size > 0) {
        drift_file_write(kept_path(work, key, ".log"), text.bytes, text.size, &(drift_error){0});
        report(work, text.bytes);
    }
    drift_buffer_release(&text);
}

// The baker's last words are why it refused. If it had none, it was stopped.
static void refuse(conversion *work, const drift_error *cause, char *log)
{
    size_t length = strlen(log);
    while (length > 0 && log[length - 1] == '\n') {
        log[--length] = 0;
    }
    const char *last = strrchr(log, '\n') ? strrchr(log, '\n') + 1 : log;
    if (cause->code == DRIFT_ERROR_FORMAT && *last) {
        drift_fail(work->error, DRIFT_ERROR_FORMAT, "%s", last);
    } else {
        drift_fail(work->error, DRIFT_ERROR_FORMAT,
                   "%s: it could not be converted, and may be damaged or too large: %s", work->path,
                   cause->message);
    }
}

static const char *make(conversion *work)
{
    // Another thread or program may be at the same file.
    const uint64_t tag = drift_hash_mix(work->key + (uintptr_t)work) + drift_system_process_tag();
    const char *made = kept_path(work, tag, work->extension);
    const char *inputs = kept_path(work, tag, ".inputs");
    const char *log = kept_path(work, tag, ".log");
    const char *const arguments[] = {work->baker, "--as-is", "--list-inputs", inputs, "-o",
                                     made,        "--",      work->path,      NULL};
    const char *path = NULL;
    drift_error cause;
    drift_cache_trim(work->folder, MOST_BYTES_KEPT);
    if (drift_process_run(arguments, log, LONGEST_SECONDS, &cause)) {
        bool complete;
        const uint64_t key = hash_inputs(work, text_of(work, inputs), &complete);
        keep_log(work, text_of(work, log), key);
        path = kept_path(work, key, work->extension);
        path = drift_file_rename(inputs, kept_path(work, work->key, ".inputs"), work->error) &&
                       drift_file_rename(made, path, work->error)
                   ? path
                   : NULL;
    } else {
        refuse(work, &cause, text_of(work, log));
    }
    drift_file_remove(made, &cause);
    drift_file_remove(log, &cause);
    drift_file_remove(inputs, &cause);
    return path;
}

bool drift_convert_in_cache(const char *path, drift_conversion kind,
                            const drift_model_options *options, char converted[DRIFT_PATH_SIZE],
                            drift_error *error)
{
    return drift_convert_in_cache_to(path, drift_conversion_extension(kind), options, converted,
                                     error);
}

bool drift_convert_in_cache_to(const char *path, const char *extension,
                               const drift_model_options *options, char converted[DRIFT_PATH_SIZE],
                               drift_error *error)
{
    conversion work = {path, .extension = extension, .options = options, .error = error};
    drift_error cause = {DRIFT_ERROR_FILE,
                         "there is no folder that can be written; set XDG_CACHE_HOME to one"};
    work.baker = drift_find_baker(&work.arena, &cause);
    work.folder = work.baker ? drift_cache_open(&work.arena, "assets") : NULL;
    const char *found = NULL;
    if (work.folder) {
        work.key =
            hash_file(path, drift_file_stamp(work.baker) + drift_hash_text(drift_path_name(path)));
        found = find_kept(&work);
        found = found ? found : make(&work);
    } else {
        drift_fail(error, cause.code, "%s: it cannot be converted: %s", path, cause.message);
    }
    snprintf(converted, DRIFT_PATH_SIZE, "%s", found ? found : "");
    drift_arena_release(&work.arena);
    return *converted;
}
