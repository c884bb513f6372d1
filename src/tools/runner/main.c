// `drift run` alone: all of the command that a headless build has.
#include "drift/game.h"

int main(int argc, char **argv)
{
    drift_game_desc desc = drift_game_defaults();
    desc.scripting = drift_scripting_defaults();
    desc.load_shader = drift_shader_load_compiled;
    return drift_main(&desc, argc, argv);
}
