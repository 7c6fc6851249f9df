/* Splits the preprocessor's output into tokens, follows its line markers, and pairs brackets. */
#ifndef NXDC_LEXER_H
#define NXDC_LEXER_H

#include "apps/nxdc/source.h"

/* Fills in the tokens of `source->text`, which ends at its first null. */
void nxdc_lex(nxdc_source *source);

#endif
