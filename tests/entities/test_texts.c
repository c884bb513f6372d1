#include "world.h"

#include <stdio.h>

TEST(equal_texts_have_equal_handles_and_zero_is_empty)
{
    const world w = world_create(NULL);
    const drift_text text = drift_text_make(w.entities, "été");
    assert_int_equal(drift_text_make(w.entities, "été").id, text.id);
    assert_int_not_equal(drift_text_make(w.entities, "ét").id, text.id);
    assert_string_equal(drift_text_read(w.entities, text), "été");
    assert_int_equal(drift_text_make(w.entities, "").id, 0);
    assert_int_equal(drift_text_make(w.entities, NULL).id, 0);
    assert_string_equal(drift_text_read(w.entities, (drift_text){0}), "");
    assert_string_equal(drift_text_read(w.entities, (drift_text){UINT32_MAX}), "");
    uint32_t count = 1;
    assert_null(drift_list_read(w.entities, drift_list_make(w.entities, NULL, 0, 4), 4, &count));
    assert_int_equal(count, 0);
    world_destroy(w);
}

TEST(a_list_is_a_copy_and_is_aligned_for_doubles)
{
    const world w = world_create(NULL);
    drift_text_make(w.entities, "odd");
    double items[] = {1, 0, 3};
    const drift_list list = drift_list_make(w.entities, items, 3, sizeof(double));
    items[2] = 4;
    uint32_t count;
    const double *kept = drift_list_read(w.entities, list, sizeof(double), &count);
    assert_int_equal((uintptr_t)kept % sizeof(double), 0);
    assert_true(count == 3 && kept[2] == 3);
    world_destroy(w);
}

TEST(a_text_may_be_made_from_part_of_another)
{
    const world w = world_create(NULL);
    const char *whole = "a text that is long enough to fill the room that there is, many times";
    drift_text text = drift_text_make(w.entities, whole);
    for (const char *rest = whole + 1; *rest; ++rest) {
        text = drift_text_make(w.entities, drift_text_read(w.entities, text) + 1);
        assert_string_equal(drift_text_read(w.entities, text), rest);
    }
    world_destroy(w);
}

typedef struct wording {
    char text[128];
} wording;

static wording word(const char *kind, uint32_t number)
{
    wording made;
    snprintf(made.text, sizeof(made.text), "%s %0100u", kind, number);
    return made;
}

static void write_sign(world w, drift_entity entity, uint32_t number)
{
    const drift_text title = drift_text_make(w.entities, word("title", number).text);
    const line lines[] = {{title, 0},
                          {drift_text_make(w.entities, word("line", number).text), number}};
    give(w, entity, &sign_schema,
         &(sign){title, drift_list_make(w.entities, lines, 2, sizeof(line))});
}

static void expect_sign(world w, drift_entity entity, uint32_t number)
{
    sign got;
    uint32_t count;
    assert_true(drift_entity_get(w.entities, entity, &sign_schema, &got));
    assert_string_equal(drift_text_read(w.entities, got.title), word("title", number).text);
    assert_int_equal(drift_text_make(w.entities, word("title", number).text).id, got.title.id);
    const line *lines = drift_list_read(w.entities, got.lines, sizeof(line), &count);
    assert_int_equal(count, 2);
    assert_string_equal(drift_text_read(w.entities, lines[1].words), word("line", number).text);
}

TEST(a_new_text_every_tick_stays_bounded_and_nothing_held_is_lost)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const world w = world_create(&counter.allocator);
    const drift_entity clock = spawn(w, "clock");
    const drift_entity parked = spawn(w, "parked");
    drift_entity_set_parked(w.entities, parked, true);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    long warm = 0;
    for (uint32_t tick = 0; tick < 5000; ++tick) { // over a megabyte in all
        write_sign(w, tick == 10 ? parked : clock, tick);
        drift_entities_end_tick(w.entities);
        expect_sign(w, tick == 10 ? parked : clock, tick);
        drift_state_save(w.state, snapshot);
        assert_true(drift_snapshot_size(snapshot) < 100000);
        warm = tick == 1000 ? counter.allocations : warm;
    }
    assert_int_equal(counter.allocations, warm);
    expect_sign(w, parked, 10);
    assert_entity(drift_entity_find(w.entities, "parked"), parked);
    assert_string_equal(drift_entity_name(w.entities, clock), "clock");
    drift_snapshot_destroy(snapshot);
    world_destroy(w);
    assert_int_equal(counter.live, 0);
}

TEST(a_text_that_nothing_holds_lasts_the_tick_and_comes_back_with_a_rewind)
{
    const world w = world_create(NULL);
    const drift_text loose = drift_text_make(w.entities, "loose");
    const drift_entity entity = spawn(w, NULL);
    for (uint32_t i = 0; i < 1000; ++i) {
        write_sign(w, entity, i);
    }
    assert_string_equal(drift_text_read(w.entities, loose), "loose");
    drift_snapshot *snapshot = snapshot_of(w);
    drift_entities_end_tick(w.entities);
    assert_int_equal(drift_text_make(w.entities, "successor").id, loose.id);
    assert_true(drift_state_restore(w.state, snapshot, NULL));
    assert_int_equal(drift_text_make(w.entities, "loose").id, loose.id);
    assert_int_not_equal(drift_text_make(w.entities, "successor").id, loose.id);
    expect_sign(w, entity, 999);
    drift_snapshot_destroy(snapshot);
    world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_texts_have_equal_handles_and_zero_is_empty),
        cmocka_unit_test(a_list_is_a_copy_and_is_aligned_for_doubles),
        cmocka_unit_test(a_text_may_be_made_from_part_of_another),
        cmocka_unit_test(a_new_text_every_tick_stays_bounded_and_nothing_held_is_lost),
        cmocka_unit_test(a_text_that_nothing_holds_lasts_the_tick_and_comes_back_with_a_rewind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
