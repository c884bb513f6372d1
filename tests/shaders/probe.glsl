// Does one of several things, by values[0].x. It takes names that the engine's shaders have too.
#define USES(mode) (which == mode)
#define DATA_WIDTH 1
const float PI = 3.0;
struct light {
    vec3 color;
};
vec3 position = vec3(2.0), normal, color;
float view, result;

float saturate(float x)
{
    return 2.0 * x;
}

float square(float x)
{
    return x + 1.0;
}

float hash(vec2 point)
{
    return point.x;
}

float noise(vec3 point)
{
    return point.y;
}

light surface(float red)
{
    return light(vec3(red, PI, noise(position)));
}

void shade(inout drift_surface s)
{
    int which = int(s.values[0].x);
    if (USES(1)) {
        s.color = s.values[1].rgb;
        s.alpha = s.values[1].a;
        s.emissive = s.values[2].rgb;
        s.normal = s.values[3].xyz;
    } else if (USES(2)) {
        s.emissive = surface(saturate(square(hash(vec2(DATA_WIDTH))))).color;
    } else if (USES(3)) {
        s.emissive = vec3(s.time, s.uv.x, s.position.x);
    } else if (USES(4)) {
        s.emissive = vec3(drift_map(0, s.uv).r, drift_map(1, s.uv).r, 100.0 * dFdx(s.uv.x));
    } else if (USES(5)) {
        s.alpha = step(0.5, s.uv.x);
    } else if (USES(6)) {
        float bad = s.values[1].x / s.values[1].y;
        s.color = s.normal = s.emissive = vec3(bad);
        s.alpha = s.metallic = s.roughness = s.occlusion = bad;
    } else if (USES(7)) {
        s.normal = drift_bump(s.normal, s.values[1].x * s.position.x);
    }
}
