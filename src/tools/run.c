#include "game/app/app.h"
#include "tools/cache.h"
#include "tools/command.h"
#include "tools/shaders/compiler.h"

static int run(const drift_options *options)
{
    drift_game_desc host = drift_game_defaults();
    host.scripting = drift_scripting_defaults();
    host.load_shader = drift_shader_load_source;
    host.convert = drift_convert_in_cache;
    return drift_run(&host, options);
}

const drift_subcommand drift_run_command = {
    .name = "run",
    .line = "Play a scene or a game's folder, or walk around in a model",
    .usage =
        {
            .program = "drift run",
            .operand = "PATH",
            .summary =
                "Plays a scene file or a folder that holds drift.json, or walks around in a "
                "model.\nWASD moves and Space jumps. A click gives the mouse the view, and Esc "
                "frees it or quits.\nA file dropped on the window is played in its turn.",
            .example = "level.json --headless --ticks 120 --trace trace.jsonl --watch ball",
            .options = DRIFT_OPTIONS_RUN | DRIFT_OPTIONS_PICTURE | DRIFT_OPTIONS_FRAMES,
        },
    .run = run,
};
