// Threads and their frames. A waiting task is a thread of one frame.
#include "tools/script/debug/session.h"

#include <inttypes.h>

enum {
    MOST_THREADS = 1000,
};

bool drift_dap_find_caller(const drift_dap_entry *entry, const drs_word **registers,
                           uint32_t *instruction)
{
    if (*registers == entry->base) {
        return false;
    }
    const drs_instruction *call = drs_column((*registers)[-1].whole);
    *instruction = (uint32_t)(call - entry->code->instructions);
    *registers -= call->a;
    return true;
}

static drift_dap_frame frame_at(const drift_scripts *scripts, uint32_t instruction,
                                const drs_word *registers)
{
    const drift_program *program = scripts->program;
    const drs_function *function = program->functions;
    while (instruction - function->first >= function->count) {
        ++function;
    }
    const drs_point *points = program->bytecode->points;
    uint32_t low = 0;
    for (uint32_t high = program->bytecode->point_count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(points[middle].instruction <= instruction ? &low : &high) = middle;
    }
    const bool at_start = points[low].instruction == instruction && !drs_faulted(scripts);
    return (drift_dap_frame){scripts, function, &points[low],
                             at_start ? points[low].site : program->sites[instruction],
                             .registers = registers};
}

static bool is_waiting(const drs_task *task)
{
    return task->frame && task->wait <= DRS_WAIT_TASK &&
           task->id < INT32_MAX - DRIFT_DAP_GAME_THREAD;
}

static drift_dap_frame frame_of_task(const drift_scripts *scripts, const drs_task *task)
{
    const drift_program *program = scripts->program;
    const drs_word *kept = &scripts->machine.heap[task->frame];
    const drs_function *function =
        &program
             ->functions[scripts->bound.task_of_frame[drs_index_of_object(scripts, task->frame)]];
    drift_dap_frame frame = frame_at(scripts, function->first, NULL);
    const drs_point *end = program->bytecode->points + program->bytecode->point_count;
    for (const drs_point *point = frame.point;
         point < end && point->instruction - function->first < function->count; ++point) {
        frame.site = point->await == kept[DRS_AWAIT_AT].whole ? point->site : frame.site;
    }
    frame.kept = kept;
    return frame;
}

static void write_name(drift_buffer *out, const drift_dap_frame *frame, const char *after)
{
    static const char *const roles[] = {"",        "task ", "default of ", "on ", "system ",
                                        "prefab ", ""};
    drift_buffer_print(out, "\"name\": \"%s%s%s\", ", roles[frame->function->role],
                       drs_text_at(frame->scripts, frame->function->name), after);
}

bool drift_dap_list_threads(drift_dap_request *request)
{
    const drift_dap_session *session = request->session;
    // A restore may have left tasks that the next tick will migrate.
    const drift_scripts *scripts = session->stopped ? drift_dap_simulation(session) : NULL;
    const uint32_t count = scripts && drs_is_up_to_date(scripts) ? scripts->tasks->count : 0;
    drift_buffer *out = &request->body;
    drift_buffer_print(out, "\"threads\": [{\"id\": %d, \"name\": \"Game\"}, ",
                       DRIFT_DAP_GAME_THREAD);
    for (uint32_t i = 0, shown = 0; i < count && shown < MOST_THREADS; ++i) {
        const drs_task *task = drs_task_at(scripts, i);
        if (is_waiting(task)) {
            const drift_dap_frame frame = frame_of_task(scripts, task);
            char number[DRIFT_NUMBER_TEXT_SIZE];
            snprintf(number, sizeof(number), " #%" PRIu64, task->id);
            drift_buffer_print(out, "{\"id\": %" PRIu64 ", ", DRIFT_DAP_GAME_THREAD + task->id);
            write_name(out, &frame, number);
            drift_wire_close(out, "}, ");
            ++shown;
        }
    }
    drift_wire_close(out, "], ");
    return true;
}

