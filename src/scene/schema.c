/* A JSON Schema (draft 7) for scenes, from the tables that the loader reads by. */
#include "fields/json.h"
#include "scene/flicker.h"
#include "scene/keys.h"

#include <stdio.h>

/* ---- Laying JSON out ---- */

/* Takes compact JSON in any pieces, with ` for each ", and indents it. Trailing commas are dropped.
 */
struct writer {
    void (*write)(void *user, const char *text);
    void *user;
    int depth;
    bool in_quotes, member_ended, line_ended;
};

static void start_line(const struct writer *writer)
{
    writer->write(writer->user, "\n");
    for (int i = 0; i < writer->depth; i++)
        writer->write(writer->user, "  ");
}

static void put_outside_quotes(struct writer *writer, char letter)
{
    const bool opens = letter == '{' || letter == '[', closes = letter == '}' || letter == ']';
    if (letter == ',') {
        writer->member_ended = writer->line_ended = true;
        return;
    }
    writer->depth -= closes;
    if (writer->member_ended && !closes)
        writer->write(writer->user, ",");
    if (writer->line_ended != closes || writer->member_ended)
        start_line(writer);
    writer->write(writer->user, letter == '`' ? "\"" : letter == ':' ? ": " : (char[2]){letter});
    writer->depth += opens;
    writer->member_ended = false;
    writer->line_ended = opens;
}

static void put(struct writer *writer, const char *text)
{
    for (; *text; text++) {
        if (writer->in_quotes)
            writer->write(writer->user, *text == '`' ? "\"" : (char[2]){*text});
        else
            put_outside_quotes(writer, *text);
        writer->in_quotes ^= *text == '`';
    }
}

static void put_around(struct writer *writer, const char *before, const char *text,
                       const char *after)
{
    put(writer, before);
    put(writer, text);
    put(writer, after);
}

/* Six places are enough for any limit. With no point, it is written alike in every locale. */
static void put_limit(struct writer *writer, const char *name, double limit)
{
    char digits[40];
    const bool is_small = limit > 0 && limit < 1;
    snprintf(digits, sizeof digits, "`:%.0f%s,", is_small ? limit * 1e6 : limit,
             is_small ? "e-6" : "");
    put_around(writer, "`", name, digits);
}

static void put_names(struct writer *writer, const char *const *names)
{
    put(writer, "`enum`:[");
    for (; *names; names++)
        put_around(writer, "`", *names, "`,");
    put(writer, "],");
}

/* ---- Values ---- */

#define REFER(name) "{`$ref`:`#/definitions/" name "`}"
#define LIST_OF(fewest, most, item)                                                                \
    "`type`:`array`,`minItems`:" fewest ",`maxItems`:" most ",`items`:" item
#define ONE_OR_MORE(item) "{`anyOf`:[" item ",{`type`:`array`,`minItems`:1,`items`:" item "}]}"
#define SHARE "{`type`:`number`,`minimum`:0,`maximum`:1}"
#define PERCENTAGE(sign)                                                                           \
    "{`type`:`string`,`pattern`:`^" sign "([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *%$`}"
#define NOT_ZERO "`not`:{`const`:[0,0,0]}"

/* The shapes that are the same wherever they stand. */
// clang-format off
static const char definitions[] =
    "`level`:{`type`:`number`,`minimum`:0,`maximum`:16},"
    "`color`:{`anyOf`:[{`type`:`string`,`format`:`color`,`pattern`:`^#([0-9a-fA-F]{3}){1,2}$`},"
    "{" LIST_OF("3", "3", REFER("level")) "}," REFER("level") "]},"
    "`coordinate`:{`anyOf`:[{`type`:`number`}," PERCENTAGE("[-+]?") "]},"
    "`length`:{`anyOf`:[{`type`:`number`,`minimum`:0}," PERCENTAGE("[+]?") "]},"
    "`position`:{" LIST_OF("2", "3", REFER("coordinate")) "},"
    "`point`:{" LIST_OF("3", "3", REFER("coordinate")) "},"
    "`direction`:{" LIST_OF("3", "3", "{`type`:`number`}") "," NOT_ZERO "},"
    "`attenuation`:{" LIST_OF("3", "3", "{`type`:`number`,`minimum`:0}") "," NOT_ZERO "},"
    "`opacity`:{`anyOf`:[" SHARE ",{" LIST_OF("3", "4", SHARE) "}]},"
    "`file`:{`type`:`string`,`minLength`:1},"
    "`map`:" ONE_OR_MORE(REFER("file"));

