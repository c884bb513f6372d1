#include "sim/script/compiler/parser.h"

#include <string.h>

static drs_node *parse_literal(drs_parser *p, drs_token_kind kind)
{
    drs_node *node = drs_begin(p, kind == DRS_TOKEN_STRING ? DRS_NODE_STRING : DRS_NODE_NUMBER);
    const bool negative = kind == DRS_TOKEN_NUMBER && drs_at(p, DRS_TOKEN_MINUS);
    if (negative) {
        drs_take(p)->role = DRS_PREFIX;
    }
    const drs_token *token = drs_expect(p, kind);
    node->name = token->name;
    node->number = negative ? -token->number : token->number;
    return drs_finish(p, node);
}

static drs_node *parse_key(drs_parser *p)
{
    drs_node *pair = drs_begin(p, DRS_NODE_PAIR);
    drs_take_name(p, pair, true);
    drs_expect(p, DRS_TOKEN_COLON);
    pair->right = parse_literal(p, DRS_TOKEN_STRING);
    return drs_finish(p, pair);
}

static drs_node *parse_editor_key(drs_parser *p)
{
    const char *key = drs_at(p, DRS_TOKEN_NAME) ? p->token->name->text : "";
    if (strcmp(key, "label") == 0 || strcmp(key, "category") == 0 ||
        strcmp(key, "assetType") == 0) {
        return parse_key(p);
    }
    if (strcmp(key, "range") != 0) {
        drs_complain(p, 130, "`label`, `category`, `assetType` or `range`", "");
    }
    drs_node *pair = drs_begin(p, DRS_NODE_PAIR);
    drs_take_name(p, pair, true);
    drs_expect(p, DRS_TOKEN_COLON);
    pair->left = parse_literal(p, DRS_TOKEN_NUMBER);
    drs_expect(p, DRS_TOKEN_DOTS);
    pair->right = parse_literal(p, DRS_TOKEN_NUMBER);
    return drs_finish(p, pair);
}

static void parse_field_annotation(drs_parser *p, drs_node *node)
{
    const char *name = p->token->name->text;
    const bool identity = strcmp(name, "id") == 0;
    if (!identity && strcmp(name, "editor") != 0 && strcmp(name, "replicated") != 0) {
        drs_complain(p, 130, "`@id`, `@editor` or `@replicated`", "");
    }
    drs_take(p);
    if (strcmp(name, "replicated") == 0) {
        return;
    }
    if (!drs_at(p, DRS_TOKEN_OPEN) || (identity && p->token[1].kind != DRS_TOKEN_STRING)) {
        drs_complain(p, 130, identity ? "`(\"old name\")`" : "`(`", "");
    }
    drs_take(p)->role = DRS_POSTFIX;
    node->right = identity ? parse_literal(p, DRS_TOKEN_STRING) : NULL;
    for (drs_node *last = NULL; !identity && !drs_at(p, DRS_TOKEN_CLOSE) && !p->lost;) {
        drs_add_item(node, &last, parse_editor_key(p));
        drs_accept(p, DRS_TOKEN_COMMA);
    }
    drs_expect(p, DRS_TOKEN_CLOSE);
}

static drs_node *parse_annotations(drs_parser *p, bool of_field)
{
    drs_node holder = {0};
    for (drs_node *last = NULL; drs_at(p, DRS_TOKEN_ANNOTATION);) {
        drs_node *node = drs_begin(p, DRS_NODE_ANNOTATION);
        node->name = p->token->name;
        if (of_field) {
            parse_field_annotation(p, node);
        } else if (drs_take(p) && drs_at(p, DRS_TOKEN_OPEN)) {
            drs_take(p)->role = DRS_POSTFIX;
            drs_parse_items(p, node, parse_key, DRS_TOKEN_CLOSE);
        }
        drs_add_item(&holder, &last, drs_finish(p, node));
    }
    return holder.items;
}

static drs_node *parse_field(drs_parser *p)
{
    drs_node *annotations = parse_annotations(p, true);
    drs_node *field = drs_begin(p, DRS_NODE_SLOT);
    field->annotations = annotations;
    drs_peek(p)->role = DRS_LEADER;
    drs_take_name(p, field, false);
    drs_expect(p, DRS_TOKEN_COLON);
    field->written = drs_parse_type(p);
    field->right = drs_accept(p, DRS_TOKEN_ASSIGN) ? drs_parse_expression(p) : NULL;
    return drs_finish(p, field);
}

