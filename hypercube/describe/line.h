/* The lines in which a run is described. Each has a kind, so that no reader need parse one. */
#ifndef HC_LINE_H
#define HC_LINE_H

typedef enum {
    HC_LINE_PLAIN,
    HC_LINE_CAUSE,  /* why a node or the run failed */
    HC_LINE_DETAIL, /* of the line before */
    HC_LINE_WARNING,
    HC_LINE_NOTE,
    HC_LINE_MISTAKE
} hc_line_kind;

typedef struct {
    void (*take)(void *context, hc_line_kind kind, const char *text);
    void *context;
} hc_reader;

/* A `take` whose context is a FILE. It prints each line as nxrun does. */
void hc_line_print(void *stream, hc_line_kind kind, const char *text);

__attribute__((format(printf, 3, 4))) void hc_say(const hc_reader *reader, hc_line_kind kind,
                                                  const char *format, ...);

#endif
