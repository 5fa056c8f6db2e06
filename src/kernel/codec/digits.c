#include "kernel/codec/digits.h"

#include "kernel/simd/vec_bytes.h"
#include "kernel/simd/vec_words.h"

typedef double vwide_double __attribute__((vector_size(2 * VECTOR_BYTES)));

/* Of a number under 10,000, as the bytes of a word. The multiples and shifts are exact divisions in
 * that range. */
INLINE vuint four_digits(vuint number)
{
    const vuint hundreds = number * 5243 >> 19;
    const vpair pairs = (vpair)(hundreds | (number - hundreds * 100) << 16);
    const vpair tens = pairs * 103 >> 10;
    return (vuint)(tens | (pairs - tens * 10) << 8) | 0x30303030;
}

/* Of a number up to a million. */
INLINE struct vwords eight_digits(const int32_t *numbers)
{
    const vint number = vec_load_int(numbers);
    const vuint front = (vuint)vec_truncate((vec_to_float(number) + 0.5f) * 1e-4f);
    return (struct vwords){four_digits(front), four_digits((vuint)number - front * 10000)};
}

INLINE void put_text(struct digits *digits, int at, struct vwords text)
{
    vec_store_words((uint8_t *)digits->text + (ptrdiff_t)at * 8, 8, text);
}

/* Each of these takes two passes, since one would be too long a chain of steps to overlap. */
static void count_from(int first, int count, struct digits *digits)
{
    int32_t padded[SPAN]; /* with zeros behind, to five digits */
    for (int at = 0; at < count; at += LANES) {
        vint number = vec_lane_numbers() + (first + at), length = (vint){0} + 5;
#pragma GCC unroll 4
        for (int place = 1; place < 5; place++) {
            const vint is_short = number < 10000;
            number += is_short & number * 9;
            length += is_short;
        }
        vec_store_int(padded + at, number);
        vec_store_int(digits->lengths + at, length);
    }
    for (int at = 0; at < count; at += LANES) {
        const struct vwords text = eight_digits(padded + at);
        put_text(digits, at, (struct vwords){text.low >> 24 | text.high << 8, text.high >> 24});
    }
}

static void fractions(const float *values, int count, struct digits *digits)
{
    int32_t millionths[SPAN];
    for (int at = 0; at < count; at += LANES) {
        const vfloat value = vec_load(values + at);
        const vwide_double size = __builtin_convertvector(vec_abs(value), vwide_double);
        const vint rounded = __builtin_convertvector(size * 1e6 + 0.5, vint);
        vec_store_int(millionths + at, rounded);
        vec_store_int(digits->lengths + at, 8 - ((value < 0) & (rounded > 0)));
    }
    for (int at = 0; at < count; at += LANES) {
        struct vwords text = eight_digits(millionths + at);
        text.low = (text.low & 0xffff0000) | '.' << 8 | (text.low >> 8 & 0xff);
        put_text(digits, at, text);
    }
}

DEFINE_KERNELS(digits) = {count_from, fractions};
