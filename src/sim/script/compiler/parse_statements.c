#include "sim/script/compiler/parser.h"

#include <string.h>

drs_node *drs_parse_binding(drs_parser *p)
{
    drs_node *node = drs_begin(p, DRS_NODE_LET);
    node->mutable = drs_word_of(drs_take(p)) == DRS_WORD_VAR;
    if (drs_word_of(drs_peek(p)) == DRS_WORD_MUT) {
        drs_complain(p, 102, "a name", "\na binding that changes starts with `var`");
    }
    drs_take_name(p, node, false);
    if (drs_accept(p, DRS_TOKEN_COLON)) {
        node->written = drs_parse_type(p);
    }
    if (!drs_accept(p, DRS_TOKEN_ASSIGN)) {
        drs_complain(p, 101, "`=`", "\nevery binding starts with a value");
    }
    node->right = drs_parse_expression(p);
    return drs_finish(p, node);
}

// A chain of `else if` is no deeper than its first.
static drs_node *parse_if(drs_parser *p)
{
    drs_node *first = NULL;
    drs_node **place = &first;
    do {
        drs_node *node = *place = drs_begin(p, DRS_NODE_IF);
        drs_take(p);
        if (drs_accept_word(p, DRS_WORD_LET)) {
            node->left = drs_parse_name(p);
            if (drs_at(p, DRS_TOKEN_OPEN)) {
                drs_complain(p, 101, "`=`", "\nwrite `if let x = option`, with no `some`");
            }
            drs_expect(p, DRS_TOKEN_ASSIGN);
        }
        node->right = drs_parse_condition(p);
        drs_finish(p, node);
        node->body = drs_parse_block(p);
        place = drs_accept_word(p, DRS_WORD_ELSE) ? &node->other : NULL;
    } while (place && drs_word_of(drs_peek(p)) == DRS_WORD_IF);
    if (place) {
        *place = drs_parse_block(p);
    }
    return first;
}

static void parse_terms(drs_parser *p, drs_node *query, drs_token_kind sign)
{
    drs_parse_type_arguments(p, query);
    DRS_EACH(term, query)
    {
        term->sign = term->sign ? term->sign : sign;
    }
    drs_expect(p, DRS_TOKEN_OPEN)->role = DRS_POSTFIX;
    drs_expect(p, DRS_TOKEN_CLOSE);
}

static drs_node *parse_query(drs_parser *p)
{
    drs_node *query = drs_begin(p, DRS_NODE_QUERY);
    drs_take(p);
    parse_terms(p, query, DRS_TOKEN_PLUS);
    while (query->count < DRIFT_SCRIPT_MAX_NESTING && drs_accept(p, DRS_TOKEN_DOT)) {
        const bool with = drs_accept_word(p, DRS_WORD_WITH);
        if (!with && !drs_accept_word(p, DRS_WORD_WITHOUT)) {
            drs_complain(p, 135, "`with` or `without`", "");
        }
        parse_terms(p, query, with ? DRS_TOKEN_PLUS : DRS_TOKEN_MINUS);
    }
    return drs_finish(p, query);
}

static drs_node *parse_subject(drs_parser *p)
{
    if (drs_word_of(drs_peek(p)) == DRS_WORD_QUERY) {
        return parse_query(p);
    }
    drs_node *subject = drs_parse_condition(p);
    if (!drs_accept(p, DRS_TOKEN_DOTS)) {
        return subject;
    }
    drs_node *range = drs_begin(p, DRS_NODE_RANGE);
    range->start = subject->start;
    range->left = subject;
    range->right = drs_parse_condition(p);
    return drs_finish(p, range);
}

static drs_node *parse_loop(drs_parser *p, drs_syntax kind)
{
    drs_node *node = drs_begin(p, kind);
    drs_take(p);
    if (kind == DRS_NODE_FOR) {
        drs_node *last = NULL;
        do {
            drs_add_item(node, &last, drs_parse_name(p));
        } while (node->count < 2 && drs_accept(p, DRS_TOKEN_COMMA));
        drs_expect_word(p, DRS_WORD_IN);
    }
    node->right = kind == DRS_NODE_FOR ? parse_subject(p) : drs_parse_condition(p);
    drs_finish(p, node);
    node->body = drs_parse_block(p);
    return node;
}

