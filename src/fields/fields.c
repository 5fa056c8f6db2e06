#include "fields/fields.h"

#include "base/report.h"
#include "fields/parse.h"
#include "fields/utf8.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static bool has_range(const wick_field *field)
{
    return field->min != 0 || field->max != 0;
}

static bool is_whole(double number, double low, double high)
{
    return number >= low && number <= high && number == floor(number);
}

bool field_takes_number(const wick_field *field, double number)
{
    if (field->type == WICK_FIELD_INTEGER && !is_whole(number, INT_MIN, INT_MAX))
        return false;
    return isfinite(number) &&
           (!has_range(field) || (number >= field->min && number <= field->max));
}

bool color_in_range(wick_color color)
{
    return color.r >= 0 && color.g >= 0 && color.b >= 0 && color.r <= COLOR_MAX &&
           color.g <= COLOR_MAX && color.b <= COLOR_MAX;
}

static void describe_number(const wick_field *field, struct phrase *phrase)
{
    TEXT_APPEND(phrase->text, field->type == WICK_FIELD_INTEGER ? "a whole number" : "a number");
    if (isinf(field->max) && isfinite(field->min))
        TEXT_APPEND(phrase->text, " from %.10g up", field->min);
    else if (has_range(field) && isfinite(field->min))
        TEXT_APPEND(phrase->text, " from %.10g to %.10g", field->min, field->max);
    if (field->allows_auto)
        TEXT_APPEND(phrase->text, ", or auto");
}

static void describe_choices(const char *const *choices, struct phrase *phrase)
{
    for (; *choices; choices++)
        if (**choices)
            TEXT_APPEND(phrase->text, "%s%s",
                        !*phrase->text ? ""
                        : choices[1]   ? ", "
                                       : " or ",
                        *choices);
}

struct phrase field_expectation(const wick_field *field)
{
    static const char *const fixed[] = {
        [WICK_FIELD_FLAG] = "true or false",
        [WICK_FIELD_TEXT] = "text",
        [WICK_FIELD_PATH] = "a file's name",
        [WICK_FIELD_VECTOR] = "three numbers, X,Y,Z",
        [WICK_FIELD_SIZE] = "a size such as 32x48, from 1 to 65535 a side",
        [WICK_FIELD_COLOR] = "#rrggbb, #rgb, R,G,B or one number, where 1 is full and 16 the most",
        [WICK_FIELD_CUSTOM] = "text",
    };
    struct phrase phrase = {""};
    if (field->type == WICK_FIELD_INTEGER || field->type == WICK_FIELD_NUMBER)
        describe_number(field, &phrase);
    else if (field->type == WICK_FIELD_CHOICE)
        describe_choices(field->choices, &phrase);
    else
        TEXT_APPEND(phrase.text, "%s", fixed[field->type]);
    return phrase;
}

static bool set_flag(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    const int index = text_find(text, words);
    if (index >= 0)
        *value = index % 2;
    return index >= 0;
}

static bool set_number(const wick_field *field, const char *text, void *value)
{
    double number = WICK_AUTO;
    if (!(field->allows_auto && text_same(text, "auto")) &&
        !(parse_numbers(text, ',', &number, 1) && field_takes_number(field, number)))
        return false;
    if (field->type == WICK_FIELD_INTEGER)
        *(int *)value = (int)number;
    else
        *(double *)value = number;
    return true;
}

static bool set_choice(const wick_field *field, const char *text, int *value)
{
    const int index = text_find(text, field->choices);
    if (index >= 0)
        *value = index;
    return index >= 0;
}

static bool set_vector(const char *text, wick_vector *value)
{
    double parts[3];
    if (parse_numbers(text, ',', parts, 3) != 3)
        return false;
    *value = (wick_vector){parts[0], parts[1], parts[2]};
    return true;
}

static bool set_size(const char *text, wick_size *value)
{
    double sides[2];
    if (parse_numbers(text, 'x', sides, 2) != 2 || !is_whole(sides[0], 1, WICK_MAX_SIDE) ||
        !is_whole(sides[1], 1, WICK_MAX_SIDE))
        return false;
    *value = (wick_size){(int)sides[0], (int)sides[1]};
    return true;
}

