/* libpng reads and checks the chunks that come before the pixels. */
#include "codec/png/header.h"

#include "base/memory.h"
#include "base/view.h"
#include "codec/png/chunk.h"

#include <png.h>

struct parser {
    struct input *input;
    size_t at;
    wick_report *report;
    wick_status status;
    bool out_of_memory, doubts_transparency;
};

static png_voidp allocate(png_structp png, png_alloc_size_t bytes)
{
    struct parser *parser = png_get_mem_ptr(png);
    void *block = memory_get(parser->input->context, bytes, 1);
    /* libpng carries on without a chunk that it has no room for. */
    parser->out_of_memory |= !block;
    return block;
}

static void release(png_structp png, png_voidp block)
{
    memory_free(((const struct parser *)png_get_mem_ptr(png))->input->context, block);
}

static void on_error(png_structp png, png_const_charp message)
{
    struct parser *parser = png_get_error_ptr(png);
    if (parser->status == WICK_OK && !parser->out_of_memory)
        parser->status = png_damaged(parser->input, message, parser->report);
    png_longjmp(png, 1);
}

/* libpng only warns about a bad tRNS chunk, and then drops the transparency. */
static void on_warning(png_structp png, png_const_charp message)
{
    struct parser *parser = png_get_error_ptr(png);
    (void)message;
    parser->doubts_transparency |=
        png_get_io_chunk_type(png) == png_get_uint_32((png_const_bytep) "tRNS");
}

static void read_bytes(png_structp png, png_bytep to, size_t count)
{
    struct parser *parser = png_get_io_ptr(png);
    if (!input_peek(parser->input, parser->at + count)) {
        parser->status = input_fault(parser->input, parser->report);
        png_error(png, "");
    }
    memcpy(to, parser->input->start + parser->at, count);
    parser->at += count;
}

static void take_palette(png_structp png, png_infop info, struct png_header *header)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &header->table.count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    if (!header->table.count)
        png_error(png, "no palette");
    for (int i = 0; i < header->table.count; i++) {
        const uint8_t color[] = {colors[i].red, colors[i].green, colors[i].blue,
                                 i < alpha_count ? alphas[i] : 255};
        memcpy(header->table.colors[i], color, sizeof color);
    }
    header->format = alpha_count ? WICK_RGBA8 : WICK_RGB8;
}

static void take_key(png_structp png, png_infop info, struct png_header *header)
{
    png_color_16p key = NULL;
    const int bits = header->depth == 16 ? 16 : 8;
    const uint64_t mask = (1u << header->depth) - 1;
    const bool keyed = header->channels % 2 && png_get_tRNS(png, info, NULL, NULL, &key);
    header->format = format_of(header->channels + keyed, bits);
    if (keyed && header->channels == 1)
        header->key = (key->gray & mask) * png_gray_scale(header->depth);
    else if (keyed)
        header->key =
            (key->red & mask) | (key->green & mask) << bits | (key->blue & mask) << 2 * bits;
}

static void parse(png_structp png, png_infop info, struct parser *parser, struct png_header *header)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    png_set_read_fn(png, parser, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have the better message */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    /* Of the optional chunks, it interprets only tRNS, and just checks the CRCs of the rest. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    const int type = png_get_color_type(png, info);
    if (parser->doubts_transparency && !(type & PNG_COLOR_MASK_ALPHA) &&
        !png_get_valid(png, info, PNG_INFO_tRNS))
        png_error(png, "tRNS: its transparency is unusable");
    header->width = png_get_image_width(png, info);
    header->height = png_get_image_height(png, info);
    header->depth = png_get_bit_depth(png, info);
    header->channels = png_get_channels(png, info);
    header->interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    header->key = PNG_NO_KEY;
    header->pixels_at = parser->at - PNG_HEAD_BYTES;
    (type == PNG_COLOR_TYPE_PALETTE ? take_palette : take_key)(png, info, header);
}

wick_status png_read_header(struct input *input, struct png_header *header, wick_report *report)
{
    struct parser parser = {input, .report = report};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &parser, on_error, on_warning,
                                               &parser, allocate, release);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    parser.out_of_memory |= !info;
    if (info)
        parse(png, info, &parser, header);
    png_destroy_read_struct(&png, &info, NULL);
    return parser.status == WICK_OK && parser.out_of_memory ? report_no_memory(report, input->path)
                                                            : parser.status;
}
