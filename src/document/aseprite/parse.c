/* The header, frames and chunks of an Aseprite file, as its specification (ase-file-specs.md) lays
 * them out. All numbers are little-endian. Chunks that change nothing in an output are skipped. */
#include "document/aseprite/sprite.h"

#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "document/aseprite/palette.h"
#include "document/aseprite/types.h"

#include <stdlib.h>

enum {
    FRAME_MAGIC_NUMBER = 0xf1fa,
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLD_PALETTE_6_BITS = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_COLOR_PROFILE = 0x2007,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
    MAX_GROUP_DEPTH = 64,
    MAX_TILESETS = 4096
};

enum header_flags {
    HAS_LAYER_OPACITY = 1,
    COMPOSITES_GROUPS = 2
};

enum layer_flags {
    LAYER_IS_VISIBLE = 1,
    LAYER_IS_BACKGROUND = 8,
    LAYER_IS_REFERENCE = 64
};

enum tileset_flags {
    TILESET_IS_EXTERNAL = 1,
    TILESET_HAS_PIXELS = 2,
    TILESET_ZERO_IS_EMPTY = 4
};

enum slice_flags {
    SLICE_HAS_CENTER = 1,
    SLICE_HAS_PIVOT = 2
};

struct parser {
    struct document *document;
    struct sprite *sprite;
    wick_report *report;
    uint32_t flags;
    int frame;
    struct sprite_palette palette;
    int groups[MAX_GROUP_DEPTH], depth; /* those that the next layer may be in */
    size_t name_capacity, layer_capacity, tileset_capacity, cel_capacity, slice_capacity;
};

static int take_long(struct cursor *cursor)
{
    return (int32_t)take_little_endian(cursor, 4);
}

static wick_rect take_rect(struct cursor *cursor)
{
    const int x = take_long(cursor), y = take_long(cursor), width = take_long(cursor);
    return (wick_rect){x, y, width, take_long(cursor)};
}

/* A frame or a chunk, whose size counts the four bytes that state it. */
static struct cursor take_block(struct cursor *cursor)
{
    return take_bytes(cursor, (size_t)take_little_endian(cursor, 4) - 4);
}

static const char *copy_string(const struct parser *parser, struct cursor string)
{
    return arena_format(&parser->document->arena, "%.*s", (int)string.left,
                        (const char *)string.at);
}

static wick_status damaged(const struct parser *parser, const char *cause)
{
    return report_fault(parser->report, WICK_ERROR_DATA, parser->document->path,
                        "is a damaged Aseprite file: in frame %d, %s; " COPY_AGAIN,
                        parser->frame + 1, cause);
}

static wick_status too_new(const struct parser *parser, const char *what, int number)
{
    return report_fault(parser->report, WICK_ERROR_DATA, parser->document->path,
                        "has Aseprite's %s %d, " CANNOT_READ, what, number);
}

static wick_status no_memory(const struct parser *parser)
{
    return report_no_memory(parser->report, parser->document->path);
}

/* ---- Layers, tile sets, tags and slices ---- */

static int find_tileset(const struct sprite *sprite, uint32_t id)
{
    for (size_t i = 0; i < sprite->tileset_count; i++)
        if (sprite->tilesets[i].id == id)
            return (int)i;
    return -1;
}

static wick_status add_layer(struct parser *parser, struct layer name, struct sprite_layer layer)
{
    struct sprite *sprite = parser->sprite;
    wick_context *context = parser->document->context;
    const int index = parser->document->layer_count;
    struct layer *names = memory_grow(context, sprite->names, &parser->name_capacity,
                                      (size_t)index + 1, sizeof *names);
    if (names)
        sprite->names = names;
    struct sprite_layer *layers = memory_grow(context, sprite->layers, &parser->layer_capacity,
                                              (size_t)index + 1, sizeof *layers);
    if (layers)
        sprite->layers = layers;
    if (!names || !layers || !name.name)
        return no_memory(parser);
    names[index] = name;
    layers[index] = layer;
    for (int holder = index; holder >= 0; holder = names[holder].parent)
        layers[holder].end = index + 1;
    if (layer.kind == LAYER_GROUP)
        parser->groups[parser->depth++] = index;
    parser->document->layers = names;
    parser->document->layer_count++;
    return WICK_OK;
}

