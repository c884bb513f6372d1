// What the compiler says of wrong programs.
//
// A file of diagnostics/ is some declarations, and then cases that are each added to those. A case
// starts with "== CODE WORDS". In it, "#wrong#right#" is where its two twins differ, and "$" is
// where the wrong one must give that code, with those words, and nothing else. The right one must
// give nothing.
#include "base/file.h"
#include "base/text.h"
#include "drift/script.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_HEARD = 128,
    CODES = 1000,
    PAST_EVERY_LIMIT = 2000,
};

typedef struct hearing {
    const char *source;
    drift_buffer text;
    drift_diagnostic heard[MOST_HEARD]; // without their texts
    uint32_t count;
    bool compiled;
} hearing;

static bool do_nothing(drift_script_call *call)
{
    (void)call;
    return true;
}

static const drift_script_function stage_functions[] = {
    {"look(node: Node) -> f32", "scene.read", do_nothing, ""},
    {"play()", "audio.write", do_nothing, ""},
};
static const char *const stage_types[] = {"Node", "Mixer", "Status: Failure Success", NULL};
static const drift_script_library stage = {"test/stage", .types = stage_types,
                                           .functions = stage_functions, .function_count = 2};
static const drift_script_library flat = {.path = "test/2d"};
static const drift_script_library *const libraries[] = {
    &drift_script_ecs, &drift_script_random, &drift_script_time, &stage, &flat, NULL};

static bool read_file(void *user, const char *path, const char **bytes, size_t *size,
                      drift_error *error)
{
    const char *const files[][2] = {
        {"main.drs", ((hearing *)user)->source},
        {"cargo.drs", "import { count } from \"drift/ecs\"\n"
                      "component Stored { shelf: u32 }\n"
                      "fn census(world: World) -> u32 { return ecs.count(world, \"Stored\") }\n"
                      "fn pack() -> List<f32> { return [1] }\n"
                      "system Idle { update { } }\n"},
        {"rival.drs", "fn pack() { }"},
        {"broken.drs", "\nfn ("},
        {"needy.drs", "\n\nimport { } from \"drift/xr\""},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(files); ++i) {
        if (strcmp(files[i][0], path) == 0) {
            *bytes = files[i][1];
            *size = strlen(*bytes);
            return true;
        }
    }
    return drift_fail(error, DRIFT_ERROR_FILE, "%s: there is no such file", path);
}

static void hear(void *user, const drift_diagnostic *diagnostic)
{
    hearing *h = user;
    drift_buffer_print(&h->text, "%s\n", diagnostic->text);
    assert_true(h->count < MOST_HEARD);
    h->heard[h->count++] = *diagnostic;
}

// `h` starts as zero, and may be used again.
static void compile_with(hearing *h, const char *source,
                         const drift_script_library *const *provided)
{
    drift_program_desc desc = drift_program_defaults();
    drift_error error;
    desc.file = "main.drs";
    desc.libraries = provided;
    desc.read = read_file;
    desc.diagnose = hear;
    desc.user = h;
    h->source = source;
    h->count = 0;
    h->text.size = 0;
    drift_buffer_append(&h->text, "", 0);
    drift_program *program = drift_program_compile(&desc, &error);
    h->compiled = program;
    drift_program_destroy(program);
}

static void compile(hearing *h, const char *source)
{
    compile_with(h, source, libraries);
}

// Returns where its "$" was.
static drift_diagnostic write_twin(drift_buffer *source, const char *text, const char *end,
                                   bool right)
{
    drift_diagnostic place = {0};
    uint32_t marks = 0;
    for (; text < end; ++text) {
        if (*text == '#') {
            marks = (marks + 1) % 3;
        } else if (*text == '$') {
            place.line = place.column = 1;
            for (size_t i = 0; i < source->size; ++i) {
                const bool breaks = source->bytes[i] == '\n';
                place.line += breaks;
                place.column = breaks ? 1 : place.column + ((source->bytes[i] & 0xC0) != 0x80);
            }
        } else if (marks != (right ? 1 : 2)) {
            drift_buffer_append(source, text, 1);
        }
    }
    assert_int_equal(marks, 0);
    return place;
}

static bool is_warning(uint32_t code)
{
    return code == 280 || code == 282 || code == 290 || code == 291 || code == 615 || code == 616;
}