static drs_node *parse_variant(drs_parser *p)
{
    drs_node *variant = drs_begin(p, DRS_NODE_SLOT);
    drs_take_name(p, variant, false);
    if (drs_at(p, DRS_TOKEN_OPEN)) {
        drs_take(p)->role = DRS_POSTFIX;
        variant->written = drs_parse_type(p);
        if (!drs_accept(p, DRS_TOKEN_CLOSE)) {
            drs_complain(p, 101, "`)`",
                         "\na variant carries one value at most; make that a record");
        }
    }
    if (drs_at(p, DRS_TOKEN_ASSIGN)) {
        drs_complain(p, 102, "a variant", "\nvariants have no numbers; `match` can give each one");
    }
    return drs_finish(p, variant);
}

static drs_node *parse_parameter(drs_parser *p)
{
    drs_node *parameter = drs_begin(p, DRS_NODE_SLOT);
    if (drs_word_of(drs_peek(p)) == DRS_WORD_MUT) {
        drs_complain(p, 102, "a name", "\n`mut` goes before the type: `name: mut T`");
    }
    drs_take_name(p, parameter, false);
    drs_expect(p, DRS_TOKEN_COLON);
    parameter->mutable = drs_accept_word(p, DRS_WORD_MUT);
    parameter->written = drs_parse_type(p);
    return drs_finish(p, parameter);
}

static void parse_braced(drs_parser *p, drs_node *node, drs_rule *rule)
{
    drs_expect(p, DRS_TOKEN_OPEN_BRACE);
    drs_parse_items(p, node, rule, DRS_TOKEN_CLOSE_BRACE);
}

static void parse_signature(drs_parser *p, drs_node *node)
{
    drs_expect(p, DRS_TOKEN_OPEN)->role = DRS_POSTFIX;
    drs_parse_items(p, node, parse_parameter, DRS_TOKEN_CLOSE);
    if (node->kind == DRS_NODE_TASK && drs_at(p, DRS_TOKEN_ARROW)) {
        drs_complain(p, 126, "`{`", "\na task has no result; let it write to a `mut` record");
    }
    node->written = drs_accept(p, DRS_TOKEN_ARROW) ? drs_parse_type(p) : NULL;
}

static drs_node *parse_imported_name(drs_parser *p)
{
    drs_node *node = drs_begin(p, DRS_NODE_NAME);
    drs_take_name(p, node, true);
    return drs_finish(p, node);
}

static void parse_import(drs_parser *p, drs_node *node)
{
    parse_braced(p, node, parse_imported_name);
    drs_expect_word(p, DRS_WORD_FROM);
    node->right = parse_literal(p, DRS_TOKEN_STRING);
    if (drs_accept_word(p, DRS_WORD_AS)) {
        drs_take_name(p, node, false);
    }
}

static void parse_handler(drs_parser *p, drs_node *node)
{
    node->left = drs_accept_word(p, DRS_WORD_AS) ? drs_parse_name(p) : NULL;
    node->body = drs_parse_block(p);
}

// Takes the word that starts one part of a declaration's body, or else returns false at its end.
static bool next_part(drs_parser *p, drs_keyword *word)
{
    drs_accept(p, DRS_TOKEN_COMMA);
    *word = drs_word_of(drs_peek(p));
    drs_peek(p)->role = DRS_LEADER;
    return !p->lost && !drs_accept(p, DRS_TOKEN_CLOSE_BRACE);
}

static void parse_state(drs_parser *p, drs_node *node)
{
    drs_expect(p, DRS_TOKEN_OPEN_BRACE);
    drs_node *last = NULL;
    for (drs_keyword word; next_part(p, &word);) {
        if (word == DRS_WORD_ENTER && !node->body) {
            drs_take(p);
            node->body = drs_parse_block(p);
        } else if (word == DRS_WORD_ON) {
            drs_node *handler = drs_begin(p, DRS_NODE_HANDLER);
            drs_take(p);
            drs_take_name(p, handler, false);
            parse_handler(p, handler);
            drs_add_item(node, &last, drs_finish(p, handler));
        } else {
            drs_complain(p, 128, node->body ? "`on`" : "`enter` or `on`",
                         word == DRS_WORD_ENTER ? "\na state has one `enter`" : "");
        }
    }
}

