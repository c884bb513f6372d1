#include "tools/bake/import/mtl.h"

#include "tools/bake/import/looks.h"

#include <string.h>

// What the lines of one material have said, besides what goes straight into its look.
typedef struct statements {
    const drift_mtl_entry *entry;
    drift_look look;
    drift_vec3 ambient, specular;
    float shininess, roughness, metallic, dissolve, transparency, model; // negative if unsaid
} statements;

static uint64_t exact_key(drift_words name)
{
    return drift_hash_bytes(name.at, drift_words_size(name), 0);
}

static void add_entry(drift_mtl *mtl, drift_mtl_entry entry)
{
    drift_map_set(&mtl->known, exact_key(entry.name), mtl->entries.count);
    drift_map_set(&mtl->known, drift_words_key(entry.name), mtl->entries.count);
    DRIFT_ARRAY_PUSH(mtl->builder->allocator, &mtl->entries, entry);
}

drift_mtl drift_mtl_begin(drift_builder *builder)
{
    return (drift_mtl){builder, .known = {.allocator = builder->allocator}};
}

void drift_mtl_add_library(drift_mtl *mtl, const char *path, drift_bytes bytes)
{
    // Blender's first exporter leaves its version out of the heading.
    const drift_words opening = drift_bytes_opening(bytes);
    const float mirror = drift_words_find(opening, "# Blender MTL") ? 900
                         : drift_words_find(opening, "# Blender ")  ? 1000
                                                                    : 0;
    drift_words rest = drift_builder_decode_text(mtl->builder, bytes);
    for (drift_words line; drift_words_take_line(&rest, &line);) {
        if (drift_words_are(drift_words_take(&line), "newmtl")) {
            add_entry(mtl,
                      (drift_mtl_entry){drift_words_trim(line), rest, path, mirror, DRIFT_NONE});
        }
    }
}

static void read_library(drift_mtl *mtl, const char *path)
{
    drift_builder *builder = mtl->builder;
    const uint64_t key = ~drift_hash_text(path);
    if (builder->failed || drift_map_find(&mtl->known, key, NULL)) {
        return;
    }
    drift_map_set(&mtl->known, key, 0);
    drift_bytes bytes;
    drift_error fault;
    if (drift_builder_read(builder, path, &bytes, &fault)) {
        drift_mtl_add_library(mtl, path, bytes);
    } else {
        drift_report(builder->options.model.logger, DRIFT_LOG_WARNING,
                     "%s: shown without its materials: %s", builder->path, fault.message);
    }
}

static drift_words unquote(drift_words name)
{
    name = drift_words_trim(name);
    const bool quoted = drift_words_size(name) >= 2 && *name.at == '"' && name.end[-1] == '"';
    return (drift_words){name.at + quoted, name.end - quoted};
}

static bool try_library(drift_mtl *mtl, const char *name)
{
    const char *path = drift_builder_find(mtl->builder, mtl->builder->path, name, false);
    if (path) {
        read_library(mtl, path);
    }
    return path != NULL;
}

// Spaces may be within one name, or between several. A pair of files that has been renamed still
// holds the old name.
void drift_mtl_read(drift_mtl *mtl, drift_words names)
{
    drift_builder *builder = mtl->builder;
    const char *whole = drift_builder_copy_text(builder, unquote(names));
    if (!*whole || try_library(mtl, whole)) {
        return;
    }
    bool found = false;
    for (drift_words name = drift_words_take(&names); name.at < name.end;
         name = drift_words_take(&names)) {
        found |= try_library(mtl, drift_builder_copy_text(builder, name));
    }
    const char *own = drift_path_name(builder->path);
    const int stem = (int)(strrchr(own, '.') ? (size_t)(strrchr(own, '.') - own) : strlen(own));
    if (!found && !try_library(mtl, drift_arena_print(&builder->scratch, "%.*s.mtl", stem, own))) {
        read_library(mtl, drift_finder_expected(&builder->finder, builder->path, whole));
    }
}

