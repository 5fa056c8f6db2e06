#include "maps/normal/maker.h"

#include "base/memory.h"
#include "base/report.h"
#include "maps/normal/surface.h"

struct normal_maker {
    struct surface surface;
};

wick_status normal_maker_create(wick_context *context, wick_view picture, const wick_relief *relief,
                                struct normal_maker **maker, wick_report *report)
{
    *maker = NULL;
    const wick_status status = relief_validate(relief, picture.format, NULL, report);
    if (status != WICK_OK)
        return status;
    struct normal_maker *made = memory_get(context, 1, sizeof *made);
    if (!made || !surface_init(&made->surface, context, picture, relief, true)) {
        normal_maker_free(made);
        return report_no_memory(report, NULL);
    }
    *maker = made;
    return WICK_OK;
}

void normal_maker_free(struct normal_maker *maker)
{
    if (!maker)
        return;
    surface_release(&maker->surface);
    memory_free(maker->surface.map.context, maker);
}

wick_rect normal_maker_update(struct normal_maker *maker, wick_rect changed)
{
    return surface_update(&maker->surface, changed);
}

bool normal_maker_reads_ahead(const struct normal_maker *maker)
{
    const wick_relief *relief = &maker->surface.relief;
    return !relief_streams(relief) || relief->blur != 0;
}

void normal_maker_span(const struct normal_maker *maker, int x, int y, int count,
                       float *const normal[3])
{
    surface_span(&maker->surface, (wick_rect){x, y, count, 1}, normal);
}