static wick_status read_layer(struct parser *parser, struct cursor *chunk)
{
    const int flags = take_word(chunk), kind = take_word(chunk), depth = take_word(chunk);
    take_bytes(chunk, 4);
    const int mode = take_word(chunk), opacity = take_byte(chunk);
    take_bytes(chunk, 3);
    const char *name = copy_string(parser, take_string(chunk));
    if (kind > LAYER_TILEMAP)
        return too_new(parser, "layer type", kind);
    if (depth > parser->depth || depth >= MAX_GROUP_DEPTH)
        return damaged(parser, "a layer is in a group that is missing, or over 63 deep");
    const bool blends = !(flags & LAYER_IS_BACKGROUND) &&
                        (kind != LAYER_GROUP || parser->sprite->composites_groups);
    if (blends && mode >= BLEND_MODE_COUNT)
        return too_new(parser, "blend mode", mode);
    const struct sprite_layer layer = {
        .kind = (enum layer_kind)kind,
        .is_background = flags & LAYER_IS_BACKGROUND,
        .is_reference = flags & LAYER_IS_REFERENCE,
        .mode = blends ? (enum blend_mode)mode : BLEND_NORMAL,
        .opacity = blends && parser->flags & HAS_LAYER_OPACITY ? opacity : 255,
        .tileset =
            kind == LAYER_TILEMAP ? find_tileset(parser->sprite, take_little_endian(chunk, 4)) : 0};
    if (layer.tileset < 0)
        return damaged(parser, "a tilemap layer has no tile set");
    parser->depth = depth;
    const bool visible = flags & LAYER_IS_VISIBLE && !layer.is_reference;
    return add_layer(parser, (struct layer){name, depth ? parser->groups[depth - 1] : -1, visible},
                     layer);
}

static wick_status inflate_tileset(struct parser *parser, struct tileset *tileset,
                                   struct cursor data)
{
    struct inflation *inflation = &parser->sprite->inflation;
    const uint64_t pixels =
        (uint64_t)tileset->tile.width * (uint64_t)tileset->tile.height * tileset->count;
    const size_t bytes = (size_t)pixels * parser->sprite->color_mode;
    if (pixels > WICK_MAX_PIXELS || !inflation_is_possible(data.left, bytes))
        return damaged(parser, "a tile set claims more pixels than it holds");
    tileset->pixels = arena_get(&parser->document->arena, bytes, 1);
    const wick_status status =
        tileset->pixels ? inflation_read_whole(parser->document->context, inflation, data.at,
                                               data.left, tileset->pixels, bytes)
                        : WICK_ERROR_MEMORY;
    if (status == WICK_ERROR_DATA)
        return damaged(parser, "a tile set's pixels cannot be decompressed");
    return status == WICK_OK ? WICK_OK : no_memory(parser);
}

static wick_status read_tileset(struct parser *parser, struct cursor *chunk)
{
    struct sprite *sprite = parser->sprite;
    struct tileset tileset = {.id = take_little_endian(chunk, 4)};
    const uint32_t flags = take_little_endian(chunk, 4);
    tileset.count = take_little_endian(chunk, 4);
    tileset.tile.width = take_word(chunk);
    tileset.tile.height = take_word(chunk);
    tileset.zero_is_empty = flags & TILESET_ZERO_IS_EMPTY;
    take_bytes(chunk, 16);
    take_string(chunk);
    take_bytes(chunk, flags & TILESET_IS_EXTERNAL ? 8 : 0);
    if (!tileset.tile.width || !tileset.tile.height || sprite->tileset_count == MAX_TILESETS)
        return damaged(parser, "a tile set has no size, or there are thousands of them");
    if (!(flags & TILESET_HAS_PIXELS))
        return report_fault(parser->report, WICK_ERROR_DATA, parser->document->path,
                            "keeps a tile set in another file, " CANNOT_READ);
    struct tileset *tilesets =
        memory_grow(parser->document->context, sprite->tilesets, &parser->tileset_capacity,
                    sprite->tileset_count + 1, sizeof *tilesets);
    if (!tilesets)
        return no_memory(parser);
    sprite->tilesets = tilesets;
    const wick_status status =
        tileset.count
            ? inflate_tileset(parser, &tileset, take_bytes(chunk, take_little_endian(chunk, 4)))
            : WICK_OK;
    tilesets[sprite->tileset_count++] = tileset;
    return status;
}

