#include "game/app/trace.h"

#include "game/game.h"
#include "game/names.h"

#include <inttypes.h>
#include <string.h>

static bool add_names(drift_trace *trace, const drift_game *game, const char *watch,
                      drift_error *error)
{
    while (watch && *watch) {
        watch += strspn(watch, " ");
        const size_t length = strcspn(watch, ",");
        const size_t start = trace->names.size;
        drift_buffer_append(&trace->names, watch, length);
        drift_buffer_append(&trace->names, "", 1);
        drift_error cause;
        if (!drift_entity_require(game->entities, trace->names.bytes + start, &cause).generation) {
            // A script may load a scene that has it.
            if (!game->named_scripts || !game->named_scripts[0]) {
                return drift_fail(error, cause.code, "--watch: %s", cause.message);
            }
            drift_report(game->desc.logger, DRIFT_LOG_WARNING, "--watch: as yet, %s",
                         cause.message);
        }
        watch += length + (watch[length] == ',');
    }
    return true;
}

bool drift_trace_begin(drift_trace *trace, drift_game *game, const char *path, const char *watch,
                       drift_error *error)
{
    trace->names.allocator = game->desc.allocator;
    trace->line.allocator = game->desc.allocator;
    trace->writer = add_names(trace, game, watch, error)
                        ? drift_file_begin(game->desc.allocator, path, error)
                        : NULL;
    drift_trace_add(trace, game);
    return trace->writer;
}

void drift_trace_add(drift_trace *trace, drift_game *game)
{
    if (!trace->writer) {
        return;
    }
    drift_buffer *line = &trace->line;
    line->size = 0;
    drift_buffer_print(
        line, "{\"tick\": %" PRIu64 ", \"fingerprint\": \"%016" PRIx64 "\", \"entities\": {",
        drift_game_ticks(game), drift_state_fingerprint(game->state));
    const char *separator = "";
    for (size_t at = 0; at < trace->names.size; at += strlen(trace->names.bytes + at) + 1) {
        const drift_entity entity = drift_entity_find(game->entities, trace->names.bytes + at);
        if (entity.generation) {
            drift_buffer_print(line, "%s", separator);
            drift_json_write_string(line, trace->names.bytes + at);
            drift_buffer_print(line, ": ");
            drift_write_components(line, game->entities, entity);
            separator = ", ";
        }
    }
    drift_buffer_print(line, "}}\n");
    drift_file_append(trace->writer, line->bytes, line->size);
}

bool drift_trace_end(drift_trace *trace, bool keep, drift_error *error)
{
    drift_file_writer *writer = trace->writer;
    drift_buffer_release(&trace->names);
    drift_buffer_release(&trace->line);
    *trace = (drift_trace){0};
    if (writer && keep) {
        return drift_file_commit(writer, error);
    }
    drift_file_abandon(writer);
    return true;
}
