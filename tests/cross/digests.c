// Prints "NAME HASH" for the results of what the simulation rests on but no scene reaches in full.
#include "base/hash.h"
#include "base/text.h"
#include "drift/character.h"
#include "drift/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 20000,
    CASTS = 1500,
    GROUND_SIDE = 33, // heights
    HULL_POINTS = 90,
    OBSTACLES = 60,
    WALKERS = 24,
    WALK_TICKS = 120,
};

typedef struct digest {
    drift_random random;
    uint64_t hash;
} digest;

static void add_bytes(digest *sum, const void *bytes, size_t size)
{
    sum->hash = drift_hash_bytes(bytes, size, sum->hash);
}

// Processors differ in which NaN they make.
static void add(digest *sum, double value)
{
    const bool number = !isnan(value);
    add_bytes(sum, &value, number ? sizeof(value) : 0);
}

static float within(digest *sum, float size)
{
    return drift_random_range(&sum->random, -size, size);
}

static drift_vec3 vector_within(digest *sum, float size)
{
    drift_vec3 vector;
    vector.x = within(sum, size);
    vector.y = within(sum, size);
    vector.z = within(sum, size);
    return vector;
}

// Of either sign, with every bit in use, and from 2^-range to 2^range in size.
static double any_number(digest *sum, uint32_t range)
{
    const double high = drift_random_unit(&sum->random);
    const double low = drift_random_unit(&sum->random);
    const int exponent = (int)drift_random_below(&sum->random, 2 * range + 1) - (int)range;
    return ldexp(2 * (high + low * 0x1p-32) - 1, exponent);
}

static void transcendentals(digest *sum)
{
    double (*const functions[])(double) = {drift_sin,  drift_cos, drift_tan, drift_asin,
                                           drift_acos, drift_exp, drift_log};
    const double edges[] = {0, -0.0, 1, -1, 0.5, 709.78, -745.1, 5e-324, 1e22, 1e308, INFINITY};
    for (uint32_t i = 0; i < SAMPLES; ++i) {
        const uint32_t range = i % 4 == 0 ? 1000 : i % 4 == 1 ? 40 : 3;
        const double x = i < DRIFT_COUNT(edges) ? edges[i] : any_number(sum, range);
        const double y = any_number(sum, range);
        for (uint32_t k = 0; k < DRIFT_COUNT(functions); ++k) {
            add(sum, functions[k](x));
        }
        add(sum, drift_atan2(y, x));
        add(sum, drift_pow(fabs(x), y));
    }
}

static void add_parsed(digest *sum, const char *text)
{
    double value = 0;
    if (drift_parse_number(text, text + strlen(text), &value) != text + strlen(text)) {
        abort();
    }
    add(sum, value);
}

static void parsing(digest *sum)
{
    // At or beside half way between two doubles, where a careless reader rounds twice.
    static const char *const hard[] = {
        "9007199254740993",
        "9007199254740993.0000000000000000000000001",
        "1.00000000000000011102230246251565404236316680908203125",
        "1.00000000000000011102230246251565404236316680908203126",
        "2.2250738585072011e-308",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "1.7976931348623158e308",
        "1.7976931348623159e308",
        "1e23",
        "-0",
        "1e-4000000000",
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(hard); ++i) {
        add_parsed(sum, hard[i]);
    }
    for (uint32_t i = 0; i < SAMPLES; ++i) {
        const uint32_t whole = drift_random_bits(&sum->random) >> i % 32;
        const uint32_t fraction = drift_random_bits(&sum->random);
        const int range = i % 2 ? 20 : 335;
        const int exponent = (int)drift_random_below(&sum->random, 2 * range) - range;
        char text[2 * DRIFT_NUMBER_TEXT_SIZE];
        snprintf(text, sizeof(text), "%u.%ue%d", whole, fraction, exponent);
        add_parsed(sum, text);
    }
}

static void formatting(digest *sum)
{
    for (uint32_t i = 0; i < SAMPLES / 4; ++i) {
        const bool single = i % 2;
        const double value = any_number(sum, i % 4 < 2 ? 20 : single ? 126 : 1023);
        char text[DRIFT_NUMBER_TEXT_SIZE];
        drift_format_number(text, single ? (float)value : value, single);
        add_bytes(sum, text, strlen(text));
    }
}

static void randomness(digest *sum)
{
    for (uint32_t i = 0; i < SAMPLES; ++i) {
        add(sum, drift_random_bits(&sum->random));
        add(sum, drift_random_unit(&sum->random));
        add(sum, drift_random_range(&sum->random, -3.7f, 1e5f));
        add(sum, drift_random_below(&sum->random, i * i));
        add(sum, drift_random_hash(i));
    }
}

static const drift_dvec3 middle = {3e7, -2e3, -1e6};

static drift_dvec3 place_above_ground(digest *sum, float height)
{
    const drift_vec3 offset = vector_within(sum, 14);
    return (drift_dvec3){middle.x + offset.x, middle.y + height + offset.y / 14,
                         middle.z + offset.z};
}

static drift_quat any_rotation(digest *sum)
{
    const drift_vec3 axis = vector_within(sum, 1);
    return (drift_quat){axis.x, axis.y, axis.z, within(sum, 1)};
}

