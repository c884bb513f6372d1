// Scripts' components, systems, queries and prefabs, in a host's entities.
#include "drift/transform.h"
#include "script/hosting.h"

#include <stdio.h>

#define ECS                                                                                        \
    "import { create, attach, detach, destroy, instantiate, count, has, read, write } from "       \
    "\"drift/ecs\"\n"

static const drift_schema *component(host *h, const char *name)
{
    const drift_schema *schema = drift_component_find(h->entities, name);
    assert_non_null(schema);
    return schema;
}

static drift_script_value entity_with(host *h, const char *name)
{
    const drift_entity entity = drift_entity_create(h->entities, NULL, NULL);
    assert_true(drift_entity_set(h->entities, entity, component(h, name), NULL, NULL));
    return drift_script_entity(entity);
}

TEST(the_host_sees_a_scripts_component_as_any_other)
{
    host h = {.main =
                  "enum Mood { Calm, Cross }\n"
                  "component Pet { age: u16 = 3, name: String = \"Rex\", mood: Mood = Mood.Cross,\n"
                  "    weight: f64?, big: i64 = -9007199254740991 }\n"
                  "fn show(w: World, e: Entity) -> String {\n"
                  "    return format(\"{} {} {} {} {}\", e.Pet.age, e.Pet.name, e.Pet.mood, "
                  "e.Pet.weight, e.Pet.big) }\n"
                  "system Age { update { for e in query<Pet>() {\n"
                  "    e.Pet.age += 1 e.Pet.name = \"Old\" e.Pet.weight = some(2.5) } } }\n"};
    struct {
        uint16_t age;
        drift_text name;
        uint32_t mood;
        double weight;
        bool has_weight;
        int64_t big, spare;
    } pet;
    start(&h);
    const drift_script_value e = entity_with(&h, "Pet");
    assert_string_equal(shown(&h, "show", WITH(WORLD, e)), "3 Rex Cross none -9007199254740991");
    tick(&h, 2);
    assert_int_equal(component(&h, "Pet")->size, sizeof(pet));
    assert_true(drift_entity_get(h.entities, e.entity, component(&h, "Pet"), &pet));
    assert_true(pet.age == 5 && pet.mood == 1 && pet.has_weight && pet.weight == 2.5);
    assert_string_equal(drift_text_read(h.entities, pet.name), "Old");
    drift_entity_destroy(h.entities, e.entity);
    assert_string_equal(shown(&h, "show", WITH(WORLD, e)), "0  Calm none 0");
    stop(&h);
}

TEST(a_script_works_on_the_hosts_components)
{
    host h = {.main = "component transform from host { position: Vec3 }\n"
                      "system Rise { update { for e in query<transform>() { e.transform.position.y "
                      "+= 0.5 } } }\n"
                      "fn fling(w: World, e: Entity) { e.transform.position.x = 1 / 0 }\n"};
    start(&h);
    const drift_script_value e = entity_with(&h, "transform");
    drift_transform transform = drift_transform_defaults();
    transform.position.x = 1e8 + 0.125;
    assert_true(drift_entity_set(h.entities, e.entity, &drift_transform_schema, &transform, NULL));
    tick(&h, 3);
    assert_contains(fault_of(&h, "fling", WITH(WORLD, e)), "a component holds only finite numbers");
    drift_entity_get(h.entities, e.entity, &drift_transform_schema, &transform);
    assert_near(transform.position.x, 1e8 + 0.125, 0);
    assert_near(transform.position.y, 1.5, 0);
    stop(&h);
}

static void assert_refused(const char *source, const char *other, const char *message)
{
    host h = {.main = source, .other = other};
    prepare(&h);
    assert_false(create(&h));
    assert_contains(h.error.message, message);
    stop(&h);
}

