// Merging and dropping materials and images.
#include "content/image/parts.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/pictures.h"

#include <string.h>

#define CUTOUT_ALPHA 0.5f

// Gives each thing that is used the new number of the first that has its hash.
typedef struct numbering {
    uint32_t *numbers; // DRIFT_NONE for one that is not used
    drift_map by_hash;
    uint32_t merged, dropped;
} numbering;

static numbering start_numbering(uint32_t count)
{
    uint32_t *numbers = drift_allocate(NULL, count, sizeof(*numbers));
    return (numbering){.numbers = memset(numbers, UINT8_MAX, count * sizeof(*numbers))};
}

static void mark_used(numbering *list, uint32_t *index)
{
    if (*index != DRIFT_NONE) {
        list->numbers[*index] = 0;
    }
}

static void renumber(numbering *list, uint32_t *index)
{
    *index = *index == DRIFT_NONE ? DRIFT_NONE : list->numbers[*index];
}

// Whether it is to be kept, as the next.
static bool give_number(numbering *list, uint32_t index, uint64_t hash)
{
    if (list->numbers[index] == DRIFT_NONE) {
        ++list->dropped;
        return false;
    }
    if (drift_map_find(&list->by_hash, hash, &list->numbers[index])) {
        ++list->merged;
        return false;
    }
    list->numbers[index] = list->by_hash.count;
    drift_map_set(&list->by_hash, hash, list->numbers[index]);
    return true;
}

static void end_numbering(drift_baker *baker, numbering *list, const char *thing)
{
    if (list->dropped > 0) {
        drift_baker_note(baker, "Dropped %u unused %s%s", list->dropped, thing,
                         drift_plural(list->dropped));
    }
    if (list->merged > 0) {
        drift_baker_note(baker, "Merged %u repeated %s%s", list->merged, thing,
                         drift_plural(list->merged));
    }
    drift_map_release(&list->by_hash);
    drift_free(NULL, list->numbers);
}

typedef void visitor(numbering *list, uint32_t *index);

static void visit_images(drift_model *model, visitor *visit, numbering *list)
{
    for (uint32_t i = 0; i < model->material_count; ++i) {
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            visit(list, &model->materials[i].maps[kind].image);
        }
    }
}

static void visit_materials(drift_model *model, visitor *visit, numbering *list)
{
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        drift_model_primitive *primitive = &model->primitives[i];
        visit(list, &primitive->material);
        for (uint32_t nth = 0; primitive->variant_materials && nth < model->variant_count; ++nth) {
            visit(list, &primitive->variant_materials[nth]);
        }
    }
}

static uint64_t hash_picture(const drift_picture *picture)
{
    const drift_image *image = &picture->image;
    if (!image->pixels) {
        return picture->file.bytes ? drift_hash_bytes(picture->file.bytes, picture->file.size, 0)
                                   : 0;
    }
    const uint32_t shape[] = {image->width,  image->height,
                              image->format, drift_image_level_count(image),
                              image->cube,   drift_image_layer_count(image)};
    return drift_hash_bytes(image->pixels, (size_t)drift_image_size(image),
                            drift_hash_bytes(shape, sizeof(shape), 0));
}

static void tidy_images(drift_baker *baker, drift_model *model)
{
    const uint32_t count = model->image_count;
    numbering list = start_numbering(count);
    visit_images(model, mark_used, &list);
    drift_picture *pictures = drift_take_pictures(model);
    for (uint32_t i = 0; i < count; ++i) {
        if (give_number(&list, i, hash_picture(&pictures[i]))) {
            drift_give_picture(model, &pictures[i]);
        }
        drift_picture_release(&pictures[i]);
    }
    drift_free(NULL, pictures);
    visit_images(model, renumber, &list);
    end_numbering(baker, &list, "image");
}

// Field by field, since there is padding between them.
static uint64_t hash_record(const drift_schema *schema, const void *record, uint64_t hash)
{
    for (const drift_field *field = schema->fields; field < schema->fields + schema->field_count;
         ++field) {
        hash = drift_hash_bytes((const uint8_t *)record + field->offset, field->member_size, hash);
    }
    return hash;
}

// Without the ".001" that a modelling program gives to a copy.
static size_t plain_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot[1] && dot[1 + strspn(dot + 1, "0123456789")] == 0 ? (size_t)(dot - name)
                                                                        : strlen(name);
}

static uint64_t hash_material(const drift_model_material *material, bool by_name)
{
    uint64_t hash = drift_hash_text(material->substance ? material->substance : "");
    hash = drift_hash_bytes(material->name, by_name ? plain_length(material->name) : 0, hash);
    hash = hash_record(&drift_surface_schema, &material->surface, hash);
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        const drift_model_map *map = &material->maps[kind];
        hash = drift_hash_mix(hash) + map->image;
        if (map->image != DRIFT_NONE) {
            hash = hash_record(&drift_mapping_schema, &map->mapping, hash);
        }
    }
    return hash;
}

// Import settings find a material by its name, so only --merge gives one up.
static void tidy_materials(drift_baker *baker, drift_model *model)
{
    const uint32_t count = model->material_count;
    numbering list = start_numbering(count);
    visit_materials(model, mark_used, &list);
    model->material_count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (give_number(&list, i, hash_material(&model->materials[i], !baker->options.merge))) {
            model->materials[model->material_count++] = model->materials[i];
        }
    }
    visit_materials(model, renumber, &list);
    end_numbering(baker, &list, "material");
}

void drift_bake_tidy_surfaces(drift_baker *baker, drift_model *model)
{
    // Merged images make materials equal, and dropped materials leave images unused.
    tidy_images(baker, model);
    tidy_materials(baker, model);
    tidy_images(baker, model);
    drift_model_show_again(drift_model_store_of(model));
}

void drift_bake_cut_out_blends(drift_baker *baker, drift_model *model)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->material_count; ++i) {
        drift_surface *surface = &model->materials[i].surface;
        if (surface->alpha_mode == DRIFT_ALPHA_BLEND) {
            surface->alpha_mode = DRIFT_ALPHA_MASK;
            surface->alpha_cutoff = CUTOUT_ALPHA;
            ++count;
        }
    }
    drift_baker_note(baker, "Made cutouts of %u blended material%s", count, drift_plural(count));
}
