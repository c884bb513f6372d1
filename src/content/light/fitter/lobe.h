// The GGX lobe for one view and roughness, and how far a transformed cosine is from it.
#ifndef DRIFT_CONTENT_LIGHT_FITTER_LOBE_H
#define DRIFT_CONTENT_LIGHT_FITTER_LOBE_H

enum {
    LOBE_CELLS_ALONG = 96,  // round the plane of the eye and the normal
    LOBE_CELLS_ACROSS = 24, // away from it to one side, as the other is the same
};

// Takes (x, y, z) to (a x + c z, y, b x + d z).
typedef struct cosine_transform {
    double a, b, c, d;
} cosine_transform;

typedef struct lobe_axis_cell {
    double sine, cosine;
    double measure; // the product of the two axes' is a cell's solid angle
} lobe_axis_cell;

// The sphere in cells, which are smallest about the mirror direction.
typedef struct lobe {
    lobe_axis_cell along[LOBE_CELLS_ALONG], across[LOBE_CELLS_ACROSS];
    double density[LOBE_CELLS_ALONG][LOBE_CELLS_ACROSS]; // it integrates to 1
    double peak;
} lobe;

void lobe_tabulate(lobe *real, double view_cosine, double alpha);
// The error in the highlights of lamps of many sizes and places, as a fraction of their peaks.
double lobe_error(const lobe *real, cosine_transform transform);

#endif
