#include "fields/json_parser.h"

#include "base/report.h"
#include "fields/parse.h"
#include "fields/utf8.h"

#include <math.h>

enum {
    FIRST_BLOCK_NODES = 64,
    LARGEST_BLOCK_NODES = 16384
};

struct scanner {
    struct arena *arena;
    const char *name;
    wick_report *report;
    struct json_syntax result;
    const char *at, *end;
    const char *counted; /* what `line` and `column` are the position of */
    int line, column;
    int depth;
    /* Where the next string goes. Each takes no more room than it and the next byte do in the text.
     */
    char *strings;
    struct json_node *spare_nodes;
    size_t spare_count, node_count, max_nodes;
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
    va_list arguments;
    count_position(scanner);
    va_start(arguments, format);
    report_add_at(scanner->report, code, WICK_REASON_OTHER,
                  (struct location){scanner->name, NULL, scanner->line, scanner->column}, format,
                  arguments);
    va_end(arguments);
    scanner->result.status = code;
    return false;
}

static bool refuse(struct scanner *scanner, const char *cause)
{
    return stop(scanner, WICK_ERROR_DATA, "%s", cause);
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static const char not_utf8[] = "the text is not UTF-8; save the file as UTF-8";

/* What people write where JSON has no place for it; or NULL. */
static const char *common_mistake(const char *text)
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
        return refuse(scanner,
                      "JSON has no comments; use a \"comment\" key (and put a #colour in quotes)");
    const char *mistake = common_mistake(scanner->at);
    return mistake ? refuse(scanner, mistake)
                   : stop(scanner, WICK_ERROR_DATA, "expected %s", wanted);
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
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = scanner->at[1] ? strchr(letters, scanner->at[1]) : NULL;
    if (letter) {
        *scanner->strings++ = meanings[letter - letters];
        scanner->at += 2;
        return true;
    }
    const int unit = escaped_unit(scanner->at);
    if (unit < 0)
        return refuse(scanner, "a backslash that escapes nothing; in a path, write / or \\\\");
    if (!unit)
        return refuse(scanner, "\\u0000 cannot be part of a name or of text");
    /* UTF-16 writes a large code as a high surrogate and a low one, with ten bits in each. */
    const int low = unit >> 10 == 0x36 ? escaped_unit(scanner->at + 6) : 0;
    const bool is_pair = low / 1024 == 0x37;
    if (unit >> 11 == 0x1b && !is_pair)
        return refuse(scanner, "half of a surrogate pair, which is no character");
    const int code = is_pair ? 0x10000 + unit % 1024 * 1024 + low % 1024 : unit;
    scanner->strings += utf8_encode((uint32_t)code, scanner->strings);
    scanner->at += is_pair ? 12 : 6;
    return true;
}

static void copy_bytes(struct scanner *scanner, size_t count)
{
    memcpy(scanner->strings, scanner->at, count);
    scanner->strings += count;
    scanner->at += count;
}

static bool scan_string(struct scanner *scanner, char **string)
{
    *string = scanner->strings;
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
            copy_bytes(scanner, (size_t)length);
        else if (!scan_escape(scanner))
            return false;
    }
    *scanner->strings++ = '\0';
    scanner->at++;
    return true;
}

static bool skip_digits(const char **text)
{
    const char *start = *text;
    while (text_is_digit(**text))
        ++*text;
    return *text > start;
}

