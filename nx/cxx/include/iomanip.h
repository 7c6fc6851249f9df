/* Manipulators: see iostream.h. */
#ifndef NX_IOMANIP_H
#define NX_IOMANIP_H

#include <iomanip>
#include <iostream.h>

using std::resetiosflags;
using std::setbase;
using std::setfill;
using std::setiosflags;
using std::setprecision;
using std::setw;

#endif
