#include "support/staging.h"

#include "support/aseprite_files.h"
#include "support/normals.h"
#include "support/operations.h"
#include "support/pictures.h"
#include "support/relief.h"

#include "base/report.h"

#include <stdio.h>

/* Two frames with a tag and a slice, in a colour layer and a normal layer. */
static void save_sprite(const char *path)
{
    struct ase_file *file = ase_begin(8, 8, 32, false);
    const struct ase_cel cel = {.width = 6, 6, random_sprite(6, 6, WICK_RGBA8).pixels};
    ase_frame(file, 100);
    ase_layer(file, (struct ase_layer){"body"});
    ase_layer(file, (struct ase_layer){"normal"});
    ase_tag(file, "walk", 0, 1, 0);
    ase_slice(file, "hit", 0, &(wick_rect){0, 0, 2, 2}, 1);
    ase_cel(file, cel);
    ase_frame(file, 50);
    ase_cel(file, (struct ase_cel){.x = 2});
    ase_save(file, path);
}

/* These are apart from "in", so that the check of that folder stays quick. */
static void save_documents(void)
{
    save_view("art/tiles.png", random_view(16, 8, WICK_RGB8));
    save_sprite("art/hero.aseprite");
    assert_ok(wick_export(context, wick_from_file("art/hero.aseprite"), NULL,
                          wick_to_file("art/hero.webp"), &report));
    write_text("art/cave.tmx",
               "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
               "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
               "</tileset><layer name='Walls' width='2' height='1'><data encoding='csv'>0,2</data>"
               "</layer><objectgroup><object type='Torch' x='3' y='4'/></objectgroup></map>");
    write_json("art/world.ldtk", "{'levels': [{'identifier': 'a', 'pxWid': 8, 'pxHei': 8},"
                                 " {'identifier': 'b', 'pxWid': 16, 'pxHei': 8}]}");
    write_json("art/lamp.json", "[{'position': [3, 3]}]");
    write_text("art/dusk.gpl", "GIMP Palette\n0 0 0 black\n255 163 0 flame\n");
    write_json("art/cave.json",
               "{'maps': {'color': 'cave.tmx'}, 'style': {'palette': 'dusk.gpl'},"
               " 'tiles': {'legend': {'#': {'solid': true}}}, 'level': {'walls': 'Walls',"
               " 'tiles': {'#': 'Walls'}, 'lights': {'Torch': {'radius': 9, 'shadows': true}}}}");
    write_json("art/room.json",
               "{'maps': {'color': 'tiles.png', 'height': 'auto', 'occlusion': 'auto'},"
               " 'animation': {'frames': 2}, 'style': {'palette': 'art'},"
               " 'layers': [{'maps': {'color': 'hero.aseprite'}, 'position': [4, 0]}],"
               " 'walls': {'polygons': [[[3, 3], [9, 4], [5, 7]]]},"
               " 'lights': [{'position': [1, 1, 9], 'shadows': true}]}");
}

