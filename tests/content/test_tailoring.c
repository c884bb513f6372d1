#include "drift/random.h"
#include "drift/tailoring.h"
#include "support/sheet.h"
#include "support/test.h"

static drift_tailoring_desc desc_of(const drift_geometry *mesh, const drift_geometry *sheet)
{
    drift_tailoring_desc desc = drift_tailoring_defaults();
    desc.mesh = mesh;
    desc.sheet = sheet;
    return desc;
}

static drift_tailoring tailor(drift_tailoring_desc desc)
{
    drift_tailoring tailoring;
    assert_true(drift_tailor(&tailoring, &desc, NULL));
    return tailoring;
}

static void expect_refusal(drift_tailoring_desc desc, const char *cause)
{
    test_allocator memory;
    test_allocator_start(&memory);
    desc.allocator = &memory.allocator;
    drift_tailoring tailoring;
    drift_error error;
    assert_false(drift_tailor(&tailoring, &desc, &error));
    assert_contains(error.message, cause);
    assert_int_equal(tailoring.particle_count + memory.live, 0);
}

TEST(a_sheet_hangs_from_its_top_with_reach_growing_downward)
{
    drift_geometry sheet = test_sheet(5, 9, 1, 2);
    drift_tailoring_desc desc = desc_of(&sheet, NULL);
    desc.settings.held = 0.25f;
    desc.settings.reach = 0.7f;
    drift_tailoring made = tailor(desc);
    assert_int_equal(made.particle_count, 45);
    assert_int_equal(made.link_count, 4 * 9 + 5 * 8 + 4 * 8);
    float mass = 0;
    for (const drift_garment_particle *each = made.particles; each < made.particles + 45; ++each) {
        const float below = drift_max(-each->position.y - 0.25f, 0);
        assert_near(each->tether_length, below, 1e-5);
        assert_near(each->reach, 0.7f * below / 1.75f, 1e-5);
        assert_vec3_near(each->normal, drift_vec3_make(0, 0, 1), 1e-6);
        assert_true(below == 0 ? each->tether == DRIFT_NO_PARTICLE
                               : made.particles[each->tether].position.x == each->position.x);
        mass += each->mass;
    }
    assert_near(mass, 0.5, 1e-5);
    uint32_t borders = 0;
    for (uint32_t i = 0; i < made.link_count; ++i) {
        borders += made.links[i].wings[0] == DRIFT_NO_PARTICLE;
    }
    assert_int_equal(borders, 2 * (4 + 8));
    for (uint32_t i = 0; i < 45; ++i) {
        assert_near(made.bindings[i].share, i >= 10, 1e-5);
    }
    drift_tailoring_release(&made);
    drift_geometry_release(&sheet);
}

TEST(seams_and_second_sides_are_welded_and_loose_pieces_are_held)
{
    drift_geometry part = test_sheet(3, 3, 1, 1);
    drift_geometry whole = {0};
    const drift_affine places[] = {
        drift_affine_identity(),
        drift_affine_at(drift_dvec3_make(0, -1, 0)),
        drift_affine_identity(),
        drift_affine_at(drift_dvec3_make(0, -5, 0)),
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(places); ++i) {
        for (uint32_t *corners = part.indices; i == 2 && corners < part.indices + 24;
             corners += 3) {
            const uint32_t first = corners[0];
            corners[0] = corners[1];
            corners[1] = first;
        }
        drift_geometry_append(&whole, &part, &places[i], (drift_vec4){1, 1, 1, 1});
    }
    drift_tailoring made = tailor(desc_of(&whole, NULL));
    assert_int_equal(made.particle_count, 15 + 9);
    assert_int_equal(made.link_count, 30 + 16);
    for (uint32_t i = 0; i < made.particle_count; ++i) {
        const float y = made.particles[i].position.y;
        assert_near(made.particles[i].reach, y < -2 ? 0 : -y, 1e-5);
        assert_near(fabsf(made.particles[i].normal.z), 1, 1e-6);
    }
    drift_tailoring_release(&made);
    drift_geometry_release(&part);
    drift_geometry_release(&whole);
}

