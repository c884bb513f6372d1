// Recursive descent. After an error the parser sees only the end of the file, so that every rule
// returns, until a block or the file finds a place to go on from.
#ifndef DRIFT_SCRIPT_PARSER_H
#define DRIFT_SCRIPT_PARSER_H

#include "sim/script/compiler/compiler.h"

typedef struct drs_parser {
    drs_compiler *c;
    drs_token *token, *first;
    const drs_token *leader;  // of the latest statement or declaration
    const drs_token *suspect; // a `{` of this declaration whose `}` is indented differently
    uint32_t earlier_errors;  // than this declaration
    drs_token ended;
    bool lost;
    bool in_condition; // where a brace opens a block and not a record
    uint32_t depth;
} drs_parser;

typedef drs_node *drs_rule(drs_parser *p);

static inline drs_token *drs_peek(drs_parser *p)
{
    return p->lost ? &p->ended : p->token;
}

static inline bool drs_at(drs_parser *p, drs_token_kind kind)
{
    return drs_peek(p)->kind == kind;
}

static inline drs_keyword drs_word_of(const drs_token *token)
{
    return token->kind == DRS_TOKEN_NAME ? token->name->word : DRS_WORD_PLAIN;
}

// ---- parser.c
drs_token *drs_take(drs_parser *p);
bool drs_accept(drs_parser *p, drs_token_kind kind);
bool drs_accept_word(drs_parser *p, drs_keyword word);
// Reports "expected WHAT, but found ...", and loses its way. `help` is empty, or starts a line;
// that for a habit from another language comes before it.
void drs_complain(drs_parser *p, uint32_t code, const char *what, const char *help);
drs_token *drs_expect(drs_parser *p, drs_token_kind kind);
void drs_expect_word(drs_parser *p, drs_keyword word);
// A node that starts at the next token, and the same once its last has been taken.
drs_node *drs_begin(drs_parser *p, drs_syntax kind);
drs_node *drs_finish(drs_parser *p, drs_node *node);
// Gives it the next token as its name, which may be a reserved word only if `any`.
void drs_take_name(drs_parser *p, drs_node *node, bool any);
drs_node *drs_parse_name(drs_parser *p);
// `last` starts as NULL.
void drs_add_item(drs_node *node, drs_node **last, drs_node *item);
// Up to and with `close`. Between braces, the commas may be left out.
void drs_parse_items(drs_parser *p, drs_node *node, drs_rule *rule, drs_token_kind close);
// Runs a rule one level deeper.
drs_node *drs_nest(drs_parser *p, drs_rule *rule);
drs_node *drs_parse_type(drs_parser *p);
void drs_parse_type_arguments(drs_parser *p, drs_node *node);

// ---- parse_declarations.c
// DRS_NODE_BROKEN if it is no word that starts one.
drs_syntax drs_declared_by(const drs_token *token);

// ---- parse_expressions.c
drs_node *drs_parse_expression(drs_parser *p);
drs_node *drs_parse_condition(drs_parser *p);
drs_node *drs_parse_record(drs_parser *p);
void drs_parse_arguments(drs_parser *p, drs_node *node);

// ---- parse_statements.c
drs_node *drs_parse_block(drs_parser *p);
drs_node *drs_parse_binding(drs_parser *p);

#endif
