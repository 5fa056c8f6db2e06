#include "document/palette/builder.h"

#include "base/hash.h"

wick_status palette_builder_refuse(const struct palette_builder *builder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_at(builder->report, WICK_ERROR_DATA, WICK_REASON_OTHER, builder->where, format,
                  arguments);
    va_end(arguments);
    return WICK_ERROR_DATA;
}

wick_status palette_builder_add(struct palette_builder *builder, int color)
{
    size_t slot = hash_color((uint32_t)color, PALETTE_SLOT_BITS);
    for (; builder->slots[slot]; slot = (slot + 1) % COUNT_OF(builder->slots))
        if (builder->slots[slot] == color + 1)
            return WICK_OK;
    if (builder->count == WICK_MAX_PALETTE)
        return report_fault(builder->report, WICK_ERROR_LIMIT, builder->where.file,
                            "is past the limit of %d colours in a palette", WICK_MAX_PALETTE);
    builder->slots[slot] = color + 1;
    for (int channel = 0; channel < 3; channel++)
        builder->colors[builder->count][channel] = (uint8_t)(color >> (16 - 8 * channel));
    builder->count++;
    return WICK_OK;
}
