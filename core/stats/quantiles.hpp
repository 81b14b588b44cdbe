#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// A sorted sample of a view's finite values. Sampling takes the same short time however large the view is.
class Quantiles {
public:
    Quantiles() = default;
    [[nodiscard]] static Quantiles of(const ImageView& view);

    [[nodiscard]] bool empty() const { return m_sorted.empty(); }
    /// The quantile at `share`, which is from 0 to 1. There must be at least one value.
    [[nodiscard]] double at(double share) const;
    [[nodiscard]] Quantiles withoutZeros() const;
    [[nodiscard]] std::span<const double> values() const { return m_sorted; }

private:
    std::vector<double> m_sorted;
};

} // namespace ti
