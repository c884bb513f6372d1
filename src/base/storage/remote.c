#include "base/storage/table.h"
#include "drift/remote_store.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct drift_remote {
    drift_remote_desc desc;
    drift_store *store;
    drift_text_table values;  // as the game sees them
    drift_text_table unsaved; // the newest value of each key that has changed, sent or not
    drift_text_table batch;   // what the transport is sending
    bool loaded, requesting, flushing;
    bool changed;  // since the last update, which is when the time is known
    bool gathered; // whether there are changes that no batch has yet held
    double first_change, last_change;
    uint32_t failures;
    double retry_delay, retry_time;
    drift_error failure;
};

drift_remote_desc drift_remote_defaults(void)
{
    return (drift_remote_desc){
        .quiet_spell = 1, .longest_wait = 10, .first_retry = 1, .longest_retry = 60};
}

static bool same_value(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static const char *value_in(const drift_text_table *table, const char *key)
{
    const drift_store_entry *entry = drift_text_table_find(table, key);
    return entry ? entry->value : NULL;
}

static bool expect_loaded(const drift_remote *remote, drift_error *error)
{
    return remote->loaded ||
           drift_fail(error, DRIFT_ERROR_FILE, "the remote store has not loaded yet%s%s",
                      remote->failures ? ": " : "", drift_remote_get_status(remote).message);
}

static bool get(void *user, const char *key, const char **value, drift_error *error)
{
    const drift_remote *remote = user;
    *value = value_in(&remote->values, key);
    return drift_text_table_find(&remote->unsaved, key) || expect_loaded(remote, error);
}

static bool set(void *user, const char *key, const char *value, drift_error *error)
{
    (void)error;
    drift_remote *remote = user;
    if (!remote->loaded || !same_value(value, value_in(&remote->values, key))) {
        drift_text_table_apply(&remote->values, key, value);
        drift_text_table_put(&remote->unsaved, key, value);
        remote->changed = true;
    }
    return true;
}

static bool list(void *user, drift_key_visitor *visit, void *visitor, drift_error *error)
{
    const drift_remote *remote = user;
    for (uint32_t i = 0; remote->loaded && i < remote->values.entries.count; ++i) {
        visit(visitor, remote->values.entries.items[i].key);
    }
    return expect_loaded(remote, error);
}

static bool check_seconds(const char *name, double seconds, bool may_be_zero, drift_error *error)
{
    return (isfinite(seconds) && (may_be_zero ? seconds >= 0 : seconds > 0)) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "a remote store's %s is %g, but must be %s 0",
                      name, seconds, may_be_zero ? "at least" : "more than");
}

static bool check_desc(const drift_remote_desc *desc, drift_error *error)
{
    if (!desc->transport.begin_load || !desc->transport.begin_save || !desc->transport.poll) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a remote store's transport needs begin_load, begin_save and poll");
    }
    return check_seconds("quiet_spell", desc->quiet_spell, true, error) &&
           check_seconds("longest_wait", desc->longest_wait, true, error) &&
           check_seconds("first_retry", desc->first_retry, false, error) &&
           check_seconds("longest_retry", desc->longest_retry, false, error);
}

drift_remote *drift_remote_create(const drift_remote_desc *desc, drift_error *error)
{
    if (!check_desc(desc, error)) {
        return NULL;
    }
    drift_remote *remote = drift_allocate(desc->allocator, 1, sizeof(*remote));
    remote->desc = *desc;
    remote->values.allocator = desc->allocator;
    remote->unsaved.allocator = desc->allocator;
    remote->batch.allocator = desc->allocator;
    remote->store =
        drift_store_create(desc->allocator, &(drift_store_backend){remote, get, set, list, NULL});
    return remote;
}

void drift_remote_destroy(drift_remote *remote)
{
    if (!remote) {
        return;
    }
    if (remote->unsaved.entries.count > 0) {
        drift_report(remote->desc.logger, DRIFT_LOG_WARNING,
                     "the remote store is closed with %u of its keys unsaved, the first \"%s\"",
                     remote->unsaved.entries.count, remote->unsaved.entries.items[0].key);
    }
    drift_store_destroy(remote->store);
    drift_text_table_release(&remote->values);
    drift_text_table_release(&remote->unsaved);
    drift_text_table_release(&remote->batch);
    drift_free(remote->desc.allocator, remote);
}

drift_store *drift_remote_store(const drift_remote *remote)
{
    return remote->store;
}

