#pragma once

#include "core/meaning/kinds/clues.hpp"
#include "core/meaning/targets/box_format.hpp"
#include "core/rules/learn/example.hpp"
#include "core/rules/tensor_rules.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

/// One tensor, or all the members of one list, over all the samples so far.
struct SeenTensor {
    /// A rule, and how many sightings showed it.
    struct Vote {
        RulePtr rule;
        Index count;
    };

    /// One tensor of one sample.
    struct Sighting {
        Index sample = 0;
        Index member = 0;
        Shape shape;
        DType dtype = DType::Float32;
        std::vector<BoxNumbers> boxes; ///< Without padding. Only if it is named and shaped as boxes are.
        Moments photoValues;           ///< Empty unless it holds photos.
        std::optional<Recipe> sureRecipe;
    };

    std::string name;
    Clues clues;
    Axes axes;
    std::optional<std::string> list; ///< What its pattern has before the star, if it is one.
    bool holdsImages = false;
    bool holdsPatches = false;
    bool holdsPhotos = false;
    bool holdsIntegers = true;
    std::vector<Sighting> sightings; ///< By sample, and then by member.
    std::vector<Vote> votes;
    OrderEstimate order; ///< What the colours of all samples say together.

    void add(const Example& example, Index sample);
    /// Takes in a tensor that has turned out to be a member of this list.
    void absorb(const SeenTensor& other, Index member);

    /// For each key, the rule that more than half the sightings showed, if there is one.
    [[nodiscard]] TensorRules rulesOfMost() const;
    /// The recipe that at least half the sightings surely follow.
    [[nodiscard]] std::optional<Recipe> sureRecipe() const;
    /// That of the sighting with the median span, which one odd batch cannot move. Null unless it holds photos.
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
