/* Reading a scene's tiles: the legend, and a map of characters or the name of an image. */
#include "document/palette/palette.h"
#include "fields/parse.h"
#include "fields/utf8.h"
#include "scene/legend.h"
#include "scene/reader.h"

void read_tiles(struct reader *reader, const cJSON *node, const struct scene_key *key, void *member)
{
    wick_scene *scene = member;
    scene->tiles.given = true;
    scene->tiles.where = reader_location(reader, node);
    scene->setup.ambient = (wick_color){0};
    reader->colored_legend = cJSON_IsString(json_member(node, "map"));
    scene->tiles.has_size = json_member(node, "size");
    reader->level_supplies = json_member(json_member(reader->json->root, "level"), "tiles");
    if (reader->level_supplies && json_member(node, "map"))
        json_fault(reader->json, json_member(node, "map"),
                   "is not used, since the \"tiles\" under \"level\" make the map");
    read_object(reader, node, key->keys, scene);
    reader->level_supplies = false;
}

/* ---- The legend ---- */

/* What a member's key stands for in the map; or -1, with the fault added. */
static int read_code(struct reader *reader, const cJSON *member)
{
    const char *text = member->string;
    uint32_t character;
    if (reader->colored_legend) {
        const int color =
            text_same(text, "transparent") ? PALETTE_TRANSPARENT : parse_hex_color(text);
        if (color < 0)
            json_fault(reader->json, member,
                       "the map is an image, so a key of the legend is a colour, \"#rrggbb\"");
        return color;
    }
    if (*text && !text[utf8_decode(text, &character)])
        return (int)character;
    json_fault(reader->json, member, "the map is text, so a key of the legend is one character");
    return -1;
}

static void read_kind(struct reader *reader, const cJSON *object, struct scene_kind *kind)
{
    kind->plain = wick_tile_kind_defaults();
    read_object(reader, object, kind_keys, kind);
    const wick_color bounce = kind->plain.reflectance;
    if (bounce.r > 1 || bounce.g > 1 || bounce.b > 1)
        json_fault(reader->json, json_member(object, "reflectance"),
                   "cannot be above 1, which returns all the light");
    if (kind->flicker && kind->flicker->wander)
        json_fault(reader->json, json_member(json_member(object, "flicker"), "wander"),
                   "does not apply to a tile; a \"glow\" light can move");
}

/* "#FFF" and "#ffffff" are different keys, and one colour. */
static void refuse_repeated_colors(struct reader *reader, const cJSON *legend)
{
    const struct scene_tiles *tiles = &reader->scene->tiles;
    for (int i = 1; i < tiles->kind_count; i++)
        if (tiles->legend[i].code >= 0 && tiles->legend[i].code == tiles->legend[i - 1].code)
            json_fault(reader->json, legend, "repeats the colour #%06x",
                       (unsigned)tiles->legend[i].code);
}

void read_legend(struct reader *reader, const cJSON *node, const struct scene_key *key,
                 void *member)
{
    struct scene_tiles *tiles = &((wick_scene *)member)->tiles;
    (void)key;
    if (!json_is_object(reader->json, node))
        return;
    const size_t most = (size_t)cJSON_GetArraySize(node);
    if (most > WICK_MAX_TILE_KINDS) {
        json_fault_as(reader->json, WICK_ERROR_LIMIT, node, "is past the limit of %d kinds of tile",
                      WICK_MAX_TILE_KINDS);
        return;
    }
    tiles->kinds = reader_get(reader, most, sizeof *tiles->kinds);
    tiles->legend = reader_get(reader, most, sizeof *tiles->legend);
    if (!tiles->kinds || !tiles->legend)
        return;
    reader->legend_is_valid = true;
    for (const cJSON *entry = node->child; entry; entry = entry->next) {
        if (text_find(entry->string, json_remark_keys) >= 0)
            continue;
        const int index = tiles->kind_count++, code = read_code(reader, entry);
        reader->legend_is_valid &= code >= 0;
        tiles->legend[index] = (struct legend_entry){code, index};
        read_kind(reader, entry, &tiles->kinds[index]);
    }
    legend_sort(tiles);
    refuse_repeated_colors(reader, node);
}

/* ---- The map ---- */

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

/* The length that the rows share; or 0, with the faults added. */
static int measure_rows(struct json *json, const cJSON *list)
{
    const int faults_before = json->fault_count;
    int columns = -1, row = 0;
    for (const cJSON *item = list->child; item; item = item->next, row++) {
        const char *text;
        if (!json_text(json, item, &text))
            continue;
        const int length = count_characters(text);
        if (columns < 0)
            columns = length;
        if (length != columns)
            json_fault(json, item,
                       "row %d (counted from 0) has %d tiles but the first has %d; the rows must "
                       "be the same length",
                       row, length, columns);
    }
    if (json->fault_count > faults_before)
        return 0;
    if (columns <= 0)
        return json_fault(json, list, "has no tiles");
    if (columns > WICK_MAX_SIDE || row > WICK_MAX_SIDE)
        return json_fault_as(json, WICK_ERROR_LIMIT, list,
                             "%dx%d tiles are past the limit of %d a side", columns, row,
                             WICK_MAX_SIDE);
    return columns;
}

static void read_row(struct reader *reader, const cJSON *item, int row, uint16_t *cells)
{
    const char *text = item->valuestring;
    uint32_t known = 0, character;
    int kind = -1;
    for (int column = 0; *text; column++) {
        const int length = utf8_decode(text, &character);
        if (character != known)
            kind = legend_find(&reader->scene->tiles, (int)character);
        if (character != known && kind < 0)
            json_fault(reader->json, item,
                       "\"%.*s\" at row %d, column %d (counted from 0) is not in the legend",
                       length, text, row, column);
        known = character;
        cells[column] = (uint16_t)kind;
        text += length;
    }
}

static void read_rows(struct reader *reader, const cJSON *list, wick_tile_map *map)
{
    const int columns = measure_rows(reader->json, list), rows = cJSON_GetArraySize(list);
    if (!columns || !reader->legend_is_valid)
        return;
    uint16_t *cells = reader_get(reader, (size_t)columns * (size_t)rows, sizeof *cells);
    if (!cells)
        return;
    *map = (wick_tile_map){columns, rows, cells};
    int row = 0;
    for (const cJSON *item = list->child; item; item = item->next, cells += columns)
        read_row(reader, item, row++, cells);
}

void read_tile_map(struct reader *reader, const cJSON *node, const struct scene_key *key,
                   void *member)
{
    wick_scene *scene = member;
    if (cJSON_IsArray(node))
        read_rows(reader, node, &scene->setup.tiles.map);
    else if (!cJSON_IsString(node))
        json_expected(reader->json, node, "a list of rows, or the name of an image");
    else if (reader->legend_is_valid)
        read_file(reader, node, key, &scene->tiles.image);
}
