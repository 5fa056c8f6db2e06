/* Real levels against the editors' own exports. */
#include "document/level/level.h"

#include "support/documents.h"
#include "support/pictures.h"

#include "base/path.h"

#include <glob.h>

/* The visible layers, but for those whose names are in `hidden`, each between two bars. */
static wick_view draw_without(const char *path, const char *hidden)
{
    struct document *document;
    struct layer_choice choice;
    assert_ok(document_open(context, path, NULL, &document, &report));
    assert_ok(document_choose(document, EVERY_LAYER, &choice, &report));
    bool *shown = test_memory(document->layer_count);
    for (int i = 0; i < document->layer_count; i++)
        shown[i] =
            choice.shown[i] && !strstr(hidden, test_format("|%s|", document->layers[i].name));
    const wick_view view = test_view(document->info.width, document->info.height, WICK_RGBA8);
    assert_ok(document_draw(document, 0, (struct layer_choice){shown}, view, &report));
    document_close(document);
    return view;
}

/* Tiled draws the outlines of objects too, so a reference without object layers is used if there is
 * one. It rounds a translucent tile to premultiplied levels, hence the tolerance. */
static void assert_equals_reference(const char *path)
{
    const char *stem = test_format("%.*s", (int)(path_extension(path) - path), path);
    const char *bare = test_format("%s.no-objects.reference.png", stem);
    const char *hidden =
        !file_exists(bare)
            ? ""
            : run_ok("sed -n 's/.*<objectgroup[^>]* name=\"\\([^\"]*\\)\".*/|\\1|/p' '%s.tmx'",
                     stem);
    const wick_view reference =
        load_view(file_exists(bare) ? bare : test_format("%s.reference.png", stem));
    const int count = count_different(draw_without(path, hidden), reference, 3);
    /* The reference of this one has a placeholder for each of its nine objects from a template. */
    const int allowed = strstr(path, "sandbox") ? 50000 : 0;
    ck_assert_msg(count <= allowed, "%d pixels differ in %s", count, path);
}

START_TEST(tiled_maps_equal_tmxrasterizer)
{
    glob_t found;
    const char *pattern = corpus_path("levels/tiled/{*,*/*,*/*/orthogonal}/*.tm[xj]");
    ck_assert_int_eq(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 32);
    for (char **path = found.gl_pathv; *path; path++)
        assert_equals_reference(*path);
    globfree(&found);
}

static const char *ldtk_path(const char *name)
{
    return corpus_path(test_format("levels/ldtk/%s", name));
}

START_TEST(ldtk_backgrounds_and_auto_layers_equal_their_exports)
{
    const char *project = ldtk_path("ldtk_level_bgs/levelBgs.ldtk");
    const char *stem = ldtk_path(test_format("ldtk_level_bgs/levelBgs/png/Level_%d", _i));
    ck_assert_int_eq(count_different(draw_frame(project, test_format("Level_%d/_bg", _i), 0),
                                     load_view(test_format("%s_bg.png", stem)), 0),
                     0);
    ck_assert_int_eq(count_different(draw_frame(project, test_format("Level_%d/Collisions", _i), 0),
                                     load_view(test_format("%s__Collisions.png", stem)), 0),
                     0);
}

/* LDtk's simplified export leaves the background's image out of its composite. */
START_TEST(a_separate_ldtk_level_equals_its_composite_and_its_int_grid)
{
    const char *project = ldtk_path("flame_ldtk/world-simplified.ldtk");
    const char *folder = ldtk_path("flame_ldtk/world-simplified/simplified/Level_0");
    const wick_view composite = load_view(test_format("%s/_composite.png", folder));
    ck_assert_int_eq(count_different(draw_without(project, "|_bg_image|"), composite, 0), 0);

    struct document *document;
    assert_ok(document_open(context, project, NULL, &document, &report));
    const wick_view mask = test_view(composite.width, composite.height, WICK_GRAY8);
    assert_ok(
        level_mark(document_level(document), "Collisions", mask, (struct location){0}, &report));
    const wick_view cells = load_view(test_format("%s/Collisions-int.png", folder));
    const int side = mask.width / cells.width;
    for (int y = 0; y < mask.height; y++)
        for (int x = 0; x < mask.width; x++)
            if (sample_at(mask, x, y, 0) != sample_at(cells, x / side, y / side, 3))
                ck_abort_msg("the wall at %d,%d", x, y);
    document_close(document);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, tiled_maps_equal_tmxrasterizer);
    tcase_add_loop_test(tests, ldtk_backgrounds_and_auto_layers_equal_their_exports, 0, 4);
    tcase_add_test(tests, a_separate_ldtk_level_equals_its_composite_and_its_int_grid);
}