TEST(what_cannot_be_registered_is_refused)
{
    assert_refused("component Wings from host { }", NULL,
                   "main.drs:1: the host has no component `Wings`");
    assert_refused("component transform { }", NULL, "the host has taken the name `transform`");
    assert_refused("component transform from host { position: f32 }", NULL,
                   "transform.position has another type");
    assert_refused("component A { x: f32 }", "component A { y: f32 }",
                   "other.drs:1: A.y is not in the component");
    assert_refused("system A { after B update { } }", NULL, "there is no such system");
    assert_refused("system A { after B update { } } system B { after A update { } }", NULL,
                   "cycle");
    assert_refused("system A { update { } }", "system A { update { } }", "two systems are called");
}

TEST(systems_run_in_order_at_their_rates_and_outlast_each_others_faults)
{
    host h = {.main = "component Log { n: u64 }\n"
                      "fn note(w: World, digit: u64) { for e in query<Log>() { e.Log.n = e.Log.n * "
                      "10 + digit } }\n"
                      "system Last { after Slow update { note(world, 3) } }\n"
                      "system Bad { update { note(world, 1) assert(false) note(world, 9) } }\n"
                      "system Slow { update at 30Hz { note(world, 2) } }\n"
                      "fn log(w: World, e: Entity) -> u64 { return e.Log.n }\n"};
    start(&h);
    const drift_script_value e = entity_with(&h, "Log");
    for (uint32_t i = 0; i < 3; ++i) {
        assert_int_equal(drift_scripts_tick(h.scripts, NULL), 1);
    }
    assert_number(call(&h, "log", WITH(WORLD, e)), 12313123);
    assert_int_equal(h.log.count, 1);
    assert_contains(h.log.last, "the system \"Bad\" failed: main.drs:4:38");
    stop(&h);
}

TEST(in_a_system_destroying_waits_and_creating_does_not)
{
    host h = {.main =
                  ECS "component Egg { }\ncomponent Shell { }\nprefab Laid { Egg { } Shell { } }\n"
                      "system Hatch { update {\n"
                      "    let before = ecs.count(world, \"Egg\")\n"
                      "    for e in query<Egg>() {\n"
                      "        ecs.destroy(world, e)\n"
                      "        ecs.instantiate(world, \"Laid\")\n"
                      "        let twin = ecs.instantiate(world, \"Laid\")\n"
                      "        ecs.detach(world, twin, \"Shell\")\n"
                      "        assert(ecs.has(world, twin, \"Shell\"))\n"
                      "    }\n"
                      "    assertEqual(ecs.count(world, \"Egg\"), before * 3)\n"
                      "} }\n"};
    start(&h);
    entity_with(&h, "Egg");
    tick(&h, 10);
    assert_int_equal(drift_entity_count(h.entities), 1024);
    assert_int_equal(drift_component_count(h.entities, component(&h, "Shell")), 512);
    stop(&h);
}

TEST(a_system_is_held_to_what_it_declares)
{
    static const char *const deeds[] = {
        "ecs.instantiate(world, name(\"Both\"))", "ecs.write(world, e, name(\"B\"), \"n\", 1)",
        "ecs.read(world, e, name(\"B\"), \"n\")", "ecs.attach(world, e, name(\"B\"))",
        "ecs.detach(world, e, name(\"B\"))",      "ecs.count(world, name(\"B\"))",
        "emit Poke { world: world, e: e }"};
    for (uint32_t i = 0; i < DRIFT_COUNT(deeds); ++i) {
        char source[1024];
        snprintf(source, sizeof(source),
                 ECS
                 "component A { n: u32 } component B { n: u32 } prefab Both { A { } B { } }\n"
                 "system Sly { writes A update { for e in query<A>() {\n"
                 "    e.A.n += 1 %s e.A.n += 10 } } }\n"
                 "fn name(s: String) -> String { return s }\n"
                 "event Poke { world: World, e: Entity }\n"
                 "fn poke(w: World, e: Entity) { e.B.n = 1 } on Poke as p { poke(p.world, p.e) }\n"
                 "fn show(w: World, e: Entity) -> String { return format(\"{} {} {} {}\", e.A.n, "
                 "e.B.n,\n"
                 "    ecs.count(w, \"A\"), ecs.count(w, \"B\")) }\n",
                 deeds[i]);
        host h = {.main = source};
        start(&h);

        const drift_script_value both = entity_with(&h, "A");
        drift_entity_set(h.entities, both.entity, component(&h, "B"), NULL, NULL);
        assert_int_equal(drift_scripts_tick(h.scripts, NULL), 1);
        assert_contains(h.log.last, "B, which is not among its");
        assert_contains(h.log.last, "in the system Sly, at main.drs:4:16");
        assert_string_equal(shown(&h, "show", WITH(WORLD, both)), "1 0 1 1");
        stop(&h);
    }
}