static void take_loaded(drift_remote *remote, drift_store_entries loaded)
{
    for (uint32_t i = 0; i < loaded.count; ++i) {
        const drift_store_entry *entry = &loaded.entries[i];
        drift_error cause;
        if (!drift_store_check(entry->key, entry->value, &cause)) {
            drift_report(remote->desc.logger, DRIFT_LOG_WARNING,
                         "an entry of the remote store is left where it is: %s", cause.message);
        } else if (!drift_text_table_find(&remote->unsaved, entry->key)) {
            drift_text_table_apply(&remote->values, entry->key, entry->value);
        }
    }
    remote->loaded = true;
}

// A key that has changed again meanwhile stays unsaved.
static void note_batch_saved(drift_remote *remote)
{
    for (uint32_t i = 0; i < remote->batch.entries.count; ++i) {
        const drift_store_entry *sent = &remote->batch.entries.items[i];
        if (same_value(sent->value, value_in(&remote->unsaved, sent->key))) {
            drift_text_table_apply(&remote->unsaved, sent->key, NULL);
        }
    }
}

static void note_failure(drift_remote *remote, const drift_error *cause, double now)
{
    const double delay = remote->failures ? 2 * remote->retry_delay : remote->desc.first_retry;
    remote->retry_delay = delay < remote->desc.longest_retry ? delay : remote->desc.longest_retry;
    remote->retry_time = now + remote->retry_delay;
    remote->failure = *cause;
    if (remote->failures == 0) {
        drift_report(remote->desc.logger, DRIFT_LOG_WARNING,
                     "cannot %s the remote store, and will keep trying: %s",
                     remote->loaded ? "save to" : "load", cause->message);
    }
    remote->failures += 1;
}

static void poll_request(drift_remote *remote, double now)
{
    const drift_remote_transport *transport = &remote->desc.transport;
    drift_store_entries loaded = {0};
    drift_error cause = {DRIFT_ERROR_FILE, "the transport gave no reason"};
    const drift_remote_answer answer = transport->poll(transport->user, &loaded, &cause);
    if (answer == DRIFT_REMOTE_WAITING) {
        return;
    }
    remote->requesting = false;
    if (answer != DRIFT_REMOTE_SUCCEEDED) {
        note_failure(remote, &cause, now);
    } else if (remote->loaded) {
        remote->failures = 0;
        note_batch_saved(remote);
    } else {
        remote->failures = 0;
        take_loaded(remote, loaded);
    }
    drift_text_table_release(&remote->batch);
}

static bool request_is_due(const drift_remote *remote, double now)
{
    if (remote->failures > 0) {
        return now >= remote->retry_time;
    }
    return !remote->loaded ||
           (remote->unsaved.entries.count > 0 &&
            (remote->flushing || now >= remote->last_change + remote->desc.quiet_spell ||
             now >= remote->first_change + remote->desc.longest_wait));
}

static drift_store_entries entries_of(const drift_text_table *table)
{
    return (drift_store_entries){table->entries.items, table->entries.count};
}

static void begin_request(drift_remote *remote)
{
    const drift_remote_transport *transport = &remote->desc.transport;
    remote->requesting = true;
    if (!remote->loaded) {
        transport->begin_load(transport->user);
        return;
    }
    for (uint32_t i = 0; i < remote->unsaved.entries.count; ++i) {
        const drift_store_entry *change = &remote->unsaved.entries.items[i];
        drift_text_table_put(&remote->batch, change->key, change->value);
    }
    remote->flushing = false;
    remote->gathered = false;
    transport->begin_save(transport->user, entries_of(&remote->batch));
}

void drift_remote_update(drift_remote *remote, double now)
{
    if (remote->requesting) {
        poll_request(remote, now);
    }
    if (remote->changed) {
        remote->first_change = remote->gathered ? remote->first_change : now;
        remote->last_change = now;
        remote->gathered = true;
        remote->changed = false;
    }
    if (remote->unsaved.entries.count == 0) {
        remote->gathered = false;
        remote->flushing = false;
    }
    if (!remote->requesting && request_is_due(remote, now)) {
        begin_request(remote);
    }
}

void drift_remote_flush(drift_remote *remote)
{
    remote->flushing = remote->unsaved.entries.count > 0;
    remote->retry_time = -DBL_MAX;
}

drift_remote_status drift_remote_get_status(const drift_remote *remote)
{
    drift_remote_status status = {DRIFT_REMOTE_IDLE, remote->loaded, remote->failures, ""};
    if (remote->failures > 0) {
        status.state = DRIFT_REMOTE_FAILED;
        status.message = remote->failure.message;
    } else if (remote->loaded && remote->requesting) {
        status.state = DRIFT_REMOTE_SAVING;
    } else if (!remote->loaded || remote->unsaved.entries.count > 0) {
        status.state = DRIFT_REMOTE_PENDING;
    }
    return status;
}

drift_store_entries drift_remote_unsaved(const drift_remote *remote)
{
    return entries_of(&remote->unsaved);
}