void save_inputs(int width, int height)
{
    save_documents();
    save_view("in/art.png", random_sprite(width, height, WICK_RGBA8));
    save_view("in/art_h.png", random_view(width, height, WICK_GRAY16));
    save_view("in/art_n.png", hill_normals(width, height, WICK_RGBA8));
    save_view("in/twin.png", random_view(width, height, WICK_RGB8));
    save_view("in/dome_n.png", spoilt(dome_normals(16, WICK_RGB8), SPOIL_TO_SRGB));
    save_view("in/dome.png", random_sprite(16, 16, WICK_RGBA8));
    run_ok("cp in/dome_n.png in/other_n.tga");
    save_view("in/level.png", test_view(width / 16, height / 16, WICK_RGB8));
    const wick_decode_options options = wick_decode_defaults();
    assert_ok(wick_decode(context, wick_from_file("in/art_n.png"), &options,
                          wick_to_file("in/art.pfm"), &report));
    write_text("in/dusk.hex", "000000\n14285a\nffa300\nffffff\n");
    write_json("in/atlas.json", "{'textures': [{'frames': ["
                                " {'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 5}, 'rotated': true},"
                                " {'frame': {'x': 8, 'y': 2, 'w': 8, 'h': 9}}]}],"
                                " 'meta': {'frameTags': [{'from': 0, 'to': 1}]}}");
    write_json("in/lamps.json",
               "{'maps': {'color': 'art.png', 'height': ['{dir}/{name}_h.png', 'art_h.png'],"
               " 'normal': 'auto', 'packed': 'twin.png'}, 'animation': {'frames': 3}, 'lights': ["
               " {'position': [9, 9, 20], 'shadows': true, 'size': 2, 'flicker': 'torch'},"
               " {'type': 'directional', 'direction': [2, 1, -1], 'shadows': true},"
               " {'position': {'keys': [[0, [3, 3]], [1, [20, 9]]]}, 'cookie': 'dome_n.png',"
               "  'radius': 8, 'flicker': {'type': 'pattern', 'pattern': 'mz'}}]}");
    write_json("in/level.json",
               "{'maps': {'color': 'art.png', 'normal': 'art_n.png'}, 'space': 'linear',"
               " 'style': {'palette': 'dusk.hex', 'dither': true}, 'animation': {'frames': 2},"
               " 'tiles': {'map': 'level.png', 'legend': {'#000': {'reflectance': 0.2}}},"
               " 'lights': [{'type': 'glow', 'position': [9, 9], 'flicker': 'fire'}]}");
    write_json("in/grid.json", "{'tiles': {'map': ['#T', 'T#'], 'occlusion': 1, 'legend':"
                               " {'#': {'solid': true}, 'T': {'light': 1, 'flicker': 'neon'}}},"
                               " 'lights': [{'position': [900, 9, 9], 'radius': 2}]}");
    write_json("in/check.json", "{'check': [{'files': ['*_n.png'], 'wrap': 'xy'}]}");
}

static const char *path_in(struct errand *errand, int index, const char *name)
{
    snprintf(errand->paths[index], sizeof errand->paths[index], "%s/%s", errand->folder, name);
    return errand->paths[index];
}

static wick_sink sink_in(struct errand *errand, const char *name)
{
    return wick_to_file(path_in(errand, 0, name));
}

static const wick_source art = {"in/art.png"}, heights = {"in/art_h.png"},
                         normals = {"in/art_n.png"}, dome = {"in/dome_n.png"};

/* ---- Maps ---- */

static wick_status copy(struct errand *errand)
{
    wick_image *image = NULL;
    wick_status status = wick_image_read(errand->context, art.path, &image, errand->report);
    if (status == WICK_OK)
        status = wick_image_write(errand->context, wick_image_view(image), sink_in(errand, "a.png"),
                                  errand->report);
    wick_image_free(image);
    return status;
}

static wick_status normal_with(struct errand *errand, wick_normal_options options)
{
    return wick_normal(errand->context, art, &options, sink_in(errand, "a.png"), errand->report);
}

static wick_status normal_wrapped(struct errand *errand)
{
    const wick_relief relief = {.blur = 9, WICK_AUTO, WICK_WRAP_XY, .bevel = WICK_AUTO};
    return normal_with(errand, (wick_normal_options){relief});
}

static wick_status normal_of_atlas(struct errand *errand)
{
    const wick_relief relief = {.blur = 1, WICK_AUTO, .bevel = 2};
    return normal_with(errand, (wick_normal_options){relief, .sheet.atlas = "in/atlas.json"});
}

static wick_status convert(struct errand *errand)
{
    wick_convert_options options = wick_convert_defaults();
    options.to_green = WICK_GREEN_DIRECTX;
    options.rotate = WICK_ROTATE_90;
    options.resize.percent = 150;
    return wick_convert(errand->context, normals, &options, sink_in(errand, "a.png"),
                        errand->report);
}

