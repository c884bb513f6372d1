// Light that spreads under skin, by Burley's profile (2015).

// Its mean free path, as a share of the radius within which most of the light comes out again.
const float SKIN_PATH = 1.0 / 2.5;

// The share that comes out farther away than that many paths.
vec3 skin_beyond(vec3 paths)
{
    return 0.25 * exp(-paths) + 0.75 * exp(-paths / 3.0);
}

// The paths beyond which that share comes out.
float skin_reach(float share)
{
    float root = pow(2.0 * share + sqrt(1.0 + 4.0 * square(share)), 1.0 / 3.0);
    return -3.0 * log(max(root - 1.0 / root, 1e-6));
}
