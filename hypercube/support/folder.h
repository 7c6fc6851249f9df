/* The end of a private folder. */
#ifndef HC_FOLDER_H
#define HC_FOLDER_H

/* Removes it and all that it holds, and follows no link. Safe in a signal handler. */
void hc_folder_remove(const char *path);

#endif
