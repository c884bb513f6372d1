#include "support/test.h"

#include "base/file.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void test_near(double got, double want, double tolerance, const char *what, const char *file,
               int line)
{
    if (!(fabs(got - want) <= tolerance)) {
        print_error("%s is %.9g, want %.9g within %.3g\n", what, got, want, tolerance);
        _fail(file, line);
    }
}

void test_vec3_near(drift_vec3 got, drift_vec3 want, double tolerance, const char *what,
                    const char *file, int line)
{
    if (!(drift_vec3_length(drift_vec3_subtract(got, want)) <= tolerance)) {
        print_error("%s is (%g, %g, %g), want (%g, %g, %g) within %.3g\n", what, got.x, got.y,
                    got.z, want.x, want.y, want.z, tolerance);
        _fail(file, line);
    }
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" should contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

static void *counted_reallocate(void *user, void *memory, size_t size)
{
    test_allocator *counter = user;
    if (size == 0) {
        counter->live -= memory != NULL;
        free(memory);
        return NULL;
    }
    const bool fresh = memory == NULL;
    void *result = realloc(memory, size);
    counter->allocations += 1;
    counter->live += fresh && result;
    return result;
}

void test_allocator_start(test_allocator *counter)
{
    counter->allocator = (drift_allocator){counted_reallocate, counter};
    atomic_init(&counter->allocations, 0);
    atomic_init(&counter->live, 0);
}

static void keep_message(void *user, drift_log_level level, const char *message)
{
    test_logger *log = user;
    if (level != DRIFT_LOG_INFO) {
        log->count += 1;
        snprintf(log->last, sizeof(log->last), "%s", message);
    }
}

void test_logger_start(test_logger *log)
{
    *log = (test_logger){.logger = {keep_message, log}};
}

static test_path join(const char *folder, const char *name)
{
    test_path path;
    if (snprintf(path.text, sizeof(path.text), "%s/%s", folder, name) >= (int)sizeof(path.text)) {
        abort();
    }
    return path;
}

static test_path scratch_folder(void)
{
    char name[64];
    snprintf(name, sizeof(name), "drift-test-%ld", (long)getpid());
    const char *temporary = getenv("TMPDIR");
    return join(temporary ? temporary : "/tmp", name);
}

static void remove_tree(const char *path)
{
    DIR *folder = remove(path) == 0 ? NULL : opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            remove_tree(join(path, entry->d_name).text);
        }
    }
    closedir(folder);
    remove(path);
}

static void remove_scratch_folder(void)
{
    remove_tree(scratch_folder().text);
}

test_path test_scratch_path(const char *name)
{
    const test_path folder = scratch_folder();
    if (!drift_folder_exists(folder.text)) {
        assert_true(drift_folder_make(folder.text, NULL));
        atexit(remove_scratch_folder);
    }
    return join(folder.text, name);
}

test_path test_scratch_file(const char *name, const char *text)
{
    const test_path path = test_scratch_path(name);
    drift_arena arena = {0};
    assert_true(drift_folder_make(drift_path_beside(&arena, path.text, "."), NULL));
    drift_arena_release(&arena);
    assert_true(drift_file_write(path.text, text, strlen(text), NULL));
    return path;
}

test_path test_data_path(const char *name)
{
    const char *folder = getenv("DRIFT_TEST_DATA");
    const test_path path = join(folder ? folder : DRIFT_SOURCE_FOLDER "/../shared/data", name);
    if (access(path.text, R_OK) != 0) {
        print_message("skipped: the public test file %s is not here\n", name);
        skip();
    }
    return path;
}
