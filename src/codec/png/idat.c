#include "codec/png/idat.h"

#include <isa-l/crc.h>

static bool is_in(const struct idat *idat, const char *name)
{
    return memcmp(idat->name, name, 4) == 0;
}

static bool stream_is_over(const struct idat *idat)
{
    return is_in(idat, "fcTL") || is_in(idat, "IEND");
}

static wick_status chunk_damaged(const struct idat *idat, const char *name, const char *problem,
                                 wick_report *report)
{
    char cause[64];
    snprintf(cause, sizeof cause, "%s: %s", name, problem);
    return png_damaged(idat->input, cause, report);
}

static wick_status read_content(struct idat *idat, uint8_t *to, uint32_t count, wick_report *report)
{
    if (input_read(idat->input, to, count) < count)
        return input_fault(idat->input, report);
    idat->left -= count;
    idat->crc = crc32_gzip_refl(idat->crc, to, count);
    return WICK_OK;
}

static wick_status enter_chunk(struct idat *idat, wick_report *report)
{
    uint8_t head[PNG_HEAD_BYTES], sequence_number[4];
    if (input_read(idat->input, head, sizeof head) < sizeof head)
        return input_fault(idat->input, report);
    for (int i = 0; i < 4; i++) {
        idat->name[i] = (char)head[4 + i];
        if (text_lower(idat->name[i]) < 'a' || text_lower(idat->name[i]) > 'z')
            return png_damaged(idat->input, "invalid chunk type", report);
    }
    idat->name[4] = '\0';
    idat->left = get_big_endian(head, 4);
    idat->crc = crc32_gzip_refl(0, head + 4, 4);
    return is_in(idat, "fdAT") && idat->left >= sizeof sequence_number
               ? read_content(idat, sequence_number, sizeof sequence_number, report)
               : WICK_OK;
}

/* Skips what is left of the chunk, and checks its CRC. */
static wick_status leave_chunk(struct idat *idat, wick_report *report)
{
    uint8_t bytes[1024];
    while (idat->left) {
        const wick_status status = read_content(
            idat, bytes, idat->left < sizeof bytes ? idat->left : (uint32_t)sizeof bytes, report);
        if (status != WICK_OK)
            return status;
    }
    if (input_read(idat->input, bytes, PNG_CRC_BYTES) < PNG_CRC_BYTES)
        return input_fault(idat->input, report);
    return get_big_endian(bytes, PNG_CRC_BYTES) == idat->crc
               ? WICK_OK
               : chunk_damaged(idat, idat->name, "CRC error", report);
}

static wick_status next_chunk(struct idat *idat, wick_report *report)
{
    const wick_status status = leave_chunk(idat, report);
    return status == WICK_OK ? enter_chunk(idat, report) : status;
}

wick_status idat_begin(struct idat *idat, struct input *input, wick_report *report)
{
    idat->input = input;
    isal_inflate_init(&idat->inflater);
    idat->inflater.crc_flag = ISAL_ZLIB;
    const wick_status status = enter_chunk(idat, report);
    memcpy(idat->stream_name, idat->name, sizeof idat->name);
    return status;
}

/* Most files have chunks of 8 KiB, and ISA-L is much faster when it gets many of them at once. */
static wick_status refill(struct idat *idat, wick_report *report)
{
    uint32_t count = 0;
    wick_status status = WICK_OK;
    while (status == WICK_OK && count < IDAT_BUFFER_BYTES && !stream_is_over(idat)) {
        const uint32_t room = IDAT_BUFFER_BYTES - count;
        const uint32_t step = idat->left < room ? idat->left : room;
        if (step && is_in(idat, idat->stream_name)) {
            status = read_content(idat, idat->buffer + count, step, report);
            count += step;
        } else {
            status = next_chunk(idat, report);
        }
    }
    idat->inflater.next_in = idat->buffer;
    idat->inflater.avail_in = count;
    return status;
}

/* Goes on until the output is full or the stream ends. */
static wick_status inflate_into(struct idat *idat, uint8_t *to, size_t count, wick_report *report)
{
    struct inflate_state *inflater = &idat->inflater;
    inflater->next_out = to;
    inflater->avail_out = (uint32_t)count;
    while (inflater->avail_out && inflater->block_state != ISAL_BLOCK_FINISH) {
        const wick_status status = inflater->avail_in ? WICK_OK : refill(idat, report);
        if (status != WICK_OK)
            return status;
        if (wick_context_cancelled(idat->input->context))
            return WICK_CANCELLED;
        const uint32_t had_in = inflater->avail_in, had_room = inflater->avail_out;
        const int result = isal_inflate(inflater);
        if (result != ISAL_DECOMP_OK)
            return chunk_damaged(idat, idat->stream_name,
                                 result == ISAL_INCORRECT_CHECKSUM ? "incorrect data check"
                                                                   : "invalid compressed data",
                                 report);
        if (inflater->avail_in == had_in && inflater->avail_out == had_room &&
            inflater->block_state != ISAL_BLOCK_FINISH)
            return chunk_damaged(idat, idat->stream_name, "the data ends early", report);
    }
    return WICK_OK;
}

wick_status idat_read(struct idat *idat, uint8_t *to, size_t count, wick_report *report)
{
    const wick_status status = inflate_into(idat, to, count, report);
    return status == WICK_OK && idat->inflater.avail_out
               ? chunk_damaged(idat, idat->stream_name, "not enough image data", report)
               : status;
}

wick_status idat_end(struct idat *idat, wick_report *report)
{
    uint8_t spare[4096];
    wick_status status = WICK_OK;
    while (status == WICK_OK && idat->inflater.block_state != ISAL_BLOCK_FINISH)
        status = inflate_into(idat, spare, sizeof spare, report);
    while (status == WICK_OK && !stream_is_over(idat))
        status = next_chunk(idat, report);
    return status;
}

wick_status idat_check_to_end_of_file(struct idat *idat, wick_report *report)
{
    wick_status status = WICK_OK;
    while (status == WICK_OK && !is_in(idat, "IEND"))
        status = next_chunk(idat, report);
    return status == WICK_OK ? leave_chunk(idat, report) : status;
}
