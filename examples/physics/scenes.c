#include "scenes.h"

#define PILE_SPACING 0.75f
#define WALL_HEIGHT 10.0f
#define LINK_LENGTH 0.7f
#define CAPSULE_WIDTH 0.3f

enum {
    WALLS = 4,
    PILE_LAYERS = 10,
    CHAIN_LINKS = 20,
};

static scene_part *add_part(physics_scene *scene, part_shape shape, drift_vec3 size,
                            drift_vec3 position)
{
    scene->parts[scene->part_count] =
        (scene_part){shape, true, size, position, drift_quat_identity()};
    return &scene->parts[scene->part_count++];
}

static physics_scene with_ground(uint32_t parts, uint32_t links)
{
    physics_scene scene = {
        .parts = drift_allocate(NULL, parts + 1, sizeof(scene_part)),
        .links = drift_allocate(NULL, links, sizeof(scene_link)),
    };
    add_part(&scene, PART_BOX, (drift_vec3){200, 1, 200}, (drift_vec3){0, -0.5f, 0})->moves = false;
    return scene;
}

// The place of item `index` in a row of `count` that is centred on 0.
static float centred(uint32_t index, uint32_t count)
{
    return (float)index - (float)(count - 1) / 2;
}

physics_scene pyramid_scene(uint32_t rows)
{
    physics_scene scene = with_ground(rows * (rows + 1) / 2, 0);
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t i = 0; i < rows - row; ++i) {
            add_part(&scene, PART_BOX, drift_vec3_splat(1),
                     (drift_vec3){centred(i, rows - row), (float)row + 0.5f, 0});
        }
    }
    return scene;
}

physics_scene pile_scene(uint32_t side)
{
    static const drift_vec3 sizes[] = {
        {0.5f, 0.5f, 0.5f}, {0.5f, 0.5f, 0.5f}, {CAPSULE_WIDTH, LINK_LENGTH, CAPSULE_WIDTH}};
    const uint32_t count = PILE_LAYERS * side * side;
    const float reach = (float)side * PILE_SPACING / 2 + 2;
    physics_scene scene = with_ground(WALLS + count, 0);
    for (uint32_t wall = 0; wall < WALLS; ++wall) {
        const float out = wall % 2 ? reach : -reach;
        const drift_vec3 size = {wall < 2 ? 1 : 2 * reach + 1, WALL_HEIGHT,
                                 wall < 2 ? 2 * reach + 1 : 1};
        add_part(&scene, PART_BOX, size,
                 (drift_vec3){wall < 2 ? out : 0, WALL_HEIGHT / 2, wall < 2 ? 0 : out})
            ->moves = false;
    }
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t layer = i / (side * side);
        const float nudge = layer % 2 ? 0.1f : 0;
        const drift_vec3 position = {centred(i % side, side) * PILE_SPACING + nudge,
                                     1 + (float)layer * PILE_SPACING,
                                     centred(i / side % side, side) * PILE_SPACING + nudge};
        add_part(&scene, i % 3, sizes[i % 3], position);
    }
    return scene;
}

physics_scene chains_scene(uint32_t chains)
{
    physics_scene scene = with_ground(chains * CHAIN_LINKS, chains * CHAIN_LINKS);
    for (uint32_t i = 0; i < chains * CHAIN_LINKS; ++i) {
        const uint32_t link = i % CHAIN_LINKS;
        const drift_vec3 anchor = {(float)link * LINK_LENGTH, 20, centred(i / CHAIN_LINKS, chains)};
        scene.links[scene.link_count++] =
            (scene_link){scene.part_count, link ? scene.part_count - 1 : NO_PART, anchor};
        scene_part *part = add_part(
            &scene, PART_CAPSULE, (drift_vec3){CAPSULE_WIDTH, LINK_LENGTH, CAPSULE_WIDTH}, anchor);
        part->position.x += LINK_LENGTH / 2;
        part->rotation = drift_quat_axis_angle((drift_vec3){0, 0, 1}, DRIFT_PIF / 2);
    }
    return scene;
}

