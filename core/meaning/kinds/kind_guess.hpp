#pragma once

#include "core/meaning/interpreted_tensor.hpp"
#include "core/meaning/kinds/clues.hpp"

namespace ti {

struct KindGuess {
    Kind kind;
    Axes axes;
};

// Each of these is given a tensor as the layout rule reads it.

// table_kinds.cpp
/// Boxes, keypoints, class ids, scores or other numbers; nothing if it is to be looked at as images.
[[nodiscard]] std::optional<Kind> guessTable(const InterpretedTensor& plain, const Clues& clues);
[[nodiscard]] bool areWhole(std::span<const double> values);
/// Whether each run of `length` values lies from 0 to 1 and adds up to 1.
[[nodiscard]] bool areProbabilities(std::span<const double> values, Index length);

// image_kinds.cpp
[[nodiscard]] KindGuess guessImages(const InterpretedTensor& plain, const Clues& clues);
/// The likeliest axes if it is of this kind.
[[nodiscard]] Axes axesAs(Kind kind, const InterpretedTensor& plain);

/// The other axes that a clip, a stack of tiles or a volume could have, with its own among them: the usual orders of
/// time and channels, or slices along each of three axes. Empty for any other tensor.
[[nodiscard]] std::vector<Axes> axesChoicesOf(const InterpretedTensor& understood);

// kind_guess.cpp
/// With its kind and axes as the user chose them, as the file declares them, or else as shape, values and name
/// suggest. Patches stay as they are stored; see `assembledPatches`.
[[nodiscard]] InterpretedTensor withKind(InterpretedTensor plain, const Clues& clues);
/// Settles a tentative photo, once it is known what recipe its values fit.
void settleKind(InterpretedTensor& inspected);

} // namespace ti
