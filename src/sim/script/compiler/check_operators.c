// Number literals and operators.
#include "sim/script/compiler/checker.h"

#include <inttypes.h>
#include <string.h>

drs_type_info *drs_check_number(drs_compiler *c, drs_node *node, double number,
                                drs_type_info *expected)
{
    const drs_kind kind = expected && drs_is_number(expected->kind) ? expected->kind : DRS_F32;
    drs_word *word = drs_make_constant(c, node, drs_primitive(c, kind));
    if (drs_is_float(kind)) {
        word->real = number;
    } else if (number != floor(number)) {
        DRS_REPORT(c, 222, node,
                   "this must be %s, which is a whole number\nto work with fractions, convert the "
                   "whole numbers with `f32.nearest(...)`",
                   node->type->name);
    } else if (!drs_fits(drs_truncate(number), kind)) {
        DRS_REPORT(c, 222, node,
                   "this is outside the range of %s\nthat runs from %" PRId64 " to %" PRId64,
                   node->type->name, drs_lowest(kind), drs_clamp(DRS_FAR, kind));
    } else {
        word->whole = (int64_t)number;
    }
    return node->type;
}

drs_type_info *drs_check_unary(drs_compiler *c, drs_node *node, drs_type_info *expected)
{
    const bool minus = node->sign == DRS_TOKEN_MINUS;
    while (node->left->kind == DRS_NODE_GROUP) {
        node->left = node->left->left;
    }
    if (minus && node->left->kind == DRS_NODE_NUMBER) {
        return drs_check_number(c, node, -node->left->number, expected);
    }
    drs_type_info *type = node->type = drs_check_value(c, node->left, minus ? expected : NULL);
    if (type != c->unknown && (minus ? !drs_is_number(type->kind) && !drs_is_vector(type->kind)
                                     : type->kind != DRS_BOOL)) {
        DRS_REPORT(c, 256, node, "`%s` takes %s, but this is %s", drs_sign_text(node->sign),
                   minus ? "a number or a vector" : "a bool", type->name);
        return c->unknown;
    }
    drs_fold(c, node);
    return type;
}

static bool is_celsius(const drs_node *node)
{
    while (node->kind == DRS_NODE_GROUP || node->kind == DRS_NODE_UNARY) {
        node = node->left;
    }
    return node->kind == DRS_NODE_NUMBER && node->name && strcmp(node->name->text, "degC") == 0;
}

void drs_check_celsius(drs_compiler *c, const drs_node *node)
{
    if ((node->sign == DRS_TOKEN_PLUS || node->sign == DRS_TOKEN_MINUS) &&
        (is_celsius(node->left) || is_celsius(node->right))) {
        DRS_REPORT(c, 298, node,
                   "degC is a temperature and not a difference, so it cannot be added or "
                   "subtracted\nwrite the difference in K");
    }
}

bool drs_takes_type_from_other(const drs_node *node)
{
    return node->kind == DRS_NODE_NUMBER ||
           (node->kind == DRS_NODE_NAME && node->name->word == DRS_WORD_NONE &&
            !node->name->local) ||
           ((node->kind == DRS_NODE_LIST || node->kind == DRS_NODE_MAP) && node->count == 0);
}

static void check_operands(drs_compiler *c, drs_node *node)
{
    const bool backwards = drs_takes_type_from_other(node->left);
    drs_type_info *first = drs_check_value(c, backwards ? node->right : node->left, NULL);
    drs_check_value(c, backwards ? node->left : node->right, first);
}

// NULL if the operator does not take those.
static drs_type_info *vector_result(drs_token_kind sign, drs_type_info *left, drs_type_info *right)
{
    const bool scales = sign == DRS_TOKEN_STAR || sign == DRS_TOKEN_SLASH;
    if (left->kind == DRS_QUAT || right->kind == DRS_QUAT) {
        return sign == DRS_TOKEN_STAR && left->kind == DRS_QUAT &&
                       (right == left || right->kind == DRS_VEC3)
                   ? right
                   : NULL;
    }
    return (left == right && (scales || sign == DRS_TOKEN_PLUS || sign == DRS_TOKEN_MINUS)) ||
                   (scales && drs_is_float(right->kind))
               ? left
           : sign == DRS_TOKEN_STAR && drs_is_float(left->kind) ? right
                                                                : NULL;
}

// For two numbers of different types.
static const char *advise_numbers(drs_compiler *c, const drs_node *node)
{
    const drs_type_info *left = node->left->type;
    const drs_type_info *right = node->right->type;
    if (drs_is_guessed(node->left)) {
        return drs_advise_value(c, node->left, right);
    }
    if (drs_is_guessed(node->right)) {
        return drs_advise_value(c, node->right, left);
    }
    const bool leftward =
        node->kind != DRS_NODE_ASSIGN && drs_is_float(right->kind) && left->kind != DRS_F64;
    const drs_type_info *to = leftward ? right : left;
    return drift_arena_print(
        &c->arena, "\nboth sides must have one type; convert the %s with `%s.%s(...)`",
        leftward ? "left" : "right", to->name, drs_is_float(to->kind) ? "nearest" : "clamp");
}

