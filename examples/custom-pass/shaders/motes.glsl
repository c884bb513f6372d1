// As in motes.c.
layout(set = 0, binding = 0) uniform motes_uniforms
{
    mat4 clip_from_eye;
    vec3 middle; // of the swarm, from the eye
    float white;
    vec2 pixel; // in clip space
    float time, unused;
};
