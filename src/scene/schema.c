/* A JSON Schema (draft 7) for scenes, made from the tables that the loader reads by. It keeps to
 * what strict validators accept, so it has no "format" and no keyword of its own. */
#include "fields/json.h"
#include "fields/json_writer.h"
#include "scene/flicker.h"
#include "scene/keys.h"

/* ---- Values ---- */

// clang-format off
#define JSON(...) #__VA_ARGS__
#define REFER(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define ANY_OF(schemas) "{\"anyOf\": [" schemas "]}"
#define LIST_OF(fewest, most, item, more) \
    "{\"type\": \"array\", \"minItems\": " #fewest ", \"maxItems\": " #most ", \"items\": " item more "}"
#define ONE_OR_MORE(item) ANY_OF(item ", " LIST_FROM(1, item))
#define AUTO JSON({"const": "auto"})
#define HEX_COLOR JSON({"type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"})
#define LIST_FROM(fewest, item) "{\"type\": \"array\", \"minItems\": " #fewest ", \"items\": " item "}"
#define TEXT JSON({"type": "string"})
#define NAMES ANY_OF(TEXT ", " LIST_FROM(0, TEXT))
#define NUMBER JSON({"type": "number"})
#define NOT_NEGATIVE JSON({"type": "number", "minimum": 0})
#define FRACTION JSON({"type": "number", "minimum": 0, "maximum": 1})
#define PERCENTAGE(sign) \
    "{\"type\": \"string\", \"pattern\": \"^" sign "([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *%$\"}"
#define NOT_ZERO ", \"not\": {\"const\": [0, 0, 0]}"

/* Names and schemas of the values that are the same wherever they stand. */
static const char *const definitions[][2] = {
    {"level", JSON({"type": "number", "minimum": 0, "maximum": 16})},
    {"color", ANY_OF(HEX_COLOR ", " LIST_OF(3, 3, REFER("level"), "") ", " REFER("level"))},
    {"coordinate", ANY_OF(NUMBER ", " PERCENTAGE("[-+]?"))},
    {"length", ANY_OF(NOT_NEGATIVE ", " PERCENTAGE("[+]?"))},
    {"position", LIST_OF(2, 3, REFER("coordinate"), "")},
    {"file", JSON({"type": "string", "minLength": 1})},
};

static const char *const fixed_shapes[SHAPE_COUNT] = {
    [SHAPE_LENGTH] = REFER("length"),
    [SHAPE_COLOR] = REFER("color"),
    [SHAPE_POSITION] = REFER("position"),
    [SHAPE_POINT] = LIST_OF(3, 3, REFER("coordinate"), ""),
    [SHAPE_DIRECTION] = LIST_OF(3, 3, NUMBER, NOT_ZERO),
    [SHAPE_OPACITY] = ANY_OF(FRACTION ", " LIST_OF(3, 4, FRACTION, "")),
    [SHAPE_FILE] = REFER("file"),
    [SHAPE_MAP] = ONE_OR_MORE(REFER("file")),
    [SHAPE_AUTO_MAP] = ONE_OR_MORE(ANY_OF(AUTO ", " REFER("file"))),
    [SHAPE_NORMAL_MAP] = ONE_OR_MORE(REFER("normal")),
    [SHAPE_PALETTE] = ANY_OF(JSON({"enum": ["art", "ega"]}) ", " REFER("file")),
    [SHAPE_ATTENUATION] = LIST_OF(3, 3, NOT_NEGATIVE, NOT_ZERO),
    [SHAPE_LETTERS] = JSON({"type": "string", "pattern": "^[a-zA-Z]+$"}),
    [SHAPE_FLICKER] = REFER("flicker"),
    [SHAPE_LIGHTS] = REFER("lights"),
    [SHAPE_RAMPS] = ANY_OF(AUTO ", " LIST_FROM(0, LIST_FROM(2, HEX_COLOR))),
    [SHAPE_POLYGONS] = LIST_FROM(0, LIST_FROM(3, LIST_OF(2, 2, REFER("coordinate"), ""))),
    [SHAPE_LEVEL_WALLS] = NAMES,
    [SHAPE_LEVEL_LIGHTS] = "{\"type\": \"object\", \"additionalProperties\": " ANY_OF(TEXT ", " REFER("light")) "}",
    [SHAPE_LEVEL_TILES] = "{\"type\": \"object\", \"additionalProperties\": " NAMES "}",
    [SHAPE_TILE_MAP] = ONE_OR_MORE(REFER("file")),
};

