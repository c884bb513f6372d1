#include "tools/bake/passes/likeness.h"

#include "tools/bake/passes/survey.h"

// A corner may be out by the lesser of these two, which allows for a text file's few digits.
#define SLACK_METRES 2e-4f
#define SLACK_SHARE 1e-3f // of the radius
// Or by the rounding of floats far from the origin, up to the greater share.
#define ROUNDING (8 * FLT_EPSILON)
#define MOST_SLACK_SHARE 0.01f
// Between unit vectors.
#define NORMAL_SLACK 0.02f
#define TANGENT_SLACK 0.05f

static const drift_geometry *geometry_of(const drift_likeness *shape, uint32_t nth)
{
    return &shape->model->primitives[shape->mesh->first_primitive + nth].geometry;
}

static drift_vec3 offset_at(const drift_likeness *shape, drift_landmark place)
{
    const drift_geometry *geometry = geometry_of(shape, place.nth);
    return drift_dvec3_difference(
        drift_dvec3_from(geometry->positions[geometry->indices[place.corner]]), shape->center);
}

static uint64_t hash_corners(const drift_model *model, const drift_model_primitive *primitive,
                             bool spatial, uint64_t hash)
{
    uint64_t *vertices = drift_hash_vertices(primitive, spatial);
    hash =
        drift_hash_mix(hash + primitive->geometry.index_count) + drift_hash_state(model, primitive);
    for (uint32_t i = 0; i < primitive->geometry.index_count; ++i) {
        hash = drift_hash_mix(hash) + vertices[primitive->geometry.indices[i]];
    }
    drift_free(NULL, vertices);
    return hash;
}

// Returns how many corners it has.
static double find_center(drift_likeness *shape)
{
    drift_dvec3 sum = {0};
    double count = 0;
    for (uint32_t nth = 0; nth < shape->mesh->primitive_count; ++nth) {
        const drift_geometry *geometry = geometry_of(shape, nth);
        for (uint32_t i = 0; i < geometry->index_count; ++i) {
            sum = drift_dvec3_offset(sum, geometry->positions[geometry->indices[i]]);
        }
        count += geometry->index_count;
    }
    shape->center = drift_dvec3_make(sum.x / count, sum.y / count, sum.z / count);
    return count;
}

// The corner that is farthest from the centre, leaving out how far it is along the unit or zero
// `axis`. It adds the squares of all those distances to `total`.
static drift_landmark find_farthest(const drift_likeness *shape, drift_vec3 axis, double *total)
{
    drift_landmark found = {0};
    float most = 0;
    for (drift_landmark at = {0}; at.nth < shape->mesh->primitive_count; ++at.nth) {
        for (at.corner = 0; at.corner < geometry_of(shape, at.nth)->index_count; ++at.corner) {
            const drift_vec3 offset = offset_at(shape, at);
            const drift_vec3 across =
                drift_vec3_add_scaled(offset, axis, -drift_vec3_dot(offset, axis));
            const float square = drift_vec3_dot(across, across);
            found = square > most ? at : found;
            most = drift_max(most, square);
            *total += square;
        }
    }
    return found;
}

static void measure(drift_likeness *shape)
{
    const double count = find_center(shape);
    double total = 0;
    shape->farthest = find_farthest(shape, drift_vec3_splat(0), &total);
    shape->spread = (float)sqrt(total / count);
    const drift_vec3 longest = offset_at(shape, shape->farthest);
    shape->radius = drift_vec3_length(longest);
    shape->widest = find_farthest(shape, drift_vec3_normalize(longest), &total);
    shape->placeable = shape->spread > 0;
    if (shape->placeable) {
        shape->proportions[0] = shape->spread / shape->radius;
        shape->proportions[1] =
            drift_vec3_length(offset_at(shape, (drift_landmark){0})) / shape->radius;
    }
}

drift_likeness drift_likeness_of(const drift_model *model, uint32_t mesh)
{
    drift_likeness shape = {model, &model->meshes[mesh],
                            .placeable = model->meshes[mesh].primitive_count > 0};
    for (uint32_t nth = 0; nth < shape.mesh->primitive_count; ++nth) {
        const drift_model_primitive *primitive =
            &model->primitives[shape.mesh->first_primitive + nth];
        shape.exact = hash_corners(model, primitive, true, shape.exact);
        shape.family = hash_corners(model, primitive, false, shape.family);
        shape.placeable &= primitive->geometry.index_count > 0 && primitive->morph_count == 0 &&
                           !primitive->geometry.influences &&
                           !drift_primitive_wears(model, primitive, drift_material_needs_own_axes);
        for (uint32_t i = 0; shape.mesh->morph_names && i < primitive->morph_count; ++i) {
            shape.exact = drift_hash_mix(shape.exact) + drift_hash_text(shape.mesh->morph_names[i]);
        }
    }
    if (shape.placeable) {
        measure(&shape);
    }
    return shape;
}

typedef struct trial {
    const drift_likeness *original, *copy;
    drift_mat3 turn;
    float scale, slack;
} trial;

