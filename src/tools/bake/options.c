#include "tools/bake/options.h"

#include "base/file.h"
#include "base/option.h"
#include "content/sound/kind.h"

#include <stdio.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
    DEFAULT_MEBIBYTES = 4096,
    DEFAULT_OUTLINE_CELLS = 40,
    MOST_HULLS = 32,
    HELP_COLUMN = 39,
};

// What an option can be given with.
enum {
    MODEL = 1,
    IMAGE = 2,
    BAKED = MODEL | IMAGE,
    AS_IS = 4,
    SOUND = 8,
    ANY = BAKED | AS_IS | SOUND,
};

drift_bake_options drift_bake_options_defaults(void)
{
    return (drift_bake_options){.placing = drift_import_settings_defaults(),
                                .outline_cells = DEFAULT_OUTLINE_CELLS,
                                .mebibytes = DEFAULT_MEBIBYTES};
}

static bool read_collider(const drift_option *self, void *field, const char *value,
                          drift_error *error)
{
    static const char counted[] = "hull:";
    drift_bake_options *options = field;
    drift_import_settings *placing = &options->placing;
    options->mesh_collider = strcmp(value, "mesh") == 0;
    if (options->mesh_collider) {
        placing->collider = DRIFT_COLLIDER_OWN;
        return true;
    }
    if (strncmp(value, counted, strlen(counted)) != 0) {
        return drift_option_choice(self, &placing->collider, value, error);
    }
    placing->collider = DRIFT_COLLIDER_HULL;
    return drift_option_count(
        &(drift_option){"the N of --collider hull:N", .low = 1, .high = MOST_HULLS},
        &placing->max_hulls, value + strlen(counted), error);
}

#define AT(member) offsetof(drift_bake_options, member)
#define SWITCH(name, suits, member, text) name, NULL, suits, .given = AT(member), .help = text

static const drift_option table[] = {
    {"-o", "FILE", ANY, drift_option_text, AT(output),
     .help = "Where to write [beside IN, by its name]"},
    {"--from", "EXTENSION", MODEL, drift_option_text, AT(from),
     .help = "The format to take from a folder [the best]"},
    {SWITCH("--direct", MODEL | AS_IS, direct, "Never have Blender read a .blend")},
    {SWITCH("--via-blender", MODEL | AS_IS, via_blender, "Always have it do so")},

    {"--up", "y|z|x|-y|-z|-x", MODEL, drift_option_choice, AT(placing.up), AT(has_up),
     "The axis that is up in it, as it shows without this",
     .heading = "Placing, over the import settings beside IN"},
    {"--scale", "X", MODEL, drift_option_float, AT(placing.scale), AT(has_scale),
     "0.01 for centimetres that the file does not declare", .low = 1e-8, .high = 1e9},
    {"--size", "METRES", MODEL, drift_option_float, AT(placing.size), AT(placing.has_size),
     "Fit its longest side to this", .low = 1e-5, .high = 1e6},
    {"--pivot", "origin|floor|center", MODEL, drift_option_choice, AT(placing.pivot), AT(has_pivot),
     .help = "Where its origin goes"},
    {"--collider", "none|box|hull|hull:N|mesh", MODEL, read_collider, 0, AT(has_collider),
     .help = "Up to N convex pieces [16]; mesh is spared by --simplify"},

    {"--simplify", "METRES", MODEL, drift_option_float, AT(simplify), 0,
     "Drop triangles, moving no surface by more than this", .low = 1e-9, .high = 1e6,
     .heading = "Meshes"},
    {SWITCH("--merge", MODEL, merge, "Join parts that never move, by material")},
    {SWITCH("--no-instances", MODEL, no_instances, "Store every copy of a repeated shape")},
    {SWITCH("--no-quantise", MODEL, no_quantise, "Keep vertices as floats, and not as 16 bits")},
    {"--lod", "[CELLS]", MODEL, drift_option_count, AT(outline_cells), 0,
     "The grid of the outline that shows while loading [40]", .low = 2, .high = 256},
    {SWITCH("--no-lod", MODEL, no_outline, "Store no outline")},
    {"--levels", "N", MODEL, drift_option_count, AT(levels), 0,
     "Make up to N coarser detail levels", .low = 1, .high = DRIFT_BAKE_MOST_LEVELS},
    {SWITCH("--no-levels", MODEL, no_levels, "Take none from files such as tree_lod1.glb")},
    {"--sdf", "METRES", MODEL, drift_option_float, AT(field_cell), 0,
     "Store a signed distance field, with samples this far apart", .low = 1e-6, .high = 1e6},

    {"--max-texture", "PIXELS", BAKED, drift_option_count, AT(max_texture), 0,
     "Halve each image until it fits", .low = 1, .high = DRIFT_IMAGE_MAX_SIDE, .heading = "Images"},
    {"--compress", "none|bc|etc2|astc", BAKED, drift_option_choice, AT(blocks),
     .help = "Blocks with mips: bc for desktops, the others for phones"},
    {"--texture-codec", "keep|jpeg|jpeg-all", MODEL, drift_option_choice, AT(codec),
     .help = "Store opaque images as JPEG; jpeg spares normal maps"},
    {SWITCH("--decode-dds", BAKED, decode_dds, "Decode images that come as blocks")},
    {SWITCH("--normals-directx", BAKED, normals_directx, "Invert green in normal maps")},
    {SWITCH("--blend-as-cutout", MODEL, blend_as_cutout, "Cut blended materials out at 0.5")},
    {"--map", "color|normal|data", IMAGE, drift_option_choice, AT(map),
     .help = "What an image that is baked alone is for [color]"},

    {"--threads", "N", ANY, drift_option_count, AT(threads), 0, "Threads in all [one a processor]",
     .low = 1, .high = DRIFT_MAX_THREADS, .heading = "The program"},
    {"--max-memory", "MIB", ANY, drift_option_count, AT(mebibytes), 0,
     "Give up past this much [4096]", .low = 1, .high = 1 << 24},
    {SWITCH("--as-is", AS_IS, as_is, "Only convert: no changes, settings or report")},
    {"--list-inputs", "FILE", ANY, drift_option_text, AT(input_list),
     .help = "Write the other files that were read or sought"},
    {SWITCH("--list-libraries", ANY, list_libraries, "Say which libraries this build has")},
    {SWITCH("--help", ANY, help, "Print this")},
};

