/* Transcendental functions from + - * and / alone. Each system's libm rounds in its own way, so it
 * must not be on the way to a pixel. These are good to about 1e-14. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

/* Angles are in turns, so that quarters are exact. */
double maths_sine(double turns);
double maths_cosine(double turns);
double maths_exp2(double power);
/* For `value` > 0. */
double maths_log2(double value);
/* For `base` >= 0. */
double maths_power(double base, double exponent);

double srgb_to_linear(double stored);
double linear_to_srgb(double linear);

/* fmax is a call into libm, for the sake of NaN. */
static inline double max_double(double a, double b)
{
    return a > b ? a : b;
}

/* NaN becomes `low`. */
static inline double clamp_double(double value, double low, double high)
{
    const double raised = max_double(value, low);
    return raised < high ? raised : high;
}

#endif
