/* The source file's hc_meter_unit: each distinct row of counts, and a place for its cost. */
#ifndef NX_METER_TABLE_H
#define NX_METER_TABLE_H

#include "nx/meter/count.h"

namespace nx
{

/* The variable that will hold the cost of `row` in picoseconds, once the program is loaded. */
tree cost_of(const counts &row);

void write_table(FILE *assembly);

} // namespace nx

#endif
