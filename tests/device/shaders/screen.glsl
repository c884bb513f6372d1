// The corner of one triangle that covers the screen, as a texture coordinate from the top left.
vec2 screen_uv()
{
    return vec2(gl_VertexIndex & 2, (gl_VertexIndex & 1) * 2);
}

vec4 screen_position()
{
    return vec4(screen_uv() * vec2(2, -2) + vec2(-1, 1), 0, 1);
}
