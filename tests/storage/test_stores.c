#include "base/file.h"
#include "drift/storage.h"
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static drift_store *in_folder(const char *name)
{
    return drift_store_in_folder(NULL, test_scratch_path(name).text, NULL);
}

static void expect_held(drift_store *store, const char *key, const char *want)
{
    const char *value = "unset";
    assert_true(drift_store_get(store, key, &value, NULL));
    assert_true(!value == !want);
    assert_string_equal(value ? value : "", want ? want : "");
}

static void expect_keys(drift_store *store, const char *prefix, const char *want)
{
    drift_store_keys found;
    assert_true(drift_store_list(store, prefix, &found, NULL));
    char joined[DRIFT_MESSAGE_SIZE] = "";
    for (uint32_t i = 0; i < found.count; ++i) {
        const size_t used = strlen(joined);
        snprintf(joined + used, sizeof(joined) - used, "%s%s", i ? " " : "", found.keys[i]);
    }
    assert_string_equal(joined, want);
}

static void expect_file(const char *name, const char *want)
{
    drift_arena arena = {0};
    drift_bytes bytes;
    assert_true(drift_file_read(&arena, test_scratch_path(name).text, &bytes, NULL));
    assert_string_equal((const char *)bytes.data, want);
    drift_arena_release(&arena);
}

static void count_name(void *user, const char *name)
{
    assert_null(strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ\\:*?\"<>| "));
    *(int *)user += 1;
}

static int count_names(const char *folder)
{
    int count = 0;
    assert_true(drift_folder_list(test_scratch_path(folder).text, count_name, &count, NULL));
    return count;
}

static char *repeated(char letter, size_t count)
{
    return memset(drift_allocate(NULL, count + 1, 1), letter, count);
}

static void exercise(drift_store *store)
{
    expect_held(store, "save/2", NULL);
    expect_keys(store, "", "");
    assert_true(drift_store_set(store, "save/2", "two", NULL));
    assert_true(drift_store_set(store, "volume", "", NULL));
    assert_true(drift_store_set(store, "save/1", "first", NULL));
    assert_true(drift_store_set(store, "save/1", "one\r\nété\n", NULL));
    assert_true(drift_store_set(store, "Save/1", "capital", NULL));
    expect_held(store, "save/1", "one\r\nété\n");
    expect_held(store, "volume", "");
    expect_keys(store, "", "Save/1 save/1 save/2 volume");
    expect_keys(store, "save/", "save/1 save/2");

    const char *value;
    assert_true(drift_store_get(store, "save/2", &value, NULL));
    assert_true(drift_store_remove(store, "save/2", NULL));
    assert_true(drift_store_remove(store, "save/2", NULL));
    assert_true(drift_store_set(store, "save/3", value, NULL));
    expect_held(store, "save/2", NULL);
    expect_held(store, "save/3", "two");

    assert_true(drift_store_clear(store, "save/", NULL));
    expect_keys(store, "", "Save/1 volume");
    assert_true(drift_store_clear(store, "", NULL));
    expect_keys(store, "", "");
    drift_store_destroy(store);
}

TEST(both_stores_get_set_remove_list_and_clear_alike)
{
    test_allocator counter;
    test_allocator_start(&counter);
    exercise(drift_store_in_memory(&counter.allocator));
    exercise(drift_store_in_folder(&counter.allocator, test_scratch_path("a/b/c").text, NULL));
    assert_int_equal(counter.live, 0);
}

TEST(reading_makes_no_folder_and_clearing_spares_other_files)
{
    drift_store *store = in_folder("spare");
    expect_held(store, "key", NULL);
    assert_false(drift_folder_exists(test_scratch_path("spare").text));
    assert_true(drift_store_set(store, "key", "value", NULL));
    test_scratch_file("spare/notes.txt", "mine");
    test_scratch_file("spare/key-%61.value", "not how a store spells a");
    expect_keys(store, "", "key");
    assert_true(drift_store_clear(store, "", NULL));
    assert_int_equal(count_names("spare"), 2);
    drift_store_destroy(store);

    drift_error error;
    assert_null(drift_store_in_folder(NULL, test_scratch_path("spare/notes.txt").text, &error));
    assert_contains(error.message, "notes.txt: this is not a folder");
}

