/* A sprite sheet and its JSON. Both are written before either takes its name. */
#include "bake/baking.h"

#include "bake/cells.h"
#include "bake/sheet_json.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "job/job.h"

#include <math.h>

#define TOO_LARGE                                                                                  \
    "a sheet of %d frames would be %lldx%lld, past the limit of %d pixels a side and 2^29 in "     \
    "all; "

struct sheet {
    struct sheet_layout layout;
    wick_view pixels;
};

/* Near square in pixels, with no column more than its rows need. */
static int choose_columns(wick_size cell, int count)
{
    const int square = (int)ceil(sqrt((double)count * cell.height / cell.width));
    const int columns = clamp_int(square, 1, min_int(count, WICK_MAX_SIDE / cell.width));
    return divide_up(count, divide_up(count, columns));
}

/* An atlas has a layout of its own, and makes no use of this one. */
static wick_status lay_out(const struct baking *baking, const char *name,
                           struct sheet_layout *layout, wick_report *report)
{
    const struct bake_request *request = baking->request;
    const wick_size size = stage_size(baking->stage);
    *layout = (struct sheet_layout){size,
                                    1,
                                    1,
                                    request->form.first,
                                    request->form.count,
                                    wick_scene_timing(request->stage.scene).fps};
    if (baking->cells) {
        layout->cell = baking->cells->frames[0].sprite;
        layout->count = baking->cells->count;
        layout->columns = size.width / layout->cell.width;
        layout->rows = size.height / layout->cell.height;
        return WICK_OK;
    }
    const int asked = request->options.columns;
    layout->columns = asked ? min_int(asked, layout->count) : choose_columns(size, layout->count);
    layout->rows = divide_up(layout->count, layout->columns);
    const int64_t width = (int64_t)layout->columns * size.width;
    const int64_t height = (int64_t)layout->rows * size.height;
    if (size_validate(width, height, name, NULL) == WICK_OK)
        return WICK_OK;
    return report_fault(report, WICK_ERROR_LIMIT, name,
                        request->is_preview ? TOO_LARGE "leave out `contact`"
                                            : TOO_LARGE "use `columns`, `range` or numbered frames",
                        layout->count, (long long)width, (long long)height, WICK_MAX_SIDE);
}

static wick_status start_json(const struct baking *baking, struct sheet_layout layout,
                              wick_sink image, struct output **json, wick_report *report)
{
    char path[WICK_PATH_BYTES] = "";
    wick_status status = WICK_OK;
    if (image.path && !baking->request->is_preview)
        status = form_json_path(baking->request->form, image.path, path, report);
    if (status != WICK_OK || !*path)
        return status;
    status = sheet_json_open(baking->context, path, image, json, report);
    if (status == WICK_OK)
        status = baking->request->options.cells.atlas
                     ? sheet_json_write_atlas(*json, image.path, baking->cells, report)
                     : sheet_json_write_layout(*json, image.path, layout, report);
    return status == WICK_OK ? output_finish(*json, report) : status;
}

static wick_status place_frame(const void *data, int frame, wick_view picture, wick_rect changed,
                               wick_report *report)
{
    (void)changed, (void)report;
    const struct sheet *sheet = data;
    const int index = frame - sheet->layout.first, columns = sheet->layout.columns;
    const wick_rect place = {index % columns * picture.width, index / columns * picture.height,
                             picture.width, picture.height};
    view_copy(picture, wick_view_crop(sheet->pixels, place));
    return WICK_OK;
}

static wick_status draw(const struct baking *baking, const struct sheet *sheet, wick_report *report)
{
    if (!baking->cells)
        return bake_each_frame(baking, place_frame, sheet, report);
    struct cell_renderer renderer = {0};
    wick_status status = bake_read_maps(baking, report);
    if (status == WICK_OK)
        status = cell_renderer_open(&renderer, baking, sheet->pixels, 0, report);
    if (status == WICK_OK)
        status = cell_renderer_draw(&renderer, OWN_TIMES, report);
    cell_renderer_close(&renderer);
    return status;
}

static wick_status write_image(const struct baking *of_frames, struct sheet_layout layout,
                               wick_sink sink, wick_report *report)
{
    struct baking baking = *of_frames;
    wick_size size = stage_size(baking.stage);
    if (!baking.cells) {
        size = (wick_size){layout.columns * size.width, layout.rows * size.height};
        /* Places with no frame are transparent. */
        if (layout.count < layout.columns * layout.rows)
            baking.info.format = format_of(4, format_depth(baking.info.format));
    }
    wick_image *image = NULL;
    wick_status status = wick_image_create(baking.context, size.width, size.height,
                                           baking.info.format, &image, report);
    if (status == WICK_OK)
        status = draw(&baking, &(struct sheet){layout, wick_image_view(image)}, report);
    if (status == WICK_OK)
        status = job_write_view(baking.context, wick_image_view(image), &baking.info, sink, report);
    wick_image_free(image);
    return status;
}

wick_status bake_sheet(const struct baking *baking, wick_sink sink, wick_report *report)
{
    struct sheet_layout layout;
    struct output *json = NULL;
    wick_status status = lay_out(baking, sink.path, &layout, report);
    if (status == WICK_OK)
        status = start_json(baking, layout, sink, &json, report);
    if (status == WICK_OK)
        status = write_image(baking, layout, sink, report);
    if (status == WICK_OK && json)
        status = output_commit(json, report);
    output_close(json);
    return status;
}
