#pragma once

#include "core/ops/codegen/dialect.hpp"
#include "core/ops/codegen/python.hpp"

#include <stdexcept>
#include <tuple>

namespace ti {

/// An operation that changes each value on its own. Several in a row are applied in one pass.
template <class Operation>
concept Pointwise = requires(const Operation& operation) {
    operation.map(Index{}, 0.0);
    operation.resultType(DType{});
};

/// One operation on a tensor, held by value. An operation is a plain struct in `ti::op` with:
/// - `description()` and `==`;
/// - `apply(tensor)`, or else `map(channel, value)` and `resultType(dtype)`, with an `axis` if channels differ, unless
///   it is only a step of a generated program;
/// - `inverse()`, if it can be undone;
/// - `python(language)` and `openCv()`, if a fix may contain it. Text from a file must never go into code.
///
/// An `axis` below 0 is counted from the end.
class Op {
public:
    template <class Operation>
    requires requires(const Operation& operation) { operation.description(); }
    Op(Operation operation) : m_self(std::make_shared<const Model<Operation>>(std::move(operation))) {}

    /// An imperative phrase, such as "convert to float32".
    [[nodiscard]] std::string description() const { return m_self->description(); }
    [[nodiscard]] std::optional<Op> inverse() const { return m_self->inverse(); }
    /// Throws `std::logic_error` for an operation that has no code.
    [[nodiscard]] std::string code(Dialect dialect) const { return m_self->code(dialect); }

    /// Null if it is another operation.
    template <class Operation>
    [[nodiscard]] const Operation* as() const {
        const auto* model = dynamic_cast<const Model<Operation>*>(m_self.get());
        return model == nullptr ? nullptr : &model->operation;
    }

    bool operator==(const Op& other) const { return m_self->equals(other); }

private:
    friend class Pipeline;

    struct Concept {
        virtual ~Concept() = default;
        [[nodiscard]] virtual std::string description() const = 0;
        [[nodiscard]] virtual bool equals(const Op& other) const = 0;
        [[nodiscard]] virtual std::optional<Op> inverse() const = 0;
        [[nodiscard]] virtual std::string code(Dialect dialect) const = 0;
        [[nodiscard]] virtual bool isPointwise() const = 0;
        [[nodiscard]] virtual Tensor apply(const Tensor& tensor) const = 0;
        /// A pointwise operation has these two instead. The row is the run along the last axis that starts at `index`.
        [[nodiscard]] virtual DType resultType(DType dtype) const = 0;
        virtual void mapRow(const Shape& index, std::span<double> row) const = 0;
    };

    template <class Operation>
    struct Model final : Concept {
        Operation operation;

        explicit Model(Operation held) : operation(std::move(held)) {}

        [[nodiscard]] std::string description() const override { return operation.description(); }

        [[nodiscard]] bool equals(const Op& other) const override {
            const auto* same = other.as<Operation>();
            return same != nullptr && *same == operation;
        }

        [[nodiscard]] std::optional<Op> inverse() const override {
            if constexpr (requires { operation.inverse(); })
                return operation.inverse();
            return std::nullopt;
        }

        [[nodiscard]] std::string code(Dialect dialect) const override {
            if constexpr (requires { operation.openCv(); })
                return dialect == Dialect::OpenCv ? operation.openCv() : operation.python(Python(dialect));
            throw std::logic_error("there is no code to " + description());
        }

        [[nodiscard]] bool isPointwise() const override { return Pointwise<Operation>; }

        [[nodiscard]] Tensor apply(const Tensor& tensor) const override {
            if constexpr (requires { operation.apply(tensor); })
                return operation.apply(tensor);
            throw std::logic_error("only a generated program can " + description());
        }

        [[nodiscard]] DType resultType(DType dtype) const override {
            if constexpr (Pointwise<Operation>)
                return operation.resultType(dtype);
            return dtype;
        }

        void mapRow(const Shape& index, std::span<double> row) const override {
            if constexpr (Pointwise<Operation>) {
                Index channel = 0;
                Index step = 0;
                if constexpr (requires { operation.axis; })
                    std::tie(channel, step) = channelsOfRow(index, operation.axis);
                for (Index at = 0; at < std::ssize(row); ++at)
                    row[at] = operation.map(channel + at * step, row[at]);
            }
        }
    };

    /// The channel of a row's first value, and the step in channel from one value to the next, which is 0 or 1.
    [[nodiscard]] static std::pair<Index, Index> channelsOfRow(const Shape& index, int axis);

    std::shared_ptr<const Concept> m_self;
};

/// `axis` counted from the front. Rejects one that a tensor of this rank does not have.
[[nodiscard]] int axisIn(int rank, int axis);

} // namespace ti
