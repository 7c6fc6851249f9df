/* Where the product's own files are.
 *
 * They are found from the running command, so a build tree or an installation can be moved. */
#ifndef HC_HOME_H
#define HC_HOME_H

/* The absolute path of lib/nxcube/`relative`. The caller frees it. */
char *hc_home_path(const char *relative);

/* The absolute path of a command in bin/. The caller frees it. */
char *hc_home_command(const char *name);

#endif