static const drift_option_table all = {table, DRIFT_COUNT(table), ANY};

static void print_help(void)
{
    printf("Usage: drift bake IN [OPTION...]\n\nConverts a model, or the best one in a folder, to "
           "a .drft that is small and loads quickly;\nan image to a .ktx2; or a sound to a .wav or "
           "an .ogg. The same input "
           "always gives the same bytes.\n\n");
    drift_option_print_all(all, HELP_COLUMN);
    printf("\nExample: drift bake ship.fbx -o ship.drft --max-texture 1024 --collider hull\n");
}

typedef struct parser {
    drift_bake_options *options;
    int argc;
    char **argv;
    bool given[DRIFT_COUNT(table)];
    drift_error *error;
} parser;

static bool parse_option(parser *work, int *index)
{
    const drift_option *found = drift_option_find(all, work->argv[*index], work->error);
    if (!found) {
        return false;
    }
    work->given[found - table] = true;
    const char *value = NULL;
    return drift_option_take(found, work->options, work->argc, work->argv, index, &value,
                             work->error);
}

static bool was_given(const parser *work, const char *name)
{
    return work->given[drift_option_find(all, name, NULL) - table];
}

static bool check_rivals(const parser *work)
{
    static const char *const rivals[][2] = {
        {"--direct", "--via-blender"},  {"--scale", "--size"},
        {"--lod", "--no-lod"},          {"--levels", "--no-levels"},
        {"--compress", "--decode-dds"}, {"--compress", "--texture-codec"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(rivals); ++i) {
        if (was_given(work, rivals[i][0]) && was_given(work, rivals[i][1])) {
            return drift_fail(work->error, DRIFT_ERROR_ARGUMENT, "give %s or %s, but not both",
                              rivals[i][0], rivals[i][1]);
        }
    }
    return true;
}

static bool check_suited(const parser *work)
{
    const drift_bake_options *options = work->options;
    const bool is_image = drift_bake_options_name_image(options);
    const bool is_sound = drift_bake_options_name_sound(options);
    const char *extension = drift_bake_options_extension(options);
    if (options->output && !drift_path_has_extension(options->output, extension)) {
        return drift_fail(work->error, DRIFT_ERROR_ARGUMENT, "-o is \"%s\", but must end in %s%s",
                          options->output, extension, is_sound ? " or .ogg" : "");
    }
    const uint32_t task = options->as_is ? AS_IS : is_sound ? SOUND : is_image ? IMAGE : MODEL;
    for (uint32_t i = 0; i < DRIFT_COUNT(table); ++i) {
        if (work->given[i] && !(table[i].sets & task)) {
            return drift_fail(work->error, DRIFT_ERROR_ARGUMENT, "%s does not go with %s",
                              table[i].name,
                              options->as_is ? "--as-is"
                              : is_sound     ? "a sound"
                              : is_image     ? "an image"
                                             : "a model");
        }
    }
    return true;
}

static bool parse(parser *work)
{
    drift_bake_options *options = work->options;
    bool only_files = false;
    for (int i = 0; i < work->argc && !options->help; ++i) {
        const char *word = work->argv[i];
        if (!only_files && strcmp(word, "--") == 0) {
            only_files = true;
        } else if (!only_files && *word == '-') {
            if (!parse_option(work, &i)) {
                return false;
            }
        } else if (!options->input) {
            options->input = word;
        } else {
            return drift_fail(work->error, DRIFT_ERROR_ARGUMENT,
                              "\"%s\" is a word too many; put -o before an output, and quotes "
                              "round a path with spaces",
                              word);
        }
    }
    if (options->help || options->list_libraries) {
        return true;
    }
    if (!options->input || !*options->input) {
        return drift_fail(work->error, DRIFT_ERROR_ARGUMENT,
                          "give the model, folder, image or sound to bake");
    }
    return check_rivals(work) && check_suited(work);
}

bool drift_bake_options_parse(drift_bake_options *options, int argc, char **argv, int *status)
{
    *options = drift_bake_options_defaults();
    drift_error error;
    if (!parse(&(parser){options, argc, argv, .error = &error})) {
        drift_report(NULL, DRIFT_LOG_ERROR, "drift bake: %s\nSee `drift bake --help`.",
                     error.message);
        *status = EXIT_USAGE;
        return false;
    }
    if (options->help) {
        print_help();
    }
    *status = 0;
    return !options->help;
}

void drift_bake_options_place(const drift_bake_options *options, drift_import_settings *settings)
{
    const drift_import_settings *given = &options->placing;
    settings->up = options->has_up ? given->up : settings->up;
    settings->pivot = options->has_pivot ? given->pivot : settings->pivot;
    if (options->has_scale || given->has_size) {
        settings->scale = given->scale;
        settings->size = given->size;
        settings->has_size = given->has_size;
    }
    if (options->has_collider) {
        settings->collider = given->collider;
        settings->max_hulls = given->max_hulls;
    }
}

bool drift_bake_options_name_image(const drift_bake_options *options)
{
    static const char *const extensions[] = {".png",  ".jpg",  ".jpeg", ".hdr", ".exr", ".dds",
                                             ".ktx2", ".webp", ".avif", ".tga", ".bmp"};
    // A game's files are known by their bytes, so a conversion goes by what is asked for.
    if (options->as_is && options->output) {
        return drift_path_has_extension(options->output, ".ktx2");
    }
    bool named = options->output && drift_path_has_extension(options->output, ".ktx2");
    for (uint32_t i = 0; i < DRIFT_COUNT(extensions); ++i) {
        named |= drift_path_has_extension(options->input, extensions[i]);
    }
    return named;
}

static bool writes(const drift_bake_options *options, const char *extension)
{
    return options->output && drift_path_has_extension(options->output, extension);
}

bool drift_bake_options_name_sound(const drift_bake_options *options)
{
    return writes(options, ".wav") || writes(options, ".ogg") ||
           (!(options->as_is && options->output) && drift_has_sound_extension(options->input));
}

const char *drift_bake_options_extension(const drift_bake_options *options)
{
    if (drift_bake_options_name_sound(options)) {
        return writes(options, ".ogg") ? ".ogg" : ".wav";
    }
    return drift_bake_options_name_image(options) ? ".ktx2" : ".drft";
}