static bool is_within(drift_vec3 a, drift_vec3 b, float slack)
{
    const drift_vec3 gap = drift_vec3_subtract(a, b);
    return drift_vec3_dot(gap, gap) <= slack * slack;
}

// The directions of a triangle that is thinner than the slack are noise.
static bool is_sliver(const drift_geometry *geometry, uint32_t corner, float slack)
{
    if (geometry->topology != DRIFT_TRIANGLES) {
        return false;
    }
    const uint32_t *at = geometry->indices + corner / 3 * 3;
    const drift_vec3 a =
        drift_vec3_subtract(geometry->positions[at[1]], geometry->positions[at[0]]);
    const drift_vec3 b =
        drift_vec3_subtract(geometry->positions[at[2]], geometry->positions[at[0]]);
    return drift_vec3_length(drift_vec3_cross(a, b)) <=
           slack * drift_max(drift_vec3_length(a), drift_vec3_length(b));
}

static bool faces_alike(const trial *fit, drift_landmark at)
{
    const drift_geometry *from = geometry_of(fit->original, at.nth);
    const drift_geometry *to = geometry_of(fit->copy, at.nth);
    const uint32_t a = from->indices[at.corner];
    const uint32_t b = to->indices[at.corner];
    if (from->normals &&
        !is_within(drift_mat3_apply(fit->turn, from->normals[a]), to->normals[b], NORMAL_SLACK)) {
        return false;
    }
    return !from->tangents ||
           (from->tangents[a].w == to->tangents[b].w &&
            is_within(drift_mat3_apply(fit->turn, drift_vec4_xyz(from->tangents[a])),
                      drift_vec4_xyz(to->tangents[b]), TANGENT_SLACK));
}

static bool holds(const trial *fit)
{
    for (drift_landmark at = {0}; at.nth < fit->copy->mesh->primitive_count; ++at.nth) {
        const drift_geometry *geometry = geometry_of(fit->copy, at.nth);
        for (at.corner = 0; at.corner < geometry->index_count; ++at.corner) {
            const drift_vec3 turned = drift_mat3_apply(fit->turn, offset_at(fit->original, at));
            if (!is_within(drift_vec3_scale(turned, fit->scale), offset_at(fit->copy, at),
                           fit->slack) ||
                !(faces_alike(fit, at) || is_sliver(geometry, at.corner, fit->slack))) {
                return false;
            }
        }
    }
    return true;
}

// The axes that the original's landmarks give to either mesh.
static drift_mat3 axes_of(const drift_likeness *shape, const drift_likeness *original)
{
    const drift_vec3 x = drift_vec3_normalize(offset_at(shape, original->farthest));
    const drift_vec3 z =
        drift_vec3_normalize(drift_vec3_cross(x, offset_at(shape, original->widest)));
    return drift_mat3_make(x, drift_vec3_cross(z, x), z);
}

static float slack_for(const drift_likeness *original, const drift_likeness *copy, float stretch)
{
    const float scale = copy->spread / original->spread;
    const float magnitude = drift_max(drift_vec3_length(drift_vec3_from(original->center)) * scale,
                                      drift_vec3_length(drift_vec3_from(copy->center)));
    const float digits =
        drift_min(SLACK_METRES / drift_max(stretch, FLT_MIN), SLACK_SHARE * copy->radius);
    return drift_clamp(ROUNDING * (magnitude + copy->radius), digits,
                       MOST_SLACK_SHARE * copy->radius);
}

static bool find_turn(trial *fit)
{
    if (holds(fit)) {
        return true;
    }
    fit->turn = drift_mat3_multiply(axes_of(fit->copy, fit->original),
                                    drift_mat3_transpose(axes_of(fit->original, fit->original)));
    // Corners in a line give no axes.
    return drift_mat3_determinant(fit->turn) > 0.5f && holds(fit);
}

bool drift_likeness_fit(const drift_likeness *original, const drift_likeness *copy, float stretch,
                        drift_affine *placing)
{
    trial fit = {original, copy, drift_mat3_identity(), copy->spread / original->spread,
                 slack_for(original, copy, stretch)};
    fit.scale = fabsf(fit.scale - 1) * copy->radius < fit.slack / 4 ? 1 : fit.scale;
    if (!find_turn(&fit)) {
        return false;
    }
    const drift_mat3 basis = {drift_vec3_scale(fit.turn.x, fit.scale),
                              drift_vec3_scale(fit.turn.y, fit.scale),
                              drift_vec3_scale(fit.turn.z, fit.scale)};
    const drift_dvec3 from = original->center;
    const drift_dvec3 to = copy->center;
    *placing = (drift_affine){{to.x - basis.x.x * from.x - basis.y.x * from.y - basis.z.x * from.z,
                               to.y - basis.x.y * from.x - basis.y.y * from.y - basis.z.y * from.z,
                               to.z - basis.x.z * from.x - basis.y.z * from.y - basis.z.z * from.z},
                              basis};
    return drift_model_transform_in_range(placing);
}
