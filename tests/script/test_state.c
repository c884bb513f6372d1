// Scripts as part of the state: rewinding, collecting, limits, and what a file may bring.
#include "base/snapshot.h"
#include "base/state.h"
#include "script/hosting.h"

#include <stdio.h>

// Aliases, cycles, every kind of container, and records that span pages, under steady churn.
static const char churn[] =
    "import { create, attach, destroy } from \"drift/ecs\"\n"
    "enum Slot { Empty, Named(String), Held(Node) }\n"
    "data Node { n: u32, next: Node?, at: Vec3 }\n"
    "data Store { nodes: List<Node>, by: Map<String, Node>, slots: List<Slot>, same: Node, seed: "
    "u32 = 1 }\n"
    "component Mote { x: f32, label: String }\n"
    "event Made { node: Node }\n"
    "on Made as m { var node = m.node node.n += 1 }\n"
    "system Drift { update { for e in query<Mote>() { e.Mote.x += 0.1 } } }\n"
    "fn roll(s: mut Store, below: u32) -> u32 { s.seed = s.seed *% 1664525 +% 1013904223\n"
    "    return s.seed / 256 % below }\n"
    "task tend(w: World, node: mut Node) {\n"
    "    let e = ecs.create(w) ecs.attach(w, e, \"Mote\")\n"
    "    for i in 0..3 { await fixedTime(30ms) node.at.x += e.Mote.x e.Mote.label = format(\"{}\", "
    "node.n) }\n"
    "    ecs.destroy(w, e)\n"
    "}\n"
    "task churn(w: World, s: mut Store, most: u32) {\n"
    "    s.same.next = some(s.same)\n"
    "    while true {\n"
    "        for i in 0..most / 8 {\n"
    "            let node = Node { n: i, next: some(s.same), at: vec3(0 / 0, 1, 2) }\n"
    "            insert(s.nodes, roll(s, len(s.nodes) + 1), node)\n"
    "            if len(s.nodes) > most { removeAt(s.nodes, roll(s, most)) }\n"
    "            s.by[format(\"k{}\", roll(s, most))] = node\n"
    "            remove(s.by, format(\"k{}\", roll(s, most)))\n"
    "            push(s.slots, Slot.Held(node))\n"
    "            s.slots[roll(s, len(s.slots))] = Slot.Named(format(\"{}\", i))\n"
    "            if len(s.slots) > most { clear(s.slots) }\n"
    "            emit Made { node: s.same }\n"
    "        }\n"
    "        var picked = s.nodes[roll(s, len(s.nodes))]\n"
    "        picked.at.x = 0\n"
    "        spawn tend(w, picked)\n"
    "        await fixedTime(0)\n"
    "    }\n"
    "}\n"
    "fn aliased(s: Store) -> u32 {\n"
    "    for node in s.nodes { if let next = node.next { assertEqual(next.n, s.same.n) } }\n"
    "    return s.same.n\n"
    "}\n";

static drift_script_record start_churn(host *h, uint32_t most)
{
    h->main = h->main ? h->main : churn;
    start(h);
    const drift_script_record store = make(h, "Store");
    spawn(h, "churn", WITH(WORLD, RECORD(store), NUMBER(most)));
    return store;
}

static drift_state_array *array_named(host *h, const char *name)
{
    uint32_t index = 0;
    while (strcmp(drift_state_layout_of(drift_state_array_at(h->state, index)).name, name) != 0) {
        ++index;
    }
    return drift_state_array_at(h->state, index);
}

TEST(a_rewind_of_any_tick_comes_out_the_same_through_collections)
{
    enum {
        TICKS = 300,
        DEPTH = 3
    };
    host h = {0};
    const drift_script_record store = start_churn(&h, 200);
    const drift_state_array *heap = array_named(&h, "script.heap");
    drift_history *history = drift_history_create(h.state, DEPTH + 1);
    uint32_t collections = 0;
    for (uint32_t now = 0; now < TICKS; ++now) {
        drift_history_save(history, now);
        const uint64_t fingerprint = drift_state_fingerprint(h.state);
        if (now >= DEPTH) {
            assert_true(
                drift_state_restore(h.state, drift_history_find(history, now - DEPTH), NULL));
            tick(&h, DEPTH);
            assert_int_equal(drift_state_fingerprint(h.state), fingerprint);
        }
        const uint32_t size = heap->count;
        tick(&h, 1);
        collections += heap->count < size;
        assert_true(drift_state_audit(h.state, NULL));
    }
    assert_in_range(collections, 3, TICKS / 10);
    assert_number(call(&h, "aliased", WITH(RECORD(store))), 25 * (TICKS + 1));
    drift_history_destroy(history);
    stop(&h);
}

