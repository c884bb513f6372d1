// The requests that read values.
#include "tools/script/debug/session.h"

#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

enum {
    MOST_LISTED = 10000, // at once; an editor asks for a long list by pages
};

static uint32_t refer_to(drift_dap_session *session, drift_dap_value value)
{
    DRIFT_ARRAY_PUSH(NULL, &session->values, value);
    return session->values.count;
}

static void write_value(drift_dap_request *request, const char *key, const drift_dap_value *value)
{
    drift_dap_session *session = request->session;
    drift_buffer *out = &request->body;
    const drift_dap_value open = drift_dap_open(session, *value);
    const uint32_t count = drift_dap_count_parts(&open);
    drift_wire_write_text(out, key, drift_dap_show(session, value));
    if (value->words) {
        drift_wire_write_text(
            out, "type",
            drs_text_at(value->scripts, drs_type_at(value->scripts, value->type)->name));
    }
    drift_buffer_print(out, "\"variablesReference\": %u, ", count ? refer_to(session, open) : 0);
    if (drift_dap_has_items(&open)) {
        drift_buffer_print(out, "\"indexedVariables\": %u, ", count);
    }
}

bool drift_dap_list_scopes(drift_dap_request *request)
{
    const drift_dap_frame *frame = drift_dap_chosen_frame(request);
    if (frame) {
        drift_buffer_print(&request->body,
                           "\"scopes\": [{\"name\": \"Locals\", \"presentationHint\": \"locals\", "
                           "\"variablesReference\": %u, \"expensive\": false}], ",
                           refer_to(request->session, (drift_dap_value){.frame = frame}));
    }
    return frame;
}

bool drift_dap_list_variables(drift_dap_request *request)
{
    drift_dap_session *session = request->session;
    uint32_t reference;
    uint32_t start;
    uint32_t wanted;
    drift_wire_read_count(request->arguments, "variablesReference", &reference);
    drift_wire_read_count(request->arguments, "start", &start);
    drift_wire_read_count(request->arguments, "count", &wanted);
    if (reference == 0 || reference > session->values.count) {
        return drift_fail(&request->error, DRIFT_ERROR_ARGUMENT,
                          "there is no such variablesReference in this stop");
    }
    const drift_dap_value whole = session->values.items[reference - 1];
    const char *unwanted = drift_dap_has_items(&whole) ? "named" : "indexed";
    const uint32_t count = strcmp(drift_json_find_text(request->arguments, "filter"), unwanted) == 0
                               ? 0
                               : drift_dap_count_parts(&whole);
    wanted = wanted == 0 || wanted > MOST_LISTED ? MOST_LISTED : wanted;
    drift_buffer_print(&request->body, "\"variables\": [");
    for (uint32_t i = start; i < count && i - start < wanted; ++i) {
        const drift_dap_value part = drift_dap_part(session, &whole, i);
        drift_buffer_print(&request->body, "{");
        drift_wire_write_text(&request->body, "name", part.name);
        write_value(request, "value", &part);
        drift_wire_close(&request->body, "}, ");
    }
    drift_wire_close(&request->body, "], ");
    return true;
}

// The last of that name, which hides the rest.
static bool find_part(drift_dap_session *session, drift_dap_value *value, const char *name)
{
    const drift_dap_value whole = drift_dap_open(session, *value);
    const uint32_t count = drift_dap_count_parts(&whole);
    const bool list = drift_dap_has_items(&whole) &&
                      (whole.json || drs_type_at(whole.scripts, whole.type)->kind == DRS_LIST);
    // A component's vector is a list of its lanes.
    const char *lanes = "xyzw";
    const char *lane = whole.json && *name && !name[1] ? strchr(lanes, *name) : NULL;
    double index = lane ? (double)(lane - lanes) : -1;
    if (list && (lane || drift_parse_numbers(name, &index, 1) == 1)) {
        const bool within = index >= 0 && index < count && index == floor(index);
        *value = within ? drift_dap_part(session, &whole, (uint32_t)index) : *value;
        return within;
    }
    for (uint32_t i = list ? 0 : count; i-- > 0;) {
        const drift_dap_value part = drift_dap_part(session, &whole, i);
        if (strcmp(part.name, name) == 0) {
            *value = part;
            return true;
        }
    }
    return false;
}

// Takes a name, `.name`, `?.name` or `[key]`, where a key may be a local. NULL if it is none.
static const char *take_step(drift_dap_session *session, const drift_dap_frame *frame,
                             const char **at, bool first)
{
    const bool bracket = !first && **at == '[';
    const size_t mark = first ? 0 : bracket || **at == '.' ? 1 : strncmp(*at, "?.", 2) == 0 ? 2 : 0;
    const char *start = *at + mark;
    const size_t length = bracket ? strcspn(start, "]") : strspn(start, NAME_LETTERS);
    if ((!first && mark == 0) || length == 0 || (bracket && !start[length])) {
        return NULL;
    }
    *at = start + length + bracket;
    const char *name = drift_arena_copy_text(&session->scratch, start, length);
    drift_dap_value local = {.frame = frame};
    return bracket && find_part(session, &local, name) ? drift_dap_show(session, &local) : name;
}

bool drift_dap_evaluate(drift_dap_request *request)
{
    drift_dap_session *session = request->session;
    const drift_dap_frame *frame = drift_dap_chosen_frame(request);
    const char *whole = drift_json_find_text(request->arguments, "expression");
    whole += strspn(whole, " \t");
    drift_dap_value value = {.frame = frame};
    for (const char *at = whole; frame && (at == whole || at[strspn(at, " \t\r\n")]);) {
        const int known = (int)(at - whole);
        const char *name = take_step(session, frame, &at, known == 0);
        if (!name) {
            return drift_fail(&request->error, DRIFT_ERROR_UNSUPPORTED,
                              "only a local and its parts can be shown, as in `crates[0].mass`");
        }
        if (!find_part(session, &value, name)) {
            return known ? drift_fail(&request->error, DRIFT_ERROR_ARGUMENT, "`%.*s` has no `%s`",
                                      known, whole, name)
                         : drift_fail(&request->error, DRIFT_ERROR_ARGUMENT,
                                      "there is no local `%s` here", name);
        }
    }
    if (frame) {
        write_value(request, "result", &value);
    }
    return frame;
}
