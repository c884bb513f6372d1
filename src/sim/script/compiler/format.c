// Lays source out again. Line breaks can change a program's meaning, so they stay where they are.
#include "sim/script/compiler/compiler.h"

#include <string.h>

enum {
    INDENT = 4
};

// A bracket that is open.
typedef struct level {
    uint32_t closing; // the indent of its closing one
    uint32_t leader;  // that of the line on which its latest item began
} level;

typedef struct formatter {
    const char *source, *line_end;
    drift_buffer out;
    DRIFT_ARRAY(level) levels;
    uint32_t indent; // of this line
} formatter;

static bool opens(const drs_token *token)
{
    return token->kind == DRS_TOKEN_OPEN_BRACE || token->kind == DRS_TOKEN_OPEN ||
           token->kind == DRS_TOKEN_OPEN_BRACKET;
}

static bool closes(const drs_token *token)
{
    return token->kind == DRS_TOKEN_CLOSE_BRACE || token->kind == DRS_TOKEN_CLOSE ||
           token->kind == DRS_TOKEN_CLOSE_BRACKET;
}

static bool is_dot(const drs_token *token)
{
    return token->kind == DRS_TOKEN_DOT || token->kind == DRS_TOKEN_QUESTION_DOT ||
           token->kind == DRS_TOKEN_DOTS;
}

static bool wants_space(const drs_token *before, const drs_token *token)
{
    if (before->kind == DRS_TOKEN_QUESTION && is_dot(token)) {
        return true;
    }
    const bool clings_left =
        (closes(token) && token->kind != DRS_TOKEN_CLOSE_BRACE) || is_dot(token) ||
        token->role == DRS_POSTFIX || token->role == DRS_ANGLE || token->kind == DRS_TOKEN_COMMA ||
        token->kind == DRS_TOKEN_SEMICOLON || token->kind == DRS_TOKEN_QUESTION ||
        (token->kind == DRS_TOKEN_COLON && token->role != DRS_INFIX);
    const bool clings_right = (opens(before) && before->kind != DRS_TOKEN_OPEN_BRACE) ||
                              is_dot(before) || before->role == DRS_PREFIX ||
                              (before->role == DRS_ANGLE && before->kind == DRS_TOKEN_LESS);
    return !clings_left && !clings_right;
}

static bool leads(const drs_token *before, const drs_token *token)
{
    return token->role == DRS_LEADER || token->kind == DRS_TOKEN_ANNOTATION ||
           token->kind == DRS_TOKEN_END || !before || opens(before) ||
           before->kind == DRS_TOKEN_COMMA;
}

static level *innermost(const formatter *f)
{
    return &f->levels.items[f->levels.count - 1];
}

static uint32_t inner_indent(const formatter *f)
{
    return f->levels.count > 1 ? innermost(f)->closing + INDENT : 0;
}

static uint32_t indent_for(const formatter *f, const drs_token *before, const drs_token *token)
{
    const bool level_with_leader =
        token->kind == DRS_TOKEN_OPEN_BRACE ||
        (token->kind == DRS_TOKEN_NAME && token->name->word == DRS_WORD_ELSE);
    return closes(token)          ? innermost(f)->closing
           : leads(before, token) ? inner_indent(f)
                                  : innermost(f)->leader + (level_with_leader ? 0 : INDENT);
}

static void start_line(formatter *f, bool after_blank, uint32_t indent)
{
    if (f->out.size > 0) {
        drift_buffer_print(&f->out, "%s%s", f->line_end, after_blank ? f->line_end : "");
    }
    drift_buffer_print(&f->out, "%*s", (int)indent, "");
    f->indent = indent;
}

// Steps past white space, and returns how many lines that ended.
static uint32_t skip_space(const formatter *f, uint32_t *at, uint32_t end)
{
    uint32_t breaks = 0;
    for (; *at < end && f->source[*at] != '/'; ++*at) {
        breaks += f->source[*at] == '\n' || (f->source[*at] == '\r' && f->source[*at + 1] != '\n');
    }
    return breaks;
}

