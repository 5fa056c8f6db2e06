#include "base/stamp.h"

#include "base/system.h"

#include <isa-l/crc.h>
#include <string.h>

void stamp_add(struct stamp *stamp, const void *bytes, size_t count)
{
    stamp->checksum = crc32_gzip_refl(stamp->checksum, bytes, count);
    stamp->length += count;
}

const char *stamp_text(struct stamp *stamp)
{
    snprintf(stamp->text, sizeof stamp->text, "wick%04x%08x", (unsigned)(stamp->length & 0xffff),
             (unsigned)stamp->checksum);
    return stamp->text;
}

static bool add_from_stream(struct stamp *stamp, FILE *stream, uint64_t length)
{
    char block[1 << 14];
    while (stamp->length < length) {
        const uint64_t left = length - stamp->length;
        const size_t count = left < sizeof block ? (size_t)left : sizeof block;
        if (fread(block, 1, count, stream) != count)
            return false;
        stamp_add(stamp, block, count);
    }
    return true;
}

/* A format puts a few bytes of its own before the stamp, so each length in the tail is tried. */
static bool stream_is_stamped(FILE *stream, uint64_t length)
{
    struct stamp stamp = {0};
    char tail[STAMP_REACH];
    if (!add_from_stream(&stamp, stream, length > sizeof tail ? length - sizeof tail : 0))
        return false;
    const size_t count = fread(tail, 1, sizeof tail, stream);
    for (size_t end = 0; end < count; stamp_add(&stamp, tail + end++, 1)) {
        const char *text = stamp_text(&stamp);
        for (size_t start = end; start + STAMP_BYTES <= count; start++)
            if (memcmp(tail + start, text, STAMP_BYTES) == 0)
                return true;
    }
    return false;
}

bool stamp_is_intact(const char *path)
{
    const struct file_facts facts = system_file_facts(path);
    FILE *stream = facts.kind == FILE_REGULAR ? system_open_to_read(path) : NULL;
    if (!stream)
        return false;
    const bool intact = stream_is_stamped(stream, facts.bytes);
    system_close(stream);
    return intact;
}