static wick_status undo_gamma(struct errand *errand)
{
    wick_convert_options options = wick_convert_defaults();
    options.undo_gamma = WICK_GAMMA_LIGHTENED;
    return wick_convert(errand->context, dome, &options, sink_in(errand, "a.png"), errand->report);
}

static wick_status blend(struct errand *errand)
{
    const wick_blend_options options = wick_blend_defaults();
    return wick_blend(errand->context, normals, normals, &options, sink_in(errand, "a.png"),
                      errand->report);
}

static wick_status normal_automatic(struct errand *errand)
{
    const wick_normal_options options = {wick_relief_for_sprites()};
    return wick_normal(errand->context, art, &options, sink_in(errand, "a.png"), errand->report);
}

static wick_status height(struct errand *errand)
{
    return wick_height(errand->context, normals, NULL, sink_in(errand, "a.png"), NULL,
                       errand->report);
}

static wick_status occlusion(struct errand *errand)
{
    return wick_occlusion(errand->context, heights, NULL, sink_in(errand, "a.png"), errand->report);
}

static wick_status specular(struct errand *errand)
{
    return wick_specular(errand->context, art, NULL, sink_in(errand, "a.png"), errand->report);
}

static wick_status pack(struct errand *errand)
{
    const wick_pack_source sources[4] = {{art}, {heights}, {art}};
    const wick_pack_options options = wick_pack_defaults();
    return wick_pack(errand->context, sources, &options, sink_in(errand, "a.png"), errand->report);
}

static wick_status unpack(struct errand *errand)
{
    const wick_sink sinks[4] = {{path_in(errand, 0, "r.png")},
                                {path_in(errand, 1, "g.png")},
                                {path_in(errand, 2, "b.png")},
                                {path_in(errand, 3, "a.png")}};
    return wick_unpack(errand->context, art, &(wick_pack_options){WICK_LAYOUT_RGBA}, sinks,
                       errand->report);
}

static wick_status decode_to(struct errand *errand, const char *name)
{
    const wick_decode_options options = wick_decode_defaults();
    return wick_decode(errand->context, normals, &options, sink_in(errand, name), errand->report);
}

static wick_status decode_to_pfm(struct errand *errand)
{
    return decode_to(errand, "a.pfm");
}

static wick_status decode_to_csv(struct errand *errand)
{
    return decode_to(errand, "a.csv");
}

static wick_status encode(struct errand *errand)
{
    const wick_encode_options options = wick_encode_defaults();
    return wick_encode(errand->context, wick_from_file("in/art.pfm"), &options,
                       sink_in(errand, "a.png"), errand->report);
}

/* ---- Documents and animations ---- */

static wick_status export_to(struct errand *errand, const char *input, const char *output,
                             wick_output_options options)
{
    wick_sink sink = sink_in(errand, output);
    sink.options = options;
    return wick_export(errand->context, wick_from_file(input), NULL, sink, errand->report);
}

static wick_status export_gif(struct errand *errand)
{
    return export_to(errand, "art/hero.webp", "a.gif", (wick_output_options){.scale = 2});
}

static wick_status export_webp(struct errand *errand)
{
    return export_to(errand, "art/hero.aseprite", "a.webp", (wick_output_options){.bleed = 1});
}

static wick_status export_sheet(struct errand *errand)
{
    return export_to(errand, "art/hero.aseprite", "a.png", (wick_output_options){.sheet = true});
}

static wick_status export_frames(struct errand *errand)
{
    return export_to(errand, "art/hero.aseprite", "%d.png", (wick_output_options){0});
}