// Whether both twins do as they should.
static bool try_case(const char *file, const char *heading, const char *end)
{
    char *after_code;
    const uint32_t code = (uint32_t)strtoul(heading + strlen("== "), &after_code, 10);
    const char *body = strchr(heading, '\n') + 1;
    char words[DRIFT_MESSAGE_SIZE];
    snprintf(words, sizeof(words), "%.*s", (int)(body - after_code - 2), after_code + 1);
    bool good = true;
    for (uint32_t right = 0; right < 2; ++right) {
        drift_buffer source = {0};
        hearing h = {0};
        drift_buffer_append(&source, file, (size_t)(strstr(file, "\n== ") - file));
        const drift_diagnostic place = write_twin(&source, body, end, right);
        compile(&h, source.bytes);
        const drift_diagnostic *first = h.heard;
        const char *help = strstr(h.text.bytes, "= help:");
        const char *found = strstr(h.text.bytes, words);
        const bool said =
            found && (found < strchr(h.text.bytes, '\n') || (help && strstr(help, words)));
        const bool held = right ? h.compiled && h.count == 0
                                : h.count == 1 && first->code == code && said &&
                                      first->line == place.line && first->column == place.column &&
                                      h.compiled == is_warning(code) &&
                                      (first->level == DRIFT_LOG_WARNING) == is_warning(code);
        if (!held) {
            print_error("%.*s\nshould give %s at %u:%u, but gives\n%s\n", (int)(end - heading),
                        heading, right ? "nothing" : "that", place.line, place.column,
                        h.text.bytes);
        }
        good = good && held;
        drift_buffer_release(&source);
        drift_buffer_release(&h.text);
    }
    return good;
}

// Returns how many failed, and marks their codes.
static uint32_t try_cases(const char *name, bool *codes)
{
    char path[DRIFT_PATH_SIZE];
    drift_arena arena = {0};
    drift_bytes bytes;
    snprintf(path, sizeof(path), "%s/tests/script/diagnostics/%s", DRIFT_SOURCE_FOLDER, name);
    assert_true(drift_file_read(&arena, path, &bytes, NULL));
    const char *file = drift_arena_copy_text(&arena, (const char *)bytes.data, bytes.size);
    uint32_t failures = 0;
    for (const char *start = strstr(file, "\n== "), *next; start; start = next) {
        next = strstr(start + 1, "\n== ");
        failures += !try_case(file, start + 1, next ? next : file + bytes.size);
        codes[strtoul(start + strlen("\n== "), NULL, 10) % CODES] = true;
    }
    drift_arena_release(&arena);
    return failures;
}

TEST(each_code_has_a_program_that_gives_it_and_a_twin_that_does_not)
{
    // Those that are left out are tested below, or are not codes.
    static const uint32_t runs[][2] = {
        {1, 3},     {100, 106}, {112, 112}, {115, 115}, {126, 126}, {128, 128},
        {130, 130}, {132, 133}, {135, 135}, {137, 137}, {139, 139}, {201, 228},
        {230, 231}, {233, 236}, {238, 249}, {251, 276}, {280, 299}, {301, 301},
        {400, 401}, {501, 505}, {600, 600}, {610, 616},
    };
    bool codes[CODES] = {0};
    assert_int_equal(try_cases("syntax.txt", codes) + try_cases("values.txt", codes) +
                         try_cases("programs.txt", codes),
                     0);
    for (uint32_t i = 0; i < DRIFT_COUNT(runs); ++i) {
        for (uint32_t code = runs[i][0]; code <= runs[i][1]; ++code) {
            if (!codes[code]) {
                fail_msg("no case gives DS%04u", code);
            }
        }
    }
}

// `expected` is "CODE@LINE " for each, in order.
static void assert_gives(const char *source, const drift_script_library *const *provided,
                         const char *expected)
{
    hearing h = {0};
    drift_buffer got = {0};
    compile_with(&h, source, provided);
    drift_buffer_append(&got, "", 0);
    for (uint32_t i = 0; i < h.count; ++i) {
        drift_buffer_print(&got, "%u@%u ", h.heard[i].code, h.heard[i].line);
    }
    assert_string_equal(got.bytes, expected);
    drift_buffer_release(&got);
    drift_buffer_release(&h.text);
}

TEST(a_diagnostic_shows_its_line_with_a_caret_and_help)
{
    hearing h = {0};
    compile(&h, "fn f(speed: f32) {\r\n\tprint(\"é{}\", sped)\r\n}");
    assert_string_equal(h.text.bytes,
                        "main.drs:2:15: error DS0205: there is nothing called `sped` here\n"
                        "    2 |  print(\"é{}\", sped)\n"
                        "      |               ^^^^\n"
                        "      = help: did you mean `speed`?\n");
    assert_int_equal(h.heard[0].length, 4);
    drift_buffer_release(&h.text);
}

TEST(one_run_finds_each_slip_of_syntax)
{
    assert_gives("fn a() {\n"
                 "    let x = (1 +)\n"
                 "    if x = 1 {\n"
                 "        print(x)\n"
                 "    } else {\n"
                 "        print(2)\n"
                 "    }\n"
                 "    while true { let = 2 }\n"
                 "}\n"
                 "data B { x f32 }\n"
                 "fn c() {\n"
                 "enum D { 1 }\n"
                 "fn sound() -> bool { return unknown }\n",
                 libraries, "115@2 101@3 102@8 101@10 104@11 102@12 ");
}

