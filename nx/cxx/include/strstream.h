/* Streams in arrays of characters: see iostream.h. */
#ifndef NX_STRSTREAM_H
#define NX_STRSTREAM_H

/* This keeps <strstream> from warning that it is antiquated. */
#define _BACKWARD_BACKWARD_WARNING_H 1

#include <iostream.h>
#include <strstream>

using std::istrstream;
using std::ostrstream;
using std::strstream;
using std::strstreambuf;

#endif
