#pragma once

#include "core/meaning/kinds/clues.hpp"
#include "core/meaning/targets/box_format.hpp"
#include "core/rules/learn/example.hpp"
#include "core/rules/tensor_rules.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

/// What has been observed of one tensor, or of all the members of one list, in the samples so far.
struct SeenTensor {
    /// A rule, and the number of observations that follow it.
    struct Vote {
        RulePtr rule;
        Index count;
    };

    /// One tensor of one sample.
    struct Observation {
        Index sample = 0;
        Index member = 0;
        Shape shape;
        DType dtype = DType::Float32;
        std::vector<BoxNumbers> boxes; ///< Without padding rows. Empty unless the name and the shape suggest boxes.
        Moments photoValues;           ///< Empty unless the tensor holds photos.
        std::optional<Recipe> sureRecipe;
    };

    std::string name;
    Clues clues;
    Axes axes;
    std::optional<std::string> list; ///< For a list, the part of its pattern before the star.
    bool holdsImages = false;
    bool holdsPatches = false;
    bool holdsPhotos = false;
    bool holdsIntegers = true;
    std::vector<Observation> observations; ///< Sorted by sample, and then by member.
    std::vector<Vote> votes;
    OrderEstimate order; ///< The channel order, estimated from the colours of all samples together.

    void add(const Example& example, Index sample);
    /// Merges in a tensor that has turned out to be a member of this list.
    void addListMember(const SeenTensor& other, Index member);

    /// For each key, the rule that more than half the observations follow, if there is one.
    [[nodiscard]] TensorRules majorityRules() const;
    /// The recipe that at least half the observations surely follow.
    [[nodiscard]] std::optional<Recipe> sureRecipe() const;
    /// A rule with the median value range, which one unusual batch cannot move. Null unless the tensor holds photos.
    [[nodiscard]] RulePtr spanRule() const;
    [[nodiscard]] int rank() const { return axes.rank(); }
    [[nodiscard]] std::vector<Index> sizesAlong(std::size_t axis) const;
    [[nodiscard]] bool variesAlong(std::size_t axis) const;
    [[nodiscard]] Index samples() const;
    [[nodiscard]] bool holdsBoxes() const;

private:
    void vote(const Vote& more);
};

} // namespace ti
