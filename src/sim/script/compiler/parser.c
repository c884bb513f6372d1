// What every rule of the grammar is made from, and types.
#include "sim/script/compiler/parser.h"

enum {
    LONGEST_QUOTE = 40
};

drs_token *drs_take(drs_parser *p)
{
    return drs_at(p, DRS_TOKEN_END) ? drs_peek(p) : p->token++;
}

bool drs_accept(drs_parser *p, drs_token_kind kind)
{
    const bool there = drs_at(p, kind);
    if (there) {
        drs_take(p);
    }
    return there;
}

bool drs_accept_word(drs_parser *p, drs_keyword word)
{
    const bool there = drs_word_of(drs_peek(p)) == word;
    if (there) {
        drs_take(p);
    }
    return there;
}

// Whether what is missing belongs at the end of the line before.
static bool follows_gap(const drs_parser *p, uint32_t code)
{
    if (!p->token->starts_line || p->token == p->first) {
        return false;
    }
    const drs_token *before = p->token - 1;
    return code == 101 || before->role == DRS_INFIX || before->kind == DRS_TOKEN_ASSIGN ||
           before->kind == DRS_TOKEN_DOT || before->kind == DRS_TOKEN_COLON ||
           before->kind == DRS_TOKEN_ARROW;
}

static const char *advise(const drs_parser *p, const char *help)
{
    const char *habit = p->leader && p->leader->kind == DRS_TOKEN_NAME &&
                                p->leader[1].kind != DRS_TOKEN_DOT &&
                                p->leader[1].kind != DRS_TOKEN_ASSIGN
                            ? drs_advise_word(p->leader->name)
                            : NULL;
    habit = habit ? habit : drs_advise_tokens(p->c->unit, p->token);
    return habit ? habit : help;
}

void drs_complain(drs_parser *p, uint32_t code, const char *what, const char *help)
{
    const drs_token *found = p->token;
    const uint32_t length = found->end - found->start;
    if (p->lost) {
        return;
    }
    p->lost = true;
    if (found->kind == DRS_TOKEN_END) {
        DRS_REPORT(p->c, code, found, "expected %s, but the file ends%s", what, advise(p, help));
    } else {
        const bool gap = follows_gap(p, code);
        DRS_REPORT(p->c, code, found - gap, "expected %s%s, but found `%.*s`%s", what,
                   gap ? " after this" : "", (int)(length < LONGEST_QUOTE ? length : LONGEST_QUOTE),
                   p->c->unit->source.text + found->start, advise(p, help));
    }
}

static const char *advise_expected(drs_parser *p, drs_token_kind kind)
{
    const bool assigns = drs_at(p, DRS_TOKEN_ASSIGN);
    switch (kind) {
    case DRS_TOKEN_OPEN_BRACE:
        return assigns ? "\n`==` compares" : "\nevery body is between braces";
    case DRS_TOKEN_COLON:
        return "\nthe name comes first, then `:`, and then its type or value";
    case DRS_TOKEN_CLOSE:
        return drs_at(p, DRS_TOKEN_COMMA) ? "\nthere are no tuples; use a record or a vector" : "";
    default:
        return "";
    }
}

drs_token *drs_expect(drs_parser *p, drs_token_kind kind)
{
    if (!drs_at(p, kind) && !p->lost) {
        drs_complain(p, 101,
                     kind == DRS_TOKEN_STRING ? "a string"
                     : kind == DRS_TOKEN_NUMBER
                         ? "a number"
                         : drift_arena_print(&p->c->arena, "`%s`", drs_sign_text(kind)),
                     advise_expected(p, kind));
    }
    return drs_take(p);
}

void drs_expect_word(drs_parser *p, drs_keyword word)
{
    if (!drs_accept_word(p, word)) {
        drs_complain(p, 101,
                     drift_arena_print(&p->c->arena, "`%s`", drs_word_name(p->c, word)->text), "");
    }
}

drs_node *drs_begin(drs_parser *p, drs_syntax kind)
{
    drs_node *node = DRS_NEW(p->c, drs_node);
    node->kind = kind;
    node->start = node->name_start = p->token->start;
    return node;
}

static void refuse_depth(drs_parser *p)
{
    if (!p->lost) {
        DRS_REPORT(p->c, 138, p->token,
                   "this is nested more than %d deep, which is the limit\nname a part of it with "
                   "`let` or `fn`",
                   DRIFT_SCRIPT_MAX_NESTING);
    }
    p->lost = true;
}

static void deepen(drs_node *node, const drs_node *child)
{
    if (child && child->depth >= node->depth) {
        node->depth = (uint16_t)(child->depth + 1);
    }
}

