// Composition within one layer.
#include "tools/bake/import/usd/stage.h"

#include <string.h>

// From the strongest, after a prim's own opinions.
typedef enum arc_kind {
    INHERITS = 1,
    VARIANT,
    REFERENCE,
    PAYLOAD,
    SPECIALIZES,
} arc_kind;

enum {
    KIND_BITS = 3,
    MOST_ARCS = 64 / KIND_BITS,
    PRIM_COST = 256,
};

static const char *const arc_fields[] = {[INHERITS] = "inheritPaths",
                                         [VARIANT] = "variantSelection",
                                         [REFERENCE] = "references",
                                         [PAYLOAD] = "payload",
                                         [SPECIALIZES] = "specializes"};

typedef struct composing {
    drift_usd_layer *layer;
    drift_usd_prim *prim;
    DRIFT_ARRAY(drift_usd_source) sources;
} composing;

static const drift_usd_value *field_of(const drift_usd_layer *layer, const drift_usd_spec *spec,
                                       const char *name)
{
    return drift_usd_find(layer, spec, DRIFT_USD_FIELD, name);
}

static void add_source(composing *work, drift_usd_source from, arc_kind kind,
                       const drift_usd_spec *spec)
{
    drift_builder *builder = work->layer->builder;
    if (from.arc_count >= MOST_ARCS) {
        drift_builder_fail(builder, DRIFT_ERROR_LIMIT,
                           "the references of \"%.80s\" form a loop, or nest over %d deep",
                           work->prim->name, MOST_ARCS);
        return;
    }
    drift_usd_arc *arc = drift_builder_take(builder, 1, sizeof(*arc));
    if (drift_builder_spend(builder, PRIM_COST) && arc) {
        *arc = (drift_usd_arc){spec, work->prim, from.arc};
        ++from.arc_count;
        from.weakness |= (uint64_t)kind << KIND_BITS * (MOST_ARCS - from.arc_count);
        from.spec = spec;
        from.arc = kind == VARIANT ? from.arc : arc;
        DRIFT_ARRAY_PUSH(builder->allocator, &work->sources, from);
    }
}

// Whether the layer has all of it at that path, with nothing coming from the prims above.
static bool stands_alone(const drift_usd_layer *layer, const drift_usd_spec *spec)
{
    for (const drift_usd_spec *above = spec->parent; above; above = above->parent) {
        for (uint32_t kind = INHERITS; kind <= SPECIALIZES; ++kind) {
            if (field_of(layer, above, arc_fields[kind])) {
                return false;
            }
        }
    }
    return true;
}

static void add_arcs(composing *work, drift_usd_source from, arc_kind kind)
{
    drift_usd_layer *layer = work->layer;
    const char *name = work->prim->name;
    const drift_usd_value *list = field_of(layer, from.spec, arc_fields[kind]);
    for (uint32_t i = 0; list && i < list->text_count; ++i) {
        if (*list->texts[i]) {
            drift_builder_defer(layer->builder, "the prim \"%.80s\" refers to the layer \"%.120s\"",
                                name, list->texts[i]);
        }
    }
    for (uint32_t i = 0; list && i < list->path_count && !layer->builder->failed; ++i) {
        const drift_usd_spec *spec = list->paths[i];
        const char *usual = drift_usd_text(field_of(layer, spec, "defaultPrim"));
        spec = spec->parent ? spec : drift_usd_child(layer, &layer->root, usual, false);
        const bool exists = field_of(layer, spec, "specifier") != NULL;
        if (list->is_retimed || !stands_alone(layer, spec)) {
            drift_builder_defer(layer->builder,
                                "the prim \"%.80s\" has a reference that shifts time, or that "
                                "reaches into another or into a variant",
                                name);
        } else if (exists) {
            add_source(work, from, kind, spec);
        } else if (kind == REFERENCE || kind == PAYLOAD) {
            drift_builder_fail(layer->builder, DRIFT_ERROR_FORMAT,
                               "the prim \"%.80s\" refers to \"%.80s\", which is not in the file",
                               name, spec->name);
        }
    }
}

