#include "tools/bake/options.h"

#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
    DEFAULT_MEBIBYTES = 4096,
    DEFAULT_OUTLINE_CELLS = 40,
    MOST_HULLS = 32,
    LONGEST_NAME = 64,
    HELP_COLUMN = 36,
};

// What an option can be given with.
enum {
    MODEL = 1,
    IMAGE = 2,
    BAKED = MODEL | IMAGE,
    AS_IS = 4,
    ANY = BAKED | AS_IS,
};

typedef struct option option;
// `field` is the option's own member of `options`.
typedef bool reader(const option *self, void *field, const char *value, drift_error *error);

struct option {
    const char *name, *value; // no value makes it a switch, and one in brackets may be left out
    uint32_t suits;
    reader *read;
    size_t field, given; // offsets in drift_bake_options; a `given` of 0 is none
    const char *help;
    double low, high;
    const char *heading; // that it starts
};

drift_bake_options drift_bake_options_defaults(void)
{
    return (drift_bake_options){.placing = drift_import_settings_defaults(),
                                .outline_cells = DEFAULT_OUTLINE_CELLS,
                                .mebibytes = DEFAULT_MEBIBYTES};
}

static bool refuse(const option *self, const char *value, const char *wanted, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is \"%s\", but must be %s", self->name,
                      value, wanted);
}

static bool read_text(const option *self, void *field, const char *value, drift_error *error)
{
    *(const char **)field = value;
    return *value || refuse(self, value, "more than nothing", error);
}

static bool read_number(const option *self, const char *value, bool whole, double *number,
                        drift_error *error)
{
    char wanted[2 * LONGEST_NAME];
    snprintf(wanted, sizeof(wanted), "a %snumber from %.10g to %.10g", whole ? "whole " : "",
             self->low, self->high);
    const bool fits = drift_parse_numbers(value, number, 1) == 1 && *number >= self->low &&
                      *number <= self->high && (!whole || floor(*number) == *number);
    *number = fits ? *number : 0;
    return fits || refuse(self, value, wanted, error);
}

static bool read_count(const option *self, void *field, const char *value, drift_error *error)
{
    double number = 0;
    const bool read = read_number(self, value, true, &number, error);
    *(uint32_t *)field = (uint32_t)number;
    return read;
}

static bool read_float(const option *self, void *field, const char *value, drift_error *error)
{
    double number = 0;
    const bool read = read_number(self, value, false, &number, error);
    *(float *)field = (float)number;
    return read;
}