static bool set_color(const char *text, wick_color *value)
{
    double parts[3];
    const int packed = parse_hex_color(text), count = parse_numbers(text, ',', parts, 3);
    if (packed < 0 && count != 1 && count != 3)
        return false;
    const wick_color color = packed >= 0
                                 ? color_from_hex(packed)
                                 : (wick_color){parts[0], parts[count / 2], parts[count - 1]};
    if (color_in_range(color))
        *value = color;
    return color_in_range(color);
}

static bool set_plain(const wick_field *field, const char *text, void *value)
{
    switch (field->type) {
    case WICK_FIELD_FLAG:
        return set_flag(text, value);
    case WICK_FIELD_INTEGER:
    case WICK_FIELD_NUMBER:
        return set_number(field, text, value);
    case WICK_FIELD_CHOICE:
        return set_choice(field, text, value);
    case WICK_FIELD_VECTOR:
        return set_vector(text, value);
    case WICK_FIELD_SIZE:
        return set_size(text, value);
    case WICK_FIELD_COLOR:
        return set_color(text, value);
    default:
        if (field->type == WICK_FIELD_PATH && !*text)
            return false;
        *(const char **)value = text;
        return true;
    }
}

bool field_from_text(const wick_field *field, const char *text, void *value, struct phrase *why)
{
    const bool custom = field->type == WICK_FIELD_CUSTOM;
    const char *wanted = custom ? field->parse(text, value) : NULL;
    if (custom ? !wanted : set_plain(field, text, value))
        return true;
    *why = (struct phrase){""};
    TEXT_APPEND(why->text, "expected %s, not \"%.*s\"",
                custom ? wanted : field_expectation(field).text, utf8_fitting(text, 80), text);
    const char *meant = field->choices ? wick_closest_name(text, field->choices) : NULL;
    if (meant)
        TEXT_APPEND(why->text, "; did you mean \"%s\"?", meant);
    return false;
}

wick_status wick_field_parse(const wick_field *field, const char *text, void *settings,
                             wick_report *report)
{
    struct phrase why;
    if (field_from_text(field, text, field_member(field, settings), &why))
        return WICK_OK;
    return report_fault_at(report, WICK_ERROR_USAGE, (struct location){.place = field->name}, "%s",
                           why.text);
}

static bool is_choice(const char *const *choices, int index)
{
    for (int i = 0; choices[i]; i++)
        if (i == index)
            return true;
    return false;
}

/* A zeroed size stands for none. */
static bool is_size(wick_size size)
{
    return (!size.width && !size.height) ||
           (is_whole(size.width, 1, WICK_MAX_SIDE) && is_whole(size.height, 1, WICK_MAX_SIDE));
}

static bool is_in_range(const wick_field *field, const void *value)
{
    switch (field->type) {
    case WICK_FIELD_INTEGER:
    case WICK_FIELD_NUMBER: {
        const double number =
            field->type == WICK_FIELD_INTEGER ? *(const int *)value : *(const double *)value;
        return field_takes_number(field, number) || (field->allows_auto && number == WICK_AUTO) ||
               (field->optional && number == ceil(field->min) - 1);
    }
    case WICK_FIELD_CHOICE:
        return is_choice(field->choices, *(const int *)value);
    case WICK_FIELD_VECTOR: {
        const wick_vector *vector = value;
        return isfinite(vector->x) && isfinite(vector->y) && isfinite(vector->z);
    }
    case WICK_FIELD_SIZE:
        return is_size(*(const wick_size *)value);
    case WICK_FIELD_COLOR:
        return color_in_range(*(const wick_color *)value);
    default:
        return true;
    }
}

wick_status wick_fields_validate(const wick_field *fields, const void *settings,
                                 wick_report *report)
{
    wick_status status = WICK_OK;
    for (const wick_field *field = fields; field->name; field++) {
        if (is_in_range(field, (const char *)settings + field->offset))
            continue;
        status = report_fault_at(report, WICK_ERROR_USAGE, (struct location){.place = field->name},
                                 "expected %s", field_expectation(field).text);
    }
    return status;
}
