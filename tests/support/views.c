/* Pixels one sample at a time, and seeded random numbers. */
#include "support/support.h"

#include "base/view.h"

#include <stdlib.h>
#include <string.h>

static uint64_t random_state = 1;

void random_seed(uint64_t seed)
{
    random_state = seed * UINT64_C(0x9e3779b97f4a7c15) + 1;
}

/* A linear congruential generator, of whose state only the high half is any good. */
static uint32_t random_word(void)
{
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(random_state >> 32);
}

double random_real(double low, double high)
{
    return low + (high - low) * (random_word() / 4294967296.0);
}

int random_int(int low, int high)
{
    return low + (int)random_real(0, (double)high - low + 1);
}

wick_view test_view(int width, int height, wick_format format)
{
    return view_packed(test_memory((size_t)width * height * format_bytes(format)), width, height,
                       format);
}

wick_view random_view(int width, int height, wick_format format)
{
    const wick_view view = test_view(width, height, format);
    for (size_t i = 0; i < view_row_bytes(view) * height; i++)
        ((uint8_t *)view.pixels)[i] = (uint8_t)(random_word() >> 24);
    return view;
}

static uint8_t *sample_place(wick_view view, int x, int y, int channel)
{
    if (x < 0 || y < 0 || x >= view.width || y >= view.height)
        ck_abort_msg("(%d, %d) is outside %dx%d", x, y, view.width, view.height);
    if (channel == 3 && !format_has_alpha(view.format))
        return NULL;
    int index = format_is_gray(view.format) ? channel == 3 : channel;
    if (view.format == WICK_BGRA8 && channel < 3)
        index = 2 - channel;
    return view_at(view, x, y) + index * format_depth(view.format) / 8;
}

int sample_at(wick_view view, int x, int y, int channel)
{
    const uint8_t *place = sample_place(view, x, y, channel);
    if (!place)
        return format_max(view.format);
    return format_depth(view.format) == 8 ? place[0] : place[0] | place[1] << 8;
}

void set_sample(wick_view view, int x, int y, int channel, int value)
{
    uint8_t *place = sample_place(view, x, y, channel);
    const uint16_t wide = (uint16_t)value;
    if (place)
        memcpy(place, &wide, format_depth(view.format) / 8);
}

void set_pixel(wick_view view, int x, int y, int red, int green, int blue, int alpha)
{
    set_sample(view, x, y, 3, alpha);
    set_sample(view, x, y, 2, blue);
    set_sample(view, x, y, 1, green);
    set_sample(view, x, y, 0, red);
}

void fill_view(wick_view view, int red, int green, int blue, int alpha)
{
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++)
            set_pixel(view, x, y, red, green, blue, alpha);
}

int view_difference(wick_view a, wick_view b)
{
    ck_assert_int_eq(a.width, b.width);
    ck_assert_int_eq(a.height, b.height);
    ck_assert_int_eq(format_depth(a.format), format_depth(b.format));
    int worst = 0;
    for (int y = 0; y < a.height; y++) {
        for (int i = 0; i < a.width * 4; i++) {
            const int gap = abs(sample_at(a, i / 4, y, i % 4) - sample_at(b, i / 4, y, i % 4));
            worst = gap > worst ? gap : worst;
        }
    }
    return worst;
}