TEST(any_key_has_a_file_of_its_own_inside_the_folder)
{
    char *longest = repeated('/', DRIFT_STORE_MAX_KEY_SIZE);
    const char *const keys[] = {"..", "../out",    "..\\out", "/root", "C:\\x", "con",
                                "a",  "A",         "a.",      "a ",    "%41",   "é",
                                "É",  "e\xcc\x81", "\n",      "a:b",   "存档",  longest};
    drift_store *store = in_folder("outer/inner");
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
        assert_true(drift_store_set(store, keys[i], keys[i], NULL));
    }
    drift_store_destroy(store);

    store = in_folder("outer/inner");
    drift_store_keys found;
    assert_true(drift_store_list(store, "", &found, NULL));
    assert_int_equal(found.count, DRIFT_COUNT(keys));
    for (uint32_t i = 0; i < found.count; ++i) {
        expect_held(store, found.keys[i], found.keys[i]);
    }
    assert_int_equal(count_names("outer"), 1);
    assert_int_equal(count_names("outer/inner"), DRIFT_COUNT(keys));
    drift_store_destroy(store);
    drift_free(NULL, longest);
}

TEST(what_is_past_a_limit_is_refused_and_changes_nothing)
{
    drift_store *store = in_folder("limits");
    char *text = repeated('x', DRIFT_STORE_MAX_VALUE_SIZE + 1);
    assert_true(drift_store_set(store, "key", text + 1, NULL));
    drift_error error;
    assert_false(drift_store_set(store, "key", text, &error));
    assert_int_equal(error.code, DRIFT_ERROR_LIMIT);
    assert_false(drift_store_set(store, "key", "caf\xe9", &error));
    assert_contains(error.message, "\"key\" is not UTF-8");
    assert_false(drift_store_set(store, "key", NULL, &error));
    expect_held(store, "key", text + 1);

    text[DRIFT_STORE_MAX_KEY_SIZE + 1] = 0;
    assert_false(drift_store_set(store, text, "value", &error));
    assert_contains(error.message, "a key may have 64 bytes");
    assert_false(drift_store_set(store, "", "value", &error));

    const char *value;
    assert_int_equal(truncate(test_scratch_path("limits/key-key.value").text, 1 << 30), 0);
    assert_false(drift_store_get(store, "key", &value, &error));
    assert_contains(error.message, "key-key.value: too large: the limit is 16 MiB");
    drift_store_destroy(store);
    drift_free(NULL, text);
}

TEST(a_damaged_newer_or_foreign_file_is_refused_by_name_and_never_lost)
{
    // The checksum is XXH3's published value for no bytes.
    static const struct {
        const char *file, *cause;
    } cases[] = {
        {"", "cut short"},
        {"drift-store 1 0 2d06", "cut short"},
        {"drift-store 1 9 2d06800538d394c2\nhalf", "cut short"},
        {"drift-store 1 0 2d06800538d394c3\n", "checksum does not match"},
        {"drift-store 1 0 2d06800538d394c2\nmore", "checksum does not match"},
        {"drift-store 2 anything\n", "a newer Drift wrote it, in version 2"},
        {"{\"volume\": 1}\n", "not a file of a Drift store"},
    };
    drift_store *store = in_folder("bad");
    assert_true(drift_store_set(store, "save", "", NULL));
    expect_file("bad/key-save.value", "drift-store 1 0 2d06800538d394c2\n");
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        test_scratch_file("bad/key-save.value", cases[i].file);
        const char *value;
        drift_error error;
        assert_false(drift_store_get(store, "save", &value, &error));
        assert_contains(error.message, "bad/key-save.value: ");
        assert_contains(error.message, cases[i].cause);
        assert_false(drift_store_set(store, "save", "new", &error));
        assert_contains(error.message, "not written over");
        expect_keys(store, "", "save");

        assert_true(drift_store_clear(store, "", NULL));
        char kept[DRIFT_MESSAGE_SIZE];
        snprintf(kept, sizeof(kept), "bad/key-save.value.kept-%u", i + 1);
        expect_file(kept, cases[i].file);
        assert_true(drift_store_set(store, "save", "new", NULL));
    }
    drift_store_destroy(store);
}

