/* A stream buffer on a FILE: see iostream.h. */
#ifndef NX_STDIOSTREAM_H
#define NX_STDIOSTREAM_H

#include <ext/stdio_sync_filebuf.h>
#include <iostream.h>

typedef __gnu_cxx::stdio_sync_filebuf<char> stdiobuf;

#endif