void release_scene(physics_scene *scene)
{
    drift_free(NULL, scene->parts);
    drift_free(NULL, scene->links);
    *scene = (physics_scene){0};
}

static drift_shape shape_of(const scene_part *part)
{
    if (part->shape == PART_BOX) {
        return drift_shape_box(part->size);
    }
    return part->shape == PART_SPHERE ? drift_shape_sphere(part->size.x / 2)
                                      : drift_shape_capsule(part->size.x / 2, part->size.y);
}

void add_scene_to_world(const physics_scene *scene, drift_world *world, drift_body *bodies)
{
    drift_body_desc body = drift_body_defaults();
    body.angular_damping = 0;
    for (uint32_t i = 0; i < scene->part_count; ++i) {
        const scene_part *part = &scene->parts[i];
        body.type = part->moves ? DRIFT_BODY_DYNAMIC : DRIFT_BODY_STATIC;
        body.shape = shape_of(part);
        body.position = drift_dvec3_from(part->position);
        body.rotation = part->rotation;
        bodies[i] = drift_body_create(world, &body, NULL);
    }
    drift_joint_desc joint = drift_joint_defaults();
    for (uint32_t i = 0; i < scene->link_count; ++i) {
        const scene_link *link = &scene->links[i];
        joint.a = bodies[link->a];
        joint.b = link->b == NO_PART ? (drift_body){0} : bodies[link->b];
        joint.anchor = drift_dvec3_from(link->anchor);
        drift_joint_create(world, &joint, NULL);
    }
}

void read_poses(const physics_scene *scene, const drift_world *world, const drift_body *bodies,
                scene_pose *poses)
{
    for (uint32_t i = 0; i < scene->part_count; ++i) {
        poses[i] = (scene_pose){drift_vec3_from(drift_body_position(world, bodies[i])),
                                drift_body_rotation(world, bodies[i])};
    }
}

float top_drift(const physics_scene *scene, const scene_pose *poses)
{
    const uint32_t top = scene->part_count - 1;
    return drift_vec3_length(drift_vec3_subtract(poses[top].position, scene->parts[top].position));
}

float mean_height(const physics_scene *scene, const scene_pose *poses)
{
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->part_count; ++i) {
        sum += scene->parts[i].moves ? poses[i].position.y : 0;
        count += scene->parts[i].moves;
    }
    return (float)(sum / count);
}

// Where a part has carried the anchor to.
static drift_vec3 carried(const physics_scene *scene, const scene_pose *poses, uint32_t index,
                          drift_vec3 anchor)
{
    if (index == NO_PART) {
        return anchor;
    }
    const scene_part *part = &scene->parts[index];
    const drift_vec3 local = drift_quat_rotate(drift_quat_inverse(part->rotation),
                                               drift_vec3_subtract(anchor, part->position));
    return drift_vec3_add(poses[index].position, drift_quat_rotate(poses[index].rotation, local));
}

float worst_gap(const physics_scene *scene, const scene_pose *poses)
{
    float worst = 0;
    for (uint32_t i = 0; i < scene->link_count; ++i) {
        const scene_link *link = &scene->links[i];
        const drift_vec3 gap = drift_vec3_subtract(carried(scene, poses, link->a, link->anchor),
                                                   carried(scene, poses, link->b, link->anchor));
        worst = drift_max(worst, drift_vec3_length(gap));
    }
    return worst;
}

uint32_t escaped_parts(const physics_scene *scene, const scene_pose *poses)
{
    const float reach = fabsf(scene->parts[1].position.x);
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->part_count; ++i) {
        const drift_vec3 place = poses[i].position;
        count += scene->parts[i].moves &&
                 !(place.y > 0 && fabsf(place.x) < reach && fabsf(place.z) < reach);
    }
    return count;
}