/* A picture that cannot be written is a finding there, and is made a fault here. */
static wick_status compare(struct errand *errand)
{
    wick_check_result *result = NULL;
    const wick_compare_options options = {.diff = path_in(errand, 0, "a.png")};
    wick_status status = wick_compare(errand->context, art, wick_from_file("in/twin.png"), &options,
                                      &result, errand->report);
    const wick_finding *finding = status == WICK_OK ? result->files->findings : NULL;
    for (size_t i = 0; finding && i < result->files->finding_count; i++)
        if (finding[i].rule == WICK_RULE_UNREADABLE)
            status = report_fault(errand->report, WICK_ERROR_FILE, NULL, "%s", finding[i].message);
    wick_check_result_free(result);
    return status;
}

/* ---- Light ---- */

static wick_status preview(struct errand *errand)
{
    return wick_preview(errand->context, dome, &(wick_preview_options){.contact = true},
                        sink_in(errand, "a.png"), errand->report);
}

static wick_status bake(struct errand *errand, const char *output, wick_bake_order order)
{
    order.output = path_in(errand, 0, output);
    return wick_bake_files(errand->context, &order, errand->report);
}

static wick_status bake_still(struct errand *errand)
{
    return bake(errand, "a.png", (wick_bake_order){"in/lamps.json", .options.frame = 1});
}

static wick_status bake_movie(struct errand *errand)
{
    return bake(errand, "a.png", (wick_bake_order){"in/lamps.json", .options = {WICK_ALL_FRAMES}});
}

static wick_status bake_frames(struct errand *errand)
{
    return bake(errand, "%d.png", (wick_bake_order){"in/level.json", .options = {WICK_ALL_FRAMES}});
}

static wick_status bake_sheet(struct errand *errand)
{
    const wick_bake_options options = {WICK_ALL_FRAMES, {0, 3}, .sheet = true};
    return bake(errand, "a.png", (wick_bake_order){"in/grid.json", .options = options});
}

static wick_status bake_atlas(struct errand *errand)
{
    const wick_bake_options options = {WICK_ALL_FRAMES, .sheet = true,
                                       .cells.atlas = "{dir}/atlas.json"};
    return bake(errand, "a.png", (wick_bake_order){"in/lamps.json", .options = options});
}

static wick_status bake_cells(struct errand *errand)
{
    const wick_bake_options options = {WICK_ALL_FRAMES, {0, 2}, .cells.grid = {16, 16}};
    return bake(errand, "a.png", (wick_bake_order){"in/lamps.json", .options = options});
}

static wick_status bake_batch(struct errand *errand)
{
    const char *const colors[] = {art.path, "in/twin.png"};
    return bake(errand, "",
                (wick_bake_order){"in/level.json", .colors = colors, 2,
                                  .depfile = path_in(errand, 1, "a.d")});
}

static wick_status bake_level(struct errand *errand)
{
    return bake(errand, "a.png", (wick_bake_order){"art/cave.json"});
}

static wick_status bake_project(struct errand *errand)
{
    const char *const colors[] = {"art/world.ldtk"};
    return bake(errand, "", (wick_bake_order){"art/lamp.json", .colors = colors, 1});
}

static wick_status bake_layers(struct errand *errand)
{
    return bake(errand, "a.gif", (wick_bake_order){"art/room.json", .options = {WICK_ALL_FRAMES}});
}

/* ---- What writes no file ---- */

static wick_status check(struct errand *errand)
{
    wick_check_result *result = NULL;
    const wick_check_options options = {.config = "in/check.json"};
    const wick_status status =
        wick_check(errand->context, (const char *[]){"in"}, 1, &options, &result, errand->report);
    wick_check_result_free(result);
    return status;
}

static wick_status inspect_pixels(struct errand *errand)
{
    wick_image *image = NULL;
    wick_check_result *result = NULL;
    const wick_decode_options options = wick_decode_defaults();
    wick_status status =
        wick_decode_pixel(errand->context, dome, &options, 3, 9, &(wick_vector){0}, errand->report);
    if (status == WICK_OK)
        status = wick_image_create(errand->context, 16, 16, WICK_RGB8, &image, errand->report);
    if (status == WICK_OK)
        status = wick_check_view(errand->context, wick_image_view(image), "a_n.png",
                                 &(wick_check_settings){0}, &result, errand->report);
    wick_check_result_free(result);
    wick_image_free(image);
    return status;
}

