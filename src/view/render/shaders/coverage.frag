#version 450
#extension GL_GOOGLE_include_directive : require
#include "interpolated.glsl"

layout(location = 0) out vec4 result;

// Writes a dithered mask's depth to as many samples as it covers. The lit pass paints over this.
void main()
{
    surface_inputs inputs = interpolated_inputs();
    surface_point point = surface(inputs);
    if (point.cut_out || is_hidden(inputs, point)) {
        discard;
    }
    result = vec4(0.0, 0.0, 0.0, coverage_of(point));
}