TEST(one_run_finds_each_wrong_type_and_none_that_follows_from_another)
{
    assert_gives("enum Mood { Calm }\n"
                 "data A { b: Missing }\n"
                 "component C { mood: Mood = Mood.Calm }\n"
                 "let BAD: u8 = 300\n"
                 "let WORSE = BAD + 1\n"
                 "fn f(a: A, w: Wrold, e: Entity) -> Absent {\n"
                 "    let x = a.b.c + unknown(1, none, [])\n"
                 "    for item in x { if item > WORSE { return item } }\n"
                 "    e.C.mood = match x { Any(y) => y }\n"
                 "    let text: String = 1\n"
                 "    return\n"
                 "}\n",
                 libraries, "204@2 204@6 204@6 222@4 205@7 208@10 ");
}

TEST(an_error_ends_the_run_after_its_stage)
{
    static const char *const lines[] = {
        "fn (\n",
        "import { absent } from \"./cargo\"\n",
        "let X: bool = 1\n",
        "@hot fn f() { print([1]) }\n",
        "@aiTool fn g() { }\n",
    };
    static const char *const expected[] = {"102@1 ", "502@1 ", "208@1 ", "400@1 ", "286@1 "};
    for (uint32_t first = 0; first < DRIFT_COUNT(lines); ++first) {
        drift_buffer source = {0};
        for (uint32_t i = first; i < DRIFT_COUNT(lines); ++i) {
            drift_buffer_print(&source, "%s", lines[i]);
        }
        assert_gives(source.bytes, libraries, expected[first]);
        drift_buffer_release(&source);
    }
}

TEST(an_imported_file_answers_for_itself)
{
    assert_gives("import { } from \"./broken\"", libraries, "102@2 506@1 ");
    assert_gives("import { } from \"./needy\"", libraries, "301@3 ");
}

TEST(components_need_the_game_to_provide_their_module)
{
    static const drift_script_library *const none[] = {NULL};
    const char *source = "component A { }\nsystem S { update { for e in query<A>() { } } }";
    assert_gives(source, none, "301@2 ");
    assert_gives(source, libraries, "");
}

// `start`, then `part` with each number in place of its "%", then `middle`, as many of `close`, and
// `end`.
typedef struct growth {
    const char *start, *part, *middle, *close, *end;
    uint32_t fine, code;
} growth;

static void compile_grown(hearing *h, const growth *shape, uint32_t count)
{
    drift_buffer source = {0};
    const int before = (int)strcspn(shape->part, "%");
    drift_buffer_print(&source, "%s", shape->start);
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(&source, "%.*s", before, shape->part);
        if (shape->part[before]) {
            drift_buffer_print(&source, "%u%s", i, shape->part + before + 1);
        }
    }
    drift_buffer_print(&source, "%s", shape->middle);
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(&source, "%s", shape->close);
    }
    drift_buffer_print(&source, "%s", shape->end);
    compile(h, source.bytes);
    drift_buffer_release(&source);
}

TEST(what_is_past_a_limit_is_refused_once)
{
    static const growth shapes[] = {
        {"let X = ", "(", "1", ")", "", 190, 138},
        {"let X = ", "-", "1", "", "", 190, 138},
        {"let X = ", "1 + ", "1", "", "", 190, 138},
        {"fn f() {", " if true {", "", " }", " }", 190, 138},
        {"fn f(x: ", "List<", "f32", ">", ") { }", 32, 138},
        {"data A {", " a%: f32", "", "", " }", 1024, 600},
        {"enum A {", " A%", "", "", " }", 1024, 600},
        {"enum A {", " A%(f32)", "", "", " }", 255, 600},
        {"component A {", " a%: f32?", "", "", " }", 100, 600},
        {"task t() {", " let a% = 1", " await fixedTime(0)", "", " }", 1000, 600},
    };
    hearing h = {0};
    for (const growth *shape = shapes; shape < shapes + DRIFT_COUNT(shapes); ++shape) {
        compile_grown(&h, shape, shape->fine);
        assert_string_equal(h.text.bytes, "");
        compile_grown(&h, shape, PAST_EVERY_LIMIT);
        assert_int_equal(h.heard[0].code, shape->code);
        assert_int_equal(h.count, 1);
    }
    drift_buffer_release(&h.text);
}

TEST(a_flood_of_errors_stops_at_a_hundred)
{
    hearing h = {0};
    compile_grown(&h, &(growth){"fn f() {", "\n a%()", "", "", "}", 0, 0}, PAST_EVERY_LIMIT);
    assert_int_equal(h.count, 100);
    drift_buffer_release(&h.text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_code_has_a_program_that_gives_it_and_a_twin_that_does_not),
        cmocka_unit_test(a_diagnostic_shows_its_line_with_a_caret_and_help),
        cmocka_unit_test(one_run_finds_each_slip_of_syntax),
        cmocka_unit_test(one_run_finds_each_wrong_type_and_none_that_follows_from_another),
        cmocka_unit_test(an_error_ends_the_run_after_its_stage),
        cmocka_unit_test(an_imported_file_answers_for_itself),
        cmocka_unit_test(components_need_the_game_to_provide_their_module),
        cmocka_unit_test(what_is_past_a_limit_is_refused_once),
        cmocka_unit_test(a_flood_of_errors_stops_at_a_hundred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