/* What follows the number that JSON has at `text`, or NULL. */
static const char *skip_number(const char *text)
{
    const char *whole = text += *text == '-';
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

static bool scan_number(struct scanner *scanner, cJSON *node)
{
    const char *end = skip_number(scanner->at);
    if (!end && parse_number(scanner->at, &(double){0}))
        return refuse(scanner, "JSON writes numbers as 0.5, 5 and -5, not as .5, 5., 05 or +5");
    if (!end)
        return unexpected(scanner, "a value, such as 1.5, true or \"text in quotes\"");
    if (*end == '%')
        return refuse(scanner, "a percentage goes in quotes, as in \"50%\"");
    parse_number(scanner->at, &node->valuedouble);
    if (!isfinite(node->valuedouble))
        return refuse(scanner, "the number is too large");
    node->valuestring = scanner->strings;
    copy_bytes(scanner, (size_t)(end - scanner->at));
    *scanner->strings++ = '\0';
    return true;
}

static bool scan_word(struct scanner *scanner, const char *word)
{
    if (*scanner->at != *word || !starts_with(scanner->at, word))
        return false;
    scanner->at += strlen(word);
    return true;
}

static struct json_node *new_node(struct scanner *scanner, const struct json_node *parent,
                                  int index)
{
    if (scanner->node_count == scanner->max_nodes) {
        stop(scanner, WICK_ERROR_LIMIT, "is past the limit of %zu million JSON values",
             scanner->max_nodes / 1000000);
        return NULL;
    }
    if (!scanner->spare_count) {
        const size_t doubled = scanner->node_count + FIRST_BLOCK_NODES;
        scanner->spare_count = doubled < LARGEST_BLOCK_NODES ? doubled : LARGEST_BLOCK_NODES;
        scanner->spare_nodes =
            arena_get(scanner->arena, scanner->spare_count, sizeof(struct json_node));
    }
    if (!scanner->spare_nodes) {
        scanner->result.status = report_no_memory(scanner->report, scanner->name);
        return NULL;
    }
    count_position(scanner);
    scanner->node_count++;
    scanner->spare_count--;
    *scanner->spare_nodes =
        (struct json_node){{.valueint = index}, parent, scanner->line, scanner->column};
    return scanner->spare_nodes++;
}

static bool scan_key(struct scanner *scanner, cJSON *member)
{
    if (*scanner->at != '"')
        return unexpected(scanner, "a key in double quotes");
    if (!scan_string(scanner, &member->string))
        return false;
    next_token(scanner);
    return scan_word(scanner, ":") || unexpected(scanner, "a colon after the key");
}

static bool scan_value(struct scanner *scanner, struct json_node *node);

static bool scan_members(struct scanner *scanner, struct json_node *parent, char closer)
{
    cJSON **link = &parent->value.child;
    for (int index = 0;; index++) {
        struct json_node *member = new_node(scanner, parent, index);
        if (!member || (closer == '}' && !scan_key(scanner, &member->value)) ||
            !scan_value(scanner, member))
            return false;
        *link = &member->value;
        link = &member->value.next;
        if (next_token(scanner) == closer)
            return true;
        const char *comma = scanner->at;
        if (!scan_word(scanner, ","))
            return unexpected(scanner, closer == '}' ? "a comma or }" : "a comma or ]");
        if (next_token(scanner) == closer) {
            scanner->at = comma;
            return refuse(scanner, "a trailing comma, which JSON does not allow; remove it");
        }
    }
}

static bool scan_container(struct scanner *scanner, struct json_node *node, char closer)
{
    if (++scanner->depth > JSON_MAX_DEPTH)
        return stop(scanner, WICK_ERROR_LIMIT, "is past the limit of %d levels of nesting",
                    JSON_MAX_DEPTH);
    scanner->at++;
    if (next_token(scanner) != closer && !scan_members(scanner, node, closer))
        return false;
    scanner->at++;
    scanner->depth--;
    return true;
}

static bool scan_value(struct scanner *scanner, struct json_node *node)
{
    const char first = next_token(scanner);
    cJSON *value = &node->value;
    if (first == '{' || first == '[') {
        value->type = first == '{' ? cJSON_Object : cJSON_Array;
        return scan_container(scanner, node, first == '{' ? '}' : ']');
    }
    if (first == '"') {
        value->type = cJSON_String;
        return scan_string(scanner, &value->valuestring);
    }
    value->type = scan_word(scanner, "true")    ? cJSON_True
                  : scan_word(scanner, "false") ? cJSON_False
                  : scan_word(scanner, "null")  ? cJSON_NULL
                                                : cJSON_Number;
    return value->type != cJSON_Number || scan_number(scanner, value);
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

static bool scan_document(struct scanner *scanner)
{
    next_token(scanner);
    if (scanner->at == scanner->end)
        return refuse(scanner, "is empty, where JSON is expected");
    struct json_node *root = new_node(scanner, NULL, 0);
    if (!root || !scan_value(scanner, root))
        return false;
    next_token(scanner);
    if (scanner->at != scanner->end)
        return unexpected(scanner, "nothing after the end of the JSON");
    scanner->result.root = &root->value;
    return true;
}

struct json_syntax json_parse_text(struct arena *arena, const char *name, const char *text,
                                   size_t bytes, size_t max_values, wick_report *report)
{
    const char *start = text + utf8_mark_bytes(text), *other = other_content(text, bytes);
    struct scanner scanner = {arena,
                              name,
                              report,
                              .at = start,
                              .end = text + bytes,
                              .counted = start,
                              .line = 1,
                              .column = 1,
                              .max_nodes = max_values};
    if (other)
        refuse(&scanner, other);
    else if ((scanner.strings = arena_get(arena, bytes + 1, 1)))
        scan_document(&scanner);
    else
        scanner.result.status = report_no_memory(report, name);
    return scanner.result;
}
