// Walks the tree as the parser left it, and lists its names.
#include "sim/script/inspect/inspection.h"

typedef struct walker {
    drs_inspection *inspection;
    drs_unit *unit;
    drift_map locals;           // by a name's index, the mention of its innermost local
    DRIFT_ARRAY(uint32_t) open; // the locals in scope
} walker;

static uint32_t walk(walker *w, drs_node *node, drs_use use);
static void walk_block(walker *w, drs_node *block);

static drs_mention *mention_at(const walker *w, uint32_t index)
{
    return &w->inspection->mentions.items[index];
}

static uint32_t add(walker *w, drs_use use, const drs_node *node, const drs_node *context,
                    uint32_t related)
{
    if (!node || !node->name) {
        return DRS_NONE;
    }
    const bool quoted = node->kind == DRS_NODE_STRING;
    DRIFT_ARRAY_PUSH(w->inspection->desc.allocator, &w->inspection->mentions,
                     (drs_mention){use, w->unit, node->name, node->name_start + quoted, node,
                                   context, .related = related});
    return w->inspection->mentions.count - 1;
}

static uint32_t local_named(const walker *w, const drs_name *name)
{
    uint32_t index;
    return drift_map_find(&w->locals, name->index, &index) ? index : DRS_NONE;
}

static void open_local(walker *w, const drs_node *node, const drs_node *taker, uint32_t from)
{
    const uint32_t index = add(w, DRS_USE_LOCAL, node, taker, DRS_NONE);
    if (index != DRS_NONE) {
        mention_at(w, index)->scope_start = from;
        mention_at(w, index)->outer = local_named(w, node->name);
        drift_map_set(&w->locals, node->name->index, index);
        DRIFT_ARRAY_PUSH(w->locals.allocator, &w->open, index);
    }
}

static void close_locals(walker *w, uint32_t count, uint32_t at)
{
    while (w->open.count > count) {
        drs_mention *local = mention_at(w, w->open.items[--w->open.count]);
        local->scope_end = at;
        drift_map_set(&w->locals, local->name->index, local->outer);
    }
}

static void walk_type(walker *w, const drs_node *type, drs_use use)
{
    while (type && type->kind == DRS_NODE_OPTION_TYPE) {
        type = type->left;
    }
    add(w, use, type, NULL, DRS_NONE);
    for (const drs_node *item = type ? type->items : NULL; item; item = item->next) {
        walk_type(w, item, DRS_USE_TYPE);
    }
}

static void walk_record(walker *w, drs_node *record, drs_use use)
{
    const uint32_t index = add(w, use, record, NULL, DRS_NONE);
    DRS_EACH(pair, record)
    {
        add(w, DRS_USE_PAIR, pair, record, index);
        walk(w, pair->right, DRS_USE_VALUE);
    }
}

static void walk_match(walker *w, drs_node *match)
{
    walk(w, match->left, DRS_USE_VALUE);
    DRS_EACH(arm, match)
    {
        const uint32_t open = w->open.count;
        add(w, DRS_USE_ARM, arm, match->left, DRS_NONE);
        open_local(w, arm->left, NULL, arm->right->start);
        walk(w, arm->right, DRS_USE_VALUE);
        close_locals(w, open, arm->end);
    }
}

static void walk_call(walker *w, drs_node *call)
{
    const bool qualified = call->left->kind == DRS_NODE_MEMBER;
    const uint32_t callee = walk(w, call->left, DRS_USE_CALLEE);
    uint32_t place = 0;
    DRS_EACH(argument, call)
    {
        if (qualified && argument->kind == DRS_NODE_STRING) {
            const uint32_t index = add(w, DRS_USE_ARGUMENT, argument, call->left, callee);
            mention_at(w, index)->argument = place;
        }
        walk(w, argument, DRS_USE_VALUE);
        ++place;
    }
}

// What the parser gave up on half way, and the checker could not take.
static bool is_unfinished(const drs_node *node)
{
    bool unfinished = (node->kind == DRS_NODE_GROUP && !node->left) ||
                      (node->kind == DRS_NODE_MEMBER && !node->name);
    DRS_EACH(item, node)
    {
        unfinished |= node->kind == DRS_NODE_MAP && item->kind != DRS_NODE_PAIR;
    }
    return unfinished;
}

// Returns the mention of a name or a member.
static uint32_t walk(walker *w, drs_node *node, drs_use use)
{
    if (!node) {
        return DRS_NONE;
    }
    if (is_unfinished(node)) {
        *node = (drs_node){.start = node->start, .end = node->end, .next = node->next};
    }
    if (node->kind == DRS_NODE_NAME) {
        return add(w, use, node, NULL, local_named(w, node->name));
    }
    if (node->kind == DRS_NODE_MEMBER || node->kind == DRS_NODE_MAYBE) {
        const bool member = node->kind == DRS_NODE_MEMBER;
        const uint32_t left = walk(w, node->left, member ? DRS_USE_QUALIFIER : DRS_USE_VALUE);
        return add(w, member ? DRS_USE_MEMBER : DRS_USE_MAYBE, node, node->left, left);
    }
    if (node->kind == DRS_NODE_RECORD) {
        walk_record(w, node, DRS_USE_RECORD);
    } else if (node->kind == DRS_NODE_MATCH) {
        walk_match(w, node);
    } else if (node->kind == DRS_NODE_CALL) {
        walk_call(w, node);
    } else {
        walk(w, node->left, DRS_USE_VALUE);
        walk(w, node->right, DRS_USE_VALUE);
        DRS_EACH(item, node)
        {
            walk(w, item, DRS_USE_VALUE);
        }
    }
    return DRS_NONE;
}

