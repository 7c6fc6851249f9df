/* Placement new and the handler for a full heap: see iostream.h. */
#ifndef NX_NEW_H
#define NX_NEW_H

#include <new>
#include <stddef.h>

using std::bad_alloc;
using std::new_handler;
using std::set_new_handler;

#endif