static const char *const fixed_shapes[SHAPE_COUNT] = {
    [SHAPE_LENGTH] = REFER("length"),
    [SHAPE_COLOR] = REFER("color"),
    [SHAPE_POSITION] = REFER("position"),
    [SHAPE_POINT] = REFER("point"),
    [SHAPE_DIRECTION] = REFER("direction"),
    [SHAPE_OPACITY] = REFER("opacity"),
    [SHAPE_FILE] = REFER("file"),
    [SHAPE_MAP] = REFER("map"),
    [SHAPE_NORMAL_MAP] = ONE_OR_MORE(REFER("normal")),
    [SHAPE_PALETTE] = "{`anyOf`:[{`const`:`ega`}," REFER("file") "]}",
    [SHAPE_ATTENUATION] = REFER("attenuation"),
    [SHAPE_LETTERS] = "{`type`:`string`,`pattern`:`^[a-zA-Z]+$`}",
    [SHAPE_FLICKER] = REFER("flicker"),
    [SHAPE_LIGHTS] = REFER("lights"),
    [SHAPE_TILE_MAP] = ONE_OR_MORE("{`type`:`string`,`minLength`:1}"),
};
// clang-format on

static void put_number(struct writer *writer, const wick_field *field)
{
    put(writer, field->allows_auto ? "{`anyOf`:[{`const`:`auto`},{" : "{");
    put(writer, field->type == WICK_FIELD_INTEGER ? "`type`:`integer`," : "`type`:`number`,");
    put_limit(writer, "minimum", field->min);
    put_limit(writer, "maximum", field->max);
    put(writer, field->allows_auto ? "}]}" : "}");
}

static void put_field(struct writer *writer, const wick_field *field)
{
    if (field->type == WICK_FIELD_FLAG) {
        put(writer, "{`type`:`boolean`}");
    } else if (field->type == WICK_FIELD_COLOR) {
        put(writer, REFER("color"));
    } else if (field->type == WICK_FIELD_CHOICE) {
        put(writer, "{");
        put_names(writer, field->choices);
        put(writer, "}");
    } else {
        put_number(writer, field);
    }
}

/* ---- Objects ---- */

static void put_object(struct writer *writer, const struct scene_key *keys);

static void open_properties(struct writer *writer)
{
    put(writer, "`type`:`object`,`properties`:{");
    for (const char *const *name = json_remark_keys; *name; name++)
        put_around(writer, "`", *name, "`:true,");
}

static const char close_properties[] = "},`additionalProperties`:false,";

static void put_presets_or_object(struct writer *writer, const char *const *presets,
                                  const struct scene_key *keys)
{
    put(writer, "{`anyOf`:[{");
    put_names(writer, presets);
    put(writer, "},");
    put_object(writer, keys);
    put(writer, "]}");
}

static void put_value(struct writer *writer, const struct scene_key *key)
{
    if (fixed_shapes[key->shape]) {
        put(writer, fixed_shapes[key->shape]);
    } else if (key->shape == SHAPE_MATERIAL) {
        put_presets_or_object(writer, material_names, key->keys);
    } else if (key->shape == SHAPE_LEGEND) {
        put(writer, "{");
        open_properties(writer);
        put(writer, "},`additionalProperties`:");
        put_object(writer, key->keys);
        put(writer, "}");
    } else if (key->keys) {
        put_object(writer, key->keys);
    } else {
        put_field(writer, &key->field);
    }
}

