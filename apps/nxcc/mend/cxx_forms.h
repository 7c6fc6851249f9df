/* Forms of period C++ that GCC has no option for. */
#ifndef NXCC_CXX_FORMS_H
#define NXCC_CXX_FORMS_H

#include "apps/nxcc/mend/c_tokens.h"

/* Whether the program says `class ostream` or the like, which needs the streams' header first. */
bool cxx_forms_declare_streams(const c_token *unit);

/* Respells each such form outside the system's headers. */
void cxx_forms_mend(c_token *unit);

#endif
