/* What a statement would have cost on a node, as counts of operations.
 *
 * The counts are those of a period optimising compiler's code: scalars live in registers, and
 * arithmetic that only forms an address has been strength-reduced away. */
#ifndef NX_METER_COUNT_H
#define NX_METER_COUNT_H

#include "nx/meter/gcc.h"

#include "hypercube/model/operations.h"

namespace nx
{

using counts = std::array<uint32_t, HC_OP_COUNT>;

class counter
{
  public:
    explicit counter(function *body);

    void add(gimple *statement, counts &total) const;

  private:
    void note_address(tree operand);
    void add_assignment(gassign *assignment, counts &total) const;

    std::set<tree> address_parts;
};

/* Whether `operand` is an array element or lies behind a pointer. Fortran's scalar arguments,
 * which are references, count as scalars. */
bool is_in_memory(tree operand);

/* A pointer, which is null for what may be in a register, and an expression of sizetype. */
struct split_address {
    tree base;
    tree offset;
};

split_address address_of(tree reference);

/* The load or store that goes through the cache, if `statement` is one; else `reference` is null.
 */
struct memory_access {
    tree reference;
    bool writes;
};

memory_access access_of(const gimple *statement);

/* Whether the node's clock must be up to date before `statement`. */
bool needs_clock(const gimple *statement);

/* The number of bytes that a call such as memcpy is to be charged for, or null. */
tree bytes_moved(const gimple *statement);

} // namespace nx

#endif
