// A host for the runtime's suites: scripts from texts, and calls that must go one way or the other.
#ifndef DRIFT_TESTS_SCRIPT_HOSTING_H
#define DRIFT_TESTS_SCRIPT_HOSTING_H

#include "drift/script.h"
#include "support/test.h"
#ifdef THROUGH_C_COMPILER
#include "script/through_c.h"
#endif

// Its sources are main.drs and other.drs. It must stay where it is.
typedef struct host {
    const char *main, *other;
    const drift_script_library *const *libraries;
    const drift_schema *const *components;
    uint64_t budget;
    uint32_t memory;
    drift_scripts_desc desc;
    drift_program *program;
    void *library; // that holds it as C
    drift_scripts *scripts;
    drift_state *state;
    drift_entities *entities;
    test_allocator counter;
    test_logger log;
    drift_error error;
} host;

#define NUMBER drift_script_number
#define TEXT drift_script_text
#define RECORD drift_script_record_value
#define WORLD drift_script_handle(0)
// As an array and its length.
#define WITH(...)                                                                                  \
    (const drift_script_value[]){__VA_ARGS__},                                                     \
        DRIFT_COUNT(((const drift_script_value[]){__VA_ARGS__}))
#define NOTHING NULL, 0

static inline bool read_source(void *user, const char *path, const char **bytes, size_t *size,
                               drift_error *error)
{
    const host *h = user;
    *bytes = strcmp(path, "main.drs") == 0 ? h->main : h->other;
    *size = *bytes ? strlen(*bytes) : 0;
    return *bytes || drift_fail(error, DRIFT_ERROR_FILE, "%s: there is no such file", path);
}

static inline void ignore_diagnostic(void *user, const drift_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

static inline drift_program_desc sources_of(host *h)
{
    static const char *const others[] = {"other.drs", NULL};
    drift_program_desc desc = drift_program_defaults();
    desc.file = "main.drs";
    desc.more_files = h->other ? others : NULL;
    desc.libraries = h->libraries ? h->libraries : desc.libraries;
    desc.components = h->components;
    desc.read = read_source;
    desc.diagnose = ignore_diagnostic;
    desc.user = h;
    desc.allocator = &h->counter.allocator;
    return desc;
}

// Compiles, and leaves h->desc to be changed before create().
static inline void prepare(host *h)
{
    test_allocator_start(&h->counter);
    test_logger_start(&h->log);
    const drift_program_desc sources = sources_of(h);
    h->program = drift_program_compile(&sources, &h->error);
    if (!h->program) {
        fail_msg("%s", h->error.message);
    }
    h->desc = drift_scripts_defaults();
    h->desc.libraries = sources.libraries;
    h->desc.host = h;
    h->desc.budget = h->budget ? h->budget : h->desc.budget;
    h->desc.memory = h->memory ? h->memory : h->desc.memory;
    h->desc.allocator = &h->counter.allocator;
    h->desc.logger = &h->log.logger;
}

static inline bool create(host *h)
{
#ifdef THROUGH_C_COMPILER
    const drift_program *program = through_c(h->program, &h->library);
#else
    const drift_program *program = h->program;
#endif
    h->scripts = drift_scripts_create(program, &h->desc, &h->error);
    h->state = h->scripts ? drift_scripts_state(h->scripts) : NULL;
    h->entities = h->scripts ? drift_scripts_entities(h->scripts) : NULL;
    return h->scripts;
}

static inline void start(host *h)
{
    prepare(h);
    if (!create(h)) {
        fail_msg("%s", h->error.message);
    }
}

static inline void stop(host *h)
{
    drift_scripts_destroy(h->scripts);
    drift_program_destroy(h->program);
#ifdef THROUGH_C_COMPILER
    assert_true(!h->library || dlclose(h->library) == 0);
#endif
    assert_int_equal(h->counter.live, 0);
}

static inline drift_script_value call(host *h, const char *function,
                                      const drift_script_value *arguments, uint32_t count)
{
    drift_script_value result = {0};
    if (!drift_scripts_call(h->scripts, function, arguments, count, &result, &h->error)) {
        fail_msg("%s", h->error.message);
    }
    return result;
}

// The result as text.
static inline const char *shown(host *h, const char *function, const drift_script_value *arguments,
                                uint32_t count)
{
    const char *text =
        drift_scripts_call_for_text(h->scripts, function, arguments, count, &h->error);
    return text ? text : h->error.message;
}

static inline const char *fault_of(host *h, const char *function,
                                   const drift_script_value *arguments, uint32_t count)
{
    return drift_scripts_call(h->scripts, function, arguments, count, NULL, &h->error)
               ? "no fault"
               : h->error.message;
}

static inline drift_script_task spawn(host *h, const char *task,
                                      const drift_script_value *arguments, uint32_t count)
{
    const drift_script_task spawned =
        drift_scripts_spawn(h->scripts, task, arguments, count, &h->error);
    if (!spawned.id) {
        fail_msg("%s", h->error.message);
    }
    return spawned;
}

static inline void tick(host *h, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; ++i) {
        if (drift_scripts_tick(h->scripts, NULL) > 0) {
            fail_msg("%s", h->log.last);
        }
    }
}

static inline drift_script_record make(host *h, const char *type)
{
    const drift_script_record record = drift_script_record_create(h->scripts, type, &h->error);
    if (!record.generation) {
        fail_msg("%s", h->error.message);
    }
    return record;
}

static inline drift_script_value field(host *h, drift_script_record record, const char *name)
{
    drift_script_value value = {0};
    if (!drift_script_record_get(h->scripts, record, name, &value, &h->error)) {
        fail_msg("%s", h->error.message);
    }
    return value;
}

#define assert_number(value, wanted)                                                               \
    do {                                                                                           \
        const drift_script_value got = (value);                                                    \
        assert_int_equal(got.kind, DRIFT_SCRIPT_NUMBER);                                           \
        assert_near(got.number, wanted, 0);                                                        \
    } while (0)

#endif