// The option's value is "a|b|c", which are the enum's names in order.
static bool read_choice(const option *self, void *field, const char *value, drift_error *error)
{
    uint32_t index = 0;
    for (const char *choice = self->value; *choice; ++index) {
        const size_t length = strcspn(choice, "|");
        if (length == strlen(value) && strncmp(choice, value, length) == 0) {
            *(uint32_t *)field = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is \"%s\", but must be one of %s",
                      self->name, value, self->value);
}

static bool read_collider(const option *self, void *field, const char *value, drift_error *error)
{
    static const char counted[] = "hull:";
    drift_import_settings *placing = field;
    if (strncmp(value, counted, strlen(counted)) != 0) {
        return read_choice(self, &placing->collider, value, error);
    }
    placing->collider = DRIFT_COLLIDER_HULL;
    return read_count(&(option){"the N of --collider hull:N", .low = 1, .high = MOST_HULLS},
                      &placing->max_hulls, value + strlen(counted), error);
}

#define AT(member) offsetof(drift_bake_options, member)
#define SWITCH(name, suits, member, text) name, NULL, suits, .given = AT(member), .help = text

static const option table[] = {
    {"-o", "FILE", ANY, read_text, AT(output), .help = "Where to write [beside IN, by its name]"},
    {"--from", "EXTENSION", MODEL, read_text, AT(from),
     .help = "The format to take from a folder [the best]"},
    {SWITCH("--direct", MODEL | AS_IS, direct, "Never have Blender read a .blend")},
    {SWITCH("--via-blender", MODEL | AS_IS, via_blender, "Always have it do so")},

    {"--up", "y|z|x|-y|-z|-x", MODEL, read_choice, AT(placing.up), AT(has_up),
     "The axis that is up in it, as it shows without this",
     .heading = "Placing, over the import settings beside IN"},
    {"--scale", "X", MODEL, read_float, AT(placing.scale), AT(has_scale),
     "0.01 for centimetres that the file does not declare", .low = 1e-8, .high = 1e9},
    {"--size", "METRES", MODEL, read_float, AT(placing.size), AT(placing.has_size),
     "Fit its longest side to this", .low = 1e-5, .high = 1e6},
    {"--pivot", "origin|floor|center", MODEL, read_choice, AT(placing.pivot), AT(has_pivot),
     .help = "Where its origin goes"},
    {"--collider", "none|box|hull|hull:N", MODEL, read_collider, AT(placing), AT(has_collider),
     .help = "A box, or up to N convex pieces [16]"},

    {"--simplify", "METRES", MODEL, read_float, AT(simplify), 0,
     "Drop triangles, moving no surface by more than this", .low = 1e-9, .high = 1e6,
     .heading = "Meshes"},
    {SWITCH("--merge", MODEL, merge, "Join parts that never move, by material")},
    {SWITCH("--no-instances", MODEL, no_instances, "Store every copy of a repeated shape")},
    {SWITCH("--no-quantise", MODEL, no_quantise, "Keep vertices as floats, and not as 16 bits")},
    {"--lod", "[CELLS]", MODEL, read_count, AT(outline_cells), 0,
     "The grid of the outline that shows while loading [40]", .low = 2, .high = 256},
    {SWITCH("--no-lod", MODEL, no_outline, "Store no outline")},
    {"--levels", "N", MODEL, read_count, AT(levels), 0, "Make up to N coarser detail levels",
     .low = 1, .high = DRIFT_BAKE_MOST_LEVELS},
    {SWITCH("--no-levels", MODEL, no_levels, "Take none from files such as tree_lod1.glb")},
    {"--sdf", "METRES", MODEL, read_float, AT(field_cell), 0,
     "Store a signed distance field, with samples this far apart", .low = 1e-6, .high = 1e6},

    {"--max-texture", "PIXELS", BAKED, read_count, AT(max_texture), 0,
     "Halve each image until it fits", .low = 1, .high = DRIFT_IMAGE_MAX_SIDE, .heading = "Images"},
    {"--compress", "none|bc|etc2|astc", BAKED, read_choice, AT(blocks),
     .help = "Blocks with mips: bc for desktops, the others for phones"},
    {"--texture-codec", "keep|jpeg|jpeg-all", MODEL, read_choice, AT(codec),
     .help = "Store opaque images as JPEG; jpeg spares normal maps"},
    {SWITCH("--decode-dds", BAKED, decode_dds, "Decode images that come as blocks")},
    {SWITCH("--normals-directx", BAKED, normals_directx, "Invert green in normal maps")},
    {SWITCH("--blend-as-cutout", MODEL, blend_as_cutout, "Cut blended materials out at 0.5")},
    {"--map", "color|normal|data", IMAGE, read_choice, AT(map),
     .help = "What an image that is baked alone is for [color]"},

    {"--threads", "N", ANY, read_count, AT(threads), 0, "Threads in all [one a processor]",
     .low = 1, .high = DRIFT_MAX_THREADS, .heading = "The program"},
    {"--max-memory", "MIB", ANY, read_count, AT(mebibytes), 0, "Give up past this much [4096]",
     .low = 1, .high = 1 << 24},
    {SWITCH("--as-is", AS_IS, as_is, "Only convert: no changes, settings or report")},
    {"--list-inputs", "FILE", ANY, read_text, AT(input_list),
     .help = "Write the other files that were read or sought"},
    {SWITCH("--list-libraries", ANY, list_libraries, "Say which libraries this build has")},
    {SWITCH("--help", ANY, help, "Print this")},
};

static void print_help(void)
{
    printf("Usage: drift bake IN [OPTION...]\n\nConverts a model, or the best one in a folder, to "
           "a .drft that is small and loads quickly;\nor an image to a .ktx2. The same input "
           "always gives the same bytes.\n\n");
    for (const option *each = table; each < table + DRIFT_COUNT(table); ++each) {
        if (each->heading) {
            printf("\n%s:\n", each->heading);
        }
        const int width = printf("  %s %s", each->name, each->value ? each->value : "");
        printf("%*s %s\n", HELP_COLUMN - width, "", each->help);
    }
    printf("\nExample: drift bake ship.fbx -o ship.drft --max-texture 1024 --collider hull\n");
}

static const option *find_option(const char *word, drift_error *error)
{
    char name[LONGEST_NAME];
    snprintf(name, sizeof(name), "%.*s", (int)strcspn(word, "="), word);
    drift_suggestion suggestion = {.wrong = strcmp(name, "-h") == 0 ? "--help" : name};
    for (uint32_t i = 0; i < DRIFT_COUNT(table); ++i) {
        if (strcmp(table[i].name, suggestion.wrong) == 0) {
            return &table[i];
        }
        drift_suggestion_offer(&suggestion, table[i].name);
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no option %s; %s", name,
               drift_suggestion_advice(&suggestion));
    return NULL;
}

typedef struct parser {
    drift_bake_options *options;
    char **next, **end;
    bool given[DRIFT_COUNT(table)];
    drift_error *error;
} parser;

static bool parse_option(parser *work, const char *word)
{
    const option *found = find_option(word, work->error);
    if (!found) {
        return false;
    }
    work->given[found - table] = true;
    if (found->given) {
        *(bool *)((char *)work->options + found->given) = true;
    }
    const char *equals = strchr(word, '=');
    if (!found->value) {
        return !equals ||
               drift_fail(work->error, DRIFT_ERROR_ARGUMENT, "%s takes no value", found->name);
    }
    const bool has_more = work->next < work->end;
    if (*found->value == '[' && !equals &&
        !(has_more && drift_parse_numbers(*work->next, &(double){0}, 1))) {
        return true;
    }
    if (!equals && !has_more) {
        return drift_fail(work->error, DRIFT_ERROR_ARGUMENT, "%s needs a value: %s", found->name,
                          found->value);
    }
    const char *value = equals ? equals + 1 : *work->next++;
    return found->read(found, (char *)work->options + found->field, value, work->error);
}

static bool was_given(const parser *work, const char *name)
{
    return work->given[find_option(name, NULL) - table];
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
    const char *extension = is_image ? ".ktx2" : ".drft";
    if (options->output && !drift_path_has_extension(options->output, extension)) {
        return drift_fail(work->error, DRIFT_ERROR_ARGUMENT, "-o is \"%s\", but must end in %s",
                          options->output, extension);
    }
    const uint32_t task = options->as_is ? AS_IS : is_image ? IMAGE : MODEL;
    for (uint32_t i = 0; i < DRIFT_COUNT(table); ++i) {
        if (work->given[i] && !(table[i].suits & task)) {
            return drift_fail(work->error, DRIFT_ERROR_ARGUMENT, "%s does not go with %s",
                              table[i].name,
                              options->as_is ? "--as-is"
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
    while (work->next < work->end && !options->help) {
        const char *word = *work->next++;
        if (!only_files && strcmp(word, "--") == 0) {
            only_files = true;
        } else if (!only_files && *word == '-') {
            if (!parse_option(work, word)) {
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
                          "give the model, folder or image to bake");
    }
    return check_rivals(work) && check_suited(work);
}

bool drift_bake_options_parse(drift_bake_options *options, int argc, char **argv, int *status)
{
    *options = drift_bake_options_defaults();
    drift_error error;
    if (!parse(&(parser){options, argv, argv + argc, .error = &error})) {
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
