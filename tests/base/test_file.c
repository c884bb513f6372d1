#include "base/bytes.h"
#include "base/file.h"
#include "support/test.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_contents(const char *path, const char *want)
{
    drift_arena arena = {0};
    drift_bytes bytes;
    assert_true(drift_file_read(&arena, path, &bytes, NULL));
    assert_string_equal((const char *)bytes.data, want);
    drift_arena_release(&arena);
}

static int count_entries(const char *path)
{
    DIR *folder = opendir(path);
    int count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return count;
}

TEST(a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else)
{
    assert_true(drift_folder_make(test_scratch_path("full/disk").text, NULL));
    const test_path path = test_scratch_file("full/disk/save", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    drift_error error;
    const bool written = drift_file_write(path.text, "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(written);
    assert_contains(error.message, "save: cannot write it");
    expect_contents(path.text, "old");
    assert_int_equal(count_entries(test_scratch_path("full/disk").text), 1);
}

TEST(a_file_appears_only_when_committed)
{
    const test_path path = test_scratch_path("trace");
    drift_file_writer *writer = drift_file_begin(NULL, path.text, NULL);
    drift_file_append(writer, "one ", 4);
    drift_file_append(writer, "two", 3);
    assert_false(drift_file_exists(path.text));
    assert_true(drift_file_commit(writer, NULL));
    expect_contents(path.text, "one two");
}

TEST(writing_through_a_link_keeps_the_link)
{
    const test_path real = test_scratch_file("real", "old");
    const test_path link = test_scratch_path("link");
    assert_int_equal(symlink(real.text, link.text), 0);
    assert_true(drift_file_write(link.text, "new", 3, NULL));
    expect_contents(real.text, "new");
}

TEST(what_is_not_a_file_is_refused_by_name)
{
    drift_arena arena = {0};
    drift_bytes bytes;
    drift_error error;
    assert_false(drift_file_read(&arena, test_scratch_path("absent.glb").text, &bytes, &error));
    assert_contains(error.message, "absent.glb: cannot open it");
    assert_false(drift_file_read(&arena, test_scratch_path("").text, &bytes, &error));
    assert_contains(error.message, "a folder");
    assert_int_equal(mkfifo(test_scratch_path("pipe").text, S_IRWXU), 0);
    assert_false(drift_file_read(&arena, test_scratch_path("pipe").text, &bytes, &error));
    assert_contains(error.message, "a pipe");
}

TEST(paths_are_relative_to_the_file_that_names_them)
{
    drift_arena arena = {0};
    assert_string_equal(drift_path_beside(&arena, "a/b/scene.json", "models\\x.glb"),
                        "a/b/models/x.glb");
    assert_string_equal(drift_path_beside(&arena, "scene.json", "x.glb"), "x.glb");
    assert_string_equal(drift_path_beside(&arena, "a/scene.json", "/x.glb"), "/x.glb");
    assert_true(drift_path_has_extension("A.GLB", ".glb"));
    assert_false(drift_path_has_extension("glb", ".glb"));
    drift_arena_release(&arena);
}

TEST(marks_and_numbers_are_read_only_within_the_bytes)
{
    static const uint8_t data[] = {'a', 'b', 0x01, 0x02, 0x03, 0x84, 0x05, 0x06, 0x07, 0x88};
    drift_bytes bytes = {data, sizeof(data)};
    assert_true(drift_bytes_start_with(bytes, "ab"));
    assert_false(drift_bytes_start_with((drift_bytes){data, 1}, "ab"));
    assert_true(drift_bytes_have(bytes, 9, "\x88"));
    assert_false(drift_bytes_have(bytes, SIZE_MAX, "a"));
    assert_null(drift_bytes_take(&bytes, sizeof(data) + 1));
    assert_ptr_equal(drift_bytes_take(&bytes, 2), data);
    assert_int_equal(bytes.size, 8);
    assert_int_equal(drift_little_endian(bytes.data, 3), 0x030201);
    assert_int_equal(drift_little_endian(bytes.data, 4), 0x84030201);
    assert_int_equal(drift_big_endian(bytes.data, 4), 0x01020384);
    assert_int_equal(drift_little_bits(bytes.data, 8), 0x8807060584030201);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else),
        cmocka_unit_test(a_file_appears_only_when_committed),
        cmocka_unit_test(writing_through_a_link_keeps_the_link),
        cmocka_unit_test(what_is_not_a_file_is_refused_by_name),
        cmocka_unit_test(paths_are_relative_to_the_file_that_names_them),
        cmocka_unit_test(marks_and_numbers_are_read_only_within_the_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
