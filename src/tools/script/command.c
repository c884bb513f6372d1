#include "base/file.h"
#include "base/text.h"
#include "game/app/options.h"
#include "tools/script/script.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_COUNT 1e15
#define FASTEST_RATE 1000.0

enum {
    DEEPEST_FOLDER = 32,
    BUDGETS_A_RUN = 4, // since `main` may be a whole program, and holds up no game
};

typedef struct subcommand {
    const char *name, *operands, *options, *line;
    bool (*run)(drift_script_job *job);
} subcommand;

static const subcommand subcommands[] = {
    {"check", "PATH...", " --tick-rate ", "Compile each file, and say what is wrong",
     drift_script_check},
    {"run", "FILE", " --native --ticks --budget --tick-rate ",
     "Call its `main`, and print what that returns", drift_script_run},
    {"test", "PATH...", " --native --ticks --budget --tick-rate ",
     "Run each @test function and task, in a world of its own", drift_script_test},
    {"build", "FILE", " -o --name --tick-rate ",
     "Write it, or all the scripts of a game's folder, as one file of C", drift_script_build},
    {"format", "PATH...", " --check ", "Lay each file out in the standard way",
     drift_script_format_files},
    {"library", "", " ", "List every function that a script can import, as Markdown",
     drift_script_list_library},
    {"lsp", "", " --stdio ", "Serve an editor, by the Language Server Protocol",
     drift_script_serve_language},
    {"debug", "", " ", "Serve a debugger, by the Debug Adapter Protocol", drift_script_debug},
};

static void print_help(FILE *stream)
{
    fprintf(stream, "Usage: drift script COMMAND PATH... [OPTION...]\n\n");
    for (uint32_t i = 0; i < DRIFT_COUNT(subcommands); ++i) {
        fprintf(stream, "  %-9s%-9s%s\n", subcommands[i].name, subcommands[i].operands,
                subcommands[i].line);
    }
    fprintf(stream,
            "\nA PATH is a .drs file, or a folder of them.\n\n"
            "  --native        run, test: go through the C back end, with $CC or cc\n"
            "  --ticks N       run: then step N times, and print the fingerprint\n"
            "                  test: how long a task may take [36000]\n"
            "  --budget N      run, test: the steps that one call may take [100000000, 25000000]\n"
            "  --tick-rate N   Steps in a second [60]\n"
            "  -o FILE         build: where to write\n"
            "  --name NAME     build: of the drift_program that it defines [script_program]\n"
            "  --check         format: change nothing, and fail if that would\n"
            "\nExample: drift script run hello.drs\n");
}

typedef struct search {
    drift_script_job *job;
    const char *folder;
    uint32_t depth;
} search;

static void add_from_folder(void *user, const char *name)
{
    const search *outer = user;
    drift_buffer text = {0};
    drift_buffer_print(&text, "%s%s%s", outer->folder,
                       outer->folder[strlen(outer->folder) - 1] == '/' ? "" : "/", name);
    const char *path = drift_arena_copy_text(&outer->job->arena, text.bytes, text.size);
    drift_buffer_release(&text);
    if (*name != '.' && drift_folder_exists(path) && outer->depth < DEEPEST_FOLDER) {
        drift_folder_list(path, add_from_folder, &(search){outer->job, path, outer->depth + 1},
                          NULL);
    } else if (*name != '.' && drift_path_has_extension(name, ".drs")) {
        DRIFT_ARRAY_PUSH(NULL, &outer->job->files, path);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool add_path(drift_script_job *job, const subcommand *command, const char *path,
                     drift_error *error)
{
    if (!*command->operands) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "`%s` takes no file", command->name);
    }
    const uint32_t first = job->files.count;
    const bool several = strchr(command->operands, '.');
    if (!several || !drift_folder_exists(path)) {
        DRIFT_ARRAY_PUSH(NULL, &job->files, path);
        return several || first == 0 ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "`%s` takes one file, which may import others", command->name);
    }
    drift_folder_list(path, add_from_folder, &(search){job, path, 0}, NULL);
    if (job->files.count == first) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s holds no .drs file", path);
    }
    qsort((void *)(job->files.items + first), job->files.count - first, sizeof(*job->files.items),
          compare_paths);
    return true;
}