static uint32_t write_comment(formatter *f, uint32_t start, uint32_t limit)
{
    const char *text = f->source;
    const bool block = text[start + 1] == '*';
    uint32_t end = start + 2;
    while (end < limit && (block ? text[end] != '*' || text[end + 1] != '/'
                                 : text[end] != '\n' && text[end] != '\r')) {
        ++end;
    }
    end += block ? 2 : 0;
    uint32_t trimmed = end;
    while (text[trimmed - 1] == ' ' || text[trimmed - 1] == '\t') {
        --trimmed;
    }
    drift_buffer_append(&f->out, text + start, trimmed - start);
    return end;
}

// All that comes before a token. A comment after code keeps its distance, since it may be aligned.
static void write_gap(formatter *f, const drs_token *before, const drs_token *token, uint32_t end)
{
    const uint32_t indent = indent_for(f, before, token);
    bool first = before && opens(before);
    bool commented = false;
    for (uint32_t at = before ? before->end : 0;; commented = true, first = false) {
        const uint32_t start = at;
        const uint32_t breaks = skip_space(f, &at, end);
        if (at >= end && token->kind == DRS_TOKEN_END) {
            return;
        }
        if (breaks > 0 || f->out.size == 0) {
            start_line(f, breaks > 1 && !first && !(at >= end && closes(token)),
                       at < end && closes(token) ? inner_indent(f) : indent);
        } else if (at < end || commented || (before && wants_space(before, token))) {
            drift_buffer_print(&f->out, "%*s", at < end && at > start ? (int)(at - start) : 1, "");
        }
        if (at >= end) {
            return;
        }
        at = write_comment(f, at, end);
    }
}

static void write_token(formatter *f, const drs_token *before, const drs_token *token)
{
    if (token->role == DRS_ANGLE && token->kind == DRS_TOKEN_ASSIGN) {
        drift_buffer_print(&f->out, "> =");
    } else {
        drift_buffer_append(&f->out, f->source + token->start, token->end - token->start);
    }
    if (leads(before, token) && !closes(token)) {
        innermost(f)->leader = f->indent;
    }
    if (opens(token)) {
        const uint32_t closing =
            token->kind == DRS_TOKEN_OPEN_BRACE ? innermost(f)->leader : f->indent;
        DRIFT_ARRAY_PUSH(f->out.allocator, &f->levels, (level){closing, closing});
    }
    f->levels.count -= closes(token);
}

static drift_data lay_out(const drs_unit *unit, const drift_allocator *allocator)
{
    const char *text = unit->source.text;
    formatter f = {text, strncmp(text + strcspn(text, "\r\n"), "\r\n", 2) == 0 ? "\r\n" : "\n",
                   .out.allocator = allocator};
    DRIFT_ARRAY_PUSH(allocator, &f.levels, (level){0});
    for (const drs_token *token = unit->tokens, *before = NULL;
         token < unit->tokens + unit->token_count; before = token++) {
        write_gap(&f, before, token,
                  token->kind == DRS_TOKEN_END ? unit->source.size : token->start);
        write_token(&f, before, token);
    }
    drift_buffer_print(&f.out, "%s", f.out.size ? f.line_end : "");
    DRIFT_ARRAY_FREE(allocator, &f.levels);
    return drift_buffer_to_data(&f.out);
}

drift_data drift_script_format(const drift_program_desc *desc, drift_error *error)
{
    drs_compiler *c = drift_allocate(desc->allocator, 1, sizeof(*c));
    drs_compiler_start(c, desc);
    const drs_unit *unit = drs_load_file(c, desc->file ? desc->file : "");
    const drift_data data = c->error_count == 0 ? lay_out(unit, desc->allocator) : (drift_data){0};
    if (!data.bytes) {
        drift_fail(error, c->first_error.code, "%s", c->first_error.message);
    }
    drs_compiler_release(c);
    drift_free(desc->allocator, c);
    return data;
}
