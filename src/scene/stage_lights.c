#include "scene/stage_lights.h"

#include "document/name_list.h"
#include "fields/fields.h"

enum {
    /* Objects' flickers count down from here, below every seed that the scene's reader gives. */
    FIRST_OBJECT_SEED = -(1 << 24)
};

struct placing {
    struct stage_lights *list;
    const wick_scene *scene;
    const struct scene_light *model; /* of the class whose objects are being visited */
    wick_report *report;
};

static wick_status append(const struct placing *placing, const struct scene_light *light)
{
    struct stage_lights *list = placing->list;
    if (list->count == WICK_MAX_LIGHTS)
        return report_fault_at(placing->report, WICK_ERROR_LIMIT, light->where,
                               "goes past the limit of %d lights", WICK_MAX_LIGHTS);
    struct scene_light *items = memory_grow(list->arena.context, list->items, &list->capacity,
                                            (size_t)list->count + 1, sizeof *items);
    if (!items)
        return report_no_memory(placing->report, placing->scene->path);
    list->items = items;
    items[list->count++] = *light;
    return WICK_OK;
}

/* ---- A level's objects ---- */

/* What an object's properties may replace. */
struct properties {
    wick_color color;
    double radius, intensity;
    int flicker;
    bool enabled;
};

enum {
    COLOR,
    RADIUS,
    INTENSITY,
    FLICKER,
    ENABLED,
    PROPERTY_COUNT
};

static const wick_field property_fields[PROPERTY_COUNT] = {
    WICK_FIELD(COLOR, struct properties, color, ""),
    WICK_FIELD(NUMBER, struct properties, radius, "", .max = 1e6),
    WICK_FIELD(NUMBER, struct properties, intensity, "", .max = 1e6),
    WICK_FIELD(CHOICE, struct properties, flicker, "", .choices = flicker_names + FLICKER_CANDLE),
    WICK_FIELD(FLAG, struct properties, enabled, ""),
};

/* Editors write an empty value for a property that is declared but not set. */
static const struct level_property *find_property(const struct level_property *property, int field)
{
    while (property &&
           !(text_same(property->name, property_fields[field].name) && *property->value))
        property = property->next;
    return property;
}

static bool turns_off(const struct level_property *flicker)
{
    return flicker && (text_same(flicker->value, "none") || text_same(flicker->value, "false"));
}

/* `found` gets the property of each field, or NULL. */
static wick_status read_properties(const struct level_property *first,
                                   const struct level_property *found[PROPERTY_COUNT],
                                   struct properties *values, wick_report *report)
{
    for (int i = 0; i < PROPERTY_COUNT; i++) {
        const wick_field *field = &property_fields[i];
        struct phrase why;
        found[i] = find_property(first, i);
        if (found[i] && !(i == FLICKER && turns_off(found[i])) &&
            !field_from_text(field, found[i]->value, field_member(field, values), &why))
            return report_fault_at(report, WICK_ERROR_DATA, found[i]->where, "the light's %s: %s",
                                   field->name, why.text);
    }
    return WICK_OK;
}

/* Returns false if memory runs out. */
static bool set_constant(struct arena *arena, const struct track **member, struct track_value value)
{
    struct track *track = arena_get(arena, 1, sizeof *track + sizeof *track->keys);
    if (track) {
        track->count = 1;
        track->keys->value = value;
    }
    *member = track;
    return track;
}

/* Each object flickers on its own, unless the scene gives a seed. */
static bool set_flicker(struct stage_lights *list, struct scene_light *light,
                        const struct flicker *model, bool keeps_seed)
{
    struct flicker *flicker = arena_get(&list->arena, 1, sizeof *flicker);
    if (flicker) {
        *flicker = *model;
        flicker->seed = keeps_seed ? model->seed : FIRST_OBJECT_SEED - list->count;
    }
    light->flicker = flicker;
    return flicker;
}

