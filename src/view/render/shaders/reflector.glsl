// How a surface returns light.
#include "brdf.glsl"

#include "anisotropy.glsl"
#include "hair.glsl"
#include "iridescence.glsl"
#include "sheen.glsl"
#include "skin.glsl"

layout(set = 0, binding = 7) uniform texture2DArray lookup;
layout(set = 0, binding = 9) uniform sampler linear_sampler;

vec4 look_up(int table, vec2 place)
{
    return textureLod(sampler2DArray(lookup, linear_sampler), vec3(place, table), 0.0);
}

// What does not depend on where the light comes from.
struct reflector {
    vec3 normal, toward_eye;
    float normal_eye, alpha, eye_masking;
    vec3 head_on;         // specular colour, F0
    vec3 one_bounce;      // the share of even light that the microfacets return at once
    vec3 further_bounces; // and after bouncing among themselves
    vec3 diffuse;         // and that gets beneath them and out again
    float grazing;        // F90

    // These count only with USES_EXTENSIONS.
    vec3 through; // the share that goes on through it
    vec3 grain;
    float anisotropy;
    vec3 sheen; // multiplies its lobe
    float sheen_roughness;
    vec3 even_sheen; // the share of even light that that returns
    vec3 back;       // the share of a lamp behind it that comes out of its front, as matte light
    vec3 even_back;  // and of the even light there
    vec4 model;      // hair's colour and scatter; or skin's paths over its radius
    float tilt;      // hair's
    vec4 styled;     // a highlight's peak, and 1 if that replaces the physical one
};

// Multiple scattering as a geometric series, after Fdez-Aguera (2019). `terms` are the lookup's.
vec3 further_bounces(vec3 head_on, vec2 terms)
{
    vec3 again = saturate(1.0 - terms.x - terms.y) * (head_on + (1.0 - head_on) / 21.0);
    return (head_on * terms.x + terms.y) * again / (1.0 - again);
}

const float DIELECTRIC = 0.04;

// All but what it is made of.
reflector face_reflector(vec3 normal, vec3 toward_eye, float roughness)
{
    const float SMOOTHEST = 0.045; // or a point of light would be smaller than any pixel
    float normal_eye = clamp(dot(normal, toward_eye), 1e-3, 1.0);
    float alpha = square(max(roughness, SMOOTHEST));
    vec3 none = vec3(0.0);
    return reflector(normal, toward_eye, normal_eye, alpha,
                     sqrt(mix(square(normal_eye), 1.0, square(alpha))), none, none, none, none, 1.0,
                     none, none, 0.0, none, 0.0, none, none, none, vec4(0.0), 0.0, vec4(0.0));
}

// `dielectric` is its head-on and grazing reflectance where it is not metal.
void fill_reflector(inout reflector r, surface_point point, vec3 metal, vec4 dielectric)
{
    // What is partly metal is a mix of the two whole surfaces, or it would lose light.
    vec2 terms = look_up(LOOKUP_SPLIT_SUM, vec2(r.normal_eye, point.roughness)).xy;
    vec3 at_once = dielectric.rgb * terms.x + dielectric.a * terms.y;
    vec3 later = further_bounces(dielectric.rgb, terms) * dielectric.a;
    float beneath = saturate(1.0 - largest(at_once + later));
    r.head_on = mix(dielectric.rgb, metal, point.metallic);
    r.grazing = mix(dielectric.a, 1.0, point.metallic);
    r.one_bounce = r.head_on * terms.x + r.grazing * terms.y;
    r.further_bounces = mix(later, further_bounces(metal, terms), point.metallic);
    r.diffuse = min(point.color, 1.0) * (1.0 - point.metallic) * beneath;
}

// Lambert's cosine, once light has spread over a ball. Flat, it is exactly that.
vec3 spread_cosine(float cosine, vec3 curvature)
{
    const float MEAN_SQUARED_PATHS = 14.0;
    const float TEXELS = float(LOOKUP_SIDE);
    curvature = min(curvature, SKIN_MOST_CURVED);
    vec3 rows = (sqrt(curvature / SKIN_MOST_CURVED) * (TEXELS - 1.0) + 0.5) / TEXELS;
    float column = (sqrt(abs(cosine)) * (TEXELS - 1.0) + 0.5) / TEXELS;
    vec3 added = vec3(look_up(LOOKUP_SPLIT_SUM, vec2(column, rows.r)).w,
                      look_up(LOOKUP_SPLIT_SUM, vec2(column, rows.g)).w,
                      look_up(LOOKUP_SPLIT_SUM, vec2(column, rows.b)).w);
    vec3 odd = cosine / (1.0 + 0.5 * MEAN_SQUARED_PATHS * curvature * curvature);
    return max(0.5 * (odd + abs(cosine)) + added, 0.0);
}

