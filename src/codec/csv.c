#include "codec/csv.h"

#include "kernel/codec/digits.h"

#include <string.h>

/* Each of these writes more than it keeps, which is quicker than choosing what to write. */
static inline char *put_coordinate(char *text, const struct digits *digits, int at)
{
    memcpy(text, digits->text[at], sizeof digits->text[at]);
    return text + digits->lengths[at];
}

static inline char *put_component(char *text, const struct digits *digits, int at)
{
    static const char sign[2] = {',', '-'};
    char *const end = text + 1 + digits->lengths[at];
    memcpy(text, sign, sizeof sign);
    memcpy(end - sizeof digits->text[at], digits->text[at], sizeof digits->text[at]);
    return end;
}

size_t csv_write_span(wick_context *context, const struct vector_span *span, int count, int x,
                      int y, char *text)
{
    const struct digits_kernels *kernels = KERNELS(context, digits);
    struct digits columns, row, components[3];
    kernels->count_from(x, count, &columns);
    kernels->count_from(y, 1, &row);
    kernels->fractions(span->x, count, &components[0]);
    kernels->fractions(span->y, count, &components[1]);
    kernels->fractions(span->z, count, &components[2]);
    char *end = text;
    for (int at = 0; at < count; at++) {
        end = put_coordinate(end, &columns, at);
        *end++ = ',';
        end = put_coordinate(end, &row, 0);
        end = put_component(end, &components[0], at);
        end = put_component(end, &components[1], at);
        end = put_component(end, &components[2], at);
        *end++ = '\n';
    }
    return (size_t)(end - text);
}