// The later stages recurse on the tree, which a long chain of operators deepens without the parser.
drs_node *drs_finish(drs_parser *p, drs_node *node)
{
    node->end =
        p->token > p->first && p->token[-1].end > node->start ? p->token[-1].end : node->start;
    deepen(node, node->left);
    deepen(node, node->right);
    DRS_EACH(item, node)
    {
        deepen(node, node->kind == DRS_NODE_BLOCK ? NULL : item);
    }
    if (node->depth > DRIFT_SCRIPT_MAX_NESTING) {
        refuse_depth(p);
    }
    return node;
}

drs_node *drs_nest(drs_parser *p, drs_rule *rule)
{
    if (p->depth >= DRIFT_SCRIPT_MAX_NESTING) {
        refuse_depth(p);
    }
    if (p->lost) {
        return drs_begin(p, DRS_NODE_BROKEN);
    }
    ++p->depth;
    drs_node *node = rule(p);
    --p->depth;
    return node;
}

void drs_take_name(drs_parser *p, drs_node *node, bool any)
{
    const bool named = drs_at(p, DRS_TOKEN_NAME);
    if (!named || (!any && drs_is_reserved(p->token->name))) {
        drs_complain(p, 102, "a name",
                     !named ? ""
                     : p->token->name->word >= DRS_WORD_I8 && p->token[1].kind == DRS_TOKEN_NAME
                         ? "\nthe type comes after the name, as in `speed: f32`"
                         : "\nthat word is reserved");
    }
    node->name_start = p->token->start;
    node->name = p->lost ? drs_word_name(p->c, DRS_WORD_PLAIN) : drs_take(p)->name;
}

drs_node *drs_parse_name(drs_parser *p)
{
    drs_node *node = drs_begin(p, DRS_NODE_NAME);
    drs_take_name(p, node, false);
    return drs_finish(p, node);
}

void drs_add_item(drs_node *node, drs_node **last, drs_node *item)
{
    *(*last ? &(*last)->next : &node->items) = item;
    *last = item;
    node->count += 1;
}

void drs_parse_items(drs_parser *p, drs_node *node, drs_rule *rule, drs_token_kind close)
{
    const bool in_condition = p->in_condition;
    p->in_condition = false;
    drs_node *last = NULL;
    while (!drs_at(p, close) && !drs_at(p, DRS_TOKEN_END)) {
        drs_token *leader = p->token;
        drs_add_item(node, &last, rule(p));
        leader->role = leader->role ? leader->role : DRS_LEADER;
        if (!drs_accept(p, DRS_TOKEN_COMMA) && close != DRS_TOKEN_CLOSE_BRACE) {
            break;
        }
    }
    if (!drs_at(p, close) && close != DRS_TOKEN_CLOSE_BRACE) {
        drs_complain(p, 101, close == DRS_TOKEN_CLOSE ? "`,` or `)`" : "`,` or `]`", "");
    }
    drs_expect(p, close);
    p->in_condition = in_condition;
}

void drs_parse_type_arguments(drs_parser *p, drs_node *node)
{
    drs_expect(p, DRS_TOKEN_LESS)->role = DRS_ANGLE;
    drs_node *last = node->items;
    while (last && last->next) {
        last = last->next;
    }
    while (!drs_at(p, DRS_TOKEN_MORE) && !drs_at(p, DRS_TOKEN_END)) {
        drs_add_item(node, &last, drs_nest(p, drs_parse_type));
        if (!drs_accept(p, DRS_TOKEN_COMMA)) {
            break;
        }
    }
    drs_peek(p)->role = DRS_ANGLE;
    if (drs_at(p, DRS_TOKEN_AT_LEAST)) {
        p->token->kind = DRS_TOKEN_ASSIGN;
    } else {
        drs_expect(p, DRS_TOKEN_MORE);
    }
}

drs_node *drs_parse_type(drs_parser *p)
{
    drs_node *node = drs_begin(p, DRS_NODE_TYPE);
    const drs_keyword word = drs_word_of(drs_peek(p));
    if (!drs_at(p, DRS_TOKEN_NAME) || (word != DRS_WORD_PLAIN && word < DRS_WORD_I8)) {
        drs_complain(p, 112, "a type",
                     drs_at(p, DRS_TOKEN_OPEN_BRACKET) ? "\na list is written `List<T>`" : "");
    }
    drs_take_name(p, node, true);
    if (drs_at(p, DRS_TOKEN_LESS)) {
        drs_parse_type_arguments(p, node);
    }
    drs_finish(p, node);
    while (drs_accept(p, DRS_TOKEN_QUESTION)) {
        drs_node *option = drs_begin(p, DRS_NODE_OPTION_TYPE);
        option->start = node->start;
        option->left = node;
        node = drs_finish(p, option);
    }
    return node;
}
