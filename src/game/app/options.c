#include "game/app/options.h"

#include "base/file.h"
#include "base/option.h"

#include <stdio.h>
#include <string.h>

#define FARTHEST 1e9
#define BRIGHTEST 1e12

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    MOST_FRAMES = 1000000,
    DEEPEST_ROLLBACK = 600,
};

static bool read_point(const drift_option *self, void *field, const char *value, drift_error *error)
{
    double numbers[3] = {0};
    const bool read = drift_option_numbers(self, value, numbers, 3, false, error);
    *(drift_dvec3 *)field = drift_dvec3_make(numbers[0], numbers[1], numbers[2]);
    return read;
}

static bool read_size(const drift_option *self, void *field, const char *value, drift_error *error)
{
    drift_options *options = field;
    const char *end = value + strlen(value);
    double width = 0;
    double height = 0;
    const char *cross = drift_parse_number(value, end, &width);
    const bool formed = cross && (*cross == 'x' || *cross == 'X') &&
                        drift_parse_number(cross + 1, end, &height) == end;
    if (!formed || floor(width) != width || floor(height) != height || fmin(width, height) < 1 ||
        fmax(width, height) > (double)DRIFT_IMAGE_MAX_SIDE) {
        return drift_option_refuse(self, value, "like 1280x720, with each side from 1 to 16384",
                                   error);
    }
    options->width = (uint32_t)width;
    options->height = (uint32_t)height;
    return true;
}

static bool read_environment(const drift_option *self, void *field, const char *value,
                             drift_error *error)
{
    drift_options *options = field;
    drift_environment *environment = &options->environment;
    *environment = drift_environment_defaults();
    options->panorama = NULL;
    if (strcmp(value, "none") == 0) {
        environment->type = DRIFT_ENVIRONMENT_NONE;
    } else if (strcmp(value, "studio") == 0) {
        environment->type = DRIFT_ENVIRONMENT_STUDIO;
    } else if (value[strspn(value, "0123456789.,+-eE ")] == 0) {
        drift_dvec3 nits;
        if (!read_point(self, &nits, value, error)) {
            return false;
        }
        *environment =
            (drift_environment){.type = DRIFT_ENVIRONMENT_UNIFORM, .color = drift_vec3_from(nits)};
    } else if (strcmp(value, "sky") != 0) {
        environment->type = DRIFT_ENVIRONMENT_PANORAMA;
        options->panorama = value;
    }
    return true;
}

static bool add_setting(drift_options *options, const char *name, size_t name_length,
                        const char *value, drift_error *error)
{
    drift_setting setting = {.value = value};
    snprintf(setting.name, sizeof(setting.name), "%.*s", (int)name_length, name);
    const drift_schema *schema = drift_schema_of_setting(setting.name, error);
    if (drift_names_grade(setting.name)) {
        options->grade = *value ? value : NULL;
    }
    if (schema != &drift_render_settings_schema) {
        return schema && drift_lens_edit_set(&options->lens, setting.name, value, error);
    }
    if (options->setting_count == DRIFT_MAX_SETTINGS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "more than %d settings, which is the limit",
                          DRIFT_MAX_SETTINGS);
    }
    options->settings[options->setting_count++] = setting;
    drift_render_settings trial = drift_render_settings_defaults();
    return drift_schema_set(schema, &trial, setting.name, value, error);
}

drift_render_settings drift_options_render_settings(const drift_options *options,
                                                    drift_render_settings settings)
{
    if (options->has_quality) {
        drift_render_settings_set_quality(&settings, options->quality);
    }
    for (uint32_t i = 0; i < options->setting_count; ++i) {
        drift_schema_set(&drift_render_settings_schema, &settings, options->settings[i].name,
                         options->settings[i].value, NULL);
    }
    return settings;
}

static bool read_setting(const drift_option *self, void *field, const char *value,
                         drift_error *error)
{
    drift_options *options = field;
    const char *equals = strchr(value, '=');
    return equals ? add_setting(options, value, (size_t)(equals - value), equals + 1, error)
                  : drift_option_refuse(self, value, "like shadows=false", error);
}

// For an option that has the name of a setting.
static bool read_own_setting(const drift_option *self, void *field, const char *value,
                             drift_error *error)
{
    drift_options *options = field;
    const char *name = self->name + strlen("--");
    return add_setting(options, name, strlen(name), value, error);
}

#define AT(member) offsetof(drift_options, member)