static void put_keyframes(struct writer *writer, const struct scene_key *key)
{
    put(writer, "{");
    open_properties(writer);
    put(writer, "`ease`:{");
    put_names(writer, ease_names);
    put(writer, "},`keys`:{`description`:`[seconds, value] pairs`,`type`:`array`,`minItems`:1,"
                "`items`:{" LIST_OF("2", "2", "[{`type`:`number`,`minimum`:0},"));
    put_value(writer, key);
    put_around(writer, "]}}", close_properties, "`required`:[`keys`]}");
}

static void put_property(struct writer *writer, const struct scene_key *key)
{
    put_around(writer, "`", key->field.name, "`:{");
    /* Only a keyframe's radius may be 0. */
    if (strcmp(key->field.name, "radius") == 0)
        put(writer, "`not`:{`anyOf`:[{`const`:0},{`type`:`string`,`pattern`:`^[^1-9]*$`}]},");
    put_around(writer, "`description`:`", key->field.help, "`,`anyOf`:[");
    put_value(writer, key);
    put(writer, ",");
    if (key->keyed)
        put_keyframes(writer, key);
    put(writer, "]},");
}

/* For `type` -1, the keys that every type requires. */
static void put_required(struct writer *writer, const struct scene_key *keys, int type)
{
    put(writer, "`required`:[");
    for (const struct scene_key *key = keys; key->field.name; key++)
        if (key->required && (type < 0 ? !key->types : key_applies(key, type)))
            put_around(writer, "`", key->field.name, "`,");
    put(writer, "],");
}

/* What one type requires and forbids. The first type is the default. */
static void put_type_rule(struct writer *writer, const struct scene_key *keys, int type)
{
    put_around(writer, "{`if`:{`properties`:{`type`:{`const`:`", keys->field.choices[type], "`}},");
    put(writer, type ? "`required`:[`type`]},`then`:{" : "},`then`:{");
    put_required(writer, keys, type);
    put(writer, "`properties`:{");
    for (const struct scene_key *key = keys; key->field.name; key++)
        if (!key_applies(key, type))
            put_around(writer, "`", key->field.name, "`:false,");
    put(writer, "}}},");
}

static void put_object(struct writer *writer, const struct scene_key *keys)
{
    put(writer, "{");
    open_properties(writer);
    for (const struct scene_key *key = keys; key->field.name; key++)
        put_property(writer, key);
    put(writer, close_properties);
    put_required(writer, keys, -1);
    if (keys_have_types(keys)) {
        put(writer, "`allOf`:[");
        for (int type = 0; keys->field.choices[type]; type++)
            put_type_rule(writer, keys, type);
        put(writer, "]");
    }
    put(writer, "}");
}

static void put_normal_definition(struct writer *writer)
{
    put(writer, "`normal`:{`anyOf`:[{`const`:`auto`}," REFER("file") ",{");
    open_properties(writer);
    for (const wick_field *field = wick_relief_fields; field->name; field++)
        put_property(writer, &(struct scene_key){*field});
    put_around(writer, close_properties, "}]}", ",");
}

void wick_scene_schema(void (*write)(void *user, const char *text), void *user)
{
    struct writer *writer = &(struct writer){write, user};
    put(writer, "{`$schema`:`http://json-schema.org/draft-07/schema#`,`title`:`wick scene`,"
                "`description`:`Lights for a 2D picture; see wick-scene(5)`,"
                "`if`:{`type`:`array`},`then`:" REFER("lights") ",`else`:");
    put_object(writer, scene_keys);
    put(writer, ",`definitions`:{`lights`:{`type`:`array`,");
    put_limit(writer, "maxItems", WICK_MAX_LIGHTS);
    put(writer, "`items`:");
    put_object(writer, light_keys);
    put(writer, "},`flicker`:");
    put_presets_or_object(writer, flicker_names + FLICKER_CANDLE, flicker_keys);
    put(writer, ",");
    put_normal_definition(writer);
    put_around(writer, definitions, "}", "}");
    write(user, "\n");
}