TEST(no_changed_bit_goes_unnoticed)
{
    drift_store *store = in_folder("bits");
    assert_true(drift_store_set(store, "k", "level 12", NULL));
    const test_path path = test_scratch_path("bits/key-k.value");
    drift_arena arena = {0};
    drift_bytes good;
    assert_true(drift_file_read(&arena, path.text, &good, NULL));
    for (size_t bit = 0; bit < 8 * good.size; ++bit) {
        FILE *file = fopen(path.text, "wb");
        for (size_t i = 0; i < good.size; ++i) {
            fputc(good.data[i] ^ (i == bit / 8) << bit % 8, file);
        }
        fclose(file);
        const char *value;
        drift_error error;
        assert_false(drift_store_get(store, "k", &value, &error));
    }
    drift_arena_release(&arena);
    drift_store_destroy(store);
}

enum {
    ROOM = 10000,
    MORE_THAN_ROOM = 10 * ROOM,
};

// Sets the key where files may grow only so far, and `at_the_limit` happens when one tries.
static bool set_with_little_room(drift_store *store, void (*at_the_limit)(int), drift_error *error)
{
    char *value = repeated('x', MORE_THAN_ROOM);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, at_the_limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM, usual.rlim_max});
    const bool written = drift_store_set(store, "save", value, error);
    setrlimit(RLIMIT_FSIZE, &usual);
    drift_free(NULL, value);
    return written;
}

TEST(a_full_disk_leaves_the_previous_value_whole)
{
    drift_store *store = in_folder("full");
    assert_true(drift_store_set(store, "save", "old", NULL));
    drift_error error;
    assert_false(set_with_little_room(store, SIG_IGN, &error));
    assert_contains(error.message, "key-save.value: cannot write it");
    expect_held(store, "save", "old");
    assert_int_equal(count_names("full"), 1);
    drift_store_destroy(store);
}

static void die(int number)
{
    (void)number;
    raise(SIGKILL);
}

TEST(a_process_killed_during_a_write_leaves_the_previous_value_whole)
{
    drift_store *store = in_folder("killed");
    assert_true(drift_store_set(store, "save", "old", NULL));
    const pid_t child = fork();
    if (child == 0) {
        _exit(set_with_little_room(store, die, NULL));
    }
    int status;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    expect_held(store, "save", "old");
    expect_keys(store, "", "save");
    assert_true(drift_store_set(store, "save", "new", NULL));
    drift_store_destroy(store);
}

TEST(the_first_version_of_the_format_still_reads)
{
    drift_store *store =
        drift_store_in_folder(NULL, DRIFT_SOURCE_FOLDER "/tests/fixtures/store-1", NULL);
    expect_keys(store, "S", "Saves/été 1");
    expect_held(store, "Saves/été 1", "{\"level\": 3, \"name\": \"Zoë\"}\n");
    drift_store_destroy(store);
}

static void expect_data_folder(const char *game, const char *want)
{
    char path[DRIFT_PATH_SIZE];
    assert_true(drift_data_folder(game, path, NULL));
    assert_string_equal(path, want);
}

TEST(a_games_data_folder_is_the_users_own)
{
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    expect_data_folder("Café Racer", "/data/Café Racer");
    expect_data_folder("../Quest: Part 2.", "/data/-.-Quest- Part 2-");
    expect_data_folder("..", "/data/--");
    expect_data_folder("Com1", "/data/game-Com1");
    setenv("XDG_DATA_HOME", "relative", 1);
    expect_data_folder("Courtyard", "/home/ada/.local/share/Courtyard");

    char path[DRIFT_PATH_SIZE];
    drift_error error;
    assert_false(drift_data_folder("", path, &error));
    unsetenv("HOME");
    assert_false(drift_data_folder("Courtyard", path, &error));
    assert_contains(error.message, "set HOME");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_stores_get_set_remove_list_and_clear_alike),
        cmocka_unit_test(reading_makes_no_folder_and_clearing_spares_other_files),
        cmocka_unit_test(any_key_has_a_file_of_its_own_inside_the_folder),
        cmocka_unit_test(what_is_past_a_limit_is_refused_and_changes_nothing),
        cmocka_unit_test(a_damaged_newer_or_foreign_file_is_refused_by_name_and_never_lost),
        cmocka_unit_test(no_changed_bit_goes_unnoticed),
        cmocka_unit_test(a_full_disk_leaves_the_previous_value_whole),
        cmocka_unit_test(a_process_killed_during_a_write_leaves_the_previous_value_whole),
        cmocka_unit_test(the_first_version_of_the_format_still_reads),
        cmocka_unit_test(a_games_data_folder_is_the_users_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
