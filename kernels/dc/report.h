/* Words for a node that has nothing left to happen to it. */
#ifndef DC_REPORT_H
#define DC_REPORT_H

#include "kernels/dc/instance.h"

/* Ends the program, naming each when-block that has not run and what it lacks. */
_Noreturn void dc_report_stuck(const dc_instance *self);

/* For main, which needs no `send result`. A block that has some of its conditions is as above. One
 * that has none may be a path not taken, and draws only a note. */
void dc_report_main(const dc_instance *self);

#endif
