// Text to tokens.
#include "drift/math.h"
#include "sim/script/compiler/compiler.h"

#include <string.h>

#define ZERO_CELSIUS 273.15

typedef struct lexer {
    drs_compiler *c;
    const char *text;
    uint32_t at, size;
    bool starts_line;
} lexer;

static const struct {
    char text[3];
    drs_token_kind kind;
} signs[] = {
#define X(name, text) {text, DRS_TOKEN_##name},
    DRS_PUNCTUATION(X)
#undef X
};

static const struct {
    const char *name;
    double scale, offset;
} units[] = {
    {"m", 1, 0},
    {"s", 1, 0},
    {"rad", 1, 0},
    {"Hz", 1, 0},
    {"kg", 1, 0},
    {"mol", 1, 0},
    {"J", 1, 0},
    {"W", 1, 0},
    {"Pa", 1, 0},
    {"K", 1, 0},
    {"ms", 1.0 / 1000, 0},
    {"g", 1.0 / 1000, 0},
    {"kJ", 1000, 0},
    {"kPa", 1000, 0},
    {"MJ", 1000000, 0},
    {"deg", DRIFT_PI / 180, 0},
    {"degC", 1, ZERO_CELSIUS},
};

const char *drs_sign_text(drs_token_kind kind)
{
    return signs[kind - signs[0].kind].text;
}

drs_name *drs_intern(drs_compiler *c, const char *text, size_t length)
{
    uint64_t key = drift_hash_bytes(text, length, 0);
    for (uint32_t index; drift_map_find(&c->names_by_hash, key, &index); ++key) {
        drs_name *name = c->names.items[index];
        if (name->length == length && memcmp(name->text, text, length) == 0) {
            return name;
        }
    }
    drs_name *name = DRS_NEW(c, drs_name);
    name->text = drift_arena_copy_text(&c->arena, text, length);
    name->length = (uint32_t)length;
    name->index = c->names.count;
    drift_map_set(&c->names_by_hash, key, name->index);
    DRS_PUSH(c, names, name);
    return name;
}

drs_name *drs_intern_text(drs_compiler *c, const char *text)
{
    return drs_intern(c, text, strlen(text));
}

void drs_intern_words(drs_compiler *c)
{
    static const char *const words[] = {"",
#define X(name, text) text,
                                        DRS_WORDS(X)
#undef X
    };
    for (uint32_t word = 0; word < DRIFT_COUNT(words); ++word) {
        drs_intern_text(c, words[word])->word = (drs_keyword)word;
    }
}

