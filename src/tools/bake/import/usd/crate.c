// A crate's tables.
#include "tools/bake/import/usd/crate.h"

#include <string.h>

enum {
    VERSION_AT = 8,
    CONTENTS_AT = 16,
    SECTION_NAME_SIZE = 16,
    SECTION_SIZE = 32,
    OLDEST_VERSION = 4, // the first whose tables are compressed
    // A path's jump. One above 0 has a child next, and a sibling that far on.
    ONLY_SIBLING = 0,
    ONLY_CHILD = -1,
};

typedef struct fields {
    const uint32_t *names, *sets;
    drift_bytes descriptions;
    uint64_t count, set_count;
} fields;

static uint64_t find_section(const drift_crate *crate, const char *name)
{
    uint64_t at = CONTENTS_AT;
    at = drift_crate_number(crate, &at, 8);
    for (uint64_t left = drift_crate_number(crate, &at, 8); left > 0; --left) {
        const uint8_t *section = drift_crate_take(crate, &at, 1, SECTION_SIZE);
        if (!section) {
            break;
        }
        if (strncmp((const char *)section, name, SECTION_NAME_SIZE) == 0) {
            return drift_little_bits(section + SECTION_NAME_SIZE, 8);
        }
    }
    drift_crate_refuse(crate);
    return 0;
}

static void read_tokens(drift_crate *crate)
{
    uint64_t at = find_section(crate, "TOKENS");
    const uint64_t count = drift_crate_number(crate, &at, 8);
    const uint64_t size = drift_crate_number(crate, &at, 8);
    drift_words rest = drift_words_of_bytes(drift_crate_unpack(crate, &at, size));
    if (count <= drift_words_size(rest) || drift_crate_refuse(crate)) {
        crate->tokens = drift_builder_take(crate->builder, count, sizeof(char *));
    }
    while (crate->tokens && crate->token_count < count) {
        const char *end = memchr(rest.at, 0, drift_words_size(rest));
        if (!end) {
            drift_crate_refuse(crate);
            return;
        }
        crate->tokens[crate->token_count++] = rest.at;
        rest.at = end + 1;
    }
    at = find_section(crate, "STRINGS");
    const uint64_t string_count = drift_crate_number(crate, &at, 8);
    const uint8_t *strings = drift_crate_take(crate, &at, string_count, 4);
    crate->strings = (drift_bytes){strings, strings ? (size_t)string_count * 4 : 0};
}

// They are listed as a walk of their tree. A negative token names a property.
static void read_paths(drift_crate *crate)
{
    uint64_t at = find_section(crate, "PATHS");
    const uint64_t total = drift_crate_number(crate, &at, 8);
    const uint64_t count = drift_crate_number(crate, &at, 8);
    const uint32_t *places = drift_crate_integers(crate, &at, count);
    const uint32_t *tokens = drift_crate_integers(crate, &at, count);
    const uint32_t *jumps = drift_crate_integers(crate, &at, count);
    drift_usd_spec **parents = drift_builder_take(crate->builder, count + 1, sizeof(void *));
    crate->paths = drift_builder_take(crate->builder, total, sizeof(void *));
    crate->path_count = crate->paths ? total : 0;
    for (uint64_t i = 0; i < count && !crate->builder->failed; ++i) {
        const int32_t jump = (int32_t)jumps[i];
        if (places[i] >= crate->path_count || (i > 0 && !parents[i]) ||
            (jump > 0 && i + jumps[i] >= count)) {
            drift_crate_refuse(crate);
            return;
        }
        const bool is_property = (int32_t)tokens[i] < 0;
        drift_usd_spec *spec =
            i == 0 ? &crate->layer->root
                   : drift_usd_child(
                         crate->layer, parents[i],
                         drift_crate_token(crate, is_property ? ~tokens[i] + 1 : tokens[i]),
                         is_property);
        crate->paths[places[i]] = spec;
        if (jump > 0) {
            parents[i + jumps[i]] = parents[i];
        }
        if (jump >= ONLY_CHILD) {
            parents[i + 1] = jump == ONLY_SIBLING ? parents[i] : spec;
        }
    }
}

static fields read_fields(const drift_crate *crate)
{
    fields all;
    uint64_t at = find_section(crate, "FIELDS");
    all.count = drift_crate_number(crate, &at, 8);
    all.names = drift_crate_integers(crate, &at, all.count);
    all.descriptions = drift_crate_unpack(crate, &at, all.count * 8);
    if (all.descriptions.size / 8 != all.count) {
        drift_crate_refuse(crate);
    }
    at = find_section(crate, "FIELDSETS");
    all.set_count = drift_crate_number(crate, &at, 8);
    all.sets = drift_crate_integers(crate, &at, all.set_count);
    return all;
}

// A set of fields ends with one that does not exist.
static void fill_spec(drift_crate *crate, const fields *all, drift_usd_spec *spec, uint64_t set)
{
    for (; set < all->set_count && all->sets[set] < all->count && !crate->builder->failed; ++set) {
        const size_t field = all->sets[set];
        const char *name = drift_crate_token(crate, all->names[field]);
        drift_usd_value *value =
            drift_crate_value(crate, drift_little_bits(all->descriptions.data + 8 * field, 8));
        drift_usd_put(crate->layer, spec, DRIFT_USD_FIELD, name, value);
        const uint32_t children =
            value && strcmp(name, "primChildren") == 0 ? value->text_count : 0;
        for (uint32_t i = 0; i < children && !crate->builder->failed; ++i) {
            drift_usd_list(drift_usd_child(crate->layer, spec, value->texts[i], false));
        }
    }
}

void drift_usd_read_crate(drift_usd_layer *layer, drift_bytes bytes)
{
    drift_builder *builder = layer->builder;
    drift_crate crate = {layer, builder, bytes, .known_values = {.allocator = builder->allocator}};
    uint64_t at = VERSION_AT;
    const uint32_t major = (uint32_t)drift_crate_number(&crate, &at, 1);
    crate.version = (uint32_t)drift_crate_number(&crate, &at, 1);
    if (major != 0 || crate.version < OLDEST_VERSION) {
        drift_builder_defer(builder, "it is a USD crate of version %u.%u", major, crate.version);
    }
    read_tokens(&crate);
    read_paths(&crate);
    const fields all = read_fields(&crate);
    at = find_section(&crate, "SPECS");
    const uint64_t count = drift_crate_number(&crate, &at, 8);
    const uint32_t *paths = drift_crate_integers(&crate, &at, count);
    const uint32_t *sets = drift_crate_integers(&crate, &at, count);
    for (uint64_t i = 0; i < count && !builder->failed; ++i) {
        fill_spec(&crate, &all, drift_crate_path(&crate, paths[i]), sets[i]);
    }
    drift_map_release(&crate.known_values);
}
