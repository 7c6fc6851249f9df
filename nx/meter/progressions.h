/* How the whole numbers and the addresses of a loop go on from pass to pass. */
#ifndef NX_METER_PROGRESSIONS_H
#define NX_METER_PROGRESSIONS_H

#include "nx/meter/loops.h"

namespace nx
{

/* A value in the first pass, and what each pass adds to it. Both can be evaluated as any pass
 * begins, which is then the first. `first` is null if the value is not of this kind. */
struct progression {
    tree first;
    tree step; /* of ssizetype */

    bool is_fixed() const
    {
        return first && integer_zerop(step);
    }
};

/* A place in the loop is an index into `statements`. Read a loop before the meter adds to it. */
class loop_reader
{
  public:
    /* `nested` is the loop within it, if there is one. What that changes is unknown. */
    explicit loop_reader(const inner_loop &read, const inner_loop *nested = nullptr);

    /* Once in each pass. */
    bool always_runs(size_t place) const;
    std::vector<size_t> assignments_to(tree variable) const;

    progression value(tree operand, size_t place);
    progression address(tree reference, size_t place);

    /* How often the statement at `place` runs, as a signed 64-bit expression that is 0 or less for
     * never. Null unless that is known when the loop starts. */
    tree runs_of(size_t place);

    /* The place of the test that ends a loop with one exit. */
    size_t test() const;

    std::vector<gimple *> statements;
    std::map<gimple *, size_t> places;

  private:
    bool may_be_overwritten(tree operand) const;
    progression result(size_t place);
    progression operation(tree_code code, tree type, tree left, tree right, size_t place);
    progression variable_value(tree variable, size_t place);
    progression fixed_load(tree reference, size_t place);
    tree step_of(tree variable, size_t update);
    tree passes_of_test();

    const inner_loop &cycle;
    std::set<basic_block> once_a_pass;
    tree stepping = NULL_TREE; /* the variable whose step is being sought */
    int evaluations = 0;
};

bool is_whole(tree type);
bool is_same(tree one, tree other);

} // namespace nx

#endif