// An `if`, `while`, `for` or `scope`.
static void walk_branch(walker *w, drs_node *node)
{
    const uint32_t open = w->open.count;
    if (node->right && node->right->kind == DRS_NODE_QUERY) {
        DRS_EACH(term, node->right)
        {
            walk_type(w, term, DRS_USE_COMPONENT);
        }
    } else {
        walk(w, node->right, DRS_USE_VALUE);
    }
    open_local(w, node->left, NULL, node->body->start);
    DRS_EACH(name, node)
    {
        open_local(w, name, NULL, node->body->start);
    }
    walk_block(w, node->body);
    close_locals(w, open, node->body->end);
}

static void walk_statement(walker *w, drs_node *node)
{
    if (node->kind == DRS_NODE_LET) {
        walk_type(w, node->written, DRS_USE_TYPE);
        walk(w, node->right, DRS_USE_VALUE);
        open_local(w, node, NULL, node->end);
    } else if (node->body) {
        for (; node && node->kind != DRS_NODE_BLOCK && node->body; node = node->other) {
            walk_branch(w, node);
        }
        walk_block(w, node);
    } else if (node->kind == DRS_NODE_EMIT) {
        walk_record(w, node->right, DRS_USE_EVENT);
    } else {
        if (node->kind >= DRS_NODE_AWAIT) {
            add(w, node->kind == DRS_NODE_BECOME ? DRS_USE_STATE : DRS_USE_TASK, node, NULL,
                DRS_NONE);
        }
        walk(w, node, DRS_USE_VALUE);
    }
}

static void walk_block(walker *w, drs_node *block)
{
    const uint32_t open = w->open.count;
    for (drs_node *statement = block ? block->items : NULL; statement;
         statement = statement->next) {
        walk_statement(w, statement);
    }
    close_locals(w, open, block ? block->end : 0);
}

static void walk_handler(walker *w, drs_node *handler)
{
    add(w, DRS_USE_EVENT, handler, NULL, DRS_NONE);
    open_local(w, handler->left, handler, handler->body->start);
    walk_block(w, handler->body);
    close_locals(w, 0, handler->end);
}

// A field, variant, parameter, clause, handler or entry.
static void walk_item(walker *w, drs_node *owner, drs_node *item)
{
    const bool clause = item->kind == DRS_NODE_CLAUSE;
    if (item->kind == DRS_NODE_HANDLER) {
        walk_handler(w, item);
    } else if (item->kind == DRS_NODE_RECORD) {
        walk_record(w, item, DRS_USE_COMPONENT);
    } else if (clause && item->word != DRS_WORD_USES) {
        add(w, item->word == DRS_WORD_AFTER ? DRS_USE_SYSTEM : DRS_USE_COMPONENT, item, NULL,
            DRS_NONE);
    } else if (owner->body) {
        open_local(w, item, owner, owner->body->start);
        walk_type(w, item->written, DRS_USE_TYPE);
    } else {
        add(w, DRS_USE_PART, item, owner, DRS_NONE);
        walk_type(w, item->written, DRS_USE_TYPE);
        walk(w, item->right, DRS_USE_VALUE);
    }
}

// Gives a system its body, and takes away annotations that lack their parts.
static void finish_declaration(drs_compiler *c, drs_node *node)
{
    if (node->kind == DRS_NODE_SYSTEM && !node->body) {
        node->body = DRS_NEW(c, drs_node);
        node->body->start = node->body->end = node->end;
    }
    DRS_EACH(item, node)
    {
        const drs_node *identity = drs_find_annotation(item, "id");
        item->annotations = identity && !identity->right->name ? NULL : item->annotations;
    }
}

static void walk_declaration(walker *w, drs_node *node)
{
    finish_declaration(&w->inspection->compiler, node);
    add(w, DRS_USE_DECLARATION, node, NULL, DRS_NONE);
    walk_type(w, node->written, DRS_USE_TYPE);
    for (const drs_node *name = node->other ? node->other->items : NULL; name; name = name->next) {
        add(w, DRS_USE_COMPONENT, name, NULL, DRS_NONE);
    }
    DRS_EACH(item, node)
    {
        walk_item(w, node, item);
    }
    walk(w, node->right, DRS_USE_VALUE);
    walk_block(w, node->body);
    close_locals(w, 0, node->end);
}

static void walk_import(walker *w, const drs_node *import)
{
    DRS_EACH(name, import)
    {
        add(w, DRS_USE_IMPORTED, name, import, DRS_NONE);
    }
    add(w, DRS_USE_PATH, import->right, import, DRS_NONE);
    add(w, DRS_USE_ALIAS, import, import, DRS_NONE);
}

void drs_list_mentions(drs_inspection *inspection, drs_unit *unit)
{
    walker w = {inspection, unit, .locals.allocator = inspection->desc.allocator};
    DRS_EACH(node, unit->root)
    {
        if (node->kind == DRS_NODE_IMPORT) {
            walk_import(&w, node);
        } else if (node->kind == DRS_NODE_HANDLER) {
            walk_handler(&w, node);
        } else {
            walk_declaration(&w, node);
        }
    }
    DRIFT_ARRAY_FREE(w.locals.allocator, &w.open);
    drift_map_release(&w.locals);
}
