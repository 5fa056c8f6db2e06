#include "scene/walls.h"

#include "base/polygon.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/pixels/pixel.h"
#include "maps/resize.h"

#include <string.h>

wick_status walls_open(struct walls *walls, wick_context *context, const struct search *search,
                       wick_report *report)
{
    *walls = (struct walls){context, search->scene};
    char path[WICK_PATH_BYTES];
    const wick_status status = search_find(search, search->scene->walls.mask, path, report);
    return *path ? source_open(context, wick_from_file(path), &walls->file, report) : status;
}

void walls_close(struct walls *walls)
{
    source_close(walls->file);
    wick_image_free(walls->images[0]);
    wick_image_free(walls->images[1]);
    if (walls->is_wall)
        memory_free(walls->context, walls->is_wall);
}

wick_status walls_check_size(const struct walls *walls, wick_size picture, wick_report *report)
{
    const struct image_info *info = walls->file ? source_info(walls->file) : NULL;
    if (!info || same_aspect((wick_size){info->width, info->height}, picture))
        return WICK_OK;
    return report_fault_for(
        report, WICK_ERROR_DATA, WICK_REASON_SIZE_MISMATCH, source_name(walls->file),
        "is %dx%d but the picture is %dx%d; a mask of walls must be the same shape", info->width,
        info->height, picture.width, picture.height);
}

static void threshold(wick_context *context, wick_view from, wick_view to)
{
    const struct pixel_kernels *kernels = KERNELS(context, pixel);
    float luma[SPAN], alpha[SPAN];
    for (int y = 0; y < from.height; y++) {
        for (int x = 0; x < from.width; x += SPAN) {
            const int count = min_int(SPAN, from.width - x);
            uint8_t *row = view_at(to, x, y);
            kernels->load_luma(from.format, view_at(from, x, y), count, luma);
            kernels->load(from.format, view_at(from, x, y), count, (float *const[4]){[3] = alpha});
            for (int i = 0; i < count; i++)
                row[i] = luma[i] >= 0.5f && alpha[i] > 0 ? 255 : 0;
        }
    }
}

static wick_status draw_file(struct walls *walls, wick_view to, wick_report *report)
{
    wick_view view;
    wick_image *resized = NULL;
    wick_status status = sources_read_whole(&walls->file, 1, &view, report);
    if (status == WICK_OK && (view.width != to.width || view.height != to.height))
        status = resample_image(walls->context, view, (wick_size){to.width, to.height}, false,
                                &resized, report);
    if (status == WICK_OK)
        threshold(walls->context, resized ? wick_image_view(resized) : view, to);
    wick_image_free(resized);
    source_close(walls->file);
    walls->file = NULL;
    return status;
}

static bool draw_polygon(const struct walls *walls, const struct track *corners, wick_size picture,
                         wick_rect canvas)
{
    wick_vector *points = memory_get(walls->context, (size_t)corners->count, sizeof *points);
    for (int i = 0; points && i < corners->count; i++) {
        const struct track_value at =
            keyframe_in_pixels(&corners->keys[i], (struct track_units){picture});
        points[i] = (wick_vector){at.parts[0] - canvas.x, at.parts[1] - canvas.y};
    }
    const bool drawn =
        points && polygon_fill(walls->context, points, (size_t)corners->count, walls->mask);
    memory_free(walls->context, points);
    return drawn;
}

wick_status walls_draw(struct walls *walls, wick_size picture, wick_rect canvas,
                       wick_report *report)
{
    const wick_scene *scene = walls->scene;
    wick_status status = walls_check_size(walls, picture, report);
    for (int i = 0; i <= walls_change(scene) && status == WICK_OK; i++)
        status = wick_image_create(walls->context, canvas.width, canvas.height, WICK_GRAY8,
                                   &walls->images[i], report);
    walls->mask = wick_image_view(walls->images[0]);
    walls->fixed = wick_image_view(walls->images[1]);
    if (status != WICK_OK)
        return status;
    const wick_view inside = wick_view_crop(
        walls->mask, (wick_rect){-canvas.x, -canvas.y, picture.width, picture.height});
    if (walls->file)
        status = draw_file(walls, inside, report);
    if (status == WICK_OK && walls->level)
        status = level_mark_all(walls->level, &scene->level.walls, inside, 0, report);
    if (status != WICK_OK)
        return status;
    walls->is_wall = memory_zeroed(walls->context, (size_t)scene->tiles.kind_count, sizeof(bool));
    bool has_memory = walls->is_wall;
    for (int i = 0; i < scene->walls.polygon_count && has_memory; i++)
        has_memory = draw_polygon(walls, scene->walls.polygons[i], picture, canvas);
    if (walls->fixed.pixels)
        view_copy(walls->mask, walls->fixed);
    return has_memory ? WICK_OK : report_no_memory(report, scene->path);
}

/* ---- Tiles ---- */

bool walls_change(const wick_scene *scene)
{
    for (int i = 0; scene->walls.tiles && i < scene->tiles.kind_count; i++) {
        const struct scene_kind *kind = &scene->tiles.kinds[i];
        if (kind->plain.solid && kind->opacity && kind->opacity->count > 1)
            return true;
    }
    return false;
}

static bool is_wall_at(const struct scene_kind *kind, double seconds)
{
    if (!kind->plain.solid || !kind->opacity)
        return false;
    const struct track_value opacity = track_at(kind->opacity, seconds, (struct track_units){0});
    return opacity.parts[0] >= 1 && opacity.parts[1] >= 1 && opacity.parts[2] >= 1;
}

static void draw_tile(const struct walls *walls, wick_rect rect, bool is_wall)
{
    const wick_view tile = wick_view_crop(walls->mask, rect);
    if (!is_wall)
        view_copy(wick_view_crop(walls->fixed, rect), tile);
    for (int y = 0; is_wall && y < tile.height; y++)
        memset(view_row(tile, y), 255, (size_t)tile.width);
}

void walls_update(struct walls *walls, const wick_tiles *tiles, double seconds,
                  wick_renderer *renderer)
{
    const struct scene_tiles *legend = &walls->scene->tiles;
    bool changed = false;
    for (int i = 0; walls->scene->walls.tiles && i < legend->kind_count; i++)
        changed |= walls->is_wall[i] != is_wall_at(&legend->kinds[i], seconds);
    if (!changed)
        return;
    const int size = tiles->size;
    for (int row = 0; row < divide_up(walls->mask.height, size); row++) {
        for (int column = 0; column < divide_up(walls->mask.width, size); column++) {
            const int kind =
                tiles->map.cells[(size_t)row * (size_t)tiles->map.columns + (size_t)column];
            if (walls->is_wall[kind] == is_wall_at(&legend->kinds[kind], seconds))
                continue;
            const wick_rect rect = rect_intersect(
                (wick_rect){column * size, row * size, size, size}, view_bounds(walls->mask));
            draw_tile(walls, rect, !walls->is_wall[kind]);
            if (renderer)
                wick_renderer_invalidate_walls(renderer, rect);
        }
    }
    for (int i = 0; i < legend->kind_count; i++)
        walls->is_wall[i] = is_wall_at(&legend->kinds[i], seconds);
}
