// A surface's inputs, as mesh.vert hands them to a fragment.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;
layout(location = 5) flat in int drawn;
layout(location = 6) flat in float scale;

surface_inputs interpolated_inputs()
{
    // A mirror reverses the winding, and with it which side the rasteriser calls the front.
    bool front = !TRIANGLES || gl_FrontFacing == (scale > 0.0);
    return surface_inputs(position, dFdx(position), dFdy(position), normal, dFdx(normal),
                          dFdy(normal), tangent, uvs, dFdx(uvs), dFdy(uvs), color,
                          front ? 1.0 : -1.0, abs(scale));
}