static void parse_entity(drs_parser *p, drs_node *node)
{
    node->other = drs_begin(p, DRS_NODE_BLOCK);
    drs_expect(p, DRS_TOKEN_OPEN_BRACE);
    drs_node *last_field = NULL;
    drs_node *last_required = NULL;
    for (drs_keyword word; next_part(p, &word);) {
        drs_node *annotations = parse_annotations(p, true);
        if (!annotations && drs_accept_word(p, DRS_WORD_REQUIRE)) {
            drs_add_item(node->other, &last_required, drs_parse_name(p));
        } else if (drs_accept_word(p, DRS_WORD_VAR)) {
            drs_add_item(node, &last_field, parse_field(p));
            last_field->annotations = annotations ? annotations : last_field->annotations;
        } else {
            drs_complain(p, 132, "`require` or `var`", "");
        }
    }
}

static void parse_update(drs_parser *p, drs_node *system)
{
    if (drs_accept_word(p, DRS_WORD_AT)) {
        system->right = parse_literal(p, DRS_TOKEN_NUMBER);
        const drs_name *unit = system->right->name;
        if (!p->lost && !(unit && strcmp(unit->text, "Hz") == 0) &&
            (unit || !drs_at(p, DRS_TOKEN_NAME) || strcmp(drs_take(p)->name->text, "Hz") != 0)) {
            DRS_REPORT(p->c, 133, system->right,
                       "a rate is in hertz\nwrite it as in `update at 10Hz`");
        }
    }
    system->body = drs_parse_block(p);
}

static void parse_system(drs_parser *p, drs_node *node)
{
    drs_expect(p, DRS_TOKEN_OPEN_BRACE);
    drs_node *last = NULL;
    for (drs_keyword word; next_part(p, &word);) {
        if (word == DRS_WORD_UPDATE && !node->body) {
            drs_take(p);
            parse_update(p, node);
        } else if (word == DRS_WORD_READS || word == DRS_WORD_WRITES || word == DRS_WORD_AFTER ||
                   word == DRS_WORD_USES) {
            drs_node *clause = drs_begin(p, DRS_NODE_CLAUSE);
            clause->word = drs_word_of(drs_take(p));
            drs_take_name(p, clause, false);
            clause->written =
                word == DRS_WORD_USES && drs_expect(p, DRS_TOKEN_COLON) ? drs_parse_type(p) : NULL;
            drs_add_item(node, &last, drs_finish(p, clause));
        } else {
            drs_complain(p, 133,
                         node->body ? "`reads`, `writes`, `after` or `uses`"
                                    : "`reads`, `writes`, `after`, `uses` or `update`",
                         "\na system has one `update`, and one name in each clause");
        }
    }
    if (!node->body && !p->lost) {
        DRS_REPORT_NAME(p->c, 133, node, "the system `%s` has no `update`\nadd `update { }`",
                        node->name->text);
    }
}

// What follows its name.
static void parse_rest(drs_parser *p, drs_node *node)
{
    if (node->kind == DRS_NODE_DATA && drs_at(p, DRS_TOKEN_COLON)) {
        drs_take(p)->role = DRS_INFIX;
        node->written = drs_parse_name(p);
    }
    node->from_host = node->kind == DRS_NODE_COMPONENT && drs_accept_word(p, DRS_WORD_FROM);
    if (node->from_host) {
        drs_expect_word(p, DRS_WORD_HOST);
    }
    switch (node->kind) {
    case DRS_NODE_FN:
    case DRS_NODE_TASK:
        parse_signature(p, node);
        node->body = drs_parse_block(p);
        break;
    case DRS_NODE_HANDLER:
        parse_handler(p, node);
        break;
    case DRS_NODE_STATE:
        parse_state(p, node);
        break;
    case DRS_NODE_ENTITY:
        parse_entity(p, node);
        break;
    case DRS_NODE_SYSTEM:
        parse_system(p, node);
        break;
    default:
        parse_braced(p, node,
                     node->kind == DRS_NODE_ENUM     ? parse_variant
                     : node->kind == DRS_NODE_PREFAB ? drs_parse_record
                                                     : parse_field);
    }
}

drs_syntax drs_declared_by(const drs_token *token)
{
    static const drs_syntax kinds[DRS_WORD_COUNT] = {
        [DRS_WORD_IMPORT] = DRS_NODE_IMPORT, [DRS_WORD_LET] = DRS_NODE_LET,
        [DRS_WORD_DATA] = DRS_NODE_DATA,     [DRS_WORD_ENUM] = DRS_NODE_ENUM,
        [DRS_WORD_FN] = DRS_NODE_FN,         [DRS_WORD_TASK] = DRS_NODE_TASK,
        [DRS_WORD_EVENT] = DRS_NODE_EVENT,   [DRS_WORD_ON] = DRS_NODE_HANDLER,
        [DRS_WORD_STATE] = DRS_NODE_STATE,   [DRS_WORD_COMPONENT] = DRS_NODE_COMPONENT,
        [DRS_WORD_ENTITY] = DRS_NODE_ENTITY, [DRS_WORD_SYSTEM] = DRS_NODE_SYSTEM,
        [DRS_WORD_PREFAB] = DRS_NODE_PREFAB,
    };
    return kinds[drs_word_of(token)];
}

