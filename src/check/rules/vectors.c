/* Faults in the vectors of a normal map that would show in a game. Engines normalise, so painted
 * and filtered maps may have any lengths, and top-down art leans its normals up or down. */
#include "base/view.h"
#include "check/rules/rules.h"

#include <math.h>

static bool faces_away(const struct classification *classified)
{
    return !classified->blue_is_data && !classified->z_is_unsigned &&
           (double)classified->back_facing.count > 0.015 * (double)classified->judged;
}

/* The slopes of a large, whole surface cancel. Those of a small or cut-out one need not, and the
 * rougher it is, the more they may leave over. */
static bool leans_sideways(const struct classification *classified)
{
    const wick_vector mean = classified->mean;
    const double spread = sqrt(fmax(1 - mean.x * mean.x - mean.y * mean.y - mean.z * mean.z, 0));
    const double by_chance = 4 / sqrt((double)classified->judged + 1);
    const double allowed = 0.2 + spread * (by_chance + (classified->has_transparency ? 0.4 : 0));
    return fabs(mean.x) > allowed && fabs(mean.x) > 2 * fabs(mean.y);
}

bool vectors_look_sound(const struct classification *classified)
{
    return classified->kind == CLASS_NORMALS && !faces_away(classified) &&
           classified->non_unit.count * 5 <= classified->judged && !leans_sideways(classified);
}

static void check_blue(struct asset *asset, const struct classification *classified)
{
    const struct offenders *offenders = &classified->back_facing;
    const struct place place = place_of_pixel(offenders->worst.x, offenders->worst.y);
    /* A map in world space faces every way, and rebuilding Z would not make it a tangent one. */
    const char *rebuild = fabs(classified->mean.z) > 0.3 ? "--rebuild-z" : NULL;
    if (classified->z_is_unsigned)
        finding_add(asset, (struct finding){WICK_RULE_NON_UNIT, .repair = "--rebuild-z"},
                    "blue holds Z as 0..1 instead of -1..1, so slopes look too steep");
    if (faces_away(classified))
        finding_add(asset,
                    (struct finding){WICK_RULE_BACK_FACING, false, {.place = place.text}, rebuild},
                    "%lld of %lld normals face away from the viewer, so no light reaches them",
                    (long long)offenders->count, (long long)classified->judged);
}

void check_vectors(struct asset *asset, wick_view view, const struct classification *classified)
{
    (void)view;
    const wick_vector mean = classified->mean;
    check_blue(asset, classified);
    if (classified->common_length > 0)
        finding_add(asset, (struct finding){WICK_RULE_NON_UNIT, .repair = "--normalize"},
                    "every normal is scaled to %d%% of unit length, so the relief is too flat in "
                    "an engine that rebuilds Z",
                    (int)(classified->common_length * 100 + 0.5));
    if (leans_sideways(classified))
        finding_add(asset, (struct finding){WICK_RULE_TILTED},
                    "the normals lean sideways, with a mean red of %d where 128 is level, so "
                    "light from one side is brighter; look for a colour correction in the export",
                    (int)(mean.x * 127.5 + 128));
}
