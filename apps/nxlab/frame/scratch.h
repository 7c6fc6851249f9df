/* Files that nxlab needs only while it runs. */
#ifndef LAB_SCRATCH_H
#define LAB_SCRATCH_H

/* The path of a file that holds this text for as long as nxlab runs. It is in no folder, so nothing
 * is left of it however nxlab ends. */
__attribute__((format(printf, 1, 2))) const char *lab_scratch_text(const char *format, ...);

/* For what others write: a path in a private folder, which is removed when nxlab ends, unless by
 * kill -9. The path lasts until then. Commands started afterwards have that as their TMPDIR. */
__attribute__((format(printf, 1, 2))) const char *lab_scratch(const char *format, ...);

#endif
