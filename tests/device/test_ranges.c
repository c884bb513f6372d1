// The suballocator under the GPU's memory, against a map of every byte.
#include "base/hash.h"
#include "device/gpu/ranges.h"
#include "support/test.h"

enum {
    SPAN = 4096,
    PIECE_COUNT = 48,
    STEP_COUNT = 5000,
};

static bool has_gap(const bool *used, uint64_t size, uint64_t alignment)
{
    for (uint64_t start = 0; start + size <= SPAN; start += alignment) {
        if (!memchr(used + start, true, size)) {
            return true;
        }
    }
    return false;
}

TEST(pieces_are_aligned_never_overlap_and_join_up_again)
{
    drift_ranges ranges = {0};
    drift_ranges_give(&ranges, (drift_range){.size = SPAN});
    bool used[SPAN] = {0};
    drift_range pieces[PIECE_COUNT] = {0};
    uint32_t refusals = 0;
    for (uint64_t step = 0; step < STEP_COUNT; step++) {
        const uint64_t dice = drift_hash_mix(step);
        drift_range *piece = &pieces[dice % PIECE_COUNT];
        const uint64_t size = 1 + (dice >> 16) % 300;
        const uint64_t alignment = 1u << (dice >> 32) % 8;
        if (piece->size) {
            drift_ranges_give(&ranges, *piece);
            memset(used + piece->offset, false, piece->size);
            piece->size = 0;
        } else if (drift_ranges_take(&ranges, size, alignment, piece)) {
            assert_int_equal(piece->size, size);
            assert_int_equal(piece->offset % alignment, 0);
            assert_true(piece->offset + size <= SPAN);
            assert_null(memchr(used + piece->offset, true, size));
            memset(used + piece->offset, true, size);
        } else {
            assert_false(has_gap(used, size, alignment));
            refusals++;
        }
    }
    assert_in_range(refusals, 1, STEP_COUNT / 4);
    for (uint32_t i = 0; i < PIECE_COUNT; i++) {
        if (pieces[i].size) {
            drift_ranges_give(&ranges, pieces[i]);
        }
    }
    assert_true(drift_ranges_take(&ranges, SPAN, SPAN, &pieces[0]));
    drift_ranges_release(&ranges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_aligned_never_overlap_and_join_up_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