static const char zero_length[] = ANY_OF(JSON({"const": 0}, {"type": "string", "pattern": "^[^1-9]*$"}));

/* Without a level, a light needs its position and tiles need their map. */
static const char placed_light[] = "{\"allOf\": [" REFER("light") ", "
    JSON({"type": "object", "anyOf": [{"required": ["position"]},
          {"required": ["type"], "properties": {"type": {"const": "directional"}}}]}) "]}";
static const char mapped_tiles[] = "[" JSON({"type": "array"}, {"type": "object", "required": ["level"]},
    {"type": "object", "properties": {"tiles": {"type": "object", "required": ["map"]}}}) "]";
// clang-format on

/* Unless they say otherwise, these functions add members to the object that is open. */

static void put_enum(struct json_writer *writer, const char *const *names)
{
    json_open_list(writer, "enum");
    json_keep_on_one_line(writer);
    for (; *names; names++)
        json_write_text(writer, NULL, *names);
    json_close_container(writer);
}

static void close_containers(struct json_writer *writer, int count)
{
    while (count--)
        json_close_container(writer);
}

/* Adds what a field takes to the list of alternatives that is open. */
static void put_field(struct json_writer *writer, const wick_field *field)
{
    if (field->type == WICK_FIELD_COLOR) {
        json_write_literal(writer, NULL, REFER("color"));
        return;
    }
    if (field->allows_auto)
        json_write_literal(writer, NULL, AUTO);
    json_open_object(writer, NULL);
    json_keep_on_one_line(writer);
    if (field->type == WICK_FIELD_CHOICE) {
        put_enum(writer, field->choices);
    } else if (field->type == WICK_FIELD_INTEGER || field->type == WICK_FIELD_NUMBER) {
        json_write_text(writer, "type", field->type == WICK_FIELD_INTEGER ? "integer" : "number");
        json_write_number(writer, "minimum", field->min);
        json_write_number(writer, "maximum", field->max);
    } else {
        json_write_text(writer, "type", field->type == WICK_FIELD_FLAG ? "boolean" : "string");
    }
    json_close_container(writer);
}

/* ---- Objects ---- */

/* Writes a whole schema under `name`, which is NULL in a list. */
static void put_object(struct json_writer *writer, const char *name, const struct scene_key *keys);

/* Opens an object's schema and its "properties". */
static void open_properties(struct json_writer *writer, const char *name)
{
    json_open_object(writer, name);
    json_write_text(writer, "type", "object");
    json_open_object(writer, "properties");
    for (const char *const *remark = json_remark_keys; *remark; remark++)
        json_write_flag(writer, *remark, true);
}

static void close_properties(struct json_writer *writer)
{
    json_close_container(writer);
    json_write_flag(writer, "additionalProperties", false);
}

static void open_alternatives(struct json_writer *writer, const char *name)
{
    json_open_object(writer, name);
    json_open_list(writer, "anyOf");
}

static void put_presets(struct json_writer *writer, const char *const *names)
{
    put_field(writer, &(wick_field){.type = WICK_FIELD_CHOICE, .choices = names});
}

/* Adds what a key takes, apart from keyframes, to the list of alternatives that is open. */
static void put_value(struct json_writer *writer, const struct scene_key *key)
{
    if (key->shape == SHAPE_MATERIAL)
        put_presets(writer, material_names);
    if (fixed_shapes[key->shape]) {
        json_write_literal(writer, NULL, fixed_shapes[key->shape]);
    } else if (key->shape == SHAPE_LEGEND) {
        open_properties(writer, NULL);
        json_close_container(writer);
        put_object(writer, "additionalProperties", key->keys);
        json_close_container(writer);
    } else if (key->shape == SHAPE_LAYERS) {
        json_open_object(writer, NULL);
        json_write_text(writer, "type", "array");
        put_object(writer, "items", key->keys);
        json_close_container(writer);
    } else if (key->keys) {
        put_object(writer, NULL, key->keys);
    } else {
        put_field(writer, &key->field);
    }
}

static void put_keyframes(struct json_writer *writer, const struct scene_key *key)
{
    open_properties(writer, NULL);
    json_open_object(writer, "ease");
    put_enum(writer, ease_names);
    json_close_container(writer);
    json_open_object(writer, "keys");
    json_write_text(writer, "description", "[seconds, value] pairs");
    json_write_text(writer, "type", "array");
    json_write_number(writer, "minItems", 1);
    json_open_object(writer, "items");
    json_write_text(writer, "type", "array");
    json_write_number(writer, "minItems", 2);
    json_write_number(writer, "maxItems", 2);
    json_open_list(writer, "items");
    json_write_literal(writer, NULL, NOT_NEGATIVE);
    open_alternatives(writer, NULL);
    put_value(writer, key);
    close_containers(writer, 5);
    close_properties(writer);
    json_write_literal(writer, "required", "[\"keys\"]");
    json_close_container(writer);
}

