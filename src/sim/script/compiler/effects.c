// What each function may do, through all that it calls, against what its annotations say.
#include "sim/script/compiler/compiler.h"

#include <string.h>

// Each is the bit of its place.
static const struct {
    const char *name;
    bool deterministic, slow;
} effects[] = {
    {"allocates", true, false},         {"", true, false},
    {"ecs.read", true, false},          {"ecs.write", true, false},
    {"scene.read", true, false},        {"physics.read", true, false},
    {"chemistry.read", true, false},    {"chemistry.write", true, false},
    {"navigation.read", true, false},   {"navigation.write", true, false},
    {"behavior.read", true, false},     {"network.read", true, false},
    {"persistence.read", true, true},   {"clock.read", false, false},
    {"input.read", false, false},       {"scene.write", false, false},
    {"physics.write", false, false},    {"behavior.write", false, false},
    {"animation.write", false, false},  {"audio.write", false, true},
    {"persistence.write", false, true}, {"network.write", false, false},
    {"editor", false, false},           {"ai", false, true},
    {"nondeterministic", false, false}, {"host", false, true},
};

enum {
    UNSAID = DRS_EFFECT_ALLOCATES | DRS_EFFECT_RUNS_OTHERS, // no annotation but @hot minds these
};

static bool is_no_effect(const char *word, size_t length)
{
    static const char *const words[] = {"pure", "output", "local", "frame", "cue"};
    bool found = false;
    for (uint32_t i = 0; i < DRIFT_COUNT(words); ++i) {
        found |= strlen(words[i]) == length && strncmp(words[i], word, length) == 0;
    }
    return found;
}

// One that is not known counts as the last.
uint32_t drs_parse_effects(const char *text)
{
    uint32_t bits = 0;
    for (size_t length; text && *(text += strspn(text, " ")); text += length) {
        length = strcspn(text, " ");
        uint32_t i = 0;
        while (i + 1 < DRIFT_COUNT(effects) &&
               (strlen(effects[i].name) != length || strncmp(effects[i].name, text, length) != 0)) {
            ++i;
        }
        bits |= is_no_effect(text, length) ? 0 : 1u << i;
    }
    return bits;
}

static uint32_t effects_where(bool deterministic, bool slow)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(effects); ++i) {
        bits |=
            (deterministic && effects[i].deterministic) || (slow && effects[i].slow) ? 1u << i : 0;
    }
    return bits;
}

static const char *first_name(uint32_t bits)
{
    return effects[__builtin_ctz(bits)].name;
}

static uint32_t effects_of(const drs_deed *deed)
{
    return deed->callee ? deed->callee->effects : deed->effects;
}

// From each function to its callers, for as long as any has more to pass on.
void drs_infer_effects(drs_compiler *c)
{
    uint32_t *last_call = DRIFT_ARENA_NEW(&c->arena, uint32_t, c->routines.count); // plus one
    uint32_t *earlier_call = DRIFT_ARENA_NEW(&c->arena, uint32_t, c->deeds.count);
    for (uint32_t i = 0; i < c->deeds.count; ++i) {
        const drs_deed *deed = &c->deeds.items[i];
        deed->owner->effects |= deed->effects;
        if (deed->callee) {
            earlier_call[i] = last_call[deed->callee->index];
            last_call[deed->callee->index] = i + 1;
        }
    }
    DRIFT_ARRAY(const drs_routine *) changed = {0};
    for (uint32_t i = 0; i < c->routines.count; ++i) {
        DRIFT_ARRAY_PUSH(c->allocator, &changed, c->routines.items[i]);
    }
    while (changed.count > 0) {
        const drs_routine *callee = changed.items[--changed.count];
        for (uint32_t call = last_call[callee->index]; call; call = earlier_call[call - 1]) {
            drs_routine *caller = c->deeds.items[call - 1].owner;
            if (callee->effects & ~caller->effects) {
                caller->effects |= callee->effects;
                DRIFT_ARRAY_PUSH(c->allocator, &changed, caller);
            }
        }
    }
    DRIFT_ARRAY_FREE(c->allocator, &changed);
}