// GGX and its masking, as brdf.glsl has them, with one division.
float round_lobe(float alpha, float eye_masking, float off_squared, float normal_eye,
                 float normal_light)
{
    float alpha_squared = square(alpha);
    float facets = mix(off_squared, 1.0, alpha_squared);
    float masking = normal_light * eye_masking +
                    normal_eye * sqrt(mix(square(normal_light), 1.0, alpha_squared));
    return (0.5 / PI) * alpha_squared / (square(facets) * masking);
}

// Oil over skin adds a broad highlight to the narrow one.
float skin_lobe(reflector r, float narrow, float off_squared, float normal_light)
{
    const float BROAD_SHARE = 0.15;
    float alpha = min(2.0 * r.alpha, 1.0);
    float eye_masking = sqrt(mix(square(r.normal_eye), 1.0, square(alpha)));
    return mix(narrow, round_lobe(alpha, eye_masking, off_squared, r.normal_eye, normal_light),
               BROAD_SHARE);
}

// The shape of GGX alone, with a peak of 1. It dies away as the light sets.
float styled_lobe(reflector r, vec3 toward_light, float normal_light)
{
    const float SETTING = 0.1;
    vec3 halfway = normalize_or(r.toward_eye + toward_light, r.normal);
    float along = dot(halfway, r.grain);
    float upright = square(dot(halfway, r.normal));
    float widths = square(along / mix(r.alpha, 1.0, square(r.anisotropy))) +
                   max(1.0 - upright - square(along), 0.0) / square(r.alpha);
    return saturate(normal_light / SETTING) / square(widths + upright);
}

// Nits for each lux that arrives from `toward_light`, out of a ball whose radius has that sine. The
// highlight is of the ball's point nearest the mirror direction, dimmed as it widens.
vec3 reflected(reflector r, vec3 toward_light, float sine, float highlight)
{
    if (USES(USES_HAIR) && r.anisotropy > 0.0) {
        return hair_lobes(cross(r.grain, r.normal), r.normal, r.toward_eye, toward_light,
                          r.model.rgb, r.alpha, vec2(r.tilt, r.model.w), highlight);
    }
    float cosine = dot(r.normal, toward_light);
    float normal_light = saturate(cosine);
    float spread = 1.0;
    if (sine > 0.0) {
        vec3 mirrored = reflect(-r.toward_eye, r.normal);
        vec3 aside = mirrored * max(dot(toward_light, mirrored), 0.0) - toward_light;
        toward_light = normalize_or(
            toward_light + aside * saturate(sine / max(length(aside), 1e-6)), toward_light);
        // How much more the lobe now holds: its peak over the ball, and its skirt round the rim.
        float widening = sine / (2.0 * r.alpha * sqrt(r.normal_eye));
        spread += widening * (PI / 2.0 + widening);
    }
    // The cosines to the half vector, without making it.
    float light_eye = dot(toward_light, r.toward_eye);
    float to_unit = inversesqrt(max(2.0 + 2.0 * light_eye, 1e-8));
    vec3 off_normal = cross(r.normal, toward_light + r.toward_eye) * to_unit;
    vec3 fresnel =
        mix(r.head_on, vec3(r.grazing), fresnel_weight(saturate((1.0 + light_eye) * to_unit)));

    float off_squared = dot(off_normal, off_normal);
    float lobe = round_lobe(r.alpha, r.eye_masking, off_squared, r.normal_eye, normal_light);
    vec3 matte = (r.further_bounces + r.diffuse) / PI;
    vec3 beneath = vec3(0.0);
    if (USES(USES_EXTENSIONS)) {
        if (r.styled.w > 0.0) {
            beneath = r.styled.rgb * (highlight / PI) * styled_lobe(r, toward_light, normal_light);
            highlight = 0.0;
        }
        if (r.anisotropy > 0.0) {
            lobe = stretched_lobe(r.normal, r.grain, r.alpha, r.anisotropy, r.toward_eye,
                                  toward_light);
        }
        float normal_half = saturate((normal_light + r.normal_eye) * to_unit);
        matte += r.sheen * sheen_lobe(r.sheen_roughness, normal_half, r.normal_eye, normal_light);
    }
    if (USES(USES_BACKLIGHT)) {
        beneath += r.back * saturate(-cosine) / PI;
    }
    if (USES(USES_SKIN)) {
        lobe = skin_lobe(r, lobe, off_squared, normal_light);
        beneath += r.diffuse * (spread_cosine(cosine, r.model.rgb) - normal_light) / PI;
    }
    return (fresnel * (lobe * highlight / spread) + matte) * normal_light + beneath;
}