static const char *advise_stray(const drs_parser *p)
{
    const drs_token *token = p->token;
    const drs_keyword word = drs_word_of(token);
    const bool statement =
        token->kind == DRS_TOKEN_NAME &&
        ((word >= DRS_WORD_IF && word <= DRS_WORD_FOR) || token[1].kind == DRS_TOKEN_OPEN ||
         token[1].kind == DRS_TOKEN_DOT || token[1].kind == DRS_TOKEN_ASSIGN);
    return token->kind == DRS_TOKEN_CLOSE_BRACE ? "\nthis closes nothing"
           : statement ? "\na statement belongs in a function, such as `fn main() { }`; is there a "
                         "`}` too many above?"
                       : "\na file holds fn, let, data, enum, import, task, event, on, state, "
                         "component, entity, system and prefab";
}

static drs_node *parse_declaration(drs_parser *p)
{
    drs_node *annotations = parse_annotations(p, false);
    const drs_syntax kind = drs_declared_by(drs_peek(p));
    drs_peek(p)->role = DRS_LEADER;
    p->leader = p->token;
    p->suspect = NULL;
    drs_node *node = kind == DRS_NODE_LET ? drs_parse_binding(p) : drs_begin(p, kind);
    node->annotations = annotations;
    if (kind == DRS_NODE_BROKEN && drs_word_of(drs_peek(p)) == DRS_WORD_VAR) {
        drs_complain(p, 137, "a declaration",
                     "\nnothing at the top of a file changes; keep it in a component or a record, "
                     "or make it a `let`");
    } else if (kind == DRS_NODE_BROKEN) {
        drs_complain(p, 100, "a declaration", advise_stray(p));
    } else if (kind == DRS_NODE_IMPORT) {
        drs_take(p);
        parse_import(p, node);
    } else if (kind != DRS_NODE_LET) {
        drs_take(p);
        drs_take_name(p, node, false);
        parse_rest(p, node);
    }
    return drs_finish(p, node);
}

// Goes on from the next declaration that is not indented.
static void recover(drs_parser *p, const drs_token *declaration)
{
    const char *text = p->c->unit->source.text;
    for (; p->token->kind != DRS_TOKEN_END; ++p->token) {
        const drs_token *token = p->token;
        if (token > declaration &&
            (text[token->start - 1] == '\n' || text[token->start - 1] == '\r') &&
            (drs_declared_by(token) || token->kind == DRS_TOKEN_ANNOTATION)) {
            break;
        }
    }
    p->lost = drs_has_said_enough(p->c);
}

static drs_parser start(drs_compiler *c, drs_unit *unit)
{
    c->unit = unit;
    return (drs_parser){
        .c = c, .token = unit->tokens, .first = unit->tokens, .ended = {.starts_line = true}};
}

void drs_parse(drs_compiler *c, drs_unit *unit)
{
    const uint32_t errors = c->error_count;
    drs_parser p = start(c, unit);
    unit->root = drs_begin(&p, DRS_NODE_BLOCK);
    // After a stray character, what the parser had to say would be noise.
    for (drs_node *last = NULL; !drs_at(&p, DRS_TOKEN_END) && !unit->broken;) {
        const drs_token *declaration = p.token;
        p.earlier_errors = c->error_count;
        if (!drs_accept(&p, DRS_TOKEN_SEMICOLON)) {
            drs_add_item(unit->root, &last, parse_declaration(&p));
        }
        if (p.lost || c->error_count > p.earlier_errors) {
            recover(&p, declaration);
        }
    }
    unit->broken |= c->error_count > errors;
}

drs_node *drs_parse_signature(drs_compiler *c, drs_unit *unit)
{
    drs_parser p = start(c, unit);
    drs_node *node = drs_begin(&p, DRS_NODE_FN);
    drs_take_name(&p, node, true);
    parse_signature(&p, node);
    if (!drs_at(&p, DRS_TOKEN_END)) {
        drs_complain(&p, 101, "the end of the signature", "");
    }
    return p.lost ? NULL : drs_finish(&p, node);
}
