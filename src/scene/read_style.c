/* Reading a style's palette and ramps. */
#include "document/palette/palette.h"
#include "fields/parse.h"
#include "scene/reader.h"

bool use_named_palette(wick_scene *scene, const char *word)
{
    const bool is_ega = word && text_same(word, "ega");
    scene->palette = NULL;
    scene->setup.style.palette = is_ega ? palette_ega : (wick_palette){0};
    scene->palette_from_art = word && text_same(word, "art");
    return is_ega || scene->palette_from_art;
}

void read_palette(struct reader *reader, const cJSON *node, const struct scene_key *key,
                  void *member)
{
    if (!use_named_palette(reader->scene, cJSON_GetStringValue(node)))
        read_file(reader, node, key, member);
}

static wick_palette read_ramp(struct reader *reader, const cJSON *list)
{
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) < 2) {
        json_expected(reader->json, list,
                      "a ramp: a list of two or more colours, from dark to light");
        return (wick_palette){0};
    }
    uint8_t(*colors)[3] = reader_list(reader, list, WICK_MAX_PALETTE, "colours", sizeof *colors);
    int count = 0;
    for (const cJSON *item = colors ? list->child : NULL; item; item = item->next, count++) {
        const int color = cJSON_IsString(item) ? parse_hex_color(item->valuestring) : -1;
        if (color < 0)
            json_expected(reader->json, item, "a colour of the art, as \"#rrggbb\"");
        for (int channel = 0; channel < 3; channel++)
            colors[count][channel] = (uint8_t)((unsigned)color >> (16 - 8 * channel));
    }
    return (wick_palette){(const uint8_t(*)[3])colors, count};
}

void read_ramps(struct reader *reader, const cJSON *node, const struct scene_key *key, void *member)
{
    wick_scene *scene = member;
    (void)key;
    scene->ramps_from_art = cJSON_IsString(node) && text_same(node->valuestring, "auto");
    if (scene->ramps_from_art ||
        !(cJSON_IsArray(node) || json_expected(reader->json, node, "\"auto\", or a list of ramps")))
        return;
    wick_palette *lists = reader_list(reader, node, WICK_MAX_PALETTE, "ramps", sizeof *lists);
    int count = 0;
    for (const cJSON *list = lists ? node->child : NULL; list; list = list->next)
        lists[count++] = read_ramp(reader, list);
    scene->setup.style.ramps = (wick_ramps){lists, count};
}
