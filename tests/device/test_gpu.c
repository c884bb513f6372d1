// The gpu layer's conformance suite: the same tests on every back end, with one device for each.
// A run takes the null one and then test_backend().
#include "rig.h"
#include "support/backend.h"

#include <stdlib.h>

enum {
    MAX_TESTS = 128
};

static int open_rig(void **state, drift_gpu_backend backend)
{
    test_rig *rig = rig_open(backend);
    const drift_gpu_info info = drift_gpu_get_info(rig->gpu);
    print_message("On the %s back end (%s)%s:\n", info.backend, info.driver,
                  info.coarse_depth ? ", with coarse depth" : "");
    *state = rig;
    return 0;
}

static int close_rig(void **state)
{
    drift_free(NULL, *state);
    return 0;
}

// Runs last. The other tests destroy little, and validation names whatever outlives the device.
static void destroying_the_device_frees_all_that_is_left(void **state)
{
    test_rig *rig = *state;
    const int messages = rig->log.count;
    assert_true(rig->memory.live > 0);
    rig_begin(rig);
    drift_gpu_destroy(rig->gpu);
    assert_int_equal(rig->memory.live, 0);
    assert_int_equal(rig->log.count, messages);
}

static int run(const char *name, CMFixtureFunction open)
{
    const test_list lists[] = {picture_tests, write_tests, frame_tests, misuse_tests, block_tests};
    struct CMUnitTest tests[MAX_TESTS];
    size_t count = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(lists); i++) {
        assert_true(count + lists[i].count < MAX_TESTS);
        memcpy(&tests[count], lists[i].tests, lists[i].count * sizeof(tests[0]));
        count += lists[i].count;
    }
    tests[count++] =
        (struct CMUnitTest)cmocka_unit_test(destroying_the_device_frees_all_that_is_left);
    return _cmocka_run_group_tests(name, tests, count, open, close_rig);
}

static int open_null(void **state)
{
    return open_rig(state, DRIFT_GPU_NULL);
}

#ifndef DRIFT_SANITIZE
static int open_chosen(void **state)
{
    return open_rig(state, test_backend());
}
#endif

int main(void)
{
    int failures = run("null", open_null);
#ifndef DRIFT_SANITIZE
    // Older validation layers look for hazards between submissions only when told to.
    setenv("VK_LAYER_ENABLES", "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT",
           0);
    failures += run("chosen", open_chosen);
#endif
    return failures != 0;
}
