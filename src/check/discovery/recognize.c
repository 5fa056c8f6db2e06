#include "check/discovery/recognize.h"

#include "base/file.h"
#include "base/system.h"
#include "scene/keys.h"

/* What one member says for its object being ours. */
enum {
    UNKNOWN = -2,
    MISFIT = -1,
    FITS = 2,
    TELLING = 4
};

/* The key that `name` is, or is a slip for; or NULL. */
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

/* Much else in a game has a type, a colour or a position. */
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
            return TELLING;
        return is_exact && !cJSON_IsString(member) ? FITS : UNKNOWN;
    }
    if (key->keys && cJSON_IsObject(member) && weigh_object(member, key->keys) > 0)
        return TELLING;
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

bool has_scene_shape(const cJSON *root)
{
    if (!cJSON_IsObject(root))
        return cJSON_IsArray(root) && are_lights(root);
    const char *schema = cJSON_GetStringValue(json_member(root, "$schema"));
    return (schema && strstr(schema, "wick")) || weigh_object(root, scene_keys) > 0;
}

/* ---- Text that has no tree ---- */

struct skim {
    FILE *stream;
    char word[32]; /* the start of the last string */
    int64_t depth, known, unknown;
    bool is_list;
};

static bool skip_string(struct skim *skim)
{
    size_t length = 0;
    int letter;
    while ((letter = getc(skim->stream)) != '"' && letter >= ' ') {
        if (length + 1 < sizeof skim->word)
            skim->word[length++] = (char)letter;
        if (letter == '\\')
            (void)getc(skim->stream);
    }
    skim->word[length] = '\0';
    return letter == '"';
}

static bool skip_comment(FILE *stream)
{
    const int kind = getc(stream);
    for (int last = 0, letter; (letter = getc(stream)) != EOF; last = letter)
        if (kind == '/' ? letter == '\n' : last == '*' && letter == '/')
            return kind == '/' || kind == '*';
    return kind == '/';
}

/* Counts the outermost keys. Returns whether every bracket, string and comment is closed. */
static bool skim_keys(struct skim *skim)
{
    for (int letter; (letter = getc(skim->stream)) != EOF;) {
        if (letter == '#' || (letter == '"' && !skip_string(skim)) ||
            (letter == '/' && !skip_comment(skim->stream)))
            return false;
        skim->is_list |= letter == '[' && !skim->depth;
        skim->depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        if (letter != ':' || skim->depth != 1 + skim->is_list ||
            text_find(skim->word, json_remark_keys) >= 0)
            continue;
        const struct scene_key *key =
            key_meant(skim->is_list ? light_keys : scene_keys, skim->word);
        ++*(key ? &skim->known : &skim->unknown);
    }
    return !skim->depth && !ferror(skim->stream);
}

bool is_foreign_json(const struct json *json, bool any_key_counts)
{
    const bool is_read_elsewhere = json->is_dialect || json->status == WICK_ERROR_LIMIT;
    struct skim skim = {0};
    if (!is_read_elsewhere || file_open(json->name, &skim.stream, NULL) != WICK_OK)
        return false;
    const bool is_whole = skim_keys(&skim);
    system_close(skim.stream);
    return is_whole && (!skim.known || (!any_key_counts && skim.known < skim.unknown));
}
