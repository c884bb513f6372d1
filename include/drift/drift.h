// drift/drift.h: all of Drift. Each module's own header is its manual.
#ifndef DRIFT_DRIFT_H
#define DRIFT_DRIFT_H

#include "drift/animated.h"
#include "drift/budget.h"
#include "drift/character.h"
#include "drift/cinema.h"
#include "drift/cloth_component.h"
#include "drift/crowd.h"
#include "drift/drft.h"
#include "drift/errand.h"
#include "drift/flow.h"
#include "drift/game.h"
#include "drift/garment.h"
#include "drift/ghost.h"
#include "drift/ground.h"
#include "drift/input.h"
#include "drift/joint.h"
#include "drift/lighting.h"
#include "drift/passes.h"
#include "drift/preferences.h"
#include "drift/ragdoll_component.h"
#include "drift/random.h"
#include "drift/remote_store.h"
#include "drift/replay.h"
#include "drift/saving.h"
#include "drift/scripting.h"
#include "drift/springs.h"
#include "drift/storage.h"
#include "drift/surfaces.h"
#include "drift/vehicle_component.h"

#endif
