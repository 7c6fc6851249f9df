/* How far results move when a value that is only estimated is halved or doubled. */
#ifndef LAB_VALIDATE_SENSITIVITY_H
#define LAB_VALIDATE_SENSITIVITY_H

#include "apps/nxlab/frame/options.h"

/* Varies the keys of the options' machine that have `word` in their name, and reports. */
void lab_sensitivity(const lab_options *options, const char *word);

#endif
