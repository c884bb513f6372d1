// Constants, and the working out of whatever needs nothing else. The results are the VM's.
#include "sim/script/compiler/checker.h"

#include <string.h>

enum {
    DEEPEST_CHAIN = 600 // of constants and their expressions, which wait for each other
};

uint32_t drs_literal(drs_compiler *c, drs_name *text)
{
    if (text->literal == 0 && (text->length > 0 || c->out.literals.count == 0)) {
        text->literal = c->out.literals.count;
        const uint32_t words = (uint32_t)drs_text_words(text->length);
        DRIFT_ARRAY_RESIZE(c->allocator, &c->out.literals, text->literal + words);
        int64_t *object = c->out.literals.items + text->literal;
        object[0] = DRS_TEXT;
        object[1] = text->length;
        memcpy(object + 2, text->text, text->length);
    }
    return text->literal;
}

drs_word *drs_make_constant(drs_compiler *c, drs_node *node, drs_type_info *type)
{
    drs_word *words = DRIFT_ARENA_NEW(&c->arena, drs_word, type->size);
    node->kind = DRS_NODE_CONSTANT;
    node->type = type;
    node->words = words;
    return words;
}

static double fold_reals(drs_token_kind sign, double a, double b)
{
    return sign == DRS_TOKEN_PLUS    ? a + b
           : sign == DRS_TOKEN_MINUS ? a - b
           : sign == DRS_TOKEN_STAR  ? a * b
           : sign == DRS_TOKEN_SLASH ? a / b
                                     : fmod(a, b);
}

// Out of range if it would fault.
static int64_t fold_wholes(drs_token_kind sign, int64_t a, int64_t b, drs_kind kind)
{
    switch (sign) {
    case DRS_TOKEN_PLUS:
        return a + b;
    case DRS_TOKEN_MINUS:
        return a - b;
    case DRS_TOKEN_STAR:
        return drs_multiply(a, b);
    case DRS_TOKEN_SLASH:
        return b ? a / b : DRS_FAR;
    case DRS_TOKEN_PERCENT:
        return b ? a % b : DRS_FAR;
    case DRS_TOKEN_WRAP_STAR:
        return drs_wrap((uint64_t)a * (uint64_t)b, kind);
    case DRS_TOKEN_CAP_STAR:
        return drs_clamp(drs_multiply(a, b), kind);
    case DRS_TOKEN_WRAP_PLUS:
    case DRS_TOKEN_WRAP_MINUS:
        return drs_wrap((uint64_t)(sign == DRS_TOKEN_WRAP_PLUS ? a + b : a - b), kind);
    default:
        return drs_clamp(sign == DRS_TOKEN_CAP_PLUS ? a + b : a - b, kind);
    }
}

static bool fold_truth(drs_token_kind sign, const drs_node *left, const drs_node *right)
{
    const bool real = drs_is_float(left->type->kind);
    const double a = real ? left->words->real : (double)left->words->whole;
    const double b = real ? right->words->real : (double)right->words->whole;
    return sign == DRS_TOKEN_AND       ? a != 0 && b != 0
           : sign == DRS_TOKEN_OR      ? a != 0 || b != 0
           : sign == DRS_TOKEN_EQUAL   ? a == b
           : sign == DRS_TOKEN_UNEQUAL ? a != b
           : sign == DRS_TOKEN_LESS    ? a < b
           : sign == DRS_TOKEN_AT_MOST ? a <= b
           : sign == DRS_TOKEN_MORE    ? a > b
                                       : a >= b;
}

static drs_word fold_word(const drs_node *node)
{
    const drs_kind kind = node->type->kind;
    const drs_word a = *node->left->words;
    if (node->kind == DRS_NODE_UNARY) {
        return drs_is_float(kind) ? (drs_word){.real = -a.real}
                                  : (drs_word){.whole = kind == DRS_BOOL ? !a.whole : -a.whole};
    }
    if (!drs_is_float(kind)) {
        return (drs_word){
            .whole = kind == DRS_BOOL
                         ? fold_truth(node->sign, node->left, node->right)
                         : fold_wholes(node->sign, a.whole, node->right->words->whole, kind)};
    }
    const double real = fold_reals(node->sign, a.real, node->right->words->real);
    return (drs_word){.real =
                          kind == DRS_F32 && node->sign != DRS_TOKEN_PERCENT ? (float)real : real};
}

static bool is_known_word(const drs_node *node)
{
    return node->kind == DRS_NODE_CONSTANT && node->type->size == 1;
}

