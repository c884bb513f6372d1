// A thing's signature, and what its author says of it.
#include "sim/script/inspect/inspection.h"

#include <string.h>

enum {
    LONGEST_SIGNATURE = 1024, // bytes of a declaration that are shown whole
    LONGEST_COMMENT = 4096,
};

static const char *excerpt(drs_compiler *c, const drs_unit *unit, uint32_t start, uint32_t end)
{
    const char *text = unit->source.text;
    while (end > start && strchr(" \t\r\n", text[end - 1])) {
        --end;
    }
    return drift_arena_copy_text(&c->arena, text + start, end - start);
}

// The first token that starts there or later.
static const drs_token *token_from(const drs_unit *unit, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = unit->token_count - 1; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (unit->tokens[middle].start < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &unit->tokens[low];
}

// Adds a line of a comment, less its marks.
static void add_line(drift_buffer *out, const char *line, size_t length)
{
    const char *end = line + length;
    while (line < end && strchr(" \t/*", *line)) {
        ++line;
    }
    end -= end - line >= 2 && strncmp(end - 2, "*/", 2) == 0 ? 2 : 0;
    while (end > line && strchr(" \t\r", end[-1])) {
        --end;
    }
    if (end > line || out->size > 0) {
        drift_buffer_print(out, "%s%.*s", out->size ? "\n" : "", (int)(end - line), line);
    }
}

// Of the lines between two tokens, those after the last blank one.
static void add_comment_above(drift_buffer *out, const drs_unit *unit, const drs_token *token)
{
    const char *text = unit->source.text;
    const char *line = token == unit->tokens ? text : text + token[-1].end;
    if (token != unit->tokens) {
        line += strcspn(line, "\n");
        line += *line != 0;
    }
    for (const char *end; (end = strchr(line, '\n')) && end < text + token->start; line = end + 1) {
        if (line + strspn(line, " \t\r") == end) {
            out->size = 0;
        } else if (out->size < LONGEST_COMMENT) {
            add_line(out, line, (size_t)(end - line));
        }
    }
}

// The comment above a declaration that starts its line, or else the one that ends that line.
static const char *comment_on(drs_compiler *c, const drs_unit *unit, const drs_node *node)
{
    const drs_token *first =
        token_from(unit, node->annotations ? node->annotations->start : node->start);
    first -= !first->starts_line && first > unit->tokens && first[-1].name &&
             first[-1].name->word == DRS_WORD_VAR;
    drift_buffer text = {.allocator = c->allocator};
    if (first->starts_line) {
        add_comment_above(&text, unit, first);
    }
    const char *after = unit->source.text + node->end;
    after += strspn(after, " \t,;");
    if (text.size == 0 && strncmp(after, "//", 2) == 0) {
        add_line(&text, after, strcspn(after, "\n"));
    }
    while (text.size > 0 && text.bytes[text.size - 1] == '\n') {
        --text.size;
    }
    const char *kept = text.size ? drift_arena_copy_text(&c->arena, text.bytes, text.size) : "";
    drift_buffer_release(&text);
    return kept;
}

// As it is written, but for its code.
static const char *heading(drs_compiler *c, const drs_unit *unit, const drs_node *node)
{
    const bool called = node->kind == DRS_NODE_FN || node->kind == DRS_NODE_TASK;
    const uint32_t end = called ? node->body->start : node->end;
    const bool whole = node->kind != DRS_NODE_STATE && node->kind != DRS_NODE_SYSTEM &&
                       end - node->start <= LONGEST_SIGNATURE;
    return excerpt(c, unit, node->start, whole ? end : node->name_start + node->name->length);
}

static const char *list_parts(drs_compiler *c, const drs_thing *thing)
{
    const bool component = thing->meaning == DRS_MEANS_COMPONENT;
    drift_buffer text = {.allocator = c->allocator};
    drift_buffer_print(&text, "%s %s {", component ? "component" : "enum", thing->name);
    drs_thing part;
    for (uint32_t i = 0; (part = drs_part_of(c, thing->type, i)).meaning; ++i) {
        drift_buffer_print(&text, "\n    %s%s%s", part.name, component ? ": " : "",
                           component ? part.type->name : "");
    }
    const char *kept = drift_arena_print(&c->arena, "%s\n}", text.bytes);
    drift_buffer_release(&text);
    return kept;
}

static const char *signature_of(drs_compiler *c, const drs_thing *thing, bool written)
{
    const drs_node *node = thing->declaration;
    switch (thing->meaning) {
    case DRS_MEANS_LOCAL:
        return node && node->kind == DRS_NODE_LET
                   ? drift_arena_print(&c->arena, "%s %s: %s", node->mutable ? "var" : "let",
                                       thing->name, thing->type->name)
                   : drift_arena_print(&c->arena, "%s: %s%s", thing->name,
                                       node && node->mutable ? "mut " : "", thing->type->name);
    case DRS_MEANS_CONSTANT:
        return !written ? thing->name
               : !node->written && node->end - node->start <= LONGEST_SIGNATURE
                   ? drift_arena_print(
                         &c->arena, "let %s: %s%s", thing->name, thing->type->name,
                         excerpt(c, thing->unit, node->name_start + node->name->length, node->end))
                   : heading(c, thing->unit, node);
    case DRS_MEANS_FIELD:
        return drift_arena_print(&c->arena, "%s.%s: %s", thing->owner->name, thing->name,
                                 thing->type->name);
    case DRS_MEANS_VARIANT:
        return thing->type ? drift_arena_print(&c->arena, "%s.%s(%s)", thing->owner->name,
                                               thing->name, thing->type->name)
                           : drift_arena_print(&c->arena, "%s.%s", thing->owner->name, thing->name);
    case DRS_MEANS_LIBRARY:
        return drift_arena_print(&c->arena, "\"%s\"", thing->library->path);
    case DRS_MEANS_FILE:
        return thing->name;
    default:
        return written && thing->unit != c->host_components ? heading(c, thing->unit, node)
               : thing->meaning == DRS_MEANS_TYPE           ? thing->name
                                                            : list_parts(c, thing);
    }
}

drs_description drs_describe(drs_inspection *inspection, const drs_thing *thing)
{
    drs_compiler *c = &inspection->compiler;
    const drs_node *node = thing->declaration;
    if (thing->function) {
        return (drs_description){thing->meaning, thing->name,
                                 drift_arena_print(&c->arena, "fn %s", thing->function->signature),
                                 .help = thing->function->help ? thing->function->help : ""};
    }
    if (thing->is_word) {
        return drs_describe_word(drs_intern_text(c, thing->name));
    }
    const bool own = thing->unit && drs_is_file(thing->unit);
    const bool written = node && thing->unit;
    drs_description said = {thing->meaning, thing->name, signature_of(c, thing, written),
                            .help = written ? comment_on(c, thing->unit, node) : ""};
    if (own && (node || thing->meaning == DRS_MEANS_FILE)) {
        said.declared = (drs_extent){thing->unit->source.path, node ? node->name_start : 0,
                                     node ? node->name_start + node->name->length : 0};
    }
    return said;
}

bool drs_describe_at(drs_inspection *inspection, const char *path, uint32_t offset,
                     drs_extent *name, drs_description *description)
{
    const drs_mention *mention = drs_mention_at(inspection, path, offset);
    const drs_thing thing = mention ? drs_meaning_of(inspection, mention) : (drs_thing){0};
    if (!mention || !thing.meaning || thing.meaning == DRS_MEANS_KEYWORD) {
        return false;
    }
    *name = (drs_extent){mention->unit->source.path, mention->start,
                         mention->start + mention->name->length};
    *description = drs_describe(inspection, &thing);
    return true;
}
