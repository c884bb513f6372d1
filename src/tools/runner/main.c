// `drift run` alone: all of the command that a headless build has.
#include "drift/game.h"

int main(int argc, char **argv)
{
    const drift_game_desc desc = drift_game_defaults();
    return drift_main(&desc, argc, argv);
}
