#include "support/scene_samples.h"

#include <stddef.h>

#define POINT(more) "[{'position': [1, 2, 3], " more "}]"
#define FLICKER(settings) POINT("'flicker': {" settings "}")
#define AGS(more) "{'model': 'ags', " more "}"
#define TILES(map, legend) "{'tiles': {'map': " map ", 'legend': {" legend "}}}"
#define TILE(settings) TILES("['.']", "'.': {" settings "}")

const char *const good_scenes[] = {
    "{}",
    "[]",
    ("{'$schema': 's.json', 'name': 'cave', 'comment': ['a', 'b'], 'height_scale': 4,"
     " 'maps': {'color': 'a.png', 'normal': ['{dir}/{name}_n.png', 'auto'], 'height': ['h.png'],"
     " 'specular': 's.png', 'gloss': 'g.png', 'stencil': 't.png', 'packed': 'm.png',"
     " 'emissive': 'e.png'}, 'flip_green': true, 'exposure': 2,"
     " 'material': {'ambient': 1, 'diffuse': '#fff', 'specular': [1, 2, 3], 'gloss': 0},"
     " 'ambient': {'keys': [[0, '#102030'], [1.5, 0]], 'ease': 'smooth'}, 'tone': 'soft',"
     " 'model': 'phong', 'camera': ['50%', '50%', 300], 'space': 'linear',"
     " 'animation': {'frames': 100000, 'fps': 29.97, 'loop': false},"
     " 'style': {'bands': 4, 'palette': 'ega', 'dither': true}}"),
    "{'material': 'gold', 'maps': {'normal': {'strength': 'auto', 'bevel': 3, 'kernel': "
    "'scharr'}}}",
    POINT("'radius': '25%', 'min_radius': 2, 'falloff': 'none', 'attenuation': [0, 1, 0],"
          " 'cookie': 'c.png', 'shadows': true, 'size': 3, 'ambient': 1, 'flicker': 'torch'"),
    POINT("'type': 'spot', 'target': ['-5.5%', 0], 'cone': {'keys': [[0, 5]]}, 'softness': 1"),
    "[{'type': 'directional', 'direction': {'keys': [[0, [1, 0, 0]], [2, [0, 1, -1]]]}}]",
    "[{'position': [1e30, -1e30, 0], 'radius': 1e-9}]",
    FLICKER("'type': 'sawtooth', 'min': 0.9, 'max': 1, 'step': 0.01, 'rate': 40, 'phase': -0.5"),
    FLICKER("'type': 'noise', 'seed': 0, 'wander': 2"),
    FLICKER("'type': 'pattern', 'pattern': 'mmnZ'"),
    FLICKER("'type': 'candle', 'phase': 0.5, 'wander': 1"),
    ("{'lights': [{'type': 'glow', 'position': [4, 4], 'uv': 1}], 'tiles': {'size': 8,"
     " 'smooth': false, 'occlusion': 1, 'relief': 0, 'map': ['█a', 'A█'], 'legend': {'comment': 1,"
     " '█': {'solid': true, 'reflectance': '#302820', 'opacity': [0, 0.5, 1]}, 'a': {},"
     " 'A': {'light': 2, 'uv': 1, 'flicker': 'fire', 'opacity': {'keys': [[0, [1, 1, 1, 0]]]}}}}}"),
    "{'maps': {'fluorescence': 'f.png'}, 'tiles': {'map': ['.'], 'legend': {'.': {}}}}",
    TILES("'level.png'", "'#000': {}, 'transparent': {}"),
    "{'layers': [{'name': 'a', 'maps': {'color': 'a.png', 'height': 'auto'}, 'mirror': 'x', 'tag': "
    "'walk',"
    " 'position': {'keys': [[0, [1, 2]], [1, ['5%', 2, 3]]]}}], 'style': {'ramps': [['#000', "
    "'#fff']]}}",
    "{'walls': {'mask': 'm.png', 'polygons': [[[0, 0], [9, 0], [0, '9%']]], 'depth': 2},"
    " 'style': {'palette': 'art', 'ramps': 'auto'}, 'lights': [{'position': [1, 2], 'flat': true, "
    "'enabled': false, 'shadows': true}]}",
    "{'tiles': {'legend': {'.': {}}}, 'level': {'walls': ['a'], 'tiles': {'.': 'b'}, 'lights': "
    "{'c': {'radius': 9, 'shadows': true}}}}",
    AGS("'lights': " POINT("'radius': 30, 'diffuse': [1.9, 1.9, 1.49]")),
    NULL};

