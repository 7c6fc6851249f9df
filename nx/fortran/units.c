#include "nx/fortran/units.h"

#include <nx.h>
#include <unistd.h>

#include "nx/fortran/binding.h"
#include "nx/fortran/library.h"
#include "nx/process/cfs.h"
#include "nx/process/exit.h"
#include "nx/process/io.h"

/* GOPEN opens no unit. It returns this plus a descriptor, which the calls here take for one. */
enum {
    FIRST_HANDLE = 1000000000
};

/* clang-format off */
NX_LIBRARY_FUNCTION(int32_t, fnum_i4, (integer unit), (unit))
NX_LIBRARY_SUBROUTINE(flush_i4, (integer unit), (unit))
NX_LIBRARY_SUBROUTINE(ftell_i8_sub, (integer unit, int64_t *offset), (unit, offset))
NX_LIBRARY_SUBROUTINE(fseek_sub, (integer unit, int64_t *offset, integer whence, int32_t *status),
                      (unit, offset, whence, status))
/* clang-format on */

typedef struct {
    int32_t unit;
    int fd;
    off64_t library_offset; /* where the library left the descriptor; -1 if that does not matter */
} borrowed_unit;

static bool is_shared(int32_t unit)
{
    if (!nx_self()->fortran->has_shared_units || unit < 0) {
        return false;
    }
    const nx_descriptor *descriptor = nx_descriptor_of(library_fnum_i4(&unit));
    return descriptor && descriptor->mode != NX_MODE_OWN;
}

void nx_unit_check_read(int32_t unit)
{
    if (is_shared(unit)) {
        hc_node_end(HC_REFUSED, 1, "used READ on a unit whose mode is not 0; use CREAD");
    }
}

void nx_unit_written(int32_t unit)
{
    if (is_shared(unit)) {
        library_flush_i4(&unit);
    }
}

bool nx_unit_rewind_shared(int32_t unit)
{
    return is_shared(unit) && nx_lseek(library_fnum_i4(&unit), 0, SEEK_SET) == 0;
}

void nx_units_flush(void)
{
    if (nx_self()->fortran) {
        library_flush_i4(NULL);
    }
}

static borrowed_unit borrow(int32_t unit, const char *call)
{
    borrowed_unit self = {unit, unit - FIRST_HANDLE, -1};
    if (unit >= FIRST_HANDLE) {
        return self;
    }
    self.fd = library_fnum_i4(&unit);
    if (self.fd < 0) {
        hc_running->call = call;
        nx_refuse(EBADF, "unit %d is not open", unit);
        nx_fail();
    }
    library_flush_i4(&unit);
    int real = nx_real_descriptor(self.fd);
    if (real >= 0 && !is_shared(unit)) {
        int64_t position = 0;
        library_ftell_i8_sub(&unit, &position);
        self.library_offset = lseek64(real, 0, SEEK_CUR);
        lseek64(real, position, SEEK_SET);
    }
    return self;
}

static void set_position(int32_t unit, int64_t position)
{
    library_fseek_sub(&unit, &position, &(int32_t){SEEK_SET}, NULL);
}

static void give_back(const borrowed_unit *self)
{
    int real = nx_real_descriptor(self->fd);
    if (self->library_offset < 0 || real < 0 || is_shared(self->unit)) {
        return;
    }
    int64_t position = lseek64(real, 0, SEEK_CUR);
    lseek64(real, self->library_offset, SEEK_SET);
    set_position(self->unit, position);
}

/* While a unit is shared, the library must believe that the descriptor is where it wants it. */
static long set_mode(borrowed_unit *file, int32_t mode)
{
    setiomode(file->fd, mode);
    if (file->unit >= FIRST_HANDLE) {
        return 0;
    }
    nx_self()->fortran->has_shared_units = true;
    if (file->library_offset < 0) {
        library_ftell_i8_sub(&file->unit, &file->library_offset);
    } else {
        set_position(file->unit, file->library_offset);
    }
    return 0;
}

static int32_t open_together(const char *path, size_t length, long flags, long mode,
                             long permissions)
{
    char *name = nx_fortran_string(path, length);
    long fd = gopen(name, flags, mode, permissions);
    free(name);
    return FIRST_HANDLE + (int32_t)fd;
}

#define ON_UNIT(name, parameters, expression)                                                      \
    NX_BINDING(int32_t, name, parameters)                                                          \
    {                                                                                              \
        static const char call[HC_CALL_NAME_BYTES] = #name;                                        \
        NX_NOTE_CALLER();                                                                          \
        borrowed_unit file = borrow(*unit, call);                                                  \
        int32_t result = (int32_t)(expression);                                                    \
        give_back(&file);                                                                          \
        return result;                                                                             \
    }

/* clang-format off */
ON_UNIT(cread, (integer unit, void *buf, integer n), cread(file.fd, buf, *n))
ON_UNIT(cwrite, (integer unit, void *buf, integer n), cwrite(file.fd, buf, *n))
ON_UNIT(iread, (integer unit, void *buf, integer n), iread(file.fd, buf, *n))
ON_UNIT(iwrite, (integer unit, void *buf, integer n), iwrite(file.fd, buf, *n))
ON_UNIT(iseof, (integer unit), iseof(file.fd))
ON_UNIT(lsize, (integer unit, integer offset, integer whence), lsize(file.fd, *offset, *whence))
ON_UNIT(lseek, (integer unit, integer offset, integer whence), nx_lseek(file.fd, *offset, *whence))
ON_UNIT(eseek, (integer unit, const esize_t *offset, integer whence, esize_t *position),
        (*position = eseek(file.fd, *offset, *whence), 0))
ON_UNIT(esize, (integer unit, const esize_t *offset, integer whence, esize_t *size),
        (*size = esize(file.fd, *offset, *whence), 0))
ON_UNIT(iomode, (integer unit), iomode(file.fd))
ON_UNIT(setiomode, (integer unit, integer mode), set_mode(&file, *mode))
NX_SUBROUTINE(iowait, (integer id), iowait(*id))
NX_FUNCTION(iodone, (integer id), iodone(*id))
NX_FUNCTION(gopen, (const char *path, integer flags, integer mode, integer permissions,
                    size_t length), open_together(path, length, *flags, *mode, *permissions))
/* clang-format on */
