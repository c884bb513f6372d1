// The game's models, all made in code, and the sizes that the rules share with them.
#ifndef COURTYARD_ART_H
#define COURTYARD_ART_H

#include <drift/drift.h>

#define HERO_HEIGHT 1.15f
#define CRATE_SIZE 0.8f
#define TERRACE_HEIGHT 1.08f
#define SPOUT_HEIGHT 1.95f // of the fountain

// Gives the game every model that it will show, so that none is uploaded in play.
bool add_models(drift_game *game, drift_error *error);

#endif
