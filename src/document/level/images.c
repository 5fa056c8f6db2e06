/* The images that a level's tiles are cut from, and the maps that lie beside them. */
#include "document/level/builder.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/rect.h"
#include "codec/image.h"

/* The maps that are laid out with a level, and what an image that lacks one has instead. */
static const struct tile_map {
    wick_map map;
    const char *endings[2];
    struct rgba neutral;
} tile_maps[] = {
    {WICK_MAP_NORMAL, {"_n", "_normal"}, {{128, 128, 255}}},
    {WICK_MAP_HEIGHT, {"_h", "_height"}},
    {WICK_MAP_SPECULAR, {"_s", "_specular"}},
    {WICK_MAP_EMISSIVE, {"_e", "_emissive"}},
};

/* ---- Finding ---- */

/* A map is a PNG, or of its image's type. Each name that is tried is noted as a file of the level,
 * so that a watch or a build notices a map that appears later. */
static const char *find_map(struct builder *builder, const char *image, const struct tile_map *kind)
{
    struct document *document = builder->document;
    const char *extensions[] = {".png", path_extension(image)};
    const size_t choices = text_same(extensions[0], extensions[1]) ? 1 : 2;
    for (size_t i = 0; i < choices * COUNT_OF(kind->endings); i++) {
        const char *path = arena_format(&document->arena, "%.*s%s%s", (int)(extensions[1] - image),
                                        image, kind->endings[i / choices], extensions[i % choices]);
        if (!path_list_add(document->context, &document->files, path)) {
            builder->status = report_no_memory(builder->report, image);
            return NULL;
        }
        if (system_file_facts(path).kind == FILE_REGULAR)
            return path;
    }
    return NULL;
}

static void describe_image(struct builder *builder, struct level_image *image)
{
    struct document *picture;
    builder->status =
        document_open_picture(builder->document->context, image->path, &picture, builder->report);
    for (size_t i = 0; i < COUNT_OF(tile_maps) && builder->status == WICK_OK; i++) {
        const wick_map map = tile_maps[i].map;
        image->size = (wick_size){picture->info.width, picture->info.height};
        image->map_paths[map] = document_has_map(picture, map)
                                    ? image->path
                                    : find_map(builder, image->path, &tile_maps[i]);
        builder->document->draws_map[map] |= image->map_paths[map] != NULL;
    }
    document_close(picture);
}

struct level_image *builder_add_plain_image(struct builder *builder, wick_size size,
                                            struct rgba color)
{
    struct level_image *image = builder_allocate(builder, 1, sizeof *image);
    if (!image)
        return NULL;
    *image = (struct level_image){.size = size, .color = color, .next = builder->level->images};
    builder->level->images = image;
    return image;
}

struct level_image *builder_add_image(struct node reference, struct rgba key)
{
    struct builder *builder = reference.file->builder;
    const char *path = builder_resolve(reference);
    if (!path)
        return NULL;
    struct level_image **bucket = &builder->images[hash_text(path) % IMAGE_BUCKETS];
    for (struct level_image *image = *bucket; image; image = image->next_in_bucket)
        if (strcmp(image->path, path) == 0 && !memcmp(&image->color, &key, sizeof key))
            return image;
    struct level_image *image = builder_add_plain_image(builder, (wick_size){0}, key);
    if (!image)
        return NULL;
    image->map_paths[WICK_MAP_COLOR] = image->path = path;
    image->next_in_bucket = *bucket;
    *bucket = image;
    describe_image(builder, image);
    return node_failed(reference) ? NULL : image;
}

struct level_tile *builder_add_tile(struct node node, struct level_image *image, wick_rect source)
{
    if (!image)
        return NULL;
    const wick_rect inside =
        rect_intersect(source, (wick_rect){0, 0, image->size.width, image->size.height});
    if (rect_empty(inside))
        node_fault(node, WICK_ERROR_DATA, "a tile at %d,%d lies outside its image, which is %dx%d",
                   source.x, source.y, image->size.width, image->size.height);
    struct level_tile *tile =
        node_failed(node) ? NULL : builder_allocate(node.file->builder, 1, sizeof *tile);
    if (tile)
        *tile = (struct level_tile){image, inside};
    return tile;
}

