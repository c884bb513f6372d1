// Arithmetic, comparisons and conversions.
#include "sim/script/compiler/lowering.h"

static bool is_constant(const drs_node *node)
{
    return node->kind == DRS_NODE_CONSTANT;
}

static void test(drs_lowering *l, drs_operation operation, bool when, uint32_t a, uint32_t c,
                 drs_jumps *jumps)
{
    drs_emit(l, operation + !when, a, 0, c, 0);
    drs_hold(l, jumps);
}

static void test_constant(drs_lowering *l, drs_operation operation, bool when, uint32_t a,
                          drs_word constant, drs_jumps *jumps)
{
    drs_emit_with(l, operation + !when, a, 0, constant);
    drs_hold(l, jumps);
}

void drs_branch_on_equality(drs_lowering *l, uint32_t left, uint32_t right,
                            const drs_type_info *type, bool when, drs_jumps *jumps)
{
    if (type->size == 1 && !drs_is_reference(type->kind)) {
        test(l, drs_is_float(type->kind) ? DRS_IF_EQUAL_REAL : DRS_IF_EQUAL, when, left, right,
             jumps);
        return;
    }
    drs_push(l, left, type->classes);
    drs_push(l, right, type->classes);
    drs_jump_if_equal(l,
                      drs_serve(l, DRS_SERVE_EQUAL, type->index, 0,
                                drs_join(l, type->classes, type->classes), "i"),
                      0, !when, jumps);
}

// Whether equality with it is a matter of the first word.
static bool is_told_by_first_word(const drs_node *node)
{
    const drs_type_info *type = node->type;
    for (uint32_t i = 0;
         is_constant(node) && drs_has_variants(type->kind) && i < type->member_count; ++i) {
        if (type->members[i].tag == node->words->whole) {
            return !type->members[i].type;
        }
    }
    return is_constant(node) && (drs_is_integer(type->kind) || type->kind == DRS_BOOL);
}

static void branch_on_order(drs_lowering *l, const drs_node *node, uint32_t left, bool when,
                            drs_jumps *jumps)
{
    const bool strict = node->sign == DRS_TOKEN_LESS || node->sign == DRS_TOKEN_MORE;
    const bool rising = node->sign == DRS_TOKEN_LESS || node->sign == DRS_TOKEN_AT_MOST;
    const bool real = drs_is_float(node->left->type->kind);
    if (is_constant(node->right) && !real) {
        const drs_word bound = {node->right->words->whole + (strict != rising)};
        test_constant(l, DRS_IF_LESS_K, when == rising, left, bound, jumps);
    } else if (is_constant(node->right) && strict) {
        test_constant(l, rising ? DRS_IF_LESS_REAL_K : DRS_IF_MORE_REAL_K, when, left,
                      *node->right->words, jumps);
    } else {
        const uint32_t right = drs_value(l, node->right);
        const bool forwards = real ? rising : rising == strict;
        test(l,
             !real    ? DRS_IF_LESS
             : strict ? DRS_IF_LESS_REAL
                      : DRS_IF_AT_MOST_REAL,
             real ? when : when == strict, forwards ? left : right, forwards ? right : left, jumps);
    }
}

static void branch_on_binary(drs_lowering *l, const drs_node *node, bool when, drs_jumps *jumps)
{
    if (node->sign == DRS_TOKEN_AND || node->sign == DRS_TOKEN_OR) {
        const bool decisive = node->sign == DRS_TOKEN_OR;
        drs_jumps past = 0;
        drs_branch(l, node->left, decisive, when == decisive ? jumps : &past);
        drs_branch(l, node->right, when, jumps);
        drs_land(l, past);
        return;
    }
    const uint32_t left = drs_value(l, node->left);
    const bool equal = when == (node->sign == DRS_TOKEN_EQUAL);
    if (drs_is_ordering(node->sign)) {
        branch_on_order(l, node, left, when, jumps);
    } else if (is_told_by_first_word(node->right)) {
        drs_jump_if_equal(l, left, node->right->words->whole, equal, jumps);
    } else {
        drs_branch_on_equality(l, left, drs_value(l, node->right), node->left->type, equal, jumps);
    }
}

void drs_branch(drs_lowering *l, const drs_node *node, bool when, drs_jumps *jumps)
{
    const uint32_t top = l->top;
    if (node->kind == DRS_NODE_UNARY) {
        drs_branch(l, node->left, !when, jumps);
    } else if (node->kind == DRS_NODE_BINARY) {
        branch_on_binary(l, node, when, jumps);
    } else if (!is_constant(node)) {
        drs_jump_if_equal(l, drs_value(l, node), 0, !when, jumps);
    } else if (node->words->whole == when) {
        drs_jump(l, jumps);
    }
    l->top = top;
}

static drs_operation real_operation(drs_token_kind sign, drs_kind kind)
{
    return (kind == DRS_F32 ? DRS_ADD_F32 : DRS_ADD_F64) + 2 * (sign - DRS_TOKEN_PLUS);
}

static void operate_on_vectors(drs_lowering *l, const drs_node *node, uint32_t left, uint32_t to)
{
    const drs_type_info *first = node->left->type;
    const drs_type_info *second = node->right->type;
    if (first->kind == DRS_QUAT) {
        drs_push(l, left, first->classes);
        drs_push_value(l, node->right);
        const drs_service_name service = second == first ? DRS_SERVE_COMPOSE : DRS_SERVE_ROTATE;
        drs_move(l, to,
                 drs_serve(l, service, 0, 0, drs_join(l, first->classes, second->classes),
                           second->classes),
                 second->classes);
        return;
    }
    const uint32_t right = drs_value(l, node->right);
    for (uint32_t i = 0; i < node->type->size; ++i) {
        drs_emit(l, real_operation(node->sign, DRS_F64), to + i, left + i % first->size,
                 right + i % second->size, 0);
    }
}

