#include "world.h"

TEST(a_cycle_or_a_dead_parent_is_refused_and_changes_nothing)
{
    const world w = world_create(NULL);
    const drift_entity cart = spawn(w, "cart");
    const drift_entity wheel = spawn(w, "wheel");
    const drift_entity spoke = spawn(w, "spoke");
    const drift_entity gone = spawn(w, NULL);
    adopt(w, wheel, cart);
    adopt(w, spoke, wheel);
    drift_entity_destroy(w.entities, gone);
    const uint64_t before = drift_state_fingerprint(w.state);
    drift_error error;
    assert_false(drift_entity_set_parent(w.entities, cart, spoke, &error));
    assert_contains(error.message, "\"spoke\", which would make \"cart\" its own ancestor");
    assert_false(drift_entity_set_parent(w.entities, cart, cart, &error));
    assert_false(drift_entity_set_parent(w.entities, gone, cart, &error));
    assert_false(drift_entity_set_parent(w.entities, cart, gone, &error));
    assert_contains(error.message, "destroyed");
    assert_int_equal(drift_state_fingerprint(w.state), before);
    world_destroy(w);
}

// Returns the youngest. Each is a metre from its parent.
static drift_entity beget(world w, drift_entity eldest, uint32_t generations)
{
    for (uint32_t i = 1; i < generations; ++i) {
        const drift_entity child = spawn(w, NULL);
        place(w, child, (drift_dvec3){1, 0, 0});
        adopt(w, child, eldest);
        eldest = child;
    }
    return eldest;
}

TEST(the_limit_on_depth_counts_both_the_ancestors_and_the_descendants)
{
    const world w = world_create(NULL);
    const drift_entity root = spawn(w, NULL);
    const drift_entity upper = beget(w, root, 100);
    const drift_entity branch = spawn(w, NULL);
    const drift_entity leaf = beget(w, branch, DRIFT_MAX_FAMILY_DEPTH - 99);
    drift_error error;
    assert_false(drift_entity_set_parent(w.entities, branch, upper, &error));
    assert_int_equal(error.code, DRIFT_ERROR_LIMIT);
    adopt(w, branch, drift_entity_parent(w.entities, upper));
    assert_true(drift_entity_world_transform(w.entities, leaf).position.x ==
                DRIFT_MAX_FAMILY_DEPTH - 2);
    drift_entity_destroy(w.entities, root);
    assert_int_equal(drift_entity_count(w.entities), 0);
    world_destroy(w);
}

TEST(children_come_in_the_order_of_their_slots_however_they_were_adopted)
{
    const world w = world_create(NULL);
    drift_entity children[5];
    for (uint32_t i = 0; i < 5; ++i) {
        children[i] = spawn(w, NULL);
    }
    const drift_entity parent = spawn(w, NULL);
    for (uint32_t i = 0; i < 5; ++i) {
        adopt(w, children[(3 * i + 2) % 5], parent);
    }
    drift_entity_remove(w.entities, children[2], &drift_parent_schema);
    assert_true(drift_entity_set_parent(w.entities, children[0], (drift_entity){0}, NULL));
    assert_entity(drift_entity_first_child(w.entities, parent), children[1]);
    assert_entity(drift_entity_next_sibling(w.entities, children[1]), children[3]);
    assert_entity(drift_entity_next_sibling(w.entities, children[3]), children[4]);
    assert_entity(drift_entity_next_sibling(w.entities, children[4]), (drift_entity){0});
    assert_entity(drift_entity_next_sibling(w.entities, children[2]), (drift_entity){0});
    drift_entity_destroy(w.entities, parent);
    assert_int_equal(drift_entity_count(w.entities), 2);
    world_destroy(w);
}

TEST(a_family_of_thousands_is_whole_after_a_restore)
{
    const world w = world_create(NULL);
    const drift_entity parent = spawn(w, NULL);
    const uint32_t count = 5000;
    for (uint32_t i = 0; i < count; ++i) {
        adopt(w, spawn(w, NULL), parent);
    }
    drift_snapshot *snapshot = snapshot_of(w);
    drift_entity_destroy(w.entities, parent);
    assert_true(drift_state_restore(w.state, snapshot, NULL));
    uint32_t seen = 0;
    for (drift_entity child = drift_entity_first_child(w.entities, parent); child.generation;
         child = drift_entity_next_sibling(w.entities, child)) {
        assert_int_equal(child.slot, ++seen);
    }
    assert_int_equal(seen, count);
    drift_snapshot_destroy(snapshot);
    world_destroy(w);
}