static wick_status read_tags(const struct parser *parser, struct cursor *chunk)
{
    struct timeline *timeline = &parser->document->timeline;
    const int count = take_word(chunk), last_frame = timeline->frame_count - 1;
    take_bytes(chunk, 8);
    if (timeline->tags || (size_t)count > chunk->left)
        return damaged(parser, "the tags are repeated or cut short");
    struct tag *tags = arena_get(&parser->document->arena, (size_t)count, sizeof *tags);
    for (int i = 0; tags && i < count; i++) {
        /* Aseprite too keeps a tag within the frames that exist. */
        tags[i].first = min_int(take_word(chunk), last_frame);
        tags[i].last = clamp_int(take_word(chunk), tags[i].first, last_frame);
        const int direction = take_byte(chunk);
        tags[i].direction =
            direction <= TAG_PINGPONG_REVERSE ? (enum tag_direction)direction : TAG_FORWARD;
        tags[i].repeats = take_word(chunk);
        take_bytes(chunk, 10);
        if (!(tags[i].name = copy_string(parser, take_string(chunk))))
            tags = NULL;
    }
    timeline->tags = tags;
    timeline->tag_count = tags ? count : 0;
    return tags ? WICK_OK : no_memory(parser);
}

static wick_status read_slice(struct parser *parser, struct cursor *chunk)
{
    enum {
        LEAST_KEY_BYTES = 20
    };
    struct timeline *timeline = &parser->document->timeline;
    const uint32_t count = take_little_endian(chunk, 4), flags = take_little_endian(chunk, 4);
    take_bytes(chunk, 4);
    struct slice slice = {copy_string(parser, take_string(chunk)), flags & SLICE_HAS_CENTER,
                          flags & SLICE_HAS_PIVOT};
    if (count > chunk->left / LEAST_KEY_BYTES)
        return damaged(parser, "a slice is cut short");
    struct slice *slices =
        memory_grow(parser->document->context, parser->sprite->slices, &parser->slice_capacity,
                    (size_t)timeline->slice_count + 1, sizeof *slices);
    if (slices)
        timeline->slices = parser->sprite->slices = slices;
    struct slice_key *keys = arena_get(&parser->document->arena, count + 1, sizeof *keys);
    if (!slices || !keys || !slice.name)
        return no_memory(parser);
    for (uint32_t i = 0; i < count; i++) {
        struct slice_key key = {take_long(chunk)};
        key.bounds = take_rect(chunk);
        key.center = slice.has_center ? take_rect(chunk) : (wick_rect){0};
        key.pivot_x = slice.has_pivot ? take_long(chunk) : 0;
        key.pivot_y = slice.has_pivot ? take_long(chunk) : 0;
        if (key.frame > (slice.key_count ? keys[slice.key_count - 1].frame : -1))
            keys[slice.key_count++] = key;
    }
    slice.keys = keys;
    slices[timeline->slice_count++] = slice;
    return WICK_OK;
}

/* ---- Cels ---- */

static int compare_layers(const void *a, const void *b)
{
    return ((const struct cel *)a)->layer - ((const struct cel *)b)->layer;
}

const struct cel *sprite_find_cel(const struct sprite *sprite, int frame, int layer)
{
    const struct sprite_frame *cels = &sprite->frames[frame];
    return cels->cel_count ? bsearch(&(struct cel){layer}, sprite->cels + cels->first_cel,
                                     cels->cel_count, sizeof *sprite->cels, compare_layers)
                           : NULL;
}