TEST(a_snapshot_goes_on_alike_in_fresh_scripts)
{
    host h = {0};
    host fresh = {.main = churn};
    const drift_script_record store = start_churn(&h, 200);
    start(&fresh);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    tick(&h, 50);
    drift_script_record_release(h.scripts, make(&h, "Node"));
    drift_state_save(h.state, snapshot);
    assert_true(drift_state_restore(fresh.state, snapshot, NULL));
    for (host *each = &h; each; each = each == &h ? &fresh : NULL) {
        make(each, "Node");
        tick(each, 100);
        assert_number(call(each, "aliased", WITH(RECORD(store))), 25 * 151);
    }
    assert_int_equal(drift_state_fingerprint(fresh.state), drift_state_fingerprint(h.state));
    drift_snapshot_destroy(snapshot);
    stop(&fresh);
    stop(&h);
}

TEST(steady_churn_is_bounded_and_allocates_nothing)
{
    host h = {.memory = 256 << 10};
    start_churn(&h, 200);
    tick(&h, 600);
    const long allocations = h.counter.allocations;
    for (uint32_t i = 0; i < 600; ++i) {
        tick(&h, 1);
        assert_in_range(array_named(&h, "script.heap")->count * sizeof(double), 1, h.memory);
    }
    assert_int_equal(h.counter.allocations, allocations);
    stop(&h);
}

// As a later release's would, with more types in its libraries.
TEST(a_fingerprint_is_of_what_a_program_does_and_not_of_what_else_it_has)
{
    static const char *const types[] = {"Door", "Swing: Shut Open", NULL};
    static const drift_script_library more = {"game/doors", .types = types, .functions = NULL,
                                              .function_count = 0};
    static const drift_script_library *const libraries[] = {&more, &drift_script_ecs, NULL};
    char source[sizeof(churn) + 100];
    snprintf(source, sizeof(source),
             "data Early { xs: List<Door> } fn idle() { assert(1 > 2) }\n%s", churn);
    host h = {0};
    host later = {.main = source, .libraries = libraries};
    start_churn(&h, 200);
    start_churn(&later, 200);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    tick(&h, 20);
    tick(&later, 20);
    assert_int_equal(drift_state_fingerprint(later.state), drift_state_fingerprint(h.state));
    drift_state_save(h.state, snapshot);
    assert_true(drift_state_restore(later.state, snapshot, NULL));
    tick(&h, 1);
    assert_int_not_equal(drift_state_fingerprint(later.state), drift_state_fingerprint(h.state));
    tick(&later, 1);
    assert_int_equal(drift_state_fingerprint(later.state), drift_state_fingerprint(h.state));
    drift_snapshot_destroy(snapshot);
    stop(&later);
    stop(&h);
}

static const char greedy[] =
    "import { create } from \"drift/ecs\"\n"
    "data Bag { n: u32, xs: List<Bag>, by: Map<u32, u32> }\n"
    "fn bag() -> Bag { return Bag { n: 0, xs: [], by: [:] } }\n"
    "fn spin(b: mut Bag) { while true { b.n += 1 } }\n"
    "fn dive(b: mut Bag) { b.n += 1 dive(b) b.n = 0 }\n"
    "fn hoard(b: mut Bag) { while true { push(b.xs, bag()) b.n += 1 } }\n"
    "fn index(b: mut Bag) { while true { b.by[b.n] = 1 b.n += 1 } }\n"
    "fn litter(b: mut Bag) { while true { bag() b.n += 1 } }\n"
    "fn shout(b: mut Bag) { var s = \"a\" while true { s = format(\"{}{}\", s, s) b.n += 1 } }\n"
    "fn coil(b: mut Bag) { var c = bag() push(b.xs, b) push(c.xs, c) b.n = 1 c.n = 1 assert(b == "
    "c) }\n"
    "task idle() { await fixedTime(1000) }\n"
    "task crowd(b: mut Bag) { while true { spawn idle() b.n += 1 } }\n"
    "fn breed(b: mut Bag) { spawn crowd(b) }\n"

    "fn some_work() -> u32 { var xs: List<Bag> = [] for i in 0..100 { push(xs, bag()) } return "
    "len(xs) }\n"
    "task steady(b: mut Bag) { while true { b.n += some_work() await fixedTime(0) } }\n"
    "task waste(b: mut Bag) { await fixedTime(0) litter(b) }\n"
    "task hang(b: mut Bag) { await fixedTime(0) spin(b) }\n";

