/* The streams of cfront and libg++, as today's with their names in the global namespace.
 *
 * These headers bring in only the period's names, since programs have their own string and vector.
 */
#ifndef NX_IOSTREAM_H
#define NX_IOSTREAM_H

#include <iostream>
#include <stdio.h>
#include <string.h>

using std::cerr;
using std::cin;
using std::clog;
using std::cout;
using std::dec;
using std::endl;
using std::ends;
using std::flush;
using std::hex;
using std::ios;
using std::iostream;
using std::istream;
using std::oct;
using std::ostream;
using std::streambuf;
using std::streamoff;
using std::streampos;
using std::streamsize;
using std::ws;

#endif
