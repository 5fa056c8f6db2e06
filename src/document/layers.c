/* Choosing which layers of a document to draw. */
#include "document/document.h"

#include "base/rect.h"
#include "base/report.h"
#include "document/map_names.h"
#include "document/name_list.h"

#include <string.h>

/* For layers that are no part of the colour, but that no renderer map stands for. */
#define OTHER_DATA WICK_MAP_COUNT

static wick_map map_of_kind(wick_kind kind)
{
    static const wick_map maps[] = {
        [WICK_KIND_NORMAL] = WICK_MAP_NORMAL,    [WICK_KIND_HEIGHT] = WICK_MAP_HEIGHT,
        [WICK_KIND_PACKED] = WICK_MAP_PACKED,    [WICK_KIND_SPECULAR] = WICK_MAP_SPECULAR,
        [WICK_KIND_GLOSS] = WICK_MAP_GLOSS,      [WICK_KIND_STENCIL] = WICK_MAP_STENCIL,
        [WICK_KIND_EMISSIVE] = WICK_MAP_EMISSIVE};
    return (size_t)kind < COUNT_OF(maps) ? maps[kind] : WICK_MAP_COLOR;
}

/* A single letter may as well be a direction or a size, so "body_n" is a map only if a layer "body"
 * lies near it. */
static bool has_base_layer(const struct document *document, int index)
{
    const char *name = document->layers[index].name;
    const int end = min_int(index + WICK_MAP_COUNT, document->layer_count);
    for (int i = max_int(index - WICK_MAP_COUNT, 0); i < end; i++) {
        const size_t length = strlen(document->layers[i].name);
        if (strlen(name) == length + 2 && strncmp(name, document->layers[i].name, length) == 0)
            return true;
    }
    return false;
}

/* These maps have no kind of their own, since `wick check` treats them alike. */
static wick_map data_map_by_name(const char *name)
{
    static const struct {
        const char *ending;
        wick_map map;
    } words[] = {{"ao", WICK_MAP_OCCLUSION},
                 {"occlusion", WICK_MAP_OCCLUSION},
                 {"rough", WICK_MAP_ROUGHNESS},
                 {"roughness", WICK_MAP_ROUGHNESS},
                 {"metallic", WICK_MAP_METALLIC},
                 {"metalness", WICK_MAP_METALLIC},
                 {"orm", WICK_MAP_ORM}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_ends_with(name, words[i].ending))
            return words[i].map;
    return OTHER_DATA;
}

static wick_map map_by_name(const struct document *document, int index)
{
    const char *name = document->layers[index].name;
    const struct name_meaning meaning = name_meaning_of(name);
    /* Animators draw a "rough" first, and hide it once they have drawn over it. */
    const bool is_sketch = !document->layers[index].visible && text_ends_with(name, "rough");
    if (is_sketch || meaning.is_widget_state ||
        (meaning.is_terse && !has_base_layer(document, index)))
        return WICK_MAP_COLOR;
    if (meaning.kind == WICK_KIND_DATA)
        return data_map_by_name(name);
    return text_ends_with(name, "fluorescence") ? WICK_MAP_FLUORESCENCE : map_of_kind(meaning.kind);
}

/* Whether `path` names the layer, alone or after some of its groups, as in "body/arm". */
static bool is_named(const struct document *document, int index, const char *path)
{
    for (size_t length = strlen(path); index >= 0; index = document->layers[index].parent) {
        const char *name = document->layers[index].name;
        const size_t own = strlen(name);
        if (own > length || strncmp(path + length - own, name, own) != 0)
            return false;
        if (own == length)
            return true;
        length -= own + 1;
        if (path[length] != '/')
            return false;
    }
    return false;
}

/* What follows from a layer's name and switch, and from those of its groups. */
struct layer_role {
    wick_map map;
    bool visible;
    bool visible_as_map; /* as `visible`, but ignoring the switch of the layer named as the map */
};

