#pragma once

#include "core/meaning/interpreted_tensor.hpp"
#include "core/meaning/kinds/clues.hpp"

namespace ti {

struct KindGuess {
    Kind kind;
    Axes axes;
};

// In each of these functions, `plain` is the tensor with its axes from `inferAxes`, before any guess at its kind.

// table_kinds.cpp
/// Guesses boxes, keypoints, class ids, scores or other numbers. Returns nothing if the tensor holds images.
[[nodiscard]] std::optional<Kind> guessTable(const InterpretedTensor& plain, const Clues& clues);
[[nodiscard]] bool areWhole(std::span<const double> values);
/// Whether each run of `length` values lies from 0 to 1 and adds up to 1.
[[nodiscard]] bool areProbabilities(std::span<const double> values, Index length);

// image_kinds.cpp
[[nodiscard]] KindGuess guessImages(const InterpretedTensor& plain, const Clues& clues);
/// The likeliest axes for the tensor, given its kind.
[[nodiscard]] Axes axesAs(Kind kind, const InterpretedTensor& plain);

/// All the axes that a clip, a stack of tiles or a volume could have, including its present ones: the usual orders of
/// time and channels, or slices along each of three axes. The result is empty for any other tensor.
[[nodiscard]] std::vector<Axes> axesChoicesOf(const InterpretedTensor& interpreted);

// kind_guess.cpp
/// Sets the kind and the axes as the user chose them, as the file declares them, or else as shape, values and name
/// suggest. Patches stay as they are stored; see `assembledPatches`.
[[nodiscard]] InterpretedTensor withKind(InterpretedTensor plain, const Clues& clues);

// kind_by_values.cpp
/// Gives a few items that are not blank. Most tensors are settled without them.
using SomeImages = std::function<std::vector<ImageView>()>;
/// Decides whether a tensor that was assumed to be a photo is one, once the recipe of its values is known. `all` is the
/// statistics of its values.
void settleKind(InterpretedTensor& inspected, const SomeImages& someImages, const Moments& all);
/// Whether the values are standardized as those of RGB photos are. Flow, normals and other colour spaces are not.
[[nodiscard]] bool isPreparedAsPhoto(const InterpretedTensor& inspected, const Moments& all);

} // namespace ti