TEST(a_query_follows_the_smallest_store_and_passes_by_the_parked)
{
    host h = {.main = ECS
              "component A { n: u32 } component B { } component C { }\n"
              "fn fill(w: World) -> Entity {\n"
              "    var all: List<Entity> = []\n"
              "    for i in 0..8 { let e = ecs.create(w) ecs.attach(w, e, \"A\") e.A.n = i "
              "push(all, e) }\n"
              "    let order: List<u32> = [6, 1, 4, 2, 7]\n"
              "    for i in order { ecs.attach(w, all[i], \"B\") }\n"
              "    ecs.detach(w, all[1], \"B\") ecs.attach(w, all[2], \"C\")\n"
              "    return all[4]\n"
              "}\n"
              "fn by_runs(w: World) -> List<u32> { var seen: List<u32> = []\n"
              "    for e in query<A, B>().without<C>() { push(seen, e.A.n) } return seen }\n"
              "fn singly(w: World) -> List<u32> { var seen: List<u32> = []\n"
              "    for e in query<A, B>().without<C>() { ecs.create(w) push(seen, e.A.n) } return "
              "seen }\n"
              "fn first(w: World) -> u32 { for a in query<A, B>() { for b in query<C, A>() {\n"
              "    return a.A.n * 10 + b.A.n } } return 0 }\n"
              "fn pairs(w: World) -> u32 { var sum: u32 = 0\n"
              "    for e in query<B>() { sum += first(w) } return sum }\n"};
    start(&h);
    const drift_entity fourth = call(&h, "fill", WITH(WORLD)).entity;
    assert_string_equal(shown(&h, "by_runs", WITH(WORLD)), "[6, 7, 4]");
    assert_string_equal(shown(&h, "singly", WITH(WORLD)), "[6, 7, 4]");
    assert_number(call(&h, "pairs", WITH(WORLD)), 4 * 62);
    drift_entity_set_parked(h.entities, fourth, true);
    assert_string_equal(shown(&h, "by_runs", WITH(WORLD)), "[6, 7]");
    assert_string_equal(shown(&h, "singly", WITH(WORLD)), "[6, 7]");
    stop(&h);
}

TEST(texts_in_components_outlast_their_collection)
{
    host h = {.main = "component Sign { text: String, kept: String = \"default\", n: u32 }\n"
                      "system Paint { update { for e in query<Sign>() {\n"
                      "    e.Sign.n += 1 e.Sign.kept = \"\"\n"
                      "    e.Sign.text = format(\"a sign that is long enough to be worth "
                      "collecting {}\", e.Sign.n) } } }\n"
                      "fn show(w: World, e: Entity) -> String { return format(\"{}{}\", "
                      "e.Sign.text, e.Sign.kept) }\n"};
    start(&h);
    const drift_script_value first = entity_with(&h, "Sign");
    tick(&h, 5000);
    assert_string_equal(shown(&h, "show", WITH(WORLD, first)),
                        "a sign that is long enough to be worth collecting 5000");
    assert_string_equal(shown(&h, "show", WITH(WORLD, entity_with(&h, "Sign"))), "default");
    stop(&h);
}

typedef struct slot {
    drift_text label;
    uint32_t kind;
    drift_entity owner;
    int16_t count;
    bool lit, has_weight;
    float weight;
} slot;
typedef struct bag {
    drift_list slots;
} bag;

