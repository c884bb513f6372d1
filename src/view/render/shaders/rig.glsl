// Morphs a vertex, and then skins it: by its draw's palette, or by its crowd's clip.

struct posed_vertex {
    vec3 position;
    vec3 normal_change; // before it is turned
    mat3 turn;
};

ivec4 rig_of(object_record object)
{
    const int RIG = DIAL_TEXELS - 1;
    int slots = object.cell_material.w;
    if (HAS(FEATURE_RIGS) && slots < 0) {
        return ivec4(dial_texel(int(uint(slots) & ~TOP_BIT), RIG));
    }
    return ivec4(0);
}

void add_morphs(int first, int count, inout posed_vertex vertex)
{
    const ivec3 SHIFTS = 32 - NORMAL_CHANGE_BITS * ivec3(1, 2, 3);
    for (int i = 0; i < count; ++i) {
        ivec4 morph = ivec4(data_bits(data_texel(first + i), 0));
        if (gl_VertexIndex >= morph.y && gl_VertexIndex < morph.z) {
            uvec4 change = member_texel(morph.x + gl_VertexIndex - morph.y);
            ivec3 steps = ivec3(uvec3(change.w) << uvec3(SHIFTS)) >> ivec3(SHIFTS.x);
            float weight = intBitsToFloat(morph.w);
            vertex.position += uintBitsToFloat(change.xyz) * weight;
            vertex.normal_change += vec3(steps) * (weight / NORMAL_CHANGE_STEPS);
        }
    }
}

mat3x4 joint_at(int first)
{
    return mat3x4(uintBitsToFloat(dial_texel(first, 0)), uintBitsToFloat(dial_texel(first, 1)),
                  uintBitsToFloat(dial_texel(first, 2)));
}

// Each column is a row of the transform.
mat3x4 skin_of(ivec4 rig, float ago)
{
    int palette = rig.y;
    int frame_texels = 0;
    float between = 0.0;
    if (in_object >= TOP_BIT) {
        ivec4 clip = ivec4(member_texel(rig.y));
        vec2 clock = intBitsToFloat(rig.zw);
        between = fract(cycle(clock.y) + clock.x - ago * clock.y) * float(clip.y);
        int frame = min(int(between), clip.y - 1);
        between -= float(frame);
        frame_texels = clip.x;
        palette += 1 + frame * frame_texels;
    }
    int texels = rig.x & ((1 << RIG_TEXEL_BITS) - 1);
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < texels; ++i) {
        uvec4 left = member_texel((rig.x >> RIG_TEXEL_BITS) + gl_VertexIndex * texels + i);
        for (; left.x >> JOINT_BITS != 0u; left = uvec4(left.yzw, 0u)) {
            int first = palette + JOINT_TEXELS * int(left.x & ((1u << JOINT_BITS) - 1u));
            float weight = float(left.x >> JOINT_BITS) / float(WHOLE_WEIGHT);
            sum += joint_at(first) * (weight - weight * between);
            if (between > 0.0) {
                sum += joint_at(first + frame_texels) * (weight * between);
            }
        }
    }
    return sum;
}

// A crowd is as it was some seconds ago.
posed_vertex pose_vertex(ivec4 rig, vec3 position, float ago)
{
    posed_vertex vertex = posed_vertex(position, vec3(0.0), mat3(1.0));
    if (HAS(FEATURE_RIGS) && in_object < TOP_BIT) {
        add_morphs(rig.z, rig.w, vertex);
    }
    if (HAS(FEATURE_RIGS) && rig.x != 0) {
        mat3x4 skin = skin_of(rig, ago);
        vertex.position = vec4(vertex.position, 1.0) * skin;
        vertex.turn = transpose(mat3(skin[0].xyz, skin[1].xyz, skin[2].xyz));
    }
    return vertex;
}
