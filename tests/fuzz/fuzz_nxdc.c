/* Links: apps/nxdc/declaration.c apps/nxdc/generate_code.c apps/nxdc/generate_file.c apps/nxdc/generate_tables.c apps/nxdc/lexer.c apps/nxdc/parse_bodies.c apps/nxdc/parse_file.c apps/nxdc/parse_node.c apps/nxdc/sharing.c apps/nxdc/source.c apps/nxdc/translate.c apps/nxdc/writer.c hypercube/support/memory.c */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxdc/translate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A text gives either C or an error, never both and never neither. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    char *c = NULL;
    char *words = NULL;
    size_t c_bytes = 0;
    size_t word_bytes = 0;
    FILE *output = open_memstream(&c, &c_bytes);
    FILE *diagnostics = open_memstream(&words, &word_bytes);
    bool translated = nxdc_translate(text, output, diagnostics);
    fclose(output);
    fclose(diagnostics);
    if (translated != (c_bytes > 0) || (!translated && !strstr(words, ": error: "))) {
        abort();
    }
    free(words);
    free(c);
    free(text);
    return 0;
}
