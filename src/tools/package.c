#include "tools/command.h"
#include "tools/web/site.h"

#include <stdio.h>

static void count_name(void *count, const char *name)
{
    (void)name;
    ++*(uint32_t *)count;
}

static bool check_folder(drift_site *site, const char *folder, drift_error *error)
{
    uint32_t count = 0;
    if (drift_folder_exists(folder) && !drift_folder_list(folder, count_name, &count, error)) {
        return false;
    }
    return count == 0 ||
           drift_file_exists(drift_arena_print(&site->arena, "%s/" DRIFT_SITE_MANIFEST, folder)) ||
           drift_fail(error, DRIFT_ERROR_FILE,
                      "%s: this holds other things; give an empty folder, or an earlier package",
                      folder);
}

// Whether the page of an earlier package is no longer the one that was written there.
static bool is_restyled(drift_site *site, const char *folder)
{
    drift_error ignored;
    drift_bytes page;
    drift_bytes text;
    if (!drift_file_read(&site->arena,
                         drift_arena_print(&site->arena, "%s/" DRIFT_SITE_PAGE, folder), &page,
                         &ignored) ||
        !drift_file_read(&site->arena,
                         drift_arena_print(&site->arena, "%s/" DRIFT_SITE_MANIFEST, folder), &text,
                         &ignored)) {
        return false;
    }
    const drift_json *hash =
        drift_json_find(drift_json_parse(&site->arena, "", text.data, text.size, &ignored), "page");
    return hash && hash->type == DRIFT_JSON_NUMBER && hash->number != drift_site_hash(page);
}

// The manifest is the last, so a package is never taken for whole before it is.
static bool write_site(drift_site *site, const char *folder, drift_error *error)
{
    bool written = check_folder(site, folder, error);
    const bool restyled = is_restyled(site, folder);
    const uint32_t hash = drift_site_hash(drift_site_find(site, DRIFT_SITE_PAGE)->bytes);
    drift_site_finish(site, drift_arena_print(&site->arena, ", \"page\": %u", hash));
    const drift_site_file *page = drift_site_find(site, DRIFT_SITE_PAGE);
    for (uint32_t i = 0; written && i < site->files.count; ++i) {
        const drift_site_file *file = &site->files.items[i];
        const char *path = drift_arena_print(&site->arena, "%s/%s", folder, file->name);
        if (restyled && file == page) {
            continue;
        }
        written = drift_folder_make(drift_path_beside(&site->arena, path, "."), error) &&
                  drift_file_write(path, file->bytes.data, file->bytes.size, error);
    }
    return written;
}

static int package(const drift_options *options)
{
    if (!options->has_target_system || !options->output || (!options->file && !options->program)) {
        return drift_usage_mistake(options->usage, "give a PATH, --target web and -o FOLDER");
    }
    drift_error error;
    drift_site site = {0};
    const bool written =
        drift_site_open(&site, options, &error) && write_site(&site, options->output, &error);
    if (written) {
        printf("%s: %u files, %zu KB\n", options->output, site.files.count, site.size >> 10);
    }
    drift_site_release(&site);
    return drift_exit_status(written, &error);
}

const drift_subcommand drift_package_command = {
    .name = "package",
    .line = "Write a game as a folder for any web server",
    .usage =
        {
            .program = "drift package",
            .operand = "[PATH]",
            .summary = "Writes a scene, a model, a game's folder or a C game as static files. They "
                       "work under any\n"
                       "path, and need no special headers.",
            .example = "examples/first-scene --target web -o site",
            .options = DRIFT_OPTIONS_TARGET | DRIFT_OPTIONS_OUTPUT | DRIFT_OPTIONS_PROGRAM,
        },
    .run = package,
};
