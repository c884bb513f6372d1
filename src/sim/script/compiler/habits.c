// Help for what people bring from other languages.
#include "sim/script/compiler/compiler.h"

#include <string.h>

// A row's words have spaces between them.
static bool is_among(const char *words, const char *text, size_t length)
{
    for (size_t own; *words; words += own + (words[own] != 0)) {
        own = strcspn(words, " ");
        if (own == length && memcmp(words, text, length) == 0) {
            return true;
        }
    }
    return false;
}

const char *drs_advise_word(const drs_name *word)
{
    static const char *const rows[][2] = {
        {"function func def void", "\na function starts with `fn`"},
        {"async coroutine yield", "\nwhat waits is a `task`, which can `await fixedTime(1s)`"},
        {"struct class record interface", "\na record starts with `data`"},
        {"const static final", "\na binding that does not change starts with `let`"},
        {"pub public private export", "\nleave that word out: every declaration can be imported"},
        {"use using include", "\nan import is written `import { sqrt } from \"std/math\"`"},
        {"int float double auto local", "\na binding is written `var count: u32 = 0`"},
        {"elif elseif elsif", "\nwrite `else if`"},
        {"switch case", "\ntake an enum apart with `match`, and anything else with `if`"},
        {"loop do repeat", "\nwrite `while true { }`"},
        {"foreach range", "\nwrite `for x in xs` to walk a list, or `for i in 0..count` to count"},
        {"try catch throw raise", "\nthere are no exceptions; return a `Result`"},
        {"and", "\nwrite `&&`"},
        {"or", "\nwrite `||`"},
        {"not", "\nwrite `!`"},
        {"as", "\na conversion is written as in `f32.nearest(x)` or `i32.clamp(x)`"},
        {"new", "\na record is made as in `Point { x: 1, y: 2 }`"},
        {"self this", "\nthere are no methods; take the record as a parameter"},
        {"null nil None undefined", "\nan option that has no value is `none`"},
        {"console printf puts", "\nwrite `print(\"{}\", value)`"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(rows); ++i) {
        if (is_among(rows[i][0], word->text, word->length)) {
            return rows[i][1];
        }
    }
    return NULL;
}

const char *drs_advise_type_word(const drs_name *word)
{
    static const char *const rows[][2] = {
        {"float number", "\nwrite `f32`"},
        {"double", "\nwrite `f64`"},
        {"int integer", "\nwrite `i32`"},
        {"uint usize", "\nwrite `u32`"},
        {"boolean", "\nwrite `bool`"},
        {"str char", "\nwrite `String`"},
        {"Array Vec", "\nwrite `List<T>`"},
        {"Dictionary HashMap", "\nwrite `Map<Key, Value>`"},
        {"Option Optional", "\nwrite `T?`"},
        {"void", "\na function that returns nothing has no `->`"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(rows); ++i) {
        if (is_among(rows[i][0], word->text, word->length)) {
            return rows[i][1];
        }
    }
    return NULL;
}

// An empty row is any token.
static bool matches(const drs_unit *unit, const char *words, const drs_token *token)
{
    return !*words ||
           (token && is_among(words, unit->source.text + token->start, token->end - token->start));
}

const char *drs_advise_tokens(const drs_unit *unit, const drs_token *found)
{
    static const struct {
        const char *before, *found, *after, *help;
    } rows[] = {
        {"+", "+", "", "\nto count up, write `+= 1`"},
        {"-", "-", "", "\nto count down, write `-= 1`"},
        {"%", "=", "", "\nwrite it out, as `a = a % b`"},
        {"== !=", "=", "", "\n`==` and `!=` compare"},
        {"..", "=", "", "\na range leaves out its end, so write `a..b + 1`"},
        {"*", "*", "", "\nwrite `math.pow(a, b)`, with `import { pow } from \"std/math\"`"},
        {"< >", "< >", "", "\n\"std/bits\" has `shiftLeft` and `shiftRight`"},
        {"= ( ,", "|", "", "\nfunctions are not values; declare one with `fn`"},
        {")", "=>", "", "\nfunctions are not values; declare one with `fn`"},
        {"", "| &", "", "\n`&&` and `||` join conditions, and \"std/bits\" has the rest"},
        {"", ":", ":", "\nwrite `.`, as in `Colour.Red`"},
        {"", ":", "=", "\na binding starts with `let` or `var`"},
        {")", ":", "", "\nthe type of a result comes after `->`"},
        {"for", "(", "", "\nwrite `for i in 0..count { }`, or `for x in xs { }`"},
        {"let var", "(", "", "\nthere are no tuples; use a record"},
        {"while", "let", "", "\nwrite `while true`, and in it `if let` with `else { break }`"},
        {"import", "", "", "\nan import is written `import { sqrt } from \"std/math\"`"},
        {"await", "", "", "\nawait a task, or a time as in `await fixedTime(1s)`"},
        {"=>", "{ return", "", "\nan arm is one value, so move its statements into a function"},
        {"", "and", "", "\nwrite `&&`"},
        {"", "or", "", "\nwrite `||`"},
        {"not", "", "", "\nwrite `!`"},
        {"", ";", "", "\na semicolon may stand only between statements"},
    };
    const drs_token *before = found > unit->tokens ? found - 1 : NULL;
    const drs_token *after = found->kind != DRS_TOKEN_END ? found + 1 : NULL;
    for (uint32_t i = 0; i < DRIFT_COUNT(rows); ++i) {
        if (matches(unit, rows[i].before, before) && matches(unit, rows[i].found, found) &&
            matches(unit, rows[i].after, after)) {
            return rows[i].help;
        }
    }
    return NULL;
}