/* A layer or group that `part` names stands for the whole document, even if it is hidden. Returns
 * whether there is one. */
static bool assign_roles(const struct document *document, bool any_case, struct layer_role *roles)
{
    const struct layer_role root = {WICK_MAP_COLOR, true, true}, outside = {WICK_MAP_COLOR};
    const char *part = document->part;
    bool found = !part;
    for (int i = 0; i < document->layer_count; i++) {
        const struct layer *layer = &document->layers[i];
        if (part && (any_case ? text_same(layer->name, part) : is_named(document, i, part))) {
            roles[i] = root;
            found = true;
            continue;
        }
        const struct layer_role top_level = part ? outside : root;
        const struct layer_role group = layer->parent < 0 ? top_level : roles[layer->parent];
        const wick_map map = group.map == WICK_MAP_COLOR ? map_by_name(document, i) : group.map;
        roles[i] =
            (struct layer_role){map, group.visible && layer->visible,
                                group.visible_as_map && (layer->visible || map != group.map)};
    }
    return found;
}

wick_status document_classify_layers(struct document *document, wick_report *report)
{
    struct layer_role *roles =
        arena_get(&document->arena, (size_t)document->layer_count, sizeof *roles);
    if (!roles)
        return report_no_memory(report, document->path);
    document->roles = roles;
    if (assign_roles(document, false, roles) || assign_roles(document, true, roles))
        return WICK_OK;
    if (document->decoder.codec)
        return report_fault(report, WICK_ERROR_DATA, document->path,
                            "has no layer \"%s\" for wick, which reads a %s file as one flat "
                            "picture; export that layer as a file of its own",
                            document->part, document->decoder.codec->name);
    struct name_list names = {0};
    for (int i = 0; i < document->layer_count; i++)
        name_list_add(&names, document->layers[i].name);
    return name_list_refuse(&names, document->path, "layer", document->part, report);
}

static bool belongs_to(struct layer_role role, wick_map map, bool even_hidden)
{
    if (map == EVERY_LAYER)
        return role.visible;
    return role.map == map && (even_hidden ? role.visible_as_map : role.visible);
}

static bool has_layer(const struct document *document, wick_map map, bool even_hidden)
{
    for (int i = 0; i < document->layer_count; i++)
        if (belongs_to(document->roles[i], map, even_hidden))
            return true;
    return false;
}

bool document_has_map(const struct document *document, wick_map map)
{
    return map == WICK_MAP_COLOR || map == EVERY_LAYER || document->draws_map[map] ||
           (has_layer(document, map, true) && has_layer(document, WICK_MAP_COLOR, false));
}

wick_status document_choose(struct document *document, wick_map map, struct layer_choice *choice,
                            wick_report *report)
{
    const bool is_drawn = map != EVERY_LAYER && document->draws_map[map];
    *choice = (struct layer_choice){.map = is_drawn ? map : WICK_MAP_COLOR};
    if (!document->layer_count)
        return WICK_OK;
    bool *shown = arena_get(&document->arena, (size_t)document->layer_count, sizeof *shown);
    if (!shown)
        return report_no_memory(report, document->path);
    if (is_drawn || !has_layer(document, map, true))
        map = WICK_MAP_COLOR;
    /* A file whose only layer is called "normal" or "height" is just that picture. */
    if (!has_layer(document, map, true))
        map = EVERY_LAYER;
    /* Artists hide a map's layer while they paint the colour, so it counts even then. But where one
     * layer of a map is visible, the hidden ones are taken for drafts. */
    const bool even_hidden = !has_layer(document, map, false);
    for (int i = document->layer_count - 1; i >= 0; i--) {
        shown[i] |= belongs_to(document->roles[i], map, even_hidden);
        if (shown[i] && document->layers[i].parent >= 0)
            shown[document->layers[i].parent] = true;
    }
    choice->shown = shown;
    return WICK_OK;
}
