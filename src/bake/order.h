/* An order's colour maps as a batch. */
#ifndef BAKE_ORDER_H
#define BAKE_ORDER_H

#include "bake/order_files.h"

/* Lists what the order would read and write, less the colour maps that are passed over. Clear the
 * lists whether this fails or not. */
wick_status order_list_files(wick_context *context, const wick_bake_order *order,
                             const wick_scene *scene, struct order_files *files,
                             wick_report *report);

#endif
