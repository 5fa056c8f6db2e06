#include "check/discovery/recognize.h"

#include "base/file.h"
#include "base/system.h"
#include "scene/keys.h"

/* What one member adds to the evidence that its object is part of a scene. */
enum {
    UNKNOWN = -2,
    MISFIT = -1,
    FITS = 2,
    CONVINCING = 4
};

/* The key that `name` is, or is a typo for; or NULL. */
static const struct scene_key *key_meant(const struct scene_key *keys, const char *name)
{
    struct suggestion suggestion = {name};
    const struct scene_key *nearest = NULL;
    for (const struct scene_key *key = keys; key->field.name; key++) {
        if (text_same(name, key->field.name))
            return key;
        suggestion_offer(&suggestion, key->field.name);
        nearest = suggestion.best == key->field.name ? key : nearest;
    }
    return nearest;
}

static bool is_choice(const cJSON *value, const char *const *choices)
{
    return cJSON_IsString(value) && text_find(value->valuestring, choices) >= 0;
}

static bool fits(const struct scene_key *key, const cJSON *value)
{
    if (key->has_keyframes && json_member(value, "keys"))
        return true;
    if (key->shape == SHAPE_COLOR || key->field.type == WICK_FIELD_COLOR)
        return cJSON_IsNumber(value) || (cJSON_IsArray(value) && cJSON_IsNumber(value->child)) ||
               (cJSON_IsString(value) && *value->valuestring == '#');
    switch (key->shape) {
    case SHAPE_PLAIN:
    case SHAPE_NUMBER:
        return key->field.choices                   ? is_choice(value, key->field.choices)
               : key->field.type == WICK_FIELD_FLAG ? cJSON_IsBool(value)
                                                    : cJSON_IsNumber(value);
    case SHAPE_POSITION:
    case SHAPE_POINT:
    case SHAPE_DIRECTION:
        return cJSON_IsArray(value);
    case SHAPE_MATERIAL:
        return is_choice(value, material_names);
    case SHAPE_GROUP:
    case SHAPE_TILES:
        return false;
    default:
        return true;
    }
}

static int weigh_object(const cJSON *object, const struct scene_key *keys);

/* Many other lists in a game have a type, a colour or a position, so each item is weighed. */
static bool are_lights(const cJSON *list)
{
    int weight = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        const cJSON *type = json_member(item, "type");
        const bool has_light_type = is_choice(type, light_keys->field.choices);
        if (has_light_type || json_member(item, "position"))
            weight += weigh_object(item, light_keys) + (has_light_type ? FITS : type ? MISFIT : 0);
        else
            weight += UNKNOWN;
    }
    return weight > 0;
}

static int weigh_member(const cJSON *member, const struct scene_key *keys)
{
    const struct scene_key *key = key_meant(keys, member->string);
    if (!key)
        return UNKNOWN;
    const bool is_exact = text_same(member->string, key->field.name);
    if (key->shape == SHAPE_LIGHTS) {
        if (cJSON_IsArray(member) && (are_lights(member) || (is_exact && !member->child)))
            return CONVINCING;
        return is_exact && !cJSON_IsString(member) ? FITS : UNKNOWN;
    }
    if (key->keys && cJSON_IsObject(member) && weigh_object(member, key->keys) > 0)
        return CONVINCING;
    return fits(key, member) ? FITS : is_exact ? MISFIT : UNKNOWN;
}

static int weigh_object(const cJSON *object, const struct scene_key *keys)
{
    int weight = 0;
    for (const cJSON *member = object->child; member; member = member->next)
        if (text_find(member->string, json_remark_keys) < 0)
            weight += weigh_member(member, keys);
    return weight;
}

static bool has_scene_key(const cJSON *object)
{
    for (const struct scene_key *key = scene_keys; key->field.name; key++)
        if (json_member(object, key->field.name))
            return true;
    return false;
}

bool json_is_scene(const cJSON *root, bool is_named)
{
    if (!cJSON_IsObject(root))
        return cJSON_IsArray(root) &&
               (are_lights(root) || (is_named && json_member(root->child, "position")));
    const char *schema = cJSON_GetStringValue(json_member(root, "$schema"));
    return (schema && strstr(schema, "wick")) || weigh_object(root, scene_keys) > 0 ||
           (is_named && has_scene_key(root));
}

/* ---- Text that does not parse ---- */

/* Counts the keys of the outermost object, or of the objects in the outermost list. */
struct key_count {
    char word[32]; /* the start of the last string */
    int64_t depth, known, unknown;
    bool is_list, has_lights;
};

static void read_string(FILE *stream, struct key_count *count)
{
    size_t length = 0;
    for (int letter; (letter = getc(stream)) != '"' && letter >= ' ';) {
        if (length + 1 < sizeof count->word)
            count->word[length++] = (char)letter;
        if (letter == '\\')
            (void)getc(stream);
    }
    count->word[length] = '\0';
}

static void count_key(struct key_count *count)
{
    const struct scene_key *key = key_meant(count->is_list ? light_keys : scene_keys, count->word);
    if (text_find(count->word, json_remark_keys) < 0)
        ++*(key ? &count->known : &count->unknown);
    count->has_lights |= key && (key->shape == SHAPE_LIGHTS || key->shape == SHAPE_POSITION);
}

bool broken_json_is_scene(const char *path, bool is_named)
{
    FILE *stream;
    struct key_count count = {0};
    if (file_open(path, &stream, NULL) != WICK_OK)
        return true;
    for (int letter; (letter = getc(stream)) != EOF;) {
        if (letter == '"')
            read_string(stream, &count);
        count.is_list |= letter == '[' && !count.depth && !count.known && !count.unknown;
        count.depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        if (letter == ':' && count.depth == 1 + count.is_list)
            count_key(&count);
    }
    system_close(stream);
    if (is_named)
        return count.known || !count.unknown;
    return count.known > 2 * count.unknown && (count.has_lights || count.known > 1);
}
