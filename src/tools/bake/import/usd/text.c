// The statements of a text layer, which give the fields that a crate would have.
#include "tools/bake/import/usd/text.h"

#include <string.h>

static void parse_statement(drift_usd_parser *parser, drift_usd_spec *prim);

static bool accept_any(drift_usd_parser *parser, const char *const *words)
{
    while (*words && !drift_usd_accept(parser, *words)) {
        ++words;
    }
    return *words != NULL;
}

// Says whether the list that follows adds anything.
static bool accept_list_edit(drift_usd_parser *parser)
{
    if (accept_any(parser, (const char *const[]){"delete", "reorder", NULL})) {
        return false;
    }
    accept_any(parser, (const char *const[]){"add", "prepend", "append", NULL});
    return true;
}

static void gather_again(drift_usd_parser *parser, const drift_usd_value *value)
{
    const drift_allocator *allocator = parser->layer->builder->allocator;
    for (uint32_t i = 0; i < value->text_count; ++i) {
        DRIFT_ARRAY_PUSH(allocator, &parser->texts, value->texts[i]);
    }
    for (uint32_t i = 0; i < value->path_count; ++i) {
        DRIFT_ARRAY_PUSH(allocator, &parser->paths, value->paths[i]);
    }
}

// A list may be given in several statements.
static void extend(drift_usd_parser *parser, drift_usd_spec *spec, const char *field,
                   drift_usd_value *value)
{
    const drift_usd_value *before = drift_usd_find(parser->layer, spec, DRIFT_USD_FIELD, field);
    if (before && value) {
        const bool is_retimed = before->is_retimed || value->is_retimed;
        gather_again(parser, before);
        gather_again(parser, value);
        value = drift_usd_gathered(parser);
        if (value) {
            value->is_retimed = is_retimed;
        }
    }
    drift_usd_put(parser->layer, spec, DRIFT_USD_FIELD, field, value);
}

static const char *name_variant(drift_usd_parser *parser, const char *set, const char *choice)
{
    drift_builder *builder = parser->layer->builder;
    return drift_builder_spend(builder, strlen(set))
               ? drift_arena_print(&builder->scratch, "{%s=%s}", set, choice)
               : "";
}

static drift_usd_value *parse_choices(drift_usd_parser *parser)
{
    drift_usd_expect(parser, "{");
    while (drift_usd_goes_on(parser, "}")) {
        drift_usd_expect(parser, "string");
        const char *set = drift_usd_take(parser, parser->token);
        drift_usd_expect(parser, "=");
        const char *name = name_variant(parser, set, drift_usd_take(parser, DRIFT_USD_STRING));
        DRIFT_ARRAY_PUSH(parser->layer->builder->allocator, &parser->texts, name);
    }
    return drift_usd_gathered(parser);
}

static void parse_metadatum(drift_usd_parser *parser, drift_usd_spec *spec)
{
    static const char *const arcs[][2] = {{"references", "references"},
                                          {"payload", "payload"},
                                          {"inherits", "inheritPaths"},
                                          {"subLayers", "subLayers"},
                                          {"specializes", "specializes"}};
    const bool adds = accept_list_edit(parser);
    const char *key = drift_usd_take(parser, DRIFT_USD_WORD);
    drift_usd_expect(parser, "=");
    if (strcmp(key, "variants") == 0) {
        drift_usd_put(parser->layer, spec, DRIFT_USD_FIELD, "variantSelection",
                      parse_choices(parser));
        return;
    }
    const char *arc = NULL;
    for (uint32_t i = 0; i < DRIFT_COUNT(arcs); ++i) {
        arc = strcmp(key, arcs[i][0]) == 0 ? arcs[i][1] : arc;
    }
    drift_usd_value *value = drift_usd_parse_value(parser, spec, arc != NULL);
    if (adds) {
        extend(parser, spec, arc ? arc : key, value);
    }
}

static void parse_metadata(drift_usd_parser *parser, drift_usd_spec *spec)
{
    if (!drift_usd_accept(parser, "(")) {
        return;
    }
    while (drift_usd_goes_on(parser, ")")) {
        if (parser->token == DRIFT_USD_STRING) {
            drift_usd_advance(parser);
        } else {
            parse_metadatum(parser, spec);
        }
    }
}

static void parse_body(drift_usd_parser *parser, drift_usd_spec *prim)
{
    parse_metadata(parser, prim);
    drift_usd_expect(parser, "{");
    while (drift_usd_goes_on(parser, "}")) {
        parse_statement(parser, prim);
    }
}