bool drs_may_restructure(const drs_compiler *c, uint32_t first_deed, uint32_t end_deed)
{
    const uint32_t harmless = drs_parse_effects("allocates ecs.read clock.read input.read");
    for (uint32_t i = first_deed; i < end_deed; ++i) {
        if (effects_of(&c->deeds.items[i]) & ~harmless) {
            return true;
        }
    }
    return false;
}

void drs_reach(drs_compiler *c, drs_routine *from, bool within_file)
{
    c->reached.count = 0;
    if (from->visit != c->visit) {
        from->visit = c->visit;
        DRS_PUSH(c, reached, from);
    }
    for (uint32_t next = 0; next < c->reached.count; ++next) {
        const drs_routine *routine = c->reached.items[next];
        for (uint32_t i = routine->first_deed; i < routine->end_deed; ++i) {
            drs_routine *callee = c->deeds.items[i].callee;
            if (callee && callee->visit != c->visit &&
                (!within_file || callee->unit == from->unit)) {
                callee->visit = c->visit;
                DRS_PUSH(c, reached, callee);
            }
        }
    }
}

// The host call from which the routine has one of those effects.
static const drs_deed *find_cause(drs_compiler *c, drs_routine *routine, uint32_t bits)
{
    c->visit += 1;
    drs_reach(c, routine, false);
    for (uint32_t next = 0;; ++next) {
        for (uint32_t i = c->reached.items[next]->first_deed; i < c->reached.items[next]->end_deed;
             ++i) {
            if (c->deeds.items[i].effects & bits) {
                return &c->deeds.items[i];
            }
        }
    }
}

static void check_promise(drs_compiler *c, drs_routine *routine, const char *promise,
                          uint32_t allowed, uint32_t code)
{
    const drs_node *node = routine->declaration;
    const uint32_t broken = routine->effects & ~allowed;
    if (broken && drs_find_annotation(node, promise) && !drs_has_said_enough(c)) {
        const drs_deed *cause = find_cause(c, routine, broken);
        drs_report(c, code, node->start, node->name_start + node->name->length,
                   "`%s` is @%s, but has the effect %s\nthat comes from `%s`, in `%s` at %s:%u",
                   node->name->text, promise, first_name(cause->effects & broken), cause->what,
                   cause->owner->name->text, cause->owner->unit->source.path,
                   drs_site_of(cause->owner->unit, cause->node->start).line);
    }
}

static void check_hot_deeds(drs_compiler *c, const drs_routine *hot, const drs_routine *routine)
{
    const uint32_t slow = effects_where(false, true);
    for (uint32_t i = routine->first_deed; i < routine->end_deed; ++i) {
        const drs_deed *deed = &c->deeds.items[i];
        const char *way = routine == hot ? "" : ", and reaches this";
        if (deed->effects & DRS_EFFECT_ALLOCATES) {
            DRS_REPORT(c, 400, deed->node, "`%s` is @hot%s, so it cannot use %s", hot->name->text,
                       way, deed->what);
        } else if (deed->effects & slow) {
            DRS_REPORT(c, 401, deed->node,
                       "`%s` is @hot%s, so it cannot call `%s`, which has the effect %s",
                       hot->name->text, way, deed->what, first_name(deed->effects & slow));
        }
    }
}

void drs_check_effects(drs_compiler *c)
{
    for (uint32_t i = 0; i < c->routines.count; ++i) {
        drs_routine *routine = c->routines.items[i];
        c->unit = routine->unit;
        if (routine->role == DRS_ROLE_FUNCTION) {
            check_promise(c, routine, "pure", UNSAID, 260);
            check_promise(c, routine, "deterministic", effects_where(true, false), 261);
        } else if (routine->role == DRS_ROLE_SYSTEM) {
            drs_check_access(c, routine);
        }
    }
    c->visit += 1;
    for (uint32_t i = 0; i < c->routines.count; ++i) {
        drs_routine *hot = c->routines.items[i];
        if (hot->role == DRS_ROLE_FUNCTION && drs_find_annotation(hot->declaration, "hot")) {
            c->unit = hot->unit;
            drs_reach(c, hot, true);
            for (uint32_t reached = 0; reached < c->reached.count; ++reached) {
                check_hot_deeds(c, hot, c->reached.items[reached]);
            }
        }
    }
}
