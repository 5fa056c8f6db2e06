#include "fields/json_scan.h"

#include "base/memory.h"
#include "fields/parse.h"
#include "fields/utf8.h"

#include <math.h>

struct scanner {
    struct json *json;
    char *at, *end;
    const char *counted; /* what `line` and `column` are the position of */
    int line, column;
    int depth;
    size_t count, capacity; /* of the marks */
};

/* Lines end with LF, CRLF or CR, and columns are characters. */
static void count_position(struct scanner *scanner)
{
    for (; scanner->counted < scanner->at; scanner->counted++) {
        const char letter = *scanner->counted;
        if (letter == '\n' || (letter == '\r' && scanner->counted[1] != '\n')) {
            scanner->line++;
            scanner->column = 1;
        } else if ((letter & 0xc0) != 0x80) {
            scanner->column++;
        }
    }
}

PRINTF_LIKE(3, 4)
static bool stop(struct scanner *scanner, wick_status code, const char *format, ...)
{
    struct json *json = scanner->json;
    va_list arguments;
    count_position(scanner);
    va_start(arguments, format);
    report_add_at(json->report, code, WICK_REASON_OTHER,
                  (struct location){json->name, NULL, scanner->line, scanner->column}, format,
                  arguments);
    va_end(arguments);
    json->status = code;
    return false;
}

static bool refuse(struct scanner *scanner, const char *cause)
{
    return stop(scanner, WICK_ERROR_DATA, "%s", cause);
}