// Each of these is a keyword and a little more.
static drs_node *parse_command(drs_parser *p, drs_syntax kind)
{
    drs_node *node = drs_begin(p, kind);
    drs_take(p);
    if (kind == DRS_NODE_RETURN) {
        const bool bare = drs_peek(p)->starts_line || drs_at(p, DRS_TOKEN_CLOSE_BRACE) ||
                          drs_at(p, DRS_TOKEN_SEMICOLON);
        node->right = bare ? NULL : drs_parse_expression(p);
    } else if (kind == DRS_NODE_EMIT) {
        node->right = drs_parse_record(p);
    } else if (kind != DRS_NODE_BREAK && kind != DRS_NODE_CONTINUE) {
        drs_take_name(p, node, false);
    }
    if (kind == DRS_NODE_AWAIT || kind == DRS_NODE_SPAWN) {
        if (drs_at(p, DRS_TOKEN_DOT)) {
            drs_complain(p, 101, "`(`",
                         "\na task goes by its own name, with no module's before it");
        }
        drs_parse_arguments(p, node);
    }
    drs_finish(p, node);
    node->body = kind == DRS_NODE_SCOPE ? drs_parse_block(p) : NULL;
    return node;
}

// A name alone does nothing, so with more after it, it was meant as a keyword.
static void refuse_word(drs_parser *p, const drs_node *word)
{
    const char *habit = drs_advise_word(word->name);
    drift_suggestion *suggestion = drs_suggest(p->c, word->name);
    for (drs_keyword keyword = DRS_WORD_LET; keyword <= DRS_WORD_FOR; ++keyword) {
        drift_suggestion_offer(suggestion, drs_word_name(p->c, keyword)->text);
    }
    DRS_REPORT(p->c, 105, word, "`%s` is not a keyword that can stand here%s", word->name->text,
               habit                         ? habit
               : drs_is_reserved(word->name) ? "\na binding is written `var count: u32 = 0`"
                                             : drs_near_advice(p->c, suggestion));
    p->lost = true;
}

static drs_node *parse_assignment(drs_parser *p)
{
    drs_node *left = drs_parse_expression(p);
    const drs_token_kind sign = drs_peek(p)->kind;
    if (left->kind == DRS_NODE_NAME && !drs_peek(p)->starts_line &&
        (sign == DRS_TOKEN_NAME || sign == DRS_TOKEN_NUMBER || sign == DRS_TOKEN_STRING)) {
        refuse_word(p, left);
    }
    if (!drs_is_assignment(sign)) {
        return left;
    }
    drs_node *node = drs_begin(p, DRS_NODE_ASSIGN);
    drs_take(p);
    node->start = left->start;
    node->sign = sign == DRS_TOKEN_ASSIGN ? sign : DRS_TOKEN_PLUS + (sign - DRS_TOKEN_PLUS_ASSIGN);
    node->left = left;
    node->right = drs_parse_expression(p);
    return drs_finish(p, node);
}

static drs_node *parse_statement(drs_parser *p)
{
    static const drs_syntax commands[DRS_WORD_COUNT] = {
        [DRS_WORD_RETURN] = DRS_NODE_RETURN,     [DRS_WORD_BREAK] = DRS_NODE_BREAK,
        [DRS_WORD_CONTINUE] = DRS_NODE_CONTINUE, [DRS_WORD_AWAIT] = DRS_NODE_AWAIT,
        [DRS_WORD_SPAWN] = DRS_NODE_SPAWN,       [DRS_WORD_SCOPE] = DRS_NODE_SCOPE,
        [DRS_WORD_EMIT] = DRS_NODE_EMIT,         [DRS_WORD_BECOME] = DRS_NODE_BECOME,
    };
    const drs_token *token = p->leader = p->token;
    const drs_keyword word = drs_word_of(token);
    if (word == DRS_WORD_LET || word == DRS_WORD_VAR) {
        return drs_parse_binding(p);
    }
    if (word == DRS_WORD_IF) {
        return parse_if(p);
    }
    if (word == DRS_WORD_WHILE || word == DRS_WORD_FOR) {
        return parse_loop(p, word == DRS_WORD_FOR ? DRS_NODE_FOR : DRS_NODE_WHILE);
    }
    const bool commanding =
        commands[word] && (drs_is_reserved(token->name) ||
                           (token[1].kind == DRS_TOKEN_NAME && !drs_is_reserved(token[1].name)));
    return commanding ? parse_command(p, commands[word]) : parse_assignment(p);
}

