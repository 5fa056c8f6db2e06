#include "base/maths.h"

#include <math.h>

static const double tau = 6.283185307179586, log_of_2 = 0.6931471805599453;

double maths_sine(double turns)
{
    double folded = turns - round(turns);
    if (fabs(folded) > 0.25)
        folded = copysign(0.5, folded) - folded;
    if (fabs(folded) == 0.25)
        return folded * 4;
    const double angle = folded * tau;
    double series = 1;
    for (int n = 20; n > 0; n -= 2)
        series = 1 - series * angle * angle / (n * (n + 1));
    return angle * series;
}

double maths_cosine(double turns)
{
    return maths_sine(turns - round(turns) + 0.25);
}

double maths_exp2(double power)
{
    const double held = clamp_double(power, -1100, 1100), whole = round(held);
    const double rest = (held - whole) * log_of_2;
    double series = 1;
    for (int n = 13; n > 0; n--)
        series = 1 + series * rest / n;
    return ldexp(series, (int)whole);
}

double maths_log2(double value)
{
    int exponent;
    double mantissa = frexp(value, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int n = 19; n > 0; n -= 2)
        series = 1.0 / n + series * ratio * ratio;
    return exponent + 2 * ratio * series / log_of_2;
}

double maths_power(double base, double exponent)
{
    return base > 0 ? maths_exp2(exponent * maths_log2(base)) : exponent == 0;
}

double srgb_to_linear(double stored)
{
    return stored <= 0.04045 ? stored / 12.92 : maths_power((stored + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * maths_power(linear, 1 / 2.4) - 0.055;
}