static void put_property(struct json_writer *writer, const struct scene_key *key)
{
    json_open_object(writer, key->field.name);
    json_write_text(writer, "description", key->field.help);
    /* Only a keyframe's radius may be 0. */
    if (strcmp(key->field.name, "radius") == 0)
        json_write_literal(writer, "not", zero_length);
    json_open_list(writer, "anyOf");
    put_value(writer, key);
    if (key->has_keyframes)
        put_keyframes(writer, key);
    close_containers(writer, 2);
}

/* For `type` -1, the keys that every type requires. */
static void put_required(struct json_writer *writer, const struct scene_key *keys, int type)
{
    json_open_list(writer, "required");
    json_keep_on_one_line(writer);
    for (const struct scene_key *key = keys; key->field.name; key++)
        if (key->required && !key->level_supplies &&
            (type < 0 ? !key->types : key_applies(key, type)))
            json_write_text(writer, NULL, key->field.name);
    json_close_container(writer);
}

/* Adds what one type requires and forbids to the open list. The first type is the default. */
static void put_type_rule(struct json_writer *writer, const struct scene_key *keys, int type)
{
    json_open_object(writer, NULL);
    json_open_object(writer, "if");
    json_keep_on_one_line(writer);
    if (type)
        json_write_literal(writer, "required", "[\"type\"]");
    json_open_object(writer, "properties");
    json_open_object(writer, "type");
    json_write_text(writer, "const", keys->field.choices[type]);
    close_containers(writer, 3);
    json_open_object(writer, "then");
    put_required(writer, keys, type);
    json_open_object(writer, "properties");
    for (const struct scene_key *key = keys; key->field.name; key++)
        if (!key_applies(key, type))
            json_write_flag(writer, key->field.name, false);
    close_containers(writer, 3);
}

static void put_object(struct json_writer *writer, const char *name, const struct scene_key *keys)
{
    open_properties(writer, name);
    for (const struct scene_key *key = keys; key->field.name; key++)
        put_property(writer, key);
    close_properties(writer);
    put_required(writer, keys, -1);
    if (keys_have_types(keys)) {
        json_open_list(writer, "allOf");
        for (int type = 0; keys->field.choices[type]; type++)
            put_type_rule(writer, keys, type);
        json_close_container(writer);
    }
    json_close_container(writer);
}

static void put_definitions(struct json_writer *writer)
{
    json_open_object(writer, "lights");
    json_write_text(writer, "type", "array");
    json_write_number(writer, "maxItems", WICK_MAX_LIGHTS);
    json_write_literal(writer, "items", placed_light);
    json_close_container(writer);
    put_object(writer, "light", light_keys);

    open_alternatives(writer, "flicker");
    put_presets(writer, flicker_names + FLICKER_CANDLE);
    put_object(writer, NULL, flicker_keys);
    close_containers(writer, 2);

    open_alternatives(writer, "normal");
    json_write_literal(writer, NULL, AUTO);
    json_write_literal(writer, NULL, REFER("file"));
    open_properties(writer, NULL);
    for (const wick_field *field = wick_relief_fields; field->name; field++)
        put_property(writer, &(struct scene_key){*field});
    close_properties(writer);
    close_containers(writer, 3);

    for (size_t i = 0; i < COUNT_OF(definitions); i++)
        json_write_literal(writer, definitions[i][0], definitions[i][1]);
}

void wick_scene_schema(void (*write)(void *user, const char *text), void *user)
{
    struct json_writer *writer = &(struct json_writer){write, user};
    json_open_object(writer, NULL);
    json_write_text(writer, "$schema", "http://json-schema.org/draft-07/schema#");
    json_write_text(writer, "title", "wick scene");
    json_write_text(writer, "description", "Lights for a 2D picture; see wick-scene(5)");
    json_write_literal(writer, "if", "{\"type\": \"array\"}");
    json_write_literal(writer, "then", REFER("lights"));
    put_object(writer, "else", scene_keys);
    json_write_literal(writer, "anyOf", mapped_tiles);
    json_open_object(writer, "definitions");
    put_definitions(writer);
    close_containers(writer, 2);
}
