/* Palettes with one colour a line: GIMP's, JASC's, Paint.NET's, and plain lists of hex digits. */
#include "document/palette/formats.h"

#include "fields/parse.h"
#include "fields/utf8.h"

static const char blanks[] = " \t";
static const char hex_digits[] = "0123456789abcdefABCDEF";

/* The state of a file's parse. */
struct text_palette {
    struct palette_builder *builder;
    int lines;          /* before this one, not counting empty ones */
    bool has_alpha;     /* GIMP: a colour is four numbers */
    int stated_entries; /* JASC */
};

/* The line is not empty, and starts with no blank. */
typedef wick_status line_parser(struct text_palette *text, const char *line);

static wick_status parse_lines(struct text_palette *text, struct file_bytes file,
                               line_parser *parse_line)
{
    if (strlen(file.bytes) < file.count)
        return palette_builder_refuse(text->builder,
                                      "is UTF-16, or is not text at all; save it as UTF-8");
    wick_status status = WICK_OK;
    for (char *next = file.bytes + utf8_mark_bytes(file.bytes); *next && status == WICK_OK;) {
        char *line = next + strspn(next, blanks), *end = line + strcspn(line, "\r\n");
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        *end = '\0';
        text->builder->where.line++;
        status = *line ? parse_line(text, line) : WICK_OK;
        text->lines += *line != '\0';
    }
    text->builder->where.line = 0;
    return status;
}

/* What follows `word` and any blanks, or NULL if the line does not start with it in any case. */
static const char *after_word(const char *line, const char *word)
{
    const char *rest = text_after(line, word);
    return rest ? rest + strspn(rest, blanks) : NULL;
}

/* Takes a whole number of up to `most` and the blanks after it, or else returns -1. */
static int take_number(const char **line, int most)
{
    double value;
    const char *end = *line + strspn(*line, "0123456789");
    if (end == *line || !strchr(blanks, *end) || !parse_number(*line, &value) || value > most)
        return -1;
    *line = end + strspn(end, blanks);
    return (int)value;
}

/* Whatever follows the numbers is the colour's name. */
static wick_status parse_decimal(struct palette_builder *builder, const char *line, bool has_alpha)
{
    int color = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int value = take_number(&line, 255);
        if (value < 0)
            return palette_builder_refuse(
                builder, "expected red, green and blue from 0 to 255, as in \"255 163 0\"");
        color = color << 8 | value;
    }
    return has_alpha && take_number(&line, 255) == 0 ? WICK_OK
                                                     : palette_builder_add(builder, color);
}

/* Aseprite writes "Channels: RGBA". Without it, a fourth number is part of the name. */
static wick_status parse_gimp_line(struct text_palette *text, const char *line)
{
    const char *channels = after_word(line, "channels:");
    if (channels)
        text->has_alpha = after_word(channels, "rgba") != NULL;
    if (channels || *line == '#' || after_word(line, "gimp palette") || after_word(line, "name:") ||
        after_word(line, "columns:"))
        return WICK_OK;
    return parse_decimal(text->builder, line, text->has_alpha);
}

wick_status palette_parse_gimp(struct palette_builder *builder, struct file_bytes file)
{
    return parse_lines(&(struct text_palette){builder}, file, parse_gimp_line);
}

/* The header is the format's name, its version, and the number of entries. */
enum {
    JASC_HEADER_LINES = 3
};

static wick_status parse_jasc_line(struct text_palette *text, const char *line)
{
    if (text->lines >= JASC_HEADER_LINES)
        return parse_decimal(text->builder, line, true);
    text->stated_entries = take_number(&line, INT32_MAX);
    if (text->lines == JASC_HEADER_LINES - 1 && (text->stated_entries < 0 || *line))
        return palette_builder_refuse(text->builder, "expected the number of colours");
    return WICK_OK;
}

wick_status palette_parse_jasc(struct palette_builder *builder, struct file_bytes file)
{
    const char *start = file.bytes + utf8_mark_bytes(file.bytes);
    if (!after_word(start + strspn(start, " \t\r\n"), "jasc-pal"))
        return palette_builder_refuse(builder, "is %s; " PALETTE_FORMATS,
                                      after_word(start, "riff")
                                          ? "a Microsoft (RIFF) palette, which wick cannot read"
                                          : "not a JASC palette, whose first line is JASC-PAL");
    struct text_palette text = {builder};
    const wick_status status = parse_lines(&text, file, parse_jasc_line);
    const int entries = text.lines - JASC_HEADER_LINES;
    if (status == WICK_OK && entries > 0 && entries < text.stated_entries)
        return palette_builder_refuse(builder, "has %d colours, but its header says %d", entries,
                                      text.stated_entries);
    return status;
}

static wick_status parse_hex_line(struct text_palette *text, const char *line)
{
    line += *line == '#';
    const int color = parse_hex(line, 6);
    if (color < 0 || line[6 + strspn(line + 6, blanks)])
        return palette_builder_refuse(
            text->builder,
            "expected one colour a line, as six hexadecimal digits such as \"ffa300\"");
    return palette_builder_add(text->builder, color);
}

wick_status palette_parse_hex(struct palette_builder *builder, struct file_bytes file)
{
    return parse_lines(&(struct text_palette){builder}, file, parse_hex_line);
}

/* A colour is aarrggbb, and a semicolon starts a comment. A plain list may be a .txt file too. */
static wick_status parse_paint_net_line(struct text_palette *text, const char *line)
{
    const size_t digits = strspn(line, hex_digits);
    const char rest = line[digits + strspn(line + digits, blanks)];
    if (*line == ';')
        return WICK_OK;
    if (*line == '#' || digits == 6)
        return parse_hex_line(text, line);
    if (digits != 8 || (rest && rest != ';'))
        return palette_builder_refuse(text->builder,
                                      "expected one colour a line, as alpha, red, green and blue "
                                      "in hexadecimal, such as \"FFFFA300\"");
    return parse_hex(line, 2) ? palette_builder_add(text->builder, parse_hex(line + 2, 6))
                              : WICK_OK;
}

wick_status palette_parse_paint_net(struct palette_builder *builder, struct file_bytes file)
{
    return parse_lines(&(struct text_palette){builder}, file, parse_paint_net_line);
}
