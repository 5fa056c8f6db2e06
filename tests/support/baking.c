#include "support/baking.h"

#include <math.h>

const char moving_scene[] =
    "{\"maps\": {\"color\": \"art.png\"}, \"animation\": {\"frames\": 8, \"fps\": 8}, \"lights\": ["
    "{\"position\": [6, 6, 5], \"radius\": 7,"
    " \"flicker\": {\"type\": \"sawtooth\", \"min\": 0.2, \"max\": 1, \"step\": 0.1}},"
    "{\"position\": {\"keys\": [[0, [2, 12, 4]], [0.875, [20, 10, 4]]]}, \"radius\": 6}]}";

wick_view save_art(const char *path, int width, int height)
{
    const wick_view art = random_view(width, height, WICK_RGBA8);
    save_view(path, art);
    return art;
}

void save_dome(const char *path, int side, bool green_down)
{
    const wick_view map = test_view(side, side, WICK_RGB8);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const double right = 1.3 * ((x + 0.5) / side - 0.5),
                         down = 1.3 * ((y + 0.5) / side - 0.5);
            const double out = sqrt(1 - right * right - down * down);
            set_pixel(map, x, y, (int)lround(127.5 * (1 + right)),
                      (int)lround(127.5 * (1 + (green_down ? down : -down))),
                      (int)lround(127.5 * (1 + out)), 255);
        }
    }
    save_view(path, map);
}

const char *ask_json(const char *path, const char *expression)
{
    return run_ok("/usr/bin/python3 -Sc \"import json; j = json.load(open('%s', encoding='utf-8'));"
                  " print(%s, end='')\"",
                  path, expression);
}