static const char *const slot_kinds[] = {"food", "fire-wood", NULL};
static const drift_field slot_fields[] = {
    {DRIFT_FIELD(slot, label, TEXT)},
    {DRIFT_FIELD(slot, kind, ENUM), .choices = slot_kinds, .initial = {1}},
    {DRIFT_FIELD(slot, owner, ENTITY)},
    {DRIFT_FIELD(slot, count, I16), .initial = {-3}},
    {DRIFT_FIELD(slot, lit, BOOL), .initial = {1}},
    DRIFT_OPTIONAL(slot, weight, F32)};
static const drift_schema slot_schema = DRIFT_SCHEMA("slot", slot, slot_fields, NULL);
static const drift_field slot_item = {.type = DRIFT_FIELD_STRUCT, .schema = &slot_schema};
static const drift_field bag_fields[] = {{DRIFT_FIELD(bag, slots, LIST), .item = &slot_item}};
static const drift_schema bag_schema = DRIFT_SCHEMA("bag", bag, bag_fields, NULL);

// Compiled for bag_schema, whatever is registered.
static bool create_with_bag(host *h, const drift_schema *registered)
{
    static const drift_schema *const components[] = {&bag_schema, NULL};
    *h = (host){.components = components,
                .main = "fn pack(w: World, e: Entity) -> List<slot> { e.bag = bag { slots: [\n"
                        "slot { owner: e }, slot { owner: e, label: \"pie\", kind: SlotKind.Food, "
                        "weight: 2 }] } return e.bag.slots }"};
    prepare(h);
    h->desc.state = drift_state_create(NULL);
    h->desc.entities = drift_entities_create(NULL, h->desc.state, NULL);
    assert_true(drift_component_register(h->desc.entities, registered, NULL));
    return create(h);
}

static void stop_with_bag(host *h)
{
    stop(h);
    drift_entities_destroy(h->desc.entities);
    drift_state_destroy(h->desc.state);
}

TEST(a_list_of_the_hosts_structs_is_one_of_records_with_their_defaults)
{
    host h;
    assert_true(create_with_bag(&h, &bag_schema));
    const drift_script_value e = entity_with(&h, "bag");
    const char *text = shown(&h, "pack", WITH(WORLD, e));
    assert_contains(text, "label: \"\", kind: FireWood");
    assert_contains(text, "count: -3, lit: true, weight: none");
    assert_contains(text, "weight: some(2)");
    bag packed;
    uint32_t count;
    drift_entity_get(h.entities, e.entity, &bag_schema, &packed);
    const slot *slots = drift_list_read(h.entities, packed.slots, sizeof(slot), &count);
    assert_true(count == 2 && slots[0].kind == 1 && !slots[0].has_weight && slots[1].kind == 0);
    assert_true(slots[1].weight == 2 && drift_entity_equal(slots[1].owner, e.entity));
    assert_string_equal(drift_text_read(h.entities, slots[1].label), "pie");
    stop_with_bag(&h);

    static const drift_field number = {.type = DRIFT_FIELD_F32};
    static const drift_field fields[] = {{DRIFT_FIELD(bag, slots, LIST), .item = &number}};
    static const drift_schema other = DRIFT_SCHEMA("bag", bag, fields, NULL);
    assert_false(create_with_bag(&h, &other));
    assert_contains(h.error.message, "bag.slots has other items in the host");
    stop_with_bag(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_sees_a_scripts_component_as_any_other),
        cmocka_unit_test(a_script_works_on_the_hosts_components),
        cmocka_unit_test(what_cannot_be_registered_is_refused),
        cmocka_unit_test(systems_run_in_order_at_their_rates_and_outlast_each_others_faults),
        cmocka_unit_test(in_a_system_destroying_waits_and_creating_does_not),
        cmocka_unit_test(a_system_is_held_to_what_it_declares),
        cmocka_unit_test(a_query_follows_the_smallest_store_and_passes_by_the_parked),
        cmocka_unit_test(texts_in_components_outlast_their_collection),
        cmocka_unit_test(a_list_of_the_hosts_structs_is_one_of_records_with_their_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
