// Tries each system's files, threads and clock: system FOLDER FIXTURES THREADS [LIBRARY FUNCTION].
// The folder holds "été 存档.txt", and THREADS is how many a pool of three should have.
#include "base/file.h"
#include "base/text.h"
#include "device/library.h"
#include "drift/jobs.h"
#include "drift/storage.h"
#include "drift/window.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(truth) expect(truth, #truth, __LINE__)

enum {
    POOL = 3,
    FIRST_OPTIONAL_ARGUMENT = 4,
    SECONDS_TO_MEET = 30,
};

static void expect(bool truth, const char *text, int line)
{
    if (!truth) {
        fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, line, text);
        exit(EXIT_FAILURE);
    }
}

static const char *join(drift_arena *arena, const char *folder, const char *name)
{
    char *path = drift_arena_take(arena, DRIFT_PATH_SIZE, 1);
    snprintf(path, DRIFT_PATH_SIZE, "%s/%s", folder, name);
    return path;
}

static bool holds(drift_arena *arena, const char *path, const char *want)
{
    drift_bytes bytes;
    return drift_file_read(arena, path, &bytes, NULL) && bytes.size == strlen(want) &&
           strcmp((const char *)bytes.data, want) == 0;
}

static void count_name(void *user, const char *name)
{
    EXPECT(strcmp(name, "été 存档.txt") == 0);
    *(int *)user += 1;
}

static void try_replacing(drift_arena *arena, const char *folder)
{
    const char *path = join(arena, folder, "été 存档.txt");
    const char text[] = "no line end\r\nis changed\n\x1a, nor is this the end";
    EXPECT(holds(arena, path, "old"));
    drift_file_writer *writer = drift_file_begin(NULL, path, NULL);
    drift_file_append(writer, "lost", strlen("lost"));
    drift_file_abandon(writer);
    writer = drift_file_begin(NULL, path, NULL);
    drift_file_append(writer, text, strlen(text));
    EXPECT(holds(arena, path, "old"));
    EXPECT(drift_file_commit(writer, NULL) && holds(arena, path, text));

    int names = 0;
    EXPECT(drift_folder_list(folder, count_name, &names, NULL) && names == 1);
}

static void try_paths(drift_arena *arena, const char *folder)
{
    const char *path = join(arena, folder, "été 存档.txt");
    const char *other = join(arena, folder, "a/b/other");
    EXPECT(drift_folder_make(join(arena, folder, "a/b"), NULL));
    EXPECT(drift_file_write(other, "", 0, NULL));
    EXPECT(drift_same_file(path, join(arena, folder, "a/../été 存档.txt")));
    EXPECT(!drift_same_file(path, other));
    EXPECT(strcmp(drift_path_from(arena, path, other, "x.glb"), "a/b/x.glb") == 0);
    EXPECT(strcmp(drift_path_from(arena, other, path, "x.glb"), "../../x.glb") == 0);

    drift_bytes bytes;
    drift_error error;
    EXPECT(!drift_file_read(arena, folder, &bytes, &error) && strstr(error.message, "a folder"));
    EXPECT(!drift_file_write(folder, "", 0, &error));
    EXPECT(drift_path_kind_of(join(arena, folder, "no/such")) == DRIFT_PATH_ABSENT);
}

static bool stores(drift_store *store, const char *key, const char *want)
{
    const char *value;
    return drift_store_get(store, key, &value, NULL) && value && strcmp(value, want) == 0;
}

static void try_stores(drift_arena *arena, const char *folder, const char *fixtures)
{
    // With the folder's, the name of this one's file is past what old Windows calls allow.
    char longest[DRIFT_STORE_MAX_KEY_SIZE + 1] = {0};
    memset(longest, '?', DRIFT_STORE_MAX_KEY_SIZE);
    const char *const keys[] = {"..\\out", longest, "A", "a", "con"};
    const char *deep = join(arena, folder, "a folder whose name is rather long/and another in it");
    drift_store *store = drift_store_in_folder(NULL, deep, NULL);
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
        EXPECT(drift_store_set(store, keys[i], "first", NULL));
        EXPECT(drift_store_set(store, keys[i], keys[i], NULL));
    }
    drift_store_keys found;
    EXPECT(drift_store_list(store, "", &found, NULL) && found.count == DRIFT_COUNT(keys));
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
        EXPECT(strcmp(found.keys[i], keys[i]) == 0 && stores(store, keys[i], keys[i]));
    }
    EXPECT(drift_store_clear(store, "", NULL));
    EXPECT(drift_store_list(store, "", &found, NULL) && found.count == 0);
    drift_store_destroy(store);

    store = drift_store_in_folder(NULL, join(arena, fixtures, "store-1"), NULL);
    EXPECT(stores(store, "Saves/été 1", "{\"level\": 3, \"name\": \"Zoë\"}\n"));
    drift_store_destroy(store);

    char data[DRIFT_PATH_SIZE];
    EXPECT(drift_data_folder("Café", data, NULL) && strcmp(drift_path_name(data), "Café") == 0);
    EXPECT(strcmp(drift_path_beside(arena, "elsewhere/file", data), data) == 0);
    EXPECT(drift_folder_make(data, NULL) && drift_folder_exists(data));
}

typedef struct meeting {
    atomic_uint arrived;
    uint32_t expected;
} meeting;

// Ends only when all the runs are under way at once.
static void meet(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    meeting *place = user;
    EXPECT(end == begin + 1 && thread < place->expected);
    atomic_fetch_add(&place->arrived, 1);
    const double deadline = drift_clock_seconds() + (double)SECONDS_TO_MEET;
    while (atomic_load(&place->arrived) < place->expected) {
        EXPECT(drift_clock_seconds() < deadline);
        drift_clock_sleep(0.001);
    }
}

static void try_threads_and_clock(const char *expected)
{
    drift_jobs *jobs = drift_jobs_create(NULL, POOL);
    const uint32_t threads = drift_jobs_threads(jobs);
    EXPECT(threads == (uint32_t)(*expected - '0'));
    for (int round = 0; round < 2; ++round) {
        // Long enough for the workers to fall asleep.
        const double start = drift_clock_seconds();
        drift_clock_sleep(0.1);
        EXPECT(drift_clock_seconds() - start > 0.09);
        meeting place = {.expected = threads};
        drift_jobs_for(jobs, threads, 1, meet, &place);
        EXPECT(atomic_load(&place.arrived) == threads);
    }
    drift_jobs_destroy(jobs);
}

static void try_libraries(const char *file, const char *function)
{
    drift_error error;
    EXPECT(!drift_library_open("absent", "it", &error) && strstr(error.message, "absent"));
    if (file) {
        drift_library *library = drift_library_open(file, "it", NULL);
        EXPECT(library && drift_library_find(library, function));
        EXPECT(!drift_library_find(library, "absent"));
        drift_library_close(library);
    }
}

int main(int argc, char **argv)
{
    EXPECT(argc >= FIRST_OPTIONAL_ARGUMENT);
    drift_arena arena = {0};
    try_replacing(&arena, argv[1]);
    try_paths(&arena, argv[1]);
    try_stores(&arena, argv[1], argv[2]);
    try_threads_and_clock(argv[3]);
    try_libraries(argv[FIRST_OPTIONAL_ARGUMENT], argv[argc - 1]);
    drift_arena_release(&arena);
    return 0;
}