static const drift_option table[] = {
    {"-o", "FILE", DRIFT_OPTIONS_OUTPUT, drift_option_text, AT(output), .help = "Where to write"},
    {"--json", NULL, DRIFT_OPTIONS_JSON, .given = AT(json), .help = "Print JSON"},
    {"--headless", NULL, DRIFT_OPTIONS_WINDOW, .given = AT(headless),
     .help = "No window, and as fast as it can"},
    {"--still", NULL, DRIFT_OPTIONS_WINDOW, .given = AT(still),
     .help = "Run the ticks at once, and draw only the last, in a window"},
    {"--demo", NULL, DRIFT_OPTIONS_TICKS, .given = AT(demo),
     .help = "Let the game play itself, if it can"},
    {"--ticks", "N", DRIFT_OPTIONS_TICKS, drift_option_count, AT(ticks), AT(has_ticks),
     "Stop after N ticks", .low = 0, .high = UINT32_MAX},
    {"--threads", "N", DRIFT_OPTIONS_WINDOW, drift_option_count, AT(threads), 0,
     "Threads in all [one a processor]", .low = 1, .high = DRIFT_MAX_THREADS},
    {"--input", "FILE", DRIFT_OPTIONS_TICKS, drift_option_text, AT(input),
     .help = "Actions: [{\"tick\": 30, \"action\": \"move\", \"value\": [0, 1]}]"},
    {"--trace", "FILE", DRIFT_OPTIONS_TICKS, drift_option_text, AT(trace),
     .help = "Write a line of JSON for each tick"},
    {"--watch", "A,B", DRIFT_OPTIONS_TICKS, drift_option_text, AT(watch),
     .help = "The entities whose components the trace holds"},
    {"--load", "FILE", DRIFT_OPTIONS_TICKS, drift_option_text, AT(load),
     .help = "Start from a checkpoint"},
    {"--save", "FILE", DRIFT_OPTIONS_TICKS, drift_option_text, AT(save),
     .help = "Write a checkpoint at the end"},
    {"--record", "FILE", DRIFT_OPTIONS_TICKS, drift_option_text, AT(record),
     .help = "Write a replay of the run"},
    {"--replay", "FILE", DRIFT_OPTIONS_TICKS, drift_option_text, AT(replay),
     .help = "Play a replay, and fail if it plays out otherwise"},
    {"--seek", "N", DRIFT_OPTIONS_TICKS, drift_option_count, AT(seek), 0,
     "Start N ticks into the replay", .low = 0, .high = UINT32_MAX},
    {"--check-rollback", "N", DRIFT_OPTIONS_TICKS, drift_option_count, AT(check_rollback), 0,
     "After each tick rewind N, and fail if they differ when run again", .low = 1,
     .high = DEEPEST_ROLLBACK},
    {"--screenshot", "FILE", DRIFT_OPTIONS_WINDOW, drift_option_text, AT(screenshot),
     .help = "Write the last frame, as .png or .pfm"},
    {"--audio", "FILE", DRIFT_OPTIONS_WINDOW, drift_option_text, AT(audio),
     .help = "Write the sound of every tick as .wav, and play none"},
    {"--mute", NULL, DRIFT_OPTIONS_WINDOW, .given = AT(mute), .help = "Open no sound device"},
    {"--lead-in", "N", DRIFT_OPTIONS_WINDOW, drift_option_count, AT(lead_in), 0,
     "Draw the N ticks before that too, for what needs a past", .low = 1, .high = MOST_FRAMES},
    {"--size", "WxH", DRIFT_OPTIONS_VIEW, read_size, .given = AT(has_size),
     .help = "In pixels [1280x720]"},
    {"--eye", "X,Y,Z", DRIFT_OPTIONS_VIEW, read_point, AT(eye), AT(has_eye),
     "Where to look from [the file's camera, or all framed]", .low = -FARTHEST, .high = FARTHEST},
    {"--target", "X,Y,Z", DRIFT_OPTIONS_VIEW, read_point, AT(target), AT(has_target),
     "What to look at [with --eye, the middle]", .low = -FARTHEST, .high = FARTHEST},
    {"--fov", "DEGREES", DRIFT_OPTIONS_VIEW, drift_option_float, AT(fov), 0,
     "From the top of the picture to the bottom", .low = 0.01, .high = 179},
    {"--env", "WHAT", DRIFT_OPTIONS_VIEW, read_environment, 0, AT(has_environment),
     "A .hdr panorama, R,G,B in nits, sky, studio or none", .low = 0, .high = BRIGHTEST},
    {"--exposure", "X", DRIFT_OPTIONS_VIEW, read_own_setting, .help = "Multiplies nits [metered]"},
    {"--tone", "NAME", DRIFT_OPTIONS_VIEW, read_own_setting,
     .help = "neutral, aces, agx, filmic, shoulder or none [neutral]"},
    {"--quality", "low|medium|high|ultra", DRIFT_OPTIONS_VIEW, drift_option_choice, AT(quality),
     AT(has_quality), .help = "[high; low in a window with no GPU]"},
    {"--set", "NAME=VALUE", DRIFT_OPTIONS_VIEW, read_setting,
     .help = "Any render setting or field of the lens; `drift reference` lists them"},
    {"--clip", "NAME", DRIFT_OPTIONS_CLIP, drift_option_text, AT(clip),
     .help = "Pose it in this clip, or a scene's animators in this state [the first]"},
    {"--time", "SECONDS", DRIFT_OPTIONS_CLIP, drift_option_float, AT(time), AT(has_time),
     "Pose it this far into that", .low = 0, .high = FARTHEST},
    {"--backend", "best|webgl2|webgpu", DRIFT_OPTIONS_BROWSER, drift_option_choice,
     AT(browser_backend), .help = "What draws [best]"},
    {"--program", "FILE", DRIFT_OPTIONS_PROGRAM, drift_option_text, AT(program),
     .help = "A C game's .wasm; then PATH is the data that it reads"},
    {"--target", "web", DRIFT_OPTIONS_TARGET, drift_option_choice, AT(target_system),
     AT(has_target_system), .help = "What to package for"},
    {"--port", "N", DRIFT_OPTIONS_SERVER, drift_option_count, AT(port), AT(has_port),
     "0 is any that is free [8080]", .low = 0, .high = UINT16_MAX},
    {"--address", "IPV4", DRIFT_OPTIONS_SERVER, drift_option_text, AT(address),
     .help = "0.0.0.0 lets other machines in [127.0.0.1]"},
    {"--backend", "best|vulkan|gles|webgpu|null", DRIFT_OPTIONS_BACKEND, drift_option_choice,
     AT(backend), .help = "What draws [best]"},
    {"--present", "vsync|relaxed|mailbox|immediate", DRIFT_OPTIONS_PRESENT, drift_option_choice,
     AT(present), .help = "When a frame is shown [vsync]"},
    {"--hardware", NULL, DRIFT_OPTIONS_FRAMES, .given = AT(hardware),
     .help = "Fail unless a real GPU draws"},
    {"--compare", "FILE", DRIFT_OPTIONS_COMPARE, drift_option_text, AT(compare),
     .help = "Say how much differs from an earlier .png"},
    {"--frames", "N", DRIFT_OPTIONS_FRAMES, drift_option_count, AT(frames), AT(has_frames),
     "Draw the picture N times, and keep the last [as many as taa needs]", .low = 1,
     .high = MOST_FRAMES},
    {"--stats", "FILE", DRIFT_OPTIONS_FRAMES, drift_option_text, AT(stats),
     .help = "Write the last frame's counts and times, as JSON"},
    {"--help", NULL, UINT32_MAX, .given = AT(help), .help = "Print this"},
};

