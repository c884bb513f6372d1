// The distances here are measured by brute force, from points all over each surface to the other.
#include "content/geometry/vertices.h"
#include "drift/model.h"
#include "drift/random.h"
#include "support/test.h"

enum {
    SIDE = 25,
    SAMPLES = 6, // along a triangle's edge
};

static float distance_to_edge(drift_vec3 point, drift_vec3 from, drift_vec3 to)
{
    const drift_vec3 edge = drift_vec3_subtract(to, from);
    const drift_vec3 offset = drift_vec3_subtract(point, from);
    const float share =
        drift_clamp(drift_vec3_dot(offset, edge) / drift_vec3_dot(edge, edge), 0, 1);
    return drift_vec3_length(drift_vec3_add_scaled(offset, edge, -share));
}

static float distance_to_triangle(drift_vec3 point, const drift_vec3 *positions, const uint32_t *at)
{
    const drift_vec3 normal = drift_triangle_normal(positions, at);
    float least = INFINITY;
    bool over = true;
    for (uint32_t i = 0; i < 3; ++i) {
        const drift_vec3 from = positions[at[i]];
        const drift_vec3 to = positions[at[(i + 1) % 3]];
        least = drift_min(least, distance_to_edge(point, from, to));
        over &= drift_vec3_dot(drift_vec3_cross(normal, drift_vec3_subtract(to, from)),
                               drift_vec3_subtract(point, from)) > 0;
    }
    return over ? fabsf(drift_vec3_dot(normal, drift_vec3_subtract(point, positions[at[0]])))
                : least;
}

// May stop at any distance under `enough`. `hint` is where the last search did.
static float distance_to(drift_vec3 point, const drift_geometry *shape, float enough,
                         uint32_t *hint)
{
    float least = INFINITY;
    for (uint32_t tried = 0; tried < shape->index_count; tried += 3) {
        least =
            drift_min(least, distance_to_triangle(point, shape->positions, shape->indices + *hint));
        if (least <= enough) {
            break;
        }
        *hint = (*hint + 3) % shape->index_count;
    }
    return least;
}

static float farthest(const drift_geometry *from, const drift_geometry *to)
{
    float most = 0;
    uint32_t hint = 0;
    for (const uint32_t *at = from->indices; at < from->indices + from->index_count; at += 3) {
        for (uint32_t row = 0; row <= SAMPLES; ++row) {
            const float down = (float)row / (float)SAMPLES;
            const drift_vec3 apex = from->positions[at[0]];
            const drift_vec3 left = drift_vec3_lerp(apex, from->positions[at[1]], down);
            const drift_vec3 right = drift_vec3_lerp(apex, from->positions[at[2]], down);
            for (uint32_t i = 0; i <= row; ++i) {
                const drift_vec3 point =
                    drift_vec3_lerp(left, right, (float)i / (float)drift_max_u32(row, 1));
                most = drift_max(most, distance_to(point, to, most, &hint));
            }
        }
    }
    return most;
}

static drift_geometry simplify(const drift_geometry *shape, float error)
{
    drift_simplifying simplifying = drift_simplifying_defaults();
    simplifying.error = error;
    const drift_geometry simple = drift_geometry_simplify(NULL, shape, &simplifying);
    assert_true(drift_geometry_check(&simple, NULL));
    return simple;
}

// It must also use a fair part of what it is allowed.
static void expect_distance(const drift_geometry *a, const drift_geometry *b, float error)
{
    const float distance = drift_max(farthest(a, b), farthest(b, a));
    assert_true(distance <= error);
    assert_true(distance > error / 3);
}

// One metre square.
static drift_geometry make_ground(float hills, float noise)
{
    float heights[SIDE * SIDE];
    drift_random random = {1};
    for (uint32_t i = 0; i < DRIFT_COUNT(heights); ++i) {
        const uint32_t row = i / SIDE;
        heights[i] = hills * sinf(0.2f * (float)(i % SIDE)) * cosf(0.15f * (float)row) +
                     drift_random_range(&random, -noise, noise);
    }
    return drift_geometry_heightfield(NULL, heights, SIDE, SIDE, (drift_vec2){1, 1}, NULL);
}

static uint32_t count_on_line(const drift_geometry *shape, float x)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->vertex_count; ++i) {
        count += shape->positions[i].x == x;
    }
    return count;
}

