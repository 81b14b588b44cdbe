#pragma once

#include "core/ops/pipeline.hpp"

#include <set>

namespace ti {

/// A usual mistake that accounts for all the ids which are no classes.
struct IdSlip {
    std::string note;
    Op mend;
};

/// `ids` are the distinct ones that the contract does not ignore, and `ignored` the others that occur.
[[nodiscard]] std::optional<IdSlip> findIdSlip(const std::set<double>& ids, const std::vector<Index>& ignored,
                                               Index classes);

} // namespace ti
