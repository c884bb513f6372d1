// Every `garment`, as one set that keeps the game's time.
#include "game/animation/animation.h"

// Apart from its entity's mesh and its sheet of cloth.
#define GARMENT_ID (DRIFT_MESH_ID | (uint64_t)1 << 60)

bool drift_load_garment(drift_game *game, drift_entity entity, drift_error *error)
{
    if (!drift_entity_has(game->entities, entity, &drift_garment_component_schema)) {
        return true;
    }
    drift_garment_pattern pattern;
    const bool sound = drift_cut_garment(game, entity, &pattern, error);
    drift_garment_pattern_release(&pattern);
    return sound;
}

void drift_hide_garment_nodes(drift_actor *actor, drift_pose *pose)
{
    const drift_entities *entities = actor->game->entities;
    const drift_schema *schema = &drift_garment_component_schema;
    if (drift_component_count(entities, schema) == 0) {
        return;
    }
    for (drift_entity child = drift_entity_first_child(entities, actor->entity); child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        drift_garment_component given;
        if (!drift_entity_has(entities, child, schema) || drift_entity_parked(entities, child)) {
            continue;
        }
        drift_entity_get(entities, child, schema, &given);
        const drift_text names[] = {given.node, given.sheet};
        for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
            const uint32_t node =
                drift_skeleton_find(actor->skeleton, drift_actor_text(actor, names[i]));
            if (node != DRIFT_NONE) {
                pose->joints[node].scale = (drift_vec3){0};
            }
        }
    }
}

// By content, since after a restore a handle may name something else.
static uint64_t take_text(const drift_actor *wearer, drift_text *text, uint64_t seed)
{
    const uint64_t hash = drift_hash_mix(seed + drift_hash_text(drift_actor_text(wearer, *text)));
    *text = (drift_text){0};
    return hash;
}

// Its fabric may change without its being made again.
static uint64_t hash_garment(const drift_actor *wearer, drift_garment_component given)
{
    const uint64_t source = (uint64_t)wearer->shown.model << 32 | wearer->game->reloads;
    uint64_t hash = take_text(wearer, &given.node, source);
    hash = take_text(wearer, &given.sheet, take_text(wearer, &given.drape.joint, hash));
    uint32_t count;
    const drift_garment_limb *limbs =
        drift_list_read(wearer->game->entities, given.limbs, sizeof(*limbs), &count);
    for (uint32_t i = 0; i < count; ++i) {
        drift_garment_limb limb = limbs[i];
        hash = take_text(wearer, &limb.joint, take_text(wearer, &limb.end_joint, hash));
        hash = drift_hash_bytes(&limb, sizeof(limb), hash);
    }
    hash = drift_hash_bytes(&given.drape, sizeof(given.drape), hash);
    return drift_hash_bytes(&given.tailoring, sizeof(given.tailoring), hash) | 1;
}

static void take_off(drift_game *game, drift_wardrobe *wardrobe, drift_worn_garment *worn)
{
    drift_garment_destroy(wardrobe->set, worn->garment);
    drift_free(game->desc.allocator, worn->skin.joints);
    drift_free(game->desc.allocator, worn->skin.inverse_binds);
    *worn = (drift_worn_garment){.entity = worn->entity};
}

static drift_affine scaled_by(float scale)
{
    return drift_affine_make((drift_dvec3){0}, drift_quat_identity(), drift_vec3_splat(scale));
}

static drift_model_skin bind_at_rest(const drift_actor *wearer, float metres)
{
    const drift_allocator *allocator = wearer->game->desc.allocator;
    const uint32_t count = wearer->skeleton->joint_count;
    const drift_model_skin skin = {"", count, drift_allocate(allocator, count, sizeof(uint32_t)),
                                   drift_allocate(allocator, count, sizeof(drift_joint_matrix))};
    const drift_affine scale = scaled_by(metres);
    for (uint32_t i = 0; i < count; ++i) {
        drift_affine rest = drift_affine_from_joint_matrix(&wearer->skeleton->rest_matrices[i]);
        rest = drift_affine_multiply(&scale, &rest);
        rest = drift_affine_inverse(&rest);
        skin.joints[i] = i;
        skin.inverse_binds[i] = drift_joint_matrix_from_affine(&rest);
    }
    return skin;
}

