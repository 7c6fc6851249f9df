/* The source file's hc_meter_unit: each distinct row of counts, and a place for its cost. */
#ifndef NX_METER_TABLE_H
#define NX_METER_TABLE_H

#include "nx/meter/count.h"

namespace nx
{

/* The variable that will hold the cost of `row` in picoseconds, once the program is loaded. */
tree cost_of(const counts &row);

/* The variable that will hold the address of the node's hc_cache's tags, or 0 if it has none. */
tree cache_tags();

void write_table(FILE *assembly);

} // namespace nx

#endif
