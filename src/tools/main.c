#include "base/text.h"
#include "tools/command.h"
#include "tools/script/script.h"

#include <stdio.h>
#include <string.h>

static const drift_subcommand *const commands[] = {
    &drift_run_command,    &drift_render_command,   &drift_view_command,    &drift_info_command,
    &drift_serve_command,  &drift_look_command,     &drift_package_command, &drift_shader_command,
    &drift_doctor_command, &drift_reference_command};

static void list_commands(FILE *stream)
{
    fprintf(stream, "Usage: drift COMMAND [FILE] [OPTION...]\n\n");
    for (uint32_t i = 0; i < DRIFT_COUNT(commands); ++i) {
        fprintf(stream, "  %-11s%s\n", commands[i]->name, commands[i]->line);
    }
    fprintf(stream, "  %-11s%s\n", "bake",
            "Convert a model or an image, to be small and load quickly");
    fprintf(stream, "  %-11s%s\n", "script",
            "Check, run, test, format, build or debug DriftScript");
    fprintf(stream, "\n`drift COMMAND --help` gives each one's options, and `drift --version` the "
                    "version.\n\nExample: drift run level.glb\n");
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        list_commands(stderr);
        return DRIFT_EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        (strcmp(argv[1], "help") == 0 && argc == 2)) {
        list_commands(stdout);
        return DRIFT_EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("drift %s\n", drift_version());
        return DRIFT_EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "help") == 0) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    if (strcmp(argv[1], "script") == 0) {
        return drift_script_command(argc - 2, argv + 2, NULL);
    }
    if (strcmp(argv[1], "bake") == 0) {
        return drift_bake_command(argc - 2, argv + 2);
    }
    drift_suggestion suggestion = {.wrong = argv[1]};
    drift_suggestion_offer(&suggestion, "bake");
    drift_suggestion_offer(&suggestion, "script");
    for (uint32_t i = 0; i < DRIFT_COUNT(commands); ++i) {
        if (strcmp(argv[1], commands[i]->name) == 0) {
            drift_options options;
            int status;
            return drift_options_parse(&options, &commands[i]->usage, argc - 2, argv + 2, &status)
                       ? commands[i]->run(&options)
                       : status;
        }
        drift_suggestion_offer(&suggestion, commands[i]->name);
    }
    drift_error error;
    drift_fail(&error, DRIFT_ERROR_ARGUMENT, "there is no command \"%s\"; %s", argv[1],
               drift_suggestion_advice(&suggestion));
    return drift_usage_mistake(&(drift_usage){.program = "drift"}, error.message);
}