// Rolled to one curvature, a plate's energy is the same however finely it is cut.
TEST(a_fold_is_measured_and_stiffness_does_not_depend_on_fineness)
{
    float energies[2] = {0};
    for (uint32_t fine = 0; fine < 2; ++fine) {
        const uint32_t rows = fine ? 40 : 10;
        drift_geometry sheet = test_sheet(rows + 1, rows + 1, 1, 1);
        for (uint32_t i = 0; i < sheet.vertex_count; ++i) {
            drift_vec3 *place = &sheet.positions[i];
            *place = drift_vec3_make(place->x, sinf(place->y), 1 - cosf(place->y));
        }
        drift_tailoring made = tailor(desc_of(&sheet, NULL));
        for (const drift_garment_link *link = made.links; link < made.links + made.link_count;
             ++link) {
            const bool level = made.particles[link->ends[0]].position.y ==
                               made.particles[link->ends[1]].position.y;
            if (link->wings[0] != DRIFT_NO_PARTICLE) {
                assert_near(link->angle, level ? 1.0 / rows : 0, 1e-4);
                energies[fine] += link->angle * link->angle / link->bend_compliance * (float)rows /
                                  (float)(rows - 1);
            }
        }
        drift_tailoring_release(&made);
        drift_geometry_release(&sheet);
    }
    assert_near(energies[1] / energies[0], 1, 0.01);
}

TEST(paint_says_how_free_each_particle_is)
{
    drift_geometry sheet = test_sheet(3, 2, 1, 1);
    drift_tailoring_desc desc = desc_of(&sheet, NULL);
    desc.settings.paint = DRIFT_PAINT_GREEN;
    expect_refusal(desc, "no colours");
    sheet.colors = drift_allocate(NULL, 6, sizeof(drift_vec4));
    for (uint32_t i = 0; i < 6; ++i) {
        sheet.colors[i] = (drift_vec4){1, sheet.positions[i].x + 0.5f, 1, 1};
    }
    drift_tailoring made = tailor(desc);
    for (uint32_t i = 0; i < 6; ++i) {
        assert_near(made.particles[i].reach, 2 * (made.particles[i].position.x + 0.5f), 1e-6);
    }
    drift_tailoring_release(&made);
    drift_geometry_release(&sheet);
}

TEST(a_vertex_is_bound_to_the_nearest_place_or_left_to_its_skin)
{
    drift_geometry sheet = test_sheet(12, 7, 1, 1);
    drift_geometry mesh = test_sheet(30, 30, 1, 1);
    drift_random random = {1};
    for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
        mesh.positions[i].x = drift_random_range(&random, -0.6f, 0.6f);
        mesh.positions[i].y = drift_random_range(&random, -1.1f, -0.2f);
        mesh.positions[i].z = drift_random_range(&random, -0.15f, 0.15f);
    }
    drift_tailoring made = tailor(desc_of(&mesh, &sheet));
    for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
        const drift_vec3 vertex = mesh.positions[i];
        const drift_vec3 nearest = {drift_clamp(vertex.x, -0.5f, 0.5f), drift_max(vertex.y, -1), 0};
        const float distance = drift_vec3_length(drift_vec3_subtract(vertex, nearest));
        assert_near(made.bindings[i].distance, distance, 1e-5);
        assert_near(made.bindings[i].share, drift_clamp(2 - distance / 0.05f, 0, 1), 1e-3);
    }
    drift_tailoring_release(&made);
    drift_geometry_release(&mesh);
    drift_geometry_release(&sheet);
}

TEST(the_wrong_geometry_is_refused_by_name)
{
    drift_geometry sheet = test_sheet(3, 3, 1, 1);
    drift_geometry box = drift_geometry_box(NULL, drift_vec3_splat(1));
    drift_geometry flat = test_sheet(3, 3, 1, 0);
    drift_geometry dense = test_sheet(257, 256, 1, 1);
    drift_geometry elsewhere = test_sheet(2, 2, 5, 1);
    expect_refusal(desc_of(NULL, NULL), "mesh needs triangles");
    expect_refusal(desc_of(&box, &sheet), "mesh is not skinned");
    expect_refusal(desc_of(&sheet, &box), "sheet is not skinned");
    expect_refusal(desc_of(&flat, NULL), "no area");
    expect_refusal(desc_of(&dense, NULL), "a coarser sheet");
    expect_refusal(desc_of(&elsewhere, &sheet),
                   "does not lie on its sheet: its nearest vertex is 2 away");
    drift_tailoring_desc desc = desc_of(&sheet, NULL);
    desc.collider_count = 33;
    expect_refusal(desc, "at most 32 colliders");
    desc.collider_count = 1;
    expect_refusal(desc, "colliders are NULL");
    desc.colliders = &(drift_garment_collider){.radius = -1};
    expect_refusal(desc, "colliders[0]: garment_collider.radius");
    desc.settings.held_side.y = 0;
    expect_refusal(desc, "held_side");
    desc.fabric.drag = NAN;
    expect_refusal(desc, "drag");
    desc = desc_of(&sheet, NULL);
    sheet.positions[4].z = 1e18f;
    expect_refusal(desc, "particles[0]: mass");
    drift_geometry *made[] = {&sheet, &box, &flat, &dense, &elsewhere};
    for (uint32_t i = 0; i < DRIFT_COUNT(made); ++i) {
        drift_geometry_release(made[i]);
    }
}

