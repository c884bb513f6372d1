#include "game/animation/animation.h"
#include "game/file_kind.h"
#include "tools/cache.h"
#include "tools/command.h"
#include "tools/shaders/compiler.h"

static bool put_model_in_studio(drift_game *game, drift_error *error)
{
    const char *path = drift_game_user(game);
    drift_entities *entities = drift_game_entities(game);
    const drift_entity entity = drift_entity_create(entities, "model", error);
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(entities, path);
    drift_environment_component environment = drift_environment_component_defaults();
    environment.type = DRIFT_ENVIRONMENT_STUDIO;
    return drift_game_model(game, path, error) &&
           drift_entity_set(entities, entity, &drift_mesh_component_schema, &mesh, error) &&
           drift_entity_set(entities, entity, &drift_environment_component_schema, &environment,
                            error);
}

drift_game *drift_subject_open(const char *path, drift_jobs *jobs, drift_error *error)
{
    drift_game_desc desc;
    if (!drift_game_for_file(path, &desc, error)) {
        return NULL;
    }
    if (drift_file_kind_of(path, error) == DRIFT_FILE_MODEL) {
        desc = drift_game_defaults();
        desc.user = (void *)path;
        desc.start = put_model_in_studio;
    }
    desc.jobs = jobs;
    desc.scripting = drift_scripting_defaults();
    desc.load_shader = drift_shader_load_source;
    desc.convert = drift_convert_in_cache;
    return drift_game_create(&desc, error);
}

drift_entity drift_subject_model(const drift_game *game)
{
    return game->desc.start == put_model_in_studio ? drift_entity_find(game->entities, "model")
                                                   : (drift_entity){0};
}

static bool scrub(drift_game *game, drift_entity entity, const char *state, double seconds,
                  drift_error *error)
{
    drift_animator_component animator;
    drift_entity_get(game->entities, entity, &drift_animator_component_schema, &animator);
    animator.state = state ? drift_text_make(game->entities, state) : animator.state;
    animator.time = seconds;
    return drift_entity_set(game->entities, entity, &drift_animator_component_schema, &animator,
                            error) &&
           drift_game_animator(game, entity, NULL, error);
}

bool drift_subject_pose(drift_game *game, const char *state, double seconds, drift_error *error)
{
    const drift_entities *entities = game->entities;
    const drift_entity model = drift_subject_model(game);
    if (model.generation) {
        return scrub(game, model, state, seconds, error);
    }
    const drift_schema *schema = &drift_animator_component_schema;
    bool posed = true;
    for (uint32_t row = 0; posed && row < drift_component_count(entities, schema); ++row) {
        posed = scrub(game, drift_component_owner(entities, schema, row), state, seconds, error);
    }
    drift_place_attachments(game);
    return posed;
}