static void parse_prim(drift_usd_parser *parser, drift_usd_spec *parent,
                       drift_usd_specifier specifier)
{
    drift_usd_layer *layer = parser->layer;
    const char *type =
        parser->token == DRIFT_USD_WORD ? drift_usd_take(parser, DRIFT_USD_WORD) : "";
    drift_usd_spec *prim =
        drift_usd_child(layer, parent, drift_usd_take(parser, DRIFT_USD_STRING), false);
    drift_usd_list(prim);
    DRIFT_ARRAY_PUSH(layer->builder->allocator, &parser->numbers, specifier);
    drift_usd_put(layer, prim, DRIFT_USD_FIELD, "specifier", drift_usd_gathered(parser));
    if (*type) {
        DRIFT_ARRAY_PUSH(layer->builder->allocator, &parser->texts, type);
        drift_usd_put(layer, prim, DRIFT_USD_FIELD, "typeName", drift_usd_gathered(parser));
    }
    parse_body(parser, prim);
}

static void parse_variants(drift_usd_parser *parser, drift_usd_spec *prim)
{
    const char *set = drift_usd_take(parser, DRIFT_USD_STRING);
    drift_usd_expect(parser, "=");
    drift_usd_expect(parser, "{");
    while (drift_usd_goes_on(parser, "}")) {
        const char *name = name_variant(parser, set, drift_usd_take(parser, DRIFT_USD_STRING));
        parse_body(parser, drift_usd_child(parser->layer, prim, name, false));
    }
}

static void parse_property(drift_usd_parser *parser, drift_usd_spec *prim)
{
    drift_usd_layer *layer = parser->layer;
    const bool adds = accept_list_edit(parser);
    drift_usd_accept(parser, "custom");
    accept_any(parser, (const char *const[]){"uniform", "varying", "config", NULL});
    const bool is_relationship = strcmp(drift_usd_take(parser, DRIFT_USD_WORD), "rel") == 0;
    if (drift_usd_accept(parser, "[")) {
        drift_usd_expect(parser, "]");
    }
    // An order of children or properties has no type.
    const char *whole =
        drift_usd_at(parser, "=") && !adds ? "" : drift_usd_take(parser, DRIFT_USD_WORD);
    const char *suffix = whole + strcspn(whole, ".");
    const char *name = drift_builder_copy_text(layer->builder, (drift_words){whole, suffix});
    drift_usd_spec *property = drift_usd_child(layer, prim, name, true);
    if (drift_usd_accept(parser, "=")) {
        const bool connects = strcmp(suffix, ".connect") == 0;
        drift_usd_value *value = strcmp(suffix, ".timeSamples") == 0
                                     ? drift_usd_parse_samples(parser, prim)
                                     : drift_usd_parse_value(parser, prim, false);
        if (adds && (connects || is_relationship)) {
            extend(parser, property, connects ? "connectionPaths" : "targetPaths", value);
        } else if (adds) {
            drift_usd_put(layer, property, DRIFT_USD_FIELD, *suffix ? suffix + 1 : "default",
                          value);
        }
    }
    parse_metadata(parser, property);
}

static void parse_statement(drift_usd_parser *parser, drift_usd_spec *prim)
{
    if (drift_usd_accept(parser, "def")) {
        parse_prim(parser, prim, DRIFT_USD_DEFINES);
    } else if (drift_usd_accept(parser, "over")) {
        parse_prim(parser, prim, DRIFT_USD_OVERRIDES);
    } else if (drift_usd_accept(parser, "class")) {
        parse_prim(parser, prim, DRIFT_USD_CLASS);
    } else if (drift_usd_accept(parser, "variantSet")) {
        parse_variants(parser, prim);
    } else {
        parse_property(parser, prim);
    }
}

void drift_usd_read_text(drift_usd_layer *layer, drift_bytes bytes)
{
    drift_builder *builder = layer->builder;
    drift_usd_parser parser = {layer, .whole = drift_builder_decode_text(builder, bytes)};
    if (!drift_words_start_with(parser.whole, DRIFT_USD_TEXT_MARK)) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "it does not start as a USD layer does");
    }
    parser.next = parser.whole.at;
    drift_usd_advance(&parser);
    parse_metadata(&parser, &layer->root);
    while (parser.token != DRIFT_USD_END) {
        parse_statement(&parser, &layer->root);
    }
    DRIFT_ARRAY_FREE(builder->allocator, &parser.numbers);
    DRIFT_ARRAY_FREE(builder->allocator, &parser.texts);
    DRIFT_ARRAY_FREE(builder->allocator, &parser.paths);
}
