// Where `run` and `test` play a program: alone, or in a game if it belongs to one or needs the
// engine.
#include "drift/flow.h"
#include "tools/cache.h"
#include "tools/script/script.h"

#include <stdio.h>

void drift_script_say(void *user, drift_log_level level, const char *message)
{
    if (user) {
        ((drift_script_stage *)user)->errors += level == DRIFT_LOG_ERROR;
    }
    fflush(stdout);
    fprintf(level == DRIFT_LOG_INFO ? stdout : stderr, "%s\n", message);
}

// What it saves is forgotten, so that a test cannot touch a player's files.
static void open_game(drift_script_stage *stage, const drift_script_job *job,
                      const drift_script_project *project, const drift_program *program)
{
    drift_game_desc desc = drift_game_defaults();
    stage->store = drift_store_in_memory(NULL);
    desc.scene = project->manifest;
    desc.settings.tick_rate = job->tick_rate;
    desc.logger = &stage->logger;
    desc.skip_images = true;
    desc.convert = drift_convert_in_cache;
    desc.scripting = drift_scripting_compiled(program);
    desc.scripting.budget = job->budget;
    desc.scripting.debugger = job->debugger;
    desc.scripting.store = stage->store;
    stage->game = drift_game_create(&desc, NULL);
    if (stage->game) {
        drift_game_keep_slots_in(stage->game, drift_store_in_memory(NULL));
        stage->scripts = drift_game_scripts(stage->game);
    }
}

bool drift_script_stage_open(drift_script_stage *stage, drift_script_job *job, const char *path,
                             const drift_program *program)
{
    *stage = (drift_script_stage){.logger = {drift_script_say, stage}};
    const drift_script_project project = drift_script_project_of(job, path);
    drift_scripts_desc desc = drift_scripts_defaults();
    desc.budget = job->budget;
    desc.tick_rate = job->tick_rate;
    desc.logger = &stage->logger;
    desc.debugger = job->debugger;
    stage->scripts =
        project.manifest ? NULL : drift_scripts_create(program, &desc, &(drift_error){0});
    if (!stage->scripts) {
        open_game(stage, job, &project, program);
    }
    return stage->scripts;
}

bool drift_script_stage_tick(drift_script_stage *stage)
{
    if (!stage->game) {
        return drift_scripts_tick(stage->scripts, NULL) == 0;
    }
    drift_game_step(stage->game, NULL);
    return stage->errors == 0;
}

void drift_script_stage_close(drift_script_stage *stage)
{
    drift_scripts_destroy(stage->game ? NULL : stage->scripts);
    drift_game_destroy(stage->game);
    drift_store_destroy(stage->store);
}