const struct bad_scene bad_scenes[] = {
    {"7", "expected a scene"},
    {"{'light': []}", "light: unknown key; did you mean \"lights\"?"},
    {"{'lights': {}}", "lights: expected a list"},
    {"{'lights': [3]}", "lights[0]: expected an object"},
    {"{'tone': 'sotf'}", "did you mean \"soft\"?"},
    {"{'tone': 'soft', 'Tone': 'soft'}", "Tone: repeated key"},
    {"{'exposure': '2'}", "exposure: expected a number from 0 to 1000000, not the text \"2\""},
    {"{'flip_green': 1}", "expected true or false, not 1"},
    {"{'ambient': [255, 128, 0]}", "0..255"},
    {"{'ambient': -0.1}", "below 0"},
    {"{'ambient': 'red'}", "expected a colour"},
    {"{'ambient': [1, '0', 0]}", "ambient[1]: expected a number, not the text"},
    {"{'ambient': null}", "not null"},
    {"{'camera': [1, 2]}", "expected [x, y, z], not a list of 2"},
    {"{'material': 'glod'}", "did you mean \"gold\"?"},
    {"{'material': {'gloss': 256}}", "material.gloss: expected a number from 0 to 255"},
    {"{'maps': {'colour': 'a.png'}}", "maps.colour: unknown key; did you mean \"color\"?"},
    {"{'maps': {'color': []}}", "a file's name"},
    {"{'maps': {'color': ''}}", "a file's name"},
    {"{'maps': {'color': 'art\\new.png'}}", "backslash", true},
    {"{'maps': {'normal': {'strenght': 2}}}", "did you mean \"strength\"?"},
    {"{'maps': {'normal': ['auto', 'a.png']}}", "maps.normal[1]: is never used", true},
    {"{'animation': {'frames': 0}}", "animation.frames: expected a whole number from 1 to 100000"},
    {"{'animation': {'frames': 100001}}", "to 100000"},
    {"{'animation': {'frames': 2.5}}", "whole number"},
    {"{'animation': {'fps': 0}}", "animation.fps"},
    {"{'style': {'bands': 1}}", "style.bands"},

    {"[{}]", "[0]: the key \"position\" is missing"},
    {"[{'type': 'pont', 'cone': 5}]", "did you mean \"point\"?"},
    {"[{'position': [1, '2']}]", "[0].position[1]: expected a number of pixels, or a percentage"},
    {"[{'position': [1, 2, 3, 4]}]", "not a list of 4"},
    {"[{'position': [1, 2, 1e31]}]", "position[2]", true},
    {"[{'type': 'directional', 'direction': [0, 0, 0]}]", "all zeros"},
    {"[{'type': 'directional', 'size': 90}]", "under 90", true},
    {"[{'type': 'directional', 'flicker': {'type': 'noise', 'wander': 1}}]", "no position", true},
    {POINT("'radus': 3"), "[0].radus: unknown key; did you mean \"radius\"?"},
    {POINT("'cone': 3"), "cone: does not apply to the type \"point\", only to spot"},
    {POINT("'type': 'directional'"), "position: does not apply"},
    {POINT("'type': 'glow'"), "needs \"tiles\"", true},
    {POINT("'radius': -1"), "radius: expected a number"},
    {POINT("'radius': '-1%'"), "radius: expected a number"},
    {POINT("'radius': 0"), "leave it out"},
    {POINT("'radius': '0.0%'"), "leave it out"},
    {POINT("'radius': 5, 'min_radius': 5"), "less than the radius", true},
    {POINT("'min_radius': {'keys': [[0, 1]]}"), "not an object"},
    {POINT("'attenuation': [0, 0, 0]"), "all zeros"},
    {POINT("'attenuation': [1, -1, 0]"), "attenuation[1]"},
    {POINT("'cookie': 'c.png'"), "needs a \"radius\"", true},
    {POINT("'type': 'spot', 'target': [1, 2, 3]"), "no direction", true},
    {POINT("'type': 'spot', 'target': [0, 0], 'direction': [1, 0, 0]"), "not both", true},
    {POINT("'type': 'spot', 'softness': 2"), "softness"},

    {POINT("'intensity': {'keys': []}"), "at least one"},
    {POINT("'intensity': {'ease': 'step'}"), "\"keys\" is missing"},
    {POINT("'intensity': {'keys': [[0, 1]], 'ease': 'in'}"), "linear, smooth or step"},
    {POINT("'intensity': {'keys': [[0, 1], [1]]}"), "keys[1]: expected [seconds, value]"},
    {POINT("'intensity': {'keys': [[0, -1]]}"), "keys[0][1]"},
    {POINT("'intensity': {'keys': [[2, 1], [1, 0]]}"), "keys[1]: is out of order", true},
    {POINT("'flicker': 'troch'"), "did you mean \"torch\"?"},
    {POINT("'flicker': 'sine'"), "{\"type\": \"sine\"}"},
    {FLICKER("'min': 0"), "\"type\" is missing"},
    {FLICKER("'type': 'sawtooth', 'step': 0"), "flicker.step"},
    {FLICKER("'type': 'sine', 'rate': 0"), "flicker.rate"},
    {FLICKER("'type': 'sine', 'seed': 1"), "does not apply"},
    {FLICKER("'type': 'sine', 'min': 2, 'max': 1"), "above its max", true},
    {FLICKER("'type': 'pattern'"), "\"pattern\" is missing"},
    {FLICKER("'type': 'pattern', 'pattern': 'm1'"), "letters from a to z"},

    {AGS("'ambient': 0"), "ambient: the ags model", true},
    {AGS("'space': 'linear'"), "space: the ags model", true},
    {AGS("'maps': {'emissive': 'e.png'}"), "maps.emissive: the ags model", true},
    {AGS("'tiles': {'map': ['.'], 'legend': {'.': {}}}"), "tiles: the ags model", true},
    {AGS("'lights': [{'type': 'directional'}]"), "only point lights", true},
    {AGS("'lights': [{'position': [1, 2]}]"), "a \"radius\"", true},

    {"{'tiles': {'map': ['.']}}", "\"legend\" is missing"},
    {TILES("[]", "'.': {}"), "has no tiles"},
    {TILES("3", "'.': {}"), "a list of rows"},
    {TILES("['é.', '.']", "'.': {}"),
     "map[1]: row 1 (counted from 0) has 1 tiles but the first has 2", true},
    {TILES("['é..', 'é.ß']", "'.': {}, 'é': {}"), "\"ß\" at row 1, column 2", true},
    {TILES("['.']", "'..': {}"), "one character", true},
    {TILES("'a.png'", "'.': {}"), "is a colour", true},
    {TILES("'a.png'", "'#FFF': {}, '#ffffff': {}"), "repeats the colour #ffffff", true},
    {TILE("'opacity': 1.5"), "opacity: expected a number from 0 to 1"},
    {TILE("'opacity': [0, 0, -1]"), "opacity[2]"},
    {TILE("'reflectance': 2"), "above 1", true},
    {TILE("'flicker': {'type': 'noise', 'wander': 1}"), "does not apply to a tile", true},
    {0}};