static const char *advise_operands(drs_compiler *c, const drs_node *node)
{
    const drs_type_info *left = node->left->type;
    const drs_type_info *right = node->right->type;
    if (drs_is_number(left->kind) && drs_is_number(right->kind)) {
        return advise_numbers(c, node);
    }
    if (left->kind == DRS_TEXT || right->kind == DRS_TEXT) {
        return node->sign == DRS_TOKEN_PLUS ? "\njoin texts with `format(\"{}{}\", a, b)`" : "";
    }
    if (drs_is_vector(left->kind) || drs_is_vector(right->kind)) {
        return left->kind == DRS_QUAT || right->kind == DRS_QUAT
                   ? "\na Quat only multiplies a Quat or a Vec3 on its right"
               : drs_is_integer(left->kind) || drs_is_integer(right->kind)
                   ? "\nconvert the number with `f32.nearest(...)`"
                   : "\na vector takes `+ - * /` with one of its own kind, and `* /` with a float";
    }
    if (left->kind == DRS_BOOL && drs_is_ordering(node->sign)) {
        return "\ncomparisons do not chain; write `a < b && b < c`";
    }
    return left->kind == DRS_OPTION ? drs_advise_conversion(c, left, drs_payload(left))
                                    : drs_advise_conversion(c, right, left);
}

static drs_type_info *refuse_operands(drs_compiler *c, const drs_node *node)
{
    const drs_type_info *left = node->left->type;
    const drs_type_info *right = node->right->type;
    DRS_REPORT(c, drs_is_number(left->kind) && drs_is_number(right->kind) ? 230 : 259, node,
               "`%s` cannot take %s and %s%s", drs_sign_text(node->sign), left->name, right->name,
               advise_operands(c, node));
    return c->unknown;
}

drs_type_info *drs_check_arithmetic(drs_compiler *c, const drs_node *node)
{
    drs_type_info *left = node->left->type;
    drs_type_info *right = node->right->type;
    const drs_token_kind sign = node->sign;
    if (left == c->unknown || right == c->unknown) {
        return c->unknown;
    }
    if (drs_is_vector(left->kind) || drs_is_vector(right->kind)) {
        drs_type_info *result = vector_result(sign, left, right);
        return result ? result : refuse_operands(c, node);
    }
    if (left != right || !drs_is_number(left->kind)) {
        return refuse_operands(c, node);
    }
    const bool wraps =
        sign == DRS_TOKEN_WRAP_PLUS || sign == DRS_TOKEN_WRAP_MINUS || sign == DRS_TOKEN_WRAP_STAR;
    if (drs_is_float(left->kind) && sign >= DRS_TOKEN_WRAP_PLUS && sign <= DRS_TOKEN_CAP_STAR) {
        DRS_REPORT(c, 231, node, "`%s` is for whole numbers, and these are %s\nuse `%c`",
                   drs_sign_text(sign), left->name, *drs_sign_text(sign));
    } else if (wraps && (left->kind == DRS_I64 || left->kind == DRS_U64)) {
        DRS_REPORT(c, 221, node,
                   "%s cannot wrap, since it has 53 bits and not 64\nwrap in a 32-bit type",
                   left->name);
    } else {
        return left;
    }
    return c->unknown;
}

static drs_type_info *check_logic(drs_compiler *c, drs_node *node)
{
    drs_type_info *truth = drs_primitive(c, DRS_BOOL);
    const char *what = node->sign == DRS_TOKEN_AND ? "each side of `&&`" : "each side of `||`";
    drs_check_as(c, node->left, truth, 257, what);
    drs_check_as(c, node->right, truth, 257, what);
    return truth;
}

static drs_type_info *check_equality(drs_compiler *c, const drs_node *node)
{
    const drs_type_info *left = node->left->type;
    const drs_type_info *right = node->right->type;
    if (left != c->unknown && right != c->unknown && (left != right || left->kind == DRS_NOTHING)) {
        DRS_REPORT(c, 258, node, "`%s` needs one type on both sides, but has %s and %s%s",
                   drs_sign_text(node->sign), left->name, right->name,
                   drs_is_number(left->kind) && drs_is_number(right->kind)
                       ? advise_numbers(c, node)
                       : drs_advise_conversion(c, right, left));
        return c->unknown;
    }
    return drs_primitive(c, DRS_BOOL);
}

drs_type_info *drs_check_binary(drs_compiler *c, drs_node *node)
{
    const drs_token_kind sign = node->sign;
    drs_check_celsius(c, node);
    if (sign == DRS_TOKEN_AND || sign == DRS_TOKEN_OR) {
        node->type = check_logic(c, node);
    } else {
        check_operands(c, node);
        node->type = sign == DRS_TOKEN_EQUAL || sign == DRS_TOKEN_UNEQUAL
                         ? check_equality(c, node)
                         : drs_check_arithmetic(c, node);
    }
    if (drs_is_ordering(sign) && node->type != c->unknown) {
        node->type = drs_primitive(c, DRS_BOOL);
    }
    drs_fold(c, node);
    return node->type;
}
