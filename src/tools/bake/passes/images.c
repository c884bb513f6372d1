// Each use of an image is converted by itself, since its meaning decides how it is averaged and
// compressed. Those that come out the same are merged afterward.
#include "content/image/parts.h"
#include "content/maps.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/pictures.h"

enum {
    // Images that are held as pixels at once.
    BATCH_SIZE = 8
};

typedef struct use {
    uint32_t source;
    drift_recipe recipe;
    drift_cooking result;
} use;

typedef struct converter {
    drift_baker *baker;
    drift_picture *sources;
    DRIFT_ARRAY(use) uses;
    uint32_t first; // of the batch
    drift_error faults[BATCH_SIZE];
} converter;

static uint32_t channels_of(drift_map_kind kind, drift_alpha_mode alpha_mode)
{
    switch (kind) {
    case DRIFT_MAP_OCCLUSION:
    case DRIFT_MAP_CLEARCOAT:
    case DRIFT_MAP_IRIDESCENCE:
    case DRIFT_MAP_TRANSMISSION:
    case DRIFT_MAP_SHADING:
    case DRIFT_MAP_WHOLE_OCCLUSION:
    case DRIFT_MAP_RIM:
        return DRIFT_READS_RED;
    case DRIFT_MAP_COLOR:
        return alpha_mode == DRIFT_ALPHA_OPAQUE ? DRIFT_READS_ALL - DRIFT_READS_ALPHA
                                                : DRIFT_READS_ALL;
    case DRIFT_MAP_METALLIC_ROUGHNESS:
    case DRIFT_MAP_NORMAL:
    case DRIFT_MAP_EMISSIVE:
        return DRIFT_READS_ALL - DRIFT_READS_ALPHA;
    default:
        return DRIFT_READS_ALL;
    }
}

// Leaves each map with the number of its use.
static void list_uses(converter *work, drift_model *model, drift_recipe recipe)
{
    drift_map found = {0};
    for (uint32_t i = 0; i < model->material_count; ++i) {
        drift_model_material *material = &model->materials[i];
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            uint32_t *image = &material->maps[kind].image;
            if (*image == DRIFT_NONE) {
                continue;
            }
            recipe.meaning = drift_map_meaning(kind, material->surface.alpha_mode);
            recipe.is_normal_map = recipe.meaning == DRIFT_IMAGE_NORMAL ||
                                   kind == DRIFT_MAP_WHOLE_NORMAL || kind == DRIFT_MAP_WRINKLES;
            const uint64_t key =
                (uint64_t)*image << 32 | recipe.meaning << 1 | recipe.is_normal_map;
            uint32_t index = work->uses.count;
            drift_map_find(&found, key, &index);
            if (index >= work->uses.count) {
                drift_map_set(&found, key, index);
                DRIFT_ARRAY_PUSH(NULL, &work->uses, (use){*image, .recipe = recipe});
            }
            work->uses.items[index].recipe.reads |= channels_of(kind, material->surface.alpha_mode);
            *image = index;
        }
    }
    drift_map_release(&found);
}

static void prepare(void *user, uint32_t nth)
{
    converter *work = user;
    use *each = &work->uses.items[work->first + nth];
    const drift_picture *source = &work->sources[each->source];
    if (source->file.bytes || source->image.pixels) {
        drift_recipe_prepare(&each->recipe, source, &each->result, &work->faults[nth]);
    }
    drift_baker_step(work->baker);
}

static bool convert_batch(converter *work)
{
    drift_baker *baker = work->baker;
    const uint32_t count = drift_min_u32(BATCH_SIZE, work->uses.count - work->first);
    drift_baker_for_each(baker, NULL, count, prepare, work);
    for (uint32_t nth = 0; nth < count; ++nth) {
        use *each = &work->uses.items[work->first + nth];
        drift_error *fault = &work->faults[nth];
        if (fault->code != DRIFT_ERROR_NONE ||
            !drift_recipe_compress(&each->recipe, &each->result, baker->jobs, fault)) {
            baker->error = *fault;
            return false;
        }
        drift_baker_step(baker);
    }
    return true;
}

// The renderer cannot see for itself that the alpha in blocks is a slope, which mips do not thin.
static void spare_graded_masks(const converter *work, drift_model *model)
{
    for (uint32_t i = 0; i < model->material_count; ++i) {
        drift_model_map *map = &model->materials[i].maps[DRIFT_MAP_COLOR];
        if (map->image == DRIFT_NONE ||
            model->materials[i].surface.alpha_mode != DRIFT_ALPHA_MASK) {
            continue;
        }
        const drift_cooking *result = &work->uses.items[map->image].result;
        if (result->graded && drift_image_has_blocks(result->format)) {
            map->mapping.strength = 0;
        }
    }
}

static void note_count(drift_baker *baker, const char *before, uint32_t count, const char *after)
{
    if (count > 0) {
        drift_baker_note(baker, "%s %u image%s%s", before, count, drift_plural(count), after);
    }
}

static void note_changes(const converter *work)
{
    struct {
        uint32_t resized, flipped, decoded, jpegs, pngs, formats[DRIFT_IMAGE_FORMAT_COUNT];
    } counts = {0};
    for (uint32_t i = 0; i < work->uses.count; ++i) {
        const drift_cooking *result = &work->uses.items[i].result;
        counts.resized += result->resized;
        counts.flipped += result->flipped;
        counts.decoded += result->decoded;
        counts.jpegs += result->made_jpeg;
        counts.pngs += result->made_png;
        counts.formats[result->format] += 1;
    }
    drift_baker *baker = work->baker;
    note_count(baker, "Shrank", counts.resized, "");
    note_count(baker, "Inverted green in", counts.flipped, "");
    note_count(baker, "Decoded the blocks of", counts.decoded, "");
    note_count(baker, "Stored", counts.jpegs, " as JPEG");
    note_count(baker, "Stored", counts.pngs, " as PNG");
    for (uint32_t format = DRIFT_IMAGE_RGBA32F; format < DRIFT_IMAGE_FORMAT_COUNT; ++format) {
        note_count(baker, "Stored", counts.formats[format],
                   drift_arena_print(&baker->arena, " as %s", drift_image_block(format).name));
    }
}

bool drift_bake_convert_images(drift_baker *baker, drift_model *model, uint32_t halvings,
                               uint32_t longest)
{
    drift_recipe recipe = drift_recipe_from(&baker->options);
    recipe.as_file = true;
    recipe.halvings = halvings;
    if (longest > 0 && (recipe.longest == 0 || longest < recipe.longest)) {
        recipe.longest = longest;
    }
    const uint32_t source_count = model->image_count;
    converter work = {baker, .sources = drift_take_pictures(model)};
    list_uses(&work, model, recipe);
    drift_baker_start_task(baker, "Converting images", 2 * work.uses.count);
    bool done = true;
    for (; done && work.first < work.uses.count; work.first += BATCH_SIZE) {
        done = convert_batch(&work);
    }
    spare_graded_masks(&work, model);
    note_changes(&work);
    for (uint32_t i = 0; i < work.uses.count; ++i) {
        drift_give_picture(model, &work.uses.items[i].result.picture);
    }
    for (uint32_t i = 0; i < source_count; ++i) {
        drift_picture_release(&work.sources[i]);
    }
    drift_free(NULL, work.sources);
    DRIFT_ARRAY_FREE(NULL, &work.uses);
    const bool was_quiet = baker->quiet;
    baker->quiet = true;
    drift_bake_tidy_surfaces(baker, model);
    baker->quiet = was_quiet;
    return done;
}
