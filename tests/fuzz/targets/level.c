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

/* XML is full of slashes, so may_leave_folder would refuse it all. The one in "/> ends a tag. */
static bool may_start_or_climb_a_path(const char *text)
{
    for (const char *at = text; (at = strpbrk(at, "\"'")); at++)
        if (at[1] == '/' && at[2] != '>')
            return true;
    return strstr(text, "..") || strstr(text, "&#") || strchr(text, '\\');
}

/* A tile set, a template and a level that the input can name. */
static void save_other_files(void)
{
    static const char *const files[][2] = {
        {"set.tsx", "<tileset tilewidth='4' tileheight='4'><image source='art.png'/></tileset>"},
        {"lamp.tx", "<template><tileset firstgid='1' source='set.tsx'/>"
                    "<object type='Torch' gid='2' width='4' height='8'/></template>"},
        {"attic.ldtkl", "{\"pxWid\": 8, \"pxHei\": 8, \"layerInstances\": []}"}};
    static bool saved;
    for (size_t i = 0; !saved && i < COUNT_OF(files); i++)
        save_bytes(files[i][0], files[i][1], strlen(files[i][1]));
    saved = true;
}

void fuzz(const char *bytes, size_t count)
{
    struct document *document;
    if (memchr(bytes, 0, count) || may_start_or_climb_a_path(bytes))
        return;
    save_other_files();
    save_bytes("in", bytes, count);
    if (succeeded(document_open(context, "in", strstr(bytes, "Attic") ? "Attic" : NULL, &document,
                                &report))) {
        draw_document(document);
        search(document);
    }
    document_close(document);
}
