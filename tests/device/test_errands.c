#include "base/text.h"
#include "drift/errand.h"
#include "drift/window.h"
#include "support/test.h"

static drift_data shout(const void *message, size_t size)
{
    drift_buffer reply = {0};
    drift_buffer_print(&reply, "%.*s!", (int)size, (const char *)message);
    return drift_buffer_to_data(&reply);
}

TEST(each_errand_gets_its_own_copy_of_the_message_and_gives_its_own_reply)
{
    char message[] = "a";
    drift_errand *errands[3];
    for (uint32_t i = 0; i < DRIFT_COUNT(errands); ++i, ++message[0]) {
        errands[i] = drift_errand_start(shout, message, 1);
    }
    drift_errand_cancel(errands[1]);
    for (uint32_t i = 0; i < DRIFT_COUNT(errands); i += 2) {
        drift_data reply;
        while (!drift_errand_poll(errands[i], &reply)) {
            drift_clock_sleep(0.001);
        }
        assert_string_equal(reply.bytes, i == 0 ? "a!" : "c!");
        drift_data_release(&reply);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_errand_gets_its_own_copy_of_the_message_and_gives_its_own_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
