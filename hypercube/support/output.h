/* A command whose standard output was lost, as to a full disk, must not report success. */
#ifndef HC_OUTPUT_H
#define HC_OUTPUT_H

/* Call it first in main. From then on, exit(0) with output that could not be written says so and
 * ends with status 1. That covers argp's --help and --version, which exit by themselves. */
void hc_output_check_at_exit(void);

#endif
