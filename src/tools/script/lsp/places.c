// Between bytes, and lines and columns.
#include "tools/script/lsp/server.h"

static bool starts_character(char byte)
{
    return ((uint8_t)byte & 0xC0) != 0x80;
}

// Of the character that starts with this byte, in UTF-16.
static uint32_t units_of(char byte)
{
    return starts_character(byte) + ((uint8_t)byte >= 0xF0);
}

static bool breaks_line(const char *text)
{
    return text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
}

// False if it has no such line, from 0.
static bool find(const drift_lsp_file *file, uint32_t line, uint32_t column, bool in_units,
                 uint32_t *offset)
{
    const char *text = file->text;
    uint32_t at = 0;
    for (; line > 0 && at < file->size; ++at) {
        line -= breaks_line(text + at);
    }
    for (uint32_t passed = 0; at < file->size && text[at] != '\n' && text[at] != '\r' &&
                              (passed < column || !starts_character(text[at]));
         ++at) {
        passed += in_units ? units_of(text[at]) : starts_character(text[at]);
    }
    *offset = at;
    return line == 0;
}

bool drift_lsp_read_position(const drift_lsp_file *file, const drift_json *position,
                             uint32_t *offset, drift_error *error)
{
    uint32_t line;
    uint32_t character;
    if (!drift_wire_read_count(position, "line", &line) ||
        !drift_wire_read_count(position, "character", &character)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "this needs a position, whose line and character count from 0");
    }
    return find(file, line, character, true, offset) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s has no line %u", file->path, line + 1);
}

uint32_t drift_lsp_offset_of(const drift_lsp_file *file, uint32_t line, uint32_t column)
{
    uint32_t offset;
    find(file, line - 1, column - 1, false, &offset);
    return offset;
}

static void write_position(drift_buffer *out, const drift_lsp_file *file, uint32_t offset)
{
    uint32_t line = 0;
    uint32_t character = 0;
    for (uint32_t at = 0; at < offset && at < file->size; ++at) {
        const bool breaks = breaks_line(file->text + at);
        line += breaks;
        character = breaks ? 0 : character + units_of(file->text[at]);
    }
    drift_buffer_print(out, "{\"line\": %u, \"character\": %u}", line, character);
}

void drift_lsp_write_range(drift_buffer *out, const drift_lsp_file *file, uint32_t start,
                           uint32_t end)
{
    drift_buffer_print(out, "\"range\": {\"start\": ");
    write_position(out, file, start);
    drift_buffer_print(out, ", \"end\": ");
    write_position(out, file, end);
    drift_buffer_print(out, "}, ");
}

void drift_lsp_write_edit(drift_buffer *out, const drift_lsp_file *file, uint32_t start,
                          uint32_t end, const char *text)
{
    drift_buffer_print(out, "{");
    drift_lsp_write_range(out, file, start, end);
    drift_wire_write_text(out, "newText", text);
    drift_wire_close(out, "}");
}
