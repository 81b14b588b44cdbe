#pragma once

#include "core/tensor/tensor.hpp"

#include <vector>

namespace ti {

struct ClassScore {
    Index id;
    double score;
};

/// The best classes of one row of scores, best first.
using TopClasses = std::vector<ClassScore>;

/// The top classes of each of the first rows of a tensor whose last axis counts classes.
[[nodiscard]] std::vector<TopClasses> topClassesOf(const Tensor& scores);

} // namespace ti
