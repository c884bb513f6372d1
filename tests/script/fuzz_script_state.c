// Damages a running program's state, as a bad checkpoint would, and runs on if the guard admits it.
//
// The first byte says whether the program that loads it has changed. Then come blows.
#include "base/snapshot.h"
#include "script/fuzz_scripts.h"

#include <string.h>

typedef struct blow {
    uint8_t array, manner;
    uint16_t place; // in fours of bytes
    uint32_t value;
} blow;

typedef enum manner {
    SET,
    ADD,
    COPY,
    RESIZE,
    MANNERS,
} manner;

#define SOURCE(fields, variants, locals)                                                           \
    "enum Order { " variants " March(f32), Carry(Crate), Say(String) }\n"                          \
    "data Crate { " fields " mass: f32 = 5, next: Crate?, small: u8, ok: bool }\n"                 \
    "data Chest : Crate { coins: List<u32> = [1], who: Entity, at: Vec2 }\n"                       \
    "data Hoard { chest: Chest, orders: List<Order>, stock: Map<String, Crate>,\n"                 \
    "             counts: Map<u32, Result<i8, String>> }\n"                                        \
    "event Knock { force: f32 = 1 }\n"                                                             \
    "state Asleep { on Knock { become Awake } }\n"                                                 \
    "state Awake { enter { await fixedTime(30ms) become Asleep } }\n"                              \
    "task stir(h: mut Hoard) { " locals "\n"                                                       \
    "    for i, coin in h.chest.coins { for key, crate in h.stock { for n in 0..9 {\n"             \
    "        let order = Order.Say(format(\"{}{}\", key, i))\n"                                    \
    "        await frameTime(0)\n"                                                                 \
    "        push(h.orders, order)\n"                                                              \
    "        h.counts[n] = Err(key)\n"                                                             \
    "        remove(h.counts, n / 2)\n"                                                            \
    "        assert(h == h && has(h.stock, key) && format(\"{} {}\", h, crate) != \"\")\n"         \
    "    } } }\n"                                                                                  \
    "}\n"                                                                                          \
    "task nap() { await wallTime(50ms) }\n"                                                        \
    "task play(h: mut Hoard) {\n"                                                                  \
    "    h.stock = [\"a\": h.chest, format(\"{}\", 1): h.chest]\n"                                 \
    "    h.orders = [Order.March(2), Order.Carry(h.chest)]\n"                                      \
    "    h.counts = [7: Ok(1)]\n"                                                                  \
    "    while true { scope each { spawn stir(h) await nap() await fixedTime(50ms) } }\n"          \
    "}\n"

static drift_program *compile(const char *text)
{
    drift_error error;
    fuzz_source source = {text, strlen(text)};
    const drift_program_desc desc = fuzz_describe(&source);
    drift_program *program = drift_program_compile(&desc, &error);
    fuzz_require(program, error.message);
    return program;
}

typedef struct game {
    drift_scripts *scripts;
    drift_script_record hoard, knock;
    drift_script_task machine, player;
} game;

static game begin(const drift_program *program)
{
    drift_error error = {0};
    game g = {.scripts = fuzz_start(program)};
    g.hoard = drift_script_record_create(g.scripts, "Hoard", &error);
    g.knock = drift_script_record_create(g.scripts, "Knock", &error);
    const drift_script_value hoard = drift_script_record_value(g.hoard);
    g.player = drift_scripts_spawn(g.scripts, "play", &hoard, 1, &error);
    g.machine = drift_script_machine_create(g.scripts, NULL, &error);
    drift_scripts_tick(g.scripts, NULL);
    drift_script_machine_send(g.scripts, g.machine, g.knock, &error);
    fuzz_require(!error.code, error.message);
    return g;
}

static void play_on(const game *g)
{
    drift_error error;
    drift_script_value chest;
    fuzz_tick(g->scripts);
    drift_script_machine_state(g->scripts, g->machine);
    drift_script_machine_send(g->scripts, g->machine, g->knock, &error);
    drift_script_record_get(g->scripts, g->hoard, "chest", &chest, &error);
    drift_script_record_create(g->scripts, "Hoard", &error);
    fuzz_tick(g->scripts);
    drift_script_task_cancel(g->scripts, g->player);
    drift_script_record_release(g->scripts, g->hoard);
    drift_scripts_tick(g->scripts, NULL);
}

static void strike(drift_state_array *array, blow hit)
{
    const size_t places = (size_t)array->count * array->record_size / sizeof(uint32_t);
    if (hit.manner % MANNERS == RESIZE) {
        drift_state_resize(array, hit.place % (array->count + 2));
    } else if (places > 0) {
        uint32_t *words = drift_state_edit_range(array, 0, array->count);
        uint32_t *word = &words[hit.place % places];
        *word = hit.manner % MANNERS == SET   ? hit.value
                : hit.manner % MANNERS == ADD ? *word + (uint32_t)(int8_t)hit.value
                                              : words[hit.value % places];
    }
}

// The damage is done in a state of its own, where no program is there to notice.
static void damage(drift_state *from, const drift_state *into, drift_snapshot *snapshot,
                   const uint8_t *data, size_t size)
{
    drift_state *scratch = drift_state_create(NULL);
    drift_snapshot_clear(snapshot, into);
    for (uint32_t i = 0; drift_state_array_at(from, i); ++i) {
        const drift_state_array *whole = drift_state_array_at(from, i);
        const char *name = drift_state_layout_of(whole).name;
        drift_state_array *array = drift_state_register(scratch, name, whole->record_size, NULL, 0);
        drift_state_resize(array, whole->count);
        if (whole->count > 0) {
            memcpy(array->records, whole->records, (size_t)whole->count * whole->record_size);
        }
        for (size_t at = 0; strstr(name, "script.") && at + sizeof(blow) <= size;
             at += sizeof(blow)) {
            blow hit;
            memcpy(&hit, data + at, sizeof(hit));
            if (hit.array % 16 == i % 16) {
                strike(array, hit);
            }
        }
        void *records =
            drift_snapshot_replace(snapshot, drift_state_array_at(into, i), array->count);
        if (array->count > 0) {
            memcpy(records, array->records, (size_t)array->count * array->record_size);
        }
    }
    drift_state_destroy(scratch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static drift_program *programs[2];
    if (!programs[0]) {
        programs[0] = compile(SOURCE("gone: i16,", "Wait,", ""));
        programs[1] = compile(
            SOURCE("tags: List<String> = [\"new\"],", "Run(i32), Wait,", "let extra = [1, 2]"));
    }
    if (size == 0) {
        return 0;
    }
    drift_error error;
    const game saved = begin(programs[0]);
    const game loading = begin(programs[data[0] % 2]);
    drift_state *state = drift_scripts_state(loading.scripts);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_snapshot *backup = drift_snapshot_create(NULL);
    damage(drift_scripts_state(saved.scripts), state, snapshot, data + 1, size - 1);
    fuzz_require(drift_state_admit(state, snapshot, backup, &error) || size > sizeof(blow),
                 error.message);
    play_on(&loading);
    drift_snapshot_destroy(backup);
    drift_snapshot_destroy(snapshot);
    drift_scripts_destroy(loading.scripts);
    drift_scripts_destroy(saved.scripts);
    return 0;
}
