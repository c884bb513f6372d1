// A rectangle's light: exact for the diffuse part, and by linearly transformed cosines (Heitz and
// others, 2016) for the highlight.

// One edge's part of Lambert's sum.
float edge_light(vec3 from, vec3 to)
{
    const float SMALL = 0.05;
    from = normalize_or(from, vec3(0.0));
    to = normalize_or(to, vec3(0.0));
    vec3 normal = cross(from, to - from);
    float sine = length(normal);
    float cosine = dot(from, to);
    // A driver's atan is too rough for a small lamp, whose edges all but cancel.
    bool small = sine < SMALL && cosine > 0.0;
    return normal.z * (small ? 1.0 + sine * sine / 6.0 : atan(sine, cosine) / max(sine, 1e-7));
}

// The cosine-weighted share of the sky over +Z that a parallelogram covers. Its columns are its two
// half axes and its middle.
float parallelogram_light(mat3 shape)
{
    float sum = 0.0;
    vec3 setting = vec3(0.0);
    vec3 rising = vec3(0.0);
    vec2 corner = vec2(1.0);
    for (int edge = 0; edge < 4; ++edge) {
        vec3 from = shape * vec3(corner, 1.0);
        corner = vec2(-corner.y, corner.x);
        vec3 to = shape * vec3(corner, 1.0);
        if ((from.z > 0.0) != (to.z > 0.0)) {
            vec3 horizon = mix(from, to, from.z / (from.z - to.z));
            if (from.z > 0.0) {
                setting = to = horizon;
            } else {
                rising = from = horizon;
            }
        } else if (from.z <= 0.0) {
            continue;
        }
        sum += edge_light(from, to);
    }
    return abs(sum + edge_light(setting, rising)) / (2.0 * PI);
}

// The lowest and highest corners of what the doors leave in sight of a point, in the lamp's axes.
vec4 between_doors(vec3 point, vec4 shape)
{
    vec2 tip = shape.xy + shape.z;
    float lever = shape.w / max(abs(point.z) - shape.w, 1e-4);
    return vec4(max(-tip - (tip + point.xy) * lever, -shape.xy),
                min(tip + (tip - point.xy) * lever, shape.xy));
}

// Nits for each of the rectangle's.
vec3 rectangle_light(reflector r, vec3 toward_middle, mat3 axes, vec4 shape, float highlight)
{
    vec4 seen = between_doors(-toward_middle * axes, shape);
    vec2 half_size = (seen.zw - seen.xy) / 2.0;
    if (min(half_size.x, half_size.y) <= 0.0) {
        return vec3(0.0);
    }
    vec3 middle = toward_middle + axes * vec3(seen.xy + half_size, 0.0);
    vec3 sideways = normalize_or(cross(r.normal, r.toward_eye),
                                 normalize(cross(r.normal, r.normal.yzx * vec3(1.0, 2.0, -3.0))));
    mat3 surface_axes = mat3(cross(sideways, r.normal), sideways, r.normal);
    mat3 lamp =
        transpose(surface_axes) * mat3(axes[0] * half_size.x, axes[1] * half_size.y, middle);

    vec2 place = vec2(sqrt(1.0 - r.normal_eye), sqrt(r.alpha));
    vec4 fit = look_up(LOOKUP_COSINES, (place * float(LOOKUP_SIDE - 1) + 0.5) / float(LOOKUP_SIDE));
    vec3 total = vec3(0.0);
    vec3 returned = r.further_bounces + r.diffuse + r.even_sheen;
    for (int lobe = 0; lobe < 2; ++lobe) {
        float share = parallelogram_light(lamp);
        if (share == 0.0) {
            break;
        }
        total += share * returned;
        lamp = mat3(fit.x, 0.0, fit.y, 0.0, 1.0, 0.0, fit.z, 0.0, fit.w) * lamp;
        returned = r.one_bounce * highlight;
    }
    return total;
}

// The same for the base, the coat and the far side.
vec3 rectangle_on_stack(stack layers, vec3 toward_middle, mat3 axes, vec4 shape, float highlight)
{
    vec3 total = vec3(0.0);
    for (int i = 0; i < SIDES; ++i) {
        reflector r = layers.base;
        if (USES(USES_EXTENSIONS) && i == 1) {
            r = layers.coat;
        }
        if (USES(USES_BACKLIGHT) && i == 2) {
            r = back_of(r, r.back);
        }
        if (i != 1 || layers.coated) {
            total += rectangle_light(r, toward_middle, axes, shape, highlight);
        }
    }
    return total;
}
