#include "document/atlas.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "document/atlas_json.h"

static wick_status divide_by_grid(struct atlas *atlas, wick_size cell, wick_size size,
                                  const char *image_name, wick_report *report)
{
    if (cell.width < 1 || cell.height < 1)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "a grid's cells must be at least 1x1, not %dx%d", cell.width,
                            cell.height);
    if (size.width % cell.width || size.height % cell.height)
        return report_fault(report, WICK_ERROR_DATA, image_name,
                            "a grid of %dx%d does not divide its %dx%d pixels; give the size of "
                            "one cell, or an atlas",
                            cell.width, cell.height, size.width, size.height);
    const int columns = size.width / cell.width, count = columns * (size.height / cell.height);
    if (count > WICK_MAX_FRAMES)
        return report_fault(report, WICK_ERROR_LIMIT, image_name,
                            "a grid of %dx%d makes %d cells, past the limit of 100,000 frames",
                            cell.width, cell.height, count);
    atlas->frames = memory_get(atlas->context, (size_t)count, sizeof *atlas->frames);
    if (!atlas->frames)
        return report_no_memory(report, image_name);
    atlas->count = count;
    for (int i = 0; i < count; i++)
        atlas->frames[i] = (struct atlas_frame){
            .place = {i % columns * cell.width, i / columns * cell.height, cell.width, cell.height},
            .sprite = cell,
            .trimmed = {0, 0, cell.width, cell.height},
            .frames_before = i};
    return WICK_OK;
}

/* A blank frame may be trimmed to nothing, but sizes are divided by that of its sprite. */
static void give_sprites_a_pixel(struct atlas *atlas)
{
    for (int i = 0; i < atlas->count; i++) {
        wick_size *sprite = &atlas->frames[i].sprite;
        *sprite = (wick_size){max_int(sprite->width, 1), max_int(sprite->height, 1)};
    }
}

wick_status atlas_load(wick_context *context, const wick_sheet_options *options, wick_size size,
                       const char *image_name, struct atlas **atlas, wick_report *report)
{
    const bool has_grid = options->grid.width != 0 || options->grid.height != 0;
    *atlas = NULL;
    if (has_grid && options->atlas)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "give a grid or an atlas, not both");
    struct atlas *made = memory_zeroed(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, image_name);
    made->context = context;
    const wick_status status =
        options->atlas
            ? atlas_read(made, options->atlas, size, image_name, report)
            : divide_by_grid(made, has_grid ? options->grid : size, size, image_name, report);
    give_sprites_a_pixel(made);
    if (status == WICK_OK)
        *atlas = made;
    else
        atlas_free(made);
    return status;
}

void atlas_free(struct atlas *atlas)
{
    if (!atlas)
        return;
    atlas_document_free(atlas);
    memory_free(atlas->context, atlas->frames);
    memory_free(atlas->context, atlas);
}
