#include "document/map_names.h"

#include "base/path.h"
#include "base/text.h"

enum {
    MOST_WORDS = NAME_SET_BYTES / 2
};

/* Each list has a space before and after every word. */
static const char *const kind_words[] = {
    [WICK_KIND_NORMAL] = " n normal normals nrm nrml nor norm nml nm ddn ",
    [WICK_KIND_HEIGHT] = " h height disp displacement depth bump ",
    [WICK_KIND_PACKED] = " m packed ",
    [WICK_KIND_COLOR] = " color colour col albedo diff diffuse basecolor ",
    [WICK_KIND_SPECULAR] = " s spec specular ",
    [WICK_KIND_GLOSS] = " g gloss ",
    [WICK_KIND_STENCIL] = " stencil ",
    [WICK_KIND_EMISSIVE] = " emissive emission fluorescence ",
    [WICK_KIND_DATA] =
        " rough roughness glossiness smoothness metallic metalness ao occlusion orm ",
};
static const char *const green_words[] = {
    [WICK_GREEN_OPENGL] = " gl ogl opengl ", [WICK_GREEN_DIRECTX] = " dx directx "};
static const char variant_words[] = " w ne nw se sw y hover hovered pressed disabled ";
static const char widget_words[] = " button btn cursor icon tab checkbox slider ";
/* They follow a kind, as in NormalMap, and do not tell one set from another. */
static const char filler_words[] = " map ";
/* They are the first half of a kind, as in BaseColor. */
static const char leading_words[] = " base ambient ";

/* In lower case, with a space before and after each. */
struct words {
    char text[NAME_SET_BYTES];
    size_t starts[MOST_WORDS + 1]; /* the space before each word, and the one after the last */
    int count;
};

bool name_is_json(const char *path)
{
    return text_same(path_extension(path), ".json");
}

static bool is_capital(char letter)
{
    return letter != text_lower(letter);
}

static bool is_gap(char letter)
{
    return strchr("_-. @()", letter) != NULL;
}

/* HeroNormal, Rock01Normal and normal01 come apart; 2K, OpenGL and DirectX do not. */
static bool splits_before(const char *name, const char *letter)
{
    const size_t before = (size_t)(letter - name);
    if (text_is_digit(*letter))
        return !text_is_digit(letter[-1]);
    if ((before >= 4 && !strncmp(letter - 4, "OpenGL", 6)) ||
        (before >= 6 && !strncmp(letter - 6, "DirectX", 7)))
        return false;
    const bool word_follows = letter[1] >= 'a' && letter[1] <= 'z';
    return is_capital(*letter) &&
           (is_capital(letter[-1]) || text_is_digit(letter[-1]) ? word_follows : true);
}

static void split(const char *name, struct words *words)
{
    size_t length = 0;
    words->count = 0;
    const char *end = path_extension(name);
    for (const char *letter = name; letter < end && length + 4 < NAME_SET_BYTES; letter++) {
        if (is_gap(*letter))
            continue;
        if (!length || is_gap(letter[-1]) || splits_before(name, letter)) {
            words->starts[words->count++] = length;
            words->text[length++] = ' ';
        }
        words->text[length++] = text_lower(*letter);
    }
    words->starts[words->count] = length;
    memcpy(words->text + length, " ", sizeof " ");
}

static bool listed(const char *list, const char *word, size_t length)
{
    char spaced[NAME_SET_BYTES + 2] = " ";
    memcpy(spaced + 1, word, length);
    spaced[length + 1] = ' ';
    return list && strstr(list, spaced);
}

static int find_in(const char *const *lists, size_t count, const char *word, size_t length)
{
    for (size_t i = 0; i < count; i++)
        if (listed(lists[i], word, length))
            return (int)i;
    return 0;
}

static const char *word_at(const struct words *words, int index, size_t *length)
{
    *length = words->starts[index + 1] - words->starts[index] - 1;
    return words->text + words->starts[index] + 1;
}

/* Takes a word that only qualifies a kind. */
static bool take_qualifier(const char *word, size_t length, struct name_meaning *meaning)
{
    const int green = find_in(green_words, COUNT_OF(green_words), word, length);
    if (green)
        meaning->green = (wick_green)green;
    return green || listed(filler_words, word, length);
}

/* Takes a kind, which may have a qualifier joined on, as in "normaldx" and "heightmap". */
static bool take_kind(const char *word, size_t length, struct name_meaning *meaning)
{
    for (size_t cut = length; cut > 0 && (cut == length || cut >= 4); cut--) {
        const int kind = find_in(kind_words, COUNT_OF(kind_words), word, cut);
        if (kind && (cut == length || take_qualifier(word + cut, length - cut, meaning))) {
            meaning->kind = (wick_kind)kind;
            meaning->is_terse = length == 1;
            meaning->is_adjective = listed(" normal ", word, length);
            return true;
        }
    }
    meaning->is_variant = listed(variant_words, word, length);
    return meaning->is_variant;
}

/* The kind is the last word, but for qualifiers and for numbers such as 2k, 01 and 512x512, which
 * stay in the set's name. Returns the words to leave out of that as bits, counted from the end. */
static uint32_t find_kind(const struct words *words, struct name_meaning *meaning)
{
    uint32_t taken = 0;
    for (int back = 0; back < words->count && back < 8; back++) {
        size_t length;
        const int index = words->count - 1 - back;
        const char *word = word_at(words, index, &length);
        if (text_is_digit(*word))
            continue;
        taken |= 1U << back;
        if (take_qualifier(word, length, meaning))
            continue;
        /* A name of one letter is more likely a glyph. */
        if ((length == 1 && index == 0) || !take_kind(word, length, meaning))
            return 0;
        meaning->is_adjective &= taken == 1U << back;
        if (index > 0) {
            word = word_at(words, index - 1, &length);
            meaning->is_widget_state = meaning->is_adjective && listed(widget_words, word, length);
            taken |= (uint32_t)listed(leading_words, word, length) << (back + 1);
        }
        return taken;
    }
    return 0;
}

struct name_meaning name_meaning_of(const char *path)
{
    struct words words;
    struct name_meaning meaning = {WICK_KIND_COLOR};
    split(path_name(path), &words);
    const uint32_t taken = find_kind(&words, &meaning);
    if (meaning.kind != WICK_KIND_NORMAL)
        meaning.green = WICK_GREEN_UNKNOWN;
    for (int i = 0; i < words.count; i++) {
        size_t length;
        const char *word = word_at(&words, i, &length);
        const int back = words.count - 1 - i;
        if (back >= 32 || !(taken >> back & 1))
            strncat(meaning.set, word, length + 1);
    }
    return meaning;
}