static drift_material material_of_part(const drift_actor *wearer, uint32_t part)
{
    drift_game *game = wearer->game;
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    drift_draw *draws = drift_allocate(game->desc.allocator, (size_t)part + 1, sizeof(*draws));
    const drift_draw plain = drift_draw_defaults();
    drift_render_model_parts(drawer->renderer, drift_model_of(game, drawer, &wearer->shown),
                             wearer->shown.variant, &plain, draws, part + 1);
    const drift_material material = draws[part].material;
    drift_free(game->desc.allocator, draws);
    return material;
}

static void put_on(const drift_actor *wearer, drift_wardrobe *wardrobe, drift_worn_garment *worn)
{
    drift_garment_pattern pattern;
    drift_error fault;
    if (drift_cut_garment(wearer->game, worn->entity, &pattern, &fault)) {
        worn->garment =
            drift_garment_create(wardrobe->set, &pattern.tailoring, &pattern.mesh, &fault);
    }
    if (worn->garment.generation) {
        worn->metres = pattern.metres;
        worn->skin = bind_at_rest(wearer, pattern.metres);
        worn->material = pattern.part == DRIFT_NONE ? (drift_material){0}
                                                    : material_of_part(wearer, pattern.part);
    } else {
        drift_animation_report(wearer->game, worn->entity, &fault);
    }
    drift_garment_pattern_release(&pattern);
}

// False if it is not finite.
static bool pose_garment(drift_actor *wearer, drift_wardrobe *wardrobe,
                         const drift_worn_garment *worn, drift_garment_pose *pose)
{
    const uint32_t count = worn->skin.joint_count;
    DRIFT_ARRAY_RESERVE(wearer->game->desc.allocator, &wardrobe->palette, count);
    drift_joint_matrix *palette = wardrobe->palette.items;
    drift_actor_pose(wearer, DRIFT_WHOLE_POSE);
    drift_model_skin_palette(&worn->skin, drift_poser_resolve(wearer->poser).nodes, palette);
    const drift_affine grown = scaled_by(worn->metres);
    const drift_joint_matrix in_metres = drift_joint_matrix_from_affine(&grown);
    for (uint32_t i = 0; i < count; ++i) {
        palette[i] = drift_joint_matrix_multiply(&in_metres, &palette[i]);
    }
    const drift_affine shrunk = scaled_by(1 / worn->metres);
    pose->palette = palette;
    pose->joint_count = count;
    pose->transform = drift_affine_multiply(&wearer->shown.transform, &shrunk);
    return drift_garment_set_pose(wardrobe->set, worn->garment, pose, &(drift_error){0});
}

static bool is_hidden(const drift_actor *wearer, const drift_garment_component *given)
{
    const uint32_t node = drift_skeleton_find(
        wearer->skeleton,
        drift_actor_text(wearer, given->node.id ? given->node : given->drape.joint));
    uint32_t count;
    const drift_text *names =
        drift_list_read(wearer->game->entities, wearer->component.hidden, sizeof(*names), &count);
    bool hidden = false;
    for (uint32_t i = 0; i < count; ++i) {
        hidden |= drift_skeleton_is_under(
            wearer->skeleton, node,
            drift_skeleton_find(wearer->skeleton, drift_actor_text(wearer, names[i])));
    }
    return hidden;
}