TEST(children_are_parked_with_their_parent_and_as_a_new_one_is)
{
    const world w = world_create(NULL);
    const drift_entity cellar = spawn(w, NULL);
    const drift_entity box = spawn(w, NULL);
    const drift_entity key = beget(w, box, 3);
    drift_entity_set_parked(w.entities, cellar, true);
    adopt(w, box, cellar);
    assert_true(drift_entity_parked(w.entities, key));
    drift_entity_set_parked(w.entities, cellar, false);
    assert_false(drift_entity_parked(w.entities, key));
    drift_entity_set_parked(w.entities, cellar, true);
    adopt(w, key, spawn(w, NULL));
    assert_false(drift_entity_parked(w.entities, key));
    assert_true(drift_entity_parked(w.entities, box));
    world_destroy(w);
}

// Three rows of a basis, and then a translation.
typedef struct matrix {
    double at[3][4];
} matrix;

static matrix matrix_of(drift_transform t)
{
    const double x = t.rotation.x;
    const double y = t.rotation.y;
    const double z = t.rotation.z;
    const double w = t.rotation.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    matrix m = {
        {{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), t.position.x},
         {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), t.position.y},
         {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), t.position.z}}};
    for (int row = 0; row < 3; ++row) {
        m.at[row][0] *= t.scale.x;
        m.at[row][1] *= t.scale.y;
        m.at[row][2] *= t.scale.z;
    }
    return m;
}

static matrix multiply(matrix a, matrix b)
{
    matrix m;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            m.at[row][column] = column == 3 ? a.at[row][3] : 0;
            for (int k = 0; k < 3; ++k) {
                m.at[row][column] += a.at[row][k] * b.at[k][column];
            }
        }
    }
    return m;
}

static void expect_matrix(drift_transform transform, matrix want, int first_column)
{
    const matrix got = matrix_of(transform);
    for (int row = 0; row < 3; ++row) {
        for (int column = first_column; column < 4; ++column) {
            assert_near(got.at[row][column], want.at[row][column], 1e-4);
        }
    }
}

// Its rotation is not of unit length, and it is mirrored along any of its axes.
static drift_transform any_transform(drift_random *random, bool stretched)
{
    float parts[7];
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        parts[i] = drift_random_range(random, -5, 5);
    }
    float scale[3];
    const float size = drift_random_range(random, 0.5f, 2);
    for (int i = 0; i < 3; ++i) {
        scale[i] = stretched ? drift_random_range(random, 0.5f, 2) : size;
        scale[i] *= drift_random_below(random, 2) ? 1.0f : -1.0f;
    }
    return (drift_transform){{parts[0], parts[1], parts[2]},
                             {parts[3], parts[4], parts[5], parts[6]},
                             {scale[0], scale[1], scale[2]}};
}

TEST(transforms_combine_as_matrices_do_unless_that_would_shear)
{
    const float root = 0.70710678f;
    const drift_quat square_turns[] = {
        {0, 0, 0, 1}, {root, 0, 0, root}, {0, root, 0, -root}, {0.5f, 0.5f, 0.5f, 0.5f}};
    drift_random random = {2};
    for (uint32_t i = 0; i < 400; ++i) {
        const drift_transform even = any_transform(&random, false);
        const drift_transform uneven = any_transform(&random, true);
        drift_transform child = any_transform(&random, true);
        expect_matrix(drift_transform_combine(&even, &child),
                      multiply(matrix_of(even), matrix_of(child)), 0);
        // At a slant in a stretched parent, its position at least is exact.
        expect_matrix(drift_transform_combine(&uneven, &child),
                      multiply(matrix_of(uneven), matrix_of(child)), 3);
        const drift_transform within = drift_transform_within(&uneven, &child);
        expect_matrix(drift_transform_combine(&uneven, &within), matrix_of(child), 0);
        child.rotation = square_turns[i % DRIFT_COUNT(square_turns)];
        expect_matrix(drift_transform_combine(&uneven, &child),
                      multiply(matrix_of(uneven), matrix_of(child)), 0);
    }
}

