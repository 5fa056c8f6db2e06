/* printf would take ten times as long, and would ask the locale for the decimal point. */
#include "image/csv.h"

#include <math.h>
#include <string.h>

#define TEN(a) a "0" a "1" a "2" a "3" a "4" a "5" a "6" a "7" a "8" a "9"

static const char digit_pairs[] =
    TEN("0") TEN("1") TEN("2") TEN("3") TEN("4") TEN("5") TEN("6") TEN("7") TEN("8") TEN("9");

static void put_pair(char *text, size_t pair)
{
    memcpy(text, digit_pairs + 2 * pair, 2);
}

static inline void put_six_digits(char *text, uint32_t number)
{
    put_pair(text, number / 10000);
    put_pair(text + 2, number / 100 % 100);
    put_pair(text + 4, number % 100);
}

/* Of up to five digits. Six bytes are written, whatever the length. */
static char *put_coordinate(char *text, int coordinate)
{
    static const uint32_t to_front[] = {100000, 10000, 1000, 100, 10};
    const int more_digits =
        (coordinate > 9) + (coordinate > 99) + (coordinate > 999) + (coordinate > 9999);
    put_six_digits(text, (uint32_t)coordinate * to_front[more_digits]);
    return text + 1 + more_digits;
}

static inline char *put_component(char *text, float component)
{
    const uint32_t millionths = (uint32_t)((double)fabsf(component) * 1e6 + 0.5);
    text[0] = ',';
    text[1] = '-';
    text += 1 + ((component < 0) & (millionths > 0));
    text[0] = (char)('0' + millionths / 1000000);
    text[1] = '.';
    put_six_digits(text + 2, millionths % 1000000);
    return text + 8;
}

size_t csv_write_span(const struct vector_span *span, int count, int x, int y, char *text)
{
    char row[8] = ",", *end = text;
    const ptrdiff_t row_length = put_coordinate(row + 1, y) - row;
    for (int at = 0; at < count; at++) {
        end = put_coordinate(end, x + at);
        memcpy(end, row, sizeof row);
        end = put_component(end + row_length, span->x[at]);
        end = put_component(end, span->y[at]);
        end = put_component(end, span->z[at]);
        *end++ = '\n';
    }
    return (size_t)(end - text);
}
