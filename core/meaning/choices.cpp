#include "core/meaning/choices.hpp"

namespace ti {

Choices Choices::fittedTo(const Tensor& tensor) const {
    Choices fitted = *this;
    if (layout && std::ranges::count(layoutsOfRank(tensor.rank()), *layout) == 0)
        fitted.layout.reset();
    if (axes && axes->rank() != tensor.rank())
        fitted.axes.reset();
    return fitted;
}

} // namespace ti
