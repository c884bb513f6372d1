// drift/ragdoll_component.h
#ifndef DRIFT_RAGDOLL_COMPONENT_H
#define DRIFT_RAGDOLL_COMPONENT_H

#include "drift/game.h"

DRIFT_BEGIN_DECLARATIONS

extern const drift_module drift_ragdoll_module;

DRIFT_END_DECLARATIONS
#endif