static wick_status place_object(void *user, wick_vector center, const struct level_property *first)
{
    const struct placing *placing = user;
    struct arena *arena = &placing->list->arena;
    struct scene_light light = *placing->model;
    const struct level_property *found[PROPERTY_COUNT] = {0};
    struct properties own = {.enabled = light.enabled};
    const wick_status status = read_properties(first, found, &own, placing->report);
    if (status != WICK_OK)
        return status;
    light.origin = center;
    light.enabled = own.enabled;
    bool has_memory = true;
    if (found[COLOR]) {
        const wick_color color =
            color_in_space(own.color, found[COLOR]->value, placing->scene->setup.space);
        has_memory &=
            set_constant(arena, &light.color, (struct track_value){{color.r, color.g, color.b}});
    }
    if (found[RADIUS])
        has_memory &=
            set_constant(arena, &light.radius, (struct track_value){{[LENGTH_PART] = own.radius}});
    if (found[INTENSITY])
        has_memory &= set_constant(arena, &light.intensity, (struct track_value){{own.intensity}});
    if (turns_off(found[FLICKER]))
        light.flicker = NULL;
    else if (found[FLICKER])
        has_memory &= set_flicker(placing->list, &light,
                                  &flicker_defaults[FLICKER_CANDLE + own.flicker], false);
    else if (light.flicker)
        has_memory &= set_flicker(placing->list, &light, light.flicker, light.flicker->seed >= 0);
    return has_memory ? append(placing, &light)
                      : report_no_memory(placing->report, placing->scene->path);
}

/* ---- The whole list ---- */

/* `solo` is the name of any number of lights, or else the number of one. A level may have no object
 * of a class, and then no light is left. */
static wick_status enable_only_solo(struct stage_lights *list, const wick_scene *scene,
                                    wick_report *report)
{
    struct name_list names = {0};
    bool found = false;
    for (int i = 0; i < scene->light_count + scene->level.light_count; i++) {
        const char *name = i < scene->light_count
                               ? scene->lights[i].name
                               : scene->level.lights[i - scene->light_count].name;
        found |= name && text_same(name, scene->solo);
        name_list_add(&names, name ? name : "");
    }
    int number = -1;
    if (!found)
        wick_field_parse(&(wick_field){"solo", WICK_FIELD_INTEGER}, scene->solo, &number, NULL);
    for (int i = 0; i < list->count; i++) {
        struct scene_light *light = &list->items[i];
        found |= light->enabled =
            i == number || (light->name && text_same(light->name, scene->solo));
    }
    if (found)
        return WICK_OK;
    if (!list->count)
        return name_list_refuse(&names, scene->path, "light", scene->solo, report);
    return report_fault(
        report, WICK_ERROR_DATA, scene->path, "has no light \"%s\"; give a number from 0 to %d%s%s",
        scene->solo, list->count - 1, *name_list_finish(&names) ? ", or one of " : "", names.text);
}

wick_status stage_lights_create(struct stage_lights *list, wick_context *context,
                                const wick_scene *scene, const struct level *level,
                                wick_report *report)
{
    *list = (struct stage_lights){{context}};
    struct placing placing = {list, scene, .report = report};
    wick_status status = WICK_OK;
    for (int i = 0; i < scene->light_count && status == WICK_OK; i++)
        status = append(&placing, &scene->lights[i]);
    for (int i = 0; level && i < scene->level.light_count && status == WICK_OK; i++) {
        placing.model = &scene->level.lights[i];
        status = level_visit_objects(level, placing.model->name, place_object, &placing,
                                     placing.model->where, report);
    }
    if (status == WICK_OK && scene->solo)
        status = enable_only_solo(list, scene, report);
    for (int i = 0; i < list->count; i++) {
        struct scene_light *light = &list->items[i];
        list->flickers |= light->flicker != NULL;
        if (!light->enabled) {
            *light = (struct scene_light){wick_light_defaults(), .where = light->where};
            light->plain.radius = 0;
        }
    }
    return status;
}

void stage_lights_free(struct stage_lights *list)
{
    if (list->items)
        memory_free(list->arena.context, list->items);
    arena_free(&list->arena);
}
