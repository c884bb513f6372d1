#include "sim/script/compiler/parser.h"

static drs_node *parse_named_value(drs_parser *p)
{
    drs_node *pair = drs_begin(p, DRS_NODE_PAIR);
    drs_take_name(p, pair, false);
    drs_expect(p, DRS_TOKEN_COLON);
    pair->right = drs_parse_expression(p);
    return drs_finish(p, pair);
}

drs_node *drs_parse_record(drs_parser *p)
{
    drs_node *node = drs_begin(p, DRS_NODE_RECORD);
    drs_take_name(p, node, false);
    drs_expect(p, DRS_TOKEN_OPEN_BRACE);
    drs_parse_items(p, node, parse_named_value, DRS_TOKEN_CLOSE_BRACE);
    return drs_finish(p, node);
}

void drs_parse_arguments(drs_parser *p, drs_node *node)
{
    drs_expect(p, DRS_TOKEN_OPEN)->role = DRS_POSTFIX;
    drs_parse_items(p, node, drs_parse_expression, DRS_TOKEN_CLOSE);
}

static drs_node *parse_arm(drs_parser *p)
{
    drs_node *arm = drs_begin(p, DRS_NODE_ARM);
    if (!drs_at(p, DRS_TOKEN_NAME)) {
        drs_complain(
            p, 102, "a variant's name or `_`",
            "\n`match` takes apart enums, options and results; use `if` for anything else");
    }
    drs_take_name(p, arm, false);
    if (drs_at(p, DRS_TOKEN_DOT)) {
        drs_complain(p, 101, "`=>`", "\na pattern is the variant alone, without its enum's name");
    }
    if (drs_at(p, DRS_TOKEN_OPEN)) {
        drs_take(p)->role = DRS_POSTFIX;
        arm->left = drs_parse_name(p);
        drs_expect(p, DRS_TOKEN_CLOSE);
    }
    drs_expect(p, DRS_TOKEN_FAT_ARROW);
    arm->right = drs_parse_expression(p);
    if (drs_is_assignment(drs_peek(p)->kind)) {
        drs_complain(p, 102, "the next arm",
                     "\nan arm is one value, so assign the whole: `x = match ... { }`");
    }
    return drs_finish(p, arm);
}

static drs_node *parse_match(drs_parser *p)
{
    drs_node *node = drs_begin(p, DRS_NODE_MATCH);
    drs_take(p);
    node->left = drs_parse_condition(p);
    drs_expect(p, DRS_TOKEN_OPEN_BRACE);
    drs_parse_items(p, node, parse_arm, DRS_TOKEN_CLOSE_BRACE);
    return drs_finish(p, node);
}

static drs_node *parse_item(drs_parser *p)
{
    drs_node *item = drs_parse_expression(p);
    if (!drs_accept(p, DRS_TOKEN_COLON)) {
        return item;
    }
    drs_node *pair = drs_begin(p, DRS_NODE_PAIR);
    pair->start = item->start;
    pair->left = item;
    pair->right = drs_parse_expression(p);
    return drs_finish(p, pair);
}

static drs_node *parse_collection(drs_parser *p)
{
    drs_node *node = drs_begin(p, DRS_NODE_LIST);
    drs_take(p);
    if (drs_accept(p, DRS_TOKEN_COLON)) {
        node->kind = DRS_NODE_MAP;
        drs_expect(p, DRS_TOKEN_CLOSE_BRACKET);
        return drs_finish(p, node);
    }
    drs_parse_items(p, node, parse_item, DRS_TOKEN_CLOSE_BRACKET);
    const bool paired = node->items && node->items->kind == DRS_NODE_PAIR;
    node->kind = paired ? DRS_NODE_MAP : DRS_NODE_LIST;
    DRS_EACH(item, node)
    {
        if ((item->kind == DRS_NODE_PAIR) != paired && !p->lost) {
            DRS_REPORT(p->c, 103, item, "either every item has a key, as in a map, or none does");
            break;
        }
    }
    return drs_finish(p, node);
}