drs_name *drs_word_name(const drs_compiler *c, drs_keyword word)
{
    return c->names.items[word];
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool starts_name(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

static bool ends_line(const lexer *l)
{
    return l->at >= l->size || l->text[l->at] == '\n' || l->text[l->at] == '\r';
}

static void skip_block_comment(lexer *l)
{
    const uint32_t start = l->at;
    for (l->at += 2; l->at < l->size; ++l->at) {
        l->starts_line |= ends_line(l);
        if (l->text[l->at] == '*' && l->text[l->at + 1] == '/') {
            l->at += 2;
            return;
        }
    }
    drs_report(l->c, 2, start, start + 2, "this comment is never closed\nend it with `*/`");
}

static void skip_space(lexer *l)
{
    while (l->at < l->size) {
        const char *here = l->text + l->at;
        if (here[0] == '/' && here[1] == '*') {
            skip_block_comment(l);
        } else if (here[0] == '/' && here[1] == '/') {
            while (!ends_line(l)) {
                ++l->at;
            }
        } else if (here[0] == ' ' || here[0] == '\t' || ends_line(l)) {
            l->starts_line |= ends_line(l);
            ++l->at;
        } else {
            return;
        }
    }
}

static drs_name *read_name(lexer *l)
{
    const uint32_t start = l->at;
    while (starts_name(l->text[l->at]) || is_digit(l->text[l->at])) {
        ++l->at;
    }
    return drs_intern(l->c, l->text + start, l->at - start);
}

static void read_unit(lexer *l, drs_token *token)
{
    const uint32_t start = l->at;
    drs_name *name = read_name(l);
    for (uint32_t i = 0; i < DRIFT_COUNT(units); ++i) {
        if (strcmp(units[i].name, name->text) == 0) {
            token->name = name;
            token->number = token->number * units[i].scale + units[i].offset;
            return;
        }
    }
    if (name->word != DRS_WORD_PLAIN && (name->word < DRS_WORD_I8 || name->word > DRS_WORD_F64)) {
        l->at = start;
        return;
    }
    const bool notation = strchr("eExXb_", *name->text) || strpbrk(name->text, "0123456789") ||
                          strcmp(name->text, "f") == 0;
    drs_report(l->c, 3, start, l->at, "`%s` is not a unit\n%s", name->text,
               notation ? "a number is plain digits, with no exponent, base, separator or type"
                        : "the units are m s rad Hz kg mol J W Pa K ms g kJ kPa MJ deg degC");
}

static void read_number(lexer *l, drs_token *token)
{
    while (l->text[l->at] == '0' && is_digit(l->text[l->at + 1])) {
        ++l->at;
    }
    const char *digits = l->text + l->at;
    size_t length = strspn(digits, "0123456789");
    if (digits[length] == '.' && is_digit(digits[length + 1])) {
        length += 1 + strspn(digits + length + 1, "0123456789");
    }
    drift_parse_number(digits, digits + length, &token->number);
    l->at += (uint32_t)length;
    if (starts_name(l->text[l->at])) {
        read_unit(l, token);
    }
}

static void read_string(lexer *l, drs_token *token)
{
    const uint32_t start = ++l->at;
    for (bool escaped = false;
         !ends_line(l) && l->text[l->at] && (escaped || l->text[l->at] != '"'); ++l->at) {
        escaped = !escaped && l->text[l->at] == '\\';
    }
    token->name = drs_intern(l->c, l->text + start, l->at - start);
    if (l->text[l->at] == '"') {
        ++l->at;
    } else {
        drs_report(l->c, 1, start - 1, l->at,
                   "this string is not closed\nend it with `\"` on the same line");
    }
}

static bool read_sign(lexer *l, drs_token *token)
{
    const char *here = l->text + l->at;
    for (uint32_t i = 0; i < DRIFT_COUNT(signs); ++i) {
        if (signs[i].text[0] == here[0] && (!signs[i].text[1] || signs[i].text[1] == here[1])) {
            token->kind = signs[i].kind;
            l->at += signs[i].text[1] ? 2 : 1;
            return true;
        }
    }
    return false;
}

static bool is_quote(uint32_t code)
{
    return code == '\'' || code == '`' || (code >= 0x2018 && code <= 0x201E);
}

static const char *advise_character(uint32_t code)
{
    const bool blank = code == 0xA0 || (code >= 0x2000 && code <= 0x200F) || code == 0x202F ||
                       code == 0x3000 || code == 0xFEFF;
    return is_quote(code) ? "\na string is written between straight double quotes"
           : code == '#'  ? "\na comment starts with `//`"
           : code == '^'  ? "\n\"std/math\" has `pow`, and \"std/bits\" has `xor`"
           : code == 0    ? "\nthis may not be a text file"
           : blank        ? "\nit cannot be seen; type a plain space in its place"
           : code == 0x2212 || code == 0x2013 ? "\ntype a plain `-` in its place"
           : code > 0x7F ? "\noutside strings and comments, only ASCII may be used"
                         : "";
}

// Once in a line, since what follows one is seldom worth hearing of.
static void refuse_character(lexer *l)
{
    const uint32_t start = l->at;
    const char *next = l->text + start;
    const uint32_t code = *next ? drift_utf8_next(&next) : 0;
    l->at = code ? (uint32_t)(next - l->text) : start + 1;
    if (code > ' ' && code < 0x7F && code != '`') {
        drs_report(l->c, 3, start, l->at, "`%c` has no meaning here%s", (int)code,
                   advise_character(code));
    } else {
        drs_report(l->c, 3, start, l->at, "the character U+%04X has no meaning here%s", code,
                   advise_character(code));
    }
    while (!ends_line(l) && !(l->text[l->at] == '/' && l->text[l->at + 1] == '*')) {
        ++l->at;
    }
}

// False for a stray character.
static bool read_token(lexer *l, drs_token *token)
{
    const char first = l->text[l->at];
    if (starts_name(first) || (first == '@' && starts_name(l->text[l->at + 1]))) {
        token->kind = first == '@' ? DRS_TOKEN_ANNOTATION : DRS_TOKEN_NAME;
        l->at += first == '@';
        token->name = read_name(l);
        if (token->name->length > DRS_MAX_NAME_LENGTH) {
            drs_report(l->c, 600, token->start, l->at, "a name has at most %d characters",
                       DRS_MAX_NAME_LENGTH);
        }
    } else if (is_digit(first)) {
        token->kind = DRS_TOKEN_NUMBER;
        read_number(l, token);
    } else if (first == '"') {
        token->kind = DRS_TOKEN_STRING;
        read_string(l, token);
    } else if (!read_sign(l, token)) {
        refuse_character(l);
        return false;
    }
    return true;
}

void drs_lex(drs_compiler *c, drs_unit *unit)
{
    lexer l = {c, unit->source.text, 0, unit->source.size, true};
    DRIFT_ARRAY(drs_token) tokens = {0};
    for (skip_space(&l); l.at < l.size && !drs_has_said_enough(c); skip_space(&l)) {
        drs_token token = {.start = l.at, .starts_line = l.starts_line};
        if (read_token(&l, &token)) {
            token.end = l.at;
            l.starts_line = false;
            DRIFT_ARRAY_PUSH(c->allocator, &tokens, token);
        }
    }
    const uint32_t end = tokens.count ? tokens.items[tokens.count - 1].end : 0;
    DRIFT_ARRAY_PUSH(c->allocator, &tokens,
                     (drs_token){.starts_line = true, .start = end, .end = end});
    unit->token_count = tokens.count;
    unit->tokens = memcpy(drift_arena_take_raw(&c->arena, tokens.count, sizeof(drs_token)),
                          tokens.items, tokens.count * sizeof(drs_token));
    DRIFT_ARRAY_FREE(c->allocator, &tokens);
}
