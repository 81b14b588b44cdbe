#pragma once

#include "core/meaning/kind.hpp"
#include "core/trace/targets/motion.hpp"

namespace ti {

/// Whether one of a sample's targets has moved as its image has.
struct TargetFit {
    enum class Result : std::uint8_t {
        Unknown,
        InStep,
        Stayed,          ///< The target is where it would be without one of the image's moves.
        MovedOtherwise,  ///< The target is neither there nor where the image took it.
        MovedAlone,      ///< The target has a move that the image has not.
        Crossed,         ///< The boxes are in the right place, with their corners crossed.
        TakenForCorners, ///< The boxes have a width and a height, and are moved as if those were a corner.
    };

    Index target = 0; ///< The step that the sample holds.
    Result result = Result::Unknown;
    Index culprit = 0;        ///< The step at which the two part.
    std::optional<Move> move; ///< The first move of the image that the target does not follow.
    /// The target has followed no move at all, so it may be meant for the image as it is stored.
    bool isAsStored = false;
    /// The move is a resize, and the annotation may have been made for the resized image.
    bool mayBeResizedAlready = false;
    Index source = 0; ///< For a mask or a paired image, the step at which it still belongs to the source image.

    [[nodiscard]] bool isWrong() const { return result > Result::InStep; }
};

/// What to draw for a step: an image, with the targets that it has at that point of the run.
struct StepOverlay {
    std::optional<Index> image; ///< For a step that is not an image itself.
    std::optional<Index> mask;
    std::vector<Corners> boxes;
    std::vector<Corners> keypoints;
    std::optional<Move> move; ///< What the step did to the geometry of a sample's image, if that was measured.
};

} // namespace ti