static drift_shape any_convex_shape(digest *sum, uint32_t kind)
{
    const float size = 0.6f + within(sum, 0.3f);
    drift_vec3 points[HULL_POINTS];
    switch (kind % 5) {
    case 0:
        return drift_shape_sphere(size);
    case 1:
        return drift_shape_box((drift_vec3){size, 2 * size, 1});
    case 2:
        return drift_shape_capsule(size / 2, 2);
    case 3:
        return drift_shape_cylinder(size, 1);
    default:
        for (uint32_t i = 0; i < HULL_POINTS; ++i) {
            points[i] = vector_within(sum, size);
        }
        return drift_shape_hull(drift_hull_create(NULL, points, HULL_POINTS, NULL));
    }
}

// Hills of every steepness, strewn with obstacles, far from the origin.
static drift_world *make_landscape(digest *sum)
{
    const drift_world_desc desc = drift_world_defaults();
    drift_world *world = drift_world_create(&desc, NULL);
    float heights[GROUND_SIDE * GROUND_SIDE];
    for (uint32_t i = 0; i < DRIFT_COUNT(heights); ++i) {
        heights[i] = within(sum, (float)(i % GROUND_SIDE) / (float)GROUND_SIDE);
    }
    const drift_heightfield_desc ground = {heights, GROUND_SIDE, GROUND_SIDE, {40, 40}};
    drift_body_desc body = drift_body_defaults();
    body.type = DRIFT_BODY_STATIC;
    body.position = middle;
    body.shape = drift_shape_mesh(drift_collision_mesh_create_heightfield(NULL, &ground, NULL));
    for (uint32_t i = 0; i <= OBSTACLES; ++i) {
        drift_body_create(world, &body, NULL);
        drift_shape_release(&body.shape);
        body.position = place_above_ground(sum, 1);
        body.rotation = any_rotation(sum);
        body.shape = any_convex_shape(sum, i);
    }
    drift_shape_release(&body.shape);
    return world;
}

static void add_contact(digest *sum, drift_body body, drift_dvec3 point, drift_vec3 normal)
{
    add(sum, body.slot);
    add_bytes(sum, &point, sizeof(point));
    add_bytes(sum, &normal, sizeof(normal));
}

static void cast_about(digest *sum, bool shapes)
{
    drift_world *world = make_landscape(sum);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < CASTS; ++i) {
        drift_cast cast = {.origin = place_above_ground(sum, 2.5f)};
        cast.translation = vector_within(sum, 8);
        const drift_shape shape = any_convex_shape(sum, shapes ? i : 0);
        drift_hit hit;
        if (shapes ? drift_world_cast_shape(world, &cast, &shape, any_rotation(sum), &hit)
                   : drift_world_cast_ray(world, &cast, &hit)) {
            add(sum, hit.fraction);
            add_contact(sum, hit.body, hit.point, hit.normal);
            hits += 1;
        }
        drift_shape_release(&shape);
    }
    drift_world_destroy(world);
    // Or the hash would be of little but misses.
    if (hits < CASTS / 5) {
        abort();
    }
}

static void rays(digest *sum)
{
    cast_about(sum, false);
}

static void sweeps(digest *sum)
{
    cast_about(sum, true);
}

static void searches(digest *sum)
{
    drift_world *world = make_landscape(sum);
    for (uint32_t i = 0; i < CASTS; ++i) {
        const drift_search search = {.position = place_above_ground(sum, 1.5f)};
        const drift_shape shape = any_convex_shape(sum, i % 4);
        add(sum, drift_world_overlap(world, &search, &shape, any_rotation(sum), NULL, 0));
        drift_closest closest;
        if (!drift_world_closest_point(world, &search, 10, &closest)) {
            abort();
        }
        add_contact(sum, closest.body, closest.point, closest.normal);
    }
    drift_world_destroy(world);
}

static void slopes(digest *sum)
{
    drift_world *world = make_landscape(sum);
    drift_body walkers[WALKERS];
    for (uint32_t i = 0; i < WALKERS; ++i) {
        drift_character_desc desc = drift_character_defaults();
        desc.position = place_above_ground(sum, 2.5f);
        desc.max_slope = 10 + 3 * (float)i;
        walkers[i] = drift_character_create(world, &desc, NULL);
        drift_character_move(world, walkers[i], vector_within(sum, 3));
    }
    for (uint32_t tick = 0; tick < WALK_TICKS; ++tick) {
        drift_world_step(world);
        for (uint32_t i = 0; i < WALKERS; ++i) {
            const drift_character_status status = drift_character_get_status(world, walkers[i]);
            add_contact(sum, status.ground, drift_body_position(world, walkers[i]),
                        status.ground_normal);
        }
    }
    drift_world_destroy(world);
}

int main(void)
{
    static const struct {
        const char *name;
        void (*run)(digest *sum);
    } subjects[] = {
        {"transcendentals", transcendentals},
        {"parsing", parsing},
        {"formatting", formatting},
        {"randomness", randomness},
        {"rays", rays},
        {"sweeps", sweeps},
        {"searches", searches},
        {"slopes", slopes},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(subjects); ++i) {
        digest sum = {.random = {1}};
        subjects[i].run(&sum);
        printf("%s %016" PRIx64 "\n", subjects[i].name, sum.hash);
    }
    return 0;
}
