// The frame graph, on the null back end.
#include "stage.h"

#include "view/render/graph.h"

enum {
    MOST_PASSES = 8
};

// The labels of the passes that ran, in order, and what each drew to.
typedef struct journal {
    drift_graph graph;
    drift_gpu_texture output;
    char labels[MOST_PASSES + 1];
    drift_gpu_texture targets[MOST_PASSES];
    uint32_t count;
} journal;

static drift_gpu_texture_desc square(uint32_t side)
{
    return (drift_gpu_texture_desc){"square", DRIFT_FORMAT_RGBA8, side, side,
                                    .usage = DRIFT_TEXTURE_TARGET};
}

static journal open_journal(test_stage *stage)
{
    const drift_gpu_texture_desc desc = square(8);
    return (journal){.graph = {.allocator = &stage->memory.allocator, .gpu = stage->gpu},
                     .output = drift_gpu_texture_create(stage->gpu, &desc, NULL)};
}

static void record(void *user, const drift_graph_pass *pass)
{
    journal *log = user;
    log->targets[log->count] = drift_graph_find(&log->graph, pass->color);
    log->labels[log->count++] = pass->label[0];
}

static void add(journal *log, const char *label, drift_graph_texture color,
                drift_graph_texture first, drift_graph_texture second)
{
    const drift_graph_pass pass = {
        .label = label, .color = color, .reads = {first, second}, .record = record, .user = log};
    drift_graph_add(&log->graph, &pass);
}

// Returns how many textures it had to make.
static uint64_t run(journal *log)
{
    const uint64_t before = drift_gpu_get_stats(log->graph.gpu).resources_created;
    memset(log->labels, 0, sizeof(log->labels));
    log->count = 0;
    drift_gpu_begin_frame(log->graph.gpu);
    assert_true(drift_graph_run(&log->graph, NULL));
    drift_gpu_end_frame(log->graph.gpu);
    drift_graph_reset(&log->graph);
    return drift_gpu_get_stats(log->graph.gpu).resources_created - before;
}

static const drift_graph_texture none = {0};

static void passes_that_nothing_reads_are_dropped_with_their_textures(void **state)
{
    journal log = open_journal(*state);
    for (int all_read = 0; all_read < 2; ++all_read) {
        const drift_graph_texture a = drift_graph_create(&log.graph, square(1));
        const drift_graph_texture b = drift_graph_create(&log.graph, square(2));
        const drift_graph_texture c = drift_graph_create(&log.graph, square(3));
        add(&log, "a", a, none, none);
        add(&log, "b", b, none, none);
        add(&log, "c", c, b, none);
        add(&log, "d", drift_graph_import(&log.graph, log.output), a, all_read ? c : none);
        add(&log, "e", a, none, none); // after its last reader
        assert_int_equal(run(&log), all_read ? 2 : 1);
        assert_string_equal(log.labels, all_read ? "abcd" : "ad");
    }
    drift_graph_release(&log.graph);
}

// Five passes, each reading the one before; the last may read the first as well.
static uint64_t run_chain(journal *log, bool first_is_kept)
{
    drift_graph_texture links[5] = {none};
    for (int i = 1; i < 5; ++i) {
        links[i] = drift_graph_create(&log->graph, square(4));
        add(log, "link", links[i], links[i - 1], none);
    }
    add(log, "end", drift_graph_import(&log->graph, log->output), links[4],
        first_is_kept ? links[1] : none);
    return run(log);
}

static void transients_share_a_texture_only_when_their_lives_do_not_overlap(void **state)
{
    journal log = open_journal(*state);
    assert_int_equal(run_chain(&log, false), 2);
    assert_int_equal(log.targets[0].slot, log.targets[2].slot);
    assert_int_not_equal(log.targets[0].slot, log.targets[1].slot);

    assert_int_equal(run_chain(&log, true), 1);
    for (int i = 1; i < 4; ++i) {
        assert_int_not_equal(log.targets[0].slot, log.targets[i].slot);
    }
    drift_graph_release(&log.graph);
}

static void textures_are_kept_between_frames_until_they_lie_unused(void **state)
{
    journal log = open_journal(*state);
    run_chain(&log, false);
    const drift_gpu_texture kept = log.targets[0];
    assert_int_equal(run_chain(&log, false), 0);
    assert_int_equal(drift_gpu_texture_describe(log.graph.gpu, kept).width, 4);
    for (int i = 0; i < 1000; ++i) {
        run(&log);
    }
    assert_int_equal(drift_gpu_texture_describe(log.graph.gpu, kept).width, 0);
    drift_graph_release(&log.graph);
}

static void a_texture_that_cannot_be_made_stops_every_pass(void **state)
{
    journal log = open_journal(*state);
    const drift_graph_texture output = drift_graph_import(&log.graph, log.output);
    const drift_graph_texture huge = drift_graph_create(&log.graph, square(1000000));
    add(&log, "a", output, none, none);
    add(&log, "b", huge, none, none);
    add(&log, "c", output, huge, none);
    drift_error error = {0};
    assert_false(drift_graph_run(&log.graph, &error));
    assert_contains(error.message, "square");
    assert_int_equal(log.count, 0);
    drift_graph_release(&log.graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(passes_that_nothing_reads_are_dropped_with_their_textures),
        NULL_TEST(transients_share_a_texture_only_when_their_lives_do_not_overlap),
        NULL_TEST(textures_are_kept_between_frames_until_they_lie_unused),
        NULL_TEST(a_texture_that_cannot_be_made_stops_every_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
