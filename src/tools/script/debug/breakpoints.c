// Breakpoints are kept by file and line, and so outlast any one program.
#include "tools/script/debug/session.h"

#include <string.h>

enum {
    MOST_BREAKPOINTS = 1000 // in a file
};

const char *drift_dap_real_path(drift_arena *arena, const char *path)
{
    drift_buffer real = {0};
    const char *kept = drift_system_real_path(path, &real)
                           ? drift_arena_copy_text(arena, real.bytes, real.size)
                           : NULL;
    drift_buffer_release(&real);
    return kept;
}

typedef void statement_visitor(drift_dap_session *session, drift_dap_code *code, const char *path,
                               const drs_point *point);

// Only the game's own files have one, and not what a reload has kept of their older code.
static const char **find_paths(drift_arena *arena, const drift_program *program)
{
    const char **paths = DRIFT_ARENA_NEW(arena, const char *, program->files_count);
    for (uint32_t i = 0; i < program->files_count; ++i) {
        const char *path = program->texts + program->files[i].path;
        paths[i] = *path == '<' ? NULL : drift_dap_real_path(arena, path);
        for (uint32_t earlier = 0; earlier < i; ++earlier) {
            paths[i] = program->files[earlier].id == program->files[i].id ? NULL : paths[i];
        }
    }
    return paths;
}

static void visit_statements(drift_dap_session *session, const drift_program *program,
                             drift_dap_code *code, const char **paths, statement_visitor *visit)
{
    const drs_function *function = program->functions;
    for (uint32_t i = 0; i < program->bytecode->point_count; ++i) {
        const drs_point *point = &program->bytecode->points[i];
        while (point->instruction - function->first >= function->count) {
            ++function;
        }
        if (point->starts && paths[function->file]) {
            visit(session, code, paths[function->file], point);
        }
    }
}

static uint32_t line_for(const drift_dap_session *session, const drift_dap_breakpoint *point)
{
    uint32_t nearest = 0;
    for (uint32_t i = 0; i < session->lines.count; ++i) {
        const drift_dap_line *each = &session->lines.items[i];
        if (each->line >= point->wanted && (!nearest || each->line < nearest) &&
            strcmp(each->path, point->path) == 0) {
            nearest = each->line;
        }
    }
    return nearest;
}

static void write_breakpoint(const drift_dap_session *session, drift_buffer *out,
                             const drift_dap_breakpoint *point)
{
    drift_buffer_print(out, "{\"id\": %u, \"verified\": %s, \"line\": %u, ", point->id,
                       point->line ? "true" : "false",
                       (point->line ? point->line : point->wanted) - 1 + session->first_line);
    if (!point->line) {
        drift_wire_write_text(out, "message",
                              session->lines.count ? "The game has no statement here or below"
                                                   : "The game has not started");
    }
    drift_wire_close(out, "}, ");
}

static void add_trap(drift_dap_session *session, drift_dap_code *code, const char *path,
                     const drs_point *point)
{
    code->instructions[point->instruction].operation = DRS_TRAP;
    code->marks[point->instruction] = DRIFT_DAP_STATEMENT;
    DRIFT_ARRAY_PUSH(NULL, &session->lines, (drift_dap_line){path, point->site.line});
}

