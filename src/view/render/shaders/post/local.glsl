// Local exposure's grid has a square of tiles for each band of two stops, side by side. A texel
// holds the weighted sum of its stops, its weight, and the whole tile's mean.
const float DIMMEST_STOPS = -11.0;

float stops_of(vec3 exposed)
{
    return clamp(log2(max(luminance(exposed), 1e-9)), DIMMEST_STOPS,
                 DIMMEST_STOPS + 2.0 * float(LOCAL_BANDS - 1));
}

float band_of(float stops)
{
    return (stops - DIMMEST_STOPS) / 2.0;
}