TEST(rough_ground_stays_within_the_error_with_its_border_and_no_flip)
{
    drift_geometry ground = make_ground(0.1f, 0.001f);
    const float errors[] = {0.003f, 0.01f, 0.03f};
    const float shares[] = {0.8f, 0.4f, 0.2f};
    for (uint32_t i = 0; i < DRIFT_COUNT(errors); ++i) {
        const drift_simplifying simplifying = {errors[i], 1, 1, 2};
        drift_geometry simple = drift_geometry_simplify(NULL, &ground, &simplifying);
        expect_distance(&ground, &simple, errors[i]);
        assert_true((float)simple.index_count < shares[i] * (float)ground.index_count);
        assert_int_equal(count_on_line(&simple, 0.5f), SIDE);
        // Euler's count for a disc with this border.
        assert_int_equal(simple.index_count / 3, 2 * simple.vertex_count - 4 * (SIDE - 1) - 2);
        for (uint32_t first = 0; first < simple.index_count; first += 3) {
            assert_true(drift_triangle_normal(simple.positions, simple.indices + first).y > -1e-6f);
        }
        drift_geometry_release(&simple);
    }
    drift_geometry_release(&ground);
}

TEST(a_ball_stays_within_the_error_and_faces_outward)
{
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 48);
    const drift_simplifying simplifying = {0.05f, 1, 1, 1};
    drift_geometry simple = drift_geometry_simplify(NULL, &ball, &simplifying);
    expect_distance(&ball, &simple, simplifying.error);
    assert_true(simple.index_count < ball.index_count / 2);
    for (const uint32_t *at = simple.indices; at < simple.indices + simple.index_count; at += 3) {
        assert_true(
            drift_vec3_dot(drift_triangle_normal(simple.positions, at), simple.positions[*at]) > 0);
    }
    drift_geometry_release(&simple);
    drift_geometry_release(&ball);
}

// The U and the red of flat ground at a point.
static drift_vec2 look_up(const drift_geometry *ground, drift_vec3 point)
{
    for (const uint32_t *at = ground->indices; at < ground->indices + ground->index_count;
         at += 3) {
        drift_vec3 sums = {0};
        bool inside = true;
        for (uint32_t i = 0; i < 3; ++i) {
            const float weight =
                drift_vec3_cross(drift_vec3_subtract(ground->positions[at[(i + 1) % 3]], point),
                                 drift_vec3_subtract(ground->positions[at[(i + 2) % 3]], point))
                    .y;
            inside &= weight >= -1e-8f;
            sums = drift_vec3_add_scaled(
                sums, drift_vec3_make(ground->uvs[0][at[i]].x, ground->colors[at[i]].x, 1), weight);
        }
        if (inside) {
            return (drift_vec2){sums.x / sums.z, sums.y / sums.z};
        }
    }
    fail_msg("the ground has a hole");
    return (drift_vec2){0};
}

TEST(curved_uvs_and_colours_on_flat_ground_are_kept)
{
    drift_geometry ground = make_ground(0, 0);
    ground.colors = drift_allocate(NULL, ground.vertex_count, sizeof(drift_vec4));
    for (uint32_t painted = 0; painted < 2; ++painted) {
        for (uint32_t i = 0; i < ground.vertex_count; ++i) {
            const drift_vec3 at = ground.positions[i];
            ground.uvs[0][i].x = painted ? 0 : 0.05f * drift_vec3_dot(at, at);
            ground.colors[i].x = painted ? 0.2f * drift_vec3_dot(at, at) : 0;
        }
        drift_geometry simple = simplify(&ground, 1);
        assert_true(simple.index_count < ground.index_count / 2);
        drift_random random = {2};
        for (uint32_t i = 0; i < 2000; ++i) {
            drift_vec3 point = {drift_random_range(&random, -0.5f, 0.5f), 0, 0};
            point.z = drift_random_range(&random, -0.5f, 0.5f);
            assert_near(look_up(&simple, point).x, look_up(&ground, point).x, 1 / 1024.0);
            assert_near(look_up(&simple, point).y, look_up(&ground, point).y, 1 / 255.0);
        }
        drift_geometry_release(&simple);
    }
    drift_geometry_release(&ground);
}