// False if the next word is no option, but the start of the file's name.
static bool read_option(drift_words *line, drift_mapping *mapping, float scale[3], float offset[3])
{
    static const char *const with_one_word[] = {"-blendu", "-blendv", "-boost",   "-cc",
                                                "-texres", "-type",   "-imfchan", "-colorspace"};
    drift_words rest = *line;
    const drift_words option = drift_words_take(&rest);
    float unused[3];
    bool known = true;
    if (drift_words_are(option, "-s") || drift_words_are(option, "-o")) {
        drift_words_take_floats(&rest, drift_words_are(option, "-s") ? scale : offset, 3);
    } else if (drift_words_are(option, "-t") || drift_words_are(option, "-mm")) {
        drift_words_take_floats(&rest, unused, 3);
    } else if (drift_words_are(option, "-bm")) {
        drift_words_take_floats(&rest, &mapping->strength, 1);
    } else if (drift_words_are(option, "-clamp")) {
        const bool clamps = drift_words_are(drift_words_take(&rest), "on");
        mapping->wrap_u = mapping->wrap_v = clamps ? DRIFT_WRAP_CLAMP : DRIFT_WRAP_REPEAT;
    } else {
        known = false;
        for (uint32_t i = 0; i < DRIFT_COUNT(with_one_word); ++i) {
            known |= drift_words_are(option, with_one_word[i]);
        }
        drift_words_take(&rest);
    }
    *line = known ? rest : *line;
    return known;
}

static drift_model_map read_map(drift_builder *builder, const char *library, drift_words line)
{
    drift_model_map map = {DRIFT_NONE, drift_mapping_defaults()};
    float scale[] = {1, 1, 1};
    float offset[] = {0, 0, 0};
    while (read_option(&line, &map.mapping, scale, offset)) {
    }
    drift_mapping_place(&map.mapping, (drift_vec2){scale[0], scale[1]},
                        (drift_vec2){offset[0], offset[1]});
    // Some exporters put this one after the name.
    const char *late = drift_words_find(line, " -bm ");
    if (late) {
        read_option(&(drift_words){late, line.end}, &map.mapping, scale, offset);
        line.end = late;
    }
    const char *name = drift_builder_copy_text(builder, unquote(line));
    if (*name && strcmp(name, ".") != 0) {
        const bool beside_model = !builder->options.model.skip_images &&
                                  !drift_builder_find(builder, library, name, true);
        map.image =
            drift_builder_add_image_file(builder, beside_model ? builder->path : library, name);
    }
    return map;
}

static void read_map_statement(drift_builder *builder, statements *said, drift_words word,
                               drift_words line)
{
    // Blender puts roughness and metal in the slots of shininess and reflection.
    static const struct {
        const char *name;
        drift_look_map kind, in_blender;
    } maps[] = {
        {"map_Kd", DRIFT_LOOK_COLOR, DRIFT_LOOK_COLOR},
        {"map_d", DRIFT_LOOK_OPACITY, DRIFT_LOOK_OPACITY},
        {"norm", DRIFT_LOOK_NORMAL, DRIFT_LOOK_NORMAL},
        {"map_Kn", DRIFT_LOOK_NORMAL, DRIFT_LOOK_NORMAL},
        {"bump", DRIFT_LOOK_BUMP, DRIFT_LOOK_BUMP},
        {"map_bump", DRIFT_LOOK_BUMP, DRIFT_LOOK_BUMP},
        {"map_Ke", DRIFT_LOOK_EMISSIVE, DRIFT_LOOK_EMISSIVE},
        {"map_ao", DRIFT_LOOK_OCCLUSION, DRIFT_LOOK_OCCLUSION},
        {"map_Pr", DRIFT_LOOK_ROUGHNESS, DRIFT_LOOK_ROUGHNESS},
        {"map_Pm", DRIFT_LOOK_METALLIC, DRIFT_LOOK_METALLIC},
        {"map_Ns", DRIFT_LOOK_GLOSSINESS, DRIFT_LOOK_ROUGHNESS},
        {"map_refl", DRIFT_LOOK_MAPS, DRIFT_LOOK_METALLIC},
        {"refl", DRIFT_LOOK_MAPS, DRIFT_LOOK_METALLIC},
        {"map_Ks", DRIFT_LOOK_MAPS, DRIFT_LOOK_MAPS},
        {"disp", DRIFT_LOOK_MAPS, DRIFT_LOOK_MAPS},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(maps); ++i) {
        const drift_look_map kind =
            said->entry->blender_mirror > 0 ? maps[i].in_blender : maps[i].kind;
        if (!drift_words_are(word, maps[i].name)) {
            continue;
        }
        if (kind == DRIFT_LOOK_MAPS) {
            drift_builder_note(builder, "specular, reflection and displacement maps");
        } else {
            said->look.maps[kind] = read_map(builder, said->entry->library, line);
        }
    }
}

