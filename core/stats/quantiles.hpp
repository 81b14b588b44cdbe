#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// A sorted sample of a view's finite values, which takes the same short time however large the view is.
class Quantiles {
public:
    Quantiles() = default;
    [[nodiscard]] static Quantiles of(const ImageView& view);

    [[nodiscard]] bool empty() const { return m_sorted.empty(); }
    /// The value with this share of the others below it. Needs at least one value.
    [[nodiscard]] double at(double share) const;
    [[nodiscard]] Quantiles withoutZeros() const;
    [[nodiscard]] std::span<const double> values() const { return m_sorted; }

private:
    std::vector<double> m_sorted;
};

} // namespace ti
