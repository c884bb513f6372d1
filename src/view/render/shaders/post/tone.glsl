// The curves from exposed light to the display's, both linear and in sRGB's primaries.

// By the equations of Khronos PBR Neutral.
vec3 neutral(vec3 color)
{
    const float FRESNEL = 0.04;
    const float KNEE = 0.8 - FRESNEL;
    const float BLEACHING = 0.15;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 2.0 * FRESNEL ? least - square(least) / (4.0 * FRESNEL) : FRESNEL;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE) {
        return color;
    }
    float rolled = 1.0 - square(1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(rolled), color * rolled / peak, 1.0 / (BLEACHING * (peak - rolled) + 1.0));
}

// Stephen Hill's fit of the ACES reference and sRGB output transforms.
vec3 aces(vec3 color)
{
    const mat3 INTO =
        mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 OUT_OF =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = INTO * color;
    return OUT_OF *
           ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

// Troy Sobotka's AgX, by Benjamin Wrensch's fit of its contrast curve.
vec3 agx(vec3 color)
{
    const mat3 INSET = mat3(0.84247906, 0.04232824, 0.04237565, 0.07843360, 0.87846864, 0.07843360,
                            0.07922375, 0.07916613, 0.87914297);
    const mat3 OUTSET = mat3(1.19687901, -0.05289685, -0.05297164, -0.09802088, 1.15190313,
                             -0.09804345, -0.09902974, -0.09896118, 1.15107367);
    const float DIMMEST = -12.47393;
    const float STOPS = 16.5;
    vec3 x = clamp((log2(max(INSET * color, 1e-10)) - DIMMEST) / STOPS, 0.0, 1.0);
    x = ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x -
         0.00232);
    return pow(max(OUTSET * x, 1e-9), vec3(2.2));
}

vec3 shoulder(vec3 color)
{
    const float KNEE = 0.8;
    float peak = largest(color);
    float excess = peak - KNEE;
    return excess > 0.0 ? color * (KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE)) / peak
                        : color;
}

// One end of the film curve: a logistic of that height that starts with the straight part's slope.
vec3 film_end(vec3 past_start, float height)
{
    return 2.0 * height / (1.0 + exp(min(2.0 * values.film_slope / height * past_start, 80.0)));
}

// In ACEScg, over the logarithm of light: a toe, a straight part and a shoulder.
vec3 filmic(vec3 color)
{
    const mat3 INTO = mat3(0.613097, 0.070194, 0.020616, 0.339523, 0.916354, 0.109570, 0.047380,
                           0.013452, 0.869814);
    const mat3 OUT_OF = mat3(1.705051, -0.130256, -0.024003, -0.621792, 1.140804, -0.128969,
                             -0.083259, -0.010548, 1.152972);
    const float DECADES_A_STOP = 0.30103;
    vec3 x = log2(max(INTO * color, 1e-10)) * DECADES_A_STOP;
    vec3 straight = values.film_slope * (x - values.film_start);
    vec3 toe =
        mix(straight, film_end(values.toe_start - x, values.toe_height) - values.film_black_clip,
            lessThan(x, vec3(values.toe_start)));
    vec3 top = mix(straight,
                   1.0 + values.film_white_clip -
                       film_end(x - values.shoulder_start, values.shoulder_height),
                   greaterThan(x, vec3(values.shoulder_start)));
    // The two overlap if the shoulder starts under the toe's end.
    float first = min(values.toe_start, values.shoulder_start);
    float last = max(values.toe_start, values.shoulder_start) + 1e-4;
    return OUT_OF * mix(toe, top, smoothstep(first, last, x));
}

vec3 tone_mapped(vec3 color)
{
    switch (TONE) {
    case TONE_NEUTRAL:
        return neutral(color);
    case TONE_ACES:
        return aces(color);
    case TONE_AGX:
        return agx(color);
    case TONE_SHOULDER:
        return shoulder(color);
    case TONE_FILMIC:
        return filmic(color);
    }
    return color;
}
