#include "drift/drft.h"
#include "tools/bake/import/import.h"

#include <stdio.h>

static void note(void *user, const char *path)
{
    fprintf(user, "%s\n", path);
}

int main(int argc, char **argv)
{
    FILE *inputs = argc == 8 ? fopen(argv[3], "w") : NULL;
    if (!inputs) {
        return 2;
    }
    const drift_import_options options = {
        .model = {.defer_images = true, .reading = note, .user = inputs}};
    drift_model *model = drift_import_model(argv[7], &options, NULL);
    const bool saved = model && drift_drft_save(model, argv[5], NULL, NULL);
    drift_model_destroy(model);
    return fclose(inputs) != 0 || !saved;
}