static void wear(drift_game *game, drift_wardrobe *wardrobe, drift_worn_garment *worn,
                 drift_garment_pose pose, float blend)
{
    const drift_entity parent = drift_entity_parent(game->entities, worn->entity);
    drift_actor wearer;
    if (!parent.generation || !drift_actor_open(&wearer, game, parent, blend, NULL)) {
        return;
    }
    drift_garment_component given;
    drift_entity_get(game->entities, worn->entity, &drift_garment_component_schema, &given);
    const uint64_t hash = hash_garment(&wearer, given);
    if (hash != worn->hash) {
        take_off(game, wardrobe, worn);
        worn->hash = hash;
        put_on(&wearer, wardrobe, worn);
    }
    if (!worn->garment.generation || is_hidden(&wearer, &given) ||
        !pose_garment(&wearer, wardrobe, worn, &pose)) {
        return;
    }
    drift_garment_set_fabric(wardrobe->set, worn->garment, &given.fabric, &(drift_error){0});
    // Asking for two sides would give it a material in place of its node's.
    const bool own_look =
        !given.node.id || drift_entity_has(game->entities, worn->entity, &drift_surface_schema);
    const drift_shown_mesh placed = {worn->entity, .shape_size = {1, 1, 1},
                                     .transform = pose.transform, .shadows = given.shadows,
                                     .double_sided = own_look};
    drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
    drift_mesh_overlay overlay;
    drift_draw draw = drift_draw_of(game, drawer, &placed, &overlay);
    draw.mesh = drift_garment_get_mesh(wardrobe->set, worn->garment);
    draw.material = draw.material.generation ? draw.material : worn->material;
    draw.id = GARMENT_ID | drift_entity_to_number(worn->entity);
    drift_render_draw(drawer->renderer, &draw);
}

// Moves the entity's to that row, or makes an empty one there.
static drift_worn_garment *worn_in_row(drift_game *game, drift_wardrobe *wardrobe, uint32_t row)
{
    const drift_entity entity =
        drift_component_owner(game->entities, &drift_garment_component_schema, row);
    uint32_t found = row;
    while (found < wardrobe->worn.count &&
           !drift_entity_equal(wardrobe->worn.items[found].entity, entity)) {
        ++found;
    }
    if (found == wardrobe->worn.count) {
        DRIFT_ARRAY_PUSH(game->desc.allocator, &wardrobe->worn,
                         (drift_worn_garment){.entity = entity});
    }
    const drift_worn_garment own = wardrobe->worn.items[found];
    wardrobe->worn.items[found] = wardrobe->worn.items[row];
    wardrobe->worn.items[row] = own;
    return &wardrobe->worn.items[row];
}

static void keep_only(drift_game *game, drift_wardrobe *wardrobe, uint32_t count)
{
    while (wardrobe->worn.count > count) {
        take_off(game, wardrobe, &wardrobe->worn.items[--wardrobe->worn.count]);
    }
}

bool drift_draw_garments(drift_game *game, drift_wardrobe *wardrobe, const drift_game_frame *frame,
                         drift_error *error)
{
    const uint32_t count = drift_component_count(game->entities, &drift_garment_component_schema);
    if (count > 0 && !wardrobe->set) {
        drift_garment_stepping stepping = drift_garment_stepping_defaults();
        stepping.gravity = game->desc.settings.gravity;
        wardrobe->set = drift_garment_set_create(frame->renderer, &stepping, error);
    }
    if (!wardrobe->set) {
        return count == 0;
    }
    drift_garment_pose pose = drift_garment_pose_defaults();
    pose.wind = drift_weather_of(game->entities).wind;
    for (uint32_t row = 0; row < count; ++row) {
        wear(game, wardrobe, worn_in_row(game, wardrobe, row), pose, frame->blend);
    }
    keep_only(game, wardrobe, count);
    // Time that is wound back moves it as much.
    const double time =
        ((double)drift_game_ticks(game) + frame->blend) / game->desc.settings.tick_rate;
    drift_garment_set_advance(wardrobe->set, (float)fabs(time - wardrobe->time));
    wardrobe->time = time;
    return true;
}

void drift_wardrobe_release(drift_game *game, drift_wardrobe *wardrobe)
{
    keep_only(game, wardrobe, 0);
    drift_garment_set_destroy(wardrobe->set);
    DRIFT_ARRAY_FREE(game->desc.allocator, &wardrobe->worn);
    DRIFT_ARRAY_FREE(game->desc.allocator, &wardrobe->palette);
    *wardrobe = (drift_wardrobe){0};
}
