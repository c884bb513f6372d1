#include "tools/bake/import/usd/text.h"

#include <string.h>

static bool is_letter(char letter)
{
    return (uint8_t)letter > ' ' && !strchr("()[]{}<>=,;#@\"'/", letter);
}

static bool starts(const char *at, const char *end, const char *text)
{
    return drift_words_start_with((drift_words){at, end}, text);
}

static const char *skip_space(const char *at, const char *end)
{
    while (at < end) {
        if (*at == '#' || (*at == '/' && starts(at, end, "//"))) {
            while (at < end && *at != '\n' && *at != '\r') {
                ++at;
            }
        } else if (*at == '/' && starts(at, end, "/*")) {
            const char *close = drift_words_find((drift_words){at + 2, end}, "*/");
            at = close ? close + 2 : end;
        } else if ((uint8_t)*at <= ' ') {
            ++at;
        } else {
            break;
        }
    }
    return at;
}

static void read_quoted(drift_usd_parser *parser, const char *at, drift_usd_token token)
{
    const char *end = parser->whole.end;
    char quote[] = {*at, *at, *at, 0};
    const size_t length = token != DRIFT_USD_PATH && starts(at, end, quote) ? 3 : 1;
    quote[0] = token == DRIFT_USD_PATH ? '>' : *at;
    quote[length] = 0;
    const char *close = at + length;
    while (close < end && !(*close == *quote && starts(close, end, quote))) {
        close += token == DRIFT_USD_STRING && *close == '\\' && close + 1 < end ? 2 : 1;
    }
    if (close == end) {
        drift_builder_fail_at(parser->layer->builder, parser->whole, at, "this %c is never closed",
                              *at);
        return;
    }
    parser->token = token;
    parser->text = (drift_words){at + length, close};
    parser->next = close + length;
}

// A colon joins the parts of a name, but ends the time of a sample.
static const char *end_of_word(const char *at, const char *end)
{
    const bool is_number = strchr("0123456789+-.", *at) != NULL;
    while (at < end && is_letter(*at) && !(is_number && *at == ':')) {
        ++at;
    }
    return at;
}

void drift_usd_advance(drift_usd_parser *parser)
{
    const char *at = skip_space(parser->next, parser->whole.end);
    parser->token = DRIFT_USD_END;
    parser->text = (drift_words){at, at};
    if (at == parser->whole.end || parser->layer->builder->failed) {
        return;
    }
    if (*at == '"' || *at == '\'') {
        read_quoted(parser, at, DRIFT_USD_STRING);
    } else if (*at == '@' || *at == '<') {
        read_quoted(parser, at, *at == '@' ? DRIFT_USD_ASSET : DRIFT_USD_PATH);
    } else {
        const bool is_word = is_letter(*at) && *at != ':';
        parser->token = is_word ? DRIFT_USD_WORD : DRIFT_USD_MARK;
        parser->next = is_word ? end_of_word(at, parser->whole.end) : at + 1;
        parser->text.end = parser->next;
    }
}

bool drift_usd_at(const drift_usd_parser *parser, const char *mark_or_word)
{
    return (parser->token == DRIFT_USD_MARK || parser->token == DRIFT_USD_WORD) &&
           drift_words_same(parser->text, drift_words_of(mark_or_word));
}

bool drift_usd_accept(drift_usd_parser *parser, const char *mark_or_word)
{
    const bool found = drift_usd_at(parser, mark_or_word);
    if (found) {
        drift_usd_advance(parser);
    }
    return found;
}

void drift_usd_unexpected(drift_usd_parser *parser, const char *wanted)
{
    const drift_words found =
        parser->token == DRIFT_USD_END ? drift_words_of("the end of the file") : parser->text;
    drift_builder_fail_at(parser->layer->builder, parser->whole, parser->text.at,
                          "expected %s, but found %.*s", wanted, DRIFT_QUOTED(found));
    parser->token = DRIFT_USD_END;
}

void drift_usd_expect(drift_usd_parser *parser, const char *mark_or_word)
{
    if (!drift_usd_accept(parser, mark_or_word)) {
        drift_usd_unexpected(parser, mark_or_word);
    }
}

const char *drift_usd_take(drift_usd_parser *parser, drift_usd_token token)
{
    if (parser->token != token) {
        drift_usd_unexpected(parser, token == DRIFT_USD_STRING ? "a name in quotes" : "a name");
        return "";
    }
    const char *text = drift_builder_copy_text(parser->layer->builder, parser->text);
    drift_usd_advance(parser);
    return text;
}

bool drift_usd_goes_on(drift_usd_parser *parser, const char *closing)
{
    while (drift_usd_accept(parser, ";") || drift_usd_accept(parser, ",")) {
    }
    if (parser->token == DRIFT_USD_END) {
        drift_usd_unexpected(parser, closing);
    }
    return !parser->layer->builder->failed && !drift_usd_accept(parser, closing);
}

drift_words drift_usd_skip_group(drift_usd_parser *parser)
{
    drift_words group = parser->text;
    size_t depth = 0;
    do {
        if (parser->token == DRIFT_USD_END) {
            drift_usd_unexpected(parser, "a closing bracket");
            break;
        }
        if (parser->token == DRIFT_USD_MARK) {
            depth += strchr("([{", *parser->text.at) != NULL;
            depth -= strchr(")]}", *parser->text.at) != NULL;
        }
        group.end = parser->text.end;
        drift_usd_advance(parser);
    } while (depth > 0);
    return group;
}