// Sets a place, expects the check to name the cause, and puts it back.
#define EXPECT_FAULT(place, value, cause)                                                          \
    memcpy(&kept, &(place), sizeof(place));                                                        \
    (place) = (value);                                                                             \
    assert_false(drift_tailoring_check(&made, &sheet, &error));                                    \
    assert_contains(error.message, cause);                                                         \
    memcpy(&(place), &kept, sizeof(place))

TEST(a_faulty_description_or_another_mesh_is_refused_by_name)
{
    drift_geometry sheet = test_sheet(3, 3, 1, 1);
    drift_tailoring made = tailor(desc_of(&sheet, NULL));
    drift_error error;
    uint64_t kept;
    EXPECT_FAULT(sheet.influences, NULL, "not skinned");
    EXPECT_FAULT(made.vertex_count, 8, "mesh of 8 vertices, but this one has 9");
    EXPECT_FAULT(sheet.positions[5].z, 0.01f,
                 "bindings[5]: its vertex was bound 0 from the cloth but lies 0.01");
    EXPECT_FAULT(made.particles[2].mass, 0, "particles[2]: mass");
    EXPECT_FAULT(made.particles[2].reach, NAN, "particles[2]: reach");
    EXPECT_FAULT(made.particles[2].normal.z, 2, "normal");
    EXPECT_FAULT(made.particles[1].tether, 9, "particle 9, but there are only 9");
    EXPECT_FAULT(made.particles[0].tether, 8, "particle 8, is not held");
    EXPECT_FAULT(made.links[3].length, -1, "links[3]: length");
    EXPECT_FAULT(made.links[3].ends[0], made.links[3].ends[1], "twice");
    EXPECT_FAULT(made.links[0].wings[0], 5, "links[0]: it names particle 4294967295");
    EXPECT_FAULT(made.bindings[1].particles[2], 40, "particle 40");
    EXPECT_FAULT(made.bindings[1].weights[0], 3, "sum of weights");
    EXPECT_FAULT(made.bindings[1].share, 2, "share");
    EXPECT_FAULT(made.links, NULL, "links are NULL");
    EXPECT_FAULT(made.link_count, 1 << 20, "at most 262144 links");
    drift_garment_link many[DRIFT_MOST_PARTICLE_LINKS + 1];
    for (uint32_t i = 0; i < DRIFT_COUNT(many); ++i) {
        many[i] = made.links[0];
    }
    drift_tailoring knotted = made;
    knotted.links = many;
    knotted.link_count = DRIFT_COUNT(many);
    assert_false(drift_tailoring_check(&knotted, &sheet, &error));
    assert_contains(error.message, "more than 256 links");
    assert_true(drift_tailoring_check(&made, &sheet, NULL));
    drift_tailoring_release(&made);
    drift_geometry_release(&sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_hangs_from_its_top_with_reach_growing_downward),
        cmocka_unit_test(seams_and_second_sides_are_welded_and_loose_pieces_are_held),
        cmocka_unit_test(a_fold_is_measured_and_stiffness_does_not_depend_on_fineness),
        cmocka_unit_test(paint_says_how_free_each_particle_is),
        cmocka_unit_test(a_vertex_is_bound_to_the_nearest_place_or_left_to_its_skin),
        cmocka_unit_test(the_wrong_geometry_is_refused_by_name),
        cmocka_unit_test(a_faulty_description_or_another_mesh_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