static void operate_on_wholes(drs_lowering *l, drs_token_kind sign, drs_kind kind, uint32_t left,
                              const drs_node *right, uint32_t to)
{
    static const drs_operation operations[] = {
        [DRS_TOKEN_PLUS] = DRS_ADD,
        [DRS_TOKEN_MINUS] = DRS_SUBTRACT,
        [DRS_TOKEN_STAR] = DRS_MULTIPLY,
        [DRS_TOKEN_SLASH] = DRS_DIVIDE,
        [DRS_TOKEN_PERCENT] = DRS_REMAINDER,
        [DRS_TOKEN_WRAP_PLUS] = DRS_ADD_WRAPPING,
        [DRS_TOKEN_WRAP_MINUS] = DRS_SUBTRACT_WRAPPING,
        [DRS_TOKEN_WRAP_STAR] = DRS_MULTIPLY_WRAPPING,
        [DRS_TOKEN_CAP_PLUS] = DRS_ADD_SATURATING,
        [DRS_TOKEN_CAP_MINUS] = DRS_SUBTRACT_SATURATING,
        [DRS_TOKEN_CAP_STAR] = DRS_MULTIPLY_SATURATING,
    };
    const int64_t step = !is_constant(right)       ? DRS_FAR
                         : sign == DRS_TOKEN_PLUS  ? right->words->whole
                         : sign == DRS_TOKEN_MINUS ? -right->words->whole
                                                   : DRS_FAR;
    if (drs_fits(step, DRS_I32)) {
        drs_emit(l, DRS_ADD_K, to, left, (uint32_t)step, kind);
    } else {
        drs_emit(l, operations[sign], to, left, drs_value(l, right), kind);
    }
}

static void operate_on_numbers(drs_lowering *l, const drs_node *node, uint32_t left,
                               const drs_node *right, uint32_t to)
{
    const drs_kind kind = node->type->kind;
    if (drs_is_integer(kind)) {
        operate_on_wholes(l, node->sign, kind, left, right, to);
    } else if (node->sign == DRS_TOKEN_PERCENT) {
        drs_emit(l, DRS_REMAINDER_REAL, to, left, drs_value(l, right), 0);
    } else if (is_constant(right)) {
        drs_emit_with(l, real_operation(node->sign, kind) + 1, to, left, *right->words);
    } else {
        drs_emit(l, real_operation(node->sign, kind), to, left, drs_value(l, right), 0);
    }
}

void drs_operate(drs_lowering *l, const drs_node *node, uint32_t left, uint32_t to)
{
    if (drs_is_vector(node->type->kind)) {
        operate_on_vectors(l, node, left, to);
    } else {
        operate_on_numbers(l, node, left, node->right, to);
    }
}

static void negate_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    const uint32_t from = drs_value(l, node->left);
    if (drs_is_integer(node->type->kind)) {
        const uint32_t zero = drs_take_registers(l, 1);
        drs_set(l, zero, 0);
        drs_emit(l, DRS_SUBTRACT, to, zero, from, node->type->kind);
        return;
    }
    for (uint32_t i = 0; i < node->type->size; ++i) {
        drs_emit(l, DRS_NEGATE_REAL, to + i, from + i, 0, 0);
    }
}

void drs_operator_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    if (node->type->kind == DRS_BOOL) {
        drs_jumps untrue = 0;
        drs_jumps done = 0;
        drs_branch(l, node, false, &untrue);
        drs_set(l, to, true);
        drs_jump(l, &done);
        drs_land(l, untrue);
        drs_set(l, to, false);
        drs_land(l, done);
    } else if (node->kind == DRS_NODE_UNARY) {
        negate_into(l, node, to);
    } else if (is_constant(node->left) && drs_is_number(node->type->kind) &&
               (node->sign == DRS_TOKEN_PLUS || node->sign == DRS_TOKEN_STAR)) {
        operate_on_numbers(l, node, drs_value(l, node->right), node->left, to);
    } else {
        drs_operate(l, node, drs_value(l, node->left), to);
    }
}

static void check_into(drs_lowering *l, uint32_t from, drs_kind kind, uint32_t to)
{
    drs_emit(l, DRS_FITS, to, from, 0, kind);
    drs_emit(l, DRS_MULTIPLY, to + 1, from, to, kind);
}

void drs_conversion_into(drs_lowering *l, const drs_node *node, uint32_t to)
{
    const drs_keyword method = node->name->word;
    const drs_kind kind =
        method == DRS_WORD_CHECKED ? drs_payload(node->type)->kind : node->type->kind;
    const bool from_real = drs_is_float(node->items->type->kind);
    uint32_t from = drs_value(l, node->items);
    if (from_real != drs_is_float(kind)) {
        const uint32_t changed = kind == DRS_F64 ? to : drs_take_registers(l, 1);
        drs_emit(l,
                 !from_real                   ? DRS_TO_REAL
                 : method == DRS_WORD_CHECKED ? DRS_TRUNCATE
                 : method == DRS_WORD_CLAMP   ? DRS_TRUNCATE_NUMBER
                                              : DRS_TRUNCATE_WRAPPING,
                 changed, from, 0, kind);
        from = changed;
    }
    if (method == DRS_WORD_CHECKED) {
        check_into(l, from, kind, to);
    } else if (kind == DRS_F64) {
        drs_move(l, to, from, "f");
    } else {
        drs_emit(l,
                 kind == DRS_F32            ? DRS_ROUND_TO_F32
                 : method == DRS_WORD_CLAMP ? DRS_CLAMP
                                            : DRS_WRAP,
                 to, from, 0, kind);
    }
}