static bool set_number(drift_script_job *job, const char *option, const char *value,
                       drift_error *error)
{
    const bool ticks = strcmp(option, "--ticks") == 0;
    const bool rate = strcmp(option, "--tick-rate") == 0;
    const double most = rate ? FASTEST_RATE : LARGEST_COUNT;
    double number;
    if (drift_parse_numbers(value, &number, 1) != 1 || number != floor(number) || number < !ticks ||
        number > most) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s takes a whole number from %d to %g, not \"%s\"", option, !ticks, most,
                          value);
    }
    job->has_ticks |= ticks;
    if (rate) {
        job->tick_rate = (uint32_t)number;
    } else {
        *(ticks ? &job->ticks : &job->budget) = (uint64_t)number;
    }
    return true;
}

static bool takes(const subcommand *command, const char *option)
{
    const char *found = strstr(command->options, option);
    return found && found[-1] == ' ' && found[strlen(option)] == ' ';
}

static bool read_arguments(drift_script_job *job, const subcommand *command, char **argument,
                           drift_error *error)
{
    for (bool read = true; *argument; ++argument) {
        const char *option = *argument;
        if (*option != '-') {
            read = add_path(job, command, option, error);
        } else if (!takes(command, option)) {
            read =
                drift_fail(error, DRIFT_ERROR_ARGUMENT, "`%s` has no option %s; it has%s",
                           command->name, option, command->options[1] ? command->options : " none");
        } else if (strcmp(option, "--native") == 0 || strcmp(option, "--check") == 0) {
            *(strcmp(option, "--native") == 0 ? &job->native : &job->check) = true;
        } else if (strcmp(option, "--stdio") == 0) {
            continue; // which editors add, and is the only way
        } else if (!*++argument) {
            read = drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s needs a value", option);
        } else if (strcmp(option, "-o") == 0 || strcmp(option, "--name") == 0) {
            *(strcmp(option, "-o") == 0 ? &job->output : &job->name) = *argument;
        } else {
            read = set_number(job, option, *argument, error);
        }
        if (!read) {
            return false;
        }
    }
    const bool lacks_output = command->run == drift_script_build && !job->output;
    return ((job->files.count > 0 || !*command->operands) && !lacks_output) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "`%s` needs %s", command->name,
                      job->files.count ? "-o FILE" : "a file");
}

int drift_script_command(int argc, char **argv, struct drift_script_debugger *debugger)
{
    const drift_usage usage = {.program = "drift script"};
    bool help = false;
    for (int i = 0; i < argc; ++i) {
        help |= strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0;
    }
    if (help || argc == 0) {
        print_help(help ? stdout : stderr);
        return help ? DRIFT_EXIT_SUCCESS : DRIFT_EXIT_USAGE;
    }
    drift_error error;
    drift_suggestion suggestion = {.wrong = argv[0]};
    for (const subcommand *command = subcommands; command < subcommands + DRIFT_COUNT(subcommands);
         ++command) {
        if (strcmp(argv[0], command->name) == 0) {
            const uint64_t budgets = command->run == drift_script_run ? BUDGETS_A_RUN : 1;
            drift_script_job job = {.name = "script_program",
                                    .budget = drift_scripts_defaults().budget * budgets,
                                    .tick_rate = drift_program_defaults().tick_rate,
                                    .debugger = debugger};
            const int status = !read_arguments(&job, command, argv + 1, &error)
                                   ? drift_usage_mistake(&usage, error.message)
                               : command->run(&job) ? DRIFT_EXIT_SUCCESS
                                                    : DRIFT_EXIT_BAD_INPUT;
            DRIFT_ARRAY_FREE(NULL, &job.files);
            drift_map_release(&job.said);
            drift_arena_release(&job.arena);
            return status;
        }
        drift_suggestion_offer(&suggestion, command->name);
    }
    drift_fail(&error, DRIFT_ERROR_ARGUMENT, "there is no command \"%s\"; %s", argv[0],
               drift_suggestion_advice(&suggestion));
    return drift_usage_mistake(&usage, error.message);
}
