/* Aseprite files: their first frames, whole and as each kind of map. */
#include "document/document.h"

#include "fuzz/fuzz.h"

#include "codec/bytes.h"

/* Mends the file's size, or a change of length would never get past the header. */
size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    count = mutate_bytes(bytes, count, capacity);
    if (count >= 4 && seed % 32)
        put_little_endian(bytes, 4, (uint32_t)count);
    return count;
}

void fuzz(const char *bytes, size_t count)
{
    struct document *document;
    save_bytes("in.aseprite", bytes, count);
    if (succeeded(document_open(context, "in.aseprite", NULL, &document, &report)))
        draw_document(document);
    document_close(document);
}
