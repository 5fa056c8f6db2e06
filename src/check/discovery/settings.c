#include "check/discovery/settings.h"

#include "base/folder.h"
#include "check/discovery/glob.h"
#include "fields/json.h"
#include "maps/storage.h"

const char *const wick_kind_names[] = {"",         "normal",   "height", "packed",
                                       "color",    "specular", "gloss",  "stencil",
                                       "emissive", "data",     "scene",  NULL};
static const char *const image_kinds[] = {"",         "normal",   "height", "packed",
                                          "color",    "specular", "gloss",  "stencil",
                                          "emissive", "data",     NULL};

static const char *const severities[] = {"", "off", "warning", "error", NULL};

/* The index in `names` of the first `length` bytes of `text`, or -1. */
static int find_word(const char *text, size_t length, const char *const *names)
{
    char word[32];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    return length ? text_find(word, names) : -1;
}

/* Both add to what is there, so that the option can be given again. */
static const char *parse_rules(const char *text, void *value)
{
    do {
        const size_t length = strcspn(text, ",");
        const int rule = find_word(text, length, wick_rule_names);
        if (rule < 0)
            return "the name of a rule";
        *(uint32_t *)value |= 1U << rule;
        text += length;
    } while (*text++);
    return NULL;
}

static const char *parse_severities(const char *text, void *value)
{
    do {
        const size_t length = strcspn(text, ","), name = strcspn(text, "=,");
        const int rule = find_word(text, name, wick_rule_names);
        const int severity =
            name < length ? find_word(text + name + 1, length - name - 1, severities) : -1;
        if (rule < 0 || severity < 0)
            return "the name of a rule with =off, =warning or =error";
        ((uint8_t *)value)[rule] = (uint8_t)severity;
        text += length;
    } while (*text++);
    return NULL;
}

const wick_field wick_check_fields[] = {
    WICK_FIELD(CHOICE, wick_check_settings, as,
               "take every image for normal, height, packed, color, specular, gloss, stencil, "
               "emissive or data, whatever its name",
               .value_name = "KIND", .choices = image_kinds),
    WICK_FIELD(CHOICE, wick_check_settings, expect_green, "make the other direction an error",
               .choices = wick_green_names),
    WICK_FIELD(CHOICE, wick_check_settings, wrap, "the edges that must meet",
               .choices = storage_wrap_names),
    WICK_FIELD(FLAG, wick_check_settings, power_of_two, "each side must be a power of two"),
    WICK_FIELD(INTEGER, wick_check_settings, max_size, "no side may be longer; 0 for any",
               .max = WICK_MAX_SIDE),
    WICK_FIELD(FLAG, wick_check_settings, strict, "fail on warnings too"),
    WICK_FIELD(CHOICE, wick_check_settings, encoding, "where normal maps keep X, Y and Z",
               .choices = storage_encoding_names),
    WICK_FIELD(CUSTOM, wick_check_settings, ignore, "leave out a rule; may be given again",
               .value_name = "RULE", .choices = wick_rule_names, .parse = parse_rules),
    WICK_FIELD(CUSTOM, wick_check_settings, severity,
               "make a rule off, a warning or an error; may be given again",
               .value_name = "RULE=LEVEL", .parse = parse_severities),
    {0}};

enum {
    SETTING_COUNT = COUNT_OF(wick_check_fields) - 1,
    KEY_IGNORE = SETTING_COUNT - 2, /* those before it are plain values */
    KEY_SEVERITY,
    KEY_FILES = SETTING_COUNT,
    KEY_EXCLUDE,
    KEY_COUNT
};

struct config_entry {
    const char **globs;
    size_t glob_count;
    wick_check_settings settings;
    bool exclude;
    bool given[KEY_COUNT];
};

/* Every setting but `severity` is a flag, or as wide as an int. */
static size_t bytes_of(const wick_field *field)
{
    return field->type == WICK_FIELD_FLAG ? sizeof(bool) : sizeof(int);
}

static void copy_setting(int key, const wick_check_settings *from, wick_check_settings *to)
{
    const wick_field *field = &wick_check_fields[key];
    memcpy((char *)to + field->offset, (const char *)from + field->offset, bytes_of(field));
}

static void copy_severities(const wick_check_settings *from, wick_check_settings *to)
{
    for (size_t rule = 0; rule < COUNT_OF(to->severity); rule++)
        to->severity[rule] = from->severity[rule] ? from->severity[rule] : to->severity[rule];
}

static bool is_set(int key, const wick_check_settings *settings)
{
    const wick_field *field = &wick_check_fields[key];
    return memcmp((const char *)settings + field->offset, &(int){0}, bytes_of(field)) != 0;
}

/* A single value counts as a list of one. */
static const cJSON *first_of(const cJSON *node)
{
    return cJSON_IsArray(node) ? node->child : node;
}

static const cJSON *next_of(const cJSON *node, const cJSON *item)
{
    return item == node ? NULL : item->next;
}