static bool refuse_dialect(struct scanner *scanner, const char *cause)
{
    scanner->json->is_dialect = true;
    return refuse(scanner, cause);
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static const char not_utf8[] = "the text is not UTF-8; save the file as UTF-8";

/* What people write where JSON has no place for it; or NULL. */
static const char *usual_slip(const char *text)
{
    uint32_t code;
    if (!utf8_decode(text, &code) || !code)
        return not_utf8;
    if (code == '\'')
        return "JSON takes double quotes (\"), not single ones";
    if (code >= 0x2018 && code <= 0x201f)
        return "a smart quote, as word processors make; type a plain \" instead";
    if (code == 0xa0 || code == 0xfeff || code == 0x3000 || (code >= 0x2000 && code <= 0x200d))
        return "an invisible character, such as a no-break space; delete it";
    if (starts_with(text, "```"))
        return "a Markdown fence, copied along with the JSON; remove it";
    if (starts_with(text, "<<<<<<<"))
        return "a merge conflict that is not resolved";
    return NULL;
}

static bool unexpected(struct scanner *scanner, const char *wanted)
{
    if (scanner->at == scanner->end)
        return stop(scanner, WICK_ERROR_DATA, "the text ends too soon; expected %s", wanted);
    if (starts_with(scanner->at, "//") || starts_with(scanner->at, "/*") || *scanner->at == '#')
        return refuse_dialect(
            scanner, "JSON has no comments; use a \"comment\" key (and put a #colour in quotes)");
    const char *slip = usual_slip(scanner->at);
    return slip ? refuse(scanner, slip) : stop(scanner, WICK_ERROR_DATA, "expected %s", wanted);
}

static char next_token(struct scanner *scanner)
{
    scanner->at += strspn(scanner->at, " \t\r\n");
    return *scanner->at;
}

/* The number in a "\uXXXX", or -1. */
static int escaped_unit(const char *text)
{
    return starts_with(text, "\\u") ? parse_hex(text + 2, 4) : -1;
}

static bool scan_escape(struct scanner *scanner)
{
    if (scanner->at[1] && strchr("\"\\/bfnrt", scanner->at[1])) {
        scanner->at += 2;
        return true;
    }
    const int unit = escaped_unit(scanner->at);
    if (unit < 0)
        return refuse(scanner, "a backslash that escapes nothing; in a path, write / or \\\\");
    if (!unit)
        return refuse_dialect(scanner, "\\u0000 cannot be part of a name or of text");
    const bool is_pair = unit >> 10 == 0x36 && escaped_unit(scanner->at + 6) / 1024 == 0x37;
    if (unit >> 11 == 0x1b && !is_pair)
        return refuse_dialect(scanner, "half of a surrogate pair, which is no character");
    scanner->at += is_pair ? 12 : 6;
    return true;
}

static bool scan_string(struct scanner *scanner)
{
    for (scanner->at++; *scanner->at != '"';) {
        uint32_t code;
        const int length = utf8_decode(scanner->at, &code);
        if (!length)
            return refuse(scanner, not_utf8);
        if (scanner->at == scanner->end || code == '\n' || code == '\r')
            return refuse(scanner, "the closing quote (\") is missing");
        if (code < ' ')
            return refuse(scanner, "a tab or other control character in quotes; remove it");
        if (code != '\\')
            scanner->at += length;
        else if (!scan_escape(scanner))
            return false;
    }
    scanner->at++;
    return true;
}

static bool skip_digits(char **text)
{
    const char *start = *text;
    while (**text >= '0' && **text <= '9')
        ++*text;
    return *text > start;
}

/* What follows the number that JSON has at `text`, or NULL. */
static char *skip_number(char *text)
{
    char *whole = text += *text == '-';
    if (!skip_digits(&text) || (*whole == '0' && text > whole + 1))
        return NULL;
    if (*text == '.') {
        text++;
        if (!skip_digits(&text))
            return NULL;
    }
    if (text_lower(*text) != 'e')
        return text;
    text += 1 + (text[1] == '-' || text[1] == '+');
    return skip_digits(&text) ? text : NULL;
}

static bool scan_number(struct scanner *scanner)
{
    char *end = skip_number(scanner->at);
    if (!end && parse_number(scanner->at, &(double){0}))
        return refuse(scanner, "JSON writes numbers as 0.5, 5 and -5, not as .5, 5., 05 or +5");
    if (!end)
        return unexpected(scanner, "a value, such as 1.5, true or \"text in quotes\"");
    if (*end == '%')
        return refuse(scanner, "a percentage goes in quotes, as in \"50%\"");
    scanner->json->marks[scanner->count - 1].digits = scanner->at;
    scanner->at = end;
    return true;
}

static bool scan_word(struct scanner *scanner, const char *word)
{
    if (*scanner->at != *word || !starts_with(scanner->at, word))
        return false;
    scanner->at += strlen(word);
    return true;
}

static bool add_mark(struct scanner *scanner, int parent, int index)
{
    struct json *json = scanner->json;
    if (scanner->count == WICK_MAX_JSON_VALUES)
        return stop(scanner, WICK_ERROR_LIMIT, "is past the limit of 2 million JSON values");
    struct json_mark *marks = memory_grow(json->context, json->marks, &scanner->capacity,
                                          scanner->count + 1, sizeof *marks);
    if (!marks)
        return json_no_memory(json);
    json->marks = marks;
    count_position(scanner);
    marks[scanner->count++] = (struct json_mark){
        .line = scanner->line, .column = scanner->column, .parent = parent, .index = index};
    return true;
}

static bool scan_key(struct scanner *scanner)
{
    if (*scanner->at != '"')
        return unexpected(scanner, "a key in double quotes");
    if (!scan_string(scanner))
        return false;
    next_token(scanner);
    return scan_word(scanner, ":") || unexpected(scanner, "a colon after the key");
}

static bool scan_value(struct scanner *scanner);

static bool scan_members(struct scanner *scanner, char closer)
{
    const int parent = (int)scanner->count - 1;
    for (int index = 0;; index++) {
        if (!add_mark(scanner, parent, index) || (closer == '}' && !scan_key(scanner)) ||
            !scan_value(scanner))
            return false;
        if (next_token(scanner) == closer)
            return true;
        char *comma = scanner->at;
        if (!scan_word(scanner, ","))
            return unexpected(scanner, closer == '}' ? "a comma or }" : "a comma or ]");
        if (next_token(scanner) == closer) {
            scanner->at = comma;
            return refuse(scanner, "a trailing comma, which JSON does not allow; remove it");
        }
    }
}

static bool scan_container(struct scanner *scanner, char closer)
{
    if (++scanner->depth > JSON_MAX_DEPTH)
        return stop(scanner, WICK_ERROR_LIMIT, "is past the limit of %d levels of nesting",
                    JSON_MAX_DEPTH);
    scanner->at++;
    if (next_token(scanner) != closer && !scan_members(scanner, closer))
        return false;
    scanner->at++;
    scanner->depth--;
    return true;
}

/* The newest mark is this value's. */
static bool scan_value(struct scanner *scanner)
{
    const char first = next_token(scanner);
    if (first == '{' || first == '[')
        return scan_container(scanner, first == '{' ? '}' : ']');
    if (first == '"')
        return scan_string(scanner);
    return scan_word(scanner, "true") || scan_word(scanner, "false") ||
           scan_word(scanner, "null") || scan_number(scanner);
}

/* This is the slow part, so it waits until the text is known to be within the limits. `scanner` is
 * back at the start. */
static bool move_numbers(struct scanner *scanner, size_t mark_count)
{
    for (size_t i = 0; i < mark_count; i++) {
        struct json_mark *mark = &scanner->json->marks[i];
        scanner->at = mark->digits;
        mark->number = 0;
        if (!scanner->at)
            continue;
        const char *end = parse_number(scanner->at, &mark->number);
        if (!isfinite(mark->number))
            return refuse_dialect(scanner, "the number is too large");
        memset(scanner->at, ' ', (size_t)(end - scanner->at));
        *scanner->at = '0';
    }
    return true;
}

/* What the text is, if it is plainly something else than JSON in UTF-8; or NULL. */
static const char *other_content(const char *text, size_t bytes)
{
    if (starts_with(text, "\x89PNG") || starts_with(text, "\xff\xd8\xff"))
        return "is an image, where JSON is expected";
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff") ||
        (bytes >= 2 && !text[0] != !text[1]))
        return "is UTF-16, not UTF-8; save it as UTF-8";
    if (starts_with(text, "version https://git-lfs"))
        return "is a Git LFS pointer; run \"git lfs pull\"";
    return NULL;
}

bool json_scan(struct json *json, char *text, size_t bytes)
{
    char *start = text + utf8_mark_bytes(text);
    struct scanner scanner = {json, start, text + bytes, start, .line = 1, .column = 1};
    struct scanner from_start = scanner;
    const char *other = other_content(text, bytes);
    if (other)
        return refuse(&scanner, other);
    next_token(&scanner);
    if (scanner.at == scanner.end)
        return refuse(&scanner, "is empty, where JSON is expected");
    if (!add_mark(&scanner, -1, 0) || !scan_value(&scanner))
        return false;
    next_token(&scanner);
    if (scanner.at != scanner.end)
        return unexpected(&scanner, "nothing after the end of the JSON");
    return move_numbers(&from_start, scanner.count);
}