drift_dap_code *drift_dap_copy_code(drift_dap_session *session, drift_scripts *scripts)
{
    const drift_program *program = scripts->program;
    drift_arena *arena = &scripts->bound.arena;
    drift_dap_code *code = DRIFT_ARENA_NEW(arena, drift_dap_code, 1);
    code->instructions = DRIFT_ARENA_NEW(arena, drs_instruction, program->sites_count);
    code->marks = DRIFT_ARENA_NEW(arena, uint8_t, program->sites_count);
    // A service may run other scripts, whose stack must then show this place.
    for (uint32_t i = 0; i < program->sites_count; ++i) {
        code->instructions[i] = program->bytecode->code[i];
        if (code->instructions[i].operation == DRS_SERVE) {
            code->instructions[i].operation = DRS_TRAP;
        }
    }
    session->lines.count = 0;
    drift_arena_reset(&session->line_paths);
    code->paths = find_paths(arena, program);
    visit_statements(session, program, code, find_paths(&session->line_paths, program), add_trap);
    for (uint32_t i = 0; i < session->breakpoints.count; ++i) {
        drift_dap_breakpoint *point = &session->breakpoints.items[i];
        const uint32_t before = point->line;
        point->line = line_for(session, point);
        if (point->line != before) {
            session->edition += 1;
            drift_buffer body = {0};
            drift_buffer_print(&body, "\"reason\": \"changed\", \"breakpoint\": ");
            write_breakpoint(session, &body, point);
            drift_dap_tell(session, "breakpoint", &body);
        }
    }
    return code;
}

// Of the statements on a line, only the first.
static void mark(drift_dap_session *session, drift_dap_code *code, const char *path,
                 const drs_point *point)
{
    bool wanted = false;
    for (uint32_t i = 0; i < session->breakpoints.count; ++i) {
        const drift_dap_breakpoint *each = &session->breakpoints.items[i];
        wanted |= each->line == point->site.line && strcmp(each->path, path) == 0;
    }
    wanted = wanted && (path != code->marked_path || point->site.line != code->marked_line);
    code->marked_path = path;
    code->marked_line = point->site.line;
    code->marks[point->instruction] = DRIFT_DAP_STATEMENT | (wanted ? DRIFT_DAP_BREAKPOINT : 0);
}

void drift_dap_mark_breakpoints(drift_dap_session *session, const drift_scripts *scripts)
{
    drift_dap_code *code = scripts->bound.debugged;
    code->generation = session->generation;
    if (code->edition != session->edition) {
        code->edition = session->edition;
        code->marked_line = 0;
        visit_statements(session, scripts->program, code, code->paths, mark);
    }
}

bool drift_dap_set_breakpoints(drift_dap_request *request)
{
    drift_dap_session *session = request->session;
    const char *named = drift_json_find_text(drift_json_find(request->arguments, "source"), "path");
    const char *real = drift_dap_real_path(&session->arena, named);
    const char *path = real ? real : drift_arena_copy_text(&session->arena, named, strlen(named));
    const drift_json *list = drift_json_find(request->arguments, "breakpoints");
    const uint32_t count = list && list->type == DRIFT_JSON_ARRAY ? list->count : 0;
    bool sound = *named && count <= MOST_BREAKPOINTS;
    for (uint32_t i = 0, line; sound && i < count; ++i) {
        sound =
            drift_wire_read_count(&list->items[i], "line", &line) && line >= session->first_line;
    }
    if (!sound) {
        return drift_fail(
            &request->error, DRIFT_ERROR_ARGUMENT,
            "this needs a source's path, and at most %d breakpoints, each with a line",
            MOST_BREAKPOINTS);
    }
    for (uint32_t i = session->breakpoints.count; i-- > 0;) {
        if (strcmp(session->breakpoints.items[i].path, path) == 0) {
            session->breakpoints.items[i] =
                session->breakpoints.items[--session->breakpoints.count];
        }
    }
    drift_buffer_print(&request->body, "\"breakpoints\": [");
    for (uint32_t i = 0; i < count; ++i) {
        drift_dap_breakpoint point = {path, .id = ++session->last_breakpoint};
        drift_wire_read_count(&list->items[i], "line", &point.wanted);
        point.wanted += 1 - session->first_line;
        point.line = line_for(session, &point);
        write_breakpoint(session, &request->body, &point);
        DRIFT_ARRAY_PUSH(NULL, &session->breakpoints, point);
    }
    drift_wire_close(&request->body, "], ");
    session->edition += 1;
    return true;
}