/* ---- Decoding ---- */

static wick_status draw_picture(struct document *picture, wick_map map, wick_view to,
                                wick_report *report)
{
    const struct image_info info = picture->info;
    if ((int64_t)info.width * to.height != (int64_t)info.height * to.width)
        return report_fault_for(
            report, WICK_ERROR_DATA, WICK_REASON_SIZE_MISMATCH, picture->path,
            "is %dx%d, but its tile set is %dx%d; they must have the same shape", info.width,
            info.height, to.width, to.height);
    struct layer_choice choice;
    wick_status status = document_choose(picture, map, &choice, report);
    if (status != WICK_OK)
        return status;
    if (info.format == to.format && info.width == to.width)
        return document_draw(picture, 0, choice, to, report);
    wick_image *decoded, *resized = NULL;
    status = image_allocate(picture->context, info.width, info.height, info.format, picture->path,
                            &decoded, report);
    if (status == WICK_OK)
        status = document_draw(picture, 0, choice, wick_image_view(decoded), report);
    if (status == WICK_OK)
        status = image_allocate(picture->context, to.width, to.height, info.format, picture->path,
                                &resized, report);
    if (status == WICK_OK) {
        view_resize_nearest(wick_image_view(decoded), wick_image_view(resized));
        view_convert(picture->context, wick_image_view(resized), to);
    }
    wick_image_free(decoded);
    wick_image_free(resized);
    return status;
}

static void apply_color_key(struct rgba *pixels, size_t count, struct rgba key)
{
    for (size_t i = 0; key.alpha && i < count; i++)
        if (!memcmp(pixels[i].channels, key.channels, sizeof key.channels))
            pixels[i].alpha = 0;
}

/* A map covers the tiles below it just where its colour does, and is neutral where it is itself
 * transparent. */
static void take_color_alpha(struct rgba *pixels, const struct rgba *colors, size_t count,
                             wick_map map)
{
    struct rgba neutral = {.alpha = 255};
    for (size_t i = 0; i < COUNT_OF(tile_maps); i++)
        if (tile_maps[i].map == map)
            memcpy(neutral.channels, tile_maps[i].neutral.channels, sizeof neutral.channels);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = pixels[i].alpha ? pixels[i] : neutral;
        pixels[i].alpha = colors[i].alpha;
    }
}

static wick_status load_map(wick_context *context, struct level_image *image, wick_map map,
                            wick_report *report)
{
    /* A plain colour is one row, which a stride of 0 repeats. */
    const size_t count = (size_t)image->size.width * (size_t)(image->path ? image->size.height : 1);
    struct rgba *pixels = memory_zeroed(context, count, sizeof *pixels);
    if (!pixels)
        return report_no_memory(report, image->path);
    wick_view view = view_packed(pixels, image->size.width, image->size.height, WICK_RGBA8);
    view.stride = image->path ? view.stride : 0;
    struct document *picture = NULL;
    wick_status status =
        image->map_paths[map]
            ? document_open_picture(context, image->map_paths[map], &picture, report)
            : WICK_OK;
    if (status == WICK_OK && picture)
        status = draw_picture(picture, map, view, report);
    document_close(picture);
    if (status != WICK_OK) {
        memory_free(context, pixels);
        return status;
    }
    if (map != WICK_MAP_COLOR)
        take_color_alpha(pixels, image->maps[WICK_MAP_COLOR].pixels, count, map);
    else if (image->path)
        apply_color_key(pixels, count, image->color);
    for (size_t i = 0; map == WICK_MAP_COLOR && !image->path && i < count; i++)
        pixels[i] = image->color;
    image->maps[map] = view;
    return WICK_OK;
}

wick_status level_load_map(struct level *level, wick_map map, wick_report *report)
{
    wick_status status =
        map == WICK_MAP_COLOR ? WICK_OK : level_load_map(level, WICK_MAP_COLOR, report);
    for (struct level_image *image = level->images; image && status == WICK_OK; image = image->next)
        if (!image->maps[map].pixels)
            status = load_map(level->document->context, image, map, report);
    return status;
}