static drs_node *parse_inside_brackets(drs_parser *p, drs_token_kind close)
{
    const bool in_condition = p->in_condition;
    p->in_condition = false;
    drs_node *inner = drs_parse_expression(p);
    p->in_condition = in_condition;
    drs_expect(p, close);
    return inner;
}

static const char *advice_for(const drs_parser *p)
{
    const drs_token *token = p->token;
    const bool after_name = token > p->first && token[-1].kind == DRS_TOKEN_NAME;
    if (token->kind == DRS_TOKEN_COLON) {
        return "\nthere is no `a ? b : c`; give a `var` its value in each branch of an `if`";
    }
    if (token->kind == DRS_TOKEN_OPEN_BRACE) {
        return after_name && token->starts_line
                   ? "\na record's `{` goes on the same line as its name"
                   : "\na block has no value; a record is written with its name, as in `Point { }`";
    }
    return drs_word_of(token) == DRS_WORD_IF
               ? "\n`if` is a statement; give a `var` its value in each branch"
           : token->kind == DRS_TOKEN_DOT ? "\na number starts with a digit, as in 0.5"
                                          : "";
}

static drs_node *parse_word(drs_parser *p)
{
    const drs_token *token = p->token;
    const drs_keyword word = token->name->word;
    if (word == DRS_WORD_MATCH) {
        return parse_match(p);
    }
    if (word == DRS_WORD_QUERY) {
        drs_complain(p, 135, "a value", "\na query can only be walked: `for e in query<A>() { }`");
    } else if (word != DRS_WORD_PLAIN && word < DRS_WORD_TRUE) {
        drs_complain(p, 115, "a value", advice_for(p));
    } else if (!drs_is_reserved(token->name) && token[1].kind == DRS_TOKEN_OPEN_BRACE &&
               !token[1].starts_line) {
        if (!p->in_condition) {
            return drs_parse_record(p);
        }
        if (token[2].kind == DRS_TOKEN_NAME && token[3].kind == DRS_TOKEN_COLON &&
            token[4].kind != DRS_TOKEN_COLON && token[4].kind != DRS_TOKEN_ASSIGN) {
            DRS_REPORT(p->c, 115, token,
                       "a record cannot stand bare in a condition\nput it between `(` and `)`");
            p->lost = true;
        }
    }
    drs_node *node = drs_begin(p, DRS_NODE_NAME);
    drs_take_name(p, node, true);
    return drs_finish(p, node);
}

static drs_node *parse_primary(drs_parser *p)
{
    if (drs_at(p, DRS_TOKEN_NAME)) {
        return parse_word(p);
    }
    if (drs_at(p, DRS_TOKEN_OPEN_BRACKET)) {
        return parse_collection(p);
    }
    drs_node *node = drs_begin(p, DRS_NODE_GROUP);
    if (drs_accept(p, DRS_TOKEN_OPEN)) {
        node->left = parse_inside_brackets(p, DRS_TOKEN_CLOSE);
    } else if (drs_at(p, DRS_TOKEN_NUMBER) || drs_at(p, DRS_TOKEN_STRING)) {
        node->kind = drs_at(p, DRS_TOKEN_NUMBER) ? DRS_NODE_NUMBER : DRS_NODE_STRING;
        node->number = p->token->number;
        node->name = drs_take(p)->name;
    } else {
        drs_complain(p, 115, "a value", advice_for(p));
    }
    return drs_finish(p, node);
}

static drs_syntax postfix_kind(drs_token_kind sign)
{
    switch (sign) {
    case DRS_TOKEN_DOT:
        return DRS_NODE_MEMBER;
    case DRS_TOKEN_QUESTION_DOT:
        return DRS_NODE_MAYBE;
    case DRS_TOKEN_OPEN_BRACKET:
        return DRS_NODE_INDEX;
    case DRS_TOKEN_OPEN:
        return DRS_NODE_CALL;
    case DRS_TOKEN_QUESTION:
        return DRS_NODE_TRY;
    default:
        return DRS_NODE_BROKEN;
    }
}

