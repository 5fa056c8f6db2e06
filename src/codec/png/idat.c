#include "codec/png/idat.h"

#include "base/memory.h"
#include "codec/bytes.h"

#include <errno.h>
#include <string.h>

enum {
    HEAD_BYTES = sizeof((struct idat){0}.head),
    CHECK_BYTES = 4, /* a CRC, or an Adler-32 */
    STORED_HEAD_BYTES = 5,
    MOST_WRAPPING = 2 * HEAD_BYTES + 2 * CHECK_BYTES + STORED_HEAD_BYTES
};

static bool in_pixels(const struct idat *idat)
{
    return memcmp(idat->head + 4, "IDAT", 4) == 0;
}

static void enter_chunk(struct idat *idat)
{
    idat->left = get_big_endian(idat->head, 4);
    idat->crc = (uint32_t)crc32(0, idat->head + 4, 4);
}

static bool leave_chunk(struct idat *idat)
{
    uint8_t crc[CHECK_BYTES];
    if (input_read(idat->input, crc, sizeof crc) < sizeof crc)
        return false;
    if (get_big_endian(crc, CHECK_BYTES) != idat->crc) {
        idat->damage = "CRC error";
        return false;
    }
    return input_read(idat->input, idat->head, HEAD_BYTES) == HEAD_BYTES;
}

/* Brings some more of this chunk to the stream, or else moves on to the next. */
static bool advance(struct idat *idat)
{
    if (!idat->left) {
        const bool left = leave_chunk(idat);
        enter_chunk(idat);
        return left;
    }
    const uInt count = idat->left < idat->room ? idat->left : idat->room;
    if (input_read(idat->input, idat->packed, count) < count)
        return false;
    idat->left -= count;
    idat->crc = (uint32_t)crc32(idat->crc, idat->packed, count);
    idat->stream.next_in = idat->packed;
    idat->stream.avail_in = count;
    return true;
}

static bool inflate_some(struct idat *idat)
{
    /* With Z_FINISH, a sprite needs no window; a "buffer error" only says that more is to come. */
    const int result = inflate(&idat->stream, Z_FINISH);
    idat->inflated = result == Z_STREAM_END;
    if (result == Z_BUF_ERROR || result == Z_STREAM_END)
        return true;
    if (result == Z_MEM_ERROR)
        idat->input->error = ENOMEM;
    else
        idat->damage = idat->stream.msg ? idat->stream.msg : zError(result);
    return false;
}

/* Goes on until the stream's output is full or the IDATs end. What follows the end of the stream
 * is passed over, as libpng would. */
static bool fill(struct idat *idat)
{
    while (in_pixels(idat) && (idat->inflated || idat->stream.avail_out))
        if (!(idat->stream.avail_in && !idat->inflated ? inflate_some(idat) : advance(idat)))
            return false;
    if (!in_pixels(idat) && !idat->inflated)
        idat->damage = "not enough image data";
    return !idat->damage;
}

/* Makes a chunk of the `count` bytes that lie after the room for its head. */
static void wrap(struct idat_parcel *parcel, size_t count)
{
    put_big_endian(parcel->bytes, 4, (uint32_t)count);
    memcpy(parcel->bytes + 4, "IDAT", 4);
    memset(parcel->bytes + HEAD_BYTES + count, 0, CHECK_BYTES);
    parcel->count = HEAD_BYTES + count + CHECK_BYTES;
    parcel->last = false;
}

bool idat_begin(struct idat *idat, struct input *input, const uint8_t *head, uint32_t room,
                struct idat_parcel *first)
{
    static const uint8_t zlib_header[] = {0x08, 0x1d}; /* with the smallest window */
    *idat = (struct idat){input, zlib_stream(input->context), .room = room};
    memcpy(idat->head, head, HEAD_BYTES);
    enter_chunk(idat);
    memcpy(first->bytes + HEAD_BYTES, zlib_header, sizeof zlib_header);
    wrap(first, sizeof zlib_header);
    idat->packed = memory_get(input->context, room, 1);
    return idat->packed && inflateInit(&idat->stream) == Z_OK;
}

bool idat_next(struct idat *idat, struct idat_parcel *parcel)
{
    uint8_t *block = parcel->bytes + HEAD_BYTES;
    idat->stream.next_out = block + STORED_HEAD_BYTES;
    idat->stream.avail_out = idat->room - MOST_WRAPPING;
    if (!fill(idat))
        return false;
    const uint32_t count = idat->room - MOST_WRAPPING - idat->stream.avail_out;
    block[0] = idat->inflated;
    put_little_endian(block + 1, 4, count | ~count << 16);
    put_big_endian(idat->stream.next_out, CHECK_BYTES, (uint32_t)idat->stream.adler);
    wrap(parcel, STORED_HEAD_BYTES + count + (idat->inflated ? CHECK_BYTES : 0));
    parcel->last = idat->inflated;
    if (parcel->last) {
        memcpy(parcel->bytes + parcel->count, idat->head, HEAD_BYTES);
        parcel->count += HEAD_BYTES;
    }
    return true;
}

void idat_end(struct idat *idat)
{
    inflateEnd(&idat->stream);
    memory_free(idat->input->context, idat->packed);
    idat->packed = NULL;
}
