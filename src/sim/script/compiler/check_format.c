// The patterns of `format`, `print` and `assert`.
#include "sim/script/compiler/checker.h"

#include <string.h>

enum {
    HOLE_WITH_DIGITS = sizeof("{:.2}") - 1
};

static void add_piece(drs_compiler *c, uint32_t pieces, const drs_name *text,
                      const drs_type_info *type, uint32_t digits)
{
    c->out.lists.items[pieces] += 1;
    DRS_PUSH(c, out.lists, drs_add_text(c, text->text));
    DRS_PUSH(c, out.lists, type ? type->index : DRS_NONE);
    DRS_PUSH(c, out.lists, digits);
}

static uint32_t start_pieces(drs_compiler *c)
{
    DRS_PUSH(c, out.lists, 0);
    return c->out.lists.count - 1;
}

uint32_t drs_add_pieces(drs_compiler *c, const char *const *texts, drs_type_info *const *types,
                        uint32_t count, uint32_t digits)
{
    const uint32_t pieces = start_pieces(c);
    for (uint32_t i = 0; i <= count; ++i) {
        add_piece(c, pieces, drs_intern_text(c, texts[i]), i < count ? types[i] : NULL, digits);
    }
    return pieces;
}

// Up to the next lone brace, with escapes decoded.
static drs_name *read_text(drs_compiler *c, const char **pattern)
{
    drift_buffer text = {.allocator = c->allocator};
    const char *at = *pattern;
    for (; *at && ((*at != '{' && *at != '}') || at[1] == *at); ++at) {
        const bool escaped = *at == '\\' && at[1] && strchr("nt\"\\", at[1]);
        at += escaped || *at == '{' || *at == '}';
        drift_buffer_append(&text,
                            escaped && *at == 'n'   ? "\n"
                            : escaped && *at == 't' ? "\t"
                                                    : at,
                            1);
    }
    *pattern = at;
    drs_name *name = drs_intern(c, text.size ? text.bytes : "", text.size);
    drift_buffer_release(&text);
    return name;
}

// What is wrong with the hole; or NULL, having stepped past it.
static const char *read_hole(const char **pattern, const drs_node *value, uint32_t *digits)
{
    const char *at = *pattern;
    const bool fixed = strncmp(at, "{:.", 3) == 0 && at[3] >= '0' && at[3] <= '9' && at[4] == '}';
    if (!fixed && strncmp(at, "{}", 2) != 0) {
        return "a hole in a pattern is `{}`, or `{:.2}` for two decimals\nthe values come after "
               "the pattern, and a brace itself is `{{` or `}}`";
    }
    *digits = fixed ? (uint32_t)(at[3] - '0') : DRS_NONE;
    *pattern += fixed ? HOLE_WITH_DIGITS : 2;
    return value ? NULL : "this pattern has more holes than there are values";
}

void drs_check_format(drs_compiler *c, drs_node *node, drs_node *pattern)
{
    for (drs_node *value = pattern->next; value; value = value->next) {
        drs_check_value(c, value, NULL);
        drs_require_something(c, value);
    }
    if (pattern->kind != DRS_NODE_STRING) {
        DRS_REPORT(
            c, 611, pattern,
            "the pattern must be a string in quotes\nwrite it as in `%s(\"{} of {}\", a, b)`",
            node->name->text);
        return;
    }
    node->index = start_pieces(c);
    const char *at = pattern->name->text;
    for (const drs_node *value = pattern->next;; value = value->next) {
        const drs_name *text = read_text(c, &at);
        const bool last = !*at;
        uint32_t digits = DRS_NONE;
        const char *fault =
            !last   ? read_hole(&at, value, &digits)
            : value ? "this pattern has fewer holes than there are values\nadd a `{}` for each"
                    : NULL;
        add_piece(c, node->index, text, value ? value->type : NULL, digits);
        if (fault) {
            DRS_REPORT(c, 611, pattern, "%s", fault);
        }
        if (fault || last) {
            return;
        }
    }
}
