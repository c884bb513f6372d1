// Our meshopt decoder, on what the packaged library encodes.
#include "content/gltf/meshopt.h"
#include "support/test.h"

#if DRIFT_WITH_MESHOPTIMIZER

#include "base/hash.h"

#include <meshoptimizer.h>

enum {
    COUNT = 3000,
    ROOM = 1 << 18
};

TEST(what_the_library_encodes_comes_back)
{
    uint32_t *source = drift_allocate(NULL, ROOM, 1);
    uint8_t *stream = drift_allocate(NULL, ROOM, 1);
    uint32_t *got = drift_allocate(NULL, ROOM, 1);
    uint32_t *want = drift_allocate(NULL, ROOM, 1);
    for (uint32_t i = 0; i < ROOM / sizeof(uint32_t); ++i) {
        const uint32_t noise = (uint32_t)drift_hash_mix(i);
        source[i] = noise % 11 == 0 ? noise % COUNT : i / 3 + i % 3 + (i / 500 % 2) * (noise % 7);
    }
    for (uint32_t stride = 4; stride <= 64; stride += 20) {
        const size_t size = meshopt_encodeVertexBuffer(stream, ROOM, source, COUNT, stride);
        const drift_meshopt_layout layout = {.count = COUNT, .stride = stride};
        assert_true(drift_meshopt_decode(&layout, (drift_bytes){stream, size}, (uint8_t *)got));
        assert_memory_equal(got, source, COUNT * stride);
    }
    meshopt_encodeIndexVersion(1);
    size_t size = meshopt_encodeIndexSequence(stream, ROOM, source, COUNT);
    drift_meshopt_layout layout = {DRIFT_MESHOPT_INDICES, .count = COUNT, .stride = 4};
    assert_true(drift_meshopt_decode(&layout, (drift_bytes){stream, size}, (uint8_t *)got));
    assert_memory_equal(got, source, COUNT * sizeof(uint32_t));

    // It may turn a triangle's corners, so this is against its own decoder.
    size = meshopt_encodeIndexBuffer(stream, ROOM, source, COUNT);
    layout.mode = DRIFT_MESHOPT_TRIANGLES;
    assert_int_equal(meshopt_decodeIndexBuffer(want, COUNT, 4, stream, size), 0);
    assert_true(drift_meshopt_decode(&layout, (drift_bytes){stream, size}, (uint8_t *)got));
    assert_memory_equal(got, want, COUNT * sizeof(uint32_t));
    void *const arrays[] = {source, stream, got, want};
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        drift_free(NULL, arrays[i]);
    }
}

#else

TEST(what_the_library_encodes_comes_back)
{
    print_message("skipped: this build lacks meshoptimizer\n");
    skip();
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_library_encodes_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