static drs_node *parse_postfix(drs_parser *p)
{
    drs_node *left = parse_primary(p);
    for (drs_syntax kind; (kind = postfix_kind(drs_peek(p)->kind)) != DRS_NODE_BROKEN;) {
        drs_node *node = drs_begin(p, kind);
        node->start = left->start;
        node->left = left;
        if (kind == DRS_NODE_CALL) {
            drs_parse_arguments(p, node);
        } else {
            drs_take(p)->role = DRS_POSTFIX;
        }
        if (kind == DRS_NODE_INDEX) {
            node->right = parse_inside_brackets(p, DRS_TOKEN_CLOSE_BRACKET);
        } else if (kind == DRS_NODE_MEMBER && left->kind == DRS_NODE_NUMBER &&
                   (!drs_at(p, DRS_TOKEN_NAME) || p->token->starts_line)) {
            drs_complain(p, 102, "a digit", "\na number ends in a digit, as in 5 or 5.0");
        } else if (kind == DRS_NODE_MEMBER || kind == DRS_NODE_MAYBE) {
            drs_take_name(p, node, true);
        }
        left = drs_finish(p, node);
    }
    return left;
}

static drs_node *parse_unary(drs_parser *p)
{
    if (!drs_at(p, DRS_TOKEN_MINUS) && !drs_at(p, DRS_TOKEN_NOT)) {
        return parse_postfix(p);
    }
    // `n--` would otherwise subtract the negative of the next line.
    if (p->token > p->first && p->token[-1].kind == DRS_TOKEN_MINUS &&
        p->token[-1].role == DRS_INFIX && drs_at(p, DRS_TOKEN_MINUS) &&
        p->token[-1].end == p->token->start && p->token[1].starts_line) {
        drs_complain(p, 115, "a value", "");
    }
    drs_node *node = drs_begin(p, DRS_NODE_UNARY);
    p->token->role = DRS_PREFIX;
    node->sign = drs_take(p)->kind;
    node->left = drs_nest(p, parse_unary);
    return drs_finish(p, node);
}

// 0 if it is no binary operator.
static uint32_t strength_of(drs_token_kind sign)
{
    static const uint8_t strengths[] = {
        [DRS_TOKEN_OR] = 1,       [DRS_TOKEN_AND] = 2,       [DRS_TOKEN_EQUAL] = 3,
        [DRS_TOKEN_UNEQUAL] = 3,  [DRS_TOKEN_LESS] = 4,      [DRS_TOKEN_AT_MOST] = 4,
        [DRS_TOKEN_MORE] = 4,     [DRS_TOKEN_AT_LEAST] = 4,  [DRS_TOKEN_PLUS] = 5,
        [DRS_TOKEN_MINUS] = 5,    [DRS_TOKEN_WRAP_PLUS] = 5, [DRS_TOKEN_WRAP_MINUS] = 5,
        [DRS_TOKEN_CAP_PLUS] = 5, [DRS_TOKEN_CAP_MINUS] = 5, [DRS_TOKEN_STAR] = 6,
        [DRS_TOKEN_SLASH] = 6,    [DRS_TOKEN_PERCENT] = 6,   [DRS_TOKEN_WRAP_STAR] = 6,
        [DRS_TOKEN_CAP_STAR] = 6,
    };
    return sign < DRIFT_COUNT(strengths) ? strengths[sign] : 0;
}

static drs_node *parse_binary(drs_parser *p, uint32_t stronger_than)
{
    drs_node *left = parse_unary(p);
    while (strength_of(drs_peek(p)->kind) > stronger_than) {
        drs_node *node = drs_begin(p, DRS_NODE_BINARY);
        p->token->role = DRS_INFIX;
        node->start = left->start;
        node->sign = drs_take(p)->kind;
        node->left = left;
        node->right = parse_binary(p, strength_of(node->sign));
        left = drs_finish(p, node);
    }
    return left;
}

static drs_node *parse_any(drs_parser *p)
{
    return parse_binary(p, 0);
}

drs_node *drs_parse_expression(drs_parser *p)
{
    return drs_nest(p, parse_any);
}

drs_node *drs_parse_condition(drs_parser *p)
{
    const bool in_condition = p->in_condition;
    p->in_condition = true;
    drs_node *node = drs_parse_expression(p);
    p->in_condition = in_condition;
    return node;
}