// Its parts are doubles. A number stands for each of them.
static void fold_vector(drs_compiler *c, drs_node *node)
{
    const drs_node *left = node->left;
    const drs_node *right = node->right;
    if (left->kind != DRS_NODE_CONSTANT ||
        (right && (right->kind != DRS_NODE_CONSTANT || left->type->kind == DRS_QUAT))) {
        return;
    }
    drs_word *words = drs_make_constant(c, node, node->type);
    for (uint32_t i = 0; i < node->type->size; ++i) {
        const double a = left->words[i % left->type->size].real;
        words[i].real = drs_storable(
            right ? fold_reals(node->sign, a, right->words[i % right->type->size].real) : -a);
    }
}

void drs_fold(drs_compiler *c, drs_node *node)
{
    if (drs_is_vector(node->type->kind)) {
        fold_vector(c, node);
        return;
    }
    if (node->type == c->unknown || !is_known_word(node->left) ||
        (node->kind == DRS_NODE_BINARY && !is_known_word(node->right))) {
        return;
    }
    drs_word word = fold_word(node);
    if (drs_is_float(node->type->kind)) {
        word.real = drs_storable(word.real);
    }
    if (!drs_is_integer(node->type->kind) || drs_fits(word.whole, node->type->kind)) {
        *drs_make_constant(c, node, node->type) = word;
    }
}

// Settles the constants that it names. False, having said why, if it is not made only of those.
static bool settle_parts(drs_compiler *c, const drs_node *node)
{
    const drs_keyword callee = node->kind == DRS_NODE_CALL && node->left->kind == DRS_NODE_NAME
                                   ? node->left->name->word
                                   : DRS_WORD_PLAIN;
    bool settled = ++c->depth <= DEEPEST_CHAIN;
    if (!settled) {
        DRS_REPORT(
            c, 600, node,
            "too many constants wait for each other here\ndeclare each above those that use it");
    } else if (node->kind == DRS_NODE_NAME) {
        drs_symbol *symbol = drs_find(c, DRS_SPACE_CONSTANT, node->name);
        settled = !symbol || symbol->progress != DRS_UNDER_WAY;
        if (!settled) {
            DRS_REPORT(c, 240, node, "the constant `%s` depends on itself", node->name->text);
        } else if (symbol) {
            drs_settle_constant(c, symbol);
        }
    } else if (node->kind == DRS_NODE_GROUP || node->kind == DRS_NODE_UNARY ||
               node->kind == DRS_NODE_BINARY ||
               (node->kind == DRS_NODE_MEMBER &&
                !drs_find_qualifier(c, node->left, DRS_SPACE_TYPE))) {
        settled = settle_parts(c, node->left) && (!node->right || settle_parts(c, node->right));
    } else if (callee >= DRS_WORD_VEC2 && callee <= DRS_WORD_QUAT) {
        DRS_EACH(lane, node)
        {
            settled = settled && settle_parts(c, lane);
        }
    } else if (node->kind != DRS_NODE_NUMBER && node->kind != DRS_NODE_STRING) {
        DRS_REPORT(c, 239, node,
                   "a constant is made of literals, other constants and operators\nmake this a "
                   "function instead");
        settled = false;
    }
    --c->depth;
    return settled;
}

static void check_constant(drs_compiler *c, drs_symbol *symbol)
{
    drs_node *node = symbol->declaration;
    drs_routine outside = {
        .result = drs_primitive(c, DRS_NOTHING), .state = DRS_NONE, .name = node->name};
    drs_routine *routine = c->routine;
    const uint32_t errors = c->error_count;
    const uint32_t deeds = c->deeds.count;
    c->routine = &outside;
    drs_type_info *type = drs_check_initial(c, node);
    c->routine = routine;
    c->deeds.count = deeds;
    if (node->right->kind == DRS_NODE_CONSTANT) {
        symbol->type = c->error_count == errors ? type : c->unknown;
    } else if (c->error_count == errors && type != c->unknown && node->right->type != c->unknown) {
        DRS_REPORT(c, 239, node->right, "this cannot be worked out before the game runs%s",
                   drs_is_integer(type->kind)
                       ? drift_arena_print(&c->arena,
                                           ": it divides by zero, or leaves the range of %s",
                                           type->name)
                       : "");
    }
}

void drs_settle_constant(drs_compiler *c, drs_symbol *symbol)
{
    if (symbol->progress != DRS_UNTOUCHED) {
        return;
    }
    drs_unit *unit = c->unit;
    c->unit = symbol->unit;
    symbol->progress = DRS_UNDER_WAY;
    symbol->type = c->unknown;
    if (settle_parts(c, symbol->declaration->right)) {
        check_constant(c, symbol);
    }
    symbol->progress = DRS_DONE;
    c->unit = unit;
}
