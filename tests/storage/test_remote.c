#include "drift/random.h"
#include "drift/remote_store.h"
#include "support/test.h"

#include <stdio.h>

enum {
    MOST_KEYS = 8,
    MOST_REQUESTS = 64,
    STEPS_A_SECOND = 8, // so that times are exact
};

// A server in memory, whose answer to the request under way is whatever the test has chosen.
typedef struct rig {
    drift_store *server;
    drift_remote_answer answer;
    bool applies_refused; // as when only the reply is lost
    bool loading, busy;
    drift_store_entries batch;
    drift_store_entry sent[MOST_KEYS];
    char values[MOST_KEYS][DRIFT_STORE_MAX_KEY_SIZE];
    uint32_t loads, saves;
    double now, request_times[MOST_REQUESTS];
    test_allocator counter;
    test_logger log;
    drift_remote *remote;
    drift_store *store;
} rig;

static const char *value_of(drift_store *store, const char *key)
{
    const char *value;
    assert_true(drift_store_get(store, key, &value, NULL));
    return value ? value : "(none)";
}

static void note_request(rig *self, bool loading)
{
    assert_false(self->busy);
    self->busy = true;
    self->loading = loading;
    self->request_times[(self->loads + self->saves) % MOST_REQUESTS] = self->now;
    self->loads += loading;
    self->saves += !loading;
}

static void begin_load(void *user)
{
    note_request(user, true);
}

static void begin_save(void *user, drift_store_entries changes)
{
    rig *self = user;
    assert_true(changes.count > 0);
    note_request(self, false);
    self->batch = changes;
}

static drift_store_entries everything(rig *self)
{
    drift_store_keys found;
    assert_true(drift_store_list(self->server, "", &found, NULL));
    for (uint32_t i = 0; i < found.count; ++i) {
        snprintf(self->values[i], sizeof(self->values[i]), "%s",
                 value_of(self->server, found.keys[i]));
        self->sent[i] = (drift_store_entry){found.keys[i], self->values[i]};
    }
    return (drift_store_entries){self->sent, found.count};
}

static drift_remote_answer poll_server(void *user, drift_store_entries *loaded, drift_error *error)
{
    rig *self = user;
    assert_true(self->busy);
    self->busy = self->answer == DRIFT_REMOTE_WAITING;
    const bool arrives = self->answer == DRIFT_REMOTE_SUCCEEDED || self->applies_refused;
    for (uint32_t i = 0; !self->busy && !self->loading && arrives && i < self->batch.count; ++i) {
        const drift_store_entry change = self->batch.entries[i];
        assert_true(change.value ? drift_store_set(self->server, change.key, change.value, NULL)
                                 : drift_store_remove(self->server, change.key, NULL));
    }
    if (self->answer == DRIFT_REMOTE_REFUSED) {
        drift_fail(error, DRIFT_ERROR_FILE, "the server is down");
    } else if (self->loading) {
        *loaded = everything(self);
    }
    return self->answer;
}

static int set_up(void **state)
{
    rig *self = drift_allocate(NULL, 1, sizeof(*self));
    test_allocator_start(&self->counter);
    test_logger_start(&self->log);
    self->answer = DRIFT_REMOTE_SUCCEEDED;
    self->server = drift_store_in_memory(NULL);
    drift_store_set(self->server, "level", "3", NULL);
    drift_store_set(self->server, "volume", "50", NULL);
    drift_remote_desc desc = drift_remote_defaults();
    desc.allocator = &self->counter.allocator;
    desc.logger = &self->log.logger;
    desc.transport = (drift_remote_transport){self, begin_load, begin_save, poll_server};
    self->remote = drift_remote_create(&desc, NULL);
    self->store = drift_remote_store(self->remote);
    *state = self;
    return 0;
}

static int tear_down(void **state)
{
    rig *self = *state;
    drift_remote_destroy(self->remote);
    drift_store_destroy(self->server);
    const bool leaked = self->counter.live != 0;
    drift_free(NULL, self);
    return leaked;
}

static void pass(rig *self, double seconds)
{
    for (const double end = self->now + seconds; self->now < end;) {
        drift_remote_update(self->remote, self->now);
        self->now += 1 / (double)STEPS_A_SECOND;
    }
}

