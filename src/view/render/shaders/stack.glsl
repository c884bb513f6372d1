// A surface as the layers that light meets: a clear coat, a sheen, and the base under a thin film.
#include "reflector.glsl"

struct stack {
    reflector base, coat;
    bool coated;
    float uncovered; // the share of the base's glow that the coat lets out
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
}

void fill_layered_base(inout reflector r, surface_point point)
{
    surface_layers layers = point.layers;
    vec3 metal = min(point.color, 1.0);
    vec3 head_on =
        min(head_on_between(layers.ior, 1.0) * layers.specular_color, 1.0) * layers.specular;
    if (layers.iridescence > 0.0) {
        vec3 filmed = under_film(mix(head_on, metal, point.metallic), r.normal_eye, layers.film_ior,
                                 layers.film_thickness);
        head_on = mix(head_on, filmed, layers.iridescence);
        metal = mix(metal, filmed, layers.iridescence);
    }
    fill_reflector(r, point, metal, vec4(head_on, mix(layers.specular, 1.0, layers.iridescence)));
    r.grain = normalize_or(layers.grain - r.normal * dot(layers.grain, r.normal), vec3(0.0));
    r.anisotropy = layers.anisotropy * dot(r.grain, r.grain);

    // That lobe can return more than it gets, so it is scaled to keep within that.
    float returned = look_up(LOOKUP_SPLIT_SUM, vec2(r.normal_eye, layers.sheen_roughness)).z;
    dim(r, 1.0 - largest(layers.sheen_color) * min(returned, 1.0));
    r.sheen = layers.sheen_color / max(returned, 1.0);
    r.sheen_roughness = layers.sheen_roughness;
    r.even_sheen = r.sheen * returned;
}

stack make_stack(surface_point point)
{
    reflector base = face_reflector(point.normal, point.toward_eye, point.roughness);
    stack made = stack(base, base, false, 1.0);
    if (!LAYERED) {
        fill_reflector(made.base, point, min(point.color, 1.0), vec4(vec3(DIELECTRIC), 1.0));
    } else {
        surface_layers layers = point.layers;
        fill_layered_base(made.base, point);
        made.coat = face_reflector(layers.coat_normal, point.toward_eye, layers.coat_roughness);
        vec2 terms =
            look_up(LOOKUP_SPLIT_SUM, vec2(made.coat.normal_eye, layers.coat_roughness)).xy;
        made.coat.head_on = vec3(DIELECTRIC);
        made.coat.one_bounce = vec3(DIELECTRIC * terms.x + terms.y);
        dim(made.coat, layers.coat);
        made.coated = layers.coat > 0.0;
        made.uncovered = 1.0 - made.coat.one_bounce.x;
        dim(made.base, made.uncovered);
        made.base.through = made.base.diffuse * layers.transmission;
        made.base.diffuse -= made.base.through;
    }
    return made;
}

// As reflected(), for all its layers.
vec3 reflected_by_stack(stack layers, vec3 toward_light, float sine, float highlight)
{
    vec3 total = reflected(layers.base, toward_light, sine, highlight);
    if (LAYERED) {
        if (layers.coated) {
            total += reflected(layers.coat, toward_light, sine, highlight);
        }
    }
    return total;
}

bool faces_away(stack layers, vec3 toward_light)
{
    float facing = dot(layers.base.normal, toward_light);
    if (LAYERED) {
        facing = max(facing, dot(layers.coat.normal, toward_light));
    }
    return facing <= 0.0;
}
