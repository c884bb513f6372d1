// drift/assets: loading models and images ahead of the tick or picture that needs them.
#include "game/assets/assets.h"
#include "base/file.h"
#include "game/file_kind.h"
#include "game/scripting/bindings/bindings.h"

enum {
    MOST_HELD = 4096
};

static drift_held_asset *find(const drift_script_call *call)
{
    drift_game_scripting *self = drift_scripting_of(call->host);
    const uint64_t name = drift_hash_text(call->arguments[0].text);
    for (uint32_t i = 0; i < self->held.count; ++i) {
        if (self->held.items[i].name == name) {
            return &self->held.items[i];
        }
    }
    return NULL;
}

// Nothing says yet what an image is for, so it is uploaded for what is likeliest.
static drift_held_asset hold(drift_assets *assets, const char *path)
{
    drift_held_asset held = {drift_hash_text(path), .count = 1};
    if (!drift_names_image(path)) {
        held.asset = drift_assets_load_model_ahead(assets, path);
        return held;
    }
    const bool is_light =
        drift_path_has_extension(path, ".hdr") || drift_path_has_extension(path, ".exr");
    held.pixels = drift_assets_load_image(assets, path, (drift_image_use){0});
    held.asset =
        drift_assets_load_texture(assets, path, is_light ? DRIFT_IMAGE_DATA : DRIFT_IMAGE_COLOR);
    return held;
}

// An output must not fault, since it would not do so in a rollback.
static bool call_load(drift_script_call *call)
{
    drift_game *game = call->host;
    drift_game_scripting *self = drift_scripting_of(game);
    const char *path = call->arguments[0].text;
    drift_held_asset *held = find(call);
    drift_error cause;
    if (held) {
        held->count += 1;
    } else if (self->held.count == MOST_HELD) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR,
                     "%s: scripts hold %d assets already, which is the limit", path, MOST_HELD);
    } else if (!drift_game_check_path(game, path, &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
    } else {
        DRIFT_ARRAY_PUSH(game->desc.allocator, &self->held, hold(drift_game_assets(game), path));
    }
    return true;
}

static bool call_release(drift_script_call *call)
{
    drift_game_scripting *self = drift_scripting_of(call->host);
    drift_held_asset *held = find(call);
    if (held && --held->count == 0) {
        drift_asset_release(drift_game_assets(call->host), held->asset);
        drift_asset_release(drift_game_assets(call->host), held->pixels);
        *held = self->held.items[--self->held.count];
    }
    return true;
}

// Where no pictures are drawn, nothing else would move it on.
static drift_assets *assets_of(const drift_script_call *call)
{
    drift_game *game = call->host;
    if (!game->renderer) {
        drift_assets_finish(drift_game_assets(game));
    }
    return drift_game_assets(game);
}

static drift_asset_status status_of(const drift_script_call *call)
{
    const drift_held_asset *held = find(call);
    if (!held) {
        return (drift_asset_status){.failure = "no script has asked to load it"};
    }
    const drift_assets *assets = assets_of(call);
    const drift_asset_status pixels = drift_asset_get_status(assets, held->pixels);
    return pixels.state == DRIFT_ASSET_LOADING ? pixels
                                               : drift_asset_get_status(assets, held->asset);
}

static const char *failure_of(const drift_script_call *call)
{
    const char *failure = status_of(call).failure;
    return failure ? failure : "";
}

drift_asset drift_script_held_asset(const drift_script_call *call)
{
    const drift_held_asset *held = find(call);
    return held ? held->asset : (drift_asset){0};
}

DRS_FUNCTION(call_ready, truth, status_of(call).state == DRIFT_ASSET_READY)
DRS_FUNCTION(call_progress, number, drift_assets_get_status(assets_of(call)).progress)
DRIFT_BINDING(call_failure, drift_script_text(failure_of(call)))

static const drift_script_function functions[] = {
    {"load(file: String)", "host output", call_load,
     "Starts to load a model or an image, so that what names it later need not wait"},
    {"release(file: String)", "host output", call_release,
     "Undoes one `load`. The last frees it, unless a component has named it"},
    {"ready(file: String) -> bool", "host local", call_ready,
     "Whether it has loaded, with all its images"},
    {"failure(file: String) -> String", "host local", call_failure,
     "Why it will not be ready; empty if it is or may be"},
    {"progress() -> f32", "host local", call_progress,
     "From 0 to 1, of all that is loading; 1 if nothing is"},
};
const drift_script_library drift_script_assets = {"drift/assets", .functions = functions,
                                                  .function_count = DRIFT_COUNT(functions)};