TEST(a_child_keeps_its_place_in_the_world_as_it_changes_parents_far_from_the_origin)
{
    const world w = world_create(NULL);
    drift_random random = {3};
    drift_entity entities[4] = {0}; // The last is no parent.
    drift_transform transform;
    for (uint32_t i = 0; i < 3; ++i) {
        transform = any_transform(&random, true);
        transform.position.x += 5e8;
        entities[i] = spawn(w, NULL);
        give(w, entities[i], &drift_transform_schema, &transform);
    }
    const drift_entity child = entities[2];
    assert_true(drift_entity_set_parent(w.entities, entities[1], entities[0], NULL));
    for (const int *parent = (int[]){0, 1, 3, 1, -1}; *parent >= 0; ++parent) {
        assert_true(drift_entity_set_parent(w.entities, child, entities[*parent], NULL));
        assert_entity(drift_entity_parent(w.entities, child), entities[*parent]);
        expect_matrix(drift_entity_world_transform(w.entities, child), matrix_of(transform), 0);
        transform.position.y += 1;
        assert_true(drift_entity_set_world_transform(w.entities, child, &transform, NULL));
        expect_matrix(drift_entity_world_transform(w.entities, child), matrix_of(transform), 0);
    }
    world_destroy(w);
}

TEST(only_a_parent_that_carries_moves_its_child)
{
    const world w = world_create(NULL);
    const drift_entity parent = spawn(w, NULL);
    const drift_entity child = beget(w, parent, 2);
    assert_true(drift_parent_defaults().carries);
    assert_true(drift_entity_world_transform(w.entities, child).position.x == 1);
    place(w, parent, (drift_dvec3){10, 0, 0});
    assert_true(drift_entity_world_transform(w.entities, child).position.x == 11);
    give(w, child, &drift_parent_schema, &(drift_parent){parent, false});
    assert_true(drift_entity_world_transform(w.entities, child).position.x == 1);
    drift_entity_destroy(w.entities, parent);
    assert_false(drift_entity_alive(w.entities, child));
    world_destroy(w);
}

TEST(a_parent_with_no_size_gives_its_child_a_finite_transform)
{
    const world w = world_create(NULL);
    const drift_entity parent = spawn(w, NULL);
    const drift_entity child = spawn(w, NULL);
    give(w, parent, &drift_transform_schema, &(drift_transform){.rotation.w = 1});
    place(w, child, (drift_dvec3){1, 2, 3});
    assert_true(drift_entity_set_parent(w.entities, child, parent, NULL));
    assert_true(drift_entity_world_transform(w.entities, child).position.y == 0);
    world_destroy(w);
}

TEST(a_child_is_parked_while_it_or_its_parent_has_been_told_to_be)
{
    const world w = world_create(NULL);
    const drift_entity cellar = spawn(w, NULL);
    const drift_entity box = beget(w, cellar, 2);
    const drift_entity key = beget(w, box, 2);
    drift_entity_set_parked(w.entities, box, true);
    drift_entity_set_parked(w.entities, cellar, true);
    drift_entity_set_parked(w.entities, cellar, false);
    assert_true(drift_entity_parked(w.entities, box) && drift_entity_parked(w.entities, key));
    drift_entity_set_parked(w.entities, cellar, true);
    drift_entity_set_parked(w.entities, box, false);
    assert_true(drift_entity_parked(w.entities, box) && drift_entity_parked(w.entities, key));
    drift_entity_set_parked(w.entities, cellar, false);
    assert_false(drift_entity_parked(w.entities, box) || drift_entity_parked(w.entities, key));
    world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cycle_or_a_dead_parent_is_refused_and_changes_nothing),
        cmocka_unit_test(the_limit_on_depth_counts_both_the_ancestors_and_the_descendants),
        cmocka_unit_test(children_come_in_the_order_of_their_slots_however_they_were_adopted),
        cmocka_unit_test(a_family_of_thousands_is_whole_after_a_restore),
        cmocka_unit_test(children_are_parked_with_their_parent_and_as_a_new_one_is),
        cmocka_unit_test(transforms_combine_as_matrices_do_unless_that_would_shear),
        cmocka_unit_test(
            a_child_keeps_its_place_in_the_world_as_it_changes_parents_far_from_the_origin),
        cmocka_unit_test(only_a_parent_that_carries_moves_its_child),
        cmocka_unit_test(a_parent_with_no_size_gives_its_child_a_finite_transform),
        cmocka_unit_test(a_child_is_parked_while_it_or_its_parent_has_been_told_to_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
