#include "content/light/fitter/lobe.h"

#include "drift/math.h"

// Running totals over the cells, from which any block's sum takes four reads.
typedef struct totals {
    double error[LOBE_CELLS_ALONG + 1][LOBE_CELLS_ACROSS + 1];
    double along[LOBE_CELLS_ALONG + 1], across[LOBE_CELLS_ACROSS + 1]; // of the measures
} totals;

static double square(double x)
{
    return x * x;
}

// As the renderer's brdf.glsl has it, times the light's cosine.
static double reflectance(double view_cosine, double alpha, drift_dvec3 light)
{
    if (light.z <= 0) {
        return 0;
    }
    const double alpha_squared = square(alpha);
    const double view_sine = sqrt(1 - square(view_cosine));
    const double aside = square(light.x + view_sine) + square(light.y);
    const double up = square(light.z + view_cosine);
    const double distribution =
        alpha_squared / (DRIFT_PI * square((aside + alpha_squared * up) / (aside + up)));
    const double masking =
        light.z * sqrt(square(view_cosine) * (1 - alpha_squared) + alpha_squared) +
        view_cosine * sqrt(square(light.z) * (1 - alpha_squared) + alpha_squared);
    return distribution * light.z / (2 * masking);
}

// Cells are even within `width` of `centre`, and grow in proportion to their distance beyond it.
static void space_cells(lobe_axis_cell *cells, int count, double centre, double width, double from,
                        double to)
{
    const double start = asinh(from / width);
    const double step = (asinh(to / width) - start) / count;
    for (int i = 0; i < count; ++i) {
        const double place = start + (i + 0.5) * step;
        const double angle = centre + width * sinh(place);
        cells[i] = (lobe_axis_cell){sin(angle), cos(angle), width * cosh(place) * step};
    }
}

static drift_dvec3 direction_of(const lobe *real, int i, int j)
{
    const lobe_axis_cell along = real->along[i];
    const lobe_axis_cell across = real->across[j];
    return drift_dvec3_make(along.sine * across.cosine, across.sine, along.cosine * across.cosine);
}

void lobe_tabulate(lobe *real, double view_cosine, double alpha)
{
    space_cells(real->along, LOBE_CELLS_ALONG, -acos(view_cosine), 2 * alpha, -DRIFT_PI, DRIFT_PI);
    space_cells(real->across, LOBE_CELLS_ACROSS, 0, 2 * alpha * (view_cosine + alpha), 0,
                DRIFT_PI / 2);
    for (int j = 0; j < LOBE_CELLS_ACROSS; ++j) {
        real->across[j].measure *= 2 * real->across[j].cosine; // both sides
    }
    double albedo = 0;
    for (int i = 0; i < LOBE_CELLS_ALONG; ++i) {
        for (int j = 0; j < LOBE_CELLS_ACROSS; ++j) {
            real->density[i][j] = reflectance(view_cosine, alpha, direction_of(real, i, j));
            albedo += real->density[i][j] * real->along[i].measure * real->across[j].measure;
        }
    }
    real->peak = 0;
    for (int i = 0; i < LOBE_CELLS_ALONG; ++i) {
        for (int j = 0; j < LOBE_CELLS_ACROSS; ++j) {
            real->density[i][j] /= albedo;
            real->peak = fmax(real->peak, real->density[i][j]);
        }
    }
}

static double cosine_density(cosine_transform m, drift_dvec3 light)
{
    const double x = m.a * light.x + m.c * light.z;
    const double z = m.b * light.x + m.d * light.z;
    const double determinant = m.a * m.d - m.b * m.c;
    return z > 0 ? z * determinant / (DRIFT_PI * square(x * x + square(light.y) + z * z)) : 0;
}

// Cells beneath the horizon count too, so that a shader need not clip lamps to it.
static void add_up(const lobe *real, cosine_transform transform, totals *sums)
{
    for (int j = 0; j < LOBE_CELLS_ACROSS; ++j) {
        sums->across[j + 1] = sums->across[j] + real->across[j].measure;
    }
    for (int i = 0; i < LOBE_CELLS_ALONG; ++i) {
        sums->along[i + 1] = sums->along[i] + real->along[i].measure;
        double run = 0;
        for (int j = 0; j < LOBE_CELLS_ACROSS; ++j) {
            const double fitted = cosine_density(transform, direction_of(real, i, j));
            run += (fitted - real->density[i][j]) * real->across[j].measure;
            sums->error[i + 1][j + 1] = sums->error[i][j + 1] + run * real->along[i].measure;
        }
    }
}

// Each block of cells is a lamp. The eighth power makes the worst places count most.
static double mean_power_of_error(const lobe *real, const totals *sums, int length, int width)
{
    const int stride = 1 + length / 8;
    double total = 0;
    int count = 0;
    for (int i = 0; i + length <= LOBE_CELLS_ALONG; i += stride) {
        const double *low = sums->error[i];
        const double *high = sums->error[i + length];
        for (int j = 0; j + width <= LOBE_CELLS_ACROSS; j += stride) {
            const double solid_angle = (sums->along[i + length] - sums->along[i]) *
                                       (sums->across[j + width] - sums->across[j]);
            // A highlight's peak grows with its lamp until that covers the whole lobe.
            const double over_peak = 1 + 1 / (real->peak * solid_angle);
            const double error = high[j + width] - high[j] - low[j + width] + low[j];
            total += square(square(square(error * over_peak)));
            ++count;
        }
    }
    return total / count;
}

double lobe_error(const lobe *real, cosine_transform transform)
{
    static const int lamps[][2] = {{2, 2}, {8, 6}, {16, 12}, {32, 24}};
    totals sums = {0};
    add_up(real, transform, &sums);
    double total = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(lamps); ++i) {
        total += mean_power_of_error(real, &sums, lamps[i][0], lamps[i][1]);
    }
    return pow(total / DRIFT_COUNT(lamps), 1.0 / 8);
}
