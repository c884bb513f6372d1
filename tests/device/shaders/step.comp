#version 450

layout(local_size_x = 4) in;
layout(set = 0, binding = 0) buffer Block
{
    uint values[];
};

void main()
{
    values[gl_GlobalInvocationID.x] = values[gl_GlobalInvocationID.x] * 3 + 1;
}
