/* Library functions that a node reaches through a replacement. */
#ifndef HC_IMPORT_H
#define HC_IMPORT_H

typedef void (*hc_function)(void);

/* A table of these ends with a null name. */
typedef struct {
    const char *name;
    hc_function replacement;
    hc_function *original; /* if not null, receives the library's own function */
} hc_import;

#endif
