#define A 1 \
 + 2 /* a */
// b
void shade(inout drift_surface s) { s.alpha = A; }
