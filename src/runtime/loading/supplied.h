/* supplied.h - a world whose files all come from a supplier. */
#ifndef WH_RUNTIME_LOADING_SUPPLIED_H
#define WH_RUNTIME_LOADING_SUPPLIED_H

#include "io/supplier.h"
#include "runtime/world.h"

/* Before a load. The supplier outlasts the world. */
void wh_world_set_supplier(wh_world *world, wh_supplier *supplier);

/* For code that passes options on with a `user` of its own; NULL if they name none. */
static inline wh_supplier *wh_supplier_in(const whirl_options *options)
{
    return options->fetch == wh_ask_supplier ? options->user : NULL;
}

#endif