static drift_option_table table_for(const drift_usage *usage)
{
    return (drift_option_table){table, DRIFT_COUNT(table), usage->options};
}

static void print_help(const drift_usage *usage)
{
    const int column = 33;
    printf("Usage: %s%s%s [OPTION...]\n\n%s\n\n", usage->program, usage->operand ? " " : "",
           usage->operand ? usage->operand : "", usage->summary);
    drift_option_print_all(table_for(usage), column);
    printf("\nExample: %s%s%s\n", usage->program, *usage->example ? " " : "", usage->example);
}

// Moves `index` past the option's value, if that is a word of its own.
static bool parse_option(drift_options *options, int argc, char **argv, int *index,
                         drift_error *error)
{
    const drift_option *found = drift_option_find(table_for(options->usage), argv[*index], error);
    if (!found) {
        return false;
    }
    if (options->given_count == DRIFT_MAX_OPTIONS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "more than %d options, which is the limit",
                          DRIFT_MAX_OPTIONS);
    }
    drift_given_option *given = &options->given[options->given_count++];
    *given = (drift_given_option){found->name, NULL, found->sets};
    return drift_option_take(found, options, argc, argv, index, &given->value, error);
}

static bool check_together(const drift_options *options, drift_error *error)
{
    if (options->watch && !options->trace) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "--watch needs --trace");
    }
    if (options->audio && !drift_path_has_extension(options->audio, ".wav") &&
        drift_path_kind_of(options->audio) != DRIFT_PATH_DEVICE) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: the sound's name must end in .wav",
                          options->audio);
    }
    if (options->seek && !options->replay) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "--seek needs --replay");
    }
    if (options->replay && (options->load || options->input || options->demo)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a replay has its own start and input, so leave out %s",
                          options->load    ? "--load"
                          : options->input ? "--input"
                                           : "--demo");
    }
    if (options->has_eye && options->has_target &&
        drift_vec3_length(drift_dvec3_difference(options->eye, options->target)) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "--eye and --target are the same point");
    }
    if (options->backend == DRIFT_GPU_NULL && (options->output || options->screenshot)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the null back end draws no picture; it is for `run --headless --stats`");
    }
    return true;
}

