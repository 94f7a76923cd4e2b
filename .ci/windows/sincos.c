/* MinGW's own `sincos` gets only five digits right where the result is near zero. The arcs of an SVG
   would then differ from those of other systems, and so would the hashes in print records. */

__declspec(dllimport) double sin(double);
__declspec(dllimport) double cos(double);

void __wrap_sincos(double angle, double *sine, double *cosine) {
  /* This keeps the compiler from making the two calls into one of `sincos` again. */
  volatile double same = angle;
  *sine = sin(angle);
  *cosine = cos(same);
}