static void read_statement(drift_builder *builder, statements *said, drift_words word,
                           drift_words line)
{
    drift_surface *surface = &said->look.surface;
    const struct {
        const char *name;
        float *number;
        drift_vec3 *color;
    } factors[] = {
        {"Ns", &said->shininess, NULL},    {"Pr", &said->roughness, NULL},
        {"Pm", &said->metallic, NULL},     {"d", &said->dissolve, NULL},
        {"Tr", &said->transparency, NULL}, {"illum", &said->model, NULL},
        {"Pc", &surface->clearcoat, NULL}, {"Pcr", &surface->clearcoat_roughness, NULL},
        {"Kd", NULL, &surface->color},     {"Ke", NULL, &surface->emissive},
        {"Ka", NULL, &said->ambient},      {"Ks", NULL, &said->specular},
    };
    read_map_statement(builder, said, word, line);
    float parts[3];
    const uint32_t count = drift_words_take_floats(&line, parts, DRIFT_COUNT(parts));
    for (uint32_t i = 0; count > 0 && i < DRIFT_COUNT(factors); ++i) {
        if (!drift_words_are(word, factors[i].name)) {
            continue;
        }
        if (factors[i].number) {
            *factors[i].number = parts[0];
        } else {
            *factors[i].color = count == 3 ? drift_vec3_make(parts[0], parts[1], parts[2])
                                           : drift_vec3_splat(parts[0]);
        }
    }
}

static void settle(statements *said)
{
    enum {
        REFLECTS = 3,
        REFLECTS_AND_REFRACTS = 6,
    };
    drift_surface *surface = &said->look.surface;
    const float mirror = said->entry->blender_mirror;
    if (mirror > 0) {
        const bool metal =
            said->model == (float)REFLECTS || said->model == (float)REFLECTS_AND_REFRACTS;
        surface->metallic = metal ? said->ambient.x : 0;
        surface->roughness = drift_roughness_of_blender(said->shininess, mirror);
    } else {
        said->look.tinted = true;
        surface->color = drift_color_to_linear(surface->color);
        surface->roughness = drift_vec3_length(said->specular) > 0
                                 ? drift_roughness_of_exponent(said->shininess)
                                 : 1;
    }
    surface->roughness = said->roughness >= 0 ? said->roughness : surface->roughness;
    surface->metallic = said->metallic >= 0 ? said->metallic : surface->metallic;
    // Exporters disagree on which way Tr runs, but none means a material that cannot be seen.
    const bool partly = said->transparency > 0 && said->transparency < 1;
    surface->alpha = said->dissolve >= 0 ? said->dissolve : partly ? 1 - said->transparency : 1;
}

static uint32_t add_material(drift_builder *builder, const drift_mtl_entry *entry)
{
    statements said = {entry,
                       drift_look_defaults(entry->name),
                       .shininess = -1,
                       .roughness = -1,
                       .metallic = -1,
                       .dissolve = -1,
                       .transparency = -1,
                       .model = -1};
    drift_words rest = entry->text;
    for (drift_words line; drift_words_take_line(&rest, &line);) {
        const drift_words word = drift_words_take(&line);
        if (drift_words_are(word, "newmtl")) {
            break;
        }
        read_statement(builder, &said, word, line);
    }
    if (entry->library) {
        settle(&said);
    }
    return drift_builder_add_look(builder, &said.look);
}

uint32_t drift_mtl_use(drift_mtl *mtl, drift_words name)
{
    uint32_t index = mtl->entries.count;
    if (!drift_map_find(&mtl->known, exact_key(name), &index) &&
        !drift_map_find(&mtl->known, drift_words_key(name), &index)) {
        add_entry(mtl, (drift_mtl_entry){name, drift_words_of(""), .material = DRIFT_NONE});
    }
    drift_mtl_entry *entry = &mtl->entries.items[index];
    if (entry->material == DRIFT_NONE) {
        entry->material = add_material(mtl->builder, entry);
    }
    return entry->material;
}

void drift_mtl_release(drift_mtl *mtl)
{
    DRIFT_ARRAY_FREE(mtl->builder->allocator, &mtl->entries);
    drift_map_release(&mtl->known);
}
