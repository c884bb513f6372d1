#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const uint DIGIT = 0;
layout(set = 0, binding = 0) buffer block
{
    uint number;
};

void main()
{
    number = number * 10u + DIGIT;
}
