#pragma once

#include "core/diagnose/recipe.hpp"
#include "core/tensor/image_view.hpp"

#include <variant>

/// A fix as steps on the tensor `x`, which `codeOf` spells in each dialect. No text from a file goes into a step.
namespace ti::step {

struct Comment {
    std::string text;
};
struct Cast {
    DType dtype;
};
struct Multiply {
    double factor;
};
/// To float32 values from 0..255 levels, and back. `axis` is the channels', counted from the end (-1 is the last).
struct Normalize {
    Scaling scaling;
    int axis;
};
struct Denormalize {
    Scaling scaling;
    int axis;
};
/// Adds to the levels modulo 256.
struct AddWrapping {
    Triple offsets;
    int axis;
};
/// Rounds and clips to 0..255.
struct RoundLevels {};
struct Transpose {
    Shape order;
};
/// One size may be -1.
struct Reshape {
    Shape shape;
};
struct AddAxis {
    int axis;
};
struct Flip {
    int axis;
};
struct Slice {
    int axis;
    Index first;
    Index end;
};
struct Reorder {
    int axis;
    Shape order;
};
struct ZeroNonFinite {};
struct SwapBytes {};
struct MoveTo {
    bool gpu;
};
struct ConvertTo {
    Backend backend;
};
struct Assert {
    Shape shape;
    DType dtype;
};

} // namespace ti::step

namespace ti {

using Step =
    std::variant<step::Comment, step::Cast, step::Multiply, step::Normalize, step::Denormalize, step::AddWrapping,
                 step::RoundLevels, step::Transpose, step::Reshape, step::AddAxis, step::Flip, step::Slice,
                 step::Reorder, step::ZeroNonFinite, step::SwapBytes, step::MoveTo, step::ConvertTo, step::Assert>;

struct Script {
    std::vector<Step> steps;
    /// The positions along the first axis that the steps apply to; empty for all.
    std::vector<Index> items;

    Script& add(Step step) {
        steps.push_back(std::move(step));
        return *this;
    }
};

/// What to do, in words and as code.
struct Action {
    std::string text;
    Script script;

    /// For a fix that has to be made upstream, where the code can only show how.
    [[nodiscard]] static Action advice(std::string text, std::string how) {
        return {std::move(text), Script().add(step::Comment{std::move(how)})};
    }
};

enum class Dialect : std::uint8_t { NumPy, Torch, Jax, OpenCv };

inline constexpr std::array kDialects{Dialect::NumPy, Dialect::Torch, Dialect::Jax, Dialect::OpenCv};

[[nodiscard]] std::string_view titleOf(Dialect dialect);
[[nodiscard]] std::string_view nameOf(Dialect dialect);
[[nodiscard]] Dialect parseDialect(std::string_view name);
[[nodiscard]] inline Dialect dialectOf(Backend backend) {
    return static_cast<Dialect>(backend);
}

/// Python reads and assigns `x` with `np`, `torch` or `jnp` imported. C++ does so with a one-channel `cv::Mat x` of
/// the tensor's shape, as `cv::dnn` uses.
[[nodiscard]] std::string codeOf(const Script& script, Dialect dialect);
[[nodiscard]] std::string openCvCodeOf(const Script& script);

/// The transpose that moves the channels of a tensor of this rank to the other end.
[[nodiscard]] step::Transpose toOrder(MemoryOrder order, int rank);
/// The channel axis, counted from the end.
[[nodiscard]] inline int channelAxis(Layout layout) {
    return isChannelsFirst(layout) ? -3 : -1;
}
/// A constant as source code, to float32's precision.
[[nodiscard]] std::string literalOf(double value);

} // namespace ti
