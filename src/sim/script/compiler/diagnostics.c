// Errors and warnings, each with its line of source.
#include "sim/script/compiler/compiler.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_REPORTS = 100,
    LONGEST_CHOICES = 120,  // bytes of a list of names
    WIDEST_SHOWN = 160,     // bytes of a line
    SHOWN_BEFORE = 60,      // of a longer one, before the caret
    LONGEST_COUNTED = 4096, // past this, a column is a byte
};

static bool is_warning(uint32_t code)
{
    return code == 280 || code == 282 || code == 290 || code == 291 || code == 615 || code == 616;
}

static bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static uint32_t count_characters(const char *text, uint32_t start, uint32_t end)
{
    uint32_t count = end - start;
    for (uint32_t at = start; at < end && end - start <= LONGEST_COUNTED; ++at) {
        count -= continues_character(text[at]);
    }
    return count;
}

drs_site drs_site_of(const drs_unit *unit, uint32_t offset)
{
    uint32_t low = 0;
    uint32_t high = unit->line_count;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(unit->line_starts[middle] <= offset ? &low : &high) = middle;
    }
    return (drs_site){low + 1,
                      count_characters(unit->source.text, unit->line_starts[low], offset) + 1};
}

bool drs_has_said_enough(const drs_compiler *c)
{
    return c->error_count >= MOST_REPORTS;
}

drift_suggestion *drs_suggest(drs_compiler *c, const drs_name *wrong)
{
    drift_suggestion *suggestion = DRS_NEW(c, drift_suggestion);
    suggestion->wrong = wrong->text;
    return suggestion;
}

static bool is_swapped(const char *a, const char *b)
{
    while (*a && *a == *b) {
        ++a;
        ++b;
    }
    return a[0] && a[1] && a[1] == b[0] && a[0] == b[1] && strcmp(a + 2, b + 2) == 0;
}

const char *drs_near_advice(drs_compiler *c, const drift_suggestion *suggestion)
{
    const bool near =
        suggestion->nearest && (suggestion->distance <= (strlen(suggestion->wrong) + 1) / 3 ||
                                is_swapped(suggestion->wrong, suggestion->nearest));
    return near ? drift_arena_print(&c->arena, "\ndid you mean `%s`?", suggestion->nearest) : "";
}

const char *drs_advice(drs_compiler *c, const drift_suggestion *suggestion)
{
    const char *near = drs_near_advice(c, suggestion);
    return *near || !suggestion->nearest || suggestion->length > LONGEST_CHOICES
               ? near
               : drift_arena_print(&c->arena, "\n%s", suggestion->text);
}

// Returns how many characters it marked.
static uint32_t show_line(drift_buffer *out, const drs_unit *unit, uint32_t line, uint32_t start,
                          uint32_t end)
{
    const char *text = unit->source.text;
    uint32_t first = unit->line_starts[line - 1];
    first = start - first > WIDEST_SHOWN - SHOWN_BEFORE ? start - SHOWN_BEFORE : first;
    while (first < start && continues_character(text[first])) {
        ++first;
    }
    uint32_t last = first;
    while (last < unit->source.size && text[last] != '\n' && text[last] != '\r' &&
           (last - first < WIDEST_SHOWN || continues_character(text[last]))) {
        ++last;
    }
    drift_buffer_print(out, "\n%5u | ", line);
    for (uint32_t at = first; at < last; ++at) {
        const bool unprintable = (uint8_t)text[at] < ' ' || text[at] == 0x7F;
        drift_buffer_append(out, unprintable ? " " : &text[at], 1);
    }
    drift_buffer_print(out, "\n      | %*s", (int)count_characters(text, first, start), "");
    end = end < last ? end : last;
    const uint32_t length = end > start ? count_characters(text, start, end) : 1;
    for (uint32_t i = 0; i < length; ++i) {
        drift_buffer_append(out, "^", 1);
    }
    return length;
}

static void deliver(drs_compiler *c, drift_diagnostic said, uint32_t start, uint32_t end)
{
    drift_buffer text = {.allocator = c->allocator};
    drift_buffer_print(&text, "%s:%u:%u: %s DS%04u: %s", said.file, said.line, said.column,
                       is_warning(said.code) ? "warning" : "error", said.code, said.message);
    if (!is_warning(said.code) && c->error_count == 1) {
        drift_fail(&c->first_error, DRIFT_ERROR_FORMAT, "%s", text.bytes);
    }
    said.length = show_line(&text, c->unit, said.line, start, end);
    if (*said.help) {
        drift_buffer_print(&text, "\n      = help: %s", said.help);
    }
    said.text = text.bytes;
    if (c->desc->diagnose) {
        c->desc->diagnose(c->desc->user, &said);
    } else if (c->desc->logger) {
        c->desc->logger->write(c->desc->logger->user, said.level, said.text);
    } else {
        fprintf(stderr, "%s\n", said.text);
    }
    drift_buffer_release(&text);
}

void drs_report(drs_compiler *c, uint32_t code, uint32_t start, uint32_t end, const char *format,
                ...)
{
    const uint32_t earlier = is_warning(code) ? c->warning_count++ : c->error_count++;
    if (earlier >= MOST_REPORTS) {
        return;
    }
    char *message = drift_arena_take(&c->arena, DRIFT_MESSAGE_SIZE, 1);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, DRIFT_MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    char *help = message + strcspn(message, "\n");
    if (*help) {
        *help++ = 0;
    }
    const drs_site site = drs_site_of(c->unit, start);
    deliver(c,
            (drift_diagnostic){.code = code,
                               .level = is_warning(code) ? DRIFT_LOG_WARNING : DRIFT_LOG_ERROR,
                               .file = c->unit->source.path,
                               .line = site.line,
                               .column = site.column,
                               .message = message,
                               .help = help},
            start, end);
}