bool drift_options_check_spared(const drift_options *options, const char *input, drift_error *error)
{
    const char *const outputs[] = {options->output, options->screenshot, options->trace,
                                   options->stats,  options->record,     options->save,
                                   options->audio};
    for (uint32_t i = 0; input && i < DRIFT_COUNT(outputs); ++i) {
        // A game may be carried on in one checkpoint.
        const bool carries_on = outputs[i] == options->save && input == options->load;
        if (outputs[i] && !carries_on && drift_same_file(input, outputs[i])) {
            return drift_fail(error, DRIFT_ERROR_FILE,
                              "%s: this is being read, so it will not be written over", outputs[i]);
        }
    }
    return true;
}

bool drift_options_check_outputs(const drift_options *options, drift_error *error)
{
    const char *const outputs[] = {options->output, options->screenshot, options->trace,
                                   options->stats,  options->record,     options->save,
                                   options->audio};
    const char *const inputs[] = {options->file,   options->input, options->panorama,
                                  options->replay, options->load,  options->compare,
                                  options->grade};
    for (uint32_t i = 0; i < DRIFT_COUNT(inputs); ++i) {
        if (!drift_options_check_spared(options, inputs[i], error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(outputs); ++i) {
        for (uint32_t k = 0; outputs[i] && k < i; ++k) {
            if (outputs[k] && strcmp(outputs[k], outputs[i]) == 0 &&
                drift_path_kind_of(outputs[i]) != DRIFT_PATH_DEVICE) {
                return drift_fail(error, DRIFT_ERROR_FILE, "%s: two outputs cannot share one file",
                                  outputs[i]);
            }
        }
        if (outputs[i] && !drift_file_check_writable(outputs[i], error)) {
            return false;
        }
    }
    return true;
}

static bool parse(drift_options *options, int argc, char **argv, drift_error *error)
{
    const char *operand = options->usage->operand;
    for (int i = 0; i < argc && !options->help; ++i) {
        if (argv[i][0] == '-') {
            if (!parse_option(options, argc, argv, &i, error)) {
                return false;
            }
        } else if (operand && !options->file) {
            options->file = argv[i];
        } else {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "\"%s\" is a word too many; put quotes round a path with spaces",
                              argv[i]);
        }
    }
    if (!options->help && operand && *operand != '[' && !options->file) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "give the %s to work on", operand);
    }
    return options->help || check_together(options, error);
}

int drift_usage_mistake(const drift_usage *usage, const char *mistake)
{
    drift_report(NULL, DRIFT_LOG_ERROR, "%s: %s\nSee `%s --help`.", usage->program, mistake,
                 usage->program);
    return DRIFT_EXIT_USAGE;
}

int drift_exit_status(bool succeeded, const drift_error *error)
{
    if (!succeeded) {
        drift_report(NULL, DRIFT_LOG_ERROR, "%s", error->message);
    } else if (fflush(stdout) != 0) {
        drift_report(NULL, DRIFT_LOG_ERROR, "standard output: cannot write it");
        succeeded = false;
    }
    return succeeded ? DRIFT_EXIT_SUCCESS : DRIFT_EXIT_BAD_INPUT;
}

bool drift_options_parse(drift_options *options, const drift_usage *usage, int argc, char **argv,
                         int *status)
{
    *options = (drift_options){
        .usage = usage, .width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT, .frames = 1};
    drift_error error;
    if (!parse(options, argc, argv, &error)) {
        *status = drift_usage_mistake(usage, error.message);
        return false;
    }
    if (options->help) {
        print_help(usage);
    }
    *status = DRIFT_EXIT_SUCCESS;
    return !options->help;
}
