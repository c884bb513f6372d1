// `make pin` raises this when the same input gives other bits. Replays hold it, so that one from
// another simulation is played as well as it can be, and not reported as a fault.
#ifndef DRIFT_GAME_SIMULATION_VERSION_H
#define DRIFT_GAME_SIMULATION_VERSION_H

#define DRIFT_SIMULATION_VERSION 9

#endif
