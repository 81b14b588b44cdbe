#pragma once

#include "core/ops/pipeline.hpp"

#include <set>

namespace ti {

/// A common mistake that explains all the invalid class ids.
struct IdMistake {
    std::string note;
    Op fix;
};

/// `ids` are the distinct ids that the contract does not ignore, and `ignored` are the ignored ids that occur.
[[nodiscard]] std::optional<IdMistake> findIdMistake(const std::set<double>& ids, const std::vector<Index>& ignored,
                                                     Index classes);

} // namespace ti
