// A surface as the layers that light meets: a clear coat, a sheen, and the base under a thin film.
#include "reflector.glsl"

// That light falls on: the base, the coat, and the far side of a thin surface.
const int SIDES = USES(USES_BACKLIGHT) ? 3 : USES(USES_EXTENSIONS) ? 2 : 1;

struct stack {
    reflector base, coat;
    bool coated;
    float uncovered; // the share of the base's glow that the coat lets out
    vec3 gathered;   // the base's matte share, where its light is gathered from the screen instead
};

void dim(inout reflector r, float share)
{
    r.head_on *= share;
    r.grazing *= share;
    r.one_bounce *= share;
    r.further_bounces *= share;
    r.diffuse *= share;
    r.sheen *= share;
    r.even_sheen *= share;
    r.styled.rgb *= share;
}

void fill_extended_base(inout reflector r, surface_point point)
{
    surface_extensions more = point.extensions;
    float specular = more.specular * point.specular;
    vec3 metal = min(point.color, 1.0);
    vec3 head_on =
        clamp(head_on_between(more.ior, 1.0) * more.specular_color, more.reflectivity, 1.0) *
        specular;
    if (more.highlight >= 0.0) {
        r.styled = vec4(mix(vec3(specular), metal, point.metallic) * more.highlight, 1.0);
    }
    if (more.iridescence > 0.0) {
        vec3 filmed = under_film(mix(head_on, metal, point.metallic), r.normal_eye, more.film_ior,
                                 more.film_thickness);
        head_on = mix(head_on, filmed, more.iridescence);
        metal = mix(metal, filmed, more.iridescence);
    }
    // As if it were white, for the light that goes on beneath.
    point.color = vec3(1.0);
    fill_reflector(r, point, metal, vec4(head_on, mix(specular, 1.0, more.iridescence)));
    r.grain = normalize_or(more.grain - r.normal * dot(more.grain, r.normal), vec3(0.0));
    r.anisotropy = more.anisotropy * dot(r.grain, r.grain);

    // That lobe can return more than it gets, so it is scaled to keep within that.
    float returned = look_up(LOOKUP_SPLIT_SUM, vec2(r.normal_eye, more.sheen_roughness)).z;
    dim(r, 1.0 - largest(more.sheen_color) * min(returned, 1.0));
    r.sheen = more.sheen_color / max(returned, 1.0);
    r.sheen_roughness = more.sheen_roughness;
    r.even_sheen = r.sheen * returned;
}

void add_coat(inout stack made, surface_point point)
{
    surface_extensions more = point.extensions;
    made.coat = face_reflector(more.coat_normal, point.toward_eye, more.coat_roughness);
    vec2 terms = look_up(LOOKUP_SPLIT_SUM, vec2(made.coat.normal_eye, more.coat_roughness)).xy;
    made.coat.head_on = vec3(DIELECTRIC);
    made.coat.one_bounce = vec3(DIELECTRIC * terms.x + terms.y);
    dim(made.coat, more.coat);
    made.coated = more.coat > 0.0;
    made.uncovered = 1.0 - made.coat.one_bounce.x;
    dim(made.base, made.uncovered);
}

// Shares out the light that has got beneath the surface: straight through, out of the far side,
// and back.
void divide_beneath(inout reflector r, surface_point point)
{
    surface_extensions more = point.extensions;
    vec3 color = min(point.color, 1.0);
    vec3 matte = r.diffuse * (1.0 - more.transmission);
    r.through = r.diffuse * more.transmission * color;
    r.even_back = matte * more.translucency * min(more.translucency_color, 1.0);
    r.diffuse = matte * (1.0 - more.translucency) * color;
    if (USES(USES_SKIN) && more.thickness > 0.0) {
        vec3 across = r.diffuse * 0.5 * skin_beyond(more.thickness / (point.model * SKIN_PATH));
        r.even_back += across;
        r.diffuse -= across;
    }
    // The scene behind has no lamps in it to blur, so frost shows them as a glow.
    r.back =
        r.even_back + r.through * exp(-more.absorption * more.thickness) * square(more.roughness);
}

// With the blur, one sight draws the light that falls on skin, and the view gathers it.
void shape_skin(inout stack made, surface_point point)
{
    if (view.purpose == SIGHT_SKIN) {
        vec3 back = made.base.even_back / max(made.base.diffuse, 1e-6);
        dim(made.base, 0.0);
        made.base.diffuse = vec3(1.0);
        made.base.back = made.base.even_back = back;
        made.coated = false;
    } else if (view.skin_layer >= 0 && !BLENDED) {
        made.gathered = made.base.diffuse;
        made.base.diffuse = made.base.back = made.base.even_back = vec3(0.0);
    } else {
        made.base.model.rgb = point.model * SKIN_PATH * point.curvature;
    }
}

// A probe knows nothing of fibres, and sees them as a grain that runs across them.
void shape_hair(inout reflector r, surface_point point)
{
    const float STRETCH = 0.8;
    r.grain = cross(r.normal, r.grain);
    r.anisotropy = STRETCH * dot(r.grain, r.grain);
    r.model = vec4(min(point.color, 1.0), point.model.y);
    r.tilt = point.model.x;
}

stack make_stack(surface_point point)
{
    reflector base = face_reflector(point.normal, point.toward_eye, point.roughness);
    stack made = stack(base, base, false, 1.0, vec3(0.0));
    if (!USES(USES_EXTENSIONS)) {
        fill_reflector(made.base, point, min(point.color, 1.0),
                       vec4(vec3(max(DIELECTRIC, view.reflectivity)), 1.0) * point.specular);
    } else {
        fill_extended_base(made.base, point);
        add_coat(made, point);
        divide_beneath(made.base, point);
    }
    if (USES(USES_SKIN)) {
        shape_skin(made, point);
    }
    if (USES(USES_HAIR)) {
        shape_hair(made.base, point);
    }
    return made;
}

// As reflected(), for all its layers.
vec3 reflected_by_stack(stack layers, vec3 toward_light, float sine, float highlight)
{
    vec3 total = reflected(layers.base, toward_light, sine, highlight);
    if (USES(USES_EXTENSIONS)) {
        if (layers.coated) {
            total += reflected(layers.coat, toward_light, sine, highlight);
        }
    }
    return total;
}

bool faces_away(stack layers, vec3 toward_light)
{
    float facing = dot(layers.base.normal, toward_light);
    if (USES(USES_EXTENSIONS)) {
        facing = max(facing, dot(layers.coat.normal, toward_light));
    }
    return facing <= 0.0 && !USES(USES_BACKLIGHT);
}

// The far side of a thin surface, as a matte one.
reflector back_of(reflector r, vec3 share)
{
    reflector back = face_reflector(-r.normal, -r.toward_eye, 1.0);
    back.diffuse = share;
    return back;
}

// Where a light's shadow is sought. Light from behind is shadowed as it is on the far side.
surface_point lit_side(surface_point point, vec3 toward_light)
{
    const float SKIN_RADII = 3.0;
    if (USES(USES_SKIN)) {
        float behind = 1.0 - smoothstep(0.0, 0.2, dot(point.smooth_normal, toward_light));
        point.position += toward_light * behind *
                          (2.0 * point.extensions.thickness + SKIN_RADII * largest(point.model));
    }
    if (USES(USES_BACKLIGHT) && dot(point.face_normal, toward_light) < 0.0) {
        point.face_normal = -point.face_normal;
        point.smooth_normal = -point.smooth_normal;
    }
    return point;
}
