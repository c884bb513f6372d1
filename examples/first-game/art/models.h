// The makers of the models, and the shade that is baked into them.
#ifndef COURTYARD_MODELS_H
#define COURTYARD_MODELS_H

#include "common/builder.h"
#include "materials.h"

// ---- shade.c

void bake_shade(const builder *model, drift_geometry *part);

// ---- plan.c, ornaments.c, coast.c and props.c

void build_courtyard(builder *model);
void build_water(builder *model);
void build_coast(builder *model);
void build_crate(builder *model);
void build_robot(builder *model);
void build_foot(builder *model);
void build_orb(builder *model);
void build_halo(builder *model);
void build_spark(builder *model);
void build_confetti(builder *model);
void build_drop(builder *model);

#endif
