// The text form of a layer: its words and its values. text.c reads the statements.
#ifndef DRIFT_TOOLS_IMPORT_USD_TEXT_H
#define DRIFT_TOOLS_IMPORT_USD_TEXT_H

#include "tools/bake/import/usd/layer.h"

typedef enum drift_usd_token {
    DRIFT_USD_END, // also after any failure
    DRIFT_USD_MARK,
    DRIFT_USD_WORD, // or a number
    DRIFT_USD_STRING,
    DRIFT_USD_ASSET,
    DRIFT_USD_PATH,
} drift_usd_token;

typedef struct drift_usd_parser {
    drift_usd_layer *layer;
    drift_words whole;
    const char *next;
    drift_usd_token token;
    drift_words text; // of the token, without its quotes
    // The parts of the value that is being read.
    DRIFT_ARRAY(double) numbers;
    DRIFT_ARRAY(const char *) texts;
    DRIFT_ARRAY(drift_usd_spec *) paths;
} drift_usd_parser;

// ---- text_tokens.c
void drift_usd_advance(drift_usd_parser *parser);
bool drift_usd_at(const drift_usd_parser *parser, const char *mark_or_word);
// Steps past it, if it is there.
bool drift_usd_accept(drift_usd_parser *parser, const char *mark_or_word);
void drift_usd_expect(drift_usd_parser *parser, const char *mark_or_word);
void drift_usd_unexpected(drift_usd_parser *parser, const char *wanted);
// Steps past a token of that kind, and gives its text.
const char *drift_usd_take(drift_usd_parser *parser, drift_usd_token token);
// True until it has stepped past `closing`, or failed.
bool drift_usd_goes_on(drift_usd_parser *parser, const char *closing);
// Steps past a bracket and all up to its partner, and gives that.
drift_words drift_usd_skip_group(drift_usd_parser *parser);

// ---- text_values.c
// Paths start from `prim`. Those of an arc, such as a reference, may have settings after them.
// Both give NULL on failure.
drift_usd_value *drift_usd_parse_value(drift_usd_parser *parser, drift_usd_spec *prim, bool is_arc);
drift_usd_value *drift_usd_parse_samples(drift_usd_parser *parser, drift_usd_spec *prim);
// A value of the parts that have been gathered, which it empties.
drift_usd_value *drift_usd_gathered(drift_usd_parser *parser);

#endif