static wick_status solve_tiles(struct errand *errand)
{
    const wick_tile_kind kinds[] = {{.light = {1}}, {.reflectance = {1}, .solid = true}};
    const wick_tile_map map = {2, 2, (const uint16_t[]){0, 1, 1, 0}, kinds, 2};
    wick_tile_grid *grid = NULL;
    const wick_status status =
        wick_tile_grid_create(errand->context, &map, 1, &grid, errand->report);
    if (status == WICK_OK)
        wick_tile_grid_solve(grid);
    wick_tile_grid_free(grid);
    return status;
}

/* The last light is given shadows, for which it has no room yet. */
static wick_status draw_frame(struct errand *errand, wick_stage *stage)
{
    wick_renderer *renderer = NULL;
    wick_image *target = NULL;
    const wick_setup *setup = wick_stage_setup(stage);
    wick_light grown = setup->lights[0];
    wick_status status = wick_renderer_create(errand->context, setup, &renderer, errand->report);
    if (status == WICK_OK)
        status = wick_stage_show_time(stage, 0.1, renderer, errand->report);
    if (status == WICK_OK)
        status = wick_renderer_set_light(renderer, 2, &grown, errand->report);
    if (status == WICK_OK) {
        const wick_size size = wick_renderer_size(renderer);
        status = wick_image_create(errand->context, size.width, size.height, WICK_BGRA8, &target,
                                   errand->report);
    }
    if (status == WICK_OK)
        status = wick_renderer_render(renderer, wick_image_view(target), NULL, errand->report);
    wick_image_free(target);
    wick_renderer_free(renderer);
    return status;
}

static wick_status play(struct errand *errand)
{
    wick_scene *scene = NULL;
    wick_stage *stage = NULL;
    wick_status status =
        wick_scene_load(errand->context, "in/lamps.json", NULL, &scene, errand->report);
    if (status == WICK_OK)
        status = wick_stage_create(errand->context, scene, NULL, &stage, errand->report);
    if (status == WICK_OK)
        status = draw_frame(errand, stage);
    wick_stage_free(stage);
    wick_scene_free(scene);
    return status;
}

#define NAMED(function) #function, function

const struct operation operations[OPERATIONS] = {
    {NAMED(copy)},
    {NAMED(normal_wrapped)},
    {NAMED(normal_of_atlas)},
    {NAMED(convert)},
    {NAMED(undo_gamma)},
    {NAMED(blend)},
    {NAMED(normal_automatic)},
    {NAMED(height)},
    {NAMED(occlusion)},
    {NAMED(specular)},
    {NAMED(pack)},
    {NAMED(unpack)},
    {NAMED(decode_to_pfm)},
    {NAMED(decode_to_csv)},
    {NAMED(encode)},
    {NAMED(export_gif)},
    {NAMED(export_webp)},
    {NAMED(export_sheet)},
    {NAMED(export_frames), .in_steps = true},
    {NAMED(compare), .in_steps = true},
    {NAMED(preview)},
    {NAMED(bake_still)},
    {NAMED(bake_movie)},
    {NAMED(bake_frames), .in_steps = true},
    {NAMED(bake_sheet)},
    {NAMED(bake_atlas)},
    {NAMED(bake_cells)},
    {NAMED(bake_batch), .in_steps = true},
    {NAMED(bake_level)},
    {NAMED(bake_project), .in_steps = true},
    {NAMED(bake_layers)},
    {NAMED(check)},
    {NAMED(inspect_pixels)},
    {NAMED(solve_tiles)},
    {NAMED(play)},
};