bool drift_dap_chosen_task(drift_dap_request *request, uint64_t *task)
{
    const drift_scripts *scripts = drift_dap_simulation(request->session);
    uint32_t thread;
    drift_wire_read_count(request->arguments, "threadId", &thread);
    *task = (uint64_t)thread - DRIFT_DAP_GAME_THREAD;
    const uint32_t index = drs_is_up_to_date(scripts) ? drs_find_task(scripts, *task) : DRS_NONE;
    return *task == 0 || (index != DRS_NONE && is_waiting(drs_task_at(scripts, index))) ||
           drift_fail(&request->error, DRIFT_ERROR_ARGUMENT, "there is no thread %u", thread);
}

static void keep_frame(drift_dap_session *session, drift_dap_frame frame)
{
    drift_dap_frame *kept = DRIFT_ARENA_NEW(&session->scratch, drift_dap_frame, 1);
    *kept = frame;
    DRIFT_ARRAY_PUSH(NULL, &session->frames, kept);
}

// They are the first of a stop's frames, from the innermost. Returns how many.
static uint32_t keep_running_frames(drift_dap_session *session)
{
    const bool kept = session->frames.count > 0;
    uint32_t count = 0;
    for (const drift_dap_entry *entry = session->entry; entry; entry = entry->outer) {
        const drs_word *registers = entry->registers;
        uint32_t instruction = entry->instruction;
        do {
            ++count;
            if (!kept) {
                keep_frame(session, frame_at(entry->scripts, instruction, registers));
            }
        } while (drift_dap_find_caller(entry, &registers, &instruction));
    }
    return count;
}

static void write_frame(drift_dap_session *session, drift_buffer *out, uint32_t index)
{
    const drift_dap_frame *frame = session->frames.items[index];
    const drift_program *program = frame->scripts->program;
    const char *named = program->texts + program->files[frame->function->file].path;
    const char *path = *named == '<' ? NULL : drift_dap_real_path(&session->scratch, named);
    drift_buffer_print(out, "{\"id\": %u, \"line\": %u, \"column\": %u, ", index + 1,
                       path ? frame->site.line - 1 + session->first_line : 0,
                       path ? frame->site.column - 1 + session->first_column : 0);
    write_name(out, frame, "");
    if (path) {
        drift_buffer_print(out, "\"source\": {");
        drift_wire_write_text(out, "name", drift_path_name(path));
        drift_wire_write_text(out, "path", path);
        drift_wire_close(out, "}, ");
    }
    drift_wire_close(out, "}, ");
}

bool drift_dap_list_frames(drift_dap_request *request)
{
    drift_dap_session *session = request->session;
    uint64_t task;
    if (!drift_dap_chosen_task(request, &task)) {
        return false;
    }
    uint32_t count = keep_running_frames(session);
    uint32_t first = 0;
    if (task) {
        const drift_scripts *scripts = drift_dap_simulation(session);
        first = session->frames.count;
        count = 1;
        keep_frame(session,
                   frame_of_task(scripts, drs_task_at(scripts, drs_find_task(scripts, task))));
    }
    uint32_t start;
    uint32_t levels;
    drift_wire_read_count(request->arguments, "startFrame", &start);
    drift_wire_read_count(request->arguments, "levels", &levels);
    drift_buffer_print(&request->body, "\"totalFrames\": %u, \"stackFrames\": [", count);
    for (uint32_t i = start; i < count && (levels == 0 || i - start < levels); ++i) {
        write_frame(session, &request->body, first + i);
    }
    drift_wire_close(&request->body, "], ");
    return true;
}

const drift_dap_frame *drift_dap_chosen_frame(drift_dap_request *request)
{
    drift_dap_session *session = request->session;
    uint32_t id = keep_running_frames(session) > 0;
    if (drift_json_find(request->arguments, "frameId")) {
        drift_wire_read_count(request->arguments, "frameId", &id);
    }
    if (id == 0 || id > session->frames.count) {
        drift_fail(&request->error, DRIFT_ERROR_ARGUMENT, "there is no such frame in this stop");
        return NULL;
    }
    return session->frames.items[id - 1];
}
