#pragma once

#include "core/ops/op.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// Operations in order. The one that is printed as a fix is the one that is applied, so a fix can be verified.
class Pipeline {
public:
    Pipeline() = default;
    Pipeline(std::initializer_list<Op> ops) : m_ops(ops) {}

    Pipeline& add(Op op);
    Pipeline& add(const Pipeline& more);
    /// Takes the last operation off if it is of this type.
    template <class Operation>
    std::optional<Operation> takeLast() {
        const Operation* last = empty() ? nullptr : m_ops.back().as<Operation>();
        if (last == nullptr)
            return std::nullopt;
        Operation taken = *last;
        m_ops.pop_back();
        return taken;
    }
    /// Applies it only to these items of a batch. It must keep their shape; they are cast back to the batch's dtype.
    void limitTo(std::vector<Index> items) { m_items = std::move(items); }

    [[nodiscard]] bool empty() const { return m_ops.empty(); }
    /// Whether it holds any operation but comments.
    [[nodiscard]] bool changesAnything() const;
    [[nodiscard]] std::span<const Op> ops() const { return m_ops; }

    /// Never changes its input, and copies only where strides cannot do the work. Values are worked out as doubles.
    /// Rejects a tensor that an operation does not suit, naming the operation.
    [[nodiscard]] Tensor apply(const Tensor& tensor) const;
    /// The same for a pipeline that is made for one image as CHW.
    [[nodiscard]] ImageView applyToItem(const ImageView& item) const;

    [[nodiscard]] bool isInvertible() const;
    /// Undoes, last first, each operation that can be undone, and skips the others.
    [[nodiscard]] Pipeline inverse() const;
    /// Every operation must be one that has code.
    [[nodiscard]] std::string code(Dialect dialect) const;

    bool operator==(const Pipeline&) const = default;

private:
    [[nodiscard]] Tensor applyToAll(Tensor tensor) const;
    [[nodiscard]] static Tensor mapValues(const Tensor& tensor, std::span<const Op> pointwise);

    std::vector<Op> m_ops;
    std::vector<Index> m_items;
};

} // namespace ti