// Every corner has its own vertex, and the two halves differ in one way, or in none.
static uint32_t kept_down_the_middle(uint32_t difference)
{
    drift_geometry ground = make_ground(0, 0);
    drift_free(NULL, drift_geometry_split(&ground, NULL));
    ground.colors = drift_allocate(NULL, ground.vertex_count, sizeof(drift_vec4));
    ground.traits = drift_allocate(NULL, ground.vertex_count, sizeof(drift_vertex_traits));
    for (uint32_t i = 0; i < ground.vertex_count; ++i) {
        const drift_vec3 *corners = ground.positions + (i - i % 3);
        if (corners[0].x + corners[1].x + corners[2].x > 0) {
            ground.uvs[0][i].x += difference == 1 ? 1 : 0;
            ground.colors[i].x = difference == 2 ? 0.001f : 0;
            ground.traits[i].slice = difference == 3;
        }
    }
    drift_geometry simple = simplify(&ground, 0.001f);
    assert_true(simple.vertex_count < 7 * SIDE);
    const uint32_t count = count_on_line(&simple, 0);
    drift_geometry_release(&simple);
    drift_geometry_release(&ground);
    return count;
}

TEST(seams_of_uvs_colours_and_traits_keep_every_vertex)
{
    assert_true(kept_down_the_middle(0) < SIDE / 4);
    for (uint32_t difference = 1; difference <= 3; ++difference) {
        assert_int_equal(kept_down_the_middle(difference), 2 * SIDE);
    }
}

TEST(one_vertex_in_shade_keeps_its_neighbours)
{
    drift_geometry ground = make_ground(0, 0);
    ground.traits = drift_allocate(NULL, ground.vertex_count, sizeof(drift_vertex_traits));
    ground.traits[SIDE * SIDE / 2].sun = 1;
    drift_geometry simple = simplify(&ground, 0.001f);
    uint32_t touching = 0;
    for (uint32_t corner = 0; corner < simple.index_count; ++corner) {
        if (simple.traits[simple.indices[corner]].sun == 1) {
            const uint32_t next = simple.indices[corner - corner % 3 + (corner + 1) % 3];
            assert_true(drift_vec3_length(simple.positions[next]) < 1.5f / (SIDE - 1));
            ++touching;
        }
    }
    assert_int_equal(touching, 6);
    drift_geometry_release(&simple);
    drift_geometry_release(&ground);
}

TEST(skinned_and_empty_geometry_is_left_alone_and_nothing_leaks)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const drift_simplifying simplifying = drift_simplifying_defaults();
    drift_geometry ground = make_ground(0, 0);
    drift_geometry simple = drift_geometry_simplify(&counter.allocator, &ground, &simplifying);
    assert_true(simple.index_count < ground.index_count / 8);
    drift_geometry_release(&simple);
    assert_int_equal(counter.live, 0);
    ground.influences = drift_allocate(NULL, ground.vertex_count, sizeof(*ground.influences));
    simple = simplify(&ground, 1);
    assert_int_equal(simple.index_count, ground.index_count);
    assert_memory_equal(simple.indices, ground.indices, ground.index_count * sizeof(uint32_t));
    drift_geometry_release(&simple);
    drift_geometry_release(&ground);
    assert_int_equal(simplify(&ground, 1).index_count, 0);
}

TEST(a_public_model_stays_within_the_error)
{
    const test_path path = test_data_path("gltf/GlamVelvetSofa/GlamVelvetSofa.glb");
    drift_model *model =
        drift_model_load(path.text, &(drift_model_options){.skip_images = true}, NULL);
    assert_non_null(model);
    uint64_t kept = 0;
    for (uint32_t i = 0; i < model->geometry_count; ++i) {
        drift_geometry simple = simplify(model->geometries[i], 0.005f);
        assert_true(farthest(&simple, model->geometries[i]) <= 0.005f);
        assert_true(farthest(model->geometries[i], &simple) <= 0.005f);
        kept += simple.index_count / 3;
        drift_geometry_release(&simple);
    }
    assert_true(kept < model->triangle_count);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rough_ground_stays_within_the_error_with_its_border_and_no_flip),
        cmocka_unit_test(a_ball_stays_within_the_error_and_faces_outward),
        cmocka_unit_test(curved_uvs_and_colours_on_flat_ground_are_kept),
        cmocka_unit_test(seams_of_uvs_colours_and_traits_keep_every_vertex),
        cmocka_unit_test(one_vertex_in_shade_keeps_its_neighbours),
        cmocka_unit_test(skinned_and_empty_geometry_is_left_alone_and_nothing_leaks),
        cmocka_unit_test(a_public_model_stays_within_the_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
