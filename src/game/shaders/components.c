// The tables of the components that name a shader.
#include "drift/components.h"

#define VALUE_OF(owner, index, text)                                                               \
    {                                                                                              \
        .name = "value_" #index, .offset = offsetof(owner, values[index]),                         \
        .type = DRIFT_FIELD_VEC4, DRIFT_RANGE(-1e12, 1e12), .help = (text)                         \
    }
#define VALUE(index, text) VALUE_OF(drift_shader_component, index, text)
static const drift_field shader_fields[] = {
    {DRIFT_FIELD(drift_shader_component, file, PATH),
     .help = "A .glsl file, or a name that the game has added"},
    VALUE(0, "The shader's `surface.values[0]`"),
    VALUE(1, "And so on"),
    VALUE(2, "The third"),
    VALUE(3, "The fourth"),
};
DRIFT_DEFINE_SCHEMA("shader", drift_shader_component, shader_fields,
                    "A [surface shader](surface-shaders.md), which amends this entity's `material` "
                    "at each pixel. Like that, it replaces a model's own.")

#define SCREEN_VALUE(index, text) VALUE_OF(drift_screen_shader_component, index, text)
static const drift_field screen_fields[] = {
    {DRIFT_FIELD(drift_screen_shader_component, file, PATH),
     .help = "A .glsl file, or a name that the game has added"},
    SCREEN_VALUE(0, "The shader's `pixel.values[0]`"),
    SCREEN_VALUE(1, "And so on"),
    SCREEN_VALUE(2, "The third"),
    SCREEN_VALUE(3, "The fourth"),
    {DRIFT_FIELD(drift_screen_shader_component, visibility, U32), .initial = {1},
     DRIFT_RANGE(0, DRIFT_SCENE_VISIBILITY),
     .help = "It runs in the views that share one of these bits; 0 turns it off"},
    {DRIFT_FIELD(drift_screen_shader_component, order, I32),
     .help = "The higher runs later, and of equals the later in the scene does"},
};
DRIFT_DEFINE_SCHEMA(
    "screen_shader", drift_screen_shader_component, screen_fields,
    "A [screen shader](passes.md), which changes each pixel of the picture before the lens.")

#define PASS(member, kind) DRIFT_FIELD(drift_shader_pass_component, member, kind)
#define PASS_VALUE(index, text) VALUE_OF(drift_shader_pass_component, index, text)
#define PASS_TEXTURE(index, text)                                                                  \
    {                                                                                              \
        .name = "texture_" #index,                                                                 \
        .offset = offsetof(drift_shader_pass_component, textures[index]),                          \
        .type = DRIFT_FIELD_TEXT, .help = (text)                                                   \
    }
static const char *const alpha_modes[] = {"opaque", "mask", "blend", "additive", NULL};
static const drift_field pass_fields[] = {
    {PASS(file, PATH), .help = "A .glsl file, or a name that the game has added"},
    PASS_VALUE(0, "The shader's `values[0]`"),
    PASS_VALUE(1, "And so on"),
    PASS_VALUE(2, "The third"),
    PASS_VALUE(3, "The fourth"),
    {PASS(columns, U32), .initial = {64}, DRIFT_RANGE(1, DRIFT_MAX_CELLS_A_SIDE),
     .help = "Of the cells that `compute` runs for"},
    {PASS(rows, U32), .initial = {64}, DRIFT_RANGE(1, DRIFT_MAX_CELLS_A_SIDE), .help = "Likewise"},
    PASS_TEXTURE(0, "Names the cells' first state, which a map then shows as \"@name\""),
    PASS_TEXTURE(1, "And their second"),
    {PASS(count, U32), DRIFT_RANGE(0, DRIFT_MAX_PLACED_VERTICES),
     .help = "Of the instances that it draws; 0 is one for each cell"},
    {PASS(vertices, U32), .initial = {6}, DRIFT_RANGE(3, DRIFT_MAX_PLACED_VERTICES),
     .help = "Of each, in threes"},
    {PASS(alpha_mode, ENUM), .initial = {DRIFT_ALPHA_BLEND}, .choices = alpha_modes,
     .help = "As a material's. The first two write depth"},
    {PASS(visibility, U32), .initial = {1}, DRIFT_RANGE(0, DRIFT_SCENE_VISIBILITY),
     .help = "It draws in the views that share one of these bits"},
    {PASS(order, I32), .help = "The higher runs later, and of equals the later in the scene does"},
};
DRIFT_DEFINE_SCHEMA("shader_pass", drift_shader_pass_component, pass_fields,
                    "A [shader pass](passes.md#shader-passes), which computes on the GPU, draws "
                    "triangles of its own at this entity, or both.")
