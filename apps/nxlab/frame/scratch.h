/* Files that nxlab needs only while it runs. */
#ifndef LAB_SCRATCH_H
#define LAB_SCRATCH_H

/* A path in a private folder, which is removed when nxlab ends, even by kill -9. The path lasts
 * until then. Commands started afterwards have that folder as their TMPDIR. */
__attribute__((format(printf, 1, 2))) const char *lab_scratch(const char *format, ...);

#endif