static drift_remote_state state_of(const rig *self)
{
    return drift_remote_get_status(self->remote).state;
}

static void it_loads_once_and_does_not_take_not_yet_for_none(void **state)
{
    rig *self = *state;
    self->answer = DRIFT_REMOTE_WAITING;
    assert_true(drift_store_set(self->store, "volume", "80", NULL));
    pass(self, 5);
    const char *value;
    drift_error error;
    assert_false(drift_store_get(self->store, "level", &value, &error));
    assert_contains(error.message, "not loaded yet");
    assert_false(drift_store_clear(self->store, "", &error));
    assert_string_equal(value_of(self->store, "volume"), "80");
    assert_int_equal(state_of(self), DRIFT_REMOTE_PENDING);

    self->answer = DRIFT_REMOTE_SUCCEEDED;
    pass(self, 100);
    assert_string_equal(value_of(self->store, "level"), "3");
    assert_string_equal(value_of(self->store, "volume"), "80");
    assert_string_equal(value_of(self->server, "volume"), "80");
    assert_int_equal(self->loads, 1);
    assert_int_equal(self->saves, 1);
    assert_int_equal(state_of(self), DRIFT_REMOTE_IDLE);
}

static void drag_slider(rig *self, int steps)
{
    for (int step = 0; step < steps; ++step) {
        char value[DRIFT_STORE_MAX_KEY_SIZE];
        snprintf(value, sizeof(value), "%d", step);
        assert_true(drift_store_set(self->store, "volume", value, NULL));
        pass(self, 1 / (double)STEPS_A_SECOND);
    }
}

static void a_drag_leaves_as_one_batch_after_a_quiet_spell(void **state)
{
    rig *self = *state;
    pass(self, 1);
    self->answer = DRIFT_REMOTE_WAITING;
    assert_true(drift_store_remove(self->store, "level", NULL));
    drag_slider(self, 2 * STEPS_A_SECOND + 1);
    assert_int_equal(state_of(self), DRIFT_REMOTE_PENDING);
    pass(self, 2);
    assert_int_equal(state_of(self), DRIFT_REMOTE_SAVING);
    assert_near(self->request_times[1], 1 + 2 + 1, 0);
    assert_int_equal(self->batch.count, 2);

    self->answer = DRIFT_REMOTE_SUCCEEDED;
    pass(self, 1);
    assert_string_equal(value_of(self->server, "volume"), "16");
    assert_string_equal(value_of(self->server, "level"), "(none)");

    // Neither is a change, and at rest nothing is allocated.
    const long allocations = self->counter.allocations;
    assert_true(drift_store_set(self->store, "volume", "16", NULL));
    assert_true(drift_store_remove(self->store, "level", NULL));
    pass(self, 20);
    assert_int_equal(self->saves, 1);
    assert_int_equal(self->counter.allocations, allocations);
}

static void changes_that_never_pause_still_leave(void **state)
{
    rig *self = *state;
    pass(self, 1);
    drag_slider(self, 25 * STEPS_A_SECOND);
    assert_int_equal(self->saves, 2);
    assert_near(self->request_times[1], 1 + 10, 0);
}

static void retries_double_up_to_a_limit_and_start_over_after_a_success(void **state)
{
    rig *self = *state;
    self->answer = DRIFT_REMOTE_REFUSED;
    pass(self, 200);
    const double delays[] = {1, 2, 4, 8, 16, 32, 60, 60};
    for (uint32_t i = 0; i < DRIFT_COUNT(delays); ++i) {
        // Each is answered one step after it is made.
        assert_near(self->request_times[i + 1] - self->request_times[i], delays[i] + 0.125, 0);
    }
    const drift_remote_status status = drift_remote_get_status(self->remote);
    assert_int_equal(status.state, DRIFT_REMOTE_FAILED);
    assert_int_equal(status.failures, 9);
    assert_string_equal(status.message, "the server is down");
    assert_int_equal(self->log.count, 1);

    self->answer = DRIFT_REMOTE_SUCCEEDED;
    pass(self, 60);
    assert_int_equal(state_of(self), DRIFT_REMOTE_IDLE);
    self->answer = DRIFT_REMOTE_REFUSED;
    drag_slider(self, 1);
    pass(self, 3);
    assert_near(self->request_times[11] - self->request_times[10], 1.125, 0);
}