static void read_globs(struct json *json, const cJSON *node, struct arena *arena,
                       struct config_entry *entry)
{
    entry->globs = arena_get(arena, (size_t)cJSON_GetArraySize(node) + 1, sizeof *entry->globs);
    for (const cJSON *item = first_of(node); item && entry->globs; item = next_of(node, item)) {
        const char *text;
        if (json_text(json, item, &text) &&
            !(entry->globs[entry->glob_count++] = arena_format(arena, "%s", text)))
            json_no_memory(json);
    }
    if (!entry->globs)
        json_no_memory(json);
}

static void read_severities(struct json *json, const cJSON *object, wick_check_settings *settings)
{
    static const wick_field level = {"severity", WICK_FIELD_CHOICE, .choices = severities};
    const cJSON *found[JSON_MAX_KEYS];
    if (!object || !json_match(json, object, wick_rule_names, sizeof *wick_rule_names, found))
        return;
    for (int rule = 0, severity; wick_rule_names[rule]; rule++)
        if (json_field(json, found[rule], &level, &severity))
            settings->severity[rule] = (uint8_t)severity;
}

static void read_entry(struct json *json, const cJSON *object, struct arena *arena,
                       struct config_entry *entry)
{
    const char *keys[KEY_COUNT + 1] = {[KEY_FILES] = "files", [KEY_EXCLUDE] = "exclude"};
    const cJSON *found[JSON_MAX_KEYS];
    for (int key = 0; key < SETTING_COUNT; key++)
        keys[key] = wick_check_fields[key].name;
    if (!json_match(json, object, keys, sizeof *keys, found))
        return;
    for (int key = 0; key < KEY_COUNT; key++)
        entry->given[key] = found[key];
    for (int key = 0; key < KEY_IGNORE; key++)
        json_field(json, found[key], &wick_check_fields[key], &entry->settings);
    const cJSON *rules = found[KEY_IGNORE];
    for (const cJSON *rule = first_of(rules); rule; rule = next_of(rules, rule))
        json_field(json, rule, &wick_check_fields[KEY_IGNORE], &entry->settings);
    read_severities(json, found[KEY_SEVERITY], &entry->settings);
    json_flag(json, found[KEY_EXCLUDE], &entry->exclude);
    read_globs(json, json_require(json, object, "files"), arena, entry);
}

static void read_entries(struct json *json, struct arena *arena, struct config *config)
{
    static const char *const keys[] = {"check", NULL};
    const cJSON *found[JSON_MAX_KEYS], *object;
    if (!json_match(json, json->root, keys, sizeof *keys, found) ||
        !json_is_list(json, json_require(json, json->root, "check")))
        return;
    config->entries = arena_get(arena, (size_t)cJSON_GetArraySize(*found), sizeof *config->entries);
    if (!config->entries) {
        json_no_memory(json);
        return;
    }
    cJSON_ArrayForEach(object, *found)
        read_entry(json, object, arena, &config->entries[config->count++]);
}

wick_status config_load(struct arena *arena, const wick_check_options *options,
                        struct config *config, wick_report *report)
{
    config->options = options;
    const wick_status status = wick_fields_validate(wick_check_fields, &options->settings, report);
    if (status != WICK_OK || !options->config)
        return status;
    struct json json;
    if (json_read(arena->context, options->config, &json, report))
        read_entries(&json, arena, config);
    if (!folder_real_path(options->config, config->folder))
        *config->folder = '\0';
    return json_close(&json);
}

bool config_shuts_out(const struct config *config, const char *path)
{
    for (size_t i = 0; i < config->options->exclude_count; i++)
        if (glob_matches(config->options->excludes[i], path, true))
            return true;
    return false;
}

/* The path relative to the settings file, so that its globs work from any folder; or NULL. */
static const char *path_from_config(const struct config *config, const char *path,
                                    char real[SYSTEM_PATH_BYTES])
{
    if (!*config->folder || !folder_real_path(path, real))
        return NULL;
    text_append(real, SYSTEM_PATH_BYTES, "/%s", path_name(path));
    return folder_remainder(config->folder, real);
}

static bool entry_matches(const struct config_entry *entry, const char *path)
{
    for (size_t i = 0; path && i < entry->glob_count; i++)
        if (glob_matches(entry->globs[i], path, entry->given[KEY_EXCLUDE]))
            return true;
    return false;
}

bool config_settings_for(const struct config *config, const char *path,
                         wick_check_settings *settings)
{
    char real[SYSTEM_PATH_BYTES];
    const char *inner_path = path_from_config(config, path, real);
    const wick_check_settings *options = &config->options->settings;
    bool excluded = false;
    *settings = (wick_check_settings){0};
    for (size_t i = 0; i < config->count; i++) {
        const struct config_entry *entry = &config->entries[i];
        if (!entry_matches(entry, path) && !entry_matches(entry, inner_path))
            continue;
        for (int key = 0; key <= KEY_IGNORE; key++)
            if (entry->given[key])
                copy_setting(key, &entry->settings, settings);
        copy_severities(&entry->settings, settings);
        excluded = entry->given[KEY_EXCLUDE] ? entry->exclude : excluded;
    }
    for (int key = 0; key < KEY_IGNORE; key++)
        if (is_set(key, options))
            copy_setting(key, options, settings);
    copy_severities(options, settings);
    settings->ignore |= options->ignore;
    return !excluded && !config_shuts_out(config, path);
}
