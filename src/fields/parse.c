#include "fields/parse.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 40, /* far more than a double can tell apart */
    EXACT_DIGITS = 15,
    EXPONENT_CAP = 100000000
};

/* A number as whole digits times a power of ten. With no point, strtod reads it in any locale. */
struct decimal {
    char digits[KEPT_DIGITS + 24];
    int count;
    long exponent;
};

static const char *take_digits(const char *text, bool fraction, struct decimal *decimal)
{
    for (; text_is_digit(*text); text++) {
        if (decimal->count == KEPT_DIGITS)
            decimal->exponent++;
        else if (decimal->count || *text != '0')
            decimal->digits[decimal->count++] = *text;
        decimal->exponent -= fraction;
    }
    return text;
}

static const char *take_exponent(const char *text, struct decimal *decimal)
{
    if (text_lower(*text) != 'e')
        return text;
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!text_is_digit(*digit))
        return text;
    long exponent = 0;
    for (; text_is_digit(*digit); digit++)
        if (exponent < EXPONENT_CAP)
            exponent = exponent * 10 + (*digit - '0');
    decimal->exponent += text[1] == '-' ? -exponent : exponent;
    return digit;
}

static double decimal_value(struct decimal *decimal)
{
    /* Most numbers are small and whole, and strtod would take most of the time to read a level. */
    if (!decimal->exponent && decimal->count <= EXACT_DIGITS)
        return (double)strtoll(decimal->digits, NULL, 10);
    snprintf(decimal->digits + decimal->count, sizeof decimal->digits - KEPT_DIGITS, "e%ld",
             decimal->exponent);
    return strtod(decimal->digits, NULL);
}

const char *parse_number(const char *text, double *number)
{
    struct decimal decimal = {0};
    const bool negative = *text == '-';
    text += negative || *text == '+';
    if (!text_is_digit(text[*text == '.']))
        return NULL;
    text = take_digits(text, false, &decimal);
    if (*text == '.')
        text = take_digits(text + 1, true, &decimal);
    text = take_exponent(text, &decimal);
    const double size = decimal_value(&decimal);
    *number = negative ? 0 - size : size;
    return text;
}

int parse_numbers(const char *text, char separator, double *numbers, int most)
{
    for (int count = 0; count < most; text++) {
        text = parse_number(text + strspn(text, " "), &numbers[count]);
        if (!text || !isfinite(numbers[count++]))
            return 0;
        text += strspn(text, " ");
        if (text_lower(*text) != separator)
            return *text ? 0 : count;
    }
    return 0;
}

int parse_hex(const char *text, int count)
{
    static const char digits[16] = {'0', '1', '2', '3', '4', '5', '6', '7',
                                    '8', '9', 'a', 'b', 'c', 'd', 'e', 'f'};
    int value = 0;
    for (int i = 0; i < count; i++) {
        const char *digit = memchr(digits, text_lower(text[i]), sizeof digits);
        if (!digit)
            return -1;
        value = value * 16 + (int)(digit - digits);
    }
    return value;
}

int parse_hex_color(const char *text)
{
    const size_t length = strlen(text);
    if (*text != '#' || (length != 4 && length != 7))
        return -1;
    const int value = parse_hex(text + 1, (int)length - 1);
    if (length == 7 || value < 0)
        return value;
    return ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
}

wick_color color_from_hex(int packed)
{
    return (wick_color){(packed >> 16) / 255.0, (packed >> 8 & 255) / 255.0,
                        (packed & 255) / 255.0};
}
