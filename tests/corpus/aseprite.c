/* Aseprite files against their authors' own exports. */
#include "document/document.h"

#include "support/documents.h"
#include "support/pictures.h"

#include "base/path.h"

#include <glob.h>

/* Until 2025, Aseprite's hue and saturation modes went wrong on a colour with two equal channels.
 * Two references are older than that, so those pixels are made transparent on both sides. The fix
 * also rounds a few others differently, by one level. */
static void hide_equal_channels(const char *sprite, wick_view a, wick_view b)
{
    struct document *document;
    assert_ok(document_open(context, sprite, NULL, &document, &report));
    for (int layer = 0; layer < document->layer_count; layer++) {
        const wick_view view = draw_frame(sprite, document->layers[layer].name, 0);
        for (int i = 0; i < view.width * view.height; i++) {
            const int x = i % view.width, y = i / view.width;
            const int red = sample_at(view, x, y, 0), green = sample_at(view, x, y, 1),
                      blue = sample_at(view, x, y, 2);
            if (red == green || green == blue || blue == red) {
                set_sample(a, x, y, 3, 0);
                set_sample(b, x, y, 3, 0);
            }
        }
    }
    document_close(document);
}

static void assert_same(const char *sprite, const char *layer, int frame, const char *reference)
{
    const wick_view drawn = draw_frame(sprite, layer, frame), exported = load_view(reference);
    const bool is_older =
        strstr(sprite, "asefile/blend_hue") || strstr(sprite, "asefile/blend_saturation");
    if (is_older)
        hide_equal_channels(sprite, drawn, exported);
    const int count = count_different(drawn, exported, is_older);
    ck_assert_msg(count == 0, "%d pixels differ from %s", count, reference);
}

START_TEST(every_frame_is_drawn_and_equals_its_export)
{
    glob_t found;
    ck_assert_int_eq(glob(corpus_path("other-formats/aseprite/*/*.ase*[e]"), 0, NULL, &found), 0);
    int compared = 0;
    for (char **path = found.gl_pathv; *path; path++) {
        const char *stem = test_format("%.*s", (int)(path_extension(*path) - *path), *path);
        struct document *document;
        assert_ok(document_open(context, *path, NULL, &document, &report));
        for (int frame = 0; frame < document->timeline.frame_count; frame++) {
            const char *const names[] = {
                test_format("%s_%02d.png", stem, frame + 1),
                test_format("%s%d.png", stem, frame + 1),
                frame || strstr(stem, "kayahr") ? "" : test_format("%s.png", stem)};
            draw_frame(*path, NULL, frame);
            for (int i = 0; i < 3; i++)
                if (file_exists(names[i]) && ++compared)
                    assert_same(*path, NULL, frame, names[i]);
        }
        document_close(document);
    }
    ck_assert_int_ge(compared, 55);
    globfree(&found);
}

static const char *sample(const char *name)
{
    return corpus_path(test_format("other-formats/aseprite/%s", name));
}

START_TEST(one_layer_alone_equals_its_export)
{
    assert_same(sample("asefile/layers_and_tags.aseprite"), "Layer 1", 2,
                sample("asefile/single_layer.png"));
    assert_same(sample("asefile/tilemap_multi.aseprite"), "Tilemap 1", 0,
                sample("asefile/tilemap_multi_map1.png"));
    assert_same(sample("asefile/tilemap_multi.aseprite"), "Tilemap 2", 0,
                sample("asefile/tilemap_multi_map2.png"));
}

START_TEST(a_real_sprite_equals_its_sheet)
{
    const wick_view sheet = load_view(sample("gophers/emoji.png"));
    for (int frame = 0; frame < 35; frame++) {
        const wick_view drawn = draw_frame(sample("gophers/emoji.ase"), NULL, frame);
        const int columns = sheet.width / drawn.width;
        const wick_rect cell = {frame % columns * drawn.width, frame / columns * drawn.height,
                                drawn.width, drawn.height};
        ck_assert_msg(count_different(drawn, wick_view_crop(sheet, cell), 0) == 0, "frame %d",
                      frame);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_frame_is_drawn_and_equals_its_export);
    tcase_add_test(tests, one_layer_alone_equals_its_export);
    tcase_add_test(tests, a_real_sprite_equals_its_sheet);
}
