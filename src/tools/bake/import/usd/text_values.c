#include "tools/bake/import/usd/text.h"

typedef struct sample {
    double time;
    const drift_usd_value *value;
} sample;

// Paths never name the variants that they lie in.
static drift_usd_spec *without_variants(drift_usd_layer *layer, drift_usd_spec *spec)
{
    if (!spec->parent) {
        return spec;
    }
    drift_usd_spec *parent = without_variants(layer, spec->parent);
    return spec->name[0] == '{' ? parent : drift_usd_child(layer, parent, spec->name, false);
}

static drift_usd_spec *parse_path(drift_usd_layer *layer, drift_usd_spec *prim, drift_words path)
{
    const bool is_absolute = path.at == path.end || *path.at == '/';
    drift_usd_spec *spec = is_absolute ? &layer->root : without_variants(layer, prim);
    while (path.at < path.end && !layer->builder->failed) {
        const bool is_property = *path.at == '.';
        if (*path.at == '/') {
            ++path.at;
        } else if (is_property && path.at + 1 < path.end && path.at[1] == '.') {
            spec = spec->parent ? spec->parent : spec;
            path.at += 2;
        } else {
            drift_words name = {path.at + is_property, path.at + is_property};
            while (name.end < path.end && *name.end != '/' && *name.end != '.') {
                ++name.end;
            }
            const char *text = drift_builder_copy_text(layer->builder, name);
            spec = *text ? drift_usd_child(layer, spec, text, is_property) : spec;
            path.at = name.end;
        }
    }
    return spec;
}

static void gather_word(drift_usd_parser *parser)
{
    const drift_allocator *allocator = parser->layer->builder->allocator;
    drift_words word = parser->text;
    double number = drift_words_are(word, "true");
    if (drift_words_take_number(&word, &number) || number == 1 || drift_words_are(word, "false")) {
        DRIFT_ARRAY_PUSH(allocator, &parser->numbers, number);
    } else if (!drift_usd_at(parser, "None")) {
        DRIFT_ARRAY_PUSH(allocator, &parser->texts,
                         drift_builder_copy_text(parser->layer->builder, word));
    }
}

static void gather(drift_usd_parser *parser, drift_usd_spec *prim)
{
    drift_builder *builder = parser->layer->builder;
    if (parser->token == DRIFT_USD_WORD) {
        gather_word(parser);
    } else if (parser->token == DRIFT_USD_PATH) {
        DRIFT_ARRAY_PUSH(builder->allocator, &parser->paths,
                         parse_path(parser->layer, prim, parser->text));
    } else if (parser->token == DRIFT_USD_STRING || parser->token == DRIFT_USD_ASSET) {
        DRIFT_ARRAY_PUSH(builder->allocator, &parser->texts,
                         drift_builder_copy_text(builder, parser->text));
    } else {
        drift_usd_unexpected(parser, "a value");
    }
    drift_usd_advance(parser);
}

drift_usd_value *drift_usd_gathered(drift_usd_parser *parser)
{
    drift_usd_value *value = drift_usd_new_value(parser->layer->builder, parser->numbers.count,
                                                 parser->texts.count, parser->paths.count, 0);
    for (uint32_t i = 0; value && i < value->number_count; ++i) {
        value->numbers[i] = parser->numbers.items[i];
    }
    for (uint32_t i = 0; value && i < value->text_count; ++i) {
        value->texts[i] = parser->texts.items[i];
    }
    for (uint32_t i = 0; value && i < value->path_count; ++i) {
        value->paths[i] = parser->paths.items[i];
    }
    parser->numbers.count = 0;
    parser->texts.count = 0;
    parser->paths.count = 0;
    return value;
}

// An asset, a path or both, and then perhaps settings. Says whether those change time.
static bool gather_arc(drift_usd_parser *parser, drift_usd_spec *prim)
{
    const bool is_asset = parser->token == DRIFT_USD_ASSET;
    gather(parser, prim);
    if (is_asset && parser->token == DRIFT_USD_PATH) {
        gather(parser, prim);
    }
    if (!drift_usd_at(parser, "(")) {
        return false;
    }
    const drift_words settings = drift_usd_skip_group(parser);
    return drift_words_find(settings, "offset") || drift_words_find(settings, "scale");
}

drift_usd_value *drift_usd_parse_value(drift_usd_parser *parser, drift_usd_spec *prim, bool is_arc)
{
    bool is_retimed = false;
    size_t depth = 0;
    do {
        if (drift_usd_accept(parser, "(") || drift_usd_accept(parser, "[")) {
            ++depth;
        } else if (depth > 0 && (drift_usd_accept(parser, ")") || drift_usd_accept(parser, "]"))) {
            --depth;
        } else if (drift_usd_at(parser, "{")) {
            drift_usd_skip_group(parser);
        } else if (depth > 0 && drift_usd_at(parser, ",")) {
            drift_usd_advance(parser);
        } else if (is_arc) {
            is_retimed |= gather_arc(parser, prim);
        } else {
            gather(parser, prim);
        }
    } while (depth > 0 && !parser->layer->builder->failed);
    drift_usd_value *value = drift_usd_gathered(parser);
    if (value) {
        value->is_retimed = is_retimed;
    }
    return value;
}

drift_usd_value *drift_usd_parse_samples(drift_usd_parser *parser, drift_usd_spec *prim)
{
    drift_builder *builder = parser->layer->builder;
    DRIFT_ARRAY(sample) samples = {0};
    drift_usd_expect(parser, "{");
    while (drift_usd_goes_on(parser, "}")) {
        sample next = {0};
        drift_words time = parser->text;
        if (!drift_words_take_number(&time, &next.time) || isnan(next.time)) {
            drift_usd_unexpected(parser, "a time");
        }
        drift_usd_advance(parser);
        drift_usd_expect(parser, ":");
        next.value = drift_usd_parse_value(parser, prim, false);
        DRIFT_ARRAY_PUSH(builder->allocator, &samples, next);
        // They may be written in any order.
        for (sample *at = &samples.items[samples.count - 1];
             at > samples.items && at[-1].time > next.time && drift_builder_spend(builder, 1);
             --at) {
            at[0] = at[-1];
            at[-1] = next;
        }
    }
    drift_usd_value *value = drift_usd_new_value(builder, 0, 0, 0, samples.count);
    for (uint32_t i = 0; value && i < samples.count; ++i) {
        value->numbers[i] = samples.items[i].time;
        value->samples[i] = samples.items[i].value;
    }
    DRIFT_ARRAY_FREE(builder->allocator, &samples);
    return value;
}
