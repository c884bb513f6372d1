// What mesh.vert hands to a fragment. Define INTERPOLATED first, as `in` or `out`.
layout(location = 0) INTERPOLATED vec3 position;
layout(location = 1) INTERPOLATED vec3 normal;
layout(location = 2) INTERPOLATED vec4 tangent;
layout(location = 3) INTERPOLATED vec4 uvs;
layout(location = 4) INTERPOLATED vec4 color; // tinted already, unless it may weigh layers
layout(location = 5) INTERPOLATED vec4 shares;
layout(location = 6) INTERPOLATED vec3 other_shares;
layout(location = 7) INTERPOLATED vec3 local_position;
// Its slots, its overlay, its slice, and DRAWN_ bits.
layout(location = 8) flat INTERPOLATED ivec4 drawn;
layout(location = 9) flat INTERPOLATED vec4 axis_scale; // its +Z; w is negative if it is mirrored
layout(location = 10) flat INTERPOLATED vec4 tint;
