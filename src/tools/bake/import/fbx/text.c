// FBX's text form: "Name: value, value {" and the records within, up to "}".
#include "tools/bake/import/fbx/records.h"

#include <string.h>

typedef struct parser {
    drift_builder *builder;
    drift_words whole, rest;
    DRIFT_ARRAY(drift_fbx_value) values; // of the record being read
} parser;

// Commas only part values, as spaces do. Gives what follows, or 0 at the end.
static char skip_spaces(drift_words *rest)
{
    while (rest->at < rest->end) {
        if (*rest->at == ';') {
            drift_words_take_line(rest, &(drift_words){0});
        } else if ((uint8_t)*rest->at <= ' ' || *rest->at == ',') {
            ++rest->at;
        } else {
            return *rest->at;
        }
    }
    return 0;
}

static drift_words peek_word(drift_words rest)
{
    const char *end = rest.at;
    while (end < rest.end && (uint8_t)*end > ' ' && !strchr(",:;{}\"", *end)) {
        ++end;
    }
    return (drift_words){rest.at, end};
}

static drift_fbx_value take_quoted(parser *work)
{
    const char *start = work->rest.at + 1;
    const char *end = memchr(start, '"', (size_t)(work->rest.end - start));
    if (!end) {
        drift_builder_fail_at(work->builder, work->whole, start,
                              "the file is truncated within a string");
        return (drift_fbx_value){0};
    }
    work->rest.at = end + 1;
    return (drift_fbx_value){DRIFT_FBX_TEXT, .text = {start, end}};
}

static drift_fbx_value value_of(drift_words word)
{
    drift_fbx_value value = {DRIFT_FBX_NUMBER, .whole = 0};
    if (!drift_words_take_number(&(drift_words){word.at, word.end}, &value.number)) {
        return (drift_fbx_value){DRIFT_FBX_TEXT, .text = word};
    }
    for (const char *at = word.at + (*word.at == '-'); at < word.end; ++at) {
        value.whole = 10 * value.whole + (uint64_t)(*at - '0');
    }
    value.whole = *word.at == '-' ? -value.whole : value.whole;
    return value;
}

// They run up to a brace, or the name of the next record.
static void take_values(parser *work, drift_fbx_record *record)
{
    drift_builder *builder = work->builder;
    work->values.count = 0;
    for (char next = skip_spaces(&work->rest); !builder->failed; next = skip_spaces(&work->rest)) {
        const drift_words word = peek_word(work->rest);
        if (next == '"') {
            DRIFT_ARRAY_PUSH(builder->allocator, &work->values, take_quoted(work));
        } else if (word.at < word.end && *word.end != ':') {
            DRIFT_ARRAY_PUSH(builder->allocator, &work->values, value_of(word));
            work->rest.at = word.end;
        } else {
            break;
        }
    }
    drift_fbx_value *values = drift_builder_take(builder, work->values.count, sizeof(*values));
    if (values && work->values.count > 0) {
        record->values = memcpy(values, work->values.items, work->values.count * sizeof(*values));
        record->value_count = work->values.count;
    }
}

static void take_children(parser *work, drift_fbx_record *parent, uint32_t depth)
{
    drift_builder *builder = work->builder;
    drift_fbx_record **link = &parent->first_child;
    while (!builder->failed && skip_spaces(&work->rest) != (depth ? '}' : 0)) {
        const drift_words name = peek_word(work->rest);
        if (name.end == work->rest.end) {
            drift_builder_fail_at(builder, work->whole, name.at, "the file is truncated");
        } else if (*name.end != ':' || depth == DRIFT_IMPORT_MAX_DEPTH) {
            drift_builder_fail_at(builder, work->whole, name.at, "this is not an FBX record");
        }
        drift_fbx_record *record = drift_builder_take(builder, 1, sizeof(*record));
        if (!record) {
            return;
        }
        record->name = name;
        *link = record;
        link = &record->next;
        work->rest.at = name.end + 1;
        take_values(work, record);
        if (skip_spaces(&work->rest) == '{') {
            ++work->rest.at;
            take_children(work, record, depth + 1);
            work->rest.at += !builder->failed;
        }
    }
}

const drift_fbx_record *drift_fbx_parse_text(drift_builder *builder, drift_bytes file)
{
    const drift_words whole = drift_builder_decode_text(builder, file);
    parser work = {builder, whole, .rest = whole};
    drift_fbx_record *root = DRIFT_ARENA_NEW(&builder->scratch, drift_fbx_record, 1);
    take_children(&work, root, 0);
    DRIFT_ARRAY_FREE(builder->allocator, &work.values);
    return root;
}