static bool starts_declaration(const drs_token *token)
{
    const drs_syntax kind = drs_declared_by(token);
    if (kind == DRS_NODE_BROKEN || kind == DRS_NODE_LET) {
        return token->kind == DRS_TOKEN_ANNOTATION;
    }
    return drs_is_reserved(token->name) ||
           (token[1].kind == DRS_TOKEN_NAME && !token[1].starts_line);
}

// Of the line that holds it.
static uint32_t indent_of(const drs_parser *p, const drs_token *token)
{
    const drs_unit *unit = p->c->unit;
    return (uint32_t)strspn(
        unit->source.text + unit->line_starts[drs_site_of(unit, token->start).line - 1], " \t");
}

// Where a block that was never closed must be taken to end.
static bool ends_every_block(const drs_parser *p, const drs_token *token)
{
    return token->kind == DRS_TOKEN_END ||
           (token->starts_line && starts_declaration(token) && indent_of(p, token) == 0);
}

// Goes on from the next line that starts with a word and is no deeper, or from the end of the
// block.
static void recover(drs_parser *p, drs_token *statement)
{
    const uint32_t indent = indent_of(p, statement);
    uint32_t braces = 0;
    drs_token *token = statement;
    for (; !ends_every_block(p, token); ++token) {
        const bool fresh = token->starts_line && token->kind == DRS_TOKEN_NAME &&
                           drs_word_of(token) != DRS_WORD_ELSE && indent_of(p, token) <= indent;
        if (braces == 0 && token >= p->token &&
            ((fresh && token > statement && token[-1].kind != DRS_TOKEN_ANNOTATION) ||
             token->kind == DRS_TOKEN_CLOSE_BRACE)) {
            p->lost = drs_has_said_enough(p->c);
            break;
        }
        braces += token->kind == DRS_TOKEN_OPEN_BRACE;
        braces -= token->kind == DRS_TOKEN_CLOSE_BRACE && braces > 0;
    }
    p->token = token;
}

// An earlier slip in the declaration may be what upset its braces.
static void refuse_unclosed(drs_parser *p, const drs_token *open)
{
    if (p->c->error_count == p->earlier_errors) {
        DRS_REPORT(p->c, 104, p->suspect ? p->suspect : open, "this `{` is never closed%s",
                   p->suspect ? "\nby its indent, the `}` that would close it is an outer one's"
                              : "");
    }
    p->lost = true;
}

static drs_node *parse_statements(drs_parser *p)
{
    drs_node *block = drs_begin(p, DRS_NODE_BLOCK);
    const drs_token *open = drs_expect(p, DRS_TOKEN_OPEN_BRACE);
    drs_node *last = NULL;
    while (!drs_at(p, DRS_TOKEN_CLOSE_BRACE) && !p->lost) {
        drs_token *statement = p->token;
        if (ends_every_block(p, statement)) {
            refuse_unclosed(p, open);
            break;
        }
        if (starts_declaration(statement)) {
            DRS_REPORT(p->c, 106, statement,
                       "a declaration cannot be inside a block\nmove it to the top of the file");
            p->lost = true;
        } else if (!drs_accept(p, DRS_TOKEN_SEMICOLON)) {
            drs_add_item(block, &last, parse_statement(p));
            statement->role = statement->role ? statement->role : DRS_LEADER;
        }
        if (p->lost) {
            recover(p, statement);
        }
    }
    if (!p->lost && !p->suspect && p->token->starts_line &&
        indent_of(p, p->token) < indent_of(p, open)) {
        p->suspect = open;
    }
    drs_take(p);
    return drs_finish(p, block);
}

drs_node *drs_parse_block(drs_parser *p)
{
    return drs_nest(p, parse_statements);
}