// Returns the fingerprint.
static uint64_t overreach(const char *function, const char *fault)
{
    host h = {.main = greedy, .budget = 1000000, .memory = 256 << 10};
    start(&h);
    const drift_script_record bag = make(&h, "Bag");
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_snapshot *backup = drift_snapshot_create(NULL);
    drift_state_fingerprint(h.state);
    assert_contains(fault_of(&h, function, WITH(RECORD(bag))), fault);
    assert_contains(h.error.message, "main.drs:");
    assert_true(drift_state_audit(h.state, NULL));
    drift_state_save(h.state, snapshot);
    assert_true(drift_state_admit(h.state, snapshot, backup, NULL));
    assert_true(field(&h, bag, "n").number > 0);
    drift_script_record_release(h.scripts, bag);
    tick(&h, 1);
    assert_number(call(&h, "some_work", NOTHING), 100);
    const uint64_t fingerprint = drift_state_fingerprint(h.state);
    drift_snapshot_destroy(snapshot);
    drift_snapshot_destroy(backup);
    stop(&h);
    return fingerprint;
}

TEST(a_limit_stops_one_call_at_the_same_place_and_leaves_the_state_sound)
{
    static const char *const cases[][2] = {{"spin", "used up its budget of 1000000 steps"},
                                           {"dive", "nested too deeply"},
                                           {"hoard", "used up their 0.25 MiB"},
                                           {"index", "used up their 0.25 MiB"},
                                           {"litter", "used up their 0.25 MiB"},
                                           {"shout", "used up their 0.25 MiB"},
                                           {"breed", "used up their 0.25 MiB"},
                                           {"coil", "hold themselves"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const uint64_t first = overreach(cases[i][0], cases[i][1]);
        assert_int_equal(overreach(cases[i][0], cases[i][1]), first);
    }
}

TEST(what_scripts_put_in_entities_counts_against_their_memory)
{
    static const char *const deeds[] = {"", "ecs.attach(world, e, \"Wide\")",
                                        "ecs.attach(world, e, \"Sign\") e.Sign.text = long(e)"};
    static const uint32_t most[] = {4096, 1024, 256};
    for (uint32_t i = 0; i < DRIFT_COUNT(deeds); ++i) {
        char source[1024];
        snprintf(
            source, sizeof(source),
            "import { create, attach, has } from \"drift/ecs\"\ncomponent Sign { text: String }\n"
            "component Wide { a: Vec3?, b: Vec3?, c: Vec3?, d: Vec3?, e: Vec3?, f: Vec3?, g: Vec3? "
            "}\n"
            "fn long(e: Entity) -> String { var s = format(\"{}\", e)\n"
            "    for i in 0..7 { s = format(\"{}{}\", s, s) } return s }\n"
            "system Breed { update { for i in 0..4 { let e = ecs.create(world) %s } } }\n",
            deeds[i]);
        host h = {.main = source, .memory = 256 << 10};
        start(&h);
        while (drift_scripts_tick(h.scripts, NULL) == 0) {
            assert_in_range(drift_entity_count(h.entities), 1, most[i]);
        }
        assert_contains(h.log.last, "used up their 0.25 MiB");
        assert_in_range(drift_entity_count(h.entities), most[i] / 4, most[i]);
        stop(&h);
    }
}

TEST(a_task_that_overreaches_takes_no_other_with_it)
{
    host h = {.main = greedy, .budget = 100000, .memory = 256 << 10};
    start(&h);
    const drift_script_record bag = make(&h, "Bag");
    const drift_script_value spare = RECORD(make(&h, "Bag"));
    spawn(&h, "waste", WITH(spare));
    spawn(&h, "hang", WITH(spare));
    spawn(&h, "steady", WITH(RECORD(bag)));
    assert_int_equal(drift_scripts_tick(h.scripts, NULL), 2);
    assert_number(field(&h, bag, "n"), 200);

    // A tick stops once two budgets are spent, and the rest go on in the next. Each of these has a
    // hundredth of one, since its like has run away.
    for (uint32_t i = 0; i < 300; ++i) {
        spawn(&h, "hang", WITH(spare));
    }
    const uint32_t first = drift_scripts_tick(h.scripts, NULL);
    assert_in_range(first, 190, 201);
    assert_int_equal(drift_scripts_tick(h.scripts, NULL), 300 - first);
    stop(&h);
}

// Whether it was admitted. If it was, it must run soundly.
static bool admit_damaged(host *h, const drift_snapshot *sound, drift_state_array *array,
                          size_t offset, uint32_t damage)
{
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_snapshot *backup = drift_snapshot_create(NULL);
    drift_state_restore(h->state, sound, NULL);
    char *bytes = drift_state_edit_range(array, 0, array->count);
    uint32_t word;
    memcpy(&word, bytes + offset, sizeof(word));
    word += damage;
    memcpy(bytes + offset, &word, sizeof(word));
    drift_state_save(h->state, snapshot);
    drift_state_restore(h->state, sound, NULL);
    const uint64_t before = drift_state_fingerprint(h->state);
    const bool admitted = drift_state_admit(h->state, snapshot, backup, &h->error);
    assert_true(admitted || drift_state_fingerprint(h->state) == before);
    for (uint32_t i = 0; admitted && i < 2; ++i) {
        drift_state_fingerprint(h->state);
        drift_scripts_tick(h->scripts, NULL);
        assert_true(drift_state_audit(h->state, NULL));
    }
    drift_snapshot_destroy(snapshot);
    drift_snapshot_destroy(backup);
    return admitted;
}

// Read once by the program that wrote it, and once by one that must migrate it.
TEST(damage_to_any_word_is_refused_or_harmless)
{
    static const char *const names[] = {"script.header", "script.tasks", "script.holds",
                                        "script.heap",   "script.types", "script.members"};
    static const uint32_t damages[] = {1, UINT32_MAX, 1u << 31};
    char source[sizeof(churn) + 100];
    snprintf(source, sizeof(source), "fn early() -> List<String> { return [\"text\"] }\n%s", churn);
    host h = {.budget = 10000};
    host later = {.main = source, .budget = 10000};
    start_churn(&h, 8);
    start(&later);
    tick(&h, 3);
    drift_snapshot *sound = drift_snapshot_create(NULL);
    drift_state_save(h.state, sound);
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(names); ++i) {
        host *reader = i % 2 ? &later : &h;
        drift_state_restore(reader->state, sound, NULL);
        drift_state_array *array = array_named(reader, names[i / 2]);
        const size_t words = (size_t)array->count * array->record_size / sizeof(uint32_t);
        uint32_t refused = 0;
        for (size_t k = 0; k < words * DRIFT_COUNT(damages); ++k) {
            refused += !admit_damaged(reader, sound, array, k % words * sizeof(uint32_t),
                                      damages[k / words]);
        }
        assert_int_not_equal(refused, 0);
        assert_true(admit_damaged(reader, sound, array, 0, 0));
    }
    drift_snapshot_destroy(sound);
    stop(&later);
    stop(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_of_any_tick_comes_out_the_same_through_collections),
        cmocka_unit_test(a_snapshot_goes_on_alike_in_fresh_scripts),
        cmocka_unit_test(steady_churn_is_bounded_and_allocates_nothing),
        cmocka_unit_test(a_fingerprint_is_of_what_a_program_does_and_not_of_what_else_it_has),
        cmocka_unit_test(a_limit_stops_one_call_at_the_same_place_and_leaves_the_state_sound),
        cmocka_unit_test(what_scripts_put_in_entities_counts_against_their_memory),
        cmocka_unit_test(a_task_that_overreaches_takes_no_other_with_it),
        cmocka_unit_test(damage_to_any_word_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
