/* Hands a session to nxrun. */
#ifndef PERIOD_LAUNCH_H
#define PERIOD_LAUNCH_H

#include "apps/period/session.h"

/* Becomes nxrun, for the cube's started loads and for `command`, which may be empty. With no cube,
 * all is left to nxrun's defaults. */
_Noreturn void period_launch(const period_session *cube, char **command);

#endif
