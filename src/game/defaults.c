// The one file that names every module, so that a program which does not call it links only its
// own.
#include "drift/cinema.h"
#include "drift/cloth_component.h"
#include "drift/game.h"
#include "drift/ragdoll_component.h"
#include "drift/sounds.h"
#include "drift/vehicle_component.h"

drift_game_desc drift_game_defaults(void)
{
    static const drift_module *const modules[] = {&drift_driving_module, &drift_physics_module,
                                                  &drift_drawing_module, &drift_animation_module,
                                                  &drift_vehicle_module, &drift_ragdoll_module,
                                                  &drift_cloth_module,   &drift_cinema_module,
                                                  &drift_sound_module,   NULL};
    drift_game_desc desc = drift_game_bare();
    desc.modules = modules;
    desc.open = drift_game_for_file;
    return desc;
}