static void a_resend_does_not_undo_what_changed_meanwhile(void **state)
{
    rig *self = *state;
    pass(self, 1);
    self->answer = DRIFT_REMOTE_WAITING;
    drift_store_set(self->store, "volume", "old", NULL);
    drift_store_set(self->store, "level", "4", NULL);
    pass(self, 2);
    drift_store_set(self->store, "volume", "new", NULL);
    assert_string_equal(self->batch.entries[1].value, "old");
    self->answer = DRIFT_REMOTE_REFUSED;
    pass(self, 0.5);
    self->answer = DRIFT_REMOTE_SUCCEEDED;
    pass(self, 2);
    assert_string_equal(value_of(self->server, "volume"), "new");
    assert_string_equal(value_of(self->server, "level"), "4");
    assert_int_equal(self->saves, 2);
}

static void a_flush_tries_once_at_once_and_what_is_unsaved_can_be_had(void **state)
{
    rig *self = *state;
    pass(self, 1);
    self->answer = DRIFT_REMOTE_REFUSED;
    drift_store_set(self->store, "level", "4", NULL);
    for (uint32_t flushes = 1; flushes <= 2; ++flushes) {
        drift_remote_flush(self->remote);
        pass(self, 0.5);
        assert_int_equal(self->saves, flushes);
    }
    const drift_store_entries unsaved = drift_remote_unsaved(self->remote);
    assert_int_equal(unsaved.count, 1);
    assert_string_equal(unsaved.entries[0].value, "4");
    drift_remote_destroy(self->remote);
    self->remote = NULL;
    assert_contains(self->log.last, "unsaved, the first \"level\"");
}

static void expect_same(drift_store *store, drift_store *want, const char *const *keys)
{
    for (; *keys; ++keys) {
        assert_string_equal(value_of(store, *keys), value_of(want, *keys));
    }
}

static void whenever_it_is_idle_the_server_has_every_change(void **state)
{
    static const char *const keys[] = {"level", "volume", "name", NULL};
    rig *self = *state;
    drift_store *plain = drift_store_in_memory(NULL);
    drift_store_set(plain, "level", "3", NULL);
    drift_store_set(plain, "volume", "50", NULL);
    drift_random random = {1};
    uint32_t idle_steps = 0;
    for (int step = 0; step < 50000; ++step) {
        const char *key = keys[drift_random_below(&random, 3)];
        const uint32_t choice = drift_random_below(&random, 16);
        for (int i = 0; choice < 3 && i < 2; ++i) {
            drift_store *store = i ? plain : self->store;
            assert_true(choice ? drift_store_set(store, key, keys[choice], NULL)
                               : drift_store_remove(store, key, NULL));
        }
        self->answer = drift_random_below(&random, 3);
        self->applies_refused = drift_random_below(&random, 2);
        pass(self, 1 / (double)STEPS_A_SECOND);
        if (state_of(self) == DRIFT_REMOTE_IDLE) {
            expect_same(self->server, plain, keys);
            expect_same(self->store, plain, keys);
            idle_steps += 1;
        }
    }
    assert_true(idle_steps > 1000 && self->saves > 500);
    drift_store_destroy(plain);
}

TEST(a_bad_description_is_refused_by_name)
{
    drift_remote_desc desc = drift_remote_defaults();
    drift_error error;
    assert_null(drift_remote_create(&desc, &error));
    assert_contains(error.message, "transport needs");
    desc.transport = (drift_remote_transport){NULL, begin_load, begin_save, poll_server};
    desc.first_retry = 0;
    assert_null(drift_remote_create(&desc, &error));
    assert_contains(error.message, "first_retry is 0, but must be more than 0");
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_RIG(it_loads_once_and_does_not_take_not_yet_for_none),
        WITH_RIG(a_drag_leaves_as_one_batch_after_a_quiet_spell),
        WITH_RIG(changes_that_never_pause_still_leave),
        WITH_RIG(retries_double_up_to_a_limit_and_start_over_after_a_success),
        WITH_RIG(a_resend_does_not_undo_what_changed_meanwhile),
        WITH_RIG(a_flush_tries_once_at_once_and_what_is_unsaved_can_be_had),
        WITH_RIG(whenever_it_is_idle_the_server_has_every_change),
        cmocka_unit_test(a_bad_description_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
