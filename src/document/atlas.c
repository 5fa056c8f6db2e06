#include "document/atlas.h"

#include "base/rect.h"
#include "document/atlas_json.h"
#include "fields/json.h"

static const char *misuse_of(const wick_sheet_options *options)
{
    const bool has_grid = options->grid.width || options->grid.height;
    if (has_grid && options->atlas)
        return "give a grid or an atlas, not both";
    if (!has_grid && (options->margin || options->spacing))
        return "`margin` and `spacing` describe a grid; give `grid` too";
    if (has_grid && (options->grid.width < 1 || options->grid.height < 1))
        return "a grid's cells must be at least 1x1";
    if ((unsigned)options->margin > WICK_MAX_SIDE || (unsigned)options->spacing > WICK_MAX_SIDE)
        return "`margin` and `spacing` run from 0 to 65,535";
    return NULL;
}

static int cells_along(int side, int cell, struct grid grid)
{
    return side - grid.margin < cell ? 0
                                     : (side - grid.margin + grid.spacing) / (cell + grid.spacing);
}

/* As in Tiled, a grid with a margin or spacing may leave some pixels over. */
static wick_status divide_by_grid(struct atlas *atlas, struct grid grid, const char *image_name,
                                  wick_report *report)
{
    const wick_size size = atlas->size, cell = grid.cell;
    grid.columns = cells_along(size.width, cell.width, grid);
    grid.rows = cells_along(size.height, cell.height, grid);
    atlas->grid = grid;
    const int count = grid.columns * grid.rows;
    if (!count ||
        (!atlas_has_gaps(atlas) && (size.width % cell.width || size.height % cell.height)))
        return report_fault(report, WICK_ERROR_DATA, image_name,
                            "a grid of %dx%d does not divide its %dx%d pixels; give the size of "
                            "one cell, with any `margin` and `spacing`, or an atlas",
                            cell.width, cell.height, size.width, size.height);
    if (count > WICK_MAX_FRAMES)
        return report_fault(report, WICK_ERROR_LIMIT, image_name,
                            "a grid of %dx%d makes %d cells, past the limit of 100,000 frames",
                            cell.width, cell.height, count);
    atlas->frames = arena_get(&atlas->arena, (size_t)count, sizeof *atlas->frames);
    if (!atlas->frames)
        return report_no_memory(report, image_name);
    atlas->count = atlas->timeline.frame_count = count;
    for (int i = 0; i < count; i++)
        atlas->frames[i] = (struct atlas_frame){.place = grid_cell(grid, i),
                                                .sprite = cell,
                                                .trimmed = {0, 0, cell.width, cell.height},
                                                .original = i,
                                                .frames_before = i};
    return WICK_OK;
}

wick_status atlas_load(wick_context *context, const wick_sheet_options *options, wick_size size,
                       const char *image_name, struct atlas **atlas, wick_report *report)
{
    *atlas = NULL;
    wick_status status = report_misuse(report, misuse_of(options));
    if (status != WICK_OK)
        return status;
    struct atlas *made = memory_get(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, image_name);
    *made = (struct atlas){{context}, size};
    const struct grid grid = {options->grid.width ? options->grid : size, .margin = options->margin,
                              .spacing = options->spacing};
    status = options->atlas ? atlas_read(made, options->atlas, image_name, report)
                            : divide_by_grid(made, grid, image_name, report);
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
    if (atlas->json)
        json_close(atlas->json);
    arena_free(&atlas->arena);
    memory_free(atlas->arena.context, atlas);
}

wick_size atlas_largest_sprite(const struct atlas *atlas)
{
    wick_size size = {0};
    for (const struct atlas_frame *frame = atlas->frames; frame < atlas->frames + atlas->count;
         frame++)
        size = (wick_size){max_int(size.width, frame->sprite.width),
                           max_int(size.height, frame->sprite.height)};
    return size;
}
