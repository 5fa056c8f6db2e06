/* Tiled maps, as XML and JSON, and LDtk projects: drawn, and searched for walls and objects. */
#include "document/level/level.h"

#include "fuzz/fuzz.h"

#include <string.h>

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return mutate_text(bytes, count, capacity, seed);
}

static wick_status visit(void *user, wick_vector center, const struct level_property *properties)
{
    (void)user;
    require(center.x - center.x == 0 && center.y - center.y == 0, "an object has a position");
    for (; properties; properties = properties->next)
        require(*properties->name && *properties->value, "a property has a name and a value");
    return WICK_OK;
}

static void search(struct document *document)
{
    static const char *const names[] = {"Walls", "collision", "Torch", "Walls:1"};
    struct level *level = document_level(document);
    wick_image *mask = NULL;
    if (!level || !succeeded(wick_image_create(context, document->info.width, document->info.height,
                                               WICK_GRAY8, &mask, &report)))
        return;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        succeeded(
            level_mark(level, names[i], wick_image_view(mask), (struct location){0}, &report));
        succeeded(level_visit_objects(level, names[i], visit, NULL, (struct location){0}, &report));
    }
    wick_image_free(mask);
}

void fuzz(const char *bytes, size_t count)
{
    struct document *document;
    /* XML is full of slashes, so this looks only for the ways in which a path can start or climb.
     */
    static const char *const escapes[] = {"\"/", "'/", "..", "&#", "\\"};
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        if (memmem(bytes, count, escapes[i], strlen(escapes[i])))
            return;
    if (memchr(bytes, 0, count))
        return;
    save_bytes("in", bytes, count);
    if (succeeded(document_open(context, "in", NULL, &document, &report))) {
        draw_document(document);
        search(document);
    }
    document_close(document);
}