/* A link to a cel that is not there leaves this one empty, as it does in Aseprite. */
static void follow_link(const struct parser *parser, struct cel *cel, int frame)
{
    const struct cel *target =
        frame < parser->frame ? sprite_find_cel(parser->sprite, frame, cel->layer) : NULL;
    if (!target)
        return;
    struct cel copy = *target;
    copy.place.x = cel->place.x;
    copy.place.y = cel->place.y;
    copy.opacity = cel->opacity;
    copy.z_index = cel->z_index;
    *cel = copy;
}

static wick_status read_cel_data(const struct parser *parser, struct cursor *chunk, struct cel *cel)
{
    cel->place.width = take_word(chunk);
    cel->place.height = take_word(chunk);
    const bool is_tilemap = cel->kind == CEL_TILEMAP;
    if (is_tilemap) {
        const int bits = take_word(chunk);
        if (bits != 32)
            return too_new(parser, "tile numbers with a width in bits of", bits);
        cel->id_mask = take_little_endian(chunk, 4);
        for (int i = 0; i < 3; i++)
            cel->flip_masks[i] = take_little_endian(chunk, 4);
        take_bytes(chunk, 10);
    }
    if (is_tilemap != (parser->sprite->layers[cel->layer].kind == LAYER_TILEMAP) ||
        (is_tilemap && !cel->id_mask))
        return damaged(parser, "a cel is not of its layer's kind");
    cel->data = chunk->at;
    cel->bytes = chunk->left;
    const uint64_t needed =
        (uint64_t)rect_area(cel->place) * (is_tilemap ? 4 : parser->sprite->color_mode);
    if (cel->kind == CEL_RAW ? needed > cel->bytes : !inflation_is_possible(cel->bytes, needed))
        return damaged(parser, "a cel claims more pixels than it holds");
    return WICK_OK;
}

static wick_status read_cel(struct parser *parser, struct cursor *chunk)
{
    struct sprite *sprite = parser->sprite;
    struct cel cel = {.layer = take_word(chunk)};
    cel.place.x = take_short(chunk);
    cel.place.y = take_short(chunk);
    cel.opacity = take_byte(chunk);
    const int kind = take_word(chunk);
    cel.z_index = take_short(chunk);
    take_bytes(chunk, 5);
    if (kind > CEL_TILEMAP)
        return too_new(parser, "cel type", kind);
    if (cel.layer >= parser->document->layer_count || sprite->layers[cel.layer].kind == LAYER_GROUP)
        return damaged(parser, "a cel has no layer");
    cel.kind = (enum cel_kind)kind;
    wick_status status = WICK_OK;
    if (cel.kind == CEL_LINKED)
        follow_link(parser, &cel, take_word(chunk));
    else
        status = read_cel_data(parser, chunk, &cel);
    if (status != WICK_OK || rect_empty(cel.place))
        return status;
    struct cel *cels = memory_grow(parser->document->context, sprite->cels, &parser->cel_capacity,
                                   sprite->cel_count + 1, sizeof *cels);
    if (!cels)
        return no_memory(parser);
    sprite->cels = cels;
    cels[sprite->cel_count++] = cel;
    return WICK_OK;
}

/* ---- Frames ---- */

/* Outputs carry an ICC profile on, as Aseprite's own exports do. */
static wick_status read_profile(const struct parser *parser, struct cursor *chunk)
{
    enum {
        EMBEDDED_ICC = 2
    };
    struct document *document = parser->document;
    if (take_word(chunk) != EMBEDDED_ICC || document->info.color)
        return WICK_OK;
    take_bytes(chunk, 14);
    const struct cursor profile = take_bytes(chunk, take_little_endian(chunk, 4));
    document->info.color = &document->decoder.tags;
    return color_tags_add_profile(document->context, &document->decoder.tags, profile.at,
                                  profile.left)
               ? WICK_OK
               : no_memory(parser);
}

