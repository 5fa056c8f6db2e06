/* The encodings of a Tiled layer's cells: a list, CSV, or Base64 that may be compressed. */
#include "document/level/tiled.h"

#include "codec/bytes.h"
#include "codec/inflate.h"
#include "fields/parse.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

static const char white_space[] = " \t\r\n";

uint32_t tiled_global_id(struct node node)
{
    double number = 0;
    const char *rest = !node.json               ? ""
                       : node.json->valuestring ? parse_number(node.json->valuestring, &number)
                                                : NULL;
    if (rest && !*rest && number >= 0 && number <= UINT32_MAX)
        return (uint32_t)number;
    node_fault(node, WICK_ERROR_DATA, "expected a tile's number");
    return 0;
}

/* Each of these returns WICK_ERROR_DATA unless there are exactly `count` cells. */

static wick_status read_list(struct node list, uint32_t *cells, size_t count)
{
    size_t found = 0;
    FOR_EACH_NODE(item, list) {
        if (found == count)
            return WICK_ERROR_DATA;
        cells[found++] =
            tiled_global_id(cJSON_IsObject(item.json) ? node_member(item, "gid") : item);
    }
    return found == count ? WICK_OK : WICK_ERROR_DATA;
}

static wick_status read_csv(const char *text, uint32_t *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end;
        const unsigned long long number = strtoull(text, &end, 10);
        if (end == text || number > UINT32_MAX)
            return WICK_ERROR_DATA;
        cells[i] = (uint32_t)number;
        text = end + strspn(end, white_space);
        text += *text == ',';
    }
    return text[strspn(text, white_space)] ? WICK_ERROR_DATA : WICK_OK;
}

/* Returns how many bytes there are, which is fewer than the text has. White space and padding are
 * skipped, and anything else that is not Base64 ends it. */
static size_t decode_base64(const char *text, uint8_t *bytes)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n";
    size_t count = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *digit; *text && (digit = strchr(digits, *text)); text++) {
        if (digit - digits >= 64)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        if ((bit_count += 6) >= 8)
            bytes[count++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    return count;
}

static wick_status decompress(wick_context *context, struct node compression, const uint8_t *from,
                              size_t from_count, uint8_t *to, size_t count)
{
    if (!node_text(compression)) {
        memcpy(to, from, from_count < count ? from_count : count);
        return from_count == count ? WICK_OK : WICK_ERROR_DATA;
    }
    if (node_is(compression, "zstd")) {
        const size_t result = ZSTD_decompress(to, count, from, from_count);
        return result == count                                             ? WICK_OK
               : ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation ? WICK_ERROR_MEMORY
                                                                           : WICK_ERROR_DATA;
    }
    if (!node_is(compression, "zlib") && !node_is(compression, "gzip"))
        node_fault(compression, WICK_ERROR_DATA, "expected zlib, gzip or zstd");
    struct inflation inflation = {0};
    const wick_status status =
        inflation_read_whole(context, &inflation, from, from_count, to, count);
    inflation_free(&inflation);
    return status;
}

static wick_status read_base64(wick_context *context, struct node layer, const char *text,
                               uint32_t *cells, size_t count)
{
    uint8_t *bytes = memory_get(context, strlen(text), 1);
    if (!bytes)
        return WICK_ERROR_MEMORY;
    const wick_status status =
        decompress(context, node_member(layer, "compression"), bytes, decode_base64(text, bytes),
                   (uint8_t *)cells, count * sizeof *cells);
    memory_free(context, bytes);
    for (size_t i = 0; status == WICK_OK && i < count; i++)
        cells[i] = get_little_endian((const uint8_t *)&cells[i], 4);
    return status;
}

uint32_t *tiled_read_cells(struct node layer, struct node holder, size_t count)
{
    wick_context *context = layer.file->builder->document->context;
    const struct node elements = node_member(holder, "cells");
    const struct node data = elements.json ? elements : node_member(holder, "data");
    const char *text = node_text(data);
    uint32_t *cells = memory_get(context, count, sizeof *cells);
    const wick_status status = !cells  ? WICK_ERROR_MEMORY
                               : !text ? read_list(data, cells, count)
                               : node_is(node_member(layer, "encoding"), "base64")
                                   ? read_base64(context, layer, text, cells, count)
                                   : read_csv(text, cells, count);
    if (status == WICK_ERROR_MEMORY)
        node_fault(holder, status, "out of memory");
    else if (status != WICK_OK)
        node_fault(holder, status,
                   "the data is damaged, or does not hold the %zu cells that its size needs",
                   count);
    if (!node_failed(holder))
        return cells;
    memory_free(context, cells);
    return NULL;
}
