// std/text. Places and lengths are in characters.
#include "sim/script/library/library.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

// An argument, having paid for reading it.
static const char *text_of(drift_script_call *call, uint32_t index)
{
    drs_spend(call->scripts, strlen(call->arguments[index].text) / sizeof(drs_word));
    return call->arguments[index].text;
}

static const char *skip(const char *text, double count)
{
    for (uint32_t left = (uint32_t)count; *text && left > 0; --left) {
        drift_utf8_next(&text);
    }
    return text;
}

static uint32_t count_up_to(const char *text, const char *end)
{
    uint32_t count = 0;
    for (; *text && text != end; ++count) {
        drift_utf8_next(&text);
    }
    return count;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

DRS_FUNCTION(call_length, number, count_up_to(text_of(call, 0), NULL))
DRS_FUNCTION(call_starts_with, truth, strncmp(a[0].text, a[1].text, strlen(text_of(call, 1))) == 0)
DRS_FUNCTION(call_ends_with, truth, ends_with(text_of(call, 0), a[1].text))
DRS_FUNCTION(call_contains, truth, strstr(text_of(call, 0), a[1].text))

static bool call_find(drift_script_call *call)
{
    const char *text = text_of(call, 0);
    const char *found = strstr(text, call->arguments[1].text);
    if (found) {
        call->result = drift_script_number(count_up_to(text, found));
    }
    return true;
}

static bool call_slice(drift_script_call *call)
{
    const char *start = skip(text_of(call, 0), call->arguments[1].number);
    drift_buffer *slice = &call->scripts->told;
    slice->size = 0;
    drift_buffer_append(slice, start, (size_t)(skip(start, call->arguments[2].number) - start));
    call->result.text = slice->bytes;
    return true;
}

static bool call_number(drift_script_call *call)
{
    double number;
    if (drift_parse_numbers(text_of(call, 0), &number, 1) == 1) {
        call->result = drift_script_number(number);
    }
    return true;
}

static const drift_script_function functions[] = {
    {"length(text: String) -> u32", "pure", call_length, "In characters"},
    {"startsWith(text: String, start: String) -> bool", "pure", call_starts_with,
     "Whether it does"},
    {"endsWith(text: String, end: String) -> bool", "pure", call_ends_with, "Whether it does"},
    {"contains(text: String, part: String) -> bool", "pure", call_contains, "Whether it does"},
    {"find(text: String, part: String) -> u32?", "pure", call_find, "Where that first starts"},
    {"slice(text: String, start: u32, count: u32) -> String", "allocates", call_slice,
     "That many characters from there, or as many as there are"},
    {"number(text: String) -> f64?", "pure", call_number, "The number that the whole of it spells"},
};
const drift_script_library drs_texts = {"std/text", .functions = functions,
                                        .function_count = DRIFT_COUNT(functions)};