static wick_status read_chunk(struct parser *parser, struct cursor chunk)
{
    const int type = take_word(&chunk);
    wick_status status = WICK_OK;
    if (type == CHUNK_LAYER)
        status = read_layer(parser, &chunk);
    else if (type == CHUNK_CEL)
        status = read_cel(parser, &chunk);
    else if (type == CHUNK_TAGS)
        status = read_tags(parser, &chunk);
    else if (type == CHUNK_SLICE)
        status = read_slice(parser, &chunk);
    else if (type == CHUNK_TILESET)
        status = read_tileset(parser, &chunk);
    else if (type == CHUNK_COLOR_PROFILE)
        status = read_profile(parser, &chunk);
    else if (type == CHUNK_PALETTE)
        sprite_palette_read(&parser->palette, &chunk);
    else if ((type == CHUNK_OLD_PALETTE || type == CHUNK_OLD_PALETTE_6_BITS) &&
             !parser->palette.has_new_chunk)
        sprite_palette_read_old(&parser->palette, &chunk, type == CHUNK_OLD_PALETTE ? 8 : 6);
    return status == WICK_OK && chunk.overran ? damaged(parser, "a chunk is cut short") : status;
}

/* `duration` is kept if the frame has none, as in the oldest files. */
static wick_status read_frame(struct parser *parser, struct cursor bytes, double *duration)
{
    struct sprite *sprite = parser->sprite;
    struct sprite_frame *frame = &sprite->frames[parser->frame];
    if (take_word(&bytes) != FRAME_MAGIC_NUMBER)
        return damaged(parser, "the frame's header is missing");
    const uint32_t old_count = take_little_endian(&bytes, 2),
                   milliseconds = take_little_endian(&bytes, 2);
    take_bytes(&bytes, 2);
    const uint32_t new_count = take_little_endian(&bytes, 4);
    if (milliseconds)
        *duration = milliseconds;
    frame->first_cel = sprite->cel_count;
    for (uint32_t left = new_count ? new_count : old_count; left; left--) {
        const wick_status status = read_chunk(parser, take_block(&bytes));
        if (status != WICK_OK)
            return status;
    }
    frame->cel_count = sprite->cel_count - frame->first_cel;
    if (frame->cel_count)
        qsort(sprite->cels + frame->first_cel, frame->cel_count, sizeof *sprite->cels,
              compare_layers);
    const bool kept = sprite_palette_end_frame(&parser->palette, parser->document, parser->frame);
    return kept ? WICK_OK : no_memory(parser);
}

/* Sets `speed`, the duration of frames that have none of their own. */
static wick_status read_header(struct parser *parser, struct cursor header, int *speed)
{
    struct document *document = parser->document;
    take_bytes(&header, 6);
    document->timeline.frame_count = take_word(&header);
    const int width = take_word(&header), height = take_word(&header), bits = take_word(&header);
    parser->flags = take_little_endian(&header, 4);
    *speed = take_word(&header);
    take_bytes(&header, 8);
    parser->sprite->transparent_index = take_byte(&header);
    if (header.overran || !document->timeline.frame_count ||
        (bits != 8 && bits != 16 && bits != 32))
        return report_fault(parser->report, WICK_ERROR_DATA, document->path,
                            "is an Aseprite file with a damaged header; " COPY_AGAIN);
    parser->sprite->color_mode = (enum color_mode)(bits / 8);
    parser->sprite->composites_groups = parser->flags & COMPOSITES_GROUPS;
    document->info = (struct image_info){width, height, WICK_RGBA8};
    return decoder_set_canvas(&document->decoder, width, height, parser->report);
}

wick_status sprite_parse(struct document *document, const uint8_t *bytes, size_t count,
                         wick_report *report)
{
    struct sprite *sprite = document->state;
    struct parser parser = {document, sprite, report};
    struct cursor file = {bytes, count};
    int speed;
    wick_status status = read_header(&parser, take_bytes(&file, 128), &speed);
    if (status != WICK_OK)
        return status;
    const int frames = document->timeline.frame_count;
    double *durations = arena_get(&document->arena, (size_t)frames, sizeof *durations);
    sprite->frames = arena_get(&document->arena, (size_t)frames, sizeof *sprite->frames);
    if (!durations || !sprite->frames)
        return no_memory(&parser);
    document->timeline.durations = durations;
    for (; parser.frame < frames && status == WICK_OK; parser.frame++) {
        durations[parser.frame] = max_int(speed, 1);
        status = read_frame(&parser, take_block(&file), &durations[parser.frame]);
    }
    return status;
}
