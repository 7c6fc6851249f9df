#include "apps/nxdc/translate.h"

#include "apps/nxdc/generate.h"

static bool attempt(nxdc_source *source, FILE *output)
{
    if (setjmp(source->failure)) {
        return false;
    }
    nxdc_lex(source);
    nxdc_syntax syntax = nxdc_parse_file(source);
    nxdc_generate_file(&(nxdc_writer){.stream = output}, source, &syntax);
    return true;
}

bool nxdc_translate(const char *text, FILE *output, FILE *diagnostics)
{
    nxdc_source source = {.text = text, .diagnostics = diagnostics};
    bool translated = attempt(&source, output);
    nxdc_source_free(&source);
    return translated;
}
