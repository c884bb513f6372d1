// Taking over a state that another version of the program left: by a reload, a rewind or a load.
#include "sim/script/runtime/runtime.h"

static bool check_machines(const drift_scripts *s, drift_error *error)
{
    for (uint32_t i = 0; i < s->tasks->count; ++i) {
        if (drs_task_at(s, i)->wait == DRS_WAIT_MACHINE &&
            drs_state_of(&s->bound, drs_task_at(s, i)) == DRS_NONE) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a machine is in a state that has gone");
        }
    }
    return true;
}

static bool header_is_sound(const drift_scripts *s)
{
    const drs_header *header = drs_header_of(s);
    return s->header->count == 1 && s->shape->count == 1 && header->kept <= header->top &&
           header->step <= DRS_LARGEST && header->frame_seconds >= 0 && header->wall_seconds >= 0 &&
           header->frame_delta >= 0 && header->wall_delta >= 0;
}

static bool is_clear_past_top(const drift_scripts *s)
{
    bool clear = s->heap->count % DRS_PAGE_WORDS == 0;
    for (uint32_t i = drs_header_of(s)->top; i < s->heap->count; ++i) {
        clear &= ((const drs_word *)s->heap->records)[i].whole == 0;
    }
    return clear;
}

bool drs_guard(void *scripts, drift_error *error)
{
    drift_scripts *s = scripts;
    const char *damaged = !header_is_sound(s)       ? "header"
                          : !drs_tasks_are_sound(s) ? "tasks"
                          : !is_clear_past_top(s)   ? "heap"
                                                    : NULL;
    return damaged ? drift_fail(error, DRIFT_ERROR_FORMAT, "script.%s is impossible", damaged)
                   : drs_copy_heap(s, error) && check_machines(s, error);
}

static void end_lost_tasks(drift_scripts *s)
{
    uint32_t lost = 0;
    for (uint32_t i = 0; i < s->tasks->count; ++i) {
        if (drs_task_at(s, i)->wait < DRS_WAIT_MACHINE && drs_task_at(s, i)->frame == 0) {
            drs_end_task(s, i);
            lost += 1;
        }
    }
    if (lost > 0) {
        drift_report(s->desc.logger, DRIFT_LOG_WARNING,
                     "%s: the code of %u waiting %s has gone, so that is the end of %s",
                     drs_text_at(s, s->program->files->path), lost, lost == 1 ? "task" : "tasks",
                     lost == 1 ? "it" : "them");
    }
}

// A default is code, so it may fault.
static bool fill_gaps(drift_scripts *s, drift_error *error)
{
    drs_visit visit;
    s->migrating = true;
    drs_enter(s, &visit, error);
    end_lost_tasks(s);
    for (uint32_t i = 0; i < s->copy.gaps.count && !drs_faulted(s); ++i) {
        s->machine.budget = (long long)s->desc.budget;
        drs_fill_member(s, s->copy.gaps.items[i].address, s->copy.gaps.items[i].member, 0);
    }
    const bool filled = drs_leave(s, &visit, error);
    s->migrating = false;
    return filled;
}

bool drs_migrate(drift_scripts *s, drift_error *error)
{
    if (!check_machines(s, error)) {
        return false;
    }
    if (drs_is_up_to_date(s)) {
        return true;
    }
    if (!drs_copy_heap(s, error)) {
        return false;
    }
    // So the fingerprint outlasts an edit, or a compiler, that has moved nothing which is in use.
    if (!s->copy.rearranged) {
        drs_store_layout(s);
        return true;
    }
    drift_snapshot *undo = s->copy.gaps.count > 0 ? drift_snapshot_create(s->desc.allocator) : NULL;
    if (undo) {
        drift_state_save(s->desc.state, undo);
    }
    drs_adopt_copy(s);
    drs_store_layout(s);
    const bool migrated = fill_gaps(s, error);
    if (!migrated && undo) {
        drift_state_restore(s->desc.state, undo, NULL);
    }
    drift_snapshot_destroy(undo);
    if (migrated) {
        drs_collect_if_due(s); // or a call that only reads might
    }
    return migrated;
}

bool drift_scripts_migrate(drift_scripts *scripts, drift_error *error)
{
    return drs_is_up_to_date(scripts) || drs_migrate(scripts, error);
}