// Whether a stronger source chooses within the same set.
static bool is_overruled(const composing *work, uint32_t source, const char *choice)
{
    const drift_usd_source *all = work->sources.items;
    const size_t length = strcspn(choice, "=") + 1;
    for (uint32_t i = 0; i < work->sources.count; ++i) {
        const drift_usd_value *others = field_of(work->layer, all[i].spec, arc_fields[VARIANT]);
        const bool is_stronger = all[i].weakness < all[source].weakness ||
                                 (all[i].weakness == all[source].weakness && i < source);
        for (uint32_t k = 0; is_stronger && others && k < others->text_count; ++k) {
            if (!drift_builder_spend(work->layer->builder, length) ||
                strncmp(others->texts[k], choice, length) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void add_variants(composing *work, drift_usd_source from)
{
    const uint32_t count = work->sources.count;
    for (uint32_t i = 0; i < count && !work->layer->builder->failed; ++i) {
        const drift_usd_value *choices =
            field_of(work->layer, work->sources.items[i].spec, arc_fields[VARIANT]);
        for (uint32_t k = 0; choices && k < choices->text_count; ++k) {
            const drift_usd_spec *variant =
                drift_usd_find(work->layer, from.spec, DRIFT_USD_CHILD, choices->texts[k]);
            if (variant && !is_overruled(work, i, choices->texts[k])) {
                add_source(work, from, VARIANT, variant);
            }
        }
    }
}

static void expand(composing *work)
{
    drift_builder *builder = work->layer->builder;
    for (uint32_t i = 0; i < work->sources.count && !builder->failed; ++i) {
        const drift_usd_source from = work->sources.items[i];
        add_variants(work, from);
        for (uint32_t kind = INHERITS; kind <= SPECIALIZES; ++kind) {
            if (kind != VARIANT) {
                add_arcs(work, from, (arc_kind)kind);
            }
        }
        if (field_of(work->layer, from.spec, "clips") ||
            field_of(work->layer, from.spec, "relocates")) {
            drift_builder_defer(builder, "it has value clips or relocated prims");
        }
    }
}

static void keep_sources(composing *work)
{
    drift_usd_source *sorted =
        drift_builder_take(work->layer->builder, work->sources.count, sizeof(*sorted));
    for (uint32_t i = 0; sorted && i < work->sources.count; ++i) {
        uint32_t place = i;
        for (; place > 0 && sorted[place - 1].weakness > work->sources.items[i].weakness; --place) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = work->sources.items[i];
        work->prim->likeness = drift_hash_mix(work->prim->likeness + (uintptr_t)sorted[place].spec);
    }
    work->prim->sources = sorted;
    work->prim->source_count = sorted ? work->sources.count : 0;
    DRIFT_ARRAY_FREE(work->layer->builder->allocator, &work->sources);
}

static drift_usd_specifier specifier_of(const composing *work)
{
    for (uint32_t i = 0; i < work->sources.count; ++i) {
        const drift_usd_value *given =
            field_of(work->layer, work->sources.items[i].spec, "specifier");
        if (given && drift_usd_index(given, 0) != DRIFT_USD_OVERRIDES) {
            return drift_usd_index(given, 0) == DRIFT_USD_DEFINES ? DRIFT_USD_DEFINES
                                                                  : DRIFT_USD_CLASS;
        }
    }
    return DRIFT_USD_OVERRIDES;
}

// False if it is no part of the scene.
static bool compose_prim(drift_usd_prim *prim)
{
    composing work = {prim->layer, .prim = prim};
    for (uint32_t i = 0; i < prim->parent->source_count; ++i) {
        drift_usd_source source = prim->parent->sources[i];
        source.spec = drift_usd_find(prim->layer, source.spec, DRIFT_USD_CHILD, prim->name);
        if (source.spec) {
            DRIFT_ARRAY_PUSH(prim->layer->builder->allocator, &work.sources, source);
        }
    }
    // A class is there only to be used by others.
    if (specifier_of(&work) != DRIFT_USD_CLASS) {
        expand(&work);
    }
    const bool is_defined = specifier_of(&work) == DRIFT_USD_DEFINES;
    keep_sources(&work);
    prim->type = drift_usd_text(drift_usd_field(prim, NULL, "typeName"));
    return is_defined && drift_usd_number(drift_usd_field(prim, NULL, "active"), 1) != 0;
}

static void compose_children(drift_usd_prim *parent, uint32_t depth)
{
    drift_usd_layer *layer = parent->layer;
    if (depth > DRIFT_IMPORT_MAX_DEPTH) {
        drift_builder_refuse_depth(layer->builder, "prims");
    }
    drift_usd_prim **end = &parent->first_child;
    for (uint32_t i = 0; i < parent->source_count; ++i) {
        for (const drift_usd_spec *spec = parent->sources[i].spec->first_child;
             spec && !layer->builder->failed; spec = spec->next) {
            drift_usd_prim *prim = drift_usd_find(layer, parent, DRIFT_USD_CHILD, spec->name)
                                       ? NULL
                                       : drift_builder_take(layer->builder, 1, sizeof(*prim));
            if (!prim) {
                continue;
            }
            *prim = (drift_usd_prim){layer, spec->name, "", parent, .node = DRIFT_NONE};
            drift_usd_put(layer, parent, DRIFT_USD_CHILD, spec->name, prim);
            if (compose_prim(prim)) {
                compose_children(prim, depth + 1);
                parent->likeness = drift_hash_mix(parent->likeness + prim->likeness);
                *end = prim;
                end = &prim->next;
            }
        }
    }
}

drift_usd_prim *drift_usd_compose(drift_usd_layer *layer)
{
    const char *sublayer = drift_usd_text(field_of(layer, &layer->root, "subLayers"));
    if (*sublayer) {
        drift_builder_defer(layer->builder, "it has the sublayer \"%.120s\"", sublayer);
    }
    if (field_of(layer, &layer->root, "relocates") ||
        field_of(layer, &layer->root, "layerRelocates")) {
        drift_builder_defer(layer->builder, "it has relocated prims");
    }
    drift_usd_prim *root = drift_builder_take(layer->builder, 1, sizeof(*root));
    drift_usd_source *source = drift_builder_take(layer->builder, 1, sizeof(*source));
    if (!root || !source) {
        return NULL;
    }
    source->spec = &layer->root;
    *root =
        (drift_usd_prim){layer, "", "", .sources = source, .source_count = 1, .node = DRIFT_NONE};
    compose_children(root, 0);
    return layer->builder->failed ? NULL : root;
}

static const drift_usd_prim *descend(const drift_usd_prim *top, const drift_usd_spec *from,
                                     const drift_usd_spec *path)
{
    if (path == from || !path->parent) {
        return path == from ? top : NULL;
    }
    const drift_usd_prim *parent = descend(top, from, path->parent);
    return parent && drift_builder_spend(top->layer->builder, 1)
               ? drift_usd_find(top->layer, parent, DRIFT_USD_CHILD, path->name)
               : NULL;
}

static drift_usd_target resolve(const drift_usd_prim *prim, const drift_usd_arc *arc,
                                const drift_usd_spec *path)
{
    drift_usd_target target = {NULL, path->is_property ? path->name : ""};
    path = path->is_property ? path->parent : path;
    for (; arc && !target.prim; arc = arc->outer) {
        target.prim = descend(arc->to, arc->from, path);
    }
    while (prim->parent) {
        prim = prim->parent;
    }
    target.prim = target.prim ? target.prim : descend(prim, &prim->layer->root, path);
    return target;
}

drift_usd_target drift_usd_follow(const drift_usd_prim *prim, const char *property,
                                  const char *field, uint32_t index)
{
    for (uint32_t i = 0; prim && i < prim->source_count; ++i) {
        const drift_usd_spec *spec =
            drift_usd_find(prim->layer, prim->sources[i].spec, DRIFT_USD_PROPERTY, property);
        const drift_usd_value *list = spec ? field_of(prim->layer, spec, field) : NULL;
        if (list) {
            return index < list->path_count
                       ? resolve(prim, prim->sources[i].arc, list->paths[index])
                       : (drift_usd_target){NULL, ""};
        }
    }
    return (drift_usd_target){NULL, ""};
}
